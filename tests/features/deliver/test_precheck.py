import json
import os
import sys

import pytest

from ctxbench.cli.main import main
from ctxbench.features.deliver.precheck import has_nothing_to_deliver, list_candidate_paths
from ctxbench.features.demo.example import write_file_tree
from ctxbench.features.replay.shell_accesses import iter_command_accesses
from ctxbench.system.filesystem import LocalFileSystem
from ctxbench.system.shell.effects import ShellState
from ctxbench.system.shell.parser import parse_command_line

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The precheck translates no paths.")

FILES = {
    "CLAUDE.md": "Root.",
    ".claude/rules/sql.md": '---\npaths: "**/*.sql"\n---\nNo drops.',
    "app/CLAUDE.md": "Thin models.",
    "app/order.rb": "x",
    "lib/tax.rb": "x",
    "lib/my notes/a=b.txt": "x",
    "Makefile": "x",
}


class HookSession:
    """A conversation on the real disk, in which each call is evaluated as the console script does it."""

    def __init__(self, repo, transcript, monkeypatch, capsys):
        self.repo, self.transcript = repo, transcript
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def append_record(self, **fields):
        record = {"cwd": str(self.repo), "version": "2.1.362", "timestamp": "2026-01-01T00:00:00Z", **fields}
        with self.transcript.open("a") as stream:
            print(json.dumps(record), file=stream)

    def append_prompt(self):
        self.append_record(type="user", message={"content": "Go on."})

    def run_command(self, command):
        """Return "skipped" if the precheck ends the call, and else "delivered" or "evaluated"."""
        event = {"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(self.repo)}
        hook_input = json.dumps(event | {"transcript_path": str(self.transcript)})
        if has_nothing_to_deliver(hook_input.encode()):
            return "skipped"
        input_path = self.transcript.with_name("event.json")
        input_path.write_text(hook_input)
        with input_path.open() as stream:
            self._monkeypatch.setattr(sys, "stdin", stream)
            assert main(["deliver"]) == 0
        output = self._capsys.readouterr()
        assert output.err == ""
        return "delivered" if output.out else "evaluated"


@pytest.fixture
def session(tmp_path, monkeypatch, capsys):
    repo = tmp_path.resolve() / "repo"
    write_file_tree(repo, "/", FILES)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path / "home")})
    monkeypatch.setattr("ctxbench.features.deliver.injection.TRANSCRIPT_TIMEOUT_SECONDS", 0)
    monkeypatch.chdir(repo)
    session = HookSession(repo, tmp_path / "session.jsonl", monkeypatch, capsys)
    session.append_prompt()
    return session


def test_precheck_skips_only_paths_that_were_evaluated(session):
    commands = ["git status", "git log -3", "ls lib", "wc lib", "ls app", "ls app lib", "ls $DIR", "ls $DIR"]
    assert list(map(session.run_command, commands)) == [
        *("evaluated", "skipped"),
        *("evaluated", "skipped"),
        *("delivered", "skipped"),
        *("evaluated", "evaluated"),
    ]


@pytest.mark.parametrize(
    "changed_files",
    [
        {"lib/CLAUDE.md": "New."},
        {"lib/schema.sql": "x"},
        {".claude/rules/new.md": '---\npaths: "lib/**"\n---\nNew.'},
        {".claude/rules/sql.md": '---\npaths: "**/*.rb"\n---\nNo drops.'},
    ],
    ids=str,
)
def test_precheck_notices_changed_files(session, changed_files):
    for path in session.repo.rglob("*"):
        os.utime(path, (0, 0))
    assert [session.run_command("ls lib") for _ in range(2)] == ["evaluated", "skipped"]
    write_file_tree(session.repo, "/", changed_files)
    assert session.run_command("ls lib") == "delivered"


def test_precheck_notices_copy_over_file_in_launch_directory(session):
    write_file_tree(session.repo, "/", {"schema.sql": "x"})
    command = f"cp {session.repo.parent}/schema.sql {session.repo}"
    session.run_command(command.replace("schema.sql", "Makefile"))
    session.run_command(f"ls {session.repo.parent}/schema.sql")
    assert session.run_command(command) == "delivered"


def test_precheck_survives_source_edit_and_transcript_growth_until_compaction(session):
    assert session.run_command("ls app") == "delivered"
    (session.repo / "app/order.rb").write_text("changed")
    session.append_prompt()
    assert session.run_command("ls app") == "skipped"
    session.append_record(type="system", subtype="compact_boundary")
    assert session.run_command("ls app") == "delivered"


@pytest.mark.parametrize(
    "command",
    [
        "ls",
        "grep -rn x lib app | head -3",
        "rspec app/order.rb:3",
        "cat 'lib/my notes/a=b.txt' Makefile",
        """bash -c 'ls "lib/my notes"'""",
        "grep --file=lib/tax.rb app",
        "echo x >app/new.rb 2>&1",
        """python3 -c "open('app/new.rb','w')" """,
        "sed -i 's/a/b/' ./lib/../app/order.rb",
        'cp lib/Makefile "."',
        "cp --target-directory=../repo lib/Makefile",
        "cp -r ../template/app ../repo",
    ],
)
def test_candidate_paths_include_parsed_accesses(session, command):
    state = ShellState(str(session.repo), "/", LocalFileSystem())
    accessed_paths = {access.path for _, access in iter_command_accesses(parse_command_line(command), state)}
    assert accessed_paths
    assert accessed_paths <= set(list_candidate_paths("Bash", {"command": command}, str(session.repo)))


@pytest.mark.parametrize(
    "command",
    ["ls a*", "ls ~/x", "cd app && ls", 'ls lib/"my notes"', r"ls my\ notes", "grep -flib/a", "git apply <<E\nE"],
)
def test_candidate_paths_are_empty_for_computed_paths(command):
    assert list_candidate_paths("Bash", {"command": command}, "/repo") == []


@pytest.mark.parametrize("hook_input", [b"", b"[]", b"\xff", b'{"tool_name": "Bash", "tool_input": 3, "cwd": 4}'])
def test_precheck_leaves_invalid_input_to_full_evaluation(hook_input):
    assert not has_nothing_to_deliver(hook_input)
