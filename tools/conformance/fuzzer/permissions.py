"""Random permission rules, modes and working directories."""

from tools.conformance.fuzzer.case_builder import SETTINGS_FILES, USER_SETTINGS, to_absolute_path
from tools.conformance.fuzzer.random_source import load_templates

BASH_ENDINGS = [":*", ":*", ":*", " *", " *", " *", "*", ""]
MAX_RULE_COUNTS = {"allow": 14, "ask": 2, "deny": 5}


def add_permissions(rng, builder, commands):
    """Add permission settings to `builder`. Half of the rules are derived from `commands`."""
    for path in rng.sample_between(SETTINGS_FILES, 1, 3):
        for kind, max_count in MAX_RULE_COUNTS.items():
            rules = [_generate_rule(rng, commands) for _ in range(rng.randint(0, max_count))]
            if rules:
                builder.get_settings(path, "permissions").setdefault(kind, []).extend(rules)
    for flag in ("--allowedTools", "--disallowedTools"):
        if rng.is_chosen(0.08):
            builder.args += [flag, ",".join(_generate_rule(rng, commands) for _ in range(2))]
    _add_mode(rng, builder)
    _add_working_directory(rng, builder)
    if rng.is_chosen(0.08):
        builder.options["trusted"] = False


def _generate_rule(rng, commands):
    rules = load_templates("permissions")
    kind = rng.choices(["derived", "bash", "path", "other", "tool"], weights=[50, 18, 24, 6, 2])[0]
    if kind == "derived":
        return _derive_rule(rng, rng.fill_any(commands))
    if kind == "bash":
        return f"Bash({rng.choice(rules['bash'])})"
    if kind == "path":
        return f"{rng.choice(rules['path_tools'])}({rng.fill_any(rules['paths'])})"
    return rng.choice(rules["others" if kind == "other" else "tools"])


def _derive_rule(rng, command):
    """Return a rule for the whole `command`, as "don't ask again" saves it, or for its first words and a wildcard."""
    if rng.is_chosen(0.15):
        return f"Bash({command})"
    words = command.split()[: rng.choice([1, 2, 2, 2, 3])]
    return f"Bash({' '.join(words)}{rng.choice(BASH_ENDINGS)})"


def _add_mode(rng, builder):
    if rng.is_chosen(0.55):
        return
    mode = rng.choice(load_templates("permissions")["modes"])
    if rng.is_chosen(0.5):
        builder.args += ["--permission-mode", mode]
    else:
        builder.get_settings(rng.choice(SETTINGS_FILES), "permissions")["defaultMode"] = mode
    if mode == "plan":
        # Otherwise plan mode hands calls to the classifier of auto mode.
        builder.get_settings(USER_SETTINGS)["useAutoModeDuringPlan"] = False


def _add_working_directory(rng, builder):
    builder.files["~/common/notes.md"] = "x\n"
    if rng.is_chosen(0.15):
        directory = rng.choice(load_templates("permissions")["folders"])
        builder.get_settings(rng.choice(SETTINGS_FILES), "permissions")["additionalDirectories"] = [directory]
    elif rng.is_chosen(0.1):
        builder.args += ["--add-dir", to_absolute_path("~/common")]
