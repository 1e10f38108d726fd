"""Diagnostics that explain the availability and the tools of a subagent. `check` reports none of them as a finding."""

from ctxbench.claude.permissions.reasons import ToolMessage
from ctxbench.core.diagnostics import DiagnosticCode, Message


class NotASubagent(DiagnosticCode):
    """A file in an agents directory that was probably not intended as a subagent, such as a README."""

    code = "not-an-agent"

    NO_FRONTMATTER = Message(
        "Not an agent: it has no frontmatter.",
        'If it is meant as one, start it with a "---" block that has a name and a description.',
    )
    NO_REQUIRED_KEYS = Message("Not an agent: its frontmatter has no name and no description.", NO_FRONTMATTER.fix)


class DeniedSubagent(DiagnosticCode):
    """A deny rule removes the subagent from the listing."""

    code = "agent-denied"

    BY_RULE = Message("Not available: the deny rule {rule} removes it from the list of subagents.")


class RestrictedSubagent(DiagnosticCode):
    """The `Agent(...)` entry of the main agent does not include the subagent."""

    code = "agent-out-of-reach"

    BY_MAIN_AGENT = Message("Not available: the main agent {main_agent} may start only {allowed_names:and}.")


class AmbiguousSubagent(DiagnosticCode):
    """Several subagents match the requested type."""

    code = "ambiguous-agent"

    SEVERAL_MATCHES = Message('"{name}" could be {candidates:or}.')


class UnknownSubagent(DiagnosticCode):
    """No subagent matches the requested type."""

    code = "unknown-agent"

    UNDEFINED = Message('No agent is named "{name}".')
    TYPO = Message(UNDEFINED.text, "Did you mean {suggestion}?")


class SubagentToolNote(DiagnosticCode):
    """A difference between the declared and the effective tools that is not a defect of the definition."""

    code = "agent-tools"

    MAIN_ONLY = ToolMessage("dropped: only the main conversation gets it.")
    NEEDS_PLAN_MODE = ToolMessage("dropped: it needs permissionMode: plan.")
    FOREGROUND_ONLY = ToolMessage("dropped: a subagent in the background does not get it.")
    MAX_DEPTH = ToolMessage("dropped: subagents can be nested only {depth} deep.")
    SEARCHES_WITH_SHELL = ToolMessage("dropped: an agent with Bash searches through the shell.")
    CONDITIONAL = ToolMessage("dropped here: only some releases and setups have it.")
    DENIED = ToolMessage("removed by the deny rule {rule}.")
    DISALLOWED = ToolMessage("removed by disallowedTools.")
    EXCLUDED_FROM_BUILT_IN = ToolMessage("not part of this built-in agent.")
    ADDED_BY_MEMORY = ToolMessage("added by memory, for use outside the memory directory too.")
