"""The instruction files that one conversation has loaded, and how a file access or a compaction changes them."""

from collections.abc import Iterable, Iterator
from copy import copy

from msgspec.structs import replace

from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions.catalog import InstructionCatalog
from ctxbench.claude.instructions.locations import find_enclosing_worktree
from ctxbench.claude.instructions.reasons import AlreadyInContext, NotATrigger, Restored
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadOutcome,
    LoadReason,
    LoadResult,
    LoadTrigger,
    SkippedInstruction,
    collect_load_result,
    skip_instruction,
)
from ctxbench.claude.versions import INTRODUCED_IN, Feature, format_version
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename, get_parent, join_path, make_relative
from ctxbench.system.filesystem import FileSystem

MAX_RESTORED_FILE_COUNT = 5
MAX_RESTORED_LENGTH = 20_000

# The triggers that older releases lack: the feature that adds each, and the clause that explains its absence.
_TRIGGER_FEATURES = frozendict(
    {
        LoadTrigger.WRITE: (Feature.WRITE_TRIGGERS, NotATrigger.WRITE_UNSUPPORTED),
        LoadTrigger.SHELL_READ: (Feature.BASH_TRIGGERS, NotATrigger.SHELL_READ_UNSUPPORTED),
    }
)


class ContextWindow:
    """The mutable record of the instruction files of one conversation, which starts with `initial_instructions`."""

    def __init__(self, catalog: InstructionCatalog, initial_instructions: Iterable[LoadedInstruction]) -> None:
        self.catalog = catalog
        self.loaded: list[LoadedInstruction] = list(initial_instructions)
        """Every instruction that is in context, in order."""
        self._launch_keys = {self._get_key(instruction.path) for instruction in self.loaded}
        # The files seen after launch. The value is None for a file that the model opened itself.
        self._seen_files: dict[str, LoadedInstruction | None] = {}
        # The built-in AGENTS.md plugin keeps a separate record.
        self._agents_md_keys: set[str] = set()

    def copy(self) -> ContextWindow:
        """Return an independent window in the same state."""
        window = copy(self)
        window.loaded = list(self.loaded)
        window._seen_files = dict(self._seen_files)
        window._agents_md_keys = set(self._agents_md_keys)
        return window

    def record_access(self, path: str, trigger: LoadTrigger) -> LoadResult:
        """Record an access of the kind `trigger` to `path`, and return the files that it loads and skips."""
        if trigger is not LoadTrigger.FAILED_READ:
            self.mark_opened(path)
        if trigger in _TRIGGER_FEATURES:
            feature, template = _TRIGGER_FEATURES[trigger]
            if not self.catalog.config.has_feature(feature):
                return self.explain_not_triggered(path, template.create(version=format_version(INTRODUCED_IN[feature])))
        if self.catalog.config.get_switch(Switch.DISABLE_ATTACHMENTS):
            return self._skip_without_attachments(path)
        accessed_path = self.catalog.resolve_accessed_path(path)
        if accessed_path is None:
            return LoadResult()
        nested = list(self._load_new_instructions(accessed_path))
        agents_md = list(self._load_new_agents_md(accessed_path, trigger))
        result = collect_load_result(agents_md + nested if trigger is LoadTrigger.MENTION else nested + agents_md)
        self.loaded += result.loaded
        return result

    def mark_opened(self, path: str) -> None:
        """Record that the model has opened `path` itself, so that it does not load as an instruction file."""
        self._seen_files[self._get_key(path)] = None

    def has_seen(self, path: str) -> bool:
        """Return whether the model has the content of `path`, from a load or from its own access."""
        key = self._get_key(path)
        return key in self._seen_files or key in self._launch_keys

    def explain_not_triggered(self, path: str, cause: Diagnostic) -> LoadResult:
        """Return the files that a Read of `path` would load, as skipped because of `cause`. Nothing is recorded."""
        read_result = self.copy().record_access(path, LoadTrigger.READ)
        not_loaded = (
            skip_instruction(instruction.path, NotATrigger.ACCESS, cause=cause) for instruction in read_result.loaded
        )
        return LoadResult(skipped=(*not_loaded, *read_result.skipped))

    def add_untracked(self, instructions: Iterable[LoadedInstruction]) -> None:
        """Add `instructions` that bypass the record by which Claude Code loads a file once, as a hook's output does."""
        self.loaded += instructions

    def select_restored_instructions(self, files: FileSystem) -> list[LoadedInstruction]:
        """Return the on-demand instructions that a compaction restores.

        Claude Code takes the most recently modified of the files seen after launch, by their times in `files`.
        Files that the model opened itself count towards `MAX_RESTORED_FILE_COUNT`.
        """
        modification_times = {key: info.mtime for key in self._seen_files if (info := files.get_info(key))}
        newest_keys = sorted(modification_times, key=lambda key: -modification_times[key])[:MAX_RESTORED_FILE_COUNT]
        restored = []
        for key in newest_keys:
            instruction = self._seen_files[key]
            if instruction and len(instruction.text) <= MAX_RESTORED_LENGTH:
                diagnostic = Restored.AFTER_COMPACTION.create(instruction.diagnostic.source)
                restored.append(
                    replace(instruction, load_reason=LoadReason.RESTORED, diagnostic=diagnostic, import_depth=0)
                )
        return restored

    def restore(self, instructions: list[LoadedInstruction]) -> None:
        """Put `instructions`, which a compaction restored, before the launch files."""
        self.loaded[:0] = instructions
        self._seen_files.update((self._get_key(instruction.path), instruction) for instruction in instructions)

    def _skip_without_attachments(self, path: str) -> LoadResult:
        """Return the nested files and rules for `path` as skipped, because they would be sent as attachments."""
        outcomes = self.catalog.iter_on_demand_instructions(path)
        skipped_files = (self.catalog.find_attachment_skip(outcome.path) for outcome in outcomes)
        return LoadResult(skipped=tuple(filter(None, skipped_files)))

    def _get_key(self, path: str) -> str:
        """Return the identity of `path`: symlinked directories are resolved, but two symlinks to one file differ."""
        return join_path(self.catalog.files.resolve_path(get_parent(path)), get_basename(path))

    def _load_new_instructions(self, path: str) -> Iterator[LoadOutcome]:
        """Yield and record the nested files and rules for `path`, skipping those that are already in context."""
        # Claude Code walks the personal rules first, even in a subagent that did not start with them.
        visited_paths = {
            outcome.document.real_path
            for rules in self.catalog.personal_rules
            for outcome in rules.unscoped
            if isinstance(outcome, LoadedInstruction)
        }
        for outcome in self.catalog.iter_on_demand_instructions(path):
            if isinstance(outcome, SkippedInstruction):
                yield outcome
                continue
            if outcome.document.real_path in visited_paths:
                continue
            visited_paths.add(outcome.document.real_path)
            key = self._get_key(outcome.path)
            if self._seen_files.get(key):
                yield skip_instruction(outcome.path, AlreadyInContext.LOADED_EARLIER)
            elif key in self._seen_files:
                yield skip_instruction(outcome.path, AlreadyInContext.OPENED_EARLIER)
            elif self._has_main_checkout_copy(outcome):
                yield skip_instruction(outcome.path, AlreadyInContext.COPY_LOADED)
            elif key not in self._launch_keys:
                self._seen_files[key] = outcome
                yield outcome

    def _has_main_checkout_copy(self, instruction: LoadedInstruction) -> bool:
        """Return whether `instruction` is in a worktree, and the same text has loaded from the main checkout."""
        worktree = find_enclosing_worktree(self.catalog.config, instruction.path)
        if worktree is None:
            return False
        copy_path = join_path(self.catalog.config.env.cwd, make_relative(instruction.path, worktree) or "")
        return any(other.path == copy_path and other.text == instruction.text for other in self.loaded)

    def _load_new_agents_md(self, path: str, trigger: LoadTrigger) -> Iterator[LoadOutcome]:
        """Yield and record the nested AGENTS.md files for `path`, which fewer triggers load than other files."""
        if trigger is LoadTrigger.MENTION:
            is_trigger = self.catalog.config.has_feature(Feature.MENTION_LOADS_AGENTS_MD)
        else:
            is_trigger = trigger in (LoadTrigger.READ, LoadTrigger.PARTIAL_READ)
        outcomes = self.catalog.get_nested_agents_md(path)
        accessed_key = self._get_key(path)
        if trigger is LoadTrigger.READ and any(self._get_key(outcome.path) == accessed_key for outcome in outcomes):
            self._agents_md_keys.add(accessed_key)  # A full Read of the file itself already gives the model its text.
        for outcome in outcomes:
            if isinstance(outcome, SkippedInstruction):
                yield outcome
                continue
            key = self._get_key(outcome.path)
            if key in self._agents_md_keys:
                yield skip_instruction(outcome.path, AlreadyInContext.AGENTS_MD)
            elif is_trigger:
                self._agents_md_keys.add(key)
                yield outcome
            else:
                cause = NotATrigger.AGENTS_MD_NEEDS_READ.create(trigger=trigger)
                yield skip_instruction(outcome.path, NotATrigger.AGENTS_MD, cause=cause)
