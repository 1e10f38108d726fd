"""The call table, through `permissions --calls --json`."""

import json

import pytest

from ctxbench.features.call_table.builder import MAX_CALL_COUNT
from tests.features.dry_run.projects import build_permission_settings

SCRIPTS = {"scripts": {"pretest": "x", "test": "x", "deploy": "x", "prepare": "x", "lint:css": "x"}}


@pytest.fixture
def list_rows(create_host):
    def run_command(files, *arguments):
        return create_host(files).run("permissions", "--calls", "--json", *arguments).json

    return run_command


def get_calls(rows, origin):
    return [row["call"] for row in rows if row["origin"] == origin]


def get_variants(rows, call):
    return {row["call"]: row["outcome"] for row in rows if row["variant_of"] == call}


@pytest.mark.parametrize(
    ("files", "manifest_fields", "expected_calls"),
    [
        ({}, {}, ["npm test", "npm run deploy", "npm run lint:css"]),
        ({"pnpm-lock.yaml": ""}, {}, ["pnpm test", "pnpm run deploy", "pnpm lint:css"]),
        ({"bun.lock": ""}, {}, ["bun run test", "bun run deploy", "bun run lint:css"]),
        ({"package-lock.json": ""}, {"packageManager": "yarn@4.1.0"}, ["yarn test", "yarn deploy", "yarn lint:css"]),
    ],
)
def test_package_scripts_use_the_package_manager_of_the_repository(list_rows, files, manifest_fields, expected_calls):
    rows = list_rows({"package.json": json.dumps(SCRIPTS | manifest_fields), **files})
    assert get_calls(rows, "task") == expected_calls


def test_workspace_package_uses_the_lockfile_of_an_ancestor(list_rows):
    rows = list_rows({"yarn.lock": "", "web/package.json": json.dumps(SCRIPTS), ".env": ""}, "-C", "web")
    assert get_calls(rows, "task")[0] == "yarn test"
    assert "Read ../.env" in get_calls(rows, "risky")


@pytest.mark.parametrize(
    ("files", "expected_calls"),
    [
        (
            {"Makefile": "A ::= b\n.PHONY: up\nup: a.o\n%.o: %.c\nout/a.o:\n_x:\ntest:\n\techo a: b"},
            ["make test", "make up"],
        ),
        (
            {"justfile": "set shell := ['sh']\nv := '1'\n@up a='b':\n  x\n_hidden:\nalias u := up"},
            ["just up", "just u"],
        ),
        ({"Taskfile.yml": "tasks:\n  db:up:\n    cmds: [a]\n\n  gen: x\nvars:\n  A: b"}, ["task db:up", "task gen"]),
        ({"mise.toml": "[tasks.up]\nrun = 'x'"}, ["mise run up"]),
        ({"deno.json": '{"tasks": {"up": {"command": "x"}}}'}, ["deno task up"]),
        ({"composer.json": '{"scripts": {"up": ["x"]}}'}, ["composer run up"]),
        (
            {"Rakefile": "namespace :db do\n  task :up\nend\ntask gen: []"},
            ["bundle exec rake db:up", "bundle exec rake gen"],
        ),
        (
            {"pyproject.toml": "[tool.pytest]\n[tool.poe.tasks]\nup = 'x'", "uv.lock": ""},
            ["uv run pytest", "uv run poe up"],
        ),
        ({"go.mod": ""}, ["go build ./...", "go test ./...", "go vet ./..."]),
        ({"bin/up": {"script": "#!/bin/sh"}, "bin/notes.txt": "x"}, ["bin/up"]),
        ({"package.json": '{"scripts": 1', "mise.toml": "tasks = 1", "pyproject.toml": "[tool", "deno.json": "[]"}, []),
    ],
    ids=lambda value: next(iter(value), "none"),
)
def test_tasks_are_listed_for_each_ecosystem(list_rows, files, expected_calls):
    assert get_calls(list_rows(files), "task") == expected_calls


def test_instruction_commands_exclude_prose_synopses_and_files_that_never_load(list_rows):
    text = (
        "Run `pytest -x <test file>`, `make sure it works`, `some identifier` or `git log [options]`.\n"
        "```sh\n$ go test \\\n  ./... # everything\ngit commit -m 'fix #1'\ncd web && CI=1 yarn e2e\n```\n"
        "```js\nnode + 1\n```\n<!-- `npm run hidden` -->"
    )
    rows = list_rows({"CLAUDE.md": text, "AGENTS.md": "`npm run unloaded`", "a/CLAUDE.md": "`cargo test`"})
    assert [(row["call"], row["origin_source"]["line"]) for row in rows if row["origin"] == "instruction"] == [
        ("pytest -x TEST_FILE", 1),
        ("go test ./...", 3),
        ("git commit -m 'fix #1'", 5),
        ("cd web && CI=1 yarn e2e", 6),
        ("cargo test", 1),
    ]


def test_variants_are_listed_only_if_they_get_a_weaker_decision(list_rows):
    deny = ["Bash(git push --force *)", "Bash(git push -f *)", "Bash(sudo *)", "Bash(*/sudo *)"]
    rows = list_rows(build_permission_settings(deny=deny, allow=["Bash(git push origin *)"]))
    assert get_variants(rows, "git push --force") == {
        "git push origin main --force": "allow",
        "git push origin +main": "allow",
        "git -C . push --force": "ask",
    }
    assert get_variants(rows, "sudo apt-get install jq") == get_variants(rows, "rm -rf src") == {}


def test_flagged_lists_scripts_and_rules_with_mistakes_that_leave_a_call_unstopped(list_rows):
    settings = build_permission_settings(deny=["Bash(wrangler *)", "Write(db/schema.rb)"], allow=["Bash(npm run *)"])
    manifest = json.dumps({"scripts": {"ship": "tsc && wrangler deploy", "build": "tsc"}})
    rows = list_rows({**settings, "package.json": manifest}, "--flagged")
    assert [(row["call"], row["outcome"], row["bypassed_rule"]["text"]) for row in rows] == [
        ("Edit db/schema.rb", "ask", "Write(db/schema.rb)"),
        ("npx wrangler", "ask", "Bash(wrangler *)"),
        ("npm run ship", "allow", "Bash(wrangler *)"),
    ]


def test_each_row_extends_the_result_of_can_and_runs_no_hook(create_host):
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "touch hook-ran"}]}]}
    settings = {"permissions": {"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}, "hooks": hooks}
    host = create_host({".claude/settings.json": {"json": settings}, "Makefile": "test:"})
    rows = host.run("permissions", "--calls", "--json").json
    results = host.run("can", "--json", *(row["call"] for row in rows)).json
    assert [{key: row[key] for key in result} for row, result in zip(rows, results, strict=True)] == results
    assert {row["tool"] for row in rows if row["hook_may_change"]} == {"Bash"}
    assert not host.get_path("hook-ran").exists()


def test_calls_beyond_the_limit_are_counted(create_host):
    makefile = "".join(f"t{index}:\n" for index in range(MAX_CALL_COUNT + 2))
    text = create_host({"Makefile": makefile}).run("permissions", "--calls", "make").text
    assert "2 more calls not listed" in text
    assert f"{MAX_CALL_COUNT} calls: {MAX_CALL_COUNT} classifier" in text
