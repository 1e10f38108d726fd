"""A small project that has every kind of item that the Context pane shows, and helpers for that pane."""


def build_rule(*patterns, text="Follow the rule."):
    """Return the content of a rule file whose `paths` are `patterns`."""
    return "---\npaths:\n" + "".join(f'  - "{pattern}"\n' for pattern in patterns) + f"---\n{text}\n"


PROJECT = {
    "~/.claude/CLAUDE.md": "Answer briefly.\n",
    "CLAUDE.md": "# Shop\n\n@docs/style.md\n<!-- Not for the model. -->\n",
    "CLAUDE.local.md": "My port is 5433.\n",
    ".gitignore": "CLAUDE.local.md\nbuild/\n",
    "docs/style.md": "Prefer guard clauses to nested conditions.\n",
    ".claude/rules/money.md": build_rule("**/invoice*.rb", "app/billing/**", text="Amounts are integer cents."),
    ".claude/rules/callbacks.md": build_rule("./app/models/**"),
    ".claude/skills/tax/SKILL.md": "---\ndescription: Works out tax\npaths: app/billing/*.rb\n---\nSteps.\n",
    ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews code\ntools: Read\n---\nReview.\n",
    ".claude/settings.json": {"json": {"permissions": {"deny": ["Read(secrets/**)"]}}},
    "app/models/CLAUDE.md": "Back each validation with an index.\n",
    "app/models/invoice.rb": "",
    "app/models/user.rb": "",
    "app/billing/rate.rb": "",
    "app/services/AGENTS.md": "Calls carry an idempotency key.\n",
    "secrets/key.txt": "",
    "build/out.js": "",
}


def select_path(driver, query):
    """Select the best match for `query` with the path picker, and return `driver`."""
    return driver.press("slash").type(query).press("enter")


def get_row_annotation(driver, name):
    """Return the text that follows `name` on its row of the file tree."""
    region = driver.app.screen.query_one("#tree").content_region
    for line in driver.lines[region.y : region.bottom]:
        words = line[region.x : region.right].strip("▌▐▸▾ ").split()
        if words[:1] == [name]:
            return " ".join(words[1:])
    raise AssertionError(f"No row named {name!r} in:\n{driver.text}")
