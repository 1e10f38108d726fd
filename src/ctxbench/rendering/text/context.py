"""Loaded instructions as terminal text: the context at a path, and the steps of a simulation."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.reasons import AlreadyInContext
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason, SkippedInstruction
from ctxbench.claude.versions import format_version
from ctxbench.core.calls import Decision, Prompt, ToolCall
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.text import (
    escape_control_characters,
    escape_to_single_line,
    format_count,
    format_tokens,
    join_words,
    truncate,
)
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_diagnostic,
    render_hanging,
    render_heading,
    render_link,
    render_muted,
)
from ctxbench.simulation.results import SimulationResult, StepResult
lazy from ctxbench.claude.system_prompt.prompt_file import PromptFile
lazy from ctxbench.features.path_context import PathContext
lazy from ctxbench.rendering.text.decisions import render_decision_label

LAUNCH_MARK = "●"
DIRECTORY_MARK = "◆"
RULE_MARK = "◇"
BAR_CELLS = 6
"""The width of the bar of the instruction file with the most tokens."""

_LOAD_REASON_LABELS = frozendict(
    {LoadReason.AGENTS_MD: "directory", LoadReason.DIRECTORY: "directory", LoadReason.MEMORY: "auto memory"}
)
_SUBJECT_FIELDS = ("command", "skill", "subagent_type", "url", "query", "pattern")
"""The input fields that can title a tool call without a path, in order of preference."""
_MAX_SUBJECT_LENGTH = 80
_MAX_NAME_COUNT = 6
_STEP_INDENT = 3


def render_context(config: Config, context: PathContext) -> Iterator[RenderableType]:
    """Yield a table of the instructions that load in `context`, then the skipped files and the warnings."""
    table = Table.grid(padding=(0, 0, 0, 2), collapse_padding=False)
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    max_token_count = max([1, *(instruction.token_count for instruction in (*context.launch, *context.on_demand))])
    _add_section(table, config, context.launch, max_token_count, title="At launch", empty_text="no instruction file")
    if context.prompt_files:
        table.add_row()
        _add_prompt_files(table, config, context.prompt_files)
    if context.path is not None:
        table.add_row()
        _add_section(
            table, config, context.on_demand, max_token_count, title="Loads here", empty_text="no further files"
        )
    yield table
    yield from render_context_problems(config, context)


def render_context_problems(config: Config, context: PathContext) -> Iterator[RenderableType]:
    """Yield a section for the skipped files of `context` and one for its warnings, if it has any."""
    if context.skipped:
        yield from ("", render_heading("Does not load"))
        yield from (indent_block(render_skipped_instruction(config, skipped), 1) for skipped in context.skipped)
    if context.warnings:
        yield from ("", render_heading("Problems"))
        yield from (indent_block(render_diagnostic(config, warning), 1) for warning in context.warnings)


def render_context_title(config: Config, context: PathContext) -> Text:
    """Return a heading with the path, access kind, subagent and token count of `context`."""
    notes = []
    if context.path:
        notes.append(f"on {context.access_kind.label}")
    if context.agent:
        notes.append(f"as {context.agent}")
    if context.path and config.files.is_missing(context.path):
        notes.append("no such file yet")
    notes.append(f"{format_tokens(context.token_count)} tokens")
    title = "Launch" if context.path is None else config.format_path(context.path)
    return render_heading(title, " · ".join(notes))


def format_model_text(config: Config, context: PathContext) -> str:
    """Return the text of each file in `context` as the model receives it, under its path, with secrets redacted."""
    blocks = [f"==> {config.format_path(file.source.path)} <==\n{file.text}" for file in context.prompt_files]
    blocks += [
        f"==> {config.format_path(instruction.path)} <==\n{instruction.text}"
        for instruction in (*context.launch, *context.on_demand)
    ]
    return escape_control_characters(redact("\n\n".join(blocks)))


def render_launch_summary(config: Config) -> Text:
    """Return the launch directory, the Claude Code version and the profile of `config`."""
    env = config.env
    profile = "team only" if env.options.team_only else f"profile {config.format_path(env.config_dir)}"
    version = format_version(config.version)
    return render_muted(f"starts in {config.format_path(env.cwd)}/ · Claude Code {version} · {profile}")


def render_skipped_instruction(config: Config, skipped: SkippedInstruction) -> RenderableType:
    """Return why `skipped` does not load. A note located in another file is labelled with the skipped path."""
    diagnostic = skipped.diagnostic
    if diagnostic.is_error_or_warning or diagnostic.source is None or diagnostic.source.path == skipped.path:
        return render_diagnostic(config, diagnostic)
    link = render_link(config.format_path(skipped.path), diagnostic.source, styles.LOCATION)
    return render_hanging(("·", styles.MUTED), build_text(link, "  ", diagnostic.message))


def render_instruction_name(config: Config, instruction: LoadedInstruction) -> Text:
    """Return the mark and the path of `instruction`, linked to the line in it that causes the load, if any."""
    if instruction.import_depth:
        mark = (f"{'  ' * instruction.import_depth}└ ", styles.MUTED)
    elif instruction.load_reason not in (LoadReason.RULE, LoadReason.DIRECTORY, LoadReason.AGENTS_MD):
        mark = (f"{LAUNCH_MARK} ", styles.GOOD)
    elif instruction.is_rule:
        mark = (f"{RULE_MARK} ", styles.PATTERN)
    else:
        mark = (f"{DIRECTORY_MARK} ", styles.ACCENT)
    link_target = instruction.diagnostic.source
    is_file = instruction.path.startswith("/")  # Otherwise the text comes from a setting, which is the link target.
    if link_target is None or (is_file and link_target.path != instruction.path):
        link_target = SourceLocation(instruction.path)
    return build_text(mark, render_link(config.format_path(instruction.path), link_target))


def render_load_reason(instruction: LoadedInstruction) -> Text:
    """Return in a word or two why `instruction` loads: its pattern, its import line, or its scope."""
    load_reason, source = instruction.load_reason, instruction.diagnostic.source
    if load_reason is LoadReason.RULE and instruction.pattern:
        return build_text((instruction.pattern.text, styles.PATTERN))
    if load_reason is LoadReason.IMPORT and source:
        return render_link(f"import, line {source.line}", source, styles.MUTED)
    if load_reason is LoadReason.LAUNCH:
        label = instruction.scope.value
    else:
        label = _LOAD_REASON_LABELS.get(load_reason, load_reason.value)
    return render_muted(f"{label} rule" if instruction.is_rule else label)


def render_simulation(config: Config, simulation: SimulationResult) -> Iterator[RenderableType]:
    """Yield the launch and each numbered step of `simulation`, with the steps of subagents nested."""
    yield render_heading("Launch", f"{format_tokens(simulation.launch.token_count)} tokens")
    yield indent_block(Group(*_render_step_details(config, simulation.launch)), _STEP_INDENT)
    for number, result in enumerate(simulation.steps, start=1):
        yield build_text((f"{number:<{_STEP_INDENT}}", styles.MUTED), _render_step_title(config, result))
        if details := list(_render_step_details(config, result)):
            yield indent_block(Group(*details), _STEP_INDENT)


def _add_heading_row(table: Table, title: str, token_count: int) -> None:
    """Add to `table` the row with `title`, the unit of the last column and its total, `token_count`."""
    total = build_text((format_tokens(token_count), styles.STRONG))
    table.add_row(render_heading(title), "", render_muted("tokens"), total)


def _add_prompt_files(table: Table, config: Config, prompt_files: Sequence[PromptFile]) -> None:
    """Add to `table` a heading and a row for each of `prompt_files`."""
    _add_heading_row(table, "In the system prompt", sum(prompt_file.token_count for prompt_file in prompt_files))
    for prompt_file in prompt_files:
        link = render_link(config.format_path(prompt_file.source.path), prompt_file.source)
        name = build_text(" ", (f"{LAUNCH_MARK} ", styles.GOOD), link)
        table.add_row(name, render_muted(prompt_file.kind.label), "", format_tokens(prompt_file.token_count))


def _add_section(
    table: Table,
    config: Config,
    instructions: Sequence[LoadedInstruction],
    max_token_count: int,
    *,
    title: str,
    empty_text: str,
) -> None:
    """Add to `table` a heading and a row for each of `instructions`, with bars scaled to `max_token_count`."""
    if not instructions:
        table.add_row(render_heading(title))
        table.add_row(render_muted(f"   {empty_text}"))
        return
    _add_heading_row(table, title, sum(instruction.token_count for instruction in instructions))
    for instruction in instructions:
        table.add_row(
            build_text(" ", render_instruction_name(config, instruction)),
            render_load_reason(instruction),
            render_muted("▇" * round(BAR_CELLS * instruction.token_count / max_token_count)),
            format_tokens(instruction.token_count),
        )


def _render_step_title(config: Config, result: StepResult) -> Text:
    """Return the prompt of the step in `result`, or its tool, subject and decision."""
    step = result.step
    if isinstance(step, Prompt):
        return build_text(("> ", styles.ACCENT), (_shorten_subject(step.text), styles.STRONG))
    if not isinstance(step, ToolCall) or result.permission is None:
        return Text()
    subject = config.format_path(step.path) or next(filter(None, map(step.get_string, _SUBJECT_FIELDS)), "")
    decision_label = render_decision_label(result.permission)
    return build_text((step.tool, styles.STRONG), f" {_shorten_subject(subject)}  ", decision_label)


def _shorten_subject(text: str) -> str:
    return truncate(escape_to_single_line(text), _MAX_SUBJECT_LENGTH)


def _render_step_details(config: Config, result: StepResult) -> Iterator[RenderableType]:
    """Yield the diagnostics of `result`, and the instructions, skills, subagents and hooks that it involves."""
    permission = result.permission
    decision_reason = permission.reason if permission else None
    if permission and permission.decision is not Decision.ALLOW:
        yield render_diagnostic(config, permission.reason)
    for diagnostic in (permission.uncertainty if permission else None, result.failure):
        if diagnostic and diagnostic is not decision_reason:
            yield render_diagnostic(config, diagnostic)
    for instruction in result.loaded:
        name = render_instruction_name(config, instruction)
        yield build_text(name, "  ", render_load_reason(instruction), f"  {format_tokens(instruction.token_count)}")
    for skipped in result.skipped:
        if skipped.diagnostic.code != AlreadyInContext.code:
            yield render_skipped_instruction(config, skipped)
    yield from _render_names("skills listed", "skill", [skill.name for skill in result.skills])
    yield from _render_names("skill invoked", "skill", [skill.name for skill in result.invoked_skills])
    yield from _render_names("agents listed", "agent", [subagent.name for subagent in result.subagents])
    for run in result.hook_runs:
        command = escape_to_single_line(run.hook.redacted_command)
        yield build_text((f"hook {run.hook.event.name}: ", styles.MUTED), command)
    if result.subagent_result:
        yield from render_simulation(config, result.subagent_result)


def _render_names(label: str, noun: str, names: list[str]) -> Iterator[Text]:
    """Yield `label` with `names`, or with their count as a number of `noun` if they are many."""
    if names:
        summary = join_words(names) if len(names) <= _MAX_NAME_COUNT else format_count(len(names), noun)
        yield build_text((f"{label}: ", styles.MUTED), summary)
