"""A deny or ask rule whose path has a typo is reported, explained as a near miss and repaired."""

import json

import pytest

from ctxbench.checks.permissions.misspelled_paths import is_single_typo
from ctxbench.checks.permissions.near_misses import find_near_misses
from ctxbench.checks.permissions.review import check_permissions
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.core.calls import ToolCall
from ctxbench.core.codes.permissions import NarrowRule
from tests.checks.fixes.support import read_text, repair_host
from tests.support.fake_host import REPO

SETTINGS = ".claude/settings.json"
FILES = dict.fromkeys(["config/deploy.yml", "secrets/prod/key.pem", ".venv/x"], "x")


def list_corrections(policy):
    diagnostics = (*entry.diagnostics for entry in check_permissions(policy).rules)
    return [*entry.get_strings("suggestions") for entry in diagnostics if entry.template is NarrowRule.MISSPELLED_PATH]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("a.yaml", "a.yml", True),
        ("secret", "secrets", True),
        ("cnofig", "config", True),
        ("my_key", "my-key", True),
        ("aab", "ab", True),
        ("same", "same", False),
        ("api-v1", "api-v2", False),
        ("a.yaml", "a.json", False),
        ("config", ".config", False),
    ],
)
def test_is_single_typo(first, second, expected):
    assert is_single_typo(first, second) is is_single_typo(second, first) is expected


@pytest.mark.parametrize(
    ("rule", "correction"),
    [
        ("Edit(config/deploy.yaml)", "Edit(config/deploy.yml)"),
        ("Edit(/cnofig/deploy.yml)", "Edit(/config/deploy.yml)"),
        ("Read(./secret/**)", "Read(./secrets/**)"),
        ("Read(secrets/prods/*.pem)", "Read(secrets/prod/*.pem)"),
    ],
)
@pytest.mark.parametrize("effect", ["deny", "ask"])
def test_typo_is_reported_with_its_correction(create_policy, effect, rule, correction):
    assert list_corrections(create_policy(FILES, **{effect: [rule]})) == [correction]


@pytest.mark.parametrize(
    ("rules", "extra_files"),
    [
        ({"deny": ["Edit(config/deploy.yaml)", "Edit(config/deploy.yml)"]}, {}),
        ({"deny": ["Edit(config/deploy.yaml)", "Read(config/**)"]}, {}),
        ({"deny": ["Edit(config/deploy.yaml)"]}, {".gitignore": "deploy.yaml\n"}),
        ({"deny": ["Read(secret/**)"]}, {".gitignore": "secret/\n"}),
        ({"deny": ["Read(secret/**)"]}, {"web/secret/key": "x"}),
        ({"deny": ["Read(secret/*.txt)", "Read(.env)", "Edit(Config/deploy.yml)", "Read(~/secret/**)"]}, {}),
        ({"allow": ["Edit(config/deploy.yaml)"]}, {}),
    ],
    ids=["both-spellings", "wider-rule", "ignored-file", "ignored-directory", "nested-match", "no-evidence", "allow"],
)
def test_path_that_can_be_intended_is_not_reported(create_policy, rules, extra_files):
    assert list_corrections(create_policy(FILES | extra_files, **rules)) == []


def test_rule_with_typo_is_a_near_miss_of_the_real_file(create_policy):
    policy = create_policy(FILES, deny=["Read(secret/**)"])
    result = evaluate_permission(ToolCall("Read", {"file_path": f"{REPO}/secrets/prod/key.pem"}), policy)
    assert [near_miss.rule.text for near_miss in find_near_misses(result, policy)] == ["Read(secret/**)"]


def test_fix_adds_the_corrected_rule_and_is_unsafe(create_host):
    host = create_host({**FILES, SETTINGS: {"json": {"permissions": {"deny": ["Edit(config/deploy.yaml)"]}}}})
    assert not repair_host(host, include_unsafe=False).changes
    repair_host(host)
    rules = json.loads(read_text(host, SETTINGS))["permissions"]["deny"]
    assert rules == ["Edit(config/deploy.yaml)", "Edit(config/deploy.yml)"]
