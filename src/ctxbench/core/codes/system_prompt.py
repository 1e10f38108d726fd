"""Finding codes for output styles and the memory of subagents."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class UnknownOutputStyle(FindingCode):
    code = "unknown-output-style"
    severity = Severity.WARNING
    summary = "The outputStyle setting names no output style."
    consequence = "Claude Code uses the default style, without a warning."
    remedy = (
        "Use the style's name key, or its file name if it has none, in the same letter case. "
        "A plugin's style takes the plugin's name and a colon as a prefix."
    )
    pane = "settings"
    example = Example(
        common={".claude/output-styles/terse.md": "---\nname: Short answers\n---\nAnswer in one sentence."},
        bad={".claude/settings.json": '{"outputStyle": "terse"}'},
        good={".claude/settings.json": '{"outputStyle": "Short answers"}'},
    )

    OTHER_NAME = Message(
        'outputStyle is "{name}", but that style is named "{suggestion}", so the default style applies.',
        'Write "{suggestion}".',
    )
    TYPO = Message('No output style is named "{name}", so the default style applies.', 'Did you mean "{suggestion}"?')
    UNDEFINED = Message(
        'No output style is named "{name}", so the default style applies.',
        "Define it in .claude/output-styles/, or choose {names:quote|or 8}.",
    )


class IgnoredOutputStyleKey(FindingCode):
    code = "ignored-output-style-key"
    severity = Severity.WARNING
    summary = "A key in the frontmatter of an output style has no effect."
    consequence = "The style loads as if the key were absent."
    remedy = "Write valid YAML with the keys name, description and keep-coding-instructions."
    pane = "settings"
    example = Example(
        bad={".claude/output-styles/terse.md": "---\nkeep_coding_instructions: true\n---\nBe brief."},
        good={".claude/output-styles/terse.md": "---\nkeep-coding-instructions: true\n---\nBe brief."},
    )

    INVALID_YAML = Message(
        'The frontmatter is invalid YAML ({error}), so every key is ignored and the style is named "{name}".',
        "Quote the value on this line.",
    )
    TYPO = Message('The key "{key}" is ignored.', "Write {suggestion}.")
    FORCED_OUTSIDE_PLUGIN = Message(
        "force-for-plugin is ignored outside a plugin.", 'Set "outputStyle": "{name}" in a settings file.'
    )


class UnreadAgentMemory(FindingCode):
    code = "unread-agent-memory"
    severity = Severity.WARNING
    summary = "A subagent starts without its MEMORY.md, or without the end of it."
    consequence = "The subagent does not know those notes unless it reads the file."
    remedy = "Give the subagent the memory scope that matches the file's directory, and keep the file a short index."
    pane = "agents"
    example = Example(
        common={".claude/agent-memory/reviewer/MEMORY.md": "Amounts are in cents."},
        bad={
            ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Use to review a change.\n---\nReview it."
        },
        good={
            ".claude/agents/reviewer.md": (
                "---\nname: reviewer\ndescription: Use to review a change.\nmemory: project\n---\nReview it."
            ),
        },
    )

    NO_MEMORY_KEY = Message('Not loaded: "{name}" has no memory key.', 'Add "memory: {scope}" to its frontmatter.')
    OTHER_SCOPE = Message(
        'Not loaded: "{name}" has memory: {scope}, which is kept in {directory}/.',
        "Move the notes there, or change the scope.",
    )
    TRUNCATED = Message(
        "The text from this line on is not loaded: the limit is {max_line_count} lines or {max_length:number} "
        "characters.",
        "Move the details into other files of the directory.",
    )
