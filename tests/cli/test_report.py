"""Tests of `ctxbench report`."""

import re

import pytest

from tests.features.report.projects import SHOP_FILES, build_rule, build_settings, build_skill


def test_report_markdown_orders_section_groups(create_host):
    stdout = create_host(SHOP_FILES).run("report").stdout
    group_titles = ["Instructions", "Extensions", "Enforcement", "Problems"]
    expected_headings = ["What Claude may do", "The setup at a glance", *group_titles, "Not set up"]
    assert re.findall(r"^## (.*)", stdout, re.MULTILINE) == expected_headings
    assert "| `Read .env` (read secrets) | **deny** | `Read(.env)` |" in stdout
    assert "- `/deploy` (only you start it): Ships the main branch. Use it on Fridays." in stdout
    assert "- **Before Bash** → `.claude/hooks/guard.sh`\n" in stdout
    assert "- **Read** `.env`" in stdout


def test_report_html_is_self_contained_and_links_resolve(create_host):
    page = create_host(SHOP_FILES).run("report", "--format", "html").stdout
    assert not re.search(r"<script|<link|<img|url\(|@import| src=", page)
    assert "default-src 'none'" in page
    assert sorted(re.findall(r'href="#(\w+)"', page)) == sorted(re.findall(r' id="(\w+)"', page)) != []


def test_report_json_includes_empty_sections(create_host):
    report = create_host(SHOP_FILES).run("report", "--json").json
    sections = {section["key"]: section for section in report["sections"]}
    expected_keys = "launch paths skills agents mcp plugins allow ask deny hooks sandbox settings findings calls"
    assert " ".join(sections) == expected_keys
    assert (report["repository"], sections["sandbox"]["lines"]) == ("repo", [])
    assert sections["paths"]["idle"]["problem"]["code"] == "dead-pattern"
    assert sections["mcp"]["lines"][0]["place"].startswith(".mcp.json:")


@pytest.mark.parametrize(("name", "expected_prefix"), [("a.md", "# Claude"), ("a.HTML", "<!doctype"), ("a.json", "{")])
def test_report_output_format_follows_file_suffix(create_host, name, expected_prefix):
    host = create_host(SHOP_FILES)
    result = host.run("report", "--output", name)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", f"Wrote {name}\n")
    assert host.get_path(name).read_text("utf-8").startswith(expected_prefix)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "nowhere/a.md"], "nowhere/a.md cannot be written"),
        (["--json", "--format", "html"], "not both"),
        (["--add-dir", "/home/dev"], "takes no launch options"),
    ],
)
def test_report_rejects_invalid_arguments(create_host, arguments, message):
    result = create_host(SHOP_FILES).run("report", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("output_format", ["markdown", "html"])
@pytest.mark.parametrize("git", [True, False])
def test_report_describes_defaults_for_empty_project(create_host, output_format, git):
    text = create_host({"a.py": ""}, git=git).run("report", "--format", output_format).text
    assert "shares no Claude Code setup" in text
    assert "auto mode" in text
    assert "Start with how to build and test." in text


def test_report_reflects_start_directory(create_host):
    stdout = create_host(SHOP_FILES).run("report", "-C", "app").stdout
    assert "started in app/" in stdout
    assert "- `app/CLAUDE.md` (~" in stdout
    assert "- **Read** `.env`" not in stdout


def test_report_tolerates_fifo_symlink_loop_and_non_utf8_name(create_host):
    setup_command = (
        "mkfifo .claude/rules/p.md; ln -s l.md .claude/rules/l.md; mkdir $'\\xff'; echo Odd. >$'\\xff'/CLAUDE.md"
    )
    host = create_host(SHOP_FILES, setup=[setup_command])
    assert host.run("report", "--output", "a.html").exit_code == 0
    page = host.get_path("a.html").read_text("utf-8")
    assert "\ufffd/CLAUDE.md" in page
    assert "/deploy" in page


def test_report_length_is_bounded_for_large_project(create_host):
    def create_sized_host(size):
        files = build_settings(permissions={"allow": [f"Bash(tool{n % (size // 4)} run{n})" for n in range(2 * size)]})
        for number in range(size):
            files |= build_skill(f"skill{number}") | build_rule(f"rule{number}", "*.py")
        return create_host(files | {"a.py": ""})

    small, large = create_sized_host(50), create_sized_host(500)
    assert large.run("report").stdout.count("\n") <= small.run("report").stdout.count("\n") + 12
    assert len(large.run("report", "--format", "html").stdout) < 120_000
    assert len(large.run("report", "--json").json["sections"][2]["lines"]) == 500
