"""Tests of `ctxbench permissions`."""

from tests.features.dry_run.projects import INVALID_SETTINGS, TEAM_PROJECT, build_permission_settings


def test_permissions_lists_rules_by_precedence_with_locations(create_host):
    text = create_host(TEAM_PROJECT).run("permissions").text
    assert text.startswith("Mode default, set by .claude/settings.json:3")
    assert text.index("Read(.env)") < text.index("Ask prompts") < text.index("Bash(rspec *) .claude/settings.json:5")
    assert "8 rules" in text


def test_permissions_flags_ineffective_shadowed_wide_and_narrow_rules(create_host):
    rules = {rule["text"]: rule for rule in create_host(TEAM_PROJECT).run("permissions", "--json").json["rules"]}
    assert rules["Write(config/**)"]["status"] == "dead"
    assert rules["Bash(git push origin staging)"]["status"] == "shadowed"
    assert rules["Bash(bin/rails runner *)"]["flags"][0]["code"] == "wide-rule"
    assert rules["Bash(git push *)"]["flags"][0]["code"] == "narrow-rule"


def test_permissions_flagged_option_omits_valid_rules_but_counts_them(create_host):
    host = create_host(build_permission_settings(allow=["Bash(make test)", "bash(ls)"]))
    text = host.run("permissions", "--flagged").text
    assert "make test" not in text
    assert text.endswith("1 of 2 rules · 1 ineffective")
    assert [rule["text"] for rule in host.run("permissions", "--flagged", "--json").json["rules"]] == ["bash(ls)"]


def test_permissions_filters_rules_by_text_effect_and_flag(create_host):
    host = create_host(TEAM_PROJECT)
    results = [
        host.run("permissions", *arguments, "--json").json["rules"]
        for arguments in (["PUSH", "allow"], ["dead"], ["no"])
    ]
    assert [[rule["text"] for rule in rules] for rules in results] == [
        ["Bash(git push origin staging)"],
        ["Write(config/**)"],
        [],
    ]


def test_permissions_reports_allow_rules_that_need_trust(create_host, snapshot):
    stdout = create_host(build_permission_settings(allow=["Bash(make)"]), trusted=False).run("permissions").stdout
    assert stdout == snapshot


def test_permissions_reports_removed_tool_and_managed_lock(create_host, snapshot):
    managed = {"allowManagedPermissionRulesOnly": True, "permissions": {"deny": ["WebFetch"]}}
    stdout = create_host({"/etc/claude-code/managed-settings.json": {"json": managed}}).run("permissions").stdout
    assert stdout == snapshot


def test_permissions_prints_invalid_settings_file_first(create_host):
    host = create_host(INVALID_SETTINGS)
    assert host.run("permissions").text.startswith("✕ .claude/settings.json:")
    assert len(host.run("permissions", "--json").json["void_settings"]) == 1


def test_permissions_explains_where_to_add_rules_if_none_exist(create_host, snapshot):
    assert create_host().run("permissions").stdout == snapshot
