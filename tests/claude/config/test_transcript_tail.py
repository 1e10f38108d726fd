from tests.claude.transcripts.samples import AFTER_SESSIONS, BEFORE_SESSIONS, build_prompt, set_mtime, write_records

PROJECT_DIRECTORY = "/home/dev/.claude/projects/-home-dev-repo"


def test_latest_session_is_chosen_by_timestamp_not_mtime(create_host):
    host = create_host()
    old_prompt = build_prompt(version="2.1.240", timestamp="2026-03-01T09:00:00.000Z")
    old_path = write_records(host, old_prompt, path=f"{PROJECT_DIRECTORY}/old.jsonl")
    bookkeeping = {"type": "file-history-snapshot", "snapshot": {"version": "9.9.9", "text": "x" * 20_000}}
    new_path = write_records(host, build_prompt(version="2.1.300"), bookkeeping, path=f"{PROJECT_DIRECTORY}/new.jsonl")
    set_mtime(host, AFTER_SESSIONS, old_path)
    set_mtime(host, BEFORE_SESSIONS, new_path)
    assert host.config.version == (2, 1, 300)
    assert host.run("replay", "--json").json["id"] == "new"
