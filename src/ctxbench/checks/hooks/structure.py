"""Checks for hooks that Claude Code does not read: misplaced or malformed definitions, and unregistered scripts."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from ctxbench.claude.config.hook_events import HOOK_EVENTS, MODEL_HANDLER_TYPES
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings_schema import validate_event_hooks
from ctxbench.claude.hooks.definitions import Hook, HookConfig, HookSourceKind
from ctxbench.claude.hooks.scripts import MAX_SCRIPT_BYTES, SCRIPT_NAME
from ctxbench.core.codes.config_causes import InvalidEntry
from ctxbench.core.codes.hooks import (
    IgnoredHookField,
    MalformedHook,
    MisplacedHooks,
    UnknownHookEvent,
    UnreachableHook,
    UnregisteredHookScript,
)
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match

_PLUGIN_HOOK_FILES = ("hooks.json", "hooks/hooks.json")
_COMMENT_KEY_PREFIXES = ("description", "comment", "_", "$", "//")
_GROUP_KEYS = ("matcher", "hooks")
_HANDLER_KEYS = ("if", "timeout", "async", "once", "args", "statusMessage", "onFailure", "asyncRewake", "shell")
_COMMAND_ONLY_KEYS = ("async", "asyncRewake")

_MAX_CALLER_COUNT = 2000

_WORD = define_regex(r"[\w-]+")
_HOOK_PROTOCOL = define_regex(r"tool_input|hook_event_name|hookSpecificOutput|stop_hook_active|\bexit[ (]{1,2}2\b")
_AUXILIARY_NAME = define_regex(r"(?:^|[-_.])(?:tests?|spec|example|sample|template|install|disabled|bak)(?:[-_.]|$)|^_")
_DISPATCHER = define_regex(r"run-parts|hooks\S*/\*|\bfor \w+ in \S*\*|\b(?:readdir\w*|listdir|iterdir)\(")
_OPT_IN_NOTE = define_regex(r"settings\.local\.json|~/\.claude/settings|\bopt[- ]in\b|\boptional\b", re.IGNORECASE)
# Paths, relative to the project, that can run a script: root files, the directories of tools, and task scripts.
_POSSIBLE_CALLER = define_regex(r"[^/]+|\.[^/]+/.+|(?:bin|scripts?|hooks)/.+")
_EXTENSION_FILE = define_regex(r"\.claude/(?:skills|agents|commands)/.+")


def check_misplaced_hooks(config: Config, plugin_roots: set[str]) -> Iterator[Diagnostic]:
    """Yield a finding for each hooks file outside `plugin_roots`, and each event at the top level of settings."""
    scopes_by_directory = {config.env.config_dir: Scope.USER, f"{config.env.cwd}/.claude": Scope.PROJECT}
    for directory, scope in scopes_by_directory.items():
        if directory in plugin_roots or config.files.exists(f"{directory}/.claude-plugin"):
            continue
        for name in _PLUGIN_HOOK_FILES:
            source = SourceLocation(f"{directory}/{name}", None, scope)
            if config.files.is_file(source.path):
                yield MisplacedHooks.SEPARATE_FILE.create(source, directory=config.format_path(directory))
    for layer in config.settings.layers:
        for key, value in layer.data.items():
            if key in HOOK_EVENTS and value:
                yield MisplacedHooks.OUTSIDE_HOOKS_KEY.create(layer.get_source(key), event=key)


def check_hook_config(hook_config: HookConfig) -> Iterator[Diagnostic]:
    """Yield a finding for each unknown event and each malformed entry in `hook_config`."""
    if not isinstance(hook_config.events, dict):
        yield MalformedHook.NOT_A_MAPPING.create(hook_config.locate(()))
        return
    for name, groups in hook_config.events.items():
        if name not in HOOK_EVENTS:
            yield from _check_unknown_event(hook_config, str(name), groups)
        elif not HOOK_EVENTS[name].is_gating:  # a malformed gating hook is reported with the file that it invalidates
            for violation in validate_event_hooks(name, groups):
                is_field_error = violation.cause.template is InvalidEntry.WRONG_HOOK_FIELD
                template = MalformedHook.WRONG_FIELD if is_field_error else MalformedHook.WRONG_STRUCTURE
                yield template.create(hook_config.locate(violation.keys), cause=violation.cause)


def check_event_availability(hook: Hook, *, is_main_agent: bool) -> Diagnostic | None:
    """Return a finding if the skill or subagent that defines `hook` does not receive its event."""
    source_kind = hook.hook_config.source_kind
    if source_kind is HookSourceKind.SKILL and not hook.event.runs_for_skills:
        return UnreachableHook.IN_SKILL.create(hook.source, event=hook.event.name)
    if source_kind is HookSourceKind.AGENT and not hook.event.runs_for_subagents and not is_main_agent:
        return UnreachableHook.IN_SUBAGENT.create(hook.source, event=hook.event.name)
    return None


def check_ignored_hook_fields(hook: Hook) -> Iterator[Diagnostic]:
    """Yield a finding for each field of `hook` or its matcher group that Claude Code ignores in that position."""
    for key in map(str, hook.group):
        if key in _HANDLER_KEYS:
            yield IgnoredHookField.HANDLER_KEY_ON_GROUP.create(hook.get_group_source(key), key=key)
        elif (
            key not in _GROUP_KEYS and "matcher" not in hook.group and find_closest_match(key, ["matcher"], cutoff=0.7)
        ):
            yield IgnoredHookField.MISSPELLED_MATCHER.create(hook.get_group_source(key), key=key)
    if "matcher" in hook.handler and hook.handler["matcher"] != hook.matcher:
        yield IgnoredHookField.MATCHER_ON_HANDLER.create(hook.get_field_source("matcher"))
    if hook.handler.get("once") is True and hook.hook_config.source_kind is not HookSourceKind.SKILL:
        yield IgnoredHookField.ONCE_OUTSIDE_SKILL.create(hook.get_field_source("once"))
    for key in _COMMAND_ONLY_KEYS:
        if hook.type != "command" and hook.handler.get(key) is True:
            yield IgnoredHookField.FIELD_OF_OTHER_TYPE.create(hook.get_field_source(key), key=key, type=hook.type)
    if hook.handler.get("onFailure") == "block" and not hook.blocks_on_failure:
        yield _explain_ignored_on_failure(hook).with_source(hook.get_field_source("onFailure"))


def check_unregistered_scripts(config: Config, hook_configs: Sequence[HookConfig]) -> Iterator[Diagnostic]:
    """Yield a finding for each hook script that neither `hook_configs` nor another file of the project names.

    The parameter `events` has the events that the script mentions, one of which it was probably written for.
    """
    directory = f"{config.env.cwd}/.claude/hooks"
    if not config.files.is_directory(directory):
        return
    definitions = "\n".join(str(hook_config.events) for hook_config in hook_configs)
    texts = {
        path: config.files.read_text_or_empty(path, MAX_SCRIPT_BYTES)
        for entry in config.files.list_entries(directory)
        if config.files.is_file(path := f"{directory}/{entry.name}")
    }
    registered_paths = _find_mentioned_scripts(definitions, texts)
    if any(map(_DISPATCHER.search, [definitions, *(texts[path] for path in registered_paths)])):
        return
    if any(path.endswith(".md") and _OPT_IN_NOTE.search(text) for path, text in texts.items()):
        return  # The directory's own documentation leaves it to each developer to register the scripts.
    for path, text in texts.items():
        if path not in registered_paths and _is_hook_script(path, text) and not _has_caller(config, path):
            events = tuple(name for name in HOOK_EVENTS if re.search(rf"\b{name}\b", text))
            source = SourceLocation(path, None, Scope.PROJECT)
            yield UnregisteredHookScript.NOT_RUN.create(source, path=config.format_path(path), events=events)


def _explain_ignored_on_failure(hook: Hook) -> Diagnostic:
    if hook.type in MODEL_HANDLER_TYPES:
        return IgnoredHookField.ON_FAILURE_FOR_TYPE.create(type=hook.type)
    if not hook.event.honors_on_failure:
        return IgnoredHookField.ON_FAILURE_FOR_EVENT.create(event=hook.event.name)
    return IgnoredHookField.ON_FAILURE_IN_BACKGROUND.create(key="async" if hook.handler.get("async") else "asyncRewake")


def _check_unknown_event(hook_config: HookConfig, name: str, groups: object) -> Iterator[Diagnostic]:
    if not isinstance(groups, list | dict) or not groups or name.startswith(_COMMENT_KEY_PREFIXES):
        return
    source = hook_config.locate((name,))
    if suggestion := find_closest_match(name.replace("_", "").replace("-", ""), HOOK_EVENTS, cutoff=0.8):
        yield UnknownHookEvent.MISSPELLED.create(source, event=name, suggestion=suggestion)
    else:  # only a warning, because the event may be from a newer release
        yield UnknownHookEvent.UNKNOWN.create(source, event=name)


def _is_hook_script(path: str, text: str) -> bool:
    """Return whether the file at `path` is a script that uses the hook protocol and is meant for everyone."""
    name = get_basename(path)
    is_script = text.startswith("#!") or SCRIPT_NAME.fullmatch(name)
    is_auxiliary = _AUXILIARY_NAME.search(name) or "settings.local.json" in text
    return bool(is_script and _HOOK_PROTOCOL.search(text) and not is_auxiliary)


def _has_caller(config: Config, script_path: str) -> bool:
    """Return whether a file that could run or import `script_path` names it. Prose that describes it does not count."""
    caller_paths = [f"{get_parent(get_parent(script_path))}/settings.local.json"]  # git usually ignores this file
    for listed_path in config.listing.paths:
        path = posixpath.join(config.project.root, listed_path)
        relative_path = make_relative(path, config.env.cwd) or listed_path
        is_prose = relative_path.endswith(".md") and not _EXTENSION_FILE.fullmatch(relative_path)
        is_test = _AUXILIARY_NAME.search(get_basename(path)) and "test" in relative_path
        if _POSSIBLE_CALLER.fullmatch(relative_path) and not is_prose and not is_test and path != script_path:
            caller_paths.append(path)
    if len(caller_paths) > _MAX_CALLER_COUNT:
        return True
    for path in caller_paths:
        text = config.files.read_text_or_empty(path, MAX_SCRIPT_BYTES)
        is_sibling = get_parent(path) == get_parent(script_path)
        if get_basename(script_path) in text or (is_sibling and _find_mentioned_scripts(text, [script_path])):
            return True
    return False


def _find_mentioned_scripts(text: str, paths: Iterable[str]) -> set[str]:
    """Return the `paths` whose name `text` has, with any suffix, as an import or a dispatcher's argument does."""
    words = set(_WORD.findall(text))
    mentioned_paths = set()
    for path in paths:
        stem, _ = posixpath.splitext(get_basename(path))
        is_one_word = _WORD.fullmatch(stem)
        if stem in words or (not is_one_word and re.search(rf"(?<![\w-]){re.escape(stem)}(?![\w-])", text)):
            mentioned_paths.add(path)
    return mentioned_paths
