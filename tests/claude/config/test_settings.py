import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.claude.config.json_document import JsonDocument
from ctxbench.claude.config.settings import SHARED_SETTINGS_FILE
from ctxbench.core.codes.config_causes import InvalidEntry, InvalidJson
from ctxbench.core.codes.settings import IgnoredSetting, InvalidSettingsFile, UnreadSettings

SETTINGS_TEXT = '{\n  "permissions": {\n    "deny": ["Read(.env)"]\n  }\n}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_accept_crlf_bom_and_utf16(create_host, encoding):
    content = base64.b64encode(SETTINGS_TEXT.replace("\n", "\r\n").encode(encoding)).decode()
    deny = create_host({SHARED_SETTINGS_FILE: {"base64": content}}).config.settings.get_effective("permissions", "deny")
    assert (deny.value, deny.source.line) == (["Read(.env)"], 3)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{\n  "model": "a",\n}', 2, InvalidJson.TRAILING_COMMA),
        ('{\n  // why\n  "model": "a"}', 2, InvalidJson.COMMENT),
        ('{\n  "model": "a"', 2, InvalidJson.TRUNCATED),
        ('{\n\n  "permissions": {"allow": "Read"}}', 3, InvalidEntry.STRING_FOR_LIST),
        ("[]", 1, InvalidJson.NOT_AN_OBJECT),
        ("[" * 100_000, 1, InvalidJson.UNSUPPORTED_VALUE),
    ],
    ids=lambda value: str(value)[:20],
)
def test_invalid_settings_file_reports_line_and_cause(create_host, text, line, cause):
    settings = create_host({SHARED_SETTINGS_FILE: text}).config.settings
    [diagnostic] = settings.invalid_file_diagnostics
    assert (diagnostic.source.line, settings.layers) == (line, ())
    assert diagnostic.parameters["cause"].template is cause


@pytest.mark.parametrize(
    ("sandbox_text", "user_sandbox", "version", "is_refused"),
    [
        ('{"enabled": true}', {"enabled": False}, "2.1.362", True),
        ('{"enabled": "yes"}', {}, "2.1.362", True),
        ("true", {}, "2.1.362", True),
        ("{}", {"enabled": True}, "2.1.362", True),
        ('{"enabled": false},', {}, "2.1.362", True),
        ("{}", {}, "2.1.362", False),
        ("null", {"enabled": True}, "2.1.362", False),
        ('{"enabled": false}', {"enabled": True}, "2.1.362", False),
        ('{"enabled": true, "failIfUnavailable": false}', {}, "2.1.362", False),
        ('{"enabled": true}', {}, "2.1.240", False),
    ],
)
def test_invalid_flag_settings_stop_launch_if_sandbox_is_required(
    create_host, sandbox_text, user_sandbox, version, is_refused
):
    files = {
        "flag.json": f'{{"statusLine": 1, "sandbox": {sandbox_text}}}',
        "~/.claude/settings.json": {"json": {"sandbox": user_sandbox}},
    }
    workspace = create_host(files).workspace.with_options(settings="flag.json", claude_version=version)
    [diagnostic] = workspace.config.settings.invalid_file_diagnostics
    assert diagnostic.template is (InvalidSettingsFile.SANDBOX_LOST if is_refused else InvalidSettingsFile.FILE_IGNORED)


def test_managed_settings_drop_only_the_invalid_key(create_host):
    managed = {"/etc/claude-code/managed-settings.json": {"json": {"model": 1, "outputStyle": "terse"}}}
    settings = create_host(managed).config.settings
    assert (settings.get_effective("model"), settings.get_effective("outputStyle").value) == (None, "terse")


@pytest.mark.parametrize(
    ("other_settings", "expected"),
    [({}, InvalidSettingsFile.STARTUP_REFUSED), ({"model": "opus"}, IgnoredSetting.INVALID_MANAGED_ENTRY)],
)
def test_malformed_managed_gating_hook_stops_launch_only_if_alone(create_host, other_settings, expected):
    managed_settings = {"hooks": {"PreToolUse": [{"hooks": [{"type": True}]}]}, **other_settings}
    settings = create_host({"/etc/claude-code/managed-settings.json": {"json": managed_settings}}).config.settings
    assert [diagnostic.template for diagnostic in settings.diagnostics] == [expected]
    assert settings.get_effective("hooks") is None


def test_root_settings_are_unread_from_a_subdirectory(create_host):
    assert [
        diagnostic.code
        for diagnostic in create_host({SHARED_SETTINGS_FILE: SETTINGS_TEXT}, cwd="app").config.settings.diagnostics
    ] == [UnreadSettings.code]


def test_duplicate_key_is_reported_at_its_first_occurrence(create_host):
    [diagnostic] = create_host({SHARED_SETTINGS_FILE: '{\n"model": "a",\n"model": "b"}'}).config.settings.diagnostics
    assert diagnostic.source.line == 2


def test_team_only_hides_personal_files(create_host):
    personal = {"~/.claude/CLAUDE.md": "a", "~/CLAUDE.md": "b", "CLAUDE.local.md": "c", "AGENTS.md": "d"}
    workspace = create_host(personal | {"~/.claude/settings.json": SETTINGS_TEXT}, args=["--team-only"]).workspace
    assert [instruction.path for instruction in workspace.instructions.launch_result.loaded] == [
        "/home/dev/repo/AGENTS.md"
    ]
    assert not workspace.config.settings.layers


def test_version_defaults_to_that_of_the_newest_transcript(create_host):
    record = json.dumps({"type": "user", "version": "2.1.240", "gitBranch": "main"}, separators=(",", ":"))
    assert create_host({"~/.claude/projects/-home-dev-repo/a.jsonl": record + "\n"}).config.version == (2, 1, 240)


keys = st.text(alphabet='ab"{[,:\\', max_size=3)
values = st.recursive(
    st.none() | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@given(values, values)
def test_json_document_get_line_locates_a_nested_value(before, sibling):
    text = json.dumps({"x": before, "y": [sibling, "needle"]}, indent=1)
    assert '"needle"' in text.split("\n")[JsonDocument(text).get_line("y", 1) - 1]
