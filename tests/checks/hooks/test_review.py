import pytest

from ctxbench.checks.hooks.review import HookStatus, review_workspace_hooks
from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.core.codes.config_causes import InvalidEntry, InvalidToolName, MatcherHint, MissingScriptEffect
from ctxbench.core.codes.hooks import (
    BashOnlyHook,
    BrokenHookScript,
    CostlyMatcher,
    HooksDisabled,
    HookWithoutEffect,
    IgnoredHookField,
    LongHookTimeout,
    MalformedHook,
    MisplacedHooks,
    MissingHookScript,
    RelativeHookScript,
    UnknownHookEvent,
    UnmatchableCondition,
    UnmatchableMatcher,
    UnreachableHook,
)
from ctxbench.core.diagnostics import Severity
from tests.claude.hooks.builders import (
    SETTINGS_PATH,
    build_command_hook,
    build_hook_group,
    build_hook_settings,
    build_single_hook_settings,
)
from tests.support.diagnostic_parameters import flatten_parameters

SCRIPT_COMMAND = '"$CLAUDE_PROJECT_DIR"/guard.sh'
ERROR, WARNING, INFO = Severity


def build_script(text):
    return {"guard.sh": {"script": f"#!/bin/sh\n{text}\n"}}


def build_skill(hooks):
    return {".claude/skills/ship/SKILL.md": f"---\ndescription: Ships.\nhooks: {hooks}\n---\n"}


MISTAKES = [
    (
        build_single_hook_settings("true", matcher="Bash(git push *)"),
        UnmatchableMatcher.NO_TOOL,
        ERROR,
        {"hint": MatcherHint.PERMISSION_RULE},
    ),
    (
        build_single_hook_settings("true", matcher="bash"),
        UnmatchableMatcher.NO_VALID_NAME,
        ERROR,
        {"cause": InvalidToolName.WRONG_CASE, "suggestion": "Bash"},
    ),
    (
        build_single_hook_settings("true", matcher="edit|write"),
        UnmatchableMatcher.ALL_NAMES_MISSPELLED,
        ERROR,
        {"suggestion": "Edit|Write"},
    ),
    (
        build_single_hook_settings("true", matcher="Edit Write"),
        UnmatchableMatcher.NO_VALID_NAME,
        ERROR,
        {"suggestion": "Edit|Write"},
    ),
    (
        build_single_hook_settings("true", matcher="mcp__db"),
        UnmatchableMatcher.NO_VALID_NAME,
        ERROR,
        {"server": "mcp__db"},
    ),
    (
        build_single_hook_settings("true", matcher="*Edit"),
        UnmatchableMatcher.INVALID_REGEX,
        ERROR,
        {"hint": MatcherHint.GLOB},
    ),
    (
        build_single_hook_settings("true", matcher="Edit|write"),
        UnmatchableMatcher.INVALID_NAME,
        WARNING,
        {"suggestion": "Write"},
    ),
    (
        build_single_hook_settings("true", matcher="Edit|MultiEdit"),
        UnmatchableMatcher.REDUNDANT_NAME,
        INFO,
        {"name": "MultiEdit"},
    ),
    (build_single_hook_settings("true", matcher="Grep|Glob"), UnmatchableMatcher.UNAVAILABLE_TOOLS, WARNING, {}),
    (
        build_single_hook_settings("true", "SessionStart", "start"),
        UnmatchableMatcher.NO_SUBJECT,
        ERROR,
        {"values": HOOK_EVENTS["SessionStart"].values},
    ),
    (build_single_hook_settings("true", matcher="(a{999}){999}"), CostlyMatcher.LIMIT_EXCEEDED, WARNING, {}),
    (build_single_hook_settings("true", "Stop", "Bash"), IgnoredHookField.EVENT_WITHOUT_SUBJECT, INFO, {}),
    (build_single_hook_settings("true", "Stop", condition="Bash"), UnmatchableCondition.NO_TOOL_CALL, ERROR, {}),
    (
        build_single_hook_settings("true", condition="Bash(a *)|Bash(b *)"),
        UnmatchableCondition.SEVERAL_RULES,
        ERROR,
        {},
    ),
    (build_single_hook_settings("true", condition="git push *"), UnmatchableCondition.NOT_A_RULE, ERROR, {}),
    (
        build_single_hook_settings("true", condition="Skill(ship)"),
        UnmatchableCondition.UNSUPPORTED_SPECIFIER,
        ERROR,
        {},
    ),
    (build_single_hook_settings("true", condition="Edit(*.{ts,js})"), UnmatchableCondition.BRACES, ERROR, {}),
    (
        build_single_hook_settings("true", matcher="Write", condition="Edit(*.rb)"),
        UnmatchableCondition.EXCLUDED_BY_MATCHER,
        ERROR,
        {},
    ),
    (build_single_hook_settings("true", once=True), IgnoredHookField.ONCE_OUTSIDE_SKILL, WARNING, {}),
    (
        build_hook_settings({"PreToolUse": [{"if": "Bash", **build_hook_group(build_command_hook("true"))}]}),
        IgnoredHookField.HANDLER_KEY_ON_GROUP,
        WARNING,
        {},
    ),
    (
        build_hook_settings({"preToolUse": [build_hook_group(build_command_hook("true"))]}),
        UnknownHookEvent.MISSPELLED,
        ERROR,
        {"suggestion": "PreToolUse"},
    ),
    (
        build_hook_settings({"Stop": [build_command_hook("true")]}),
        MalformedHook.WRONG_STRUCTURE,
        ERROR,
        {"cause": InvalidEntry.NO_HOOKS_LIST},
    ),
    (
        build_hook_settings({}, Stop=[build_hook_group(build_command_hook("true"))]),
        MisplacedHooks.OUTSIDE_HOOKS_KEY,
        ERROR,
        {},
    ),
    ({".claude/hooks.json": "{}"}, MisplacedHooks.SEPARATE_FILE, WARNING, {}),
    (
        build_hook_settings({"Stop": [build_hook_group(build_command_hook("true"))]}, disableAllHooks=True),
        HooksDisabled.DISABLE_ALL_HOOKS,
        WARNING,
        {},
    ),
    (
        build_skill("{SessionStart: [{hooks: [{type: command, command: date}]}]}"),
        UnreachableHook.IN_SKILL,
        ERROR,
        {"event": "SessionStart"},
    ),
    (build_skill("{PreToolUse: [{command: date}]}"), MalformedHook.SKILL_HOOKS_DROPPED, ERROR, {}),
    (
        build_single_hook_settings(SCRIPT_COMMAND) | {"bin/guard.sh": ""},
        MissingHookScript.MOVED,
        ERROR,
        {"suggestion": "bin/guard.sh"},
    ),
    (
        build_single_hook_settings("python3 gone.py"),
        MissingHookScript.MISSING,
        ERROR,
        {"effect": MissingScriptEffect.BLOCKS},
    ),
    (build_single_hook_settings("node_modules/.bin/lint"), MissingHookScript.NOT_INSTALLED, INFO, {}),
    (
        build_single_hook_settings(SCRIPT_COMMAND) | {"guard.sh": "#!/bin/sh\n"},
        BrokenHookScript.NOT_EXECUTABLE,
        ERROR,
        {"path": "guard.sh"},
    ),
    (
        build_single_hook_settings(SCRIPT_COMMAND) | {"guard.sh": {"script": "#!/bin/sh\r\n"}},
        BrokenHookScript.CRLF,
        ERROR,
        {},
    ),
    (build_single_hook_settings("echo ${CLAUDE_PLUGIN_ROOT} > x"), BrokenHookScript.NO_PLUGIN_ROOT, ERROR, {}),
    (build_single_hook_settings("./guard.sh") | build_script("true"), RelativeHookScript.NO_EFFECT, WARNING, {}),
    (build_single_hook_settings("[[ -f a ]] && make"), BashOnlyHook.ON_DEBIAN, INFO, {"syntax": "[["}),
    (
        build_single_hook_settings(SCRIPT_COMMAND) | build_script("echo Blocked >&2; exit 1"),
        HookWithoutEffect.EXIT_1,
        WARNING,
        {},
    ),
    (build_single_hook_settings('lint "$CLAUDE_FILE_PATHS"'), HookWithoutEffect.UNSET_VARIABLE, WARNING, {}),
    (build_single_hook_settings("cat /dev/stdin | check"), HookWithoutEffect.STDIN_DEVICE, WARNING, {}),
    (build_single_hook_settings("""echo '{"decision": "deny"}'"""), HookWithoutEffect.INVALID_DECISION, WARNING, {}),
    (
        build_single_hook_settings("""echo '{"permissionDecision": "deny"}'"""),
        HookWithoutEffect.TOP_LEVEL_DECISION,
        WARNING,
        {},
    ),
    (build_single_hook_settings("echo Run the tests", "PostToolUse"), HookWithoutEffect.PLAIN_OUTPUT, WARNING, {}),
    (build_single_hook_settings("check || exit 2", is_async=True), HookWithoutEffect.ASYNC_CANNOT_BLOCK, WARNING, {}),
    (build_single_hook_settings("true", timeout=30_000), LongHookTimeout.OVER_ONE_HOUR, INFO, {}),
]

VALID_HOOKS = [
    build_single_hook_settings("true", matcher="mcp__db__.*"),
    build_single_hook_settings("true", matcher="mcp__my-db__get|Task"),
    build_single_hook_settings("true", matcher=".*_issue$"),
    build_single_hook_settings("true", matcher="TodoWrite"),
    build_single_hook_settings("true", "Stop", "*"),
    build_single_hook_settings("true", "Notification", "something_new"),
    build_single_hook_settings("true", condition="Bash(git commit -host (wip)|x *)"),
    build_single_hook_settings("[ -x ./local.sh ] && ./local.sh"),
    build_single_hook_settings("./local.sh || true"),
    build_single_hook_settings('"$SOMEWHERE"/guard.sh'),
    build_single_hook_settings("python3 -host guard"),
    build_single_hook_settings("bash -c '[[ -f a ]]'"),
    build_single_hook_settings("echo Welcome", "SessionStart"),
    build_single_hook_settings("echo edited >> log", "PostToolUse"),
    build_single_hook_settings('TOOL_NAME=$(jq -r .tool_name); log "$TOOL_NAME"'),
    build_single_hook_settings('cd "$CLAUDE_PROJECT_DIR" && ./guard.sh') | build_script("true"),
    build_single_hook_settings('bash "$(git rev-parse --show-toplevel)/guard.sh"') | {"guard.sh": "true"},
    build_single_hook_settings('sh "${CLAUDE_PROJECT_DIR:-.}/guard.sh"') | {"guard.sh": "true"},
    build_single_hook_settings(SCRIPT_COMMAND) | build_script("command -v jq || { echo 'jq is missing'; exit 1; }"),
    build_single_hook_settings(SCRIPT_COMMAND) | build_script("bad && { echo Blocked; exit 2; }\nbroken && exit 1"),
    build_single_hook_settings(SCRIPT_COMMAND) | build_script("# Never use exit 1 to block.\ntrue"),
    build_hook_settings({"_comment": ["Guards"], "description": "Guards", "Stop": []}),
]


@pytest.mark.parametrize(("files", "template", "severity", "parameters"), MISTAKES)
def test_review_reports_exactly_one_finding_for_each_mistake(create_host, files, template, severity, parameters):
    (diagnostic,) = review_workspace_hooks(create_host(files).workspace).diagnostics
    assert (diagnostic.template, diagnostic.severity) == (template, severity)
    assert parameters.items() <= flatten_parameters(diagnostic).items()
    assert diagnostic.source.path.startswith("/home/dev/repo/")


@pytest.mark.parametrize("files", VALID_HOOKS)
def test_valid_hooks_produce_no_diagnostics(create_host, files):
    assert review_workspace_hooks(create_host(files).workspace).diagnostics == ()


def test_finding_in_a_script_points_at_its_line(create_host):
    host = create_host(build_single_hook_settings(SCRIPT_COMMAND) | build_script("# A guard.\n\necho Denied\nexit 1"))
    (diagnostic,) = review_workspace_hooks(host.workspace).diagnostics
    assert host.config.format_location(diagnostic.source) == "guard.sh:5"


def test_review_lists_the_tools_that_a_regex_matches(create_host):
    (entry,) = review_workspace_hooks(create_host(build_single_hook_settings("true", matcher="Edit.*")).workspace).hooks
    assert entry.tools == ("Edit", "NotebookEdit")


def test_hooks_in_an_invalid_settings_file_are_disabled_without_findings(create_host):
    review = review_workspace_hooks(
        create_host(
            build_hook_settings({"Stop": [build_hook_group(build_command_hook("./gone.sh"))]}, model=1)
        ).workspace
    )
    assert ([entry.status for entry in review.hooks], review.diagnostics) == ([HookStatus.DISABLED], ())


def test_root_hooks_are_disabled_in_a_subdirectory_without_script_findings(create_host):
    (entry,) = review_workspace_hooks(
        create_host(
            build_single_hook_settings(SCRIPT_COMMAND) | build_script("true") | {"web/a": ""}, cwd="web"
        ).workspace
    ).hooks
    assert (entry.status, entry.diagnostics) == (HookStatus.DISABLED, ())


def test_identical_hook_in_another_file_is_a_duplicate(create_host):
    files = build_single_hook_settings("true")
    review = review_workspace_hooks(create_host(files | {"~/.claude/settings.json": files[SETTINGS_PATH]}).workspace)
    assert [entry.status for entry in review.hooks] == [HookStatus.DUPLICATE, HookStatus.ACTIVE]


def test_missing_script_of_an_unmatchable_hook_is_not_reported_as_blocking(create_host):
    host = create_host(build_single_hook_settings('python3 "$CLAUDE_PROJECT_DIR"/gone.py', matcher="bash"))
    matcher_diagnostic, script_diagnostic = review_workspace_hooks(host.workspace).diagnostics
    assert matcher_diagnostic.code == UnmatchableMatcher.code
    assert flatten_parameters(script_diagnostic) == {"path": "gone.py", "effect": MissingScriptEffect.NEVER_RUNS}
