"""How Claude Code tracks `cd` within a command line, and the command lines that ask because of it."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from msgspec import Struct

from ctxbench.claude.permissions.bash.read_only import is_read_only_command_line
from ctxbench.claude.permissions.path_rules import is_negation
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import DirectoryChange, PathCheck
from ctxbench.claude.permissions.results import CandidateDecision, Precedence, make_ask_candidate
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.case_folding import fold_case
from ctxbench.core.paths import make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import GLOB_CHARACTER, CommandLine, Subcommand, Word, get_program
from ctxbench.system.shell.effects import DIRECTORY_COMMANDS
from ctxbench.system.shell.operands import PathOperation, find_path_operands
from ctxbench.system.shell.wrappers import ALL_WRAPPERS, SAFE_WRAPPERS_AND_ENV, strip_wrappers

_MAX_DIRECTORY_CHANGES = 8

_COMPLEX_WORD = define_regex(r"^=|[{}]")
_GIT_WRAPPERS = frozendict({**SAFE_WRAPPERS_AND_ENV, "xargs": ALL_WRAPPERS["xargs"]})
_BARE_REPOSITORY_ENTRIES = ("HEAD", "objects", "refs", "hooks")
# Before git, a cd with such a target asks even if it resolves to the working directory.
_INDIRECT_TARGET = define_regex(r" ~|\.\.")


class WorkingDirectoryState(Struct, frozen=True):
    """The directories in which the subcommands of one command line run."""

    initial_directory: str
    cd_commands: tuple[Subcommand, ...] = ()  # each cd that Claude Code does not ignore
    cd_targets: tuple[str, ...] = ()  # the absolute target of each of `cd_commands`
    is_tracked: bool = False  # Claude Code is certain that the subcommands after a cd run in its target
    is_read_only: bool = False  # the line starts with an explicit cd and only reads, so certainty is not required

    @property
    def is_uncertain(self) -> bool:
        """Whether Claude Code applies extra checks to relative paths, because it cannot resolve them."""
        return bool(self.cd_commands) and not (self.is_tracked or self.is_read_only)

    def get_possible_directories(self, subcommand: Subcommand) -> tuple[str, ...]:
        """Return the directory in which `subcommand` runs, then those in which it would run if a cd failed."""
        cd_pairs = zip(self.cd_commands, self.cd_targets, strict=True)
        earlier_targets = tuple(target for cd_command, target in cd_pairs if cd_command.span < subcommand.span)
        if self.is_tracked and earlier_targets:
            return earlier_targets[-1:]
        return (*reversed(earlier_targets), self.initial_directory)


def track_working_directory(line: CommandLine, policy: PermissionPolicy, cwd: str) -> WorkingDirectoryState:
    """Return the directory changes of `line` when it starts in `cwd`."""
    all_cd_commands = (
        subcommand
        for subcommand in line.subcommands
        if _is_directory_change(subcommand) and not is_ignored_cd(line, subcommand, cwd)
    )
    cd_commands = tuple(islice(all_cd_commands, _MAX_DIRECTORY_CHANGES))
    if not cd_commands:
        return WorkingDirectoryState(cwd)

    home = policy.config.env.home
    targets: list[str] = []
    directory = cwd
    for cd_command in cd_commands:
        argument = cd_command.words[-1].expand_home(home) if len(cd_command.words) > 1 else home
        directory = policy.config.files.locate_path(argument, directory)
        targets.append(directory)

    starts_with_explicit_cd = (
        cd_commands[0] is line.subcommands[0]
        and _has_explicit_target(cd_commands[0])
        and policy.is_in_working_directory(targets[0])
    )
    return WorkingDirectoryState(
        initial_directory=cwd,
        cd_commands=cd_commands,
        cd_targets=tuple(targets),
        is_tracked=starts_with_explicit_cd and set(line.operators) == {"&&"},
        is_read_only=starts_with_explicit_cd and _is_simple_read(line),
    )


def is_ignored_cd(line: CommandLine, subcommand: Subcommand, cwd: str) -> bool:
    """Return whether `subcommand` is a cd to `cwd` that Claude Code ignores.

    It does not ignore one that starts a line with a pipe, unless `&&` follows it.
    """
    if len(subcommand.words) != 2 or subcommand.program != "cd" or subcommand.redirects:
        return False
    if subcommand.argv[1] not in (".", "./", cwd, f"{cwd}/"):
        return False
    return not (line.has_pipe and subcommand is line.subcommands[0] and line.operators[0] != "&&")


def evaluate_directory_changes(line: CommandLine, state: WorkingDirectoryState) -> Iterator[CandidateDecision]:
    """Yield an ask if `line` has more than one cd, or could run git in a different repository."""
    if len(state.cd_commands) > 1:
        yield make_ask_candidate(Precedence.PATH, DirectoryChange.REPEATED.create(), state.cd_commands[1].span)
    programs = (get_program(strip_wrappers(subcommand.words, _GIT_WRAPPERS)) for subcommand in line.subcommands)
    if "git" in line.text and "git" in programs:
        yield from _evaluate_git_directory(line, state)


def find_possible_deny_rules(relative_path: str, policy: PermissionPolicy) -> Iterator[PermissionRule]:
    """Yield the Read deny rules that would match `relative_path` from some directory, as after a cd to a glob."""
    components = [component for component in fold_case(relative_path).split("/") if component not in ("", ".")]
    if not components or ".." in components:
        return
    for rule in policy.tool_index.get_scoped_rules("Read"):
        if not rule.is_deny or is_negation(rule):
            continue
        patterns = fold_case(rule.specifier or "").strip("/").split("/")
        suffixes = (patterns[-length:] for length in range(1, min(len(components), len(patterns)) + 1))
        if any(all(map(fnmatchcase, components, suffix, strict=False)) for suffix in suffixes):
            yield rule


def _is_directory_change(subcommand: Subcommand) -> bool:
    return get_program(strip_wrappers(subcommand.words, SAFE_WRAPPERS_AND_ENV)) in DIRECTORY_COMMANDS


def _has_explicit_target(cd_command: Subcommand) -> bool:
    """Return whether Claude Code resolves the target: it does for `cd ./src` and `cd /src`, but not for `cd src`."""
    if len(cd_command.words) != 2 or cd_command.redirects:
        return False
    target = cd_command.words[1]
    return target.is_literal and target.value.startswith(("./", "/")) and not GLOB_CHARACTER.search(target.value)


def _is_simple_read(line: CommandLine) -> bool:
    """Return whether `line` is read-only, has no glob or braces, and has no `../` that a failed cd would affect."""
    words = (*subcommand.words for subcommand in line.subcommands)
    if any(word.has_glob or _COMPLEX_WORD.search(word.value) for word in words):
        return False
    return is_read_only_command_line(line) and (line.operators[:1] == ("&&",) or "../" not in line.text)


def _evaluate_git_directory(line: CommandLine, state: WorkingDirectoryState) -> Iterator[CandidateDecision]:
    """Yield an ask if `line`, which runs git, also changes directory or creates part of a bare repository."""
    cwd = state.initial_directory
    has_indirect_cd = any(
        cd_command.redirects or _INDIRECT_TARGET.search(line.get_text(cd_command.span))
        for cd_command in state.cd_commands
    )
    if has_indirect_cd or any(target != cwd for target in state.cd_targets):
        yield make_ask_candidate(Precedence.PATH, DirectoryChange.WITH_GIT.create(), state.cd_commands[0].span)
    for word in (*_iter_created_paths(subcommand) for subcommand in line.subcommands):
        relative_path = make_relative(make_absolute(word.value, cwd), cwd) or ""
        if relative_path.partition("/")[0] in _BARE_REPOSITORY_ENTRIES:
            yield make_ask_candidate(Precedence.PATH, PathCheck.BARE_REPOSITORY.create(path=word.value), word.span)


def _iter_created_paths(subcommand: Subcommand) -> Iterator[Word]:
    for operand in find_path_operands(subcommand.words):
        if operand.operation in (PathOperation.WRITE, PathOperation.CREATE_DIRECTORY):
            yield operand.word
    yield from subcommand.output_targets
