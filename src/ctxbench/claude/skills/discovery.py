"""Reading the skills and commands of one directory or one plugin."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ctxbench.claude.config.extension_directories import SKIPPED_DIRECTORY
from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.claude.config.frontmatter import Frontmatter, parse_frontmatter
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import parse_path_scope
from ctxbench.claude.config.settings_schema import validate_gating_hooks
from ctxbench.claude.plugins.components import sanitize_skill_name
from ctxbench.claude.plugins.models import SKILLS_DIRECTORY_MARKETPLACE, Plugin, PluginFile
from ctxbench.claude.skills.skill import DISABLE_MODEL_INVOCATION_KEY, USER_INVOCABLE_KEY, Skill, SkillKind
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import get_collation_key
from ctxbench.system.filesystem import FileReadError

MAX_SKILL_FILE_BYTES = frozendict({SkillKind.SKILL: 1_000_000, SkillKind.COMMAND: 1024 * 1024})
EMPTY_FILE_DESCRIPTIONS = frozendict({SkillKind.SKILL: "Skill", SkillKind.COMMAND: "Custom command"})
MAX_FIRST_LINE_LENGTH = 100
_FIRST_LINE = define_regex(r"\s*+(?:#++[ \t]++(?=\S))?([^\n]*)")


def read_skills(config: Config, directory: str, scope: Scope) -> Iterator[Skill]:
    """Yield the readable skills in the skills directory `directory`, in listing order."""
    names = sorted((entry.name for entry in config.files.list_entries(directory)), key=get_collation_key)
    for name in names:
        if is_reserved_directory_name(name):
            continue
        source = SourceLocation(f"{directory}/{name}/{SKILL_FILE}", None, scope)
        with suppress(FileReadError):
            yield _read_skill(config, name, SkillKind.SKILL, source)


def read_commands(config: Config, directory: str, scope: Scope) -> Iterator[Skill]:
    """Yield the readable commands below the commands directory `directory`, in listing order.

    A subdirectory that has a SKILL.md is one command, and the other files in that subdirectory are skipped.
    """
    paths = [
        path
        for path in config.files.walk(directory)
        if path.endswith(".md") and f"/{SKIPPED_DIRECTORY}/" not in path.removeprefix(directory)
    ]
    paths.sort(key=get_collation_key)
    skill_files: dict[str, str] = {}
    for path in paths:
        if get_basename(path).lower() == SKILL_FILE.lower():
            skill_files.setdefault(get_parent(path), path)
    for path in paths:
        skill_file = skill_files.get(get_parent(path))
        if skill_file not in (None, path):
            continue
        naming_path = get_parent(path) if skill_file else path.removesuffix(".md")
        name = naming_path[len(directory) + 1 :].replace("/", ":") or get_basename(directory)
        with suppress(FileReadError):
            yield _read_skill(config, name, SkillKind.COMMAND, SourceLocation(path, None, scope))


def read_plugin_skills(config: Config, plugin: Plugin, kind: SkillKind) -> Iterator[Skill]:
    """Yield the readable skills or commands of `plugin`, depending on `kind`. A file is read only once."""
    seen_paths: set[str] = set()
    if plugin.key.endswith(f"@{SKILLS_DIRECTORY_MARKETPLACE}"):
        # The root SKILL.md of a plugin in a skills directory has already loaded as a plain skill.
        seen_paths.add(config.files.resolve_path(f"{plugin.root}/{SKILL_FILE}"))
    for component in plugin.skills if kind is SkillKind.SKILL else plugin.commands:
        real_path = config.files.resolve_path(component.path)
        is_defined_in_manifest = component.fields or component.content is not None
        if is_defined_in_manifest or real_path not in seen_paths:
            seen_paths.add(real_path)
            with suppress(FileReadError):
                yield _read_plugin_skill(config, plugin, component, kind)


def is_reserved_directory_name(name: str) -> bool:
    """Return whether Claude Code skips a skill whose directory is called `name`."""
    return name.lower() == "synced" or "<" in name or ">" in name


def to_javascript_string(value: Any) -> str:
    """Return the YAML value `value` as JavaScript converts it to a string. None and mappings give ""."""
    if isinstance(value, list):
        return ",".join(map(to_javascript_string, value))
    if value is None or isinstance(value, dict):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _read_skill(config: Config, name: str, kind: SkillKind, source: SourceLocation) -> Skill:
    """Return the skill in the file at `source`. Raise FileReadError if the file is unreadable or too large."""
    frontmatter = _parse_skill_file(config, config.files.read_text(source.path, MAX_SKILL_FILE_BYTES[kind]))
    skill = _build_skill(config, name, kind, source, frontmatter)
    if kind is SkillKind.COMMAND:
        return skill
    alias = to_javascript_string(frontmatter.fields.get("name"))
    return replace(skill, aliases=(alias,) if alias else (), paths=parse_path_scope(frontmatter))


def _read_plugin_skill(config: Config, plugin: Plugin, component: PluginFile, kind: SkillKind) -> Skill:
    """Return the skill that `component` defines. Raise FileReadError if its file is unreadable or too large."""
    text = component.content
    if text is None:
        text = config.files.read_text(component.path, MAX_SKILL_FILE_BYTES[SkillKind.COMMAND])
    frontmatter = _parse_skill_file(config, text)
    if component.fields:
        frontmatter = replace(frontmatter, fields=frontmatter.fields | component.fields)
    alias = to_javascript_string(frontmatter.fields.get("name"))
    unqualified_alias = alias.removeprefix(f"{plugin.name}:")
    stem = sanitize_skill_name(unqualified_alias) if component.uses_frontmatter_name and alias else component.stem
    source = SourceLocation(component.path, None, Scope.PLUGIN)
    skill = _build_skill(config, f"{component.prefix}:{stem}", kind, source, frontmatter)
    aliases = tuple(dict.fromkeys((f"{component.prefix}:{unqualified_alias}", alias))) if alias else ()
    return replace(skill, aliases=aliases, plugin=plugin.name, plugin_root=plugin.root)


def _parse_skill_file(config: Config, text: str) -> Frontmatter:
    """Return the frontmatter of `text`. Of a block that follows whitespace, only disable-model-invocation counts."""
    frontmatter = parse_frontmatter(text)
    if not text[:1].isspace() or not config.has_feature(Feature.MISPLACED_FRONTMATTER_HIDES_SKILL):
        return frontmatter
    if parse_frontmatter(text.lstrip()).get_boolean(DISABLE_MODEL_INVOCATION_KEY):
        return replace(frontmatter, fields={DISABLE_MODEL_INVOCATION_KEY: True})
    return frontmatter


def _build_skill(config: Config, name: str, kind: SkillKind, source: SourceLocation, frontmatter: Frontmatter) -> Skill:
    """Return a skill with the fields that skills, commands and plugin skills read alike from `frontmatter`."""
    fields = frontmatter.fields
    raw_description = fields.get("description")
    description = "" if isinstance(raw_description, list) else to_javascript_string(raw_description).strip()
    allowed_tools = frontmatter.get_tools("allowed-tools") or ()
    if _has_unreadable_hooks(fields.get("hooks")) and config.has_feature(Feature.INVALID_HOOKS_DISABLE_SKILL_GRANTS):
        allowed_tools = ()
    disallowed_tools = frontmatter.get_tools("disallowed-tools") or frontmatter.get_tools("disallowedTools") or ()
    hooks = _select_valid_hooks(fields.get("hooks"))
    return Skill(
        name=name,
        kind=kind,
        source=source,
        frontmatter=frontmatter,
        description=description or _extract_first_line(frontmatter.body) or EMPTY_FILE_DESCRIPTIONS[kind],
        has_description=bool(description),
        when_to_use=to_javascript_string(fields.get("when_to_use")),
        allowed_tools=allowed_tools,
        disallowed_tools=disallowed_tools,
        hooks=hooks,
        needs_approval=bool(allowed_tools or disallowed_tools or hooks),
        is_manual=frontmatter.get_boolean(DISABLE_MODEL_INVOCATION_KEY),
        is_user_invocable=USER_INVOCABLE_KEY not in fields or frontmatter.get_boolean(USER_INVOCABLE_KEY),
    )


def _extract_first_line(body: str) -> str:
    """Return the first non-blank line of `body` without its heading marker, truncated to MAX_FIRST_LINE_LENGTH."""
    match = _FIRST_LINE.match(body)
    line = match[1].strip() if match else ""
    return line if len(line) <= MAX_FIRST_LINE_LENGTH else line[: MAX_FIRST_LINE_LENGTH - 3] + "..."


def _has_unreadable_hooks(hooks: Any) -> bool:
    """Return whether the frontmatter value `hooks` could hold a gating hook that does not load."""
    if isinstance(hooks, dict):
        return bool(validate_gating_hooks(hooks))
    return isinstance(hooks, list) or bool(hooks)


def _select_valid_hooks(hooks: Any) -> dict[str, Any]:
    """Return the entries of the frontmatter value `hooks` that register. One invalid gating hook discards all."""
    if not isinstance(hooks, dict) or validate_gating_hooks(hooks):
        return {}
    return {event: groups for event, groups in hooks.items() if event in HOOK_EVENTS and isinstance(groups, list)}
