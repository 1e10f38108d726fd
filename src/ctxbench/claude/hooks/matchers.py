"""The `matcher` of a hook group: a wildcard, a list of exact names, or an unanchored JavaScript regex."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod

lazy import regex  # unlike `re`, it supports a timeout

from ctxbench.claude.config.hook_events import TOOL_SUBJECT
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.tools import SHELL_TOOLS, TOOL_ALIASES
from ctxbench.core.regexes import define_regex

MATCH_ALL_PATTERNS = ("", "*", ".*")
MATCHER_ALIASES = frozendict(
    {name: (alias,) for alias, name in TOOL_ALIASES.items()}
    | {name: ("Bash",) for name in SHELL_TOOLS if name != "Bash"}
)
"""The additional names by which a matcher selects a tool."""
MCP_TOOL = define_regex(r"mcp__[\w-]+?__[\w-]+")

MAX_REGEX_LENGTH = 4096
MAX_REPEAT_COUNT = 10_000
SEARCH_TIMEOUT_SECONDS = 0.05

_NAME_LIST = define_regex(r"[A-Za-z0-9_ ,|-]+")
_REGEX_TOKEN = define_regex(
    r"""(?P<set>\[\^?(?:\\.|[^\]\\])*+\])
      | (?P<reference>\\k<\w+>|\\[1-9]\d*)
      | (?P<assertion>[$^|]|\\[bB])
      | (?P<escape>\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.))
      | (?P<open>\((?:\?(?:<?[=!]|<[A-Za-z_]\w*>|[ims]*(?:-[ims]+)?:)|(?!\?)))
      | (?P<repeat>(?:[*+?]|\{\d+(?:,\d*)?\})\??)
      | (?P<invalid>[\[(\\])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_SET_MEMBER = define_regex(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)|.", re.DOTALL)
_SUPPORTED_ESCAPES = "dDwWsStnrfv"
_ANY_CHARACTER = r"[\s\S]"
_NO_CHARACTER = r"[^\s\S]"
_ERRORS_BY_INVALID_TOKEN = frozendict(
    {"[": "a [ is never closed", "(": "JavaScript has no such (? group", "\\": "it ends in a backslash"}
)


class RegexError(ValueError):
    """A pattern is not a valid JavaScript regex. The message is a clause that gives the cause."""


class RegexLimitError(ValueError):
    """A pattern is too large to compile, or a search timed out."""


class HookMatcher:
    """The parsed form of the matcher `text`."""

    def __init__(self, text: str) -> None:
        self.matches_all = text in MATCH_ALL_PATTERNS
        self.names: tuple[str, ...] | None = None
        """The exact names, or None if `text` is not a list of names."""
        self.error: str | None = None
        """Why `text` is an invalid regex, in which case it matches nothing."""
        self.exceeds_limits = False
        """Whether compiling or a search exceeded a limit, after which the regex is assumed to match nothing."""
        self._search: Callable[[str], bool] | None = None
        if _NAME_LIST.fullmatch(text):
            self.names = tuple(name.strip() for name in re.split("[|,]", text) if name.strip())
        elif not self.matches_all:
            self._compile(text)

    def matches(self, subject: str) -> bool:
        """Return whether the matcher selects `subject`."""
        if self._search is None:
            return self.matches_all or subject in (self.names or ())
        try:
            return self._search(subject)
        except RegexLimitError:
            self._search = None
            self.exceeds_limits = True
            return False

    def matches_tool(self, tool: str) -> bool:
        """Return whether the matcher selects `tool` by its name or by an alias."""
        return any(map(self.matches, (tool, *MATCHER_ALIASES.get(tool, ()))))

    def _compile(self, text: str) -> None:
        try:
            self._search = compile_search(text)
        except RegexError as error:
            self.error = str(error)
        except RegexLimitError:
            self.exceeds_limits = True


@lru_cache(maxsize=4096)
def parse_matcher(text: str) -> HookMatcher:
    """Return the cached `HookMatcher` for `text`."""
    return HookMatcher(text)


def matches_subject(hook: Hook, subject: str | None) -> bool:
    """Return whether the matcher of `hook` selects `subject`. If `subject` is None, every matcher does."""
    if subject is None:
        return True
    matcher = parse_matcher(hook.matcher)
    return matcher.matches_tool(subject) if hook.event.subject == TOOL_SUBJECT else matcher.matches(subject)


def compile_search(pattern: str) -> Callable[[str], bool]:
    """Return a predicate that searches a string for the JavaScript regex `pattern`.

    Raise RegexError if `pattern` is invalid. Both this function and the predicate can raise RegexLimitError.
    """
    if len(pattern) > MAX_REGEX_LENGTH:
        raise RegexLimitError
    if prod(int(count) or 1 for count in re.findall(r"\{(\d+)", pattern)) > MAX_REPEAT_COUNT:
        raise RegexLimitError
    source = "".join(_translate_pattern(pattern))
    try:
        compiled = regex.compile(source, regex.ASCII | regex.VERSION0)
    except regex.error as error:
        raise RegexError(str(error).partition(" at position")[0]) from error
    except (RecursionError, OverflowError) as error:
        raise RegexLimitError from error

    def search(text: str) -> bool:
        try:
            return compiled.search(text, timeout=SEARCH_TIMEOUT_SECONDS) is not None
        except (TimeoutError, MemoryError) as error:
            raise RegexLimitError from error

    return search


def _translate_pattern(pattern: str) -> Iterator[str]:
    """Yield the Python equivalent of each token in the JavaScript regex `pattern`."""
    tokens = [(str(match.lastgroup), match[0]) for match in _REGEX_TOKEN.finditer(pattern)]
    group_count = sum(kind == "open" and (text == "(" or text.endswith(">")) for kind, text in tokens)
    can_repeat = False
    for kind, text in tokens:
        if kind == "invalid":
            raise RegexError(_ERRORS_BY_INVALID_TOKEN[text])
        if kind == "repeat" and not can_repeat:
            raise RegexError(f"the {text[0]} has nothing to repeat")
        can_repeat = kind not in ("assertion", "open", "repeat")
        if kind == "set":
            yield _translate_set(text)
        elif kind == "reference":
            yield _translate_backreference(text, group_count)
        elif kind == "escape" or (kind == "other" and text not in ".)"):
            yield _translate_character(text)
        else:
            yield text


def _translate_character(text: str) -> str:
    """Translate a character or an escape. An escape that JavaScript lacks, such as `\\A`, is the plain letter."""
    if len(text) > 2 or (len(text) == 2 and text[1] in _SUPPORTED_ESCAPES):
        return text
    return re.escape(text[-1])


def _translate_set(text: str) -> str:
    opening = "[^" if text.startswith("[^") else "["
    members = _SET_MEMBER.findall(text[len(opening) : -1])
    if not members:
        return _ANY_CHARACTER if opening == "[^" else _NO_CHARACTER
    return opening + "".join(member if member == "-" else _translate_character(member) for member in members) + "]"


def _translate_backreference(text: str, group_count: int) -> str:
    """Translate `\\1` or `\\k<name>`. In JavaScript, a group that did not participate matches the empty string."""
    name = text[3:-1] if text.endswith(">") else text[1:]
    if name.isdigit() and int(name) > group_count:
        return _NO_CHARACTER  # JavaScript reads this as a control character, which no subject contains
    return rf"(?({name})\g<{name}>)"
