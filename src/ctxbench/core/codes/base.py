"""The base class of a finding code, which holds its severity, messages, explanation and example.

It also has `PrefixedMessage`, for the templates that a list shows without their common opening.
"""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity

SETUP_COMMAND_KEY = "$"
"""In the files of an `Example`, the key of a shell command that runs after the files are written."""


class Example(Struct, frozen=True, kw_only=True):
    """Two small projects, as file contents by path. Tests check that only `bad` produces the finding."""

    common: Mapping[str, str] = frozendict()
    """The files that both projects have."""
    bad: Mapping[str, str]
    good: Mapping[str, str]


class FindingCode(DiagnosticCode):
    """A code that `ctxbench check` can report. `explain`, the Findings pane and docs/findings.md show its text."""

    summary: ClassVar[str]
    """What is wrong, in one sentence."""
    consequence: ClassVar[str]
    """What Claude Code does as a result."""
    remedy: ClassVar[str]
    """How to correct it in general. A `Message` has the fix for one occurrence."""
    example: ClassVar[Example]
    pane: ClassVar[str] = ""
    """The name of the workbench pane that shows more, if there is one."""


class PrefixedMessage(Message):
    """A template whose text is the `prefix` of its subclass, followed by `clause`.

    A renderer that already shows what the prefix says prints only the clause: see `format_clause`.
    """

    prefix: ClassVar[str]

    def __init__(self, clause: str, fix: str = "", severity: Severity | None = None) -> None:
        super().__init__(self.prefix + clause, fix, severity)
        self.clause = Message(clause)

    def __set_name__(self, owner: type[DiagnosticCode], name: str) -> None:
        super().__set_name__(owner, name)
        self.clause.__set_name__(owner, f"{name}.clause")


def format_clause(diagnostic: Diagnostic) -> str:
    """Return the message of `diagnostic` without its prefix, or whole if its template is no `PrefixedMessage`."""
    if isinstance(diagnostic.template, PrefixedMessage):
        return diagnostic.template.clause.create(**diagnostic.parameters).message
    return diagnostic.message
