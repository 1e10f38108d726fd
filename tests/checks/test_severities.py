"""Configuration that silently has no effect is at least a warning, and a harmless variant of it is at most a note."""

import pytest

from tests.support.builders import build_settings_file, build_subagent_file, format_skill
from tests.support.findings import list_errors_and_warnings

SETTINGS = ".claude/settings.json"
BASE_FILES = {
    "CLAUDE.md": "Be brief.",
    "web/cart/total.ts": "",
    ".mcp.json": {"json": {"mcpServers": {"github": {"type": "http", "url": "https://a.test"}}}},
}


def build_allow_rule(rule, **files):
    return build_settings_file(permissions={"allow": [rule]}) | files


def build_hook(command):
    matcher_group = {"matcher": "Bash", "hooks": [{"type": "command", "command": command}]}
    return build_settings_file(hooks={"PreToolUse": [matcher_group]})


def build_subagent(fields):
    return build_subagent_file("a", fields)


def build_scoped_rule(paths, directory=""):
    return {f"{directory}.claude/rules/a.md": f"---\npaths: {paths}\n---\nKeep it small."}


def build_scripts(*names):
    return {"package.json": {"json": {"scripts": dict.fromkeys(names, "x")}}}


def format_skill_body(body):
    return format_skill("Use when asked.", body=body)


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"web/cart/claude.md": "a"}, "misplaced-instructions"),
        ({"AGENT.md": "a"}, "misplaced-instructions"),
        ({"CLAUDE.md": "See `lib/cart/total.ts`."}, "missing-path"),
        (build_scoped_rule('["web/**/*.ts", "!**/total.*"]'), "unmatched-pattern"),
        ({"CLAUDE.md": "When you change prices, update `web/cart/price.ts`."}, "missing-path"),
        ({"CLAUDE.md": "Never call it directly; go through `web/db.ts`."}, "missing-path"),
        ({"CLAUDE.md": "New pages are registered in `web/file-routes.ts`."}, "missing-path"),
        ({"CLAUDE.md": "Do not edit `web/schema.ts` by hand."}, "missing-path"),
        ({"CLAUDE.md": "Create a migration with `npm run db:new`.", **build_scripts("a")}, "missing-task"),
        ({"CLAUDE.md": "If types are stale, run `yarn a` or `yarn codegen`.", **build_scripts("a")}, "missing-task"),
        ({"AGENTS.md": "Read CLAUDE.md.\nUse tabs.\nRun the tests.\nSign commits."}, "hidden-agents-md"),
        (build_scoped_rule('"wbe/**"'), "unmatched-pattern"),
        (build_scoped_rule('"web/**"', "web/"), "dead-pattern"),
        (build_subagent("tools: Read, Gerp"), "agent-unknown-tool"),
        (build_subagent("tools: Read, MultiEdit"), "agent-unknown-tool"),
        (build_subagent("disallowedTools: Write, MultiEdit"), "agent-unknown-tool"),
        (build_subagent("tools: Read, mcp__githb__get"), "agent-unknown-tool"),
        (build_hook("npx -y tsx $CLAUDE_PROJECT_DIR/gone.ts"), "missing-hook-script"),
        (build_hook("uv run python $CLAUDE_PROJECT_DIR/gone.py"), "missing-hook-script"),
        (build_hook("grep -q sudo && exit 1 || exit 0"), "hook-without-effect"),
        (build_allow_rule("Edit:*"), "dead-rule"),
        (build_allow_rule("Edit(.claude/**)"), "dead-rule"),
        (build_allow_rule("Read(/Users/kim/notes/**)"), "dead-rule"),
        (build_allow_rule("mcp__GitHub__get"), "dead-rule"),
        (build_allow_rule("Bash(npm run db:*)", **build_scripts("db:seed")), "narrow-rule"),
        (
            {
                SETTINGS: {"json": {"skillOverrides": {"deplyo": "off"}}},
                ".claude/skills/deploy/SKILL.md": format_skill_body("a"),
            },
            "ignored-setting",
        ),
        (
            {
                SETTINGS: {"json": {"permissions": {"ask": ["Bash(rake *)"]}}},
                "~/.claude/settings.json": {"json": {"permissions": {"allow": ["Bash(rake *)"]}}},
            },
            "shadowed-rule",
        ),
    ],
)
def test_ineffective_configuration_gives_one_finding_with_fix(create_host, files, code, snapshot):
    (finding,) = list_errors_and_warnings(create_host(BASE_FILES | files))
    assert finding.code == code
    assert f"{finding.message}\n{finding.fix}" == snapshot


@pytest.mark.parametrize(
    "files",
    [
        {"docs/claude.md": "a", "docs/logo.png": ""},
        {"web/models/claude.md": "a", "web/models/gemini.md": "a"},
        {"bots/triage/AGENT.md": "a", "bots/triage/run.ts": ""},
        {".claude/skills/a/SKILL.md": format_skill_body("a"), ".claude/skills/a/AGENTS.md": "See [more](gone.md)."},
        {".claude/skills/a/SKILL.md": format_skill_body("The choice is read from `.claude/choice.json`.")},
        {"CLAUDE.md": "The library does it in `lib/total.ts`."},
        build_scoped_rule('["web/**/*.ts", "!**/total.*"]') | {"web/cart/tax.ts": ""},
        {"CLAUDE.md": "For a page, create `web/page.ts`, `web/page.css` and `web/page.html`."},
        {"CLAUDE.md": "Keep them short, e.g. after the route, as in `web/pay.ts`."},
        {"CLAUDE.md": "There is no `npm run dev` here.", **build_scripts("a")},
        {"AGENTS.md": "# Agents\n\nSee [CLAUDE.md](CLAUDE.md)."},
        {"AGENTS.md": "# For another tool\n\nBe brief."},
        {"tests/fixtures/broken/CLAUDE.md": "@gone.md"},
        {SETTINGS: {"json": {"permissions": {"deny": ["Bash(rm -rf /*:*)"]}}}},
        build_subagent("tools: Read, Edit, MultiEdit"),
        build_subagent("tools: Read, mcp__slack__post"),
        build_hook("npx prettier --check web/gone.ts"),
        build_hook("cd web || exit 1; true"),
        build_allow_rule("Bash(npm run db:*)", **build_scripts("db", "db:seed")),
    ],
)
def test_harmless_variant_gives_no_error_or_warning(create_host, files):
    assert list_errors_and_warnings(create_host(BASE_FILES | files)) == []
