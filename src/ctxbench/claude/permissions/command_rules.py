"""Parse the specifiers of `Bash(command)` rules, and match command text against them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property, lru_cache

from msgspec import Struct

from ctxbench.claude.permissions.rules import PermissionRule, matches_segments
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex

_WILDCARD = define_regex(r"(?<!\\)\*")
_BLANKS = define_regex(r"[ \t]+")

type _IndexEntry = tuple[PermissionRule, CommandPattern]


class PatternKind(Enum):
    """The syntax of a Bash rule's specifier."""

    EXACT = "exact"  # git status
    PREFIX = "prefix"  # git log:*
    WILDCARD = "wildcard"  # git * main


class CommandPattern(Struct, frozen=True, dict=True):
    """The parsed specifier of a Bash rule."""

    kind: PatternKind
    segments: tuple[str, ...]  # the literal text between the wildcards
    base_command: str | None = None  # `git log` for both `git log:*` and `git log *`, which match it too

    @property
    def is_open_ended(self) -> bool:
        """Whether the only wildcard is at the end."""
        return self.segments[1:] == ("",)

    @cached_property
    def index_word(self) -> str | None:
        """The last, and most selective, word that every matching command contains. None if all words have a `*`."""
        if self.kind is PatternKind.EXACT:
            return _BLANKS.split(self.segments[0])[-1]
        words = "*".join(self.segments).split(" ")
        return next((word for word in reversed(words) if word and "*" not in word), None)

    def matches(self, command: str) -> bool:
        """Return whether `command` matches. Only an exact pattern distinguishes between runs of blanks."""
        if self.kind is PatternKind.EXACT:
            return command == self.segments[0]
        command = _collapse_blanks(command)
        return command == self.base_command or matches_segments(self.segments, command)

    def is_literal_match(self, command: str) -> bool:
        """Return whether a matching `command` equals the text of an exact or prefix pattern."""
        return self.kind is PatternKind.EXACT or (self.kind is PatternKind.PREFIX and command == self.base_command)


class CommandRuleIndex:
    """Bash rules indexed by `CommandPattern.index_word`, so that a command is compared with few of them.

    The rules of `base`, if it is given, precede `rules`.
    """

    def __init__(self, rules: Iterable[PermissionRule], base: CommandRuleIndex | None = None) -> None:
        self._entries: list[_IndexEntry] = list(base._entries) if base else []
        self._indexes_by_word: dict[str | None, tuple[int, ...]] = dict(base._indexes_by_word) if base else {}
        new_indexes_by_word = defaultdict(list)
        for rule in rules:
            if rule.specifier:
                pattern = parse_command_pattern(rule.specifier)
                new_indexes_by_word[pattern.index_word].append(len(self._entries))
                self._entries.append((rule, pattern))
        for word, indexes in new_indexes_by_word.items():
            self._indexes_by_word[word] = (*self._indexes_by_word.get(word, ()), *indexes)

    def match(self, command: str) -> Iterator[_IndexEntry]:
        """Yield each rule that matches `command` with its pattern, in rule order."""
        words = {None, *_BLANKS.split(command)}
        for index in sorted([*self._indexes_by_word.get(word, ()) for word in words]):
            rule, pattern = self._entries[index]
            if pattern.matches(command):
                yield rule, pattern

    def find_by_program(self, program: str) -> list[_IndexEntry]:
        """Return the rules, with their patterns, in which `program` is the basename of one of the first three words."""
        return self._entries_by_leading_word.get(program, [])

    @cached_property
    def _entries_by_leading_word(self) -> dict[str, list[_IndexEntry]]:
        entries = defaultdict(list)
        for rule, pattern in self._entries:
            for name in {get_basename(word) for word in pattern.segments[0].split()[:3]} - {""}:
                entries[name].append((rule, pattern))
        return entries


@lru_cache(maxsize=4096)
def parse_command_pattern(specifier: str) -> CommandPattern:
    """Return the pattern that a Bash rule's `specifier` denotes."""
    if specifier.endswith(":*") and len(specifier) > 2:
        prefix = _collapse_blanks(specifier[:-2])
        return CommandPattern(PatternKind.PREFIX, (f"{prefix} ", ""), base_command=prefix)
    segments = tuple(segment.replace("\\*", "*") for segment in _WILDCARD.split(_collapse_blanks(specifier.strip())))
    if len(segments) == 1:
        return CommandPattern(PatternKind.EXACT, (specifier,))
    has_optional_arguments = len(segments) == 2 and segments[0].endswith(" ") and not segments[1]
    return CommandPattern(PatternKind.WILDCARD, segments, segments[0][:-1] if has_optional_arguments else None)


def get_command_pattern(rule: PermissionRule) -> CommandPattern:
    """Return the parsed specifier of the Bash `rule`."""
    return parse_command_pattern(rule.specifier or "")


def _collapse_blanks(text: str) -> str:
    return _BLANKS.sub(" ", text) if "  " in text or "\t" in text else text
