"""The outline of a diff: its sections and their wording, shared by the terminal and Markdown renderers.

A diff is meant to be posted on a pull request, so the outline has secrets redacted.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.text import format_count
from ctxbench.features.diff.changed_files import ApplicableInstruction, ScopeCrossing, StalePathReference
from ctxbench.features.diff.config_changes import ConfigChange, ConfigChangeKind
from ctxbench.features.diff.instruction_changes import InstructionChange, InstructionScope
from ctxbench.features.diff.removed_text import RemovedText
from ctxbench.features.diff.runner import DiffResult
from ctxbench.features.report.sharing import ReportRedactor
from ctxbench.simulation.load_status.status import LoadTiming
lazy from ctxbench.features.usage.backtest import Backtest, Consequence
lazy from ctxbench.rendering import backtest_wording

# The marks of outline items.
ADDED = "+"
REMOVED = "−"
CHANGED = "~"
WARNING = "⚠"
DANGER = "✕"
DONE = "✓"
NOTE = "·"

NO_CHANGES_MESSAGE = "No instruction covers these files, and the setup does not change."
MAX_NAME_LENGTH = 200
MAX_TEXT_LENGTH = 600

_CHANGE_MARKS = frozendict(
    {ConfigChangeKind.ADDED: ADDED, ConfigChangeKind.REMOVED: REMOVED, ConfigChangeKind.CHANGED: CHANGED}
)
_MAX_EXAMPLE_COUNT = 3
_MAX_PATTERN_COUNT = 5
_MAX_LAUNCH_FILE_COUNT = 6


class CodeSpan(str):
    """A fragment that is a path, a pattern or a command, and is displayed verbatim."""


type Fragments = list[str]
"""One line of text, as plain strings and `CodeSpan`s to concatenate."""


class RedactedDiagnostic(Struct, frozen=True):
    """The rendered text of a diagnostic, with secrets redacted."""

    severity: Severity
    source: SourceLocation | None
    message: str
    fix: str


class OutlineItem(Struct, frozen=True):
    """One item of a section: a marked line, and the lines and diagnostics below it."""

    mark: str
    fragments: Fragments
    details: list[Fragments] = []
    diagnostics: tuple[RedactedDiagnostic, ...] = ()


class DiffRedactor:
    """Redacts the text of a diff as strictly as that of a shared report."""

    def __init__(self, diff: DiffResult) -> None:
        config = diff.revisions.after.config
        self._redactor = ReportRedactor(config, config)

    def redact_text(self, text: str, max_length: int = MAX_TEXT_LENGTH) -> str:
        """Return `text` without secrets, truncated to `max_length` characters."""
        return self._redactor.redact_text(text, max_length)

    def redact_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> tuple[RedactedDiagnostic, ...]:
        """Return the message and the fix of each of `diagnostics` without secrets."""
        return tuple(
            RedactedDiagnostic(
                severity=diagnostic.severity,
                source=diagnostic.source,
                message=self.redact_text(diagnostic.message),
                fix=self.redact_text(diagnostic.fix),
            )
            for diagnostic in diagnostics
        )


def build_diff_title(diff: DiffResult) -> Fragments:
    """Return the first line of `diff`: how many files changed, between which revisions."""
    revision_range = diff.revisions.revision_range
    fragments = [f"{format_count(len(diff.revisions.file_changes), 'file')} changed"]
    if revision_range.base_commit:
        fragments += [" since ", CodeSpan(revision_range.base_name)]
        if revision_range.base_commit[:7] != revision_range.base_name[:7]:
            fragments.append(f" ({revision_range.base_commit[:8]})")
    if revision_range.head_name:
        fragments += [", up to ", CodeSpan(revision_range.head_name)]
    return fragments


def build_diff_sections(diff: DiffResult, *, with_transcript_text: bool = False) -> dict[str, list[OutlineItem]]:
    """Return the items of each non-empty section of `diff`, by heading.

    `with_transcript_text` adds examples of recorded calls, which must not be published.
    """
    config = diff.revisions.after.config
    redactor = DiffRedactor(diff)
    sections = {
        "Now out of date": [_build_stale_reference_item(config, reference) for reference in diff.stale_references],
        "Instructions that cover the changed files": list(_iter_applicable_items(diff.applicable_instructions)),
        "Context": [
            *_iter_launch_token_items(*diff.launch_tokens),
            *(_build_instruction_item(config, change, redactor) for change in diff.instruction_changes),
            *(_build_scope_crossing_item(crossing) for crossing in diff.scope_crossings),
        ],
    }
    for area, changes in diff.config_changes.items():
        sections[area.capitalize()] = [_build_config_item(change, redactor) for change in changes]
    if diff.backtest:
        backtest_items = _iter_backtest_items(diff.backtest, redactor, with_examples=with_transcript_text)
        sections = {"Recorded sessions": list(backtest_items), **sections}
    return {heading: items for heading, items in sections.items() if items}


def _iter_backtest_items(backtest: Backtest, redactor: DiffRedactor, *, with_examples: bool) -> Iterator[OutlineItem]:
    """Yield the changed decisions, most harmful first, then the misses, the tokens and the extent of `backtest`."""
    marks = {
        Consequence.REFUSED_NOW_RUNS: DANGER,
        Consequence.RAN_NOW_DENIED: WARNING,
        Consequence.DENIAL_LIFTED: WARNING,
        Consequence.PROMPT_REMOVED: DONE,
    }
    for consequence, group in backtest.consequences.items():
        examples = group.examples.most_common(_MAX_EXAMPLE_COUNT) if with_examples else []
        details = [[f"{count:,} × ", CodeSpan(redactor.redact_text(example))] for example, count in examples]
        description = backtest_wording.describe_consequence(consequence, group.count)
        yield OutlineItem(marks.get(consequence, CHANGED), [description], details)
    for mark, verb, misses in ((WARNING, "opened", backtest.opened_misses), (DONE, "closed", backtest.closed_misses)):
        if misses:
            details = [[f"{count:,} × ", CodeSpan(path)] for path, count in misses.most_common(_MAX_EXAMPLE_COUNT)]
            yield OutlineItem(mark, [backtest_wording.describe_misses(misses.total(), verb)], details)
    if backtest.session_token_change:
        yield OutlineItem(CHANGED, [backtest_wording.describe_token_change(backtest.session_token_change)])
    if backtest.unreadable_count:
        yield OutlineItem(WARNING, [f"{format_count(backtest.unreadable_count, 'transcript')} could not be read"])
    yield OutlineItem(NOTE, [backtest_wording.describe_extent(backtest)])


def _build_stale_reference_item(config: Config, reference: StalePathReference) -> OutlineItem:
    location = CodeSpan(config.format_location(reference.source))
    outcome = [", which is now ", CodeSpan(reference.new_path)] if reference.new_path else [", which is deleted"]
    return OutlineItem(WARNING, [location, " names ", CodeSpan(reference.referenced_path), *outcome])


def _iter_applicable_items(instructions: Sequence[ApplicableInstruction]) -> Iterator[OutlineItem]:
    """Yield an item for each of `instructions` that loads on demand, then one for all that load at launch."""
    for instruction in instructions:
        if not instruction.loads_at_launch:
            mark, edit_note = (DONE, " (also edited)") if instruction.is_updated else (NOTE, "")
            changed_files = _summarize_paths(instruction.changed_paths)
            yield OutlineItem(mark, [CodeSpan(instruction.path), edit_note, " covers ", *changed_files])
    if launch_paths := [instruction.path for instruction in instructions if instruction.loads_at_launch]:
        yield OutlineItem(NOTE, ["At launch, for every file: ", *_list_names(launch_paths, _MAX_LAUNCH_FILE_COUNT)])


def _iter_launch_token_items(before: int, after: int) -> Iterator[OutlineItem]:
    if before != after:
        yield OutlineItem(CHANGED, [f"Launch: ~{before:,} → ~{after:,} tokens ({after - before:+,})"])


def _build_instruction_item(config: Config, change: InstructionChange, redactor: DiffRedactor) -> OutlineItem:
    description = _describe_instruction_change(config, change)
    if change.before.timing is None:
        mark = ADDED
    elif change.after.timing in (None, LoadTiming.NEVER):
        mark = REMOVED
    elif change.diagnostics and not description and not change.old_path:
        mark, description = WARNING, [" has a new finding"]
    else:
        mark = CHANGED

    details = [_describe_removed_text(removed_text) for removed_text in change.removed_text]
    if LoadTiming.ON_DEMAND in (change.before.timing, change.after.timing):  # Otherwise it is all files or none.
        for label, paths in (("Gained by ", change.gained_paths), ("Lost by ", change.removed_paths)):
            if paths:
                details.append([label, *_summarize_paths(paths)])

    rename = [CodeSpan(change.old_path), " → "] if change.old_path else []
    fragments = [*rename, CodeSpan(change.path), *description]
    return OutlineItem(mark, fragments, details, redactor.redact_diagnostics(change.diagnostics))


def _describe_removed_text(removed_text: RemovedText) -> Fragments:
    """Return how many lines were moved or deleted, with their headings."""
    lines = format_count(removed_text.line_count, "line")
    headings = [": ", *_list_names(removed_text.headings)] if removed_text.headings else []
    if removed_text.destination:
        return [f"{lines} moved to ", CodeSpan(removed_text.destination), *headings]
    return [f"{lines} deleted", *headings]


def _describe_instruction_change(config: Config, change: InstructionChange) -> Fragments:
    """Return the text that follows the path of `change`. It is empty if the rest of the item says what changed."""
    before, after = change.before, change.after
    new_scope = _describe_scope(config, after)
    if before.timing is None:
        return [" ", *new_scope, f", ~{after.tokens:,} tokens" if after.tokens else ""]
    if after.timing is None:
        return [" is gone"]
    if _describe_scope(config, before) != new_scope:
        return [" now ", *new_scope, ". Before, it ", *_describe_scope(config, before, verb="loaded")]
    if before.tokens != after.tokens:
        return [f": ~{before.tokens:,} → ~{after.tokens:,} tokens"]
    if change.old_path or change.diagnostics or change.gained_paths or change.removed_paths:
        return []
    return [" is edited"]


def _describe_scope(config: Config, scope: InstructionScope, verb: str = "loads") -> Fragments:
    """Return when a file with `scope` loads, such as `loads at launch` or `loads for app/**`."""
    if scope.timing is LoadTiming.LAUNCH:
        return [f"{verb} at launch"]
    if scope.timing is not LoadTiming.ON_DEMAND:
        return [f"never {verb}"]
    if scope.patterns:
        return [f"{verb} for ", *_list_names(scope.patterns, _MAX_PATTERN_COUNT)]
    outermost_directories = [
        directory
        for directory in scope.directories
        if not any(directory.startswith(f"{ancestor}/") for ancestor in scope.directories)
    ]
    directories = sorted(outermost_directories or [scope.base_directory])
    return [f"{verb} in ", *_list_names([f"{config.format_path(directory)}/" for directory in directories])]


def _build_scope_crossing_item(crossing: ScopeCrossing) -> OutlineItem:
    mark, verb = (ADDED, "gained") if crossing.enters_scope else (REMOVED, "lost")
    (old_path, new_path), *other_renames = crossing.renames
    fragments = [CodeSpan(crossing.path), f" is {verb} by {format_count(len(crossing.renames), 'renamed file')}"]
    example = [CodeSpan(old_path), " → ", CodeSpan(new_path)]
    if other_renames:
        example.append(f" and {len(other_renames):,} more")
    return OutlineItem(mark, fragments, details=[example])


def _build_config_item(change: ConfigChange, redactor: DiffRedactor) -> OutlineItem:
    details = "; ".join(map(redactor.redact_text, change.details))
    if not details and change.kind is ConfigChangeKind.CHANGED and not change.diagnostics:
        details = "edited"
    fragments = [f"{change.item_type} ", CodeSpan(redactor.redact_text(change.name, MAX_NAME_LENGTH))]
    if details:
        fragments.append(f" · {details}")
    diagnostics = redactor.redact_diagnostics(change.diagnostics)
    return OutlineItem(_CHANGE_MARKS[change.kind], fragments, diagnostics=diagnostics)


def _summarize_paths(paths: Sequence[str]) -> Fragments:
    """Return `paths` by name if they are few, and otherwise their count and the directories that contain most."""
    if len(paths) <= _MAX_EXAMPLE_COUNT:
        return _list_names(paths)
    directories = [path.split("/")[:-1] for path in paths]
    common_depth = 0
    for segments_at_depth in zip(*directories, strict=False):
        if len(set(segments_at_depth)) > 1:
            break
        common_depth += 1
    file_counts = Counter("/".join(segments[: common_depth + 1]) or "." for segments in directories)
    directory_names = [f"{directory}/" for directory, _ in file_counts.most_common()]
    return [f"{format_count(len(paths), 'file')} in ", *_list_names(directory_names)]


def _list_names(names: Sequence[str], max_count: int = _MAX_EXAMPLE_COUNT) -> Fragments:
    """Return the first `max_count` of `names` separated by commas, and the number of the others."""
    fragments: Fragments = []
    for name in names[:max_count]:
        if fragments:
            fragments.append(", ")
        fragments.append(CodeSpan(name))
    if len(names) > max_count:
        fragments.append(f" and {len(names) - max_count:,} more")
    return fragments
