"""The content and the order of each report section."""

import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.features.report.builder import build_shared_report, iter_report_stages
from ctxbench.features.report.summaries import extract_first_sentence
from ctxbench.simulation.launch_budget import get_launch_budget
from tests.features.report.projects import (
    SHOP_FILES,
    build_hooks,
    build_rule,
    build_settings,
    build_skill,
    build_subagent,
    get_entry_names,
    get_report_section,
)


def test_launch_section_lists_files_in_load_order_with_total_tokens(create_host):
    host = create_host(SHOP_FILES)
    launch = get_report_section(host, "launch")
    assert [(entry.name, entry.items, entry.description) for entry in launch.entries] == [
        ("CLAUDE.md", (), "A small shop that sells tea online."),
        ("docs/style.md", ("CLAUDE.md",), "Names · Tests"),
    ]
    assert launch.tokens == get_launch_budget(host.workspace).token_count


def test_launch_section_shows_largest_files_and_counts_all(create_host):
    launch = get_report_section(
        create_host({f".claude/rules/r{index:02}.md": "four" * (index + 1) for index in range(20)}), "launch"
    )
    assert get_entry_names(launch) == [f".claude/rules/r{index}.md" for index in range(12, 20)]
    assert (len(launch.overflow_entries), launch.tokens) == (12, 1092)


def test_path_scoped_section_sorts_by_file_count_and_separates_unmatched_rule(create_host):
    paths = get_report_section(create_host(SHOP_FILES), "paths")
    assert [(entry.name, entry.items, entry.annotation) for entry in paths.entries] == [
        ("app/CLAUDE.md", ("app/",), "2 files"),
        (".claude/rules/specs.md", ("spec/**",), "1 file"),
    ]
    assert paths.ineffective_entry.items == (".claude/rules/dead.md",)


def test_path_scoped_section_counts_only_files_below_working_directory(create_host):
    host = create_host({"app/a.rb": "", "lib/b.rb": "", **build_rule("ruby", "**/*.rb")}, cwd="app")
    [entry] = get_report_section(host, "paths").entries
    assert entry.annotation == "1 file"


def test_nested_import_is_counted_with_its_importer(create_host):
    [entry] = get_report_section(
        create_host({"app/CLAUDE.md": "@more.md", "app/more.md": "x" * 400, "app-b/x": ""}), "paths"
    ).entries
    assert (entry.name, entry.tokens, entry.annotation) == ("app/CLAUDE.md", 158, "2 files")


def test_shadowed_agents_md_is_listed_as_ineffective(create_host):
    assert get_report_section(
        create_host({"CLAUDE.md": "One.", "app/AGENTS.md": "Two."}), "launch"
    ).ineffective_entry.items == ("app/AGENTS.md",)


def test_skills_section_ranks_manual_then_referenced_skills_first(create_host):
    files = (
        build_skill("a")
        | build_skill("pointed")
        | build_skill("quiet", frontmatter="user-invocable: false\n")
        | SHOP_FILES
    )
    section = get_report_section(create_host(files | {"CLAUDE.md": "Run `/pointed` first."}), "skills")
    assert get_entry_names(section) == ["/deploy", "/pointed", "/a", "/commit", "quiet"]


def test_subagent_write_access_depends_on_tools_not_description(create_host):
    files = build_subagent("looker", frontmatter="tools: Read\n") | build_subagent(
        "fibber", "Read-only.", frontmatter="tools: Bash\n"
    )
    annotations = {entry.name: entry.annotation for entry in get_report_section(create_host(files), "agents").entries}
    assert annotations == {"looker": "read-only", "fibber": "can change files"}


def test_ineffective_deny_rule_is_not_listed_as_effective(create_host):
    deny_section = get_report_section(create_host(SHOP_FILES), "deny")
    assert [(entry.name, entry.items) for entry in deny_section.entries] == [("Read", (".env",))]
    assert (deny_section.ineffective_entry.items, deny_section.summary) == (
        ("Write(vendor/**)",),
        "1 rule · 1 without effect",
    )


def test_invalid_settings_file_makes_only_allow_rules_and_hooks_ineffective(create_host):
    host = create_host(
        build_settings(
            model=3, permissions={"deny": ["Read(.env)"], "allow": ["Bash(make)"]}, hooks=build_hooks("true")
        )
    )
    assert len(get_report_section(host, "deny").entries) == 1
    allow_section, hooks_section = get_report_section(host, "allow"), get_report_section(host, "hooks")
    assert [entry.name for entry in allow_section.entries] == ["auto mode"]
    assert not hooks_section.entries
    assert allow_section.ineffective_entry
    assert hooks_section.ineffective_entry


def test_program_with_many_rules_has_own_entry(create_host):
    allow = [*(f"Bash(make {target})" for target in "abcd"), "Bash(rspec *)", "WebSearch", "mcp__jira__search"]
    entries = get_report_section(create_host(build_settings(permissions={"allow": allow})), "allow").entries[1:]
    assert [(entry.name, entry.items) for entry in entries] == [
        ("Run", ("rspec *",)),
        ("Any use of", ("WebSearch",)),
        ("Use from MCP", ("jira__search",)),
        ("Run", ("make a", "make b", "make c", "make d")),
    ]


@pytest.mark.parametrize("mode", ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"])
def test_mode_description_agrees_with_permission_decision(create_host, mode):
    host = create_host(args=["--permission-mode", mode])
    entry = next(
        section for section in next(iter_report_stages(host.workspace)).sections if section.kind.key == "allow"
    ).entries[0]
    edit = evaluate_permission(ToolCall("Write", {"file_path": f"{host.cwd}/a.txt"}), host.workspace.policy)
    assert ("editing" in entry.description or "everything" in entry.description) == (edit.decision is Decision.ALLOW)


def test_hook_entry_shows_trigger_script_and_no_comment(create_host):
    [entry] = get_report_section(create_host(SHOP_FILES), "hooks").entries
    assert (entry.name, entry.items) == ("Before Bash", (".claude/hooks/guard.sh",))
    assert entry.description == ""


def test_hook_is_described_by_its_refusal(create_host):
    script = {"script": '#!/bin/sh\necho "Nobody commits to main." >&2\nexit 2\n'}
    [entry] = get_report_section(create_host(SHOP_FILES | {".claude/hooks/guard.sh": script}), "hooks").entries
    assert entry.description == 'Refuses with "Nobody commits to main."'


def test_long_inline_hook_is_abbreviated_to_significant_commands(create_host):
    command = 'F=$(cat | jq -r .tool_input.file_path) && [ -n "$F" ] && bundle exec rubocop -a "$F" || true'
    [entry] = get_report_section(
        create_host(build_settings(hooks=build_hooks(command, "Edit|Write", "PostToolUse"))), "hooks"
    ).entries
    assert (entry.name, entry.items) == ("After Edit or Write", ("bundle exec rubocop",))


def test_hook_with_installed_untracked_program_is_active(create_host):
    files = {".gitignore": "node_modules\n", "node_modules/.bin/fmt": {"script": "#!/bin/sh\n# Private words.\n"}}
    section = get_report_section(
        create_host(files | build_settings(hooks=build_hooks("$CLAUDE_PROJECT_DIR/node_modules/.bin/fmt"))), "hooks"
    )
    assert (section.summary, section.entries[0].description) == ("1 hook", "")


def test_mcp_section_lists_servers_and_locates_invalid_file(create_host):
    servers = {
        "mcpServers": {
            "db": {"command": "x"},
            "old": {"command": "y"},
            "web": {"type": "http", "url": "https://x.test"},
        }
    }
    section = get_report_section(
        create_host({".mcp.json": {"json": servers}} | build_settings(disabledMcpjsonServers=["old"])), "mcp"
    )
    annotations = {entry.name: entry.annotation for entry in section.entries}
    assert annotations == {"db": "runs locally", "old": "switched off", "web": "remote"}
    assert (
        get_report_section(create_host({".mcp.json": '{\n"mcpServers": {},\n}'}), "mcp").ineffective_entry.location_text
        == ".mcp.json:2"
    )


@pytest.mark.parametrize("servers", [None, 3, [], {"a": None}, {"a": []}])
def test_mcp_section_accepts_any_json_shape(create_host, servers):
    section = get_report_section(create_host({".mcp.json": {"json": {"mcpServers": servers}}}), "mcp")
    assert get_entry_names(section) == []
    assert (section.ineffective_entry is not None) == isinstance(servers, dict)


def test_enabled_uninstalled_plugin_is_listed(create_host):
    section = get_report_section(
        create_host(build_settings(enabledPlugins={"lint@acme": True, "old@acme": False})), "plugins"
    )
    assert [(entry.name, entry.annotation) for entry in section.entries] == [("lint@acme", "to install")]


def test_sandbox_settings_are_listed_only_when_enabled(create_host):
    limits = {"network": {"allowedDomains": ["github.com"]}, "allowUnsandboxedCommands": False}
    entries = get_report_section(create_host(build_settings(sandbox={"enabled": True, **limits})), "sandbox").entries[
        1:
    ]
    assert [(entry.name, entry.items_prefix, entry.items) for entry in entries] == [
        ("May reach", "", ("github.com",)),
        ("allowUnsandboxedCommands", "is off", ()),
    ]
    assert get_report_section(create_host(build_settings(sandbox=limits)), "sandbox").is_empty


def test_findings_section_interleaves_codes(create_host):
    files = {"app/a.rb": "", "CLAUDE.md": "One.", "zoo/AGENTS.md": "Two."}
    for number in range(12):
        files |= build_rule(f"dead{number}", "./app/**")
    section = get_report_section(create_host(files), "findings")
    assert [entry.annotation for entry in section.entries[:3]] == ["dead-pattern", "dead-pattern", "hidden-agents-md"]
    assert section.summary == "12 errors · 1 warning"


def test_findings_section_ranks_settings_errors_first(create_host):
    assert [entry.annotation for entry in get_report_section(create_host(SHOP_FILES), "findings").entries] == [
        "dead-rule",
        "dead-pattern",
    ]


def test_ineffective_entry_marks_first_of_several_causes(create_host):
    ineffective_entry = get_report_section(
        create_host(build_settings(permissions={"deny": ["Write(a/**)", "bash(rm *)"]})), "deny"
    ).ineffective_entry
    assert len(ineffective_entry.items) == 2
    assert ineffective_entry.diagnostic.message.startswith("The first: ")


def test_suppressed_finding_is_removed_from_entry(create_host):
    files = {".claude/rules/web.md": "---\nglobs: app/**\n---\nText.", "app/a.rb": ""}
    assert get_report_section(create_host(files), "launch").entries[0].diagnostic.code == "lost-scope"
    suppressing_host = create_host(files | {".ctxbench.yaml": "ignore:\n  - code: lost-scope\n"})
    assert get_report_section(suppressing_host, "launch").entries[0].diagnostic is None


def test_report_is_blank_only_without_configuration(create_host):
    assert build_shared_report(create_host({"README.md": "Hello."}).workspace).is_blank
    assert not build_shared_report(create_host(build_skill("a")).workspace).is_blank


def test_extract_first_sentence_continues_after_abbreviation():
    assert (
        extract_first_sentence("Formats source code files, e.g. Ruby. Use often.")
        == "Formats source code files, e.g. Ruby."
    )


def test_report_title_includes_working_subdirectory(create_host):
    assert (
        create_host({"app/CLAUDE.md": "App."})
        .run("report", "-C", "app")
        .stdout.startswith("# Claude Code in repo/app\n")
    )
