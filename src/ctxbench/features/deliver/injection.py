"""Selecting the instruction files that a conversation lacks after a call, and formatting them for the model."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import asdict

from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME, RULES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.file_access import get_file_access
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.claude.transcripts.cache import create_private_directory, get_cache_directory, hash_key
from ctxbench.claude.transcripts.records import normalize_logged_path
from ctxbench.claude.transcripts.storage import read_session_identity
from ctxbench.core.calls import ToolCall
from ctxbench.core.paths import join_path, list_ancestors, make_absolute
from ctxbench.core.text import escape_to_single_line
from ctxbench.features.deliver.checkpoint import LiveTranscript
from ctxbench.features.deliver.event import PostToolUseEvent
from ctxbench.features.deliver.precheck import (
    CACHE_NAME,
    CoverageRecord,
    CoverageStore,
    FileSignature,
    list_candidate_paths,
    read_entry_signature,
)
from ctxbench.features.replay.predictor import LoadPredictor, PredictorCache
from ctxbench.features.replay.shell_accesses import LocatedAccess, find_displayed_paths, iter_command_accesses
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileKind, FileSystem
from ctxbench.system.shell.command_line import CommandLine
from ctxbench.system.shell.effects import ShellState
lazy from ctxbench.system.shell.parser import parse_command_line

MAX_PATH_COUNT = 500
MAX_CONTEXT_LENGTH = 10_000
"""Claude Code replaces longer `additionalContext` with a short preview."""
OMITTED_FILES_LENGTH = 1000
"""The part of `MAX_CONTEXT_LENGTH` that is reserved for the list of files that do not fit."""

# Claude Code flushes the transcript about ten times a second, so the latest calls may not be in it yet.
TRANSCRIPT_TIMEOUT_SECONDS = 0.15
POLL_INTERVAL_SECONDS = 0.02

CONTEXT_HEADER = "These instructions apply to the paths that you just worked on."
OMITTED_FILES_HEADER = "\n\nThese apply too, and did not fit here. Read them before you change anything there:"


class _AccessedPaths(Struct, frozen=True):
    """The files that a call accessed, and those among them whose text the model saw."""

    paths: list[str]
    displayed_paths: tuple[str, ...]


class InjectionClaims:
    """Ensures that a file is injected once, even if hooks run concurrently or the transcript lags.

    A claim is an empty file in the cache. If the cache is not writable, every claim succeeds, and only the transcript
    prevents repetition.
    """

    def __init__(self, config: Config, conversation_key: str) -> None:
        self._directory = get_cache_directory(config, CACHE_NAME)
        self._conversation_key = conversation_key

    def is_acquired(self, path: str) -> bool:
        """Return whether some hook call has claimed the instruction file `path`."""
        return os.path.exists(self._get_marker_path(path))

    def acquire(self, path: str) -> bool:
        """Atomically claim the instruction file `path`. Return False if it was already claimed."""
        try:
            create_private_directory(self._directory)
        except OSError:
            return True
        try:
            os.close(os.open(self._get_marker_path(path), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True

    def _get_marker_path(self, path: str) -> str:
        return f"{self._directory}/{hash_key(self._conversation_key)}-{hash_key(path)}"


class _InstructionSelector:
    """Determines which instruction files the conversation of `event` lacks."""

    def __init__(self, workspace: Workspace, event: PostToolUseEvent) -> None:
        config = workspace.config
        self.transcript = LiveTranscript(config, event)
        self._event = event
        self._config = config
        self._predictors = PredictorCache(workspace)
        self._final_cwd = make_absolute(config.files.from_host_path(event.cwd), config.env.cwd)
        self._launch_directory = _find_launch_directory(config, event) or self._final_cwd

    def get_claims(self) -> InjectionClaims:
        """Return the claims of this conversation since its last compaction."""
        event = self._event
        key = (event.transcript_path, event.session_id, event.agent_id, self.transcript.checkpoint.compaction_offset)
        return InjectionClaims(self._config, repr(key))

    def find_missing_instructions(self) -> list[LoadedInstruction]:
        """Return what a Read of the accessed paths would load, less what the conversation has or is about to get."""
        self.transcript.refresh()
        config = self._get_predictor().workspace.config
        accessed = _find_accessed_paths(config, self._event.call, self.transcript.initial_cwd, self._final_cwd)
        return self._find_unknown_instructions(
            accessed.paths, chain(accessed.displayed_paths, self._iter_context_paths(), self._iter_pending_paths())
        )

    def record_coverage(self) -> None:
        """Cache those of the call's candidate paths for which the conversation lacks nothing, for the precheck."""
        event, checkpoint = self._event, self.transcript.checkpoint
        disk = self._config.disk
        candidate_paths = list_candidate_paths(event.tool_name, event.tool_input, event.cwd)
        # The precheck translates no paths, and a subagent's transcript may not have been created yet.
        if not candidate_paths or disk.to_host_path("/") != "/" or (event.agent_id and not self.transcript.path):
            return
        config = self._get_predictor().workspace.config
        covered_paths = {}
        for path in candidate_paths:
            signature = read_entry_signature(path)
            if not self._find_unknown_instructions(_iter_files(config, path), self._iter_context_paths()):
                covered_paths[path] = signature
        dependencies = _get_dependencies(disk, candidate_paths)
        record = CoverageRecord(
            self.transcript.path, checkpoint.offset, checkpoint.line_checksum, dependencies, covered_paths
        )
        CoverageStore(get_cache_directory(self._config, CACHE_NAME), asdict(event)).extend(record)

    def _get_predictor(self) -> LoadPredictor:
        version = self._config.env.options.claude_version or self.transcript.checkpoint.version
        return self._predictors.get(self._launch_directory, version)

    def _find_unknown_instructions(self, paths: Iterable[str], known_paths: Iterable[str]) -> list[LoadedInstruction]:
        """Return the files that a Read of `paths` would load, except `known_paths` and those already injected."""
        predictor = self._get_predictor()
        instructions_by_real_path = {
            instruction.document.real_path: instruction
            for path in islice(paths, MAX_PATH_COUNT)
            if not predictor.workspace.policy.find_read_deny_rule(path)
            for instruction in predictor.predict_read(path)
        }
        if not instructions_by_real_path:
            return []
        known_real_paths = set(map(self._config.files.resolve_path, known_paths))
        claims = self.get_claims()
        return [
            instruction
            for real_path, instruction in instructions_by_real_path.items()
            if real_path not in known_real_paths and not claims.is_acquired(instruction.path)
        ]

    def _iter_context_paths(self) -> Iterator[str]:
        """Yield the files that are in context."""
        checkpoint = self.transcript.checkpoint
        yield from checkpoint.context.files
        for path in checkpoint.unrecorded_read_paths:
            yield from (instruction.path for instruction in self._get_predictor().predict_read(path))

    def _iter_pending_paths(self) -> Iterator[str]:
        """Yield the files that Claude Code itself loads once the hooks of this batch end."""
        transcript, predictor = self.transcript, self._get_predictor()
        for call, cwd in [(self._event.call, transcript.initial_cwd or self._final_cwd), *transcript.parallel_calls]:
            access = get_file_access(call, self._config.files, cwd, self._config.env.home)
            if access.trigger is None:
                continue
            for path in access.paths:
                yield path
                yield from (instruction.path for instruction in predictor.predict_access(path, access.trigger).loaded)


def inject_context(workspace: Workspace, event: PostToolUseEvent) -> str:
    """Return the `additionalContext` for `event`, or an empty string if the conversation lacks no file."""
    deadline = time.monotonic() + TRANSCRIPT_TIMEOUT_SECONDS
    selector = _InstructionSelector(workspace, event)
    # Only the transcript records the directory in which such a command started.
    changes_directory = "cd " in event.call.get_string("command")
    while True:
        instructions = selector.find_missing_instructions()
        needs_transcript = (bool(instructions) or changes_directory) and not selector.transcript.initial_cwd
        if not needs_transcript or time.monotonic() >= deadline:
            break
        time.sleep(POLL_INTERVAL_SECONDS)
    additional_context = build_additional_context(instructions, selector.get_claims().acquire)
    with suppress(OSError):  # The claims are taken, so the context has to be delivered.
        selector.record_coverage()
    return additional_context


def build_additional_context(instructions: Iterable[LoadedInstruction], acquire_claim: Callable[[str], bool]) -> str:
    """Return `additionalContext` of at most `MAX_CONTEXT_LENGTH` UTF-16 code units, made of whole files.

    A file is included only if `acquire_claim` succeeds for its path. A file that exceeds the remaining space is listed
    by name and retried on the next call. One that can never fit is listed once.
    """
    sections, omitted_lines = [], []
    max_section_length = MAX_CONTEXT_LENGTH - OMITTED_FILES_LENGTH - _count_utf16_units(CONTEXT_HEADER)
    remaining_length = max_section_length
    remaining_list_length = OMITTED_FILES_LENGTH - _count_utf16_units(OMITTED_FILES_HEADER)
    for instruction in instructions:
        section = f"\n\nContents of {instruction.path}:\n\n{instruction.text}"
        section_length = _count_utf16_units(section)
        if section_length <= remaining_length:
            if acquire_claim(instruction.path):
                sections.append(section)
                remaining_length -= section_length
            continue
        line = f"\n- {escape_to_single_line(instruction.path)}"
        line_length = _count_utf16_units(line)
        can_fit_later = section_length <= max_section_length
        if line_length <= remaining_list_length and (can_fit_later or acquire_claim(instruction.path)):
            omitted_lines.append(line)
            remaining_list_length -= line_length
    if omitted_lines:
        sections += [OMITTED_FILES_HEADER, *omitted_lines]
    return CONTEXT_HEADER + "".join(sections) if sections else ""


def _count_utf16_units(text: str) -> int:
    """Return the length of `text` as JavaScript counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _find_launch_directory(config: Config, event: PostToolUseEvent) -> str:
    """Return the launch directory from the transcript or from `CLAUDE_PROJECT_DIR`, or an empty string."""
    files = config.files
    identity = read_session_identity(files, files.from_host_path(event.transcript_path or ""))
    return normalize_logged_path(identity.cwd) or files.from_host_path(
        config.env.variables.get("CLAUDE_PROJECT_DIR", "")
    )


def _find_accessed_paths(config: Config, call: ToolCall, initial_cwd: str, final_cwd: str) -> _AccessedPaths:
    """Return the files that the finished `call` accessed, written files first. `initial_cwd` is empty if unknown."""
    if call.tool != "Bash":
        if not call.path:
            return _AccessedPaths([], ())
        path = make_absolute(config.files.from_host_path(call.path), final_cwd, config.env.home)
        return _AccessedPaths([path], (path,))
    command_line = parse_command_line(call.get_string("command"))
    accesses = _find_shell_accesses(config, command_line, initial_cwd, final_cwd)
    unique_accesses = sorted(dict.fromkeys(access for _, access in accesses), key=lambda access: not access.is_write)
    existing_accesses = (access for access in unique_accesses if access.is_write or config.files.exists(access.path))
    paths = (path for access in existing_accesses for path in _iter_files(config, access.path))
    return _AccessedPaths(
        paths=list(dict.fromkeys(islice(paths, MAX_PATH_COUNT))),
        displayed_paths=find_displayed_paths(command_line, accesses),
    )


def _find_shell_accesses(
    config: Config, command_line: CommandLine, initial_cwd: str, final_cwd: str
) -> list[LocatedAccess]:
    """Return the accesses of `command_line`, run from the first candidate directory that leads to `final_cwd`.

    The event gives only the directory in which the command ended.
    """
    attempts = []
    candidates = [initial_cwd, final_cwd, config.env.cwd, *list_ancestors(final_cwd)]
    for cwd in dict.fromkeys(filter(None, candidates)):
        state = ShellState(cwd, config.env.home, config.files)
        accesses = list(iter_command_accesses(command_line, state))
        if (state.cwd or cwd) == final_cwd:
            return accesses
        attempts.append(accesses)
    return attempts[0]


def _get_dependencies(disk: FileSystem, candidate_paths: list[str]) -> dict[str, FileSignature]:
    """Return the signature of each path that was looked up on `disk`.

    A directory among `candidate_paths` has a signature of its own, so a new file in it invalidates nothing else.
    """
    dependencies: dict[str, FileSignature] = {}
    for path, info in disk.accessed_paths.items():
        if info is None:
            dependencies[path] = False
        elif info.kind is FileKind.DIRECTORY and path in candidate_paths and f"/{RULES_DIRECTORY}/" not in f"{path}/":
            dependencies[path] = True
        elif info.kind is FileKind.SYMLINK or disk.is_content_read(path):
            dependencies[path] = [info.size, info.mtime]
        else:
            dependencies[path] = True
    return dependencies


def _iter_files(config: Config, path: str) -> Iterator[str]:
    """Yield `path`, or for a directory its files and a placeholder for a new file."""
    files = config.files
    if not files.is_directory(path):
        yield path
    elif path != config.env.cwd:  # Listing the whole project does not indicate where the work will be.
        yield join_path(path, PLACEHOLDER_FILE_NAME)
        for entry in files.list_entries(path):
            if entry.kind is not FileKind.DIRECTORY:
                yield join_path(path, entry.name)
