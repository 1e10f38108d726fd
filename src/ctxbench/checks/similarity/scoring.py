"""Scoring a pair of descriptions by the evidence that they claim the same requests."""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.checks.similarity.descriptions import ParsedDescription, Phrase, WordWeights
from ctxbench.checks.similarity.distinctions import (
    has_cross_reference,
    has_different_action,
    has_different_subject,
    has_disjoint_scopes,
    has_equivalent_names,
    has_related_names,
    has_same_purpose,
    is_specialization,
    is_summary,
)
from ctxbench.checks.similarity.words import VAGUE_KEYS

# The cosine similarity that each kind of evidence needs.
MIN_EQUIVALENT_NAME_SIMILARITY = 0.15
MIN_PURPOSE_SIMILARITY = 0.3
MIN_REQUEST_SIMILARITY = 0.28
NEAR_COPY_SIMILARITY = 0.8

# Increments of MIN_REQUEST_SIMILARITY, for pairs whose shared phrases are weaker evidence.
RELATED_NAME_MARGIN = 0.12
"""Parts of one task, such as jira-label and jira-triage, share their vocabulary."""
NO_TRIGGER_MARGIN = 0.35
"""A description without a trigger may say how the skill works rather than when to use it."""

# A phrase is repeated if the other description has these fractions of its weight: in total, and within one phrase.
MIN_COVERED_FRACTION = 0.85
MIN_PHRASE_FRACTION = 0.6
MIN_REQUEST_WEIGHT = 0.8


class PairScore(Struct, frozen=True):
    """The evidence that two descriptions overlap."""

    similarity: float
    requests: tuple[str, ...]
    """The phrases that both descriptions claim, heaviest first."""


def score_pair(
    first: ParsedDescription, second: ParsedDescription, similarity: float, weights: WordWeights
) -> PairScore | None:
    """Return the evidence that `first` and `second`, with the cosine `similarity`, overlap, or None if they do not."""
    if similarity < MIN_EQUIVALENT_NAME_SIMILARITY or not first.words or not second.words:
        return None
    if has_disjoint_scopes(first, second) or has_different_subject(first, second) or has_cross_reference(first, second):
        return None
    if {word.key for word in first.words} == {word.key for word in second.words}:
        similarity = max(similarity, NEAR_COPY_SIMILARITY)  # Only the names differ.
    is_same_purpose = has_same_purpose(first, second) or is_summary(first, second) or is_summary(second, first)
    is_specialized = is_specialization(first, second) or is_specialization(second, first)
    if not is_same_purpose and (is_specialized or has_different_action(first, second)):
        return None
    requests = _find_shared_requests(first, second, weights)
    if is_same_purpose:
        min_similarity = (
            MIN_EQUIVALENT_NAME_SIMILARITY if has_equivalent_names(first, second) else MIN_PURPOSE_SIMILARITY
        )
    else:
        min_similarity = _get_min_request_similarity(first, second) if requests else NEAR_COPY_SIMILARITY
    return PairScore(similarity, requests) if similarity >= min_similarity else None


def _get_min_request_similarity(first: ParsedDescription, second: ParsedDescription) -> float:
    """Return the similarity from which a request that `first` and `second` share makes them overlap."""
    min_similarity = MIN_REQUEST_SIMILARITY
    if has_related_names(first, second):
        min_similarity += RELATED_NAME_MARGIN
    if not first.has_trigger or not second.has_trigger:
        min_similarity += NO_TRIGGER_MARGIN
    return min_similarity


def _find_shared_requests(first: ParsedDescription, second: ParsedDescription, weights: WordWeights) -> tuple[str, ...]:
    """Return the requests that `first` and `second` claim, heaviest first, except those that repeat a heavier one."""
    phrases = [*_iter_covered_requests(first, second, weights), *_iter_covered_requests(second, first, weights)]
    requests: list[str] = []
    seen_keys: set[str] = set()
    for phrase in sorted(phrases, key=lambda phrase: -weights.sum_weights(phrase.keys)):
        if weights.sum_weights(phrase.keys - seen_keys) >= MIN_REQUEST_WEIGHT:
            requests.append(phrase.text)
            seen_keys |= phrase.keys
    return tuple(requests)


def _iter_covered_requests(
    description: ParsedDescription, other: ParsedDescription, weights: WordWeights
) -> Iterator[Phrase]:
    """Yield the requests of `description` that `other` also claims and does not exclude."""
    other_name_keys = other.name_keys
    for phrase in description.requests:
        shared_keys = other.counts.keys() & phrase.keys
        if not shared_keys:
            continue
        phrase_weight = weights.sum_weights(phrase.keys)
        if weights.sum_weights(shared_keys) < MIN_COVERED_FRACTION * phrase_weight:
            continue
        specific_keys = shared_keys - VAGUE_KEYS
        is_specific = len(specific_keys) > 1 or (len(phrase.keys) > 1 and specific_keys <= other_name_keys)
        # Words that are scattered over the other description do not form the same request there.
        intersections = {phrase.keys & other_phrase.keys for other_phrase in other.phrases}
        best_weight = max(weights.sum_weights(keys | (phrase.keys & other_name_keys)) for keys in intersections)
        is_excluded = specific_keys <= other.excluded_keys
        if is_specific and best_weight >= MIN_PHRASE_FRACTION * phrase_weight and not is_excluded:
            yield phrase
