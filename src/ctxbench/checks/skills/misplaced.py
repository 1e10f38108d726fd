"""Finding files that are intended as skills or commands, but that Claude Code does not read."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.skills.states import SkillEntry, SkillState
from ctxbench.claude.config.extension_directories import find_extension_directories, list_searched_directories
from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.plugins.manifest import MANIFEST_PATH
from ctxbench.claude.skills.catalog import SKILLS_DIRECTORY, SkillCatalog
from ctxbench.claude.skills.discovery import MAX_SKILL_FILE_BYTES, is_reserved_directory_name, read_commands
from ctxbench.claude.skills.skill import SkillKind
from ctxbench.core.codes.skills import SkillNotFound, UndiscoveredSkill
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path, list_ancestors
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileKind, FileReadError, FileSystem

_SKILLS_DIRECTORY_TYPOS = (".claude/skill", ".claude/Skills", ".Claude/skills", "claude/skills")
_OTHER_TOOL_DIRECTORIES = (
    ".agents/skills",
    ".agent/skills",
    ".codex/skills",
    ".cursor/skills",
    ".gemini/skills",
    ".github/skills",
)
_SKILL_FILE_TYPO = define_regex(r"skills?(\.md)?\.(md|markdown|mdx|txt)", re.IGNORECASE)
_DOCUMENTATION_FILE = define_regex(
    r"(readme|claude|agents|index|license|changelog|contributing)\b.*|[_.].*", re.IGNORECASE
)
_FRONTMATTER_WITH_DESCRIPTION = define_regex(r"---\s*\n(?:.*\n){0,30}?description:")
# People move retired skills into a subdirectory deliberately, because that hides them.
_ARCHIVE_DIRECTORY = define_regex(r"^[_.]|archive|disabled|deprecated|retired|template", re.IGNORECASE)


class _UnsearchedDirectory(Struct, frozen=True):
    """A directory that may hold skills, and the reason why Claude Code does not search it."""

    path: str
    reason: Diagnostic


def find_misplaced_skills(config: Config, directory: str, scope: Scope) -> Iterator[SkillEntry]:
    """Yield an entry for each skill in the skills directory `directory` that Claude Code skips."""
    files = config.files
    for name in sorted(entry.name for entry in files.list_entries(directory)):
        path = f"{directory}/{name}"
        source = SourceLocation(path, None, scope)
        if not files.exists(path) and files.is_symlink(path):
            yield _build_entry(name, source, SkillNotFound.BROKEN_SYMLINK.create())
        elif files.is_directory(path):
            yield from _inspect_skill_directory(files, path, scope)
        elif name.endswith(".md") and not _DOCUMENTATION_FILE.fullmatch(name) and _has_description(files, path):
            stem = name.removesuffix(".md")
            reason = SkillNotFound.FLAT_FILE.create(directory_name="NAME" if name == SKILL_FILE else stem)
            yield _build_entry(stem, source, reason)


def find_misplaced_commands(config: Config, directory: str, scope: Scope) -> Iterator[SkillEntry]:
    """Yield an entry for each command below the commands directory `directory` that Claude Code skips."""
    for path in sorted(config.files.walk(directory)):
        stem, _, suffix = path[len(directory) + 1 :].rpartition(".")
        name = stem.replace("/", ":")
        source = SourceLocation(path, None, scope)
        if suffix == "md":
            if reason := _explain_unreadable(config.files, path, SkillKind.COMMAND):
                yield _build_entry(name, source, reason)
        elif suffix.lower() in ("md", "markdown"):
            yield _build_entry(name, source, SkillNotFound.COMMAND_SUFFIX.create(stem=get_basename(stem)))


def find_claude_base_directories(config: Config) -> list[str]:
    """Return every directory below the project root that has a `.claude` directory."""
    paths = (f"{path}/" for path in config.listing.list_paths_containing("/.claude"))
    bases = {path.rpartition("/.claude/")[0] for path in paths}
    return [config.to_project_path(base) for base in sorted(bases) if base and ".claude/" not in base]


def find_skills_outside_search_path(
    config: Config, policy: PermissionPolicy, base_directories: list[str]
) -> Iterator[SkillEntry]:
    """Yield an entry for each skill or command in a directory that this launch does not search.

    `base_directories` is the result of `find_claude_base_directories`.
    """
    env = config.env
    searched_bases = list_searched_directories(config)
    skills_directories = {directory.path for directory in find_extension_directories(config, "skills")}
    for directory in (
        *_iter_misnamed_directories(config, searched_bases),
        *_iter_unreachable_directories(config, policy, base_directories, searched_bases),
    ):
        if directory.path in skills_directories:
            continue
        scope = Scope.USER if is_within(directory.path, env.config_dir) else Scope.PROJECT
        for name in sorted(entry.name for entry in config.files.list_entries(directory.path)):
            path = f"{directory.path}/{name}/{SKILL_FILE}"
            if config.files.is_file(path):
                yield _build_entry(name, SourceLocation(path, None, scope), directory.reason)
    for base in base_directories:
        if base not in searched_bases and base not in env.options.add_dirs and is_within(base, env.cwd):
            reason = UndiscoveredSkill.NESTED_COMMAND.create(directory=config.format_path(base))
            for command in read_commands(config, f"{base}/.claude/commands", Scope.PROJECT):
                yield _build_entry(command.name, command.source, reason)


def find_undiscovered_skills(catalog: SkillCatalog, target: str) -> Iterator[SkillEntry]:
    """Yield entries for a skill that no search finds. `target` is its absolute path, or a name like `plugin:skill`."""
    if target.startswith("/") and get_basename(target) == SKILL_FILE and catalog.config.files.is_file(target):
        source = SourceLocation(target, None, Scope.PROJECT)
        reason = _explain_undiscovered_file(catalog, source)
        yield SkillEntry(get_basename(get_parent(target)), SkillState.NOT_FOUND, reason, source)
        return
    prefix = target.removeprefix("/").partition(":")[0]
    for plugin in catalog.plugins.unloaded:
        if prefix in (plugin.key, plugin.key.partition("@")[0]):
            source = plugin.reason.source or SourceLocation(plugin.key)
            yield SkillEntry(target, SkillState.NOT_FOUND, plugin.reason, source)


def _build_entry(name: str, source: SourceLocation, reason: Diagnostic) -> SkillEntry:
    """Return the entry of a file that Claude Code does not read, with `reason` located at `source`."""
    return SkillEntry(name, SkillState.NOT_FOUND, reason.with_source(source), source)


def _inspect_skill_directory(files: FileSystem, directory: str, scope: Scope) -> Iterator[SkillEntry]:
    """Yield an entry for each skill that does not load from `directory`, a child of a skills directory."""
    name = get_basename(directory)
    source = SourceLocation(f"{directory}/{SKILL_FILE}", None, scope)
    if files.exists(source.path) or files.is_symlink(source.path):
        if is_reserved_directory_name(name):
            yield _build_entry(name, source, SkillNotFound.RESERVED_DIRECTORY.create(name=name))
        elif reason := _explain_unreadable(files, source.path, SkillKind.SKILL):
            yield _build_entry(name, source, reason)
        return
    if is_reserved_directory_name(name) or files.exists(f"{directory}/{MANIFEST_PATH}"):
        return
    misnamed_files = [entry.name for entry in files.list_entries(directory) if _SKILL_FILE_TYPO.fullmatch(entry.name)]
    if misnamed_files:
        source = SourceLocation(f"{directory}/{min(misnamed_files)}", None, scope)
        yield _build_entry(name, source, SkillNotFound.FILE_NAME.create())
    else:
        yield from _find_deeply_nested_skills(files, directory, scope)


def _find_deeply_nested_skills(files: FileSystem, directory: str, scope: Scope) -> Iterator[SkillEntry]:
    """Yield the skills below the category `directory`, except those that a symlink beside it makes available."""
    category, skills_directory = get_basename(directory), get_parent(directory)
    template = UndiscoveredSkill.ARCHIVED if _ARCHIVE_DIRECTORY.search(category) else SkillNotFound.TOO_DEEP
    symlink_targets = {
        files.resolve_path(f"{skills_directory}/{entry.name}")
        for entry in files.list_entries(skills_directory)
        if entry.kind is FileKind.SYMLINK
    }
    for path in sorted(files.walk(directory)):
        if get_basename(path) == SKILL_FILE and files.resolve_path(get_parent(path)) not in symlink_targets:
            name = get_basename(get_parent(path))
            yield _build_entry(name, SourceLocation(path, None, scope), template.create(category=category, name=name))


def _has_description(files: FileSystem, path: str) -> bool:
    text = files.read_text_or_empty(path, MAX_SKILL_FILE_BYTES[SkillKind.SKILL])
    return bool(_FRONTMATTER_WITH_DESCRIPTION.match(text))


def _explain_unreadable(files: FileSystem, path: str, kind: SkillKind) -> Diagnostic | None:
    try:
        files.read_bytes(path, MAX_SKILL_FILE_BYTES[kind])
    except FileReadError as error:
        return SkillNotFound.UNREADABLE.create(cause=error.reason)
    return None


def _iter_misnamed_directories(config: Config, searched_bases: list[str]) -> Iterator[_UnsearchedDirectory]:
    """Yield the directories in `searched_bases` whose name resembles `.claude/skills`."""
    for base in searched_bases:
        for name in _SKILLS_DIRECTORY_TYPOS:
            directory = join_path(base, name)
            if not config.files.is_case_alias(directory, join_path(base, SKILLS_DIRECTORY)):
                yield _UnsearchedDirectory(directory, SkillNotFound.DIRECTORY_TYPO.create(directory=name))
        for name in _OTHER_TOOL_DIRECTORIES:
            reason = UndiscoveredSkill.OTHER_TOOL_DIRECTORY.create(directory=name)
            yield _UnsearchedDirectory(join_path(base, name), reason)
    managed_directory = config.env.managed_dir
    reason = SkillNotFound.MANAGED_DIRECTORY.create(directory=managed_directory)
    yield _UnsearchedDirectory(f"{managed_directory}/skills", reason)


def _iter_unreachable_directories(
    config: Config, policy: PermissionPolicy, base_directories: list[str], searched_bases: list[str]
) -> Iterator[_UnsearchedDirectory]:
    """Yield the `.claude/skills` directories that Claude Code would search only with `--add-dir`."""
    env = config.env
    sibling_bases = [base for base in base_directories if not is_within(base, env.cwd)]
    templates = {
        **dict.fromkeys(sibling_bases, UndiscoveredSkill.SIBLING_DIRECTORY),
        **dict.fromkeys(list_ancestors(env.cwd)[len(searched_bases) :], UndiscoveredSkill.ABOVE_REPOSITORY),
        **dict.fromkeys(policy.working_directories[1:], UndiscoveredSkill.ADDITIONAL_DIRECTORY),
    }
    for base, template in templates.items():
        is_nested = base != env.cwd and is_within(base, env.cwd)
        if not is_within(env.home, base) and not is_nested:
            reason = template.create(directory=config.format_path(base))
            yield _UnsearchedDirectory(join_path(base, SKILLS_DIRECTORY), reason)


def _explain_undiscovered_file(catalog: SkillCatalog, source: SourceLocation) -> Diagnostic:
    """Return why Claude Code does not read the SKILL.md at `source`."""
    config = catalog.config
    for plugin in catalog.plugins.unloaded:
        if plugin.root and is_within(source.path, plugin.root):
            return plugin.reason
    skills_directory = get_parent(get_parent(source.path))
    base = skills_directory.removesuffix(f"/{SKILLS_DIRECTORY}")
    is_nested = base != skills_directory and is_within(base, config.env.cwd)
    if is_nested and (reason := catalog.explain_nested_skills_disabled(base)):
        return reason
    ancestors = list_ancestors(get_parent(source.path))
    plugin_root = next((path for path in ancestors if config.files.exists(f"{path}/{MANIFEST_PATH}")), None)
    if plugin_root and all(plugin.root != plugin_root for plugin in catalog.plugins.enabled):
        return SkillNotFound.PLUGIN_NOT_ENABLED.create(source, plugin_root=config.format_path(plugin_root))
    return SkillNotFound.UNSEARCHED_DIRECTORY.create(source, directory=config.format_path(skills_directory))
