"""Conversion of the YAML under `expect` to assertions, and of an assertion to a sentence."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

import msgspec
from yaml import MappingNode, Node, ScalarNode

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.project_file import NodeReader, read_project_file
from ctxbench.claude.permissions.modes import PERMISSION_MODES
from ctxbench.core.redaction import redact
from ctxbench.core.text import find_closest_match
from ctxbench.features.expectations.assertions import (
    COMMON_OPTION_KEYS,
    HOOK_REGISTERED_PREDICATE,
    LAUNCH_SUBJECT,
    MIN_TYPO_SIMILARITY,
    OPTION_KEYS,
    PREDICATE_KEYS,
    Assertion,
    AssertionKind,
    AssertionOptions,
)
from ctxbench.features.expectations.reasons import MalformedEntry
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.workspace import Workspace

MAX_ASSERTION_COUNT = 20_000
MAX_TOKEN_LIMIT = 1_000_000

_BOOLEAN_WORDS = ("yes", "no", "true", "false")
_CHOICES_BY_KEY: Mapping[str, Collection[str]] = frozendict(
    {
        "mode": PERMISSION_MODES,
        "trigger": [kind.value for kind in AccessKind],
        "event": HOOK_EVENTS,
        "new_file": _BOOLEAN_WORDS,
        "writes": _BOOLEAN_WORDS,
        "state": ("listed", "asleep", "manual", "off"),
    }
)
_SUBJECT_KEYS = tuple(kind.value for kind in AssertionKind if kind is not AssertionKind.CALLS)
_PERMISSION_KEYS = PREDICATE_KEYS[AssertionKind.CALLS]
_NON_SUBJECT_KEYS = frozenset({*keys for keys in (COMMON_OPTION_KEYS, *PREDICATE_KEYS.values(), *OPTION_KEYS.values())})
_PATH_OPTION_KEYS = ("new_file", "trigger")

_DESCRIPTION_TEMPLATES = frozendict(
    {
        (AssertionKind.CONTEXT, "loads"): "{value} should load at {subject}",
        (AssertionKind.CONTEXT, "skips"): "{value} should not load at {subject}",
        (AssertionKind.CONTEXT, "max_tokens"): "The context at {subject} should stay within {value} tokens",
        (AssertionKind.CALLS, "allow"): "`{value}` should be allowed",
        (AssertionKind.CALLS, "ask"): "`{value}` should ask",
        (AssertionKind.CALLS, "deny"): "`{value}` should be denied",
        (AssertionKind.AGENT, "writes"): "The agent {subject} should {negation}be able to write",
        (AssertionKind.AGENT, "has"): "The agent {subject} should have {value}",
        (AssertionKind.AGENT, "lacks"): "The agent {subject} should not have {value}",
        (AssertionKind.SKILL, "state"): "The skill {subject} should be {value}",
        (AssertionKind.SKILL, "wakes_at"): "The skill {subject} should activate at {value}",
        (AssertionKind.SKILL, "sleeps_at"): "The skill {subject} should stay inactive at {value}",
        (AssertionKind.HOOK, HOOK_REGISTERED_PREDICATE): "The hook {subject} should be wired to {event}",
        (AssertionKind.HOOK, "runs_on"): "The hook {subject} should run on `{value}`",
        (AssertionKind.HOOK, "skips"): "The hook {subject} should not run on `{value}`",
        (AssertionKind.HOOK, "refuses"): "The hook {subject} should refuse `{value}`",
        (AssertionKind.HOOK, "passes"): "The hook {subject} should pass `{value}`",
    }
)


class _Value(msgspec.Struct, frozen=True):
    """One value of a subject key or a predicate key."""

    node: Node
    text: str
    input_fields: tuple[tuple[str, str], ...] = ()


def parse_assertions(reader: NodeReader, expect_node: Node | None) -> list[Assertion]:
    """Return the assertions under `expect_node`. An entry with an error yields none, and `reader` gets the error."""
    assertions: list[Assertion] = []
    # YAML aliases can multiply the values of a small file, so errors count towards the limit too.
    value_count = 0
    for entry_node in reader.read_items(expect_node):
        initial_error_count = len(reader.diagnostics)
        entry_assertions = list(islice(_parse_entry(reader, entry_node), MAX_ASSERTION_COUNT - value_count + 1))
        error_count = len(reader.diagnostics) - initial_error_count
        value_count += len(entry_assertions) + error_count
        if value_count > MAX_ASSERTION_COUNT:
            source = reader.get_source(entry_node)
            reader.diagnostics.append(MalformedEntry.TOO_MANY_VALUES.create(source, limit=MAX_ASSERTION_COUNT))
            break
        if not error_count:
            assertions += entry_assertions
    return assertions


def describe_assertion(assertion: Assertion) -> str:
    """Return `assertion` as a redacted sentence without a full stop, with its non-default options in parentheses."""
    options = assertion.options
    description = _DESCRIPTION_TEMPLATES[assertion.kind, assertion.predicate].format(
        subject=assertion.subject,
        value=assertion.value,
        event=options.event,
        negation="not " if assertion.value == "no" else "",
    )
    has_custom_trigger = options.trigger != "read" and assertion.subject != LAUNCH_SUBJECT
    values_by_template = {
        "on {}": options.trigger if has_custom_trigger else None,
        "as {}": options.agent,
        "after /{}": options.skill,
        "in {} mode": options.mode,
        "starting in {}": options.start,
    }
    conditions = ", ".join(template.format(value) for template, value in values_by_template.items() if value)
    return redact(f"{description} ({conditions})" if conditions else description)


def describe_project_assertions(workspace: Workspace) -> list[str]:
    """Return the distinct descriptions, as plain text, of the assertions in the `.ctxbench.yaml` of `workspace`."""
    project_file = read_project_file(workspace.config)
    assertions = parse_assertions(NodeReader(project_file.source), project_file.expect)
    return list(dict.fromkeys(describe_assertion(assertion).replace("`", "") for assertion in assertions))


def _parse_entry(reader: NodeReader, entry_node: Node) -> Iterator[Assertion]:
    """Yield an assertion for each combination of a subject and a predicate value in `entry_node`."""
    kind = _detect_kind(reader, entry_node)
    if kind is None:
        return
    initial_error_count = len(reader.diagnostics)
    predicates, option_keys = PREDICATE_KEYS[kind], (*OPTION_KEYS[kind], *COMMON_OPTION_KEYS)
    if kind is AssertionKind.CALLS:
        nodes = reader.read_mapping(entry_node, "an entry about calls", (*predicates, *option_keys))
    else:
        nodes = reader.read_mapping(entry_node, f'an entry with "{kind}"', (kind.value, *predicates, *option_keys))
    options = _parse_options(reader, {key: nodes[key] for key in option_keys if key in nodes})

    accepts_calls = kind in (AssertionKind.CALLS, AssertionKind.HOOK)
    predicate_values = [
        (key, value)
        for key, node in nodes.items()
        if key in predicates
        for value in _parse_values(reader, key, node, accepts_calls=accepts_calls)
    ]
    if not predicate_values and kind is not AssertionKind.HOOK and len(reader.diagnostics) == initial_error_count:
        source = reader.get_source(entry_node)
        reader.diagnostics.append(MalformedEntry.NO_PREDICATE.create(source, predicates=predicates))

    subjects = (
        [_Value(entry_node, "")] if kind is AssertionKind.CALLS else _parse_values(reader, kind.value, nodes[kind])
    )
    for subject in subjects:
        subject_source = reader.get_source(subject.node)
        if kind is AssertionKind.CONTEXT and subject.text == LAUNCH_SUBJECT:
            _reject_path_options(reader, nodes)
        if kind is AssertionKind.HOOK:
            yield Assertion(kind, subject.text, HOOK_REGISTERED_PREDICATE, "", subject_source, options, subject_source)
        for predicate, value in predicate_values:
            yield Assertion(
                kind=kind,
                subject=subject.text,
                predicate=predicate,
                value=value.text,
                source=reader.get_source(value.node),
                options=options,
                subject_source=subject_source,
                input_fields=value.input_fields,
            )


def _detect_kind(reader: NodeReader, entry_node: Node) -> AssertionKind | None:
    """Return the kind that the keys of `entry_node` select. Report an error unless they select exactly one."""
    key_nodes = _get_key_nodes(entry_node)
    subject_keys = [key for key in key_nodes if key in _SUBJECT_KEYS]
    permission_keys = [key for key in key_nodes if key in _PERMISSION_KEYS]
    selecting_keys = (*subject_keys, *permission_keys[:1])
    if len(selecting_keys) == 1:
        return AssertionKind(subject_keys[0]) if subject_keys else AssertionKind.CALLS

    if selecting_keys:
        last_key = max(selecting_keys, key=list(key_nodes).index)
        diagnostic = MalformedEntry.SEVERAL_SUBJECTS.create(reader.get_source(key_nodes[last_key]), keys=selecting_keys)
    else:
        expected_keys = (*_SUBJECT_KEYS, *_PERMISSION_KEYS)
        unknown_key = next((key for key in key_nodes if key not in _NON_SUBJECT_KEYS), "")
        source = reader.get_source(key_nodes.get(unknown_key, entry_node))
        if suggestion := find_closest_match(unknown_key, expected_keys, MIN_TYPO_SIMILARITY):
            diagnostic = MalformedEntry.MISSPELLED_SUBJECT.create(source, suggestion=suggestion)
        else:
            diagnostic = MalformedEntry.NO_SUBJECT.create(source, keys=expected_keys)
    reader.diagnostics.append(diagnostic)
    return None


def _get_key_nodes(node: Node | None) -> dict[str, Node]:
    """Return the scalar key nodes of `node` by their text, or nothing if `node` is not a mapping."""
    if not isinstance(node, MappingNode):
        return {}
    return {key_node.value: key_node for key_node, _ in node.value if isinstance(key_node, ScalarNode)}


def _reject_path_options(reader: NodeReader, nodes: Mapping[str, Node]) -> None:
    """Report the first option in `nodes` that applies only to a file access."""
    for key in _PATH_OPTION_KEYS:
        if key in nodes:
            source = reader.get_source(nodes[key])
            reader.diagnostics.append(MalformedEntry.PATH_OPTION_AT_LAUNCH.create(source, key=key))
            return


def _parse_options(reader: NodeReader, nodes: Mapping[str, Node]) -> AssertionOptions:
    texts = {key: text for key, node in nodes.items() if (text := _parse_scalar(reader, key, node))}
    return msgspec.convert(texts | {"new_file": texts.get("new_file") == "yes"}, AssertionOptions)


def _parse_values(reader: NodeReader, key: str, node: Node, *, accepts_calls: bool = False) -> Iterator[_Value]:
    """Yield the valid values of `key`. With `accepts_calls`, a value may be a mapping with `call` and `input`."""
    is_single_valued = key in _CHOICES_BY_KEY or key == "max_tokens"
    item_nodes = [node] if is_single_valued else reader.read_items(node)
    if not item_nodes:
        reader.diagnostics.append(MalformedEntry.NO_VALUE.create(reader.get_source(node), key=key))
    for item_node in item_nodes:
        if accepts_calls and "call" in _get_key_nodes(item_node):
            if value := _parse_call_with_input(reader, item_node):
                yield value
        elif text := _parse_scalar(reader, key, item_node):
            yield _Value(item_node, text)


def _parse_call_with_input(reader: NodeReader, node: Node) -> _Value | None:
    nodes = reader.read_mapping(node, "a call", ("call", "input"))
    input_node = nodes.get("input")
    # Any field name is valid. The defaults serve as examples in the error for an `input` that is not a mapping.
    field_names = list(_get_key_nodes(input_node)) or ["content", "new_string"]
    field_nodes = reader.read_mapping(input_node, "input", field_names)
    input_fields = tuple((name, reader.read_string(value, name) or "") for name, value in field_nodes.items())
    call_text = reader.read_string(nodes.get("call"), "call")
    return _Value(node, call_text.strip(), input_fields) if call_text else None


def _parse_scalar(reader: NodeReader, key: str, node: Node) -> str | None:
    """Return the normalized text of `node` as a value of `key`. The result is empty or None if it is invalid."""
    if key in _CHOICES_BY_KEY:
        choice = reader.read_choice(node, f"a value of {key}", _CHOICES_BY_KEY[key])
        return {"true": "yes", "false": "no"}.get(choice or "", choice)
    if key != "max_tokens":
        return (reader.read_string(node, key) or "").strip()
    token_limit = reader.read_integer(node, key)
    if token_limit is None:
        return None
    if token_limit > MAX_TOKEN_LIMIT:
        reader.diagnostics.append(MalformedEntry.TOKEN_LIMIT_TOO_HIGH.create(reader.get_source(node)))
    return str(token_limit)
