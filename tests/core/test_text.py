import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from ctxbench.core.text import escape_control_characters


@given(st.text(st.characters(codec=None, max_codepoint=0xE000)))
def test_escape_control_characters_keeps_only_newlines_and_tabs(text):
    assert all(
        unicodedata.category(character) not in ("Cc", "Cs") or character in "\n\t"
        for character in escape_control_characters(text)
    )
