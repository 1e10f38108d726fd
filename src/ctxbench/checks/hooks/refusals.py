"""The messages with which a hook refuses, read from its command and its scripts without running them.

The analysis follows a message through variables, helper functions and return values within one file. A message that
is built in any other way is reported without its text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from ctxbench.checks.hooks.outline import STRING_LITERAL, ScriptFunction, ScriptOutline
from ctxbench.claude.config.hook_events import OutputChannel
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.scripts import HookScript
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.text import collapse_whitespace

PLACEHOLDER = "…"
"""Stands for a part of a message that is known only at run time."""

_MAX_REFUSAL_COUNT = 50
_MAX_INDIRECTION_DEPTH = 4
_MAX_SCANNED_LENGTH = 3_000_000
"""How many characters the analysis of one script may search. Later refusals are reported without their text."""
_EXPRESSION_SCAN_LENGTH = 5000
"""What tracing one expression counts towards `_MAX_SCANNED_LENGTH`."""
_MAX_KEY_DISTANCE = 300
"""How many characters can separate a decision from its reason in one JSON object."""
_MIN_SENTENCE_WORD_COUNT = 3

_EXIT_2 = r"(?:\b|_)exit[ (]{1,2}2\b|\bSystemExit\(2\)|\bexitCode ?= ?2\b"
_RETURN_2 = r"\breturn 2\b"
_COMPUTED_EXIT = r"\b(?:exit|SystemExit)\(\w+\("
_BRANCH_END = r"\b(?:exit|return|fi|esac)\b|;;"
_OUTPUT_CALL = r"(?:>&2 +)?\b(?:echo|printf|cat|print|warn|console\.(?:error|warn)|(?i:stderr)\.(?:write|puts))\b"
_STDERR = r">&2|(?i:stderr)|^console\.|^warn\b"
_JSON_DECISION = r"""\b(?:permissionDecision|decision|behavior)\\?["']? ?[:=] ?\\?["'](deny|block|ask)\b"""
_JSON_REASON = r"""\b(?:permissionDecisionReason|reason|message)\\?["']? ?(?::\s*|(?=\s*\}))"""
_JSON_VALUE = rf"""(?:[f(\s]*(?:\\"(?:[^\\]|\\[^"])*\\"|{STRING_LITERAL})[\s+]*)+|[^,}}\n]*"""
_HERE_DOCUMENT = r"""<<-? ?["']?\w+["']?[^\n]*\n\s*([^\n]+)"""
_INTERPOLATION = r"[$#]?\{[^{}]*\}|\$\((?:[^()]|\([^()]*\))*\)|\$[\w*@]+|%[sbd]"
_ASSIGNED_TEXT = r"""[\s(\[]*(?:"?\$\((?:printf|cat)\b|f?["'`](?!\$\())"""


class Refusal(Struct, frozen=True):
    """One statement with which a hook blocks, or asks the user."""

    message: str
    """The first line of the reason, or "" if it could not be determined."""
    source: SourceLocation
    asks: bool = False
    """Whether the hook asks for a permission prompt instead of blocking."""


class _Message(Struct, frozen=True):
    """The `text` of a message that is written at `offset`."""

    text: str
    offset: int


def find_refusals(hook: Hook, scripts: Sequence[HookScript]) -> list[Refusal]:
    """Return the distinct refusals in the command of `hook` and in its `scripts`, if its event acts on any."""
    event = hook.event
    if not hook.is_runnable or not (
        event.is_gating or event.blocking_effect or OutputChannel.BLOCK_REASON in event.channels
    ):
        return []
    refusals = [Refusal(text, hook.source, asks) for _, text, asks in _analyze_code(hook.command, ())]
    for script in scripts:
        for line, text, asks in _analyze_code(script.text, script.arguments):
            refusals.append(Refusal(text, SourceLocation(script.path, line), asks))
    distinct_refusals: dict[tuple[str, bool], Refusal] = {}
    for refusal in sorted(refusals, key=lambda refusal: (not refusal.message, refusal.asks)):
        distinct_refusals.setdefault((refusal.message, refusal.asks), refusal)
    return list(distinct_refusals.values())[:_MAX_REFUSAL_COUNT]


@lru_cache(maxsize=256)
def _analyze_code(text: str, arguments: tuple[str, ...]) -> list[tuple[int, str, bool]]:
    """Return the line number, the message and `Refusal.asks` of each refusal in the script `text`."""
    if not re.search(r"[eE]xit|ecision|behavior", text):
        return []
    outline = ScriptOutline(text, arguments)
    refusals = sorted(_RefusalFinder(outline).iter_refusals(), key=lambda refusal: refusal[0].offset)
    return [(outline.get_line_number(message.offset), message.text, asks) for message, asks in refusals]


class _RefusalFinder:
    """Finds the statements of `outline` that refuse, and traces each to the text of its message."""

    def __init__(self, outline: ScriptOutline) -> None:
        self._outline = outline
        self._scanned_length = 0

    def iter_refusals(self) -> Iterator[tuple[_Message, bool]]:
        """Yield the message of each refusal, and whether the refusal asks the user."""
        outline = self._outline
        exit_pattern = f"{_EXIT_2}|{_RETURN_2}" if re.search(_COMPUTED_EXIT, outline.code) else _EXIT_2
        for match in islice(outline.iter_matches(exit_pattern), _MAX_REFUSAL_COUNT):
            for message in self._trace_stderr(match.start()) or [_Message("", match.start())]:
                yield message, False
        for match in islice(outline.iter_matches(_JSON_DECISION), _MAX_REFUSAL_COUNT):
            for message in self._trace_json_reason(match) or [_Message("", match.start())]:
                yield message, match[1] == "ask"

    def _trace_stderr(self, exit_offset: int) -> list[_Message]:
        """Return the messages of the first write to standard error in the branch that exits at `exit_offset`."""
        outline = self._outline
        start = outline.find_block_start(exit_offset)
        # Strings are skipped, because a message can contain a word that ends a branch.
        for match in outline.iter_matches(f"{STRING_LITERAL}|({_BRANCH_END})", range(start, exit_offset)):
            start = match.end() if match[1] else start
        is_block_redirected = re.search(r"\} *1?>&2", outline.code[start:exit_offset])
        for call in outline.iter_matches(_OUTPUT_CALL, range(start, exit_offset)):
            statement = outline.read_statement(call.start())
            is_stderr = is_block_redirected or re.search(_STDERR, statement)
            if is_stderr and (messages := self._trace_expression(statement[len(call[0]) :], call.end())):
                return messages
        return []

    def _trace_json_reason(self, decision: re.Match[str]) -> list[_Message]:
        """Return the messages of the reason that is nearest to `decision`."""
        span = range(max(0, decision.start() - _MAX_KEY_DISTANCE), decision.end() + _MAX_KEY_DISTANCE)
        keys = self._outline.iter_matches(_JSON_REASON, span)
        key = min(keys, key=lambda key: max(key.start() - decision.end(), decision.start() - key.end()), default=None)
        if key is None:
            return []
        value = next(self._outline.iter_matches(_JSON_VALUE, range(key.end(), len(self._outline.code))))[0].strip()
        if value.startswith('\\"'):  # The JSON is itself in a double-quoted string.
            value = value.replace('\\"', '"')
        elif value == '"%s"':  # The arguments of printf follow the format.
            value = self._outline.code[key.end() : key.end() + _MAX_KEY_DISTANCE].partition("\n")[0].partition("' ")[2]
        return self._trace_expression(value or key[0], key.end())

    def _trace_expression(self, expression: str, offset: int, depth: int = 0) -> list[_Message]:
        """Return the messages to which `expression`, which is at `offset`, can evaluate."""
        if depth > _MAX_INDIRECTION_DEPTH or not self._reserve_scan(_EXPRESSION_SCAN_LENGTH):
            return []
        text = self._read_here_document(expression, offset) or _read_literal_text(expression)
        is_sentence = len(re.findall(r"[^\W\d]{2,}", text)) >= _MIN_SENTENCE_WORD_COUNT
        function = self._outline.find_enclosing_function(offset)
        for name in _list_variables(expression):
            messages = []
            if function and (name in function.parameters or name in "12*@"):
                messages = self._trace_calls(function, depth + 1)
            elif not is_sentence:
                messages = self._trace_variable(name, function, depth + 1)
            if messages:
                return messages
        return [_Message(text, offset)] if text else []

    def _reserve_scan(self, length: int) -> bool:
        """Count a search of `length` characters, and return whether it is within `_MAX_SCANNED_LENGTH`."""
        self._scanned_length += length
        return self._scanned_length <= _MAX_SCANNED_LENGTH

    def _read_here_document(self, expression: str, offset: int) -> str:
        if "<<" not in re.sub(STRING_LITERAL, "", expression.removeprefix('"')):
            return ""
        match = re.compile(_HERE_DOCUMENT).search(self._outline.code, offset)
        return _format_message(match[1]) if match else ""

    def _trace_calls(self, function: ScriptFunction, depth: int) -> list[_Message]:
        """Return the messages that are passed to `function`."""
        if not self._reserve_scan(len(self._outline.code)):
            return []
        calls = self._outline.iter_matches(rf"""(?<![\w.$"'-]){function.name}(?=\(| +["'$\\])""")
        return [*self._trace_rest(call, depth) for call in calls if call.start() not in function.span]

    def _trace_variable(self, name: str, scope: ScriptFunction | None, depth: int) -> list[_Message]:
        """Return the messages that the function `name` returns, or that are assigned to `name` in `scope`."""
        outline = self._outline
        if not (name.isidentifier() and self._reserve_scan(len(outline.code))):
            return []
        if callee := outline.functions.get(name):
            results = outline.iter_matches(r"\b(?:return|echo)\b", callee.span)
            return [*self._trace_rest(result, depth) for result in results]
        pattern = rf"(?<![\w.$]){name}(?:: [\w |]+?)? ?[:+]?=(?![=~>]) ?|--arg {name} |\b{name}\.(?:append|push)"
        assignments = self._select_in_scope(outline.iter_matches(pattern), scope)
        if not assignments:
            assignments = self._select_in_scope(outline.iter_matches(pattern, range(len(outline.code))), None)
        return [*self._trace_rest(match, depth) for match in assignments if self._is_text_assignment(match)]

    def _select_in_scope(self, matches: Iterator[re.Match[str]], scope: ScriptFunction | None) -> list[re.Match[str]]:
        """Return the `matches` that are directly in the function `scope`, or outside all functions if it is None."""
        return [match for match in matches if self._outline.find_enclosing_function(match.start()) is scope]

    def _is_text_assignment(self, assignment: re.Match[str]) -> bool:
        """Return whether `assignment` assigns a string or the result of a function, rather than a program's output."""
        value = self._outline.read_statement(assignment.end())
        first_word = re.match(r"""["$(]*(?:await )?(\w+)""", value)
        return bool(re.match(_ASSIGNED_TEXT, value) or (first_word and first_word[1] in self._outline.functions))

    def _trace_rest(self, prefix: re.Match[str], depth: int) -> list[_Message]:
        """Return the messages in the rest of the statement that starts with `prefix`."""
        return self._trace_expression(self._outline.read_statement(prefix.end()), prefix.end(), depth)


def _read_literal_text(expression: str) -> str:
    """Return the first string in `expression` that reads as a message, with the strings that are joined to it."""
    expression = re.sub(r'^"(?=\$\(printf)', "", expression)
    for group in re.finditer(rf"{STRING_LITERAL}(?:[\s+\\]*f?(?<=[\n+\tf ]){STRING_LITERAL})*", expression):
        literals = [literal.strip(literal[0]) for literal in re.findall(STRING_LITERAL, group[0])]
        # A literal that is only a variable is an argument of printf, not a continuation.
        text = _format_message("".join(item for item in literals if not re.fullmatch(r"\$\{?\w+\}?", item)))
        if re.search(r"[^\W\d]{2}", text) and (" " in text or text[0].isupper() or not text.isascii()):
            return text
    return ""


def _format_message(literal: str) -> str:
    """Return the first line of the string `literal`, with `PLACEHOLDER` for each interpolation."""
    first_line = next((line for line in re.split(r"\\n|\n", literal) if re.search(r"\w", line)), "")
    text = re.sub(_INTERPOLATION, PLACEHOLDER, first_line)
    return collapse_whitespace(re.sub(r"""\\(["'`$\\])""", r"\1", text))


def _list_variables(expression: str) -> list[str]:
    """Return the names that `expression` refers to, outside its strings or interpolated into them."""

    def keep_interpolations(literal: re.Match[str]) -> str:
        return " ".join(["", *re.findall(_INTERPOLATION, literal[0]), ""])

    code = re.sub(STRING_LITERAL, keep_interpolations, expression)
    return list(dict.fromkeys(re.findall(r"(?<![\w.%])[A-Za-z_]\w*|(?<=[${])[12*@]", code)))
