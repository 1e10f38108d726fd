from ctxbench.claude.skills.invocation import build_invocation
from tests.support.builders import build_settings_file, build_skill_file
from tests.support.fake_host import REPO


def invoke_skill(host, name):
    (skill,) = host.workspace.skills.launch_index.find_by_name(name)
    return build_invocation(host.config, skill)


def test_invocation_has_inline_commands_with_lines(create_host):
    body = "!`one`\nnot!`two` or `in !`a span``\n```!\nthree\n```\n```\n!`four ${CLAUDE_SKILL_DIR}`\n```"
    invocation = invoke_skill(create_host(build_skill_file("a", body=body)), "a")
    commands = [(command.text, command.source.line) for command in invocation.commands]
    assert commands == [("one", 4), ("three", 6), (f"four {REPO}/.claude/skills/a", 10)]


def test_setting_disables_inline_commands(create_host):
    host = create_host(build_skill_file("a", body="!`make`") | build_settings_file(disableSkillShellExecution=True))
    assert invoke_skill(host, "a").commands == ()
