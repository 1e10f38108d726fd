"""Permission checks on the paths that a subcommand reads, writes or removes. They apply even if a Bash rule matches."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ctxbench.claude.permissions.bash.checked_operands import iter_checked_operands
from ctxbench.claude.permissions.bash.sed import is_read_only_sed
from ctxbench.claude.permissions.bash.working_directory import WorkingDirectoryState, find_possible_deny_rules
from ctxbench.claude.permissions.file_access import evaluate_read, evaluate_write
from ctxbench.claude.permissions.path_rules import PathRuleIndex
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import CriticalRemoval, MatchSubject, PathCheck
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    Precedence,
    make_ask_candidate,
    make_rule_candidate,
    quote_command,
)
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename, get_parent, is_within, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    GLOB_CHARACTER,
    CommandLine,
    ConstructKind,
    Redirect,
    Subcommand,
    Word,
    Words,
    get_argv,
    get_program,
)
from ctxbench.system.shell.operands import PathOperand, PathOperation, find_path_operands
from ctxbench.system.shell.wrappers import SAFE_WRAPPERS_AND_ENV, strip_wrappers

# These pairs of a program and an operand are not checked.
_STREAM_OPERANDS = {("tee", "/dev/null"), ("tee", "/dev/stderr"), ("tee", "/dev/stdout"), ("cat", "/dev/stdin")}
_CWD_EXPANSIONS = ("$PWD", "${PWD}", "$(pwd)", "`pwd`")

_BACKTRACKING_SEGMENT = define_regex(r"(^|/)(?!\.\.?/)[^/]+/\.\.(/|$)")  # name/..
_EXPANSION = define_regex(r"\$\(.*\)|`.*`|\$[\w?$]*", re.DOTALL)
_UNRESOLVED_EXPANSION = define_regex(r"[$`]|^~")
_PARENT_OF_UNKNOWN = define_regex(r"^[^…*?\[]*+.+/\.\.(/|$)")  # a .. after a glob, or after an expansion replaced by …
_ROOT_IF_EMPTY = define_regex(r"\$\{?\w+\}?/\*?")


def evaluate_paths(
    subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Iterator[CandidateDecision]:
    """Yield an ask or a deny for each operand and redirect of `subcommand` that fails a path check."""
    words = strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)
    checker = _PathChecker(subcommand, policy, state)
    operand_candidates: list[CandidateDecision] = []
    for operand in iter_checked_operands(words, policy.config):
        if (operand.program, operand.word.value) not in _STREAM_OPERANDS:
            operand_candidates += checker.check_operand(operand)
    if get_program(words) in ("cp", "mv"):
        operand_candidates += checker.check_copy_destinations(find_path_operands(words))
    program_candidates = list(_evaluate_program(words, state))
    yield from map(lower_protected_precedence, operand_candidates) if program_candidates else operand_candidates
    yield from program_candidates
    for redirect in subcommand.redirects:
        yield from checker.check_redirect(redirect)


def evaluate_critical_removals(
    line: CommandLine, subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Iterator[CandidateDecision]:
    """Yield an ask for each operand of rm or rmdir that could remove the project, home or a top-level directory."""
    words = strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)
    if get_program(words) not in ("rm", "rmdir"):
        return
    # If part of the command cannot be analyzed, a literal operand gets a weaker check that bypassPermissions skips.
    is_in_opaque_loop = subcommand.is_inside(ConstructKind.LOOP) and bool(line.opaque_constructs)
    is_partly_analyzed = is_in_opaque_loop or any(word.is_dynamic for word in words)
    for operand in find_path_operands(words):
        word = operand.word
        target = _describe_critical_target(word, subcommand, policy, state)
        if target is None:
            continue
        if is_partly_analyzed and not word.is_dynamic:
            precedence, template = Precedence.PROTECTED, CriticalRemoval.ASKS
        else:
            precedence, template = Precedence.ALWAYS_ASKS, CriticalRemoval.ASKS_IN_EVERY_MODE
        yield make_ask_candidate(precedence, template.create(word=quote_command(word.text), target=target), word.span)


def lower_protected_precedence(candidate: CandidateDecision) -> CandidateDecision:
    """Return `candidate` with `PROTECTED` precedence lowered to `PATH`, which a bare allow rule overrides.

    This applies if Claude Code asks for another reason before it reaches the check for protected paths.
    """
    return replace(candidate, precedence=Precedence.PATH) if candidate.precedence is Precedence.PROTECTED else candidate


class _PathChecker:
    """Checks the words of one subcommand as paths. Each method yields asks and denies, and never an allow."""

    def __init__(self, subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState) -> None:
        self._subcommand = subcommand
        self._policy = policy
        self._state = state
        self._files = policy.config.files
        self._home = policy.config.env.home
        self._cwd, *self._fallback_directories = state.get_possible_directories(subcommand)

    def check_operand(self, operand: PathOperand) -> Iterator[CandidateDecision]:
        """Check `operand` for the operation that is performed on it."""
        if operand.operation not in (PathOperation.READ, PathOperation.OTHER):
            yield from self._check_write(operand.word, is_operand=True)
        elif operand.program == "cp":
            yield from self._check_copy_source(operand.word)
        elif operand.program != "cd":
            yield from self._check_read(operand.word)
        elif _is_unknown_directory(operand.word) and self._policy.config.has_feature(Feature.DYNAMIC_CD_ASKS):
            yield _make_unresolved_candidate(operand.word)
            yield from self._check_read(operand.word, is_cd_target=True)
        elif len(self._state.cd_commands) <= 1:  # with more than one cd, the line asks before any target is checked
            yield from self._check_read(operand.word, is_cd_target=True)

    def check_redirect(self, redirect: Redirect) -> Iterator[CandidateDecision]:
        """Check the target of `redirect`, if it is a file."""
        target = redirect.target
        if target is None or target.value == "/dev/null" or not (redirect.is_output or redirect.is_input):
            return
        # $HOME is accepted only if the whole word is in double quotes.
        if target.has_home_variable and target.text != f'"{target.value}"':
            yield _make_unresolved_candidate(target)
        elif redirect.is_output:
            yield from self._check_write(target, is_operand=False)
        elif target.value not in ("/dev/stdin", "/dev/tty"):
            yield from self._check_input_redirect(target)

    def check_copy_destinations(self, operands: tuple[PathOperand, ...]) -> Iterator[CandidateDecision]:
        """Check `target/source` for each source of cp or mv. Claude Code does this even if the target is a file."""
        if operands and operands[-1].is_target:
            for operand in operands:
                if not operand.is_target:
                    yield from self._check_copy_destination(operand.word, operands[-1].word)

    def _expand_path(self, word: Word) -> str:
        """Return the value of `word` as a POSIX path, with the home directory expanded."""
        return self._files.platform.to_posix_path(word.expand_home(self._home))

    def _check_input_redirect(self, word: Word) -> Iterator[CandidateDecision]:
        yield from self._check_read(word)
        if GLOB_CHARACTER.search(word.value):
            yield _make_path_candidate(PathCheck.GLOB_INPUT_REDIRECT.create(), word)
        if self._state.cd_commands and not self._state.is_tracked and not word.value.startswith("/"):
            yield _make_path_candidate(PathCheck.REDIRECT_AFTER_CD.create(word=quote_command(word.text)), word)

    def _check_read(self, word: Word, *, is_cd_target: bool = False) -> Iterator[CandidateDecision]:
        path = self._expand_path(word)
        if word.is_dynamic:  # Claude Code treats each expansion as one plain path component
            path = _EXPANSION.sub("…", path)
        if _UNRESOLVED_EXPANSION.search(path) or _PARENT_OF_UNKNOWN.search(path):
            yield _make_unresolved_candidate(word)
            return
        if glob_character := GLOB_CHARACTER.search(path):  # only the directories before a glob are checked
            path = path[: path.rfind("/", 0, glob_character.start()) + 1]
        yield from _filter_for_shell(
            evaluate_read(self._files.locate_path(path, self._cwd), self._policy, is_shell=True), word
        )
        yield from self._check_fallback_directories(word, path, self._policy.read_index)
        yield from _check_backtracking(word, path)
        if self._state.is_uncertain and not is_cd_target and not path.startswith("/"):
            yield from self._check_read_after_cd(word, path)

    def _check_read_after_cd(self, word: Word, relative_path: str) -> Iterator[CandidateDecision]:
        quoted_word = quote_command(word.text)
        earlier_cd_commands = (command for command in self._state.cd_commands if command.span < self._subcommand.span)
        if any(GLOB_CHARACTER.search(command.words[-1].value) for command in earlier_cd_commands):
            subject = MatchSubject.PATH_AFTER_GLOB_CD.create(word=quoted_word)
            for rule in find_possible_deny_rules(relative_path, self._policy):
                yield make_rule_candidate(rule, subject, span=word.span)
        read_rule = self._policy.strictest_read_rule
        if ".." in relative_path.split("/"):
            yield _make_path_candidate(PathCheck.PARENT_AFTER_CD.create(word=quoted_word), word)
        elif read_rule and read_rule.is_deny:
            yield _make_path_candidate(
                PathCheck.READ_AFTER_CD.create(word=quoted_word, rule=read_rule.display_text), word
            )

    def _check_write(self, word: Word, *, is_operand: bool) -> Iterator[CandidateDecision]:
        """Check a write to `word`, which is a program's operand if `is_operand` and otherwise a redirect's target."""
        path = self._expand_path(word)
        if word.is_dynamic or _UNRESOLVED_EXPANSION.search(path):
            yield _make_unresolved_candidate(word)
            return
        if GLOB_CHARACTER.search(word.value):
            yield _make_path_candidate(PathCheck.GLOB_WRITE.create(word=quote_command(word.text)), word)
            if is_operand:
                return
        if not is_operand and (word.has_home_variable or word.text.startswith(("~", "!"))):
            yield _make_path_candidate(PathCheck.HOME_REDIRECT.create(), word)
        yield from self._check_fallback_directories(word, path, self._policy.edit_index)
        yield from _check_backtracking(word, word.value)
        if self._state.is_uncertain:
            yield _make_path_candidate(PathCheck.WRITE_AFTER_CD.create(word=quote_command(word.text)), word)
        candidates = evaluate_write(self._files.locate_path(path, self._cwd), self._policy, is_operand=is_operand)
        yield from _filter_for_shell(candidates, word)

    def _check_copy_source(self, word: Word) -> Iterator[CandidateDecision]:
        """Check a source of cp. Read rules can deny it, but Claude Code asks about it as if it were written."""
        yield from (candidate for candidate in self._check_read(word) if candidate.requirement is None)
        path = self._files.locate_path(self._expand_path(word), self._cwd)
        candidates = evaluate_write(path, self._policy, is_operand=True)
        yield from _filter_for_shell((candidate for candidate in candidates if candidate.rule is None), word)

    def _check_copy_destination(self, source: Word, target: Word) -> Iterator[CandidateDecision]:
        if any(word.is_dynamic or GLOB_CHARACTER.search(word.value) for word in (source, target)):
            return
        destination = f"{self._expand_path(target)}/{get_basename(source.value.rstrip('/'))}"
        for directory in (self._cwd, *self._fallback_directories):
            path = make_absolute(destination, directory)
            for rule in self._policy.edit_index.match(path):
                if rule.is_deny:
                    subject = MatchSubject.COPY_DESTINATION.create(
                        path=self._policy.config.format_path(path),
                        source=quote_command(source.text),
                        target=quote_command(target.text),
                    )
                    yield make_rule_candidate(rule, subject, span=source.span)
        candidates = evaluate_write(make_absolute(destination, self._cwd), self._policy, is_operand=True)
        yield from _filter_for_shell(
            (candidate for candidate in candidates if candidate.precedence is Precedence.PROTECTED), source
        )

    def _check_fallback_directories(self, word: Word, path: str, index: PathRuleIndex) -> Iterator[CandidateDecision]:
        """Match the deny rules in `index` against `path` in each directory where a failed cd would leave the shell."""
        for directory in self._fallback_directories:
            absolute_path = make_absolute(path, directory)
            for rule in index.match(absolute_path):
                if rule.is_deny:
                    display_path = self._policy.config.format_path(absolute_path)
                    subject = MatchSubject.PATH_AFTER_FAILED_CD.create(path=display_path, word=quote_command(word.text))
                    yield make_rule_candidate(rule, subject, span=word.span)


def _evaluate_program(words: Words, state: WorkingDirectoryState) -> Iterator[CandidateDecision]:
    """Yield an ask for the forms of cp, mv, find and sed that Claude Code rejects before it checks their paths."""
    program = get_program(words)
    if program in ("cp", "mv"):
        if flag := next((word for word in words if word.value.startswith("-")), None):
            yield _make_path_candidate(PathCheck.COPY_FLAG.create(program=program), flag)
    elif program == "find":
        for operand in find_path_operands(words):
            if GLOB_CHARACTER.search(operand.word.value):
                yield _make_path_candidate(PathCheck.GLOB_IN_FIND.create(), operand.word)
    elif program == "sed" and state.is_uncertain and not is_read_only_sed(get_argv(words[1:])):
        yield _make_path_candidate(PathCheck.SED_AFTER_CD.create(), words[0])


def _describe_critical_target(
    word: Word, subcommand: Subcommand, policy: PermissionPolicy, state: WorkingDirectoryState
) -> Diagnostic | None:
    """Return a noun phrase for what removing `word` could delete, or None if the removal is not critical."""
    env = policy.config.env
    if word.is_dynamic and word.value not in _CWD_EXPANSIONS:
        return CriticalRemoval.EMPTY_VARIABLE.create() if _ROOT_IF_EMPTY.fullmatch(word.value) else None
    if word.value in ("*", *_CWD_EXPANSIONS):
        return CriticalRemoval.CWD_CONTENTS.create()
    text = env.platform.to_posix_path(word.expand_home(env.home))
    has_unknown_parent = GLOB_CHARACTER.search(text[:-1]) or (state.is_uncertain and not text.startswith("/"))
    if text.endswith("/*") and has_unknown_parent:
        return CriticalRemoval.UNKNOWN_DIRECTORY_CONTENTS.create()
    for directory in state.get_possible_directories(subcommand):
        path = make_absolute(text.removesuffix("/*") or "/", directory)
        if is_within(env.cwd, path):
            return CriticalRemoval.LAUNCH_DIRECTORY.create()
        if path == env.home:
            return CriticalRemoval.HOME_DIRECTORY.create()
        if get_parent(path) == "/":
            return CriticalRemoval.TOP_LEVEL_DIRECTORY.create()
    return None


def _is_unknown_directory(word: Word) -> bool:
    """Return whether `word` has an expansion other than a leading one that yields the working directory."""
    first_component, _, remainder = word.value.partition("/")
    return word.is_dynamic and (first_component not in _CWD_EXPANSIONS or bool(_EXPANSION.search(remainder)))


def _check_backtracking(word: Word, path: str) -> Iterator[CandidateDecision]:
    if ".." in path and _BACKTRACKING_SEGMENT.search(path):
        yield _make_path_candidate(PathCheck.BACKTRACKING.create(word=quote_command(word.text)), word)


def _filter_for_shell(candidates: Iterable[CandidateDecision], word: Word) -> Iterator[CandidateDecision]:
    """Yield `candidates` at the span of `word`, except allows and ask rules: neither applies to a shell command."""
    for candidate in candidates:
        if candidate.decision is not Decision.ALLOW and candidate.precedence is not Precedence.ASK_RULE:
            yield replace(candidate, precedence=min(candidate.precedence, Precedence.PATH), span=word.span)


def _make_unresolved_candidate(word: Word) -> CandidateDecision:
    return _make_path_candidate(PathCheck.UNRESOLVED.create(word=quote_command(word.text)), word)


def _make_path_candidate(reason: Diagnostic, word: Word) -> CandidateDecision:
    return make_ask_candidate(Precedence.PATH, reason, word.span)
