"""Fixers for the definition of a hook: its location, event, shape, matcher, condition and other fields."""

import re

from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.hook_editor import HookEditor, edit_each_hook
from ctxbench.checks.fixes.hook_shapes import correct_events
from ctxbench.checks.fixes.values import merge_value, move_value, open_data, open_json, update_value
from ctxbench.claude.config.hook_events import HOOK_EVENTS, TOOL_SUBJECT
from ctxbench.claude.hooks.matchers import MCP_TOOL, parse_matcher
from ctxbench.claude.tools import KNOWN_TOOLS, RETIRED_MATCHER_TOOLS, TOOL_ALIASES
from ctxbench.core.codes.hooks import (
    HookWithoutEffect,
    IgnoredHookField,
    LongHookTimeout,
    MalformedHook,
    MisplacedHooks,
    UnknownHookEvent,
    UnmatchableCondition,
    UnmatchableMatcher,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import RemoveFile
from ctxbench.core.globs import expand_braces
from ctxbench.core.paths import get_parent, join_path
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, join_words
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

_TYPO_CUTOFF = 0.8
_MAX_CONDITION_COUNT = 12
_MILLISECOND_STEP = 500  # A timeout such as 7200 may be meant in seconds.
_RULE = define_regex(r"(\w+)(?:\((.+)\))?")
_RULE_SEPARATOR = define_regex(r"(?<=\))\s*(?:\|\|?|,|or\b)?\s*(?=[A-Z]\w+(?:\(|\s*[|,]|$))")
_NAME_SEPARATOR = define_regex(r"\s*(?:\|\|?|,)\s*")


def fix_event_name(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that corrects a misspelled event, and merges its groups with those of the correct one."""
    editor = open_data(workspace, finding.path)
    event, suggestion = finding.get_string("event"), finding.get_string("suggestion")
    if isinstance(editor, JsonEditor):
        move_value(editor, ("hooks", event), ("hooks", suggestion))
    else:
        editor.rename_key(("hooks", event), suggestion)
    update_value(editor, ("hooks",), correct_events(editor.get_value(("hooks",))))
    return Edit(f'Rename "{event}" to "{suggestion}"', editor.operations, activates_file=True)


def fix_hook_shapes(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that gives every hook in the file of `finding` its valid shape."""
    editor = open_data(workspace, finding.path)
    update_value(editor, ("hooks",), correct_events(editor.get_value(("hooks",))))
    description = 'Write each hook as {"matcher": …, "hooks": [{"type": …}]}'
    return Edit(description, editor.operations, activates_file=True)


def fix_event_outside_hooks(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that moves the events at the top level of a JSON file into `hooks`."""
    editor = open_json(workspace, finding)
    for event in filter(HOOK_EVENTS.__contains__, editor.get_value()):
        move_value(editor, (event,), ("hooks", event))
    update_value(editor, ("hooks",), correct_events(editor.get_value(("hooks",))))
    return Edit('Move the events into "hooks"', editor.operations, activates_file=True)


def fix_hooks_file(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that merges a separate hooks file into the settings of its directory, and removes the file."""
    source = open_json(workspace, finding)
    data = source.get_value()
    events = correct_events(source.get_value(("hooks",)) or data)
    is_for_plugin = "CLAUDE_PLUGIN_ROOT" in source.text
    if is_for_plugin or not isinstance(events, dict) or not events or not events.keys() <= HOOK_EVENTS.keys():
        return None
    directory = get_parent(finding.path).removesuffix("/hooks")
    target = JsonEditor(workspace.config.files, join_path(directory, "settings.json"))
    merge_value(target, ("hooks",), events)
    return Edit(
        f"Move the hooks into {workspace.config.format_path(target.path)}",
        (*target.operations, RemoveFile(finding.path)),
        deletes_text=bool(data.keys() - {"hooks", *events}),
        activates_file=True,
    )


@edit_each_hook()
def fix_matcher(editor: HookEditor, _: Diagnostic) -> str | None:
    """Correct the names in a matcher, write a glob as a regex, or move a permission rule into `if`."""
    hook = editor.hook
    rules = _split_rules(hook.matcher)
    if hook.event.subject == TOOL_SUBJECT and "(" in hook.matcher and rules:
        if hook.condition:
            return None
        editor.set_matcher("|".join(dict.fromkeys(rule.partition("(")[0] for rule in rules)))
        _set_conditions(editor, rules)
        return f'Move {redact(join_words(rules, "and"))} from the matcher to "if"'
    matcher = re.sub(r"^/(.+)/[gi]*$", r"\1", hook.matcher)
    if (names := parse_matcher(matcher).names) is not None:
        names = tuple(" ".join(names).split())
        matcher = "|".join(dict.fromkeys(_correct_name(name, hook.event.values) for name in names))
    else:
        matcher = _correct_regex(matcher)
    # A matcher that differs but is still dead would pass for a repair.
    if matcher == hook.matcher or not any(
        map(parse_matcher(matcher).matches, _list_subjects(hook.event.values, matcher))
    ):
        return None
    editor.set_matcher(matcher)
    return f'Write the matcher "{redact(matcher)}"'


@edit_each_hook(deletes_text=True)
def fix_redundant_name(editor: HookEditor, finding: Diagnostic) -> str:
    """Remove a retired tool from a matcher that also has its replacement."""
    name = finding.get_string("name")
    editor.set_matcher("|".join(other for other in parse_matcher(editor.hook.matcher).names or () if other != name))
    return f"Remove {name} from the matcher"


@edit_each_hook()
def fix_condition(editor: HookEditor, finding: Diagnostic) -> str | None:
    """Correct an `if`. One with several rules becomes one handler for each rule."""
    conditions = _correct_condition(editor.hook.condition.strip(), finding)
    if not conditions:
        return None
    _set_conditions(editor, conditions)
    if len(conditions) == 1:
        return f'Write "if": "{redact(conditions[0])}"'
    return f"Write the hook once for each of {redact(join_words(conditions, 'and'))}"


@edit_each_hook(guesses_intent=True)
def fix_excluded_tool(editor: HookEditor, finding: Diagnostic) -> str | None:
    """Add the tool of an `if` to the matcher, unless that would also select other hooks of the group."""
    if not all(isinstance(handler, dict) and handler.get("if") for handler in editor.hook.group["hooks"]):
        return None
    tool = finding.get_string("tool")
    editor.set_matcher(f"{editor.hook.matcher}|{tool}")
    return f"Add {tool} to the matcher"


@edit_each_hook()
def fix_handler_key_on_group(editor: HookEditor, finding: Diagnostic) -> str:
    """Move a field from the group into each of its handlers that does not set it."""
    key = finding.get_string("key")
    if key not in editor.hook.handler:
        editor.set_field(key, editor.hook.group[key])
    editor.remove_group_field(key)
    return f'Move "{key}" into the hook'


@edit_each_hook()
def fix_matcher_key(editor: HookEditor, finding: Diagnostic) -> str:
    """Correct a misspelled `matcher` key."""
    key = finding.get_string("key")
    if key in editor.editor.get_value(editor.group_keys):
        editor.editor.rename_key((*editor.group_keys, key), "matcher")
    return f'Rename "{key}" to "matcher"'


@edit_each_hook()
def fix_matcher_on_handler(editor: HookEditor, _: Diagnostic) -> str | None:
    """Move `matcher` up to a group that has none, if all of the group's handlers have the same one."""
    hook = editor.hook
    matcher = hook.handler["matcher"]
    is_shared = all(isinstance(handler, dict) and handler.get("matcher") == matcher for handler in hook.group["hooks"])
    if not is_shared or not parse_matcher(hook.matcher).matches_all:
        return None
    editor.remove_field("matcher")
    editor.set_matcher(matcher)
    return 'Move "matcher" up, beside "hooks"'


@edit_each_hook(deletes_text=True)
def fix_ignored_matcher(editor: HookEditor, _: Diagnostic) -> str:
    """Remove the matcher of an event that has no subject."""
    editor.remove_group_field("matcher")
    return "Remove the matcher"


@edit_each_hook(guesses_intent=True, deletes_text=True)
def fix_needless_field(editor: HookEditor, finding: Diagnostic) -> str:
    """Remove the handler field that the advice of `finding` names."""
    key = finding.get_string("key") or ("async" if finding.code == HookWithoutEffect.code else "onFailure")
    editor.remove_field(key)
    return f'Remove "{key}"'


@edit_each_hook(guesses_intent=True)
def fix_timeout(editor: HookEditor, _: Diagnostic) -> str | None:
    """Convert a timeout from milliseconds to seconds."""
    milliseconds = editor.hook.timeout
    if milliseconds % _MILLISECOND_STEP:
        return None
    seconds = milliseconds / 1000 if milliseconds % 1000 else int(milliseconds // 1000)
    editor.set_field("timeout", seconds)
    return f'Write "timeout": {seconds}'


def _list_subjects(subjects: tuple[str, ...], matcher: str) -> tuple[str, ...]:
    """Return `subjects`, or else the built-in tools and a sample tool for each MCP name in `matcher`."""
    mcp_tools = (name.replace(".*", "x") for name in matcher.split("|") if "__" in name)
    return subjects or (*KNOWN_TOOLS, *TOOL_ALIASES, *mcp_tools)


def _correct_name(name: str, subjects: tuple[str, ...]) -> str:
    """Return the one of `subjects`, or else the tool, that `name` in a matcher stands for."""
    if subjects:
        return find_closest_match(name, subjects, _TYPO_CUTOFF) or name
    if name.startswith("mcp__"):
        return name if MCP_TOOL.fullmatch(name) else f"{name.rstrip('_')}__.*"
    tools = (*KNOWN_TOOLS, *TOOL_ALIASES)
    return RETIRED_MATCHER_TOOLS.get(name) or find_closest_match(name, tools, _TYPO_CUTOFF) or name


def _correct_regex(matcher: str) -> str:
    """Return `matcher` with a glob's braces and leading wildcards as regex syntax, unless it is about file names."""
    if re.search(r"\*\.\w|/", matcher):
        return matcher
    matcher = re.sub(r"^\{([\w, ]+)\}$", lambda match: "|".join(_NAME_SEPARATOR.split(match[1])), matcher)
    return re.sub(r"(?<![.)\]\\])\*+", ".*", matcher)


def _split_rules(text: str) -> list[str]:
    """Return the permission rules that `text` lists, or an empty list if a part is not a rule for a known tool."""
    rules = []
    for part in _RULE_SEPARATOR.split(text):
        names, parenthesis, specifier = part.partition("(")
        *bare_rules, tool = _NAME_SEPARATOR.split(names)
        rules += [*bare_rules, tool + parenthesis + specifier]
    matches = [_RULE.fullmatch(rule) for rule in rules]
    return rules if all(match and match[1] in KNOWN_TOOLS for match in matches) else []


def _correct_condition(condition: str, finding: Diagnostic) -> list[str]:
    """Return the rules that `condition`, which has the `UnmatchableCondition` diagnostic `finding`, stands for."""
    tool, parenthesis, specifier = condition.partition("(")
    match finding.template:
        case UnmatchableCondition.SEVERAL_RULES:
            return _split_rules(condition)
        case UnmatchableCondition.BRACES:
            return list(expand_braces(condition, _MAX_CONDITION_COUNT) or ())
        case UnmatchableCondition.MISSPELLED_TOOL:
            return [finding.get_string("suggestion") + parenthesis + specifier]
        case UnmatchableCondition.INPUT_FIELD if specifier.startswith("command:"):
            return [f"{tool}({specifier.removeprefix('command:').lstrip()}"]
        case UnmatchableCondition.NOT_A_RULE if re.fullmatch(r"[a-z][\w-]*(?: [\w./:-]+)*[ :]?\*", condition):
            return [f"Bash({condition})"]
    return []


def _set_conditions(editor: HookEditor, conditions: list[str]) -> None:
    """Give the hook the first of `conditions`, and add a copy of it for each of the others."""
    editor.set_field("if", conditions[0])
    for condition in reversed(conditions[1:]):
        if not isinstance(editor.editor, JsonEditor):
            raise EditError(f"A hook cannot be added to the frontmatter of {editor.editor.path}.")
        editor.editor.insert_item_after(editor.handler_keys, editor.hook.handler | {"if": condition})


FIXERS: FixerTable = frozendict(
    {
        UnknownHookEvent.MISSPELLED: fix_event_name,
        MalformedHook: fix_hook_shapes,
        MisplacedHooks.OUTSIDE_HOOKS_KEY: fix_event_outside_hooks,
        MisplacedHooks.SEPARATE_FILE: fix_hooks_file,
        UnmatchableMatcher.INVALID_REGEX: fix_matcher,
        UnmatchableMatcher.NO_SUBJECT: fix_matcher,
        UnmatchableMatcher.NO_TOOL: fix_matcher,
        UnmatchableMatcher.NO_VALID_NAME: fix_matcher,
        UnmatchableMatcher.ALL_NAMES_MISSPELLED: fix_matcher,
        UnmatchableMatcher.INVALID_NAME: fix_matcher,
        UnmatchableMatcher.REDUNDANT_NAME: fix_redundant_name,
        UnmatchableCondition.SEVERAL_RULES: fix_condition,
        UnmatchableCondition.BRACES: fix_condition,
        UnmatchableCondition.MISSPELLED_TOOL: fix_condition,
        UnmatchableCondition.INPUT_FIELD: fix_condition,
        UnmatchableCondition.NOT_A_RULE: fix_condition,
        UnmatchableCondition.EXCLUDED_BY_MATCHER: fix_excluded_tool,
        IgnoredHookField.EVENT_WITHOUT_SUBJECT: fix_ignored_matcher,
        IgnoredHookField.HANDLER_KEY_ON_GROUP: fix_handler_key_on_group,
        IgnoredHookField.MISSPELLED_MATCHER: fix_matcher_key,
        IgnoredHookField.MATCHER_ON_HANDLER: fix_matcher_on_handler,
        IgnoredHookField.ON_FAILURE_FOR_EVENT: fix_needless_field,
        IgnoredHookField.ON_FAILURE_FOR_TYPE: fix_needless_field,
        IgnoredHookField.ON_FAILURE_IN_BACKGROUND: fix_needless_field,
        IgnoredHookField.FIELD_OF_OTHER_TYPE: fix_needless_field,
        HookWithoutEffect.ASYNC_CANNOT_BLOCK: fix_needless_field,
        LongHookTimeout: fix_timeout,
    }
)
