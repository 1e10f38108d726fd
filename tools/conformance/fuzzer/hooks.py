"""Random hook definitions in settings, a plugin, a skill and a subagent. Some of them are malformed."""

import json
from copy import deepcopy

from tools.conformance.fuzzer.case_builder import MANAGED_SETTINGS, SETTINGS_FILES
from tools.conformance.fuzzer.extensions import PLUGIN, add_plugin
from tools.conformance.fuzzer.random_source import load_templates
from tools.conformance.fuzzer.settings import mutate_value

SKILL_NAME = "deploy"
AGENT_NAME = "reviewer"
MARK_COUNT = 30


def generate_hook_steps(rng, builder):
    """Add hooks to `builder`, and return steps that cause their events."""
    for path in dict.fromkeys(rng.sample_between(SETTINGS_FILES, 3, 8)):
        builder.get_settings(path)["hooks"] = _generate_events(rng)
    if rng.is_chosen(0.4):
        add_plugin(rng, builder)
        builder.get_settings(f"{PLUGIN}/hooks/hooks.json")["hooks"] = _generate_events(rng)
    for name, path in ((SKILL_NAME, "skills/{}/SKILL.md"), (AGENT_NAME, "agents/{}.md")):
        frontmatter = f"name: {name}\ndescription: Does the work\nhooks: {json.dumps(_generate_events(rng))}"
        builder.files[f".claude/{path.format(name)}"] = f"---\n{frontmatter}\n---\nDo the work.\n"
    if rng.is_chosen(0.15):
        key = rng.choice(["disableAllHooks", "allowManagedHooksOnly"])
        builder.get_settings(rng.choice([*SETTINGS_FILES, MANAGED_SETTINGS]))[key] = rng.is_chosen(0.7)

    steps = [_generate_call(rng) for _ in range(8)]
    steps += [{"skill": SKILL_NAME}, {"prompt": "Continue"}]
    steps += [{"agent": name, "steps": [_generate_call(rng) for _ in range(2)]} for name in (AGENT_NAME, "Explore")]
    rng.shuffle(steps)
    return steps


def _generate_events(rng):
    """Return a `hooks` mapping. At most one of its groups is mutated, so that no error hides another."""
    templates, common_templates = load_templates("hooks"), load_templates("extensions")
    events = {}
    for _ in range(rng.randint(1, 5)):
        handlers = [_generate_handler(rng) for _ in range(rng.randint(1, 2))]
        if rng.is_chosen(0.65):
            event = rng.choice(templates["tool_events"])
            matcher = rng.choice(templates["matchers"] + common_templates["tool_matchers"])
        else:
            event, matchers = rng.choice(list(templates["other_events"].items()))
            matcher = rng.choice(matchers)
        group = {"matcher": matcher, "hooks": handlers} if rng.is_chosen(0.8) else {"hooks": handlers}
        events.setdefault(event, []).append(group)
    if rng.is_chosen(0.2):
        handler = rng.choice(templates["inactive_handlers"])
        group = {"matcher": "NotebookEdit", "hooks": [mutate_value(rng, handler) if rng.is_chosen(0.6) else handler]}
        events.setdefault(rng.choice(templates["tool_events"]), []).append(group)
    elif rng.is_chosen(0.35):
        _mutate_group(rng, rng.choice(list(events.values())))
    return events


def _generate_handler(rng):
    templates = load_templates("hooks")
    mark = f"h{rng.randrange(MARK_COUNT)}"
    handler = {"type": "command"}
    handler |= {"command": "mark", "args": [mark]} if rng.is_chosen(0.15) else {"command": f"mark {mark}"}
    if rng.is_chosen(0.25):
        handler["if"] = rng.fill_any(templates["conditions"])
    for fields in rng.sample_between(templates["fields"], 0, 2):
        handler |= fields
    return handler


def _mutate_group(rng, groups):
    """Give one field of a group in `groups`, or of one of its handlers, a random value."""
    group = rng.choice(groups)
    value = deepcopy(rng.choice(load_templates("settings")["values"]))
    if rng.is_chosen(0.3):
        group[rng.choice(["matcher", "hooks", "timeout"])] = value
    else:
        rng.choice(group["hooks"])[rng.choice(load_templates("hooks")["field_names"])] = value


def _generate_call(rng):
    kind = rng.choice(["read", "edit", "write", "bash", "bash"])
    if kind == "bash":
        return {"bash": rng.choice(load_templates("hooks")["commands"])}
    return {kind: rng.fill("<folder>/new.txt" if kind == "write" else "<file>")}
