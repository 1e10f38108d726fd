"""Random settings values, with a rule of each kind and a hook in every file to show which parts of it apply."""

from copy import deepcopy
from itertools import count

from ctxbench.claude.config.setting_values import list_choices
from ctxbench.claude.config.settings_keys import SETTING_SPECS
from ctxbench.claude.config.value_types import ConstrainedType, ListType, MapType, RecordType, TaggedType, UnionType
from tools.conformance.fuzzer.case_builder import (
    LOCAL_SETTINGS,
    MANAGED_SETTINGS,
    PROJECT_SETTINGS,
    USER_SETTINGS,
    to_absolute_path,
)
from tools.conformance.fuzzer.random_source import load_templates

FLAG_SETTINGS = "~/flag-settings.json"
SETTINGS_FILES_BY_SCOPE = {
    "user": USER_SETTINGS,
    "project": PROJECT_SETTINGS,
    "local": LOCAL_SETTINGS,
    "flag": FLAG_SETTINGS,
    "managed": MANAGED_SETTINGS,
}
RULE_KINDS = ("allow", "ask", "deny")
MAX_VALID_KEY_COUNT = 24


def generate_settings_steps(rng, builder):
    """Add a settings file for each scope to `builder`, and return the steps that show which parts of each apply."""
    builder.options["dry"] = True
    builder.args += ["--settings", to_absolute_path(FLAG_SETTINGS)]
    builder.files |= {"CLAUDE.md": "x\n", "~/notes.md": "x\n"}
    steps = []
    for scope, path in SETTINGS_FILES_BY_SCOPE.items():
        settings = builder.get_settings(path)
        settings["permissions"] = {kind: [f"Bash({scope}-{kind} *)"] for kind in RULE_KINDS}
        settings["hooks"] = {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": f"mark {scope}"}]}]}
        _add_values(rng, settings, is_managed=scope == "managed")
        steps += [{"bash": f"{scope}-{kind} now"} for kind in RULE_KINDS]
    return [*steps, {"read": "~/notes.md"}, {"write": "~/new.md"}, {"edit": rng.choice(rng.files)}]


def _add_values(rng, settings, is_managed):
    """Add many values that ctxbench accepts to `settings`, and sometimes one that it rejects.

    One rejected value is enough to invalidate a file, so a second one would hide an error about the first.
    """
    templates = load_templates("settings")
    excluded_keys = templates["disruptive_keys"] + templates["disruptive_managed_keys"] * is_managed
    keys = [key for key in SETTING_SPECS if key not in excluded_keys]
    for key in rng.sample_between(keys, 1, MAX_VALID_KEY_COUNT):
        _set_value(settings, key, _generate_valid_value(rng, SETTING_SPECS[key].type))
    if rng.is_chosen(0.6):
        key = rng.choice(keys if is_managed else list(SETTING_SPECS))
        value_type = SETTING_SPECS[key].type
        candidates = (mutate_value(rng, _generate_valid_value(rng, value_type)) for _ in range(20))
        for value in candidates:
            if not value_type.accepts(value):
                _set_value(settings, key, value)
                break


def _set_value(settings, key, value):
    """Store `value` at the dotted `key` in `settings`, unless a parent is not an object. Two objects are merged."""
    *parent_names, name = key.split(".")
    for parent_name in parent_names:
        settings = settings.setdefault(parent_name, {})
        if not isinstance(settings, dict):
            return
    if isinstance(value, dict) and isinstance(settings.get(name), dict):
        value |= settings[name]
    settings[name] = value


def _generate_valid_value(rng, value_type):
    """Return a value that `value_type` accepts."""
    match value_type:
        case UnionType():
            return _generate_valid_value(rng, rng.choice(value_type.alternatives))
        case ConstrainedType():
            base_values = (_generate_valid_value(rng, value_type.base_type) for _ in count())
            return next(filter(value_type.accepts, base_values))
        case ListType():
            return [_generate_valid_value(rng, value_type.item_type) for _ in range(rng.randint(0, 2))]
        case MapType():
            return {name: _generate_valid_value(rng, value_type.value_type) for name in rng.sample_between("ab", 0, 2)}
        case RecordType():
            optional_fields = rng.sample_between(list(value_type.optional.items()), 0, 3)
            fields = [*value_type.required.items(), *optional_fields]
            return {name: _generate_valid_value(rng, field_type) for name, field_type in fields}
        case TaggedType():
            tag, variant = rng.choice(list(value_type.variants.items()))
            return _generate_valid_value(rng, variant) | {value_type.tag: tag}
    candidates = [*load_templates("settings")["values"], *list_choices(value_type)]
    return deepcopy(rng.choice([value for value in candidates if value_type.accepts(value)]))


def mutate_value(rng, value):
    """Return a copy of the JSON `value` in which one part, or the whole, is removed or replaced by a random value."""
    if not value or not isinstance(value, dict | list) or rng.is_chosen(0.25):
        return deepcopy(rng.choice(load_templates("settings")["values"]))
    mutated_value = value.copy()
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    if rng.is_chosen(0.2):
        del mutated_value[key]
    else:
        mutated_value[key] = mutate_value(rng, value[key])
    return mutated_value
