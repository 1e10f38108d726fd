"""`report --output` never destroys a file that the user did not mean to replace."""

import stat

import pytest

from tests.support.platform_skips import skip_on_windows

FILES = {"CLAUDE.md": "Root.\n", "docs/notes.md": "Notes.\n", "~/.bashrc": "rc\n", "~/private/a.md": "rc\n"}


@pytest.mark.parametrize("options", [[], ["--force"]])
@pytest.mark.parametrize(
    ("links", "output"),
    [
        ({"docs/setup.md": "../../.bashrc"}, "docs/setup.md"),
        ({"docs/setup.md": "../../missing"}, "docs/setup.md"),
        ({"out": "../private"}, "out/a.md"),
        ({"out": "../private"}, "out/missing"),
        ({"setup.md": "docs/next.md", "docs/next.md": "../../.bashrc"}, "setup.md"),
        ({"~/setup.md": "repo/out/a.md", "out": "../private"}, "../setup.md"),
        ({"setup.md": ".git/HEAD"}, "setup.md"),
    ],
)
def test_link_out_of_repository_is_refused(create_host, links, output, options):
    host = create_host(FILES | {path: {"link": target} for path, target in links.items()})
    contents = {path: path.read_bytes() for path in host.root.rglob("*") if path.is_file()}
    assert host.run("report", "-o", output, *options).exit_code == 2
    assert {path: path.read_bytes() for path in host.root.rglob("*") if path.is_file()} == contents


def test_link_inside_repository_is_kept_and_its_target_is_written(create_host):
    host = create_host(FILES | {"setup.md": {"link": "docs/setup.md"}})
    assert host.run("report", "-o", "setup.md").exit_code == 0
    assert host.get_path("setup.md").is_symlink()
    assert host.get_path("docs/setup.md").read_text("utf-8") == host.run("report").stdout


def test_user_link_outside_repository_is_followed(create_host):
    host = create_host(FILES | {"~/out": {"link": "private"}})
    assert host.run("report", "-o", "~/out/new.md").exit_code == 0
    assert host.get_path("~/private/new.md").is_file()


def test_link_loop_ends(create_host):
    host = create_host(FILES | {"a.md": {"link": "b.md"}, "b.md": {"link": "a.md"}})
    assert host.run("report", "-o", "a.md").exit_code == 2


@pytest.mark.parametrize("path", ["CLAUDE.md", "docs/notes.md", "~/.bashrc"])
def test_other_file_is_replaced_only_with_force(create_host, path):
    host = create_host(FILES)
    assert host.run("report", "-o", path).exit_code == 2
    assert host.get_path(path).read_text("utf-8") == FILES[path]
    assert host.run("report", "-o", path, "--force").exit_code == 0
    assert host.get_path(path).read_text("utf-8").startswith("# Claude Code in repo")


@pytest.mark.parametrize("name", ["setup.md", "setup.html", "setup.json"])
def test_earlier_report_is_replaced_unless_text_was_appended(create_host, name):
    host = create_host(FILES)
    assert host.run("report", "-o", name).exit_code == 0
    host.run_shell("git add -A")
    assert host.run("report", "-o", name).exit_code == 0
    host.write({name: host.get_path(name).read_text("utf-8") + "\nMy notes.\n"})
    assert host.run("report", "-o", name).exit_code == 2


def test_empty_file_is_replaced_unless_tracked(create_host):
    host = create_host(FILES | {"tracked": "", "temporary": ""}, setup=["git add tracked"])
    assert host.run("report", "-o", "temporary").exit_code == 0
    assert host.run("report", "-o", "tracked").exit_code == 2


def test_mode_is_kept(create_host):
    skip_on_windows("POSIX file modes")
    host = create_host(FILES, setup=["chmod 640 docs/notes.md"])
    assert host.run("report", "-o", "docs/notes.md", "--force").exit_code == 0
    assert stat.S_IMODE(host.get_path("docs/notes.md").stat().st_mode) == 0o640


def test_descriptor_path_is_written_directly(create_host):
    host = create_host(FILES | {"/dev/stdout": {"link": "../log"}, "/log": "Earlier output.\n"})
    assert host.run("report", "-o", "/dev/stdout").exit_code == 0
    assert host.get_path("/log").read_text("utf-8") == "Earlier output.\n" + host.run("report").stdout


def test_demo_report_is_written_to_the_working_directory(create_host):
    host = create_host(FILES)
    assert host.run("demo", "report", "-o", "shop.md").exit_code == 0
    assert host.get_path("shop.md").read_text("utf-8").startswith("# Claude Code in shop")
