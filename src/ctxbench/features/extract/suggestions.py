"""The extractions that `budget` proposes. They can be run in order, since no two touch the same text or name."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.config.file_names import INSTRUCTION_NAMES, SKILL_FILE
from ctxbench.claude.instructions.document import InstructionDocument, MarkdownText, has_import_candidates, scan_imports
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.claude.instructions.sections import Section, list_sections, walk_sections
from ctxbench.claude.skills.listing import measure_cell_width
from ctxbench.claude.skills.skill import get_bundled_skills
from ctxbench.claude.system_prompt.framing import measure_instruction
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename, is_within
from ctxbench.core.text import estimate_tokens
from ctxbench.features.extract import evidence
from ctxbench.features.extract.extraction import (
    HEADING_SEPARATOR,
    SKILL_SUBSTITUTION,
    ExtractionRequest,
    derive_description,
    find_other_agents,
    find_section,
    find_unmatched_pattern,
    format_rule_path,
    format_section_link,
)
from ctxbench.features.extract.scopes import ScopeEvidence, ScopeFinder
from ctxbench.simulation.launch_budget import get_launch_budget
from ctxbench.simulation.workspace import Workspace

MIN_SAVED_TOKENS = 100
"""A smaller saving is not worth another file."""
_MAX_NAME_WORD_COUNT = 4


class ExtractionReason(DiagnosticCode):
    code = "extraction-reason"

    STATED_SCOPE = Message("Its title or first sentences say that it is about these paths.")
    MENTIONED_PATHS = Message("The {mention_count} files that it mentions are all in these paths.")
    PROCEDURE = Message("It is a procedure of {step_count} steps, which only that task needs.")
    TASK_GUIDE = Message("It explains one task that most sessions do not involve.")
    HISTORY = Message("It records finished work, which Claude can look up when it needs to.")
    REFERENCE = Message("It is a list of {entry_count} names and what they are, which Claude can look up.")
    DECLARED_SCOPE = Message('Its frontmatter gives these paths under "{key}", which Claude Code ignores.')
    ON_DEMAND = Message("{index} says to read it only when needed, but without paths it always loads.")
    READ_BY_PATH = Message("It explains one task, and says that the tool for that task reads it by its path.")
    ON_REQUEST = Message('Its frontmatter says "alwaysApply: false" and describes a task, as a skill does.')
    LINKED = Message("{reason} The skill listing is full, so a link leads to it instead.")
    FULL_LISTING = Message("{reason} The skill listing is full, so some descriptions will not be sent.")
    WITH_WARNING = Message("{reason} Note that {warning}.")


class ExtractionSuggestion(Struct, frozen=True):
    request: ExtractionRequest
    command: tuple[str, ...]
    """The arguments of ctxbench that carry out `request`."""
    tokens_saved: int
    reason: Diagnostic


def suggest_extractions(workspace: Workspace) -> list[ExtractionSuggestion]:
    """Return the moves that would shrink the launch context of `workspace`, with the largest saving first."""
    planner = _ExtractionPlanner(workspace)
    root = workspace.config.project.root
    suggestions = [
        *planner.iter_suggestions(instruction)
        for instruction in workspace.instructions.launch_result.loaded
        if instruction.scope is Scope.PROJECT
        and is_within(instruction.document.real_path, root)
        and instruction.token_count >= MIN_SAVED_TOKENS
    ]
    return sorted(suggestions, key=lambda suggestion: -suggestion.tokens_saved)


class _ExtractionPlanner:
    """Proposes extractions for the files of `workspace`, and gives each new rule or skill an unused name."""

    def __init__(self, workspace: Workspace) -> None:
        self._config = workspace.config
        self._scope_finder = ScopeFinder(workspace.config)
        self._index_paths_by_path = evidence.find_on_demand_paths(
            workspace.config, workspace.instructions.launch_result.loaded
        )
        listing = get_launch_budget(workspace).skill_listing
        self._free_listing_width = listing.budget.characters - listing.required_size
        self._used_names = {*skill.names for skill in get_bundled_skills(workspace.config)}

    def iter_suggestions(self, instruction: LoadedInstruction) -> Iterator[ExtractionSuggestion]:
        """Yield one suggestion for the whole rule `instruction`, or else those for its sections."""
        document = instruction.document
        is_plain_rule = instruction.is_rule and not instruction.import_depth and document.real_path == instruction.path
        if is_plain_rule and (suggestion := self._suggest_for_rule(instruction)):
            yield suggestion
        elif get_basename(document.real_path) in INSTRUCTION_NAMES:
            # A rule has one topic and is not split. Other imported files, such as a README, are also for people.
            sections = list_sections(document.markdown)
            yield from self._suggest_for_sections(
                instruction, sections[0].subsections if len(sections) == 1 else sections
            )

    def _suggest_for_rule(self, instruction: LoadedInstruction) -> ExtractionSuggestion | None:
        document = instruction.document
        fields, text = document.frontmatter.fields, document.text
        is_always_applied = fields.get("alwaysApply") is True
        if document.frontmatter.error or is_always_applied or self._has_imports(document.real_path, text):
            return None
        stem = get_basename(instruction.path).removesuffix(".md")
        first_heading = re.search(r"^# +(.*)", text, re.MULTILINE)
        title = f"{stem} {first_heading[1] if first_heading else ''}"
        if fields.get("alwaysApply") is False and fields.get("description") and not fields.get("globs"):
            return self._suggest_rule_skill(instruction, stem, ExtractionReason.ON_REQUEST.create())
        if declared_scope := self._find_declared_scope(instruction, stem):
            is_guard = evidence.guards_irreversible_action(title, text)
            return None if is_guard else self._suggest_rule_paths(instruction, *declared_scope)
        if evidence.must_stay_at_launch(title, text, has_own_scope=True):
            return None  # No scope can change this, and finding one lists the project.
        if task_reason := _explain_task(title, text, text):
            if evidence.is_read_by_path(text):
                own_patterns = self._get_own_patterns(instruction)
                return self._suggest_rule_paths(instruction, own_patterns, ExtractionReason.READ_BY_PATH.create())
            return self._suggest_rule_skill(instruction, stem, task_reason)
        scope = self._scope_finder.find_scope(stem, text) or self._scope_finder.find_scope(title, text)
        if scope is None or evidence.must_stay_at_launch(title, text, has_own_scope=scope.is_stated):
            return None
        return self._suggest_rule_paths(instruction, scope.patterns, _explain_scope(scope))

    def _find_declared_scope(
        self, instruction: LoadedInstruction, stem: str
    ) -> tuple[tuple[str, ...], Diagnostic] | None:
        """Return the patterns that make the rule `instruction` load as its author declared, with the reason."""
        document = instruction.document
        if declaration := evidence.find_declared_patterns(document.frontmatter):
            key, patterns = declaration
            if find_unmatched_pattern(self._config, patterns) is None:
                return patterns, ExtractionReason.DECLARED_SCOPE.create(key=key)
        if index_path := self._index_paths_by_path.get(instruction.path):
            # The file stays where the index, other agents and scripts expect it.
            scope = self._scope_finder.find_scope(stem, document.text)
            patterns = scope.patterns if scope and scope.is_stated else self._get_own_patterns(instruction)
            return patterns, ExtractionReason.ON_DEMAND.create(index=self._config.format_path(index_path))
        return None

    def _get_own_patterns(self, instruction: LoadedInstruction) -> tuple[str, ...]:
        """Return the `paths` with which the rule `instruction` is in context only once its file is read."""
        return (posixpath.relpath(instruction.path, self._config.project.root),)

    def _suggest_rule_paths(
        self, instruction: LoadedInstruction, patterns: tuple[str, ...], reason: Diagnostic
    ) -> ExtractionSuggestion | None:
        if find_unmatched_pattern(self._config, patterns) is not None:
            return None
        request = ExtractionRequest(instruction.path, patterns=patterns)
        return self._build_suggestion(instruction, request, instruction.token_count, reason)

    def _suggest_for_sections(
        self, instruction: LoadedInstruction, sections: Sequence[Section], *, can_scope: bool = True
    ) -> Iterator[ExtractionSuggestion]:
        """Yield a suggestion for each of `sections` that can move whole, and else for its subsections.

        Without `can_scope`, a section can become a skill and not a rule.
        """
        for section in sections:
            text = MarkdownText(instruction.document.markdown.text[section.start : section.end]).remove_comments()
            if self._estimate_tokens(text) < MIN_SAVED_TOKENS:
                continue
            can_scope_section = can_scope and not evidence.is_navigation(section.title)
            if suggestion := self._suggest_for_section(instruction, section, text, can_scope=can_scope_section):
                yield suggestion
            else:
                yield from self._suggest_for_sections(instruction, section.subsections, can_scope=can_scope_section)

    def _suggest_for_section(
        self, instruction: LoadedInstruction, section: Section, text: str, *, can_scope: bool
    ) -> ExtractionSuggestion | None:
        is_history = evidence.is_history(section.title, text)
        if evidence.must_stay_at_launch(section.title, text, has_own_scope=is_history):
            return None
        heading = _find_unique_heading(instruction.document, section)
        if heading is None or self._has_imports(instruction.document.real_path, text):
            return None
        if is_history:
            return self._suggest_section_skill(instruction, section, heading, text, ExtractionReason.HISTORY.create())
        own_text = text
        if section.subsections:
            own_text = instruction.document.markdown.text[section.start : section.subsections[0].start]
        if reason := _explain_task(section.title, text, own_text):
            return self._suggest_section_skill(instruction, section, heading, text, reason)
        scope = self._scope_finder.find_scope(section.title, text) if can_scope else None
        entry_count = evidence.count_reference_entries(section.title, text)
        if entry_count and not (scope and scope.is_stated):  # A list of files is needed before they are read.
            reason = ExtractionReason.REFERENCE.create(entry_count=entry_count)
            return self._suggest_section_skill(instruction, section, heading, text, reason)
        if scope is None:
            return None
        request = ExtractionRequest(instruction.path, heading, self._reserve_name(section.title), scope.patterns)
        return self._build_suggestion(instruction, request, self._estimate_tokens(text), _explain_scope(scope))

    def _suggest_rule_skill(
        self, instruction: LoadedInstruction, stem: str, reason: Diagnostic
    ) -> ExtractionSuggestion | None:
        text = instruction.document.text
        description = instruction.document.frontmatter.get_string("description") or derive_description(text)
        tokens_saved = self._estimate_tokens(text) - self._estimate_tokens(stem + description)
        if SKILL_SUBSTITUTION.search(text) or tokens_saved < MIN_SAVED_TOKENS:
            return None
        name = self._reserve_name(stem, ignored_path=instruction.path)
        if not self._reserve_listing_line(name, description):
            reason = ExtractionReason.FULL_LISTING.create(reason=reason)
        request = ExtractionRequest(instruction.path, skill_name=name)
        return self._build_suggestion(instruction, request, tokens_saved, reason)

    def _suggest_section_skill(
        self, instruction: LoadedInstruction, section: Section, heading: str, text: str, reason: Diagnostic
    ) -> ExtractionSuggestion | None:
        """Return the move of `section` to a skill, or to a linked rule if the skill listing has no space left."""
        description, token_count = derive_description(text), self._estimate_tokens(text)
        tokens_saved = token_count - self._estimate_tokens(section.title + description)
        if SKILL_SUBSTITUTION.search(text) or tokens_saved < MIN_SAVED_TOKENS:
            return None
        name = self._reserve_name(section.title)
        if self._reserve_listing_line(name, description):
            request = ExtractionRequest(instruction.path, heading, skill_name=name)
            return self._build_suggestion(instruction, request, tokens_saved, reason)
        rule_path = format_rule_path(name)
        request = ExtractionRequest(instruction.path, heading, name, (rule_path,))
        tokens_saved = token_count - self._estimate_tokens(format_section_link(section, rule_path))
        return self._build_suggestion(instruction, request, tokens_saved, ExtractionReason.LINKED.create(reason=reason))

    def _reserve_listing_line(self, name: str, description: str) -> bool:
        """Reserve space in the skill listing for `name` and `description`, and return whether there was enough."""
        width = measure_cell_width(f"- {name}: {description}\n")
        if width > self._free_listing_width:
            return False
        self._free_listing_width -= width
        return True

    def _build_suggestion(
        self, instruction: LoadedInstruction, request: ExtractionRequest, tokens_saved: int, reason: Diagnostic
    ) -> ExtractionSuggestion:
        if request.heading is None:  # The line that introduces the file goes too.
            sent_text = measure_instruction(instruction, self._config.format_path(instruction.path))
            tokens_saved += sent_text.estimate_tokens(self._config.tokenizer) - instruction.token_count
        is_at_root = self._config.env.cwd == self._config.project.root
        command = ["extract", self._config.format_path(request.path) if is_at_root else request.path]
        options = {"--section": request.heading, "--to-rule": request.rule_name, "--to-skill": request.skill_name}
        command += [*(option, value) for option, value in options.items() if value]
        command += ["--paths", *request.patterns] if request.patterns else []
        if warning := find_other_agents(self._config, instruction):
            reason = ExtractionReason.WITH_WARNING.create(reason=reason, warning=warning)
        return ExtractionSuggestion(request, tuple(command), tokens_saved, reason)

    def _estimate_tokens(self, text: str) -> int:
        return estimate_tokens(text, self._config.tokenizer)

    def _has_imports(self, path: str, text: str) -> bool:
        """Return whether `text` imports a file, which a move would either keep at launch or stop loading."""
        document = InstructionDocument(path, text)
        if not has_import_candidates(self._config.files, document, self._config.env.home):
            return False
        imports = scan_imports(self._config, document)
        return any(self._config.files.is_file(reference.path) for reference in imports)

    def _reserve_name(self, title: str, ignored_path: str = "") -> str:
        """Return a name from `title` that no rule, skill or command has, other than the file `ignored_path`."""
        words = re.findall(r"[a-z0-9]+", re.sub(r"\(.*?\)|['’]", "", title.lower()))
        base_name = "-".join(words[:_MAX_NAME_WORD_COUNT]) or "section"
        name, number = base_name, 1
        while name in self._used_names or self._is_name_taken(name, ignored_path):
            number += 1
            name = f"{base_name}-{number}"
        self._used_names.add(name)
        return name

    def _is_name_taken(self, name: str, ignored_path: str) -> bool:
        directories = (self._config.to_project_path(".claude"), self._config.env.config_dir)
        relative_paths = (f"rules/{name}.md", f"commands/{name}.md", f"skills/{name}/{SKILL_FILE}")
        paths = (f"{directory}/{relative_path}" for directory in directories for relative_path in relative_paths)
        return any(path != ignored_path and self._config.files.exists(path) for path in paths)


def _explain_task(title: str, text: str, own_text: str) -> Diagnostic | None:
    """Return why `text` suits a skill, or None if it does not. `own_text` is the part before its subsections."""
    if step_count := evidence.count_procedure_steps(own_text):
        return ExtractionReason.PROCEDURE.create(step_count=step_count)
    return ExtractionReason.TASK_GUIDE.create() if evidence.is_task_guide(title, text) else None


def _explain_scope(scope: ScopeEvidence) -> Diagnostic:
    template = ExtractionReason.STATED_SCOPE if scope.is_stated else ExtractionReason.MENTIONED_PATHS
    return template.create(mention_count=scope.mention_count)


def _find_unique_heading(document: InstructionDocument, section: Section) -> str | None:
    """Return the shortest `--section` value that selects `section`, or None if there is none."""
    sections = walk_sections(list_sections(document.markdown))
    titles = next(titles for titles, other in sections if other.start == section.start)
    for title_count in range(1, len(titles) + 1):
        heading = HEADING_SEPARATOR.join(titles[-title_count:])
        try:
            find_section(document, heading)
        except UsageError:
            continue
        return None if heading.startswith("-") else heading
    return None
