"""String helpers: formatting for messages, fuzzy matching, terminal escaping, collation and token estimates."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import Enum
lazy from datetime import datetime
lazy from difflib import get_close_matches

from msgspec import Struct

from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex

_MAX_COMPARED_LENGTH = 256  # difflib takes quadratic time
_MAX_TRANSPOSED_LENGTH = 12
_MAX_SECRET_LENGTH = 4000  # bounds the work of truncating a long text
_UNSAFE_CHARACTER = define_regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES_START = 0x2400
_PUNCTUATION_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_PUNCTUATION_RANKS = {ord(character): rank for rank, character in enumerate(_PUNCTUATION_ORDER, start=1)}


class Tokenizer(Enum):
    """A family of models that share a tokenizer. The value is the bytes of Markdown per token.

    The tokenizers are not public. `tools.calibrate_tokens` measures the values from the usage in transcripts.
    """

    CURRENT = 2.6
    """Opus 4.7 and every later model."""
    OLDER = 3.4
    """The models up to version 4.6."""

    def estimate_tokens(self, byte_count: int) -> int:
        """Return the estimated number of tokens in `byte_count` bytes of UTF-8 text."""
        return math.ceil(byte_count / self.value)


class SentText(Struct, frozen=True):
    """A `text` that the model receives, together with wording of Claude Code's of which only the length is known."""

    text: str = ""
    added_length: int = 0

    @property
    def character_count(self) -> int:
        return len(self.text) + self.added_length

    def estimate_tokens(self, tokenizer: Tokenizer) -> int:
        """Return the estimated number of tokens into which `tokenizer` splits the text and the added wording."""
        # Counting bytes gives more weight to the scripts that need more tokens per character.
        return tokenizer.estimate_tokens(len(self.text.encode(errors="replace")) + self.added_length)


def format_count(number: int, noun: str, plural: str = "") -> str:
    """Return `number` followed by `noun` or its `plural`, which defaults to `noun` with an "s"."""
    word = noun if number == 1 else (plural or f"{noun}s")
    return f"{number:,} {word}"


def format_local_time(timestamp: str, time_format: str = "%Y-%m-%d %H:%M") -> str:
    """Return the ISO 8601 `timestamp` in the local time zone, or an empty string if it is invalid."""
    try:
        return datetime.fromisoformat(timestamp).astimezone().strftime(time_format)
    except ValueError, OverflowError, OSError:
        return ""


def format_tokens(count: int) -> str:
    """Return the token estimate `count` in short form, such as `~410`, `~2.4k` or `~120k`."""
    if count < 1000:
        return f"~{count}"
    return f"~{count / 1000:.1f}k" if count < 99_950 else f"~{count / 1000:.0f}k"


def join_words(words: Iterable[str], conjunction: str = "and") -> str:
    """Return `words` as an English list: "a", "a and b" or "a, b and c"."""
    *leading_words, last_word = list(words) or [""]
    return f"{', '.join(leading_words)} {conjunction} {last_word}" if leading_words else last_word


def join_truncated(words: Sequence[str], max_count: int, conjunction: str = "and") -> str:
    """Return the first `max_count` of `words` and a count of the rest: "a, b and 7 more", but never "1 more"."""
    if len(words) > max_count + 1:
        words = [*words[:max_count], f"{len(words) - max_count:,} more"]
    return join_words(words, conjunction)


def format_suggestion(suggestion: str | None, fallback: str = "") -> str:
    """Return a question that proposes `suggestion`, or `fallback` if there is none."""
    return f"Did you mean {suggestion}?" if suggestion else fallback


def truncate(text: str, width: int) -> str:
    """Return at most `width` characters of `text`, ending with an ellipsis if any were removed.

    A longer `text` is redacted first, because the output could not recognize a part of a secret.
    """
    if len(text) > width:
        text = redact(text[: width + _MAX_SECRET_LENGTH])
    return text if len(text) <= width else text[: width - 1] + "…"


def collapse_whitespace(text: str) -> str:
    """Return `text` stripped, with each run of whitespace replaced by one space."""
    return " ".join(text.split())


def normalize_key(key: str) -> str:
    """Return `key` in lower case without separators, so that `allowed-tools` and `allowedTools` compare equal."""
    return key.replace("-", "").replace("_", "").replace(" ", "").lower()


def find_closest_match(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str | None:
    """Return the choice that `word` most likely misspells, or None if no similarity reaches `cutoff`."""
    choices_by_folded = {choice.casefold(): choice for choice in choices}
    folded = word[:_MAX_COMPARED_LENGTH].casefold()
    if matches := get_close_matches(folded, choices_by_folded, n=1, cutoff=cutoff):
        return choices_by_folded[matches[0]]
    # In a short word, two transposed letters score below any useful cutoff.
    for index in range(min(len(folded), _MAX_TRANSPOSED_LENGTH) - 1):
        transposed = folded[:index] + folded[index + 1] + folded[index] + folded[index + 2 :]
        if transposed in choices_by_folded:
            return choices_by_folded[transposed]
    return None


def contains_all_words(text: str, words: str) -> bool:
    """Return whether `text` contains each of the space-separated `words`, ignoring case."""
    folded = text.casefold()
    return all(word in folded for word in words.casefold().split())


def escape_control_characters(text: str) -> str:
    """Return `text` with control characters, bidirectional overrides and surrogates replaced by visible symbols.

    Newlines and tabs are kept. The result is safe to print to a terminal.
    """
    if text.isprintable():
        return text
    return _UNSAFE_CHARACTER.sub(_get_replacement_symbol, text.replace("\r\n", "\n"))


def escape_to_single_line(text: str) -> str:
    """Return `text` as `escape_control_characters` does, with newlines and tabs replaced too."""
    return escape_control_characters(text).replace("\n", "␊").replace("\t", " ")


def get_collation_key(name: str) -> tuple[str, str]:
    """Return a sort key for the order in which Claude Code lists names.

    Punctuation sorts before digits, and digits before letters of either case. Lower case breaks a tie.
    """
    return unicodedata.normalize("NFD", name).lower().translate(_PUNCTUATION_RANKS), name.swapcase()


def estimate_tokens(text: str, tokenizer: Tokenizer = Tokenizer.CURRENT) -> int:
    """Return an estimate of the number of tokens into which `tokenizer` splits `text`."""
    return SentText(text).estimate_tokens(tokenizer)


def _get_replacement_symbol(match: re.Match[str]) -> str:
    code_point = ord(match[0])
    return chr(_CONTROL_PICTURES_START + code_point) if code_point < 0x20 else "\ufffd"
