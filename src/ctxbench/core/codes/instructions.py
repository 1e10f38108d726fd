"""Finding codes for instruction files and rules."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class UnscopedRule(FindingCode):
    code = "unscoped-rule"
    severity = Severity.WARNING
    summary = "The introduction of a rule says that it applies to some files, and the rule has no paths."
    consequence = "Claude Code does not read the sentence as a scope, so the rule costs its tokens in every session."
    remedy = "List the files under paths in the frontmatter."
    pane = "context"
    example = Example(
        common={"api/users.py": ""},
        bad={".claude/rules/api.md": "These rules apply to `api/`.\n\nValidate every request body."},
        good={".claude/rules/api.md": '---\npaths: "api/**/*"\n---\nValidate every request body.'},
    )

    STATED_SCOPE = Message(
        "Always loads (~{token_count:number} tokens): its text limits it to some files, but it has no paths.",
        "Add paths with {patterns:and}.",
    )


class IgnoredScope(FindingCode):
    code = "lost-scope"
    severity = Severity.ERROR
    summary = "A rule or a skill is meant for some files only, but Claude Code does not recognize its paths."
    consequence = "It loads in every session, costs its tokens there, and steers work that it was not meant for."
    remedy = (
        "Start the file with --- on line 1, and list quoted patterns under paths. The keys globs "
        "and applyTo belong to other tools. Do not import a rule that has paths."
    )
    pane = "context"
    example = Example(
        common={"app/user.rb": ""},
        bad={".claude/rules/ruby.md": '---\nglobs: "**/*.rb"\n---\nFreeze string literals.'},
        good={".claude/rules/ruby.md": '---\npaths: "**/*.rb"\n---\nFreeze string literals.'},
    )

    REWRITE_KEY = Message("{effect}: {cause}.", "Write:\n{paths_block}")
    NO_PATTERNS = Message("{effect}: {cause}.", "List its patterns, or remove the key.", Severity.WARNING)
    REPAIR_FRONTMATTER = Message("{effect}: {cause}.", "{cause:fix}")
    QUOTE_OTHER_VALUE = Message("{effect}: {cause}.", "Put the value on line {line} in quotes, on one line.")
    IMPORTED_BY_FILE = Message(
        "Always loads, regardless of its paths: {importer} imports it.", "Remove the import.", Severity.WARNING
    )
    NOT_A_RULE = Message(
        "Always loads, regardless of its paths: paths works only on a rule.",
        "Move it into .claude/rules/.",
        Severity.WARNING,
    )
    IMPORTED_BY_SCOPED_RULE = Message(
        "{path} always loads: what a scoped rule imports is not scoped.",
        "Give the imported file the same paths, or move its text into the rule.",
        Severity.WARNING,
    )

    # Clauses for `effect`.
    ALWAYS_LOADS = Message("Always loads")
    ALWAYS_LISTED = Message("Always listed")

    # Clauses for `cause`.
    UNCLOSED_FRONTMATTER = Message("its frontmatter is never closed", "Add a line with --- after the last key.")
    NOT_ON_FIRST_LINE = Message(
        "its frontmatter does not start on line 1 with ---", "Make --- the very first line of the file."
    )
    DELIMITER_IN_VALUE = Message(
        "a --- inside a value ends the frontmatter before paths", "Take the --- out of that value."
    )
    WRONG_KEY = Message('Claude Code ignores "{key}:", and reads only "paths:"')
    INVALID_YAML = Message("its frontmatter is invalid YAML ({error}), so paths is lost")
    UNQUOTED_ITEM = Message(
        "its frontmatter is invalid YAML (a list item that starts with {character} needs quotes), so paths is lost"
    )
    INDENTED_KEY = Message("paths is indented under another key")
    MISSING_SPACE = Message('"paths:" needs a space after the colon')
    YAML_TAG = Message("YAML reads an unquoted ! as a tag, which leaves paths empty")
    EMPTY_VALUE = Message("its paths key has no pattern, so it applies to every file")


class UnmatchablePattern(FindingCode):
    code = "dead-pattern"
    severity = Severity.ERROR
    summary = "A pattern under paths cannot match, because of how it is written."
    consequence = "The rule does not load, or the skill does not activate, for the files that the pattern means."
    remedy = (
        "Write it as a line of .gitignore, relative to the directory that contains .claude: no leading ./, no "
        "backslashes and no regular expression."
    )
    pane = "context"
    example = Example(
        common={"spec/user_spec.rb": ""},
        bad={".claude/rules/specs.md": '---\npaths: "./spec/**"\n---\nUse factories.'},
        good={".claude/rules/specs.md": '---\npaths: "spec/**/*"\n---\nUse factories.'},
    )

    MISTYPED = Message('{effect}: "{pattern}" cannot match, because {causes:and}.', "Write {replacement}.")
    INVALID = Message(
        '{effect}: "{pattern}" cannot match, because it is not a valid pattern.', "Close each [, or write it as \\[."
    )
    PAST_BRACE_LIMIT = Message(
        '{effect}: "{pattern:truncate 60}" cannot match, because its braces stay literal once those of a file expand '
        "to more than {limit:number} patterns.",
        "Use * in place of some braces, or split the file.",
    )
    ONLY_NEGATIONS = Message(
        "{effect}: a ! pattern only excludes files from an earlier pattern, and there is none.",
        'Put a pattern such as "**/*.*" first.',
    )

    # Clauses for `effect`.
    NEVER_LOADS = Message("Never loads")
    NEVER_ACTIVATES = Message("Never activates")
    OTHER_PATTERNS_MATCH = Message("Unmatchable pattern")

    # Clauses for `causes`.
    ABSOLUTE_PATH = Message("patterns are relative, never absolute")
    TRAILING_COMMENT = Message("the comment became part of it")
    INVISIBLE_CHARACTER = Message("it holds a no-break space or another invisible character")
    LITERAL_QUOTES = Message("the quotes are part of it")
    DASH_WITHOUT_SPACE = Message("a list item needs a space after its dash")
    LITERAL_BRACKETS = Message("the list's brackets became part of it")
    BACKSLASH_SEPARATOR = Message("backslashes do not separate directories")
    DOUBLE_SLASH = Message("of the doubled slash")
    LEADING_DOT_SLASH = Message('of the leading "./"')
    PARENT_DIRECTORY = Message('a pattern cannot leave its base directory with "../"')
    LEADING_HASH = Message("a leading # makes it a comment")
    ALTERNATION = Message("(a|b) is not an alternation in a glob")
    NUMERIC_RANGE = Message("{1..3} is not a range in a glob")
    BARE_SUFFIX = Message("a file type needs a * before it")
    WRONG_SEPARATOR = Message("only commas separate patterns")
    CHARACTER_CLASS = Message("[…] stands for one character")
    RELATIVE_TO_ROOT = Message("patterns are relative to the repository root")
    RELATIVE_TO_DIRECTORY = Message("patterns are relative to {directory}/")

    # Clauses for `replacement`.
    PATTERN = Message("{patterns:and}")
    MATCHING_PATTERN = Message("{patterns:and}, which matches {file_count:count file}")
    PATTERN_LIST = Message("{patterns:and} as list items")
    MATCHING_PATTERN_LIST = Message("{patterns:and} as list items, which match {file_count:count file}")


class UnmatchedPattern(FindingCode):
    code = "unmatched-pattern"
    severity = Severity.WARNING
    summary = (
        "A pattern under paths is valid, but matches no file in the repository, or only files that a ! pattern "
        "excludes."
    )
    consequence = "It loads nothing until such a file is written. If the code has moved, the pattern is out of date."
    remedy = "Point it at where the code is now, or remove it. Suppress the finding if the files will be added later."
    pane = "context"
    example = Example(
        common={"app/jobs/mail_job.rb": ""},
        bad={".claude/rules/jobs.md": '---\npaths: "app/workers/**/*.rb"\n---\nJobs are idempotent.'},
        good={".claude/rules/jobs.md": '---\npaths: "app/jobs/**/*.rb"\n---\nJobs are idempotent.'},
    )

    ONE_OF_SEVERAL = Message('"{pattern}" matches no file.', "{advice}")
    SPARE = Message(
        '"{pattern}" matches no file, but the other patterns do.',
        "Keep it only if such files will be added.",
        Severity.INFO,
    )
    BRACE_ALTERNATIVE = Message('"{alternative}" in "{pattern}" matches no file.', "{advice}")
    ONLY_PATTERN = Message('{effect}: "{pattern}" currently matches no file.', "{advice}")
    EVERY_PATTERN = Message('{effect}: "{pattern}" currently matches no file. Nor do the other patterns.', "{advice}")
    ALL_NEGATED = Message(
        '{effect}: "{pattern}" excludes every file that the others match.', "Narrow it, or remove it."
    )
    NO_LISTED_FILE = Message("No file that git lists here matches it today.", severity=Severity.INFO)

    # Clauses for `advice`.
    SUGGESTION = Message("Perhaps {replacement}.")
    NO_SUGGESTION = Message("Correct it, unless such files will be added.")
    FILE_REMOVED = Message("It matched {path}, which was moved or deleted. Correct it, or remove it.")


class IneffectiveNegation(FindingCode):
    code = "idle-negation"
    severity = Severity.WARNING
    summary = (
        "A pattern that starts with ! excludes nothing. As in .gitignore, a file cannot be excepted once its "
        "directory matches."
    )
    consequence = "The rule also loads for the files that it was meant to leave out."
    remedy = "Make both patterns name files, not directories, and put the ! pattern last."
    pane = "context"
    example = Example(
        common={
            "src/main.ts": "",
            "src/gen/api.ts": "",
        },
        bad={".claude/rules/style.md": '---\npaths: ["src/**", "!src/gen/**"]\n---\nNo default exports.'},
        good={
            ".claude/rules/style.md": ('---\npaths: ["src/**/*.*", "!src/gen/**/*.*"]\n---\nNo default exports.'),
        },
    )

    REWRITABLE = Message('"{pattern}" excludes nothing: {path} still matches.', "Write {patterns:and}, in that order.")
    NOT_REWRITABLE = Message(
        '"{pattern}" excludes nothing: {path} still matches.', "List only the directories to cover."
    )


class FailedImport(FindingCode):
    code = "lost-import"
    severity = Severity.ERROR
    summary = (
        "An @path looks like an import, but nothing is imported: the file is missing, or the text around it hides it."
    )
    consequence = "The model sees the path, and not the text of the file."
    remedy = (
        "Give the path of an existing file, relative to the importing file and not to the repository's root. "
        "If the path is right and other text hides it, put the import on a line of its own."
    )
    pane = "context"
    example = Example(
        common={"docs/style.md": "Prefer small functions."},
        bad={".claude/CLAUDE.md": "@docs/style.md"},
        good={".claude/CLAUDE.md": "@../docs/style.md"},
    )

    TOO_DEEP = Message(
        "{text} is not imported: imports are followed four levels deep, and this is the fifth.",
        "Import it from an earlier file in the chain.",
    )
    UNSUPPORTED_SUFFIX = Message(
        "Never loads: .{suffix} is not among the file types that Claude Code imports.",
        "Link to it under a .md name, and import that.",
    )
    AT_IMPORT = Message("Import of {path}: {cause}", "{cause:fix}")
    INSIDE_BLOCK = Message(
        "{text} is not imported: it is inside {block}.", "To import it, put {text} on a line of its own.", Severity.INFO
    )
    INSIDE_HTML_BLOCK = Message(
        "{text} is not imported: it is inside an HTML block.", "Leave a blank line after the tag.", Severity.WARNING
    )
    QUOTED = Message("{text} is not imported: quotes do not work in an import.", "Write {replacement}.")
    TRAILING_TEXT = Message(
        '{text} is not imported: "{trailing_text}" counts as part of the path.', "Put {text} on a line of its own."
    )
    UNESCAPED_SPACE = Message("{text} is not imported: the path ends at the space.", "Write {replacement}.")
    NO_LEADING_SPACE = Message(
        '{text} is not imported: the @ follows "{character}", and needs a space before it.',
        "Put {text} on a line of its own.",
        Severity.WARNING,
    )
    NON_ASCII_START = Message(
        "{text} is not imported: a path must start with an ASCII letter, a digit or ./.", "Write {replacement}."
    )
    PARSED_AS_MARKUP = Message(
        "{text} is not imported: Markdown reads part of the path as markup.", "Link to the file under a plainer name."
    )
    LEADING_SLASH = Message(
        "{text} is not imported: a leading / means the root of the file system, where there is no such file.",
        "Write {replacement}.",
    )
    WRONG_BASE_DIRECTORY = Message(
        "{text} is not imported: paths are relative to {directory}/, where there is no such file.",
        "Write {replacement}.",
    )
    DIRECTORY = Message("{text} is not imported: it is a directory.", "Import each file.", Severity.WARNING)
    MISSING = Message("{text} is not imported: {path} does not exist.", "Correct the path, or remove it.")
    MISSING_WITH_SUGGESTION = Message("{text} is not imported: {path} does not exist.", "Did you mean {suggestion}?")
    IMPORTER_NOT_LOADED = Message(
        "Never loads: {importer} imports it, but that file does not load.", severity=Severity.WARNING
    )
    IMPORTS_NOT_FOLLOWED = Message(
        "Never loads: {importer} imports it, but imports there are not followed.",
        "Import it from a CLAUDE.md.",
        Severity.WARNING,
    )


class ExternalImport(FindingCode):
    code = "external-import"
    severity = Severity.WARNING
    summary = (
        "An import or a linked rule is outside the directory in which Claude Code starts. From a package, that "
        "includes the root's own imports."
    )
    consequence = "It loads only for people who have approved external imports, and never from a nested file."
    remedy = "Move the text into the repository, start at the root, or approve external imports when Claude Code asks."
    pane = "context"
    example = Example(
        common={"~/team/style.md": "Prefer small functions."},
        bad={"CLAUDE.md": "@~/team/style.md"},
        good={".claude/rules/style.md": "Prefer small functions."},
    )

    IMPORT = Message("{text} is not imported: it {cause}.", "{cause:fix}")
    IMPORT_ABOVE_LAUNCH = Message("{text} is not imported: it {cause}.", "Start Claude Code at the repository's root.")
    SYMLINKED_RULE = Message(
        "Does not load: it is linked to {target}, which {cause}.",
        "Copy the rule into the repository, or link it from ~/.claude/rules.",
    )

    # Clauses for `cause`.
    AFTER_LAUNCH = Message(
        "lies outside the launch directory, and a file that loads after launch cannot import from there",
        "Move the file into the repository.",
    )
    NOT_APPROVED = Message(
        "lies outside the launch directory, and external imports are not approved for this project",
        "Say yes when Claude Code asks about external imports, or move the file into the repository.",
    )


class HiddenAgentsMd(FindingCode):
    code = "hidden-agents-md"
    severity = Severity.WARNING
    summary = (
        "AGENTS.md is only a fallback. One CLAUDE.md or CLAUDE.local.md at launch switches off "
        "every AGENTS.md, nested ones too."
    )
    consequence = "Its text never loads by itself. A Markdown link to it helps only if the model chooses to follow it."
    remedy = "Import it from a CLAUDE.md in the same directory."
    pane = "context"
    example = Example(
        common={"AGENTS.md": "Run the tests before a commit."},
        bad={"CLAUDE.md": "See [AGENTS.md](AGENTS.md)."},
        good={"CLAUDE.md": "@AGENTS.md"},
    )

    SHADOWED = Message("Never loads: AGENTS.md is only a fallback, and {cause}.{mode_note}", "{advice}")
    FOR_OTHER_TOOLS = Message(
        "Never loads: AGENTS.md is only a fallback, and {cause}.{mode_note} "
        "It {evidence}, so it is most likely for other tools.",
        severity=Severity.INFO,
    )

    # Clauses for `cause` and `mode_note`.
    SHADOWS_ALL = Message("{path} switches every AGENTS.md off")
    SHADOWS_ONE = Message("{path} switches it off")
    IGNORED_MODE = Message(" The mode at {location} counts only in user or managed settings.")

    # Clauses for `evidence`.
    IN_SKILL = Message("is in a skill")
    POINTER = Message("only points at {name}")
    NEAR_COPY = Message("is nearly a copy of {name}")

    # Clauses for `advice`.
    ADD_IMPORT = Message("Add the line @AGENTS.md to {path}.")
    CREATE_IMPORTER = Message("Put the line @AGENTS.md in a new {path}.")
    REPLACE_SYMLINK = Message("Make {path} a plain file that imports both, with the line @AGENTS.md.")


class InstructionsDisabled(FindingCode):
    code = "instructions-disabled"
    severity = Severity.WARNING
    summary = "A settings file sets CLAUDE_CODE_DISABLE_CLAUDE_MDS under env."
    consequence = "No CLAUDE.md and no rule loads, for anyone who has that file."
    remedy = "Remove the variable. To leave out single files, use claudeMdExcludes."
    pane = "context"
    example = Example(
        common={"CLAUDE.md": "Run the tests before a commit."},
        bad={".claude/settings.json": '{"env": {"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}}'},
        good={".claude/settings.json": '{"env": {}}'},
    )

    BY_VARIABLE = Message("No CLAUDE.md and no rule loads: {variable} is set.", "Remove that variable.")


class MisplacedInstructions(FindingCode):
    code = "misplaced-instructions"
    severity = Severity.ERROR
    summary = "A file looks like instructions, and has a name or a directory that Claude Code does not look for."
    consequence = "It never loads. A name in the wrong case may work on macOS and fail on Linux."
    remedy = (
        "Use CLAUDE.md, CLAUDE.local.md or AGENTS.md in exactly that spelling, and end a rule's "
        "name in .md under .claude/rules/."
    )
    pane = "context"
    example = Example(
        bad={".claude/rules/style.mdc": "Prefer small functions."},
        good={".claude/rules/style.md": "Prefer small functions."},
    )

    WRONG_RULE_SUFFIX = Message("Never loads: a rule's name must end in lower-case .md.", "Rename it to {stem}.md.")
    WRONG_RULES_DIRECTORY = Message(
        'Never loads: the directory is "{name}", and only "rules" is read.', "Rename the directory to rules."
    )
    WRONG_NAME = Message("Never loads: Claude Code looks for {name}, in exactly that spelling.", "Rename it to {name}.")
    LOCAL_FILE_IN_PROFILE = Message(
        "Never loads: there is no .claude/CLAUDE.local.md.", "Move its text into CLAUDE.md."
    )
    LOCAL_FILE_IN_DOT_CLAUDE = Message(
        "Never loads: there is no .claude/CLAUDE.local.md.", "Move it up, beside the .claude directory."
    )
    APPLIES_TO_DOT_CLAUDE_ONLY = Message(
        "Loads only for files inside .claude/: there is no .claude/CLAUDE.local.md for the directory around it.",
        "Move it up, beside the .claude directory.",
    )


class UnreadableInstructions(FindingCode):
    code = "unreadable-instructions"
    severity = Severity.ERROR
    summary = (
        "An instruction file cannot be read as text: it is a broken link, too large, binary or "
        "saved as UTF-16. Or your user may not open a directory of the setup."
    )
    consequence = "The model gets nothing from it, or gets garbled text."
    remedy = "Repair the link, save the file as UTF-8, or correct the permissions of the directory."
    pane = "context"
    example = Example(
        common={"docs/guide.md": "Prefer small functions."},
        bad={"$": "ln -s guide.md CLAUDE.md"},
        good={"$": "ln -s docs/guide.md CLAUDE.md"},
    )

    TOO_LARGE = Message("Never loads: it {error}.", "Shorten it, or split it into imports.")
    READ_FAILED = Message("Never loads: it {error}.", "Let your user read it.")
    NOT_A_FILE = Message("Never loads: it {error}.", "Put a file in its place, or remove it.")
    BINARY = Message(
        "It is binary or saved as UTF-16, so the model gets garbled text, and any frontmatter is lost.",
        "Save it as UTF-8.",
    )
    AT_IMPORT = Message("Import of {path}: {cause}", "{cause:fix}")
    DIRECTORY_PERMISSIONS = Message(
        "Nothing in it loads: your user may not open it.", "Correct its owner or its permissions."
    )
    IMPORT_PERMISSIONS = Message(
        "{text} is not imported: your user may not open {directory}/.",
        "Correct the owner or the permissions of {directory}/.",
    )


class KeptComment(FindingCode):
    code = "kept-comment"
    severity = Severity.WARNING
    summary = "An instruction file starts with a byte order mark and then an HTML comment."
    consequence = "Claude Code removes such comments, but not this one, so the model reads it."
    remedy = "Save the file as UTF-8 without a byte order mark."
    pane = "context"
    example = Example(
        bad={"$": "printf '\\357\\273\\277<!-- A note. -->\\nPrefer small functions.' > CLAUDE.md"},
        good={"$": "printf '<!-- A note. -->\\nPrefer small functions.' > CLAUDE.md"},
    )

    AFTER_BYTE_ORDER_MARK = Message(
        "Its first comment reaches the model, because a byte order mark comes before it.",
        "Save it as UTF-8 without the mark.",
    )


class EmptyInstructions(FindingCode):
    code = "empty-instructions"
    severity = Severity.INFO
    summary = "An instruction file holds no text once its frontmatter and comments are removed."
    consequence = "Nothing loads from it. Claude Code strips HTML comments before the model sees a file."
    remedy = "Write the text outside the comment, or delete the file."
    pane = "context"
    example = Example(
        bad={"CLAUDE.md": "<!-- Prefer small functions. -->"},
        good={"CLAUDE.md": "Prefer small functions."},
    )

    EMPTY = Message("Never loads: it is empty.", "Add instructions, or delete it.")
    ONLY_REMOVED_TEXT = Message(
        "Never loads: it is empty once its frontmatter and comments are removed.", "Add instructions, or delete it."
    )
    EMPTY_MEMORY = Message("Never loads: it is empty.")
    AT_IMPORT = Message("Import of {path}: {cause}", "{cause:fix}")


class DeniedInstructions(FindingCode):
    code = "denied-instructions"
    severity = Severity.WARNING
    summary = "A Read deny rule covers an instruction file, or every file that would load it."
    consequence = "The file never loads, and Claude Code does not report that."
    remedy = "Narrow the deny rule to the files that must stay unread."
    pane = "context"
    example = Example(
        common={".claude/rules/style.md": "Prefer small functions."},
        bad={".claude/settings.json": '{"permissions": {"deny": ["Read(.claude/**)"]}}'},
        good={".claude/settings.json": '{"permissions": {"deny": ["Read(.claude/secrets/**)"]}}'},
    )

    FILE_DENIED = Message(
        "Dropped by the deny rule {rule} at {location}, which covers instructions too.", "Narrow the deny rule."
    )
    MATCHING_FILES_DENIED = Message(
        "Never loads: every file that it applies to is denied. {denial}",
        "If Claude needs this text, move it into CLAUDE.md.",
    )
    AT_IMPORT = Message("Import of {path}: {cause}", "{cause:fix}")


class Excluded(FindingCode):
    code = "excluded"
    severity = Severity.INFO
    summary = "claudeMdExcludes leaves an instruction file out."
    consequence = "It does not load. That is most likely intended, so this is only a note."
    remedy = "If the file should load, narrow the pattern."
    pane = "context"
    example = Example(
        common={
            "api/CLAUDE.md": "Version every endpoint.",
            "vendor/lib.rb": "",
        },
        bad={".claude/settings.json": '{"claudeMdExcludes": ["**/*/CLAUDE.md"]}'},
        good={".claude/settings.json": '{"claudeMdExcludes": ["**/vendor/**"]}'},
    )

    BY_PATTERN = Message(
        'Excluded by "{pattern}" at {location}.', "To load it, narrow or remove that entry of claudeMdExcludes."
    )
    AT_IMPORT = Message("Import of {path}: {cause}", "{cause:fix}")


class UnmatchableExclusion(FindingCode):
    code = "dead-exclusion"
    severity = Severity.ERROR
    summary = "A pattern in claudeMdExcludes cannot match. Patterns are compared with the whole absolute path."
    consequence = "The file that it was meant to leave out still loads."
    remedy = "Start the pattern with **/."
    pane = "context"
    example = Example(
        common={"vendor/CLAUDE.md": "Another team's rules."},
        bad={".claude/settings.json": '{"claudeMdExcludes": ["vendor/CLAUDE.md"]}'},
        good={".claude/settings.json": '{"claudeMdExcludes": ["**/vendor/CLAUDE.md"]}'},
    )

    RELATIVE_PATTERN = Message(
        'claudeMdExcludes entry "{pattern}" excludes nothing: it is tested against the absolute path.',
        'Write "{replacement}".',
    )


class TruncatedMemory(FindingCode):
    code = "memory-cut"
    severity = Severity.WARNING
    summary = "The auto memory index, MEMORY.md, is longer than the 200 lines and 25,000 characters that load."
    consequence = "The model never sees the entries at its end, which are usually the newest."
    remedy = "Keep one line for each topic in the index, and move details into topic files."
    pane = "context"
    example = Example(
        common={".claude/settings.local.json": '{"autoMemoryDirectory": "~/memory"}'},
        bad={"$": "mkdir ~/memory; seq 300 > ~/memory/MEMORY.md"},
        good={"$": "mkdir ~/memory; seq 100 > ~/memory/MEMORY.md"},
    )

    TRUNCATED = Message(
        "Auto memory loads at launch, but is cut here: "
        "the model gets {max_line_count} lines and {max_length:number} characters at most.",
        "Move details into topic files.",
    )


class PastLimit(FindingCode):
    code = "past-limit"
    summary = (
        "A file or a directory is larger than ctxbench reads in full: 500,000 characters of Markdown, "
        "100 missing paths or tasks in one file, or 20,000 entries below a rules, agents or commands directory."
    )
    consequence = "Answers about it may be incomplete."
    remedy = "Shorten the file, or move out of the directory what does not belong there."
    example = Example(
        bad={"$": "seq 100000 > CLAUDE.md"},
        good={"$": "seq 100 > CLAUDE.md"},
    )

    MARKDOWN_TOO_LONG = Message(
        "Past {max_length:number} characters, ctxbench does not recognize its comments and code blocks.",
        "Shorten it.",
        Severity.WARNING,
    )
    DIRECTORY_ENTRIES = Message(
        "Only its first {limit:number} files and directories were looked at, which is ctxbench's limit.",
        "Move out what does not belong there, and check where its links lead.",
        severity=Severity.WARNING,
    )
    TOO_MANY_STALE_REFERENCES = Message(
        "From here on its {noun} were not looked at: ctxbench stops at {limit} missing ones in a file.",
        "Fix those, and check again.",
        Severity.INFO,
    )
