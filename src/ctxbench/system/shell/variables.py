"""The variables that a command line assigns, and what Claude Code knows about their values."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    CommandLine,
    Construct,
    ConstructKind,
    Span,
    Subcommand,
    Word,
    get_assigned_name,
)

DECLARATION_COMMANDS = ("export", "declare", "typeset", "local", "readonly")

SENSITIVE_VARIABLE = define_regex(r"(?i:PATH|CDPATH|HOME|IFS|PS4|ENV|BASH_ENV|SHELLOPTS|LANG)|(LC|LD|DYLD)_\w+")
"""Matches the name of a variable whose value changes how later commands are resolved or run."""

# Claude Code accepts these in double quotes next to at least two other characters. It accepts $HOME anywhere.
_WELL_KNOWN_VARIABLES = frozenset(
    """PWD OLDPWD USER LOGNAME PATH SHELL TMPDIR HOSTNAME UID EUID PPID RANDOM SECONDS LINENO BASH_VERSION IFS
    BASHPID SHLVL ? $ # -""".split()
)
_SEQUENTIAL_OPERATORS = ("", ";", "&&", "\n")
_PLAIN_VALUE = define_regex(r"[\w./:@%+,-]{1,200}")
_PLAIN_QUOTED_VALUE = define_regex(r"[\w./:@%+,()\[\] -]{1,200}")
_NAME_WITHOUT_DOLLAR = define_regex(r"(?<![\w$])\w+")


def get_variable_name(assignment: Word) -> str:
    """Return the NAME of an `assignment` of the form `NAME=value` or `NAME+=value`."""
    return get_assigned_name(assignment).removesuffix("+")


def iter_assigned_variables(line: CommandLine) -> Iterator[str]:
    """Yield the variables that `line` sets for later commands: by a standalone assignment, a declaration or a loop."""
    for subcommand in line.subcommands:
        if subcommand.program in DECLARATION_COMMANDS:
            yield from (get_variable_name(word) for word in subcommand.words if "=" in word.text)
        yield from map(get_variable_name, subcommand.persistent_assignments)
    yield from (construct.variable for construct in line.constructs if construct.variable)


def classify_variable_constructs(
    text: str, subcommands: Sequence[Subcommand], constructs: Sequence[Construct]
) -> Iterator[Construct]:
    """Yield `constructs`, plus a `SENSITIVE_ASSIGNMENT` for each sensitive variable that `subcommands` or a loop set.

    An `EMBEDDED_VARIABLE` that Claude Code does not know becomes a `VARIABLE`, which is opaque.
    """
    for subcommand in subcommands:
        for assignment in subcommand.persistent_assignments:
            if SENSITIVE_VARIABLE.fullmatch(get_variable_name(assignment)):
                yield Construct(ConstructKind.SENSITIVE_ASSIGNMENT, assignment.span)
    capture_offsets = _find_capture_offsets(subcommands)
    for construct in constructs:
        if SENSITIVE_VARIABLE.fullmatch(construct.variable):
            yield Construct(ConstructKind.SENSITIVE_ASSIGNMENT, construct.span)
        is_embedded = construct.kind is ConstructKind.EMBEDDED_VARIABLE
        if is_embedded and not _is_known_variable(text, construct.span, capture_offsets):
            yield Construct(ConstructKind.VARIABLE, construct.span)
        else:
            yield construct


def substitute_known_variables(line: CommandLine) -> str | None:
    """Return the text of a `line` such as `F=.env; cat $F` with its variables substituted.

    Claude Code does this before it matches deny rules. Return None unless `line` starts by assigning a plain value to
    each variable, and the references to those variables are its only opaque constructs.
    """
    assignments = list(takewhile(_is_single_assignment, line.subcommands))
    if not assignments or not line.opaque_constructs or line.has_construct(ConstructKind.SUBSHELL):
        return None
    values = dict(subcommand.assignments[0].value.split("=", 1) for subcommand in assignments)
    assignments_end = assignments[-1].span[1]
    is_reassigned = len(values) < len(assignments)
    if is_reassigned or _can_values_change(line, values, assignments_end) or _has_dynamic_redirect(line):
        return None

    fragments: list[str] = []
    offset = 0
    for construct in line.opaque_constructs:
        start, end = construct.span
        value = values.get(line.text[start + 1 : end], "")
        value_pattern = _PLAIN_QUOTED_VALUE if line.text[start - 2 : start] == ' "' else _PLAIN_VALUE
        if (
            construct.kind is not ConstructKind.VARIABLE
            or start < assignments_end
            or not value_pattern.fullmatch(value)
        ):
            return None
        fragments += [line.text[offset:start], value]
        offset = end
    return "".join(fragments) + line.text[offset:]


def _is_known_variable(text: str, span: Span, capture_offsets: dict[str, int]) -> bool:
    """Return whether the `$NAME` at `span` is a well-known variable, or holds the output of an earlier command."""
    start, end = span
    name = text[start + 1 : end]
    return name in _WELL_KNOWN_VARIABLES or capture_offsets.get(name, end) <= start


def _find_capture_offsets(subcommands: Sequence[Subcommand]) -> dict[str, int]:
    """Return, for each variable that `read` or a command substitution sets, the offset from which it is set."""
    offsets: dict[str, int] = {}
    for subcommand in subcommands:
        if subcommand.program == "read":
            targets = subcommand.words[1:]
        elif subcommand.enclosing_constructs:
            continue
        else:
            targets = tuple(word for word in subcommand.persistent_assignments if word.is_dynamic)
        for word in targets:
            offsets.setdefault(get_variable_name(word), subcommand.span[1])
    return offsets


def _is_single_assignment(subcommand: Subcommand) -> bool:
    return len(subcommand.persistent_assignments) == 1 and not subcommand.enclosing_constructs


def _can_values_change(line: CommandLine, values: dict[str, str], assignments_end: int) -> bool:
    """Return whether a variable in `values` can change between `assignments_end` and the last variable reference.

    A pipe or a branch can change it, and so can its name without a `$`, as in `unset`, `read` and `for`.
    """
    last_reference = line.opaque_constructs[-1].span[0]
    earlier_subcommands = (subcommand for subcommand in line.subcommands if subcommand.span[0] <= last_reference)
    if any(subcommand.preceding_operator not in _SEQUENTIAL_OPERATORS for subcommand in earlier_subcommands):
        return True
    return not values.keys().isdisjoint(_NAME_WITHOUT_DOLLAR.findall(line.text[assignments_end:last_reference]))


def _has_dynamic_redirect(line: CommandLine) -> bool:
    redirects = (*subcommand.redirects for subcommand in line.subcommands)
    return any(redirect.target and redirect.target.is_dynamic for redirect in redirects)
