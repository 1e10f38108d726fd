"""The files that a recorded tool call changed or showed to the model, as far as the call itself reveals."""

from msgspec import Struct

from ctxbench.claude.tools import RECORDED_FILE_TOOLS
from ctxbench.claude.transcripts.session import TranscriptStep
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.features.replay.shell_accesses import (
    LocatedAccess,
    find_displayed_paths,
    find_executed_spans,
    has_inline_script,
    iter_command_accesses,
)
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.shell.command_line import CommandLine
from ctxbench.system.shell.effects import ShellState, can_write_files
from ctxbench.system.shell.operands import PathOperation
lazy from ctxbench.system.shell.parser import parse_command_line

_MECHANISM_NAMES = frozendict(heredoc="a shell heredoc", redirect="a shell redirect", script="an inline script")
_NON_SOURCE_PATH = define_regex(r"\.(log|out|tmp|bak|orig|pid)$|/(\.git|node_modules|__pycache__)/|^/dev/")


class FileChange(Struct, frozen=True, gc=False):
    """A write of `path`. `method` is the display name of the tool or the shell mechanism that made it."""

    path: str
    method: str


class ToolEffects(Struct, frozen=True, gc=False):
    """The files that one call changed, and those whose text it showed to the model."""

    changes: tuple[FileChange, ...] = ()
    displayed_paths: tuple[str, ...] = ()


NO_EFFECTS = ToolEffects()


def get_file_tool_effects(step: TranscriptStep) -> ToolEffects:
    """Return the effects of `step` if it is a successful Read or file edit, and otherwise `NO_EFFECTS`."""
    if not step.subject or step.name not in RECORDED_FILE_TOOLS or not step.outcome.succeeded:
        return NO_EFFECTS
    path = step.subject
    if path[0] != "/" or "/." in path:  # Most paths are already normalized.
        path = make_absolute(path, step.environment.cwd)
    changes = () if step.name == "Read" else (FileChange(path, step.name),)
    return ToolEffects(changes, displayed_paths=(path,))


def get_shell_effects(step: TranscriptStep, command: str, path_mapping: PathMapping, files: FileSystem) -> ToolEffects:
    """Return the effects of the Bash call `step`, which ran `command`."""
    if not step.outcome.was_executed or not _can_have_effects(command):
        return NO_EFFECTS
    command_line = parse_command_line(command)
    is_same_checkout = path_mapping.local_root == path_mapping.logged_root
    state = ShellState(make_absolute(step.environment.cwd, "/"), path_mapping.home, files if is_same_checkout else None)
    accesses = list(iter_command_accesses(command_line, state))
    changes = _find_changes(command_line, accesses, succeeded=not step.outcome.failed)
    if step.outcome.failed:
        return ToolEffects(
            tuple(change for change in changes if files.is_file(path_mapping.to_local_path(change.path)))
        )
    return ToolEffects(changes, find_displayed_paths(command_line, accesses))


def _can_have_effects(command: str) -> bool:
    """Return whether `command` may print an instruction file, apply a patch or write a file, without parsing it."""
    return ".md" in command or "+++ " in command or can_write_files(command) or has_inline_script(command)


def _find_changes(
    command_line: CommandLine, accesses: list[LocatedAccess], *, succeeded: bool
) -> tuple[FileChange, ...]:
    """Return the writes among `accesses` that certainly ran, except those of temporary and generated files."""
    writer_spans = {span for span, access in accesses if access.is_write}
    if not writer_spans:
        return ()
    executed_spans = find_executed_spans(command_line, writer_spans, succeeded=succeeded)
    last_operations = {
        access.path: access.operation
        for _, access in accesses
        if access.is_write or access.operation is PathOperation.REMOVE
    }
    changes_by_path = {}
    for span, access in accesses:
        if not access.is_write or span not in executed_spans:
            continue
        is_removed_later = last_operations[access.path] is not PathOperation.WRITE
        if not is_removed_later and not _NON_SOURCE_PATH.search(access.path):
            method = _MECHANISM_NAMES.get(access.mechanism, f"`{access.mechanism}`")
            changes_by_path[access.path] = FileChange(access.path, method)
    return tuple(changes_by_path.values())
