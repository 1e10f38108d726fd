"""The configuration of one launch, from which the rest of the model reads files, settings, trust and the version."""

from bisect import bisect_left
from collections.abc import Callable
from threading import Lock, Thread

from ctxbench.claude.config.environment import (
    Environment,
    UserState,
    encode_project_directory_name,
    read_user_state,
)
from ctxbench.claude.config.model import ModelSelection, find_configured_model
from ctxbench.claude.config.settings import Settings
from ctxbench.claude.config.switches import ActiveSwitch, Switch, find_active_switches, is_true_value
from ctxbench.claude.config.transcript_tail import LatestTranscript, find_latest_transcript, read_transcript_model
from ctxbench.claude.versions import LATEST_VERSION, Feature, Version, has_feature, parse_version
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.immutable import Immutable, shared_property
from ctxbench.core.path_index import PathIndex
from ctxbench.core.paths import is_within, join_path, list_ancestors, make_relative
from ctxbench.core.text import Tokenizer
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.git import Project, find_project
from ctxbench.system.listing import GitignoreMatcher, list_files
from ctxbench.system.overlays import FilteredFileSystem

FALSE_STRINGS = ("0", "false", "no", "off")
PERSONAL_FILE_SUFFIXES = ("/CLAUDE.local.md", "/.claude/settings.local.json")

# What a launch can take from a directory above the repository.
_INHERITED_FILES = ("CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/AGENTS.md")
_INHERITED_DIRECTORIES = (".claude/rules", ".claude/skills", ".claude/commands", ".claude/agents")


class Config(Immutable):
    """A launch with the environment `env` on the file system `files`. Each property is computed on first use.

    `get_listing` supplies `listing`, which must be sorted. By default it is read from git or from `files`.
    """

    def __init__(self, files: FileSystem, env: Environment, get_listing: Callable[[], PathIndex] | None = None) -> None:
        self.env = env
        self.project = find_project(files, env.cwd)
        self.files = hide_personal_files(files, env, self.project) if env.options.team_only else files
        self.disk = files
        """The file system including the files that `--team-only` hides."""
        self._listings_by_directory: dict[str, PathIndex] = {}
        self._listing_lock = Lock()
        self._get_listing = get_listing
        self._freeze()

    @shared_property
    def settings(self) -> Settings:
        return Settings(self.files, self.env, self.project, self.has_feature)

    @shared_property
    def switches(self) -> dict[Switch, ActiveSwitch]:
        """The switches that are on."""
        return find_active_switches(self.env, self.settings)

    @shared_property
    def state(self) -> UserState:
        """What `.claude.json` records about this project."""
        return read_user_state(self.files, self.env.state_file, self.project.main_worktree)

    @property
    def is_trust_assumed(self) -> bool:
        """Whether the project counts as trusted only because there is no state file, as in CI."""
        return not self.env.options.trust and not self.state.exists

    @property
    def is_trusted(self) -> bool:
        """Whether the trust dialog is taken to have been accepted for this project."""
        return self.env.options.trust or self.is_trust_assumed or self.state.is_trusted

    @shared_property
    def version(self) -> Version:
        """The release to simulate: the one in the options, else that of the newest transcript, else the latest."""
        version_text = self.env.options.claude_version
        if version_text is None:
            return self._latest_transcript.version if self._latest_transcript else LATEST_VERSION
        if version := parse_version(version_text):
            return version
        raise UsageError(f'"{version_text}" is not a Claude Code version. Write one like 2.1.362.')

    @shared_property
    def model(self) -> ModelSelection:
        """The model of the launch: the configured one, else that of the newest transcript, else the default."""
        if configured_model := find_configured_model(self.settings, self.get_variable):
            return configured_model
        if self._latest_transcript and (name := read_transcript_model(self.files, self._latest_transcript.path)):
            return ModelSelection(name, "the latest transcript")
        return ModelSelection()

    @shared_property
    def tokenizer(self) -> Tokenizer:
        return self.model.tokenizer

    @shared_property
    def listing(self) -> PathIndex:
        """The project's files, relative to its root."""
        with self._listing_lock:
            return self._unlocked_listing

    @shared_property
    def gitignore(self) -> GitignoreMatcher:
        return GitignoreMatcher(self.files, self.project.root)

    def has_feature(self, feature: Feature) -> bool:
        """Return whether the simulated release has `feature`."""
        return has_feature(self.version, feature)

    def get_switch(self, switch: Switch) -> ActiveSwitch | None:
        """Return the flag, variable or setting that turns on `switch`, or None if it is off."""
        return self.switches.get(switch)

    def get_variable(self, name: str) -> str | None:
        """Return the environment variable `name` as Claude Code sees it: `env` in settings overrides the shell."""
        setting = self.settings.get_effective("env", name)
        if setting is None:
            return self.env.variables.get(name)
        return str(setting.value).lower() if isinstance(setting.value, bool) else str(setting.value)

    def is_variable_enabled(self, name: str) -> bool:
        """Return whether the environment variable `name` has a value such as "1" or "true"."""
        return is_true_value(self.get_variable(name))

    def get_project_data_directory(self, path: str) -> str:
        """Return the directory that has the transcripts of launches in `path`, and the auto memory of that project."""
        name_override = self.env.variables.get("CLAUDE_CODE_PROJECT_DIR_NAME") if self.env.profile else None
        name = name_override or encode_project_directory_name(self.env.platform.to_native_path(path))
        return self.files.restore_case(f"{self.env.config_dir}/projects/{name}")

    def with_listing(self, listing: PathIndex) -> Config:
        """Return this configuration with `listing` as the project's files, sharing its other computed properties."""
        return self._copy_with(listing=listing, _listings_by_directory={})

    def start_listing(self) -> Thread:
        """Return a new thread that computes `listing`, so that git runs while the caller imports its modules."""
        thread = Thread(target=lambda: self.listing, daemon=True)
        thread.start()
        return thread

    def get_listing_from(self, directory: str) -> PathIndex:
        """Return the project's files below `directory`, relative to it. `directory` may be above the project root."""
        if directory not in self._listings_by_directory:
            self._listings_by_directory.setdefault(directory, self._build_listing_from(directory))
        return self._listings_by_directory[directory]

    def to_project_path(self, relative_path: str) -> str:
        """Return the absolute path of `relative_path` in the project root."""
        return join_path(self.project.root, relative_path) if relative_path else self.project.root

    def format_path(self, path: str) -> str:
        """Return `path` for display: relative to the project root if it is inside, otherwise with `~` for home."""
        project_path = make_relative(path, self.project.root)
        if project_path is not None and path.startswith("/"):
            return project_path or "."
        home_path = make_relative(path, self.env.home)
        if home_path is not None and self.env.home != "/":
            return f"~/{home_path}".rstrip("/")
        return path

    def format_location(self, source: SourceLocation) -> str:
        """Return `source` for display, as `path:line`."""
        return self.format_path(source.path) + (f":{source.line}" if source.line else "")

    @shared_property
    def _latest_transcript(self) -> LatestTranscript | None:
        launch_directories = (self.env.cwd, self.project.root, self.project.main_worktree)
        directories = list(dict.fromkeys(map(self.get_project_data_directory, launch_directories)))
        return find_latest_transcript(self.files, directories)

    @shared_property
    def _unlocked_listing(self) -> PathIndex:
        """The value of `listing`. It is cached separately, so that a thread that waited for the lock reuses it."""
        if self._get_listing:
            return self._get_listing()
        paths = list_files(self.files, self.project.root)
        if self.env.options.team_only:
            paths = [path for path in paths if ".local." not in path or self.files.exists(self.to_project_path(path))]
        return PathIndex(paths)

    def _build_listing_from(self, directory: str) -> PathIndex:
        if directory == self.project.root:
            return self.listing
        if subdirectory := make_relative(directory, self.project.root):
            # The paths are sorted, and "0" is the character after "/".
            paths, prefix = self.listing.paths, f"{subdirectory}/"
            start, end = bisect_left(paths, prefix), bisect_left(paths, f"{subdirectory}0")
            return PathIndex([path.removeprefix(prefix) for path in paths[start:end]])
        if relative_root := make_relative(self.project.root, directory):
            return PathIndex([f"{relative_root}/{path}" for path in self.listing.paths])
        return PathIndex([])


def hide_personal_files(files: FileSystem, env: Environment, project: Project) -> FileSystem:
    """Return `files` without the configuration that a teammate's fresh clone would lack. Transcripts stay visible."""
    config_directory = files.resolve_path(env.config_dir)
    projects_directory = f"{config_directory}/projects"
    ancestors = [path for path in list_ancestors(project.root)[1:] if not is_within(path, project.main_worktree)]
    hidden_files = {env.state_file, *(join_path(path, name) for path in ancestors for name in _INHERITED_FILES)}
    hidden_prefixes = tuple(f"{join_path(path, name)}/" for path in ancestors for name in _INHERITED_DIRECTORIES)

    def is_hidden(path: str) -> bool:
        if path in hidden_files or path.endswith(PERSONAL_FILE_SUFFIXES) or path.startswith(hidden_prefixes):
            return True
        if is_within(path, projects_directory):
            return path.endswith("/MEMORY.md")
        return path != config_directory and is_within(path, config_directory) and not is_within(path, project.root)

    return FilteredFileSystem(files, is_hidden)
