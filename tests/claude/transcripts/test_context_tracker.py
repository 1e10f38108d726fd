"""`ContextTracker`, and the agreement of the commands that use it."""

import json

import pytest

from ctxbench.claude.transcripts.context_tracker import ContextTracker, compute_context_at, find_context_events
from tests.claude.transcripts.samples import (
    MODELS_MD,
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_heredoc_step,
    create_shop_host,
    read_session,
    write_session,
)
from tests.support.fake_host import REPO

MODELS_PATH = f"{REPO}/{MODELS_MD}"
COMPACTION = {"compact": "auto"}
PRESERVING_COMPACTION = {"compact": "auto", "keeps_last": True}


def index_steps(create_host, *steps):
    host = create_shop_host(create_host)
    return read_session(host, write_session(host, *steps)).main


def track_steps(steps):
    context = ContextTracker()
    for index, step in enumerate(steps):
        context.record_step(index, step)
    return context


def test_compaction_records_dropped_load(create_host):
    context = track_steps(index_steps(create_host, READ_MODEL, COMPACTION).steps)
    assert MODELS_PATH not in context.files
    assert MODELS_PATH in context.last_dropped_loads
    assert context.compaction_indexes[MODELS_PATH] == 3


def test_repeated_load_keeps_first_step_and_survives_preserving_compaction(create_host):
    context = track_steps(index_steps(create_host, READ_MODEL, READ_MODEL, PRESERVING_COMPACTION).steps)
    assert context.files[MODELS_PATH].step_index == 2


def test_fork_is_independent_of_parent(create_host):
    *steps, compaction = index_steps(create_host, READ_MODEL, COMPACTION).steps
    parent = track_steps(steps)
    fork = parent.fork()
    assert fork.files[MODELS_PATH].step_index == 0
    fork.record_step(1, compaction)
    assert MODELS_PATH not in fork.files
    assert MODELS_PATH in parent.files


def test_compute_context_at_equals_tracking_from_launch(create_host):
    transcript = index_steps(create_host, *[READ_MODEL, PRESERVING_COMPACTION, {"bash": "ls"}, COMPACTION] * 2)
    event_indexes = find_context_events(transcript)
    for index in range(len(transcript.steps)):
        expected = track_steps(transcript.steps[: index + 1])
        assert compute_context_at(transcript, event_indexes, index).files == expected.files


@pytest.mark.parametrize("first_step", [READ_MODEL, {"read": MODELS_MD}, {"bash": f"cat {MODELS_MD}"}], ids=str)
@pytest.mark.parametrize(
    ("later_steps", "expected"),
    [
        ([], True),
        ([COMPACTION], False),
        ([PRESERVING_COMPACTION], True),
        ([{"bash": "ls"}, PRESERVING_COMPACTION], False),
    ],
    ids=["no compaction", "dropped", "preserved", "before preserved segment"],
)
def test_deliver_replay_and_why_agree_on_context(create_host, first_step, later_steps, expected):
    host = create_shop_host(create_host)
    write_session(host, first_step, *later_steps)
    event = {"transcript_path": TRANSCRIPT_PATH, "cwd": REPO, "tool_name": "Bash"}
    injected_context = host.run(
        "deliver", stdin=json.dumps(event | {"tool_input": {"command": "ls app/models"}})
    ).stdout
    write_session(host, first_step, *later_steps, build_heredoc_step("app/models/tea.rb"))
    misses = host.run("replay", "--json").json["misses"]
    events = host.run("why", MODELS_MD, "--session", "latest", "--json").json["events"]
    is_in_context = {"deliver": not injected_context, "replay": not misses, "why": events[-1]["what"] != "dropped"}
    assert is_in_context == dict.fromkeys(is_in_context, expected)
