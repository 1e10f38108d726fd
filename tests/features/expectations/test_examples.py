"""The examples that are shipped or documented: the demo, the expectations format and the pre-commit hooks."""

from pathlib import Path

import yaml

from ctxbench.claude.config.project_file import NodeReader
from ctxbench.claude.config.yaml_parser import compose_yaml
from ctxbench.cli.main import main
from ctxbench.cli.parser import build_parser
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.features.expectations.assertions import AssertionKind
from ctxbench.features.expectations.parser import parse_assertions

REPOSITORY_ROOT = Path(__file__).parents[3]


def test_demo_fails_only_its_two_intended_assertions(capsys):
    assert main(["demo", "test", "--run-hooks"]) == 1
    output = capsys.readouterr().out
    assert "callbacks should load" in output
    assert "`git push -f` should be denied" in output
    assert "2 failed · 17 passed" in output


def test_demo_has_commit_for_diff(capsys):
    assert main(["demo", "diff", "HEAD~1"]) == 0
    assert "can write: no → yes" in capsys.readouterr().out


def test_documented_example_parses_and_covers_every_kind():
    page = (REPOSITORY_ROOT / "docs/reference/configuration.md").read_text("utf-8")
    example = page.split("```yaml")[1].partition("```")[0]
    reader = NodeReader(SourceLocation(".ctxbench.yaml"))
    assertions = parse_assertions(
        reader, reader.read_mapping(compose_yaml(example), "it", ("claude_version", "expect"))["expect"]
    )
    assert (reader.diagnostics, {assertion.kind for assertion in assertions}) == ([], set(AssertionKind))


def test_pre_commit_hooks_use_valid_commands():
    entries = [
        hook["entry"].split() for hook in yaml.safe_load((REPOSITORY_ROOT / ".pre-commit-hooks.yaml").read_text())
    ]
    assert [name for _, name, *_ in entries] == ["check", "test"]
    for _, name, *options in entries:
        assert not build_parser(name).parse_known_args(options)[1]
