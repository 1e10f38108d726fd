"""Diagnostics that explain the state of a skill. `check` reports none of them as a finding."""

from ctxbench.core.diagnostics import DiagnosticCode, Message


class ListedSkill(DiagnosticCode):
    """The skill is in the listing from launch."""

    code = "listed-skill"

    AT_LAUNCH = Message("Listed from launch.")
    NAME_ONLY = Message("Listed by name alone, as skillOverrides asks.")
    MODEL_ONLY = Message("Listed from launch. {restriction}")


class ConditionalSkill(DiagnosticCode):
    """The skill is listed only after an access to a matching file."""

    code = "sleeping-skill"

    PATH_SCOPED = Message(
        "Not listed until a file that matches {patterns:quote|or 4} is read, changed or @-mentioned. Shell commands "
        "do not activate it."
    )
    NESTED = Message(
        "Not listed until a file under {directory}/ is read, changed or @-mentioned. Shell commands do not activate it."
    )
    NOT_ACTIVATED = Message(
        '"{name}" is not available until a file that matches its paths is read or changed.', "Read such a file first."
    )


class SkillPathsMatch(DiagnosticCode):
    """An accessed file matches the skill's `paths`."""

    code = "paths-match"

    ACTIVATED = Message('"{pattern}" matches {path}.')


class NestedSkill(DiagnosticCode):
    """An accessed file is below the directory that holds the skill."""

    code = "nested-skill"

    ACTIVATED = Message("A file under {directory}/ was accessed.")


class IgnoredSkillDirectory(DiagnosticCode):
    """Claude Code does not search a directory for nested skills."""

    code = "ignored-skill-folder"

    GIT_IGNORED = Message(
        "Never loads from here: git ignores {directory}/, so its skills are not looked for.",
        "Start Claude Code in that directory, or stop ignoring it.",
    )


class ManualSkill(DiagnosticCode):
    """Only the user can invoke the skill."""

    code = "manual-skill"

    BY_SETTING = Message("Hidden from the model by {setting}. It runs when you type /{name}.")
    BUNDLED = Message("It runs when you type /{name}.")


class ModelOnlySkill(DiagnosticCode):
    """Only the model can invoke the skill."""

    code = "model-only-skill"

    NOT_USER_INVOCABLE = Message("You cannot run /{name}, because user-invocable is false.")


class DisabledSkill(DiagnosticCode):
    """`skillOverrides` disables the skill."""

    code = "skill-off"

    BY_OVERRIDE = Message('skillOverrides sets "{name}" to "off", so nobody can call it.', "Remove that entry.")


class UnknownSkill(DiagnosticCode):
    """No skill has the requested name."""

    code = "unknown-skill"

    UNDEFINED = Message('No skill is named "{name}".')
    TYPO = Message(UNDEFINED.text, "Use {suggestions:quote|or}.")
    BUILT_IN_COMMAND = Message("/{name} is one of Claude Code's own commands, not a skill.")


class SkillToolUnavailable(DiagnosticCode):
    """The model has no Skill tool."""

    code = "tool-not-offered"

    DENIED = Message('The deny rule "{rule}" removes the tool and the listing.')
