"""The editors change what they are asked to, in the style of the file, and nothing else."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctxbench.checks.fixes.editors import FrontmatterEditor, JsonEditor
from ctxbench.core.edits import CreateFile, ReplaceSpan
from ctxbench.system.edits import EditError
from tests.support.fake_host import REPO

SETTINGS = '{\n\t"b": 1,\n\t"permissions": {\n\t\t"deny": [\n\t\t\t"A"\n\t\t],\n\t\t"ask": ["B"]\n\t}\n}\n'
RULE = "---\n# why\nglobs:\n  - a\n\n  - b\nother: 1  # kept\n---\nglobs: body\n"


@pytest.fixture
def open_editor(create_host):
    return lambda editor_class, text: editor_class(create_host({"file": text}).config.files, f"{REPO}/file")


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("method", "arguments", "old_text", "new_text"),
    [
        ("append_item", (("permissions", "deny"), "é"), '"A"\n', '"A",\n\t\t\t"é"\n'),
        ("append_item", (("permissions", "ask"), "C"), '"B"', '"B", "C"'),
        ("append_item", (("x", "y"), 1), "\t}\n}", '\t},\n\t"x": {\n\t\t"y": [\n\t\t\t1\n\t\t]\n\t}\n}'),
        ("set_value", (("b",), True), "1", "true"),
        ("rename_key", (("permissions", "ask"), "allow"), '"ask"', '"allow"'),
        ("remove_value", (("b",),), '"b": 1,\n\t', ""),
        ("remove_value", (("permissions", "ask"),), ',\n\t\t"ask": ["B"]', ""),
        ("remove_value", (("permissions", "deny", 0),), '\n\t\t\t"A"\n\t\t', ""),
    ],
)
def test_json_editor_keeps_formatting(open_editor, method, arguments, old_text, new_text, line_break):
    editor = open_editor(JsonEditor, SETTINGS.replace("\n", line_break))
    getattr(editor, method)(*arguments)
    assert editor.text == SETTINGS.replace(old_text, new_text).replace("\n", line_break)


def test_json_editor_creates_missing_file(create_host):
    editor = JsonEditor(create_host().config.files, f"{REPO}/new.json")
    editor.append_item(("allow",), "A")
    assert editor.operations == (CreateFile(f"{REPO}/new.json", '{\n  "allow": [\n    "A"\n  ]\n}\n'),)


@pytest.mark.parametrize("text", ['{"a": [1,]}', '{"a": "text"}', "[]"])
def test_json_editor_rejects_invalid_json_and_wrong_types(open_editor, text):
    with pytest.raises(EditError):
        open_editor(JsonEditor, text).append_item(("a",), 2)


JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\{}[],: é', max_size=4),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text('ab"}', max_size=2), values, max_size=3),
    max_leaves=6,
)


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from("abc"), JSON_VALUES), st.sampled_from("abc"), JSON_VALUES, st.booleans())
def test_json_editor_agrees_with_editing_the_data(open_editor, data, key, value, is_indented):
    editor = open_editor(JsonEditor, json.dumps(data, indent=4 if is_indented else None))
    editor.set_value((key,), value)
    assert json.loads(editor.text) == data | {key: value}
    editor.remove_value((key,))
    assert json.loads(editor.text) == {other: data[other] for other in data if other != key}


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("method", "arguments", "old_text", "new_text"),
    [
        ("rename_key", ("globs", "paths"), "globs:\n", "paths:\n"),
        ("set_field", ("globs", ["*.a"]), "globs:\n  - a\n\n  - b", 'globs: ["*.a"]'),
        ("set_field", ("name", "my-agent"), "kept\n", "kept\nname: my-agent\n"),
        ("remove_field", ("globs",), "globs:\n  - a\n\n  - b\n", ""),
    ],
)
def test_frontmatter_editor_keeps_other_lines(open_editor, method, arguments, old_text, new_text, line_break):
    editor = open_editor(FrontmatterEditor, RULE.replace("\n", line_break))
    getattr(editor, method)(*arguments)
    assert editor.text == RULE.replace(old_text, new_text).replace("\n", line_break)


def test_frontmatter_editor_adds_block_as_one_insertion(open_editor):
    editor = open_editor(FrontmatterEditor, "Text.\n")
    editor.set_field("paths", "a/**")
    assert editor.operations == (ReplaceSpan(f"{REPO}/file", 0, 0, '---\npaths: "a/**"\n---\n\n'),)
