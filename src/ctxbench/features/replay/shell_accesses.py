"""Finding the files that a recorded shell command line accessed, and which of its subcommands certainly ran.

Besides the operands and redirects that `system.shell` reports, this covers writes by inline scripts, by in-place edits
of search results, and by patches.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from ctxbench.core.paths import get_basename, join_path, make_absolute
from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Span, Subcommand, Word
from ctxbench.system.shell.effects import ShellFileAccess, ShellState, iter_subcommand_accesses, iter_subcommand_states
from ctxbench.system.shell.operands import PROGRAM_SPECS, PathOperation, find_path_operands, parse_arguments
from ctxbench.system.shell.wrappers import ALL_WRAPPERS, strip_wrappers

MAX_SCRIPT_LENGTH = 100_000
SEARCH_PROGRAMS = ("find", "grep", "rg", "git grep")
DISPLAY_PROGRAMS = ("cat", "head", "tail", "sed", "nl", "less", "more", "bat")
RELIABLE_PROGRAMS = frozenset({"", "cd", "mkdir", "echo", "printf", "cat", "export", "set", "chmod"})
"""The programs that are assumed not to fail. The empty name stands for a variable assignment."""

_CONDITIONAL_CONSTRUCTS = (ConstructKind.CONDITION, ConstructKind.CASE, ConstructKind.FUNCTION)
_NEGATING_FIND_OPERATORS = frozenset({"!", "-not", "-o", "-or", "-prune"})
_DRY_RUN_PATCH_FLAGS = frozenset({"--check", "--dry-run", "--stat", "--numstat", "--cached"})

# These patterns stay uncompiled until first use, since the `deliver` hook imports this module on every call.
_INTERPRETER_PATTERN = r"python[\d.]*|node|ruby"
_PATH_PATTERN = r"""(?:["']([^"'\n{}$\\]{1,300})["']|(?<![\w.])(\w{1,60}))"""  # A string literal, or a variable.
_SCRIPT_WRITE_PATTERN = "|".join(
    (
        rf"""\bopen\( ?{_PATH_PATTERN}, ?(?:mode=)?["'][wa]""",
        rf"\b(?:writeFileSync|appendFileSync|File\.write)\( ?{_PATH_PATTERN},",
        rf"\bPath\({_PATH_PATTERN}\)\.write_(?:text|bytes)\(",
        rf"{_PATH_PATTERN}\.write_(?:text|bytes)\(",
    )
)
_ASSIGNED_LITERAL_PATTERN = r""" ?(?:(?:pathlib\.)?Path\()?["']([^"'\n{}$\\]{1,300})["']\)? *(?:[;\n]|$)"""

type LocatedAccess = tuple[Span, ShellFileAccess]
"""A file access, with the span of the subcommand that makes it."""


def iter_command_accesses(command_line: CommandLine, shell_state: ShellState) -> Iterator[LocatedAccess]:
    """Yield every file access of `command_line`, and advance `shell_state` to the state that it leaves."""
    previous_subcommand = None
    for subcommand, state in iter_subcommand_states(command_line, shell_state):
        pipe_source = previous_subcommand if subcommand.preceding_operator == "|" else None
        previous_subcommand = subcommand
        accesses = (
            *iter_subcommand_accesses(subcommand, state),
            *_iter_script_writes(subcommand, state),
            *_iter_search_writes(subcommand, pipe_source, state),
            *_iter_patch_writes(subcommand, pipe_source, state),
        )
        for access in accesses:
            if "{}" not in access.path:  # The placeholder of `find -exec` and `xargs`.
                yield subcommand.span, access


def find_displayed_paths(command_line: CommandLine, accesses: Iterable[LocatedAccess]) -> tuple[str, ...]:
    """Return the files among `accesses` whose text the model saw: written from a heredoc, or printed to the result."""
    redirected_spans = {
        subcommand.span
        for subcommand, successor in pairwise(command_line.subcommands)
        if successor.preceding_operator == "|" and successor.program not in DISPLAY_PROGRAMS
    }
    redirected_spans.update(
        subcommand.span
        for subcommand in command_line.subcommands
        if any(redirect.is_output and redirect.descriptor != "2" for redirect in subcommand.redirects)
    )

    def is_displayed(span: Span, access: ShellFileAccess) -> bool:
        if access.is_write:
            return access.mechanism == "heredoc"
        return access.mechanism in DISPLAY_PROGRAMS and span not in redirected_spans

    return tuple(access.path for span, access in accesses if is_displayed(span, access))


def find_executed_spans(command_line: CommandLine, writer_spans: Container[Span], *, succeeded: bool) -> set[Span]:
    """Return the spans of the subcommands that certainly ran, given whether `command_line` `succeeded`.

    The subcommands at `writer_spans`, which write files, are assumed not to fail.
    """

    def is_reliable(subcommand: Subcommand) -> bool:
        return subcommand.program in RELIABLE_PROGRAMS or subcommand.span in writer_spans

    if succeeded:
        subcommands = command_line.subcommands
        # The exit code proves that the last `&&` chain ran completely, but nothing about earlier chains.
        chain_starts = (
            index
            for index, subcommand in enumerate(subcommands)
            if subcommand.preceding_operator not in ("&&", "|", "")
        )
        last_chain_start = max(chain_starts, default=0)
    else:
        # In `sed -i … && rspec`, the tests fail after the write. Nothing is known after the first unreliable program.
        subcommands = tuple(takewhile(is_reliable, command_line.subcommands[:-1]))
        last_chain_start = len(subcommands)

    executed_spans = set()
    may_be_skipped = may_have_failed = False
    for index, subcommand in enumerate(subcommands):
        operator = subcommand.preceding_operator
        if operator == "||":
            may_be_skipped = True
        elif operator == "&&":
            may_be_skipped |= may_have_failed and index < last_chain_start
        elif operator not in ("|", ""):
            may_be_skipped = may_have_failed = False
        may_have_failed |= not is_reliable(subcommand)
        is_conditional = any(construct.kind in _CONDITIONAL_CONSTRUCTS for construct in subcommand.enclosing_constructs)
        if not may_be_skipped and not is_conditional:
            executed_spans.add(subcommand.span)
    return executed_spans


def has_inline_script(command: str) -> bool:
    """Return whether `command` may contain a script that writes a file, without parsing it."""
    has_keyword = "open(" in command or "write" in command or "FileSync" in command
    return has_keyword and re.search(_SCRIPT_WRITE_PATTERN, command) is not None


def _iter_script_writes(subcommand: Subcommand, state: ShellState) -> Iterator[ShellFileAccess]:
    """Yield the writes of a Python, Node.js or Ruby script, if `subcommand` contains the script and its paths."""
    runs_interpreter = any(re.fullmatch(_INTERPRETER_PATTERN, get_basename(word)) for word in subcommand.argv[:3])
    if not state.cwd or not runs_interpreter:
        return
    heredoc_bodies = (redirect.body for redirect in subcommand.redirects)
    script = "\n".join([*subcommand.argv[1:], *heredoc_bodies])[:MAX_SCRIPT_LENGTH]
    if "chdir(" in script:
        return
    for match in re.finditer(_SCRIPT_WRITE_PATTERN, script):
        group = match.lastindex or 0
        is_literal = group % 2 == 1  # Each alternative has two groups: a literal, then a variable.
        path = match[group] if is_literal else _find_assigned_literal(match[group], script, match.start())
        if path:
            yield ShellFileAccess(make_absolute(path, state.cwd), "script", PathOperation.WRITE)


def _find_assigned_literal(variable: str, script: str, end_offset: int) -> str | None:
    """Return the literal last assigned to `variable` before `end_offset`, or None for any other binding."""
    bindings = list(re.finditer(rf"\b{variable}(?: ?=(?!=)| in\b)", script[:end_offset]))
    if not bindings or not bindings[-1][0].endswith("="):
        return None
    literal = re.match(_ASSIGNED_LITERAL_PATTERN, script[bindings[-1].end() :])
    return literal[1] if literal else None


def _iter_search_writes(
    subcommand: Subcommand, pipe_source: Subcommand | None, state: ShellState
) -> Iterator[ShellFileAccess]:
    """Yield the writes of an in-place edit of search results, as patterns, since the files are unknown.

    For example, `find db -name '*.rb' -exec sed -i …` writes `db/*.rb`.
    """
    if subcommand.program == "find" and "-exec" in subcommand.argv:
        exec_index = subcommand.argv.index("-exec")
        search_words, editor_words = subcommand.words[:exec_index], subcommand.words[exec_index + 1 :]
    elif subcommand.program == "xargs" and pipe_source:
        search_words, editor_words = pipe_source.words, strip_wrappers(subcommand.words, ALL_WRAPPERS)
    else:
        return
    if not _rewrites_operands(editor_words):
        return
    for operand in find_path_operands(search_words):
        if operand.program not in SEARCH_PROGRAMS:
            continue
        for path in state.resolve_paths(operand.word):
            is_file = "." in get_basename(path)[1:] and not state.is_directory(path)
            written_path = path if is_file else join_path(path, _find_name_pattern(search_words))
            yield ShellFileAccess(written_path, f"{editor_words[0].value} -i", PathOperation.WRITE)


def _rewrites_operands(words: tuple[Word, ...]) -> bool:
    spec = PROGRAM_SPECS.get(words[0].value) if words else None
    if spec is None:
        return False
    return parse_arguments(words[1:], spec.value_flags.split()).has_flag(*spec.rewrite_flags.split())


def _find_name_pattern(search_words: Sequence[Word]) -> str:
    """Return the glob that a search requires of file names, or `*` unless there is exactly one."""
    tokens = [token for word in search_words for token in word.value.split("=", 1)]
    patterns = [value for flag, value in pairwise(tokens) if flag in ("-name", "--include")]
    return patterns[0] if len(patterns) == 1 and _NEGATING_FIND_OPERATORS.isdisjoint(tokens) else "*"


def _iter_patch_writes(
    subcommand: Subcommand, pipe_source: Subcommand | None, state: ShellState
) -> Iterator[ShellFileAccess]:
    """Yield the writes of `git apply` or `patch`, if the diff is in a heredoc."""
    argv = subcommand.argv
    program = "git apply" if argv[:2] == ("git", "apply") else subcommand.program
    if program not in ("git apply", "patch") or not state.cwd or _DRY_RUN_PATCH_FLAGS.intersection(argv):
        return
    strip_flag = re.search(r" -p ?(\d{1,3})\b", " ".join(argv))
    if (program == "patch" and not strip_flag) or any(word.startswith(("-d", "--directory")) for word in argv):
        return
    strip_count = int(strip_flag[1]) if strip_flag else 1
    redirects = (*subcommand.redirects, *(pipe_source.redirects if pipe_source else ()))
    diff = "\n".join(redirect.body for redirect in redirects)
    for name in re.findall(r"(?m)^--- .*\n\+\+\+ ([^/\s]\S*)", diff):
        if components := name.split("/")[strip_count:]:
            yield ShellFileAccess(make_absolute("/".join(components), state.cwd), program, PathOperation.WRITE)
