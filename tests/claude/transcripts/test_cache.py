import os
import stat

import pytest

from tests.claude.transcripts.samples import (
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_prompt,
    create_shop_host,
    encode_records,
    write_session,
)

CACHE_DIRECTORY = "~/.cache/ctxbench"


@pytest.fixture
def host(create_host):
    host = create_shop_host(create_host)
    write_session(host, READ_MODEL, {"prompt": "PRIVATE words"}, {"bash": "echo PRIVATE"}, title="PRIVATE title")
    return host


def list_cache_entries(host, directory=CACHE_DIRECTORY):
    return [path for path in host.get_path(directory).rglob("*") if path.is_file()]


def test_cached_summary_avoids_reading_transcript(host, monkeypatch):
    first = host.run("sessions", "--json").json
    monkeypatch.delattr("ctxbench.claude.transcripts.reader.SessionReader.read")
    assert host.run("sessions", "--json").json == first


def test_cache_is_invalidated_when_transcript_grows(host):
    host.run("sessions")
    with host.get_path(TRANSCRIPT_PATH).open("ab") as transcript_file:
        transcript_file.write(encode_records(build_prompt()))
    assert host.run("sessions", "--json").json["sessions"][0]["prompts"] == 3


def test_cache_is_private_and_has_no_conversation_text(host):
    host.run("sessions", "--misses")
    (entry,) = list_cache_entries(host)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (entry, entry.parent, host.get_path(CACHE_DIRECTORY))]
    assert modes == [0o600, 0o700, 0o700]
    assert not any(words in entry.read_bytes() for words in (b"PRIVATE", b"Go on", b"cents"))


@pytest.mark.parametrize(
    "corrupt",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-9] + b"\x01" + data[-8:], lambda data: b"\xdd" * 99],
)
def test_corrupt_cache_entry_is_ignored(host, corrupt):
    first = host.run("sessions", "--json")
    for entry in list_cache_entries(host):
        entry.write_bytes(corrupt(entry.read_bytes()))
    assert host.run("sessions", "--json") == first


def test_named_pipe_as_cache_entry_does_not_block(host):
    first = host.run("sessions", "--json")
    (entry,) = list_cache_entries(host)
    entry.unlink()
    os.mkfifo(entry)
    assert host.run("sessions", "--json") == first


def test_unwritable_cache_directory_is_ignored(host):
    host.write({"~/.cache": "A file, so that not even root can create the directory."})
    command_result = host.run("sessions")
    assert (command_result.exit_code, command_result.stderr, "PRIVATE title" in command_result.stdout) == (0, "", True)


def test_cache_directory_follows_xdg_cache_home(host):
    host.variables["XDG_CACHE_HOME"] = "/var/mine"
    host.run("sessions")
    assert (len(list_cache_entries(host, "/var/mine/ctxbench")), list_cache_entries(host)) == (1, [])


def test_session_commands_do_not_modify_transcripts_or_repository(host):
    def snapshot_mtimes():
        return {
            path: path.stat().st_mtime_ns
            for directory in (".", "~/.claude")
            for path in host.get_path(directory).rglob("*")
        }

    before = snapshot_mtimes()
    assert [host.run(*words).exit_code for words in (["sessions"], ["sessions", "--misses"], ["replay"])] == [0, 0, 0]
    assert snapshot_mtimes() == before
