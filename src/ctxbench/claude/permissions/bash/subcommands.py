"""Evaluate one subcommand of a Bash command line: its rules, its paths, and whether it needs an allow rule."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ctxbench.claude.permissions.bash.matching import (
    explain_xargs_restriction,
    format_command,
    match_subcommand,
    strip_safe_prefixes,
)
from ctxbench.claude.permissions.bash.path_checks import evaluate_critical_removals, evaluate_paths
from ctxbench.claude.permissions.bash.read_only import explain_not_read_only
from ctxbench.claude.permissions.bash.sed import is_simple_sed_edit
from ctxbench.claude.permissions.bash.working_directory import WorkingDirectoryState, is_ignored_cd
from ctxbench.claude.permissions.file_access import accepts_edits
from ctxbench.claude.permissions.policy import PermissionPolicy, is_rule_suspended
from ctxbench.claude.permissions.reasons import AcceptedEdit, NoPrompt, NoRule, NotReadOnly, ReadOnly
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    RuleRequirement,
    make_allow_candidate,
    make_missing_rule_candidate,
    make_rule_candidate,
    quote_command,
)
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Subcommand, Words, get_argv, get_program
from ctxbench.system.shell.variables import DECLARATION_COMMANDS
from ctxbench.system.shell.wrappers import WRAPPERS_AND_PACKAGE_RUNNERS, strip_wrappers

_MAX_SUBSTITUTED_COMMANDS = 8
_MAX_INDENT_LENGTH = 80  # characters searched backward for the start of a block

_EDITING_COMMANDS = ("mkdir", "touch", "rm", "rmdir", "cp")
# Inside a subshell or a group, Claude Code matches no rule against these.
_UNMATCHED_IN_BLOCKS = ("unset", "[", "[[")

# For each program, the number of leading arguments that select what it runs, as in `git push` or `gh pr view`.
_SUBCOMMAND_DEPTH = frozendict(
    {
        **dict.fromkeys(
            """git npm pnpm yarn bun cargo go make just rails rake bundle uv poetry pip pip3 mix deno docker podman
            kubectl helm terraform tofu brew gem composer dotnet mvn gradle gradlew ruff turbo nx biome playwright
            prisma alembic systemctl apt apt-get swift flutter python python3 node ruby php perl bash sh zsh
            tsx""".split(),
            1,
        ),
        **dict.fromkeys(["gh", "glab", "aws", "gcloud", "az"], 2),
    }
)
# After one of these arguments, the next one is also part of the command: a script, a module or a subcommand.
_NESTING_SUBCOMMANDS = ("run", "run-script", "-m", "compose", "mod", "pip", "manage.py", "artisan", "stash", "worktree")
_SUBCOMMAND_NAME = define_regex(r"\w[\w:@./-]*|\./[\w./-]+|-m")


def evaluate_subcommand(
    line: CommandLine, subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for `subcommand` of `line`. There is always at least one."""
    quoted_command = quote_command(line.format_words(subcommand.all_words) or line.get_text(subcommand.span))
    rules = _match_rules(line, subcommand, policy, state.initial_directory)
    yield from (make_rule_candidate(rule, quoted_command, span=subcommand.span) for rule in rules)
    if is_ignored_cd(line, subcommand, state.initial_directory):
        yield make_allow_candidate(NoPrompt.IGNORED_CD.create(), subcommand.span)
        return
    yield from evaluate_critical_removals(line, subcommand, policy, state)
    if all(construct.kind is ConstructKind.HIDDEN_COMMENT for construct in line.opaque_constructs):
        yield from evaluate_paths(subcommand, policy, state)
    if all(rule.is_restrictive or is_rule_suspended(rule, policy) for rule in rules):
        yield _evaluate_without_allow_rule(line, subcommand, quoted_command, policy)


def _match_rules(line: CommandLine, subcommand: Subcommand, policy: PermissionPolicy, cwd: str) -> list[PermissionRule]:
    if _is_exempt_from_rules(line, subcommand, cwd):
        return []
    rules = match_subcommand(policy, line, subcommand)
    if subcommand.program in DECLARATION_COMMANDS and subcommand.is_inside(ConstructKind.SUBSHELL, ConstructKind.GROUP):
        # A declaration in a block is matched only as the start of the block's text, which requires a wildcard.
        start = subcommand.span[0]
        opens_block = line.get_text((max(0, start - _MAX_INDENT_LENGTH), start)).rstrip().endswith(("(", "{"))
        return [rule for rule in rules if opens_block and "*" in (rule.specifier or "*")]
    return rules


def _is_exempt_from_rules(line: CommandLine, subcommand: Subcommand, cwd: str) -> bool:
    """Return whether Claude Code matches no Bash rule against `subcommand`."""
    if not subcommand.all_words:
        return True
    if line.opaque_constructs and subcommand.enclosing_constructs:  # it extracts only program invocations from these
        is_later_declaration = subcommand.program in DECLARATION_COMMANDS and subcommand is not line.subcommands[0]
        return is_later_declaration or not subcommand.words or subcommand.program in _UNMATCHED_IN_BLOCKS
    if subcommand.program in _UNMATCHED_IN_BLOCKS:
        return subcommand.is_inside(ConstructKind.SUBSHELL, ConstructKind.GROUP)
    return (
        not line.opaque_constructs
        and not subcommand.enclosing_constructs
        and line.get_text(subcommand.span) == f"cd {cwd}"
    )


def _evaluate_without_allow_rule(
    line: CommandLine, subcommand: Subcommand, quoted_command: str, policy: PermissionPolicy
) -> CandidateDecision:
    """Return an allow if `subcommand` is read-only or an accepted edit, and otherwise an ask."""
    span = subcommand.span
    if not subcommand.words:
        return make_allow_candidate(NoPrompt.NO_PROGRAM.create(command=quoted_command), span)
    cause = explain_not_read_only(subcommand, has_read_restriction=policy.strictest_read_rule is not None)
    if cause is None and any(map(explain_not_read_only, _iter_substituted_commands(line, subcommand))):
        cause = NotReadOnly.SUBSTITUTED_COMMAND.create()
    if cause is None:
        return make_allow_candidate(ReadOnly.COMMAND.create(command=quoted_command), span)
    if accepts_edits(policy) and _is_accepted_edit(subcommand):
        return make_allow_candidate(AcceptedEdit.COMMAND.create(mode=policy.mode.name, command=quoted_command), span)

    cause = explain_xargs_restriction(policy, subcommand) or cause
    if cause.template is NotReadOnly.UNLISTED_PROGRAM:
        reason = NoRule.CALL.create(subject=quoted_command)
    else:
        reason = NoRule.NOT_READ_ONLY.create(command=quoted_command, cause=cause)
    words = strip_safe_prefixes(subcommand)
    command_prefix = format_command(line, _get_command_prefix(words, subcommand))
    return make_missing_rule_candidate(
        RuleRequirement("Bash", format_command(line, words), command_prefix), reason, span
    )


def _iter_substituted_commands(line: CommandLine, subcommand: Subcommand) -> Iterator[Subcommand]:
    """Yield the first few commands substituted into `subcommand`. The rest are evaluated on their own anyway."""
    start = bisect_right(line.subcommands, subcommand.span, key=lambda other: other.span)
    for inner in line.subcommands[start : start + _MAX_SUBSTITUTED_COMMANDS]:
        if inner.span[0] < subcommand.span[1]:
            # For the outer command, an inner double quote closes the string, so Claude Code sees a glob as unquoted.
            words = (replace(word, has_glob=word.has_glob or word.text.startswith('"')) for word in inner.words)
            yield replace(inner, words=tuple(words))


def _is_accepted_edit(subcommand: Subcommand) -> bool:
    """Return whether a mode that accepts edits allows `subcommand` without a rule."""
    words = strip_safe_prefixes(subcommand)
    program, arguments = get_program(words), get_argv(words[1:])
    if program == "touch":
        return words == subcommand.all_words and not any(argument.startswith("-") for argument in arguments)
    return program in _EDITING_COMMANDS or (program == "sed" and is_simple_sed_edit(arguments))


def _get_command_prefix(words: Words, subcommand: Subcommand) -> Words:
    """Return `words` up to the program's own subcommand, or all of them if a shorter rule would allow much more."""
    inner_words = strip_wrappers(subcommand.words, WRAPPERS_AND_PACKAGE_RUNNERS)
    if not inner_words:
        return words
    depth = _SUBCOMMAND_DEPTH.get(get_basename(inner_words[0].value), 0)
    names = list(takewhile(lambda word: _SUBCOMMAND_NAME.fullmatch(word.text), inner_words[1:]))
    if depth and not names:
        return words
    if depth and names[0].text in _NESTING_SUBCOMMANDS:
        depth += 1
    program_index = len(words) - len(inner_words)
    return words[: program_index + 1 + min(depth, len(names))]
