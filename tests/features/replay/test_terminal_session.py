"""Interactive sessions of the real Claude Code. The requests to the mock API are the reference for the misses."""

import pytest

from tests.claude.transcripts.samples import MODELS_MD, SHOP_FILES, build_heredoc_step
from tests.support.fake_host import REPO
from tools.conformance.recorder.releases import VERSION
from tools.conformance.recorder.sandbox import run_in_sandbox
from tools.conformance.recorder.terminal import ENTER, UP_ARROW

pytestmark = pytest.mark.real_claude

WRITE, READ = build_heredoc_step("app/models/tea.rb"), {"read": "app/models/order.rb"}
DELEGATE = {"tool": "Agent", "input": {"subagent_type": "general-purpose", "description": "Tea", "prompt": "Brew tea"}}
OTHER_PATHS = [f"lib/{number}.rb" for number in range(6)]  # A compaction restores only the last five files.
FILES = {
    **SHOP_FILES,
    **dict.fromkeys(OTHER_PATHS, "x"),
    "wait.sh": "until [ -e /tmp/go ]; do sleep 0.1; done",
    ".claude/settings.json": {"json": {"permissions": {"allow": ["Bash(sh wait.sh)", "Bash(cat *)", "Edit(app/**)"]}}},
}
TURNS = {
    "Reset it": [{"bash": "make reset"}],
    "Wait for me": [{"bash": "sh wait.sh"}],
    "Also add tea": [WRITE],
    "Delegate it": [READ, DELEGATE],
    "Brew tea": [WRITE],
    "Fill the window": [{"read": path} for path in OTHER_PATHS],
    "After the summary": [WRITE],
    "Start afresh": [WRITE, READ],
    "Carry on": [WRITE],
}
# The selection wraps around to the last option, which is No.
ANSWER_NO = [{"screen": "Do you want to proceed"}, {"keys": UP_ARROW}, {"keys": ENTER}, {"screen": "Interrupted"}]
QUEUE_PROMPT = [{"screen": "wait.sh"}, {"type": "Also add tea"}, {"screen": "queued"}, {"touch": "/tmp/go"}]


def build_turn_actions(prompt):
    return [{"type": prompt}, {"done": prompt}]


FIRST_LAUNCH = [
    {"type": "Reset it"},
    *ANSWER_NO,
    {"type": "Wait for me"},
    *QUEUE_PROMPT,
    {"done": "Also add tea"},
    *build_turn_actions("Delegate it"),
    {"screen": "Summarized"},  # The model's answer to the notification that the subagent has finished.
    *build_turn_actions("Fill the window"),
    {"type": "/compact"},
    {"screen": "Compacted"},
    *build_turn_actions("After the summary"),
    {"type": "/clear"},
    *build_turn_actions("Start afresh"),
]
SECOND_LAUNCH = [
    {"type": "/resume"},
    {"screen": "Resume session"},
    {"keys": ENTER},
    {"screen": "Finished"},
    *build_turn_actions("Carry on"),
]


@pytest.fixture(scope="module")
def recording():
    """Record once, while npm can still read its settings in the real home directory."""
    case = {"files": FILES, "turns": TURNS, "launches": [FIRST_LAUNCH, SECOND_LAUNCH]}
    output = run_in_sandbox("tests.features.replay.in_terminal", case, VERSION)
    return output | {"replays": [replay for replay in output["replays"] if replay["calls"]]}


def iter_calls(conversation):
    for step in conversation["steps"]:
        if "tool" in step:
            yield step
        if "subagent" in step:
            yield from iter_calls(step["subagent"])


def list_steps(conversation):
    return [step.get("tool") or step["summary"] for step in conversation["steps"]]


def test_every_call_is_replayed_once(recording):
    call_ids = [call["tool_use_id"] for replay in recording["replays"] for call in iter_calls(replay)]
    assert sorted(call_ids) == sorted(recording["contexts"])


def test_queued_prompt_and_compaction_are_steps(recording):
    assert list_steps(recording["replays"][0]) == [
        *("Bash", "Wait for me", "Bash", "Also add tea", "Bash", "Delegate it", "Read", "Agent"),
        *("Fill the window", *["Read"] * len(OTHER_PATHS), "by /compact", "Bash"),
    ]


def test_clear_starts_session_that_resume_continues(recording):
    _, replay = recording["replays"]
    assert (replay["title"], list_steps(replay)) == ("Start afresh", ["Bash", "Read", "Carry on", "Bash"])


def test_call_answered_no_is_refused_and_gets_no_rule(recording):
    call = recording["replays"][0]["steps"][0]
    assert (call["decision"], call["answer"]) == ("ask", "refused")
    assert [(item["command"], item["rules"]) for item in recording["prompting"]["commands"]] == [("make reset", [])]


def test_background_subagent_is_linked_to_its_call(recording):
    (subagent,) = [call["subagent"] for call in iter_calls(recording["replays"][0]) if call["tool"] == "Agent"]
    assert (subagent["background"], list_steps(subagent)) == (True, ["Bash"])


def test_misses_are_the_changes_whose_request_lacked_the_file(recording):
    kinds_and_agents = []
    for replay in recording["replays"]:
        expected_steps = [
            call["step"]
            for call in iter_calls(replay)
            if call["changed"] and SHOP_FILES[MODELS_MD] not in recording["contexts"][call["tool_use_id"]]
        ]
        assert [(miss["file"], miss["step"]) for miss in replay["misses"]] == [
            (f"{REPO}/{MODELS_MD}", step) for step in expected_steps
        ]
        kinds_and_agents += [(miss["kind"], miss["lane"]) for miss in replay["misses"]]
    assert kinds_and_agents == [("late", "main"), ("never", "general-purpose"), ("dropped", "main"), ("late", "main")]
