"""One subagent in full: its definition beside the tools, mode and context that result from it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.reasons import ToolMessage
from ctxbench.claude.subagents.subagent import InheritedInstructions, Subagent
from ctxbench.claude.subagents.tool_resolution import (
    ALL_MCP_TOOLS,
    ToolDifference,
    ToolDifferenceKind,
    Toolset,
    parse_tool_entries,
)
from ctxbench.claude.subagents.write_access import ApprovalLevel, WriteAccess
from ctxbench.claude.tools import FILE_TOOLS
from ctxbench.core.codes.base import format_clause
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import collapse_whitespace, format_count, format_tokens, join_words, truncate
from ctxbench.features.why.subagent import INHERIT, SubagentExplanation, SubagentProfile
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    FIX_PREFIX,
    Field,
    build_text,
    render_diagnostic,
    render_fields,
    render_hanging,
    render_link,
    render_location,
    render_muted,
)
from ctxbench.rendering.text.subagents import TOOL_CHANGE_MARKS

CORE_TOOLS = (*FILE_TOOLS, "Bash", "WebFetch", "WebSearch", "Skill", "Agent")
"""The tools that are always listed by name, in this order."""
MAX_OTHER_TOOL_COUNT = 3
MAX_DESCRIPTION_LENGTH = 400

_WRITE_ACCESS_LABELS = frozendict(
    {"yes": ("Yes", styles.WARN), "maybe": ("Maybe", styles.WARN), "no": ("No", styles.GOOD)}
)
_OMITTED_INSTRUCTIONS_NOTES = frozendict(
    {
        InheritedInstructions.MANAGED: "No instruction files but the managed ones, because of omitClaudeMd.",
        InheritedInstructions.NONE: "No CLAUDE.md and no rules. Nested files and path rules still load as it reads.",
    }
)


def render_subagent_explanation(config: Config, explanation: SubagentExplanation) -> RenderableType:
    """Return the profile in `explanation` under a headline, then the same-named definitions that do not load."""
    unloaded = [render_diagnostic(config, definition.reason) for definition in explanation.unloaded_definitions]
    profile = explanation.profile
    if profile is None:
        headline = build_text((explanation.name, styles.STRONG), (" is not available to Claude.", styles.BAD))
        return Group(headline, *unloaded)
    return Group(_render_headline(config, profile), render_subagent_profile(config, profile), *unloaded)


def render_subagent_profile(config: Config, profile: SubagentProfile) -> RenderableType:
    """Return the diagnostics of `profile`, then its write access, tools, settings and start-up context."""
    shown_with_tools = {difference.reason for difference in profile.tools.differences}
    diagnostics = [diagnostic for diagnostic in profile.diagnostics if diagnostic not in shown_with_tools]
    if profile.unlisted_diagnostic:
        diagnostics.insert(0, profile.unlisted_diagnostic)
    rows = [
        render_hanging(styles.get_severity_mark(diagnostic.severity), _render_diagnostic(config, profile, diagnostic))
        for diagnostic in diagnostics
    ]
    fields: list[Field] = [("Edits files", _render_write_access(profile.write_access))]
    if not profile.agent.is_built_in:
        fields.append(("Declared tools", _render_declared_tools(profile.agent)))
    fields += [
        ("Actual tools", Group(_render_toolset(profile.tools), *_render_differences(config, profile))),
        *_iter_setting_fields(profile),
        ("Context", Group(*_render_startup_costs(profile))),
        ("Description", _render_description(profile.agent)),
    ]
    return Group(*rows, render_fields(fields))


def _render_headline(config: Config, profile: SubagentProfile) -> Text:
    subagent = profile.agent
    if profile.is_main:
        state = ("runs the main conversation", styles.GOOD)
    elif profile.unlisted_diagnostic:
        state = ("is not available to Claude", styles.BAD)
    else:
        state = ("is available to Claude", styles.GOOD)
    location = "" if subagent.is_built_in else build_text(" from ", render_location(config, subagent.source))
    return build_text((subagent.name, styles.STRONG), f", a {subagent.source.scope} agent", location, ", ", state, ".")


def _render_diagnostic(
    config: Config, profile: SubagentProfile, diagnostic: Diagnostic, message: str | None = None
) -> Text:
    """Return `diagnostic` as running text, with `message` in place of its own if given.

    A location in the subagent's own file is only a line number.
    """
    text = build_text(message or diagnostic.message)
    source = diagnostic.source
    if source and source.path != profile.agent.source.path:
        text = build_text(text, " ", render_location(config, source))
    elif source and source.line:
        text = build_text(text, " ", render_link(f"line\N{NO-BREAK SPACE}{source.line}", source, styles.LOCATION))
    return build_text(text, FIX_PREFIX, diagnostic.fix) if diagnostic.fix else text


def _render_write_access(write_access: WriteAccess) -> RenderableType:
    """Return whether the subagent can change files, with which tools, and the explanation of each method."""
    methods = list(write_access.methods)
    if write_access.answer == "yes":
        methods = [method for method in methods if method.approval is not ApprovalLevel.UNKNOWN]
    tools = [tool for method in methods if method.approval is not ApprovalLevel.BLOCKED for tool in method.tools]
    if tools:
        cause = f", through {join_words(tools)}."
    elif write_access.methods:
        cause = ", its writes are denied."
    else:
        cause = ", it has no tool that writes."
    summary = build_text(_WRITE_ACCESS_LABELS[write_access.answer], cause)
    if len({method.explanation for method in methods}) == 1:
        return Group(summary, build_text(methods[0].explanation))
    rows = [render_hanging((f"{method.category}:", styles.MUTED), build_text(method.explanation)) for method in methods]
    return Group(summary, *rows)


def _render_declared_tools(subagent: Subagent) -> Text:
    """Return the `tools` and `disallowedTools` of `subagent` as its definition has them."""
    if subagent.tools is None:
        text = render_muted("not set, so it inherits all tools")
    else:
        allowed = ", ".join(entry.text for entry in parse_tool_entries(subagent.tools))
        text = build_text(allowed) if allowed else render_muted("none")
    disallowed = ", ".join(entry.text for entry in parse_tool_entries(subagent.disallowed_tools))
    return build_text(text, ("; disallowed: ", styles.MUTED), disallowed) if disallowed else text


def _render_toolset(toolset: Toolset) -> Text:
    core_tools = [tool for tool in CORE_TOOLS if tool in toolset]
    other_tools = [tool for tool in toolset.names if tool not in CORE_TOOLS]
    if len(other_tools) > MAX_OTHER_TOOL_COUNT:
        other_tools = [format_count(len(other_tools), "other tool")]
    mcp_tools = ["all MCP tools" if entry == ALL_MCP_TOOLS else entry for entry in toolset.mcp]
    return build_text((", ".join([*core_tools, *other_tools, *mcp_tools]) or "no tools", styles.STRONG))


def _render_differences(config: Config, profile: SubagentProfile) -> Iterator[RenderableType]:
    """Yield the differences between the declared and the resolved tools. Those with the same cause share a row."""
    groups: dict[tuple[ToolDifferenceKind, str], list[ToolDifference]] = {}
    for difference in profile.tools.differences:
        groups.setdefault((difference.kind, format_clause(difference.reason)), []).append(difference)
    for (kind, clause), differences in groups.items():
        diagnostic = differences[0].reason
        tools = dict.fromkeys(difference.tool for difference in differences)
        message = diagnostic.message
        if len(tools) > 1 and isinstance(diagnostic.template, ToolMessage):
            message = f"{join_words(tools)} are {clause}"
        mark = TOOL_CHANGE_MARKS.get(kind, TOOL_CHANGE_MARKS[ToolDifferenceKind.DROPPED])
        yield render_hanging(mark, _render_diagnostic(config, profile, diagnostic, message))


def _iter_setting_fields(profile: SubagentProfile) -> Iterator[Field]:
    subagent = profile.agent
    yield "Model", render_muted("inherited from the session") if profile.model == INHERIT else build_text(profile.model)
    if profile.ignored_mode_cause:
        mode_origin = f". Its own {subagent.permission_mode} is ignored: {profile.ignored_mode_cause.message}."
    else:
        mode_origin = ", set by permissionMode" if profile.has_own_mode else ", inherited from the session"
    yield "Mode", build_text(profile.mode.name, (mode_origin, styles.MUTED))
    if subagent.is_isolated:
        caveat = ("; a shell command can still change your checkout", styles.MUTED)
        yield "Isolation", build_text("its own git worktree", caveat)
    if subagent.memory:
        yield "Memory", build_text(subagent.memory)
    if profile.preloads:
        names = [
            build_text(preload.name, ("" if preload.skill else " (skipped)", styles.BAD))
            for preload in profile.preloads
        ]
        yield "Preloads", Text(", ").join(names)


def _render_startup_costs(profile: SubagentProfile) -> Iterator[Text]:
    """Yield the total token count that `profile` starts with, then each of its parts."""
    total = f"{format_tokens(profile.startup_token_count)} tokens"
    yield build_text(total, (" at its start, plus Claude Code's system prompt and the task", styles.MUTED))
    for cost in profile.startup_costs:
        name = render_link(cost.name, cost.location) if cost.location else cost.name
        yield build_text((format_tokens(cost.token_count).rjust(6), styles.MUTED), " ", name)
    if not profile.is_main and (note := _OMITTED_INSTRUCTIONS_NOTES.get(profile.agent.instructions)):
        yield build_text((note, styles.WARN))


def _render_description(subagent: Subagent) -> Text:
    description = truncate(collapse_whitespace(subagent.description), MAX_DESCRIPTION_LENGTH)
    return build_text(description) if description else render_muted("none, so Claude sees only its name")
