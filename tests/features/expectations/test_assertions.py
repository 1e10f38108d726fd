"""The evaluation of each kind of assertion."""

import pytest

from ctxbench.claude.instructions.reasons import LoadedAtLaunch, LoadedByPattern
from ctxbench.claude.permissions.reasons import AskRule, DenyRule, WorkingDirectory
from ctxbench.claude.skills.reasons import ManualSkill
from ctxbench.core.codes.hooks import MissingHookScript, UnmatchableMatcher
from ctxbench.core.codes.instructions import UnmatchablePattern
from ctxbench.core.codes.subagents import AgentCannotStart
from ctxbench.features.expectations.assertions import AssertionStatus
from ctxbench.features.expectations.reasons import HookRegistrationReason, WriteMethodReason
from ctxbench.features.expectations.runner import run_expectations
from ctxbench.features.why.skill import SkillStaysInactive
from ctxbench.simulation.reasons import NotApplicable

PASSING_ENTRIES = """
{at: launch, loads: CLAUDE.md, skips: [models, app/CLAUDE.md], max_tokens: 10}
{at: [app/models/user.rb, app/models/], loads: [models, rules/models.md, app/CLAUDE.md, CLAUDE.md]}
{at: "app/**/*.{rb,erb}", loads: app/CLAUDE.md}
{at: app/models/new.rb, new_file: yes, trigger: edit, loads: models}
{at: app/models/user.rb, trigger: shell, skips: models}
{at: launch, start: app, loads: app/CLAUDE.md}
{at: launch, as: Explore, skips: CLAUDE.md}
{deny: [git push --force origin, Read .env, cat .env], ask: git push, allow: [npm test, Read README.md]}
{ask: [Edit README.md, https://example.com/, mcp__db__query], mode: default}
{allow: make ship, after: ship, mode: default}
{agent: reader, writes: no, has: Grep, lacks: [Bash, Edit]}
{agent: runner, writes: true}
{skill: /ship, state: manual}
{skill: views, state: asleep, wakes_at: app/views/, sleeps_at: "app/models/*.rb"}
{hook: guard.sh, runs_on: [git status, Write a.txt], skips: [ls, Read README.md]}
{hook: own.sh, as: runner, runs_on: ls}
{hook: crash.sh, event: Stop, runs_on: any}
{deny: Write README.md, as: reader}
{hook: crash.sh, event: SessionStart, runs_on: startup, skips: resume}
""".strip().split("\n")

# The expected `actual` clause, and the template and some parameters of the first cause, by entry.
FAILING_ENTRIES = {
    "{at: spec/user_spec.rb, loads: testing}": (
        "it does not load",
        UnmatchablePattern.MISTYPED,
        {"pattern": "./spec/**"},
    ),
    "{at: app/models/user.rb, skips: models}": ("it loads", LoadedByPattern.MATCHED, {"pattern": "app/models/**"}),
    "{at: 'app/**/*.*rb', loads: models}": (
        "it does not load at 1 of 3 files",
        NotApplicable.NO_PATTERN_MATCHES,
        {"path": "app/views/home.erb"},
    ),
    "{at: app/models/, max_tokens: 5}": ("it takes ~15", LoadedAtLaunch.IN_LAUNCH_DIRECTORY, {}),
    "{at: 'app/**/*.*rb', max_tokens: 5}": (
        "it takes ~15 at app/models/order.rb",
        LoadedAtLaunch.IN_LAUNCH_DIRECTORY,
        {},
    ),
    "{hook: own.sh, runs_on: ls}": (
        "it is not set off",
        HookRegistrationReason.FILTERED_EVENT,
        {"event": "PreToolUse"},
    ),
    "{deny: git push -f}": ("it asks", AskRule.MATCHES, {"rule": "Bash(git push *)"}),
    "{allow: npm test && git push --force}": ("it is denied", DenyRule.MATCHES, {"rule": "Bash(git push --force *)"}),
    "{deny: Read .env, start: app}": ("it is allowed", WorkingDirectory.READ, {"path": "app/.env"}),
    "{agent: runner, writes: no}": ("it can write", WriteMethodReason.METHOD, {"category": "shell"}),
    "{agent: runner, lacks: Bash}": ("it has it", None, {}),
    "{agent: stuck, writes: no}": ("it cannot start", AgentCannotStart.NO_USABLE_TOOL_WITH_FIXES, {"tools": ("read",)}),
    "{skill: ship, state: listed}": (
        "its state is manual",
        ManualSkill.BY_SETTING,
        {"setting": "disable-model-invocation"},
    ),
    "{skill: views, wakes_at: README.md}": (
        "it stays inactive",
        SkillStaysInactive.NO_PATTERN_MATCHES,
        {"path": "README.md"},
    ),
    "{hook: guard.sh, runs_on: ls}": (
        "it is not set off",
        HookRegistrationReason.FILTERED_EVENT,
        {"event": "PreToolUse"},
    ),
    "{hook: guard.sh, skips: git log}": (
        "it is set off",
        HookRegistrationReason.FILTERED_EVENT,
        {"event": "PreToolUse"},
    ),
    "{hook: guard.sh, event: Stop}": (
        "it waits for another event",
        HookRegistrationReason.FILTERED_EVENT,
        {"event": "PreToolUse"},
    ),
    "{hook: gone.sh}": ("it is broken", MissingHookScript.MISSING, {"path": "bin/gone.sh"}),
    "{hook: dead.sh}": ("it never runs", UnmatchableMatcher.NO_VALID_NAME, {"matcher": "bash"}),
}


@pytest.mark.parametrize("entry", PASSING_ENTRIES)
def test_true_assertion_passes(create_project, entry):
    result = create_project(f"- {entry}").run("test", "--json")
    assert (result.exit_code, {item["status"] for item in result.json["expectations"]}) == (0, {"passed"})


@pytest.mark.parametrize("entry", FAILING_ENTRIES)
def test_false_assertion_fails_with_actual_behaviour_and_cause(create_project, entry):
    actual, template, parameters = FAILING_ENTRIES[entry]
    evaluated = run_expectations(create_project(f"- {entry}").workspace, run_hooks=False).assertions[-1]
    result = evaluated.result
    assert (result.status, result.actual, evaluated.assertion.source.line) == (AssertionStatus.FAILED, actual, 2)
    assert [cause.template for cause in result.diagnostics[:1]] == ([template] if template else [])
    assert {name: result.diagnostics[0].parameters[name] for name in parameters} == parameters


def test_failures_are_printed_with_their_causes(create_project, snapshot):
    result = create_project("\n".join(f"- {entry}" for entry in FAILING_ENTRIES)).run("test")
    assert result.exit_code == 1
    assert result.stdout == snapshot


@pytest.mark.parametrize(
    ("entry", "command"),
    [
        ("{at: app/views/home.erb, loads: models}", ["why", "models", "--at", "app/views/home.erb"]),
        ("{allow: make clean, mode: default}", ["can", "make clean", "--permission-mode", "default"]),
    ],
)
def test_failure_includes_output_of_why_and_can(create_project, entry, command):
    host = create_project(f"- {entry}")
    assert host.run(*command).text in host.run("test").text


def test_failure_includes_reason_option(create_project):
    assert "Agreed in March." in create_project("- {deny: ls, reason: Agreed in March.}").run("test").text


def test_hook_is_not_executed_without_run_hooks(create_project):
    host = create_project("- {hook: guard.sh, refuses: git push --force}")
    result = host.run("test")
    assert (result.exit_code, host.get_path("ran").exists()) == (0, False)
    assert "1 wired but not run" in result.text


@pytest.mark.parametrize(
    ("entry", "actual"),
    [
        ("{hook: guard.sh, refuses: git push --force}", None),
        ("{hook: guard.sh, passes: git status}", None),
        ("{hook: guard.sh, refuses: {call: Write a.txt, input: {content: a SECRET}}}", None),
        ("{hook: guard.sh, refuses: git status}", "it passes"),
        ("{hook: guard.sh, passes: git push --force}", "it refuses"),
        ("{hook: crash.sh, refuses: Edit README.md}", "it fails, which blocks nothing"),
        ("{hook: crash.sh, passes: Edit README.md}", "it fails, which blocks nothing"),
    ],
)
def test_run_hooks_evaluates_hook_output(create_project, entry, actual):
    result = create_project(f"- {entry}").run("test", "--run-hooks", "--json")
    assert (result.exit_code, result.json["expectations"][-1]["found"]) == (int(actual is not None), actual)


def test_run_hooks_executes_no_hook_for_other_predicates(create_project):
    host = create_project("- {deny: git push --force}\n- {hook: guard.sh, runs_on: git status}")
    assert (host.run("test", "--run-hooks").exit_code, host.get_path("ran").exists()) == (0, False)


def test_failure_names_invalid_settings_file(create_project):
    result = create_project("- deny: git push --force", {".claude/settings.json": "{,}"}).run("test", "--json")
    assert result.json["expectations"][0]["reasons"][0]["path"] == ".claude/settings.json"


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_output_has_no_secrets_or_escape_sequences(create_project, options):
    output = create_project('- allow: "deploy --token hunter2hunter2 \\e[31m"').run("test", *options).stdout
    assert "deploy" in output
    assert "hunter2" not in output
    assert "\x1b" not in output
