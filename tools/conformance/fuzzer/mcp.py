"""Random MCP servers in every scope, with the lists, rules and hooks that name them."""

import json
import re

from tools.conformance.fuzzer.case_builder import MANAGED_SETTINGS, REPO, SETTINGS_FILES, to_absolute_path
from tools.conformance.fuzzer.extensions import PLUGIN, add_plugin
from tools.conformance.fuzzer.random_source import load_templates

STATE_FILE = "~/.claude.json"
FLAG_FILE = "~/servers.json"
MANAGED_FILE = "/etc/claude-code/managed-mcp.json"
TOOLS = ("find", "add")
AGENT_NAME = "operator"


def generate_mcp_steps(rng, builder):
    """Add servers to `builder`, and return calls of the tools of each, whether or not it can start."""
    names = rng.sample_between(load_templates("mcp")["names"], 4, 7)
    builder.options["env"] = {"STUB": "mcp-stub"}
    prefixes = _add_servers(rng, builder, names)
    _add_server_lists(rng, builder, names)
    _add_rules_and_hooks(rng, builder, prefixes)
    if MANAGED_FILE not in builder.files and rng.is_chosen(0.2):
        builder.args += rng.choice(load_templates("mcp")["launch_flags"])
    calls = [{"tool": f"mcp__{prefix}__{tool}"} for prefix in prefixes for tool in TOOLS]
    if rng.is_chosen(0.3):
        _add_subagent(rng, builder, names, prefixes)
        return [*calls, {"agent": AGENT_NAME, "steps": rng.sample_between(calls, 4, 8)}]
    return calls


def _add_servers(rng, builder, names):
    """Define some of `names` in each of several scopes, and return the server part of the tool names of all."""

    def define_servers(path, *keys):
        servers = {name: _generate_entry(rng) for name in rng.sample_between(names, 1, 4)}
        builder.get_settings(path, *keys)["mcpServers"] = servers
        return list(servers)

    prefixes = [_normalize_name(name) for name in names]
    define_servers(".mcp.json")
    builder.get_settings(STATE_FILE, "projects", REPO)["hasTrustDialogAccepted"] = rng.is_chosen(0.9)
    for location in rng.sample_between([[STATE_FILE], [STATE_FILE, "projects", REPO], ["~/.mcp.json"]], 1, 3):
        define_servers(*location)
    if rng.is_chosen(0.35):
        add_plugin(rng, builder)
        prefixes += [f"plugin_kit_{_normalize_name(name)}" for name in define_servers(f"{PLUGIN}/.mcp.json")]
    if rng.is_chosen(0.06):
        define_servers(MANAGED_FILE)
    elif rng.is_chosen(0.25):
        define_servers(FLAG_FILE)
        builder.args += ["--mcp-config", to_absolute_path(FLAG_FILE)]
    return prefixes


def _generate_entry(rng):
    templates = load_templates("mcp")
    entry = {"command": rng.choice(templates["broken_commands" if rng.is_chosen(0.08) else "commands"])}
    if rng.is_chosen(0.6):
        entry["args"] = rng.choice(templates["arguments"])
    for fields in rng.sample_between(templates["fields"], 0, 2):
        entry |= fields
    return entry | rng.choice(templates["broken_fields"]) if rng.is_chosen(0.1) else entry


def _add_server_lists(rng, builder, names):
    """Add the settings that approve, reject, allow and deny some of `names`."""
    for key in ("enabledMcpjsonServers", "disabledMcpjsonServers"):
        if rng.is_chosen(0.3):
            builder.get_settings(rng.choice(SETTINGS_FILES))[key] = rng.sample_between(names, 0, 2)
    if rng.is_chosen(0.2):
        builder.get_settings(STATE_FILE, "projects", REPO)["disabledMcpServers"] = rng.sample_between(names, 1, 2)
    for key, max_count in (("allowedMcpServers", 6), ("deniedMcpServers", 2)):
        if rng.is_chosen(0.25):
            entries = [_generate_list_entry(rng, names) for _ in range(rng.randint(1, max_count))]
            builder.get_settings(rng.choice([*SETTINGS_FILES, *[MANAGED_SETTINGS] * 5]))[key] = entries
    if rng.is_chosen(0.08):
        builder.get_settings(MANAGED_SETTINGS)["allowManagedMcpServersOnly"] = True


def _generate_list_entry(rng, names):
    templates = load_templates("mcp")
    name = rng.choice(names)
    command = [rng.choice(templates["commands"]), *rng.choice([[], rng.choice(templates["arguments"])])]
    entries = [{"serverName": name}, {"serverCommand": command}, name, {"name": name}]
    return rng.choices(entries, weights=[14, 4, 1, 1])[0]


def _add_rules_and_hooks(rng, builder, prefixes):
    templates = load_templates("mcp")
    for kind in rng.choices(["allow", "ask", "deny"], weights=[5, 1, 2], k=rng.randint(2, 9)):
        rule = rng.fill_any(templates["rules"], server=lambda: rng.choice(prefixes))
        builder.get_settings(rng.choice(SETTINGS_FILES), "permissions").setdefault(kind, []).append(rule)
    for index in range(rng.randint(0, 3)):
        matcher = rng.fill_any(templates["matchers"], server=lambda: rng.choice(prefixes))
        group = {"matcher": matcher, "hooks": [{"type": "command", "command": f"mark m{index}"}]}
        events = builder.get_settings(rng.choice(SETTINGS_FILES), "hooks")
        events.setdefault(rng.choice(["PreToolUse", "PostToolUse"]), []).append(group)


def _add_subagent(rng, builder, names, prefixes):
    """Add a subagent that defines or refers to some of `names`, and may restrict its tools to some of `prefixes`."""
    servers = [rng.choice([name, {name: _generate_entry(rng)}]) for name in rng.sample_between(names, 0, 2)]
    lines = [f"name: {AGENT_NAME}", "description: Operates", f"mcpServers: {json.dumps(servers)}"]
    for field in rng.sample_between(["tools", "disallowedTools"], 0, 2):
        tools = [f"mcp__{prefix}{rng.choice(['', '__*', '__find'])}" for prefix in rng.sample_between(prefixes, 1, 3)]
        lines.append(f"{field}: {', '.join(['Read' if field == 'tools' else 'Write', *tools])}")
    builder.files[f".claude/agents/{AGENT_NAME}.md"] = "\n".join(["---", *lines, "---", "Do the work.\n"])


def _normalize_name(name):
    return re.sub(r"[^\w-]", "_", name)
