"""Finding codes for `check --deep`, which reads the git history and the source code."""

from ctxbench.core.codes.base import Example, FindingCode
from ctxbench.core.diagnostics import Message, Severity


class MissingName(FindingCode):
    code = "missing-name"
    severity = Severity.INFO
    summary = "Instructions name a function, a constant, a class or a file that is nowhere in the repository's code."
    consequence = (
        "If it was renamed, Claude searches for it without result, or writes it again. It may also be a library's name."
    )
    remedy = "Write the current name, or remove the mention. Only `check --only missing-name` reports this."
    example = Example(
        common={"money.js": "export function formatPrice() {}"},
        bad={"CLAUDE.md": "Show prices with `formatMoney()`."},
        good={"CLAUDE.md": "Show prices with `formatPrice()`."},
    )

    IDENTIFIER = Message("{name} is nowhere in the code.", "Write its new name, unless it is a library's.")
    IDENTIFIER_WITH_SUGGESTION = Message(IDENTIFIER.text, "Did you mean {suggestion}?")
    FILE = Message("No file is named {name}.", IDENTIFIER.fix)
    FILE_WITH_SUGGESTION = Message(FILE.text, IDENTIFIER_WITH_SUGGESTION.fix)


class Drift(FindingCode):
    code = "drift"
    severity = Severity.INFO
    summary = (
        "Since a nested file or a rule with paths last changed, at least 10 commits changed at "
        "least 30% of the files that it covers."
    )
    consequence = "It may describe code that is no longer there."
    remedy = "Check that it still matches the code. Any commit to the file resets the count."
    pane = "context"
    example = Example(
        common={
            "api/CLAUDE.md": "Version every endpoint.",
            "$": (
                "git add -A; git commit -qm start\n"
                "for n in $(seq 12); do echo $n > api/v$n.rb; git add api; git commit -qm $n; done"
            ),
        },
        bad={"$": "git log --oneline -1"},
        good={"$": "echo Keep old versions. >> api/CLAUDE.md; git commit -qam review"},
    )

    EXACT_COUNT = Message(
        "Since it last changed, {commit_count:count commit} changed {changed_count:number} of the "
        "{file_count:count file} that it covers.",
        "Check that it still matches the code.",
    )
    LOWER_BOUND = Message(
        "Since it last changed, at least {commit_count:count commit} changed {changed_count:number} of the "
        "{file_count:count file} that it covers.",
        EXACT_COUNT.fix,
    )


class UncoveredActiveDirectory(FindingCode):
    code = "busy-folder"
    severity = Severity.INFO
    summary = (
        "At least a tenth of the last 300 commits changed a directory that no nested file and no rule "
        "with paths covers."
    )
    consequence = "The model works there often, and has only the instructions that load at launch."
    remedy = (
        "If the directory has conventions of its own, write them down there. Only `check --only "
        "busy-folder` reports this."
    )
    pane = "context"
    example = Example(
        common={
            "$": (
                "mkdir api; git add -A; git commit -qm start\n"
                "for n in $(seq 12); do echo $n > api/v$n.rb; git add api; git commit -qm $n; done"
            ),
        },
        bad={"CLAUDE.md": "In api/, version every endpoint."},
        good={"api/CLAUDE.md": "Version every endpoint."},
    )

    NO_INSTRUCTIONS = Message(
        "{commit_count:number} of the last {total_count:number} commits changed this directory, which has no "
        "CLAUDE.md or rule of its own.",
        "If it has conventions, put them in {directory}/CLAUDE.md.",
    )


class FileList(FindingCode):
    code = "file-list"
    severity = Severity.INFO
    summary = "Instructions list eight or more files in a row."
    consequence = "The list is wrong after the next commit, and the model can list files for itself."
    remedy = "Say where such files go and how they are named."
    example = Example(
        bad={
            "CLAUDE.md": (
                "- mail_job.rb\n"
                "- bill_job.rb\n"
                "- sync_job.rb\n"
                "- purge_job.rb\n"
                "- index_job.rb\n"
                "- export_job.rb\n"
                "- import_job.rb\n"
                "- alert_job.rb"
            ),
        },
        good={"CLAUDE.md": "A job is app/jobs/VERB_job.rb."},
    )

    TOO_LONG = Message(
        "Lines {first_line} to {last_line} list {file_count:number} files, which the model can list for itself.",
        "Say where such files go and how they are named.",
    )


class DescriptionsOverlap(FindingCode):
    code = "descriptions-overlap"
    severity = Severity.INFO
    summary = (
        "Two skills, or two agents, have descriptions that fit the same requests. This is an estimate from their words."
    )
    consequence = "The model may pick either."
    remedy = "Say in each description when to use the other, or merge the two."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": (
                "---\ndescription: Use when asked to deploy the app to production servers.\n---\nFollow the steps."
            ),
        },
        bad={
            ".claude/skills/release/SKILL.md": (
                "---\ndescription: Use when asked to deploy the app to production.\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/release/SKILL.md": (
                "---\ndescription: Use when asked to write release notes.\n---\nFollow the steps."
            ),
        },
    )

    SHARED_REQUEST = Message(
        '{first} and {second} both fit "{request}", and neither description says which to pick.', "{advice}"
    )
    SHARED_WORDS = Message(
        "{first} and {second} both fit a request about {words:commas}, and neither description says which to pick.",
        "{advice}",
    )

    # Values of `advice`.
    NO_DISTINCTION = Message("They say nearly the same. Keep one, or say in each description what only that one does.")
    ONE_DISTINCTION = Message(
        'Only {name} has "{phrase}". Take the shared request out of one, or add "For …, use NAME instead."'
    )
    TWO_DISTINCTIONS = Message(
        'Only {name} has "{phrase}", and only {other_name} "{other_phrase}". Take the shared request out of one, or '
        'add "For …, use NAME instead."'
    )


class NameClash(FindingCode):
    code = "name-clash"
    severity = Severity.INFO
    summary = "Two skills or agents have names that differ only in punctuation or a prefix."
    consequence = "A request that names one can invoke the other."
    remedy = "Rename one, or switch one off."
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={
            ".claude/skills/de-ploy/SKILL.md": (
                "---\ndescription: Use when asked for release notes.\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/release/SKILL.md": (
                "---\ndescription: Use when asked for release notes.\n---\nFollow the steps."
            ),
        },
    )

    SIMILAR_NAMES = Message(
        '{name} and {other_name} are named alike, so a request for "{unqualified_name}" fits both.',
        "Rename one, or switch one off.",
    )


class NoTrigger(FindingCode):
    code = "no-trigger"
    severity = Severity.INFO
    summary = "A description says what a skill or an agent is, and not when to use it."
    consequence = "The model chooses by description alone, and may never pick it."
    remedy = 'Add "Use when…", in the words of a real request.'
    pane = "skills"
    example = Example(
        bad={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Deployment helper.\n---\nFollow the steps.",
        },
        good={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
    )

    MISSING = Message(
        "The description of {name} does not say when to use it.", 'Add "Use when…", in the words of a real request.'
    )


class NamesAnother(FindingCode):
    code = "names-another"
    severity = Severity.INFO
    summary = "A description mentions another skill or agent, without saying when to use that one instead."
    consequence = "Claude may pick it for requests that are meant for the other."
    remedy = 'Move the mention into the body, or write "For …, use NAME instead."'
    pane = "skills"
    example = Example(
        common={
            ".claude/skills/deploy/SKILL.md": "---\ndescription: Use when asked to deploy.\n---\nFollow the steps.",
        },
        bad={
            ".claude/skills/release/SKILL.md": (
                "---\ndescription: Use for release notes, as part of /deploy.\n---\nFollow the steps."
            ),
        },
        good={
            ".claude/skills/release/SKILL.md": "---\ndescription: Use for release notes.\n---\nFollow the steps.",
        },
    )

    REFERENCE = Message(
        "The description of {name} names {other_name}, so Claude may pick it for requests meant for that one.",
        'Move the mention to the body, or rewrite it as "For …, use {other_name} instead."',
    )
