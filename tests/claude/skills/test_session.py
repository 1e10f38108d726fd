from ctxbench.claude.skills.reasons import ConditionalSkill, SkillPathsMatch
from ctxbench.claude.skills.session import SkillSession
from tests.support.builders import build_skill_file
from tests.support.fake_host import REPO

CONDITIONAL_SKILL = build_skill_file("models", "paths: app/**")


def start_session(host):
    return SkillSession(host.workspace.skills)


def test_activation_reason_has_pattern_and_line(create_host):
    (skill,) = start_session(create_host(CONDITIONAL_SKILL)).record_file_access(f"{REPO}/app/user.rb")
    reason = skill.activation_reason
    assert (reason.template, reason.source.line) == (SkillPathsMatch.ACTIVATED, 3)
    assert reason.parameters == {"pattern": "app/**", "path": "app/user.rb"}


def test_copy_activates_skills_independently(create_host):
    original = start_session(create_host(CONDITIONAL_SKILL))
    assert original.copy().record_file_access(f"{REPO}/app/a")
    assert original.take_newly_listed() == ()
    assert original.find("models").template is ConditionalSkill.NOT_ACTIVATED


def test_skill_activated_by_subagent_is_listed_once_to_caller(create_host):
    caller = start_session(create_host(CONDITIONAL_SKILL))
    caller.fork_for_subagent().record_file_access(f"{REPO}/app/a")
    assert [skill.name for skill in caller.take_newly_listed()] == ["models"]
    assert caller.take_newly_listed() == ()


def test_find_suggests_close_and_qualified_names(create_host):
    session = start_session(create_host(build_skill_file("deploy") | {".claude/commands/git/sync.md": "Sync."}))
    assert session.find("deplyo").parameters["suggestions"] == ("deploy",)
    assert session.find("sync").parameters["suggestions"] == ("git:sync",)


def test_find_skips_manual_duplicate_only_for_model(create_host):
    manual_skill = build_skill_file("a", "disable-model-invocation: true", directory="~/.claude")
    session = start_session(create_host(manual_skill | build_skill_file("a")))
    assert session.find("a", typed=True).source.scope == "user"
    assert session.find("a").source.scope == "project"
