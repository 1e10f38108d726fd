"""Checks for a sandbox that cannot start, and for sandbox settings that cover less than they appear to."""

from collections.abc import Iterator

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import REPOSITORY_SCOPES, Sandbox, SandboxEntry, SandboxState
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.diagnostics import Diagnostic, Severity
lazy from ctxbench.claude.permissions.evaluation import evaluate_permission
lazy from ctxbench.claude.permissions.sandbox import TOOLS_BY_DENY_LIST, resolve_limit
lazy from ctxbench.core.codes.sandbox import IneffectiveSandboxSetting

_SAMPLE_NAME = "sample"


def check_sandbox(policy: PermissionPolicy) -> Iterator[Diagnostic]:
    """Yield the diagnostics for the sandbox of `policy`."""
    config, sandbox = policy.config, policy.sandbox
    if sandbox.state is SandboxState.OFF:
        setting = config.settings.get_effective("sandbox")
        if setting and setting.value and config.settings.get_effective("sandbox", "enabled") is None:
            yield IneffectiveSandboxSetting.NOT_ENABLED.create(setting.source)
        return
    if sandbox.state is SandboxState.UNAVAILABLE:
        # A machine on which Claude Code has never run, such as a CI runner, does not need the dependencies.
        yield sandbox.reason if config.state.exists else sandbox.reason.with_severity(Severity.INFO)
    yield from check_exclusions(config, sandbox)
    for entry in sandbox.limits:
        if entry.key in TOOLS_BY_DENY_LIST:
            yield from _check_deny_entry(policy, entry)


def check_exclusions(config: Config, sandbox: Sandbox) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each entry of `excludedCommands` that leaves its command in `sandbox`."""
    patterns = {entry.text for entry in sandbox.excluded_commands}
    for entry in sandbox.excluded_commands:
        is_bare_program = " " not in entry.text and "*" not in entry.text
        if is_bare_program and patterns.isdisjoint((f"{entry.text} *", f"{entry.text}:*")):
            yield IneffectiveSandboxSetting.EXACT_EXCLUSION.create(entry.source, pattern=entry.text)
    if sandbox.policy_source:
        location = config.format_location(sandbox.policy_source)
        for setting in config.settings.get_all("sandbox", "excludedCommands", scopes=REPOSITORY_SCOPES):
            if setting.value:
                yield IneffectiveSandboxSetting.EXCLUSIONS_IGNORED.create(setting.source, location=location)


def _check_deny_entry(policy: PermissionPolicy, entry: SandboxEntry) -> Iterator[Diagnostic]:
    """Yield a diagnostic if a tool reaches what `entry` denies to shell commands. It is a note if the tool asks."""
    tool = TOOLS_BY_DENY_LIST[entry.key]
    resource = resolve_limit(policy.config, entry).replace("**", "*").replace("*", _SAMPLE_NAME)
    if tool == "WebFetch":
        call = ToolCall(tool, {"url": f"https://{resource}/"})
    else:
        is_directory = policy.config.files.is_directory(resource)
        call = ToolCall(tool, {"file_path": f"{resource}/{_SAMPLE_NAME}" if is_directory else resource})
    result = evaluate_permission(call, policy)
    for note in result.sandbox_notes:
        if note.source == entry.source and note.get_string("entry") == entry.text:
            yield note if result.decision is Decision.ALLOW else note.with_severity(Severity.INFO)
