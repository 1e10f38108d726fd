"""Building a plugin from its directory: finding its skills, commands, subagents and hooks."""

import re
from collections.abc import Iterator

from ctxbench.claude.config.extension_directories import SKIPPED_DIRECTORY
from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.claude.config.hook_events import GATING_EVENTS
from ctxbench.claude.config.settings_schema import validate_gating_hooks
from ctxbench.claude.plugins.manifest import PATH_KEYS, JsonSection, PluginLoadError, read_json_section, read_manifest
from ctxbench.claude.plugins.models import (
    INLINE_MARKETPLACE,
    SKILLS_DIRECTORY_MARKETPLACE,
    Plugin,
    PluginCandidate,
    PluginFile,
)
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.paths import get_basename, is_within, make_absolute
from ctxbench.core.text import get_collation_key
from ctxbench.system.filesystem import FileKind, FileSystem
lazy from ctxbench.core.codes.config_causes import InvalidPlugin
lazy from ctxbench.core.codes.skills import IgnoredPluginComponent

_DEFAULT_HOOKS_PATH = "hooks/hooks.json"
# The frontmatter key for each manifest key of a command.
_COMMAND_FIELDS = frozendict(description="description", allowedTools="allowed-tools", argumentHint="argument-hint")


class ComponentFinder:
    """Finds the skills, commands and subagents of `candidate`, whose plugin name is `name`."""

    def __init__(self, files: FileSystem, candidate: PluginCandidate, manifest: JsonSection | None, name: str) -> None:
        self._files = files
        self._candidate = candidate
        self._manifest = manifest
        self._name = name
        self._root = candidate.root

    def iter_skills(self) -> Iterator[PluginFile]:
        """Yield the skills in the default directory and in the declared directories."""
        declared_directories = self._get_declared_paths("skills")
        default_directory = f"{self._root}/skills"
        if self._candidate.owns_marketplace_root and get_declared_paths(self._root, self._candidate.entry, "skills"):
            directories = declared_directories
        elif declared_directories or self._files.is_directory(default_directory):
            directories = [default_directory, *declared_directories]
        else:
            directories = [self._root] if self._files.is_file(f"{self._root}/{SKILL_FILE}") else []
        for directory in dict.fromkeys(directories):
            yield from self._iter_skills_in(directory)

    def iter_commands(self) -> Iterator[PluginFile]:
        """Yield the command files, then the commands that the manifest and the marketplace entry define by name."""
        yield from self._iter_markdown_files("commands")
        for declarations in filter(None, (self._manifest, self._candidate.entry)):
            commands = declarations.get_section("commands")
            for name in commands.data:
                yield from self._iter_named_command(name, commands.get_section(name))

    def iter_subagents(self) -> Iterator[PluginFile]:
        """Yield the subagent files."""
        return self._iter_markdown_files("agents")

    def _get_declared_paths(self, key: str) -> list[str]:
        sections = (self._manifest, self._candidate.entry)
        return [*get_declared_paths(self._root, section, key) for section in sections]

    def _iter_skills_in(self, directory: str) -> Iterator[PluginFile]:
        """Yield `directory` itself if it is a skill, otherwise the skills in its subdirectories."""
        files = self._files
        if files.is_file(f"{directory}/{SKILL_FILE}"):
            stem = sanitize_skill_name(get_basename(directory))
            yield PluginFile(f"{directory}/{SKILL_FILE}", self._name, stem, uses_frontmatter_name=True)
            return
        names = {entry.name for entry in files.list_entries(directory)}
        sibling_paths = {f"{files.resolve_path(directory)}/{name}" for name in names}
        for name in sorted(names, key=get_collation_key):
            path = f"{directory}/{name}"
            is_alias = files.is_symlink(path) and files.resolve_path(path) in sibling_paths
            if not is_alias and files.is_file(f"{path}/{SKILL_FILE}"):
                yield PluginFile(f"{path}/{SKILL_FILE}", self._name, sanitize_skill_name(name))

    def _iter_markdown_files(self, key: str) -> Iterator[PluginFile]:
        """Yield the files for `key`. In a manifest it replaces the default directory; in an entry it adds to it."""
        default_paths = [] if self._manifest and key in self._manifest.data else [f"{self._root}/{key}"]
        for path in dict.fromkeys([*default_paths, *self._get_declared_paths(key)]):
            if path.endswith(".md") and self._files.is_file(path):
                yield PluginFile(path, self._name, get_basename(path).removesuffix(".md"))
            else:
                yield from self._walk(path, allows_skills=key == "commands")

    def _walk(self, root: str, *, allows_skills: bool) -> Iterator[PluginFile]:
        """Yield the Markdown files below `root`. Unlike in a project, symlinks are not followed, and `.MD` counts."""
        stack = [(root, self._name, self._name)]
        while stack:
            directory, parent_prefix, prefix = stack.pop()
            entries = sorted(self._files.list_entries(directory), key=lambda entry: get_collation_key(entry.name))
            names = [
                entry.name for entry in entries if entry.kind is FileKind.FILE and entry.name.lower().endswith(".md")
            ]
            skill_file = next((name for name in names if name.lower() == SKILL_FILE.lower()), None)
            if allows_skills and skill_file:
                yield PluginFile(f"{directory}/{skill_file}", parent_prefix, get_basename(directory))
                continue
            for name in names:
                yield PluginFile(f"{directory}/{name}", prefix, name.removesuffix(".md"))
            for entry in reversed(entries):
                if entry.kind is FileKind.DIRECTORY and entry.name != SKIPPED_DIRECTORY:
                    stack.append((f"{directory}/{entry.name}", prefix, f"{prefix}:{entry.name}"))

    def _iter_named_command(self, name: str, definition: JsonSection) -> Iterator[PluginFile]:
        fields = {field: definition.data[key] for key, field in _COMMAND_FIELDS.items() if key in definition.data}
        content = definition.get_string("content")
        if content is not None:
            yield PluginFile(definition.path, self._name, name, fields=fields, content=content)
        for path in get_declared_paths(self._root, definition, "source"):
            if self._files.is_file(path):
                yield PluginFile(path, self._name, name, fields=fields)


def build_plugin(files: FileSystem, candidate: PluginCandidate) -> tuple[Plugin, list[Diagnostic]]:
    """Return the plugin at `candidate`, and a diagnostic for each ignored hooks file. Raise PluginLoadError."""
    manifest, entry = read_manifest(files, candidate.root), candidate.entry
    if manifest and entry and entry.data.get("strict") is False and any(key in entry.data for key in PATH_KEYS):
        raise PluginLoadError(InvalidPlugin.CONFLICTING_MANIFEST.create(entry.get_source("strict")))
    name = (manifest and manifest.get_string("name")) or candidate.name
    has_marketplace = candidate.marketplace not in (INLINE_MARKETPLACE, SKILLS_DIRECTORY_MARKETPLACE)
    finder = ComponentFinder(files, candidate, manifest, name)
    hook_results = _read_hooks(files, candidate, manifest)
    plugin = Plugin(
        name=name,
        key=f"{candidate.name if has_marketplace else name}@{candidate.marketplace}",
        root=candidate.root,
        source=candidate.source,
        manifest=manifest,
        entry=candidate.entry,
        skills=tuple(finder.iter_skills()),
        commands=tuple(finder.iter_commands()),
        agents=tuple(finder.iter_subagents()),
        hooks=tuple(result for result in hook_results if isinstance(result, JsonSection)),
        main_agent=_read_main_agent(files, candidate.root),
        mod_source=_find_mod_source(files, candidate.root, manifest),
    )
    causes = [result for result in hook_results if isinstance(result, Diagnostic)]
    return plugin, [IgnoredPluginComponent.INVALID_HOOKS.create(cause.source, cause=cause) for cause in causes]


def sanitize_skill_name(name: str) -> str:
    """Return `name` with a hyphen in place of each character that a plugin's skill name cannot contain."""
    return re.sub(r"[^A-Za-z0-9_-]", "-", name)


def get_declared_paths(root: str, section: JsonSection | None, key: str) -> list[str]:
    """Return the absolute paths that `section` lists under `key`, except those outside the plugin's `root`."""
    if section is None:
        return []
    paths = (make_absolute(item, root) for _, item in section.get_items(key) if isinstance(item, str))
    return [path for path in paths if is_within(path, root)]


def list_component_paths(plugin: Plugin, key: str, default_directory: str) -> list[str]:
    """Return the paths that the manifest of `plugin` declares under `key`, or else its `default_directory`."""
    if plugin.manifest and key in plugin.manifest.data:
        return get_declared_paths(plugin.root, plugin.manifest, key)
    return [f"{plugin.root}/{default_directory}"]


def _read_hooks(
    files: FileSystem, candidate: PluginCandidate, manifest: JsonSection | None
) -> list[JsonSection | Diagnostic]:
    """Return each of the plugin's event mappings, or the cause for which it is ignored.

    Hooks in the marketplace entry replace the plugin's own. Raise PluginLoadError for a malformed gating hook.
    """
    entry_hooks = candidate.entry.get_sections("hooks") if candidate.entry else []
    results: list[JsonSection | Diagnostic] = [*entry_hooks] or [*_iter_own_hooks(files, candidate.root, manifest)]
    for events in results:
        if isinstance(events, JsonSection) and (violations := validate_gating_hooks(events.data)):
            raise PluginLoadError(violations[0].cause.with_source(events.get_source(*violations[0].keys)))
    return results


def _list_hooks_paths(root: str, manifest: JsonSection | None) -> list[str]:
    return list(dict.fromkeys([f"{root}/{_DEFAULT_HOOKS_PATH}", *get_declared_paths(root, manifest, "hooks")]))


def _find_mod_source(files: FileSystem, root: str, manifest: JsonSection | None) -> SourceLocation | None:
    """Return the location of `modules` in a hooks file of the plugin at `root`, or None if none lists a module."""
    for path in _list_hooks_paths(root, manifest):
        try:
            hooks_file = read_json_section(files, path)
        except PluginLoadError:
            continue
        if hooks_file and hooks_file.data.get("modules"):
            return hooks_file.get_source("modules")
    return None


def _iter_own_hooks(files: FileSystem, root: str, manifest: JsonSection | None) -> Iterator[JsonSection | Diagnostic]:
    for path in _list_hooks_paths(root, manifest):
        try:
            hooks_file = read_json_section(files, path)
        except PluginLoadError as error:
            yield error.diagnostic
            continue
        if hooks_file:
            yield _unwrap_hooks_file(hooks_file)
    for events in manifest.get_sections("hooks") if manifest else ():
        yield (
            InvalidPlugin.WRAPPED_INLINE_HOOKS.create(events.get_source("hooks")) if "hooks" in events.data else events
        )


def _unwrap_hooks_file(hooks_file: JsonSection) -> JsonSection | Diagnostic:
    """Return the `hooks` object of `hooks_file`, or a cause if its events are at the top level."""
    for event in GATING_EVENTS:
        if event in hooks_file.data:
            raise PluginLoadError(
                InvalidPlugin.UNWRAPPED_GATING_EVENT.create(hooks_file.get_source(event), event=event)
            )
    has_event_lists = any(isinstance(value, list) for key, value in hooks_file.data.items() if key != "modules")
    if "hooks" not in hooks_file.data and has_event_lists:
        return InvalidPlugin.UNWRAPPED_EVENTS.create(hooks_file.get_source())
    return hooks_file.get_section("hooks")


def _read_main_agent(files: FileSystem, root: str) -> str | None:
    try:
        settings = read_json_section(files, f"{root}/settings.json")
    except PluginLoadError:
        return None
    return settings.get_string("agent") if settings else None
