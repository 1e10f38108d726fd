"""Finding codes for the sandbox of shell commands."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class SandboxUnavailable(FindingCode):
    code = "sandbox-unavailable"
    severity = Severity.WARNING
    summary = "The sandbox is enabled, but cannot start on this machine."
    consequence = (
        "Shell commands run without its file and network limits, and ask as usual. "
        "With sandbox.failIfUnavailable, Claude Code refuses to start."
    )
    remedy = "On Linux and WSL2, install bubblewrap and socat. On Windows, run Claude Code in WSL2."
    pane = "settings"
    example = Example(
        common={"~/.claude.json": "{}"},
        bad={"/etc/claude-code/managed-settings.json": '{"sandbox": {"enabled": true, "socatPath": "/opt/socat"}}'},
        good={"/etc/claude-code/managed-settings.json": '{"sandbox": {"enabled": false}}'},
    )

    COMMANDS_UNSANDBOXED = Message("The sandbox is enabled, but commands run outside it: {cause}.", "{cause:fix}")
    STARTUP_REFUSED = Message(
        "Claude Code refuses to start, because sandbox.failIfUnavailable is set and {cause}.",
        "{cause:fix}",
        severity=Severity.ERROR,
    )
    MISSING_PROGRAMS = Message("this machine lacks {programs:and}", "Install {packages:and}.")
    NATIVE_WINDOWS = Message("native Windows has no sandbox", "Run Claude Code in WSL2.")


class IneffectiveSandboxSetting(FindingCode):
    code = "ineffective-sandbox-setting"
    severity = Severity.WARNING
    summary = "A sandbox setting covers less than it appears to."
    consequence = (
        "The file and network lists restrict only shell commands, not Read, Edit or WebFetch. An excluded command "
        "without a wildcard matches only when it has no arguments."
    )
    remedy = "Add a deny rule for the tool, and end an excluded command with a space and *."
    pane = "settings"
    example = Example(
        bad={".claude/settings.json": '{"sandbox": {"enabled": true, "excludedCommands": ["docker"]}}'},
        good={".claude/settings.json": '{"sandbox": {"enabled": true, "excludedCommands": ["docker *"]}}'},
    )

    NOT_ENABLED = Message(
        "These sandbox settings have no effect, because sandbox.enabled is not set.",
        'Add "enabled": true.',
        severity=Severity.INFO,
    )
    EXACT_EXCLUSION = Message(
        '"{pattern}" excludes {pattern} only when it has no arguments. Any other call stays in the sandbox.',
        'Write "{pattern} *".',
    )
    EXCLUSIONS_IGNORED = Message(
        "excludedCommands is ignored in a repository's settings, because {location} requires the sandbox.",
        "Move the entries to user or managed settings.",
    )
    SHELL_ONLY = Message(
        'sandbox.{key} has "{entry}", but restricts only shell commands, not the {tool} tool.',
        "Add the deny rule {rule}.",
    )
