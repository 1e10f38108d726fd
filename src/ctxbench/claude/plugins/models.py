"""The records that describe a plugin before and after it loads."""

from typing import Any

from msgspec import Struct

from ctxbench.claude.plugins.manifest import JsonSection
from ctxbench.core.diagnostics import SourceLocation

INLINE_MARKETPLACE = "inline"
"""The marketplace name of a plugin given with `--plugin-dir`."""
SKILLS_DIRECTORY_MARKETPLACE = "skills-dir"
"""The marketplace name of a plugin found in a `skills` directory."""


class PluginCandidate(Struct, frozen=True):
    """A directory that a flag, a setting or its location nominates as a plugin."""

    root: str
    name: str
    """The name to use if the manifest has none."""
    marketplace: str
    source: SourceLocation
    entry: JsonSection | None = None
    """The plugin's entry in its marketplace."""
    owns_marketplace_root: bool = False
    """Whether the plugin's source directory is the root of its marketplace."""


class PluginFile(Struct, frozen=True):
    """A skill, command or subagent of a plugin."""

    path: str
    prefix: str
    """The plugin's name and any subdirectories, joined by colons."""
    stem: str
    """The name derived from the name of the file or its directory."""
    uses_frontmatter_name: bool = False
    """Whether a skill's `name` overrides `stem`, which is the case if a declared path leads directly to the skill."""
    fields: dict[str, Any] = {}
    """The frontmatter that the manifest supplies for a command."""
    content: str | None = None
    """The body of a command that is defined inline in the manifest."""


class Plugin(Struct, frozen=True, eq=False):
    """A valid plugin and its components."""

    name: str
    key: str
    """The key in `enabledPlugins`: `name@marketplace`."""
    root: str
    source: SourceLocation
    """The flag, setting or manifest that makes the plugin load."""
    manifest: JsonSection | None = None
    entry: JsonSection | None = None
    """The plugin's entry in its marketplace."""
    skills: tuple[PluginFile, ...] = ()
    commands: tuple[PluginFile, ...] = ()
    agents: tuple[PluginFile, ...] = ()
    hooks: tuple[JsonSection, ...] = ()
    """The plugin's mappings from hook events to matcher groups."""
    main_agent: str | None = None
    """The value of `agent` in the plugin's settings.json."""
    mod_source: SourceLocation | None = None
    """The location of `modules` in the plugin's hooks file, which makes the plugin a mod."""
