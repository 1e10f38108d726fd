"""Tests of `ctxbench simulate`."""

import json

import pytest

FILES = {"CLAUDE.md": "Root", "a/CLAUDE.md": "Nested", "a/f.ts": "x", "top.ts": "x"}


def run_simulate(create_host, *steps, arguments=("--json",)):
    return create_host(FILES).run("simulate", "-", "--print", *arguments, stdin=json.dumps(steps))


def build_bash_step(command):
    return {"tool": "Bash", "input": {"command": command}}


def test_simulate_prints_each_step(create_host, snapshot):
    stdout = run_simulate(
        create_host,
        build_bash_step("cat a/f.ts | head"),
        build_bash_step("cat a/f.ts"),
        {"prompt": "/clear"},
        arguments=(),
    ).stdout
    assert stdout == snapshot


def test_simulate_subagent_loads_file_written_in_earlier_step(create_host):
    write = {"tool": "Write", "input": {"file_path": "b/CLAUDE.md", "content": "New"}}
    agent = {"tool": "Agent", "input": {}, "steps": [{"tool": "Read", "input": {"file_path": "b/f.ts"}}]}
    [step] = run_simulate(create_host, write, agent).json["steps"][1]["subagent"]["steps"]
    assert step["context"] == ["/home/dev/repo/b/CLAUDE.md"]


def test_simulate_keeps_working_directory_after_cd(create_host):
    steps = run_simulate(
        create_host,
        build_bash_step("cd a"),
        build_bash_step("cat ../top.ts"),
        build_bash_step("cd .."),
        build_bash_step("cd .."),
    ).json["steps"]
    assert [step["decision"] for step in steps] == ["allow", "allow", "allow", "ask"]


@pytest.mark.parametrize(
    ("text", "message"), [("[\n{}]", "-:2: a step is"), ("[\n1,\n]", "-:2: JSON allows no"), ("{}", "a list")]
)
def test_simulate_reports_line_of_invalid_step(create_host, text, message):
    result = create_host().run("simulate", "-", stdin=text)
    assert result.exit_code == 2
    assert message in result.stderr


def test_simulate_reports_error_for_read_without_file_path(create_host):
    steps = '[{"tool": "Read", "input": {"path": "a/f.ts"}}]'
    [step] = (
        create_host({"a/CLAUDE.md": "text", "a/f.ts": ""}).run("simulate", "-", "--json", stdin=steps).json["steps"]
    )
    assert (step["decision"], step["context"]) == ("error", [])


def test_call_without_its_required_field_is_an_error(create_host):
    inputs = [("Bash", {}), ("Bash", {"command": None}), ("WebFetch", {"prompt": "p"}), ("Bash", {"command": ""})]
    host = create_host({"steps.json": {"json": [{"tool": tool, "input": fields} for tool, fields in inputs]}})
    steps = host.run("simulate", "steps.json", "--json").json["steps"]
    assert [step["decision"] for step in steps] == ["error", "error", "error", "allow"]
