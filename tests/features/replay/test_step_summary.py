import pytest

from tests.claude.transcripts.samples import (
    TRANSCRIPT_PATH,
    build_call,
    build_prompt,
    build_result,
    create_shop_host,
    write_records,
)

IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}


def build_todos(*statuses):
    return {"todos": [{"content": f"Item {index}", "status": status} for index, status in enumerate(statuses)]}


def read_last_summary(create_host, *records):
    host = create_shop_host(create_host)
    write_records(host, build_prompt(), *records)
    return host.run("replay", TRANSCRIPT_PATH, "--json").json["steps"][-1]["summary"]


@pytest.mark.parametrize(
    ("tool", "tool_input", "expected"),
    [
        ("TodoWrite", build_todos("completed", "pending", "in_progress"), "1 of 3 done · now: Item 2"),
        ("TodoWrite", build_todos("completed", "pending"), "1 of 2 done · next: Item 1"),
        ("TodoWrite", build_todos(), "clears the list"),
        ("TodoWrite", {"todos": [3]}, "todos: [3]"),
        ("SendMessage", {"to": "kim", "summary": "rebase", "message": "Please rebase."}, "to kim: rebase"),
        ("SendMessage", {"to": "kim", "message": {"type": "shutdown_request"}}, "to kim: shutdown request"),
        ("AskUserQuestion", {"questions": [{"question": "Tea?"}, {"question": "Milk?"}]}, "2 questions · Tea?"),
        ("TaskUpdate", {"taskId": "7", "owner": "kim", "addBlocks": ["8"]}, "#7 · assigned to kim · blocks #8"),
        ("mcp__shop__refund", {"order": 12}, "order: 12"),
    ],
)
def test_call_summary_describes_structured_input(create_host, tool, tool_input, expected):
    assert read_last_summary(create_host, build_call("a", tool, tool_input)) == expected


def test_task_update_names_latest_task_with_its_id(create_host):
    records = []
    for minute, subject in enumerate(("Old list", "Add tea")):
        timestamp = f"2026-09-01T09:0{minute}:00Z"
        records.append(build_call(subject, "TaskCreate", {"subject": subject}, timestamp=timestamp))
        records.append(build_result(subject, f"Task #1 created successfully: {subject}"))
    update = build_call("u", "TaskUpdate", {"taskId": "1", "status": "in_progress"}, timestamp="2026-09-01T09:05:00Z")
    assert read_last_summary(create_host, *records, update) == "#1 Add tea · in progress"


def test_task_output_names_background_command(create_host):
    start = build_call("a", "Bash", {"command": "npm run dev", "run_in_background": True})
    result = build_result("a", "Running in background with ID: b1", toolUseResult={"backgroundTaskId": "b1"})
    assert (
        read_last_summary(create_host, start, result, build_call("b", "TaskOutput", {"task_id": "b1"})) == "npm run dev"
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ([IMAGE], "[PNG image]"),
        ([IMAGE, {"type": "text", "text": "Why red?"}], "[PNG image] Why red?"),
        ('<teammate-message teammate_id="kim" color="red">\nDone.\n</teammate-message>', "From kim: Done."),
    ],
)
def test_prompt_summary_describes_images_and_teammate_messages(create_host, content, expected):
    assert read_last_summary(create_host, build_prompt(content)) == expected
