"""What a text says about when it is needed: for one task, for look-up, for certain paths, or always.

The evidence is its wording, and what its author declared in a form that Claude Code does not act on. Apart from
the words of a prohibition, the patterns recognize only English.
"""

import re
from collections.abc import Iterable, Iterator

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import iter_strings
from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.globs import split_commas
from ctxbench.core.paths import get_parent, make_absolute
from ctxbench.core.regexes import define_regex

_MIN_STEP_COUNT = 3
_MIN_SHELL_LINE_COUNT = 6
_MIN_MANUAL_LENGTH = 1500
_MIN_HISTORY_LENGTH = 1000
_MIN_ENTRY_COUNT = 15
"""A shorter list of names orients the model, and a longer one is a reference."""
_MIN_ENTRY_SHARE = 0.7
"""The share of a reference's characters that are in its entries."""
_MAX_INCIDENTAL_SHARE = 0.15
"""The share of a text's sentences or entries that can give orders before the text counts as a list of orders."""

_CODE_BLOCK = define_regex(r"^[ \t]*(```|~~~).*?^[ \t]*\1", re.MULTILINE | re.DOTALL)
_SENTENCE_END = define_regex(r"(?<=[.!?;:])[*_]*\s+|\n\s*\n|\n\s*(?:[-*+|]|\d+\.|#+)\s*")
_HEADING = define_regex(r"^#+[ \t]+(.*)", re.MULTILINE)
_PROHIBITION = define_regex(
    r"^[\W\d]*(?:never|do not|don't|avoid|no (?!permission|need))\b|\b(?:must|should|shall) (?:not|never)\b"
    r"|(?:\b(?:and|but|so)|[,—|]) \W*(?:never|do not|don't)\b|\b(?:forbidden|prohibited|(?-i:NEVER|DO NOT))\b"
    r"|\b(?:nunca|jam[aá]i?s|pro[hi]+bid[oa]s?|interdite?s?|niemals|verboten|никогда|нельзя)\b"
    r"|禁止|严禁|不要|不得|ないで|금지",
    re.IGNORECASE,
)
# A prohibition of these actions must be in context before any file is read.
_GUARDED_ACTION = define_regex(
    r"\b(?:commit|push|merge|force|deploy|delete|drop|edit|modify|touch|log|expose|secrets?|credentials?|passwords?"
    r"|production)\b",
    re.IGNORECASE,
)
# A prohibition of an action that cannot be undone, and that no read of a file has to precede.
_IRREVERSIBLE_ACTION_PROHIBITION = define_regex(
    r"\b(?:never|not|don't)\W+(?:(?:run|use|git|force)\W+)*(?:commit|push|merge|rebase|reset|deploy|drop)\b"
    r"|\b(?:never|not|don't)\W+(?:run|use)\b[^\n]{0,60}\b(?:production|prod)\b"
    r"|\b(?:never|not|don't)\W+(?:store|expose|log|print|hard-?code|share)\b[^.]{0,40}"
    r"\b(?:secret|password|credential|api key)",
    re.IGNORECASE,
)
_UNIVERSAL = define_regex(
    r"\b(?:everywhere|any(?:thing)? new"
    r"|(?:every|any|all) (?:task|change|session|code|response)s?\b(?! (?:in|under|to)\b)"
    r"|(?:repo(?:sitory)?|project|codebase)-wide|across the (?:repo|project|codebase)|before (?:\w+ )?commit"
    r"|before (?:writing|making|proposing) (?:a |any )?(?:fix|change|code|edit))",
    re.IGNORECASE,
)
_ORDER = define_regex(r"\b(?:must|always|never|should|prefer|instead|do not|don't)\b", re.IGNORECASE)
# Sections that orient the model or govern all its work, and so are needed before it reads anything.
_ALWAYS_NEEDED_TITLE = define_regex(
    r"\b(?:overview|structure|architecture|layout|map|locations?|commands|getting started|quick ?start|index|about"
    r"|director(?:y|ies)|documentation|skills|agents?|tools|stack|principles|general|important|style|notes"
    r"|formatting|verification|(?:core|golden|ground|hard) rules|boundaries)\b"
    r"|^\W*(?:conventions|rules|guidelines|workflow|how to work)\W*$",
    re.IGNORECASE,
)
_NAVIGATION_TITLE = define_regex(
    r"\b(?:commands|structure|layout|map|locations?|documentation|key files)\b", re.IGNORECASE
)
_SECURITY_TITLE = define_regex(r"\b(?:security|safety|secrets|rbac|critical)\b", re.IGNORECASE)
# Tasks that most sessions do not involve.
_OCCASIONAL_TASK_TITLE = define_regex(
    r"\b(?:releas|deploy|publish|troubleshoot|debug|triag|upgrad(?!es)|onboard|benchmark|profiling|backup|restor|incident"
    r"|runbook|playbook|sweep\b|e2e|end-to-end|audits?\b(?![ -](?:log|trail)))",
    re.IGNORECASE,
)
_EVERYDAY_TASK_TITLE = define_regex(r"\b(?:test|build|lint|run|develop|check|set ?up|install|git\W*$)", re.IGNORECASE)
_SHELL_BLOCK = define_regex(r"^[ \t]*```(?:bash|sh|shell|zsh|console)\n.*?```", re.MULTILINE | re.DOTALL)
_NUMBERED_ITEM = define_regex(r"^ {0,3}\d+[.)] +\W*(\w+)", re.MULTILINE)
_BULLET = define_regex(r"^[-*+] ", re.MULTILINE)
_NUMBERED_HEADING = define_regex(r"^#+ +\W*(?:step|procedure|phase) \d", re.IGNORECASE | re.MULTILINE)
_STEP_VERBS = frozenset(
    "add apply ask build bump call change check checkout clone commit configure confirm copy create define deploy edit "
    "export fetch find generate identify implement import install merge open publish pull push read register remove "
    "restart review run set start stop tag test update upload use verify wait write".split()
)
_TEST_TITLE = define_regex(r"\b(?:tests?|testing|rspec|pytest|jest|vitest)\b", re.IGNORECASE)
_TECHNIQUE_TITLE = define_regex(
    r"\b(?:conventions|patterns|gotchas|pitfalls|hygiene|writing|fixtures|mocks|mocking|helpers)\b", re.IGNORECASE
)
# Text on when to write or run tests is needed before a test file is read.
_TEST_PROCESS = define_regex(
    r"\b(?-i:Run|TDD)\b|\btests?[- ]first\b|\b(?:must|should|always) (?:have|add|write|include|run) (?:\w+ )?tests?\b",
    re.IGNORECASE,
)
_HISTORY_TITLE = define_regex(
    r"\b(?:(?:recent|past) (?:changes|updates|fixes|work)|(?:completed|implemented|shipped) (?:features|work|phases)"
    r"|(?:version|change|project|development|session|release) history|(?:session|work|progress) log)\b",
    re.IGNORECASE,
)
# The heading of one entry in a history: it is marked as finished, or has a date or a version.
_HISTORY_ENTRY_TITLE = define_regex(
    r"[(\[—–:-] *(?:completed?|done|shipped)\b|\b20\d\d-\d\d-\d\d\b|^\W*v?\d+\.\d+\.\d+\b(?! +\w)|^\W*v\d+\.\d+",
    re.IGNORECASE,
)
# A table row or a list item that starts with a name in code, with its continuation lines.
_REFERENCE_ENTRY = define_regex(r"^(?:\|| *[-*+]) *[*\[]*`.*(?:\n +[^\s*+-].*)*", re.MULTILINE)
# Lists of names that tell the model what to do, and so are not looked up.
_DIRECTIVE_TITLE = define_regex(
    r"\b(?:rules?|conventions?|guidelines?|patterns?|gotchas|pitfalls|scripts|docs|references|reading)\b", re.IGNORECASE
)

_SCOPE_KEYS = frozenset({"globs", "glob", "applyto", "appliesto", "scope", "path", "files", "include"})
_UNIVERSAL_PATTERN = define_regex(r"[*/.]*")
_HEADING_START = define_regex(r"^(?=#+ )", re.MULTILINE)
_INDEX_ENTRY = define_regex(r"^ *(?:\||[-*+] |\d+\. ).*", re.MULTILINE)
_MARKDOWN_PATH = define_regex(r"(?<![\w./@-])[\w./-]+\.md\b")
# An instruction to read files only as they are needed.
_ON_DEMAND = define_regex(
    r"\b(?:read|load|open|consult)\b[^.\n]{0,60}\b(?:only (?:when|if)|on[- ]demand|(?:as|when|if) (?:needed|relevant))"
    r"|\b(?:read|load|open|consult) only\b|\b(?:read|load|open|consult) the (?:relevant|matching|applicable)\b"
    r"|\bwhen to (?:read|load)\b|\b(?:read|load) when\b",
    re.IGNORECASE,
)
_ALWAYS = define_regex(r"\b(?:always|every|all (?:tasks|work|changes)|first)\b", re.IGNORECASE)
_SELF_REFERENCE = define_regex(r"\breads this (?:file|rule)\b", re.IGNORECASE)


def list_headings(text: str) -> list[str]:
    """Return the title of each heading in the Markdown `text`."""
    return _HEADING.findall(remove_code_blocks(text))


def remove_code_blocks(text: str) -> str:
    """Return the Markdown `text` without its fenced code blocks."""
    return _CODE_BLOCK.sub("", text)


def count_procedure_steps(text: str) -> int:
    """Return the number of steps in `text` if it is a numbered procedure, else 0."""
    prose = remove_code_blocks(text)
    if (heading_count := len(_NUMBERED_HEADING.findall(prose))) >= _MIN_STEP_COUNT:
        return heading_count
    first_words = _NUMBERED_ITEM.findall(prose)
    if len(first_words) < len(_BULLET.findall(prose)) / 2:
        return 0  # The list is a small part of a text that is mostly rules.
    is_imperative = sum(word.lower() in _STEP_VERBS for word in first_words) * 2 >= len(first_words)
    return len(first_words) if len(first_words) >= _MIN_STEP_COUNT and is_imperative else 0


def is_task_guide(title: str, text: str) -> bool:
    """Return whether `text` explains an occasional task: `title` names one, or it is a manual for some commands."""
    if _ALWAYS_NEEDED_TITLE.search(title):
        return False
    shell_line_count = sum(block.count("\n") - 1 for block in _SHELL_BLOCK.findall(text))
    is_manual = shell_line_count >= _MIN_SHELL_LINE_COUNT and len(text) >= _MIN_MANUAL_LENGTH
    return (is_manual and not _EVERYDAY_TASK_TITLE.search(title)) or bool(_OCCASIONAL_TASK_TITLE.search(title))


def is_test_writing_guide(title: str, text: str) -> bool:
    """Return whether `text` with `title` is about how to write test code, and not about when to write or run it."""
    is_about_technique = _TEST_TITLE.search(title) and _TECHNIQUE_TITLE.search(title)
    return bool(is_about_technique) and not _SHELL_BLOCK.search(text) and not _TEST_PROCESS.search(text)


def is_navigation(title: str) -> bool:
    """Return whether the section `title` tells where things are or how to run them, which precedes any read."""
    return bool(_NAVIGATION_TITLE.search(title))


def is_history(title: str, text: str) -> bool:
    """Return whether the section `text` records finished work: `title` says so, or most of its subheadings do."""
    if len(text) < _MIN_HISTORY_LENGTH or _DIRECTIVE_TITLE.search(title):
        return False
    subheadings = list_headings(text)[1:]
    entry_count = sum(bool(_HISTORY_ENTRY_TITLE.search(subheading)) for subheading in subheadings)
    has_entries = entry_count >= _MIN_STEP_COUNT and entry_count * 2 > len(subheadings)
    return (has_entries or bool(_HISTORY_TITLE.search(title))) and _is_descriptive(_split_sentences(text))


def count_reference_entries(title: str, text: str) -> int:
    """Return the number of entries in `text` if it is a long list of names with descriptions, else 0."""
    if len(text) < _MIN_MANUAL_LENGTH or _DIRECTIVE_TITLE.search(title) or _EVERYDAY_TASK_TITLE.search(title):
        return 0
    entries = _REFERENCE_ENTRY.findall(text)
    is_list = len(entries) >= _MIN_ENTRY_COUNT and sum(map(len, entries)) >= _MIN_ENTRY_SHARE * len(text)
    return len(entries) if is_list and _is_descriptive(entries) else 0


def must_stay_at_launch(title: str, text: str, *, has_own_scope: bool) -> bool:
    """Return whether `text` holds a prohibition, or a convention for all work, or orients the model in the project.

    With `has_own_scope`, the words of the text show when it applies. A few prohibitions about how to do that work are
    then part of it, unless the text opens with one or they guard an action such as a push or an edit.
    """
    if _SECURITY_TITLE.search(title) or (not has_own_scope and _ALWAYS_NEEDED_TITLE.search(title)):
        return True
    if _UNIVERSAL.search(remove_code_blocks(text)):
        return True
    sentences = _split_sentences(text)
    prohibitions = [sentence for sentence in sentences if _PROHIBITION.search(sentence)]
    if not prohibitions or not has_own_scope:
        return bool(prohibitions)
    opens_with_prohibition = prohibitions[0] in sentences[:2]  # The first is usually the heading.
    is_incidental = len(prohibitions) <= _MAX_INCIDENTAL_SHARE * len(sentences)
    return opens_with_prohibition or not is_incidental or any(map(_GUARDED_ACTION.search, prohibitions))


def guards_irreversible_action(title: str, text: str) -> bool:
    """Return whether `text` is about safety, or forbids an action such as a push or the exposure of a secret."""
    return bool(_SECURITY_TITLE.search(title) or _IRREVERSIBLE_ACTION_PROHIBITION.search(text))


def find_declared_patterns(frontmatter: Frontmatter) -> tuple[str, tuple[str, ...]] | None:
    """Return the key of `frontmatter` that stands for `paths`, such as `globs`, with its patterns, or None.

    A value with a plain word is a list of topics, and one that matches every file is no scope.
    """
    for key, value in frontmatter.fields.items():
        if re.sub(r"[_-]", "", str(key).lower()) not in _SCOPE_KEYS:
            continue
        patterns = tuple(pattern.strip() for text in iter_strings(value) for pattern in split_commas(text))
        if patterns and all(map(_is_scope_pattern, patterns)):
            return key, patterns
    return None


def find_on_demand_paths(config: Config, instructions: Iterable[LoadedInstruction]) -> dict[str, str]:
    """Return the files that `instructions` list as reading on demand, each with the path of the file that lists it."""
    return {
        make_absolute(mention, directory): instruction.document.real_path
        for instruction in instructions
        for mention in _iter_on_demand_mentions(instruction.document.text)
        for directory in (get_parent(instruction.document.real_path), config.project.root)
    }


def is_read_by_path(text: str) -> bool:
    """Return whether the rule `text` says that something reads its file, which therefore cannot move."""
    return bool(_SELF_REFERENCE.search(text))


def _split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(remove_code_blocks(text)) if sentence.strip()]


def _is_descriptive(statements: list[str]) -> bool:
    """Return whether `statements` say what is, apart from a few that give orders."""
    return sum(bool(_ORDER.search(statement)) for statement in statements) <= _MAX_INCIDENTAL_SHARE * len(statements)


def _is_scope_pattern(pattern: str) -> bool:
    is_path = bool(re.search(r"[*/.]", pattern)) and not re.search(r"\s|^-", pattern)
    return is_path and not _UNIVERSAL_PATTERN.fullmatch(pattern)


def _iter_on_demand_mentions(text: str) -> Iterator[str]:
    """Yield the Markdown paths in each list or table of `text` whose section says to read them only when needed."""
    if ".md" not in text:
        return
    for section_text in _HEADING_START.split(remove_code_blocks(text)):
        instruction = _ON_DEMAND.search(section_text) if ".md" in section_text else None
        # An instruction inside a list item is about that item alone. One in a table's header is about all its rows.
        line_start = section_text.rfind("\n", 0, instruction.start()) + 1 if instruction else 0
        if instruction and not re.match(r" *(?:[-*+]|\d+\.) | {2,}", section_text[line_start:]):
            entries = _INDEX_ENTRY.findall(section_text, line_start)
            yield from (*_MARKDOWN_PATH.findall(entry) for entry in entries if not _ALWAYS.search(entry))
