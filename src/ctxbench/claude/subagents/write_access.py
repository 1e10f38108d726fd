"""Whether a subagent can change files, decided by evaluating a sample write for each tool that could make one."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.subagents.tool_resolution import ALL_MCP_TOOLS, Toolset
from ctxbench.claude.tools import EDITING_TOOLS, SHELL_TOOLS, SUBJECT_FIELDS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import join_path
from ctxbench.core.text import format_count

_SAMPLE_FILE = "ordinary-file.txt"
_SAMPLE_COMMANDS = (f"touch {_SAMPLE_FILE}", f"echo x > {_SAMPLE_FILE}")


class ApprovalLevel(StrEnum):
    """The approval that a write needs, from least to most restrictive."""

    UNPROMPTED = "no prompt"
    CLASSIFIER = "auto mode decides"
    ASKS = "asks"
    ALLOW_RULES = "allow rules only"
    UNKNOWN = "unknown"
    BLOCKED = "blocked"


class WriteMethod(Struct, frozen=True):
    """A group of tools through which a subagent could change files."""

    category: str
    """One of "edits", "shell", "subagents" and "MCP"."""
    tools: tuple[str, ...]
    approval: ApprovalLevel
    explanation: str
    source: SourceLocation | None = None
    """The rule or the setting that determines `approval`."""


class WriteAccess(Struct, frozen=True):
    """All the ways in which one subagent could change files."""

    methods: tuple[WriteMethod, ...]
    """The methods, least restricted first."""

    @property
    def answer(self) -> str:
        """Whether the subagent can change files: "yes", "maybe" or "no"."""
        levels = {method.approval for method in self.methods} - {ApprovalLevel.BLOCKED}
        if not levels:
            return "no"
        return "maybe" if levels <= {ApprovalLevel.UNKNOWN, ApprovalLevel.ALLOW_RULES} else "yes"


def analyze_write_access(toolset: Toolset, policy: PermissionPolicy) -> WriteAccess:
    """Return the write access of a subagent that has `toolset`. `policy` must be in the subagent's own mode."""
    if toolset.failure:
        return WriteAccess(())
    return WriteAccess(tuple(sorted(_iter_write_methods(toolset, policy), key=_rank_by_restriction)))


def _rank_by_restriction(method: WriteMethod) -> int:
    return list(ApprovalLevel).index(method.approval)


def _iter_write_methods(toolset: Toolset, policy: PermissionPolicy) -> Iterator[WriteMethod]:
    for category, category_tools in (("edits", EDITING_TOOLS), ("shell", SHELL_TOOLS)):
        if tools := tuple(tool for tool in category_tools if tool in toolset):
            methods = (_evaluate_method(category, tools, tool, policy) for tool in tools)
            yield min(methods, key=_rank_by_restriction)
    if "Agent" in toolset:
        explanation = "It can start another agent, which draws on the whole pool and not on this one's tools."
        yield WriteMethod("subagents", ("Agent",), ApprovalLevel.UNKNOWN, explanation)
    if toolset.mcp:
        subject = "any MCP server of the session" if ALL_MCP_TOOLS in toolset.mcp else "these MCP tools"
        yield WriteMethod("MCP", toolset.mcp, ApprovalLevel.UNKNOWN, f"What {subject} can change is not known here.")


@lru_cache(maxsize=64)
def _evaluate_method(category: str, tools: tuple[str, ...], tool: str, policy: PermissionPolicy) -> WriteMethod:
    """Return the method that consists of `tools`, with the approval that a sample write with `tool` needs."""
    result = _evaluate_sample_write(tool, policy)
    cause = f"by {result.rule.display_text}" if result.rule else f"in {policy.mode.name} mode"
    if result.decision is Decision.ALLOW:
        explanation = f"A plain write in the project needs no prompt, {cause}."
        return WriteMethod(category, tools, ApprovalLevel.UNPROMPTED, explanation, result.reason.source)

    scoped_rules = policy.tool_index.get_scoped_rules("Bash" if tool in SHELL_TOOLS else "Edit")
    allow_rules = [rule for rule in scoped_rules if rule.effect is Decision.ALLOW]
    source = allow_rules[0].source if allow_rules else result.reason.source
    if result.decision is Decision.ASK:
        if result.uses_classifier:
            approval, explanation = ApprovalLevel.CLASSIFIER, "A write needs the classifier's approval."
        else:
            approval, explanation = ApprovalLevel.ASKS, "A write needs your approval."
        if allow_rules:
            rule_count = format_count(len(allow_rules), "allow rule")
            explanation += f" What the {rule_count} for it cover, such as {allow_rules[0].display_text}, needs none."
        return WriteMethod(category, tools, approval, explanation, source)

    if result.rule and not result.rule.is_bare:  # A rule for one command or path does not decide the others.
        approval = ApprovalLevel.UNKNOWN
    else:
        approval = ApprovalLevel.ALLOW_RULES if allow_rules else ApprovalLevel.BLOCKED
    exception = f", but for what allow rules such as {allow_rules[0].display_text} cover" if allow_rules else ""
    return WriteMethod(category, tools, approval, f"A write to an ordinary file is denied {cause}{exception}.", source)


def _evaluate_sample_write(tool: str, policy: PermissionPolicy) -> PermissionResult:
    """Return the most permissive result for writing an unprotected file in the working directory with `tool`."""
    if tool in SHELL_TOOLS:
        tool_inputs = [{"command": command} for command in _SAMPLE_COMMANDS]
    else:
        tool_inputs = [{SUBJECT_FIELDS[tool]: join_path(policy.config.env.cwd, _SAMPLE_FILE)}]
    results = (evaluate_permission(ToolCall(tool, tool_input), policy) for tool_input in tool_inputs)
    return min(results, key=lambda result: list(Decision).index(result.decision))
