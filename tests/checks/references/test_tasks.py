import pytest

from ctxbench.core.codes.references import MissingTask
from ctxbench.core.diagnostics import Severity
from tests.support.builders import format_skill
from tests.support.findings import list_findings

MAKEFILE = "CC := gcc\nTOOLS = fmt vet\nbuild lint: deps\n\techo a:b\ndb\\:seed:\ndocker-%:\n$(TOOLS):\n-include .env\n"
TASK_FILES = {
    "package.json": {"json": {"scripts": {"lint": "", "test:unit": ""}}},
    "web/package.json": {"json": {"scripts": {"storybook": ""}}},
    "api/package.json": {"json": {"scripts": {"serve": ""}}},
    "Makefile": MAKEFILE,
    "justfile": "alias r := ready\n@ready *args:\n  cargo test\n",
}


def check_text(create_host, text, files=None, path="CLAUDE.md"):
    """Return the missing-task findings of a project with `TASK_FILES`, `files`, and `text` at `path`."""
    return list_findings(create_host({**TASK_FILES, **(files or {}), path: text}), MissingTask)


@pytest.mark.parametrize(
    ("text", "task_file", "noun", "name", "suggestion"),
    [
        ("`npm run lnt`", "package.json", "script", "lnt", "lint"),
        ("`npm run unit-test`", "package.json", "script", "unit-test", "test:unit"),
        ("`pnpm test:units -- --watch`", "package.json", "script", "test:units", "test:unit"),
        ("`make biuld V=1`", "Makefile", "target", "biuld", "build"),
        ("`make lint && just redy`", "justfile", "recipe", "redy", "ready"),
    ],
)
def test_misspelled_task_is_warning_with_suggestion(create_host, text, task_file, noun, name, suggestion):
    (finding,) = check_text(create_host, text)
    assert (finding.template, finding.severity, finding.source.line) == (MissingTask.TYPO, Severity.WARNING, 1)
    assert finding.parameters == {"path": task_file, "noun": noun, "name": name, "suggestion": suggestion}


@pytest.mark.parametrize("name", ["test", "test:ui", "yalc:lint", "test:unit:watch", "unlint"])
def test_task_for_another_job_is_not_suggested(create_host, name):
    (finding,) = check_text(create_host, f"`npm run {name}`")
    assert finding.template is MissingTask.UNDEFINED


def test_undefined_task_in_shell_block_is_warning(create_host):
    (finding,) = check_text(create_host, "```bash\n$ CI=1 yarn build # all\n```")
    assert (finding.template, finding.severity, finding.source.line) == (MissingTask.UNDEFINED, Severity.WARNING, 2)
    assert finding.parameters == {"path": "package.json", "noun": "script", "name": "build"}


def test_task_of_other_package_names_that_package(create_host):
    (finding,) = check_text(create_host, "`cd api && npm run storybook`")
    assert (finding.severity, finding.parameters["other_path"]) == (Severity.WARNING, "web/package.json")


@pytest.mark.parametrize(
    "text",
    [
        "`npm run lint`, `npm run storybook`, `npm install`, `pnpm tsc`, `bun test`, `npm run <name>`",
        "`npm run build --workspace web`, `npm run test:*`, `pnpm --filter web build`",
        "`make lint`, `make db:seed`, `make docker-api`, `make vet`, `make -C api all`, `make main.o`, `just r`",
        "```\nmake sure that it passes\n```",
        "```sh\ncd ../other\nmake deploy\n```",
        '```sh\necho "a; make deploy"\n```',
        "Never run `npm run deploy`.",
    ],
)
def test_defined_and_unverifiable_tasks_are_not_reported(create_host, text):
    assert check_text(create_host, text) == []


@pytest.mark.parametrize(
    "files", [{"Makefile": "include $(TOOLS)/rules\n"}, {"Makefile": "include mk/ship.mk\n", "mk/ship.mk": "deploy:\n"}]
)
def test_target_from_included_file_is_not_reported(create_host, files):
    assert check_text(create_host, "`make deploy`", files) == []


@pytest.mark.parametrize("content", ["{", "[]", '{"scripts": 3}', "[" * 100_000], ids=len)
def test_invalid_package_json_produces_no_findings(create_host, content):
    assert check_text(create_host, "`npm run deploy`", {"package.json": content}) == []


def test_nested_makefile_with_dynamic_targets_produces_no_findings(create_host):
    assert list_findings(create_host({"CLAUDE.md": "`make deploy`", "api/Makefile": "include $(TOOLS)/rules\n"})) == []


def test_missing_task_in_skill_has_severity_info(create_host):
    (finding,) = check_text(create_host, format_skill(body="`npm run deploy`"), path=".claude/skills/a/SKILL.md")
    assert finding.severity is Severity.INFO
