"""The marketplaces that the machine knows, and the directories in which their plugins are installed."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.plugins.manifest import (
    TYPE_DESCRIPTIONS,
    JsonSection,
    PluginLoadError,
    read_json_section,
    read_manifest,
    validate_marketplace_entry,
)
from ctxbench.claude.plugins.models import PluginCandidate
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.core.paths import get_parent, is_within, make_absolute
from ctxbench.core.text import find_closest_match
from ctxbench.system.git import find_project
lazy from ctxbench.core.codes.config_causes import AbsentPlugin, InvalidPlugin

MARKETPLACE_MANIFEST_PATH = ".claude-plugin/marketplace.json"
LOCAL_SOURCE_TYPES = ("directory", "file")
PROJECT_SCOPES = ("project", "local")
"""The installation scopes that apply to only one project."""


class PluginNotInstalledError(PluginLoadError):
    """A plugin is missing from this machine, although no file is invalid."""


class Marketplace(Struct, frozen=True):
    """A valid marketplace. `catalog` is its marketplace.json, and `entries` has its plugins by name."""

    name: str
    root: str
    is_local: bool
    """Whether its plugins load from the marketplace's directory, instead of from an installed copy."""
    catalog: JsonSection
    entries: dict[str, JsonSection]

    def resolve_plugin_name(self, name: str) -> str:
        """Return the current name of the plugin `name`, following the marketplace's `renames`."""
        renames = self.catalog.get_section("renames")
        for _ in renames.data:  # bounded, because renames can form a cycle
            if name in self.entries:
                break
            name = renames.get_string(name) or name
        return name


class _MarketplaceOrigin(Struct, frozen=True):
    """The `source` object of a marketplace, and the host path of its files."""

    source: dict[str, Any]
    host_path: str


class MarketplaceRegistry:
    """The marketplaces in known_marketplaces.json and in the `extraKnownMarketplaces` setting."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._cache: dict[str, Marketplace] = {}

    def open(self, name: str, requested_at: SourceLocation) -> Marketplace:
        """Return the marketplace `name`, which the setting at `requested_at` refers to. Raise PluginLoadError."""
        if name not in self._cache:
            origin = self._find_registered_origin(name) or self._get_declared_origin(name, requested_at)
            self._enforce_policy(name, origin)
            self._cache[name] = self._read_marketplace(name, origin, requested_at)
        return self._cache[name]

    @cached_property
    def _known_marketplaces(self) -> JsonSection | None:
        return read_json_section(self._config.files, f"{get_plugins_directory(self._config)}/known_marketplaces.json")

    def _find_registered_origin(self, name: str) -> _MarketplaceOrigin | None:
        if self._known_marketplaces is None:
            return None
        record = self._known_marketplaces.get_section(name)
        host_path = record.get_string("installLocation")
        if host_path and record.get_string("lastUpdated") is not None:
            return _MarketplaceOrigin(record.get_section("source").data, host_path)
        return None

    def _get_declared_origin(self, name: str, requested_at: SourceLocation) -> _MarketplaceOrigin:
        """Return the origin in `extraKnownMarketplaces`. Only a local one is usable without having been added."""
        for setting in self._config.settings.get_all("extraKnownMarketplaces", name, "source"):
            if setting.layer.scope in (Scope.PROJECT, Scope.LOCAL) and not self._config.is_trusted:
                raise PluginNotInstalledError(AbsentPlugin.UNTRUSTED_MARKETPLACE.create(requested_at, marketplace=name))
            source = setting.value if isinstance(setting.value, dict) else {}
            path = source.get("path") if source.get("source") in LOCAL_SOURCE_TYPES else None
            if isinstance(path, str) and self._config.files.from_host_path(path).startswith("/"):
                return _MarketplaceOrigin(source, path)
        raise PluginNotInstalledError(AbsentPlugin.UNKNOWN_MARKETPLACE.create(requested_at, marketplace=name))

    def _enforce_policy(self, name: str, origin: _MarketplaceOrigin) -> None:
        """Raise PluginLoadError if a managed allowlist omits the marketplace, or a managed blocklist has it."""
        for key, is_blocklist in (("strictKnownMarketplaces", False), ("blockedMarketplaces", True)):
            policy = self._config.settings.get_effective(key, scopes=[Scope.MANAGED])
            if policy and isinstance(policy.value, list) and _is_listed(policy.value, origin.source) is is_blocklist:
                raise PluginLoadError(
                    InvalidPlugin.MARKETPLACE_BLOCKED.create(policy.source, setting=key, marketplace=name)
                )

    def _read_marketplace(self, name: str, origin: _MarketplaceOrigin, requested_at: SourceLocation) -> Marketplace:
        files = self._config.files
        path = make_absolute(files.from_host_path(origin.host_path), "/")
        is_file = files.is_file(path)
        catalog = read_json_section(files, path if is_file else f"{path}/{MARKETPLACE_MANIFEST_PATH}")
        if catalog is None:
            display_path = self._config.format_path(path)
            raise PluginNotInstalledError(
                AbsentPlugin.NO_MARKETPLACE_MANIFEST.create(requested_at, marketplace=name, path=display_path)
            )
        _validate_catalog(catalog)
        actual_name = catalog.get_string("name")
        if actual_name != name and not self._find_registered_origin(name):
            source = catalog.get_source("name")
            raise PluginLoadError(
                InvalidPlugin.MARKETPLACE_NAME_MISMATCH.create(source, actual=str(actual_name), expected=name)
            )
        return Marketplace(
            name=name,
            root=get_parent(get_parent(path)) if is_file else path,
            is_local=origin.source.get("source") in LOCAL_SOURCE_TYPES,
            catalog=catalog,
            # Reversed, so that the first of two entries with the same name wins.
            entries={entry.get_string("name") or "": entry for entry in reversed(catalog.get_sections("plugins"))},
        )


class InstalledPlugins:
    """Resolves the keys of `enabledPlugins` to directories."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._files = config.files
        self._marketplaces = MarketplaceRegistry(config)

    def locate(self, key: str, requested_at: SourceLocation) -> PluginCandidate:
        """Return the candidate for `key`, which the setting at `requested_at` enables. Raise PluginLoadError."""
        name, _, marketplace_name = key.partition("@")
        if not marketplace_name:
            raise PluginLoadError(InvalidPlugin.NO_MARKETPLACE_IN_KEY.create(requested_at, name=name))
        marketplace = self._marketplaces.open(marketplace_name, requested_at)
        name = marketplace.resolve_plugin_name(name)
        entry = _get_entry(marketplace, name, requested_at)
        validate_marketplace_entry(entry)
        source_directory = _find_source_directory(marketplace, entry)
        if source_directory and marketplace.is_local:
            root = source_directory
        else:
            root = self._get_install_directory(key, entry, source_directory, requested_at)
        if not self._files.is_directory(root):
            display_path = self._config.format_path(root)
            raise PluginLoadError(InvalidPlugin.MISSING_DIRECTORY.create(entry.get_source("source"), path=display_path))
        return PluginCandidate(
            root,
            name,
            marketplace_name,
            requested_at,
            entry,
            owns_marketplace_root=source_directory == marketplace.root,
        )

    @cached_property
    def records(self) -> JsonSection | None:
        """The installation records in installed_plugins.json, by plugin key. Raises PluginLoadError."""
        document = read_json_section(self._files, f"{get_plugins_directory(self._config)}/installed_plugins.json")
        return document.get_section("plugins") if document else None

    def _get_install_directory(
        self, key: str, entry: JsonSection, source_directory: str | None, requested_at: SourceLocation
    ) -> str:
        """Return the directory of the installed copy. Raise PluginNotInstalledError if this project has none."""
        records = self.records.get_sections(key) if self.records else []
        record = next(filter(self._applies_to_project, records), None)
        if record:
            host_path = record.get_string("installPath") or ""
        elif records:
            raise PluginNotInstalledError(AbsentPlugin.OTHER_PROJECT.create(requested_at, key=key))
        else:
            host_path = self._get_cache_directory(key, entry, source_directory)
        directory = make_absolute(self._files.from_host_path(host_path), "/")
        if not host_path or not self._files.is_directory(directory):
            raise PluginNotInstalledError(AbsentPlugin.NOT_INSTALLED.create(requested_at, key=key))
        return directory

    def _get_cache_directory(self, key: str, entry: JsonSection, source_directory: str | None) -> str:
        """Return the directory in which Claude Code looks for a plugin that has no installation record."""
        name, _, marketplace_name = key.partition("@")
        manifest = read_manifest(self._files, source_directory) if source_directory else None
        version = (manifest and manifest.get_string("version")) or entry.get_string("version") or "unknown"
        return f"{get_plugins_directory(self._config)}/cache/{marketplace_name}/{name}/{version}"

    def _applies_to_project(self, record: JsonSection) -> bool:
        if record.get_string("scope") not in PROJECT_SCOPES:
            return True
        directory = make_absolute(self._files.from_host_path(record.get_string("projectPath") or "/"), "/")
        return find_project(self._files, directory).main_worktree == self._config.project.main_worktree


def get_plugins_directory(config: Config) -> str:
    """Return the directory in which Claude Code stores marketplaces and installed plugins."""
    override = config.env.variables.get("CLAUDE_CODE_PLUGIN_CACHE_DIR")
    return config.files.locate_path(override or f"{config.env.config_dir}/plugins", config.env.cwd, config.env.home)


def _validate_catalog(catalog: JsonSection) -> None:
    if not catalog.get_section("owner").get_string("name"):
        raise PluginLoadError(InvalidPlugin.MARKETPLACE_WITHOUT_OWNER.create(catalog.get_source("owner")))
    for section in (catalog, catalog.get_section("metadata")):
        for key in ("version", "description"):
            if key in section.data and section.get_string(key) is None:
                source = section.get_source(key)
                raise PluginLoadError(
                    InvalidPlugin.MARKETPLACE_WRONG_TYPE.create(source, key=key, expected=TYPE_DESCRIPTIONS[str])
                )


def _is_listed(policy: list[Any], source: dict[str, Any]) -> bool | None:
    """Return whether `policy` lists the marketplace `source`, or None if that depends on an unevaluated pattern."""
    items = [item for item in policy if isinstance(item, dict)]
    if any(item.items() <= source.items() for item in items):
        return True
    return None if any(str(item.get("source")).endswith("Pattern") for item in items) else False


def _get_entry(marketplace: Marketplace, name: str, requested_at: SourceLocation) -> JsonSection:
    if name in marketplace.entries:
        return marketplace.entries[name]
    if suggestion := find_closest_match(name, marketplace.entries):
        raise PluginLoadError(
            InvalidPlugin.MISSPELLED_NAME.create(requested_at, marketplace=marketplace.name, suggestion=suggestion)
        )
    raise PluginLoadError(InvalidPlugin.NOT_LISTED.create(requested_at, marketplace=marketplace.name))


def _find_source_directory(marketplace: Marketplace, entry: JsonSection) -> str | None:
    """Return the directory of `entry` inside `marketplace`, or None if the plugin is fetched from another source."""
    path = entry.get_string("source")
    if path is None:
        return None
    base_directory = marketplace.root
    if not path.startswith("./") and path != ".":
        plugin_root = marketplace.catalog.get_section("metadata").get_string("pluginRoot")
        if plugin_root is None:
            raise PluginLoadError(InvalidPlugin.SOURCE_NOT_RELATIVE.create(entry.get_source("source"), path=path))
        base_directory = make_absolute(plugin_root, base_directory)
    directory = make_absolute(path, base_directory)
    if not is_within(directory, marketplace.root):
        raise PluginLoadError(InvalidPlugin.SOURCE_OUTSIDE_MARKETPLACE.create(entry.get_source("source")))
    return directory
