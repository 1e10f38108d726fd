"""Opens a source location in the user's `$VISUAL` or `$EDITOR`, or else in an editor of the system."""

import os
import shlex
import subprocess
from pathlib import PurePath

from textual.app import App, SuspendNotSupported

from ctxbench.core.diagnostics import SourceLocation
from ctxbench.tui.services import get_services

FALLBACK_EDITORS: tuple[str, ...] = ("/usr/bin/nano", "/usr/bin/vi")
"""These are absolute paths, because `PATH` can lead into the repository."""

_GOTO_ARGUMENTS = ("--goto", "{path}:{line}")
_COLON_ARGUMENTS = ("{path}:{line}",)
_LINE_FLAG_ARGUMENTS = ("--line", "{line}", "{path}")
_DEFAULT_ARGUMENTS = ("+{line}", "{path}")  # vi, Emacs, nano and most other editors.

_ARGUMENTS_BY_EDITOR: frozendict[str, tuple[str, ...]] = frozendict(
    {
        **dict.fromkeys(("code", "code-insiders", "codium", "cursor", "windsurf"), _GOTO_ARGUMENTS),
        **dict.fromkeys(("subl", "zed", "hx", "helix"), _COLON_ARGUMENTS),
        **dict.fromkeys(("idea", "pycharm", "rubymine", "webstorm", "goland", "kate", "mate"), _LINE_FLAG_ARGUMENTS),
    }
)


def build_editor_command(editor: str, path: str, line: int | None) -> list[str]:
    """Return the argv that opens `path` at `line`. `editor` is a shell-quoted command such as `code --wait`."""
    argv = shlex.split(editor)
    if line is None:
        return [*argv, path]
    templates = _ARGUMENTS_BY_EDITOR.get(PurePath(argv[0]).stem, _DEFAULT_ARGUMENTS)
    return [*argv, *(template.format(path=path, line=line) for template in templates)]


def open_in_editor(app: App[object], source: SourceLocation) -> None:
    """Suspend `app` while the editor runs on `source`, then reload the workspace. Failures become notifications."""
    editor = _find_editor()
    if not editor:
        app.notify("Set $EDITOR to open files from here.", severity="warning")
        return
    if not source.path.startswith("/"):
        app.notify(f"{source.path} is not a file.")
        return
    services = get_services(app)
    host_path = services.workspace.config.files.to_host_path(source.path)
    try:
        with app.suspend():
            error_message = _run_editor(editor, host_path, source.line)
    except SuspendNotSupported:
        error_message = "This terminal cannot be handed to an editor."
    if error_message:
        app.notify(error_message, severity="error")
    services.live_workspace.reload()


def _find_editor() -> str | None:
    """Return the command in `$VISUAL` or `$EDITOR`, or else the first of `FALLBACK_EDITORS` that is installed."""
    configured_editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    return configured_editor or next((path for path in FALLBACK_EDITORS if os.access(path, os.X_OK)), None)


def _run_editor(editor: str, path: str, line: int | None) -> str | None:
    """Run the editor and return an error message, if any. Raising would leave the app suspended."""
    try:
        subprocess.run(build_editor_command(editor, path, line), check=False)
    except (OSError, ValueError) as error:
        return f"Could not start {editor}: {error}"
    return None
