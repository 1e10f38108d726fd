"""Finding codes for skills and plugins."""

from ctxbench.core.codes.base import Example, FindingCode, PrefixedMessage
from ctxbench.core.diagnostics import Message, Severity


class SkillNotFoundMessage(PrefixedMessage):
    """A template that says why Claude Code does not discover a skill."""

    prefix = "Not found: "


class SkillNotFound(FindingCode):
    code = "skill-not-found"
    severity = Severity.ERROR
    summary = (
        "A skill file is misplaced or misnamed: in a category directory, in a flat file, or under another name "
        "than SKILL.md."
    )
    consequence = "Claude cannot invoke it, and its slash command does not exist."
    remedy = "Save it as .claude/skills/NAME/SKILL.md, exactly one directory deep."
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/ops/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
    )

    BROKEN_SYMLINK = SkillNotFoundMessage("it is a broken symbolic link.", "Repair the link.")
    FLAT_FILE = SkillNotFoundMessage("a skill needs a directory of its own.", "Move it to {directory_name}/SKILL.md.")
    COMMAND_SUFFIX = SkillNotFoundMessage('a command\'s file name must end in ".md".', "Rename it to {stem}.md.")
    UNREADABLE = SkillNotFoundMessage("it {cause}.", "Repair it, or remove it.")
    RESERVED_DIRECTORY = SkillNotFoundMessage('Claude Code skips a directory named "{name}".', "Rename the directory.")
    FILE_NAME = SkillNotFoundMessage("the file must be named exactly SKILL.md.", "Rename it to SKILL.md.")
    TOO_DEEP = SkillNotFoundMessage(
        "skills are looked for one level deep, and {category}/ adds another.",
        "Move {name}/ directly into skills/.",
    )
    DIRECTORY_TYPO = SkillNotFoundMessage("Claude Code does not read {directory}.", "Move it to .claude/skills.")
    MANAGED_DIRECTORY = SkillNotFoundMessage(
        "managed skills belong one level deeper.", "Move it to {directory}/.claude/skills."
    )
    UNSEARCHED_DIRECTORY = SkillNotFoundMessage(
        "Claude Code does not look for skills in {directory}.",
        "Move it to .claude/skills.",
        Severity.WARNING,
    )
    PLUGIN_NOT_ENABLED = SkillNotFoundMessage(
        "its plugin is not enabled here.",
        "Start with --plugin-dir {plugin_root}, or install it.",
        Severity.WARNING,
    )


class UndiscoveredSkill(FindingCode):
    code = "skill-out-of-reach"
    severity = Severity.INFO
    summary = (
        "A skill or a command is in another tool's directory, in an archive, or in a directory that this launch does "
        "not search."
    )
    consequence = "It does not load here. That may be intended, so this is only a note."
    remedy = "Link to it from .claude/skills, or start Claude Code in its directory."
    pane = "skills"
    example = Example(
        bad={
            ".agents/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
    )

    ARCHIVED = SkillNotFoundMessage(SkillNotFound.TOO_DEEP.clause.text, SkillNotFound.TOO_DEEP.fix)
    OTHER_TOOL_DIRECTORY = SkillNotFoundMessage(
        SkillNotFound.DIRECTORY_TYPO.clause.text, "Link to it from .claude/skills."
    )
    NESTED_COMMAND = SkillNotFoundMessage(
        "commands load only from the launch directory and those above it.",
        "Start Claude Code in {directory}/, or make it a skill.",
    )
    SIBLING_DIRECTORY = SkillNotFoundMessage(
        "it is beside the launch directory, not above or below it.", "Start with --add-dir {directory}."
    )
    ABOVE_REPOSITORY = SkillNotFoundMessage("the search stops at the repository's root.", SIBLING_DIRECTORY.fix)
    ADDITIONAL_DIRECTORY = SkillNotFoundMessage(
        "additionalDirectories gives access to files, and no skills.", SIBLING_DIRECTORY.fix
    )


class ShadowedSkill(FindingCode):
    code = "shadowed-skill"
    severity = Severity.WARNING
    summary = (
        "Two skills or commands have one name. A skill takes precedence over a command, and a personal one over the "
        "project's."
    )
    consequence = "The shadowed one never runs, and edits to it change nothing."
    remedy = "Rename or remove one of the two."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={".claude/commands/deploy.md": "Deploy to staging."},
        good={".claude/commands/stage.md": "Deploy to staging."},
    )

    BUNDLED_SKILL_REPLACED = Message("Replaced by {path}.", severity=Severity.INFO)
    RESERVED_NAME = Message('Never loads: Claude Code keeps the name "{name}" for a skill of its own.', "Rename it.")
    SAME_FILE = Message('The same file as {path}, which loads once, as "{name}".', severity=Severity.INFO)
    LOWER_PRECEDENCE = Message(
        'Shadowed: "{name}" resolves to {path}, because {rule}.', "Rename or remove one of the two."
    )

    # Values of `rule`.
    BOTH_CONDITIONAL = Message("of two skills with paths, the one from the lower scope is kept")
    CONDITIONAL = Message("a skill with paths never replaces another")
    KIND = Message("a {winning_kind} takes precedence over a {losing_kind}")
    KIND_IN_PLUGIN = Message("in a plugin a {winning_kind} takes precedence over a {losing_kind}")
    SCOPE = Message("a {winning_scope} {kind} takes precedence over a {losing_scope} one")
    NEARER_DIRECTORY = Message("the directory nearer to the launch directory wins")
    READ_FIRST = Message("it is read first")


class UnparsedFrontmatter(FindingCode):
    code = "lost-frontmatter"
    severity = Severity.ERROR
    summary = "Claude Code cannot read a skill's frontmatter, or stops reading in the middle."
    consequence = "The description, paths and tool grants are lost, and a manual-only skill can be called by the model."
    remedy = 'Make --- the very first line, keep --- out of values, and quote values that contain ": " or " #".'
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": (
                "# Deploy\n---\ndescription: Use when asked to deploy.\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
    )

    NOT_UTF_8 = Message("All of the frontmatter is lost: the file is binary or saved as UTF-16.", "Save it as UTF-8.")
    INVALID_YAML = Message(
        "All of the frontmatter is lost: it is not valid YAML ({error}).{exposure}",
        "Quote the value on this line, or write it as a > block.",
    )
    UNREAD = Message("Frontmatter is lost: {cause}.{exposure}", "{cause:fix}")
    UNCLOSED = Message("All of the frontmatter is lost: it has no closing ---.{exposure}", "Close it with ---.")
    NOT_ON_FIRST_LINE = Message(
        "All of the frontmatter is lost: --- is not the whole of line 1.{exposure}", "Make --- the very first line."
    )
    TRUNCATED_VALUE = Message("A --- in mid-line ends the frontmatter.", "Write a single dash there.", Severity.WARNING)
    TRUNCATED_KEYS = Message(
        "A --- in mid-line ends the frontmatter, so {keys:and} become part of the body.", TRUNCATED_VALUE.fix
    )

    # The value of `exposure` for a skill that sets disable-model-invocation.
    MANUAL_SKILL_EXPOSED = Message(" The model can call it, although it is meant to be manual.")


class NoDescription(FindingCode):
    code = "no-description"
    severity = Severity.WARNING
    summary = "A skill has no description."
    consequence = (
        "The model sees only its first line, and has little to choose it by. A plugin's skill is not listed at all."
    )
    remedy = "Add a description that says what it does and when to use it."
    pane = "skills"
    example = Example(
        bad={".claude/skills/deploy/SKILL.md": "# Steps"},
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
    )

    MISSING = Message(
        'It has no description, so the model sees only "{fallback}".',
        'Add "description": what it does, and when to use it.',
    )
    NOT_A_STRING = Message(
        'YAML does not read its description as text, so the model sees only "{fallback}".',
        "Put the description in quotes.",
    )
    UNLISTED_IN_PLUGIN = Message(
        "Not listed: a plugin's {kind} needs a description. It runs when you type /{name}.",
        'Add "description" to its frontmatter.',
    )


class TruncatedDescription(FindingCode):
    code = "cut-description"
    severity = Severity.WARNING
    summary = (
        "Only part of a description reaches the model: YAML reads the rest as a comment, or it exceeds the length "
        "limit."
    )
    consequence = "The words that say when to use the skill may be the ones that are lost."
    remedy = "Quote a description that holds #, and put the trigger first."
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndescription: Use when #ops asks for a deploy.\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/deploy/SKILL.md": (
                '---\ndescription: "Use when #ops asks for a deploy."\n---\nFollow the steps.'
            ),
        },
    )

    YAML_COMMENT = Message(
        'YAML reads "{comment}" as a comment, so the description ends before it.', "Put the description in quotes."
    )
    TOO_LONG = Message(
        "The last {truncated_length:number} characters of the description are cut off; the limit is {limit:number}.",
        "Shorten it, or raise skillListingMaxDescChars.",
    )


class IgnoredSkillKey(FindingCode):
    code = "ignored-skill-key"
    severity = Severity.WARNING
    summary = (
        "A key in a skill's frontmatter is misspelt, belongs to another tool, or has no effect in this kind of skill."
    )
    consequence = "The skill behaves as if the key were not there."
    remedy = "Spell it as the finding says. Skills mostly use hyphens, where agents use camel case."
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndescription: Use when asked to deploy.\ndisable_model_invocation: true\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndescription: Use when asked to deploy.\ndisable-model-invocation: true\n---\nFollow the steps."
            ),
        },
    )

    MISSPELLED = Message('Claude Code knows no key "{key}" in a {kind}.', 'Write "{suggestion}".')
    PATHS_IN_PLUGIN = Message("A plugin's skills are always listed, regardless of paths.", "Remove it.")
    PATHS_IN_COMMAND = Message("A command is always listed, regardless of paths.", "Make it a skill.")
    PATHS_IN_NESTED_SKILL = Message(
        "Any file under {directory}/ activates a nested skill, regardless of its paths.",
        "Move it to the launch directory's .claude/skills.",
        Severity.INFO,
    )
    WILDCARD_GRANT = Message('"*" in allowed-tools grants nothing.', "Name the tools.")
    AGENT_WITHOUT_FORK = Message('"agent" applies only to a forked skill.', 'Add "context: fork".', Severity.INFO)
    UNKNOWN_AGENT = Message(
        'No agent is named "{name}". The skill runs as {fallback}, with every tool.',
        "Define that agent, or remove the key.",
    )
    AGENT_TYPO = Message(UNKNOWN_AGENT.text, "Did you mean {suggestion}?")
    TRAILING_COMMENT = Message(
        "The comment becomes part of the value of {key}, because the frontmatter is not valid YAML.",
        'Move the comment to a line of its own, or quote the value that holds ": ".',
        severity=Severity.ERROR,
    )


class FailingSkillCommand(FindingCode):
    code = "failing-skill-command"
    severity = Severity.WARNING
    summary = "A skill runs an inline command that needs approval, or is denied. Inline commands cannot prompt."
    consequence = "The whole skill fails before its text loads."
    remedy = "Allow the command in the skill's allowed-tools."
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndescription: Use when asked to deploy.\n---\nStatus: !`make status`"
            ),
        },
        good={
            ".claude/skills/deploy/SKILL.md": (
                "---\n"
                "description: Use when asked to deploy.\n"
                "allowed-tools: Bash(make status)\n"
                "---\n"
                "Status: !`make status`"
            ),
        },
    )

    DENIED = Message(
        'The inline command "{command:truncate 60}" is denied, so the skill fails before its text loads.',
        "Remove the command.",
    )
    NEEDS_APPROVAL = Message(
        'The inline command "{command:truncate 60}" needs approval, so outside auto mode the skill fails '
        "before its text loads.",
        "Allow it in allowed-tools.",
    )


class UncallableSkill(FindingCode):
    code = "uncallable-skill"
    severity = Severity.WARNING
    summary = "A skill is hidden from the model, and its slash command is disabled too."
    consequence = "Nobody can run it."
    remedy = "Remove one of the two settings."
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndisable-model-invocation: true\nuser-invocable: false\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndisable-model-invocation: true\n---\nFollow the steps.",
        },
    )

    HIDDEN_FROM_BOTH = Message(
        "Nobody can call it: {setting} hides it from the model, and user-invocable from you.", "Remove one of the two."
    )


class DeniedSkill(FindingCode):
    code = "denied-skill"
    severity = Severity.INFO
    summary = "A deny rule blocks the model's call to a skill that is still listed."
    consequence = "The model spends tokens on its description, tries it, and is refused."
    remedy = "Remove it from the listing with skillOverrides, or with disable-model-invocation."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={".claude/settings.json": '{"permissions": {"deny": ["Skill(deploy)"]}}'},
        good={".claude/settings.json": '{"skillOverrides": {"deploy": "user-invocable-only"}}'},
    )

    STILL_LISTED = Message(
        '"{rule}" blocks the model\'s call, but {name} stays in the listing, and costs its tokens.',
        'Set it to "user-invocable-only" in skillOverrides.',
    )
    STILL_LISTED_IN_PLUGIN = Message(STILL_LISTED.text)


class IgnoredSkillOverride(FindingCode):
    code = "dead-skill-override"
    severity = Severity.WARNING
    summary = "A key of skillOverrides is an alias, or names a plugin's skill."
    consequence = "The skill stays as it was."
    remedy = "Use the name of the skill's directory. Switch a plugin off in enabledPlugins."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": (
                "---\nname: ship\ndescription: Use when asked to deploy.\n---\nFollow the steps."
            ),
        },
        bad={".claude/settings.json": '{"skillOverrides": {"ship": "off"}}'},
        good={".claude/settings.json": '{"skillOverrides": {"deploy": "off"}}'},
    )

    PLUGIN_SKILL = Message(
        '"{key}" has no effect: skillOverrides does not apply to plugins.', "Switch the plugin off in enabledPlugins."
    )
    ALIAS = Message('"{key}" has no effect: it takes no alias.', 'Write "{name}".')


class SkillListingOverBudget(FindingCode):
    code = "skill-listing-over-budget"
    severity = Severity.WARNING
    summary = "The descriptions of all skills together do not fit the listing's budget."
    consequence = "Some skills are listed by name alone, so the model seldom picks them."
    remedy = "Shorten descriptions, make rare skills manual, or raise skillListingBudgetFraction."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={".claude/settings.json": '{"skillListingBudgetFraction": 0.0001}'},
        good={".claude/settings.json": '{"skillListingBudgetFraction": 0.02}'},
    )

    DESCRIPTIONS_DROPPED = Message(
        "The skill listing needs {required_size:number} characters and its budget is {budget:number}, so the model "
        "gets {dropped_count:count name} without a description: {names:and 3}.",
        "Shorten descriptions, make rare skills manual, or raise skillListingBudgetFraction.",
    )


class BrokenPlugin(FindingCode):
    code = "broken-plugin"
    severity = Severity.ERROR
    summary = (
        "A plugin's manifest is invalid, or the plugin is enabled in a way that cannot work. A repository's "
        "published plugins are checked too."
    )
    consequence = "None of its skills, commands, agents or hooks load."
    remedy = "Correct the manifest at the line given."
    pane = "skills"
    example = Example(
        bad={".claude/skills/ops/.claude-plugin/plugin.json": '{"name": "ops", "agents": "./agents"}'},
        good={".claude/skills/ops/.claude-plugin/plugin.json": '{"name": "ops"}'},
    )

    LOAD_FAILED = Message('The plugin "{name}" does not load: {cause}.', "{cause:fix}")
    MISSING_DIRECTORY = Message('Nothing loads: "{path}" does not exist.', "Name a plugin's own directory.")
    NO_PLUGIN_IN_DIRECTORY = Message(
        'Nothing loads: "{path}" is neither a plugin nor a directory of plugins.', "Name a plugin's own directory."
    )
    PLUGINS_IN_SUBDIRECTORY = Message(
        'Nothing loads: "{path}" is neither a plugin nor a directory of plugins.', "Use --plugin-dir {suggestion}."
    )


class IgnoredPluginComponent(FindingCode):
    code = "lost-plugin-part"
    severity = Severity.ERROR
    summary = (
        "A plugin loads, and one of its parts is ignored: it is inside .claude-plugin, or the manifest's path misses "
        "it."
    )
    consequence = "Those skills, commands, agents or hooks are missing, and no warning is shown."
    remedy = (
        "Keep the parts beside .claude-plugin. A commands or agents key replaces the default "
        "directory, so list every file."
    )
    pane = "skills"
    example = Example(
        common={".claude/skills/ops/.claude-plugin/plugin.json": '{"name": "ops"}'},
        bad={".claude/skills/ops/.claude-plugin/commands/ship.md": "Ship it."},
        good={
            ".claude/skills/ops/commands/ship.md": (
                "---\ndescription: Use when asked to deploy.\n---\nFollow the steps."
            ),
        },
    )

    INVALID_HOOKS = Message("These plugin hooks never run: {cause}.", "{cause:fix}")
    INSIDE_MANIFEST_DIRECTORY = Message(
        "Never loads: a plugin's {key} directory belongs beside .claude-plugin, not inside it.", "Move it up one level."
    )
    MISSING_PATH = Message('Nothing loads from "{path}": it does not exist.', "Correct the path, or remove it.")
    PATH_OUTSIDE_PLUGIN = Message(
        'Nothing loads from "{path}": it is outside the plugin.', "Correct the path, or remove it."
    )
    UNLISTED_FILES = Message(
        '"{key}" replaces the default {key}/ directory, which leaves out {paths:and}.',
        'List what is missing, or remove "{key}".',
        severity=Severity.WARNING,
    )
    MANY_UNLISTED_FILES = Message(
        '"{key}" replaces the default {key}/ directory, which leaves out {file_count:count file} in it.',
        'List what is missing, or remove "{key}".',
        severity=Severity.WARNING,
    )


class PluginNotInstalled(FindingCode):
    code = "plugin-not-installed"
    severity = Severity.INFO
    summary = "Settings enable a plugin that is not installed on this machine."
    consequence = "Its skills, agents and hooks are missing here, and are not checked. That is usual in CI."
    remedy = "Install it, or remove it from enabledPlugins."
    pane = "skills"
    example = Example(
        bad={".claude/settings.json": '{"enabledPlugins": {"ops@acme": true}}'},
        good={".claude/settings.json": '{"enabledPlugins": {}}'},
    )

    ABSENT = Message('The plugin "{name}" does not load: {cause}.', "{cause:fix}")


class InvalidWorkflow(FindingCode):
    code = "invalid-workflow"
    severity = Severity.WARNING
    summary = "A script in a workflows directory does not load as a workflow."
    consequence = "It is not listed to the model, and its slash command does not exist."
    remedy = (
        "Put a .js file directly in .claude/workflows/, and start it with export const meta: an object of literal "
        "values that has a name and a description."
    )
    pane = "skills"
    example = Example(
        bad={".claude/workflows/audit.js": "export const meta = {name: 'audit'}"},
        good={".claude/workflows/audit.js": "export const meta = {name: 'audit', description: 'Audit each route.'}"},
    )

    META_NOT_FIRST = Message(
        "Not loaded as a workflow: the first statement is not export const meta.",
        "Start the script with export const meta = {name: '…', description: '…'}.",
    )
    META_NOT_LITERAL = Message(
        "Not loaded as a workflow: meta has something other than a literal value here.",
        "Remove variables, calls, operators and spreads from meta.",
    )
    MISSING_FIELD = Message("Not loaded as a workflow: meta has no {key}.", "Add {key} as a non-empty string.")
    WRONG_SUFFIX = Message("Not loaded as a workflow: only .js files are read.", "Rename it to end in .js.")
    IN_SUBDIRECTORY = Message("Not loaded as a workflow: subdirectories are not searched.", "Move it to {directory}/.")
    UNREADABLE = Message("Not loaded as a workflow: it {cause}.", "Make it a text file of at most 512 KiB.")
