"""The hooks that are active in one conversation: which of them each event selects, and why the others are skipped."""

import os
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.catalog import HookCatalog
from ctxbench.claude.hooks.definitions import (
    Hook,
    HookConfig,
    HookRunPermission,
    HookSourceKind,
    deduplicate_hooks,
    get_hook_identity,
    read_hooks,
)
from ctxbench.claude.hooks.inputs import HookContext, HookInput
from ctxbench.claude.hooks.matchers import MATCH_ALL_PATTERNS, matches_subject, parse_matcher
from ctxbench.claude.hooks.outputs import HookOutput, HookRun
from ctxbench.claude.hooks.reasons import ConditionMismatch, EventUnavailable, MatcherMismatch
from ctxbench.claude.versions import INTRODUCED_IN, Feature, format_version
from ctxbench.core.diagnostics import Diagnostic
lazy from ctxbench.claude.hooks.conditions import evaluate_condition
lazy from ctxbench.claude.hooks.execution import execute_hooks
lazy from ctxbench.core.codes.hooks import UnsupportedHook

SOURCES_WITH_MCP_SERVERS = ("clear", "compact")
"""The sources of SessionStart at which MCP servers are connected. At launch they are not."""


class HookSession:
    """The hook state of a conversation. A new instance represents the main conversation.

    `run` determines which hooks are executed. `main_agent` has the hooks of the agent given with `--agent`.
    """

    def __init__(
        self, catalog: HookCatalog, run: HookRunPermission = False, main_agent: HookConfig | None = None
    ) -> None:
        self._catalog = catalog
        self._run_permission = run
        self._global_hooks = (*catalog.active, *_read_enabled_hooks(main_agent))
        self._has_main_agent_hooks = main_agent is not None
        self._hooks_by_skill: dict[str, list[Hook]] = {}  # shared with subagent sessions, which can add to it
        self._agent_type: str | None = None
        self._subagent_hooks: tuple[Hook, ...] = ()
        self._session_id = _generate_session_id()

    def fork(self) -> HookSession:
        """Return an independent copy."""
        session = copy(self)
        session._hooks_by_skill = {name: list(hooks) for name, hooks in self._hooks_by_skill.items()}
        return session

    def add_skill(self, hook_config: HookConfig) -> None:
        """Activate a skill's hooks. They run in the main conversation, even if a subagent invoked the skill."""
        hooks = _read_enabled_hooks(hook_config)
        self._hooks_by_skill[hook_config.name] = [hook for hook in hooks if hook.event.runs_for_skills]

    def create_subagent_session(self, agent_type: str, hook_config: HookConfig | None = None) -> HookSession:
        """Return the session of the subagent `agent_type`, whose frontmatter has `hook_config`."""
        session = copy(self)
        session._agent_type = agent_type
        session._subagent_hooks = tuple(
            hook for hook in _read_enabled_hooks(hook_config) if hook.event.runs_for_subagents
        )
        return session

    def build_context(self, cwd: str, mode: str) -> HookContext:
        """Return the context in which hooks run in the shell directory `cwd` and the permission `mode`."""
        return HookContext(self._catalog.config, self._session_id, cwd, mode, self._agent_type)

    def run_hooks(self, *hook_inputs: HookInput, cwd: str, mode: str = "default") -> tuple[HookRun, ...]:
        """Return the runs for `hook_inputs`, in the shell directory `cwd` and the permission `mode`."""
        return tuple(*self._run_event(hook_input, cwd, mode) for hook_input in hook_inputs)

    def _run_event(self, hook_input: HookInput, cwd: str, mode: str) -> list[HookRun]:
        runs = list(self._filter_supported_runs(self._select_hooks(hook_input, cwd), hook_input))
        if runs and self._run_permission:
            runs = execute_hooks(runs, hook_input, self.build_context(cwd, mode), self._run_permission)
        for run in runs:
            has_succeeded = run.process_result is None or run.process_result.exit_code == 0
            if has_succeeded and is_removed_after_run(self._catalog.config, run.hook, hook_input.subject):
                self._hooks_by_skill[run.hook.hook_config.name].remove(run.hook)
        return runs

    def _filter_supported_runs(self, runs: Iterable[HookRun], hook_input: HookInput) -> Iterator[HookRun]:
        """Yield the `runs` that Claude Code can start, and a blocking run for each hook whose refusal blocks."""
        for run in runs:
            reason = find_unsupported_reason(run.hook, self._catalog.config, hook_input.subject)
            if reason is None:
                yield run
            elif reason.template is UnsupportedHook.BLOCKING_TYPE:
                yield HookRun(run.hook, output=HookOutput(blocks=True, warning=reason))

    def _get_matching_hooks(self, hook_input: HookInput) -> list[Hook]:
        """Return the hooks whose matcher selects `hook_input`. They are cached unless an agent or skill adds any."""
        if self._has_main_agent_hooks or self._hooks_by_skill or self._subagent_hooks:
            return self._find_matching_hooks(hook_input)
        key = hook_input.event, hook_input.subject, hook_input.managed_only
        cached_matches = self._catalog.cached_matches
        if key not in cached_matches:
            cached_matches[key] = self._find_matching_hooks(hook_input)
        return cached_matches[key]

    def _find_matching_hooks(self, hook_input: HookInput) -> list[Hook]:
        return deduplicate_hooks(
            hook
            for hook in self._iter_event_hooks(hook_input.event)
            if (_is_in_managed_settings(hook) or not hook_input.managed_only)
            and matches_subject(hook, hook_input.subject)
        )

    def _select_hooks(self, hook_input: HookInput, cwd: str) -> Iterator[HookRun]:
        for hook in self._get_matching_hooks(hook_input):
            if not hook.condition:
                if not self._waits_for_later_call(hook, hook_input):
                    yield HookRun(hook)
            elif hook_input.call:
                result = evaluate_condition(hook.condition, hook_input.call, cwd, self._catalog.config)
                if isinstance(result, Diagnostic):
                    yield HookRun(hook, fail_open_reason=result)
                elif result:
                    yield HookRun(hook)

    def _waits_for_later_call(self, hook: Hook, hook_input: HookInput) -> bool:
        """Return whether `hook` runs once after any tool, and `hook_input` is the Skill call that activated it."""
        call = hook_input.call
        if hook_input.event != "PostToolUse" or call is None or call.tool != "Skill":
            return False
        is_own_skill = call.get_string("skill") == hook.hook_config.name
        matches_any_tool = hook.matcher in MATCH_ALL_PATTERNS
        return is_own_skill and matches_any_tool and is_removed_after_run(self._catalog.config, hook, call.tool)

    def _iter_event_hooks(self, event_name: str) -> Iterator[Hook]:
        skill_hooks = [*hooks for hooks in self._hooks_by_skill.values()] if self._agent_type is None else []
        for hook in (*self._global_hooks, *skill_hooks, *self._subagent_hooks):
            if hook.event.name == event_name:
                yield hook
        if event_name == "SubagentStop":  # a subagent's Stop hooks run on this event
            yield from (hook for hook in self._subagent_hooks if hook.event.name == "Stop")


def is_removed_after_run(config: Config, hook: Hook, subject: str | None) -> bool:
    """Return whether `once` takes effect. It does only in a skill. Older releases need a matcher equal to `subject`."""
    is_in_skill = hook.hook_config.source_kind is HookSourceKind.SKILL
    if not is_in_skill or hook.handler.get("once") is not True:
        return False
    return config.has_feature(Feature.ONCE_IGNORES_MATCHER) or subject in (None, hook.matcher)


def iter_skipped_hooks(
    config: Config, hook_configs: Iterable[HookConfig], hook_input: HookInput, runs: Sequence[HookRun]
) -> Iterator[tuple[Hook, Diagnostic]]:
    """Yield each hook on the event of `hook_input` that has no identical hook in `runs`, with the reason."""
    running_identities = {get_hook_identity(run.hook) for run in runs}
    for hook_config in hook_configs:
        for hook in read_hooks(hook_config):
            if hook.event.name == hook_input.event and get_hook_identity(hook) not in running_identities:
                yield hook, hook_config.disabled_reason or _explain_skipped_hook(config, hook, hook_input)


def find_unsupported_reason(hook: Hook, config: Config, subject: str | None = None) -> Diagnostic | None:
    """Return why Claude Code does not run `hook`, or None. If `subject` is None, the reason holds for any subject."""
    event = hook.event
    if event.introduced_in and config.version < event.introduced_in:
        return UnsupportedHook.NEWER_EVENT.create(
            hook.source, event=event.name, version=format_version(event.introduced_in)
        )
    if not config.has_feature(Feature.MATCHER_COMMAS) and (names := _find_comma_separated_names(hook, subject)):
        version = format_version(INTRODUCED_IN[Feature.MATCHER_COMMAS])
        source = hook.get_group_source("matcher")
        return UnsupportedHook.NEWER_MATCHER.create(source, version=version, suggestion="|".join(names))
    if hook.type not in event.handler_types:
        template = UnsupportedHook.BLOCKING_TYPE if event.name == "PreSkillShellCommand" else UnsupportedHook.TYPE
        return template.create(hook.source, event=event.name, type=hook.type, types=event.handler_types)
    if is_session_start_mcp_hook(hook) and subject is not None and subject not in SOURCES_WITH_MCP_SERVERS:
        return UnsupportedHook.MCP_AT_LAUNCH.create(hook.source)
    return None


def is_session_start_mcp_hook(hook: Hook) -> bool:
    """Return whether `hook` calls an MCP tool on SessionStart, where only `SOURCES_WITH_MCP_SERVERS` run it."""
    return hook.event.name == "SessionStart" and hook.type == "mcp_tool"


def _explain_skipped_hook(config: Config, hook: Hook, hook_input: HookInput) -> Diagnostic:
    if not matches_subject(hook, hook_input.subject):
        source = hook.get_group_source("matcher")
        return MatcherMismatch.OTHER_SUBJECT.create(source, matcher=hook.matcher, subject=hook_input.subject)
    if reason := find_unsupported_reason(hook, config, hook_input.subject):
        return reason
    if hook.condition:
        template = ConditionMismatch.OTHER_CALL if hook_input.call else ConditionMismatch.NO_CALL
        return template.create(hook.get_field_source("if"), condition=hook.condition)
    return EventUnavailable.IN_FRONTMATTER.create(hook.source, source_kind=hook.hook_config.source_kind)


def _is_in_managed_settings(hook: Hook) -> bool:
    """Return whether a managed settings file defines `hook` itself, rather than enabling the plugin that does."""
    return hook.hook_config.is_managed and hook.hook_config.source_kind is HookSourceKind.SETTINGS


def _read_enabled_hooks(hook_config: HookConfig | None) -> tuple[Hook, ...]:
    return tuple(read_hooks(hook_config)) if hook_config and not hook_config.disabled_reason else ()


def _generate_session_id() -> str:
    """Return a random id in UUID format. It must be unique, because hooks store their state under it."""
    digits = os.urandom(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def _find_comma_separated_names(hook: Hook, subject: str | None) -> tuple[str, ...] | None:
    """Return the names in the matcher of `hook` if it selects `subject`, or anything, only as a list with commas.

    A release without `Feature.MATCHER_COMMAS` reads a matcher that has a comma or a space as a regex.
    """
    if not hook.event.subject or not any(separator in hook.matcher for separator in ", "):
        return None
    alternatives = [text for text in hook.matcher.split("|") if "," not in text and " " not in text]
    if any(subject is None or text in subject for text in alternatives):
        return None
    return parse_matcher(hook.matcher).names
