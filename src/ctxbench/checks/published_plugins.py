"""The plugins that a plugin or marketplace repository publishes, loaded as their users load them."""

from msgspec import Struct

from ctxbench.claude.plugins.manifest import MANIFEST_PATH
from ctxbench.claude.plugins.marketplaces import MARKETPLACE_MANIFEST_PATH
from ctxbench.core.paths import get_parent, list_ancestors
from ctxbench.simulation.workspace import Workspace


class PublishedPluginSet(Struct, frozen=True):
    """The `roots` of the published plugins that a launch does not load, and a `workspace` that loads them."""

    roots: frozenset[str]
    workspace: Workspace

    def contains_path(self, path: str) -> bool:
        """Return whether `path` is within one of the published plugins."""
        return not self.roots.isdisjoint(list_ancestors(path))


def load_published_plugins(workspace: Workspace) -> PublishedPluginSet | None:
    """Return the published plugins that `workspace` does not load, or None if there are none. The result is cached."""
    return workspace.get_derived(_load_plugins)


def _load_plugins(workspace: Workspace) -> PublishedPluginSet | None:
    config = workspace.config
    root_manifests = map(config.to_project_path, (MANIFEST_PATH, MARKETPLACE_MANIFEST_PATH))
    if config.env.options.plugin_dirs or not any(map(config.files.exists, root_manifests)):
        return None
    roots = frozenset(
        get_parent(get_parent(config.to_project_path(path)))
        for path in config.listing.list_paths_containing(MANIFEST_PATH)
        if "/fixtures/" not in path and f"/{path}".endswith(f"/{MANIFEST_PATH}")
    )
    roots -= {plugin.root for plugin in workspace.plugins.enabled}
    return PublishedPluginSet(roots, workspace.with_options(plugin_dirs=tuple(sorted(roots)))) if roots else None
