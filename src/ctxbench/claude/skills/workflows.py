"""Reading saved workflows: the scripts in a `workflows` directory, which are listed to the model among the skills."""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.claude.config.extension_directories import find_extension_directories
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.plugins.components import list_component_paths
from ctxbench.claude.plugins.models import Plugin
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent
from ctxbench.system.filesystem import FileReadError
lazy from ctxbench.claude.skills.workflow_meta import MetaSyntaxError, parse_workflow_meta
lazy from ctxbench.core.codes.settings import RestrictedToPlugins
lazy from ctxbench.core.codes.skills import InvalidWorkflow

MAX_WORKFLOW_BYTES = 512 * 1024

_SCRIPT_SUFFIXES = (".js", ".mjs", ".cjs", ".ts")


class UnloadedWorkflow(Struct, frozen=True):
    """A script in a `workflows` directory that does not become a workflow, with the reason."""

    name: str
    source: SourceLocation
    reason: Diagnostic


def read_workflows(config: Config, plugins: PluginCatalog) -> Iterator[Skill | UnloadedWorkflow]:
    """Yield the outcome for each script, highest precedence first: plugins, project (nearest first), then user."""
    switch = config.get_switch(Switch.DISABLE_WORKFLOWS)
    disabled_reason = RestrictedToPlugins.WORKFLOWS_DISABLED.create(switch.source, name=switch.name) if switch else None
    for plugin in plugins.enabled:
        for path in list_component_paths(plugin, "workflows", "workflows"):
            for result in _read_scripts(config, path, Scope.PLUGIN, plugin):
                yield _disable(result, disabled_reason)
    directories = find_extension_directories(config, "workflows")
    for directory in sorted(directories, key=lambda directory: directory.scope is Scope.USER):
        for result in _read_scripts(config, directory.path, directory.scope):
            yield _disable(result, disabled_reason or directory.disabled_reason)


def _disable(result: Skill | UnloadedWorkflow, reason: Diagnostic | None) -> Skill | UnloadedWorkflow:
    """Return `result` as unloaded for `reason`, or unchanged if `reason` is None."""
    return UnloadedWorkflow(result.name, result.source, reason) if reason else result


def _read_scripts(
    config: Config, root: str, scope: Scope, plugin: Plugin | None = None
) -> Iterator[Skill | UnloadedWorkflow]:
    """Yield the outcome for the script at `root`, or for each script below that directory."""
    paths = [root] if config.files.is_file(root) else sorted(config.files.walk(root))
    for path in paths:
        if not path.endswith(_SCRIPT_SUFFIXES) or "/node_modules/" in path.removeprefix(root):
            continue
        result = _read_workflow(config, SourceLocation(path, None, scope), plugin)
        is_nested = root not in (path, get_parent(path))
        if path.endswith(".js") and not is_nested:
            yield result
        elif isinstance(result, Skill):  # Any other script in such a location is a helper, not a mistake.
            template = InvalidWorkflow.IN_SUBDIRECTORY if is_nested else InvalidWorkflow.WRONG_SUFFIX
            yield _disable(result, template.create(result.source, directory=config.format_path(root)))


def _read_workflow(config: Config, source: SourceLocation, plugin: Plugin | None) -> Skill | UnloadedWorkflow:
    """Return the workflow at `source`. An invalid one is named after its file."""
    stem = get_basename(source.path).rpartition(".")[0]
    try:
        meta = parse_workflow_meta(config.files.read_text(source.path, MAX_WORKFLOW_BYTES))
    except FileReadError as error:
        return UnloadedWorkflow(stem, source, InvalidWorkflow.UNREADABLE.create(source, cause=error.cause))
    except MetaSyntaxError as error:
        template = InvalidWorkflow.META_NOT_FIRST if error.is_missing else InvalidWorkflow.META_NOT_LITERAL
        return UnloadedWorkflow(stem, source, template.create(source.with_line(error.line)))
    fields = {key: value for key, value in meta.items() if isinstance(value, str) and value}
    for key in ("name", "description"):
        if key not in fields:
            reason = InvalidWorkflow.MISSING_FIELD.create(source, key=key)
            return UnloadedWorkflow(fields.get("name", stem), source, reason)
    return Skill(
        name=f"{plugin.name}:{fields['name']}" if plugin else fields["name"],
        kind=SkillKind.WORKFLOW,
        source=source,
        description=fields["description"],
        when_to_use=fields.get("whenToUse", ""),
        plugin=plugin.name if plugin else None,
        plugin_root=plugin.root if plugin else None,
        needs_approval=True,
    )
