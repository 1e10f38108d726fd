import json

import pytest

from ctxbench.claude.transcripts.attachments import parse_announced_files
from ctxbench.features.deliver.injection import MAX_CONTEXT_LENGTH
from tests.claude.transcripts.samples import (
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    SESSION_ID,
    SHOP_FILES,
    TRANSCRIPT_PATH,
    build_heredoc_step,
    create_shop_host,
    write_session,
)
from tests.support.fake_host import REPO

LS = "ls app/models"


@pytest.fixture(autouse=True)
def disable_transcript_timeout(monkeypatch):
    monkeypatch.setattr("ctxbench.features.deliver.injection.TRANSCRIPT_TIMEOUT_SECONDS", 0)


@pytest.fixture
def host(create_host):
    host = create_shop_host(create_host)
    write_session(host)
    return host


def run_deliver(host, subject, tool="Bash", **fields):
    event = {
        "hook_event_name": "PostToolUse",
        "session_id": SESSION_ID,
        "transcript_path": TRANSCRIPT_PATH,
        "cwd": REPO,
        "tool_name": tool,
    }
    event["tool_input"] = {"command": subject} if tool == "Bash" else {"file_path": f"{REPO}/{subject}"}
    command_result = host.run("deliver", stdin=json.dumps(event | fields))
    assert (command_result.exit_code, command_result.stderr) == (0, "")
    return command_result.stdout and command_result.json["hookSpecificOutput"]["additionalContext"]


def list_injected_files(*args, **fields):
    return [path.removeprefix(f"{REPO}/") for path, _ in parse_announced_files(run_deliver(*args, **fields))]


@pytest.mark.parametrize(
    "command",
    [LS, build_heredoc_step("app/models/a.rb")["bash"], "grep -r x app/models", "rspec app/models/order.rb:3"],
)
def test_deliver_injects_instructions_for_shell_paths_once(host, command):
    assert run_deliver(host, command).endswith(f"Contents of {REPO}/{MODELS_MD}:\n\n{SHOP_FILES[MODELS_MD]}")
    assert run_deliver(host, command) == ""


@pytest.mark.parametrize("command", ["git status", "ls", "ls lib", "echo app/models/order.rb", "ls /etc", "ls ((", ""])
def test_deliver_prints_nothing_without_applicable_instructions(host, command):
    assert run_deliver(host, command) == ""


def test_deliver_resolves_paths_from_initial_directory(host):
    assert list_injected_files(host, "cd db && echo x > a.rb", cwd=f"{REPO}/db") == [MIGRATIONS_RULE]


@pytest.mark.parametrize(("subject", "tool"), [("cat app/models/order.rb", "Bash"), ("app/models/a.rb", "Write")])
def test_deliver_omits_files_that_version_loads_itself(host, subject, tool):
    assert list_injected_files(host, subject, tool) == []
    write_session(host, version="2.1.240")
    assert list_injected_files(host, subject, tool) == [MODELS_MD]


def test_deliver_injects_nested_agents_md_after_write(create_host):
    host = create_host({"AGENTS.md": "Root.", "lib/AGENTS.md": "Round per line."})
    assert list_injected_files(host, "lib/a.rb", "Write") == ["lib/AGENTS.md"]


@pytest.mark.parametrize("earlier", [READ_MODEL, {"read": MODELS_MD}, {"bash": f"head -99 {MODELS_MD}"}], ids=str)
def test_deliver_omits_files_already_in_context(host, earlier):
    write_session(host, earlier)
    assert list_injected_files(host, LS) == []


def test_deliver_injects_again_after_compaction(host):
    delivering_step = {"bash": LS, "hook": {"command": "ctxbench deliver", "delivers": [MODELS_MD]}}
    assert list_injected_files(host, LS) == [MODELS_MD]
    write_session(host, delivering_step, {"compact": "auto", "keeps_last": True})
    assert list_injected_files(host, LS) == []
    write_session(host, delivering_step, {"compact": "auto", "keeps_last": True}, {"compact": "auto"})
    assert list_injected_files(host, LS) == [MODELS_MD]


@pytest.mark.parametrize(("agent", "expected"), [("general-purpose", [MODELS_MD]), ("fork", [])])
def test_deliver_tracks_subagent_context_separately_unless_forked(host, agent, expected):
    write_session(host, READ_MODEL, {"agent": agent})
    (transcript_file,) = host.get_path("~/.claude").rglob("agent-*.jsonl")
    assert list_injected_files(host, LS, agent_id=transcript_file.stem.removeprefix("agent-")) == expected


@pytest.mark.parametrize(
    "files",
    [
        {".claude/settings.json": {"json": {"claudeMdExcludes": ["**/models/CLAUDE.md"]}}},
        {".claude/settings.json": {"json": {"permissions": {"deny": ["Read(app/models/**)"]}}}},
    ],
)
def test_deliver_omits_files_that_read_would_not_load(create_host, files):
    assert list_injected_files(create_shop_host(create_host, files), LS) == []


def test_deliver_omits_external_import(create_host):
    assert list_injected_files(
        create_shop_host(create_host, {MODELS_MD: "@~/secret.md", "~/secret.md": "mine"}), LS
    ) == [MODELS_MD]


def test_deliver_defers_file_that_does_not_fit_and_lists_oversized_file_once(create_host):
    host = create_shop_host(
        create_host,
        {"app/CLAUDE.md": "😀" * 3000, MODELS_MD: "b" * 6000, "app/models/CLAUDE.local.md": "c" * MAX_CONTEXT_LENGTH},
    )
    first, second, third = (run_deliver(host, LS) for _ in range(3))
    assert len(first.encode("utf-16-le")) // 2 <= MAX_CONTEXT_LENGTH
    assert ("😀" in first, "bbb" in first, f"- {REPO}/app/models/CLAUDE.local.md" in first) == (True, False, True)
    assert ("b" * 6000 in second, "CLAUDE.local.md" in second, third) == (True, False, "")


def test_deliver_deduplicates_by_transcript_without_cache(host):
    host.write({"~/.cache": "not a directory"})
    assert list_injected_files(host, LS) == [MODELS_MD]
    write_session(host, {"bash": LS, "hook": {"command": "ctxbench deliver", "delivers": [MODELS_MD]}})
    assert list_injected_files(host, LS) == []


@pytest.mark.parametrize(
    "stdin",
    ["", "{", "[]", '{"tool_name": "Bash", "tool_input": 3}', '{"tool_name": "Bash", "tool_input": {"command": [1]}}'],
)
def test_deliver_exits_zero_on_invalid_input(host, stdin):
    command_result = host.run("deliver", stdin=stdin)
    assert (command_result.exit_code, command_result.stdout) == (0, "")


def test_deliver_exits_zero_on_internal_error(host, monkeypatch):
    monkeypatch.setattr("ctxbench.features.deliver.injection.build_additional_context", None)
    command_result = host.run("deliver", stdin='{"tool_name": "Bash", "tool_input": {}}')
    assert (command_result.exit_code, command_result.stdout, "nothing delivered" in command_result.stderr) == (
        0,
        "",
        True,
    )


def test_deliver_snippet_is_valid_settings_and_is_not_installed(host, create_host):
    snippet = host.run("deliver", "--snippet").json
    assert not host.get_path(".claude/settings.json").exists()
    (hook,) = create_host({".claude/settings.json": {"json": snippet}}).workspace.hooks.active
    assert (hook.event.name, " deliver" in hook.redacted_command) == ("PostToolUse", True)
