"""The diagnostics that explain a simulated step or an unreachable file. `check` reports none of them."""

from ctxbench.core.diagnostics import DiagnosticCode, Message, Severity


class InvalidCall(DiagnosticCode):
    """A tool rejects its input before any permission decision."""

    code = "invalid-call"

    MISSING_PATH = Message('{tool} needs a "file_path" in its input.')
    MISSING_FIELD = Message('{tool} needs a string under "{field}" in its input.')
    BINARY_FILE = Message("Read refuses .{suffix} files as binary.")
    DIRECTORY = Message("The path is a directory.")
    NO_CHANGE = Message("The edit changes nothing.")
    FILE_EXISTS = Message("The file already exists.")
    FILE_MISSING = Message("The file to edit does not exist.")
    NOTEBOOK = Message("A notebook needs NotebookEdit.")
    TEXT_MISSING = Message("The text to replace is not in the file.")
    TEXT_AMBIGUOUS = Message("The text to replace is in the file more than once.")
    OUTSIDE_WORKTREE = Message("An agent in a worktree of its own cannot change the main checkout.")


class HookInputRejected(DiagnosticCode):
    code = "hook-deny"

    INVALID_UPDATED_INPUT = Message('A hook\'s "updatedInput" is refused. {error}')


class CallRefused(DiagnosticCode):
    code = "call-refused"

    NOT_LOADED = Message("Does not load here, because the call is refused: {cause}")


class UnreadFile(DiagnosticCode):
    code = "unread-file"

    ASK_RULE = Message("A rule asks before this file is read, so it must be read first.")


class ReadFails(DiagnosticCode):
    code = "read-fails"

    MISSING_OR_TOO_LARGE = Message("The Read fails: there is no such file, or it is too large to read whole.")


class CommandFails(DiagnosticCode):
    code = "command-fails"

    NONZERO_EXIT = Message("{command} exits with an error.")
    MISSING_FILE = Message("{path} does not exist.")


class UncertainShellDirectory(DiagnosticCode):
    code = "shell-folder"

    DECISION_DIFFERS = Message("Evaluated with the shell in {cwd}. In {other_cwd} it is {other_decision}.")


class SkillCommandFails(DiagnosticCode):
    code = "skill-command"

    NOT_RUN = Message("The skill's text never loads, because its shell command does not run: {cause}")


class Dropped(DiagnosticCode):
    code = "dropped"

    BY_COMMAND = Message("Dropped by {command}.", "It returns with the next read of a file that it covers.")


class NotForSubagent(DiagnosticCode):
    code = "not-for-subagent"

    OMIT_CLAUDE_MD = Message(
        "Not given to {name}, which sets omitClaudeMd.", "Put what it must know into its task, or use another agent."
    )
    NO_INSTRUCTIONS = Message(
        "Not given to {name}, which starts with no instruction files.",
        "Put what it must know into its task, or use another agent.",
    )


class NoWorktree(DiagnosticCode):
    code = "no-worktree"

    NO_COMMIT = Message("A worktree needs a git repository with a commit.")


class OutsideSearchPath(DiagnosticCode):
    """A file is valid, but this launch never looks where it is."""

    code = "out-of-reach"

    TEAM_ONLY = Message("Does not load: it is personal, and the team-only view leaves it out.")
    FILE_SYSTEM_ROOT = Message("Does not load: Claude Code never looks in / itself.", "Move it into a directory.")
    OTHER_PROFILE = Message("Does not load: the profile is {profile}.", "Move it there.")
    OTHER_MEMORY_INDEX = Message("Does not load: this project's auto memory is {path}.", "Move its text there.")
    MEMORY_TOPIC = Message(
        "Does not load: of auto memory only MEMORY.md loads; the model must choose to read a topic file.",
        "Move what it must always know into MEMORY.md.",
    )
    OUTER_CHECKOUT = Message(
        "Does not load: it belongs to the main checkout, and Claude Code starts in a worktree.", "{advice}"
    )
    MAIN_CHECKOUT = Message(
        "Does not load: it is in the main checkout, and a worktree has only its own copies of tracked files.",
        "{advice}",
    )
    WORKTREE_ROOT = Message(
        "Does not load: the files at the top of a worktree are skipped when Claude Code starts in the main checkout.",
        "Start Claude Code in the worktree.",
    )
    ADD_DIR_WITHOUT_VARIABLE = Message(
        "Does not load: --add-dir alone loads no instructions.", "Set {variable}=1 as well."
    )
    ADDED_BY_SETTINGS = Message(
        "Does not load: a directory added through settings loads no instructions, nor does any AGENTS.md there.",
        "Use --add-dir with {variable}=1, and a CLAUDE.md.",
    )
    BELOW_ADDED_DIRECTORY = Message(
        "Does not load: nothing loads from the subdirectories of an added directory.", "Start Claude Code there."
    )
    UNRELATED_DIRECTORY = Message(
        "Does not load: its directory is neither above nor below {cwd}/, where Claude Code starts.",
        "Start Claude Code in its directory, or in one above both.",
    )
    MATCHES_OUTSIDE_CWD = Message(
        "Never loads from here: the files that it matches lie outside {cwd}, where Claude Code starts.",
        "Start Claude Code in a parent directory.",
        Severity.WARNING,
    )
    PATTERNS_RELATIVE_TO_CWD = Message(
        "Never loads from here: its patterns are relative to {cwd}, where Claude Code starts.",
        "Start Claude Code in a parent directory.",
        Severity.WARNING,
    )
    ACCESS_OUTSIDE_CWD = Message(
        "Reading it loads nothing: it is outside {cwd}, where Claude Code starts.",
        "Start Claude Code in a directory above it.",
        Severity.WARNING,
    )

    # Clauses for `advice`.
    EDIT_WORKTREE_COPY = Message("Make the change in the worktree's own {path}.")
    COPY_INTO_WORKTREE = Message("Copy it into the worktree.")
    COMMIT_OR_COPY = Message("Commit it, or copy it into the worktree.")


class NotInstructions(DiagnosticCode):
    """An ordinary file, which loads only if it is imported."""

    code = "not-instructions"

    ORDINARY_FILE = Message("Never loads by itself: it is not an instruction file, and nothing imports it.", "{advice}")
    OTHER_TOOL = Message(
        "Never loads by itself: it is a {tool} file, which Claude Code does not read, and nothing imports it.",
        "{advice}",
    )
    ONLY_NAMED = Message(
        "Only named here, not imported: the model gets its text only if it chooses to read it.",
        "To load it, put {text} on a line of its own.",
    )

    # Clauses for `advice`.
    SHOW_CONTEXT = Message("`ctxbench context {path}` shows what loads when it is accessed.")
    IMPORT_OR_MOVE = Message("Import it from CLAUDE.md with {text}, or move it into .claude/rules/ as a .md file.")
    COPY_AS_RULE = Message("Copy it into .claude/rules/ as a .md file, with any patterns under paths:.")


class NotApplicable(DiagnosticCode):
    """A file loads on demand, but not for the accessed path."""

    code = "not-covered"

    OTHER_DIRECTORY = Message("Does not load here: it applies only to {directory}/.")
    NO_PATTERN_MATCHES = Message("Does not load here: none of its patterns matches {path}.")
    NO_PATTERN_MATCHES_DIRECTORY = Message("Does not load here: none of its patterns matches every file in {path}.")


class NegatedMatch(DiagnosticCode):
    code = "cancelled"

    BY_PATTERN = Message('Does not load here: "{pattern}" excludes this path.')
