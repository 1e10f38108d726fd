"""The expected lines and sizes are those that Claude Code 2.1.358 sent for the same files."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.claude.skills.listing import build_listing_line, build_skill_listing
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.diagnostics import SourceLocation
from tests.support.builders import build_settings_file, build_skill_file, format_skill

MILLISECONDS_PER_DAY = 86_400_000
SKILLS_OF_INCREASING_SIZE = {
    **build_skill_file(f"s{index:02}", description="d" * (40 + index * 7)) for index in range(20)
}


def build_launch_listing(host, window=None):
    return build_skill_listing(host.config, host.workspace.skills.launch_index.listed, window)


def build_budget_variables(character_count):
    return {"SLASH_COMMAND_TOOL_CHAR_BUDGET": str(character_count)}


def list_dropped_names(listing):
    return [skill.name for skill in listing.dropped_skills]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (format_skill("a <b> & c"), "a &lt;b&gt; & c"),
        (
            format_skill("|", "  one", "  two   three", "", "  \tfour", "when_to_use: >", "  five"),
            "one two   three four - five ",
        ),
        (format_skill('"a\\u0007b\\u200bc"'), "a b c"),
        (format_skill("2024"), "2024"),
        (format_skill("true"), "true"),
        (format_skill("[a, b]", body="## Head ##\nrest"), "Head ##"),
        (format_skill(None, "when_to_use: [a, b]"), "Body. - a,b"),
        ("\n---\ndescription: x\n---\n", "---"),
        ("#nospace", "#nospace"),
        ("y" * 100, "y" * 100),
        ("x" * 101, "x" * 97 + "..."),
        ("", "Skill"),
        (format_skill("z" * 1600), "z" * 1535 + "…"),
        (format_skill("😀" * 900), "😀" * 767 + "\ufffd…"),
        ("\ufeff" + format_skill("Saved on Windows.").replace("\n", "\r\n"), "Saved on Windows."),
    ],
    ids=range(15),
)
def test_listing_line_has_description_as_sent(create_host, content, expected):
    assert build_launch_listing(create_host({".claude/skills/a/SKILL.md": content})).entries[0].text == expected


def test_listing_sorts_names_by_collation_within_each_directory(create_host):
    files = build_skill_file("mine", directory="~/.claude") | {".claude/commands/a.md": "Go."}
    for name in ("Zeta", "b10", "b-2", "b_1", "é", "_u"):
        files |= build_skill_file(name)
    names = [line.skill.name for line in build_launch_listing(create_host(files)).entries]
    assert names[:8] == ["mine", "_u", "b_1", "b-2", "b10", "é", "Zeta", "a"]
    assert names[-2:] == ["init", "security-review"]


def test_listing_shows_alias_only_if_unused_and_one_word(create_host):
    aliases = {"a": "other", "b": "other", "c": "two words", "d": "a", "e": "help"}
    files = {**build_skill_file(name, f"name: {alias}") for name, alias in aliases.items()}
    labels = [line.label for line in build_launch_listing(create_host(files)).entries]
    assert labels[:5] == ["- a (other)", "- b", "- c", "- d", "- e"]


@pytest.mark.parametrize(
    ("budget", "described_count", "used_size"), [(6900, 7, 6875), (7400, 12, 7400), (8651, 20, 8604)]
)
def test_listing_admits_whole_descriptions_while_they_fit(create_host, budget, described_count, used_size):
    listing = build_launch_listing(create_host(SKILLS_OF_INCREASING_SIZE, env=build_budget_variables(budget)))
    assert list_dropped_names(listing) == [f"s{index:02}" for index in range(described_count, 20)]
    assert listing.used_size == used_size


def test_bundled_skills_fill_budget_of_small_window(create_host):
    host = create_host(build_skill_file("a"))
    assert list_dropped_names(build_launch_listing(host)) == []
    assert list_dropped_names(build_launch_listing(host, window=200_000)) == ["a"]


def test_listing_counts_wide_characters_twice_and_admits_later_descriptions(create_host):
    descriptions = {"a": "漢" * 200, "b": "b" * 400, "c": "c" * 200}
    files = {**build_skill_file(name, description=description) for name, description in descriptions.items()}
    assert list_dropped_names(build_launch_listing(create_host(files, env=build_budget_variables(7000)))) == ["b"]


def test_listing_keeps_descriptions_of_recently_used_skills(create_host):
    now_ms = time.time() * 1000
    counts_and_ages = {"f": (10, 14), "e": (3, 0), "d": (2, 0), "c": (26, 900), "b": ("many", 0)}
    usage = {
        name: {"usageCount": count, "lastUsedAt": now_ms - age_days * MILLISECONDS_PER_DAY}
        for name, (count, age_days) in counts_and_ages.items()
    }
    files = {**build_skill_file(name, description=name * 300) for name in "abcdef"}
    host = create_host(
        files | build_settings_file("~/.claude.json", skillUsage=usage), env=build_budget_variables(7000)
    )
    assert list_dropped_names(build_launch_listing(host)) == ["a", "b", "d", "f"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, 30_000),
        ({"model": "claude-opus-4-7"}, 30_000),
        ({"model": "claude-sonnet-4-5"}, 8000),
        ({"model": "claude-sonnet-4-5[1m]"}, 40_000),
        ({"env": {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"}}, 6000),
        ({"skillListingBudgetFraction": 0.02}, 60_000),
    ],
)
def test_budget_depends_on_model_and_settings(create_host, settings, expected):
    assert build_launch_listing(create_host(build_settings_file(**settings))).budget.characters == expected


def test_listing_fits_budget_and_drops_only_what_does_not_fit(create_host):
    config = create_host(env=build_budget_variables(300)).config

    @given(st.lists(st.text(min_size=1, max_size=120), max_size=12))
    def check_descriptions(descriptions):
        skills = [
            Skill(f"s{index}", SkillKind.SKILL, SourceLocation("/s"), description=description)
            for index, description in enumerate(descriptions)
        ]
        listing = build_skill_listing(config, skills)
        assert listing.used_size <= 300
        for skill in listing.dropped_skills:
            assert listing.used_size + build_listing_line(skill, 1536).text_width > 300
        assert not any("\n" in line.text for line in listing.entries)

    check_descriptions()
