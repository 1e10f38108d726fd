"""The syntax and the commands that make a command line ask, regardless of the rules for its subcommands."""

import re
from collections.abc import Iterator
from itertools import islice

from ctxbench.claude.permissions.bash.matching import SAFE_VARIABLES
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import CommandRunner, FirstCommand, MayBeAllowed, OpaqueLine, Structure
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    Precedence,
    RuleRequirement,
    make_ask_candidate,
    quote_command,
)
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename
from ctxbench.system.shell.command_line import (
    PIPE_OPERATORS,
    CommandLine,
    Construct,
    ConstructKind,
    Span,
    Subcommand,
    get_argv,
    get_program,
)
from ctxbench.system.shell.variables import DECLARATION_COMMANDS, SENSITIVE_VARIABLE, iter_assigned_variables
from ctxbench.system.shell.wrappers import SAFE_WRAPPERS_AND_ENV, strip_wrappers

MAX_REPORTED_CANDIDATES = 50

# A command runner runs other commands, or changes the shell, in a way that Claude Code does not analyze.
_COMMAND_RUNNERS = frozenset(
    """eval source . exec watch setsid ionice flock nocorrect trap alias hash let coproc mapfile readarray bind complete
    compgen enable fc""".split()
)
# These programs are command runners if an argument matches the regex.
_RUNNER_ARGUMENT_PATTERNS = frozendict(
    {
        "find": r"^-(exec|execdir|ok|okdir|delete|fprint0?|fprintf|fls|files0-from)$",
        "jq": r"^(-f|--from-file|--slurpfile|--rawfile|-L)$|\b(include|import) *\"|\bsystem *\(",
        **dict.fromkeys(["awk", "gawk", "mawk"], r"^-f$|system\s*\(|(?<!\|)\|&?\s*(\"|getline)"),
        # A wrapper that was not stripped has arguments that Claude Code does not recognize.
        **dict.fromkeys(["time", "nice", "nohup"], r"^-.*"),
        "timeout": r".+",
        "env": r"^-(?![i0vu]$).*",
        "set": r"^-[a-z]*[ak]|^allexport$",
        "unset": rf"^({SENSITIVE_VARIABLE.pattern})$",
        **dict.fromkeys(["declare", "typeset", "local"], r"^-\w*[aAnilu]"),
    }
)
# A glob or an expansion could supply such an argument to these programs.
_EXPANSION_SENSITIVE_PROGRAMS = ("find", "awk", "gawk", "mawk", "export", "declare", "typeset", "local")
# So could the input of xargs to these.
_XARGS_SENSITIVE_PROGRAMS = ("find", "jq")

# The source text of these constructs would not help in a message.
_UNQUOTABLE_KINDS = (
    ConstructKind.TOO_LONG,
    ConstructKind.UNUSUAL_CHARACTER,
    ConstructKind.ESCAPED_SPACE,
    ConstructKind.SPLIT_WORD,
    ConstructKind.COMPOUND_HEREDOC,
    ConstructKind.AWK_LIKE_HEREDOC,
)
_WORKAROUNDS = frozendict(
    {
        ConstructKind.UNQUOTED_HEREDOC: OpaqueLine.QUOTE_MARKER,
        ConstructKind.COMPOUND_HEREDOC: OpaqueLine.SIMPLIFY_HEREDOC,
        ConstructKind.AWK_LIKE_HEREDOC: OpaqueLine.PASS_TEXT_IN_FILE,
        ConstructKind.ESCAPED_SPACE: OpaqueLine.QUOTE_WORD,
        ConstructKind.BRACE_EXPANSION: OpaqueLine.EXPAND_BRACES,
        ConstructKind.SUBSTITUTION: OpaqueLine.SPLIT_SUBSTITUTION,
    }
)


def describe_command_runner(subcommand: Subcommand) -> str | None:
    """Return what makes `subcommand` a command runner, such as "eval" or "find with -exec", or None if it is not."""
    words = strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)
    program = get_program(words)
    if program in _COMMAND_RUNNERS:
        return program
    if program == "xargs":  # After a flag of xargs, Claude Code does not look for the program.
        inner_program = get_basename(get_program(strip_wrappers(words[1:], SAFE_WRAPPERS_AND_ENV)))
        return f"xargs {inner_program}" if inner_program in _XARGS_SENSITIVE_PROGRAMS else None
    if program in _EXPANSION_SENSITIVE_PROGRAMS and any(word.has_glob or word.is_dynamic for word in words):
        return f"{program} with an unquoted pattern or an unknown value"
    if program == "[" and len(words) > 5 and not {"-a", "-o"}.isdisjoint(get_argv(words)):
        return "[ with several tests"
    if pattern := _RUNNER_ARGUMENT_PATTERNS.get(program):
        for word in words[1:]:
            if match := re.search(pattern, word.value):
                return f"{program} with {match[0]}"
    return None


def evaluate_opaque_syntax(line: CommandLine) -> list[CandidateDecision]:
    """Return an ask for each opaque construct and command runner in `line`. Only an exact rule allows such a line."""
    requirement = RuleRequirement("Bash", line.text.strip(), is_whole_line=True)
    uncertainty = MayBeAllowed.PARSER_MISMATCH.create() if line.has_construct(ConstructKind.SYNTAX_ERROR) else None
    return [
        CandidateDecision(
            Precedence.OPAQUE, Decision.ASK, reason, span=span, requirement=requirement, uncertainty=uncertainty
        )
        for reason, span in islice(_iter_opaque_reasons(line), MAX_REPORTED_CANDIDATES)
    ]


def evaluate_structure(line: CommandLine) -> Iterator[CandidateDecision]:
    """Yield an ask for each subshell and background job in `line`, and for its first pipe inside a substitution."""
    asking_kinds = (ConstructKind.SUBSHELL, ConstructKind.BACKGROUND)
    constructs = (construct for construct in line.constructs if construct.kind in asking_kinds)
    for construct in islice(constructs, MAX_REPORTED_CANDIDATES):
        yield make_ask_candidate(
            Precedence.STRUCTURE, Structure.CONSTRUCT.create(kind=construct.kind.value), construct.span
        )
    for subcommand in line.subcommands:
        if subcommand.preceding_operator in PIPE_OPERATORS and subcommand.enclosing_constructs:
            innermost = subcommand.enclosing_constructs[-1]
            if innermost.kind is ConstructKind.EMBEDDED_SUBSTITUTION:
                yield make_ask_candidate(Precedence.STRUCTURE, Structure.PIPE_IN_SUBSTITUTION.create(), innermost.span)
                break


def evaluate_assignments(
    line: CommandLine, policy: PermissionPolicy, *, is_first_command: bool
) -> Iterator[CandidateDecision]:
    """Yield an ask for each variable that `line` sets and that later commands might inherit.

    Claude Code learns which variables are exported from the running shell. With `is_first_command` there is no shell
    yet, so every assignment asks.
    """
    has_declaration = any(subcommand.program in DECLARATION_COMMANDS for subcommand in line.subcommands)
    is_only_declaration = has_declaration and len(line.subcommands) == 1
    for name in islice(iter_assigned_variables(line), MAX_REPORTED_CANDIDATES):
        is_exported = name not in SAFE_VARIABLES and policy.config.get_variable(name) is not None
        if is_exported and not has_declaration:
            yield make_ask_candidate(Precedence.STRUCTURE, Structure.EXPORTED_VARIABLE.create(name=name))
        elif is_first_command and not is_only_declaration:
            yield make_ask_candidate(Precedence.NO_MATCHING_RULE, FirstCommand.ASSIGNMENT.create(name=name))


def is_structure_candidate(candidate: CandidateDecision) -> bool:
    """Return whether `candidate` asks because of the structure of the command line, whatever its precedence."""
    return candidate.reason.code == Structure.code


def _iter_opaque_reasons(line: CommandLine) -> Iterator[tuple[Diagnostic, Span]]:
    # An unusual character also causes syntax errors, which must not hide it.
    for construct in sorted(line.opaque_constructs, key=lambda item: item.kind is not ConstructKind.UNUSUAL_CHARACTER):
        yield _explain_opaque_construct(line, construct), construct.span
    for subcommand in line.subcommands:
        if runner := describe_command_runner(subcommand):
            yield CommandRunner.NEEDS_EXACT_RULE.create(runner=runner), subcommand.span


def _explain_opaque_construct(line: CommandLine, construct: Construct) -> Diagnostic:
    workaround = _WORKAROUNDS[construct.kind].create() if construct.kind in _WORKAROUNDS else None
    if construct.kind in _UNQUOTABLE_KINDS:
        return OpaqueLine.CONSTRUCT.create(kind=construct.kind.value, workaround=workaround)
    excerpt = quote_command(line.get_text(construct.span))
    return OpaqueLine.QUOTED_CONSTRUCT.create(kind=construct.kind.value, excerpt=excerpt, workaround=workaround)
