"""Everything that the configuration puts into context before the first prompt, and the total that all commands show."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.claude.instructions.results import LoadReason
from ctxbench.claude.skills.listing import SkillListing, build_skill_listing
from ctxbench.claude.skills.skill import SkillKind
from ctxbench.claude.system_prompt import framing
from ctxbench.claude.system_prompt.prompt_file import PromptFileKind
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import SentText
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.workspace import Workspace


class BudgetItemKind(StrEnum):
    """What a `BudgetItem` is. The values appear in JSON output."""

    INSTRUCTIONS = "instructions"
    MEMORY = "memory"
    FRAMING = "framing"
    OUTPUT_STYLE = "output-style"
    AGENT_PROMPT = "agent-prompt"
    AGENT_MEMORY = "agent-memory"
    SKILL = "skill"
    SUBAGENT = "subagent"
    MCP_SERVER = "mcp-server"
    HOOK = "hook"


class BudgetItem(Struct, frozen=True, eq=False):
    """One file, listing entry or other text. Both counts are None if the size is known only at run time."""

    kind: BudgetItemKind
    name: str
    source: SourceLocation | None
    character_count: int | None = None
    token_count: int | None = None
    document: InstructionDocument | None = None
    """The content, if the item is a Markdown file."""


class LaunchBudget(Struct, frozen=True):
    """The items of one launch, without what Claude Code sends when nothing is configured."""

    items: tuple[BudgetItem, ...]
    skill_listing: SkillListing

    @property
    def token_count(self) -> int:
        """The estimated tokens of all items whose size is known."""
        return self.count_tokens(*BudgetItemKind)

    def count_tokens(self, *kinds: BudgetItemKind) -> int:
        """Return the estimated tokens of the items of `kinds`."""
        return sum(item.token_count or 0 for item in self.items if item.kind in kinds)


def get_launch_budget(workspace: Workspace) -> LaunchBudget:
    """Return the budget of the main conversation in `workspace`, which is computed once."""
    return workspace.get_derived(_build_launch_budget)


def _build_launch_budget(workspace: Workspace) -> LaunchBudget:
    config = workspace.config
    launch = Conversation(workspace).launch()
    skill_listing = build_skill_listing(config, launch.skills)
    items = (
        *_iter_instruction_items(config, launch),
        *_iter_output_style_items(workspace),
        *_iter_main_agent_items(workspace),
        *_iter_listing_items(config, launch, skill_listing),
        *_iter_unknown_items(workspace, launch),
    )
    return LaunchBudget(items, skill_listing)


def _build_item(
    config: Config,
    kind: BudgetItemKind,
    name: str,
    source: SourceLocation | None,
    sent_text: SentText,
    document: InstructionDocument | None = None,
) -> BudgetItem:
    token_count = sent_text.estimate_tokens(config.tokenizer)
    return BudgetItem(kind, name, source, sent_text.character_count, token_count, document)


def _iter_instruction_items(config: Config, launch: StepResult) -> Iterator[BudgetItem]:
    for instruction in launch.loaded:
        name = config.format_path(instruction.path)
        yield BudgetItem(
            kind=BudgetItemKind.MEMORY if instruction.load_reason is LoadReason.MEMORY else BudgetItemKind.INSTRUCTIONS,
            name=name,
            source=SourceLocation(instruction.path, None, instruction.scope),
            character_count=framing.measure_instruction(instruction, instruction.path).character_count,
            # With the relative path, the total is the same in every checkout, and in the clones that `diff` compares.
            token_count=framing.measure_instruction(instruction, name).estimate_tokens(config.tokenizer),
            document=instruction.document,
        )
    if any(instruction.load_reason is not LoadReason.MEMORY for instruction in launch.loaded):
        preamble = SentText(added_length=framing.INSTRUCTION_PREAMBLE_LENGTH)
        yield _build_item(config, BudgetItemKind.FRAMING, "Claude Code's preamble", None, preamble)


def _iter_output_style_items(workspace: Workspace) -> Iterator[BudgetItem]:
    config, style = workspace.config, workspace.output_styles.active_style
    sent_text = framing.measure_output_style(style)
    if not style.is_built_in:
        document = _read_document(config, style.source.path, style.frontmatter.body.strip())
        yield _build_item(config, BudgetItemKind.OUTPUT_STYLE, style.name, style.source, sent_text, document)
    elif sent_text.character_count:
        source = workspace.output_styles.selection_reason.source
        yield _build_item(config, BudgetItemKind.OUTPUT_STYLE, style.name, source, sent_text)


def _iter_main_agent_items(workspace: Workspace) -> Iterator[BudgetItem]:
    """Yield the prompt and the memory of the custom agent that runs the main conversation, if there is one."""
    config, agent = workspace.config, workspace.subagents.main_agent
    if agent is None or agent.is_built_in:
        return
    is_file = bool(agent.frontmatter.body)  # An agent from `--agents` has no file.
    document = _read_document(config, agent.source.path, agent.prompt) if is_file else None
    yield _build_item(config, BudgetItemKind.AGENT_PROMPT, agent.name, agent.source, SentText(agent.prompt), document)
    if not framing.has_memory(config, agent):
        return
    guide = SentText(added_length=framing.AGENT_MEMORY_GUIDE_LENGTH)
    yield _build_item(
        config, BudgetItemKind.AGENT_MEMORY, "Claude Code's memory guide", agent.locate_key("memory"), guide
    )
    for file in workspace.get_loaded_prompt_files():
        if file.kind is PromptFileKind.AGENT_MEMORY:
            name = config.format_path(file.source.path)
            document = _read_document(config, file.source.path, file.text)
            yield _build_item(config, BudgetItemKind.AGENT_MEMORY, name, file.source, SentText(file.text), document)


def _iter_listing_items(config: Config, launch: StepResult, listing: SkillListing) -> Iterator[BudgetItem]:
    for skill in launch.skills:
        if skill.kind is not SkillKind.BUNDLED:
            yield _build_item(config, BudgetItemKind.SKILL, skill.name, skill.source, listing.measure_line(skill))
    for subagent in launch.subagents:
        if not subagent.is_built_in:
            line = framing.measure_subagent_line(config, subagent)
            yield _build_item(config, BudgetItemKind.SUBAGENT, subagent.name, subagent.source, line)


def _iter_unknown_items(workspace: Workspace, launch: StepResult) -> Iterator[BudgetItem]:
    """Yield the MCP servers and SessionStart hooks, whose text cannot be known without running them."""
    for server in workspace.mcp.servers:
        if server.can_start:
            yield BudgetItem(BudgetItemKind.MCP_SERVER, server.name, server.source)
    for run in launch.hook_runs:
        if run.hook.event.name == "SessionStart":
            yield BudgetItem(BudgetItemKind.HOOK, run.hook.event.name, run.hook.source)


def _read_document(config: Config, path: str, sent_text: str) -> InstructionDocument:
    return InstructionDocument(path, config.files.read_text_or_empty(path), sent_text)
