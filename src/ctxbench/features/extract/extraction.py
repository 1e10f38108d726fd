"""The edit that moves a section or a whole rule out of the launch context, and its verification."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.file_names import LOCAL_NAME, SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import InstructionDocument, scan_imports
from ctxbench.claude.instructions.results import LoadedInstruction, LoadReason
from ctxbench.claude.instructions.sections import Section, list_sections, walk_sections
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, Severity
from ctxbench.core.edits import CreateFile, EditOperation, MoveFile
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename, get_parent, is_within
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace, find_closest_match, join_truncated, truncate
from ctxbench.features.extract.evidence import list_headings
from ctxbench.simulation.launch_budget import LaunchBudget, get_launch_budget
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.git import try_run_git
lazy from ctxbench.checks.fixes.edit import Edit
lazy from ctxbench.checks.fixes.editors import FrontmatterEditor, TextEditor, format_paths_field, format_yaml_value
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.features.extract import links
lazy from ctxbench.features.fixes.verification import EditVerifier, VerifiedEdit
lazy from ctxbench.simulation.load_status.failed_imports import format_import
lazy from ctxbench.simulation.load_status.status import LoadTiming
lazy from ctxbench.simulation.load_status.unmatchable_patterns import compile_patterns

HEADING_SEPARATOR = " > "
"""Joins a heading to its parent headings where its title alone is ambiguous."""
SKILL_SUBSTITUTION = define_regex(r"(?<!\S)!`|```!|\$ARGUMENTS|\$\{CLAUDE_")
"""Text that a skill would run or replace, where an instruction file sends it as it is."""

_POSITIONAL_ARGUMENT = define_regex(r"(?<!\\)\$\d(?!\w)")
_INLINE_LINK = define_regex(r"!?\[([^\]]*)\]\([^)]*\)")
_NAME = define_regex(r"[A-Za-z0-9][\w.-]*")
_ENTRY_NAME = define_regex(r"^[|*+-] *\**`([^`\n]+)`", re.MULTILINE)
_MAX_DESCRIPTION_LENGTH = 250
_MAX_TOPIC_COUNT = 4
_OTHER_AGENTS_BY_PATH = frozendict(
    {
        ".codex": "Codex",
        ".cursor": "Cursor",
        ".gemini": "Gemini CLI",
        ".github/copilot-instructions.md": "Copilot",
        ".windsurf": "Windsurf",
    }
)


class ExtractionNote(DiagnosticCode):
    code = "extraction"

    KEPT_AT_PATHS = Message("the text stays in context at {patterns:and}")
    KEPT_IN_FILE = Message("the text is in context once Claude opens {patterns:and}")
    KEPT_IN_SKILL = Message("the text loads when Claude or you call /{name}")
    OTHER_AGENTS = Message(
        "other agents{tools} read AGENTS.md and not .claude/, so they lose this text", severity=Severity.WARNING
    )
    DROPPED_DESCRIPTIONS = Message(
        "the skill listing is full, so Claude gets no description for {names:and 3}", severity=Severity.WARNING
    )
    MORE_TOKENS = Message("the launch context grows with this move", severity=Severity.WARNING)
    POSITIONAL_ARGUMENT = Message(
        "a call with arguments may replace the {placeholder} in this text", severity=Severity.WARNING
    )
    STALE_MENTIONS = Message("update what still names the old location: {locations:and 3}", severity=Severity.WARNING)
    IMPORTS_STILL_LOAD = Message("what it imports still loads at launch: {paths:and 3}", severity=Severity.WARNING)


class ExtractionRequest(Struct, frozen=True):
    """What to move out of the instruction file `path`. At most one of `rule_name` and `skill_name` is set."""

    path: str
    heading: str | None = None
    """The title of the section, or None for the whole rule."""
    rule_name: str | None = None
    patterns: tuple[str, ...] = ()
    skill_name: str | None = None
    description: str | None = None
    """The skill's description. By default it is derived from the text."""

    @property
    def is_scoped_to_own_file(self) -> bool:
        """Whether the only pattern is the path of the rule itself, which is then in context only once it is read."""
        rule_path = f"/{format_rule_path(self.rule_name)}" if self.rule_name else self.path
        return len(self.patterns) == 1 and "/" in self.patterns[0] and rule_path.endswith(f"/{self.patterns[0]}")


def plan_extraction(workspace: Workspace, request: ExtractionRequest) -> VerifiedEdit:
    """Return the verified edit for `request`. Raise UsageError if it would lose text or add an error."""
    instruction = _find_instruction(workspace, request.path)
    _validate_destination(workspace, request, instruction)
    if request.heading is not None:
        edit = _build_section_edit(workspace.config, request, instruction)
    elif not instruction.is_rule:
        raise UsageError(f"{workspace.config.format_path(request.path)} is not a rule. Name a --section of it.")
    elif request.skill_name:
        edit = _build_skill_conversion(workspace.config, request, instruction)
    else:
        editor = FrontmatterEditor(workspace.config.files, instruction.path)
        editor.set_field_text("paths", format_paths_field(request.patterns))
        edit = Edit(f"Limit {workspace.config.format_path(instruction.path)} to its paths", editor.operations)
    verified_edit = EditVerifier(workspace).verify_edit(edit)
    notes = list(_iter_notes(verified_edit.workspace, request, instruction))
    notes += _compare_budgets(get_launch_budget(workspace), get_launch_budget(verified_edit.workspace))
    return replace(verified_edit, effects=(*verified_edit.effects, *notes))


def find_section(document: InstructionDocument, heading: str) -> Section:
    """Return the section of `document` with the title `heading`, which may start with those of its parents."""
    sections = list(walk_sections(list_sections(document.markdown)))
    name = _normalize_heading(heading.lstrip("#"))
    matches = [(titles, section) for titles, section in sections if name in _list_heading_names(titles)]
    if len(matches) == 1:
        return matches[0][1]
    if matches:
        choices = [f'"{HEADING_SEPARATOR.join(titles)}"' for titles, _ in matches]
        raise UsageError(f'Several sections are named "{heading}". Write {join_truncated(choices, 5, "or")}.')
    titles = [section.title for _, section in sections]
    if suggestion := find_closest_match(heading, titles):
        raise UsageError(f'The file has no section "{heading}". Did you mean "{suggestion}"?')
    choices = [f'"{title}"' for title in titles]
    raise UsageError(f'The file has no section "{heading}". It has {join_truncated(choices, 8) or "no headings"}.')


def find_other_agents(config: Config, instruction: LoadedInstruction) -> Diagnostic | None:
    """Return a warning if `instruction` is an AGENTS.md, with the other coding agents that the project configures."""
    if get_basename(instruction.document.real_path) != "AGENTS.md":
        return None
    names = [name for path, name in _OTHER_AGENTS_BY_PATH.items() if config.files.exists(config.to_project_path(path))]
    return ExtractionNote.OTHER_AGENTS.create(tools=f" ({', '.join(names)})" if names else None)


def find_unmatched_pattern(config: Config, patterns: Iterable[str]) -> str | None:
    """Return the first of `patterns` that matches no file of the project, or None if each matches one."""
    for pattern in patterns:
        if not any(config.listing.iter_matches(compile_patterns([pattern.removeprefix("!")]))):
            return pattern
    return None


def format_rule_path(rule_name: str) -> str:
    """Return the path of the project's rule `rule_name`, relative to the project root."""
    return f".claude/rules/{rule_name.removesuffix('.md')}.md"


def format_section_link(section: Section, relative_path: str) -> str:
    """Return the heading of `section` and a link to `relative_path`, which stand for text that no path loads."""
    title = collapse_whitespace(section.title)
    return f"{'#' * section.level} {title}\n\nRead [{get_basename(relative_path)}]({relative_path}) when you need it.\n"


def derive_description(text: str, declared_description: str | None = None) -> str:
    """Return a skill description for the Markdown `text`: the declared one, or its title and first sentence.

    A text without a sentence is described by its subheadings, or else by the names that start its rows.
    One that has no title either is described by its beginning.
    """
    text = _INLINE_LINK.sub(r"\1", text)
    titles = [re.sub(r"[`*#]", "", title).strip() for title in list_headings(text)]
    title = titles[0] if titles else ""
    first_sentence = re.search(r"\n\s*\n([A-Z][^\n]*(?:\n[^\s#`|-][^\n]*)*?[.:])(?:\s|$)", text)
    topics = titles[1:] or _ENTRY_NAME.findall(text)
    topic_list = f"Covers {join_truncated(topics, _MAX_TOPIC_COUNT)}" if topics else ""
    summary = declared_description or (first_sentence[1] if first_sentence else topic_list)
    summary = collapse_whitespace(summary or ("" if title else text)).lstrip("-* ").rstrip(".:")
    usage = f"Use when a task involves: {title}." if title else ""
    return f"{usage} {truncate(summary, _MAX_DESCRIPTION_LENGTH)}{'.' if summary else ''}".strip()


def _list_heading_names(titles: tuple[str, ...]) -> list[str]:
    return [_normalize_heading(HEADING_SEPARATOR.join(titles[index:])) for index in range(len(titles))]


def _normalize_heading(heading: str) -> str:
    return collapse_whitespace(heading).casefold()


def _find_instruction(workspace: Workspace, path: str) -> LoadedInstruction:
    short_path = workspace.config.format_path(path)
    if not workspace.config.files.is_file(path):
        raise UsageError(f"{short_path} does not exist.")
    status = workspace.load_statuses.get_status(path)
    if status.instruction is None or status.timing is LoadTiming.NEVER:
        raise UsageError(
            f"{short_path} does not load, so moving its text saves nothing. See ctxbench why {short_path}."
        )
    instruction = status.instruction
    if get_basename(instruction.path) == LOCAL_NAME or instruction.scope is Scope.LOCAL:
        raise UsageError(f"{short_path} is personal, and a rule or a skill in the repository would share its text.")
    if instruction.scope is Scope.MANAGED or instruction.load_reason is LoadReason.MEMORY:
        raise UsageError(f"{short_path} is maintained by an administrator or by Claude, so ctxbench does not edit it.")
    return instruction


def _validate_destination(workspace: Workspace, request: ExtractionRequest, instruction: LoadedInstruction) -> None:
    """Raise UsageError unless the destination of `request` is complete, unused and can ever load."""
    if request.skill_name and request.patterns:
        raise UsageError("--paths belongs to a rule. A skill loads when it is called.")
    if request.heading is not None and not (request.rule_name or request.skill_name):
        raise UsageError("Say where the section goes: --to-rule NAME --paths GLOB, or --to-skill NAME.")
    if request.heading is None and request.rule_name:
        raise UsageError("--to-rule needs a --section. To limit a whole rule, give only --paths.")
    if not request.skill_name and not request.patterns:
        raise UsageError("Give --paths GLOB, since a rule without paths loads at launch.")
    name = request.rule_name or request.skill_name
    if name and not _NAME.fullmatch(name):
        raise UsageError(f'"{name}" cannot be a file name. Use letters, digits and hyphens.')
    if request.skill_name and any(entry.name == name for entry in get_skill_inventory(workspace).entries):
        raise UsageError(f'There is already a skill named "{name}".')
    pattern = find_unmatched_pattern(workspace.config, request.patterns)
    if pattern is not None and instruction.scope is not Scope.USER and not request.is_scoped_to_own_file:
        raise UsageError(f'"{pattern}" matches no file, counted from the root of the repository.')


def _get_target_path(config: Config, request: ExtractionRequest, instruction: LoadedInstruction) -> str:
    directory = config.env.config_dir if instruction.scope is Scope.USER else config.to_project_path(".claude")
    if request.skill_name:
        return f"{directory}/skills/{request.skill_name}/{SKILL_FILE}"
    return f"{directory}/rules/{(request.rule_name or '').removesuffix('.md')}.md"


def _build_section_edit(config: Config, request: ExtractionRequest, instruction: LoadedInstruction) -> Edit:
    source_path, target_path = instruction.document.real_path, _get_target_path(config, request, instruction)
    editor = TextEditor(config.files, source_path)
    document = InstructionDocument(source_path, editor.text)
    section = find_section(document, request.heading or "")
    body_offset = len(editor.text) - len(document.markdown.text)
    start, end = body_offset + section.start, body_offset + section.end
    text, remaining_text = editor.text[start:end], editor.text[:start] + editor.text[end:]
    if request.is_scoped_to_own_file:
        link = format_section_link(section, posixpath.relpath(target_path, get_parent(source_path))) + "\n"
        remaining_text = editor.text[:start] + link.replace("\n", editor.line_break) + editor.text[end:]
    if not editor.text[end:]:
        remaining_text = remaining_text.rstrip("\r\n") + editor.line_break * bool(remaining_text.strip())

    anchors = links.list_anchors(text) - links.list_anchors(remaining_text)
    editor.text = _append_definitions(remaining_text, text, editor.line_break)
    editor.text = links.redirect_links(editor.text, source_path, source_path, target_path, anchors)
    text = _append_definitions(text.rstrip("\r\n") + editor.line_break, remaining_text, editor.line_break)
    moved_text = _relocate_text(config, request, text, source_path, target_path)
    header = _format_frontmatter(request, text).replace("\n", editor.line_break)
    operations = (
        *editor.operations,
        CreateFile(target_path, header + moved_text),
        *_iter_reference_updates(config, source_path, target_path, anchors),
    )
    return Edit(f'Move "{section.title}" to {config.format_path(target_path)}', operations)


def _build_skill_conversion(config: Config, request: ExtractionRequest, instruction: LoadedInstruction) -> Edit:
    """Return the edit that turns the whole rule `instruction` into a skill, and updates the references to it."""
    source_path, target_path = instruction.path, _get_target_path(config, request, instruction)
    editor = FrontmatterEditor(config.files, source_path)
    body, declared_description = editor.frontmatter.body, editor.frontmatter.get_string("description")
    moved_body = _relocate_text(config, request, body, source_path, target_path)
    editor.text = editor.text.removesuffix(body) + moved_body
    if request.description or not declared_description:
        editor.set_field("description", request.description or derive_description(body))
    operations = (
        *editor.operations,
        MoveFile(source_path, target_path),
        *_iter_reference_updates(config, source_path, target_path, None),
    )
    return Edit(f"Move {config.format_path(source_path)} to {config.format_path(target_path)}", operations)


def _format_frontmatter(request: ExtractionRequest, text: str) -> str:
    if request.skill_name:
        return f"---\ndescription: {format_yaml_value(request.description or derive_description(text))}\n---\n\n"
    return f"---\n{format_paths_field(request.patterns)}\n---\n\n"


def _append_definitions(text: str, other_text: str, line_break: str) -> str:
    definitions = list(links.find_needed_definitions(text, other_text))
    return line_break.join([text, *definitions, ""]) if definitions else text


def _relocate_text(config: Config, request: ExtractionRequest, text: str, source_path: str, target_path: str) -> str:
    """Return `text` with its links and imports relative to `target_path`. In a skill, an import becomes a link."""
    if request.skill_name and (substitution := SKILL_SUBSTITUTION.search(text)):
        raise UsageError(f"A skill would run or replace the {substitution[0]} in this text. Move it to a rule instead.")
    imports = list(scan_imports(config, InstructionDocument(source_path, text)))
    text = links.relocate_links(text, source_path, target_path, links.list_anchors(text))
    for reference in imports:
        if not config.files.is_file(reference.path) or reference.text.startswith(("@/", "@~")):
            continue
        written_import = reference.text.rstrip(".,;:!?)]}").partition("#")[0]
        relative_path = posixpath.relpath(reference.path, get_parent(target_path))
        link = f"[{written_import[1:]}]({relative_path.replace(' ', '%20')})"
        replacement = link if request.skill_name else format_import(relative_path)
        text = re.sub(rf"(?<![^\s*_]){re.escape(written_import)}(?![\w/-])", replacement.replace("\\", r"\\"), text)
    return text


def _iter_reference_updates(
    config: Config, source_path: str, target_path: str, anchors: set[str] | None
) -> Iterator[EditOperation]:
    """Yield the changes that keep the project's other Markdown files pointing at the moved text.

    `anchors` are its headings, or None if the whole file moves. Its path is then also replaced where it is mentioned.
    """
    old_mention = re.compile(rf"(?<![\w/.-]){re.escape(config.format_path(source_path))}(?![\w/-])")
    needle = get_basename(source_path) + ("" if anchors is None else "#")
    for path in _list_markdown_paths(config):
        if path != source_path and needle in config.files.read_text_or_empty(path):
            editor = TextEditor(config.files, path)
            editor.text = links.redirect_links(editor.text, path, source_path, target_path, anchors)
            if anchors is None:
                editor.text = old_mention.sub(lambda _: config.format_path(target_path), editor.text)
            yield from editor.operations


def _list_markdown_paths(config: Config) -> list[str]:
    """Return the real path of each Markdown file in the project."""
    paths = (path for path in config.listing.list_paths_containing(".md") if path.endswith((".md", ".mdc")))
    real_paths = dict.fromkeys(config.files.resolve_path(config.to_project_path(path)) for path in paths)
    return [path for path in real_paths if is_within(path, config.project.root)]


def _iter_stale_mentions(config: Config, request: ExtractionRequest, source_path: str) -> Iterator[str]:
    """Yield `path:line` for each Markdown line that names `source_path` without a directory, and the section if any.

    Such a name may denote another file, so the edit leaves it as it is.
    """
    name = get_basename(source_path)
    mention = re.compile(rf"(?<![\w/.-]){re.escape(name)}(?![\w/-]|`?\]\()")
    title = (request.heading or "").rpartition(HEADING_SEPARATOR)[2].lstrip("# ")
    for path in _list_markdown_paths(config):
        text = config.files.read_text_or_empty(path)
        for number, line in enumerate(text.split("\n") if name in text else (), start=1):
            if title in line and mention.search(line):
                yield f"{config.format_path(path)}:{number}"


def _find_mentions_in_code(config: Config, source_path: str) -> list[str]:
    """Return `path:line` for each line that names `source_path` in a tracked file other than Markdown."""
    root = config.project.root
    options = ("-I", "--line-number", "--null", "--only-matching", "--no-color", "--no-column", "--fixed-strings")
    mention = posixpath.relpath(source_path, root)
    output = try_run_git(config.files, root, "grep", *options, "-e", mention, "--", ":!*.md", ":!*.mdc")
    lines = (output or b"").decode(errors="replace").splitlines()
    return list(dict.fromkeys(":".join(line.split("\0")[:2]) for line in lines))


def _compare_budgets(before: LaunchBudget, after: LaunchBudget) -> Iterator[Diagnostic]:
    """Yield a warning for each way in which the launch budget `after` a move is worse than the one `before` it."""
    if after.token_count > before.token_count:
        yield ExtractionNote.MORE_TOKENS.create()
    dropped_names = (skill.name for skill in after.skill_listing.dropped_skills)
    if names := tuple(name for name in dropped_names if name not in before.skill_listing.dropped_names):
        yield ExtractionNote.DROPPED_DESCRIPTIONS.create(names=names)


def _iter_notes(
    workspace: Workspace, request: ExtractionRequest, instruction: LoadedInstruction
) -> Iterator[Diagnostic]:
    """Yield where the text is in the edited `workspace`, and who no longer gets it."""
    config = workspace.config
    if request.skill_name:
        yield ExtractionNote.KEPT_IN_SKILL.create(name=request.skill_name)
        skill_text = config.files.read_text_or_empty(_get_target_path(config, request, instruction))
        if placeholder := _POSITIONAL_ARGUMENT.search(skill_text):
            yield ExtractionNote.POSITIONAL_ARGUMENT.create(placeholder=placeholder[0])
    else:
        template = ExtractionNote.KEPT_IN_FILE if request.is_scoped_to_own_file else ExtractionNote.KEPT_AT_PATHS
        yield template.create(patterns=request.patterns)
        rule_path = _get_target_path(config, request, instruction) if request.rule_name else instruction.path
        loaded = workspace.instructions.launch_result.loaded
        if paths := [other.path for other in loaded if other.import_depth and other.diagnostic.path == rule_path]:
            yield ExtractionNote.IMPORTS_STILL_LOAD.create(paths=tuple(map(config.format_path, paths)))
    is_moved = request.skill_name or request.rule_name
    locations = tuple(_iter_stale_mentions(config, request, instruction.path)) if is_moved else ()
    if is_moved and request.heading is None:
        locations = (*_find_mentions_in_code(config, instruction.path), *locations)
    if locations:
        yield ExtractionNote.STALE_MENTIONS.create(locations=locations)
    if request.heading is not None and (warning := find_other_agents(config, instruction)):
        yield warning
