"""Tests of the context tree that `ctxbench` prints without a terminal."""

from tests.tui.fixtures import PROJECT, build_rule


def get_rows_by_path(result):
    return {row["path"]: row for row in result.json["rows"]}


def test_tree_lists_only_paths_that_add_context(create_host):
    result = create_host(PROJECT).run()
    assert result.exit_code == 0
    assert "invoice.rb +money ~" in result.text
    assert "callbacks.md ✕ never loads: pattern cannot match" in result.text
    assert "user.rb" not in result.text


def test_tree_merges_files_with_equal_labels(create_host):
    files = {".claude/rules/go.md": build_rule("**/*.go"), "a.go": "", "b.go": "", "c.go": ""}
    assert "a.go and 2 more +go" in create_host(files).run().text


def test_tree_json_has_loaded_skipped_and_subtree_data(create_host):
    rows = get_rows_by_path(create_host(PROJECT).run("--json"))
    assert rows["app/models/invoice.rb"]["new"] == ["/home/dev/repo/.claude/rules/money.md"]
    assert rows["app/models/invoice.rb"]["tokens"] > rows["app/models/"]["tokens"] > rows["./"]["tokens"]
    assert rows["app/billing/rate.rb"]["skills"] == ["tax"]
    assert rows["app/services/"]["skipped"][0]["reason"]["code"] == "hidden-agents-md"
    assert rows["secrets/"]["denied"]["source"]["path"].endswith("settings.json")
    assert rows[".claude/"]["below"]["errors"] == 1


def test_tree_depends_on_trigger_subagent_and_directory(create_host):
    host = create_host(PROJECT)
    assert get_rows_by_path(host.run("--json", "--trigger", "shell"))["app/models/"]["new"] == []
    assert host.run("--json", "--as", "Explore").json["launch"] == []
    assert host.run("app/models", "--json").json["launch"] != host.run("--json").json["launch"]


def test_workbench_suggests_command_for_misspelled_name(create_host):
    result = create_host(PROJECT).run("contxt")
    assert result.exit_code == 2
    assert "Did you mean: ctxbench context" in result.stderr


def test_demo_prints_tree(create_host):
    assert "shop/" in create_host().run("demo").stdout
