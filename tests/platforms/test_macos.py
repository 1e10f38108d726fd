"""Tests for a file system that ignores case and has /tmp and /var as links, which run on any system."""

from functools import partial

import pytest

from ctxbench.core.platforms import Platform
from tests.support.builders import build_settings_file, format_skill, format_subagent
from tests.support.findings import list_errors_and_warnings
from tests.support.queries import get_decision, list_launch_paths


@pytest.fixture
def create_macos_host(create_host):
    return partial(create_host, platform=Platform.MACOS)


@pytest.mark.parametrize("platform", [Platform.MACOS, Platform.WINDOWS])
def test_instruction_file_loads_in_any_case(create_host, platform):
    host = create_host({"claude.md": "Text."}, platform=platform)
    assert list_launch_paths(host) == [f"{host.repository}/CLAUDE.md"]
    assert host.run("check", "--json").json["findings"] == []


@pytest.mark.parametrize("platform", [Platform.MACOS, Platform.WINDOWS])
@pytest.mark.parametrize("transform_name", [str.lower, str.title])
def test_skills_and_agents_directories_in_any_case_are_not_typos(create_host, platform, transform_name):
    files = {
        f".claude/{transform_name('skills')}/deploy/SKILL.md": format_skill(),
        f".claude/{transform_name('agents')}/dev.md": format_subagent(),
    }
    assert list_errors_and_warnings(create_host(files, platform=platform)) == []


def test_launch_directory_takes_the_case_of_the_disk(create_macos_host):
    host = create_macos_host({"App/a.txt": ""}, args=["-C", "/users/DEV/Repo/app"])
    assert host.config.env.cwd == "/Users/dev/repo/App"
    assert host.config.state.is_trusted


def test_deny_rule_covers_a_path_in_another_case(create_macos_host):
    host = create_macos_host(
        {"secrets/k.txt": "key", **build_settings_file(permissions={"deny": ["Read(/secrets/**)"]})}
    )
    assert get_decision(host, "Read", "/users/dev/REPO/Secrets/k.txt") == "deny"
    assert get_decision(host, "Bash", "cat /users/dev/REPO/Secrets/k.txt") == "deny"


@pytest.mark.parametrize("directory", ["/tmp", "/var"])
def test_launch_directory_below_a_link_is_resolved(create_macos_host, directory):
    host = create_macos_host({f"{directory}/app/CLAUDE.md": "Text."}, cwd=f"{directory}/app")
    assert list_launch_paths(host) == [f"/private{directory}/app/CLAUDE.md"]


@pytest.mark.parametrize("rule_directory", ["/tmp", "/private/tmp"])
@pytest.mark.parametrize("directory", ["/tmp", "/private/tmp"])
def test_deny_rule_covers_both_spellings_of_a_link(create_macos_host, rule_directory, directory):
    settings = build_settings_file(permissions={"deny": [f"Read(/{rule_directory}/keys/**)"]})
    host = create_macos_host({"/tmp/keys/a": "key", **settings})
    assert get_decision(host, "Read", f"{directory}/keys/a") == "deny"


@pytest.mark.parametrize("directory", ["/tmp", "/private/tmp"])
def test_added_directory_covers_both_spellings_of_a_link(create_macos_host, directory):
    host = create_macos_host({"/tmp/data/a": "text"}, args=["--add-dir", "/tmp/data"])
    assert get_decision(host, "Read", f"{directory}/data/a") == "allow"
