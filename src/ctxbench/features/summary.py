"""The summary on the workbench's first screen: a few lines that answer four questions about the configuration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.text import format_count, format_tokens
from ctxbench.features.provenance import Component, list_provenance_notes
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.hooks.review import GUARD_DEFECTS, HookStatus, review_workspace_hooks
lazy from ctxbench.checks.runner import group_findings, run_checks
lazy from ctxbench.claude.config.sandbox import SandboxState
lazy from ctxbench.features.call_table.builder import build_call_table
lazy from ctxbench.features.call_table.model import CallRow, Outcome
lazy from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget

MAX_EXAMPLE_COUNT = 12
MAX_FINDING_COUNT = 5
MAX_CALL_COUNT = 12
"""How many calls of each origin are decided, apart from the risky ones."""


class Question(Enum):
    """A heading of the summary. The value is its long and its short wording."""

    READS = ("What Claude reads", "Reads")
    MAY_DO = ("What it may do", "May do")
    STOPPED_BY = ("What stops it", "Stops it")
    BROKEN = ("What is broken", "Broken")


class Destination(Enum):
    """Where the details of a summary line are. The value is the name of a pane, or of a view of the Context pane."""

    BUDGET = "budget"
    INSTRUCTION_FILES = "instruction files"
    PERMISSIONS = "permissions"
    SKILLS = "skills"
    SUBAGENTS = "agents"
    HOOKS = "hooks"
    FINDINGS = "findings"
    SETTINGS = "settings"


# For the calls with each value of `Outcome`: the question, the statement, and the statement if a hook may intervene.
_OUTCOME_WORDINGS = frozendict(
    allow=(Question.MAY_DO, "no prompt for", "runs unless a hook objects"),
    classifier=(Question.MAY_DO, "a model judges", "a hook or a model judges"),
    ask=(Question.STOPPED_BY, "a prompt for", "asks unless a hook decides"),
    deny=(Question.STOPPED_BY, "refuses", "refuses"),
)


class SummaryLine(Struct, frozen=True):
    """One answer to `question`, displayed in the order `label`, `statement`, `examples`."""

    question: Question
    label: str
    statement: str
    destination: Destination
    examples: tuple[str, ...] = ()
    """At most `MAX_EXAMPLE_COUNT` of the items that `statement` is about."""
    omitted_count: int = 0
    """The number of items that `examples` leaves out, if they can be counted."""
    outcome: Outcome | None = None
    """For a line whose examples are calls, what happens to them."""
    finding: Diagnostic | None = None
    source: SourceLocation | None = None
    is_optional: bool = False
    """Whether the line is left out if the space is needed to answer every question."""


def summarize_launch_files(config: Config, instructions: Sequence[LoadedInstruction]) -> SummaryLine:
    """Return the line for `instructions`, which load at launch. It is cheap enough for the first paint."""
    if not instructions:
        return SummaryLine(Question.READS, "At launch", "no CLAUDE.md, AGENTS.md or rule", Destination.BUDGET)
    token_count = sum(instruction.token_count for instruction in instructions)
    statement = f"{format_count(len(instructions), 'file')}, {format_tokens(token_count)} tokens"
    names = [_format_instruction_name(config, instruction) for instruction in instructions]
    return _build_line(Question.READS, "At launch", statement, Destination.BUDGET, names)


def iter_summary_stages(workspace: Workspace, yield_to_ui: Callable[[], None]) -> Iterator[list[SummaryLine]]:
    """Yield the lines for `workspace` that are known so far, each time that another question is answered.

    For `yield_to_ui`, see `CheckContext`.
    """
    lines = [summarize_launch_files(workspace.config, workspace.instructions.launch_result.loaded)]
    lines += (_summarize_on_demand_files(workspace), *_summarize_extensions(workspace))
    lines += _summarize_pending_extensions(workspace)
    yield list(lines)
    lines += _summarize_permissions(workspace)
    yield_to_ui()
    lines += (_summarize_hooks(workspace), *_summarize_sandbox(workspace))
    yield list(lines)
    yield [*lines, *_summarize_findings(workspace, yield_to_ui)]


def _build_line(
    question: Question,
    label: str,
    statement: str,
    destination: Destination,
    names: Iterable[str],
) -> SummaryLine:
    """Return a line whose examples are the first of the distinct `names`."""
    distinct_names = tuple(dict.fromkeys(names))
    examples, omitted = distinct_names[:MAX_EXAMPLE_COUNT], distinct_names[MAX_EXAMPLE_COUNT:]
    return SummaryLine(question, label, statement, destination, examples, len(omitted))


def _format_instruction_name(config: Config, instruction: LoadedInstruction) -> str:
    return get_basename(instruction.path) if instruction.is_rule else config.format_path(instruction.path)


def _summarize_on_demand_files(workspace: Workspace) -> SummaryLine:
    statuses = workspace.load_statuses.statuses.values()
    instructions = [
        status.instruction for status in statuses if status.timing is LoadTiming.ON_DEMAND and status.instruction
    ]
    instructions.sort(key=lambda instruction: -instruction.token_count)
    statement = f"{format_count(len(instructions), 'file')}, on access to a matching path" if instructions else "none"
    names = (_format_instruction_name(workspace.config, instruction) for instruction in instructions)
    return _build_line(Question.READS, "On demand", statement, Destination.INSTRUCTION_FILES, names)


def _summarize_extensions(workspace: Workspace) -> Iterator[SummaryLine]:
    """Yield a line each for the skills, the subagents and the MCP servers that the model gets at launch, if any."""
    items = get_launch_budget(workspace).items
    for kind, question, label, noun, destination in (
        (BudgetItemKind.SKILL, Question.READS, "Skills", "description", Destination.SKILLS),
        (BudgetItemKind.SUBAGENT, Question.READS, "Subagents", "description", Destination.SUBAGENTS),
        (BudgetItemKind.MCP_SERVER, Question.MAY_DO, "MCP", "server", Destination.SETTINGS),
    ):
        if matching_items := [item for item in items if item.kind is kind]:
            statement = format_count(len(matching_items), noun)
            if token_count := sum(item.token_count or 0 for item in matching_items):
                statement += f", {format_tokens(token_count)} tokens"
            line = _build_line(question, label, statement, destination, (item.name for item in matching_items))
            yield replace(line, is_optional=True)


def _summarize_pending_extensions(workspace: Workspace) -> Iterator[SummaryLine]:
    """Yield a line each for the skills and the subagents that load only after a setup script or an installation."""
    for component, label, destination in (
        (Component.SKILLS, "Skills", Destination.SKILLS),
        (Component.SUBAGENTS, "Subagents", Destination.SUBAGENTS),
    ):
        for note in list_provenance_notes(workspace, component):
            if note.summary:
                yield SummaryLine(Question.READS, label, note.summary, destination, is_optional=True)


def _summarize_permissions(workspace: Workspace) -> Iterator[SummaryLine]:
    """Yield the permission mode, and what happens to the calls of the call table whose outcome is certain."""
    policy = workspace.policy
    mode = policy.mode
    origin = mode.format_origin(workspace.config) if mode.source else "the default"
    statement = f"{mode.name} ({origin})"
    yield SummaryLine(Question.MAY_DO, "Mode", statement, Destination.PERMISSIONS, source=mode.source, is_optional=True)

    rows = [row for row in build_call_table(workspace, max_call_count=MAX_CALL_COUNT).rows if not row.is_uncertain]
    rule_counts = Counter(rule.effect.value for rule in policy.rules)
    for outcome in (Outcome.ALLOW, Outcome.CLASSIFIER, Outcome.ASK, Outcome.DENY):
        matching_rows = [row for row in rows if row.outcome is outcome]
        if matching_rows or outcome is not Outcome.CLASSIFIER:
            yield _summarize_outcome(outcome, matching_rows, rule_counts[outcome.value])
    if bypasses := tuple(row.text for row in rows if row.bypassed_rule)[:MAX_EXAMPLE_COUNT]:
        yield SummaryLine(Question.STOPPED_BY, "Gaps", "these get past a rule", Destination.PERMISSIONS, bypasses)


def _summarize_outcome(outcome: Outcome, rows: Sequence[CallRow], rule_count: int) -> SummaryLine:
    """Return the line for the `rows` with `outcome`. Without any, it states the `rule_count` with that effect."""
    question, statement, statement_with_hooks = _OUTCOME_WORDINGS[outcome.value]
    if not rows:
        statement = format_count(rule_count, "rule") if rule_count else f"no {outcome.value} rule"
    elif any(row.may_hook_intervene for row in rows):
        statement = statement_with_hooks
    # A call that a rule decides says more about this repository than one that is decided by default.
    ranked_rows = sorted(rows, key=lambda row: not row.deciding_rule)
    calls = tuple(row.text for row in ranked_rows[:MAX_EXAMPLE_COUNT])
    line = SummaryLine(question, outcome.value.title(), statement, Destination.PERMISSIONS, calls, outcome=outcome)
    return replace(line, is_optional=outcome is Outcome.ASK and not (rows or rule_count))


def _summarize_hooks(workspace: Workspace) -> SummaryLine:
    """Return a line that counts the hooks that run in every conversation, and names the tools that they guard."""
    hooks = [
        reviewed
        for reviewed in workspace.get_derived(review_workspace_hooks).hooks
        if reviewed.status is HookStatus.ACTIVE and not reviewed.hook.hook_config.is_in_frontmatter
    ]
    guards = [
        reviewed.hook
        for reviewed in hooks
        if reviewed.hook.event.decides_call
        and not reviewed.hook.is_async
        and not any(diagnostic.template in GUARD_DEFECTS for diagnostic in reviewed.diagnostics)
    ]
    if not guards:
        statement = f"{len(hooks):,} active, and none can block a tool call" if hooks else "none active"
        return SummaryLine(Question.STOPPED_BY, "Hooks", statement, Destination.HOOKS)
    statement = f"{len(hooks):,} active, of which {len(guards):,} can block a tool call"
    subjects = (hook.condition or (hook.matcher if hook.matcher.strip(".*") else "any tool") for hook in guards)
    return _build_line(Question.STOPPED_BY, "Hooks", statement, Destination.HOOKS, subjects)


def _summarize_sandbox(workspace: Workspace) -> Iterator[SummaryLine]:
    """Yield a line for the sandbox, unless it is disabled."""
    sandbox = workspace.policy.sandbox
    if sandbox.state is not SandboxState.OFF:
        statement = "shell commands run inside it" if sandbox.state is SandboxState.ON else "enabled, but cannot start"
        if sandbox.state is SandboxState.ON and sandbox.excluded_commands:
            statement += ", except for excludedCommands"
        yield SummaryLine(Question.STOPPED_BY, "Sandbox", statement, Destination.SETTINGS, source=sandbox.reason.source)


def _summarize_findings(workspace: Workspace, yield_to_ui: Callable[[], None]) -> Iterator[SummaryLine]:
    """Yield the counts of errors and warnings, and then the first finding of each of the most severe codes."""
    findings = run_checks(workspace, yield_to_ui=yield_to_ui)
    counts = [
        format_count(count, severity.value)
        for severity in (Severity.ERROR, Severity.WARNING)
        if (count := findings.count(severity))
    ]
    yield SummaryLine(Question.BROKEN, "Findings", ", ".join(counts) or "no errors or warnings", Destination.FINDINGS)
    groups = group_findings(finding for finding in findings.shown if finding.is_error_or_warning)
    for finding, *_ in list(groups.values())[:MAX_FINDING_COUNT]:
        yield SummaryLine(
            Question.BROKEN,
            finding.severity.value,
            finding.message,
            Destination.FINDINGS,
            finding=finding,
            source=finding.source,
        )
