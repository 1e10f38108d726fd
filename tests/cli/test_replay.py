import os

import pytest

from tests.claude.transcripts.samples import (
    MODELS_MD,
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_heredoc_step,
    build_prompt,
    create_shop_host,
    write_records,
    write_session,
)
from tests.support.fake_host import REPO

pytestmark = pytest.mark.usefixtures("utc_time_zone")

ESCAPE_SEQUENCES = "\x1b]0;x\x07\x1b[2J[bold]\u202e"
SECRET = "ghp_" + "s3cr3t" * 6


def create_adversarial_host(create_host):
    """A session with an escape sequence and a secret in every text field."""
    host, text = create_shop_host(create_host), f"{ESCAPE_SEQUENCES} {SECRET}"
    hook = {"command": text, "output": text}
    steps = [
        {"prompt": text},
        {"bash": f"curl -H 'Authorization: Bearer {SECRET}' x.test # {ESCAPE_SEQUENCES}", "output": text, "hook": hook},
        {"read": ".env", "output": '1\tDATABASE=s3cr3t\n2\t"env": {"db": "s3cr3t"}'},
        {
            "read": f"a{ESCAPE_SEQUENCES}/b.rb",
            "loads": [{"path": f"a{ESCAPE_SEQUENCES}/CLAUDE.md", "globs": [ESCAPE_SEQUENCES]}],
        },
        {
            "tool": f"mcp__{ESCAPE_SEQUENCES}",
            "input": {ESCAPE_SEQUENCES: text, "headers": {"x-team": "s3cr3t"}},
            "lists": [ESCAPE_SEQUENCES],
        },
        {
            "agent": ESCAPE_SEQUENCES,
            "task": text,
            "steps": [build_heredoc_step(f"'db/{ESCAPE_SEQUENCES}.rb'"), {"say": text}],
        },
    ]
    write_session(
        host,
        *steps,
        title=text,
        branch=ESCAPE_SEQUENCES,
        version=f"2.1.358{ESCAPE_SEQUENCES}",
        id=f"id{ESCAPE_SEQUENCES}",
    )
    return host


@pytest.fixture
def host(create_host):
    host = create_shop_host(create_host)
    agent = {"agent": "Explore", "steps": [READ_MODEL]}
    steps = [READ_MODEL, agent, {"say": "Next"}, {"compact": "manual"}, {"prompt": "More"}]
    write_session(
        host,
        *steps,
        build_heredoc_step("db/a.rb") | {"answer": "approved"},
        {"bash": "rake", "timeout": 9},
        skills=["ship"],
    )
    return host


def test_replay_json_has_one_step_per_call_and_later_prompt(host):
    output = host.run("replay", TRANSCRIPT_PATH, "--json").json
    assert (output["launch"]["context"], output["launch"]["skills"]) == ([f"{REPO}/CLAUDE.md"], ["ship"])
    assert [(step.get("decision"), step["context"]) for step in output["steps"]] == [
        ("allow", [f"{REPO}/{MODELS_MD}"]),
        ("allow", []),
        (None, [f"{REPO}/CLAUDE.md"]),
        ("ask", []),
        ("allow", []),
    ]
    assert output["steps"][1]["subagent"]["steps"][0]["context"] == [f"{REPO}/{MODELS_MD}"]
    assert (output["steps"][3]["changed"], output["steps"][4]["timed_out"]) == ([f"{REPO}/db/a.rb"], True)


def test_replay_text_shows_loads_subagents_timeouts_and_misses(host, snapshot):
    assert host.run("replay").stdout == snapshot


def test_replay_text_names_agent_that_missed_file(create_host, snapshot):
    host = create_shop_host(create_host)
    subagent = {"agent": "helper", "launch": ["CLAUDE.md"]}
    write_step = build_heredoc_step("app/models/tea.rb")
    write_session(host, READ_MODEL, subagent | {"steps": [write_step]})
    assert host.run("replay", "--only", "misses").stdout == snapshot(name="missed by subagent")
    host = create_shop_host(create_host)
    write_session(host, subagent | {"steps": [READ_MODEL]}, write_step)
    assert host.run("replay", "--only", "misses").stdout == snapshot(name="loaded only in subagent")


def test_replay_only_and_find_filter_steps(host):
    for arguments in (["--only", "misses"], ["--find", "DB/A.rb"]):
        text = host.run("replay", *arguments).stdout
        assert ("cat > db/a.rb" in text, "order.rb" in text) == (True, False)


def test_replay_accepts_id_prefix_or_path(host):
    write_session(host, id="3f2b", title="Second")
    write_session(host, id="sent", title="From Kim", directory="/tmp")
    assert "Second" in host.run("replay", "3f2b").stdout
    assert "From Kim" in host.run("replay", "../../../tmp/sent.jsonl").stdout
    assert "Give more of the id" in host.run("replay", "3f2").stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("zz", "No session has an id"),
        ("no/such.jsonl", "does not exist"),
        ("./app", "is not a file"),
        ("./pipe", "is not a file"),
        ("./notes.txt", "is not a Claude Code transcript"),
    ],
)
def test_replay_rejects_invalid_transcript_with_usage_error(host, name, message):
    host.write({"notes.txt": "text\n"})
    os.mkfifo(host.get_path("pipe"))
    result = host.run("replay", name)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_replay_of_empty_transcript_has_no_steps(create_host):
    host = create_host()
    assert host.run("replay", write_records(host), "--json").json["steps"] == []
    assert "0 steps" in host.run("replay", TRANSCRIPT_PATH).stdout


def test_replay_marks_what_legacy_transcript_does_not_record(create_host, snapshot):
    host = create_shop_host(create_host)
    write_session(host, READ_MODEL | {"answer": None}, version="2.1.240", launch=[])
    output = host.run("replay", TRANSCRIPT_PATH, "--json").json
    assert (output["launch"]["context_recorded"], output["steps"][0]["decision_recorded"]) == (False, False)
    assert host.run("replay", TRANSCRIPT_PATH).stdout == snapshot


@pytest.mark.parametrize("as_json", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize("arguments", ["replay", "sessions", "sessions --misses", "why migrations --session latest"])
def test_session_commands_escape_control_characters_and_redact_secrets(create_host, arguments, as_json):
    result = create_adversarial_host(create_host).run(*arguments.split(), *as_json)
    assert result.exit_code == 0
    assert not any(forbidden in result.stdout + result.stderr for forbidden in ("\x1b", "\x07", "\u202e", "s3cr3t"))


def test_replay_names_matching_rule_pattern(create_host, snapshot):
    host = create_shop_host(create_host)
    rule = {"path": ".claude/rules/migrations.md", "globs": ["lib/*.rb", "db"]}
    write_session(host, {"read": "db/schema.rb", "loads": [rule]})
    assert host.run("replay").stdout == snapshot


def test_replay_find_without_matches_prints_no_fixes(create_host, snapshot):
    host = create_shop_host(create_host)
    write_session(host, build_heredoc_step("db/a.rb"))
    assert host.run("replay", "--find", "zebra").stdout == snapshot


def test_replay_unescapes_task_notification(create_host):
    host = create_shop_host(create_host)
    write_session(host, {"prompt": "<task-notification><summary>a &gt; b ended</summary></task-notification>"})
    assert "a > b ended" in host.run("replay").text


def test_replay_find_searches_results_and_prints_matching_line(create_host):
    host = create_shop_host(create_host)
    write_session(host, {"bash": "make", "output": "ok\nKeyError: teapot\nok"}, {"bash": "ls"})
    output = host.run("replay", "--find", "TEAPOT").stdout
    assert ("result: KeyError: teapot" in output, "1 of 4 steps" in output) == (True, True)


def test_replay_skips_empty_latest_transcript_and_hides_warm_up_subagent(create_host):
    host = create_shop_host(create_host)
    write_session(host, READ_MODEL, title="Add tea")
    host.get_path(TRANSCRIPT_PATH).with_name("blank.jsonl").touch()
    warm_up_path = TRANSCRIPT_PATH.replace(".jsonl", "/subagents/agent-w.jsonl")
    write_records(host, build_prompt("Warmup", isSidechain=True), path=warm_up_path)
    output = host.run("replay").stdout
    assert ("Add tea" in output, "1 warm-up subagent" in output, "Warmup" in output) == (True, True, False)
