import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.core.redaction import redact, redact_file_content


@pytest.mark.parametrize(
    "text",
    [
        '{"env": {"PLAIN": "hunter2"}, "model": "opus"}',
        '{\n  "env": {\n    "A": "}",\n    "B": "hunter2", // opus\n  },\n  "model": "opus"',
        '{"hooks": [{"headers": {"X-Team": "hunter2"}}], "model": "opus"}',
        '{"env": {\'A\': \'hunter2\'}, "model": "opus"}',
        '{"command": "API_TOKEN=hunter2 ./opus"}',
        "---\nmcpServers:\n  db:\n    env:\n      PLAIN: hunter2\nmodel: opus\n---",
        "---\nmcpServers:\n  - db:\n      env: {PLAIN: hunter2}\nmodel: opus\n---",
        "---\nservers:\n  - env:\n      PLAIN: hunter2\nmodel: opus\n---",
        '---\nhooks: [{type: http, headers: {X-Team: "hunter2"}}]\nmodel: opus\n---',
    ],
)
def test_redact_file_content_masks_env_and_headers_only(text):
    assert "hunter2" not in redact_file_content(text)
    assert "opus" in redact_file_content(text)


@given(st.dictionaries(st.text(max_size=5), st.text(max_size=8), max_size=4), st.sampled_from([None, 2]))
def test_redact_file_content_masks_arbitrary_env_values(values, indent):
    env = {name: f"{value}hunter2" for name, value in values.items()}
    assert "hunter2" not in redact_file_content(json.dumps({"env": env}, indent=indent))


@given(st.lists(st.sampled_from(['"env"', "env", ":", "{", "}", '"a"', "\n", " ", "b", ",", "=", '"'])).map("".join))
def test_redact_file_content_preserves_line_count(text):
    assert redact_file_content(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        'curl -H "Authorization: Bearer hunter2" https://a.test',
        "API_KEY=hunter2 ./deploy",
        "psql postgres://shop:hunter2@db.test/shop",
        "notify --token hunter2",
        "curl -u shop:hunter2 https://a.test",
        "https://a.test/hook?access_token=hunter2&x=1",
        '{"password": "hunter2"}',
        "mysql -uroot -phunter2 shop",
        "sshpass -p 'hunter2' ssh a.test",
        "redis-cli -h a.test -a hunter2 ping",
        "docker login -u shop -p hunter2",
        "echo ghp_hunter2hunter2hunter2",
        'curl -H "Authorization: Bearer hunter2" -u shop:other https://a.test',
        "`curl -u shop:hunter2` or `curl -u shop:other`",
        "docker login --password hunter2 -p other",
        "echo hunter2 | docker login -u shop --password-stdin",
        "printf '%s' 'a hunter2'|gh auth login --with-token",
        "gh secret set DEPLOY --repo a/b --body hunter2",
        'args: ["--token", "hunter2"]',
        '"args": [\n  "--api-key",\n  "hunter2"\n]',
        "args:\n  - --password\n  - hunter2",
    ],
)
def test_redact_masks_credentials(text):
    assert "hunter2" not in redact(text)


@pytest.mark.parametrize(
    "text",
    ["Bash(gh auth *)", "TOKEN=$TOKEN make", "Bash(API_KEY=* npm test)", "task-runner-config", "mysql -p -P3306 shop"],
)
def test_redact_keeps_text_without_credentials(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "text",
    [
        'echo "$TOKEN" | docker login --password-stdin',
        "echo y | apt install gh; gh auth login --with-token",
        'gh secret set DEPLOY --body "$(cat key)"',
        '["--token", "--verbose"]',
        '["--token-file", "token.txt"]',
        '["--token", "${TOKEN}"]',
    ],
)
def test_redact_keeps_arguments_that_are_not_literal_secrets(text):
    assert redact(text) == text
