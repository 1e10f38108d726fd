"""Recognizing a hook call that has nothing to deliver, without loading the configuration or the shell parser.

A full evaluation caches the paths whose instructions the conversation has, with the state of every file that it
consulted. A later call that names only such paths ends here. This module runs after every shell command of a session,
so it imports next to nothing, and in any doubt it leaves the call to the full evaluation.
"""

import json
import os
import re
import stat
import sys
import zlib
from collections.abc import Mapping

from ctxbench.claude.transcripts.cache import DiskCache, locate_cache_directory
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex

CACHE_NAME = "deliver"
MAX_CANDIDATE_COUNT = 50
MAX_COMMAND_LENGTH = 5000
MAX_RECORD_PATH_COUNT = 2000
MAX_UNREAD_BYTES = 2_000_000
"""The growth of the transcript after which a full evaluation has to advance the record."""

_COMPACTION_MARKER = b'"compact_boundary"'
_CONVERSATION_FIELDS = ("transcript_path", "session_id", "agent_id", "cwd")

_UNLISTED_PATH_SYNTAX = define_regex(
    r"""[$`\\*?\[{] | << | (?<![\w/]) ~                     # an expansion, an escape or a here-document
      | [^\s=(,;&|<>'"] ['"]+ [^\s),;&|<>'"]                # a word that is only partly quoted
      | (?<![\w.-]) (?:cd|pushd|popd|xargs|patch|apply) \b  # a program that changes or computes paths
      | (?<!\S) -[A-Za-z] [^\s=]* [./]                      # a path that is attached to a short option
    """,
    re.VERBOSE,
)
# A path may contain a separator, so the command is split at each of these sets in turn.
_SEPARATOR_PATTERNS = (r"""['"]""", r"""[\s;&|<>()'"]""", r"""[\s;&|<>()'"=,:]""")
_COPYING_PROGRAM = define_regex(r"(?<![\w.-])(?:cp|mv|ln|install)\s")
_PATH_LIKE_WORD = define_regex(r"[^\s]*(?:/|\w\.\w)[^\s]*")

type FileSignature = list[float] | bool
"""The size and the modification time of a file whose content matters. For any other path, whether it exists."""


class CoverageRecord:
    """The paths for which a conversation lacks no instructions, as of byte `offset` of `transcript_path`.

    `line_checksum` is the CRC-32 of the line at `offset`. `dependencies` are the files that were consulted.
    """

    def __init__(
        self,
        transcript_path: str,
        offset: int,
        line_checksum: int,
        dependencies: dict[str, FileSignature],
        covered_paths: dict[str, FileSignature],
    ) -> None:
        self.transcript_path = transcript_path
        self.offset = offset
        self.line_checksum = line_checksum
        self.dependencies = dependencies
        self.covered_paths = covered_paths

    def is_current(self) -> bool:
        """Return whether no dependency has changed, and the transcript has only grown, without a compaction."""
        if not all(_has_signature(path, signature) for path, signature in self.dependencies.items()):
            return False
        if not os.path.isfile(self.transcript_path):
            return not self.line_checksum
        with open(self.transcript_path, "rb") as stream:
            stream.seek(self.offset)
            line = stream.readline(MAX_UNREAD_BYTES)
            unread = line + stream.read(MAX_UNREAD_BYTES)
        is_appended = zlib.crc32(line) == self.line_checksum and len(unread) < MAX_UNREAD_BYTES
        return is_appended and _COMPACTION_MARKER not in unread

    def covers(self, path: str) -> bool:
        """Return whether `path` is covered. A directory has to be evaluated again once its entries change."""
        return self.covered_paths.get(path) == read_entry_signature(path)


class CoverageStore:
    """The `CoverageRecord` of the conversation of the hook input `event`, in the cache `directory`."""

    def __init__(self, directory: str, event: Mapping[str, object]) -> None:
        self._cache = DiskCache(directory)
        self._key = repr([event.get(name) or "" for name in _CONVERSATION_FIELDS])
        variables = sorted(item for item in os.environ.items() if item[0].startswith(("CLAUDE", "HOME")))
        self._fingerprint = repr((sys.argv[1:], os.getcwd(), variables))

    def load(self) -> CoverageRecord | None:
        """Return the record, or None unless there is a current one."""
        body = self._cache.load_bytes(self._key, self._fingerprint)
        record = CoverageRecord(**json.loads(body)) if body else None
        return record if record and record.is_current() else None

    def extend(self, record: CoverageRecord) -> None:
        """Save `record`, with the paths of the previous one if that is still current and not too large."""
        previous = self.load()
        if previous and len(previous.dependencies) + len(previous.covered_paths) < MAX_RECORD_PATH_COUNT:
            contents = {path: value for path, value in previous.dependencies.items() if isinstance(value, list)}
            record.dependencies = previous.dependencies | record.dependencies | contents
            record.covered_paths = previous.covered_paths | record.covered_paths
        self._cache.save_bytes(self._key, self._fingerprint, json.dumps(vars(record)).encode())


def has_nothing_to_deliver(hook_input: bytes) -> bool:
    """Return True only if the full evaluation of the event in `hook_input` would deliver nothing."""
    try:
        event = json.loads(hook_input)
        paths = list_candidate_paths(event["tool_name"], event["tool_input"], event["cwd"])
        directory = locate_cache_directory(os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser("~"), CACHE_NAME)
        record = CoverageStore(directory, event).load() if paths else None
        return record is not None and all(map(record.covers, paths))
    except OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError:
        return False


def list_candidate_paths(tool: str, tool_input: Mapping[str, object], cwd: str) -> list[str]:
    """Return a superset of the paths that a call of `tool` names, or an empty list if only a parser can tell.

    `cwd` is the shell's directory after the call.
    """
    subject = tool_input.get("command" if tool == "Bash" else "file_path")
    if not isinstance(subject, str) or not cwd.startswith("/") or len(subject) > MAX_COMMAND_LENGTH:
        return []
    if tool != "Bash":
        return [make_absolute(subject, cwd)] if subject.startswith("/") else []
    command = subject.removeprefix(f"cd {cwd} && ")
    if _UNLISTED_PATH_SYNTAX.search(command):
        return []
    paths = {make_absolute(cwd, "/")}  # `ls` and `grep -r` need no operand.
    words = {*re.split(pattern, command) for pattern in _SEPARATOR_PATTERNS}
    for word in words:
        path = make_absolute(word, cwd)
        if _PATH_LIKE_WORD.fullmatch(word) or os.path.lexists(path):
            paths.add(path)
    if len(paths) <= MAX_CANDIDATE_COUNT and _COPYING_PROGRAM.search(command):
        paths |= _find_copy_targets(words, paths)
    return sorted(paths) if len(paths) <= MAX_CANDIDATE_COUNT else []


def read_entry_signature(path: str) -> FileSignature:
    """Return a signature that changes with the entries of the directory `path`, but not with the content of a file."""
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return False
    return [status.st_size, status.st_mtime] if stat.S_ISDIR(status.st_mode) else True


def _find_copy_targets(words: set[str], paths: set[str]) -> set[str]:
    """Return the entries of the directories among `paths` that are named like one of `words`, as `cp a/b c` writes."""
    names = {os.path.basename(word.rstrip("/")) for word in words}
    directories = filter(os.path.isdir, paths)
    targets = (make_absolute(name, directory) for directory in directories for name in names - {"", ".", ".."})
    return set(filter(os.path.lexists, targets))


def _has_signature(path: str, signature: FileSignature) -> bool:
    try:
        status = os.lstat(path)
    except OSError, ValueError:
        return signature is False
    return signature is True or signature == [status.st_size, status.st_mtime]
