"""Predicting, with the simulation, which instruction files a recorded session should have had for a path."""

from functools import cached_property, lru_cache

from msgspec import Struct

from ctxbench.claude.instructions.context_window import ContextWindow
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason, LoadResult, LoadTrigger
from ctxbench.claude.transcripts.attachments import is_load_applicable
from ctxbench.claude.transcripts.session import RecordedLoad, RecordedLoadReason, Session
from ctxbench.claude.versions import INTRODUCED_IN, LATEST_VERSION, format_version, parse_version
from ctxbench.core.paths import get_basename, is_within, make_absolute
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.replay.history import FileHistory
lazy from ctxbench.features.replay.path_mapping import PathMapping

SAMPLE_LINE_COUNT = 7
MIN_SAMPLE_LINE_LENGTH = 12

_PATH_TRIGGERED_REASONS = (RecordedLoadReason.FILE_ACCESS, RecordedLoadReason.MENTION, RecordedLoadReason.RESTORED)


class LoadPredictor:
    """Predicts loads for the launch directory and the version of `workspace`. All paths are local."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._read_predictions: dict[str, tuple[LoadedInstruction, ...]] = {}

    @cached_property
    def launch_instructions(self) -> tuple[LoadedInstruction, ...]:
        return self.workspace.instructions.launch_result.loaded

    def predict_access(self, path: str, trigger: LoadTrigger) -> LoadResult:
        """Return what an access of `path` by `trigger` loads as the first call of a conversation."""
        return ContextWindow(self.workspace.instructions, self.launch_instructions).record_access(path, trigger)

    def predict_read(self, path: str) -> tuple[LoadedInstruction, ...]:
        """Return the files that a Read of `path` loads as the first call of a conversation."""
        if path not in self._read_predictions:
            self._read_predictions[path] = self.predict_access(path, LoadTrigger.READ).loaded
        return self._read_predictions[path]


class PredictorCache:
    """The predictors and the file history that all the sessions of one query share."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._predictors_by_features: dict[tuple[str, tuple[bool, ...]], LoadPredictor] = {}
        self._predictors_by_version: dict[tuple[str, str], LoadPredictor] = {}

    @cached_property
    def history(self) -> FileHistory:
        return FileHistory(self.workspace.config.files)

    def get(self, launch_directory: str, version: str) -> LoadPredictor:
        """Return the predictor for `launch_directory` and `version`. Versions with the same features share one."""
        key = (launch_directory, version)
        if key not in self._predictors_by_version:
            parsed_version = parse_version(version) or LATEST_VERSION
            features = tuple(parsed_version >= first_version for first_version in INTRODUCED_IN.values())
            feature_key = (launch_directory, features)
            if feature_key not in self._predictors_by_features:
                workspace = self.workspace.with_working_directory(launch_directory)
                workspace = workspace.with_options(claude_version=format_version(parsed_version))
                self._predictors_by_features[feature_key] = LoadPredictor(workspace)
            self._predictors_by_version[key] = self._predictors_by_features[feature_key]
        return self._predictors_by_version[key]


class ApplicableInstruction(Struct, frozen=True):
    """An instruction file that should be in context when a certain path is changed. `path` is a logged path."""

    path: str
    key: str
    """An identifier shared by a symlink and its target, and by the copies of a file in different worktrees."""
    loads_at_launch: bool = False
    is_reachable: bool = True
    """False if only a session launched at the repository root could load the file."""
    importer: ApplicableInstruction | None = None
    is_rule: bool = False
    is_scoped: bool = False
    sample_lines: tuple[str, ...] = ()
    """The file's longest lines."""

    def is_quoted_in(self, text: str) -> bool:
        """Return whether `text` contains more than half of `sample_lines`."""
        return 2 * sum(line in text for line in self.sample_lines) > len(self.sample_lines)


class ApplicabilityIndex:
    """Finds the instruction files that apply to the paths of one session. Arguments and results are logged paths.

    `missing_paths` holds the files that the session loaded and that do not exist on this machine.
    """

    def __init__(self, predictors: PredictorCache, session: Session, path_mapping: PathMapping) -> None:
        self._predictors = predictors
        self._path_mapping = path_mapping
        self._config = predictors.workspace.config
        self._launch_directory = make_absolute(session.main.launch_directory, "/")
        self._is_own_session = is_within(session.main.path, self._config.env.config_dir)
        self._keys: dict[str, str] = {}
        self._applicable_cache: dict[tuple[str, str], tuple[ApplicableInstruction, ...]] = {}
        self._conversion_cache: dict[tuple[tuple[str, ...], bool, bool], list[ApplicableInstruction]] = {}
        self._loads_by_path = {
            load.path: load for transcript in session.transcripts for step in transcript.steps for load in step.loads
        }
        self.missing_paths = {path for path in self._loads_by_path if not self._exists_locally(path)}
        # The simulation does not know a missing file, so its recorded load is the only evidence of its scope.
        missing_loads = (self._loads_by_path[path] for path in sorted(self.missing_paths))
        self._missing_loads = [load for load in missing_loads if _has_recorded_scope(load)]

    @cached_property
    def loaded_keys(self) -> set[str]:
        """The keys of the files that loaded in any transcript of the session."""
        return set(map(self.get_key, self._loads_by_path))

    def get_predictor(self, version: str, launch_directory: str | None = None) -> LoadPredictor | None:
        """Return the predictor for `version`, or None if the checkout is not on this machine.

        `launch_directory` defaults to that of the session.
        """
        if not self._path_mapping.local_root:
            return None
        local_directory = self._path_mapping.to_local_path(launch_directory or self._launch_directory)
        return self._predictors.get(local_directory, version)

    def get_key(self, path: str) -> str:
        """Return the `ApplicableInstruction.key` of the file at `path`."""
        if path not in self._keys:
            mapping = self._path_mapping
            real_path = path
            if mapping.local_root:
                real_path = mapping.to_logged_path(self._config.files.resolve_path(mapping.to_local_path(path)))
            self._keys[path] = mapping.to_canonical_path(real_path, self._config.project.root)
        return self._keys[path]

    def find_applicable(self, path: str, version: str) -> tuple[ApplicableInstruction, ...]:
        """Return the instruction files that apply to `path` in `version`, once each and without `path` itself."""
        if (path, version) not in self._applicable_cache:
            # Iterating in reverse lets the first candidate for a key win.
            candidates = {candidate.key: candidate for candidate in reversed(self._list_candidates(path, version))}
            self._applicable_cache[path, version] = tuple(
                candidate for candidate in reversed(candidates.values()) if candidate.path != path
            )
        return self._applicable_cache[path, version]

    def _list_candidates(self, path: str, version: str) -> list[ApplicableInstruction]:
        recorded_candidates = [
            ApplicableInstruction(load.path, self.get_key(load.path))
            for load in self._missing_loads
            if is_load_applicable(load, path, self._launch_directory)
        ]
        logged_root = self._path_mapping.logged_root
        predictor = self.get_predictor(version)
        root_predictor = self.get_predictor(version, logged_root)
        if predictor is None or root_predictor is None or not is_within(path, logged_root):
            return recorded_candidates

        local_path = self._path_mapping.to_local_path(path)
        candidates = [
            *self._convert_predictions(predictor.launch_instructions, loads_at_launch=True),
            *self._convert_predictions(_exclude_imports(local_path, predictor.predict_read(local_path))),
        ]
        if not is_within(path, self._launch_directory) and root_predictor is not predictor:
            candidates += self._convert_predictions(root_predictor.predict_read(local_path), is_reachable=False)
        return candidates + recorded_candidates

    def _convert_predictions(
        self, instructions: tuple[LoadedInstruction, ...], *, loads_at_launch: bool = False, is_reachable: bool = True
    ) -> list[ApplicableInstruction]:
        """Return an `ApplicableInstruction` for each of `instructions` that the session can be expected to have."""
        cache_key = (tuple(instruction.path for instruction in instructions), loads_at_launch, is_reachable)
        if cache_key not in self._conversion_cache:
            by_local_path: dict[str, ApplicableInstruction] = {}
            for instruction in instructions:
                logged_path = self._path_mapping.to_logged_path(instruction.path)
                by_local_path[instruction.path] = ApplicableInstruction(
                    path=logged_path,
                    key=self.get_key(logged_path),
                    loads_at_launch=loads_at_launch,
                    is_reachable=is_reachable,
                    importer=by_local_path.get(_get_importer_path(instruction)),
                    is_rule=instruction.is_rule,
                    is_scoped=instruction.pattern is not None,
                    sample_lines=_sample_lines(instruction.text),
                )
            self._conversion_cache[cache_key] = [
                by_local_path[instruction.path]
                for instruction in instructions
                if self._is_expected(instruction, loads_at_launch)
            ]
        return self._conversion_cache[cache_key]

    def _is_expected(self, instruction: LoadedInstruction, loads_at_launch: bool) -> bool:
        """Return whether the session should have had `instruction`.

        A file outside the checkout is this user's, so it does not apply to another user's session. A launch flag may
        also have excluded it, so a launch file counts only if the session loaded it somewhere.
        """
        if is_within(instruction.path, self._path_mapping.local_root or ""):
            return True
        return self._is_own_session and (not loads_at_launch or self.get_key(instruction.path) in self.loaded_keys)

    def _exists_locally(self, path: str) -> bool:
        mapping = self._path_mapping
        return bool(mapping.local_root) and self._config.files.exists(mapping.to_local_path(path))


def _get_importer_path(instruction: LoadedInstruction) -> str:
    """Return the path of the file that imported `instruction`, or an empty string."""
    source = instruction.diagnostic.source
    return source.path if source and instruction.load_reason is LoadReason.IMPORT else ""


def _exclude_imports(path: str, instructions: tuple[LoadedInstruction, ...]) -> tuple[LoadedInstruction, ...]:
    """Return `instructions` without the file at `path` and its transitive imports, which do not apply to it."""
    excluded_paths = {path}
    for instruction in instructions:
        if _get_importer_path(instruction) in excluded_paths:
            excluded_paths.add(instruction.path)
    return tuple(instruction for instruction in instructions if instruction.path not in excluded_paths)


def _has_recorded_scope(load: RecordedLoad) -> bool:
    """Return whether `load` shows which paths its file applies to. An import or a file from a hook does not."""
    has_scope = bool(load.globs) or get_basename(load.path).startswith(("CLAUDE.", "AGENTS."))
    return has_scope and not load.loaded_by and load.reason in _PATH_TRIGGERED_REASONS


@lru_cache(maxsize=1024)
def _sample_lines(text: str) -> tuple[str, ...]:
    lines = {line for line in map(str.strip, text.splitlines()) if len(line) >= MIN_SAMPLE_LINE_LENGTH}
    return tuple(sorted(lines, key=lambda line: (-len(line), line))[:SAMPLE_LINE_COUNT])
