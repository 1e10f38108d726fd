"""Dry runs of tool calls: parsing the text that a user types into a call, and simulating it in a new conversation."""

import re
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.coverage.entries import Topic
from ctxbench.claude.hooks.definitions import Hook, HookRunPermission
from ctxbench.claude.hooks.outputs import HookRun, get_hook_decision
from ctxbench.claude.permissions.modes import DEFAULT_MODE, DONT_ASK_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.results import NearMiss, PermissionResult, RuleSuggestion
from ctxbench.claude.tools import KNOWN_TOOLS, SUBJECT_FIELDS, TOOL_ALIASES, get_call_subject, is_mcp_tool
from ctxbench.core.calls import Decision, Prompt, ToolCall
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message
from ctxbench.core.errors import UsageError
from ctxbench.core.platforms import Platform
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, format_suggestion
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.permissions.near_misses import find_near_misses
lazy from ctxbench.claude.coverage.uncertainty import explain_uncertain_decision, get_call_topics, select_gaps
lazy from ctxbench.claude.permissions.evaluation import evaluate_permission
lazy from ctxbench.claude.permissions.suggestions import SuggestionFilter, suggest_allow_rules
lazy from ctxbench.claude.subagents.startup import explain_ignored_mode
lazy from ctxbench.simulation.conversation import Conversation

MAX_SUBJECT_LENGTH = 100_000

_URL = define_regex(r"https?://\S+")
_TOOL_AND_SUBJECT = define_regex(r"(\w[\w-]*)(?:\((.*)\)|\s+(.*))?", re.DOTALL)
_WINDOWS_PROGRAM_SUFFIXES = (".sh", ".exe", ".bat", ".cmd", ".ps1")
_SINGLE_SHELL_WORD = define_regex(r"[^\s;&|<>$`'\"=]+")


class IgnoredSubagentMode(DiagnosticCode):
    """Why a dry run in a subagent does not use the subagent's `permissionMode`."""

    code = "ignored-mode"

    IN_DRY_RUN = Message("The agent's permissionMode {mode} is ignored: {cause}.")


class DryRunOptions(Struct, frozen=True):
    """The context of a dry run."""

    agent: str | None = None
    """The subagent that makes the call."""
    skill: str | None = None
    """A skill that is invoked before the call."""
    mode: str | None = None
    """A permission mode that replaces the configured one."""


class DryRunResult(Struct, frozen=True):
    """What would happen to one tool call."""

    call: ToolCall
    """The call as requested. `permission.call` differs from it if a hook replaced the input."""
    options: DryRunOptions
    permission: PermissionResult
    hooks: tuple[HookRun, ...]
    near_misses: tuple[NearMiss, ...]
    suggestion: RuleSuggestion | None
    failure: Diagnostic | None
    """Why the call fails even if it is permitted."""

    @property
    def undecided_hook_event(self) -> str | None:
        """The event of the first hook that was not executed and could change the decision."""
        if any(run.output.decision is Decision.DENY for run in self.hooks):
            return None
        pending_hooks = (run.hook for run in self.hooks if run.process_result is None and not run.hook.is_async)
        return next((hook.event.name for hook in pending_hooks if hook.event.decides_call), None)

    @property
    def permission_request_decision(self) -> Decision | None:
        """The decision that a PermissionRequest hook made instead of the user."""
        decision_and_reason = get_hook_decision(self.hooks, "PermissionRequest")
        return decision_and_reason[0] if decision_and_reason else None


class DryRunner:
    """Simulates each call in a fork of one conversation, which is built on first use."""

    def __init__(
        self, workspace: Workspace, options: DryRunOptions | None = None, run_hooks: HookRunPermission = False
    ) -> None:
        self.options = options or DryRunOptions()
        self._workspace = workspace
        self._run_hooks = run_hooks

    @property
    def policy(self) -> PermissionPolicy:
        """The permission policy that applies to the calls."""
        return self._conversation.policy

    def run(self, call: ToolCall, *, with_suggestions: bool = True) -> DryRunResult:
        """Return the result of `call`. `with_suggestions` adds near misses and a rule, at several times the cost."""
        step_result = self._conversation.fork().run_step(call)
        permission = step_result.permission
        assert permission is not None  # every tool call has one
        if self._ignored_mode:
            mode = replace(permission.mode, ignored_requests=(*permission.mode.ignored_requests, self._ignored_mode))
            permission = replace(permission, mode=mode)
        near_misses, suggestion = self._find_suggestions(permission) if with_suggestions else ((), None)
        return DryRunResult(
            call=call,
            options=self.options,
            permission=self._add_uncertainty(permission),
            hooks=tuple(run for run in step_result.hook_runs if not run.hook.event.is_conversation_event),
            near_misses=near_misses,
            suggestion=suggestion,
            failure=None if step_result.failure == permission.reason else step_result.failure,
        )

    def get_topics(self, call: ToolCall) -> set[Topic]:
        """Return the kinds of configuration on which the result of `call` depends."""
        option_values = {
            Topic.SUBAGENTS: self.options.agent,
            Topic.SKILLS: self.options.skill,
            Topic.HOOKS: self._run_hooks,
        }
        return get_call_topics(call) | {topic for topic, value in option_values.items() if value}

    def _add_uncertainty(self, permission: PermissionResult) -> PermissionResult:
        """Return `permission`, marked as uncertain if configuration that is not modelled could change it."""
        gaps = select_gaps(self._workspace.present_gaps, self.get_topics(permission.call), [permission.call])
        return replace(permission, uncertainty=permission.uncertainty or explain_uncertain_decision(gaps))

    @cached_property
    def _conversation(self) -> Conversation:
        workspace, options = self._workspace, self.options
        if options.mode:
            workspace = workspace.with_permission_mode(options.mode)
        run_hooks = self._should_execute_hook if self._run_hooks else False
        conversation = Conversation(workspace, agent=options.agent, run_hooks=run_hooks)
        conversation.mark_shell_started()
        if options.skill:
            failure = conversation.run_step(Prompt(f"/{options.skill.lstrip('/')}")).failure
            if failure:
                raise UsageError(f"{failure.message} {failure.fix}".strip())
        return conversation

    @cached_property
    def _ignored_mode(self) -> Diagnostic | None:
        subagent = self._workspace.subagents.find(self.options.agent) if self.options.agent else None
        if subagent is None or isinstance(subagent, Diagnostic):
            return None
        cause = explain_ignored_mode(subagent, self.policy)
        if not cause:
            return None
        source = subagent.locate_key("permissionMode")
        return IgnoredSubagentMode.IN_DRY_RUN.create(source, mode=subagent.permission_mode, cause=cause)

    def _should_execute_hook(self, hook: Hook) -> bool:
        """Invoking the skill or the subagent only sets up the call, so the hooks of those steps are not executed."""
        return not hook.event.is_conversation_event and (not callable(self._run_hooks) or self._run_hooks(hook))

    def _find_suggestions(self, permission: PermissionResult) -> tuple[tuple[NearMiss, ...], RuleSuggestion | None]:
        policy = self.policy
        is_denied_by_policy = permission.decision is Decision.DENY and not permission.is_rejected_before_hooks
        if policy.mode.name == DONT_ASK_MODE and is_denied_by_policy:
            # A rule that avoids the prompt in the default mode also avoids the denial in dontAsk mode.
            policy = policy.with_mode(DEFAULT_MODE)
            permission = evaluate_permission(permission.call, policy, permission.context)
        suggestion = suggest_allow_rules(permission, policy)
        if suggestion and SUBJECT_FIELDS.get(permission.call.tool) == "command":
            suggestion = SuggestionFilter().apply(get_call_subject(permission.call), suggestion)
        return find_near_misses(permission, policy), suggestion


def resolve_tool_name(name: str) -> str:
    """Return the tool that `name` or its alias refers to, ignoring case. Raise UsageError if there is none."""
    if name in KNOWN_TOOLS or is_mcp_tool(name):
        return name
    closest_name = find_closest_match(name, [*KNOWN_TOOLS, *TOOL_ALIASES], cutoff=0.7)
    if closest_name is None or closest_name.lower() != name.lower():
        hint = format_suggestion(closest_name, f"Choose {', '.join(SUBJECT_FIELDS)}, or mcp__SERVER__TOOL.")
        raise UsageError(f'There is no tool named "{name}". {hint}')
    return TOOL_ALIASES.get(closest_name, closest_name)


def build_tool_call(config: Config, tool: str, subject: str, extra_fields: dict[str, Any] | None = None) -> ToolCall:
    """Return a call to `tool` with `subject` as its main argument. `extra_fields` add or override input fields."""
    if len(subject) > MAX_SUBJECT_LENGTH:
        raise UsageError(
            f"A call of {len(subject):,} characters is too long to try. The limit is {MAX_SUBJECT_LENGTH:,}."
        )
    field = SUBJECT_FIELDS.get(tool, "")
    if field.endswith("path"):
        subject = config.files.locate_path(subject.strip(), config.env.cwd, config.env.home)
    elif field == "url" and subject and "://" not in subject:
        subject = f"https://{subject.strip()}"
    fields = {field: subject} if field and subject else {}
    return ToolCall(tool, fields | (extra_fields or {}))


def parse_tool_and_subject(text: str) -> tuple[str, str]:
    """Return the tool and subject in `text`: `Edit app/a.rb`, `Edit(app/a.rb)`, a URL, or else a Bash command."""
    if match := _TOOL_AND_SUBJECT.fullmatch(text.strip()):
        name = match[1]
        if name in KNOWN_TOOLS or name in TOOL_ALIASES or is_mcp_tool(name):
            return TOOL_ALIASES.get(name, name), match[2] or match[3] or ""
    tool = "WebFetch" if _URL.fullmatch(text.strip()) else "Bash"
    return tool, text


def guess_tool(config: Config, text: str) -> tuple[str, str]:
    """Return `parse_tool_and_subject(text)`, except that a bare file path selects Read."""
    tool, subject = parse_tool_and_subject(text)
    if subject == text and is_probably_file_path(config, text):
        tool = "Read"
    return tool, subject


def guess_call(config: Config, text: str) -> ToolCall:
    """Return the tool call that `text` most likely describes."""
    return build_tool_call(config, *guess_tool(config, text))


def is_probably_file_path(config: Config, text: str) -> bool:
    """Return whether `text` is one word that names a non-executable file, or looks like the path of one."""
    word = config.env.platform.to_posix_path(text.strip())
    if not _SINGLE_SHELL_WORD.fullmatch(word) or _URL.fullmatch(word):
        return False
    path = config.files.locate_path(word, config.env.cwd, config.env.home)
    if info := config.files.get_info(path):
        if config.files.is_directory(path):
            return "/" in word
        if config.env.platform is Platform.WINDOWS:  # Every file is executable there.
            return not word.startswith("./") and not word.lower().endswith(_WINDOWS_PROGRAM_SUFFIXES)
        return not info.is_executable
    is_script = word.startswith("./") or word.endswith(".sh")
    return bool(re.search(r"\.\w+$|^~/", word)) and not is_script
