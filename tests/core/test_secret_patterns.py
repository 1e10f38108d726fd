"""Credentials that are recognized without knowing the configuration."""

import shlex
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.core.redaction import MASK, redact
from ctxbench.system.shell.parser import parse_command_line

# Each secret is between « and ».
TEXTS_WITH_SECRETS = [
    "Bash(DB_PASS=«x» ./migrate *)",
    "Bash(PGPASSWORD=«abc»:*)",
    "Bash(PASSWORD='«ab&cd ef)»' ./x)",
    'PASSWORD="«ab\\"cd; ef»" ./x',
    "PASSWORD=«ab'c d'\\ e» ./x",
    "PASSWORD='«$ecret»' ./x",
    "PASSWORD=«123456»; ./x",
    '"command": "TOKEN=\\"«ab cd»\\" ./x"',
    '"command": "TOKEN=«abc»", "timeout": "5"',
    'docker run -e "DB_PASSWORD=«ab&cd»" db',
    "Run `API_KEY=«abc»` first",
    'api_key = "«abc def»"',
    "echo ${API_TOKEN:-«abc»}",
    "curl -uadmin:«x» https://x.test",
    "curl -su 'admin:«a b&c»' https://x.test",
    "curl --user=admin:«x» https://x.test",
    "curl -H 'DD-API-KEY: «abc»' https://x.test",
    'curl -H "X-Team: «ab cd»" -H "Accept: text/plain" https://x.test',
    "curl -H 'Cookie: «a=b; c=d»' https://x.test",
    "curl -H Authorization:«abc» https://x.test",
    "Authorization: Basic «YTpi»",
    "aws configure set aws_secret_access_key «wJal/K7MDENG/bPxRfi»",
    "npm config set //registry.test/:_authToken «abc»",
    "npm config set x npm_«a1aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa»",
    "deploy --password '«a b»' --force",
    "psql postgres://shop:«a@b»@db.test/shop",
    "git clone https://«0123456789abcdef0123»@git.test/a",
    "https://x.test/a?access_token=«abc»&page=2",
    "mysql -uroot -p'«a;b»' shop",
    'Log in with the password "«open sesame»".',
    'It says "the password is «hunter2»".',
    "password: «hunter2»",
    '{"token":"«abc»","user":"ann"}',
    "create(password: '«abc»', name: 'ann')",
    "-----BEGIN PRIVATE KEY-----\n«MIIEvQIBADANBg»\n«kqhkiG9w0BAQ==»\n-----END PRIVATE KEY-----",
]
TEXTS_WITHOUT_SECRETS = [
    "MAX_THINKING_TOKENS=31999 claude",
    "TOKEN_FILE=/run/token BYPASS=all PWD=/srv ./x",
    "GOOGLE_APPLICATION_CREDENTIALS=~/key.json ./x",
    'TOKEN="$(cat token)" KIT=$HOME/kit API_KEY=${API_KEY} PASSWORD=<password> ./x',
    "git log --author=ann --sort-key name",
    "docker login --password-stdin registry.test",
    "gh auth status --show-token --hostname x.test",
    'grep "TOKEN=" .env "other file"',
    'curl -H "Authorization: Bearer $TOKEN" -H "Content-Type: application/json" https://x.test/v1?page=2',
    'curl -u "$USER:$PASSWORD" https://x.test',
    "npm_config_registry=https://x.test npm ci",
    "Read(./secrets/**) Bash(aws configure set region eu-west-1)",
    "password: string",
    "Authorization: Pundit",
    '{"issueKey": "SHOP-123", "Authorization": "Bearer ${TOKEN}"}',
    "The password is stored in the `users` table. Bearer authentication is required.",
    "postgres://localhost:5432/shop and git@github.com:shop/api.git",
]


@pytest.mark.parametrize("marked_text", TEXTS_WITH_SECRETS)
def test_exactly_the_secret_is_masked(marked_text):
    parts = marked_text.replace("»", "«").split("«")
    expected = MASK.join(parts[::2])
    assert redact("".join(parts)) == expected
    assert redact(expected) == expected


@pytest.mark.parametrize("text", TEXTS_WITHOUT_SECRETS)
def test_ordinary_text_is_kept(text):
    assert redact(text) == text


WORD_CONTENTS = st.text(string.ascii_letters + " &;|()<>#=", min_size=1, max_size=8).map(lambda text: f"z{text}z")
WORD_PARTS = WORD_CONTENTS.flatmap(
    lambda text: st.sampled_from([shlex.quote(text), f'"{text}"', "z" + "".join(f"\\{char}" for char in text)])
)


@given(st.lists(WORD_PARTS, min_size=1, max_size=3).map("".join))
def test_masked_extent_agrees_with_shell_parser(word):
    command = f"deploy --password {word} --force && ls"
    assert len(parse_command_line(command).subcommands[0].words) == 4
    assert redact(command) in [f"deploy --password {quote}{MASK}{quote} --force && ls" for quote in ("", "'", '"')]
