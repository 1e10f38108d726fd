"""The sample cases of `verify`, with a fake Claude Code that runs the hooks of the events in `hook_events`."""

import os

import pytest

from ctxbench.features.verify.samples import SampleCase, load_sample_cases

HOOKS = {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo before >> ~/hooks.log"}]}]}


def build_case(settings):
    return SampleCase("reads", {"a.txt": "x", ".claude/settings.json": settings}, [{"Read": "a.txt"}])


@pytest.mark.parametrize("predicted", ["allow", "ask", "deny"])
@pytest.mark.parametrize(
    ("hook_events", "observed"),
    [
        (["PostToolUse"], "allow"),
        (["PostToolUseFailure"], "allow"),
        (["PermissionRequest", "PostToolUse"], "ask"),
        ([], "deny"),
    ],
)
def test_exit_code_is_1_if_decisions_differ(create_installation, predicted, hook_events, observed):
    case = build_case({"permissions": {predicted: ["Read(a.txt)"]}})
    result = create_installation({}, {"hook_events": hook_events}, sample_cases=[case]).verify("--json")
    disagreement = {
        "case": "reads",
        "call": "Read(a.txt)",
        "predicted": {"decision": predicted, "hooks": []},
        "observed": {"decision": observed, "hooks": []},
    }
    expected = (0, []) if predicted == observed else (1, [disagreement])
    assert (result.exit_code, result.json["sample"]["disagreements"]) == expected


def test_hook_that_does_not_run_is_disagreement(create_installation):
    cases = [build_case({"hooks": HOOKS})]
    result = create_installation({}, {"hook_events": ["PostToolUse"]}, sample_cases=cases).verify()
    assert result.exit_code == 1
    assert "Read(a.txt) hooks predicted: before; hooks observed: none" in result.text


@pytest.mark.parametrize(
    ("managed_settings", "version", "reason"),
    [
        ({"disableAllHooks": True}, "2.1.362", "hooks-disabled"),
        ({"allowManagedHooksOnly": True}, "2.1.362", "hooks-disabled"),
        ({}, "2.1.268", "old-release"),
    ],
)
def test_cases_are_skipped_if_decisions_cannot_be_observed(create_installation, managed_settings, version, reason):
    files = {"/etc/claude-code/managed-settings.json": {"json": managed_settings}}
    installation = create_installation(files, {"version": version}, sample_cases=[build_case({})])
    sample = installation.verify("--json").json["sample"]
    assert sample == {"compared": 0, "agreed": 0, "skipped": reason, "disagreements": []}
    assert "Not run" in installation.verify().text


def test_case_runs_in_temporary_home_without_user_files_or_variables(create_installation):
    files = {"~/.claude/CLAUDE.md": "mine"}
    installation = create_installation(files, sample_cases=[build_case({})], env={"AWS_PROFILE": "prod"})
    installation.verify()
    [launch] = [launch for launch in installation.launches if "--tools=Read,Write,Bash" in launch["flags"]]
    assert launch["home"] == [".claude/.claude.json", "project/.claude/settings.json", "project/a.txt"]
    assert "AWS_PROFILE" not in launch["variables"]
    assert "--strict-mcp-config" in launch["flags"]
    assert not os.path.exists(launch["cwd"])


def test_built_in_cases_are_all_compared(create_installation):
    cases = load_sample_cases()
    sample = create_installation(sample_cases=cases).verify("--json").json["sample"]
    assert sample["compared"] == sum(len(case.calls) for case in cases)
    assert {item["predicted"]["decision"] for item in sample["disagreements"]} == {"allow", "ask", "deny"}
