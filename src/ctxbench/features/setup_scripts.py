"""Finding the committed script that creates a git-ignored path, from the text of the script alone."""

import re
from functools import cached_property

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
lazy from ctxbench.features.call_table.task_calls import iter_task_calls

MAX_SCRIPT_COUNT = 500
MAX_SCRIPT_BYTES = 200_000

_SCRIPT_PATH = define_regex(
    r"(?:GNUm|M|m)akefile|[Jj]ustfile|Taskfile\.ya?ml|package\.json|[^/]+\.sh"
    r"|(?:scripts?|bin|tools|tooling|hack|dev|\.agents|\.ai|\.claude|\.husky|\.devcontainer)/(?:[^/]+/){0,2}"
    r"(?:[^/.]+|[^/]+\.(?:sh|bash|zsh|ps1|py|rb|[cm]?[jt]s))"
)
_TEST_OR_SKILL_PATH = define_regex(r"(?:^|[/._-])(?:tests?|spec)[/._-]|/skills/")
_SETUP_NAME = define_regex(r"sync|link|setup|install|generate|bootstrap", re.IGNORECASE)
_WRITE_OPERATION = define_regex(
    r"symlink|\bln +-\w*s|\bcp +\S|\brsync\b|copy_?(?:file|tree)|cpSync|write_?(?:file|text)|File\.write", re.IGNORECASE
)
_PATH_SEPARATOR = r"""(?:/|["'] ?[,/] ?["'])"""
_NOT_IN_HOME = r"(?<!~/)(?<!HOME/)(?<!HOME\}/)"
_COMMENT_LINE = define_regex(r"\s*(?:#|//|/?\*)")
_CHECK_TASK = define_regex(r"check|verify|lint|test")


class SetupScript(Struct, frozen=True):
    """A script of the repository at `relative_path`, with its content `text`."""

    relative_path: str
    text: str

    def find_mention(self, path: str) -> int | None:
        """Return the first line outside comments that has the relative `path`, also as separate path arguments."""
        segments = _PATH_SEPARATOR.join(map(re.escape, path.split("/")))
        pattern = re.compile(rf"{_NOT_IN_HOME}(?<![\w.]){segments}(?![\w-])")
        name = get_basename(path)
        for number, line in enumerate(self.text.splitlines(), 1):
            if name in line and pattern.search(line) and not _COMMENT_LINE.match(line):
                return number
        return None


class SetupScriptIndex:
    """The scripts of the repository of `config`. They are read on the first search."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def find_creator(self, path: str) -> tuple[SetupScript, SourceLocation] | None:
        """Return the script that most likely writes the relative `path`, with the line that names the path."""
        for script in self._scripts:
            has_segments = all(segment in script.text for segment in path.split("/"))
            if has_segments and (line := script.find_mention(path)) and _WRITE_OPERATION.search(script.text):
                return script, SourceLocation(self._config.to_project_path(script.relative_path), line, Scope.PROJECT)
        return None

    def find_task_command(self, script: SetupScript) -> str | None:
        """Return the command of the shortest package script or build target that runs `script`, or None."""
        calls = [
            call
            for call in iter_task_calls(self._config)
            if script.relative_path in call.script_body and not _CHECK_TASK.search(call.text)
        ]
        return min(calls, key=lambda call: len(call.script_body)).text if calls else None

    @cached_property
    def _scripts(self) -> list[SetupScript]:
        """The scripts, starting with those that are named like a setup step."""
        config = self._config
        paths = [
            path
            for path in config.listing.paths
            if _SCRIPT_PATH.fullmatch(path) and not _TEST_OR_SKILL_PATH.search(path)
        ]
        paths.sort(key=lambda path: (not _SETUP_NAME.search(get_basename(path)), path))
        return [
            SetupScript(path, config.files.read_text_or_empty(config.to_project_path(path), MAX_SCRIPT_BYTES))
            for path in paths[:MAX_SCRIPT_COUNT]
        ]
