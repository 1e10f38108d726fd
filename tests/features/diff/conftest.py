"""A committed sample project for the tests of `diff`."""

import pytest

BASE_FILES = {
    "CLAUDE.md": "Be brief. Routes are in `config/routes.rb`, and helpers in lib/helpers/.\n",
    "config/routes.rb": "routes\n",
    "config/app.rb": "app\n",
    "lib/helpers/dates.rb": "dates\n",
    "app/CLAUDE.md": "The app.\n",
    "app/models/user.rb": "class User\n",
    "app/models/order.rb": "class Order\n",
    "app/views/home.erb": "home\n",
    ".claude/rules/models.md": "---\npaths: app/models/**\n---\nKeep models thin.\n",
    ".claude/settings.json": {"json": {"permissions": {"deny": ["Bash(git push *)"]}}},
    ".claude/agents/reader.md": "---\nname: reader\ndescription: Reads\ntools: Read\n---\nRead.\n",
    ".claude/skills/ship/SKILL.md": "---\ndescription: Ships\ndisable-model-invocation: true\n---\nShip.\n",
}
COMMIT_COMMAND = "git add -A && git commit -qm change"


def build_settings(**values):
    return {".claude/settings.json": {"json": values}}


@pytest.fixture
def create_repository(create_host):
    """Return a factory that commits `BASE_FILES` and `before` on main, then writes `files` and runs `commands`."""

    def create(files=None, *commands, before=None, **host_options):
        host = create_host(BASE_FILES | (before or {}), setup=[COMMIT_COMMAND], **host_options)
        host.write(files or {})
        for command in commands:
            host.run_shell(command)
        return host

    return create
