"""Builders of test transcripts: from the demo's script format, or record by record."""

import json
import os
from datetime import datetime
from itertools import count

from ctxbench.claude.transcripts.reader import SessionReader
from ctxbench.features.demo.transcripts import write_transcript
from tests.support.fake_host import REPO

BEFORE_SESSIONS = "2026-01-01T00:00:00Z"
AFTER_SESSIONS = "2026-12-01T00:00:00Z"
SESSION_ID = "3f2a0000-0000-4000-8000-000000000001"
TRANSCRIPT_PATH = f"/home/dev/.claude/projects/-home-dev-repo/{SESSION_ID}.jsonl"
MODELS_MD = "app/models/CLAUDE.md"
MIGRATIONS_RULE = ".claude/rules/migrations.md"
SHOP_FILES = {
    "CLAUDE.md": "This is a shop that sells tea.",
    MODELS_MD: "Keep money in whole cents, never floats.",
    "app/models/order.rb": "x",
    MIGRATIONS_RULE: "---\npaths: db/**\n---\nBuild every index concurrently.",
    "db/schema.rb": "x",
    "lib/tax.rb": "x",
}
READ_MODEL = {"read": "app/models/order.rb", "loads": [MODELS_MD]}

_record_numbers = count()


def create_shop_host(create_host, files=None, **options):
    """Return a host with `SHOP_FILES` and `files`, all older than any scripted session."""
    host = create_host(SHOP_FILES | (files or {}), **options)
    set_mtime(host, BEFORE_SESSIONS)
    return host


def set_mtime(host, timestamp, *paths):
    """Set the modification time of `paths`, or else of every file of `host`, to the ISO 8601 `timestamp`."""
    seconds = datetime.fromisoformat(timestamp).timestamp()
    for path in map(host.get_path, paths) if paths else host.root.rglob("*"):
        os.utime(path, (seconds, seconds), follow_symlinks=os.utime not in os.supports_follow_symlinks)


def build_heredoc_step(path):
    return {"bash": f"cat > {path} <<'EOF'\nx\nEOF"}


def write_session(host, *steps, directory=None, **script_fields):
    """Write a session with a launch, a prompt and `steps`, which are numbered from 3. Return its path on `host`."""

    def read_instruction(path):
        return host.get_path(path).read_text() if host.get_path(path).is_file() else SHOP_FILES[MODELS_MD]

    script = {"id": SESSION_ID, "cwd": REPO, "launch": ["CLAUDE.md"], "steps": [{"prompt": "Go on"}, *steps]}
    script |= script_fields
    directory = directory or host.config.get_project_data_directory(script["cwd"])
    write_transcript(host.get_path(directory), script, read_instruction)
    return f"{directory}/{script['id']}.jsonl"


def build_record(record_type, **fields):
    identity = {"uuid": f"u{next(_record_numbers)}", "timestamp": "2026-09-01T09:00:00.000Z"}
    return {"type": record_type, **identity, "cwd": REPO, "version": "2.1.358", **fields}


def build_prompt(text="Go on", **fields):
    return build_record("user", message={"content": text}, **fields)


def build_call(call_id, tool="Bash", tool_input=None, message_id=None, usage=None, **fields):
    block = {"type": "tool_use", "id": call_id, "name": tool, "input": tool_input or {"command": "ls"}}
    message = {"id": message_id or f"m{call_id}", "content": [block], "usage": usage}
    return build_record("assistant", message=message, **fields)


def build_read_call(call_id, path, **fields):
    return build_call(call_id, "Read", {"file_path": f"{REPO}/{path}"}, **fields)


def build_result(call_id, text="", is_error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": is_error}
    return build_record("user", message={"content": [block]}, **fields)


def build_attachment(attachment_type, **fields):
    return build_record("attachment", attachment={"type": attachment_type, **fields})


def build_nested_load(path, **fields):
    content = {"path": f"{REPO}/{path}", "content": "t", **fields}
    return build_attachment("nested_memory", path=f"{REPO}/{path}", content=content)


def encode_records(*records):
    """Return `records` as JSON lines. An item of type bytes is included unchanged."""
    return b"".join(record if isinstance(record, bytes) else json.dumps(record).encode() + b"\n" for record in records)


def write_records(host, *records, path=TRANSCRIPT_PATH):
    """Write `records` as the transcript at `path`, and return `path`."""
    host.get_path(path).parent.mkdir(parents=True, exist_ok=True)
    host.get_path(path).write_bytes(encode_records(*records))
    return path


def read_session(host, path=TRANSCRIPT_PATH):
    reader = SessionReader(host.config.files.create_snapshot(), path)
    list(reader.read())
    return reader.session


def index_records(create_host, *records):
    """Return the main transcript of a session that consists of `records`."""
    host = create_host()
    return read_session(host, write_records(host, *records)).main
