"""Tests of `ctxbench skills`, and of `ctxbench why` on a skill."""

import pytest

from tests.support.builders import build_skill_file, format_skill

OVERLAPPING_SKILLS = build_skill_file(
    "fix-specs", description="Fixes failing tests. Use when specs fail, a test is flaky or CI is red."
)
OVERLAPPING_SKILLS |= build_skill_file(
    "ci-doctor", description="Investigates failing tests. Use when CI is red or a test is flaky."
)
SHOP = (
    OVERLAPPING_SKILLS
    | build_skill_file("money", "paths: app/**", description="Rounds prices. Use when changing tax.")
    | {"app/a.rb": ""}
)


def test_skills_text_groups_by_state_and_shows_overlaps(create_host, snapshot):
    stdout = create_host(SHOP).run("skills").stdout
    assert stdout == snapshot


def test_skills_json_uses_qualified_names_in_overlaps(create_host):
    files = {path.replace(".claude", "kit"): content for path, content in OVERLAPPING_SKILLS.items()}
    (overlap,) = create_host(files, args=["--plugin-dir", "kit"]).run("skills", "--json").json["overlaps"]
    assert (overlap["a"], overlap["b"]) == ("kit:ci-doctor", "kit:fix-specs")
    assert 0 < overlap["score"] <= 1


def test_skills_excludes_manual_skill_from_overlaps(create_host):
    files = OVERLAPPING_SKILLS | build_skill_file(
        "ci-doctor", "disable-model-invocation: true", description="Use when CI is red."
    )
    assert create_host(files).run("skills", "--json").json["overlaps"] == []


def test_skills_window_option_sets_budget(create_host):
    budget = create_host(SHOP).run("skills", "--json", "--window", "200k").json["budget"]
    assert (budget["characters"], budget["dropped"]) == (6000, ["ci-doctor", "fix-specs"])


def test_skills_request_option_ranks_skills(create_host):
    output = create_host(SHOP).run("skills", "--request", "change the tax on prices").text
    assert output.startswith("money fits best.")
    assert "estimate" in output


def test_skills_ranks_skill_without_description_by_name_only(create_host):
    def get_request_matches(window):
        return create_host(SHOP).run("skills", "--json", "-r", "a flaky test", "--window", window).json["contenders"]

    assert (len(get_request_matches("1m")), get_request_matches("200k")) == (2, [])


def test_skills_listing_quotes_custom_skills_and_summarizes_bundled_ones(create_host):
    lines = create_host(build_skill_file("a", description="Uses <b>.")).run("skills", "--listing").stdout.splitlines()
    assert lines[:2] == ["- a: Uses &lt;b&gt;.", "- dataviz: [1,436 characters by Claude Code]"]


def test_skills_name_argument_shows_every_definition(create_host, snapshot):
    stdout = create_host(build_skill_file("a") | build_skill_file("a", directory="~/.claude")).run("skills", "a").stdout
    assert stdout == snapshot


@pytest.mark.parametrize(
    ("path", "expected"), [("app/a.rb", "Activates at app/a.rb"), ("lib/b.rb", "Stays inactive at lib/b.rb")]
)
def test_why_reports_skill_activation_at_path(create_host, path, expected):
    assert expected in create_host(SHOP | {"lib/b.rb": ""}).run("why", "money", "--at", path).text


@pytest.mark.parametrize(
    "target",
    [
        "gen/.claude/skills/a/SKILL.md",
        "docs/skills/b/SKILL.md",
        "kit/skills/c/SKILL.md",
        "bad/skills/d/SKILL.md",
        "bad:d",
    ],
)
def test_why_explains_undiscovered_skill(create_host, target, snapshot):
    files = (
        build_skill_file("a", directory="gen/.claude")
        | build_skill_file("b", directory="docs")
        | build_skill_file("c", directory="kit")
        | build_skill_file("d", directory="bad")
    )
    files |= {".gitignore": "gen/", "kit/.claude-plugin/plugin.json": {"json": {"name": "kit"}}}
    files |= {"bad/.claude-plugin/plugin.json": {"json": {"name": "bad", "version": 1}}}
    assert create_host(files, args=["--plugin-dir", "bad"]).run("why", target).stdout == snapshot


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["monye"], 'Did you mean "money"?'), (["--window", "big"], "200k or 1m"), (["money", "--listing"], "one skill")],
)
def test_skills_rejects_invalid_arguments(create_host, arguments, message):
    result = create_host(SHOP).run("skills", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_skills_suggests_plugin_dir_for_plugin_repository(create_host, snapshot):
    files = {
        "plugins/kit/.claude-plugin/plugin.json": {"json": {"name": "kit"}},
        "plugins/kit/skills/s/SKILL.md": format_skill(),
    }
    assert create_host(files).run("skills").stdout == snapshot
    assert create_host(files).run("skills", "--plugin-dir", "plugins").stdout == snapshot


def test_skills_escapes_untrusted_text_and_redacts_secrets(create_host):
    files = build_skill_file(
        "[red]a", "allowed-tools: Bash(deploy --token hunter2hunter2)", description='"\\e[31m[bold]x"'
    )
    host = create_host(files)
    output = "".join(host.run("skills", *arguments).stdout for arguments in ([], ["[red]a"], ["--json"]))
    assert "[red]a" in output
    assert "\x1b" not in output
    assert "hunter2" not in output


def test_skills_reports_fallback_for_unknown_fork_subagent(create_host, snapshot):
    stdout = create_host(build_skill_file("dig", "context: fork\nagent: Explorer")).run("skills", "dig").stdout
    assert stdout == snapshot


@pytest.mark.parametrize(("description", "state", "lines"), [("Use when: x", "listed", [4]), ("Use", "manual", [])])
def test_skills_reports_comment_absorbed_by_frontmatter_repair(create_host, description, state, lines):
    content = f"---\ndescription: {description}\n\ndisable-model-invocation: true # by hand only\n---\n"
    result_json = create_host({".claude/skills/ship/SKILL.md": content}).run("skills", "--json").json
    assert result_json["skills"][0]["state"] == state
    assert [problem["source"]["line"] for problem in result_json["problems"]] == lines
