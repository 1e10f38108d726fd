"""The escaping, redaction and size limit of the output of `diff`."""

import pytest
from markdown_it import MarkdownIt

from tests.features.diff.conftest import build_settings

FORMAT_OPTIONS = [(), ("--json",), ("--format", "markdown")]
MARKUP_PAYLOAD = "@team #12 <img src=x> [a](b) ![c](d) **e** `f` www.example.test \x1b[31m\n# g"


def test_text_and_markdown_report_same_changes(create_repository):
    host = create_repository({"app/models/user.rb": "new", **build_settings()})
    assert ".claude/rules/models.md covers app/models/user.rb" in host.run("diff").text
    markdown = host.run("diff", "--format", "markdown").stdout
    assert "- `.claude/rules/models.md` covers `app/models/user.rb`\n" in markdown
    assert "deny rule `Bash(git push *)` · `git push`: deny → ask" in markdown


def test_markdown_escapes_repository_text(create_repository):
    files = {
        f"app/models/{MARKUP_PAYLOAD}.rb": "",
        f".claude/rules/{MARKUP_PAYLOAD}.md": "---\npaths: './<b>@team [x](y)'\n---\nText.",
        ".claude/agents/a.md": "---\nname: a\ndescription: A\nmodel: <b>@team</b> [x](y) ` <i>\n---\n",
        **build_settings(permissions={"allow": [f"Bash(echo {MARKUP_PAYLOAD})"]}, model=MARKUP_PAYLOAD),
    }
    markdown = create_repository(files).run("diff", "--format", "markdown").stdout
    blocks = MarkdownIt().parse(markdown.partition("\n")[2])
    inline = [token for block in blocks for token in block.children or ()]
    assert "<img src=x>" in "".join(token.content for token in inline)
    assert {token.type for token in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert {block.tag for block in blocks} <= {"", "h3", "h4", "p", "ul", "li"}
    assert not any(block.type == "html_block" for block in blocks)
    prose = " ".join(token.content for token in inline if token.type == "text")
    assert not any(autolink in prose for autolink in ("@team", "#12", "www."))
    assert "\x1b" not in markdown


@pytest.mark.parametrize("options", FORMAT_OPTIONS)
def test_secrets_of_both_revisions_are_redacted(create_repository, options):
    before = build_settings(env={"DEPLOY_TOKEN": "old-hunter2"}, permissions={"allow": ["Bash(deploy old-hunter2)"]})
    hook = {"type": "command", "command": "notify https://user:hunter2@example.test/?key=hunter2"}
    after = build_settings(
        env={"DEPLOY_TOKEN": "new-hunter2"},
        apiKeyHelper="echo hunter2",
        permissions={"allow": ["Bash(curl -H 'Authorization: Bearer hunter2hunter2' *)"]},
        hooks={"Stop": [{"hooks": [hook]}]},
    )
    output = create_repository(after, before=before).run("diff", *options).stdout
    assert all(word in output for word in ("DEPLOY_TOKEN", "deploy", "notify", "curl"))
    assert "hunter2" not in output


def test_markdown_is_truncated_for_large_change(create_repository):
    rules = [f"Bash(tool{number} {'x' * 100} *)" for number in range(150)]
    markdown = (
        create_repository(build_settings(permissions={"allow": rules})).run("diff", "--format", "markdown").stdout
    )
    assert len(markdown) < 10_000
    assert "more: run `ctxbench diff`" in markdown


@pytest.mark.parametrize("options", FORMAT_OPTIONS)
def test_http_hook_shows_only_url_host(create_repository, options):
    hook = {"type": "http", "url": "https://chat.test/hook/hunter2"}
    output = create_repository(build_settings(hooks={"Stop": [{"hooks": [hook]}]})).run("diff", *options).stdout
    assert "chat.test" in output
    assert "hunter2" not in output


@pytest.mark.parametrize("command", ["mysql -phunter2", "ship --token hunter2", "curl https://a.test/?k=hunter2"])
def test_redaction_at_end_of_sample_call_keeps_closing_backtick(create_repository, command):
    markdown = (
        create_repository(build_settings(permissions={"allow": [f"Bash({command})"]}))
        .run("diff", "--format", "markdown")
        .stdout
    )
    assert "•••`: ask → allow" in markdown
    assert "hunter2" not in markdown


@pytest.mark.parametrize("command", [("diff", "--format", "markdown"), ("report",)])
def test_yaml_fix_is_rendered_in_flow_style(create_repository, command):
    host = create_repository({".claude/rules/models.md": "---\nglobs: [app/**, lib/**]\n---\nText.\n"})
    assert 'Write: `paths: ["app/**", "lib/**"]`' in host.run(*command).stdout
