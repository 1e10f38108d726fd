"""What the configuration files and directories of a project are for, by their paths."""

from msgspec import Struct

from ctxbench.core.regexes import define_regex


class ConfigRole(Struct, frozen=True):
    """The purpose of a configuration file or directory."""

    description: str
    pane: str | None = None
    """The workbench pane that covers a file with this role."""


_ROLES_BY_PATTERN = frozendict(
    {
        define_regex(r"/\.claude/$"): ConfigRole("Claude Code configuration"),
        define_regex(r"/\.claude/rules/$"): ConfigRole("instructions, for all paths or some"),
        define_regex(r"/\.claude/skills/$"): ConfigRole("procedures to invoke by name"),
        define_regex(r"/\.claude/commands/$"): ConfigRole("slash commands"),
        define_regex(r"/\.claude/agents/$"): ConfigRole("subagent definitions"),
        define_regex(r"/\.claude/hooks/$"): ConfigRole("hook scripts"),
        define_regex(r"/skills/.+/SKILL\.md$"): ConfigRole("skill", "skills"),
        define_regex(r"/\.claude/commands/.+\.md$"): ConfigRole("slash command", "skills"),
        define_regex(r"/\.claude/agents/.+\.md$"): ConfigRole("subagent", "agents"),
        define_regex(r"/\.claude/settings(?:\.local)?\.json$"): ConfigRole("settings", "permissions"),
        define_regex(r"/\.mcp\.json$"): ConfigRole("MCP servers", "settings"),
    }
)


def find_config_role(path: str) -> ConfigRole | None:
    """Return the role of `path`, which is a tree node or the absolute path of a file, or None if it has none."""
    return next((role for pattern, role in _ROLES_BY_PATTERN.items() if pattern.search(f"/{path}")), None)


def find_owning_pane(path: str) -> str | None:
    """Return the name of the pane that covers the configuration file at `path`, if there is one."""
    role = find_config_role(path)
    return role.pane if role else None
