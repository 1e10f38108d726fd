"""A check for rules whose text states that they apply to some files, but which have no `paths`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ctxbench.checks.context import CheckContext
from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.checks.markdown import MarkdownFile, MarkdownLine
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.instructions import IgnoredScope, UnscopedRule
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.load_status.unmatchable_patterns import compile_patterns, quote_pattern

MAX_INTRODUCTION_LINE_COUNT = 8

_SUBJECT = r"(?:this|these|the following) (?:[\w-]+ ){0,2}?(?:rule|file|guide(?:line)?|convention|instruction|standard)"
_ACTIVITY = r"(?:work|edit|chang|modify|touch|writ|read)\w*"
# The opening of a sentence that is about the whole file. The paths follow in the rest of that sentence.
_SCOPE_STATEMENT = define_regex(
    rf"(?:^|[.:—] )(?:{_SUBJECT}s? (?:only )?(?:appl(?:y|ies)|covers?|governs?|loads?"
    r"|(?:is|are) (?:only )?(?:for|(?:path-)?scoped|(?:auto-)?loaded|active))\b"
    rf"|(?:apply|follow|use|read) {_SUBJECT}s? (?:only )?(?:when|to|for|in)\b"
    r"|(?:only )?appl(?:y|ies)(?: only)? (?:to|when|in|under)\b"
    r"|(?:auto-)?load(?:s|ed)(?: automatically| only)? (?:when|for)\b"
    r"|(?:path-)?scoped to\b|(?:scope|paths|globs):)",
    re.IGNORECASE,
)
# As the first sentence of a file, this limits all of it. Further down, it limits only its own paragraph.
_OPENING_CONDITION = define_regex(
    rf"(?:only )?when(?:ever)? (?:you(?: are|'re)? )?{_ACTIVITY}\b(?=[^,]*[,:]?$|[^,]*, (?:follow|apply) the)", re.I
)
_UNLIMITED_SCOPE = define_regex(
    r"\b(?:always|every(?:where| session)|(?:whole|entire) (?:repo|project|code)\w*|(?:repo|project)\w*-wide"
    r"|except|excluding|outside|not|including|especially|e\.g|such as)\b",
    re.IGNORECASE,
)
_LINE_MARKUP = define_regex(r"^[\s>_*-]+|(?<=[\w:])\*\*(?=[\s:])")
_PATH_CANDIDATE = define_regex(r"`([^`\s]+)`|(?<![^\s(])((?:[\w.*-]+/)+[\w.*-]*|\*\.\w+)")


def check_stated_scopes(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each rule that loads at launch although its introduction limits it to some paths."""
    for file in context.instruction_files:
        status = file.load_status
        if not (status and status.instruction and status.instruction.is_rule and status.timing is LoadTiming.LAUNCH):
            continue
        frontmatter = status.instruction.document.frontmatter
        if "paths" in frontmatter.fields or frontmatter.get_boolean("alwaysApply"):
            continue
        if any(finding.code == IgnoredScope.code for finding in check_instruction_file(context.workspace, status)):
            continue
        for line, clause in _iter_scope_clauses(file):
            if patterns := _extract_patterns(context.config, file.base_directory, clause):
                yield UnscopedRule.STATED_SCOPE.create(
                    file.source.with_line(line.number),
                    patterns=tuple(map(quote_pattern, patterns)),
                    pattern_texts=patterns,
                    token_count=status.instruction.token_count,
                )
                break


def _iter_scope_clauses(file: MarkdownFile) -> Iterator[tuple[MarkdownLine, str]]:
    """Yield each line in the introduction of `file` that states a scope, with the text that names the scope."""
    lines = file.text.prose_lines[:MAX_INTRODUCTION_LINE_COUNT]
    introduction = [*lines[:1], *takewhile(_is_in_introduction, lines[1:])]
    body = [line for line in introduction if not line.text.startswith("#")]
    for index, line in enumerate(body):
        text = _LINE_MARKUP.sub("", line.text)
        match = _SCOPE_STATEMENT.search(text) or (_OPENING_CONDITION.match(text) if index == 0 else None)
        if not match:
            continue
        clause, previous_number = text[match.end() :], line.number
        for next_line in body[index + 1 :]:
            is_list_item = next_line.text.lstrip().startswith(("- `", "* `"))
            is_wrapped = next_line.number == previous_number + 1 and next_line.text[0] not in "-*"
            if clause.endswith(".") or not (is_list_item or is_wrapped):
                break
            clause, previous_number = f"{clause} {next_line.text}", next_line.number
        clause = clause.partition(". ")[0]
        if not _UNLIMITED_SCOPE.search(clause):
            yield line, clause


def _is_in_introduction(line: MarkdownLine) -> bool:
    """Return whether `line` continues the introduction. Any heading but "Scope" starts a section of its own."""
    return not line.text.startswith("#") or line.text.strip("# ").lower() == "scope"


def _extract_patterns(config: Config, base_directory: str, clause: str) -> tuple[str, ...]:
    """Return a `paths` pattern for each directory, file or glob in `clause` that matches from `base_directory`."""
    listing = config.get_listing_from(base_directory)
    patterns = []
    for span, word in _PATH_CANDIDATE.findall(clause):
        text = (span or word.rstrip(".")).removeprefix("./").strip("/")
        if "*" not in text and config.files.is_directory(make_absolute(text, base_directory)):
            text = f"{text}/**/*" if "/" not in text else f"{text}/**"
        elif not re.search(r"[*/]", text):
            continue
        if text.strip("*/.") and any(listing.iter_matches(compile_patterns([text]))):
            patterns.append(text)
    return tuple(dict.fromkeys(patterns))
