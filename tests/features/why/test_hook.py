import pytest

from ctxbench.core.codes.hooks import UnknownHookEvent, UnregisteredHookScript
from ctxbench.features.why.file import WhyQuery
from ctxbench.features.why.hook import NoHookForEvent
from ctxbench.features.why.query import explain_target
from ctxbench.rendering.json.why import serialize_why_results
from tests.claude.hooks.builders import build_command_hook, build_hook_group, build_hook_settings

GUARD_COMMAND = '"$CLAUDE_PROJECT_DIR"/bin/guard.sh'
FILES = build_hook_settings(
    {
        "PreToolUse": [build_hook_group(build_command_hook(GUARD_COMMAND))],
        "Stop": [build_hook_group(build_command_hook("make lint test"))],
        "postToolUse": [build_hook_group(build_command_hook("make format"))],
    }
) | {
    "bin/guard.sh": {"script": "#!/bin/sh\n"},
    ".claude/hooks/sql.sh": {"script": "#!/bin/sh\nexit 2\n"},
    "CLAUDE.md": "Run make lint before a commit.",
}


def explain(create_host, target):
    host = create_host(FILES)
    return explain_target(host.workspace, target, f"{host.cwd}/{target}", WhyQuery())


@pytest.mark.parametrize("target", ["guard", "guard.sh", "bin/guard.sh", "PreToolUse", "pretooluse"])
def test_hook_is_found_by_script_or_event(create_host, target):
    (answer,) = serialize_why_results(explain(create_host, target))["answers"]
    assert (answer["kind"], answer["hook"]["command"], answer["hook"]["status"]) == ("hook", GUARD_COMMAND, "active")


def test_command_words_do_not_hide_the_same_words_in_instructions(create_host):
    file_result, hook_result = explain(create_host, "make lint").results
    assert file_result.file.path.endswith("/CLAUDE.md")
    assert hook_result.hook.reviewed_hook.hook.command == "make lint test"


@pytest.mark.parametrize(
    ("target", "template"),
    [
        (".claude/hooks/sql.sh", UnregisteredHookScript.NOT_RUN),
        ("PostToolUse", UnknownHookEvent.MISSPELLED),
        ("SessionStart", NoHookForEvent.NOT_DEFINED),
    ],
)
def test_absent_hook_has_a_reason(create_host, target, template):
    (result,) = explain(create_host, target).results
    assert [reason.template for reason in result.hook.absence_reasons] == [template]
