"""What the names, the scopes and the verbs of two descriptions say: that they are one task, or that they differ."""

from ctxbench.checks.similarity.descriptions import ParsedDescription, contains_name_reference
from ctxbench.checks.similarity.words import (
    ACTION_KEYS,
    DOCUMENT_KEYS,
    NAME_MODIFIER_KEYS,
    VAGUE_KEYS,
    WRITING_KEYS,
    extract_keys,
)
from ctxbench.core.regexes import define_regex

MIN_SUMMARY_WORD_COUNT = 4
"""A shorter description, such as "Run the tests", is contained in those of many other tasks."""

_WILDCARD = define_regex(r"[*?\[{]")
_SUFFIX = define_regex(r"\.\w+$")


def has_same_purpose(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether `first` and `second` each offer all that the other is named for, like docs and update-docs."""
    first_purpose, second_purpose = _get_purpose_keys(first), _get_purpose_keys(second)
    if not (first_purpose & second_purpose) - VAGUE_KEYS:
        return False
    if first_purpose != second_purpose and has_equivalent_names(first, second):
        return all(_get_main_actions(description) <= WRITING_KEYS for description in (first, second))
    if first_purpose - second_purpose and second_purpose - first_purpose:
        return False  # Parts of one task, such as spec-plan and spec-tickets, often mention each other's subjects.
    if not (_uses_name_words(first, second) or _uses_name_words(second, first)):
        return False  # Vague words can be all that distinguishes two names, as in analyze-code and analyze-issue.
    return _offers_purpose(second, first_purpose) and _offers_purpose(first, second_purpose)


def has_equivalent_names(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether the names of `first` and `second` differ only in modifiers, or in how a document is written."""
    first_purpose, second_purpose = _get_purpose_keys(first), _get_purpose_keys(second)
    ignored_keys = WRITING_KEYS if first_purpose & DOCUMENT_KEYS else frozenset()
    return first_purpose ^ second_purpose <= ignored_keys


def is_summary(description: ParsedDescription, other: ParsedDescription) -> bool:
    """Return whether `description` starts like `other` and adds no word to it, as a command for a skill often does."""
    if description.words[0].key != other.words[0].key or not _get_shared_name_keys(description, other):
        return False
    keys = description.counts.keys() - VAGUE_KEYS
    return (
        len(keys) >= MIN_SUMMARY_WORD_COUNT
        and keys <= other.counts.keys()
        and not is_specialization(other, description)
    )


def has_different_action(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether `first` and `second` do different things to one subject, like add-model and validate-model."""
    shared_name_keys = _get_shared_name_keys(first, second)  # In review-plan and execute-plan, "plan" is no action.
    first_actions = _get_main_actions(first) - shared_name_keys
    second_actions = _get_main_actions(second) - shared_name_keys
    if not (shared_name_keys and first_actions and second_actions):
        return False
    is_first_exclusive = first_actions.isdisjoint(_get_offered_actions(second))
    return is_first_exclusive or second_actions.isdisjoint(_get_offered_actions(first))


def has_different_subject(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether `first` and `second` each have a subject of their own, given related names or product names."""
    first_subjects, second_subjects = _get_exclusive_subjects(first, second), _get_exclusive_subjects(second, first)
    if first_subjects and second_subjects and _get_shared_name_keys(first, second):
        return True
    return _has_proper_noun(first, first_subjects) and _has_proper_noun(second, second_subjects)


def is_specialization(description: ParsedDescription, other: ParsedDescription) -> bool:
    """Return whether `description` extends the name of `other` by a word that only it uses, as sync-status does."""
    name_keys = [word.key for word in description.name_words]
    other_name_keys = [word.key for word in other.name_words]
    if not other_name_keys or name_keys[: len(other_name_keys)] != other_name_keys:
        return False
    added_keys = _get_purpose_keys(description) - other.counts.keys()
    return any(description.counts[key] > 1 for key in added_keys)


def has_related_names(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether the names of `first` and `second` start alike, as those of one task's parts do."""
    if not first.name_words or not second.name_words:
        return False
    return first.name_words[0].key == second.name_words[0].key


def has_cross_reference(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether `first` or `second` names the other, which means that their author has told them apart.

    Between names for one subject only an exclusion counts, because a command often names the skill that it runs.
    """
    if first.entry.unqualified_name == second.entry.unqualified_name:
        return False
    has_same_subject = _get_purpose_keys(first) ^ _get_purpose_keys(second) <= ACTION_KEYS
    for description, other in ((first, second), (second, first)):
        text = description.exclusions if has_same_subject else description.entry.description
        if contains_name_reference(text, other.entry.unqualified_name):
            return True
    return False


def has_disjoint_scopes(first: ParsedDescription, second: ParsedDescription) -> bool:
    """Return whether two descriptions apply to different parts of the repository."""
    first_patterns = [pattern for pattern in first.entry.paths if not pattern.startswith("!")]
    second_patterns = [pattern for pattern in second.entry.paths if not pattern.startswith("!")]
    pattern_pairs = [(left, right) for left in first_patterns for right in second_patterns]
    if pattern_pairs and all(_is_disjoint_pattern(left, right) for left, right in pattern_pairs):
        return True
    # Entries such as frontend:test and backend:test are disjoint if each mentions only its own prefix.
    has_same_name = first.entry.unqualified_name == second.entry.unqualified_name
    return has_same_name and _has_exclusive_prefix(first, second) and _has_exclusive_prefix(second, first)


def _is_disjoint_pattern(first: str, second: str) -> bool:
    """Return whether two glob patterns select different directories or different file suffixes."""
    first_prefix, second_prefix = (_WILDCARD.split(pattern.lstrip("/").lower())[0] for pattern in (first, second))
    if not first_prefix.startswith(second_prefix) and not second_prefix.startswith(first_prefix):
        return True
    suffixes = {match[0] for pattern in (first, second) if (match := _SUFFIX.search(pattern.lower()))}
    return len(suffixes) == 2


def _has_exclusive_prefix(description: ParsedDescription, other: ParsedDescription) -> bool:
    """Return whether `description` uses a word of its own prefix that `other` does not use."""
    exclusive_keys = description.counts.keys() - other.counts.keys() - VAGUE_KEYS
    return not exclusive_keys.isdisjoint(extract_keys(description.entry.prefix))


def _get_purpose_keys(description: ParsedDescription) -> set[str]:
    """Return the keys that state the task in the name of `description`."""
    keys = description.name_keys - (VAGUE_KEYS - ACTION_KEYS) - NAME_MODIFIER_KEYS
    # "Skill" is the subject of create-skill, but only a suffix in invoice-skill.
    return keys - {"skill"} if keys - {"skill"} - ACTION_KEYS else keys


def _uses_name_words(description: ParsedDescription, other: ParsedDescription) -> bool:
    return other.name_keys - NAME_MODIFIER_KEYS <= description.counts.keys()


def _offers_purpose(description: ParsedDescription, purpose_keys: set[str]) -> bool:
    offers_actions = purpose_keys & ACTION_KEYS <= _get_offered_actions(description)
    return offers_actions and purpose_keys <= description.counts.keys()


def _get_shared_name_keys(first: ParsedDescription, second: ParsedDescription) -> set[str]:
    return (first.name_keys & second.name_keys) - VAGUE_KEYS


def _get_main_actions(description: ParsedDescription) -> set[str]:
    """Return the actions in the name and in the first word of `description`."""
    return {word.key for word in (*description.name_words, *description.words[:1])} & ACTION_KEYS


def _get_offered_actions(description: ParsedDescription) -> set[str]:
    """Return the main actions of `description`, and the first key of each of its phrases."""
    return _get_main_actions(description) | {phrase.words[0].key for phrase in description.phrases}


def _get_exclusive_subjects(description: ParsedDescription, other: ParsedDescription) -> set[str]:
    """Return the keys of the name that `description` repeats in its text, and that `other` does not use."""
    name_keys = description.name_keys
    name_parts = tuple(word.text.lower() for word in description.name_words)
    repeated_keys = {
        word.key for word in description.words if word.key in name_keys or _is_name_fragment(word.text, name_parts)
    }
    return repeated_keys - other.counts.keys() - VAGUE_KEYS - ACTION_KEYS


def _is_name_fragment(word: str, name_parts: tuple[str, ...]) -> bool:
    """Return whether the capitalized `word` starts or ends one of `name_parts`, as Node does nodejs."""
    lower_word = word.lower()
    if word == lower_word or len(word) <= 2:
        return False
    return any(part.startswith(lower_word) or part.endswith(lower_word) for part in name_parts)


def _has_proper_noun(description: ParsedDescription, keys: set[str]) -> bool:
    """Return whether `description` never writes one of `keys` in lower case."""
    return bool(keys - {word.key for word in description.words if word.text.islower()})
