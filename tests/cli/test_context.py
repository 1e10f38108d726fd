"""Tests of `ctxbench context`."""

import os

FILES = {
    "CLAUDE.md": "Root\n\n@docs/a.md",
    "docs/a.md": "Imported",
    "app/CLAUDE.md": "Nested",
    "app/AGENTS.md": "Hidden",
    "app/a.rb": "",
    ".claude/rules/ruby.md": "---\npaths: '*.rb'\n---\nRuby",
    ".claude/rules/dead.md": "---\npaths: ./app/**\n---\nDead",
    ".claude/rules/other.md": "---\npaths: ./docs/**\n---\nElsewhere",
}


def get_relative_paths(items):
    return [item["path"].removeprefix("/home/dev/repo/") for item in items]


def test_context_json_lists_launch_on_demand_and_skipped_files(create_host):
    context = create_host(FILES).run("context", "app/a.rb", "--json").json
    assert get_relative_paths(context["launch"]) == ["CLAUDE.md", "docs/a.md"]
    assert get_relative_paths(context["arrives"]) == ["app/CLAUDE.md", ".claude/rules/ruby.md"]
    assert get_relative_paths(context["skipped"]) == [".claude/rules/dead.md", "app/AGENTS.md"]
    assert context["tokens"] == sum(item["tokens"] for item in context["launch"] + context["arrives"])


def test_context_text_shows_load_reasons(create_host, snapshot):
    stdout = create_host(FILES).run("context", "app/a.rb").stdout
    assert stdout == snapshot


def test_context_accepts_nonexistent_path(create_host):
    assert len(create_host(FILES).run("context", "app/new/b.rb", "--json").json["arrives"]) == 2


def test_context_reports_skipped_files_for_shell_access(create_host):
    context = create_host(FILES).run("context", "app/a.rb", "--trigger", "shell", "--json").json
    assert context["arrives"] == []
    assert "app/CLAUDE.md" in get_relative_paths(context["skipped"])


def test_context_text_option_omits_frontmatter(create_host):
    assert create_host(FILES).run("context", "app/a.rb", "--text").stdout.endswith("ruby.md <==\nRuby\n")


def test_context_reports_fifo_and_binary_file_and_lists_other_files(create_host, snapshot):
    host = create_host(FILES | {".claude/rules/bin.md": "a\0b"})
    os.mkfifo(host.get_path("CLAUDE.local.md"))
    stdout = host.run("context").stdout
    assert stdout == snapshot


def test_context_escapes_markup_and_control_characters_in_paths(create_host):
    stdout = create_host({"[red]\x1b[2J/CLAUDE.md": "a"}).run("context", "[red]\x1b[2J/a.rb").stdout
    assert "[red]␛[2J/CLAUDE.md" in stdout
    assert "\x1b" not in stdout


def test_demo_runs_other_commands(create_host, snapshot):
    assert create_host().run("demo", "why", "callbacks").stdout == snapshot
