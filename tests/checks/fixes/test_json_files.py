"""The fixers for settings, permissions, hooks, MCP servers and `.ctxbench.yaml` give the expected content."""

import json

import pytest

from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.features.fixes.effects import Effect
from ctxbench.features.fixes.hook_effects import HookEffect
from ctxbench.features.fixes.rule_effects import RuleEffect
from tests.checks.fixes.support import read_text, repair_host

SETTINGS = ".claude/settings.json"
SCRIPT = ".claude/hooks/guard.sh"
SCRIPT_COMMAND = f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'
HANDLER = {"type": "command", "command": "lint"}
SERVER = {"command": "sh", "args": ["-s", "1"]}


def build_rules(**rules):
    return {"permissions": rules}


def build_hooks(matcher="Bash", event="PreToolUse", handlers=None, **fields):
    return {"hooks": {event: [{"matcher": matcher, "hooks": handlers or [HANDLER | fields]}]}}


def read_json(host, path=SETTINGS):
    return json.loads(read_text(host, path))


SETTINGS_CASES = [
    (build_rules(allow="Bash(make *)"), build_rules(allow=["Bash(make *)"])),
    (build_rules(defaultMode="accept-edits"), build_rules(defaultMode="acceptEdits")),
    (build_rules(disableBypassPermissionsMode=True), build_rules(disableBypassPermissionsMode="disable")),
    ({"cleanupPeriodDays": "30", "disableAllHooks": "false"}, {"cleanupPeriodDays": 30, "disableAllHooks": False}),
    ({"cleanup_period_days": 30}, {"cleanupPeriodDays": 30}),
    ({"defaultMode": "plan"}, build_rules(defaultMode="plan")),
    ({"permission": {"deny": ["Read(a)"], "ask": ["Skill"]}}, build_rules(deny=["Read(a)"], ask=["Skill"])),
    ({"deny": ["Read(a)"], **build_rules(deny=["Read(b)"])}, build_rules(deny=["Read(b)", "Read(a)"])),
    ({"ignorePatterns": ["a/**"]}, build_rules(deny=["Read(a/**)"])),
    (build_rules(deny=["Write(db/**)", "Edit(db/**)"]), build_rules(deny=["Edit(db/**)"])),
    (build_rules(deny=["Read(*.{a,b})", "Read(c)"]), build_rules(deny=["Read(*.a)", "Read(*.b)", "Read(c)"])),
    (build_rules(deny=["Read(!a.b)", "Read(a.*)"]), build_rules(deny=["Read(a.*)", "Read(!a.b)"])),
    (build_rules(allow=["Bash(make *)", "", "Bash(make *)", "Bash(make a)"]), build_rules(allow=["Bash(make *)"])),
    (build_rules(allow=[["Bash(make *)"], "Bash(done)"]), build_rules(allow=["Bash(make *)"])),
    (build_rules(additionalDirectories=["$HOME/repo/**"]), build_rules(additionalDirectories=["~/repo"])),
    (build_hooks(event="preToolUse"), build_hooks()),
    (build_hooks()["hooks"], build_hooks()),
    ({"Hooks": build_hooks()["hooks"]}, build_hooks()),
    ({"hooks": build_hooks()}, build_hooks()),
    ({"hooks": [{"event": "PreToolUse", "matcher": "Bash", "command": "lint"}]}, build_hooks()),
    ({"hooks": {"PostToolUse": {"matcher": ["Bash"], "hooks": "lint"}}}, build_hooks(event="PostToolUse")),
    (build_hooks(type="shell", timeout="5"), build_hooks(timeout=5)),
    (build_hooks(timeout=30000), build_hooks(timeout=30)),
    (build_hooks("edit write"), build_hooks("Edit|Write")),
    (build_hooks("/Edit|Write/"), build_hooks("Edit|Write")),
    (build_hooks("Edit|MultiEdit"), build_hooks("Edit")),
    (build_hooks("*Edit"), build_hooks(".*Edit")),
    (build_hooks("mcp__db"), build_hooks("mcp__db__.*")),
    (build_hooks("Startup", "SessionStart"), build_hooks("startup", "SessionStart")),
    (build_hooks("Bash(git tag *)"), build_hooks(**{"if": "Bash(git tag *)"})),
    (build_hooks(**{"if": "git tag *"}), build_hooks(**{"if": "Bash(git tag *)"})),
    (
        build_hooks("Edit(*.{a,b})"),
        build_hooks("Edit", handlers=[HANDLER | {"if": "Edit(*.a)"}, HANDLER | {"if": "Edit(*.b)"}]),
    ),
    (
        build_hooks("Bash(a *)|Edit(*.b)"),
        build_hooks("Bash|Edit", handlers=[HANDLER | {"if": "Bash(a *)"}, HANDLER | {"if": "Edit(*.b)"}]),
    ),
    ({"hooks": {"PreToolUse": [{"hooks": [HANDLER | {"matcher": "Bash"}]}]}}, build_hooks()),
    ({"hooks": {"PreToolUse": [{"matchers": "Bash", "timeout": 5, "hooks": [HANDLER]}]}}, build_hooks(timeout=5)),
    (
        build_hooks("Edit", command='fmt "$CLAUDE_FILE_PATH"'),
        build_hooks(
            "Edit", command="""CLAUDE_FILE_PATH=$(jq -r '.tool_input.file_path // empty'); fmt "$CLAUDE_FILE_PATH\""""
        ),
    ),
]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(("settings", "expected"), SETTINGS_CASES)
def test_settings_are_repaired(create_host, settings, expected, indent):
    host = create_host({SETTINGS: json.dumps(settings, indent=indent)})
    repair_host(host)
    assert read_json(host) == expected


@pytest.mark.parametrize(
    "settings",
    [
        {"disabledHooks": build_hooks()["hooks"]},
        {"defaultMode": "plan", **build_rules(defaultMode="acceptEdits")},
        build_hooks("*.py"),
        build_hooks("Write|Edit(*.py", timeout=7200),
        build_rules(deny=["Bash(make deploy)"], allow=["Bash(make deploy --dry-run)"]),
    ],
)
def test_settings_without_an_evident_repair_are_unchanged(create_host, settings):
    assert not repair_host(create_host({SETTINGS: {"json": settings}})).changes


def test_duplicate_keys_are_merged_at_first_position(create_host):
    host = create_host({SETTINGS: '{\n\t"env": {"A": "1"},\n\t"model": "opus",\n\t"env": {"B": "2"}\n}\n'})
    repair_host(host)
    assert read_text(host, SETTINGS) == '{\n\t"env": {"A": "1", "B": "2"},\n\t"model": "opus"\n}\n'


@pytest.mark.parametrize("rule", ["Bash(git push --force *)", "Bash(git push -f:*)", "Bash(git push --force)"])
def test_force_push_is_closed_in_one_step(create_host, rule):
    host = create_host({SETTINGS: {"json": build_rules(deny=[rule], allow=["Bash(git *)"])}})
    (fix,) = repair_host(host).fixes
    assert read_json(host)["permissions"]["deny"] == list(fix.finding.get_strings("suggestions"))

    def get_decisions(*commands):
        calls = (ToolCall("Bash", {"command": f"git {command}"}) for command in commands)
        return {evaluate_permission(call, host.workspace.reload().policy).decision for call in calls}

    assert get_decisions(
        "push -f",
        "push --force",
        "push origin main -f",
        "push -fu origin main",
        "push origin --force-with-lease=main",
        "push origin +main",
        "-C x push -f",
        "--no-pager push origin main --force",
    ) == {Decision.DENY}
    assert get_decisions("push", "push -u origin fix-f", "push --follow-tags", "add -f a") == {Decision.ALLOW}


@pytest.mark.parametrize(
    ("command", "script", "expected_script", "effect"),
    [
        (f"./{SCRIPT}", {"script": "#!/bin/sh\n"}, "#!/bin/sh\n", HookEffect.ANY_DIRECTORY),
        (f"$CLAUDE_PROJECT_DIR/{SCRIPT}", {"script": "#!/bin/sh\n"}, "#!/bin/sh\n", HookEffect.ANY_CHECKOUT),
        (SCRIPT_COMMAND, "#!/bin/sh\r\ntrue\r\n", "#!/bin/sh\ntrue\n", HookEffect.RUNS),
        ("scripts/guard.sh", {"script": "#!/bin/sh\n"}, "#!/bin/sh\n", HookEffect.RUNS),
        (
            SCRIPT_COMMAND,
            {"script": "#!/bin/sh\necho Blocked >&2\nexit 1\n"},
            "#!/bin/sh\necho Blocked >&2\nexit 2\n",
            HookEffect.BLOCKS,
        ),
        (
            SCRIPT_COMMAND,
            {"script": '#!/bin/sh\nf=$(jq -r .tool_input.file_path)\ncase "$f" in db/*) exit 2;; esac\n'},
            '#!/bin/sh\nf=$(jq -r .tool_input.file_path)\ncase "$f" in */db/*) exit 2;; esac\n',
            HookEffect.BLOCKS,
        ),
    ],
)
def test_hook_script_is_repaired(create_host, command, script, expected_script, effect):
    host = create_host({SETTINGS: {"json": build_hooks("Edit", command=command)}, SCRIPT: script})
    (fix,) = repair_host(host).fixes
    assert (read_json(host), read_text(host, SCRIPT)) == (build_hooks("Edit", command=SCRIPT_COMMAND), expected_script)
    assert fix.effects[0].template is effect
    assert fix.is_safe == (effect in (HookEffect.ANY_DIRECTORY, HookEffect.ANY_CHECKOUT))


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_hook_in_frontmatter_is_repaired(create_host, line_break):
    path = ".claude/skills/a/SKILL.md"
    text = (
        "---\ndescription: Tags.\nhooks:\n  {event}:\n    - matcher: {matcher}  # why\n      hooks:\n"
        "        - type: command\n          command: lint{condition}\n---\nText.\n"
    )
    broken_text = text.format(event="PreTooluse", matcher="Bash(git tag *)", condition="")
    host = create_host({path: broken_text.replace("\n", line_break)})
    repair_host(host)
    expected = text.format(event="PreToolUse", matcher="Bash", condition='\n          if: "Bash(git tag *)"')
    assert read_text(host, path) == expected.replace("\n", line_break)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"command": "sh -s", "args": ["1"]}, SERVER),
        ({"command": "sh", "args": ["-s", 1]}, SERVER),
        ({"command": "sh", "args": "-s 1"}, SERVER),
        ({"type": "local", "command": ["sh", "-s", "1"]}, {"type": "stdio", **SERVER}),
        ({"url": "https://a.test/mcp"}, {"type": "http", "url": "https://a.test/mcp"}),
        ({"serverUrl": "https://a.test/sse"}, {"type": "sse", "url": "https://a.test/sse"}),
        ({"command": "cd a && sh"}, {"command": "cd a && sh"}),
    ],
)
def test_server_entry_is_repaired(create_host, entry, expected):
    host = create_host({".mcp.json": {"json": {"mcpServers": {"db": entry}}}})
    repair_host(host)
    assert read_json(host, ".mcp.json") == {"mcpServers": {"db": expected}}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({".claude/settings.jsonc": '{"model": "opus",}'}, {SETTINGS: {"model": "opus"}}),
        ({".mcp.json": {"json": {"db": SERVER}}}, {".mcp.json": {"mcpServers": {"db": SERVER}}}),
        (
            {SETTINGS: {"json": {"mcpServers": {"db": SERVER}}}},
            {SETTINGS: {}, ".mcp.json": {"mcpServers": {"db": SERVER}}},
        ),
        (
            {
                ".claude/mcp.json": {"json": {"servers": {"b": SERVER}}},
                ".mcp.json": {"json": {"servers": {"a": SERVER}}},
            },
            {".mcp.json": {"mcpServers": {"a": SERVER, "b": SERVER}}},
        ),
        (
            {".claude/mcp.json": {"json": {"b": SERVER}}, ".mcp.json": {"json": {"mcpServers": {"a": SERVER}}}},
            {".mcp.json": {"mcpServers": {"a": SERVER, "b": SERVER}}},
        ),
        (
            {".claude/hooks.json": {"json": build_hooks()}, SETTINGS: '{"model": "opus"}'},
            {SETTINGS: {"model": "opus", **build_hooks()}},
        ),
    ],
)
def test_content_moves_to_the_file_that_is_read(create_host, files, expected):
    host = create_host(files)
    repair_host(host)
    assert {path: read_json(host, path) for path in files | expected if host.get_path(path).exists()} == expected


@pytest.mark.parametrize(
    ("path", "field", "expected"),
    [
        (".claude/skills/a/SKILL.md", "allowed-tools: Read, Bash(make :*)", "allowed-tools: Read, Bash(make *)"),
        (".claude/output-styles/a.md", "keep_coding_instructions: true", "keep-coding-instructions: true"),
    ],
)
def test_frontmatter_field_is_repaired(create_host, path, field, expected):
    host = create_host({path: f"---\ndescription: Builds.\n{field}\n---\nText.\n"})
    repair_host(host)
    assert read_text(host, path) == f"---\ndescription: Builds.\n{expected}\n---\nText.\n"


@pytest.mark.parametrize(
    ("path", "broken", "expected"),
    [
        ("hooks/hooks.json", build_hooks("bash")["hooks"], build_hooks()),
        (".claude-plugin/plugin.json", {"name": "a", "skills": "hooks"}, {"name": "a", "skills": "./hooks"}),
    ],
)
def test_published_plugin_is_repaired(create_host, path, broken, expected):
    files = {".claude-plugin/plugin.json": {"name": "a"}, "hooks/hooks.json": build_hooks(), path: broken}
    host = create_host({name: json.dumps(data, indent=2) for name, data in files.items()})
    repair_host(host)
    assert read_json(host, path) == expected


def test_rewritten_command_has_the_effect_of_its_finding(create_host):
    host = create_host({SETTINGS: {"json": build_hooks(command="echo Blocked >&2; exit 1")}})
    (fix,) = repair_host(host).fixes
    assert [effect.template for effect in fix.effects] == [HookEffect.BLOCKS, Effect.GUESSES_INTENT]


def test_project_file_is_repaired(create_host):
    host = create_host({".ctxbench.yml": "limit:\n  launch_lines: 9  # why\nignore: [dead-rules]\n"})
    repair_host(host)
    assert read_text(host, ".ctxbench.yaml") == "limits:\n  launch_lines: 9  # why\nignore: [dead-rule]\n"


def test_exception_from_a_deny_rule_is_unsafe(create_host):
    host = create_host({SETTINGS: {"json": build_rules(deny=["Read(a.*)", "Read(!./a.b)"])}})
    (fix,) = repair_host(host, include_unsafe=False).unsafe_fixes
    assert {effect.template for effect in fix.effects} & {RuleEffect.EXCEPTIONS, RuleEffect.LOOSER_CALLS}


@pytest.mark.parametrize("key", ["denny", "Deny", "dney"])
def test_rules_under_a_misspelled_key_join_their_list(create_host, key):
    host = create_host({SETTINGS: json.dumps({"permissions": {"deny": ["WebSearch"], key: ["WebFetch"]}})})
    repair_host(host, include_unsafe=False)
    assert json.loads(read_text(host, SETTINGS)) == {"permissions": {"deny": ["WebSearch", "WebFetch"]}}


@pytest.mark.parametrize(
    ("directory", "is_repaired"), [("tests/fixtures/broken", False), ("lib/templates/app", False), ("lib/app", True)]
)
def test_fixtures_and_templates_are_not_repaired(create_host, directory, is_repaired):
    host = create_host({"CLAUDE.md": "Root.", f"{directory}/AGENTS.md": "Use cents."})
    assert bool(repair_host(host).changes) is is_repaired
