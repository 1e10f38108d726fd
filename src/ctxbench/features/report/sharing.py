"""What makes a report safe to share: a workspace without personal files, and the redaction of all displayed text.

Personal files are removed before the simulation runs, so that no result can depend on them.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ctxbench.claude.config.launch import PERSONAL_FILE_SUFFIXES, Config
from ctxbench.core.paths import is_within, join_path, make_relative
from ctxbench.core.redaction import mask_matches, redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace, escape_to_single_line, truncate
from ctxbench.features.report.model import DiagnosticText, ReportEntry
from ctxbench.simulation.secrets import register_workspace_secrets
from ctxbench.simulation.shared_files import find_shared_files, remove_user_configuration
from ctxbench.simulation.workspace import Workspace, build_clone_workspace, resolve_clone_options
from ctxbench.system.clone import CLONE_ROOT, DIRECTORY_INFO, CloneFileSystem
from ctxbench.system.filesystem import FileInfo, FileKind

_MAX_NAME_LENGTH = 120
_MAX_ITEM_LENGTH = 90
_MAX_PROSE_LENGTH = 320
_MAX_INPUT_LENGTH = 4000

_HOME_PARENT_DIRECTORIES = ("/home", "/Users", "/root")
_CONFIG_FILE_SUFFIXES = (".md", ".json")
_ANY_HOME_PATTERN = r"/(?:home|Users)/[\w.-]+"
# `redact` masks text that is certainly a secret. A shared report also masks text that may be one.
# Each alternative captures the prefix to keep. A backtick that closes a code span is not part of the secret.
_POSSIBLE_SECRETS = define_regex(
    r"""(?<=://)()[^\s/@"']{1,200}(?=@)"""  # the user information of a URL
    r"""|(://[^\s?"']{1,500}\?)(?:[^\s"')`]|`(?=\w))+"""  # a query string
    r"""|((?<!\S)(?:-H|--header)[ =]?\\?["'][\w-]{1,60}: ?)(?![$*])[^"'\\]+"""  # a header value
    r"""|(?<![A-Za-z\d+])()(?=[A-Za-z+]{0,200}\d)(?=[\d+]{0,200}[A-Za-z])[A-Za-z\d+]{24,}={0,2}"""  # a random string
    r"""|()\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b"""  # a UUID
)
# This is a separate pattern because the prefix that it keeps may contain a match of `_POSSIBLE_SECRETS`.
_POSSIBLE_PASSWORD = define_regex(
    r"""(\b(?:mysql|mariadb|sshpass)\w*\b[^|;&]{0,200}? -p ?)(?![$*-])(?:[^\s)`]|`(?=\w))+"""
)
_YAML_LIST = define_regex(r"^(\w+):((?:\n  - .+)+)", re.MULTILINE)


class ReportRedactor:
    """Masks secrets in text from the configuration of `config`, and reduces it to one line of limited length.

    `host_config` is the configuration of the real machine, given if the output is for sharing. The redactor then
    also masks possible secrets, and replaces the directories of that machine with labels such as `~`.
    """

    def __init__(self, config: Config, host_config: Config | None) -> None:
        self._config = config
        self._is_for_sharing = host_config is not None
        host = host_config or config

        self._directory_labels = {host.env.home: "~", host.env.config_dir: "~/.claude"}
        for directory in (host.project.main_worktree, host.project.root, config.project.root):
            self._directory_labels[directory] = "<repository>"
        self._directory_labels.pop("/", None)
        directories = "|".join([*_escape_longest_first(self._directory_labels), _ANY_HOME_PATTERN])
        # In Read(/x) and Edit(/x), a single slash is relative to the project. Only a double slash is absolute.
        self._directory_pattern = re.compile(rf"(?<![\w.~*}}])(?<!Read\()(?<!Edit\()/?({directories})(?![\w-]|\.\w)")

    def redact_entry(self, entry: ReportEntry) -> ReportEntry:
        """Return `entry` with every displayed field redacted, and with its `location_text` set."""
        return replace(
            entry,
            name=self.redact_text(entry.name, _MAX_NAME_LENGTH),
            description=self.redact_text(entry.description),
            items=tuple(self.redact_text(item, _MAX_ITEM_LENGTH) for item in entry.items),
            annotation=self.redact_text(entry.annotation, _MAX_ITEM_LENGTH),
            diagnostic=self.redact_diagnostic(entry.diagnostic) if entry.diagnostic else None,
            location_text=self.redact_text(self._config.format_location(entry.source)) if entry.source else "",
        )

    def redact_diagnostic(self, diagnostic: DiagnosticText) -> DiagnosticText:
        """Return `diagnostic` with its message and its fix redacted."""
        return replace(diagnostic, message=self.redact_text(diagnostic.message), fix=self.redact_text(diagnostic.fix))

    def redact_text(self, text: str, max_length: int = _MAX_PROSE_LENGTH) -> str:
        """Return `text` without secrets, on one line of at most `max_length` characters."""
        text = _YAML_LIST.sub(_format_flow_sequence, redact(text[:_MAX_INPUT_LENGTH]))
        if self._is_for_sharing:
            text = self._directory_pattern.sub(lambda match: self._directory_labels.get(match[1], "~"), text)
            text = mask_matches(_POSSIBLE_PASSWORD, mask_matches(_POSSIBLE_SECRETS, text))
        # Truncation comes last, because the patterns would not recognize a partial secret.
        return truncate(collapse_whitespace(escape_to_single_line(text.replace("\n", " "))), max_length)


def build_shared_workspace(workspace: Workspace) -> Workspace:
    """Return the workspace of a fresh clone of `workspace`, on a machine without user or managed configuration."""
    register_workspace_secrets(workspace)  # A value from a personal file may have been pasted into a shared one.
    env, root = workspace.config.env, workspace.config.project.root
    disk, shared_paths = find_shared_files(workspace.config)
    shared_paths = remove_user_configuration(workspace.config, shared_paths)
    team_paths = [path for path in shared_paths if not f"/{path}".endswith(PERSONAL_FILE_SUFFIXES)]
    clone = _CloneWithExecutables(disk, root, team_paths)
    options, _ = resolve_clone_options(clone, env.options)
    cwd = f"{CLONE_ROOT}/{make_relative(env.cwd, root)}".rstrip("/")
    return build_clone_workspace(clone, options, cwd)


class _CloneWithExecutables(CloneFileSystem):
    """A clone in which installed programs, such as `/usr/bin/jq` or `node_modules/.bin/eslint`, exist as empty files.

    Without them, every hook that runs such a program would be reported as broken.
    """

    def read_raw_info(self, path: str) -> FileInfo | None:
        if info := super().read_raw_info(path):
            return info
        relative_path = make_relative(path, CLONE_ROOT)
        if relative_path is None:
            is_personal = any(is_within(path, directory) for directory in _HOME_PARENT_DIRECTORIES)
        else:
            is_personal = ".claude" in relative_path.split("/")
        if is_personal or path.endswith(_CONFIG_FILE_SUFFIXES):
            return None

        info = self.disk.get_info(path if relative_path is None else join_path(self.root, relative_path))
        if info and info.kind is FileKind.DIRECTORY:
            return DIRECTORY_INFO
        return FileInfo(FileKind.FILE, is_executable=True) if info and info.is_executable else None

    def read_raw_bytes(self, path: str, limit: int) -> bytes:
        return super().read_raw_bytes(path, limit) if self.has_file(make_relative(path, CLONE_ROOT) or "") else b""


def _escape_longest_first(texts: Iterable[str]) -> list[str]:
    """Return `texts` as regex alternatives, ordered so that none is preceded by one of its prefixes."""
    return [re.escape(text) for text in sorted(texts, key=len, reverse=True)]


def _format_flow_sequence(match: re.Match[str]) -> str:
    """Return the YAML block sequence in `match` in flow style, which stays valid on one line."""
    items = match[2].split("\n  - ")[1:]
    return f"`{match[1]}: [{', '.join(items)}]`"
