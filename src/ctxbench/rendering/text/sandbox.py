"""The text form of the sandbox's state and settings."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import LIMIT_KEYS, Sandbox, SandboxState
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import escape_to_single_line
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    Field,
    build_text,
    indent_block,
    render_diagnostic,
    render_fields,
    render_link,
    render_location,
    render_muted,
)

STATE_LABELS = frozendict(
    {
        SandboxState.OFF: ("off", styles.MUTED),
        SandboxState.UNAVAILABLE: ("enabled, but cannot start", styles.WARN),
        SandboxState.ON: ("on", styles.GOOD),
    }
)
_LIMITS_CAVEAT = (
    "Documented, not observed: ctxbench does not start the sandbox. It checks only the paths that a command names."
)


def render_sandbox_state(config: Config, sandbox: Sandbox) -> Text:
    """Return one line with the state of `sandbox`, its main consequence, and the setting that causes it."""
    detail = ""
    if cause := sandbox.reason.get_clause("cause"):
        detail = f": {cause.message}"
    elif sandbox.state is SandboxState.ON:
        detail = ", with auto-allow" if sandbox.auto_allow_source else ", and commands ask as usual"
    location = ("  ", render_location(config, sandbox.reason.source)) if sandbox.reason.source else ()
    return build_text(STATE_LABELS[sandbox.state], detail, *location)


def render_sandbox(config: Config, sandbox: Sandbox, diagnostics: Iterable[Diagnostic] = ()) -> RenderableType:
    """Return the state of `sandbox`, its effective settings and `diagnostics`."""
    details = [render_diagnostic(config, sandbox.reason)]
    if sandbox.state is not SandboxState.OFF:
        details.append(render_fields(_iter_fields(config, sandbox)))
    if sandbox.limits:
        details.append(render_muted(_LIMITS_CAVEAT))
    details += (render_diagnostic(config, note) for note in diagnostics if note.template is not sandbox.reason.template)
    headline = build_text(("Sandbox", styles.STRONG), " ", STATE_LABELS[sandbox.state])
    return Group(headline, indent_block(Group(*details)))


def _iter_fields(config: Config, sandbox: Sandbox) -> Iterator[Field]:
    if source := sandbox.auto_allow_source:
        yield "Auto-allow", build_text("on: most sandboxed commands need no prompt  ", render_location(config, source))
    else:
        yield "Auto-allow", build_text("off: permission rules and the mode decide")
    retry = "Claude can retry a command outside the sandbox" if sandbox.allows_unsandboxed_retry else "not allowed"
    yield "Retry", build_text(retry)
    if source := sandbox.policy_source:
        yield "Required", build_text("a repository cannot widen it  ", render_location(config, source))
    for key in ("excludedCommands", *LIMIT_KEYS):
        links = [
            render_link(escape_to_single_line(entry.text), entry.source, styles.PATTERN)
            for entry in (*sandbox.excluded_commands, *sandbox.limits)
            if entry.key == key
        ]
        if links:
            yield key.rpartition(".")[2], Text(", ").join(links)
