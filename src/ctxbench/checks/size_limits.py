"""Checks for instructions that use more context than they should: long files, repeated statements and file lists."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.context import CheckContext
from ctxbench.checks.markdown import MarkdownFile
from ctxbench.claude.config.file_names import LOADED_SUFFIXES
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.project_file import SizeLimits
from ctxbench.claude.instructions.results import LoadReason
from ctxbench.core.codes.history import FileList
from ctxbench.core.codes.references import LaunchOverBudget, LongFile, RepeatedStatement
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.paths import list_ancestors
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming

MAX_NAMED_FILE_COUNT = 3
MIN_STATEMENT_WORD_COUNT = 5
MIN_WARNING_REPEAT_COUNT = 3
MAX_FILE_LIST_LENGTH = 7
MIN_WARNING_LENGTH_RATIO = 1.25
"""A file that exceeds a default line limit by less than this factor is only a note."""

# Takes the place of a base directory for the files that load at launch, which apply everywhere.
_LAUNCH_KEY = ""
_LIST_MARKER = define_regex(r"^[\s>]*(?:[-*+]|\d+[.)])?\s*")
_REMOVE_PUNCTUATION = str.maketrans("", "", "*_`.,;:!")
_MAX_FILE_LIST_LINE_GAP = 3
_FILE_LIST_ITEM = define_regex(r"[\s│├└─|*+`\[-]++(?:\d+\. [`*]*)?[\w./-]*\w\.(\w+)(?![\w(/])")
# A list of further reading is useful, so documents do not count as items.
_DOCUMENT_SUFFIXES = ("md", "txt", "rst")


class _Statement(Struct, frozen=True):
    """A line of prose, without its list marker."""

    file: MarkdownFile
    line: int
    text: str


def check_file_lengths(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each instruction file over its line limit. Frontmatter and comments do not count."""
    limits, default_limits = context.project_file.limits, SizeLimits()
    for status in context.workspace.load_statuses.statuses.values():
        instruction = status.instruction
        if not instruction or instruction.load_reason is LoadReason.MEMORY or instruction.scope is Scope.MANAGED:
            continue
        if status.timing is LoadTiming.LAUNCH:
            limit, default_limit = limits.launch_lines, default_limits.launch_lines
            template = LongFile.AT_LAUNCH
        else:
            limit, default_limit = limits.nested_lines, default_limits.nested_lines
            template = LongFile.PATH_SCOPED if status.path_scope else LongFile.NESTED
        line_count = instruction.document.line_count
        if 0 < limit < line_count:
            source = SourceLocation(status.path, None, instruction.scope)
            finding = template.create(source, line_count=line_count, limit=limit, token_count=instruction.token_count)
            is_marginal = limit == default_limit and line_count < limit * MIN_WARNING_LENGTH_RATIO
            yield finding.with_severity(Severity.INFO) if is_marginal else finding


def check_launch_budget(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic at the largest item if the launch context exceeds its token limit."""
    limit = context.project_file.limits.launch_tokens
    budget = get_launch_budget(context.workspace)
    if not 0 < limit < budget.token_count:
        return
    sizes = [(item.source, item.token_count) for item in budget.items if item.source and item.token_count]
    largest = sorted(sizes, key=lambda size: -size[1])[:MAX_NAMED_FILE_COUNT]
    file_sizes = tuple(
        LaunchOverBudget.FILE_SIZE.create(path=context.config.format_path(location.path), token_count=file_token_count)
        for location, file_token_count in largest
    )
    source, _ = largest[0]
    yield LaunchOverBudget.TOO_MANY_TOKENS.create(
        source, token_count=budget.token_count, budget=limit, largest_files=file_sizes
    )


def check_repeated_statements(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each file that repeats statements of a file that is always in context with it.

    A path-scoped rule can be the repeating file, but never the original, because it is not always in context.
    """
    statements_by_directory: dict[str, dict[str, _Statement]] = {}
    files = context.instruction_files
    loaded_files = [(file, file.load_status) for file in files if file.load_status and file.load_status.instruction]
    for file, status in sorted(loaded_files, key=lambda pair: _rank_by_breadth(pair[1])):
        directories = (_LAUNCH_KEY, *list_ancestors(status.base_directory))
        inherited = [statements_by_directory[path] for path in directories if path in statements_by_directory]
        statements = _extract_statements(file)
        repeats_by_file: defaultdict[MarkdownFile, list[tuple[_Statement, _Statement]]] = defaultdict(list)
        for key, statement in statements.items():
            for inherited_statements in inherited:
                if original := inherited_statements.get(key):
                    repeats_by_file[original.file].append((statement, original))
                    break
        for repeats in repeats_by_file.values():
            yield _report_repeats(context.config, repeats)
        if not status.path_scope:
            directory = _LAUNCH_KEY if status.timing is LoadTiming.LAUNCH else status.base_directory
            statements_by_directory[directory] = statements | statements_by_directory.get(directory, {})


def check_file_lists(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each long list of source files in an instruction file, which soon becomes stale."""
    for file in context.instruction_files:
        for line_numbers in _find_file_lists(file):
            if len(line_numbers) > MAX_FILE_LIST_LENGTH:
                yield FileList.TOO_LONG.create(
                    file.source.with_line(line_numbers[0]),
                    first_line=line_numbers[0],
                    last_line=line_numbers[-1],
                    file_count=len(line_numbers),
                )


def _rank_by_breadth(status: LoadStatus) -> tuple[bool, bool, int]:
    """Return a sort key that puts the files that are most often in context first."""
    return status.timing is not LoadTiming.LAUNCH, bool(status.path_scope), len(status.base_directory)


def _extract_statements(file: MarkdownFile) -> dict[str, _Statement]:
    """Return the statements of `file` by their normalized words. Code, headings and tables may repeat legitimately."""
    statements: dict[str, _Statement] = {}
    for line in file.text.prose_lines:
        if line.text.count(" ") < MIN_STATEMENT_WORD_COUNT - 1 or line.text.lstrip()[0] in "#|":
            continue
        text = _LIST_MARKER.sub("", line.text, count=1)
        words = text.lower().translate(_REMOVE_PUNCTUATION).split()
        if len(words) >= MIN_STATEMENT_WORD_COUNT:
            statements.setdefault(" ".join(words), _Statement(file, line.number, text))
    return statements


def _report_repeats(config: Config, repeats: list[tuple[_Statement, _Statement]]) -> Diagnostic:
    """Return one diagnostic for `repeats`, the pairs of a statement and its original in the same two files."""
    statement, original = repeats[0]
    template = RepeatedStatement.ONE_LINE if len(repeats) == 1 else RepeatedStatement.SEVERAL_LINES
    diagnostic = template.create(
        statement.file.source.with_line(statement.line),
        location=config.format_location(original.file.source.with_line(original.line)),
        text=statement.text,
        other_count=len(repeats) - 1,
    )
    return diagnostic.with_severity(Severity.WARNING) if len(repeats) >= MIN_WARNING_REPEAT_COUNT else diagnostic


def _find_file_lists(file: MarkdownFile) -> list[list[int]]:
    """Return the line numbers of each run of list or tree items in `file` that name source files."""
    runs: list[list[int]] = []
    for line in file.text.lines:
        match = _FILE_LIST_ITEM.match(line.text)
        if match and match[1] in LOADED_SUFFIXES and match[1] not in _DOCUMENT_SUFFIXES:
            if not runs or line.number - runs[-1][-1] > _MAX_FILE_LIST_LINE_GAP:
                runs.append([])
            runs[-1].append(line.number)
    return runs
