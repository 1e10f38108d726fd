"""One skill in full: its state, its listing entry, its token costs, its effects and its diagnostics."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ctxbench.checks.skills.states import USABLE_SKILL_STATES, SkillEntry, SkillState
from ctxbench.claude.config.launch import Config
from ctxbench.claude.skills.invocation import build_invocation
from ctxbench.claude.skills.listing import SkillListing
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.text import escape_to_single_line, format_tokens, join_truncated, join_words
from ctxbench.features.why.skill import SkillExplanation
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    Field,
    build_text,
    indent_block,
    render_diagnostic,
    render_fields,
    render_fix,
    render_location,
    render_message,
)
from ctxbench.rendering.text.similarity import render_overlap, render_overlap_heading
from ctxbench.rendering.text.skill_rows import STATE_APPEARANCES, get_skill_mark, get_skill_origin

MAX_DETAILED_OVERLAP_COUNT = 3
MAX_LISTED_ITEM_COUNT = 8


def render_skill_title(entry: SkillEntry) -> Text:
    """Return the mark, the name and the state of `entry`."""
    appearance = STATE_APPEARANCES[entry.state]
    name = (escape_to_single_line(entry.name), styles.STRONG)
    return build_text(get_skill_mark(entry), " ", name, "  ", (appearance.label, appearance.style))


def render_skill_explanation(config: Config, explanation: SkillExplanation) -> RenderableType:
    """Return the title of the skill in `explanation`, with its details indented below."""
    return Group(render_skill_title(explanation.entry), indent_block(Group(*render_skill_detail(config, explanation))))


def render_skill_detail(config: Config, explanation: SkillExplanation) -> Iterator[RenderableType]:
    """Yield the location, state, errors and warnings, properties, notes and overlaps of the skill in `explanation`."""
    entry = explanation.entry
    kind = entry.skill.kind if entry.skill and not entry.is_bundled else "skill"
    yield build_text(render_location(config, entry.source), (f"  {get_skill_origin(entry)} {kind}", styles.MUTED))
    if entry.state is not SkillState.LISTED or entry.reason.source != entry.source:
        yield Group(*_render_state_reason(config, entry))
    if activation := explanation.activation:
        yield build_text((activation.message, styles.GOOD if activation.severity is Severity.INFO else styles.WARN))
    for diagnostic in explanation.diagnostics:
        if diagnostic.is_error_or_warning:
            yield _render_skill_diagnostic(config, entry, diagnostic)
    if entry.skill and entry.state in USABLE_SKILL_STATES:
        yield render_fields(
            [
                *_iter_listing_fields(entry, entry.skill, explanation.listing),
                *_iter_invocation_fields(config, entry.skill, explanation.fork_subagent),
                *(("Shadows", _render_shadowed_skill(config, source)) for source in explanation.shadowed_locations),
            ]
        )
    for diagnostic in explanation.diagnostics:
        if not diagnostic.is_error_or_warning:
            yield _render_skill_diagnostic(config, entry, diagnostic)
    for overlap in explanation.overlaps[:MAX_DETAILED_OVERLAP_COUNT]:
        yield from (Text(), render_overlap_heading(overlap), render_overlap(overlap))
    yield from map(render_overlap_heading, explanation.overlaps[MAX_DETAILED_OVERLAP_COUNT:])


def render_listing_entry(skill: Skill, listing: SkillListing) -> Text:
    """Return the line of `skill` in `listing`. Text that Claude Code writes is described in brackets, not quoted."""
    line = listing.get_line(skill)
    label = build_text((escape_to_single_line(line.label), styles.ACCENT))
    if skill.name in listing.dropped_names or not line.text_width:
        return label
    if skill.kind is SkillKind.BUNDLED:
        return build_text(label, ": ", (f"[{line.text_width - len(': '):,} characters by Claude Code]", styles.MUTED))
    note = f" [a note that ties it to {skill.qualifier}/]" if skill.note_width else ""
    return build_text(label, ": ", line.text, (note, styles.MUTED))


def _render_shadowed_skill(config: Config, source: SourceLocation) -> Text:
    if source.scope is Scope.BUILT_IN:
        return build_text("the bundled skill of this name")
    return render_location(config, source)


def _render_skill_diagnostic(config: Config, entry: SkillEntry, diagnostic: Diagnostic) -> RenderableType:
    """Return `diagnostic`. A location in the file of `entry`, which is shown above, is only a line number."""
    source = diagnostic.source
    if source is None or source.path != entry.source.path:
        return render_diagnostic(config, diagnostic)
    line_prefix = f"Line {source.line}: " if source.line else ""
    return render_message(config, diagnostic.severity, None, line_prefix + diagnostic.message, diagnostic.fix)


def _render_state_reason(config: Config, entry: SkillEntry) -> Iterator[RenderableType]:
    """Yield why `entry` has its state, a link to the other file that causes it, and the fix."""
    reason = entry.reason
    style = styles.SEVERITY_STYLES[reason.severity] if reason.is_error_or_warning else ""
    yield build_text((reason.message, style))
    related_source = entry.shadowing_file
    if related_source is None and reason.source and reason.source.path != entry.source.path:
        related_source = reason.source
    if related_source and related_source.path.startswith("/"):
        yield build_text(("See ", styles.MUTED), render_location(config, related_source))
    if reason.fix:
        yield render_fix(reason.fix)


def _iter_listing_fields(entry: SkillEntry, skill: Skill, listing: SkillListing) -> Iterator[Field]:
    """Yield what the model sees of `skill` in `listing`, and the token costs."""
    has_body = skill.kind in (SkillKind.SKILL, SkillKind.COMMAND)
    body_cost = f"{format_tokens(skill.estimate_body_tokens(listing.tokenizer))} when invoked" if has_body else ""
    if not entry.listable_skill:
        yield "Description", build_text(skill.description)
        if body_cost:
            yield "Tokens", build_text(f"none in the listing, {body_cost}")
        return
    yield "Claude sees", render_listing_entry(skill, listing)
    if skill.name in listing.dropped_names:
        budget, description = listing.budget, listing.get_line(skill).text
        cause = f"No space for its description in {budget.characters:,} characters ({budget.basis})"
        yield "Omitted", build_text((cause, styles.WARN), (f": {description}" if description else ".", styles.MUTED))
    listing_cost = f"{format_tokens(listing.estimate_tokens(skill))} in the listing"
    if entry.state is SkillState.CONDITIONAL:
        listing_cost += " once it activates"
    yield "Tokens", build_text(f"{listing_cost}, {body_cost}" if body_cost else listing_cost)


def _iter_invocation_fields(config: Config, skill: Skill, fork_subagent: str | None) -> Iterator[Field]:
    """Yield what invoking `skill` needs and changes. `fork_subagent` names the subagent that it runs in, if any."""
    invocation = build_invocation(config, skill)
    if aliases := [alias for alias in skill.aliases if alias not in (skill.name, skill.shown_alias)]:
        yield "Also named", build_text(join_words(aliases))
    if skill.needs_approval and skill.is_model_invocable:
        yield "Approval", build_text("The model's call needs approval, unless a rule allows it.")
    if invocation.allow:
        yield "Allows", build_text(f"{_join_texts(invocation.allow)} until the turn ends")
    if invocation.deny:
        yield "Denies", build_text(f"{_join_texts(invocation.deny)} until the turn ends")
    if skill.hooks:
        yield "Adds hooks", build_text(f"{join_words(skill.hooks)} for the rest of the session")
    if invocation.commands:
        yield "Runs commands", build_text(_join_texts(command.text for command in invocation.commands))
    if fork_subagent:
        yield "Subagent", build_text(f"Runs in the subagent {fork_subagent}, which returns only a result.")


def _join_texts(texts: Iterable[str]) -> str:
    return join_truncated([escape_to_single_line(text) for text in texts], MAX_LISTED_ITEM_COUNT)
