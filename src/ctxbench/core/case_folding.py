"""Case folding as in a JavaScript regex with the `i` flag and no `u` flag, which compares UTF-16 code units."""

from functools import cache

from ctxbench.core.regexes import define_regex

_SUPPLEMENTARY_CHARACTER = define_regex("[\U00010000-\U0010ffff]")


def fold_case(text: str) -> str:
    """Return the UTF-16 code units of `text`, each replaced by the one unit that stands for all of its cases.

    ASCII letters fold to lower case and other letters to upper case. The result is for comparison, not for display.
    """
    if text.isascii():
        return text.lower()
    return "".join(map(_fold_code_unit, split_surrogate_pairs(text)))


def split_surrogate_pairs(text: str) -> str:
    """Return `text` with one character per UTF-16 code unit, so that an emoji becomes two surrogates."""
    return _SUPPLEMENTARY_CHARACTER.sub(lambda match: _encode_surrogate_pair(match[0]), text)


def _encode_surrogate_pair(character: str) -> str:
    high_bits, low_bits = divmod(ord(character) - 0x10000, 0x400)
    return chr(0xD800 + high_bits) + chr(0xDC00 + low_bits)


@cache
def _fold_code_unit(unit: str) -> str:
    """Return the folded `unit`. A non-ASCII one is unchanged if its upper case is longer (`ß`) or is ASCII."""
    if unit.isascii():
        return unit.lower()
    uppercase = unit.upper()
    return unit if len(uppercase) > 1 or uppercase.isascii() else uppercase
