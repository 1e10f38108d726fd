"""Explains one run of a hook: the environment that it depends on, and why a guard let a path pass."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from ctxbench.checks.hooks.effects import check_hook_effects, join_hook_code, may_refuse
from ctxbench.checks.hooks.refusals import find_refusals
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook, HookRunPermission
from ctxbench.claude.hooks.inputs import (
    HookContext,
    build_environment,
    build_session_variables,
    serialize_event_payload,
)
from ctxbench.claude.hooks.outputs import HookRun
from ctxbench.claude.hooks.scripts import HookScript, find_hook_scripts
from ctxbench.core.calls import Decision
from ctxbench.core.codes.hooks import HookWithoutEffect
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, Severity, SourceLocation
from ctxbench.core.json_types import JsonObject
from ctxbench.core.known_secrets import find_known_secrets
from ctxbench.core.paths import make_relative
from ctxbench.core.redaction import MASK, redact, register_known_secrets
from ctxbench.core.regexes import define_regex
from ctxbench.core.secret_names import is_secret_name
lazy from ctxbench.claude.hooks.execution import execute_hook, is_permitted

_VARIABLE_READ = define_regex(
    r"""(?:\$\{?|\benv\.|\b(?:environ(?:\.get)?|getenv|env|ENV(?:\.fetch)?)[(\[]["'])([A-Z_][A-Z\d_]+)\b"""
)
_SHELL_VARIABLE = define_regex(
    r"BASH\w*|IFS|LINENO|OLDPWD|OPT(?:ARG|IND)|OSTYPE|PIPESTATUS|PPID|RANDOM|REPLY|SECONDS|NF|E?UID"
)
_PATH_FIELDS = ("file_path", "notebook_path")
_UNRELATED_PATH = "unrelated/example"
"""A relative path that no guard is expected to name."""


class GuardProbe(DiagnosticCode):
    """What running a guard on a variant of the mock event shows."""

    code = "guard-probe"
    severity = Severity.WARNING

    NEEDS_RELATIVE_PATH = Message(
        "It refuses the relative path {path}, but Claude Code always sends an absolute {field}.",
        'To refuse this call, match the end of the path, or remove "$CLAUDE_PROJECT_DIR/" from it before comparing.',
    )


class VariableOrigin(StrEnum):
    """What gives an environment variable its value in a hook's process."""

    CLAUDE_CODE = "claude-code"
    SETTINGS = "settings"
    INHERITED = "inherited"
    UNSET = "unset"


class HookVariable(Struct, frozen=True):
    """An environment variable that matters to a hook. A secret `value` is masked."""

    name: str
    value: str | None
    origin: VariableOrigin


class HookInspection(Struct, frozen=True):
    """What explains the result of `run`."""

    run: HookRun
    variables: tuple[HookVariable, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    """The likely reasons why the hook did not refuse."""


def inspect_hook_run(
    run: HookRun, payload: JsonObject, context: HookContext, permission: HookRunPermission
) -> HookInspection:
    """Return the inspection of `run`, whose standard input is `payload`. It is empty if the hook was not executed.

    A guard that lets a file in the project pass is run up to twice more on other paths, if `permission` allows that.
    """
    hook, config = run.hook, context.config
    if run.process_result is None:
        return HookInspection(run)
    scripts = find_hook_scripts(hook, config)
    variables = tuple(_iter_variables(hook, scripts, context))
    if _is_refusal(run):
        return HookInspection(run, variables)
    diagnostics = list(check_hook_effects(hook, scripts, config))
    is_explained = any(diagnostic.template is HookWithoutEffect.RELATIVE_PATH for diagnostic in diagnostics)
    is_passing_guard = (
        run.process_result.exit_code == 0 and hook.event.name == "PreToolUse" and may_refuse(hook, scripts)
    )
    if is_passing_guard and not is_explained:
        source = next((refusal.source for refusal in find_refusals(hook, scripts)), hook.source)
        diagnostics[:0] = _probe_relative_path(hook, payload, context, permission, source)
    return HookInspection(run, variables, tuple(diagnostics))


def _is_refusal(run: HookRun) -> bool:
    return run.output.blocks or run.output.decision in (Decision.DENY, Decision.ASK)


def _probe_relative_path(
    hook: Hook, payload: JsonObject, context: HookContext, permission: HookRunPermission, source: SourceLocation
) -> Iterator[Diagnostic]:
    """Yield a diagnostic at `source` if `hook` refuses the path in `payload` once relative, but not every path."""
    config, tool_input = context.config, payload["tool_input"]

    def refuses_path(field: str, path: str) -> bool:
        stdin = serialize_event_payload(payload | {"tool_input": tool_input | {field: path}})
        return is_permitted(hook, permission) and _is_refusal(execute_hook(HookRun(hook), stdin, context))

    for field in _PATH_FIELDS:
        if isinstance(host_path := tool_input.get(field), str):
            path = make_relative(config.files.from_host_path(host_path), config.env.cwd)
            if path and refuses_path(field, path) and not refuses_path(field, _UNRELATED_PATH):
                yield GuardProbe.NEEDS_RELATIVE_PATH.create(source, path=path, field=field)


def _iter_variables(hook: Hook, scripts: Sequence[HookScript], context: HookContext) -> Iterator[HookVariable]:
    """Yield the variables that Claude Code sets for `hook`, then those that its command or its `scripts` read."""
    environment = build_environment(hook, context)
    session_variables = build_session_variables(hook, context)
    for name, value in session_variables.items():
        yield HookVariable(name, value, VariableOrigin.CLAUDE_CODE)
    code = join_hook_code(hook, scripts)
    names = [name for name in _list_read_variables(code, environment) if name not in session_variables]
    _register_secrets(environment, names)
    for name in names:
        yield _describe_variable(context.config, name, environment.get(name))


def _list_read_variables(code: str, environment: Mapping[str, str]) -> list[str]:
    """Return the variables that `code` reads, except its own and the shell's, unless they are in `environment`."""

    def is_assigned(name: str) -> bool:
        assignment = rf"\b{name} ?\+?=(?!=)(?![^\n]*\b{name}\b)|\b(?:for|read|local|declare|mapfile)\b[^\n;$]* {name}\b"
        return re.search(assignment, code) is not None

    return [
        name
        for name in dict.fromkeys(_VARIABLE_READ.findall(code))
        if not (is_assigned(name) or _SHELL_VARIABLE.fullmatch(name)) or (name in environment and is_secret_name(name))
    ]


def _register_secrets(environment: Mapping[str, str], read_names: Sequence[str]) -> None:
    """Make `redact` mask the credentials in `environment`, which a hook can print, and any secret in `read_names`."""
    candidates = {name: value for name, value in environment.items() if name in read_names or is_secret_name(name)}
    register_known_secrets(find_known_secrets({"env": candidates}))


def _describe_variable(config: Config, name: str, value: str | None) -> HookVariable:
    if value is None:
        return HookVariable(name, None, VariableOrigin.UNSET)
    origin = VariableOrigin.SETTINGS if config.settings.get_effective("env", name) else VariableOrigin.INHERITED
    return HookVariable(name, MASK if value and is_secret_name(name) else redact(value), origin)
