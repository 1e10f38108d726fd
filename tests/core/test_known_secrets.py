"""The values of a configuration that are masked wherever they occur."""

import json

import pytest

from ctxbench.core.known_secrets import find_known_secrets, recover_secret_objects
from ctxbench.core.redaction import MASK, redact, redact_json, register_known_secrets
from ctxbench.core.text import truncate


def register(document):
    register_known_secrets(find_known_secrets(document))


@pytest.mark.parametrize(
    ("name", "value", "secret"),
    [
        ("DB", "Zebra-value1", "Zebra-value1"),
        ("DB", "correct-horse-battery", "correct-horse-battery"),
        ("DB_PASS", "sesame", "sesame"),
        ("DB_PASS", "739214", "739214"),
        ("AWS_SECRET", "/wJal/K7MDENG", "/wJal/K7MDENG"),
        ("DB", "pa$$w0rd&1", "pa$$w0rd&1"),
        ("DB", "${DB:-Zebra-value1}", "Zebra-value1"),
        ("DB", "postgres://shop:Zebra1234@db.test/shop", "Zebra1234"),
        ("DB", "postgres://shop:zebras@db.test/shop", "zebras"),
        ("ENDPOINT", "https://x.test/v1/Zebra1234x?page=2", "Zebra1234x"),
        ("OTEL_HEADERS", "Authorization=Bearer zebras,team=shop", "zebras"),
        ("CERTIFICATE", "first1line\nsecond2line", "second2line"),
    ],
)
def test_value_is_masked_in_other_text(name, value, secret):
    register({"env": {name: value}})
    assert redact(f"notify {secret} now") == f"notify {MASK} now"


@pytest.mark.parametrize(
    "value",
    [
        *("1", "true", "31999000", "production", "PreToolUse", "us-east-1", "--max-old-space-size=4096"),
        *("$HOME/kit", "${CLAUDE_PROJECT_DIR}/tools2/bin", "/opt/kit2", "./bin/kit", "packages/api", "C:\\kit\\bin"),
        *("claude-opus-4-5", "us.anthropic.claude-sonnet-4-5-v1:0", "https://proxy.test:8080/v1/messages"),
    ],
)
def test_plain_value_is_kept(value):
    register({"env": {"SETTING": value}})
    assert redact(f"notify {value}") == f"notify {value}"


def test_hook_url_is_masked_after_its_host_and_server_url_is_kept():
    register({"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "https://a.test/hooks/stop?t=x"}]}]}})
    register({"mcpServers": {"docs": {"type": "http", "url": "https://b.test/mcp"}}})
    text = "https://a.test/hooks/stop?t=x .claude/hooks/stop?t=x https://b.test/mcp"
    assert redact(text) == f"https://a.test/{MASK} .claude/hooks/stop?t=x https://b.test/mcp"


def test_secret_is_masked_when_escaped_or_truncated():
    secret = 'Zebra"va\\lue1'
    register({"headers": {"X-Team": secret}})
    assert redact(json.dumps(secret)) == f'"{MASK}"'
    assert redact_json({"items": [(secret, 1)]}) == {"items": [[MASK, 1]]}
    assert truncate(f"run {secret} and more", 12) == f"run {MASK} and…"


def test_argument_after_secret_flag_is_masked_in_json_array():
    server = {"args": ["--token", "zebra value", "--api-key", "${KEY}", "--schema", "public1"]}
    register(server)
    assert redact_json(server) == {"args": ["--token", MASK, "--api-key", "${KEY}", "--schema", "public1"]}


def test_secrets_are_recovered_from_invalid_json():
    register(recover_secret_objects('{"env": {"A": "}", // comment\n "B": "Zebra-value1",}, "model": "Other-value1"'))
    assert redact("Zebra-value1 Other-value1") == f"{MASK} Other-value1"
