"""The repository's Markdown files that the model reads, scanned for code spans, links and shell commands.

Only fences, comments and spans matter to the checks, so this module does not load a Markdown parser.
"""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property, lru_cache

from msgspec import Struct

from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.claude.config.file_names import get_suffix
from ctxbench.claude.config.frontmatter import PARSED_FILE_CACHE_SIZE, Frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.core.codes.instructions import HiddenAgentsMd, PastLimit
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_parent, is_within
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.load_status.status import LoadStatus
from ctxbench.simulation.workspace import Workspace

MAX_SCANNED_LINE_LENGTH = 2000
MAX_STALE_REFERENCE_COUNT = 100
"""The maximum number of missing paths, and of missing tasks, that is reported for one file."""

_MAX_SENTENCE_LENGTH = 300
_PROSE_SUFFIXES = ("md", "txt", "")
_SHELL_LANGUAGES = ("", "bash", "sh", "shell", "zsh", "console", "terminal")
_FENCE = define_regex(r"[ \t>]*+(?:[-*] ++|\d+\. ++)?(`{3,}+|~{3,}+)[ \t]*+([^`]*)$")
_SPAN_OR_LINK = define_regex(r"""`(?<!``)([^`]{2,300}+)`(?!`)|\]\(<?([^\s()<>]{1,300})>?(?: "[^"]{0,200}")?\)""")
_SENTENCE_END = define_regex(r"(?<!e\.g)(?<!i\.e)\. ")

# The following patterns match wording which shows that the author does not claim that a name exists.
# An example marker applies to the rest of its sentence.
_EXAMPLE_BEFORE = define_regex(
    r"\b(?:e\.g|examples?|such as|like|for instance|optional(?:ly)?|either|bad|wrong|old|former\w*|previous\w*"
    r"|was|were|removed|deleted|replaced|renamed|(?:moved|migrated) from|one \w+ per|nam(?:ed|ing)|pattern|convention"
    r"|upstream|legacy (?:repo|project|install|version)\w*)\b|❌|…\W*→"
)
# A condition or a negation applies only to its own clause: "If tests fail, run `make doctor`" does claim the target.
_CONDITION_BEFORE = define_regex(
    r"\b(?:if|unless|add (?:a|an)|no|avoid|instead of|rather than"
    r"|(?:not|never|don't)(?!\W+(?:hand-|manually )?(?:edit|modify|change|forget|skip)))\b"
)
_CONDITION_AFTER = define_regex(
    r"\b(?:if (?:it |one |they )?(?:exists?|present|any|available)|no longer|not exist|removed|renamed|deprecated"
    r"|is gone|planned|instead)\b"
)
# These mark a file that is yet to be created. Next to a command, they only describe what the command does.
_CREATION_BEFORE = define_regex(
    r"\b(?:(?:creat|generat|writ|sav|produc|renam|remov|delet|replac)\w+|output\w*|emit\w*|scaffold\w*|copy)\b"
    r"|\b(?:new(?: \w+){0,2}|or)\W*$"
)
_CREATION_AFTER = define_regex(r"\b(?:if needed|optional|generated|created|git-?ignored|deleted)\b|^…\W*(?:or\b|→|->)")
# A comma in a list of names does not end a clause, and neither does a colon.
_CLAUSE_END = define_regex(r"(?<=[\w)…*])[,;] (?=(?!and\b|or\b)\w)")
_PLACEHOLDER = define_regex(
    r"(?:^|[/_.:-])(?:foo|bar|baz|my|your|some|example|sample|name|filename|x{1,9}|xyz|abc)(?:$|[/_.:-])"
    r"|(?:^|[/_.:-])(?:entity|file|path)(?:$|[/.:])"
    r"|(?:^|/)(?:[Mm]y|[Yy]our|Foo|Some|Example|New)[A-Z.]|Name\b|XXX|YYYY|NNN|\.\.\."
    r"|(?:^|[/_-])(?:v?(?:[XN]|\d+)(?:[._-](?:\d+|[XYZN]))*[._-][XYZN]|v[XN]|X|N{1,2}|XX|VERSION|DATE|SLUG)(?=$|[/_.-])"
)


class MentionKind(Enum):
    """The Markdown syntax in which a `Mention` is written."""

    SPAN = "span"
    LINK = "link"
    COMMAND = "command"


class MarkdownLine(Struct, frozen=True):
    """A non-blank line outside comments."""

    number: int
    text: str
    fence: int = 0
    """The number of the line that opens the enclosing code block, or 0 outside code blocks."""
    language: str = ""


class Mention(Struct, frozen=True):
    """A code span, a link target or a line of a shell block, which may name something in the repository."""

    kind: MentionKind
    text: str
    line: MarkdownLine
    start: int = 0
    """The offset of the mention in `line.text`."""

    @property
    def before(self) -> str:
        """The part of the sentence before the mention, with each span and link replaced by `…`."""
        text = self.line.text[: self.start][-_MAX_SENTENCE_LENGTH:]
        return _SPAN_OR_LINK.sub("…", _SENTENCE_END.split(text)[-1])

    @property
    def after(self) -> str:
        """The part of the sentence from the mention on, with each span and link replaced by `…`."""
        text = self.line.text[self.start :][:_MAX_SENTENCE_LENGTH]
        return _SPAN_OR_LINK.sub("…", _SENTENCE_END.split(text)[0])


class _Block(Struct, frozen=True):
    """Consecutive lines that are all prose or all in one code block. For `fence`, see `MarkdownLine`."""

    first_line: int
    rows: list[str]
    fence: int = 0
    language: str = ""

    def list_lines(self) -> list[MarkdownLine]:
        return [
            MarkdownLine(number, text, self.fence, self.language)
            for number, row in enumerate(self.rows, self.first_line)
            if row and (text := row[:MAX_SCANNED_LINE_LENGTH].rstrip())
        ]


class MarkdownText:
    """The Markdown `text`, which starts at line `first_line` of its file."""

    def __init__(self, text: str, first_line: int) -> None:
        self.content = text
        self._rows = text.split("\n")
        self._first_line = first_line

    @property
    def lines(self) -> list[MarkdownLine]:
        """All lines, including those in code blocks."""
        return [*block.list_lines() for block in self._blocks]

    @cached_property
    def prose_lines(self) -> list[MarkdownLine]:
        """The lines outside code blocks."""
        return [*block.list_lines() for block in self._blocks if not block.fence]

    def find_prose_lines(self, substring: str, other_substring: str) -> list[MarkdownLine]:
        """Return those of `prose_lines` that contain either substring, without building the others."""
        return [
            MarkdownLine(number, row[:MAX_SCANNED_LINE_LENGTH].rstrip())
            for block in self._blocks
            if not block.fence
            for number, row in enumerate(block.rows, block.first_line)
            if substring in row or other_substring in row
        ]

    @cached_property
    def shell_lines(self) -> list[MarkdownLine]:
        """The lines in code blocks that have a shell language or none."""
        return [*block.list_lines() for block in self._blocks if block.fence and block.language in _SHELL_LANGUAGES]

    @cached_property
    def mentions(self) -> list[Mention]:
        """The code spans and link targets in the prose. A span that is the label of a link is left out."""
        mentions = []
        for line in self.find_prose_lines("`", "]("):
            for match in _SPAN_OR_LINK.finditer(line.text):
                span_text, link_target = match.groups()
                if link_target:
                    mentions.append(Mention(MentionKind.LINK, link_target, line, match.start()))
                elif not line.text.startswith("](", match.end()):
                    mentions.append(Mention(MentionKind.SPAN, span_text, line, match.start()))
        return mentions

    def get_column_title(self, mention: Mention) -> str:
        """Return the title of the table column that contains `mention`, or an empty string outside a table."""
        index = mention.line.number - self._first_line
        if not mention.line.text.lstrip().startswith("|"):
            return ""
        while index > 0 and self._rows[index - 1].lstrip().startswith("|"):
            index -= 1
        titles = self._rows[index].split("|")
        column = mention.line.text.count("|", 0, mention.start)
        return titles[column].strip() if column < len(titles) else ""

    @cached_property
    def _blocks(self) -> list[_Block]:
        """The text split at code fences, without the fences and without HTML comments."""
        rows = self._rows
        blocks = []
        start, opening_marker, fence, language = 0, "", 0, ""
        candidate_indexes = [index for index, row in enumerate(rows) if "```" in row or "<!--" in row or "~~~" in row]
        for index in candidate_indexes:
            match = _FENCE.match(rows[index][:MAX_SCANNED_LINE_LENGTH].rstrip())
            marker, info_string = match.groups() if match else ("", "")
            opens_comment = not fence and rows[index].lstrip().startswith("<!--")
            opens_fence = not fence and marker
            closes_fence = fence and marker.startswith(opening_marker) and not info_string
            if index < start or not (opens_comment or opens_fence or closes_fence):
                continue
            blocks.append(_Block(self._first_line + start, rows[start:index], fence, language))
            start, fence, language = index + 1, 0, ""
            if opens_comment:
                start = next((end + 1 for end in range(index, len(rows)) if "-->" in rows[end]), len(rows))
            elif opens_fence:
                opening_marker = marker
                fence = self._first_line + index
                language = info_string.partition(" ")[0].lower()
        blocks.append(_Block(self._first_line + start, rows[start:], fence, language))
        return blocks


class MarkdownFile(Struct, frozen=True, eq=False):
    """An instruction file, a skill, a command or a subagent in the repository."""

    source: SourceLocation
    text: MarkdownText
    directory: str
    """The real directory of the file, against which its links resolve."""
    base_directory: str
    """The directory that the file applies to."""
    load_status: LoadStatus | None = None
    """None for a skill, a command or a subagent."""

    def locate(self, mention: Mention) -> SourceLocation:
        """Return the location of `mention` in this file."""
        return self.source.with_line(mention.line.number)


def iter_instruction_markdown(workspace: Workspace) -> Iterator[MarkdownFile]:
    """Yield the repository's instruction files that load.

    An AGENTS.md that a CLAUDE.md hides is included: other tools read it, and it loads once that finding is fixed.
    """
    for status in workspace.load_statuses.statuses.values():
        if not _is_repository_file(workspace.config, status.path) or get_suffix(status.path) not in _PROSE_SUFFIXES:
            continue
        if status.instruction:
            yield _build_instruction_file(status, status.instruction.document, status.instruction.scope)
        elif status.diagnostic.code == HiddenAgentsMd.code and status.diagnostic.is_error_or_warning:
            document = workspace.instructions.loader.read_document(status.path, Scope.PROJECT)
            if isinstance(document, InstructionDocument):
                yield _build_instruction_file(status, document, Scope.PROJECT)


def iter_extension_markdown(workspace: Workspace) -> Iterator[MarkdownFile]:
    """Yield the repository's skills, commands and subagents that Claude Code reads."""
    config = workspace.config
    skills = (entry.skill for entry in get_skill_inventory(workspace).entries if entry.skill)
    frontmatters = {skill.source: skill.frontmatter for skill in skills}
    frontmatters |= {subagent.source: subagent.frontmatter for subagent in workspace.subagents.by_name.values()}
    for source, frontmatter in frontmatters.items():
        if not _is_repository_file(config, source.path):
            continue
        base_directory, separator, _ = source.path.rpartition("/.claude/")
        if not separator or not is_within(base_directory, config.project.root):
            base_directory = config.project.root
        directory = get_parent(config.files.resolve_path(source.path))
        yield MarkdownFile(source, _parse_body(frontmatter), directory, base_directory)


def has_example_marker(mention: Mention) -> bool:
    """Return whether the sentence of `mention` presents it as an example, as yet to be created, or as removed."""
    before, after = mention.before.lower(), mention.after.lower()
    clause = _CLAUSE_END.split(before)[-1]
    is_command = " " in mention.text
    is_caption = not before.strip("*# ") and after.replace("*", "") in ("…:", "…：")
    if not is_command and (is_caption or _CREATION_BEFORE.search(clause) or _CREATION_AFTER.search(after)):
        return True
    return bool(_EXAMPLE_BEFORE.search(before) or _CONDITION_BEFORE.search(clause) or _CONDITION_AFTER.search(after))


def is_placeholder(name: str) -> bool:
    """Return whether `name` contains a placeholder such as `foo` or `MyComponent`."""
    return bool(_PLACEHOLDER.search(name))


def report_reference_limit(file: MarkdownFile, mention: Mention, noun: str) -> Diagnostic:
    """Return the note that the references of `file` are unchecked from `mention` on. `noun` is "paths" or "tasks"."""
    return PastLimit.TOO_MANY_STALE_REFERENCES.create(file.locate(mention), noun=noun, limit=MAX_STALE_REFERENCE_COUNT)


def _is_repository_file(config: Config, path: str) -> bool:
    """Return whether `path` belongs to the repository. A user's file serves many, so it is not checked against one."""
    return path.startswith("/") and is_within(path, config.project.root) and not is_within(path, config.env.config_dir)


def _build_instruction_file(status: LoadStatus, document: InstructionDocument, scope: Scope) -> MarkdownFile:
    return MarkdownFile(
        source=SourceLocation(status.path, None, scope),
        text=_parse_body(document.frontmatter),
        directory=get_parent(document.real_path),
        base_directory=status.base_directory,
        load_status=status,
    )


def _parse_body(frontmatter: Frontmatter) -> MarkdownText:
    return _parse_markdown(frontmatter.body, frontmatter.body_line)


@lru_cache(PARSED_FILE_CACHE_SIZE)
def _parse_markdown(text: str, first_line: int) -> MarkdownText:
    return MarkdownText(text, first_line)
