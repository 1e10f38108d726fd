"""The secrets that a configuration document defines: its `env` and `headers` values, and parts of its URLs."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ctxbench.core.secret_names import is_non_secret_name, is_secret_name
from ctxbench.core.secret_patterns import Span, find_credential_spans, is_random_looking

_MIN_SECRET_LENGTH = 6
_MIN_URL_PART_LENGTH = 8
_MIN_EMBEDDED_LENGTH = 12  # A shorter value could be part of an unrelated word.
SECRET_OBJECT_KEYS = ("env", "headers")
_PLACEHOLDERS = frozenset({"password", "secret", "postgres", "changeme", "example", "default", "unused", "disabled"})

# These are compiled on first use, because most configurations need few of them.
_VARIABLE_REFERENCE = r"\$\{\w+(?::-([^}]*))?\}|\$[A-Z_][A-Z_\d]*\b|\$\{[\w.:]+\}"
_URL = r"""\b[a-z][a-z\d+]{1,20}://(?:([^\s/@"']*)@)?([^\s/?#"']+)([^\s"']*)"""
_JSON_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_FILE_PATH = r"(?:~|\.\.?)[/\\].*|[A-Za-z]:[/\\].*|/.*\.\w{1,5}"
_PLAIN_VALUE = "|".join(
    (
        r"[\d.,:_ -]+[a-zA-Z]{0,2}|[a-z]{2}(?:-[a-z]+)+-?\d",  # a number, a version, a size or a region
        r"/.*|[a-z_.@-]+(?:/[\w.*@-]*)+|[\w-]+(?:\.[a-z]{2,12})+(?::\d+)?",  # a path, a file name or a host
        r"--?[a-z][a-z-]*(?:=[\w./-]{1,8})?(?: .*)?",  # flags
        r"(?:[\w.]+\.)?(?:claude|gpt|gemini|opus|sonnet|haiku)[\w.:@\[\]-]*",  # a model
        r"[a-z_, -]{1,15}|(?:[A-Z][a-z]+){1,4}|[A-Z_]{1,10}",  # a few words
    )
)


class KnownSecret(Struct, frozen=True):
    """A `value` to mask wherever it occurs after `prefix`."""

    value: str
    prefix: str = ""

    def find_spans(self, text: str) -> Iterator[Span]:
        """Yield the start and the end of each occurrence in `text`. A short value must not continue as a word."""
        needle = self.prefix + self.value
        index = text.find(needle)
        while index >= 0:
            end = index + len(needle)
            if len(needle) >= _MIN_EMBEDDED_LENGTH or not (self.value.isalpha() and text[end : end + 1].islower()):
                yield index + len(self.prefix), end
            index = text.find(needle, index + 1)


def find_known_secrets(document: Any) -> Iterator[KnownSecret]:
    """Yield the secrets at any depth of the decoded JSON `document`, in each spelling that output can have."""
    for secret in _iter_document_secrets(document):
        spellings = {secret.value, json.dumps(secret.value)[1:-1], " ".join(secret.value.split())}
        yield from (KnownSecret(spelling, secret.prefix) for spelling in spellings if spelling)


def recover_secret_objects(text: str) -> list[dict[str, dict[str, str]]]:
    """Return the `env` and `headers` objects in the invalid JSON `text`, as a document for `find_known_secrets`."""
    objects = re.findall(rf'"(env|headers)"\s*:\s*\{{((?:{_JSON_STRING}|[^}}])*+)', text)
    member_pattern = rf"({_JSON_STRING})\s*:\s*({_JSON_STRING})"
    return [
        {key: {name[1:-1]: re.sub(r"\\(.)", r"\1", value[1:-1]) for name, value in re.findall(member_pattern, members)}}
        for key, members in objects
    ]


def _iter_hook_url_secrets(url: str) -> Iterator[KnownSecret]:
    """Yield the path and the query of an HTTP hook's `url`. For a webhook, they are the credential."""
    match = re.match(_URL, url.strip())
    if match and len(match[3]) > 1 and not re.fullmatch(rf"(?:/|{_VARIABLE_REFERENCE})+", match[3]):
        yield KnownSecret(match[3][1:], prefix=match[2] + match[3][0])


def _iter_document_secrets(document: Any) -> Iterator[KnownSecret]:
    pending_values = [document]
    while pending_values:
        value = pending_values.pop()
        if isinstance(value, list):
            pending_values += value
        elif isinstance(value, dict):
            yield from _iter_object_secrets(value)
            pending_values += value.values()


def _iter_object_secrets(members: dict[str, Any]) -> Iterator[KnownSecret]:
    """Yield the secrets in `members`, which may be settings, a hook handler or an MCP server."""
    for key in SECRET_OBJECT_KEYS:
        if isinstance(variables := members.get(key), dict):
            for name, value in variables.items():
                if isinstance(value, (str, int)):
                    yield from _iter_variable_secrets(str(name), str(value))
    # An MCP server of type `http` has the same keys as an HTTP hook, so a hook is recognized by its parent.
    handlers = members.get("hooks")
    for handler in handlers if isinstance(handlers, list) else ():
        if isinstance(handler, dict) and isinstance(url := handler.get("url"), str):
            yield from _iter_hook_url_secrets(url)
    if isinstance(arguments := members.get("args"), list):
        yield from _iter_argument_secrets([argument for argument in arguments if isinstance(argument, str)])
    for key in ("url", "command", "args"):
        values = members.get(key)
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, str) and "://" in value:
                yield from _iter_url_secrets(value)


def _iter_argument_secrets(arguments: list[str]) -> Iterator[KnownSecret]:
    """Yield the credentials in `arguments`. In a JSON array, the flag that marks one is a different string."""
    command = shlex.join(arguments)
    for start, end in find_credential_spans(command):
        if _is_possible_secret("password", command[start:end]):
            yield KnownSecret(command[start:end])


def _iter_variable_secrets(name: str, value: str) -> Iterator[KnownSecret]:
    """Yield the parts of `value`, which belongs to the variable or the header `name`, that may be credentials."""
    if "$" in value and (parts := re.split(_VARIABLE_REFERENCE, value))[1:]:
        default_values = [part for part in parts[1::2] if part]
        literal_parts = [part for part in parts[::2] if is_random_looking(part) and not part.startswith(("/", ":"))]
        for part in default_values + literal_parts:
            yield from _iter_variable_secrets(name, part)
        return
    if "://" in value:
        yield from _iter_url_secrets(value)
        if not is_secret_name(name) and re.fullmatch(_URL, value):
            return
    if "\n" in value.strip():
        for line in filter(is_random_looking, value.splitlines()):
            yield from _iter_variable_secrets(name, line)
    # In `Bearer x` and `Authorization=Bearer x,team=y`, the credential is also valid on its own.
    yield from map(KnownSecret, re.findall(r"(?i:bearer|basic|token) +([^\s,;]{6,})", value))
    if _is_possible_secret(name, value.strip()):
        yield KnownSecret(value.strip())


def _is_possible_secret(name: str, value: str) -> bool:
    """Return False if `value` is plainly not a secret. Under a `name` such as `DB_PASS`, a word or a number is one."""
    if len(value) < _MIN_SECRET_LENGTH or value.lower() in _PLACEHOLDERS or re.fullmatch(_FILE_PATH, value):
        return False
    return is_secret_name(name) or not (is_non_secret_name(name) or re.fullmatch(_PLAIN_VALUE, value))


def _iter_url_secrets(text: str) -> Iterator[KnownSecret]:
    """Yield the password of each URL in `text`, and each path segment and query value that looks random."""
    for login, _, path_and_query in re.findall(_URL, text):
        password = login.partition(":")[2]
        if "$" not in password and _is_possible_secret("password", password):
            yield KnownSecret(password)
        for part in (login, *re.split(r"[/#]|[?&](?:[\w.-]+=)?", path_and_query)):
            is_literal = len(part) >= _MIN_URL_PART_LENGTH and "$" not in part and ":" not in part
            if is_literal and is_random_looking(part) and not re.fullmatch(r"[a-z\d-]+(?:\.\w+)+|[a-z-]+\d{0,2}", part):
                yield KnownSecret(part)
