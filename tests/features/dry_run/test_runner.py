import pytest

from ctxbench.claude.tools import get_call_subject
from ctxbench.core.calls import Decision
from ctxbench.features.dry_run.mock_events import build_rule_sample
from ctxbench.features.dry_run.runner import DryRunner, guess_call
from tests.features.dry_run.projects import TEAM_PROJECT, build_permission_settings
from tests.support.fake_host import REPO


@pytest.mark.parametrize(
    ("text", "tool", "subject"),
    [
        ("git status", "Bash", "git status"),
        ("ls", "Bash", "ls"),
        ("bin/guard", "Bash", "bin/guard"),
        ("./build.sh", "Bash", "./build.sh"),
        ("app/a.rb", "Read", f"{REPO}/app/a.rb"),
        (".env", "Read", f"{REPO}/.env"),
        ("~/.ssh/id_rsa", "Read", "/home/dev/.ssh/id_rsa"),
        ("https://a.test/x", "WebFetch", "https://a.test/x"),
        ("WebFetch a.test", "WebFetch", "https://a.test"),
        ("Edit app/new file.rb", "Edit", f"{REPO}/app/new file.rb"),
        ("Bash(git push)", "Bash", "git push"),
        ("Bash app/a.rb", "Bash", "app/a.rb"),
        ("Task Explore", "Agent", "Explore"),
        ("mcp__db__query", "mcp__db__query", ""),
    ],
)
def test_guess_call_infers_tool_and_subject(create_host, text, tool, subject):
    call = guess_call(create_host(TEAM_PROJECT).config, text)
    assert (call.tool, get_call_subject(call)) == (tool, subject)


@pytest.mark.parametrize(
    "text",
    [
        "Bash(npm run test:*)",
        "Bash(git * main)",
        "Bash(bin/x.py)",
        "Read(./.env*)",
        "Read(//etc/**)",
        "Read(~/.ssh/**)",
        "Edit(/docs/**/*.md)",
        "Edit(build/)",
        "WebFetch(domain:*.a.test)",
        "WebSearch",
        "Agent(Explore)",
        "mcp__db",
        "mcp__db__*",
    ],
)
def test_build_rule_sample_returns_a_call_that_the_rule_matches(create_host, text):
    workspace = create_host(build_permission_settings(deny=[text])).workspace
    (rule,) = workspace.policy.rules
    permission = DryRunner(workspace).run(guess_call(workspace.config, build_rule_sample(rule))).permission
    assert (permission.decision, permission.rule) == (Decision.DENY, rule)
