"""The diagnostics that explain why an instruction file loads or is skipped. `check` reports none of them."""

from ctxbench.core.diagnostics import DiagnosticCode, Message


class LoadedAtLaunch(DiagnosticCode):
    code = "launch"

    MANAGED_FILE = Message("A managed file loads at launch.")
    MANAGED_SETTING = Message("The claudeMd text of managed settings loads at launch.")
    USER_FILE = Message("A user file loads at launch.")
    IN_LAUNCH_DIRECTORY = Message("A file in the launch directory loads at launch.")
    ABOVE_LAUNCH_DIRECTORY = Message("A file above the launch directory loads at launch.")
    IN_ADDITIONAL_DIRECTORY = Message("A file in an added directory loads at launch.")
    UNSCOPED_RULE = Message("A rule without paths loads at launch.")
    AGENTS_MD = Message("AGENTS.md in or above the launch directory loads at launch.")


class LoadedForDirectory(DiagnosticCode):
    code = "folder"

    NESTED_FILE = Message("It loads when Claude reads or edits a file in {directory}/.")
    UNSCOPED_RULE = Message("A rule without paths in {directory}/ loads when Claude reads or edits a file below it.")


class LoadedByPattern(DiagnosticCode):
    code = "rule"

    MATCHED = Message('Its pattern "{pattern}" matches.')
    ON_ANY_MATCH = Message("It loads when Claude reads or edits a file that matches its paths.")


class LoadedByImport(DiagnosticCode):
    code = "import"

    IMPORTED = Message("Imported by {location}.")


class LoadedAsAgentsMd(DiagnosticCode):
    code = "agents-md"

    NESTED_FILE = Message("It loads when a file in {directory}/ is opened with Read or named with @.")


class LoadedAsMemory(DiagnosticCode):
    code = "memory"

    AT_LAUNCH = Message("Auto memory for this project loads at launch.")


class Restored(DiagnosticCode):
    code = "restored"

    AFTER_COMPACTION = Message("Restored after compaction, as one of the five most recently modified files.")


class LoadedByHook(DiagnosticCode):
    code = "hook"

    INJECTED = Message("A {event} hook adds it to the context.")


class LoadingDisabled(DiagnosticCode):
    """A launch option, a variable or a setting disables the file on purpose."""

    code = "switched-off"

    BY_OPTION = Message("Does not load: {option} turns all instruction files off.", "Start Claude Code without it.")
    BY_SETTING = Message("Does not load: {option} turns all instruction files off.", "Remove it at {location}.")
    BY_SETTING_SOURCES = Message("Does not load: --setting-sources or restricted mode leaves out {scope}.")
    WITHOUT_ATTACHMENTS = Message("Does not load: {variable} stops all loading after launch.", "Unset it.")
    BY_MODE = Message('Does not load: the mode at {location} is "{mode}".', "To load it, remove that setting.")
    AGENTS_MD_BY_MODE = Message('Does not load: the mode at {location} is "{mode}".', "{advice}")
    AGENTS_MD_UNSUPPORTED = Message(
        "Does not load: Claude Code reads AGENTS.md by itself only from {version}.", "{advice}"
    )
    AGENTS_MD_PLUGIN = Message("Does not load: its built-in plugin is disabled at {location}.", "{advice}")
    AUTO_MEMORY = Message("Does not load: auto memory is turned off by {option}.", "To load it, remove that.")


class AlreadyInContext(DiagnosticCode):
    code = "already-in-context"

    LOADED_EARLIER = Message("Not sent again: it loaded earlier.")
    OPENED_EARLIER = Message("Not sent again: the model opened it itself.")
    COPY_LOADED = Message("Not sent again: its copy in the main checkout loaded.")
    AGENTS_MD = Message("Not sent again: the model has it.")
    IS_ACCESSED_FILE = Message("Not sent: the model is reading this file itself.")


class DuplicateText(DiagnosticCode):
    code = "duplicate-text"

    SAME_TEXT = Message("Not loaded twice: {path} has the same text.")


class NotATrigger(DiagnosticCode):
    """The file applies to the accessed path, but this kind of access does not load it."""

    code = "not-a-trigger"

    ACCESS = Message("Does not load here: {cause}.", "It loads once the model reads a file there.")
    AGENTS_MD = Message("Does not load here: {cause}.", "Import it from a CLAUDE.md beside it.")
    IN_SESSION = Message("Step {step}: {cause}")
    IN_LATER_STEPS = Message("Likewise in {step_count:count later step}.")

    # Clauses for `cause`.
    AGENTS_MD_NEEDS_READ = Message("a nested AGENTS.md needs a successful Read or an @-mention, not a {trigger}")
    WRITE_UNSUPPORTED = Message("Write and Edit load context only from Claude Code {version}")
    SHELL_READ_UNSUPPORTED = Message("a shell read loads context only from Claude Code {version}")
    OTHER_TOOL = Message("the {tool} tool loads nothing")
    BACKGROUND_COMMAND = Message("a command in the background loads nothing")
    OTHER_SHELL_COMMANDS = Message("a shell line that writes, lists, pipes or searches many files loads nothing")
    SHELL_OPERATOR = Message("a shell line with a {operator} anywhere in it loads nothing")
    SHELL_CONSTRUCT = Message("a shell line with {construct} loads nothing")
    ASSIGNMENT = Message("a shell line with an assignment loads nothing")
    OTHER_PROGRAM = Message("a shell line with {program} loads nothing")
    SEARCH_WITH_OTHER_COMMAND = Message("a shell line with {program} beside another command loads nothing")
    UNSUPPORTED_FLAGS = Message("{program} with {flags} loads nothing")
    MISSING_QUIET_FLAG = Message("{program} without -n loads nothing")
    WRONG_OPERAND_COUNT = Message("{program} loads context only when it names exactly one file")
    NON_LITERAL_OPERAND = Message("{operand} is not a plain file name")
    GLOB_OPERAND = Message("{program} loads nothing for a name with * ? [ or { in it, even in quotes")
    UNSUPPORTED_SED_SCRIPT = Message("sed loads context only with a script such as 1,20p")
    NO_SEARCH_MATCH = Message("{program} finds no match")
    COMMAND_FAILS = Message("the command fails or reads no file")


REDUNDANT_CODES = frozenset({AlreadyInContext.code, DuplicateText.code})
"""The codes of a skipped file whose text the model has anyway."""
