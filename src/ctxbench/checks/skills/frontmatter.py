"""Checks for frontmatter of a skill that Claude Code discards, truncates or ignores."""

import re
from collections.abc import Iterator

from ctxbench.checks.frontmatter_keys import check_trailing_comments, find_misspelled_keys
from ctxbench.claude.config.frontmatter_defects import find_frontmatter_defect
from ctxbench.claude.skills.listing import build_listing_line
from ctxbench.claude.skills.skill import DISABLE_MODEL_INVOCATION_KEY, USER_INVOCABLE_KEY, Skill, SkillKind
from ctxbench.core.codes.skills import IgnoredSkillKey, NoDescription, TruncatedDescription, UnparsedFrontmatter
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import normalize_key

_SKILL_KEYS = (
    "description",
    "when_to_use",
    "paths",
    "allowed-tools",
    "disallowed-tools",
    DISABLE_MODEL_INVOCATION_KEY,
    USER_INVOCABLE_KEY,
    "argument-hint",
)
# The keys whose value stops working if a trailing comment becomes part of it.
_EXACT_VALUE_KEYS = (
    DISABLE_MODEL_INVOCATION_KEY,
    "paths",
    "allowed-tools",
    "disallowed-tools",
    "context",
    "agent",
    "model",
)
_ACCEPTED_SPELLINGS = ("disallowedTools",)
# The normalized keys that subagents and other tools use for the same purpose.
_FOREIGN_KEYS = frozendict(
    {
        "tools": "allowed-tools",
        "globs": "paths",
        "applyto": "paths",
        "userinvokable": USER_INVOCABLE_KEY,
    }
)
_KEY_SUGGESTIONS = frozendict({normalize_key(key): key for key in _SKILL_KEYS}) | _FOREIGN_KEYS

_KEY_LINE = define_regex(r"^([A-Za-z_-]+):", re.MULTILINE)
# An opening delimiter, which blank lines, headings or comments may precede.
_OPENING_DELIMITER = define_regex(
    r"(?:[ \t]*+(?:(?:#|<!--)[^\n]*+)?\r?\n){0,20}+[ \t]*-{3,}[ \t]*\r?\n(?=(?:name|description):)"
)
_DESCRIPTION_COMMENT = define_regex(r"^description:[ \t]++(?![\"'>|#])[^\n]*? (#\S[^\r\n]*)", re.MULTILINE)


def check_skill_frontmatter(skill: Skill, description_limit: int) -> Iterator[Diagnostic]:
    """Yield the diagnostics for the frontmatter of `skill`. If it fails to parse, only that is reported."""
    if diagnostic := _check_syntax(skill):
        yield diagnostic
        return
    if skill.is_listable:
        yield from _check_description(skill, description_limit)
    yield from _check_misspelled_keys(skill)
    yield from _check_ineffective_keys(skill)
    yield from check_trailing_comments(
        skill.frontmatter, _EXACT_VALUE_KEYS, skill.source, IgnoredSkillKey.TRAILING_COMMENT
    )


def _check_syntax(skill: Skill) -> Diagnostic | None:
    """Return a diagnostic if Claude Code discards all or part of the frontmatter of `skill`."""
    frontmatter = skill.frontmatter
    first_line = skill.source.with_line(1)
    if not frontmatter.is_present and "\0" in frontmatter.body:
        return UnparsedFrontmatter.NOT_UTF_8.create(first_line)
    if defect := find_frontmatter_defect(frontmatter):
        is_still_manual = frontmatter.get_boolean(DISABLE_MODEL_INVOCATION_KEY)
        exposure = None if is_still_manual else _explain_exposure(defect.intended.block)
        return UnparsedFrontmatter.UNREAD.create(
            skill.source.with_line(defect.line), cause=defect.cause, exposure=exposure
        )
    if frontmatter.error:
        source = skill.source.with_line(frontmatter.error_line)
        exposure = _explain_exposure(frontmatter.block)
        return UnparsedFrontmatter.INVALID_YAML.create(source, error=frontmatter.error, exposure=exposure)
    if not frontmatter.is_present and (delimiter := _OPENING_DELIMITER.match(frontmatter.body)):
        block = frontmatter.body[delimiter.end() :].partition("\n---")[0].partition("\n\n")[0]
        template = (
            UnparsedFrontmatter.UNCLOSED if delimiter[0].rstrip() == "---" else UnparsedFrontmatter.NOT_ON_FIRST_LINE
        )
        return template.create(first_line, exposure=_explain_exposure(block))
    return _explain_truncation(skill) if frontmatter.is_truncated else None


def _explain_exposure(block: str) -> Diagnostic | None:
    """Return an additional sentence if the discarded frontmatter `block` would have hidden the skill from the model."""
    is_manual = f"{DISABLE_MODEL_INVOCATION_KEY}: true" in block
    return UnparsedFrontmatter.MANUAL_SKILL_EXPOSED.create() if is_manual else None


def _explain_truncation(skill: Skill) -> Diagnostic:
    """Return the diagnostic for frontmatter that a `---` inside a value ends."""
    source = skill.source.with_line(skill.frontmatter.end_line)
    remainder, closing_delimiter, _ = skill.frontmatter.body.partition("\n---")
    later_lines = remainder.partition("\n")[2]
    if closing_delimiter and (keys := _KEY_LINE.findall(later_lines)):
        return UnparsedFrontmatter.TRUNCATED_KEYS.create(source, keys=tuple(keys))
    return UnparsedFrontmatter.TRUNCATED_VALUE.create(source)


def _check_description(skill: Skill, limit: int) -> Iterator[Diagnostic]:
    source = skill.locate_key("description")
    fields = skill.frontmatter.fields
    if not skill.has_description and not skill.when_to_use:
        if skill.kind is SkillKind.SKILL or "description" in fields:
            is_collection = isinstance(fields.get("description"), list | dict)
            template = NoDescription.NOT_A_STRING if is_collection else NoDescription.MISSING
            yield template.create(source, fallback=skill.description)
    elif match := _DESCRIPTION_COMMENT.search(skill.frontmatter.block):
        comment = match[1].rstrip()
        if comment not in skill.description:
            yield TruncatedDescription.YAML_COMMENT.create(source, comment=comment)
    if truncated_length := build_listing_line(skill, limit).truncated_length:
        yield TruncatedDescription.TOO_LONG.create(source, truncated_length=truncated_length, limit=limit)


def _check_misspelled_keys(skill: Skill) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each misspelled key that would have an effect if it were spelled correctly."""
    supports_paths = not (skill.plugin or skill.is_nested or skill.kind is SkillKind.COMMAND)
    for key, suggestion in find_misspelled_keys(skill.frontmatter, _KEY_SUGGESTIONS):
        has_value = skill.frontmatter.fields[key] not in (None, [], "")
        if has_value and key not in _ACCEPTED_SPELLINGS and (suggestion != "paths" or supports_paths):
            source = skill.locate_key(key)
            yield IgnoredSkillKey.MISSPELLED.create(source, key=key, kind=skill.kind, suggestion=suggestion)


def _check_ineffective_keys(skill: Skill) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each valid key that has no effect in this kind of skill."""
    fields = skill.frontmatter.fields
    if fields.get("paths"):
        source = skill.locate_key("paths")
        if skill.plugin:
            yield IgnoredSkillKey.PATHS_IN_PLUGIN.create(source)
        elif skill.kind is SkillKind.COMMAND:
            yield IgnoredSkillKey.PATHS_IN_COMMAND.create(source)
        elif skill.is_nested:
            yield IgnoredSkillKey.PATHS_IN_NESTED_SKILL.create(source, directory=skill.qualifier)
    if "*" in skill.allowed_tools:
        yield IgnoredSkillKey.WILDCARD_GRANT.create(skill.locate_key("allowed-tools"))
    if fields.get("agent") and not skill.fork_subagent_type:
        yield IgnoredSkillKey.AGENT_WITHOUT_FORK.create(skill.locate_key("agent"))
