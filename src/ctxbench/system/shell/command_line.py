"""The data model of a parsed shell command line: words, redirects, subcommands and syntax constructs."""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from ctxbench.core.regexes import define_regex

MAX_COMMAND_LINE_LENGTH = 10_000
"""Claude Code does not analyze a command line with more characters than this."""

PIPE_OPERATORS = frozenset({"|", "|&"})
GLOB_CHARACTER = define_regex(r"[*?\[]")

type Span = tuple[int, int]
"""The start and end offsets of some text in a command line, in characters. The end is exclusive."""

type Words = tuple[Word, ...]


class ConstructKind(Enum):
    """A kind of shell syntax that affects a permission decision. Each value is the noun phrase used in messages."""

    SYNTAX_ERROR = "a syntax error"
    TOO_LONG = "more than 10,000 characters"
    UNUSUAL_CHARACTER = "a control character or an unusual space"
    ESCAPED_SPACE = "a backslash before a space"
    SPLIT_WORD = "a line continuation that touches a word"
    ZSH_SYNTAX = "text that zsh would expand"
    LONE_DOLLAR = "an unquoted $ that starts nothing"
    DYNAMIC_FLAG = "a flag that is filled in only when it runs"
    MISPLACED_REDIRECT = "a redirect that is not at the end of a simple command"
    COMMENTED_REDIRECT = "a comment straight after a redirect"
    GROUP = "a { …; } group"
    CASE = "a case statement"
    FUNCTION = "a function"
    ARITHMETIC = "arithmetic on a variable"
    ARRAY = "an array"
    PROCESS_SUBSTITUTION = "a process substitution"
    SPECIAL_QUOTING = "$'…' quoting"
    PARAMETER_EXPANSION = "a ${…} expansion"
    BRACE_EXPANSION = "brace expansion"
    SUBSTITUTION = "a command substitution"
    VARIABLE = "a variable"
    UNQUOTED_HEREDOC = "a here-document whose marker is not quoted"
    COMPOUND_HEREDOC = "an operator or a redirect after a here-document's marker"
    AWK_LIKE_HEREDOC = "a here-document with text such as system(, @include, or a | and later a double quote"
    QUOTE_IN_BRACES = "a { followed by a quote"
    SENSITIVE_ASSIGNMENT = "an assignment that changes what the commands after it are"
    HIDDEN_COMMENT = "a quoted line that starts with #"

    SUBSHELL = "a ( … ) subshell"
    BACKGROUND = "a background &"
    LOOP = "a for loop"
    CONDITION = "an if, while or until"
    EMBEDDED_SUBSTITUTION = "a command substitution inside quoted text or an assignment"
    EMBEDDED_VARIABLE = "a known variable inside quoted text"


TRANSPARENT_KINDS = frozenset(
    {
        ConstructKind.SUBSHELL,
        ConstructKind.BACKGROUND,
        ConstructKind.LOOP,
        ConstructKind.CONDITION,
        ConstructKind.EMBEDDED_SUBSTITUTION,
        ConstructKind.EMBEDDED_VARIABLE,
    }
)
"""The constructs in which Claude Code still identifies each subcommand. Any other kind makes a command line opaque."""


class LiteralHeredoc(Struct, frozen=True):
    """A `$(cat <<'EOF' … EOF)` that fills a pair of double quotes."""

    span: Span
    body: str


class Word(Struct, frozen=True):
    """One shell word."""

    text: str  # the source text
    value: str  # `text` without quotes and escapes; variables and substitutions are left unexpanded
    span: Span
    is_dynamic: bool = False  # the value is known only at run time
    has_glob: bool = False  # contains an unquoted *, ? or [
    has_home_variable: bool = False  # contains a $HOME that the shell expands
    heredoc: LiteralHeredoc | None = None  # the first one in the word; its body is part of `value`

    @property
    def is_literal(self) -> bool:
        """Whether the program receives exactly `value`, apart from the expansion of a leading `~`."""
        return not (self.is_dynamic or self.has_glob or self.has_home_variable)

    def expand_home(self, home: str) -> str:
        """Return `value` with `$HOME` and a leading `~` replaced by `home`."""
        value = self.value.replace("$HOME", home) if self.has_home_variable else self.value
        if self.text == "~" or self.text.startswith("~/"):
            return home + value[1:]
        return value


class Redirect(Struct, frozen=True):
    """One redirection of a subcommand."""

    operator: str  # >, >>, >|, &>, &>>, >&, <, <&, <<, <<-, <<<, >&- or <&-
    target: Word | None  # for a here-document, its marker
    span: Span
    descriptor: str = ""  # the file descriptor before the operator, as in 2>
    body: str = ""  # the content of a here-document

    @property
    def is_output(self) -> bool:
        """Whether `target` is a file that is opened for writing."""
        if self.target is None or ">" not in self.operator:
            return False
        return not (self.operator == ">&" and self.target.value.isdigit())

    @property
    def is_input(self) -> bool:
        """Whether `target` is a file that is opened for reading."""
        return self.operator == "<"

    @property
    def is_heredoc(self) -> bool:
        return self.operator in ("<<", "<<-")


class Construct(Struct, frozen=True):
    """One occurrence of a `ConstructKind` in a command line."""

    kind: ConstructKind
    span: Span
    variable: str = ""  # the variable of a for loop
    values: Words = ()  # the words that a for loop iterates over


class Subcommand(Struct, frozen=True):
    """One simple command. `words` is empty if it has only assignments, or only the redirects of a loop or a group."""

    words: Words
    span: Span  # includes the redirects, but not the body of a here-document
    assignments: Words = ()  # the leading NAME=value words
    redirects: tuple[Redirect, ...] = ()
    preceding_operator: str = ""  # &&, ||, ;, |, |&, & or a newline; empty for the first subcommand
    enclosing_constructs: tuple[Construct, ...] = ()  # outermost first

    @property
    def argv(self) -> tuple[str, ...]:
        return tuple(word.value for word in self.words)

    @property
    def program(self) -> str:
        return get_program(self.words)

    @property
    def all_words(self) -> Words:
        """`assignments` followed by `words`."""
        return self.assignments + self.words

    @property
    def persistent_assignments(self) -> Words:
        """The assignments that outlast the subcommand. One that precedes a program applies to that program only."""
        return () if self.words else self.assignments

    @property
    def output_targets(self) -> Iterator[Word]:
        """The files that the redirects write."""
        return (redirect.target for redirect in self.redirects if redirect.target and redirect.is_output)

    def is_inside(self, *kinds: ConstructKind) -> bool:
        """Return whether a construct of one of `kinds` encloses the subcommand."""
        return any(construct.kind in kinds for construct in self.enclosing_constructs)


class CommandLine(Struct, frozen=True, dict=True):
    """A parsed command line. Its tuples are in source order and include every nesting depth."""

    text: str
    subcommands: tuple[Subcommand, ...] = ()
    operators: tuple[str, ...] = ()  # every operator between or after subcommands
    constructs: tuple[Construct, ...] = ()

    @cached_property
    def opaque_constructs(self) -> tuple[Construct, ...]:
        """The constructs that stop Claude Code from determining what the command line runs."""
        return tuple(construct for construct in self.constructs if construct.kind not in TRANSPARENT_KINDS)

    @cached_property
    def has_pipe(self) -> bool:
        return not PIPE_OPERATORS.isdisjoint(self.operators)

    def has_construct(self, *kinds: ConstructKind) -> bool:
        """Return whether the command line contains a construct of one of `kinds`."""
        return not self._construct_kinds.isdisjoint(kinds)

    def get_text(self, span: Span) -> str:
        """Return the source text at `span`."""
        return self.text[span[0] : span[1]]

    def format_words(self, words: Words) -> str:
        """Return `words` with their original quotes and spacing, without redirects and line continuations."""
        fragments = [word.text for word in words[:1]]
        for left, right in pairwise(words):
            gap = self.text[left.span[1] : right.span[0]]
            is_blank = gap and not gap.strip(" \t")
            fragments += [gap if is_blank else " ", right.text]
        return "".join(fragments)

    @cached_property
    def _construct_kinds(self) -> frozenset[ConstructKind]:
        return frozenset(construct.kind for construct in self.constructs)


def get_argv(words: Words) -> list[str]:
    """Return the unquoted value of each of `words`."""
    return [word.value for word in words]


def get_program(words: Words) -> str:
    """Return the value of the first of `words`, or an empty string if there is none."""
    return words[0].value if words else ""


def get_assigned_name(assignment: Word) -> str:
    """Return the source text of `assignment` before its first `=`."""
    return assignment.text.partition("=")[0]
