import pytest
from rich.console import Group

from ctxbench.core.edits import FileChange, FileState
from ctxbench.features.fixes.verification import VerifiedEdit
from ctxbench.rendering.text.edit_preview import render_edit_preview
from ctxbench.rendering.text.primitives import RedactingConsole
from tests.support.fake_host import REPO

PATH = f"{REPO}/a.json"


@pytest.fixture
def render_change(create_host):
    workspace = create_host({}).workspace

    def render(before, after):
        edit = VerifiedEdit("Change it", (), (), None, (FileChange(before, after),), workspace)
        console = RedactingConsole(width=100, color_system=None)
        with console.capture() as capture:
            console.print(Group(*render_edit_preview(workspace.config, edit)))
        return capture.get()

    return render


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_changed_secret_is_listed_and_masked(render_change, encoding):
    before = FileState(PATH, '{"env": {\n"PIN": "hunter"\n}}'.encode(encoding))
    text = render_change(before, FileState(PATH, b'{"env": {\n"PIN": "gather"\n}}'))
    assert [line[:9] for line in text.splitlines() if "PIN" in line] == ['2 - "PIN"', '2 + "PIN"']
    assert "hunter" not in text
    assert "gather" not in text


def test_control_characters_and_markup_stay_text(render_change):
    text = render_change(None, FileState(PATH, b"[bold]a\x1b[2J\n"))
    assert "[bold]a" in text
    assert "\x1b" not in text


def test_move_and_mode_change_are_shown_without_a_hunk(render_change):
    text = render_change(FileState(PATH, b"a\n"), FileState(f"{REPO}/b.sh", b"a\n", is_executable=True))
    assert text.splitlines()[-1] == "a.json → b.sh · becomes executable"
