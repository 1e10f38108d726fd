"""Finding codes for permission rules."""

from ctxbench.core.codes.base import Example, FindingCode, PrefixedMessage
from ctxbench.core.diagnostics import Message, Severity

_NEVER_DECIDES = "never decides: the {effect} rule {other_rule} matches all that it does, and wins."
_REMOVE = "Remove it."
_ONE_RULE_PER_COMMAND = "Write one rule for each command."
_WRITE_A_RULE = 'Write a rule such as "Bash(make *)".'
_NARROW_COMMANDS = "Allow only the commands that you mean."
_USE_READ_RULES = "Add Read(…) deny rules for those files."


class RuleMessage(PrefixedMessage):
    """A template that starts with the text of the permission rule that it is about."""

    prefix = "{rule} "


class UnmatchableRule(FindingCode):
    code = "dead-rule"
    severity = Severity.WARNING
    summary = "A permission rule can match no call, because of how it is written."
    consequence = "Such a deny or ask rule protects nothing. Such an allow rule does not remove the prompt."
    remedy = (
        "Write it as the finding says, then try a real call with `ctxbench can`. Paths go on Read "
        "and Edit, and a Bash rule knows only * as a wildcard."
    )
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"deny": ["Write(secrets/**)"]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["Edit(secrets/**)"]}}'},
    )

    IN_SKILL_FRONTMATTER = RuleMessage("in {key} never matches, because {cause}.", "{cause:fix}", Severity.WARNING)
    EXTENSION_NAME_TYPO = RuleMessage(
        "never matches, because no {noun} has exactly that name.",
        "Write {tool}({suggestion}).",
        Severity.WARNING,
    )
    SERVER_NAME_TYPO = RuleMessage(
        'seems to match nothing, because the server is named "{server}".',
        "Write {suggestion}.",
        Severity.WARNING,
    )
    NEVER_MATCHES = RuleMessage("never matches, because {cause}.", "{cause:fix}")
    PROBABLY_NEVER_MATCHES = RuleMessage("seems to match nothing, because {cause}.", "{cause:fix}")

    # The remaining templates are clauses for `cause`. The first two replace the fix of another clause.
    CORRECTED_CAUSE = Message("{cause}", "Write {corrections:redact|and}.")
    SUPERSEDED_CAUSE = Message("{cause}", "Remove it: {corrections:redact|and} is there already.")

    # Errors in the syntax of a rule, or in its tool name.
    EXTRA_SPACE = Message("it has an extra space")
    INVISIBLE_CHARACTER = Message("it holds {character}, which Claude Code compares literally")
    LINE_BREAK = Message(
        "it holds a line break, and a wildcard is matched against one line at a time", "Write one rule for each line."
    )
    QUOTED_SPECIFIER = Message("the quotes are part of it")
    NEGATED_RULE = Message("a rule cannot be negated", "Put it in another list, without the !.")
    MULTIPLE_RULES = Message("it is several rules in one string")
    MULTIPLE_TOOLS = Message("a rule names one tool, with no space around it")
    EMPTY_PARENTHESES = Message("its parentheses are empty")
    MISSING_PARENTHESES = Message("the pattern belongs in parentheses")
    MALFORMED = Message("it must be a tool's name and end with the closing parenthesis", _REMOVE)
    PREFIX_MARKER_AFTER_TOOL = Message(":* does not belong after a tool's name")
    TOOL_GLOB_IN_ALLOW = Message(
        "in allow, a * in a tool's name works only after mcp__server__", "Name each tool or server."
    )
    UNEXPECTED_SPECIFIER = Message("this kind of rule takes no parentheses")
    DOT_IN_SERVER_NAME = Message("a dot in a server's name becomes _")
    WRONG_MCP_PREFIX = Message("an MCP rule starts with mcp__")
    RETIRED_TOOL = Message("Claude Code no longer has a tool named {tool}")
    TOOL_NAME_TYPO = Message("there is no tool named {tool}")
    MISSING_TOOL = Message("it names no tool")
    UNKNOWN_TOOL = Message("ctxbench knows no tool named {tool}", "Check the name.")

    # Errors in `Tool(field:value)`, and specifiers on the wrong tool.
    PRIMARY_FIELD = Message("the {field} is written without its name")
    FIELD_IN_ALLOW = Message("only deny and ask rules can match a field of the call", _REMOVE)
    FIELD_WILDCARD = Message("a {tool} rule cannot have a * there", _REMOVE)
    PATH_ON_WRONG_TOOL = Message("paths for {tool} go in {rule_tool} rules")
    COMMAND_ON_WRONG_TOOL = Message("{tool} commands are matched by Bash rules")
    WEB_SEARCH_PATTERN = Message("WebSearch takes no pattern")

    # Errors in a Bash rule.
    EMPTY_PREFIX = Message(":* needs a command before it")
    SPACE_BEFORE_PREFIX_MARKER = Message("of the space before :*")
    WILDCARD_IN_PREFIX = Message("before :*, a * is a plain character")
    EARLY_PREFIX_MARKER = Message(":* works only at the end")
    REGEX_SYNTAX = Message("a rule is not a regular expression, and only * is special", "Use * for any text.")
    SHELL_KEYWORD = Message("rules see commands, not the shell's keywords", _REMOVE)
    ALTERNATION = Message("only * is special, so a rule cannot list alternatives", _ONE_RULE_PER_COMMAND)
    REDIRECT = Message("redirects are removed from a command before it is matched", "Use an Edit rule for the file.")
    SUBSHELL_OR_BACKGROUND = Message("a subshell or a background & always asks", _REMOVE)
    COMPOUND_COMMAND = Message("an allow rule is compared with each command of a line by itself", _ONE_RULE_PER_COMMAND)
    OPAQUE_COMMAND = Message(
        "a line with {syntax} is allowed only by a rule that equals it", "Write the whole line, with no *."
    )

    # Errors in a Read or Edit rule.
    VARIABLE_IN_PATH = Message("variables are not expanded")
    BACKSLASH_IN_PATH = Message("backslashes do not separate directories")
    PREFIX_MARKER_IN_PATH = Message(":* belongs to Bash rules")
    BRACES_IN_PATH = Message("braces are not expanded", "Write each out.")
    PARENT_IN_PATH = Message("a .. cannot lead out of a pattern's directory")
    LONE_DOT = Message("a dot alone names nothing")
    LONE_TILDE = Message("~ alone names nothing")
    ANCHORED_AT_PROJECT = Message("one leading / starts at the project, which has no {directory} directory")
    ANCHORED_AT_SETTINGS = Message("one leading / starts at {root}, which has no {directory} directory")
    REPEATED_ROOT = Message("its path starts inside {directory}/, which has no directory of that name")
    INVALID_GLOB = Message("it is not a valid gitignore pattern", "Close each [, or write \\[ for a plain one.")
    PROTECTED_PATH = Message("{name} is protected, and writing there always asks", _REMOVE)
    NEGATION_IN_ALLOW = Message("a ! works only in deny and ask", "Put {tool}({pattern}) in ask or deny.")
    ANCHORED_NEGATION = Message("a ! pattern cannot start with / or ./")
    NEGATION_WITHOUT_RULE = Message(
        "a ! makes an exception only to an earlier, relative {effect} rule in the same file", "Put it after that rule."
    )
    NEGATION_OVERRIDDEN = Message(
        "{other_rule} still matches the file",
        "A ! must come after the rule, in its file, and cannot exempt a file in a matched directory.",
    )

    # Errors in a WebFetch, Agent or Skill rule.
    URL_AS_HOST = Message("domain: takes a host name, not a URL")
    MISSING_DOMAIN_PREFIX = Message("it needs domain: before the host")
    SPACE_IN_HOST = Message("it holds a space")
    PORT_OR_PATH_IN_HOST = Message("only the host is compared, with no port or path")
    NAME_IN_ASK = Message("an ask rule cannot name one {noun}", "Deny it, or ask for every {tool}.")
    SUBAGENT_PATTERN = Message("it takes the exact name of one agent", "Write one rule for each agent.")
    SKILL_WILDCARD = Message('a prefix must end in " *" or ":*"')
    SKILL_ARGUMENTS = Message("only a skill's name is compared, and not its arguments")


class ShadowedRule(FindingCode):
    code = "shadowed-rule"
    severity = Severity.WARNING
    summary = (
        "A wider deny or ask rule covers every call that this rule does. Deny overrides ask, and ask overrides "
        "allow, in any settings file and however specific the allow rule is."
    )
    consequence = "The rule never decides anything."
    remedy = "Narrow the rule that overrides it, or remove this one."
    pane = "permissions"
    example = Example(
        bad={
            ".claude/settings.json": '{"permissions": {"ask": ["Bash(git *)"], "allow": ["Bash(git fetch *)"]}}',
        },
        good={
            ".claude/settings.json": '{"permissions": {"ask": ["Bash(git push *)"], "allow": ["Bash(git fetch *)"]}}',
        },
    )

    EVERYWHERE = RuleMessage(_NEVER_DECIDES, "Narrow the rule at {location}, or remove this one.")
    IN_THIS_PROJECT = RuleMessage(
        _NEVER_DECIDES, "Narrow the rule at {location}. This one still counts in other projects."
    )


class MisplacedRule(FindingCode):
    code = "misplaced-rule"
    severity = Severity.WARNING
    summary = 'A permission rule is outside "permissions", or under a key that Claude Code does not read.'
    consequence = "It has no effect."
    remedy = 'Move it under "permissions", into allow, ask or deny.'
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"deny": ["Read(.env)"]}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
    )

    WRONG_KEY = RuleMessage('is never read, because it is under "{key}".', 'Move it to "permissions.{effect}".')
    IGNORED_FILE = RuleMessage("has no effect. {cause}", "{cause:fix}", Severity.INFO)


class SkippedRule(FindingCode):
    code = "skipped-rule"
    severity = Severity.WARNING
    summary = "An entry in a list of rules is empty, or is not text."
    consequence = "Claude Code skips it."
    remedy = "Write each rule as one string."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"deny": [{"tool": "WebFetch"}]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["WebFetch"]}}'},
    )

    EMPTY = Message('This entry of "{effect}" is skipped, because it is empty.', _WRITE_A_RULE)
    NOT_A_STRING = Message('This entry of "{effect}" is skipped, because it is not a string.', _WRITE_A_RULE)


class RedundantRule(FindingCode):
    code = "redundant-rule"
    severity = Severity.INFO
    summary = "Another rule in the same list already covers this one."
    consequence = "It does no harm, and makes the list longer to review."
    remedy = "Remove it, or narrow the other if that one is too wide."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"allow": ["Bash(make *)", "Bash(make test)"]}}'},
        good={".claude/settings.json": '{"permissions": {"allow": ["Bash(make *)"]}}'},
    )

    DUPLICATE = RuleMessage("is written twice.", _REMOVE)
    COVERED = RuleMessage("adds nothing to {other_rule}.", _REMOVE)


class WideRule(FindingCode):
    code = "wide-rule"
    severity = Severity.INFO
    summary = (
        "A rule covers more than it seems to: its * also matches longer words, or it allows a program that runs "
        "other programs."
    )
    consequence = "Calls that nobody meant to approve run without a prompt, or harmless ones are blocked."
    remedy = "Put a space before the *, and name the subcommand."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"allow": ["Bash(npx *)"]}}'},
        good={".claude/settings.json": '{"permissions": {"allow": ["Bash(npx vitest run *)"]}}'},
    )

    LEADING_WILDCARD = RuleMessage("allows any program, since it starts with *.", _NARROW_COMMANDS)
    ARBITRARY_CODE = RuleMessage("allows any code, as in {example}.", _NARROW_COMMANDS)
    FILE_UPLOAD = RuleMessage(
        "allows sending any file to any host, whatever Read and WebFetch rules say.", _NARROW_COMMANDS
    )
    GITHUB_API = RuleMessage("allows any change on GitHub that your account may make.", _NARROW_COMMANDS)
    INNER_WILDCARD = RuleMessage("allows any words after {program}, since a * can stand for several.", _NARROW_COMMANDS)
    PROGRAM_PREFIX = RuleMessage(
        "allows every program whose name starts with {prefix}, since no space comes before its *.",
        _NARROW_COMMANDS,
    )
    EVERY_COMMAND = RuleMessage("allows every command that no deny or ask rule matches.", "Allow only those you mean.")
    EVERY_FILE = RuleMessage("matches every file on the machine.", "For the project alone, write {rule_tool}(/**).")
    ENV_TEMPLATE = RuleMessage("also denies {path}.", "Put Read(!{name}) after it.")
    SKILL_PREFIX = RuleMessage("matches every skill whose name starts with {name}.", "For one, write Skill({name}).")
    DOMAIN_SUFFIX = RuleMessage(
        "also matches other owners' hosts, such as not{domain}.",
        "For subdomains, write WebFetch(domain:*.{domain}).",
    )
    ASK_OVERRIDES_DENY = RuleMessage(
        "turns the deny rule {deny_rule} into a prompt for {command}.",
        "Remove it, unless you mean that: an ask rule that spells a command is tried before a wider deny.",
        Severity.WARNING,
    )


class NarrowRule(FindingCode):
    code = "narrow-rule"
    severity = Severity.INFO
    summary = "A rule covers less than it seems to, and misses the way in which the command is usually written."
    consequence = "A deny rule lets a similar call through. An allow rule still prompts."
    remedy = "Add the spelling that it misses, then try it with `ctxbench can`."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"deny": ["Bash(bin/deploy)"]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["Bash(*bin/deploy*)"]}}'},
    )

    TASK_PREFIX = RuleMessage('misses {task}: it requires a space after "{command}".', "Add Bash({command}:**).")
    PIPE_TO_SHELL = RuleMessage(
        "misses other shells and spacing, and is not tried if each command is allowed.",
        "Add Bash(sh) and Bash(bash), which match a shell that reads a pipe.",
    )
    EQUIVALENT_COMMANDS = RuleMessage(
        "misses {commands:and 3}.", "Add {suggestions:and}, or guard with a PreToolUse hook."
    )
    FORCE_PUSH = RuleMessage("misses {commands:and 3}.", "Replace it with {suggestions:and}.")
    BARE_READ = RuleMessage("removes the tool and stops edits, but not cat or grep.", "Write Read(//**) for those.")
    BARE_EDIT = RuleMessage("leaves the {other_tool} tool and the shell free to write.", "Write Edit(//**) for all.")
    PATH_IN_ASK = RuleMessage("asks for the file tools only, and never for a shell command.", "Deny it to stop both.")
    USER_ANCHOR = RuleMessage(
        "starts at {root}, as every /path in user settings does.",
        "For each project, write {tool}(.{pattern}).",
        Severity.WARNING,
    )
    MISSPELLED_PATH = RuleMessage(
        "misses {path}: there is no {missing_path}.", "Add {suggestions:and}.", Severity.WARNING
    )
    RELATED_HOST = RuleMessage("misses {host}.", "Add WebFetch(domain:{domain}).")


class SecretInRule(FindingCode):
    code = "secret-in-rule"
    severity = Severity.INFO
    summary = (
        'An allow rule holds what looks like a password or a token. Answering "don\'t ask again" '
        "can save a whole command."
    )
    consequence = "Whoever can read the settings file has the credential, the model included."
    remedy = "Remove the rule, and pass the value in the environment."
    pane = "permissions"
    example = Example(
        bad={
            ".claude/settings.local.json": '{"permissions": {"allow": ["Bash(PGPASSWORD=hunter2 psql -l)"]}}',
        },
        good={".claude/settings.local.json": '{"permissions": {"allow": ["Bash(psql -l)"]}}'},
    )

    CREDENTIAL = RuleMessage(
        "seems to hold a credential in plain text.",
        "Remove the rule. If the file was ever shared, change the credential.",
    )


class SuspendedRule(FindingCode):
    code = "suspended-rule"
    severity = Severity.INFO
    summary = "Auto mode ignores an allow rule that is too broad."
    consequence = "In that mode the classifier judges those calls, and the rule does not."
    remedy = "Allow single commands in its place. Those count in every mode."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"allow": ["Bash"]}}'},
        good={".claude/settings.json": '{"permissions": {"allow": ["Bash(make test)"]}}'},
    )

    BY_SETTING = RuleMessage("is ignored in auto mode, because autoMode.classifyAllShell is on.")
    TOO_BROAD = RuleMessage(
        "is too broad for auto mode, which ignores it and asks its classifier.",
        "A narrower rule counts in every mode.",
    )


class LockedRule(FindingCode):
    code = "locked-rule"
    severity = Severity.WARNING
    summary = "Managed settings say that only their own rules count."
    consequence = "Every rule in user, project and local settings is discarded, deny rules too."
    remedy = "Ask whoever keeps the managed settings to add the rule."
    pane = "permissions"
    example = Example(
        common={"/etc/claude-code/managed-settings.json": '{"allowManagedPermissionRulesOnly": true}'},
        bad={".claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
        good={".claude/settings.json": "{}"},
    )

    CAUSE = Message(
        "{location} sets allowManagedPermissionRulesOnly, so only managed rules count",
        "Ask for it in the managed settings.",
    )
    WITHHELD = RuleMessage("does not count, because {cause}.", "{cause:fix}")
    NO_SUGGESTION = Message("Your own rules cannot allow it: {cause}.", "Ask for {rules:redact|and} there.")


class UntrustedRule(FindingCode):
    code = "untrusted-rule"
    severity = Severity.INFO
    summary = "An allow rule is in the repository's settings, and the directory is not trusted yet."
    consequence = "It does not count until the trust dialog is accepted. Deny and ask rules count at once."
    remedy = "Start Claude Code here, and accept the dialog."
    pane = "permissions"
    example = Example(
        common={".claude/settings.json": '{"permissions": {"allow": ["Bash(make test)"]}}'},
        bad={"~/.claude.json": '{"projects": {}}'},
        good={"~/.claude.json": '{"projects": {"/home/dev/repo": {"hasTrustDialogAccepted": true}}}'},
    )

    CAUSE = Message("this project is not trusted yet", "Start Claude Code here and accept the trust dialog.")
    WITHHELD = RuleMessage("does not count, because {cause}.", "{cause:fix}")
    WITHHELD_DIRECTORY = Message("{entry} is not a working directory, because {cause}.", "{cause:fix}")


class IgnoredMode(FindingCode):
    code = "ignored-mode"
    severity = Severity.WARNING
    summary = "A permission mode is set in a file that may not set it, or is switched off by another setting."
    consequence = "The session starts in another mode."
    remedy = "Remove the setting, or move it to user settings."
    pane = "permissions"
    example = Example(
        bad={".claude/settings.json": '{"permissions": {"defaultMode": "bypassPermissions"}}'},
        good={".claude/settings.json": '{"permissions": {"defaultMode": "acceptEdits"}}'},
    )

    SET_BY_PROJECT = Message(
        'The mode "{mode}" is ignored: a project or local file cannot choose it.',
        "Move the setting to {path}, or start Claude Code with --permission-mode {mode}.",
    )
    DISABLED_BY_SETTING = Message('The mode "{mode}" is ignored: {location} disables it.', "Remove the setting.")


class InvalidAdditionalDirectory(FindingCode):
    code = "dead-directory"
    severity = Severity.WARNING
    summary = "An entry of additionalDirectories names no directory. Variables and patterns are not expanded there."
    consequence = "Calls in the intended directory still prompt."
    remedy = "Write a plain path, or start it with ~/."
    pane = "permissions"
    example = Example(
        common={"~/notes/todo.md": ""},
        bad={".claude/settings.json": '{"permissions": {"additionalDirectories": ["$HOME/notes"]}}'},
        good={".claude/settings.json": '{"permissions": {"additionalDirectories": ["~/notes"]}}'},
    )

    UNSUPPORTED_SYNTAX = Message(
        "{entry} adds no working directory: this list takes no //, variable or pattern.",
        "Write a plain path, or start it with ~/.",
    )
    MISSING = Message("{entry} is not a directory on this machine.", "Create it, or remove it.", Severity.INFO)


class IneffectiveProtection(FindingCode):
    code = "dead-setting"
    severity = Severity.WARNING
    summary = (
        "A setting or a file looks like protection, and Claude Code does not read it: "
        ".claudeignore, ignorePatterns, or a managed key in another file."
    )
    consequence = "The files that it names can be read."
    remedy = "Write Read deny rules."
    pane = "permissions"
    example = Example(
        bad={".claudeignore": ".env"},
        good={".claude/settings.json": '{"permissions": {"deny": ["Read(.env)"]}}'},
    )

    MISPLACED_LOCK = Message(
        "allowManagedPermissionRulesOnly counts only at the top level of a managed settings file.",
        "Move it there, or remove it.",
    )
    OUTSIDE_PERMISSIONS = Message('"{key}" is never read here.', 'Move it into "permissions".')
    IGNORE_PATTERNS = Message(
        'Claude Code does not read "ignorePatterns", so Claude can still read those files.', _USE_READ_RULES
    )
    CLAUDEIGNORE = Message(
        "Claude Code does not read .claudeignore, so Claude can still read the files that it lists.", _USE_READ_RULES
    )
