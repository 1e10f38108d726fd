"""Find the rules that appear to match a call but do not, and explain why."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile

from msgspec.structs import replace

from ctxbench.checks.permissions.invalid_rules import find_rule_defect
from ctxbench.checks.permissions.misspelled_paths import find_path_misspelling
from ctxbench.claude.permissions.command_rules import CommandPattern, PatternKind
from ctxbench.claude.permissions.evaluation import collect_candidates
from ctxbench.claude.permissions.named_tools import get_rule_domain, get_url_host
from ctxbench.claude.permissions.policy import RULE_EFFECTS, PermissionPolicy, is_stricter, iter_layer_rules
from ctxbench.claude.permissions.reasons import NoRule, OutsidePath
from ctxbench.claude.permissions.results import NearMiss, PermissionResult, RuleRequirement, quote_command
from ctxbench.claude.permissions.rules import PermissionRule, parse_permission_rule
from ctxbench.claude.tools import EDITING_TOOLS, PATH_RULE_TOOLS, SHELL_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.settings import InvalidSettingsFile
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope
from ctxbench.core.paths import get_basename, get_parent
from ctxbench.system.shell.command_line import CommandLine, Subcommand, Words, get_argv, get_assigned_name
from ctxbench.system.shell.wrappers import (
    WRAPPERS_AND_PACKAGE_RUNNERS,
    WrapperSpec,
    get_inline_script,
    iter_wrapper_layers,
    strip_wrappers,
)
lazy from ctxbench.claude.permissions.bash.matching import format_command, get_unsafe_assignments, strip_safe_prefixes
lazy from ctxbench.system.shell.effects import compute_shell_effects
lazy from ctxbench.system.shell.operands import PathOperation
lazy from ctxbench.system.shell.parser import parse_command_line

_MAX_NEAR_MISS_COUNT = 5
_MAX_INSPECTED_COUNT = 30  # subcommands, or file accesses, in one command line

_MISSING_RULE_CODES = (NoRule.code, OutsidePath.code)
_FLAG_SYNONYMS = frozendict({"--force": "-f", "--recursive": "-r", "-R": "-r", "--delete": "-d", "--all": "-a"})
# The programs that accept options before their subcommand.
_GLOBAL_OPTIONS = frozendict(
    {
        "git": WrapperSpec("-.*", "-C -c --git-dir --work-tree"),
        "kubectl": WrapperSpec("-.*", "-n --namespace --context --kubeconfig"),
        "docker": WrapperSpec("-.*", "-H --context"),
        "terraform": WrapperSpec("-.*"),
        "helm": WrapperSpec("-.*", "-n --namespace --kube-context"),
        "aws": WrapperSpec("-.*", "--profile --region"),
        "make": WrapperSpec("-.*", "-C -f"),
        "npm": WrapperSpec("-.*", "--prefix -w --workspace"),
        "pnpm": WrapperSpec("-.*", "-C -F --filter --dir"),
        "yarn": WrapperSpec("-.*", "--cwd"),
    }
)
_PYTHON_MODULE_RUNNERS = frozendict(dict.fromkeys(["python", "python3"], WrapperSpec(operand_pattern="-m")))

type _Mismatch = tuple[PermissionRule, Diagnostic]
"""A rule, and the clause that says why it does not match."""


class NearMissReason(DiagnosticCode):
    """The message of a near miss, and the clauses for its `cause`."""

    code = "near-miss"
    DOES_NOT_MATCH = Message("The {effect} rule {rule} does not match, because {cause}.", "{cause:fix}")

    INVALID_FILE = Message("its file is invalid", "{cause:fix}")
    IGNORED_FILE = Message("its file is not read in this session", "{cause:fix}")
    OTHER_EDITING_TOOL = Message(
        "a rule without parentheses covers only its own tool, and this call uses {tool}", "Add {tool} too."
    )
    MISSPELLED_PATH = Message("it names {missing_path}, which does not exist", "Add {correction}.")
    SUBDOMAIN = Message("a domain does not cover its subdomains", "Add WebFetch(domain:*.{domain}).")
    PARENT_DOMAIN = Message("it covers subdomains, and not {host} itself", "Add WebFetch(domain:{host}).")

    # How the command differs from a variant of it.
    ASSIGNMENT_PREFIX = Message("the command starts with {name}=…, and an allow rule does not skip such an assignment")
    WRAPPER_PREFIX = Message("the command starts with {prefix}")
    QUOTING = Message("the command has quotes or spaces that the rule lacks")
    GLOBAL_OPTIONS = Message("the command has {options} before its subcommand")
    FIND_EXEC = Message("rules are not matched against the command inside find -exec")
    INLINE_SCRIPT = Message("rules are not matched against the script passed to {program}")

    # How that variant differs from the rule.
    EXTRA_ARGUMENTS = Message("a rule without a * takes no further arguments", "Write Bash({command} *).")
    MISSING_SPACE = Message('its "{wildcard}" requires a space after {command}', "Add Bash({specifier}).")
    PROGRAM_PATH = Message("it starts with {rule_prefix} and the command with {program}")
    FLAG_ORDER = Message("the command orders or spells its flags differently from the rule")
    BOTH_DIFFERENCES = Message("{first}, and {second}", "{second:fix}")

    # Why a path rule does not apply to a shell command.
    PATH_ASK_RULE = Message("an ask rule for a path is never applied to the shell")
    READ_RULE_FOR_WRITE = Message("it does not stop the shell from changing {path}", "Deny Edit({specifier}) too.")
    UNCHECKED_ACCESS = Message(
        "Claude Code does not see that this {mechanism} reaches {path}", "Only a sandbox stops that."
    )


def find_near_misses(result: PermissionResult, policy: PermissionPolicy) -> tuple[NearMiss, ...]:
    """Return the rules that almost match the call in `result` and would have changed its decision, strictest first."""
    if result.decision is Decision.ERROR or (result.rule and result.rule.is_deny):
        return ()
    candidates = collect_candidates(result.call, policy, result.context).flattened
    matching_rules = {candidate.rule for candidate in candidates}
    requirements = [candidate.requirement for candidate in candidates if candidate.requirement]
    mismatches = (*_find_inactive_rule_misses(result, policy, requirements), *_find_similar_rule_misses(result, policy))

    near_misses: dict[PermissionRule, NearMiss] = {}
    for rule, cause in mismatches:
        if rule not in near_misses and rule not in matching_rules and _can_change_decision(rule, result):
            reason = NearMissReason.DOES_NOT_MATCH.create(
                rule.source, effect=rule.effect, rule=rule.display_text, cause=cause
            )
            near_misses[rule] = NearMiss(rule, reason)
    strictest_first = sorted(near_misses.values(), key=lambda near_miss: RULE_EFFECTS.index(near_miss.rule.effect))
    return tuple(strictest_first[:_MAX_NEAR_MISS_COUNT])


def _can_change_decision(rule: PermissionRule, result: PermissionResult) -> bool:
    if rule.is_restrictive:
        return is_stricter(rule.effect, result.decision)
    reasons = (result.reason, *(subcommand.reason for subcommand in result.subcommands))
    return any(reason.code in _MISSING_RULE_CODES for reason in reasons)


def _find_inactive_rule_misses(
    result: PermissionResult, policy: PermissionPolicy, requirements: list[RuleRequirement]
) -> Iterator[_Mismatch]:
    """Yield the rules that would match if they were corrected, or if they were in effect."""
    mismatches_by_correction, corrected_policy = _build_corrected_policy(policy)
    if not mismatches_by_correction:
        return
    candidates = collect_candidates(result.call, corrected_policy, result.context).flattened
    rules = [candidate.rule for candidate in candidates if candidate.rule]
    # In a command line, a path that an allow rule matches produces no candidate.
    for requirement in requirements:
        if requirement.tool in PATH_RULE_TOOLS:
            rules += corrected_policy.get_path_index(requirement.tool).match(requirement.subject)
    yield from (mismatches_by_correction[rule] for rule in rules)


@lru_cache(maxsize=8)
def _build_corrected_policy(policy: PermissionPolicy) -> tuple[dict[PermissionRule, _Mismatch], PermissionPolicy]:
    """Return a map from the working form of each inactive rule to its original, and a policy of only those forms."""
    mismatches = {rule: (rule, cause) for rule, cause in policy.withheld_rules}
    for layer in policy.config.settings.ignored_layers:
        if file_cause := layer.ignored_reason:
            is_invalid = file_cause.code == InvalidSettingsFile.code
            cause = (NearMissReason.INVALID_FILE if is_invalid else NearMissReason.IGNORED_FILE).create(
                cause=file_cause
            )
            mismatches |= {
                _anchor_to_own_project(rule): (rule, cause) for rule in iter_layer_rules(policy.config, layer)
            }
    for rule in policy.rules:
        if defect := find_rule_defect(rule, policy.config):
            for text in defect.corrections:
                mismatches[parse_permission_rule(text, rule.effect, rule.source, rule.root)] = rule, defect.explanation
        elif rule.is_path_rule and (misspelling := find_path_misspelling(rule, policy)):
            cause = NearMissReason.MISSPELLED_PATH.create(
                missing_path=policy.config.format_path(misspelling.missing_path),
                correction=misspelling.corrected_rule.display_text,
            )
            mismatches[misspelling.corrected_rule] = rule, cause
    return mismatches, replace(policy, rules=tuple(mismatches))


def _anchor_to_own_project(rule: PermissionRule) -> PermissionRule:
    """Return a project's path `rule` anchored at that project, as its author intends even from a subdirectory."""
    if not rule.is_path_rule or rule.source.scope is not Scope.PROJECT:
        return rule
    pattern = (rule.specifier or "").removeprefix("./")
    if not pattern.startswith(("/", "~/", "!")):
        pattern = f"/{pattern}" if "/" in pattern.removesuffix("/**").rstrip("/") else f"/**/{pattern}"
    return replace(rule, specifier=pattern, root=get_parent(get_parent(rule.source.path)))


def _find_similar_rule_misses(result: PermissionResult, policy: PermissionPolicy) -> Iterator[_Mismatch]:
    """Yield the rules in effect that match a call similar to the one in `result`."""
    call = result.call
    if call.tool in SHELL_TOOLS:
        yield from _find_command_misses(result, policy)
        yield from _find_path_misses(result, policy)
    elif call.tool == "WebFetch":
        yield from _find_domain_misses(get_url_host(call.get_string("url")), policy)
    elif call.tool in EDITING_TOOLS:
        for rule in (*policy.tool_index.get_bare_rules(tool) for tool in EDITING_TOOLS):
            yield rule, NearMissReason.OTHER_EDITING_TOOL.create(tool=call.tool)


def _find_domain_misses(host: str, policy: PermissionPolicy) -> Iterator[_Mismatch]:
    for rule in policy.tool_index.get_scoped_rules("WebFetch"):
        domain = get_rule_domain(rule)
        if host.endswith(f".{domain}"):
            yield rule, NearMissReason.SUBDOMAIN.create(domain=domain)
        elif domain in (f"*.{host}", f"www.{host}"):
            yield rule, NearMissReason.PARENT_DOMAIN.create(host=host)


def _find_path_misses(result: PermissionResult, policy: PermissionPolicy) -> Iterator[_Mismatch]:
    """Yield the deny and ask rules for the paths that the command line accesses."""
    config = policy.config
    cwd = result.context.cwd or config.env.cwd
    effects = compute_shell_effects(result.call.get_string("command"), cwd, config.env.home, config.files)
    for access in effects.accesses[:_MAX_INSPECTED_COUNT]:
        path = config.format_path(access.path)
        is_modification = access.operation in (PathOperation.WRITE, PathOperation.REMOVE)
        rules = policy.read_index.match(access.path)
        if is_modification:
            rules += policy.edit_index.match(access.path)
        for rule in rules:
            if rule.effect is Decision.ASK:
                yield rule, NearMissReason.PATH_ASK_RULE.create()
            elif rule.is_deny and is_modification and rule.tool == "Read":
                yield rule, NearMissReason.READ_RULE_FOR_WRITE.create(path=path, specifier=rule.specifier)
            elif rule.is_deny:
                yield rule, NearMissReason.UNCHECKED_ACCESS.create(mechanism=access.mechanism, path=path)


def _find_command_misses(result: PermissionResult, policy: PermissionPolicy) -> Iterator[_Mismatch]:
    """Yield the Bash rules that match, or almost match, a variant of one of the subcommands."""
    line = parse_command_line(result.call.get_string("command"))
    for subcommand, subcommand_result in zip(line.subcommands[:_MAX_INSPECTED_COUNT], result.subcommands, strict=False):
        lacks_allow_rule = subcommand_result.decision is not Decision.ALLOW and not subcommand_result.overridden_rules
        for variant, variant_cause in _iter_command_variants(line, subcommand):
            for rule, cause in _find_variant_misses(variant, variant_cause, policy):
                if rule.is_restrictive or lacks_allow_rule:
                    yield rule, cause


def _find_variant_misses(
    variant: str, variant_cause: Diagnostic | None, policy: PermissionPolicy
) -> Iterator[_Mismatch]:
    """Yield the rules that match or almost match `variant`. `variant_cause` says how the real command differs."""
    if variant_cause:
        yield from ((rule, variant_cause) for rule, _ in policy.command_index.match(variant))
    for rule, pattern in policy.command_index.find_by_program(get_basename(variant.partition(" ")[0])):
        difference = _explain_difference(pattern, variant, is_restrictive=rule.is_restrictive)
        if difference and variant_cause:
            yield rule, NearMissReason.BOTH_DIFFERENCES.create(first=variant_cause, second=difference)
        elif difference:
            yield rule, difference


def _iter_command_variants(line: CommandLine, subcommand: Subcommand) -> Iterator[tuple[str, Diagnostic | None]]:
    """Yield the text of `subcommand` with None, and then each simpler variant with how `subcommand` differs from it."""
    words = subcommand.words
    if not words:
        return
    yield format_command(line, strip_safe_prefixes(subcommand)), None
    if assignments := get_unsafe_assignments(subcommand):
        yield (
            format_command(line, words),
            NearMissReason.ASSIGNMENT_PREFIX.create(name=get_assigned_name(assignments[0])),
        )
    _, *inner_commands = iter_wrapper_layers(words, WRAPPERS_AND_PACKAGE_RUNNERS | _PYTHON_MODULE_RUNNERS)
    for inner_words in inner_commands:
        prefix = quote_command(format_command(line, words[: -len(inner_words)]))
        yield format_command(line, inner_words), NearMissReason.WRAPPER_PREFIX.create(prefix=prefix)
    yield from _iter_simplified_commands(line, strip_wrappers(words, WRAPPERS_AND_PACKAGE_RUNNERS))


def _iter_simplified_commands(line: CommandLine, words: Words) -> Iterator[tuple[str, Diagnostic]]:
    """Yield `words` unquoted and without global options, and the commands that they run through find, eval or -c."""
    argv = get_argv(words)
    if " ".join(argv) != format_command(line, words):
        yield " ".join(argv), NearMissReason.QUOTING.create()
    program = get_basename(argv[0])
    if program in _GLOBAL_OPTIONS:
        remaining_words = strip_wrappers(words, {argv[0]: _GLOBAL_OPTIONS[program]})
        if 0 < len(remaining_words) < len(words) - 1:
            options = quote_command(format_command(line, words[1 : -len(remaining_words)]))
            yield (
                f"{argv[0]} {format_command(line, remaining_words)}",
                NearMissReason.GLOBAL_OPTIONS.create(options=options),
            )
    if program == "find" and "-exec" in argv:
        inner_argv = takewhile(lambda value: value not in (";", "+"), argv[argv.index("-exec") + 1 :])
        yield " ".join(inner_argv), NearMissReason.FIND_EXEC.create()
    script_text = " ".join(argv[1:]) if program == "eval" else get_inline_script([program, *argv[1:]])
    if script_text is not None:
        script = parse_command_line(script_text)
        for subcommand in script.subcommands:
            yield format_command(script, subcommand.words), NearMissReason.INLINE_SCRIPT.create(program=program)


def _explain_difference(pattern: CommandPattern, command: str, *, is_restrictive: bool) -> Diagnostic | None:
    """Return the one small difference between `command` and a `pattern` that names its program, if there is one."""
    prefix = (pattern.base_command or pattern.segments[0]).strip()
    if pattern.kind is PatternKind.EXACT and command.startswith(f"{prefix} "):
        return NearMissReason.EXTRA_ARGUMENTS.create(command=prefix)
    if pattern.base_command and re.match(rf"{re.escape(prefix)}[:_.-]\w", command):
        separator = command[len(prefix)]
        specifier = f"{prefix}:**" if separator == ":" else f"{prefix}{separator}*"  # :* would be a prefix rule again
        wildcard = ":*" if pattern.kind is PatternKind.PREFIX else " *"
        return NearMissReason.MISSING_SPACE.create(
            wildcard=wildcard, command=quote_command(prefix), specifier=specifier
        )

    words, rule_words = command.split(" "), prefix.split(" ")
    program = words[0]
    if program != rule_words[0]:
        rule_names = [get_basename(word) for word in rule_words]
        if get_basename(program) not in rule_names:  # Other whitespace than a space borders it in the rule.
            return None
        rule_prefix = " ".join(rule_words[: rule_names.index(get_basename(program)) + 1])
        if rule_prefix != program and pattern.matches(" ".join([rule_prefix, *words[1:]])):
            return NearMissReason.PROGRAM_PATH.create(
                rule_prefix=quote_command(rule_prefix), program=quote_command(program)
            )
    elif is_restrictive and pattern.is_open_ended and _has_equivalent_arguments(words, rule_words):
        return NearMissReason.FLAG_ORDER.create()
    return None


def _has_equivalent_arguments(words: list[str], rule_words: list[str]) -> bool:
    """Return whether `words` start with the operands in `rule_words`, and have its flags in any order or form."""
    operands = [word for word in words if not word.startswith("-")]
    rule_operands = [word for word in rule_words if not word.startswith("-")]
    rule_flags = _normalize_flags(rule_words)
    return (
        bool(rule_flags) and rule_flags <= _normalize_flags(words) and operands[: len(rule_operands)] == rule_operands
    )


def _normalize_flags(words: Iterable[str]) -> set[str]:
    """Return the flags in `words`, with combined short flags separated and synonyms replaced by one name."""
    flags: list[str] = []
    for word in words:
        if word.startswith("--"):
            flags.append(word)
        elif word.startswith("-"):
            flags += (f"-{letter}" for letter in word[1:])
    return {_FLAG_SYNONYMS.get(flag, flag) for flag in flags}
