"""Text output of `sessions`: the list of sessions, and the statistics tables of `sessions --misses`."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.transcripts.session import RecordedLoadReason
from ctxbench.claude.transcripts.summary import SessionSummary
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import escape_to_single_line, format_count, format_local_time, join_words
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    build_text,
    render_hanging,
    render_heading,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.progress import format_file_size
lazy from ctxbench.features.replay.statistics import (
    FileStatistics,
    PromptingCommand,
    PromptStatistics,
    SessionMiss,
    StatisticsTables,
    UnusedSkill,
)
lazy from ctxbench.rendering.text.session_misses import describe_miss, render_miss_fixes

SHORT_ID_LENGTH = 8
MAX_VERSION_LENGTH = 12
MAX_LISTED_COMMAND_COUNT = 15
MAX_MISSES_PER_FILE = 3
MAX_FIXED_PATH_WIDTH = 34
"""If no path is wider than this, a narrow table truncates the load reasons instead of the paths."""

_SESSION_COLUMNS = (
    GridColumn("id"),
    GridColumn("last active"),
    GridColumn("title", flexible=True, min_width=44),
    GridColumn("branch", flexible=True, min_width=14, drop_priority=3, holds_paths=True),
    GridColumn("version", drop_priority=5),
    GridColumn("size", right_aligned=True, drop_priority=6),
    GridColumn("calls", right_aligned=True, drop_priority=1),
    GridColumn("tokens", right_aligned=True, drop_priority=2),
)
_LOADS_COLUMN = GridColumn("files loaded", right_aligned=True, drop_priority=4)
_MISSES_COLUMN = GridColumn("misses", right_aligned=True)
_UNRECORDED_CELL = "–"
_LOAD_REASON_LABELS = frozendict(
    {**{reason: str(reason) for reason in RecordedLoadReason}, RecordedLoadReason.FILE_ACCESS: "file access"}
)
_FILE_STATISTICS_COLUMNS = (
    GridColumn("changed", right_aligned=True),
    GridColumn("loaded", right_aligned=True),
    GridColumn("missed", right_aligned=True),
    GridColumn("loaded by", flexible=True),
)
_SKILL_COLUMNS = (
    GridColumn("skill", flexible=True),
    GridColumn("listed in", right_aligned=True),
    GridColumn("file", flexible=True, drop_priority=1, holds_paths=True),
)
_COMMAND_COLUMNS = (
    GridColumn("prompts", right_aligned=True),
    GridColumn("such as", flexible=True),
    GridColumn("allow rule", flexible=True),
)


def format_recorded_tokens(token_count: int) -> str:
    """Return `token_count` abbreviated, such as `12.5k`. A recorded count has no `~`, which marks an estimate."""
    for suffix, unit in (("B", 10**9), ("M", 10**6), ("k", 1000)):
        if token_count >= unit * 0.9995:  # The smallest count that the next smaller unit would round to 1000.
            decimal_count = 0 if token_count >= 99.95 * unit else 1
            return f"{token_count / unit:.{decimal_count}f}{suffix}"
    return str(token_count)


def format_session_title(title: str) -> str:
    """Return `title` on one line, or a placeholder if it is empty."""
    return escape_to_single_line(title) or "(no prompt)"


def format_session_metadata(summary: SessionSummary) -> str:
    """Return the result of `list_session_metadata` on one line."""
    return " · ".join(list_session_metadata(summary))


def list_session_metadata(summary: SessionSummary) -> list[str]:
    """Return the id, start time, branch, version, size and token total of `summary`, where they are known."""
    parts = (
        summary.id[:SHORT_ID_LENGTH],
        format_local_time(summary.start_time),
        summary.branch,
        f"Claude Code {summary.version}" if summary.version else "",
        format_file_size(summary.size),
        f"{format_recorded_tokens(summary.tokens.total)} tokens" if summary.tokens.total else "",
    )
    return [escape_to_single_line(part) for part in parts if part]


def describe_parse_errors(summary: SessionSummary, line_numbers: Sequence[int] = ()) -> str:
    """Return a phrase for the malformed and partial lines of `summary`, naming `line_numbers`. It is empty if none."""
    phrases = []
    if malformed_count := summary.malformed_line_count:
        phrase = f"{format_count(malformed_count, 'broken line')} skipped"
        if line_numbers:
            numbers = [*map(str, line_numbers), *(["more"] if malformed_count > len(line_numbers) else [])]
            phrase += f" ({'lines' if malformed_count > 1 else 'line'} {join_words(numbers)})"
        phrases.append(phrase)
    if summary.has_partial_line:
        phrases.append("the last line is half written")
    return "; ".join(phrases)


def render_miss_total(summary: SessionSummary, miss_count: int) -> Text:
    """Return `miss_count` as a phrase. Zero is qualified if the transcript of `summary` does not record every load."""
    if miss_count:
        return Text(format_count(miss_count, "miss", "misses"), styles.WARN)
    if not summary.records_nested_loads:
        return Text("misses cannot be judged in this release", styles.WARN)
    if not summary.records_launch_loads:
        return Text("no misses in what this release records")
    return Text("no misses", styles.GOOD)


def describe_prompt_statistics(statistics: PromptStatistics) -> str:
    """Return the subtitle that says how `statistics` were evaluated."""
    description = f"under today's rules, in {statistics.mode} mode"
    return description if statistics.is_exact else f"{description}, from a sample"


def render_no_sessions(config: Config) -> Text:
    """Return the notice for a repository without transcripts, which names the directory searched."""
    directory = config.format_path(f"{config.env.config_dir}/projects")
    return build_text(
        f"No sessions of this repository in {directory}. Each run of Claude Code here leaves a transcript there."
    )


def build_sessions_grid(
    titled_sessions: Sequence[tuple[SessionSummary, str]], miss_counts: Mapping[str, int] | None = None
) -> Grid:
    """Return a row for each of `titled_sessions`. `miss_counts`, by transcript path, adds a column.

    The columns of loads and misses are left out if no session records them.
    """
    rows = [_render_session_cells(summary, title) for summary, title in titled_sessions]
    if not any(summary.records_nested_loads for summary, _ in titled_sessions):
        return Grid(_SESSION_COLUMNS, rows)
    for row, (summary, _) in zip(rows, titled_sessions, strict=True):
        row.append(_render_load_count(summary))
        if miss_counts is not None:
            row.append(_render_miss_count(summary, miss_counts.get(summary.path)))
    return Grid((*_SESSION_COLUMNS, _LOADS_COLUMN, *([] if miss_counts is None else [_MISSES_COLUMN])), rows)


def render_session_list(titled_sessions: Sequence[tuple[SessionSummary, str]]) -> Iterator[RenderableType]:
    """Yield the table of `titled_sessions` and its footnotes. Empty and warm-up sessions are only counted."""
    listed_sessions = [(summary, title) for summary, title in titled_sessions if not summary.is_empty(title)]
    if listed_sessions:
        yield build_sessions_grid(listed_sessions)
    yield from render_session_list_notes([summary for summary, _ in listed_sessions])
    if empty_count := len(titled_sessions) - len(listed_sessions):
        yield render_muted(f"· Not shown: {describe_empty_sessions(empty_count)}, which --json lists.")


def describe_empty_sessions(session_count: int) -> str:
    """Return a noun phrase for `session_count` sessions for which `SessionSummary.is_empty` holds."""
    return format_count(session_count, "empty or warm-up session")


def render_session_list_notes(summaries: Sequence[SessionSummary]) -> list[Text]:
    """Return the footnotes for those of `summaries` that are malformed, incomplete or from an old version."""
    notes = [
        build_text((f"✕ {summary.id[:SHORT_ID_LENGTH]}: ", styles.BAD), describe_parse_errors(summary))
        for summary in summaries
        if summary.malformed_line_count
    ]
    notes += [
        render_muted(f"· {summary.id[:SHORT_ID_LENGTH]}: {describe_parse_errors(summary)}")
        for summary in summaries
        if summary.has_partial_line and not summary.malformed_line_count
    ]
    if unrecorded_count := sum(not summary.records_nested_loads for summary in summaries):
        session_total = format_count(unrecorded_count, "session")
        notes.append(render_muted(f"· In {session_total}, Claude Code was too old to record which files loaded."))
    if any(summary.records_nested_loads and not summary.records_launch_loads for summary in summaries):
        notes.append(render_muted("+ In a transcript this old, the files that loaded at launch are not recorded."))
    return notes


def render_statistics_tables(config: Config, tables: StatisticsTables) -> Iterator[RenderableType]:
    """Yield the sections of `sessions --misses`: instruction files, misses, unused skills and prompting commands."""
    yield render_heading(
        f"Instruction files in {format_count(tables.session_count, 'session')}",
        "sessions that changed code under each, that loaded it, and that missed it",
    )
    yield build_files_grid(config, tables.files) if tables.files else "There are none."
    yield ""
    yield render_heading("Misses")
    miss_lines = _render_misses_by_file(config, tables.files)
    if tables.unjudged_session_count:
        session_total = format_count(tables.unjudged_session_count, "session")
        miss_lines.append(f"Misses cannot be judged in {session_total}, whose release records no instruction files.")
    yield from miss_lines or ["None."]
    yield ""
    yield render_heading("Skills never invoked")
    yield build_unused_skills_grid(config, tables.unused_skills) if tables.unused_skills else "None."
    yield ""
    yield render_heading("Commands that prompt most", describe_prompt_statistics(tables.prompting))
    commands = tables.prompting.commands
    yield build_commands_grid(commands[:MAX_LISTED_COMMAND_COUNT], tables.prompting.is_exact) if commands else "None."
    yield from _render_omitted_count(len(commands) - MAX_LISTED_COMMAND_COUNT)


def build_files_grid(config: Config, files: Sequence[FileStatistics]) -> Grid:
    """Return a row for each of `files`, with its session counts and load reasons."""
    rows = [_render_file_cells(config, file) for file in files]
    has_wide_path = any(row[0].cell_len > MAX_FIXED_PATH_WIDTH for row in rows)
    return Grid((GridColumn("file", flexible=has_wide_path, holds_paths=True), *_FILE_STATISTICS_COLUMNS), rows)


def build_unused_skills_grid(config: Config, skills: Sequence[UnusedSkill]) -> Grid:
    """Return a row for each of `skills`, with the number of sessions that listed it."""
    rows = [
        [
            build_text(escape_to_single_line(skill.name)),
            _render_count(skill.listed_session_count),
            render_location(config, skill.source.with_line(None)),
        ]
        for skill in skills
    ]
    return Grid(_SKILL_COLUMNS, rows)


def build_commands_grid(commands: Sequence[PromptingCommand], is_exact: bool) -> Grid:
    """Return a row for each of `commands`. Counts are marked as estimates unless `is_exact`."""
    count_prefix = "" if is_exact else "~"
    rows = [
        [
            Text(f"{count_prefix}{command.prompt_count:,}"),
            build_text(escape_to_single_line(command.example)),
            _render_allow_rules(command),
        ]
        for command in commands
    ]
    return Grid(_COMMAND_COLUMNS, rows)


def render_miss_location(session_miss: SessionMiss) -> Text:
    """Return the session id, the step number and the date of `session_miss`."""
    session = session_miss.session
    position = f" step {session_miss.miss.step} · {format_local_time(session.end_time, '%Y-%m-%d')}"
    return build_text((escape_to_single_line(session.id[:SHORT_ID_LENGTH]), styles.ACCENT), (position, styles.MUTED))


def _render_session_cells(summary: SessionSummary, title: str) -> list[Text]:
    error_marker = "✕ " if summary.malformed_line_count else ""
    return [
        Text(escape_to_single_line(summary.id[:SHORT_ID_LENGTH]), styles.ACCENT),
        Text(format_local_time(summary.end_time), styles.MUTED),
        build_text((error_marker, styles.BAD), format_session_title(title)),
        Text(escape_to_single_line(summary.branch), styles.MUTED),
        Text(escape_to_single_line(summary.version[:MAX_VERSION_LENGTH]), styles.MUTED),
        Text(format_file_size(summary.size), styles.MUTED),
        Text(f"{summary.call_count:,}"),
        Text(format_recorded_tokens(summary.tokens.total) if summary.tokens.total else _UNRECORDED_CELL),
    ]


def _render_load_count(summary: SessionSummary) -> Text:
    if not summary.records_nested_loads:
        return Text(_UNRECORDED_CELL, styles.MUTED)
    return Text(f"{summary.load_count:,}{'' if summary.records_launch_loads else '+'}")


def _render_miss_count(summary: SessionSummary, miss_count: int | None) -> Text:
    """Return the cell for `miss_count`, which is None until the session has been analyzed."""
    if miss_count:
        return Text(f"⚠ {miss_count:,}", styles.WARN)
    if miss_count is None:
        return Text("…", styles.MUTED)
    return Text("0" if summary.records_nested_loads else _UNRECORDED_CELL, styles.MUTED)


def _render_file_cells(config: Config, file: FileStatistics) -> list[Text]:
    reason_counts = [f"{_LOAD_REASON_LABELS[reason]} ×{count}" for reason, count in file.load_reasons.most_common()]
    if file.unrecorded_sessions:
        reason_counts.append(f"not recorded ×{len(file.unrecorded_sessions)}")
    return [
        render_location(config, SourceLocation(file.path)),
        _render_count(len(file.changed_sessions)),
        _render_count(len(file.loaded_sessions)),
        Text(f"⚠ {len(file.missed_sessions)}", styles.WARN) if file.misses else _render_count(0),
        Text(", ".join(reason_counts), styles.MUTED),
    ]


def _render_count(count: int) -> Text:
    return Text(f"{count:,}", "" if count else styles.MUTED)


def _render_allow_rules(command: PromptingCommand) -> Text:
    if command.rules:
        return build_text((escape_to_single_line(", ".join(command.rules)), styles.PATTERN))
    return render_muted(escape_to_single_line(command.explanation))


def _render_misses_by_file(config: Config, files: Sequence[FileStatistics]) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for file in files:
        if not file.misses:
            continue
        lines.append(render_location(config, SourceLocation(file.path)))
        for session_miss in file.misses[:MAX_MISSES_PER_FILE]:
            miss = session_miss.miss
            description = (describe_miss(miss), styles.WARN)
            text = build_text(render_miss_location(session_miss), "  ", description, f"\n{miss.cause.message}")
            lines.append(render_hanging(("  ⚠", styles.WARN), text))
        lines += _render_omitted_count(len(file.misses) - MAX_MISSES_PER_FILE)
    return lines + render_miss_fixes(session_miss.miss for file in files for session_miss in file.misses)


def _render_omitted_count(count: int) -> list[Text]:
    return [render_muted(f"  … and {count:,} more, which --json lists")] if count > 0 else []
