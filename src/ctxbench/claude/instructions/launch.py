"""The instruction files that load at launch, in the order in which the model gets them."""

from collections.abc import Iterator, Sequence

from ctxbench.claude.config.file_names import LOCAL_NAME, RULES_DIRECTORY, SHARED_NAMES, get_owning_directory
from ctxbench.claude.config.launch import FALSE_STRINGS, Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions import locations
from ctxbench.claude.instructions.agents_md import AgentsMdLoader, AgentsMdMode, skip_duplicate_text
from ctxbench.claude.instructions.document import MAX_INSTRUCTION_BYTES, InstructionDocument
from ctxbench.claude.instructions.loader import (
    ExternalFilePolicy,
    InstructionLoader,
    LoadRequest,
    is_path_scoped_rule,
    skip_unreadable_file,
    walk_rules,
)
from ctxbench.claude.instructions.reasons import LoadedAsMemory, LoadedAtLaunch, LoadingDisabled
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadOutcome,
    LoadReason,
    LoadResult,
    collect_load_result,
    skip_instruction,
)
from ctxbench.core.diagnostics import Message, Scope, SourceLocation
from ctxbench.core.paths import join_path, make_relative
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.core.codes.instructions import EmptyInstructions, TruncatedMemory

INLINE_MANAGED_PATH = "<managed-settings>"
"""The path that stands for the `claudeMd` text of managed settings, which is not a file."""

DISABLE_AUTO_MEMORY_VARIABLE = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
MAX_MEMORY_LINE_COUNT = 200
MAX_MEMORY_LENGTH = 25_000


class LaunchInstructions:
    """The result of a launch: managed files, user files, each ancestor directory, added directories, auto memory."""

    def __init__(self, loader: InstructionLoader, agents_md: AgentsMdLoader) -> None:
        self._loader = loader
        self._config = config = loader.config
        self._agents_md = agents_md
        self._seen_paths: set[str] = set()

        # The order matters: a file that two of these steps reach loads in the first one.
        managed = list(self._load_managed())
        user = list(
            self._load_scope(Scope.USER, config.env.config_dir, ["CLAUDE.md"], LoadedAtLaunch.USER_FILE, "rules")
        )
        by_ancestor = {
            directory: list(self._load_ancestor(directory)) for directory in locations.list_ancestor_directories(config)
        }
        additional = list(self._load_additional_directories())
        self.shadowing_file = self._find_shadowing_file(by_ancestor)
        """The CLAUDE.md variant that disables the AGENTS.md fallback for the whole session."""
        project = list(self._insert_agents_md(by_ancestor, additional))
        outcomes = [*managed, *user, *project, *load_memory(config, loader.files)]
        self.result: LoadResult = collect_load_result(map(self._skip_if_disabled, outcomes))

    def _load_managed(self) -> Iterator[LoadOutcome]:
        directory = self._config.env.managed_dir
        yield from self._load_scope(Scope.MANAGED, directory, ["CLAUDE.md"], LoadedAtLaunch.MANAGED_FILE)
        setting = self._config.settings.get_effective("claudeMd", scopes=[Scope.MANAGED])
        if setting and isinstance(setting.value, str) and setting.value.strip():
            diagnostic = LoadedAtLaunch.MANAGED_SETTING.create(setting.source)
            document = InstructionDocument(INLINE_MANAGED_PATH, setting.value, text=setting.value)
            yield LoadedInstruction(
                INLINE_MANAGED_PATH, Scope.MANAGED, LoadReason.LAUNCH, diagnostic, document, self._config.tokenizer
            )
        yield from self._load_scope(Scope.MANAGED, directory, [], LoadedAtLaunch.MANAGED_FILE, RULES_DIRECTORY)

    def _load_ancestor(self, directory: str) -> Iterator[LoadOutcome]:
        is_cwd = directory == self._config.env.cwd
        template = LoadedAtLaunch.IN_LAUNCH_DIRECTORY if is_cwd else LoadedAtLaunch.ABOVE_LAUNCH_DIRECTORY
        if not locations.is_outer_checkout(self._config, directory):
            if locations.should_skip_dot_claude(self._config, directory):
                yield from self._load_scope(Scope.PROJECT, directory, ["CLAUDE.md"], template)
            else:
                yield from self._load_scope(Scope.PROJECT, directory, SHARED_NAMES, template, RULES_DIRECTORY)
        yield from self._load_scope(Scope.LOCAL, directory, [LOCAL_NAME], template)

    def _load_additional_directories(self) -> Iterator[LoadOutcome]:
        if not self._config.is_variable_enabled(locations.ADDITIONAL_DIRECTORIES_VARIABLE):
            return
        template = LoadedAtLaunch.IN_ADDITIONAL_DIRECTORY
        for directory in self._config.env.options.add_dirs:
            # The shared files of an added directory load even if --setting-sources excludes the project scope.
            yield from self._load_files(Scope.PROJECT, directory, SHARED_NAMES, template, RULES_DIRECTORY)
            yield from self._load_scope(Scope.LOCAL, directory, [LOCAL_NAME], template)

    def _load_scope(
        self, scope: Scope, directory: str, names: Sequence[str], template: Message, rules_path: str | None = None
    ) -> Iterator[LoadOutcome]:
        """Yield the result of `_load_files`, or each file as skipped if `--setting-sources` excludes `scope`."""
        if locations.is_setting_source_enabled(self._config, scope):
            yield from self._load_files(scope, directory, names, template, rules_path)
            return
        paths = [join_path(directory, name) for name in names]
        if rules_path:
            paths += self._loader.files.walk(join_path(directory, rules_path))
        for path in filter(self._loader.files.is_file, paths):
            yield skip_instruction(path, LoadingDisabled.BY_SETTING_SOURCES, scope=scope)

    def _load_files(
        self, scope: Scope, directory: str, names: Sequence[str], template: Message, rules_path: str | None
    ) -> Iterator[LoadOutcome]:
        """Yield the files `names`, explained by `template`, and then the unscoped rules below `rules_path`.

        `names` and `rules_path` are relative to `directory`.
        """
        external_files = ExternalFilePolicy.ALWAYS if scope is Scope.USER else ExternalFilePolicy.WITH_APPROVAL
        request = LoadRequest(scope, LoadReason.LAUNCH, template.create(), external_files)
        for name in names:
            yield from self._loader.load(join_path(directory, name), request, self._seen_paths)
        if rules_path:
            diagnostic = LoadedAtLaunch.UNSCOPED_RULE.create()
            request = LoadRequest(scope, LoadReason.LAUNCH, diagnostic, external_files, is_rule=True)
            rules = walk_rules(self._loader, join_path(directory, rules_path), request, self._seen_paths)
            yield from (outcome for outcome in rules if not is_path_scoped_rule(outcome))

    def _find_shadowing_file(self, by_ancestor: dict[str, list[LoadOutcome]]) -> str | None:
        for directory, outcomes in by_ancestor.items():
            for outcome in outcomes:
                if isinstance(outcome, LoadedInstruction) and not outcome.is_rule:
                    return outcome.path
            # CLAUDE.local.md shadows AGENTS.md even if --setting-sources excludes the local scope.
            path = self._agents_md.find_shadowing_file(directory)
            if path and path.endswith(LOCAL_NAME):
                return path
        return None

    def _insert_agents_md(
        self, by_ancestor: dict[str, list[LoadOutcome]], additional: list[LoadOutcome]
    ) -> Iterator[LoadOutcome]:
        """Yield `by_ancestor` and `additional`, with each AGENTS.md before the first file of a deeper directory.

        An AGENTS.md that no such file follows comes last.
        """
        other_outcomes = [*(*outcomes for outcomes in by_ancestor.values()), *additional]
        loaded = [outcome for outcome in other_outcomes if isinstance(outcome, LoadedInstruction)]
        diagnostic = LoadedAtLaunch.AGENTS_MD.create()
        pending: list[LoadOutcome] = []
        for directory, outcomes in by_ancestor.items():
            if any(isinstance(outcome, LoadedInstruction) for outcome in outcomes):
                yield from pending
                pending = []
            if not locations.is_outer_checkout(self._config, directory):
                agents_md_outcomes = self._agents_md.load(
                    directory, self.shadowing_file, LoadReason.LAUNCH, diagnostic, self._seen_paths
                )
                pending += skip_duplicate_text(agents_md_outcomes, loaded, self._loader)
            for outcome in outcomes:
                if _is_symlinked_from_below(outcome, directory):
                    yield from pending
                    pending = []
                yield outcome
        yield from additional
        yield from pending

    def _skip_if_disabled(self, outcome: LoadOutcome) -> LoadOutcome:
        """Return `outcome`, or its file as skipped if a launch option or the managed-only mode disables it."""
        if option := locations.find_disabling_option(self._config):
            return locations.skip_disabled_file(self._config, outcome.path, option)
        setting, mode = self._agents_md.mode_setting, self._agents_md.mode
        if (
            setting
            and mode == AgentsMdMode.MANAGED_ONLY
            and isinstance(outcome, LoadedInstruction)
            and outcome.scope is not Scope.MANAGED
            and outcome.load_reason is not LoadReason.MEMORY
        ):
            location = self._config.format_location(setting.source)
            return skip_instruction(outcome.path, LoadingDisabled.BY_MODE, location=location, mode=mode)
        return outcome


def get_memory_directory(config: Config) -> str:
    """Return the auto memory directory of the project. Claude Code ignores a relative `autoMemoryDirectory`."""
    setting = config.settings.get_effective("autoMemoryDirectory")
    if setting and isinstance(setting.value, str) and config.env.platform.is_anchored(setting.value):
        return config.files.locate_path(setting.value, "/", config.env.home)
    return f"{config.get_project_data_directory(config.project.main_worktree)}/memory"


def explain_memory_disabled(config: Config) -> str | None:
    """Return the variable, or the setting with its location, that disables auto memory, or None if it is enabled."""
    if restriction := config.get_switch(Switch.RESTRICTED):
        return restriction.name
    if config.is_variable_enabled(DISABLE_AUTO_MEMORY_VARIABLE):
        return DISABLE_AUTO_MEMORY_VARIABLE
    is_forced_on = (config.get_variable(DISABLE_AUTO_MEMORY_VARIABLE) or "").lower() in FALSE_STRINGS
    setting = config.settings.get_effective("autoMemoryEnabled")
    if setting and setting.value is False and not is_forced_on:
        return f"autoMemoryEnabled at {config.format_location(setting.source)}"
    return None


def load_memory(config: Config, files: FileSystem) -> Iterator[LoadOutcome]:
    """Yield the outcome for MEMORY.md, the index of auto memory, if it exists. Its imports are not followed."""
    path = f"{get_memory_directory(config)}/MEMORY.md"
    if not files.exists(path):
        return
    if option := explain_memory_disabled(config):
        yield skip_instruction(path, LoadingDisabled.AUTO_MEMORY, option=option)
        return
    try:
        document = InstructionDocument(files.resolve_path(path), files.read_text(path, MAX_INSTRUCTION_BYTES))
    except FileReadError as error:
        yield skip_unreadable_file(files, path, error)
        return
    if not document.text:
        yield skip_instruction(path, EmptyInstructions.EMPTY_MEMORY)
        return
    text = truncate_memory(document.text)
    location = SourceLocation(path, None, Scope.USER)
    if text == document.text:
        diagnostic = LoadedAsMemory.AT_LAUNCH.create(location)
    else:
        first_dropped_line = document.to_file_line(text.count("\n") + 1)
        diagnostic = TruncatedMemory.TRUNCATED.create(
            location.with_line(first_dropped_line), max_line_count=MAX_MEMORY_LINE_COUNT, max_length=MAX_MEMORY_LENGTH
        )
    sent_document = InstructionDocument(document.real_path, document.raw_text, text)
    yield LoadedInstruction(path, Scope.USER, LoadReason.MEMORY, diagnostic, sent_document, config.tokenizer)


def truncate_memory(text: str) -> str:
    """Return the part of `text` that loads. It ends at a line break, unless the first line alone is too long."""
    head = "\n".join(text.split("\n", MAX_MEMORY_LINE_COUNT)[:MAX_MEMORY_LINE_COUNT])
    if len(head) <= MAX_MEMORY_LENGTH:
        return head
    return head[: MAX_MEMORY_LENGTH + 1].rpartition("\n")[0] or head[:MAX_MEMORY_LENGTH]


def _is_symlinked_from_below(outcome: LoadOutcome, directory: str) -> bool:
    """Return whether `outcome` is a symlinked rule whose real path makes it a file of a subdirectory of `directory`."""
    is_loaded_directly = isinstance(outcome, LoadedInstruction) and not outcome.import_depth
    return is_loaded_directly and bool(make_relative(get_owning_directory(outcome.path), directory))
