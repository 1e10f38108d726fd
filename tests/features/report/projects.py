"""Builders of project files for the tests of the report."""

from ctxbench.features.report.builder import build_shared_report

SETTINGS_PATH = ".claude/settings.json"


def build_settings(path=SETTINGS_PATH, **values):
    return {path: {"json": values}}


def build_skill(name, description="Does a task.", directory=".claude", frontmatter=""):
    return {f"{directory}/skills/{name}/SKILL.md": f"---\ndescription: {description}\n{frontmatter}---\nSteps.\n"}


def build_subagent(name, description="Does a task.", directory=".claude", frontmatter=""):
    return {
        f"{directory}/agents/{name}.md": f"---\nname: {name}\ndescription: {description}\n{frontmatter}---\nWork.\n"
    }


def build_rule(name, pattern, text="A rule."):
    return {f".claude/rules/{name}.md": f'---\npaths: ["{pattern}"]\n---\n{text}\n'}


def build_hooks(command, matcher="Bash", event="PreToolUse", **handler):
    handler = {"type": "command", "command": command} if command else handler
    return {event: [{"matcher": matcher, "hooks": [handler]}]}


def get_report_section(host, key):
    return next(section for section in build_shared_report(host.workspace).sections if section.kind.key == key)


def get_entry_names(section):
    return [entry.name for entry in section.entries]


SHOP_FILES = {
    "CLAUDE.md": "# Shop\n\nA small shop that sells tea online.\n\n@docs/style.md\n",
    "docs/style.md": "# Style\n\n## Names\n\n## Tests\n",
    "app/CLAUDE.md": "Keep the controllers thin and dull.\n",
    "app/cart.rb": "",
    "spec/cart_spec.rb": "",
    ".mcp.json": {"json": {"mcpServers": {"tickets": {"type": "http", "url": "https://example.test/mcp"}}}},
    ".claude/hooks/guard.sh": {"script": "#!/bin/sh\n# Refuses commits on the main branch.\nexit 2\n"},
    **build_rule("specs", "spec/**", "Build records with factories."),
    **build_rule("dead", "./app/**"),
    **build_skill(
        "deploy", "Ships the main branch. Use it on Fridays.", frontmatter="disable-model-invocation: true\n"
    ),
    **build_skill("commit", "Commits in the format of the team."),
    **build_subagent("guide", "Explains the billing code.", frontmatter="tools: Read, Grep\n"),
    **build_settings(
        permissions={
            "allow": ["Bash(make test)", "Edit(spec/**)"],
            "ask": ["Bash(git push *)"],
            "deny": ["Read(.env)", "Write(vendor/**)"],
        },
        hooks=build_hooks('"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'),
    ),
}
