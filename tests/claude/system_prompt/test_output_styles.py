"""The precedence and the name matching are those seen in the requests of Claude Code 2.1.362."""

import json

import pytest

from ctxbench.claude.system_prompt.output_styles import OutputStyleSelection
from ctxbench.core.codes.system_prompt import IgnoredOutputStyleKey, UnknownOutputStyle
from ctxbench.features.diff.config_changes import collect_prompt_file_items, compare_config_items
from ctxbench.features.report.instruction_sections import build_launch_section
from ctxbench.simulation.launch_budget import get_launch_budget
from tests.support.findings import list_findings

STYLES = ".claude/output-styles"
PLUGIN_MANIFEST = {"~/kit/.claude-plugin/plugin.json": {"json": {"name": "kit"}}}


def select_style(name):
    return {".claude/settings.json": {"json": {"outputStyle": name}}}


def list_loaded_texts(workspace):
    return [prompt_file.text for prompt_file in workspace.get_loaded_prompt_files()]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("terse", {f"{STYLES}/terse.md": "winner", f"~/{STYLES}/terse.md": "loser"}),
        ("terse", {f"/etc/claude-code/{STYLES}/terse.md": "winner", f"{STYLES}/terse.md": "loser"}),
        ("terse", {f"{STYLES}/team/terse.md": "winner"}),
        ("x", {f"{STYLES}/a.md": "---\nname: x\n---\nloser", f"{STYLES}/b.md": "---\nname: x\n---\nwinner"}),
        ("Concise", {f"{STYLES}/Concise.md": "winner"}),
    ],
)
def test_style_of_highest_precedence_loads(create_host, name, files):
    assert list_loaded_texts(create_host(files | select_style(name)).workspace) == ["winner"]


def test_built_in_name_matches_in_any_case(create_host):
    assert create_host(select_style("explanatory")).workspace.output_styles.active_style.name == "Explanatory"


@pytest.mark.parametrize(
    ("name", "template", "suggestion"),
    [
        ("brief", UnknownOutputStyle.OTHER_NAME, "Terse"),
        ("terse", UnknownOutputStyle.OTHER_NAME, "Terse"),
        ("Explanatroy", UnknownOutputStyle.TYPO, "Explanatory"),
        ("pirate", UnknownOutputStyle.UNDEFINED, ""),
    ],
)
def test_unknown_name_is_reported(create_host, name, template, suggestion):
    host = create_host({f"{STYLES}/brief.md": "---\nname: Terse\n---\ntext"} | select_style(name))
    (finding,) = list_findings(host)
    assert (finding.template, finding.get_string("suggestion")) == (template, suggestion)
    assert list_loaded_texts(host.workspace) == []


@pytest.mark.parametrize(
    ("name", "frontmatter", "template"),
    [
        ("kit:terse", "name: terse", OutputStyleSelection.SELECTED),
        ("terse", "name: terse", UnknownOutputStyle.OTHER_NAME),
        ("Concise", "force-for-plugin: true", OutputStyleSelection.FORCED),
    ],
)
def test_plugin_style_needs_prefix_or_force(create_host, name, frontmatter, template):
    style = {"~/kit/output-styles/a.md": f"---\n{frontmatter}\n---\ntext"}
    workspace = create_host(PLUGIN_MANIFEST | style | select_style(name)).workspace
    workspace = workspace.with_options(plugin_dirs=(f"{workspace.config.env.home}/kit",))
    assert workspace.output_styles.selection_reason.template is template


def test_force_outside_plugin_is_reported(create_host):
    (finding,) = list_findings(create_host({f"{STYLES}/a.md": "---\nforce-for-plugin: true\n---\ntext"}))
    assert (finding.template, finding.line) == (IgnoredOutputStyleKey.FORCED_OUTSIDE_PLUGIN, 2)


def test_selected_style_is_counted_and_explained(create_host):
    host = create_host({f"{STYLES}/terse.md": "Be brief. " * 40} | select_style("terse"))
    (answer,) = json.loads(host.run("why", "terse", "--json").stdout)["answers"]
    context = json.loads(host.run("context", "--json").stdout)
    assert (answer["kind"], answer["state"], context["launch"]) == ("output-style", "launch", [])
    assert context["tokens"] == answer["tokens"] > 0
    assert host.workspace.get_loaded_prompt_files("general-purpose") == ()


def test_selecting_style_changes_diff_and_report(create_host):
    style = {f"{STYLES}/terse.md": "Be brief. " * 40}
    before, after = create_host(style).workspace, create_host(style | select_style("terse")).workspace
    (change,) = compare_config_items(collect_prompt_file_items(before), collect_prompt_file_items(after))
    assert (change.kind, change.item_type, change.name) == ("changed", "output style", "terse")
    assert not build_launch_section(before).entries
    section = build_launch_section(after)
    assert ([entry.tokens for entry in section.entries], section.tokens) == (
        [154],
        get_launch_budget(after).token_count,
    )
