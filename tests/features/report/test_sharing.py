"""Each test shows that private data is in the configuration, and then that no format of the report contains it."""

import pytest

from ctxbench.features.report.builder import iter_report_stages
from ctxbench.rendering.json.report import serialize_report
from tests.features.report.projects import (
    SHOP_FILES,
    build_hooks,
    build_rule,
    build_settings,
    build_skill,
    build_subagent,
)
from tests.support.fake_host import FakeHost

FORMAT_OPTIONS = ([], ["--format", "html"], ["--json"])
MARKER = "zanzibar"
DENY = {"permissions": {"deny": [f"Bash({MARKER} *)"]}}
PERSONAL_FILES = {
    "user instructions": {"~/.claude/CLAUDE.md": MARKER},
    "user rule": {f"~/.claude/rules/{MARKER}.md": "Text."},
    "user skill": build_skill(MARKER, directory="~/.claude"),
    "user skill that shadows the team's": build_skill("commit", MARKER, directory="~/.claude"),
    "user agent": build_subagent(MARKER, directory="~/.claude"),
    "user settings": build_settings("~/.claude/settings.json", **DENY),
    "user hook": build_settings("~/.claude/settings.json", hooks=build_hooks(MARKER)),
    "user plugin": {f"~/.claude/skills/{MARKER}/.claude-plugin/plugin.json": {"json": {"name": MARKER}}},
    "local instructions": {"CLAUDE.local.md": MARKER},
    "nested local instructions": {"app/CLAUDE.local.md": MARKER},
    "local settings": build_settings(".claude/settings.local.json", **DENY),
    "auto memory": {"~/.claude/projects/-home-dev-repo/memory/MEMORY.md": MARKER},
    "instructions above the repository": {"~/CLAUDE.md": MARKER},
    "managed settings": build_settings("/etc/claude-code/managed-settings.json", **DENY),
    "ignored rule": {".git/info/exclude": f"{MARKER}.md\n", f".claude/rules/{MARKER}.md": "Text."},
    "ignored skill": {".git/info/exclude": f"{MARKER}\n", **build_skill(MARKER)},
}
SECRET = "hunter2Swordfish"
COMMANDS_WITH_SECRET = (
    f"TOKEN={SECRET} ./ship",
    f"ship --password {SECRET}",
    f"curl -H 'Authorization: Bearer {SECRET}' x.test",
    f"curl -H 'X-Tenant: {SECRET}' x.test",
    f"curl https://me:{SECRET}@x.test",
    f"curl https://{SECRET}@x.test",
    f"curl https://x.test/a?sig={SECRET}",
    f"curl x.test/{SECRET}0123456789",
    f"mysql -u root -p{SECRET}",
    f"mysql --init=https://x.test/?sig={SECRET} -pother",
    f"ship ghp_{SECRET}",
)


def render_all_formats(host):
    results = [host.run("report", *options) for options in FORMAT_OPTIONS]
    assert [(result.exit_code, result.stderr) for result in results] == [(0, "")] * len(FORMAT_OPTIONS)
    return [results[0].stdout, results[1].stdout, str(results[2].json)]


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    """The report of the team's files alone, in every format."""
    return render_all_formats(FakeHost(tmp_path_factory.mktemp("baseline"), SHOP_FILES))


@pytest.mark.parametrize("kind", PERSONAL_FILES)
def test_personal_files_do_not_change_report(create_host, baseline, kind):
    host = create_host(SHOP_FILES)
    host.write(PERSONAL_FILES[kind])
    assert MARKER in str(serialize_report(next(iter_report_stages(host.workspace))))
    assert render_all_formats(host) == baseline


def test_symlink_out_of_repository_is_not_followed(create_host):
    host = create_host({"~/notes/x.md": MARKER, "CLAUDE.md": {"link": "../notes/x.md"}})
    assert MARKER in str(serialize_report(next(iter_report_stages(host.workspace))))
    assert MARKER not in "".join(render_all_formats(host))


def test_approved_import_from_home_is_excluded(create_host):
    approved = {"projects": {"/home/dev/repo": {"hasClaudeMdExternalIncludesApproved": True}}}
    host = create_host({"CLAUDE.md": "@~/notes.md", "~/notes.md": MARKER, "~/.claude.json": {"json": approved}})
    assert MARKER in str(serialize_report(next(iter_report_stages(host.workspace))))
    assert MARKER not in "".join(render_all_formats(host))


def test_user_configuration_is_excluded_when_project_is_home(create_host):
    host = create_host(
        {"~/.claude/CLAUDE.md": MARKER, **build_skill(MARKER, directory="~/.claude")}, cwd="/home/dev", git=False
    )
    assert MARKER in str(serialize_report(next(iter_report_stages(host.workspace))))
    assert MARKER not in "".join(render_all_formats(host))


def test_transcripts_variables_and_trust_do_not_change_report(create_host):
    record = f'{{"type":"user","message":{{"role":"user","content":"{MARKER}"}},"version":"2.1.240"}}\n'
    transcript = {"~/.claude/projects/-home-dev-repo/0b9e7a52-1111-4222-8333-444455556666.jsonl": record}
    unusual_host = create_host(SHOP_FILES | transcript, env={"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}, trusted=False)
    assert unusual_host.config.version == (2, 1, 240)
    assert render_all_formats(unusual_host) == render_all_formats(create_host(SHOP_FILES))


def test_host_paths_are_replaced_and_rule_paths_are_kept(create_host, tmp_path):
    rules = ["Read(//home/dev/repo/keys/**)", "Read(//Users/ann/.ssh/**)", "Read(//etc/shadow)", "Edit(/app/**)"]
    files = SHOP_FILES | build_settings(permissions={"deny": rules}, hooks=build_hooks("/home/dev/repo/gone.sh"))
    for text in render_all_formats(
        create_host(files | {"app/CLAUDE.md": "See /home/dev/notes for more.\n\n@/home/dev/gone.md"})
    ):
        assert not [path for path in ("/home/", "/Users/", str(tmp_path)) if path in text]
        assert not [kept for kept in ("/keys/**", "~/.ssh/**", "//etc/shadow", "/app/**") if kept not in text]


@pytest.mark.parametrize("command", COMMANDS_WITH_SECRET)
def test_secret_in_command_is_masked_in_every_section(create_host, command):
    rules = {"allow": [f"Bash({command})"], "deny": [f"bash({command})", f"Bash({command} *)"]}
    files = build_settings(
        permissions=rules, hooks=build_hooks(command) | build_hooks(command, f"Bash({command})", "PostToolUse")
    )
    files |= {
        "CLAUDE.md": f"Run {command}",
        **build_skill("ship", f'"Runs {command}"'),
        **build_rule("a", "x", f"Run {command}"),
    }
    for text in render_all_formats(create_host(files)):
        assert "•••" in text
        assert SECRET[:9] not in text


def test_secret_is_masked_before_truncation(create_host):
    command = "ship " + "a" * 70 + f" me://u:{SECRET}@x.test"
    for text in render_all_formats(create_host(build_settings(permissions={"allow": [f"Bash({command})"]}))):
        assert "ship aaa" in text
        assert SECRET[:4] not in text


def test_variables_headers_and_urls_are_omitted(create_host):
    server = {"url": f"https://{MARKER}.test", "headers": {"X": MARKER}, "env": {"A": MARKER}, "args": [MARKER]}
    webhook = build_hooks(None, type="http", url=f"https://chat.test/{MARKER}", headers={"X": MARKER})
    sandbox = {"enabled": True, "proxy": MARKER, "extras": [{"value": MARKER}]}
    files = build_settings(
        env={"DB_PASS": MARKER}, permissions={"allow": [f"Bash(login {MARKER})"]}, hooks=webhook, sandbox=sandbox
    )
    for text in render_all_formats(create_host(files | {".mcp.json": {"json": {"mcpServers": {"tickets": server}}}})):
        assert not [word for word in ("tickets", "chat.test", "login •••") if word not in text]
        assert MARKER not in text
