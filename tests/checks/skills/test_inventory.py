from base64 import b64encode

import pytest

from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.core.codes.permissions import UnmatchableRule
from ctxbench.core.codes.skills import ShadowedSkill, UndiscoveredSkill, UnparsedFrontmatter
from tests.support.builders import build_settings_file, build_skill_file, format_skill
from tests.support.diagnostic_parameters import flatten_parameters
from tests.support.findings import format_location

MANUAL = "disable-model-invocation: true"
SKILL_PATH = ".claude/skills/a/SKILL.md"


def get_inventory(host):
    return get_skill_inventory(host.workspace)


def list_states(host):
    return [(entry.name, entry.state) for entry in get_inventory(host).custom_entries]


def list_codes_and_locations(host):
    return [(diagnostic.code, format_location(host, diagnostic)) for diagnostic in get_inventory(host).diagnostics]


def test_inventory_is_built_once_per_workspace(create_host):
    workspace = create_host().workspace
    assert get_skill_inventory(workspace) is get_skill_inventory(workspace)
    assert get_skill_inventory(workspace.reload()) is not get_skill_inventory(workspace)


def test_inventory_gives_each_skill_one_state(create_host):
    files = {
        **build_skill_file("listed"),
        **build_skill_file("scoped", "paths: app/**"),
        **build_skill_file("nested", directory="app/.claude"),
        **build_skill_file("manual", MANUAL),
        **build_skill_file("disabled"),
        **build_settings_file(skillOverrides={"disabled": "off"}),
        ".claude/commands/listed.md": "Old.",
        ".claude/skills/lower/skill.md": format_skill(),
    }
    assert list_states(create_host(files)) == [
        ("listed", "listed"),
        ("scoped", "asleep"),
        ("nested", "asleep"),
        ("manual", "manual"),
        ("disabled", "off"),
        ("listed", "shadowed"),
        ("lower", "not-found"),
    ]


@pytest.mark.parametrize(
    ("duplicate", "expected_rule"),
    [
        (
            build_skill_file("a", directory="~/.claude"),
            ShadowedSkill.SCOPE.create(kind="skill", winning_scope="user", losing_scope="project"),
        ),
        ({".claude/commands/a.md": "Old."}, ShadowedSkill.KIND.create(winning_kind="skill", losing_kind="command")),
        (build_skill_file("a", directory="pkg/.claude"), ShadowedSkill.NEARER_DIRECTORY.create()),
        (build_skill_file("a", "paths: src/**", directory="~/.claude"), ShadowedSkill.CONDITIONAL.create()),
    ],
)
def test_shadowed_entry_names_winner_and_precedence_rule(create_host, duplicate, expected_rule):
    winner, loser = get_inventory(create_host(build_skill_file("a") | duplicate, cwd="pkg")).custom_entries
    assert (loser.state, loser.shadowing_file) == ("shadowed", winner.source)
    assert loser.reason.parameters["rule"] == expected_rule


def test_nested_skills_with_same_name_are_qualified(create_host):
    files = build_skill_file("test", directory="api/.claude") | build_skill_file("test", directory="web/.claude")
    assert list_states(create_host(files)) == [("api:test", "asleep"), ("web:test", "asleep")]


def test_listing_is_empty_without_skill_tool(create_host):
    host = create_host(build_skill_file("a") | build_settings_file(permissions={"deny": ["Skill"]}))
    assert list_states(host) == [("a", "manual")]
    assert get_inventory(host).build_listing().entries == ()


def test_disabled_entry_is_located_at_setting_sources_flag(create_host):
    (entry,) = get_inventory(create_host(build_skill_file("a"), args=["--setting-sources", "user"])).custom_entries
    assert (entry.state, entry.reason.source.path) == ("off", "--setting-sources")


@pytest.mark.parametrize(
    ("files", "code", "location"),
    [
        ({".claude/skills/a/Skill.md": format_skill()}, "skill-not-found", ".claude/skills/a/Skill.md"),
        ({".claude/skills/a.md": format_skill()}, "skill-not-found", ".claude/skills/a.md"),
        (build_skill_file("web/a"), "skill-not-found", ".claude/skills/web/a/SKILL.md"),
        (build_skill_file("Synced"), "skill-not-found", ".claude/skills/Synced/SKILL.md"),
        ({".claude/skills/a": {"link": "gone"}}, "skill-not-found", ".claude/skills/a"),
        ({SKILL_PATH: {"repeat": "x", "times": 1_000_001}}, "skill-not-found", SKILL_PATH),
        ({".claude/skill/a/SKILL.md": format_skill()}, "skill-not-found", ".claude/skill/a/SKILL.md"),
        ({".claude/commands/a.MD": "Go."}, "skill-not-found", ".claude/commands/a.MD"),
        (build_skill_file("a", directory=".agents"), "skill-out-of-reach", ".agents/skills/a/SKILL.md"),
        ({"web/.claude/commands/a.md": "Go."}, "skill-out-of-reach", "web/.claude/commands/a.md"),
        (
            build_skill_file("a", directory="~/lib/.claude")
            | build_settings_file(permissions={"additionalDirectories": ["~/lib"]}),
            "skill-out-of-reach",
            "~/lib/.claude/skills/a/SKILL.md",
        ),
        (build_skill_file("claude-api"), "shadowed-skill", ".claude/skills/claude-api/SKILL.md"),
        ({SKILL_PATH: format_skill('"Ship" it', MANUAL)}, "lost-frontmatter", f"{SKILL_PATH}:2"),
        ({SKILL_PATH: "\n" + format_skill()}, "lost-frontmatter", f"{SKILL_PATH}:1"),
        ({SKILL_PATH: "---\ndescription: Open.\n\nBody."}, "lost-frontmatter", f"{SKILL_PATH}:1"),
        ({SKILL_PATH: format_skill("Ship --- gently", MANUAL)}, "lost-frontmatter", f"{SKILL_PATH}:2"),
        ({SKILL_PATH: format_skill("Posts to #releases")}, "cut-description", f"{SKILL_PATH}:2"),
        ({SKILL_PATH: format_skill("x" * 1600)}, "cut-description", f"{SKILL_PATH}:2"),
        ({SKILL_PATH: "# Title"}, "no-description", SKILL_PATH),
        ({SKILL_PATH: format_skill("[WIP]")}, "no-description", f"{SKILL_PATH}:2"),
        (build_skill_file("a", "when-to-use: x"), "ignored-skill-key", f"{SKILL_PATH}:3"),
        (build_skill_file("a", "allowedTools: Bash"), "ignored-skill-key", f"{SKILL_PATH}:3"),
        (build_skill_file("a", "disable_model_invocation: true"), "ignored-skill-key", f"{SKILL_PATH}:3"),
        (build_skill_file("a", "globs: src/**"), "ignored-skill-key", f"{SKILL_PATH}:3"),
        (build_skill_file("a", 'allowed-tools: "*"'), "ignored-skill-key", f"{SKILL_PATH}:3"),
        (
            {".claude/commands/a.md": format_skill("Go.", "paths: src/**")},
            "ignored-skill-key",
            ".claude/commands/a.md:3",
        ),
        (build_skill_file("a", "paths: ./src/**") | {"src/f": "x"}, "dead-pattern", f"{SKILL_PATH}:3"),
        (build_skill_file("a", MANUAL, "user-invocable: false"), "uncallable-skill", f"{SKILL_PATH}:3"),
        (build_skill_file("a", body="State: !`make status`"), "failing-skill-command", f"{SKILL_PATH}:4"),
        (
            build_skill_file("a") | build_settings_file(permissions={"deny": ["Skill(a)"]}),
            "denied-skill",
            ".claude/settings.json:4",
        ),
        (
            build_skill_file("a", "name: b") | build_settings_file(skillOverrides={"b": "off"}),
            "dead-skill-override",
            ".claude/settings.json:3",
        ),
        (
            build_skill_file("a") | build_settings_file(model="claude-opus-4-5", skillListingBudgetFraction=0.001),
            "skill-listing-over-budget",
            f"{SKILL_PATH}:2",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_skill_defect_is_reported_once_at_its_line(create_host, files, code, location):
    assert list_codes_and_locations(create_host(files)) == [(code, location)]


def test_invalid_frontmatter_reports_exposed_manual_skill(create_host):
    (diagnostic,) = get_inventory(create_host({SKILL_PATH: format_skill('"Ship" it', MANUAL)})).diagnostics
    assert diagnostic.parameters["exposure"].template is UnparsedFrontmatter.MANUAL_SKILL_EXPOSED


def test_skill_in_sibling_directory_is_out_of_reach(create_host):
    host = create_host(build_skill_file("a", directory="api/.claude"), cwd="web")
    assert list_codes_and_locations(host) == [(UndiscoveredSkill.code, "api/.claude/skills/a/SKILL.md")]


@pytest.mark.parametrize(
    "files",
    [
        {".claude/skills/README.md": format_skill(), ".claude/skills/shared/notes.md": "Shared."},
        build_skill_file("a") | {".claude/skills/a/examples/b/SKILL.md": format_skill()},
        build_skill_file("a") | build_skill_file("a", directory=".agents"),
        build_skill_file("a", directory=".agents") | {".claude/skills": {"link": "../.agents/skills"}},
        build_skill_file("web/a") | {".claude/skills/a": {"link": "web/a"}},
        build_skill_file("code-review"),
        build_skill_file("a", "license: MIT", "metadata: {files: [a.py]}", "disallowedTools: Write"),
        build_skill_file("a", "globs: src/**", "paths: src/**") | {"src/f": "x"},
        {SKILL_PATH: format_skill("Use when: it says #1")},
        {SKILL_PATH: format_skill("Writes C# code. # kept short")},
        build_skill_file("a", "allowed-tools: Bash(make *)", body="!`make status` and !`git status`"),
        {".claude/commands/a.md": "Fix it.\n\n---\n\nname: the branch"},
        build_skill_file("a") | build_settings_file("~/.claude/settings.json", skillOverrides={"elsewhere": "off"}),
    ],
)
def test_valid_skills_produce_no_diagnostics(create_host, files):
    assert get_inventory(create_host(files)).diagnostics == ()


def test_unmatchable_grant_is_reported_with_correction(create_host):
    host = create_host(build_skill_file("a", "allowed-tools: Read, Bash(git diff *), Write(docs/**)"))
    assert list_codes_and_locations(host) == [(UnmatchableRule.code, f"{SKILL_PATH}:3")]
    (diagnostic,) = get_inventory(host).diagnostics
    assert diagnostic.parameters["rule"] == "Write(docs/**)"
    assert flatten_parameters(diagnostic)["corrections"] == ("Edit(docs/**)",)


def test_utf_16_skill_is_reported_as_not_utf_8(create_host):
    host = create_host({SKILL_PATH: {"base64": b64encode(format_skill().encode("utf-16")).decode()}})
    assert [diagnostic.template for diagnostic in get_inventory(host).diagnostics] == [UnparsedFrontmatter.NOT_UTF_8]
