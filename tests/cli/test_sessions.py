import os

import pytest

from tests.claude.transcripts.samples import (
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    SESSION_ID,
    TRANSCRIPT_PATH,
    build_heredoc_step,
    create_shop_host,
    write_records,
    write_session,
)
from tests.support.fake_host import REPO

pytestmark = pytest.mark.usefixtures("utc_time_zone")

SKILLS = {f".claude/skills/{name}/SKILL.md": "---\ndescription: Use it\n---\ntext" for name in ("ship", "seed", "idle")}


def list_session_ids(host, *arguments):
    return sorted(item["id"] for item in host.run("sessions", "--json", *arguments).json["sessions"])


def test_sessions_without_transcripts_names_searched_directory(create_host, snapshot):
    assert create_host().run("sessions").stdout == snapshot
    assert create_host().run("sessions", "--misses", "--json").json["sessions"] == []


def test_sessions_lists_id_title_loads_and_tokens(create_host, snapshot):
    host = create_shop_host(create_host)
    write_session(host, READ_MODEL, {"agent": "Explore", "steps": [READ_MODEL]}, title="Round totals", branch="totals")
    (session,) = host.run("sessions", "--json").json["sessions"]
    assert (session["id"], session["title"], session["branch"], session["calls"]) == (
        SESSION_ID,
        "Round totals",
        "totals",
        3,
    )
    assert {"path": f"{REPO}/{MODELS_MD}", "route": "touch", "times": 2} in session["arrivals"]
    assert 48_000 < session["tokens"]["total"] < 52_000
    assert host.run("sessions").stdout == snapshot


def test_sessions_includes_subdirectories_and_worktrees_only(create_host):
    host = create_shop_host(create_host, setup=["git add -A", "git commit -qm c"])
    host.write({".git/worktrees/w/gitdir": "/home/dev/elsewhere/.git\n"})
    directories = {"sub": f"{REPO}/app", "tree": "/home/dev/elsewhere", "gone": f"{REPO}/.claude/worktrees/x"}
    for name, directory in (directories | {"same-prefix": f"{REPO}-app"}).items():
        write_session(host, id=name, cwd=directory)
    assert list_session_ids(host) == sorted(directories)


def test_sessions_reads_only_active_profile(create_host):
    host = create_shop_host(create_host, env={"CLAUDE_CONFIG_DIR": "/home/dev/work"})
    write_session(host, id="work")
    write_session(host, id="home", directory="/home/dev/.claude/projects/-home-dev-repo")
    assert list_session_ids(host) == ["work"]


def test_sessions_last_keeps_most_recent(create_host):
    host = create_shop_host(create_host)
    os.utime(host.get_path(write_session(host, id="old")), (1, 1))
    write_session(host, id="new")
    assert (list_session_ids(host, "--last", "1"), host.run("sessions", "--last", "0").exit_code) == (["new"], 2)


def test_sessions_reports_malformed_lines_and_skips_named_pipe(create_host, snapshot):
    host = create_shop_host(create_host)
    write_records(host, host.get_path(write_session(host, READ_MODEL)).read_bytes(), b"oops\n", b'{"type": "us')
    os.mkfifo(host.get_path(TRANSCRIPT_PATH).with_name("pipe.jsonl"))
    assert host.run("sessions").stdout == snapshot


@pytest.fixture
def host_with_sessions(create_host):
    host = create_shop_host(
        create_host, SKILLS | {".claude/settings.json": {"json": {"permissions": {"allow": ["Bash(rake *)"]}}}}
    )
    specs = [{"bash": f"bundle exec rspec spec/{name}.rb"} for name in "aab"]
    write_session(
        host, READ_MODEL, {"edit": "app/models/order.rb"}, *specs, {"skill": "ship"}, id="good", skills=["idle"]
    )
    write_session(
        host,
        {"prompt": "/seed"},
        build_heredoc_step("app/models/a.rb"),
        {"bash": "rake db"},
        {"bash": "git status"},
        id="bad",
    )
    write_session(host, build_heredoc_step("lib/a.rb"), id="old", version="2.1.240", launch=[])
    return host


def test_sessions_misses_reports_statistics_per_file(host_with_sessions):
    files = {file["path"]: file for file in host_with_sessions.run("sessions", "--misses", "--json").json["files"]}
    models, root = files[f"{REPO}/{MODELS_MD}"], files[f"{REPO}/CLAUDE.md"]
    assert [models[key] for key in ("changed_in", "arrived_in", "missed_in")] == [["bad", "good"], ["good"], ["bad"]]
    assert (models["routes"], models["misses"][0]["step"]) == ({"touch": 1}, 4)
    assert (root["not_recorded_in"], root["missed_in"]) == (["old"], [])
    assert files[f"{REPO}/{MIGRATIONS_RULE}"]["changed_in"] == []


def test_sessions_misses_lists_only_skills_never_invoked(host_with_sessions):
    unused = host_with_sessions.run("sessions", "--misses", "--json").json["unused_skills"]
    assert [(skill["name"], skill["listed"]) for skill in unused] == [("idle", 1)]


def test_sessions_misses_suggests_rule_that_stops_prompts(host_with_sessions):
    prompting = host_with_sessions.run("sessions", "--misses", "--json").json["prompting"]
    first = prompting["commands"][0]
    assert (first["times"], first["rules"], prompting["exact"]) == (3, ["Bash(bundle exec rspec *)"], True)
    assert not any(item["command"].startswith(("rake", "git")) for item in prompting["commands"])
    host_with_sessions.write({".claude/settings.local.json": {"json": {"permissions": {"allow": first["rules"]}}}})
    assert "rspec" not in host_with_sessions.run("sessions", "--misses").stdout


def test_sessions_misses_marks_sampled_counts(create_host, monkeypatch, snapshot):
    monkeypatch.setattr("ctxbench.features.replay.statistics.MAX_EVALUATED_COMMAND_COUNT", 20)
    monkeypatch.setattr("ctxbench.features.replay.sampled_counter.MAX_COUNTER_SIZE", 100)
    host = create_shop_host(create_host)
    write_session(host, *({"bash": f"{'npm test' if n % 3 else 'ls'} t{n}"} for n in range(300)))
    prompting = host.run("sessions", "--misses", "--json").json["prompting"]
    assert (prompting["exact"], 170 <= prompting["commands"][0]["times"] <= 230) == (False, True)
    assert host.run("sessions", "--misses").stdout == snapshot
