"""Replays of the transcripts in `data`. Each is made up, in a shape that some release of Claude Code writes."""

import shutil
from pathlib import Path

import pytest

from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.claude.transcripts.session import DecisionSource, PermissionOutcome, StepKind
from ctxbench.claude.transcripts.storage import stat_transcript
from ctxbench.claude.transcripts.summary_store import SummaryStore, ignore_progress
from ctxbench.features.replay.replay import open_replay
from tests.claude.transcripts.samples import (
    build_attachment,
    build_call,
    build_nested_load,
    build_prompt,
    build_read_call,
    build_record,
    build_result,
    index_records,
    read_session,
    write_records,
)

DATA_DIRECTORY = Path(__file__).with_name("data")


@pytest.fixture
def host(create_host):
    host = create_host()
    shutil.copytree(DATA_DIRECTORY, host.get_path("/logs"))
    return host


def replay_json(host, name):
    return host.run("replay", f"/logs/{name}.jsonl", "--json").json


def load_replay(host, name):
    return open_replay(host.workspace, stat_transcript(host.config.files, f"/logs/{name}.jsonl"))


def list_summaries(conversation):
    return [step["summary"] for step in conversation["steps"]]


def list_kinds(transcript):
    return [step.kind for step in transcript.steps[1:]]


def test_queued_prompt_is_step(host):
    replay = replay_json(host, "01-queued-prompt")
    assert (replay["prompts"], list_summaries(replay)) == (2, ["ls", "Also count them"])


def test_queued_notification_is_notice_and_takes_no_loads(create_host):
    notification = build_attachment("queued_command", prompt="Finished", commandMode="task-notification")
    records = [build_read_call("a", "a/x.rb"), build_result("a"), notification, build_nested_load("a/CLAUDE.md")]
    steps = index_records(create_host, *records).steps[1:]
    assert [(step.kind, len(step.loads)) for step in steps] == [(StepKind.TOOL_CALL, 1), (StepKind.NOTICE, 0)]


def test_ide_tag_is_not_part_of_prompt(host):
    assert replay_json(host, "02-ide-prefix")["title"] == "Rename the helper"
    assert "ide_opened_file" not in host.run("replay", "/logs/02-ide-prefix.jsonl").stdout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<ide_selection>a\nb</ide_selection>", []),
        ("<ide_selection> is not closed", [StepKind.PROMPT]),
        ("<command-name>/goal</command-name><command-args>clear</command-args>", [StepKind.NOTICE]),
        ("<command-name>/goal</command-name><command-args></command-args>", [StepKind.NOTICE]),
    ],
)
def test_tagged_user_text_is_classified(create_host, text, expected):
    assert list_kinds(index_records(create_host, build_prompt(text))) == expected


def test_history_copied_on_resume_is_shown_once(host):
    replay = replay_json(host, "03-resume-copies-history")
    assert (replay["prompts"], list_summaries(replay), replay["tokens"]["total"]) == (2, ["ls", "Thanks"], 220)


def test_rewind_to_first_prompt_is_not_copy(create_host):
    retyped_prompt = build_prompt(parentUuid=None, timestamp="2026-09-01T09:05:00.000Z")
    transcript = index_records(create_host, build_prompt(parentUuid=None), build_call("a"), retyped_prompt)
    assert list_kinds(transcript) == [StepKind.PROMPT, StepKind.TOOL_CALL, StepKind.PROMPT]


def test_result_before_its_call_completes_it(host):
    (call,) = replay_json(host, "04-result-before-call")["steps"]
    assert (call["answer"], call["changed"]) == ("ran", ["/home/dev/shop/a.py"])


def test_refusals_are_recognized_without_recorded_decisions(host):
    calls = replay_json(host, "05-refusals")["steps"]
    assert [(call["decision"], call["answer"]) for call in calls] == [*[("ask", "refused")] * 4, ("deny", "denied")]
    assert load_replay(host, "05-refusals").session.main.steps[-1].outcome.decided_by is DecisionSource.HOOK


@pytest.mark.parametrize(
    ("tool", "error"), [("Bash", "Exit code 1"), ("Write", "EACCES: permission denied"), ("WebFetch", "Status 404")]
)
def test_failure_after_hook_is_not_denial(create_host, tool, error):
    progress = build_record("progress", toolUseID="a", data={"hookEvent": "PreToolUse"})
    result = build_result("a", error, is_error=True, version="2.1.17")
    transcript = index_records(create_host, build_call("a", tool), progress, result)
    assert transcript.steps[1].outcome.permission is PermissionOutcome.RAN


def test_command_without_exit_code_ran_in_version_1(host):
    (call,) = replay_json(host, "06-old-failed-command")["steps"]
    assert (call["decision"], call["failed"]) == ("allow", True)


def test_inline_subagent_follows_its_call(host):
    replay = replay_json(host, "07-inline-subagent")
    subagent = replay["steps"][0]["subagent"]
    assert (subagent["type"], list_summaries(subagent)) == ("general-purpose", ["/home/dev/shop/a.py"])
    assert (replay["calls"], replay["subagents"], replay["tokens"]["total"]) == (2, 1, 220)


def test_interleaved_inline_subagents_are_linked_by_prompt(create_host):
    host = create_host()
    calls = [build_call(name, "Task", {"prompt": name, "subagent_type": name}, message_id="m") for name in "ab"]
    roots = [build_prompt(name, uuid=f"root-{name}", isSidechain=True, parentUuid=None) for name in "ba"]
    reads = [build_read_call(f"read-{name}", name, isSidechain=True, parentUuid=f"root-{name}") for name in "ab"]
    session = read_session(host, write_records(host, build_prompt(), *calls, *roots, *reads))
    last_reads = {
        index: subagent.steps[-1].subject[-1] for (_, index), (subagent,) in session.group_subagents_by_parent().items()
    }
    assert last_reads == {2: "a", 3: "b"}


def test_reading_again_does_not_repeat_inline_subagent(host):
    reader = SessionReader(host.config.files, "/logs/07-inline-subagent.jsonl")
    for _ in range(2):
        list(reader.read())
    assert len(reader.session.subagents) == 1


def test_each_stop_hook_has_its_own_row(host):
    lines = host.run("replay", "/logs/08-several-stop-hooks.jsonl").stdout.splitlines()
    assert [line.split()[-1] for line in lines if "Stop" in line] == ["./first.sh", "./second.sh"]


def test_subagent_without_call_is_ordered_by_time(host):
    timeline = load_replay(host, "09-subagent-without-call").timeline
    assert [position.depth for position in timeline] == [0, 0, 0, 1, 1, 1]


def test_goal_is_prompt_and_title(host):
    replay = replay_json(host, "10-goal")
    assert (replay["prompts"], replay["title"]) == (1, "/goal All tests pass")


def test_windows_paths_keep_their_spelling(host):
    replay = replay_json(host, "11-windows")
    assert (replay["folder"], list_summaries(replay)) == (r"C:\Users\dev\shop", [r"C:\Users\dev\notes\a.md"])
    output = host.run("replay", "/logs/11-windows.jsonl").stdout
    assert r"C:\Users\dev\notes\a.md" in output
    assert "/c/Users" not in output


def test_posix_path_with_one_letter_directory_is_not_drive(host):
    write_records(host, build_call("a", "Read", {"file_path": "/c/a.md"}), path="/logs/posix.jsonl")
    assert list_summaries(replay_json(host, "posix")) == ["/c/a.md"]


def test_api_error_and_its_retries_are_failures(host):
    replay = load_replay(host, "12-api-errors")
    assert [replay.timeline[row].step.kind for row in replay.filter_rows("failures")] == [StepKind.API_ERROR] * 2


def test_release_without_load_records_is_not_judged(host):
    names = ("13-cannot-be-judged", "10-goal")
    assert [replay_json(host, name)["misses_judged"] for name in names] == [False, True]
    assert "no misses" not in host.run("replay", "/logs/13-cannot-be-judged.jsonl").text


def test_chunks_count_inline_subagent_once(host, monkeypatch):
    for name, value in {"MIN_PARALLEL_BYTES": 1, "MAX_CHUNK_BYTES": 300}.items():
        monkeypatch.setattr(f"ctxbench.claude.transcripts.summary_store.{name}", value)
    file = stat_transcript(host.config.files, "/logs/07-inline-subagent.jsonl")
    summary = SummaryStore(host.config).load_in_bulk([file], ignore_progress)[file]
    assert (summary.call_count, summary.subagent_count, summary.tokens.total) == (2, 1, 220)
