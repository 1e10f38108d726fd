"""The hooks that a `why` target names by event, by script or by words of the command."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ctxbench.checks.hooks.review import ReviewedHook, review_workspace_hooks
from ctxbench.checks.settings import check_state_file
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.core.codes.hooks import MisplacedHooks, UnregisteredHookScript
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message
from ctxbench.core.text import collapse_whitespace
from ctxbench.simulation.workspace import Workspace


class NoHookForEvent(DiagnosticCode):
    """The answer for an event without hooks."""

    code = "no-hook-for-event"

    NOT_DEFINED = Message("Claude Code reads no hook for {event}, which occurs {timing}.")


class HookExplanation(Struct, frozen=True):
    """A hook, or the reasons why Claude Code has no hook of that `name`."""

    name: str
    reviewed_hook: ReviewedHook | None = None
    absence_reasons: tuple[Diagnostic, ...] = ()


def explain_hooks(workspace: Workspace, name_or_path: str) -> list[HookExplanation]:
    """Return the hooks whose event or script is `name_or_path`, followed by any entry that is not read as a hook."""
    if name_or_path.endswith(".md"):
        return []
    review = review_workspace_hooks(workspace)
    explanations = [
        HookExplanation(name_or_path, entry)
        for entry in review.hooks
        if entry.hook.event.name.casefold() == name_or_path.casefold()
        or any(_names_script(name_or_path, script.path) for script in entry.scripts)
    ]
    reasons = [diagnostic for diagnostic in review.general_diagnostics if _concerns_target(diagnostic, name_or_path)]
    if not explanations and not reasons and (event := HOOK_EVENTS.get(name_or_path)):
        reasons = [
            NoHookForEvent.NOT_DEFINED.create(event=event.name, timing=event.timing),
            *workspace.config.settings.invalid_file_diagnostics,
            *_find_unread_hook_files(workspace, review.general_diagnostics),
        ]
    if reasons:
        explanations.append(HookExplanation(name_or_path, absence_reasons=tuple(reasons)))
    return explanations


def find_hooks_by_command(workspace: Workspace, words: str) -> list[HookExplanation]:
    """Return the hooks whose displayed command, URL or prompt contains `words` as whole words."""
    pattern = re.compile(rf"(?<![\w-]){re.escape(collapse_whitespace(words))}(?![\w-])", re.IGNORECASE)
    return [
        HookExplanation(words, entry)
        for entry in review_workspace_hooks(workspace).hooks
        if pattern.search(collapse_whitespace(entry.hook.redacted_command))
    ]


def _find_unread_hook_files(workspace: Workspace, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """Yield the findings for hooks in a file of their own, which are among `diagnostics`, and in `.claude.json`."""
    yield from (diagnostic for diagnostic in diagnostics if diagnostic.template is MisplacedHooks.SEPARATE_FILE)
    for diagnostic in check_state_file(workspace.config):
        if diagnostic.get_string("key") == "hooks":
            yield diagnostic


def _names_script(target: str, path: str) -> bool:
    """Return whether `target` is `path` or its last components, with or without the suffix."""
    ending = f"/{target.removeprefix('./').removeprefix('/')}"
    return path.endswith(ending) or posixpath.splitext(path)[0].endswith(ending)


def _concerns_target(diagnostic: Diagnostic, target: str) -> bool:
    """Return whether `diagnostic` is about the script `target`, or about an entry under the event `target`."""
    if diagnostic.code == UnregisteredHookScript.code:
        return _names_script(target, diagnostic.path)
    parameters = (diagnostic.get_clause("cause") or diagnostic).parameters
    return any(str(parameters.get(key, "")).casefold() == target.casefold() for key in ("event", "suggestion"))
