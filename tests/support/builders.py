"""Builders of configuration files for `FakeHost`. `format_*` returns text, and `build_*` a mapping from path to it."""


def format_skill(description="Does a thing.", *frontmatter_lines, body="Body."):
    """Return the text of a skill. If `description` is None, the key is left out."""
    description_lines = [] if description is None else [f"description: {description}"]
    return "\n".join(["---", *description_lines, *frontmatter_lines, "---", body, ""])


def build_skill_file(name, *frontmatter_lines, directory=".claude", body="Body.", description="Does a thing."):
    return {f"{directory}/skills/{name}/SKILL.md": format_skill(description, *frontmatter_lines, body=body)}


def format_subagent(name="dev", fields="", description="Helps."):
    return f"---\nname: {name}\ndescription: {description}\n{fields}\n---\nPrompt.\n"


def build_subagent_file(name="dev", fields="", description="Helps."):
    return {f".claude/agents/{name}.md": format_subagent(name, fields, description)}


def format_rule(paths, body="Keep it small.", key="paths"):
    return f'---\n{key}: "{paths}"\n---\n{body}\n'


def build_settings_file(path=".claude/settings.json", **values):
    return {path: {"json": values}}
