"""The tokens that each step of a replay added."""

from tests.claude.transcripts.samples import build_call, build_prompt, build_record, build_result, write_records


def build_step(call_id, window_tokens, result="", message_id=None):
    call = build_call(call_id, usage={"input_tokens": window_tokens}, message_id=message_id)
    return call, build_result(call_id, result)


def list_added_tokens(host, *records):
    path = write_records(host, build_prompt(), *records)
    return [step["added_tokens"] for step in host.run("replay", path, "--json").json["steps"]]


def test_growth_belongs_to_the_call_before_the_larger_request(create_host):
    host = create_host()
    records = [*build_step("a", 64_000), *build_step("b", 65_000), *build_step("c", 123_000)]
    assert list_added_tokens(host, *records) == [1000, 58_000, None]
    assert "step 4, +58.0k tokens" in host.run("replay").text


def test_parallel_calls_share_the_growth_by_size(create_host):
    records = [*build_step("a", 1000, "x", "m"), *build_step("b", 1000, "x" * 9000, "m"), *build_step("c", 4000)]
    small_share, large_share, _ = list_added_tokens(create_host(), *records)
    assert small_share + large_share == 3000
    assert large_share > 2900


def test_growth_across_a_compaction_is_unknown(create_host):
    compaction = build_record("system", subtype="compact_boundary", compactMetadata={"postTokens": 2000})
    records = [*build_step("a", 1000), compaction, *build_step("b", 9000), *build_step("c", 9500)]
    assert list_added_tokens(create_host(), *records) == [None, 500, None]
