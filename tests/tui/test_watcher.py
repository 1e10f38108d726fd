import threading
from contextlib import contextmanager

import pytest

from ctxbench.tui import watcher as watch
from ctxbench.tui.watcher import preload_workspace
from tests.tui.fixtures import build_rule

FILES = {
    "CLAUDE.md": "@docs/style.md",
    "docs/style.md": "Style.",
    "app/models/user.rb": "",
    "lib/first.rb": "",
    "lib/second.rb": "",
    ".gitignore": "log/\n*.tmp\n*.local.md\n",
    "log/test.log": "",
    "~/.claude/rules/mine.md": "Mine.",
}


@contextmanager
def watch_workspace(host):
    changed = threading.Event()
    watcher = watch.WorkspaceWatcher(preload_workspace(host.workspace), changed.set, lambda _: changed.set())
    watcher.start()
    assert watcher.ready.wait(30)
    yield changed
    watcher.stop(wait=True)


@pytest.fixture(autouse=True)
def short_intervals(monkeypatch):
    monkeypatch.setattr(watch, "POLL_INTERVAL_MS", 100)
    monkeypatch.setattr(watch, "DEBOUNCE_MS", 10)


@pytest.mark.parametrize(
    "command",
    [
        "echo more >> docs/style.md",
        "echo new > swap && mv swap CLAUDE.md",
        "touch app/models/invoice.py",
        "rm app/models/user.rb",
        "echo mine > app/models/CLAUDE.local.md",
        "mkdir -p .claude/rules && echo rule > .claude/rules/new.md",
        "echo rule > ~/.claude/rules/other.md",
        "echo {} > ~/.claude/settings.json",
    ],
)
def test_watcher_detects_relevant_change(create_host, command):
    host = create_host(FILES)
    with watch_workspace(host) as changed:
        host.run_shell(command)
        assert changed.wait(30)


def test_inconsequential_source_file_updates_only_listing(open_workbench):
    driver = open_workbench({**FILES, "lib/CLAUDE.md": "Lib."}, watch_files=True)
    first_workspace, tree = driver.app.workspace, driver.pane.query_one("#tree")
    driver.wait_until(lambda: driver.app.live_workspace._watcher.ready.is_set())
    driver.host.run_shell("mv lib/first.rb lib/third.rb")
    driver.wait_until(lambda: "lib/third.rb" in tree.nodes and "lib/first.rb" not in tree.nodes)
    assert driver.app.workspace.is_equivalent(first_workspace)
    driver.host.run_shell("rm lib/second.rb lib/third.rb")
    driver.wait_until(lambda: not {"lib/second.rb", "lib/third.rb"} & set(tree.nodes))
    assert not driver.app.workspace.is_equivalent(first_workspace)


def test_edited_rule_updates_results_and_keeps_other_parts(open_workbench):
    driver = open_workbench({**FILES, ".claude/rules/a.md": build_rule("lib/*.rb")}, watch_files=True)
    first_workspace, tree = driver.app.workspace, driver.pane.query_one("#tree")
    driver.wait_until(lambda: driver.app.live_workspace._watcher.ready.is_set())

    def count_rules_below(directory):
        return len(tree.totals.summarize_subtree(directory).loaded)

    assert (count_rules_below("lib/"), count_rules_below("app/")) == (1, 0)
    driver.host.write({".claude/rules/a.md": build_rule("app/**/*.rb", "./lib/**")})
    driver.wait_until(lambda: tree.totals.diagnostics)
    assert (count_rules_below("lib/"), count_rules_below("app/")) == (0, 1)
    assert driver.app.workspace.skills is first_workspace.skills
    assert [line.finding.code for line in driver.pane.query_one("#summary").lines if line.finding] == ["dead-pattern"]


def test_watcher_ignores_irrelevant_changes(create_host):
    host = create_host(FILES)
    with watch_workspace(host) as changed:
        host.run_shell("echo x >> log/test.log; touch a.tmp ~/.claude/history.jsonl ~/.claude.json; cat CLAUDE.md")
        assert not changed.wait(0.5)


def test_watcher_detects_change_made_before_start(create_host):
    host = create_host(FILES)
    preload_workspace(host.workspace)
    host.write({"docs/style.md": "Another style."})
    with watch_workspace(host) as changed:
        assert changed.wait(30)


def test_watcher_polls_when_watch_limit_is_reached(create_host, monkeypatch):
    def raise_watch_limit_error(*paths, **options):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr("watchfiles.watch", raise_watch_limit_error)
    host = create_host(FILES)
    with watch_workspace(host) as changed:
        host.write({"docs/style.md": "Another style."})
        assert changed.wait(30)


@pytest.mark.parametrize(
    "command", ["echo edited > app/models/user.rb", "echo edited > a.tmp; mv a.tmp app/models/user.rb"]
)
def test_saving_unread_file_keeps_workspace_and_refreshes_content(create_host, command):
    host = create_host(FILES)
    disk, path = host.workspace.disk, host.workspace.config.to_project_path("app/models/user.rb")
    assert disk.get_info(path).size == 0
    with watch_workspace(host) as changed:
        host.run_shell(command)
        for _ in range(600):
            assert not changed.wait(0.05)
            if disk.get_info(path).size:
                break
        assert disk.read_text(path) == "edited\n"
        host.run_shell("echo again >> app/models/user.rb")  # The workspace has read it by this point.
        assert changed.wait(30)


@pytest.mark.parametrize("command", ["chmod +x", f"head -c {watch.MAX_WHOLE_READ_BYTES + 1} /dev/zero >"])
def test_watcher_detects_mode_or_size_limit_of_unread_file(create_host, command):
    host = create_host(FILES)
    assert host.workspace.disk.is_file(host.workspace.config.to_project_path("app/models/user.rb"))
    with watch_workspace(host) as changed:
        host.run_shell(f"{command} app/models/user.rb")
        assert changed.wait(30)
