"""Finding codes for stale references, sizes and duplicated text."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class MissingPath(FindingCode):
    code = "missing-path"
    severity = Severity.WARNING
    summary = "Instructions name a file or a directory, or link to one, that does not exist."
    consequence = "The model searches for it, or creates it again, and may distrust the rest of the file."
    remedy = (
        "Write the path as it is now, or remove the mention. Examples, files to create and paths "
        "that git ignores are not reported."
    )
    example = Example(
        common={"app/billing/invoice.rb": ""},
        bad={"CLAUDE.md": "Totals are worked out in `app/models/invoice.rb`."},
        good={"CLAUDE.md": "Totals are worked out in `app/billing/invoice.rb`."},
    )

    PATH = Message("{path} does not exist.", "Correct the path, or remove the mention.")
    PATH_WITH_SUGGESTION = Message(PATH.text, "Did you mean {suggestion}?")
    DIRECTORY = Message(
        "{directory}/ does not exist, and {path_count:count path} here point into it.",
        "Correct the paths, or remove the mentions.",
    )
    LINK = Message("The link to {path} is broken.", PATH.fix)
    LINK_WITH_SUGGESTION = Message(LINK.text, PATH_WITH_SUGGESTION.fix)


class MissingHeading(FindingCode):
    code = "missing-heading"
    severity = Severity.WARNING
    summary = "Instructions refer to a section of a Markdown file, by anchor or by quoted title, that the file lacks."
    consequence = "The model opens the file and does not find the guidance that it was sent for."
    remedy = "Name the current heading, or the file that the section has moved to."
    example = Example(
        common={"docs/guide.md": "# Guide\n\n## Releasing"},
        bad={"CLAUDE.md": "Follow [the steps](docs/guide.md#deployment)."},
        good={"CLAUDE.md": "Follow [the steps](docs/guide.md#releasing)."},
    )

    ANCHOR = Message("{path} has no heading for #{anchor}.", "Name the current heading, or remove the reference.")
    TITLE = Message('{path} has no section "{title}".', ANCHOR.fix)


class MachineSpecificPath(FindingCode):
    code = "machine-specific-path"
    severity = Severity.WARNING
    summary = "A shared file names a path in one person's home directory."
    consequence = "In any other checkout the path does not exist, and an @ before it attaches nothing."
    remedy = "Write the path from the repository's root."
    example = Example(
        common={"docs/ship.md": "Tag the release."},
        bad={".claude/commands/ship.md": "---\ndescription: Ship it\n---\nFollow @/Users/ana/shop/docs/ship.md"},
        good={".claude/commands/ship.md": "---\ndescription: Ship it\n---\nFollow @docs/ship.md"},
    )

    IN_REPOSITORY = Message("{path} is a path on one person's machine.", "Write {replacement}.")
    OUTSIDE_REPOSITORY = Message(
        IN_REPOSITORY.text, "Add the file to the repository, and write its path from the root."
    )


class MissingTask(FindingCode):
    code = "missing-task"
    severity = Severity.WARNING
    summary = "Instructions name a package script, a make target or a just recipe that nothing defines."
    consequence = "The command fails, and the model guesses another or skips the step."
    remedy = "Write the task's current name. If it belongs to another package, say where to run it."
    example = Example(
        common={"package.json": '{"scripts": {"test:unit": "vitest"}}'},
        bad={"CLAUDE.md": "Run `npm run test:units` before a commit."},
        good={"CLAUDE.md": "Run `npm run test:unit` before a commit."},
    )

    UNDEFINED = Message('{path} has no {noun} "{name}".', "Name the one that took its place, or remove the mention.")
    TYPO = Message(UNDEFINED.text, 'Did you mean "{suggestion}"?')
    DEFINED_IN_OTHER_FILE = Message(UNDEFINED.text, "{other_path} has one: say where to run it.")
    NO_TASK_FILE = Message(
        'There is no {file_name} for the {noun} "{name}".', "Say where to run it, or remove the mention.", Severity.INFO
    )


class LongFile(FindingCode):
    code = "long-file"
    severity = Severity.WARNING
    summary = (
        "An instruction file is longer than recommended: 200 lines if it loads at launch, and 150 if it loads later."
    )
    consequence = "It uses up context each time it loads, and what matters in it is easier to miss."
    remedy = (
        "Move what is needed only at times into rules with paths, or into skills. An import saves "
        "nothing. Both limits can be set under limits in .ctxbench.yaml."
    )
    pane = "context"
    example = Example(
        bad={"$": "seq 250 > CLAUDE.md"},
        good={"$": "seq 120 > CLAUDE.md"},
    )

    AT_LAUNCH = Message(
        "{line_count:number} lines; the recommended limit is {limit:number}. They cost ~{token_count:number} tokens "
        "in every session.",
        "Keep what is always needed, and move the rest to rules with paths, or skills.",
    )
    PATH_SCOPED = Message(
        "{line_count:number} lines; the recommended limit is {limit:number}. They cost ~{token_count:number} tokens "
        "once Claude reads a matching file.",
        "Keep what is always needed, and move the rest to skills, or pages that it links to.",
    )
    NESTED = Message(
        "{line_count:number} lines; the recommended limit is {limit:number}. They cost ~{token_count:number} tokens "
        "once Claude reads a file in its directory.",
        PATH_SCOPED.fix,
    )


class LaunchOverBudget(FindingCode):
    code = "launch-over-budget"
    severity = Severity.WARNING
    summary = (
        "The launch context, as `ctxbench budget` counts it, exceeds 20,000 estimated tokens, unless "
        "limits.launch_tokens says otherwise."
    )
    consequence = "Every session and most subagents pay for them before any work is done."
    remedy = "Give the largest rules paths, and move procedures into skills."
    pane = "context"
    example = Example(
        common={".ctxbench.yaml": "limits: {launch_tokens: 130}"},
        bad={"CLAUDE.md": "Please always remember that we write small functions here."},
        good={"CLAUDE.md": "Write small functions."},
    )

    TOO_MANY_TOKENS = Message(
        "~{token_count:number} tokens load in every session; the budget is {budget:number}.",
        "Shorten or scope {largest_files:and}.",
    )

    # An item of `largest_files`.
    FILE_SIZE = Message("{path} (~{token_count:number} tokens)")


class RepeatedStatement(FindingCode):
    code = "repeated-fact"
    severity = Severity.INFO
    summary = (
        "The same line is in two files that load together, so the model reads it twice. Case, bullets and "
        "punctuation are ignored."
    )
    consequence = "It costs tokens twice, and when one copy is edited the two contradict each other."
    remedy = "Keep it in the most general file to which it applies, and delete the other."
    pane = "context"
    example = Example(
        common={"CLAUDE.md": "Store all money as integer cents."},
        bad={"billing/CLAUDE.md": "- Store all money as integer cents"},
        good={"billing/CLAUDE.md": "- Round half to even"},
    )

    ONE_LINE = Message('{location} already says "{text:truncate 60}".', "Keep one of the two.")
    SEVERAL_LINES = Message(
        '{location} already says "{text:truncate 60}", and {other_count:count more line}.', ONE_LINE.fix
    )


class IgnoredInSubdirectory(FindingCode):
    code = "lost-in-subfolder"
    severity = Severity.INFO
    summary = (
        "Someone who starts Claude Code in a package loses the root's shared settings, and its "
        "imports until they approve them."
    )
    consequence = (
        "Their session runs without the team's deny rules and hooks, or without the imported text, and no warning is "
        "shown."
    )
    remedy = (
        "Start at the root, or repeat the settings in the package. Text in .claude/rules/ loads "
        "from any subdirectory. `ctxbench check -C DIR` shows all that a directory loses. A package without "
        "settings of its own is reported only by `check --only lost-in-subfolder`."
    )
    example = Example(
        common={"apps/web/.claude/settings.json": "{}"},
        bad={
            "CLAUDE.md": "@docs/style.md",
            "docs/style.md": "Prefer small functions.",
        },
        good={".claude/rules/style.md": "Prefer small functions."},
    )

    SETTINGS = Message(
        "Started in a subdirectory such as {directory}/, Claude Code does not read this file, and runs without its "
        "{contents:and}.",
        "Start at the root, or repeat them in that directory's .claude/settings.json.",
    )
    IMPORTS = Message(
        "Started in a subdirectory such as {directory}/, Claude Code imports {paths:and 2} only after an approval.",
        "Approve external imports when asked, or move the text to .claude/rules/, which needs none.",
    )


class CommittedPersonalFile(FindingCode):
    code = "committed-personal-file"
    severity = Severity.WARNING
    summary = "Git tracks a CLAUDE.local.md or a .claude/settings.local.json."
    consequence = (
        "One person's notes and approvals apply to everyone, and each new approval shows up as a change to commit."
    )
    remedy = "Untrack the file and ignore it. Move what the team needs into CLAUDE.md or .claude/settings.json."
    example = Example(
        common={"CLAUDE.local.md": "My port is 4100."},
        bad={"$": "git add CLAUDE.local.md"},
        good={".gitignore": "CLAUDE.local.md"},
    )

    SETTINGS = Message(
        "This personal file is committed, so everyone gets these settings, and they override the shared ones.",
        "Run git rm --cached {path}, and add it to .gitignore.",
    )
    INSTRUCTIONS = Message("This personal file is committed, so everyone gets these notes.", SETTINGS.fix)


class CommittedSecret(FindingCode):
    code = "committed-secret"
    severity = Severity.WARNING
    summary = "A settings file or a .mcp.json that git tracks holds what looks like a password or a token."
    consequence = "Everyone who can read the repository or its history has the credential."
    remedy = "Revoke the credential. Keep the new one in the environment, and write ${NAME} for it in .mcp.json."
    example = Example(
        common={"$": "git add -A"},
        bad={".claude/settings.json": '{"env": {"DEPLOY_TOKEN": "q7Lm2Rv9Tx4Bn8Kd"}}'},
        good={".claude/settings.json": '{"env": {"DEPLOY_REGION": "eu-west-1"}}'},
    )

    ONE_LINE = Message(
        "This file is committed, and this line seems to hold a credential.",
        "Revoke it, since it stays in the history, and pass the new one in the environment.",
    )
    SEVERAL_LINES = Message(
        "This file is committed, and lines {lines:and 5} seem to hold credentials.",
        "Revoke them, since they stay in the history, and pass the new ones in the environment.",
    )
