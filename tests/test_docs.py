"""The manual and the help are accurate: links resolve, examples parse, and shown output is current."""

import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from ctxbench.cli.main import main
from ctxbench.cli.parser import COMMANDS, WORKBENCH_COMMAND, build_parser, load_command
from tests.support.demo import copy_demo

PROJECT_ROOT = Path(__file__).parent.parent
PAGES = [PROJECT_ROOT / "README.md", PROJECT_ROOT / "CHANGELOG.md", *sorted((PROJECT_ROOT / "docs").rglob("*.md"))]
CONSOLE_EXAMPLES = [
    pytest.param(command, output, id=f"{page.name}: {command}")
    for page in PAGES
    for command, output in re.findall(r"```console\n\$ ctxbench (demo .*)\n((?s:.*?))```", page.read_text("utf-8"))
]


def list_local_links(page):
    tokens = [token for block in MarkdownIt().parse(page.read_text("utf-8")) for token in block.children or ()]
    links = (token.attrs.get("href") or token.attrs.get("src") for token in tokens)
    return [link for link in links if link and "://" not in link]


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_valid_link(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in list_anchors(target))


def get_page_id(page):
    return page.relative_to(PROJECT_ROOT).as_posix()


def build_output_pattern(example_output):
    """Return a regex for the words of `example_output`, in which a line with only `…` stands for omitted output."""
    fragments = re.split(r"(?m)^…$", example_output)
    return ".+".join(re.escape(" ".join(fragment.split())) for fragment in fragments)


@pytest.mark.parametrize("page", PAGES, ids=get_page_id)
def test_local_links_resolve(page):
    assert [link for link in list_local_links(page) if not is_valid_link(page, link)] == []


@pytest.mark.parametrize(("command", "output"), CONSOLE_EXAMPLES)
def test_console_example_matches_demo_output(command, output, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr("ctxbench.cli.commands.demo.open_demo", copy_demo)
    main(shlex.split(command))
    actual_output = capsys.readouterr().out
    assert re.fullmatch(build_output_pattern(output), " ".join(actual_output.split())), actual_output


def test_every_screenshot_is_used():
    link_names = {Path(link).name for page in PAGES for link in list_local_links(page)}
    assert [path.name for path in (PROJECT_ROOT / "screenshots").iterdir() if path.name not in link_names] == []


def test_reference_names_every_command_and_option():
    reference = (PROJECT_ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if not re.search(rf"(?m)^\| `{name}\b", reference)] == []
    usage = "".join(build_parser(name).format_help() for name in (WORKBENCH_COMMAND, *COMMANDS))
    options = set(re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", usage))
    assert options - set(re.findall(r"--[\w-]+", reference)) == set()


@pytest.mark.parametrize("name", [WORKBENCH_COMMAND, *COMMANDS])
def test_help_examples_use_existing_options(name):
    for example in re.findall(r"(?m)^ctxbench.*", load_command(name).EXAMPLES):
        words = list(takewhile(lambda word: word not in ("|", "<", ">"), shlex.split(example, comments=True)))
        command, *rest = [word for word in words[1:] if word != "demo"] or [""]
        if command not in COMMANDS:
            command, rest = WORKBENCH_COMMAND, [command, *rest]
        if "--help" not in example:
            assert build_parser(command).parse_known_intermixed_args(rest)[1] == [], example
