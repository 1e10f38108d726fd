import json

from ctxbench.claude.hooks import inputs
from ctxbench.claude.hooks.session import HookSession
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.system.shell.command_line import ConstructKind
from tests.claude.hooks.builders import (
    build_command_hook,
    build_hook_group,
    build_hook_settings,
    build_single_hook_settings,
)

LS_EVENT = inputs.build_pre_tool_use_input(ToolCall("Bash", {"command": "ls"}))


def run_event(host, hook_input=LS_EVENT, run=True):
    return HookSession(host.workspace.hooks, run).run_hooks(hook_input, cwd=host.cwd)


def test_hooks_are_not_executed_without_permission(create_host):
    host = create_host(build_single_hook_settings("touch ran"))
    assert [run.process_result for run in run_event(host, run=False)] == [None]
    assert not host.get_path("ran").exists()


def test_only_hooks_that_the_predicate_permits_are_executed(create_host):
    host = create_host(
        build_hook_settings(
            {"PreToolUse": [build_hook_group(build_command_hook("touch yes"), build_command_hook("touch no"))]}
        )
    )
    run_event(host, run=lambda hook: hook.command == "touch yes")
    assert (host.get_path("yes").exists(), host.get_path("no").exists()) == (True, False)


def test_http_and_async_hooks_are_selected_but_not_executed(create_host):
    handlers = {"type": "http", "url": "https://hooks.test/"}, build_command_hook("touch ran", is_async=True)
    host = create_host(build_hook_settings({"PreToolUse": [build_hook_group(*handlers)]}))
    assert [run.process_result for run in run_event(host)] == [None, None]
    assert not host.get_path("ran").exists()


def test_mock_event_has_absolute_paths_and_placeholder_fields(create_host):
    host = create_host(build_single_hook_settings("cat"))
    (run,) = run_event(host, inputs.build_pre_tool_use_input(ToolCall("Write", {"file_path": "a.rb"})))
    event = json.loads(run.process_result.stdout)
    assert event["tool_input"] == {"file_path": str(host.get_path("a.rb")), "content": ""}
    assert (event["hook_event_name"], event["cwd"]) == ("PreToolUse", str(host.get_path(".")))


def test_args_expand_only_braced_placeholders(create_host):
    host = create_host(build_single_hook_settings("echo", args=["${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR"]))
    assert run_event(host)[0].process_result.stdout == f"{host.get_path('.')} $CLAUDE_PROJECT_DIR\n"


def test_condition_that_fails_open_has_a_reason(create_host):
    host = create_host(build_single_hook_settings("true", condition="Bash(git push *)"))
    (run,) = run_event(host, inputs.build_pre_tool_use_input(ToolCall("Bash", {"command": "echo $(date)"})), run=False)
    assert run.fail_open_reason.parameters == {"construct": ConstructKind.SUBSTITUTION.value}


def test_fork_does_not_share_skill_hooks(create_host):
    catalog = create_host().workspace.hooks
    session = HookSession(catalog)
    fork = session.fork()
    fork.add_skill(
        catalog.build_skill_config(
            "guard", {"PreToolUse": [build_hook_group(build_command_hook("true"))]}, SourceLocation("/s", 2, Scope.USER)
        )
    )
    assert (len(fork.run_hooks(LS_EVENT, cwd="/")), len(session.run_hooks(LS_EVENT, cwd="/"))) == (1, 0)
