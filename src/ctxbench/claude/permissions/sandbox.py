"""What the sandbox means for one tool call: whether it confines the call, replaces a prompt or blocks a path.

The blocked paths follow the documentation.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.sandbox import REPOSITORY_SCOPES, Sandbox, SandboxEntry, SandboxState
from ctxbench.claude.permissions import reasons
from ctxbench.claude.permissions.bash.matching import get_unsafe_assignments, is_safe_assignment
from ctxbench.claude.permissions.command_rules import parse_command_pattern
from ctxbench.claude.permissions.file_access import resolve_call_path
from ctxbench.claude.permissions.modes import AUTO_MODE, PLAN_MODE
from ctxbench.claude.permissions.named_tools import get_url_host
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.tools import EDITING_TOOLS, FILE_TOOLS, SHELL_TOOLS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.codes.sandbox import IneffectiveSandboxSetting
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.paths import get_parent, is_within, list_ancestors, make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Subcommand, get_program
from ctxbench.system.shell.effects import compute_shell_effects
from ctxbench.system.shell.operands import PathOperation
from ctxbench.system.shell.parser import parse_command_line
from ctxbench.system.shell.wrappers import SAFE_WRAPPERS, strip_wrappers

TOOLS_BY_DENY_LIST = frozendict(
    {"filesystem.denyRead": "Read", "filesystem.denyWrite": "Edit", "network.deniedDomains": "WebFetch"}
)
"""For each deny list of the sandbox, the tool that reaches the same resource from outside the sandbox."""

_UNSANDBOXED_REASONS = (reasons.Sandbox.DISABLED_BY_CALL, reasons.Sandbox.EXCLUDED)
_NEVER_EXCLUDED_PROGRAMS = ("cd", "pushd", "popd", "sudo", "eval", "xargs", "unshare")
_PATH_TAKING_GIT_COMMAND = define_regex(r"git (?:clone|init|worktree (?:add|move)|bundle create) ")
_OUTSIDE_PATH = define_regex(r"[/~].*|(?:.*/)?\.\.(?:/.*)?")
_UNAPPROVED_CONSTRUCTS = (
    ConstructKind.LOOP,
    ConstructKind.GROUP,
    ConstructKind.CASE,
    ConstructKind.UNQUOTED_HEREDOC,
    ConstructKind.COMPOUND_HEREDOC,
    ConstructKind.ESCAPED_SPACE,
    ConstructKind.MISPLACED_REDIRECT,
    ConstructKind.SYNTAX_ERROR,
    ConstructKind.TOO_LONG,
)
_SHELL_STATE_PROGRAMS = frozenset("eval source . exec trap alias read export declare typeset readonly local".split())

_WRITING_OPERATIONS = (PathOperation.WRITE, PathOperation.REMOVE, PathOperation.CREATE_DIRECTORY)
# The documentation does not list every writable path, so nothing is claimed about these.
_POSSIBLY_WRITABLE_DIRECTORIES = ("/dev", "/tmp", "/private/tmp", "/var/folders", "~/.npm/_logs")


def iter_sandbox_notes(call: ToolCall, policy: PermissionPolicy, cwd: str) -> Iterator[Diagnostic]:
    """Yield how the enabled sandbox of `policy` does or does not confine `call`, which is made in `cwd`."""
    if call.tool in SHELL_TOOLS:
        reason = explain_shell_call(call, policy)
        yield reason
        if policy.sandbox.state is SandboxState.ON and reason.template not in _UNSANDBOXED_REASONS:
            yield from _iter_blocked_paths(call.get_string("command"), policy, cwd)
            if exclusion_note := _explain_unapplied_exclusion(call, policy.sandbox):
                yield exclusion_note
    elif call.tool in FILE_TOOLS:
        yield from iter_bypassed_limits(policy, call.tool, resolve_call_path(call, policy, cwd))
    elif call.tool == "WebFetch":
        yield from iter_bypassed_limits(policy, call.tool, get_url_host(call.get_string("url")))


def explain_shell_call(call: ToolCall, policy: PermissionPolicy) -> Diagnostic:
    """Return how the enabled sandbox treats the shell `call`. `Sandbox.ALLOWED` means that it needs no prompt."""
    sandbox = policy.sandbox
    if sandbox.state is SandboxState.UNAVAILABLE:
        return sandbox.reason
    if call.input.get("dangerouslyDisableSandbox") is True and sandbox.allows_unsandboxed_retry:
        return reasons.Sandbox.DISABLED_BY_CALL.create()
    line = parse_command_line(call.get_string("command"))
    exclusions = [_find_exclusion(line, subcommand, sandbox) for subcommand in line.subcommands]
    exclusion = exclusions[0] if exclusions and all(exclusions) else None
    if exclusion and _can_leave_sandbox(line):
        return reasons.Sandbox.EXCLUDED.create(exclusion.source, pattern=exclusion.text)
    source = sandbox.auto_allow_source
    if source is None:
        return reasons.Sandbox.PERMISSIONS_DECIDE.create(sandbox.reason.source)
    if policy.mode.name in (PLAN_MODE, AUTO_MODE):
        return reasons.Sandbox.SUSPENDED_BY_MODE.create(source, mode=policy.mode.name)
    if _is_exempt_from_auto_allow(line):
        return reasons.Sandbox.UNAPPROVED_SYNTAX.create(source)
    return reasons.Sandbox.ALLOWED.create(source)


def iter_bypassed_limits(policy: PermissionPolicy, tool: str, resource: str) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each deny entry of the sandbox that covers the path or host `resource` of `tool`."""
    config = policy.config
    rule_tool = "Edit" if tool in EDITING_TOOLS else tool
    for entry in policy.sandbox.limits:
        if TOOLS_BY_DENY_LIST.get(entry.key) == rule_tool and _match_limit(config, entry, resource):
            rule = _suggest_deny_rule(config, rule_tool, resolve_limit(config, entry))
            yield IneffectiveSandboxSetting.SHELL_ONLY.create(
                entry.source, key=entry.key, entry=entry.text, tool=tool, rule=rule
            )


def resolve_limit(config: Config, entry: SandboxEntry) -> str:
    """Return the host pattern of `entry`, or its absolute path pattern without a trailing `/**`."""
    if entry.key.startswith("network."):
        return entry.text.lower()
    is_in_file = entry.source.path.startswith("/") and entry.source.scope not in (*REPOSITORY_SCOPES, Scope.FLAG)
    base_directory = get_parent(entry.source.path) if is_in_file else config.env.cwd
    return make_absolute(re.sub(r"^//", "/", entry.text).removesuffix("/**"), base_directory, config.env.home)


def _explain_unapplied_exclusion(call: ToolCall, sandbox: Sandbox) -> Diagnostic | None:
    """Return why the sandboxed shell `call` is not excluded although an entry names one of its programs, or None."""
    line = parse_command_line(call.get_string("command"))
    for subcommand in line.subcommands:
        if entry := _find_exclusion(line, subcommand, sandbox):
            return reasons.Sandbox.NOT_WHOLLY_EXCLUDED.create(entry.source, pattern=entry.text)
        for entry in sandbox.excluded_commands:
            if entry.text == subcommand.program:
                return IneffectiveSandboxSetting.EXACT_EXCLUSION.create(entry.source, pattern=entry.text)
    return None


def _suggest_deny_rule(config: Config, tool: str, pattern: str) -> str:
    """Return the permission rule that denies `tool` the host or absolute path `pattern`."""
    if tool == "WebFetch":
        return f"WebFetch(domain:{pattern})"
    suffix = "/**" if config.files.is_directory(pattern) else ""
    for prefix, directory in (("./", config.env.cwd), ("~/", config.env.home)):
        if relative_path := make_relative(pattern, directory):
            return f"{tool}({prefix}{relative_path}{suffix})"
    return f"{tool}(/{pattern}{suffix})"


def _find_exclusion(line: CommandLine, subcommand: Subcommand, sandbox: Sandbox) -> SandboxEntry | None:
    """Return the first entry of `excludedCommands` that matches `subcommand`, with or without its wrappers."""
    if get_unsafe_assignments(subcommand):
        return None
    texts = {line.format_words(subcommand.words), line.format_words(strip_wrappers(subcommand.words, SAFE_WRAPPERS))}
    for entry in sandbox.excluded_commands:
        if any(map(parse_command_pattern(entry.text).matches, texts)):
            return entry
    return None


def _can_leave_sandbox(line: CommandLine) -> bool:
    """Return whether `line` has a shape that `excludedCommands` applies to."""
    if any(construct.kind is not ConstructKind.BACKGROUND for construct in line.constructs):
        return False
    for subcommand in line.subcommands:
        has_file_redirect = any(
            redirect.is_output or redirect.operator not in (">&", "<&") for redirect in subcommand.redirects
        )
        changes_directory = subcommand.argv[:2] == ("git", "-C")
        if has_file_redirect or changes_directory or subcommand.program in _NEVER_EXCLUDED_PROGRAMS:
            return False
        takes_path = _PATH_TAKING_GIT_COMMAND.match(" ".join(subcommand.argv))
        if takes_path and any(map(_OUTSIDE_PATH.fullmatch, subcommand.argv)):
            return False
    return True


def _is_exempt_from_auto_allow(line: CommandLine) -> bool:
    """Return whether `line` sets a variable, evaluates text as code, or has syntax that auto-allow does not cover."""
    if line.has_construct(*_UNAPPROVED_CONSTRUCTS):
        return True
    for subcommand in line.subcommands:
        words = strip_wrappers(subcommand.words, SAFE_WRAPPERS)
        program = get_program(words)
        has_env_assignment = program == "env" and any(
            "=" in word.value and not is_safe_assignment(word) for word in words
        )
        has_dynamic_program = bool(words) and words[0].is_dynamic
        if get_unsafe_assignments(subcommand) or has_env_assignment or has_dynamic_program:
            return True
        if program in _SHELL_STATE_PROGRAMS:
            return True
    return False


def _iter_blocked_paths(command: str, policy: PermissionPolicy, cwd: str) -> Iterator[Diagnostic]:
    """Yield why the sandboxed `command` fails in `cwd`, once for each list entry and once for unlisted writes."""
    if not policy.sandbox.isolates_files:
        return
    config = policy.config
    reported_sources = set()
    for access in compute_shell_effects(command, cwd, config.env.home, config.files).accesses:
        explain_access = _explain_blocked_write if access.operation in _WRITING_OPERATIONS else _explain_blocked_read
        note = explain_access(policy, config.files.resolve_path(access.path))
        if note and (identity := (note.source, note.get_string("entry"))) not in reported_sources:
            reported_sources.add(identity)
            yield note


def _match_limit(config: Config, entry: SandboxEntry, resource: str) -> str | None:
    """Return the host or path `resource`, or else its nearest ancestor, that `entry` matches, or None."""
    pattern = resolve_limit(config, entry).replace("/**/", "*/")
    candidates = list_ancestors(resource) if resource.startswith("/") else [resource]
    return next((candidate for candidate in candidates if fnmatchcase(candidate, pattern)), None)


def _explain_blocked_read(policy: PermissionPolicy, path: str) -> Diagnostic | None:
    """Return the `denyRead` entry that hides `path`, unless an `allowRead` entry reopens a part of what it hides."""
    allowed_paths = [allowed_path for _, allowed_path in _iter_matches(policy, "filesystem.allowRead", path)]
    for entry, denied_path in _iter_matches(policy, "filesystem.denyRead", path):
        if not any(is_within(allowed_path, denied_path) for allowed_path in allowed_paths):
            return reasons.Sandbox.READ_DENIED.create(
                entry.source, path=policy.config.format_path(path), entry=entry.text
            )
    return None


def _explain_blocked_write(policy: PermissionPolicy, path: str) -> Diagnostic | None:
    display_path = policy.config.format_path(path)
    for entry, _ in _iter_matches(policy, "filesystem.denyWrite", path):
        return reasons.Sandbox.WRITE_DENIED.create(entry.source, path=display_path, entry=entry.text)
    if _may_be_writable(policy, path):
        return None
    return reasons.Sandbox.WRITE_NOT_ALLOWED.create(policy.sandbox.reason.source, path=display_path)


def _may_be_writable(policy: PermissionPolicy, path: str) -> bool:
    """Return whether `path` is in a working or temporary directory, in `allowWrite`, or has an Edit allow rule."""
    config = policy.config
    directories = (*_POSSIBLY_WRITABLE_DIRECTORIES, config.get_variable("TMPDIR") or "/tmp")
    return (
        policy.is_in_working_directory(path)
        or any(is_within(path, make_absolute(directory, "/", config.env.home)) for directory in directories)
        or any(_iter_matches(policy, "filesystem.allowWrite", path))
        or any(rule.effect is Decision.ALLOW for rule in policy.edit_index.match(path))
    )


def _iter_matches(policy: PermissionPolicy, key: str, path: str) -> Iterator[tuple[SandboxEntry, str]]:
    """Yield each entry of the list at `key` that covers `path`, with the path or ancestor that it matches."""
    for entry in policy.sandbox.limits:
        if entry.key == key and (matched_path := _match_limit(policy.config, entry, path)):
            yield entry, matched_path
