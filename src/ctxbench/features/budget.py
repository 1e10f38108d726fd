"""The launch budget as a tree: groups of items, and the headings of each file."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.instructions.document import InstructionDocument, MarkdownText
from ctxbench.claude.instructions.sections import Section, list_sections, walk_sections
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import Tokenizer, estimate_tokens
from ctxbench.simulation.launch_budget import BudgetItem, BudgetItemKind, LaunchBudget

_KINDS_BY_GROUP_TITLE = frozendict(
    {
        "CLAUDE.md and rules": (BudgetItemKind.INSTRUCTIONS, BudgetItemKind.FRAMING),
        "Auto memory": (BudgetItemKind.MEMORY,),
        "Output style": (BudgetItemKind.OUTPUT_STYLE,),
        "Main agent": (BudgetItemKind.AGENT_PROMPT, BudgetItemKind.AGENT_MEMORY),
        "Skill listing": (BudgetItemKind.SKILL,),
        "Subagent listing": (BudgetItemKind.SUBAGENT,),
        "Known only at run time": (BudgetItemKind.MCP_SERVER, BudgetItemKind.HOOK),
    }
)


class SectionCost(Struct, frozen=True):
    """The size of one heading with its text, which includes `subsections`."""

    title: str
    line: int
    character_count: int
    token_count: int
    subsections: tuple[SectionCost, ...]


class BudgetNode(Struct, frozen=True, eq=False):
    """A group, an item or a section. `token_count` includes the children, and is None if the size is unknown."""

    key: tuple[str, ...]
    """Identifies the node across reloads. It starts with the key of the parent."""
    name: str
    token_count: int | None
    source: SourceLocation | None
    children: tuple[BudgetNode, ...]
    kind: BudgetItemKind
    """The kind of the item that the node is or belongs to. For a group, the kind of its largest item."""

    @property
    def depth(self) -> int:
        """0 for a group, 1 for an item, and more for a section."""
        return len(self.key) - 1

    @property
    def is_listing(self) -> bool:
        """Whether the node is the group of the skills or of the subagents."""
        return not self.depth and self.kind in (BudgetItemKind.SKILL, BudgetItemKind.SUBAGENT)


def measure_sections(item: BudgetItem, tokenizer: Tokenizer) -> tuple[SectionCost, ...]:
    """Return the outermost sections of the text of `item` that is sent, with their tokens under `tokenizer`."""
    document = item.document
    if document is None:
        return ()
    is_sent_whole = document.text == document.markdown.text.strip()
    sent_markdown = document.markdown if is_sent_whole else MarkdownText(document.text)
    # Removing comments or the end of a file keeps the order of the headings.
    heading_lines = _iter_heading_lines(document)

    def measure_section(section: Section) -> SectionCost:
        text = sent_markdown.text[section.start : section.end]
        line = next(heading_lines, document.to_file_line(0))
        subsections = tuple(map(measure_section, section.subsections))
        return SectionCost(section.title, line, len(text), estimate_tokens(text, tokenizer), subsections)

    return tuple(map(measure_section, list_sections(sent_markdown)))


def build_budget_tree(budget: LaunchBudget, tokenizer: Tokenizer) -> tuple[BudgetNode, ...]:
    """Return the non-empty groups of `budget`. Items are sorted by size, and sections keep the order of their file."""
    groups = []
    for title, kinds in _KINDS_BY_GROUP_TITLE.items():
        items = sorted((item for item in budget.items if item.kind in kinds), key=lambda item: -(item.token_count or 0))
        if items:
            children = tuple(_build_item_node(title, item, tokenizer) for item in items)
            token_count = None if items[0].token_count is None else budget.count_tokens(*kinds)
            groups.append(BudgetNode((title,), title, token_count, None, children, items[0].kind))
    return tuple(groups)


def _iter_heading_lines(document: InstructionDocument) -> Iterator[int]:
    """Yield the line in the file of each heading of `document`, in order."""
    markdown = document.markdown
    for _, section in walk_sections(list_sections(markdown)):
        yield document.to_file_line(markdown.text.count("\n", 0, section.start))


def _build_item_node(group_title: str, item: BudgetItem, tokenizer: Tokenizer) -> BudgetNode:
    key = (group_title, f"{item.name} {item.source}")
    sections = measure_sections(item, tokenizer)
    if len(sections) == 1:  # A title over the whole file would only repeat the file's row.
        sections = sections[0].subsections
    return BudgetNode(
        key, item.name, item.token_count, item.source, _build_section_nodes(key, item, sections), item.kind
    )


def _build_section_nodes(
    parent_key: tuple[str, ...], item: BudgetItem, sections: Sequence[SectionCost]
) -> tuple[BudgetNode, ...]:
    nodes = []
    for index, section in enumerate(sections):
        key = (*parent_key, f"{index} {section.title}")
        source = item.source.with_line(section.line) if item.source else None
        children = _build_section_nodes(key, item, section.subsections)
        nodes.append(BudgetNode(key, section.title, section.token_count, source, children, item.kind))
    return tuple(nodes)
