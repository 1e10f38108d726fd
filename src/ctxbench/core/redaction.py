"""Redaction: the one function through which all output passes, and its variants for JSON and for whole files.

A secret is either recognized by its shape (`secret_patterns`) or registered because the configuration defines it
(`known_secrets`). The registry is global to the process, like the output streams that it protects.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from threading import Lock
from typing import Any

from ctxbench.core.known_secrets import KnownSecret
from ctxbench.core.regexes import define_regex
from ctxbench.core.secret_patterns import MASK, Span, find_credential_spans

__all__ = [
    "MASK",
    "clear_known_secrets",
    "find_secret_spans",
    "get_url_host",
    "mask_matches",
    "redact",
    "redact_file_content",
    "redact_json",
    "register_known_secrets",
]

_MAX_CACHED_LENGTH = 500

# Files are redacted with patterns instead of a parser, because invalid settings files must be displayed too.
_JSON_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_SECRET_OBJECT = define_regex(rf"""(\b(?:env|headers)["'”]?\s*+:\s*+\{{)((?:{_JSON_STRING}|[^}}])*+)""")
_OBJECT_VALUE = define_regex(rf"{_JSON_STRING}|(:\s*+)(?:{_JSON_STRING}|[^\n,]++)")  # the first branch skips keys
_SECRET_BLOCK_START = define_regex(r"([ -]*+)(?:env|headers):\s*+$")
_BLOCK_ENTRY_KEY = define_regex(r"[ -]*+(?:[\w.-]++[:=] *+)?")
_LINE = define_regex(r".+")
_URL_HOST = define_regex(r"://(?:[^/?#]*@)?([^/?#]*)")

_known_secrets: frozenset[KnownSecret] = frozenset()
_registry_lock = Lock()


def register_known_secrets(secrets: Iterable[KnownSecret]) -> None:
    """Make `redact` mask `secrets` too. A secret stays registered after it is removed from the configuration."""
    global _known_secrets
    new_secrets = frozenset(secrets)
    with _registry_lock:
        if not new_secrets <= _known_secrets:
            _known_secrets |= new_secrets


def clear_known_secrets() -> None:
    """Remove every registered secret."""
    global _known_secrets
    _known_secrets = frozenset()


def redact(text: str) -> str:
    """Return `text` with each secret replaced by `MASK`. Line numbers do not change."""
    spans = find_secret_spans(text)
    if not spans:
        return text
    parts = []
    index = 0
    for start, end in spans:
        parts += [text[index:start], MASK]
        index = end
    return "".join([*parts, text[index:]])


def find_secret_spans(text: str) -> tuple[Span, ...]:
    """Return the start and the end of each secret in `text`, in order. No span overlaps another or has a line break."""
    find_spans = _find_spans if len(text) > _MAX_CACHED_LENGTH else _find_cached_spans
    return find_spans(text, _known_secrets)


def redact_json(value: Any) -> Any:
    """Return a copy of the JSON-serializable `value` with each string value redacted. Keys are kept."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, (list, tuple)):
        return [redact_json(item) for item in value]
    if isinstance(value, (dict, frozendict)):
        return {key: redact_json(item) if item else item for key, item in value.items()}
    return value


def mask_matches(pattern: re.Pattern[str], text: str) -> str:
    """Return `text` with each match of `pattern` replaced by its last matched group followed by `MASK`."""
    return pattern.sub(lambda match: match[match.lastindex or 0] + MASK, text)


def redact_file_content(text: str) -> str:
    """Return the JSON or YAML `text` with credentials and all values under `env` and `headers` masked.

    Line numbers do not change.
    """
    lines = redact(_SECRET_OBJECT.sub(_mask_object_values, text)).split("\n")
    return "\n".join(_mask_block_values(lines))


def get_url_host(url: str) -> str:
    """Return the host of `url`, or `MASK` if it has none. The rest of a webhook URL is often a secret."""
    match = _URL_HOST.search(url)
    return match[1] if match else MASK


def _find_spans(text: str, known_secrets: frozenset[KnownSecret]) -> tuple[Span, ...]:
    spans = list(find_credential_spans(text))
    for secret in known_secrets:
        if secret.value in text:
            spans += secret.find_spans(text)
    merged_spans: list[Span] = []
    for start, end in sorted(spans):
        if merged_spans and start <= merged_spans[-1][1]:
            merged_spans[-1] = (merged_spans[-1][0], max(end, merged_spans[-1][1]))
        else:
            merged_spans.append((start, end))
    return tuple(line.span() for span in merged_spans for line in _LINE.finditer(text, *span))


_find_cached_spans = lru_cache(maxsize=8192)(_find_spans)


def _mask_object_values(object_match: re.Match[str]) -> str:
    prefix, members = object_match.groups()
    return prefix + _OBJECT_VALUE.sub(lambda match: f'{match[1]}"{MASK}"' if match[1] else match[0], members)


def _mask_block_values(lines: list[str]) -> Iterator[str]:
    """Yield `lines` with only the keys kept in each YAML block under `env:` or `headers:`."""
    block_indent: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if not line.strip():
            yield line
        elif block_indent is not None and indent > block_indent and (key := _BLOCK_ENTRY_KEY.match(line)):
            yield key[0] + MASK
        else:
            block_start = _SECRET_BLOCK_START.match(line)
            block_indent = len(block_start[1]) if block_start else None
            yield line
