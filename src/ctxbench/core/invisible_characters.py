"""Characters that look like a space or like nothing. They come with text that is pasted from a web page or a chat."""

import re
import unicodedata

_SPACES = "\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
# The joiners U+200C and U+200D are left out, because emoji and some scripts need them.
_ZERO_WIDTH_CHARACTERS = "\xad\u200b\u200e\u200f\u2060\ufeff"

INVISIBLE_CHARACTER = f"[{_SPACES}{_ZERO_WIDTH_CHARACTERS}]"
"""A regular expression for one such character."""


def describe_invisible_character(text: str) -> str | None:
    """Return the name of the first invisible character in `text`, such as `a no-break space (U+00A0)`, or None."""
    match = None if text.isascii() else re.search(INVISIBLE_CHARACTER, text)
    if match is None:
        return None
    name = "byte order mark" if match[0] == "\ufeff" else unicodedata.name(match[0]).lower()
    article = "an" if name[0] in "aeio" else "a"
    return f"{article} {name} (U+{ord(match[0]):04X})"


def replace_invisible_characters(text: str) -> str:
    """Return `text` as it appears: with plain spaces, and without zero-width characters."""
    return re.sub(f"[{_SPACES}]", " ", re.sub(f"[{_ZERO_WIDTH_CHARACTERS}]", "", text))
