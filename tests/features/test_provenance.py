"""The notes on generated files and published plugins, and their agreement with the report."""

import pytest

from ctxbench.features.provenance import Component, GeneratedPath, list_provenance_notes
from ctxbench.simulation.launch_budget import BudgetItemKind, get_launch_budget
from ctxbench.simulation.workspace import Workspace
from tests.features.report.projects import get_entry_names, get_report_section
from tests.support.builders import build_skill_file, format_subagent

SCRIPT = "scripts/sync-agents.sh"
SOURCES = {
    ".gitignore": ".claude/skills/\n.mcp.json\n",
    **build_skill_file("ship", directory=".agents"),
    **build_skill_file("simplify", directory=".agents"),
}
GENERATED = {
    **SOURCES,
    SCRIPT: "# Fills .claude/skills.\nln -s ../../.agents/skills/* .claude/skills/\ncp mcp.json .mcp.json\n",
    "package.json": {"json": {"scripts": {"agents:check": f"sh {SCRIPT} -c", "agents:sync": f"bash {SCRIPT} --all"}}},
}
LINKS = {f".claude/skills/{name}": {"link": f"../../.agents/skills/{name}"} for name in ("ship", "simplify")}
MARKETPLACE = {
    ".claude-plugin/marketplace.json": {"json": {"name": "market", "owner": {"name": "A"}, "plugins": []}},
    "plugins/kit/.claude-plugin/plugin.json": {"json": {"name": "kit"}},
    "plugins/kit/commands/release.md": "Release.",
    "plugins/kit/agents/dev.md": format_subagent(),
    **build_skill_file("ship", directory="plugins/kit"),
}


@pytest.fixture
def create_repository(create_host):
    def create(files, add_command="git add ."):
        host = create_host(files)
        host.run_shell(f"git init -q && {add_command}")
        return host

    return create


def test_pending_skills_name_script_command_and_tokens_that_links_add(create_repository):
    host = create_repository(GENERATED)
    (note,) = list_provenance_notes(host.workspace, Component.SKILLS)
    parameters = note.diagnostic.parameters
    assert note.diagnostic.template is GeneratedPath.PENDING_SKILLS
    assert (parameters["script"], note.diagnostic.line, parameters["source_directory"]) == (SCRIPT, 2, ".agents/skills")
    assert parameters["action"].parameters["command"] == "npm run agents:sync"

    host.write(LINKS)
    linked_workspace = Workspace(host.host.files, host.config.env)
    assert parameters["tokens"] == f"~{get_launch_budget(linked_workspace).count_tokens(BudgetItemKind.SKILL)}"


@pytest.mark.parametrize(
    ("files", "expected_template"),
    [(GENERATED, GeneratedPath.SKILLS_LINKED_BY_SCRIPT), (SOURCES, GeneratedPath.LINKED_SKILLS)],
)
def test_linked_skills_are_marked_as_absent_from_clone(create_repository, files, expected_template):
    (note,) = list_provenance_notes(create_repository(files | LINKS).workspace, Component.SKILLS)
    assert (note.diagnostic.template, note.diagnostic.parameters["skill_count"]) == (expected_template, 2)


@pytest.mark.parametrize("links", [{}, LINKS], ids=["before-setup", "after-setup"])
def test_report_lists_skills_that_setup_adds(create_repository, links):
    host = create_repository(GENERATED | links)
    section = get_report_section(host, "skills")
    assert (section.summary, get_entry_names(section)) == ("2 after setup", ["Generated", "/ship", "/simplify"])
    assert get_report_section(host, "mcp").summary == "generated"


def test_report_counts_skills_of_other_tools_without_script(create_repository):
    assert get_report_section(create_repository(SOURCES), "skills").summary == "2 not loading"


@pytest.mark.parametrize(
    "script",
    [
        "ln -s .agents/skills/* ~/.claude/skills/",
        "ls .claude/skills .agents/skills",
        "# ln -s .agents/skills .claude/skills",
    ],
    ids=["home-directory", "read-only", "comment"],
)
def test_script_that_does_not_create_project_path_is_not_named(create_repository, script):
    assert list_provenance_notes(create_repository(SOURCES | {SCRIPT: script}).workspace, Component.SKILLS) == []


def test_ignored_path_that_is_committed_has_no_note(create_repository):
    host = create_repository(GENERATED | LINKS, add_command="git add --force .")
    assert list_provenance_notes(host.workspace, Component.SKILLS) == []
    assert get_entry_names(get_report_section(host, "skills")) == ["/ship", "/simplify"]


def test_marketplace_counts_agree_with_loaded_plugins(create_repository):
    host = create_repository(MARKETPLACE)
    summaries = [get_report_section(host, key).summary for key in ("skills", "agents", "plugins")]
    assert summaries == ["2 in plugins", "1 in plugins", "1 published"]
    (note,) = list_provenance_notes(host.workspace, Component.SKILLS, Component.SUBAGENTS)
    assert note.diagnostic.parameters["directory"] == "plugins"

    loaded = host.workspace.with_options(plugin_dirs=(host.config.to_project_path("plugins"),))
    assert list_provenance_notes(loaded, *Component) == []
