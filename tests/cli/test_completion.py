"""Tests of `ctxbench completion`."""

import subprocess

import pytest


@pytest.mark.parametrize(
    ("partial_line", "expected"),
    [
        ("che", "check"),
        ("--team", "--team-only"),
        ("why --trig", "--trigger"),
        ("demo wh", "why"),
        ("demo check --unsafe-f", "--unsafe-fixes"),
        ("explain dead-pat", "dead-pattern"),
        ("check --only dead-pat", "dead-pattern"),
        ("hooks --event PreT", "PreToolUse"),
        ("can --tool Ed", "Edit"),
    ],
)
def test_completion_for_bash_completes_commands_options_and_values(create_host, partial_line, expected):
    script = create_host().run("completion", "bash").stdout
    variables = f"COMP_WORDS=(ctxbench {partial_line}); COMP_CWORD={len(partial_line.split())}"
    request = f'{variables}; _shtab_ctxbench; echo "${{COMPREPLY[@]}}"'
    process = subprocess.run(["bash"], input=f"{script}\n{request}", capture_output=True, text=True)
    assert process.stdout.split() == [expected]
