"""Instruction files and directories that are oversized or unreadable are processed quickly and reported."""

import os
from unittest import mock

from ctxbench.core.codes.instructions import PastLimit, UnreadableInstructions
from ctxbench.simulation.load_status.unmatchable_patterns import MAX_DIAGNOSED_PATTERN_COUNT


def test_context_reports_rules_directory_with_too_many_entries(create_host):
    host = create_host({f".claude/rules/{index}.md": "text" for index in range(30)})
    with mock.patch("ctxbench.system.filesystem.MAX_WALKED_ENTRIES", 10):
        [warning] = host.run("context", "--json").json["warnings"]
    assert (warning["code"], warning["source"]["path"]) == (PastLimit.code, "/home/dev/repo/.claude/rules")


def test_file_too_long_to_parse_loads_with_its_imports(create_host):
    files = {"CLAUDE.md": {"head": "@a.md\n", "repeat": "[*a `", "times": 200_000}, "a.md": "text"}
    context = create_host(files).run("context", "--json").json
    assert [instruction["route"] for instruction in context["launch"]] == ["launch", "import"]
    assert [warning["code"] for warning in context["warnings"]] == [PastLimit.code]


def test_diagnosed_pattern_count_is_limited(create_host):
    rule = "---\npaths:\n" + "".join(f"  - ./x{index}\n" for index in range(500)) + "---\ntext"
    [answer] = create_host({".claude/rules/r.md": rule}).run("why", "r", "--json").json["answers"]
    assert (answer["loads"], len(answer["reasons"])) == ("never", MAX_DIAGNOSED_PATTERN_COUNT)


def test_listing_does_not_block_on_gitignore_that_is_a_fifo(create_host):
    host = create_host({"a/CLAUDE.md": "text"}, setup=["mkfifo .gitignore"])
    assert "a/CLAUDE.md" in host.config.listing.paths


def test_check_reports_unreadable_directory_only_inside_dot_claude(create_host):
    host = create_host({".claude/agents/a.md": "text", "data/a": "x"})
    real_scandir = os.scandir

    def scan_or_deny(path):
        if str(path).endswith(("/agents", "/data")):
            raise PermissionError(path)
        return real_scandir(path)

    with mock.patch("os.scandir", scan_or_deny):
        [finding] = host.run("check", "--json").json["findings"]
    assert (finding["code"], finding["path"]) == (UnreadableInstructions.code, ".claude/agents")
