"""The command lines that ask in every mode while reads outside the working directories are blocked."""

from collections.abc import Iterator
from itertools import islice, pairwise

from ctxbench.claude.config.switches import Switch
from ctxbench.claude.permissions.bash.checked_operands import find_checked_program, iter_checked_operands
from ctxbench.claude.permissions.bash.matching import get_unsafe_assignments
from ctxbench.claude.permissions.bash.read_only import explain_not_read_only
from ctxbench.claude.permissions.bash.unsupported_syntax import MAX_REPORTED_CANDIDATES, describe_command_runner
from ctxbench.claude.permissions.bash.working_directory import WorkingDirectoryState
from ctxbench.claude.permissions.file_access import is_blocked_path
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import Confinement
from ctxbench.claude.permissions.results import CandidateDecision, Precedence, make_ask_candidate, quote_command
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Subcommand, Word, get_argv, get_program
from ctxbench.system.shell.operands import PathOperation
from ctxbench.system.shell.wrappers import SAFE_WRAPPERS_AND_ENV, strip_wrappers

_INTERPRETER = define_regex(r"python[\d.]*|node|perl|ruby|bash|sh|zsh")
_INLINE_CODE_ARGUMENTS = frozenset({"-c", "-e", "-"})


def evaluate_read_block(
    line: CommandLine, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Iterator[CandidateDecision]:
    """Yield an ask if reads are blocked and `line` reads a blocked path, or Claude Code cannot tell what it reads."""
    block = policy.config.get_switch(Switch.BLOCK_OUTSIDE_READS)
    if block is None:
        return
    has_unknown_directory = state.is_uncertain or len(state.cd_commands) > 1
    is_opaque = bool(line.opaque_constructs) or line.has_construct(ConstructKind.SUBSHELL)
    if has_unknown_directory or is_opaque or any(map(_has_unknown_reads, line.subcommands)):
        reason = Confinement.UNKNOWN_SHELL_READ.create(block.source, name=block.name)
        yield make_ask_candidate(Precedence.ALWAYS_ASKS, reason, (0, len(line.text)))
    words = (*_iter_blocked_words(subcommand, policy, state) for subcommand in line.subcommands)
    for word in islice(words, MAX_REPORTED_CANDIDATES):
        reason = Confinement.SHELL_READ.create(block.source, name=block.name, word=quote_command(word.text))
        yield make_ask_candidate(Precedence.ALWAYS_ASKS, reason, word.span)


def _has_unknown_reads(subcommand: Subcommand) -> bool:
    """Return whether the files that `subcommand` reads depend on inline code, its input or an unknown value."""
    words = strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)
    program = get_program(words)
    if _INTERPRETER.fullmatch(program) and not _INLINE_CODE_ARGUMENTS.isdisjoint(get_argv(words[1:2])):
        return True
    if program == "xargs" and find_checked_program(words[1:]):
        return True
    has_unknown_value = any(word.is_dynamic for word in words) or bool(words and get_unsafe_assignments(subcommand))
    return has_unknown_value or describe_command_runner(subcommand) is not None


def _iter_blocked_words(
    subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Iterator[Word]:
    cwd, *_ = state.get_possible_directories(subcommand)
    for word in _iter_read_words(subcommand, policy):
        if is_blocked_path(make_absolute(word.expand_home(policy.config.env.home), cwd), policy, is_read=True):
            yield word


def _iter_read_words(subcommand: Subcommand, policy: PermissionPolicy) -> Iterator[Word]:
    """Yield the words of `subcommand` that Claude Code takes for paths that it reads."""
    words = strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)
    yield from (redirect.target for redirect in subcommand.redirects if redirect.is_input and redirect.target)
    if find_checked_program(words):
        operands = iter_checked_operands(words, policy.config)
        yield from (
            operand.word for operand in operands if operand.operation in (PathOperation.READ, PathOperation.OTHER)
        )
    elif explain_not_read_only(subcommand):
        yield from (word for word in words[1:] if word.text.startswith(("~/", "../")))
    if get_program(words) == "git":
        yield from (word for flag, word in pairwise(words) if flag.value == "-C")
