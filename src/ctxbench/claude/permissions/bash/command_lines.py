"""Evaluate a Bash command line: its syntax, its heredocs, each subcommand, and the rules that match it as a whole."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from ctxbench.claude.permissions.bash.confinement import evaluate_read_block
from ctxbench.claude.permissions.bash.path_checks import lower_protected_precedence
from ctxbench.claude.permissions.bash.subcommands import evaluate_subcommand
from ctxbench.claude.permissions.bash.unsupported_syntax import (
    MAX_REPORTED_CANDIDATES,
    evaluate_assignments,
    evaluate_opaque_syntax,
    evaluate_structure,
    is_structure_candidate,
)
from ctxbench.claude.permissions.bash.working_directory import evaluate_directory_changes, track_working_directory
from ctxbench.claude.permissions.command_rules import PatternKind
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import HeredocArgument, MatchSubject, NoPrompt
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    Precedence,
    SubcommandCandidates,
    make_allow_candidate,
    make_ask_candidate,
    make_rule_candidate,
)
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Message
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import CommandLine, ConstructKind, LiteralHeredoc, Span, Word
from ctxbench.system.shell.parser import parse_command_line
from ctxbench.system.shell.variables import substitute_known_variables
from ctxbench.system.shell.wrappers import SAFE_WRAPPERS, strip_wrappers

type _LineCandidates = tuple[list[CandidateDecision], list[SubcommandCandidates]]

_MESSAGE_FLAGS = ("-m", "-am", "--message", "--title", "--body")
_FLAG_START = define_regex(r"-[^-\s]|--(?!-)")


def evaluate_command_line(text: str, policy: PermissionPolicy, cwd: str, *, is_first_command: bool) -> _LineCandidates:
    """Return the candidate decisions for the whole command line `text`, and those for each of its subcommands."""
    redundant_cd = f"cd {cwd}"
    prefix = f"{redundant_cd} && "
    if not text.startswith(prefix):
        return _evaluate_parsed_line(parse_command_line(text), policy, cwd, is_first_command=is_first_command)
    # Claude Code removes exactly this prefix before it parses the line. Padding with spaces preserves the spans.
    line = parse_command_line(text.removeprefix(prefix).rjust(len(text)))
    line_candidates, subcommands = _evaluate_parsed_line(line, policy, cwd, is_first_command=is_first_command)
    span = 0, len(redundant_cd)
    ignored_cd = SubcommandCandidates(redundant_cd, span, [make_allow_candidate(NoPrompt.IGNORED_CD.create(), span)])
    return line_candidates, [ignored_cd, *subcommands]


def _evaluate_parsed_line(
    line: CommandLine, policy: PermissionPolicy, cwd: str, *, is_first_command: bool
) -> _LineCandidates:
    state = track_working_directory(line, policy, cwd)
    opaque_candidates = evaluate_opaque_syntax(line)
    line_candidates = [
        *opaque_candidates,
        *evaluate_structure(line),
        *evaluate_read_block(line, policy, state),
        *_evaluate_heredoc_arguments(line, policy),
        *evaluate_directory_changes(line, state),
        *evaluate_assignments(line, policy, is_first_command=is_first_command),
        *_evaluate_substituted_line(line, policy, cwd),
    ]
    if not line.subcommands:
        line_candidates.append(make_allow_candidate(NoPrompt.EMPTY_LINE.create()))

    asks_before_path_checks = line.has_construct(ConstructKind.SUBSHELL) or (state.is_uncertain and not line.has_pipe)
    subcommands: list[SubcommandCandidates] = []
    for subcommand in line.subcommands:
        candidates = list(evaluate_subcommand(line, subcommand, policy, state))
        if asks_before_path_checks:
            candidates = list(map(lower_protected_precedence, candidates))
        subcommands.append(SubcommandCandidates(line.get_text(subcommand.span), subcommand.span, candidates))

    all_candidates = line_candidates + [*entry.candidates for entry in subcommands]
    if line.has_construct(ConstructKind.BACKGROUND):
        line_candidates = _raise_background_precedence(line_candidates, all_candidates)
    exact_allows = list(_match_exact_allow_rules(line, policy, is_opaque=bool(opaque_candidates)))
    # The result for a subcommand includes the line-level candidates that overlap it.
    for entry in subcommands:
        for candidate in line_candidates[:MAX_REPORTED_CANDIDATES]:
            if candidate.span and _has_overlap(candidate.span, entry.span):
                entry.candidates.append(candidate)
        entry.candidates.extend(exact_allows)

    matched_rules = {candidate.rule for candidate in all_candidates}
    needs_whole_line_match = _needs_whole_line_match(line, all_candidates + exact_allows)
    if needs_whole_line_match:
        line_candidates += _match_heredoc_commands(line, policy)
    for rule in _match_restrictive_rules(line, policy, needs_whole_line_match=needs_whole_line_match):
        if rule not in matched_rules:
            line_candidates.append(
                make_rule_candidate(rule, MatchSubject.WHOLE_LINE.create(), span=(0, len(line.text)))
            )
    return line_candidates, subcommands


def _raise_background_precedence(
    line_candidates: list[CandidateDecision], all_candidates: list[CandidateDecision]
) -> list[CandidateDecision]:
    """Return `line_candidates` for a line with a background job.

    Claude Code checks for the job last. If nothing else asks, even a bare allow rule does not override that ask.
    """
    if any(
        candidate.decision is not Decision.ALLOW and not is_structure_candidate(candidate)
        for candidate in all_candidates
    ):
        return line_candidates
    return [
        replace(candidate, precedence=Precedence.PROTECTED) if is_structure_candidate(candidate) else candidate
        for candidate in line_candidates
    ]


def _evaluate_substituted_line(line: CommandLine, policy: PermissionPolicy, cwd: str) -> Iterator[CandidateDecision]:
    """Yield the denies for `line` with its known variables substituted: `F=.env; cat $F` is denied if `cat .env` is."""
    text = substitute_known_variables(line)
    if not text:
        return
    _, subcommands = _evaluate_parsed_line(parse_command_line(text), policy, cwd, is_first_command=False)
    for candidate in (*subcommand.candidates for subcommand in subcommands):
        if candidate.decision is Decision.DENY:
            yield replace(candidate, span=line.opaque_constructs[0].span)


def _match_exact_allow_rules(
    line: CommandLine, policy: PermissionPolicy, *, is_opaque: bool
) -> Iterator[CandidateDecision]:
    """Yield an allow for each rule that equals `line`. The wildcard of an allow rule never spans an operator."""
    if line.has_pipe and not is_opaque:
        return
    precedence = Precedence.EXACT_OPAQUE_LINE if is_opaque else Precedence.EXACT_LINE
    for rule, pattern in policy.command_index.match(line.text.strip()):
        if pattern.kind is PatternKind.EXACT and not rule.is_restrictive:
            yield make_rule_candidate(rule, MatchSubject.WHOLE_LINE.create(), precedence)


def _match_restrictive_rules(
    line: CommandLine, policy: PermissionPolicy, *, needs_whole_line_match: bool
) -> list[PermissionRule]:
    """Return the deny and ask rules, such as `Bash(curl * | sh)`, that match `line` as a whole.

    A deny rule that matches literally always applies. The others apply only with `needs_whole_line_match`.
    """
    forms = list(_iter_whole_line_forms(line))
    rules: list[PermissionRule] = []
    for text in dict.fromkeys([line.text.strip(), *forms]):
        for rule, pattern in policy.command_index.match(text):
            is_literal = pattern.is_literal_match(text)
            is_literal_deny = is_literal and rule.is_deny
            if is_literal_deny or (needs_whole_line_match and rule.is_restrictive and (is_literal or text in forms)):
                rules.append(rule)
    return list(dict.fromkeys(rules))


def _needs_whole_line_match(line: CommandLine, candidates: list[CandidateDecision]) -> bool:
    """Return whether Claude Code matches all deny and ask rules against the whole `line`, given its `candidates`.

    It does if the line is opaque, or asks without an ask rule. The exception is a plain list of commands in which a
    subcommand lacks an allow rule: that ask comes first, even if the line has a background job.
    """
    if line.opaque_constructs:
        return True
    winner = min(candidates, key=lambda candidate: candidate.precedence)
    if winner.decision is not Decision.ASK or winner.rule:
        return False
    asks = [candidate for candidate in candidates if candidate.decision is Decision.ASK]
    lacks_allow_rule = any(ask.precedence is Precedence.NO_MATCHING_RULE for ask in asks)
    has_failed_check = any(
        ask.precedence < Precedence.NO_MATCHING_RULE and not is_structure_candidate(ask) for ask in asks
    )
    return has_failed_check or not lacks_allow_rule or line.has_pipe or line.has_construct(ConstructKind.SUBSHELL)


def _iter_whole_line_forms(line: CommandLine) -> Iterator[str]:
    """Yield `line` without redirects and comments, also without its leading prefixes, and with normalized spacing."""
    if len(line.subcommands) < 2 and not line.opaque_constructs:
        return
    removed_spans = [redirect.span for subcommand in line.subcommands for redirect in subcommand.redirects]
    removed_spans += _iter_comment_spans(line)
    yield _remove_spans(line.text, removed_spans)
    if line.subcommands and not line.subcommands[0].enclosing_constructs:
        first_words = strip_wrappers(line.subcommands[0].words, SAFE_WRAPPERS)
        if first_words:
            yield _remove_spans(line.text, [(0, first_words[0].span[0]), *removed_spans])
    if not line.constructs:
        commands = (
            f"{subcommand.preceding_operator} {line.format_words(subcommand.all_words)}"
            for subcommand in line.subcommands
        )
        yield " ".join(commands).strip()


def _iter_comment_spans(line: CommandLine) -> Iterator[Span]:
    """Yield the spans of the comments and here-document bodies between the subcommands of `line`."""
    boundaries = [(0, 0), *(subcommand.span for subcommand in line.subcommands), (len(line.text), 0)]
    gap_start = 0
    for (_, previous_end), (gap_end, _) in pairwise(boundaries):
        gap_start = max(gap_start, previous_end)
        offsets = (line.text.find(character, gap_start, gap_end) for character in "#\n")
        start = min((offset for offset in offsets if offset >= 0), default=None)
        if start is None:
            continue
        if gap_end >= len(line.text):
            yield start, gap_end
        else:  # keep the newline that separates the two subcommands
            yield start, max(line.text.rfind("\n", gap_start, gap_end), start)


def _remove_spans(text: str, spans: list[Span]) -> str:
    """Return `text` without `spans` and the spaces that precede them."""
    spans = sorted(spans)
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(text)]
    return "".join(text[start:end].rstrip(" ") for start, end in zip(starts, ends, strict=True)).strip()


def _has_overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _evaluate_heredoc_arguments(line: CommandLine, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield an ask for each here-document argument in `line` that keeps a rule with a wildcard from matching."""
    if not policy.config.has_feature(Feature.HEREDOC_ARGUMENTS_CHECKED):
        return
    for subcommand in line.subcommands:
        for previous_word, word in pairwise(subcommand.words):
            if word.heredoc and (template := _check_argument(word, word.heredoc, previous_word, policy)):
                reason = template.create(flags=_MESSAGE_FLAGS)
                yield make_ask_candidate(Precedence.NO_MATCHING_RULE, reason, word.span)


def _match_heredoc_commands(line: CommandLine, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield a candidate for each deny or ask rule that matches the `cat` of the first here-document in `line`."""
    if not policy.config.has_feature(Feature.HEREDOC_ARGUMENTS_CHECKED):
        return
    words = (*subcommand.all_words for subcommand in line.subcommands)
    if heredoc := next((word.heredoc for word in words if word.heredoc), None):
        for rule, _ in policy.command_index.match("cat"):
            if rule.is_restrictive:
                yield make_rule_candidate(rule, MatchSubject.HEREDOC_CAT.create(), span=heredoc.span)


def _check_argument(
    word: Word, heredoc: LiteralHeredoc, previous_word: Word, policy: PermissionPolicy
) -> Message | None:
    """Return the template that says why the `heredoc` in `word` asks, or None if Claude Code accepts it."""
    start, end = (offset - word.span[0] for offset in heredoc.span)
    prefix, suffix = word.text[: start - 1], word.text[end + 1 :]  # The offsets skip the double quotes.
    if suffix or (prefix and not prefix[1:].endswith("=")):
        return HeredocArgument.JOINED_TO_TEXT
    if _FLAG_START.match(heredoc.body):
        return HeredocArgument.STARTS_LIKE_FLAG
    if prefix.startswith("-") and policy.config.has_feature(Feature.HEREDOC_IN_FLAG_ASKS):
        return HeredocArgument.JOINED_TO_TEXT
    is_single_line = "\n" not in heredoc.body.rstrip("\n")
    if is_single_line and not prefix and previous_word.text not in _MESSAGE_FLAGS:
        return HeredocArgument.SINGLE_LINE
    return None
