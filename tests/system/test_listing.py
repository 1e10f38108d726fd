import os

import pytest

from ctxbench.system.git import find_ignored_paths


def test_list_files_omits_ignored_files_except_claude_code_configuration(create_host):
    files = {".gitignore": "*.local.md\n.claude\nbuild\n", "build/x": "", "CLAUDE.local.md": "a", "notes.local.md": ""}
    paths = create_host(files | {".claude/rules/deep/a.md": "a"}).config.listing.paths
    assert paths == [".claude/rules/deep/a.md", ".gitignore", "CLAUDE.local.md"]


def test_list_files_walks_a_directory_outside_git(create_host):
    assert create_host({"a/b.rb": "", "node_modules/x.js": ""}, git=False).config.listing.paths == ["a/b.rb"]


def test_list_files_includes_nested_repositories(create_host):
    assert create_host({"vendor/lib/a.c": ""}, setup=["git init -q vendor/lib"]).config.listing.paths == [
        "vendor/lib/a.c"
    ]


def test_list_files_includes_names_that_are_not_utf8(create_host):
    name = os.fsdecode(b"caf\xe9.txt")
    assert create_host({name: ""}).config.listing.paths == [name]


def test_list_files_does_not_run_the_repository_fsmonitor(create_host):
    host = create_host(
        {"a": "", "canary": {"script": "#!/bin/sh\ntouch ran\n"}},
        setup=["git add -A", "git config core.fsmonitor ./canary"],
    )
    assert "a" in host.config.listing.paths
    assert not host.get_path("ran").exists()
    host.run_shell("git ls-files --others")
    assert host.get_path("ran").exists()


def test_list_files_omits_paths_beyond_max_depth(create_host):
    assert create_host({"d/" * 100 + "in": "", "d/" * 101 + "out": ""}).config.listing.paths == ["d/" * 100 + "in"]


@pytest.mark.parametrize("line", ["*.py[cod]", "*.py[!c]", "[^a]*.py?", "a\\?.pyc", "?.*[a-d]", "[z-a].pyc", "a.py\\"])
def test_gitignore_matcher_agrees_with_git_on_classes_and_escapes(create_host, line):
    names = ["a.pyc", "a.pyo", "b.pyc", "a?.pyc", "ab.pyc", "c.py!"]
    workspace = create_host({".gitignore": f"{line}\n"}).workspace
    config = workspace.config
    ignored_names = {name for name in names if config.gitignore.is_ignored(config.to_project_path(name))}
    assert ignored_names == find_ignored_paths(config.files, config.project.root, names)
