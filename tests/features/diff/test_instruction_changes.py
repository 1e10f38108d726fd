"""The instruction files that `diff` reports as applicable, changed or stale."""

from random import Random

import pytest

from tests.features.diff.conftest import COMMIT_COMMAND
from tests.support.seeds import list_seeds

MODEL_PATHS = ["app/models/order.rb", "app/models/user.rb"]


def build_models_rule(patterns):
    return {".claude/rules/models.md": f"---\npaths: {patterns}\n---\nKeep models thin.\n"}


def run_diff_json(host, *arguments):
    return host.run("diff", "--json", *arguments).json


def test_applicable_instructions_cover_modified_added_and_deleted_files(create_repository):
    host = create_repository(
        {"app/models/new.rb": "", "app/views/home.erb": "new", "app/CLAUDE.md": "New."}, "rm app/models/u*"
    )
    assert [(item["path"], item["updated"], len(item["files"])) for item in run_diff_json(host)["covering"]] == [
        (".claude/rules/models.md", False, 2),
        ("app/CLAUDE.md", True, 3),
        ("CLAUDE.md", False, 3),
    ]


def test_changed_pattern_lists_gained_and_removed_paths(create_repository):
    [change] = run_diff_json(create_repository(build_models_rule("app/views/**, **/user.rb")))["context"]
    assert (change["gained"], change["lost"]) == (["app/views/home.erb"], ["app/models/order.rb"])


def test_unmatchable_pattern_is_reported_with_its_diagnostic(create_repository):
    [change] = run_diff_json(create_repository(build_models_rule("./app/models/**")))["context"]
    assert (change["lost"], change["reasons"][0]["line"]) == (MODEL_PATHS, 2)


def test_rule_without_scope_increases_launch_tokens(create_repository):
    result = run_diff_json(
        create_repository({".claude/rules/models.md": "---\nglobs: app/models/**\n---\nKeep models thin.\n"})
    )
    assert result["launch_tokens"]["after"] - result["launch_tokens"]["before"] == 42  # The text and its header.
    assert (result["context"][0]["after"]["when"], result["context"][0]["lost"]) == ("launch", [])


def test_unchanged_file_loses_paths_when_excluded(create_repository):
    result = run_diff_json(
        create_repository({".claude/settings.json": {"json": {"claudeMdExcludes": ["**/app/CLAUDE.md"]}}})
    )
    [change] = result["context"]
    assert (change["path"], change["after"]["when"]) == ("app/CLAUDE.md", "never")
    assert "app/views/home.erb" in change["lost"]


def test_second_importer_adds_paths_to_imported_file(create_repository):
    before = {"app/CLAUDE.md": "@../style.md\n", "style.md": "Style.\n"}
    changes = run_diff_json(create_repository({"lib/CLAUDE.md": "@../style.md\n"}, before=before))["context"]
    assert {change["path"]: change["gained"] for change in changes}["style.md"] == [
        "lib/CLAUDE.md",
        "lib/helpers/dates.rb",
    ]


def test_renamed_rule_keeps_its_paths(create_repository):
    [change] = run_diff_json(create_repository({}, "git mv .claude/rules/models.md .claude/rules/thin.md"))["context"]
    assert (change["old_path"], change["gained"], change["lost"]) == (".claude/rules/models.md", [], [])


def test_renamed_directory_leaves_rule_scope_but_keeps_nested_file(create_repository):
    result = run_diff_json(create_repository({}, "git mv app web"))
    assert [(crossing["path"], crossing["gains"], len(crossing["files"])) for crossing in result["moves"]] == [
        (".claude/rules/models.md", False, 2)
    ]
    by_path = {change["path"]: change for change in result["context"]}
    assert by_path["web/CLAUDE.md"]["gained"] == []
    assert "app/models/**" in by_path[".claude/rules/models.md"]["reasons"][0]["message"]


def test_stale_references_include_deleted_file_and_renamed_directory(create_repository):
    assert run_diff_json(create_repository({}, "git rm -q config/routes.rb && git mv lib/helpers lib/util"))[
        "stale_mentions"
    ] == [
        {"path": "CLAUDE.md", "line": 1, "named": "config/routes.rb", "moved_to": None},
        {"path": "CLAUDE.md", "line": 1, "named": "lib/helpers", "moved_to": "lib/util"},
    ]


def test_symlinks_resolve_in_commits_and_in_working_tree(create_repository):
    before = {"lib/CLAUDE.md": {"link": "../docs/old.md"}, "docs/old.md": "Old.", "docs/new.md": "Newer text."}
    host = create_repository({}, "ln -sf ../docs/new.md lib/CLAUDE.md", COMMIT_COMMAND, before=before)
    for range_text in ("HEAD~1", "HEAD~1..HEAD"):
        [change] = run_diff_json(host, range_text)["context"]
        assert (change["before"]["tokens"], change["after"]["tokens"]) == (2, 5)


def generate_instruction_files(rng):
    patterns = ("app/**", "'*.rb'", "lib/**, config/app.rb", "'**/models/*, !**/user.rb'", "./app/**", "views/**")
    files = {}
    for directory in ("", "app/", "app/models/", "lib/"):
        candidates = {
            "CLAUDE.md": rng.choice([f"In {directory}.", "@AGENTS.md", "@../style.md"]),
            "AGENTS.md": f"Agents in {directory}.",
            ".claude/rules/r.md": rng.choice([f"---\npaths: {rng.choice(patterns)}\n---\n", ""]) + f"R {directory}",
        }
        files |= {directory + name: text for name, text in candidates.items() if rng.random() < 0.5}
    return files


@pytest.mark.parametrize("seed", list_seeds(5))
def test_gained_and_removed_paths_match_context_command(create_host, seed):
    rng = Random(seed)
    source_files = dict.fromkeys(
        ["a.rb", "app/a.js", *MODEL_PATHS, "app/views/v.erb", "lib/x/y.rb", "config/app.rb"], ""
    )
    revisions = [source_files | {"style.md": "Style."} | generate_instruction_files(rng) for _ in range(2)]

    def find_loaded_pairs(files):
        host = create_host(files)
        contexts = {path: host.run("context", path, "--json").json for path in source_files}
        pairs = {
            (item["path"], path)
            for path, context in contexts.items()
            for item in (*context["launch"], *context["arrives"])
        }
        return {(name.removeprefix("/home/dev/repo/"), path) for name, path in pairs}

    repository = create_host(revisions[0], setup=[COMMIT_COMMAND, "git ls-files -z | xargs -0 rm"])
    repository.write(revisions[1])
    changes, (before, after) = run_diff_json(repository)["context"], map(find_loaded_pairs, revisions)
    for key, expected in (("gained", after - before), ("lost", before - after)):
        assert {
            (change["path"], path) for change in changes for path in change[key] if path in source_files
        } == expected
