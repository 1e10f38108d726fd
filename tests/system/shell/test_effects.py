import pytest

from ctxbench.system.shell.command_line import ConstructKind
from ctxbench.system.shell.effects import can_write_files, compute_shell_effects
from ctxbench.system.shell.parser import parse_command_line
from tests.support.fake_host import REPO
from tests.system.shell.command_lines import OVERSIZED_LINES, generate_random_lines


def find_written_paths(text, files=None):
    accesses = compute_shell_effects(text, REPO, "/home/dev", files).accesses
    return [access.path.removeprefix(f"{REPO}/") for access in accesses if access.is_write]


@pytest.mark.parametrize(
    ("text", "expected_paths"),
    [
        ("echo a > b 2>&1", ["b"]),
        ("make > /dev/null", []),
        ("sed -i '' 's/a/b/' c d", ["c", "d"]),
        ("sed 's/a/b/' c", []),
        ("cp a b dir/", ["dir/a", "dir/b"]),
        ("cd src && tee ../a", ["a"]),
        ("(cd src; touch a); touch b", ["src/a", "b"]),
        ("F=a; echo > $F.txt", ["a.txt"]),
        ("echo > $UNKNOWN", []),
        ("cd $UNKNOWN && touch a", []),
        ("sudo bash -c 'echo > ~/a'", ["/home/dev/a"]),
        ("touch src/{a,b}.ts", ["src/a.ts", "src/b.ts"]),
        ('for f in a b; do sed -i s/x/y/ "src/$f"; done', ["src/a", "src/b"]),
    ],
)
def test_compute_shell_effects_finds_written_paths(text, expected_paths):
    assert find_written_paths(text) == expected_paths


def test_compute_shell_effects_expands_globs_with_file_system(create_host):
    files = create_host({"src/a.ts": "x", "src/b.md": "x", "src/.c.ts": "x"}).config.files
    assert find_written_paths("sed -i s/a/b/ src/*.ts", files) == ["src/a.ts"]
    assert find_written_paths("for f in src/*.md; do echo >> $f; done", files) == ["src/b.md"]
    assert find_written_paths("npx prettier --write src/b.md", files) == ["src/b.md"]


def test_compute_shell_effects_ignores_cd_in_subshell_for_final_cwd():
    assert compute_shell_effects("cd a; cd b; cd -; (cd c)", REPO, "/home/dev").cwd == f"{REPO}/a"


def test_can_write_files_has_no_false_negatives():
    lines = [
        text
        for text in generate_random_lines("effects", 2000)
        if not parse_command_line(text).has_construct(ConstructKind.SYNTAX_ERROR) and find_written_paths(text)
    ]
    assert len(lines) > 20
    assert [text for text in lines if not can_write_files(text)] == []


@pytest.mark.parametrize("name", OVERSIZED_LINES)
def test_compute_shell_effects_finds_no_writes_in_oversized_input(name):
    assert find_written_paths(OVERSIZED_LINES[name]) == []
