"""The sweep reports the entries that the documentation gains or loses, and the coverage page is current."""

import pytest

from ctxbench.claude.coverage.classification import classify_entries
from ctxbench.claude.coverage.entries import EntryKind
from tools.coverage_reference import REFERENCE_PATH, format_reference
from tools.sweep import REFERENCES, UNLISTED_NAMES, main


@pytest.fixture
def documentation(tmp_path):
    """A directory of pages that list exactly the known entries, each followed by an unrelated table."""
    for kind, reference in REFERENCES.items():
        template = "### {}\n" if kind is EntryKind.HOOK_EVENT else "| `{}` | text |\n"
        rows = "".join(template.format(name) for name in classify_entries(kind) if name not in UNLISTED_NAMES)
        sections = "".join(f"{heading}\n{rows}" for heading in reference.headings)
        (tmp_path / reference.page).write_text(f"{sections}## See also\n{template.format('--unrelated')}", "utf-8")
    return tmp_path


def replace_text(path, old_text, new_text):
    path.write_text(path.read_text("utf-8").replace(old_text, new_text), "utf-8")


def test_unchanged_documentation_exits_with_0(documentation):
    assert main([str(documentation)]) == 0


def test_renamed_entries_are_new_and_gone(documentation, capsys):
    replace_text(documentation / "env-vars.md", "`MCP_TIMEOUT`", "`MCP_DEADLINE`")
    replace_text(documentation / "hooks.md", "### Stop\n", "### Finish\n")
    assert main([str(documentation)]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "new   variable MCP_DEADLINE",
        "gone  variable MCP_TIMEOUT (no effect)",
        "new   hook event Finish",
        "gone  hook event Stop (modelled, with a recorded case)",
    ]


def test_restructured_page_is_an_error(documentation, capsys):
    replace_text(documentation / "env-vars.md", "## Variables", "## All variables")
    assert main([str(documentation)]) == 2
    assert "env-vars.md" in capsys.readouterr().err


def test_missing_page_is_an_error(tmp_path, capsys):
    assert main([str(tmp_path)]) == 2
    assert "settings-reference.md" in capsys.readouterr().err


def test_coverage_page_is_current():
    page = REFERENCE_PATH.read_text("utf-8")
    assert page == format_reference(page)
