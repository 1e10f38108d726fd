"""Large, seeded transcripts with the record shapes, sizes and mix of calls of real ones."""

import json
import os
import random
import re
import subprocess
import uuid
from datetime import UTC, datetime, timedelta

from ctxbench.features.demo.example import write_file_tree

AREAS = [f"app/area{number}" for number in range(40)]
FILES = [f"{area}/part{part}/file{number}.rb" for area in AREAS for part in range(5) for number in range(10)]
WORDS = "def end return order total invoice customer price tax if else nil self each map save find where é".split()
COMMANDS = (
    "git status",
    "git diff {path}",
    "git log --oneline -{number}",
    "ls -la {directory}",
    "grep -rn '{word}' {directory} | head -{number}",
    "sed -n '{number},200p' {path}",
    "bundle exec rspec {path} 2>&1 | tail -{number}",
    "bundle exec rubocop {path}",
    "cd {directory} && wc -l *.rb",
    "git add {path} && git commit -m 'Fix {word} {number}'",
    "cat > {path} <<'EOF'\n{text}\nEOF",
    "sed -i 's/{word}/x{number}/' {path}",
)
TOOLS = ["Read"] * 7 + ["Bash"] * 7 + ["Edit"] * 4 + ["Write", "Grep"]
COMPACTION_TOKEN_COUNT = 180_000
WRITTEN_AT = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
GIT_VARIABLES = {"PATH": os.environ.get("PATH", "")} | {
    f"GIT_{role}_{name}": value
    for role in ("AUTHOR", "COMMITTER")
    for name, value in (("NAME", "Shop"), ("EMAIL", "shop@example.com"), ("DATE", "2026-01-01T00:00:00Z"))
}


def get_repository_files():
    nested = {f"{area}/CLAUDE.md": f"Rules for {area}.\n" * 20 for area in AREAS[::2]}
    rules = {f".claude/rules/part{n}.md": f'---\npaths: "**/part{n}/*.rb"\n---\nKeep it short.' for n in range(3)}
    settings = {"json": {"permissions": {"allow": ["Bash(bundle exec rubocop *)"], "defaultMode": "default"}}}
    return {"CLAUDE.md": "A shop.", ".claude/settings.json": settings, **nested, **rules, **dict.fromkeys(FILES, "x")}


def write_project(directory, sessions, size):
    """Write `repo` in `directory`, and `profile` with `sessions` transcripts of `size` bytes that are newer than it."""
    repository = directory / "repo"
    write_file_tree(repository, "/", get_repository_files())
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add the shop"]):
        subprocess.run(["git", *arguments], cwd=repository, env=GIT_VARIABLES, check=True, capture_output=True)
    for path in repository.rglob("*"):
        os.utime(path, (WRITTEN_AT, WRITTEN_AT))
    for seed in range(sessions):
        write_transcript(
            directory / "profile/projects" / re.sub("[^A-Za-z0-9]", "-", str(repository)), repository, size, seed
        )


def write_transcript(directory, repository, size, seed=0):
    """Write one transcript of about `size` bytes, of a session started in `repository`, and return its path."""
    directory.mkdir(parents=True, exist_ok=True)
    session = _SessionGenerator(str(repository), random.Random(seed))
    path = directory / f"{session.id}.jsonl"
    with path.open("wb") as output_file:
        while output_file.tell() < size:
            for record in session.generate_turn():
                output_file.write(json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode() + b"\n")
    return path


class _SessionGenerator:
    def __init__(self, repository, rng):
        self.repository, self.rng = repository, rng
        self.id, self.last_uuid = self.generate_id(), None
        self.clock = datetime(2026, 9, 1, tzinfo=UTC) + timedelta(hours=rng.randrange(500))
        self.context_tokens, self.loaded_files = 0, set()
        self.prose = "\n".join("  " + " ".join(rng.choices([*WORDS, '"x"'], k=7)) for _ in range(2000))

    def generate_id(self):
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))

    def generate_text(self, typical_length):
        length = min(int(self.rng.lognormvariate(0, 1) * typical_length * 0.6) + 1, 40_000)
        start = self.rng.randrange(len(self.prose) - length)
        self.context_tokens += length // 4
        return self.prose[start : start + length]

    def build_record(self, kind, **body):
        parent, self.last_uuid = self.last_uuid, self.generate_id()
        self.clock += timedelta(seconds=1)
        identity = {
            "uuid": self.last_uuid,
            "timestamp": self.clock.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
            "userType": "external",
        }
        session_fields = {"cwd": self.repository, "sessionId": self.id, "version": "2.1.358", "gitBranch": "main"}
        return {
            "parentUuid": parent,
            "isSidechain": False,
            **body,
            "type": kind,
            **identity,
            "entrypoint": "cli",
            **session_fields,
        }

    def generate_turn(self):
        if self.context_tokens > COMPACTION_TOKEN_COUNT:
            yield self.build_record("system", subtype="compact_boundary", compactMetadata={"trigger": "auto"})
            self.context_tokens, self.loaded_files = 0, set()
        yield self.build_record(
            "user", message={"role": "user", "content": self.generate_text(200)}, origin={"kind": "human"}
        )
        if self.context_tokens < 15_000:
            files = [{"path": f"{self.repository}/CLAUDE.md", "type": "Project", "content": "A shop."}]
            yield self.build_record("attachment", attachment={"type": "instructions", "files": files})
            yield self.build_record(
                "attachment", attachment={"type": "prompt_snapshot", "systemPrompt": [self.prose[:60_000]]}
            )
            self.context_tokens += 15_000
        area = self.rng.choice(AREAS)
        for _ in range(self.rng.randint(3, 25)):
            yield from self.generate_call(f"{area}/part{self.rng.randrange(5)}/file{self.rng.randrange(10)}.rb")
        yield from self.generate_message([{"type": "text", "text": self.generate_text(600)}])

    def generate_message(self, blocks):
        hashes = [f"{self.rng.getrandbits(256):064x}" for _ in range(12)]
        yield {"type": "api-request", "sessionId": self.id, "id": self.generate_id(), "tail": hashes}
        usage = {"input_tokens": 3, "cache_creation_input_tokens": 900, "cache_read_input_tokens": self.context_tokens}
        usage |= {"output_tokens": 150, "server_tool_use": {"web_search_requests": 0}, "service_tier": "standard"}
        head = {"id": f"msg_{self.rng.getrandbits(96):024x}", "type": "message", "role": "assistant"}
        for block in blocks:
            message = {**head, "model": "claude-opus-4-1", "content": [block], "usage": usage}
            yield self.build_record("assistant", message=message, requestId=f"req_{head['id']}")

    def generate_call(self, path):
        tool, call_id = self.rng.choice(TOOLS), f"toolu_{self.rng.getrandbits(96):024x}"
        thinking_blocks = [
            {"type": "thinking", "thinking": self.generate_text(500), "signature": "s" * 400}
        ] * self.rng.randint(0, 1)
        yield from self.generate_message(
            [
                *thinking_blocks,
                {"type": "tool_use", "id": call_id, "name": tool, "input": self.generate_input(tool, path)},
            ]
        )
        output = self.generate_text({"Read": 5000, "Bash": 1200}.get(tool, 300))
        content = [{"tool_use_id": call_id, "type": "tool_result", "content": output}]
        decision = {"decision": "accept", "source": "config", "reasonType": "mode"}
        details = {"stdout": output} if tool != "Edit" else {"originalFile": self.prose[:5000]}
        yield self.build_record(
            "user", message={"role": "user", "content": content}, toolUseResult=details, permissionDecision=decision
        )
        area, part, _ = path.rsplit("/", 2)
        applicable_files = [f"{area}/CLAUDE.md"] * (area in AREAS[::2]) + [f".claude/rules/{part}.md"] * (
            part < "part3"
        )
        for file in applicable_files if tool in ("Read", "Edit", "Write") else []:
            if file not in self.loaded_files:
                self.loaded_files.add(file)
                memory = {"path": f"{self.repository}/{file}", "type": "Project", "content": self.generate_text(800)}
                yield self.build_record(
                    "attachment", attachment={"type": "nested_memory", "path": memory["path"], "content": memory}
                )

    def generate_input(self, tool, path):
        if tool == "Bash":
            placeholders = {"path": path, "directory": path.rpartition("/")[0], "word": self.rng.choice(WORDS)}
            command = self.rng.choice(COMMANDS).format(
                number=self.rng.randint(5, 50), text=self.generate_text(700), **placeholders
            )
            return {"command": command, "description": "Run it"}
        if tool == "Grep":
            return {"pattern": self.rng.choice(WORDS)}
        change = {
            "Edit": {"old_string": self.generate_text(200), "new_string": self.generate_text(300)},
            "Write": {"content": self.generate_text(2000)},
        }
        return {"file_path": f"{self.repository}/{path}", **change.get(tool, {})}
