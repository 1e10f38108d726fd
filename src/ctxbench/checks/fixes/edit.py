"""The edit that a fixer proposes."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from ctxbench.core.codes.base import FindingCode
from ctxbench.core.diagnostics import Diagnostic, Message
from ctxbench.core.edits import EditOperation
from ctxbench.simulation.workspace import Workspace


class Edit(Struct, frozen=True):
    """A proposed change to some files. The flags state what a simulation cannot find out."""

    description: str
    """What the edit does, as a short command with no final period: `Rename "globs" to "paths"`."""
    operations: tuple[EditOperation, ...]
    guesses_intent: bool = False
    """Whether the author may have meant something else. This makes the fix unsafe."""
    deletes_text: bool = False
    """Whether prose, a rule or a setting is removed and not replaced. This makes the fix unsafe."""
    activates_file: bool = False
    """Whether Claude Code starts to read a file that it ignored. Errors that this reveals do not reject the edit."""
    sample_calls: tuple[str, ...] = ()
    """Calls, written as in `ctxbench can`, whose change of decision shows the effect."""


type Fixer = Callable[[Workspace, Diagnostic], Edit | None]
"""Return the edit for a finding, or None if it has no mechanical repair. An EditError counts as None."""
type FixerTable = Mapping[type[FindingCode] | Message, Fixer]
"""Fixers by the template that they repair, or by the code for one that handles all templates of a code."""
