"""The input for a tool call, and the panel that shows the permission decision for it."""

import json

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events

from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.redaction import redact
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.dry_run.runner import DryRunResult
from ctxbench.rendering import styles
from ctxbench.rendering.text.decisions import highlight_subcommands, render_decision_label
from ctxbench.rendering.text.dry_run import render_compact_dry_run
from ctxbench.rendering.text.permissions import (
    render_policy,
)
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.tui.widgets.detail import DetailPanel
from ctxbench.tui.widgets.fields import TextField

_RUN_HINT = "To run the hooks, leave the input and press r."
_USAGE_HINT = "Type a call above, or press ↓ to select one in the list. Nothing is run."
_POLICY_TITLE = "Applies to every call"


class ToolCallField(TextField):
    """An input that colors each subcommand by its decision. A newline is displayed as its control picture."""

    HELP = (
        "Type a shell line, a URL, a path to read, or a tool and its subject: Edit app/a.rb, Skill deploy, "
        "Agent Explore, mcp__db__query. Nothing is run. Escape leaves the input, and ctrl+u empties it."
    )

    def __init__(self) -> None:
        self._subcommand_highlighter = _SubcommandHighlighter()
        super().__init__(
            "Try a call",
            placeholder="a command, a path, a URL, or a tool: Edit app/a.rb",
            highlighter=self._subcommand_highlighter,
            id="call",
        )

    @property
    def call_text(self) -> str:
        """The value of the input, with its newlines restored."""
        return _restore_newlines(self.value)

    def set_call_text(self, text: str) -> None:
        """Replace the value with `text`, redacted because it comes from a file or a transcript."""
        self.value = escape_to_single_line(redact(text))
        self.cursor_position = len(self.value)

    def show_dry_run(self, dry_run: DryRunResult | None, policy: PermissionPolicy, agent: str | None) -> None:
        """Highlight the input by `dry_run`, and show its decision, the mode of `policy` and `agent` in the border."""
        caller = f"{policy.mode.name} mode"
        if agent:
            caller += f" · as {agent}"
        decision = build_text(render_decision_label(dry_run.permission), " · ") if dry_run else ""
        self.border_subtitle = build_text(decision, (caller, styles.ACCENT))
        self._subcommand_highlighter.result = dry_run.permission if dry_run else None
        self.refresh()

    def on_paste(self, event: events.Paste) -> None:
        """Keep all pasted lines. `Input` would keep only the first, and the decision for that could be misleading."""
        event.text = escape_to_single_line(event.text.strip("\r\n").replace("\r\n", "\n").replace("\r", "\n"))


class DecisionPanel(DetailPanel):
    """Shows the result of a dry run or, while no call is typed, the policy that applies to every call."""

    dry_run: DryRunResult | None = None

    def __init__(self) -> None:
        super().__init__(_POLICY_TITLE, empty_message="Reading the settings…", id="decision")

    @property
    def clipboard_text(self) -> str:
        """The suggested rules as JSON strings for a settings file, or the panel's text if there are none."""
        return ", ".join(map(json.dumps, self._suggested_rules)) or super().clipboard_text

    @property
    def _suggested_rules(self) -> tuple[str, ...]:
        return self.dry_run.suggestion.rules if self.dry_run and self.dry_run.suggestion else ()

    def show_dry_run(self, dry_run: DryRunResult | None, policy: PermissionPolicy, suggestion_hint: str) -> None:
        """Show `dry_run`, or `policy` if it is None. `suggestion_hint` names the keys that act on a suggested rule."""
        self.dry_run = dry_run
        if dry_run:
            self.set_title("Decision", suggestion_hint if self._suggested_rules else "")
            self.show(render_compact_dry_run(policy.config, dry_run, _RUN_HINT))
        else:
            self.set_title(_POLICY_TITLE)
            self.show(render_policy(policy), render_muted(_USAGE_HINT))


class _SubcommandHighlighter(Highlighter):
    result: PermissionResult | None = None

    def highlight(self, text: Text) -> None:
        # While the next result is computed, the previous one stays valid for the prefix that it was computed for.
        if self.result and _restore_newlines(text.plain).startswith(get_call_subject(self.result.call)):
            highlight_subcommands(text, self.result)


def _restore_newlines(displayed_text: str) -> str:
    return displayed_text.replace(escape_to_single_line("\n"), "\n")
