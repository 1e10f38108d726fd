"""Locating and opening transcript files in the `projects` directory of the active profile."""

from contextlib import suppress
from functools import lru_cache
from io import BufferedReader, FileIO

from msgspec import Struct

from ctxbench.claude.config.environment import MAX_NAME_LENGTH
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.transcript_tail import read_transcript_tail
from ctxbench.claude.transcripts.records import SessionIdentity, SubagentMetadata, decode_json, normalize_logged_path
from ctxbench.claude.transcripts.session import get_session_id
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, make_absolute
from ctxbench.core.text import join_words
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.core.codes.config_causes import ReadFailure

LATEST_SESSION = "latest"
"""The session name that selects the repository's most recent session."""

READ_BUFFER_BYTES = 128 * 1024
MAX_METADATA_BYTES = 1024 * 1024
MAX_IDENTITY_SCAN_BYTES = 8 * 1024 * 1024
MAX_GITDIR_BYTES = 8192
MAX_LISTED_ID_COUNT = 5


class TranscriptFile(Struct, frozen=True):
    """A session on disk that has not been read. `size` and `mtime` include the transcripts of its subagents."""

    path: str
    size: int
    mtime: float
    fingerprint: str
    """A value that changes whenever one of the session's files does."""


def find_transcripts(config: Config) -> list[TranscriptFile]:
    """Return the sessions that started in any checkout of the repository, latest first by their timestamps."""
    files = config.files
    fold_case = config.env.platform.fold_case
    roots = list_checkouts(config)
    directory_names = tuple(
        fold_case(get_basename(config.get_project_data_directory(root)))[:MAX_NAME_LENGTH] for root in roots
    )
    transcript_files = []
    for path in _list_main_transcripts(config, directory_names):
        # The directory name is ambiguous (`shop-api` and `shop/api` share one), so it decides only for a transcript
        # that records no working directory, such as an empty or corrupt one.
        if launch_directory := normalize_logged_path(read_session_identity(files, path).cwd):
            is_in_repository = any(is_within(fold_case(launch_directory), fold_case(root)) for root in roots)
        else:
            is_in_repository = fold_case(get_basename(get_parent(path))) in directory_names
        if is_in_repository:
            transcript_files.append(stat_transcript(files, path))
    return sorted(transcript_files, key=lambda file: (-_read_end_time(files, file), -file.mtime, file.path))


def resolve_transcript_path(config: Config, name: str, cwd: str | None = None) -> str:
    """Return the path of the transcript that `name` identifies.

    `name` is a path relative to `cwd`, `LATEST_SESSION`, or a session id or its prefix, which may belong to another
    project. Raises UsageError if no session or several sessions match.
    """
    path = make_absolute(config.files.from_host_path(name), cwd or config.env.cwd, config.env.home)
    if config.files.is_file(path) or "/" in name or name.endswith(".jsonl"):
        return path
    if name != LATEST_SESSION:
        return _resolve_id_prefix(config, name)
    if transcript_files := find_transcripts(config):
        started_files = (file for file in transcript_files if read_session_identity(config.files, file.path).cwd)
        return next(started_files, transcript_files[0]).path  # Claude Code leaves empty files behind.
    raise UsageError(f"This repository has no sessions in {config.format_path(config.env.config_dir)}/projects.")


def list_checkouts(config: Config) -> list[str]:
    """Return the roots of the current checkout, the main worktree and every linked worktree."""
    files, project = config.files, config.project
    roots = [project.root, project.main_worktree]
    worktrees_directory = f"{project.main_worktree}/.git/worktrees"
    for entry in files.list_entries(worktrees_directory):
        directory = f"{worktrees_directory}/{entry.name}"
        if git_path := files.read_text_or_empty(f"{directory}/gitdir", MAX_GITDIR_BYTES).strip():
            roots.append(get_parent(make_absolute(files.from_host_path(git_path), directory)))
    return list(dict.fromkeys(roots))


def stat_transcript(files: FileSystem, path: str) -> TranscriptFile:
    """Return the size, modification time and fingerprint of the session whose main transcript is at `path`."""
    paths = [path, *find_subagent_transcripts(files, path)]
    file_infos = [info for info in map(files.get_info, paths) if info]
    return TranscriptFile(
        path=path,
        size=sum(info.size for info in file_infos),
        mtime=max((info.mtime for info in file_infos), default=0),
        fingerprint=" ".join(f"{info.size}@{info.mtime}" for info in file_infos),
    )


def open_transcript(files: FileSystem, path: str) -> BufferedReader:
    """Open `path` for binary reading. Raises FileReadError unless it is a readable regular file."""
    if not files.is_file(path):
        template = ReadFailure.NOT_A_FILE if files.exists(path) else ReadFailure.MISSING
        raise FileReadError(template.create())
    try:
        return BufferedReader(FileIO(files.to_host_path(files.resolve_path(path))), READ_BUFFER_BYTES)
    except OSError as error:
        raise FileReadError(ReadFailure.OS_ERROR.create(error=error.strerror)) from error


def find_subagent_transcripts(files: FileSystem, main_path: str) -> list[str]:
    """Return the sorted paths of the subagent transcripts that belong to the transcript at `main_path`."""
    nested_paths = files.walk(main_path.removesuffix(".jsonl") + "/subagents")
    sibling_paths = _index_legacy_subagents(files, get_parent(main_path)).get(get_session_id(main_path), [])
    paths = (*nested_paths, *sibling_paths)
    return sorted(path for path in paths if _is_subagent_file_name(get_basename(path)) and path != main_path)


def read_subagent_metadata(files: FileSystem, transcript_path: str) -> SubagentMetadata:
    """Return the metadata beside the subagent transcript at `transcript_path`, or defaults if it is unreadable."""
    text = files.read_text_or_empty(transcript_path.removesuffix(".jsonl") + ".meta.json", MAX_METADATA_BYTES)
    return decode_json(text.encode(), SubagentMetadata) or SubagentMetadata()


def read_session_identity(files: FileSystem, path: str) -> SessionIdentity:
    """Return the identity in the first record of `path` that has a `cwd`, which is the launch directory."""
    remaining_bytes = MAX_IDENTITY_SCAN_BYTES
    with suppress(FileReadError), open_transcript(files, path) as stream:
        while line := stream.readline(remaining_bytes):
            remaining_bytes -= len(line)
            identity = decode_json(line, SessionIdentity) if b'"cwd"' in line else None
            if identity and identity.cwd:
                return identity
    return SessionIdentity()


def _read_end_time(files: FileSystem, file: TranscriptFile) -> float:
    """Return the Unix time of the last record of `file`, or its modification time if it records none."""
    return read_transcript_tail(files, file.path).end_time or file.mtime


def _resolve_id_prefix(config: Config, prefix: str) -> str:
    """Return the one transcript whose session id starts with `prefix`, preferring exact ids, then this repository."""
    all_paths = _list_main_transcripts(config, directory_prefixes=("",))
    matches = [path for path in all_paths if prefix and get_session_id(path).startswith(prefix)]
    matches = [path for path in matches if get_session_id(path) == prefix] or matches
    if len(matches) > 1:
        matches = [file.path for file in find_transcripts(config) if file.path in matches] or matches
    if not matches:
        raise UsageError(f'No session has an id that starts with "{prefix}". `ctxbench sessions` lists them.')
    if len(matches) > 1:
        session_ids = sorted(map(get_session_id, matches))[:MAX_LISTED_ID_COUNT]
        raise UsageError(f'"{prefix}" could be {join_words(session_ids, "or")}. Give more of the id.')
    return matches[0]


def _list_main_transcripts(config: Config, directory_prefixes: tuple[str, ...]) -> list[str]:
    """Return the main transcripts in the project directories whose names start with one of `directory_prefixes`."""
    files = config.files
    projects_directory = f"{config.env.config_dir}/projects"
    directories = [
        join_path(projects_directory, entry.name)
        for entry in files.list_entries(projects_directory)
        if config.env.platform.fold_case(entry.name).startswith(directory_prefixes)
    ]
    paths = [
        join_path(directory, entry.name)
        for directory in directories
        for entry in files.list_entries(directory)
        if entry.name.endswith(".jsonl") and not _is_subagent_file_name(entry.name)
    ]
    return [path for path in paths if files.is_file(path)]


@lru_cache(maxsize=8)
def _index_legacy_subagents(files: FileSystem, directory: str) -> dict[str, list[str]]:
    """Return the subagent transcripts in `directory` by session id. Version 2.0 keeps them beside the main ones."""
    paths_by_session: dict[str, list[str]] = {}
    for entry in files.list_entries(directory):
        if _is_subagent_file_name(entry.name):
            path = join_path(directory, entry.name)
            paths_by_session.setdefault(read_session_identity(files, path).session_id, []).append(path)
    return paths_by_session


def _is_subagent_file_name(name: str) -> bool:
    return name.startswith("agent-") and name.endswith(".jsonl")
