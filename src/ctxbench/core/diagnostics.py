"""Diagnostics: the typed cause behind every answer and every finding.

A `Diagnostic` is a `Message` template, its parameters and a location. Code tests `diagnostic.code`,
`diagnostic.template` and `diagnostic.parameters`, never the rendered text.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.redaction import redact
lazy from ctxbench.core.text import collapse_whitespace, format_count, join_truncated, join_words, truncate


class Scope(StrEnum):
    """The origin of a piece of configuration."""

    MANAGED = "managed"
    FLAG = "flag"
    LOCAL = "local"
    PROJECT = "project"
    USER = "user"
    PLUGIN = "plugin"
    BUILT_IN = "built-in"


class SourceLocation(Struct, frozen=True):
    """A position in the configuration. `path` is absolute, or a label such as `--allowedTools` if there is no file."""

    path: str
    line: int | None = None
    scope: Scope | None = None

    def with_line(self, line: int | None) -> SourceLocation:
        """Return the location of `line` in the same file."""
        return SourceLocation(self.path, line, self.scope)


BUILT_IN_SOURCE = SourceLocation("Claude Code", None, Scope.BUILT_IN)
"""The location of what is bundled with Claude Code."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"

    @property
    def rank(self) -> int:
        """A sort key that puts the most severe first."""
        return list(Severity).index(self)


type Parameter = str | int | float | Diagnostic | tuple[Parameter, ...] | None


class DiagnosticCode:
    """A namespace for the `Message` templates that share one `code` and one default `severity`."""

    code: ClassVar[str]
    severity: ClassVar[Severity] = Severity.INFO


class Message:
    """A template for the text and the fix of a diagnostic, declared as an attribute of a `DiagnosticCode`.

    `{name}` inserts a parameter, and `{name:filter|filter}` formats it first: see `_FILTERS`. Other braces are literal.
    A parameter that is itself a `Diagnostic` inserts its message.
    """

    def __init__(self, text: str, fix: str = "", severity: Severity | None = None) -> None:
        self.text = text
        self.fix = fix
        self._severity = severity

    def __set_name__(self, owner: type[DiagnosticCode], name: str) -> None:
        self.code = owner.code
        self.severity = self._severity or owner.severity
        self.name = f"{owner.__name__}.{name}"
        self._owner = owner

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a reference to the class attribute, since templates are compared by identity."""
        return attrgetter(self.name.partition(".")[2]), (self._owner,)

    def __repr__(self) -> str:
        return self.name

    @property
    def parameter_names(self) -> set[str]:
        """The names of the parameters that `text` and `fix` insert."""
        return {match["name"] for match in _PLACEHOLDER.finditer(f"{self.text} {self.fix}")}

    def create(self, source: SourceLocation | None = None, /, **parameters: Parameter) -> Diagnostic:
        """Return a diagnostic at `source`. `parameters` may hold more than the template inserts."""
        return Diagnostic(self, frozendict(parameters), source, self.code, self.severity)


class Diagnostic(Struct, frozen=True):
    """One cause or finding. Build it with `Message.create`."""

    template: Message
    parameters: frozendict[str, Parameter]
    source: SourceLocation | None
    code: str
    """The code of `template`, or that of the diagnostic which this one wraps."""
    severity: Severity

    @property
    def message(self) -> str:
        """The rendered text of `template`."""
        return _render_template(self.template.text, self.parameters)

    @property
    def fix(self) -> str:
        """The rendered advice of `template`, which may be empty."""
        return _render_template(self.template.fix, self.parameters)

    @property
    def is_error_or_warning(self) -> bool:
        return self.severity is not Severity.INFO

    @property
    def path(self) -> str:
        """The path of `source`, or an empty string if there is none."""
        return self.source.path if self.source else ""

    @property
    def line(self) -> int:
        """The line of `source`, or 0 if there is none."""
        return (self.source.line or 0) if self.source else 0

    def get_string(self, name: str) -> str:
        """Return the parameter `name`, or an empty string if it is missing or not a string."""
        value = self.parameters.get(name)
        return value if isinstance(value, str) else ""

    def get_strings(self, name: str) -> tuple[str, ...]:
        """Return the strings in the tuple parameter `name`."""
        value = self.parameters.get(name)
        return tuple(item for item in value if isinstance(item, str)) if isinstance(value, tuple) else ()

    def get_integer(self, name: str) -> int:
        """Return the parameter `name`, or 0 if it is missing or not an integer."""
        value = self.parameters.get(name)
        return value if isinstance(value, int) else 0

    def get_clauses(self, name: str) -> tuple[Diagnostic, ...]:
        """Return the nested diagnostics in the tuple parameter `name`."""
        value = self.parameters.get(name)
        return tuple(item for item in value if isinstance(item, Diagnostic)) if isinstance(value, tuple) else ()

    def get_clause(self, name: str) -> Diagnostic | None:
        """Return the parameter `name` if it is a nested diagnostic."""
        value = self.parameters.get(name)
        return value if isinstance(value, Diagnostic) else None

    def get_identity(self, apply_renames: Callable[[str], str] = str) -> tuple[object, ...]:
        """Return a key for the problem that survives shifted lines and changed counts. It does not include `source`.

        `apply_renames` maps each string parameter, so that the key can survive the renaming of a path too.
        """
        names = [
            apply_renames(value)
            for name, value in self.parameters.items()
            if isinstance(value, str) and name not in _VOLATILE_PARAMETERS
        ]
        clauses = filter(None, map(self.get_clause, ("cause", "effect")))
        clause_keys = [(clause.template, clause.get_identity(apply_renames)) for clause in clauses]
        return self.code, self.severity, *names, *clause_keys

    def with_source(self, source: SourceLocation | None) -> Diagnostic:
        """Return the same diagnostic at `source`."""
        return replace(self, source=source)

    def with_severity(self, severity: Severity) -> Diagnostic:
        """Return the same diagnostic with `severity`."""
        return replace(self, severity=severity)


# These change with the rest of the project, while the problem stays the same.
_VOLATILE_PARAMETERS = frozenset({"location", "suggestion", "suggestions"})
_PLACEHOLDER = define_regex(r"(?<!\$)\{(?P<name>[a-z_][a-z_0-9]*)(?::(?P<filters>[^{}]+))?\}")

# Each filter gets the value and the text that follows its name. On a tuple, the first four apply to each item.
_ITEM_FILTERS: Mapping[str, Callable[[Any, str], str]] = {
    "redact": lambda text, _: redact(text),
    "collapse": lambda text, _: collapse_whitespace(text),
    "truncate": lambda text, width: truncate(text, int(width)),
    "quote": lambda text, _: f'"{text}"',
}
_FILTERS: Mapping[str, Callable[[Any, str], str]] = {
    **_ITEM_FILTERS,
    "number": lambda number, _: f"{number:,}",
    "count": lambda number, noun: format_count(number, *noun.split("/")),  # `count file`, `count entry/entries`
    "and": lambda words, limit: join_truncated(words, int(limit)) if limit else join_words(words),  # `and`, `and 3`
    "or": lambda words, limit: join_truncated(words, int(limit), "or") if limit else join_words(words, "or"),
    "commas": lambda words, _: ", ".join(words),
    "capitalize": lambda text, _: text[:1].upper() + text[1:],
    "fix": lambda diagnostic, _: diagnostic.fix,
}


def has_error(diagnostics: Iterable[Diagnostic]) -> bool:
    """Return whether any of `diagnostics` has the severity of an error."""
    return any(diagnostic.severity is Severity.ERROR for diagnostic in diagnostics)


def _render_template(template: str, parameters: Mapping[str, Parameter]) -> str:
    """Return `template` with each placeholder replaced by its formatted value from `parameters`."""

    def format_placeholder(match: re.Match[str]) -> str:
        value = parameters[match["name"]]
        if value is None:
            return ""
        filters = match["filters"].split("|") if match["filters"] else []
        if filters[:1] != ["fix"]:
            value = _replace_diagnostics(value)
        for specification in filters:
            name, _, argument = specification.partition(" ")
            if name in _ITEM_FILTERS and isinstance(value, tuple):
                value = tuple(_FILTERS[name](item, argument) for item in value)
            else:
                value = _FILTERS[name](value, argument)
        return str(value)

    return _PLACEHOLDER.sub(format_placeholder, template)


def _replace_diagnostics(value: Parameter) -> Parameter:
    """Return `value` with each nested diagnostic replaced by its message."""
    if isinstance(value, tuple):
        return tuple(map(_replace_diagnostics, value))
    return value.message if isinstance(value, Diagnostic) else value
