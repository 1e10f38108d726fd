"""The record that describes one output style or one subagent's memory index."""

from enum import StrEnum

from msgspec import Struct

from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.text import Tokenizer, estimate_tokens


class PromptFileKind(StrEnum):
    OUTPUT_STYLE = "output-style"
    AGENT_MEMORY = "agent-memory"

    @property
    def label(self) -> str:
        """The noun for the kind, for display."""
        return self.value.replace("-", " ")


class PromptFileState(StrEnum):
    """The system prompt that contains a file."""

    LAUNCH = "launch"
    """That of the main conversation."""
    SUBAGENT = "subagent"
    """That of one subagent, each time it starts."""
    INACTIVE = "inactive"
    """None, in this launch."""

    @property
    def label(self) -> str:
        """The predicate for the state, for display."""
        return _STATE_LABELS[self]


_STATE_LABELS = frozendict(
    {
        PromptFileState.LAUNCH: "loads at launch",
        PromptFileState.SUBAGENT: "loads when its subagent starts",
        PromptFileState.INACTIVE: "is not loaded",
    }
)


class PromptFile(Struct, frozen=True):
    """A file that is meant for a system prompt, with its state and the reason for that state."""

    kind: PromptFileKind
    name: str
    """The name of the output style, or of the subagent that owns the memory."""
    source: SourceLocation
    state: PromptFileState
    reason: Diagnostic
    tokenizer: Tokenizer
    text: str = ""
    """The part of the file that is sent when it loads. Empty for a built-in style, whose text is not stored."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """The defects in the file, apart from `reason`."""

    @property
    def token_count(self) -> int:
        """The estimated number of tokens of `text`."""
        return estimate_tokens(self.text, self.tokenizer)

    @property
    def findings(self) -> tuple[Diagnostic, ...]:
        """The errors and warnings among `reason` and `diagnostics`."""
        return tuple(diagnostic for diagnostic in (self.reason, *self.diagnostics) if diagnostic.is_error_or_warning)
