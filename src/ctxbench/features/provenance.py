"""Notes on the parts of a configuration that reach Claude Code in another way than as committed files.

These are the git-ignored paths that a script or symbolic links create, and the plugins that a repository publishes but
does not load. Every command, report and pane gets them from `list_provenance_notes`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct

from ctxbench.checks.published_plugins import load_published_plugins
from ctxbench.claude.config.file_names import MCP_FILE, SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import SHARED_SETTINGS_FILE
from ctxbench.claude.plugins.manifest import MANIFEST_PATH
from ctxbench.claude.plugins.marketplaces import MARKETPLACE_MANIFEST_PATH
from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, make_relative
from ctxbench.core.text import format_tokens
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.git import is_tracked
lazy from ctxbench.checks.plugins import suggest_plugin_directory
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.claude.skills.discovery import MAX_SKILL_FILE_BYTES, read_skills
lazy from ctxbench.core.edits import FileChange, FileState
lazy from ctxbench.features.setup_scripts import SetupScript, SetupScriptIndex
lazy from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget

_GENERATED_LABEL = "Generated"
_PUBLISHED_LABEL = "Not installed"

_SKILLS_DIRECTORY = ".claude/skills"


class Component(Enum):
    """The part of the configuration that a note is about."""

    SKILLS = auto()
    SUBAGENTS = auto()
    SETTINGS = auto()
    MCP_SERVERS = auto()
    PLUGINS = auto()


class ProvenanceNote(Struct, frozen=True):
    """Says how files of `component` reach Claude Code. Every view shows the same `diagnostic`."""

    component: Component
    label: str
    """The kind of provenance, such as "Generated"."""
    diagnostic: Diagnostic
    summary: str = ""
    """What does not load yet, such as "32 after setup". It is empty if the files are in place."""
    pending_skills: tuple[Skill, ...] = ()
    """The skills that a setup script would add, at the paths where the repository keeps them."""
    published_plugins: tuple[Plugin, ...] = ()


class GeneratedPath(DiagnosticCode):
    """A git-ignored part of the configuration. No script is run, so its role is only inferred from its text."""

    code = "generated-path"

    MISSING = Message("{path} is git-ignored and missing. {script} appears to create it.", "{action}")
    PRESENT = Message("{path} is git-ignored, so a fresh clone lacks it. {script} appears to create it.")
    PENDING_SKILLS = Message(
        "{path} is git-ignored, and {script} appears to fill it with the {skill_count:count skill} in "
        "{source_directory}. They load only after that, and add {tokens} tokens at launch.",
        "{action}",
    )
    LINKED_SKILLS = Message(
        "{path} is git-ignored and links to {skill_count:count skill} in {source_directory}, so a fresh clone "
        "has none of them."
    )
    SKILLS_LINKED_BY_SCRIPT = Message(LINKED_SKILLS.text + " {script} appears to create the links.")

    RUN_TASK = Message("Review the script, then run: {command}")
    RUN_SCRIPT = Message("Review the script, then run it.")


class PublishedPlugins(DiagnosticCode):
    """The plugins that a plugin or marketplace repository holds, and that this launch does not load."""

    code = "published-plugins"

    NOT_LOADED = Message(
        "This repository publishes {plugin_count:count plugin} with "
        "{skill_count:count skill or command/skills and commands} and {subagent_count:count subagent}. A plugin loads "
        "only where it is installed, not in a clone.",
        "To inspect what its users get, add --plugin-dir {directory}.",
    )


_PUBLISHED_COMPONENTS = (Component.SKILLS, Component.SUBAGENTS, Component.PLUGINS)
_PATHS_BY_COMPONENT = frozendict(
    {
        Component.SKILLS: (_SKILLS_DIRECTORY, ".claude/commands"),
        Component.SUBAGENTS: (".claude/agents",),
        Component.SETTINGS: (SHARED_SETTINGS_FILE,),
        Component.MCP_SERVERS: (MCP_FILE,),
    }
)


def list_provenance_notes(workspace: Workspace, *components: Component) -> list[ProvenanceNote]:
    """Return the notes on `components` of `workspace`, without those that repeat an earlier note's diagnostic."""
    notes_by_diagnostic: dict[Diagnostic, ProvenanceNote] = {}
    for component in components:
        for note in (*_iter_generated_notes(workspace, component), *_iter_published_notes(workspace, component)):
            notes_by_diagnostic.setdefault(note.diagnostic, note)
    return list(notes_by_diagnostic.values())


def _iter_generated_notes(workspace: Workspace, component: Component) -> Iterator[ProvenanceNote]:
    """Yield a note for each git-ignored path of `component` at the project root whose origin is recognizable."""
    config = workspace.config
    for path in _PATHS_BY_COMPONENT.get(component, ()):
        if not _is_ignored_and_untracked(config, path):
            continue
        note = _explain_skills(workspace) if path == _SKILLS_DIRECTORY else None
        if note := note or _explain_path(workspace, component, path):
            yield note


def _build_script_index(workspace: Workspace) -> SetupScriptIndex:
    return SetupScriptIndex(workspace.config)


def _is_ignored_and_untracked(config: Config, path: str) -> bool:
    """Return whether git ignores the relative `path`, or everything in it, and tracks no file there."""
    absolute_path = config.to_project_path(path)
    is_ignored = any(map(config.gitignore.is_ignored, (absolute_path, f"{absolute_path}/name")))
    return is_ignored and not (config.files.exists(absolute_path) and is_tracked(config.files, absolute_path))


def _explain_path(workspace: Workspace, component: Component, path: str) -> ProvenanceNote | None:
    """Return the note on the relative `path` if a script appears to create it."""
    config, scripts = workspace.config, workspace.get_derived(_build_script_index)
    creator = scripts.find_creator(path)
    if creator is None:
        return None
    script, source = creator
    if config.files.exists(config.to_project_path(path)):
        return ProvenanceNote(
            component, _GENERATED_LABEL, GeneratedPath.PRESENT.create(source, path=path, script=script.relative_path)
        )
    action = _explain_how_to_run(scripts, script)
    diagnostic = GeneratedPath.MISSING.create(source, path=path, script=script.relative_path, action=action)
    return ProvenanceNote(component, _GENERATED_LABEL, diagnostic, summary="generated")


def _explain_skills(workspace: Workspace) -> ProvenanceNote | None:
    """Return the note on the skills that are linked into `.claude/skills`, or that a script would put there."""
    config, scripts = workspace.config, workspace.get_derived(_build_script_index)
    directory = config.to_project_path(_SKILLS_DIRECTORY)
    creator = scripts.find_creator(_SKILLS_DIRECTORY)
    if present_skills := list(read_skills(config, directory, Scope.PROJECT)):
        return _explain_linked_skills(config, present_skills, creator)
    if creator is None:
        return None
    script, source = creator
    source_directory = _find_source_directory(config, script)
    if source_directory is None:
        return None
    skills = tuple(read_skills(config, config.to_project_path(source_directory), Scope.PROJECT))
    diagnostic = GeneratedPath.PENDING_SKILLS.create(
        source,
        path=_SKILLS_DIRECTORY,
        script=script.relative_path,
        skill_count=len(skills),
        source_directory=source_directory,
        tokens=format_tokens(_estimate_launch_tokens(workspace, directory, skills)),
        action=_explain_how_to_run(scripts, script),
    )
    summary = f"{len(skills):,} after setup"
    return ProvenanceNote(Component.SKILLS, _GENERATED_LABEL, diagnostic, summary, skills)


def _explain_how_to_run(scripts: SetupScriptIndex, script: SetupScript) -> Diagnostic:
    """Return the advice to run `script`, through the task that wraps it if `scripts` finds one."""
    command = scripts.find_task_command(script)
    return GeneratedPath.RUN_TASK.create(command=command) if command else GeneratedPath.RUN_SCRIPT.create()


def _explain_linked_skills(
    config: Config, skills: Sequence[Skill], creator: tuple[SetupScript, SourceLocation] | None
) -> ProvenanceNote | None:
    """Return the note on those of `skills` that resolve into another directory of the project, if there are any."""
    real_directories = (get_parent(get_parent(config.files.resolve_path(skill.source.path))) for skill in skills)
    directories = (make_relative(directory, config.project.root) for directory in real_directories)
    counts = Counter(directory for directory in directories if directory and directory != _SKILLS_DIRECTORY)
    if not counts:
        return None
    [(source_directory, skill_count)] = counts.most_common(1)
    template = GeneratedPath.SKILLS_LINKED_BY_SCRIPT if creator else GeneratedPath.LINKED_SKILLS
    diagnostic = template.create(
        creator[1] if creator else None,
        path=_SKILLS_DIRECTORY,
        skill_count=skill_count,
        source_directory=source_directory,
        script=creator[0].relative_path if creator else "",
    )
    return ProvenanceNote(Component.SKILLS, _GENERATED_LABEL, diagnostic)


def _find_source_directory(config: Config, script: SetupScript) -> str | None:
    """Return the relative directory with the most skills among those that `script` names."""
    suffix = f"/{SKILL_FILE}"
    skill_paths = (path for path in config.listing.list_paths_containing(suffix.lower()) if path.endswith(suffix))
    counts = Counter(path.rsplit("/", 2)[0] for path in skill_paths if path.count("/") >= 2)
    # A name such as `skills` would also match within the destination's path.
    without_destination = SetupScript(script.relative_path, script.text.replace(_SKILLS_DIRECTORY, ""))
    return next(
        (directory for directory, _ in counts.most_common() if without_destination.find_mention(directory)), None
    )


def _estimate_launch_tokens(workspace: Workspace, directory: str, skills: Sequence[Skill]) -> int:
    """Return the tokens that copies of `skills` in `directory` would add at launch, by simulating them."""
    files = workspace.config.files
    changes = []
    for skill in skills:
        path = f"{directory}/{get_basename(get_parent(skill.source.path))}/{SKILL_FILE}"
        content = files.read_bytes(skill.source.path, MAX_SKILL_FILE_BYTES[SkillKind.SKILL])
        changes.append(FileChange(None, FileState(path, content)))
    before, after = get_launch_budget(workspace), get_launch_budget(workspace.with_changes(changes))
    return after.count_tokens(BudgetItemKind.SKILL) - before.count_tokens(BudgetItemKind.SKILL)


def _iter_published_notes(workspace: Workspace, component: Component) -> Iterator[ProvenanceNote]:
    """Yield the note on the plugins that the repository of `workspace` publishes, if they have any `component`."""
    published = load_published_plugins(workspace) if component in _PUBLISHED_COMPONENTS else None
    if published is None:
        return
    config = workspace.config
    plugins = [plugin for plugin in published.workspace.plugins.enabled if plugin.root in published.roots]
    # The inventory, unlike the list of files, has one entry where two files define the same name.
    entries = get_skill_inventory(published.workspace).entries
    skill_count = sum(published.contains_path(entry.source.path) for entry in entries if entry.skill)
    subagent_count = sum(len(plugin.agents) for plugin in plugins)
    counts = {Component.SKILLS: skill_count, Component.SUBAGENTS: subagent_count, Component.PLUGINS: len(plugins)}
    if not counts[component]:
        return
    manifests = map(config.to_project_path, (MARKETPLACE_MANIFEST_PATH, MANIFEST_PATH))
    directory = suggest_plugin_directory(config, config.project.root) or plugins[0].root
    diagnostic = PublishedPlugins.NOT_LOADED.create(
        SourceLocation(next(filter(config.files.exists, manifests)), None, Scope.PROJECT),
        plugin_count=len(plugins),
        skill_count=skill_count,
        subagent_count=subagent_count,
        directory=config.format_path(directory) if config.env.cwd == config.project.root else directory,
    )
    location = "published" if component is Component.PLUGINS else "in plugins"
    listed_plugins = tuple(plugins) if component is Component.PLUGINS else ()
    yield ProvenanceNote(
        component, _PUBLISHED_LABEL, diagnostic, f"{counts[component]:,} {location}", published_plugins=listed_plugins
    )
