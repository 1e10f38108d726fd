"""The styles and marks of terminal output, with one meaning for each color.

Colors are ANSI names, so the terminal or the workbench's theme chooses the shades.
"""

from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Severity

type StyledString = tuple[str, str]
"""A string and the name of its Rich style."""

GOOD = "green"
WARN = "yellow"
BAD = "red"
ACCENT = "cyan"
PATTERN = "magenta"
LOCATION = "blue"
MUTED = "dim"
STRONG = "bold"
HEADING = "bold"

SEVERITY_STYLES = frozendict({Severity.ERROR: BAD, Severity.WARNING: WARN, Severity.INFO: MUTED})
SEVERITY_MARKS = frozendict({Severity.ERROR: "✕", Severity.WARNING: "⚠", Severity.INFO: "·"})
DECISION_STYLES = frozendict({Decision.ALLOW: GOOD, Decision.ASK: WARN, Decision.DENY: BAD, Decision.ERROR: MUTED})
DECISION_MARKS = frozendict({Decision.ALLOW: "✓", Decision.ASK: "?", Decision.DENY: "✕", Decision.ERROR: "!"})


def get_severity_mark(severity: Severity) -> StyledString:
    """Return the symbol of `severity` with its style."""
    return SEVERITY_MARKS[severity], SEVERITY_STYLES[severity]
