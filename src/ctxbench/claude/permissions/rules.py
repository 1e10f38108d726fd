"""Permission rules (`Tool` or `Tool(specifier)`), and how they match a tool's name and a call's input fields."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ctxbench.claude.tools import PATH_RULE_TOOLS, PRIMARY_INPUT_FIELDS, TOOL_ALIASES, is_mcp_tool
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex

_RULE_SYNTAX = define_regex(r"([^()]+)\(((?:[^\\]|\\.)*)\)", re.DOTALL)
_ESCAPED_CHARACTER = define_regex(r"\\([()\\])")
_INPUT_FIELD = define_regex(r"\s*(\w+)\s*:\s*(.*?)", re.DOTALL)


class PermissionRule(Struct, frozen=True):
    """One entry of an allow, ask or deny list."""

    text: str  # the source text, which may contain a secret; print `display_text`
    effect: Decision
    source: SourceLocation
    tool: str  # for a malformed rule this is the whole text, which matches no tool
    specifier: str | None = None  # the unescaped text between the parentheses
    root: str = ""  # the directory that a path with one leading slash is relative to

    @property
    def display_text(self) -> str:
        """`text` with secrets redacted."""
        return redact(self.text)

    @property
    def is_bare(self) -> bool:
        """Whether the rule has no specifier, and so applies to the whole tool."""
        return self.specifier is None

    @property
    def is_restrictive(self) -> bool:
        """Whether this is a deny or an ask rule. Those match more broadly than allow rules."""
        return self.effect is not Decision.ALLOW

    @property
    def is_deny(self) -> bool:
        return self.effect is Decision.DENY

    @property
    def is_path_rule(self) -> bool:
        return self.tool in PATH_RULE_TOOLS and self.specifier is not None

    @property
    def input_field(self) -> tuple[str, str] | None:
        """The field name and the value pattern, if the rule has the form `Tool(field:value)`."""
        match = _INPUT_FIELD.fullmatch((self.specifier or "").rstrip())
        return (match[1], match[2]) if match else None


class ToolRuleIndex:
    """The rules of `base`, if it is given, followed by `rules`, indexed by tool name."""

    def __init__(self, rules: Iterable[PermissionRule], base: ToolRuleIndex | None = None) -> None:
        self._bare_rules: list[PermissionRule] = list(base._bare_rules) if base else []
        self._scoped_rules: dict[str, list[PermissionRule]] = dict(base._scoped_rules) if base else {}
        self._bare_rules_by_tool: dict[str, list[PermissionRule]] = {}
        new_scoped_rules = defaultdict(list)
        for rule in rules:
            if rule.is_bare:
                self._bare_rules.append(rule)
            else:
                new_scoped_rules[rule.tool].append(rule)
        for tool, tool_rules in new_scoped_rules.items():
            self._scoped_rules[tool] = self.get_scoped_rules(tool) + tool_rules

    def get_bare_rules(self, tool: str) -> list[PermissionRule]:
        """Return the rules without a specifier whose name or glob matches `tool`."""
        if tool not in self._bare_rules_by_tool:
            self._bare_rules_by_tool[tool] = [rule for rule in self._bare_rules if matches_tool_name(rule, tool)]
        return self._bare_rules_by_tool[tool]

    def get_scoped_rules(self, tool: str) -> list[PermissionRule]:
        """Return the rules for `tool` that have a specifier."""
        return self._scoped_rules.get(tool, [])

    def match_input_fields(self, call: ToolCall) -> Iterator[PermissionRule]:
        """Yield the deny and ask rules of the form `Tool(field:value)` that match the input of `call`."""
        if call.input.keys() - PRIMARY_INPUT_FIELDS:
            for rule in self.get_scoped_rules(call.tool):
                if rule.is_restrictive and _matches_input_field(rule, call):
                    yield rule


def parse_permission_rule(text: str, effect: Decision, source: SourceLocation, root: str = "") -> PermissionRule:
    """Return the rule written as `text`. Malformed text raises nothing: it becomes a rule that matches no call."""
    tool, specifier = text, None
    if match := _RULE_SYNTAX.fullmatch(text):
        tool, specifier = match[1], _ESCAPED_CHARACTER.sub(r"\1", match[2])
    if specifier == "*" and not is_mcp_tool(tool):
        specifier = None
    return PermissionRule(text, effect, source, TOOL_ALIASES.get(tool, tool), specifier, root)


def format_permission_rule(tool: str, specifier: str) -> str:
    """Return the rule text that `parse_permission_rule` parses as `tool` and `specifier`."""
    escaped_specifier = re.sub(r"\\(?=[()\\]|$)", r"\\\\", specifier)
    return f"{tool}({escaped_specifier})"


def matches_wildcard(pattern: str, text: str) -> bool:
    """Return whether all of `text` matches `pattern`, in which `*` is the only special character."""
    return matches_segments(pattern.split("*"), text)


def matches_segments(segments: Sequence[str], text: str) -> bool:
    """Return whether `text` consists of the literal `segments` with any text between them. It never backtracks."""
    if len(segments) == 1:
        return text == segments[0]
    offset, end = len(segments[0]), len(text) - len(segments[-1])
    if offset > end or not text.startswith(segments[0]) or not text.endswith(segments[-1]):
        return False
    for segment in segments[1:-1]:
        offset = text.find(segment, offset, end)
        if offset < 0:
            return False
        offset += len(segment)
    return True


def matches_tool_name(rule: PermissionRule, tool: str) -> bool:
    """Return whether the name in `rule` is `tool`, the MCP server of `tool`, or a permitted glob that matches it."""
    if "*" not in rule.tool:
        return tool == rule.tool or (is_mcp_tool(rule.tool) and get_mcp_server_prefix(tool) == rule.tool)
    return (rule.is_restrictive or is_single_server_glob(rule.tool)) and matches_wildcard(rule.tool, tool)


def get_mcp_server_prefix(name: str) -> str:
    """Return `mcp__server` for a `name` of the form `mcp__server__tool`."""
    return "__".join(name.split("__")[:2])


def is_single_server_glob(name: str) -> bool:
    """Return whether the glob `name` is limited to one MCP server. An allow rule can use no other tool-name glob."""
    return is_mcp_tool(name) and "*" not in get_mcp_server_prefix(name)


def has_unsupported_field_wildcard(rule: PermissionRule) -> bool:
    """Return whether a `Tool(field:value)` rule has a `*` in a position where it makes the rule match nothing."""
    specifier = rule.specifier or ""
    return (rule.tool == "Read" and specifier.endswith(":*")) or (rule.tool == "WebSearch" and "*" in specifier)


def _matches_input_field(rule: PermissionRule, call: ToolCall) -> bool:
    if ":" not in (rule.specifier or "") or rule.input_field is None or has_unsupported_field_wildcard(rule):
        return False
    name, pattern = rule.input_field
    value = call.input.get(name)
    # A primary field is matched only by the tool's own specifier syntax.
    if name in PRIMARY_INPUT_FIELDS or value is None:
        return False
    return matches_wildcard(pattern, value if isinstance(value, str) else json.dumps(value))
