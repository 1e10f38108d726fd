"""Finding codes for subagents."""

from ctxbench.core.codes.base import Example, FindingCode, PrefixedMessage
from ctxbench.core.diagnostics import Message, Severity


class UnloadedSubagentMessage(PrefixedMessage):
    """A template that says why a subagent never loads."""

    prefix = "This agent never loads: "


class UnloadedSubagentFile(FindingCode):
    code = "agent-vanishes"
    severity = Severity.ERROR
    summary = "An agent's file lacks a name or a description, or its frontmatter cannot be read."
    consequence = "Claude cannot use the agent, and no warning is shown."
    remedy = "Open the file with --- on line 1, and give it a name and a description."
    pane = "agents"
    example = Example(
        bad={".claude/agents/reviewer.md": "---\ndescription: Use to review a change.\n---\nReview it."},
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
            ),
        },
    )

    UNREADABLE = UnloadedSubagentMessage("it {cause}.", "Repair or remove it.")
    NOT_UTF_8 = UnloadedSubagentMessage("it is binary or saved as UTF-16.", "Save it as UTF-8.")
    NO_FRONTMATTER = UnloadedSubagentMessage(
        "it has no frontmatter with a name and a description.",
        'Start it with a "---" block that has "name: {name}" and a description.',
    )
    EMPTY_FILE = UnloadedSubagentMessage("its file is empty.", NO_FRONTMATTER.fix + " Or remove the file.")
    UNREAD_FRONTMATTER = UnloadedSubagentMessage("{cause}.", "{cause:fix}")
    MISPLACED_DELIMITER = UnloadedSubagentMessage(
        'its frontmatter must open with exactly "---" on line 1, and close with "---".',
        "Move the block to the top and close it.",
    )
    INVALID_YAML = UnloadedSubagentMessage(
        "its frontmatter is not valid YAML ({error}).",
        "Quote the value, or write it as an indented block after `|`.",
    )
    UNINDENTED_EXAMPLE = UnloadedSubagentMessage(
        INVALID_YAML.clause.text, "Write `description: |`, and indent the text and its <example> lines below it."
    )
    TRUNCATED = UnloadedSubagentMessage(
        'a "---" inside a line ends the frontmatter before its {key}.',
        'Reword the line without "---".',
    )
    MISSING_KEY = UnloadedSubagentMessage("it has no {key}.", 'Add "{key}:", in lower case, with some text.')
    NOT_A_STRING = UnloadedSubagentMessage("YAML does not read its {key} as text.", "Put the value in quotes.")
    INVALID_NAME = UnloadedSubagentMessage(
        'a name may not hold ":", start with "-" or exceed {max_length} characters.', "Rename it."
    )
    INVALID_HOOKS = UnloadedSubagentMessage(
        "{cause}.", "Write hooks as in settings: events, each with a matcher and a hooks list."
    )
    HOOKS_NOT_A_MAPPING = UnloadedSubagentMessage('"hooks" must be a map whose keys are events.', INVALID_HOOKS.fix)


class AgentNotFound(FindingCode):
    code = "agent-not-found"
    severity = Severity.WARNING
    summary = "An agent's file has the wrong extension, or is in a directory that this launch does not search."
    consequence = "Claude cannot use the agent."
    remedy = "Save it as a .md file under .claude/agents/, in the launch directory or above."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agent/reviewer.md": ("---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
            ),
        },
    )

    FILE_SUFFIX = UnloadedSubagentMessage('only names that end in lower-case ".md" are read.', "Rename it.")
    DIRECTORY_TYPO = UnloadedSubagentMessage(
        'the directory must be named "agents", not "{name}".', "Rename the directory."
    )
    WRONG_DIRECTORY = UnloadedSubagentMessage(
        "subagents come from .claude/agents/, not from {directory}/.", "Move it to .claude/agents/."
    )
    UNSEARCHED_DIRECTORY = UnloadedSubagentMessage(
        "agents come only from the launch directory and those above it.",
        "Start in {directory}, or move the file up.",
        Severity.INFO,
    )


class AgentShadowed(FindingCode):
    code = "agent-shadowed"
    severity = Severity.WARNING
    summary = "Two agents have one name. The name comes from the frontmatter, not from the file."
    consequence = "Only one of them loads."
    remedy = "Rename one."
    pane = "agents"
    example = Example(
        common={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
            ),
        },
        bad={
            ".claude/agents/security.md": ("---\nname: reviewer\ndescription: Use to find holes.\n---\nAudit it."),
        },
        good={
            ".claude/agents/security.md": ("---\nname: security\ndescription: Use to find holes.\n---\nAudit it."),
        },
    )

    BY_FILE = UnloadedSubagentMessage('{path} is also named "{name}", and takes precedence.', "Rename one of them.")
    BY_BUILT_IN = UnloadedSubagentMessage('the built-in is also named "{name}", and takes precedence.', BY_FILE.fix)


class AgentFieldIgnored(FindingCode):
    code = "agent-field-ignored"
    severity = Severity.WARNING
    summary = "A key in an agent's frontmatter is misspelt or cut off, or its value is refused."
    consequence = "It has no effect. An agent whose tools key is lost gets every tool."
    remedy = "Write tools and disallowedTools. allowed-tools is a skill's key."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nallowed-tools: Read\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read\n---\nReview it."
            ),
        },
    )

    UNREAD_FRONTMATTER = Message("Keys are lost: {cause}.", "{cause:fix}", Severity.ERROR)
    INVALID_YAML = Message(
        "Every key is lost, so it gets all tools and no description: the YAML is invalid ({error}).",
        "Quote the value.",
        Severity.ERROR,
    )
    TRUNCATED_VALUE = Message(
        'A "---" inside this line ends the frontmatter, and cuts this value short.', 'Reword it without "---".'
    )
    TRUNCATED_KEYS = Message(
        'A "---" inside this line ends the frontmatter, and {keys:and} after it are ignored.',
        TRUNCATED_VALUE.fix,
        Severity.ERROR,
    )
    MISSPELLED = Message('"{key}" is not a key of an agent.', 'Write "{suggestion}".')
    MISSPELLED_TOOLS = Message(
        '"{key}" is not a key of an agent, so it gets every tool.', MISSPELLED.fix, Severity.ERROR
    )
    MISSPELLED_DISALLOWED_TOOLS = Message(
        '"{key}" is not a key of an agent, so it removes nothing.', MISSPELLED.fix, Severity.ERROR
    )
    INVALID_CHOICE = Message("This value of {key} is ignored.", "Write {suggestions:or}.")
    INVALID_BOOLEAN = Message("Only true switches {key} on.", "Write true.")
    IN_PLUGIN = Message("A plugin's agent cannot set {key}.", "Copy the agent into .claude/agents to use it.")
    TRAILING_COMMENT = Message(
        "The comment becomes part of the value of {key}, because the frontmatter is not valid YAML.",
        'Move the comment to a line of its own, or quote the value that holds ": ".',
        severity=Severity.ERROR,
    )


class AgentUnknownModel(FindingCode):
    code = "agent-unknown-model"
    severity = Severity.WARNING
    summary = "An agent's model is neither an alias nor a Claude model ID."
    consequence = "The value is sent to the API as written. Unless a gateway knows it, the agent fails."
    remedy = "Write inherit, an alias such as sonnet, or a full model ID."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nmodel: sonet\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nmodel: sonnet\n---\nReview it."
            ),
        },
    )

    TYPO = Message(
        '"{model:truncate 60}" is not a model that Claude Code knows, and is sent to the API as written.',
        "Write {suggestion}.",
    )
    UNKNOWN = Message(TYPO.text, "Write {aliases:commas} or a full model ID.")


class AgentUnknownTool(FindingCode):
    code = "agent-unknown-tool"
    severity = Severity.WARNING
    summary = "An agent lists a tool that does not exist, or no longer does."
    consequence = "The entry grants no tool. In disallowedTools, it removes nothing."
    remedy = "Use the tool's exact name. Case matters."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read, bash\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read, Bash\n---\nReview it."
            ),
        },
    )

    UNKNOWN = Message('"{tool}" in {key} {effect}: no tool has exactly that name.', severity=Severity.INFO)
    TYPO = Message(UNKNOWN.text, 'Write "{suggestion}".')
    RETIRED = Message(UNKNOWN.text, 'Write "{replacement}", which replaces it.')
    RETIRED_AND_REDUNDANT = Message(UNKNOWN.text, "Remove it; {replacement} replaces it.", Severity.INFO)
    ALL_TOOLS_KEYWORD = Message(UNKNOWN.text, "Remove the {key} line to inherit every tool.")
    FULL_WIDTH_SEPARATOR = Message(UNKNOWN.text, 'Put a plain "," between the tools.')
    WILDCARD = Message(UNKNOWN.text, "Name each tool. The one wildcard that works is mcp__server__*.")
    UNBALANCED_PARENTHESES = Message(
        "An entry in {key} {effect}: its parentheses are out of place.", severity=Severity.INFO
    )
    DISALLOWED_WILDCARD = Message(
        'With "*" in it, disallowedTools removes nothing.', "List the tools that it may use under tools."
    )
    SERVER_TYPO = Message('"{tool}" in tools seems to grant no tool: the server is named "{server}".', TYPO.fix)

    # Values of `effect`.
    GRANTS_NOTHING = Message("grants no tool")
    REMOVES_NOTHING = Message("removes nothing")


class AgentToolNotLimited(FindingCode):
    code = "agent-tool-not-limited"
    severity = Severity.WARNING
    summary = "An entry under tools has parentheses, as a permission rule does."
    consequence = "The agent gets the whole tool. The parentheses neither restrict nor pre-approve calls."
    remedy = "Limit it with permission rules in settings, or with a PreToolUse hook in the agent."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\n"
                "name: reviewer\n"
                "description: Use to review a change.\n"
                "tools: Read, Bash(git diff *)\n"
                "---\n"
                "Review it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read, Grep\n---\nReview it."
            ),
        },
    )

    SPECIFIER_IGNORED = Message(
        "{entry} grants all of {tool}: in tools, the parentheses neither restrict nor pre-approve calls.",
        "Limit it with permission rules in settings, or with a PreToolUse hook in this file.",
    )
    AGENT_SPECIFIER_IGNORED = Message(
        SPECIFIER_IGNORED.text,
        "They apply only when this is the main agent, chosen by --agent or the agent setting.",
        Severity.INFO,
    )


class AgentToolRemovedWhole(FindingCode):
    code = "agent-tool-removed-whole"
    severity = Severity.WARNING
    summary = "An entry under disallowedTools has parentheses."
    consequence = "The agent loses the whole tool, and not only those calls."
    remedy = "Move the rule to permissions.deny in settings."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\n"
                "name: reviewer\n"
                "description: Use to review a change.\n"
                "disallowedTools: Bash(git push *)\n"
                "---\n"
                "Review it."
            ),
        },
        good={".claude/settings.json": '{"permissions": {"deny": ["Bash(git push *)"]}}'},
    )

    SPECIFIER_IGNORED = Message(
        "{entry} in disallowedTools removes all of {tool}.", "Move it to permissions.deny in settings."
    )


class AgentHasNoTools(FindingCode):
    code = "agent-has-no-tools"
    severity = Severity.WARNING
    summary = "An agent's tools key leaves it with nothing."
    consequence = "It starts, and can neither read nor run anything."
    remedy = "List its tools, or remove the key to give it all. Write tools: [] if none is meant."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\n"
                "name: reviewer\n"
                "description: Use to review a change.\n"
                "tools: Read\n"
                "disallowedTools: Read\n"
                "---\n"
                "Review it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read\n---\nReview it."
            ),
        },
    )

    ALL_DISALLOWED = Message(
        "It starts with no tools: disallowedTools removes all that it lists.", "Remove one of the two."
    )
    EMPTY_VALUE = Message(
        "It starts with no tools: this value lists none.", "List them with commas, or remove the line."
    )


class AgentCannotStart(FindingCode):
    code = "agent-cannot-start"
    severity = Severity.WARNING
    summary = "An agent is listed, but none of the tools that it lists is usable, or it needs a worktree outside git."
    consequence = "Every call to it fails."
    remedy = "List at least one tool by its exact name."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: read, grep\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read, Grep\n---\nReview it."
            ),
        },
    )

    NO_USABLE_TOOL = Message(
        "Listed, but every call to it fails: none of its tools ({tools:and}) is usable.",
        "List a tool that the session has.",
    )
    NO_USABLE_TOOL_WITH_FIXES = Message(NO_USABLE_TOOL.text, "{fixes}")
    ISOLATION_WITHOUT_GIT = Message(
        "Every call to it fails: isolation needs a git repository with a commit.", "Remove isolation."
    )


class AgentCanWrite(FindingCode):
    code = "agent-can-write"
    severity = Severity.WARNING
    summary = (
        "An agent is described or set up as read-only, and can change files: through Write or "
        "Edit, through memory, or through Bash."
    )
    consequence = "People and the model trust it with work that they would not give to an agent that writes."
    remedy = "List only reading tools, or guard Bash with a PreToolUse hook."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Read-only review of a change.\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Read-only review of a change.\ntools: Read, Grep\n---\nReview it."
            ),
        },
    )

    READ_ONLY_WITH_MEMORY = Message(
        "It is described as read-only, but memory gives it {tools:and}.",
        "Remove memory, or add them to disallowedTools.",
    )
    MEMORY_ADDS_EDITING_TOOLS = Message(
        "It lists no editing tool, but memory gives it {tools:and}.", READ_ONLY_WITH_MEMORY.fix, Severity.INFO
    )
    READ_ONLY_WITH_EDITING_TOOLS = Message(
        "It is described as read-only, but it has {tools:and}.", "List only reading tools under tools."
    )
    READ_ONLY_WITH_BASH = Message(
        "It is described as read-only, but it can change files through Bash.",
        "Drop Bash, or guard it with a PreToolUse hook.",
        Severity.INFO,
    )


class AgentModeIgnored(FindingCode):
    code = "agent-mode-ignored"
    severity = Severity.WARNING
    summary = (
        "An agent's permissionMode is ignored: it is bypassPermissions, the agent is a plugin's, or the session's "
        "mode overrides it."
    )
    consequence = "The agent runs in the session's mode."
    remedy = "Add allow rules for what it needs, and limit its tools to restrict it."
    pane = "agents"
    example = Example(
        bad={
            ".claude/agents/reviewer.md": (
                "---\n"
                "name: reviewer\n"
                "description: Use to review a change.\n"
                "permissionMode: bypassPermissions\n"
                "---\n"
                "Review it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\ntools: Read, Grep\n---\nReview it."
            ),
        },
    )

    BYPASS = Message("Its permissionMode {mode} is ignored: {cause}.", "Add allow rules for what it needs.")
    RESTRICTIVE_MODE = Message(BYPASS.text, "To restrict it in every mode, limit its tools.", Severity.INFO)

    # Values of `cause`.
    MAIN_AGENT = Message("it does not apply to the main agent")
    CANNOT_ESCALATE = Message("a subagent cannot give itself that mode")
    OVERRIDDEN_BY_SESSION = Message("the session's {mode} mode overrides it")
    DISABLED_BY_SETTING = Message("{location} disables it")


class AgentOverridesMode(FindingCode):
    code = "agent-escapes-mode"
    severity = Severity.WARNING
    summary = "The session is in dontAsk mode, and an agent sets a mode that accepts edits."
    consequence = "The agent edits files that the session may not."
    remedy = "Remove its permissionMode, or deny the edits by rule."
    pane = "agents"
    example = Example(
        common={".claude/settings.json": '{"permissions": {"defaultMode": "dontAsk"}}'},
        bad={
            ".claude/agents/reviewer.md": (
                "---\n"
                "name: reviewer\n"
                "description: Use to review a change.\n"
                "permissionMode: acceptEdits\n"
                "---\n"
                "Review it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
            ),
        },
    )

    DONT_ASK = Message(
        "Its permissionMode {mode} escapes the session's dontAsk, so it edits files that the session may not.",
        "Remove it, or deny the edits by rule.",
    )


class AgentPreloadSkipped(FindingCode):
    code = "agent-preload-skipped"
    severity = Severity.WARNING
    summary = (
        "A skill under an agent's skills key cannot be preloaded: it is unknown, manual-only, or conditional on paths."
    )
    consequence = "The agent starts without that text."
    remedy = "Use the skill's exact name, and remove paths or disable-model-invocation from it."
    pane = "agents"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nskills: [deploys]\n---\nReview it."
            ),
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nskills: [deploy]\n---\nReview it."
            ),
        },
    )

    UNAVAILABLE = Message('The skill "{name}" is not preloaded. {cause}', "{cause:fix}")
    MAIN_AGENT = Message(
        'The skill "{name}" is not preloaded. "{agent}" runs the main conversation, and only a subagent preloads.',
        "Put the text in the agent's body, or tell it there to invoke the skill.",
    )
    LEADING_SLASH = Message('The skill "{name}" is not preloaded. A name here takes no slash.', "Remove the slash.")
    CONDITIONAL = Message(
        'The skill "{name}" is not preloaded. It has paths, so it is not available until Claude reads a matching file.',
        "Remove paths from the skill, or have the agent read its file.",
    )


class UnknownMainAgent(FindingCode):
    code = "unknown-main-agent"
    severity = Severity.WARNING
    summary = "The agent setting names no agent."
    consequence = "The main conversation runs without that agent's prompt, and keeps every tool."
    remedy = "Use the name from the agent's frontmatter, in its exact case."
    pane = "agents"
    example = Example(
        common={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
            ),
        },
        bad={".claude/settings.json": '{"agent": "Reviewer"}'},
        good={".claude/settings.json": '{"agent": "reviewer"}'},
    )

    UNDEFINED = Message(
        'No agent is named "{name}", so the main conversation keeps every tool.', "Define it, or remove the setting."
    )
    TYPO = Message(UNDEFINED.text, "Write {suggestion}.")
