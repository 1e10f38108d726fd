"""The results of loading: the instruction files that were loaded and those that were skipped."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from ctxbench.claude.config.path_scope import PathPattern
from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.core.diagnostics import Diagnostic, Message, Parameter, Scope, SourceLocation
from ctxbench.core.text import Tokenizer, estimate_tokens


class LoadReason(StrEnum):
    """The mechanism that loaded a file. The values appear in JSON output."""

    LAUNCH = "launch"
    DIRECTORY = "folder"
    RULE = "rule"
    IMPORT = "import"
    AGENTS_MD = "agents-md"
    MEMORY = "memory"
    RESTORED = "restored"
    HOOK = "hook"


class LoadTrigger(StrEnum):
    """A kind of file access that can load the instructions that apply to the file."""

    READ = "read"
    PARTIAL_READ = "partial read"
    FAILED_READ = "failed read"
    MENTION = "mention"
    WRITE = "write"
    SHELL_READ = "shell read"


class LoadedInstruction(Struct, frozen=True, dict=True):
    """An instruction file whose text is sent to the model."""

    path: str
    scope: Scope
    load_reason: LoadReason
    diagnostic: Diagnostic
    """Why it loads. The source is the responsible line, such as the import or the pattern that matched."""
    document: InstructionDocument
    tokenizer: Tokenizer
    import_depth: int = 0
    """The number of imports that lead to the file: 0 if Claude Code found it directly."""
    is_rule: bool = False
    """Whether it was found by walking a rules directory, directly or through an import."""
    pattern: PathPattern | None = None
    """For a path-scoped rule, the pattern that matched."""

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def token_count(self) -> int:
        """The estimated number of tokens of `text`."""
        return estimate_tokens(self.text, self.tokenizer)


class SkippedInstruction(Struct, frozen=True):
    """A file that was a candidate for loading and did not load, with the cause."""

    path: str
    diagnostic: Diagnostic


type LoadOutcome = LoadedInstruction | SkippedInstruction


class LoadResult(Struct, frozen=True):
    """The files that one launch or one file access loaded and skipped, each in order."""

    loaded: tuple[LoadedInstruction, ...] = ()
    skipped: tuple[SkippedInstruction, ...] = ()

    def __add__(self, other: LoadResult) -> LoadResult:
        return LoadResult(self.loaded + other.loaded, self.skipped + other.skipped)


def collect_load_result(outcomes: Iterable[LoadOutcome]) -> LoadResult:
    """Partition `outcomes`. A file that loads for one reason is not also reported as skipped for another."""
    all_outcomes = list(outcomes)
    loaded = tuple(outcome for outcome in all_outcomes if isinstance(outcome, LoadedInstruction))
    loaded_paths = {instruction.path for instruction in loaded}
    skipped = dict.fromkeys(
        outcome
        for outcome in all_outcomes
        if isinstance(outcome, SkippedInstruction) and outcome.path not in loaded_paths
    )
    return LoadResult(loaded, tuple(skipped))


def skip_instruction(path: str, template: Message, /, **parameters: Parameter) -> SkippedInstruction:
    """Return `path` as skipped, with a diagnostic from `template` and `parameters` that is located at `path`."""
    return SkippedInstruction(path, template.create(SourceLocation(path), **parameters))
