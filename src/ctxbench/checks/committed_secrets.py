"""A check for credentials in the settings and the MCP servers that git tracks."""

from collections.abc import Iterator

from ctxbench.checks.context import CheckContext
from ctxbench.claude.config.settings import SHARED_SETTINGS_FILE
from ctxbench.core.codes.references import CommittedSecret
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import join_path
from ctxbench.core.regexes import define_regex
from ctxbench.core.secret_patterns import find_credential_spans, is_random_looking
from ctxbench.system.filesystem import FileReadError
from ctxbench.system.git import is_tracked

_MAX_FILE_BYTES = 1024 * 1024
_SCOPES_BY_FILE = frozendict(
    {SHARED_SETTINGS_FILE: Scope.PROJECT, ".claude/settings.local.json": Scope.LOCAL, ".mcp.json": Scope.PROJECT}
)
# A stand-in, a development password, a reference to a secret store, or a command or path that yields the secret.
_NON_SECRET_VALUE = define_regex(
    r"(?i:example|dummy|fake|change.?me|placeholder|replace|your|xxxx|^(?:test|dev|local)|^op://)|[\s$<]|^/\w+/"
)


def check_committed_secrets(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield one diagnostic for each tracked configuration file that has credentials. It names lines, never values."""
    files = context.config.files
    for relative_path, scope in _SCOPES_BY_FILE.items():
        path = join_path(context.config.env.cwd, relative_path)
        try:
            text = files.read_text(path, _MAX_FILE_BYTES)
        except FileReadError:
            continue
        lines = [number for number, line in enumerate(text.split("\n"), 1) if _has_credential(line)]
        if lines and is_tracked(files, path):
            template = CommittedSecret.ONE_LINE if len(lines) == 1 else CommittedSecret.SEVERAL_LINES
            yield template.create(SourceLocation(path, lines[0], scope), lines=tuple(map(str, lines)))


def _has_credential(line: str) -> bool:
    values = (line[start:end] for start, end in find_credential_spans(line))
    return any(is_random_looking(value) and not _NON_SECRET_VALUE.search(value) for value in values)
