import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.claude.transcripts.session import StepKind
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from tests.claude.transcripts.samples import (
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_call,
    build_heredoc_step,
    build_prompt,
    build_record,
    build_result,
    create_shop_host,
    encode_records,
    index_records,
    read_session,
    write_records,
    write_session,
)

MINIMAL_RECORDS = [build_prompt(), build_call("a"), build_result("a")]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "path", "content"]), inner),
    max_leaves=4,
)


def list_step_kinds(transcript):
    return [step.kind for step in transcript.steps]


@pytest.fixture
def sample_transcript(create_host):
    """A host, and the lines of a transcript that has a step of each kind."""
    host = create_shop_host(create_host)
    hooked_step = build_heredoc_step("db/a.rb") | {
        "hook": {"command": "c", "delivers": [".claude/rules/migrations.md"]}
    }
    steps = [READ_MODEL, hooked_step, {"compact": "auto", "keeps_last": True}, {"skill": "s"}, {"say": "Done"}]
    return host, host.get_path(write_session(host, *steps, title="Tea", skills=["s"])).read_bytes().splitlines(
        keepends=True
    )


def test_reader_skips_unknown_records_and_blank_lines(create_host):
    transcript = index_records(create_host, {"type": "new-thing", "message": 3}, b"\n", *MINIMAL_RECORDS, b" \r\n")
    assert (list_step_kinds(transcript), transcript.malformed_line_count, transcript.has_partial_line) == (
        [StepKind.LAUNCH, StepKind.PROMPT, StepKind.TOOL_CALL],
        0,
        False,
    )


@pytest.mark.parametrize(
    "line",
    [b"{not json\n", b"[1]\n", b"\0\xff\n", b'{"type":"user","message":3}\n', b"[" * 10**5 + b"\n"],
    ids=range(5),
)
def test_reader_counts_malformed_line_and_continues(create_host, line):
    transcript = index_records(create_host, MINIMAL_RECORDS[0], line, *MINIMAL_RECORDS[1:])
    assert (
        transcript.malformed_line_count,
        transcript.malformed_line_numbers,
        transcript.steps[-1].outcome.was_executed,
    ) == (
        1,
        [2],
        True,
    )


def test_reader_counts_oversized_line_once(create_host, monkeypatch):
    monkeypatch.setattr("ctxbench.claude.transcripts.reader.MAX_LINE_BYTES", 2000)
    monkeypatch.setattr("ctxbench.claude.transcripts.reader.SLICE_BYTES", 1000)
    transcript = index_records(create_host, build_prompt("x" * 9000), b"{\n", *MINIMAL_RECORDS)
    assert (transcript.malformed_line_numbers, list_step_kinds(transcript)[-1]) == ([1, 2], StepKind.TOOL_CALL)


def test_reader_resumes_partial_last_line(create_host):
    host, expected = create_host(), encode_records(*MINIMAL_RECORDS)
    reader = SessionReader(host.config.files, write_records(host, expected[:-20]))
    list(reader.read())
    transcript = reader.session.main
    assert (
        transcript.has_partial_line,
        transcript.malformed_line_count,
        transcript.steps[-1].outcome.was_executed,
    ) == (True, 0, False)
    write_records(host, expected)
    list(reader.read())
    assert (
        transcript.has_partial_line,
        transcript.malformed_line_count,
        transcript.steps[-1].outcome.was_executed,
    ) == (False, 0, True)


@pytest.mark.parametrize(
    ("raw_text", "expected"),
    [
        (rb"a\ud83d", "a\ufffd"),
        (rb"\udc00\ud83d\ude00", "\ufffd😀"),
        (rb"\\ud83d\ud83d", "\\ud83d\ufffd"),
        (b"\xe9", "\ufffd"),
    ],
)
def test_reader_replaces_lone_surrogates_and_invalid_utf8(create_host, raw_text, expected):
    host = create_host()
    transcript = read_session(
        host, write_records(host, encode_records(build_prompt("TEXT")).replace(b"TEXT", raw_text))
    ).main
    with TranscriptTextReader(host.config.files, TRANSCRIPT_PATH) as text_reader:
        assert (transcript.malformed_line_count, text_reader.read_message(transcript.steps[1])) == (0, expected)


def test_reader_accepts_byte_order_mark_and_crlf(create_host):
    transcript = index_records(create_host, b"\xef\xbb\xbf" + encode_records(*MINIMAL_RECORDS).replace(b"\n", b"\r\n"))
    assert (list_step_kinds(transcript), transcript.malformed_line_count) == (
        list_step_kinds(index_records(create_host, *MINIMAL_RECORDS)),
        0,
    )


def test_reader_counts_final_usage_of_each_message(create_host):
    early, final = ({"input_tokens": 5, "cache_read_input_tokens": 100, "output_tokens": n} for n in (1, 40))
    blocks = [
        build_call("a", message_id="m", usage=early),
        build_result("a"),
        build_call("b", message_id="m", usage=final),
    ]
    transcript = index_records(create_host, build_prompt(), *blocks, build_call("c", usage=final))
    assert (transcript.tokens.total, transcript.tokens.output, transcript.steps[-1].context_tokens) == (290, 80, 105)


def test_reader_ignores_duplicate_records(create_host):
    duplicated_records = [
        build_prompt(),
        build_call("a", usage={"input_tokens": 7}),
        build_result("a"),
        build_call("b"),
    ] * 2
    transcript = index_records(create_host, *duplicated_records)
    assert (len(transcript.steps), transcript.tokens.total) == (4, 7)


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        (build_prompt([{"type": "text", "text": "Hi"}]), StepKind.PROMPT),
        (build_prompt("<command-message>x</command-message><command-name>/x</command-name>"), StepKind.PROMPT),
        (build_prompt("<task-notification>"), StepKind.NOTICE),
        (build_prompt("[Request interrupted by user]"), StepKind.NOTICE),
        (build_prompt("<bash-input>ls</bash-input>"), StepKind.NOTICE),
        (build_prompt("<local-command-stdout>"), None),
        (build_prompt("A skill's body", isMeta=True), None),
        (build_prompt("A summary", isCompactSummary=True), None),
        (build_record("system", subtype="compact_boundary"), StepKind.COMPACTION),
    ],
)
def test_reader_classifies_user_records(create_host, record, kind):
    assert list_step_kinds(index_records(create_host, *MINIMAL_RECORDS, record))[3:] == ([kind] if kind else [])


def test_incremental_read_equals_single_read(sample_transcript):
    host, lines = sample_transcript
    data, expected = b"".join(lines), to_builtins(read_session(host).main, enc_hook=list)

    @settings(max_examples=40)
    @given(st.lists(st.integers(0, len(data)), max_size=6))
    def check(split_offsets):
        reader = SessionReader(host.config.files.create_snapshot(), TRANSCRIPT_PATH)
        for offset in [*sorted(split_offsets), len(data)]:
            write_records(host, data[:offset])
            list(reader.read())
        assert to_builtins(reader.session.main, enc_hook=list) == expected

    check()


def test_garbage_line_changes_only_malformed_line_numbers(sample_transcript):
    host, lines = sample_transcript
    expected = host.run("replay", "--json").json

    @settings(max_examples=25)
    @given(st.integers(0, len(lines)), st.binary(max_size=30))
    def check(position, garbage):
        write_records(host, *lines[:position], b"!" + garbage.replace(b"\n", b"") + b"\n", *lines[position:])
        output = host.run("replay", "--json").json
        assert (output["steps"], output["broken_line_numbers"]) == (expected["steps"], [position + 1])

    check()


def iter_fields(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from iter_fields(value[key])


def test_replay_tolerates_arbitrary_field_values(sample_transcript):
    host, lines = sample_transcript

    @settings(max_examples=60)
    @given(st.randoms(use_true_random=False), st.lists(JSON_VALUES, min_size=1, max_size=8))
    def check(rng, values):
        records = [json.loads(line) for line in lines]
        for value in values:
            container, key = rng.choice(list(iter_fields(rng.choice(records))))
            container[key] = value
        write_records(host, *records)
        assert "Launch" in host.run("replay", TRANSCRIPT_PATH).stdout

    check()
