"""Random instruction files, rules, imports and links, and the settings that affect them."""

import posixpath

from tools.conformance.fuzzer.case_builder import REPO, SETTINGS_FILES, USER_SETTINGS, to_relative_path
from tools.conformance.fuzzer.random_source import load_templates

FILE_PROBABILITIES = {
    ".claude/CLAUDE.md": 0.1,
    "CLAUDE.local.md": 0.15,
    "~/.claude/CLAUDE.md": 0.5,
    "~/CLAUDE.md": 0.05,
    "~/common/CLAUDE.md": 0.2,
    "/etc/claude-code/CLAUDE.md": 0.08,
    "~/.claude/projects/-home-dev-repo/memory/MEMORY.md": 0.2,
}
# The instruction files of one directory, for each team convention. `->` is a link and `@` an import.
DIRECTORY_CONVENTIONS = [
    ["CLAUDE.md"],
    ["CLAUDE.md", "CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "claude.md"],
    ["AGENTS.md"],
    ["AGENTS.md", "AGENTS.md", "CLAUDE.md", "AGENTS.md CLAUDE.md"],
    ["AGENTS.md CLAUDE.md->AGENTS.md", "AGENTS.md CLAUDE.md@AGENTS.md", "CLAUDE.md AGENTS.md->CLAUDE.md", "AGENTS.md"],
]


def add_instructions(rng, builder):
    """Add instruction files and rules to `builder`, following one of `DIRECTORY_CONVENTIONS`."""
    convention = rng.choice(DIRECTORY_CONVENTIONS)
    for guide in rng.sample_between(load_templates("instructions")["guides"], 3, 8):
        builder.files[guide] = _generate_text(rng, guide)
    for directory in ["."] * rng.is_chosen(0.85) + rng.sample_between(rng.directories, 2, 7):
        for entry in rng.choice(convention).split():
            _add_entry(rng, builder, directory, entry)
    for path, probability in FILE_PROBABILITIES.items():
        if rng.is_chosen(probability):
            builder.files[path] = _generate_text(rng, path)
    _add_rules(rng, builder, ".claude/rules", 8)
    for config_directory, probability in {
        "~": 0.35,
        rng.choice(rng.directories): 0.35,
        "/etc/claude-code": 0.05,
    }.items():
        if rng.is_chosen(probability):
            _add_rules(rng, builder, f"{config_directory}/.claude/rules", 3)
    _add_settings(rng, builder)


def generate_paths_field(rng):
    templates = load_templates("instructions")
    return rng.fill_any(templates["fields"], glob=lambda: rng.fill_any(templates["globs"]))


def vary_encoding(rng, text):
    """Return `text`, sometimes with a byte order mark, CRLF line ends or a leading blank line."""
    return rng.choices([text, text.replace("\n", "\r\n"), "\ufeff" + text, "\n" + text], weights=[92, 4, 2, 2])[0]


def _add_entry(rng, builder, directory, entry):
    def join_name(name):
        return posixpath.normpath(f"{directory}/{name}")

    if "->" in entry:
        builder.add_link(*map(join_name, entry.split("->")))
    elif "@" in entry:
        name, target = entry.split("@")
        builder.files[join_name(name)] = f"@{target}\n"
    else:
        builder.files[join_name(entry)] = _generate_text(rng, join_name(entry))


def _add_rules(rng, builder, directory, max_count):
    for name in rng.sample_between(load_templates("instructions")["rule_names"], 1, max_count):
        path = f"{directory}/{name}.{'mdc' if rng.is_chosen(0.03) else 'md'}"
        frontmatter = f"---\n{generate_paths_field(rng)}\n---\n" if rng.is_chosen(0.8) else ""
        target_path = path
        if rng.is_chosen(0.08):
            target_path = f"{rng.choice(['.agents/rules', '~/common/rules'])}/{name}.md"
            builder.add_link(path, target_path)
        builder.files[target_path] = vary_encoding(
            rng, frontmatter + _generate_text(rng, target_path, import_probability=0.12)
        )


def _generate_text(rng, path, import_probability=0.35):
    if rng.is_chosen(0.03):
        return rng.choice(["", "\n", "<!-- to be written -->\n"])
    blocks = ["# Conventions" if rng.is_chosen(0.1) else f"# Notes for {path}"]
    while rng.is_chosen(import_probability):
        blocks.append(
            rng.fill_any(load_templates("instructions")["imports"], target=lambda: _choose_import_target(rng, path))
        )
    return "\n\n".join(blocks) + "\n"


def _choose_import_target(rng, importer):
    """Return a path for `importer` to import: mostly a correct one, sometimes one relative to the root by mistake."""
    guide = rng.choice([*load_templates("instructions")["guides"], "README.md", "AGENTS.md", rng.choice(rng.files)])
    if guide.startswith("~") or rng.is_chosen(0.2):
        return guide
    return rng.choice(["", "", "./"]) + to_relative_path(guide, posixpath.dirname(importer))


def _add_settings(rng, builder):
    templates = load_templates("instructions")
    if rng.is_chosen(0.15):
        builder.get_settings(rng.choice(SETTINGS_FILES))["claudeMdExcludes"] = [rng.fill_any(templates["excludes"])]
    if rng.is_chosen(0.15):
        config_directory = rng.choice([USER_SETTINGS, *SETTINGS_FILES[::3]])
        options = builder.get_settings(config_directory, "pluginConfigs", "agents-md@builtin", "options")
        options["instructionFiles"] = rng.choice(templates["agents_md_modes"])
    if rng.is_chosen(0.15):
        project = {"hasTrustDialogAccepted": True, "hasClaudeMdExternalIncludesApproved": True}
        builder.files["~/.claude.json"] = {"json": {"projects": {REPO: project}}}
    if rng.is_chosen(0.06):
        builder.args += ["--setting-sources", rng.choice(["project", "user,project", "project,local", "user"])]
    if rng.is_chosen(0.1):
        builder.options["env"] = {"CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "1"}
