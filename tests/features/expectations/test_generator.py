"""The file that `ctxbench test --init` generates."""

import pytest
import yaml

from tests.features.expectations.conftest import PROJECT_FILES
from tests.support.fake_host import FakeHost

SPECIAL_NAME_FILES = {
    "a: b/#c.rb": "",
    "a: b/CLAUDE.md": "Odd.",
    "launch/CLAUDE.md": "A directory of that name.",
    "app/[id]/CLAUDE.md": "Brackets.",
    "日本/CLAUDE.md": "Another script.",
    ".claude/settings.json": {"json": {"permissions": {"deny": ["Bash(echo 'a: b' #*)", "Bash(x --token abcd1234)"]}}},
}


def generate_and_install(host: FakeHost):
    text = host.run("test", "--init").stdout
    host.write({".ctxbench.yaml": text})
    return yaml.load(text, yaml.BaseLoader)["expect"]


@pytest.mark.parametrize("files", [{}, PROJECT_FILES, SPECIAL_NAME_FILES], ids=["empty", "sample", "special names"])
def test_generated_file_passes(create_host, files):
    host = create_host(files)
    assert len(generate_and_install(host)) >= 2
    assert host.run("test").exit_code == 0


def test_generated_file_covers_valid_configuration_only(create_host):
    entries = generate_and_install(create_host(PROJECT_FILES))
    assert {"at": "app/models/order.rb", "loads": ".claude/rules/models.md"} in entries
    assert {"deny": ["git push --force", "Read .env"]} in entries
    assert {"agent": "reader", "writes": "no", "lacks": ["Edit", "Write", "Bash"]} in entries
    assert {"skill": "ship", "state": "manual"} in entries
    assert {"hook": "guard.sh", "runs_on": "git"} in entries
    assert not any(name in str(entries) for name in ("testing.md", "stuck", "gone.sh", "dead.sh"))


def test_generated_file_quotes_special_paths_and_omits_secrets(create_host):
    entries = generate_and_install(create_host(SPECIAL_NAME_FILES))
    assert {"a: b/", "launch/", "app/[id]/", "日本/"} <= {entry.get("at") for entry in entries}
    assert "abcd1234" not in str(entries)


@pytest.mark.parametrize(
    "regression",
    [
        {".claude/rules/models.md": "---\nglobs: app/models/**\n---\nThin.\n"},
        {".claude/settings.json": "{}"},
        {".claude/agents/reader.md": "---\nname: reader\ndescription: Reads\n---\n"},
        {"CLAUDE.md": "Long. " * 1000},
    ],
)
def test_generated_file_fails_after_regression(create_host, regression):
    host = create_host(PROJECT_FILES)
    generate_and_install(host)
    host.write(regression)
    assert host.run("test").exit_code == 1
