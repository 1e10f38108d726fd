"""Random skills, commands, subagents, plugins and hooks."""

import json

from tools.conformance.fuzzer.case_builder import SETTINGS_FILES, USER_SETTINGS, to_absolute_path
from tools.conformance.fuzzer.instructions import generate_paths_field, vary_encoding
from tools.conformance.fuzzer.random_source import load_templates

SKILL_FILES = [*["skills/{}/SKILL.md"] * 12, *["commands/{}.md"] * 3, "commands/git/{}.md", "skills/{}.md"]
SKILL_FILES += ["skills/{}/skill.md", "skills/team/{}/SKILL.md"]
PLUGIN = "~/plugins/kit"


def add_extensions(rng, builder):
    """Add skills, subagents, hooks and sometimes a plugin to `builder`."""
    config_directories = [
        *[".claude"] * 6,
        *["~/.claude"] * 2,
        *(f"{directory}/.claude" for directory in rng.sample_between(rng.directories, 1, 2)),
    ]
    if rng.is_chosen(0.25):
        config_directories += [PLUGIN, PLUGIN]
        add_plugin(rng, builder)
    for _ in range(rng.randint(3, 10)):
        _add_skill(rng, builder, rng.choice(config_directories))
    for _ in range(rng.randint(1, 5)):
        _add_agent(rng, builder, rng.choice(config_directories))
    for _ in range(rng.randint(0, 7)):
        _add_hook(rng, builder.get_settings(rng.choice(SETTINGS_FILES), "hooks"))
    if rng.is_chosen(0.15):
        overrides = builder.get_settings(rng.choice(SETTINGS_FILES), "skillOverrides")
        overrides[rng.choice(builder.skills)] = rng.choice(load_templates("extensions")["overrides"])


def _add_skill(rng, builder, config_directory):
    templates = load_templates("extensions")
    name = rng.choice(templates["skill_names"])
    alias = rng.choices([name, rng.choice(templates["skill_names"]), "Helpful Skill"], weights=[8, 1, 1])[0]
    lines = [
        f"name: {alias}",
        rng.choice(templates["descriptions"]),
        *rng.sample_between(templates["skill_fields"], 0, 2),
    ]
    lines += [generate_paths_field(rng)] * rng.is_chosen(0.3) + [_generate_hooks_field(rng)] * rng.is_chosen(0.08)
    path = f"{config_directory}/{rng.choice(SKILL_FILES).format(name)}"
    if rng.is_chosen(0.08):
        target_path = f".agents/skills/{name}/SKILL.md"
        builder.add_link(path, target_path)
        path = target_path
    builder.files[path] = _generate_document(rng, lines)
    builder.skills.append("kit:" * (config_directory == PLUGIN) + "git:" * ("commands/git/" in path) + name)


def _add_agent(rng, builder, config_directory):
    templates = load_templates("extensions")
    name = rng.choice(templates["agent_names"])
    lines = [
        f"name: {name}",
        rng.choice(templates["descriptions"]),
        *rng.sample_between(templates["agent_fields"], 0, 3),
    ]
    lines += [_generate_hooks_field(rng)] * rng.is_chosen(0.1)
    builder.files[f"{config_directory}/agents/{rng.choice(['', '', '', 'team/'])}{name}.md"] = _generate_document(
        rng, lines
    )
    builder.agents += ["kit:" * (config_directory == PLUGIN) + name] * 2


def add_plugin(rng, builder):
    """Add the plugin `kit` with one hook to `builder`, through `--plugin-dir` or a marketplace."""
    builder.files[f"{PLUGIN}/.claude-plugin/plugin.json"] = {"json": {"name": "kit", "version": "1.0.0"}}
    _add_hook(rng, builder.get_settings(f"{PLUGIN}/hooks/hooks.json", "hooks"))
    if rng.is_chosen(0.4):
        builder.args += ["--plugin-dir", to_absolute_path(PLUGIN)]
        return
    marketplace = {"name": "team", "owner": {"name": "team"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    builder.files["~/plugins/.claude-plugin/marketplace.json"] = {"json": marketplace}
    directory = to_absolute_path("~/plugins")
    marketplace_entry = {"source": {"source": "directory", "path": directory}, "installLocation": directory}
    builder.files["~/.claude/plugins/known_marketplaces.json"] = {
        "json": {"team": {**marketplace_entry, "lastUpdated": "2026-01-01T00:00:00.000Z"}}
    }
    for path in [USER_SETTINGS, *rng.sample_between(SETTINGS_FILES, 0, 1)]:
        builder.get_settings(path, "enabledPlugins")["kit@team"] = rng.is_chosen(0.8)


def _add_hook(rng, events):
    templates = load_templates("extensions")
    handler = {"type": "command", "command": f"mark h{rng.randrange(12)}"}
    if rng.is_chosen(0.7):
        event, matcher = rng.choice(templates["tool_events"]), rng.choice(templates["tool_matchers"])
        if rng.is_chosen(0.25):
            handler["if"] = rng.fill_any(templates["conditions"])
    else:
        event, matchers = rng.choice(list(templates["other_events"].items()))
        matcher = rng.choice(matchers)
    group = {"matcher": matcher, "hooks": [handler]} if rng.is_chosen(0.97) else {"matcher": matcher, **handler}
    events.setdefault(event, []).append(group)


def _generate_hooks_field(rng):
    events = {}
    _add_hook(rng, events)
    return f"hooks: {json.dumps(events)}"


def _generate_document(rng, lines):
    frontmatter = "\n".join(["---", *filter(None, lines), "---", ""]) if rng.is_chosen(0.93) else ""
    return vary_encoding(rng, f"{frontmatter}# Steps\n\nDo the work.\n")
