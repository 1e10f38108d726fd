import pytest

from ctxbench.checks.hooks.review import HookStatus, UnverifiedHook, review_workspace_hooks
from ctxbench.claude.hooks.reasons import HookFailure
from ctxbench.core.codes.hooks import (
    HookWithoutEffect,
    IgnoredHookField,
    MissingHookScript,
    UnquotedHookPath,
    UnregisteredHookScript,
    UnsupportedHook,
)
from tests.claude.hooks.builders import (
    build_command_hook,
    build_hook_group,
    build_hook_settings,
    build_single_hook_settings,
)

PROMPT_HOOK = {"type": "prompt", "prompt": "Judge it."}
MCP_HOOK = {"type": "mcp_tool", "server": "db", "tool": "check"}
GUARD_FILES = {".claude/hooks/guard.sh": {"script": "#!/bin/sh\n# PreToolUse\ngrep -q drop && exit 2\n"}}
CONTEXT_COMMAND = """echo '{"hookSpecificOutput": {"hookEventName": "PostCompact", "additionalContext": "x"}}'"""


def review_hook(create_host, event, handler, matcher="", **settings):
    files = build_hook_settings({event: [build_hook_group(handler, matcher=matcher)]}, **settings)
    (reviewed_hook,) = review_workspace_hooks(create_host(files | GUARD_FILES).workspace).hooks
    return reviewed_hook


@pytest.mark.parametrize(
    ("event", "matcher", "handler", "template", "status"),
    [
        ("SessionStart", "", PROMPT_HOOK, UnsupportedHook.TYPE, HookStatus.UNMATCHABLE),
        ("PreSkillShellCommand", "", PROMPT_HOOK, UnsupportedHook.BLOCKING_TYPE, HookStatus.UNMATCHABLE),
        ("SessionStart", "", MCP_HOOK, UnsupportedHook.MCP_AT_LAUNCH, HookStatus.ACTIVE),
        ("SessionStart", "startup", MCP_HOOK, UnsupportedHook.MCP_AT_LAUNCH, HookStatus.UNMATCHABLE),
        (
            "Stop",
            "",
            build_command_hook("true", onFailure="block"),
            IgnoredHookField.ON_FAILURE_FOR_EVENT,
            HookStatus.ACTIVE,
        ),
        (
            "PostCompact",
            "",
            build_command_hook(CONTEXT_COMMAND),
            HookWithoutEffect.CONTEXT_AROUND_COMPACTION,
            HookStatus.ACTIVE,
        ),
        (
            "PreToolUse",
            "",
            build_command_hook("$KIT/guard.sh"),
            MissingHookScript.UNEXPANDED_VARIABLE,
            HookStatus.BROKEN,
        ),
    ],
)
def test_mistake_gives_one_finding(create_host, event, matcher, handler, template, status):
    reviewed_hook = review_hook(create_host, event, handler, matcher, env={"KIT": "$HOME/kit"})
    assert [diagnostic.template for diagnostic in reviewed_hook.diagnostics] == [template]
    assert reviewed_hook.status is status


def test_exit_1_blocks_with_on_failure(create_host):
    handler = build_command_hook("grep -q drop && exit 1", onFailure="block")
    assert review_hook(create_host, "PreToolUse", handler).diagnostics == ()


def test_missing_script_blocks_with_on_failure(create_host):
    (finding,) = review_hook(create_host, "PreToolUse", build_command_hook("./gone.sh", onFailure="block")).diagnostics
    assert finding.parameters["effect"].template is HookFailure.MISSING_SCRIPT


def test_unquoted_project_directory_has_the_offsets_for_a_fix(create_host):
    command = 'echo $CLAUDE_PROJECT_DIR; cd "$CLAUDE_PROJECT_DIR" && ${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh'
    (finding,) = review_hook(create_host, "PreToolUse", build_command_hook(command)).diagnostics
    assert finding.template is UnquotedHookPath.PROJECT_DIRECTORY
    assert finding.parameters["edits"] == ((command.index("${"), "${CLAUDE_PROJECT_DIR}", '"${CLAUDE_PROJECT_DIR}"'),)


@pytest.mark.parametrize(
    ("handler", "template"),
    [
        (PROMPT_HOOK, UnverifiedHook.MODEL),
        (MCP_HOOK, UnverifiedHook.MCP_TOOL),
        (build_command_hook('sh "$TOOLS"/guard.sh'), UnverifiedHook.DYNAMIC_PATH),
        (build_command_hook("echo a | formatter"), UnverifiedHook.MISSING_PROGRAM),
        (build_command_hook("test -x ./gone.sh && ./gone.sh"), UnverifiedHook.MISSING_SCRIPT),
        (build_command_hook('"$CLAUDE_PROJECT_DIR/$HOOKS"/guard.sh'), None),
    ],
)
def test_hook_is_unverified_unless_it_is_known_to_start(create_host, handler, template):
    env = {"PATH": "/empty", "HOOKS": ".claude/hooks"}
    reviewed_hook = review_hook(create_host, "PreToolUse", handler, env=env)
    assert reviewed_hook.status is HookStatus.ACTIVE
    assert (reviewed_hook.unverified_reason and reviewed_hook.unverified_reason.template) is template


def test_script_that_only_prose_names_is_unregistered(create_host):
    host = create_host(GUARD_FILES | {"CLAUDE.md": "guard.sh protects the database."})
    (finding,) = review_workspace_hooks(host.workspace).diagnostics
    assert (finding.template, finding.parameters["events"]) == (UnregisteredHookScript.NOT_RUN, ("PreToolUse",))


@pytest.mark.parametrize(
    "files",
    [
        build_single_hook_settings("dispatch guard"),
        build_single_hook_settings("run-parts .claude/hooks"),
        {".claude/hooks/all.sh": ". ./guard.sh"},
        {".claude/hooks/README.md": "Register these in settings.local.json."},
        {".cursor/hooks.json": '{"command": ".claude/hooks/guard.sh"}'},
        {".claude/hooks/guard.sh": "#!/bin/sh\nlog() { echo a; }"},
    ],
)
def test_script_with_a_caller_or_another_purpose_is_accepted(create_host, files):
    assert review_workspace_hooks(create_host(GUARD_FILES | files).workspace).general_diagnostics == ()
