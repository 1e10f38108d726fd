"""The message templates that explain a permission decision. `check` never reports these codes."""

from msgspec.structs import replace

from ctxbench.core.codes.base import PrefixedMessage
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message

_RULE_MATCHES = "The {effect} rule {rule} matches {subject}."
_DOCUMENTED_ONLY = "This is the documented answer, not an observed one."
_USE_EXPLICIT_CD = "Start the line with cd ./folder && or an absolute path, and join its commands with && alone."
_RUN_GIT_SEPARATELY = "Run git in a call of its own."


def wrap_reason(template: Message, reason: Diagnostic) -> Diagnostic:
    """Return `template` applied to `reason`, with the code, source and severity of `reason`."""
    return replace(template.create(reason.source, reason=reason), code=reason.code, severity=reason.severity)


class ToolMessage(PrefixedMessage):
    """A template that says what happens to one tool, so that tools with the same clause can share a line."""

    prefix = "{tool} is "


class ReasonWrapper(DiagnosticCode):
    """The templates for `wrap_reason`."""

    code = "wrapper"
    DENIED_BY_DONT_ASK = Message("{reason} In dontAsk mode, a call that would prompt is denied.", "{reason:fix}")
    DENIED_INSTEAD_OF_PROMPTING = Message(
        "{reason} With denyInsteadOfPrompting, a call that would prompt is denied.", "{reason:fix}"
    )
    NO_SUGGESTION = Message("No rule can allow it. {reason}", "{reason:fix}")


class AllowRule(DiagnosticCode):
    code = "allow-rule"
    MATCHES = Message(_RULE_MATCHES)


class AskRule(DiagnosticCode):
    code = "ask-rule"
    MATCHES = Message(_RULE_MATCHES)
    # It has no fix, because the rule may guard against a call that ctxbench does not know to be destructive.
    OVERRIDES_SUGGESTION = Message("No rule can allow it: the ask rule {rule} takes precedence over every allow rule.")


class DenyRule(DiagnosticCode):
    code = "deny-rule"
    MATCHES = Message(_RULE_MATCHES)


class MatchSubject(DiagnosticCode):
    """Noun phrases for the `subject` that a rule matches."""

    code = "match-subject"
    REMOVED_TOOL = Message("the whole tool, and removes it")
    EVERY_CALL = Message("every {tool} call")
    INPUT_FIELD = Message("a field of the call")
    SUBAGENT = Message("the agent {name}")
    SKILL = Message("the skill {name}")
    UNREADABLE_FILE = Message("{path}, and a Read deny rule also blocks edits")
    HEREDOC_CAT = Message("the cat of the here-document, which is checked because the line would ask")
    WHOLE_LINE = Message("the whole line")
    PATH_AFTER_GLOB_CD = Message("what {word} could be after a cd to a directory with a *, ? or [")
    PATH_AFTER_FAILED_CD = Message("{path}, which {word} names if a cd fails")
    COPY_DESTINATION = Message("{path}, where {source} would land if {target} were a directory")


class NoRule(DiagnosticCode):
    code = "no-rule"
    CALL = Message("No rule allows {subject}.")
    NOT_READ_ONLY = Message("No rule allows {command}: {cause}.")
    EDIT = Message("No Edit rule allows writing {path}.")
    HOST = Message("No rule allows fetching from {host}.")
    MISSING_HOST = Message("No rule allows fetching from an address without a host.")
    SKILL = Message("The skill {name} has allowed-tools or hooks, and no rule allows it.")
    TOO_MANY_SUGGESTIONS = Message("It would take more than {max_count} rules.", "Put the line in a script.")
    SUSPENDED_SUGGESTION = Message("No rule can allow it in auto mode, which ignores even {rule} as too broad.")


class NoPrompt(DiagnosticCode):
    code = "no-prompt"
    TOOL = Message("{tool} needs no rule.")
    SUBAGENT = Message("Starting a subagent needs no rule. Each of its calls is decided by itself.")
    SKILL = Message("A skill without allowed-tools or hooks needs no rule.")
    EMPTY_LINE = Message("The command line is empty.")
    NO_PROGRAM = Message("{command} runs no program.")
    IGNORED_CD = Message("This cd stays in the current directory, so Claude Code drops it.")


class ToolNotOffered(DiagnosticCode):
    code = "tool-not-offered"
    NOT_IN_SUBAGENT = Message("This agent does not have the {tool} tool.")
    REPLACED_BY_BASH = ToolMessage(
        "not available when Bash is: Claude searches with shell commands instead.",
        "Start with --allowedTools {tool} to add it.",
    )
    UNKNOWN_TOOL = Message("Claude Code offers no tool named {tool}.")
    EXCLUDED_BY_FLAG = Message("{flag} leaves out the {tool} tool.")


class BypassMode(DiagnosticCode):
    code = "bypass-mode"
    ALLOWED = Message("bypassPermissions mode allows every call that no deny or ask rule matches.")


class PlanMode(DiagnosticCode):
    code = "plan-mode"
    EDIT = Message("In plan mode every edit asks, whatever the allow rules say.")
    MCP_TOOL = Message("In plan mode an MCP tool asks, unless its server marks it as read-only.")


class Question(DiagnosticCode):
    code = "question"
    ALWAYS_ASKS = Message("{tool} is itself a question to the user.")


class Suggestion(DiagnosticCode):
    code = "suggestion"
    VERIFIED = Message("With this in allow, the call runs without a prompt.", "{caveat}")
    UNTRUSTED = Message("Until the project is trusted, a rule in .claude/settings.json does not count.")
    MANUAL_MODE = Message("Manual mode also needs {rules:redact|and}.")
    TWO_CAVEATS = Message("{first} {second}")


class WithheldSuggestion(DiagnosticCode):
    """Why no allow rule is suggested for a command, although one would allow it."""

    code = "suggestion-withheld"
    REFUSED = Message("No rule is suggested: it was refused in a session.")
    DESTRUCTIVE = Message("No rule is suggested: it is destructive, as it {effect}.")
    COVERS_REFUSED = Message("No rule is suggested: it would also allow a refused command.")
    COVERS_DESTRUCTIVE = Message("No rule is suggested: it would also allow a command that {effect}.")


# File access


class WorkingDirectory(DiagnosticCode):
    code = "working-folder"
    READ = Message("{path} is in a working directory, where reading needs no rule.")


class OwnFiles(DiagnosticCode):
    code = "own-files"
    READ = Message("{path} is one of Claude Code's own files for this project.")
    WRITE = Message("{path} is in Claude Code's own memory for this project.")


class AcceptedEdit(DiagnosticCode):
    code = "accepted-edit"
    PATH = Message("{path} is in a working directory, where {mode} mode accepts edits.")
    COMMAND = Message("{mode} mode accepts {command} as an edit.")


class OutsidePath(DiagnosticCode):
    code = "outside-path"
    PATH = Message("{path} is outside the working directories, and no rule allows it.")
    SYMLINK = Message(
        "{path} leads to {target}, and one of the two is outside the working directories, and no rule allows it."
    )


class Confinement(DiagnosticCode):
    code = "confinement"
    OUTSIDE_PATH = Message(
        "{path} is outside the working directories, and {name} blocks that in every mode.",
        "Add its directory with --add-dir.",
    )
    SHELL_READ = Message(
        "{word} is outside the working directories, so {name} makes it ask in every mode.",
        "Add its directory with --add-dir.",
    )
    UNKNOWN_SHELL_READ = Message("Claude Code cannot tell what this reads, so {name} makes it ask in every mode.")
    NO_PROMPT = Message(
        "With {name}, no prompt is shown: the call is denied unless a hook or the classifier allows it."
    )


class ProtectedPath(DiagnosticCode):
    code = "protected-path"
    WRITE = Message("{name} is protected: no allow rule permits writing to it.")


class NetworkPath(DiagnosticCode):
    code = "network-path"
    READ = Message(
        "{path} is on a network share. By Claude Code's documentation, reading it asks even if a rule allows it.",
        "Map the share to a drive letter, and pass that with --add-dir.",
    )


class Symlink(DiagnosticCode):
    code = "symlink"
    WRITE = Message("{path} is a symbolic link, and no file tool writes through one.", "Edit {target} itself.")


# Bash command lines


class OpaqueLine(DiagnosticCode):
    code = "opaque-line"
    CONSTRUCT = Message("The command contains {kind}, so Claude Code cannot tell what it runs.", "{workaround}")
    QUOTED_CONSTRUCT = Message(
        "The command contains {kind} ({excerpt}), so Claude Code cannot tell what it runs.", "{workaround}"
    )
    QUOTE_MARKER = Message("Quote the marker: <<'EOF'.")
    SIMPLIFY_HEREDOC = Message("Put the redirect before <<, and other commands in a call of their own.")
    PASS_TEXT_IN_FILE = Message("Pass the text in a file, as with git commit -F or gh pr create --body-file.")
    QUOTE_WORD = Message("Put the word in quotes.")
    EXPAND_BRACES = Message("Write the expanded arguments instead.")
    SPLIT_SUBSTITUTION = Message("Run the inner command first, in a call of its own.")


class CommandRunner(DiagnosticCode):
    code = "launcher"
    NEEDS_EXACT_RULE = Message(
        "{runner} can run or change anything, so only a rule that equals the whole line allows it."
    )


class Structure(DiagnosticCode):
    code = "structure"
    CONSTRUCT = Message("A line with {kind} always asks.")
    PIPE_IN_SUBSTITUTION = Message("A pipe inside a command substitution always asks.")
    EXPORTED_VARIABLE = Message("Setting {name} changes the commands after it, so it asks.")


class HeredocArgument(DiagnosticCode):
    code = "heredoc-argument"
    JOINED_TO_TEXT = Message(
        "A here-document that is joined to a flag or to other text asks.", "Pass it as a separate argument."
    )
    STARTS_LIKE_FLAG = Message(
        "A here-document whose text starts like a flag asks.", "Start the text with another character."
    )
    SINGLE_LINE = Message(
        "A here-document of one line asks, unless it follows {flags:or}.", "Pass the text in ordinary quotes."
    )


class DirectoryChange(DiagnosticCode):
    code = "cd"
    REPEATED = Message("A line that changes directory twice always asks.")
    WITH_GIT = Message(
        "A line with both cd and git always asks, since the other directory could hold git hooks.", _RUN_GIT_SEPARATELY
    )


class PathCheck(DiagnosticCode):
    code = "path-check"
    UNRESOLVED = Message("{word} looks like a path that the shell would expand, so it cannot be checked.")
    BACKTRACKING = Message("The path {word} has a .. after a directory name, which always asks.")
    GLOB_INPUT_REDIRECT = Message("A redirect from a path with a *, ? or [ always asks.")
    GLOB_WRITE = Message("Writing to {word} always asks, since it holds a *, ? or [.")
    GLOB_IN_FIND = Message("find always asks if a directory holds a *, ? or [, even quoted.")
    HOME_REDIRECT = Message("A redirect to a path that starts with ~, $HOME or ! always asks.")
    COPY_FLAG = Message("{program} with any flag always asks.")
    BARE_REPOSITORY = Message(
        "Creating {path} and running git in one line asks, since git could treat it as part of a repository.",
        _RUN_GIT_SEPARATELY,
    )
    REDIRECT_AFTER_CD = Message("After this cd, a redirect from {word} always asks.", _USE_EXPLICIT_CD)
    PARENT_AFTER_CD = Message("After this cd, Claude Code cannot tell where {word} is.", _USE_EXPLICIT_CD)
    READ_AFTER_CD = Message(
        "After this cd, Claude Code cannot tell whether {word} is a file that {rule} denies.", _USE_EXPLICIT_CD
    )
    WRITE_AFTER_CD = Message("After this cd, writing to {word} always asks.", _USE_EXPLICIT_CD)
    SED_AFTER_CD = Message(
        "After this cd, sed asks unless its script is a simple one, since it could write.", _USE_EXPLICIT_CD
    )


class CriticalRemoval(DiagnosticCode):
    code = "critical-removal"
    ASKS = Message("Removing {word} could delete {target}, so it asks.")
    ASKS_IN_EVERY_MODE = Message("Removing {word} could delete {target}, so it asks in every mode.")
    # Noun phrases for `target`.
    EMPTY_VARIABLE = Message("everything if the variable is empty")
    CWD_CONTENTS = Message("everything in the current directory")
    UNKNOWN_DIRECTORY_CONTENTS = Message("everything in a directory that Claude Code cannot determine")
    LAUNCH_DIRECTORY = Message("the directory that Claude Code works in")
    HOME_DIRECTORY = Message("the home directory")
    TOP_LEVEL_DIRECTORY = Message("a top-level directory")


class ReadOnly(DiagnosticCode):
    code = "read-only"
    COMMAND = Message("{command} is read-only, and needs no rule.")


class NotReadOnly(DiagnosticCode):
    """Clauses for the `cause` of `NoRule.NOT_READ_ONLY`."""

    code = "not-read-only"
    UNLISTED_PROGRAM = Message("its program is not read-only")
    WRAPPED_TEST = Message("[[ is read-only only at the start of a command")
    GIT_GLOBAL_OPTION = Message("git is read-only only with no option before its subcommand")
    ASSIGNMENT = Message("{program} is read-only, but not after setting {name}")
    WORD = Message("{program} is read-only, but not with {word}")
    EXPANSION = Message("{program} is read-only, but not with the variable or substitution in {word}")
    GLOB = Message("{program} is read-only, but not with the unquoted pattern {word}")
    HEREDOC = Message("{program} is read-only, but not with a here-document")
    COMPLEX_FORM = Message("{program} is read-only only in its simplest forms")
    SPECIAL_CHARACTER = Message(
        "{program} is read-only, but not with a $, a backtick or a brace list in {word}, even quoted"
    )
    OPERANDS = Message("{program} is read-only, but not with these arguments")
    GIT_FORMAT = Message("{program} is read-only, but not with this format")
    SUBSTITUTED_COMMAND = Message("the command that is substituted into it is not read-only")
    XARGS_READER = Message("xargs {program} is read-only only while there is no deny or ask rule for Read")
    XARGS_WRITER = Message("behind xargs, {program} needs a rule that starts with xargs")
    XARGS_READ_RULE = Message("xargs could pass {program} a file that {rule} protects")


# Decisions that ctxbench cannot be certain of


class Sandbox(DiagnosticCode):
    code = "sandbox"
    ALLOWED = Message("The sandbox is on with auto-allow, so a command that runs in it needs no prompt.")
    UNVERIFIED = Message(
        "This holds only if the sandbox starts, which ctxbench does not try. "
        "Its file and network limits can still make the command fail."
    )
    OLDER_RELEASE = Message(
        "The rules of the sandbox's auto-allow were observed on {observed_version} and later. "
        "Older releases can decide differently."
    )
    READ_DENIED = Message(
        'Expect it to fail: sandbox.filesystem.denyRead has "{entry}", which hides {path} (documented, not observed).',
        "Add the path to sandbox.filesystem.allowRead, or narrow the entry.",
    )
    WRITE_DENIED = Message(
        'Expect it to fail: sandbox.filesystem.denyWrite has "{entry}", which makes {path} read-only '
        "(documented, not observed).",
        "Narrow the entry, or add the command to sandbox.excludedCommands.",
    )
    WRITE_NOT_ALLOWED = Message(
        "Expect it to fail: {path} is outside the working directories, so it is read-only in the sandbox "
        "(documented, not observed).",
        "Add the path to sandbox.filesystem.allowWrite.",
    )
    PERMISSIONS_DECIDE = Message(
        "It runs in the sandbox, but still needs permission, because sandbox.autoAllowBashIfSandboxed is not in effect."
    )
    SUSPENDED_BY_MODE = Message("It runs in the sandbox, but auto-allow does not apply in {mode} mode.")
    UNAPPROVED_SYNTAX = Message(
        "It runs in the sandbox, but auto-allow does not cover a line that sets a variable, evaluates text as code, "
        "or has syntax such as a for loop or a { …; } group."
    )
    DISABLED_BY_CALL = Message("It runs outside the sandbox, because the call sets dangerouslyDisableSandbox.")
    EXCLUDED = Message('It runs outside the sandbox, because sandbox.excludedCommands has "{pattern}".')
    NOT_WHOLLY_EXCLUDED = Message(
        '"{pattern}" in sandbox.excludedCommands does not apply: every command of the line must be excluded, and '
        "the line must have no cd, redirect, substitution, control flow or clone to an outside path."
    )


class FirstCommand(DiagnosticCode):
    code = "first-command"
    ASSIGNMENT = Message("Setting a variable ({name}) asks in the first shell command of a session.")
    TEMPORARY = Message("Once any shell command has run, setting a variable no longer asks.")


class MayBeAllowed(DiagnosticCode):
    code = "may-be-allowed"
    DOCUMENTATION_HOST = Message(
        "dontAsk mode denies this without a prompt, unless the host is on Claude Code's own list of"
        " documentation sites."
    )
    PARSER_MISMATCH = Message(
        "dontAsk mode denies this without a prompt, unless the line is valid after all, and only"
        " ctxbench cannot read it."
    )


class PowerShell(DiagnosticCode):
    code = "powershell"
    UNVERIFIED = Message(f"{_DOCUMENTED_ONLY} Read-only cmdlets and paths are not modelled.")


class ConditionalTool(DiagnosticCode):
    code = "occasional-tool"
    MAY_BE_UNAVAILABLE = Message("Only some platforms, settings and releases offer {tool}.")


class McpTool(DiagnosticCode):
    code = "mcp"
    MAY_BE_READ_ONLY = Message("Only the server knows whether this tool is marked as read-only.")
