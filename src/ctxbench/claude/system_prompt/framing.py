"""The size of the wording that Claude Code puts around the configuration's text, measured on 2.1.361.

Only the lengths are kept. Each includes the line breaks that separate a part from the next.
"""

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.launch import explain_memory_disabled
from ctxbench.claude.instructions.reasons import LoadedAsMemory
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.claude.subagents.tool_resolution import MEMORY_TOOLS
from ctxbench.claude.system_prompt.output_styles import DEFAULT_STYLE_NAME, OutputStyle
from ctxbench.core.diagnostics import Scope
from ctxbench.core.text import SentText

INSTRUCTION_PREAMBLE_LENGTH = 232
"""The text around all instruction files, which is sent only if there is one."""
AGENT_MEMORY_GUIDE_LENGTH = 12_950
"""The directions on keeping a memory that an agent with `memory` gets, whether or not it has an index."""

_PROJECT_HEADER_LENGTH = 67
_HEADER_LENGTHS_BY_SCOPE = frozendict({Scope.MANAGED: 60, Scope.USER: 71, Scope.LOCAL: 71})
_MEMORY_HEADER_LENGTH = 212
_MEMORY_LINE_PREFIX_LENGTH = 2
_MEMORY_TRUNCATION_NOTE_LENGTH = 216
_STYLE_FRAMING_LENGTH = 142
_BUILT_IN_STYLE_LENGTHS = frozendict(
    {DEFAULT_STYLE_NAME: 0, "Proactive": 1506, "Concise": 1540, "Explanatory": 1187, "Learning": 5046}
)


def measure_instruction(instruction: LoadedInstruction, header_path: str) -> SentText:
    """Return `instruction` as it is sent at launch, under a header that names it as `header_path`."""
    if instruction.load_reason is LoadReason.MEMORY:
        added_length = _MEMORY_HEADER_LENGTH + _MEMORY_LINE_PREFIX_LENGTH * instruction.document.line_count
        if instruction.diagnostic.template is not LoadedAsMemory.AT_LAUNCH:
            added_length += _MEMORY_TRUNCATION_NOTE_LENGTH
    else:
        added_length = _HEADER_LENGTHS_BY_SCOPE.get(instruction.scope, _PROJECT_HEADER_LENGTH)
    return SentText(header_path + instruction.text, added_length)


def measure_output_style(style: OutputStyle) -> SentText:
    """Return what selecting `style` adds. The name of a custom style is sent in a heading and in a reminder."""
    if style.is_built_in:
        return SentText(added_length=_BUILT_IN_STYLE_LENGTHS[style.name])
    return SentText(style.name * 2 + style.frontmatter.body.strip(), _STYLE_FRAMING_LENGTH)


def measure_subagent_line(config: Config, subagent: Subagent) -> SentText:
    """Return the line of `subagent` in the subagent listing under `config`."""
    return SentText(f"- {subagent.name}: {subagent.description} (Tools: {_format_tools(config, subagent)})\n")


def has_memory(config: Config, subagent: Subagent) -> bool:
    """Return whether the `memory` field of `subagent` takes effect under `config`."""
    return bool(subagent.memory) and not explain_memory_disabled(config)


def _format_tools(config: Config, subagent: Subagent) -> str:
    """Return the tools of `subagent` as the listing shows them, which is as written and not as resolved."""
    if not subagent.tools or "*" in subagent.tools:
        disallowed_tools = ", ".join(subagent.disallowed_tools)
        return f"All tools except {disallowed_tools}" if disallowed_tools else "All tools"
    tools = list(subagent.tools)
    if has_memory(config, subagent):
        tools += (tool for tool in MEMORY_TOOLS if tool not in subagent.tools)
    return ", ".join(tool for tool in tools if tool not in subagent.disallowed_tools) or "None"
