from rich.console import Console

from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.redaction import MASK
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.rendering.text.replay_content import PANEL_LIMIT, render_step_content
from tests.claude.transcripts.samples import build_call, build_result, read_session, write_records
from tests.support.fake_host import REPO

EDIT = {"file_path": f"{REPO}/a.rb", "old_string": "def tax\n  1\nend", "new_string": "def tax\n  2\n  3\nend"}


def render_call(create_host, tool, tool_input, **result_fields):
    """Return the non-empty lines of the content of a call."""
    host = create_host()
    path = write_records(host, build_call("a", tool, tool_input), build_result("a", "Outcome.", **result_fields))
    step = read_session(host, path).main.steps[-1]
    console = Console(width=80)
    with TranscriptTextReader(host.config.files.create_snapshot(), path) as text_reader, console.capture() as capture:
        for renderable in render_step_content(PathMapping(REPO, REPO, True, "/"), step, text_reader, PANEL_LIMIT):
            console.print(renderable)
    return [line.rstrip() for line in capture.get().splitlines() if line]


def test_edit_uses_recorded_patch_with_line_numbers(create_host):
    hunk = {"oldStart": 9, "newStart": 9, "lines": [" def tax", "-  1", "+  2", "+  3", " end", "\\ No newline"]}
    assert render_call(create_host, "Edit", EDIT, toolUseResult={"structuredPatch": [hunk]}) == [
        "Edit a.rb  +2 −1 lines",
        " 9   def tax",
        "10 -   1",
        "10 +   2",
        "11 +   3",
        "12   end",
    ]


def test_failed_edit_compares_input_and_keeps_result(create_host):
    lines = render_call(create_host, "Edit", EDIT, is_error=True, toolUseResult="Error")
    assert lines[1:] == ["  def tax", "-   1", "+   2", "+   3", "  end", "Result", "Outcome."]


def test_write_is_cut_at_limit_and_masks_environment_file(create_host):
    lines = render_call(create_host, "Write", {"file_path": f"{REPO}/.env", "content": "DATABASE=tea\n" * 99})
    assert (lines[1], len(lines)) == (f" 1 + DATABASE={MASK}", PANEL_LIMIT.line_count + 2)


def test_malformed_edit_is_shown_as_fields(create_host):
    assert "edits 3" in render_call(create_host, "MultiEdit", {"file_path": f"{REPO}/a.rb", "edits": 3})
