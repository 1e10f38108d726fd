import pytest

from ctxbench.claude.transcripts.session import (
    MAX_STEP_ATTACHMENT_COUNT,
    NoteKind,
    PermissionOutcome,
    RecordedLoadReason,
)
from tests.claude.transcripts.samples import (
    TRANSCRIPT_PATH,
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
from tests.support.fake_host import REPO


def list_loads(transcript):
    return [
        (index, load.path.removeprefix(f"{REPO}/"), load.reason)
        for index, step in enumerate(transcript.steps)
        for load in step.loads
    ]


def build_hook_context(name, call_id, *paths):
    text = [f"Contents of {REPO}/{path}:\n\ntext" for path in paths]
    return build_attachment("hook_additional_context", hookName=name, toolUseID=call_id, content=text)


def test_attachments_before_first_reply_belong_to_launch(create_host):
    files = build_attachment("instructions", files=[{"path": f"{REPO}/CLAUDE.md", "content": "t"}])
    transcript = index_records(
        create_host, build_prompt(), files, build_attachment("skill_listing", names=["ship"]), build_call("a")
    )
    assert (list_loads(transcript), transcript.steps[0].get_note_names(NoteKind.SKILLS_LISTED)) == (
        [(0, "CLAUDE.md", RecordedLoadReason.LAUNCH)],
        ["ship"],
    )


def test_parallel_loads_are_assigned_to_call_with_matching_path(create_host):
    calls = [
        build_read_call("a", "a/x.rb", message_id="m"),
        build_read_call("b", "b/x.ts", message_id="m"),
        build_result("b"),
        build_result("a"),
    ]
    rule, imported = (
        build_nested_load(".claude/rules/r.md", globs=["*.ts"]),
        build_nested_load("doc.md", parent=f"{REPO}/b/CLAUDE.md"),
    )
    transcript = index_records(
        create_host,
        build_prompt(),
        *calls,
        build_nested_load("a/CLAUDE.md"),
        build_nested_load("b/CLAUDE.md"),
        imported,
        rule,
    )
    assert list_loads(transcript) == [
        (2, "a/CLAUDE.md", RecordedLoadReason.FILE_ACCESS),
        (3, "b/CLAUDE.md", RecordedLoadReason.FILE_ACCESS),
        (3, "doc.md", RecordedLoadReason.IMPORT),
        (3, ".claude/rules/r.md", RecordedLoadReason.FILE_ACCESS),
    ]


def test_worktree_file_applies_only_to_its_own_directory(create_host):
    directory = ".claude/worktrees/fix/a"
    calls = [build_read_call("a", "b/x.rb", message_id="m"), build_read_call("b", f"{directory}/x.rb", message_id="m")]
    transcript = index_records(
        create_host,
        build_prompt(),
        *calls,
        build_result("a"),
        build_result("b"),
        build_nested_load(f"{directory}/CLAUDE.md"),
    )
    assert list_loads(transcript) == [(3, f"{directory}/CLAUDE.md", RecordedLoadReason.FILE_ACCESS)]


def test_nested_agents_md_is_not_attributed_to_hook(create_host):
    built_in_context, hook_context = (
        build_hook_context("tool.call", "a-context", "a/AGENTS.md", "a/doc.md"),
        build_hook_context("PostToolUse:Read", "a", "b.md"),
    )
    transcript = index_records(
        create_host, build_prompt(), build_read_call("a", "a/x.rb"), build_result("a"), built_in_context, hook_context
    )
    assert list_loads(transcript) == [
        (2, "a/AGENTS.md", RecordedLoadReason.FILE_ACCESS),
        (2, "a/doc.md", RecordedLoadReason.IMPORT),
        (2, "b.md", RecordedLoadReason.HOOK),
    ]
    assert transcript.steps[2].get_note_names(NoteKind.HOOK_CONTEXT) == ["PostToolUse:Read"]


def test_load_after_later_prompt_is_mention(create_host):
    transcript = index_records(
        create_host,
        build_prompt(),
        build_call("a"),
        build_result("a"),
        build_prompt("See @a/x.rb"),
        build_nested_load("a/CLAUDE.md"),
    )
    assert list_loads(transcript) == [(3, "a/CLAUDE.md", RecordedLoadReason.MENTION)]


def test_load_after_next_call_can_be_restored_by_compaction(create_host):
    boundary, file_reference = (
        build_record("system", subtype="compact_boundary"),
        build_attachment("compact_file_reference", filename=f"{REPO}/b/x.rb"),
    )
    transcript = index_records(
        create_host,
        build_prompt(),
        boundary,
        file_reference,
        build_nested_load("a/CLAUDE.md"),
        build_call("a"),
        build_result("a"),
        build_nested_load("b/CLAUDE.md"),
    )
    assert list_loads(transcript) == [
        (2, "a/CLAUDE.md", RecordedLoadReason.RESTORED),
        (3, "b/CLAUDE.md", RecordedLoadReason.RESTORED),
    ]


def test_loads_per_step_are_limited(create_host):
    transcript = index_records(
        create_host, build_prompt(), build_attachment("instructions", files=[{"path": "/a.md"}] * 50_000)
    )
    assert len(transcript.steps[0].loads) == MAX_STEP_ATTACHMENT_COUNT


def test_windows_paths_are_normalized(create_host):
    memory = build_attachment("nested_memory", path="C:\\shop\\a\\CLAUDE.md", content={"content": "t"})
    transcript = index_records(create_host, build_prompt(cwd="C:\\shop"), build_call("a"), build_result("a"), memory)
    assert transcript.steps[2].loads[0].path == f"{transcript.launch_directory}/a/CLAUDE.md"


def build_decision_fields(decision, source, **fields):
    return {"permissionDecision": {"decision": decision, "source": source, **fields}}


@pytest.mark.parametrize(
    ("error", "fields", "expected"),
    [
        ("", build_decision_fields("accept", "config"), PermissionOutcome.ALLOWED),
        ("", build_decision_fields("accept", "user_permanent", reasonType="rule"), PermissionOutcome.ALLOWED),
        ("", build_decision_fields("accept", "user_permanent"), PermissionOutcome.APPROVED),
        ("", build_decision_fields("accept", "user_temporary"), PermissionOutcome.APPROVED),
        ("Exit code 1", build_decision_fields("accept", "config"), PermissionOutcome.ALLOWED),
        ("No", build_decision_fields("reject", "user_reject", reasonType="rule"), PermissionOutcome.DENIED),
        ("No", build_decision_fields("reject", "user_reject"), PermissionOutcome.REFUSED),
        ("No", build_decision_fields("reject", "hook"), PermissionOutcome.DENIED),
        ("No", {"toolDenialKind": "user-rejected"}, PermissionOutcome.REFUSED),
        ("No", {"toolCallEnded": "target_unavailable"}, PermissionOutcome.DENIED),
        ("Agent type 'x' has been denied", build_decision_fields("accept", "config"), PermissionOutcome.DENIED),
        ("A bad input", {}, PermissionOutcome.INVALID),
        ("It has been denied", {}, PermissionOutcome.DENIED),
        ("Exit code 1\nIt has been denied", {}, PermissionOutcome.RAN),
        ("", {}, PermissionOutcome.RAN),
    ],
)
def test_permission_outcome_is_parsed_from_result(create_host, error, fields, expected):
    assert (
        index_records(create_host, build_call("a"), build_result("a", error, bool(error), **fields))
        .steps[1]
        .outcome.permission
        is expected
    )


@pytest.mark.parametrize(
    ("error", "expected"), [("No route", PermissionOutcome.RAN), ("<tool_use_error>No url", PermissionOutcome.INVALID)]
)
def test_legacy_error_text_distinguishes_failed_from_invalid_call(create_host, error, expected):
    transcript = index_records(
        create_host, build_call("a", "WebFetch"), build_result("a", error, True, version="2.1.240")
    )
    assert transcript.steps[1].outcome.permission is expected


@pytest.mark.parametrize(
    "result_record",
    [
        build_result("a", toolUseResult={"timedOutAfterMs": 5}),
        build_result("a", "Exit code 143\nCommand timed out", True),
    ],
)
def test_timeout_is_distinguished_from_failure(create_host, result_record):
    assert index_records(create_host, build_call("a"), result_record).steps[1].outcome.timed_out


def test_fork_is_linked_to_its_call_and_skips_copied_records(create_host):
    host, fork = create_host(), TRANSCRIPT_PATH.removesuffix(".jsonl") + "/subagents/agent-f"
    spawn = build_call("a", "Agent", {"subagent_type": "fork"}, usage={"input_tokens": 50})
    host.write({f"{fork}.meta.json": {"json": {"toolUseId": "a", "isFork": True}}})
    write_records(host, {"type": "fork-context-ref"}, spawn, build_result("a"), build_call("b"), path=f"{fork}.jsonl")
    session = read_session(host, write_records(host, build_prompt(), spawn, build_result("a")))
    (transcript,) = session.subagents
    assert session.group_subagents_by_parent() == {(session.main, 2): [transcript]}
    assert ([step.name for step in transcript.steps], transcript.tokens.total) == (["", "Bash"], 0)


def test_legacy_subagent_is_found_beside_main_transcript(create_host):
    host = create_host()
    write_records(host, build_call("b", sessionId="old", isSidechain=True), path="/logs/agent-1.jsonl")
    write_records(host, build_call("c", sessionId="other", isSidechain=True), path="/logs/agent-2.jsonl")
    assert [
        transcript.agent_id
        for transcript in read_session(host, write_records(host, build_prompt(), path="/logs/old.jsonl")).subagents
    ] == ["1"]
