"""Mock hook events: their dry run outside a conversation, sample inputs, and the line of text that describes one.

The text, such as `Write db/schema.rb {"content": "x"}`, is a subject, optionally followed by a JSON object of further
fields. The subject is a tool call, a prompt or the value that the event's matcher is compared with.
"""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.hooks.effects import join_hook_code
from ctxbench.checks.hooks.path_comparisons import iter_guarded_paths
from ctxbench.checks.hooks.review import ReviewedHook
from ctxbench.claude.config.hook_events import AGENT_TYPE_SUBJECT, HOOK_EVENTS, TOOL_SUBJECT, HookEvent
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks import inputs
from ctxbench.claude.hooks.conditions import parse_condition
from ctxbench.claude.hooks.definitions import Hook, HookConfig, HookRunPermission, HookSourceKind
from ctxbench.claude.hooks.inputs import HookInput
from ctxbench.claude.hooks.matchers import matches_subject, parse_matcher
from ctxbench.claude.hooks.outputs import HookRun
from ctxbench.claude.hooks.session import HookSession, iter_skipped_hooks
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.tools import SHELL_TOOLS, SUBJECT_FIELDS, TEXT_EDITING_TOOLS, get_call_subject
from ctxbench.core.calls import DEFAULT_SUBAGENT, ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.errors import UsageError
from ctxbench.core.json_types import JsonObject
from ctxbench.core.paths import make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace, find_closest_match, format_suggestion
from ctxbench.features.dry_run.runner import build_tool_call, guess_tool
from ctxbench.simulation.state import get_subagent_hook_config
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.dry_run.hook_debugger import HookInspection, inspect_hook_run
lazy from ctxbench.simulation.conversation import AccessKind

_TOOL_EVENT_BUILDERS: frozendict[str, Callable[[ToolCall], HookInput]] = frozendict(
    PreToolUse=inputs.build_pre_tool_use_input,
    PermissionRequest=inputs.build_permission_request_input,
    PreSkillShellCommand=inputs.build_skill_shell_command_input,
    PostToolUse=inputs.build_post_tool_use_input,
    PostToolUseFailure=lambda call: inputs.build_post_tool_use_input(call, failed=True),
    PostToolBatch=inputs.build_post_tool_batch_input,
    PermissionDenied=lambda call: HookInput("PermissionDenied", call.tool, {"reason": "Dry run"}, call),
)
# Each builder takes the subject and the working directory. An event without a builder gets only its subject as a field.
_TEXT_EVENT_BUILDERS: frozendict[str, Callable[[str, str], HookInput]] = frozendict(
    SessionStart=lambda source, _: inputs.build_session_start_input(source),
    InstructionsLoaded=lambda reason, cwd: inputs.build_instructions_loaded_input(f"{cwd}/CLAUDE.md", reason),
    UserPromptExpansion=lambda name, _: inputs.build_prompt_expansion_input(name.lstrip("/"), f"/{name.lstrip('/')}"),
    UserPromptSubmit=lambda prompt, _: inputs.build_prompt_submit_input(prompt or inputs.MOCK_PROMPT),
    SubagentStart=lambda agent_type, _: inputs.build_subagent_start_input(agent_type),
    SubagentStop=lambda agent_type, _: inputs.build_subagent_stop_input(agent_type),
    CwdChanged=lambda new_cwd, cwd: inputs.build_cwd_changed_input(cwd, new_cwd or cwd),
    MessageDisplay=lambda *_: inputs.build_message_display_input(),
    PreCompact=lambda trigger, _: inputs.build_pre_compact_input(trigger),
    PreModelSwitch=lambda model, _: HookInput("PreModelSwitch", model or None, {"to_model": model}),
    PostModelSwitch=lambda model, _: HookInput("PostModelSwitch", model or None, {"to_model": model}),
    Stop=lambda *_: inputs.build_stop_input(),
    Notification=lambda kind, _: HookInput("Notification", kind, {"notification_type": kind, "message": "Dry run"}),
)
_SAMPLES_BY_SUBJECT_FIELD = frozendict(
    command="git status",
    file_path="README.md",
    notebook_path="notes.ipynb",
    url="https://example.com/",
    subagent_type=DEFAULT_SUBAGENT,
)

_FIELDS_START = define_regex(r'(?:^|\s)(?=\{\s*")')


class MockEventRun(Struct, frozen=True):
    """The hooks that one mock event selects."""

    hook_input: HookInput
    payload: JsonObject
    """The object that each hook reads from standard input."""
    inspections: tuple[HookInspection, ...]
    skipped_hooks: tuple[tuple[Hook, Diagnostic], ...]
    """The other hooks on the event, each with the reason why it does not run."""

    @property
    def runs(self) -> tuple[HookRun, ...]:
        return tuple(inspection.run for inspection in self.inspections)

    @property
    def was_executed(self) -> bool:
        """Whether ctxbench executed any of the hooks."""
        return any(run.process_result for run in self.runs)

    @property
    def event(self) -> HookEvent:
        return HOOK_EVENTS[self.hook_input.event]


def resolve_hook_event(name: str) -> HookEvent:
    """Return the event `name`, ignoring case. Raise UsageError if there is none."""
    closest_name = find_closest_match(name, HOOK_EVENTS, cutoff=0.6)
    if closest_name is None or closest_name.lower() != name.lower():
        hint = format_suggestion(closest_name, f"Choose one of {', '.join(HOOK_EVENTS)}.")
        raise UsageError(f'There is no hook event named "{name}". {hint}')
    return HOOK_EVENTS[closest_name]


def has_tool_call(event: HookEvent) -> bool:
    """Return whether a mock of `event` is built from a tool call."""
    return event.subject == TOOL_SUBJECT or event.name in _TOOL_EVENT_BUILDERS


def get_default_subject(event: HookEvent) -> str:
    """Return the most common subject of `event`, or "" if it has none."""
    if event.values:
        return event.values[0]
    return DEFAULT_SUBAGENT if event.subject == AGENT_TYPE_SUBJECT else ""


def build_mock_input(event: HookEvent, subject: ToolCall | str, cwd: str) -> HookInput:
    """Return a mock of `event`. `subject` is a call if `has_tool_call(event)`, else a prompt or a matcher subject."""
    if isinstance(subject, ToolCall):
        if event.name in _TOOL_EVENT_BUILDERS:
            return _TOOL_EVENT_BUILDERS[event.name](subject)
        return HookInput(event.name, subject.tool, call=subject)
    subject = subject or get_default_subject(event)
    if event.name in _TEXT_EVENT_BUILDERS:
        return _TEXT_EVENT_BUILDERS[event.name](subject, cwd)
    if not event.subject:
        return HookInput(event.name)
    return HookInput(event.name, subject or None, {event.subject.replace(" ", "_"): subject})


def run_mock_event(
    workspace: Workspace,
    hook_input: HookInput,
    *,
    run: HookRunPermission,
    active_configs: Iterable[HookConfig] = (),
    probes_guards: bool = False,
) -> MockEventRun:
    """Select the hooks for `hook_input`, and execute those that `run` permits.

    `active_configs` are the hooks of the skills that have been invoked, and of the subagent in which the event occurs.
    `probes_guards` lets `inspect_hook_run` execute a guard again.
    """
    main_agent = workspace.subagents.main_agent
    session = HookSession(workspace.hooks, run, get_subagent_hook_config(workspace, main_agent) if main_agent else None)
    frontmatter_configs = [hook_config for hook_config in active_configs if hook_config.is_in_frontmatter]
    for hook_config in frontmatter_configs:
        if hook_config.source_kind is HookSourceKind.SKILL:
            session.add_skill(hook_config)
        elif main_agent is None or main_agent.name != hook_config.name:
            session = session.create_subagent_session(hook_config.name, hook_config)
            if hook_input.event == "Stop":
                subagent_stop = inputs.build_subagent_stop_input(hook_config.name)
                hook_input = replace(subagent_stop, fields=subagent_stop.fields | hook_input.fields)
    context = session.build_context(workspace.config.env.cwd, workspace.policy.mode.name)
    runs = session.run_hooks(hook_input, cwd=context.cwd, mode=context.mode)
    payload = inputs.build_event_payload(hook_input, context)
    inspections = tuple(inspect_hook_run(hook_run, payload, context, probes_guards and run) for hook_run in runs)
    hook_configs = [*workspace.hooks.hook_configs, *frontmatter_configs]
    skipped_hooks = iter_skipped_hooks(workspace.config, hook_configs, hook_input, runs)
    return MockEventRun(hook_input, payload, inspections, tuple(skipped_hooks))


def build_rule_sample(rule: PermissionRule) -> str:
    """Return a text from which `guess_call` builds a call that `rule` matches."""
    if rule.tool.startswith("mcp__"):
        names_only_server = rule.tool.count("__") < 2
        return re.sub(r"\*+", "example", rule.tool) + ("__example" if names_only_server else "")
    subject = _build_subject_sample(SUBJECT_FIELDS.get(rule.tool, ""), rule.specifier or "")
    is_unambiguous_command = rule.tool == "Bash" and not re.fullmatch(r"\S*[./]\S*", subject)
    return subject if is_unambiguous_command else f"{rule.tool} {subject}".strip()


def build_path_sample(config: Config, path: str, access_kind: AccessKind | None) -> str:
    """Return a text from which `guess_call` builds a call that accesses `path` by `access_kind`, or else reads it."""
    display_path = make_relative(path, config.env.cwd) or path
    match access_kind:
        case AccessKind.CAT:
            return f"cat {shlex.quote(display_path)}"
        case AccessKind.SHELL:
            return f"wc -l {shlex.quote(display_path)}"
        case AccessKind.EDIT:
            return f"Edit {display_path}"
        case _:
            return f"Read {display_path}"


def build_hook_sample(entry: ReviewedHook) -> str:
    """Return an input that selects the hook: a text for `guess_call` if its event has a tool call, else a subject."""
    hook, event = entry.hook, entry.hook.event
    matcher_names = parse_matcher(hook.matcher).names or ()
    if has_tool_call(event):
        tools = ("Bash",) if entry.tools is None else entry.tools
        preferred_tools = [tool for tool in SUBJECT_FIELDS if tool in tools]
        tool, *_ = (*preferred_tools, *tools, *matcher_names, "Bash")
        return build_rule_sample(parse_condition(hook.condition or tool))
    if not event.subject:
        return ""
    subagent_names = [hook.hook_config.name] if hook.hook_config.source_kind is HookSourceKind.AGENT else []
    candidates = (*subagent_names, get_default_subject(event), *event.values, *matcher_names)
    return next((subject for subject in candidates if matches_subject(hook, subject)), "")


def suggest_mock_text(config: Config, entry: ReviewedHook) -> str:
    """Return a mock event that selects the hook of `entry`. For a guard on files, it names a guarded path."""
    return (not entry.hook.condition and _build_guarded_file_sample(config, entry)) or build_hook_sample(entry)


def parse_mock_text(config: Config, event: HookEvent, text: str) -> HookInput:
    """Return the mock of `event` that `text` describes. Raise UsageError if its JSON is invalid."""
    cwd = config.env.cwd
    if not has_tool_call(event):
        subject, fields = _split_fields(text)
        hook_input = build_mock_input(event, subject, cwd)
        return replace(hook_input, fields=hook_input.fields | fields)
    tool, subject = guess_tool(config, text)
    # A command can contain JSON, so fields must take its place: `Bash {"command": "ls"}`.
    is_command = tool in SHELL_TOOLS and not _FIELDS_START.match(subject)
    subject, fields = (subject, {}) if is_command else _split_fields(subject)
    return build_mock_input(event, build_tool_call(config, tool, subject, fields), cwd)


def format_mock_text(config: Config, call: ToolCall) -> str:
    """Return a line from which `parse_mock_text` builds a mock of `call`."""
    subject_field, subject = SUBJECT_FIELDS.get(call.tool, ""), get_call_subject(call)
    other_fields = {name: value for name, value in call.input.items() if name != subject_field}
    if subject_field.endswith("path"):
        subject = make_relative(subject, config.env.cwd) or subject
    is_ambiguous = (call.tool in SHELL_TOOLS and other_fields) or _FIELDS_START.search(subject)
    if is_ambiguous or not subject.isprintable():
        subject, other_fields = "", call.input
    fields_text = json.dumps(other_fields, ensure_ascii=False) if other_fields else ""
    return " ".join(filter(None, (call.tool, subject, fields_text)))


def _build_subject_sample(field: str, specifier: str) -> str:
    """Return a value for the input `field` that matches a rule's `specifier`."""
    if not specifier:
        return _SAMPLES_BY_SUBJECT_FIELD.get(field, "")
    if field.endswith("path"):
        pattern = specifier[1:] if specifier.startswith("/") else specifier.removeprefix("./")
        path = re.sub(r"\*+", "example", pattern.replace("**/", ""))
        return f"{path}example" if specifier.endswith("/") else path
    if field == "url":
        return f"https://{specifier.removeprefix('domain:').replace('*', 'www')}/"
    return collapse_whitespace(re.sub(r"[: ]?\*+$", "", specifier).replace("*", "x"))


def _build_guarded_file_sample(config: Config, entry: ReviewedHook) -> str:
    """Return a call on a path that the code of the hook names, preferably an existing file, or else ""."""
    tools = [tool for tool in (*TEXT_EDITING_TOOLS, "Read") if tool in (entry.tools or ())]
    patterns = list(iter_guarded_paths(join_hook_code(entry.hook, entry.scripts))) if tools else []
    script_paths = {config.format_path(script.path) for script in entry.scripts}
    for pattern in patterns:
        for path in config.listing.list_paths_containing(pattern.partition("*")[0].lower()):
            if path not in script_paths and fnmatchcase(f"/{path}", f"*/{pattern}"):
                return f"{tools[0]} {make_relative(config.to_project_path(path), config.env.cwd) or path}"
    return f"{tools[0]} {patterns[0].replace('*', 'example')}" if patterns else ""


def _split_fields(text: str) -> tuple[str, JsonObject]:
    """Return the subject in `text` and the JSON object that follows it."""
    subject, *fields_text = _FIELDS_START.split(text, maxsplit=1)
    try:
        return subject.strip(), json.loads(fields_text[0]) if fields_text else {}
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The fields of the mock event are not valid JSON: {error}") from error
