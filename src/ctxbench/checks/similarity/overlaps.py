"""Overlapping descriptions, weaknesses of single descriptions, and the ranking of descriptions for a request."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence, Set
from functools import cached_property, lru_cache
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.checks.similarity.descriptions import (
    ListingEntry,
    ParsedDescription,
    Phrase,
    WordWeights,
    compute_cosine_similarity,
    contains_name_reference,
    find_candidate_pairs,
    parse_description,
    shorten_names,
)
from ctxbench.checks.similarity.distinctions import has_disjoint_scopes
from ctxbench.checks.similarity.scoring import NEAR_COPY_SIMILARITY, PairScore, score_pair
from ctxbench.checks.similarity.words import VAGUE_KEYS, get_spellings, tokenize
from ctxbench.claude.skills.listing import get_description_limit, get_full_description
from ctxbench.claude.skills.skill import Skill, SkillKind
from ctxbench.core.codes.history import DescriptionsOverlap, NameClash, NamesAnother, NoTrigger
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import collapse_whitespace
lazy from ctxbench.checks.skills.inventory import SkillInventory
lazy from ctxbench.checks.skills.states import SkillEntry
lazy from ctxbench.claude.subagents.catalog import SubagentCatalog

type TextSpans = tuple[tuple[int, int], ...]

MAX_SHARED_WORD_COUNT = 8
MAX_MESSAGE_WORD_COUNT = 3
QUOTABLE_WORD_COUNTS = range(2, 6)

# The value of a word of a request, by where a description has it.
NAME_MATCH_VALUE = 1.0
TRIGGER_MATCH_VALUE = 0.85
TEXT_MATCH_VALUE = 0.65
EXCLUSION_MATCH_VALUE = -0.5
UNKNOWN_WORD_FACTOR = 0.35
"""A word that no description has lowers every score, but by less than its rarity implies."""
MIN_MATCH_SCORE = 0.12
CLOSE_SCORE_RATIO = 0.8
MAX_MATCH_COUNT = 8

_NAME = define_regex(r"\w[\w-]*")
_SEPARATORS = define_regex(r"[\W_]+")
# Triggers are recognized only in English, so a description in another language is not reported for lacking one.
_ENGLISH_WORD = define_regex(r"\b(?:the|and|with|for|from|this|that|of|to)\b", re.IGNORECASE)
_MAX_TERSE_WORD_COUNT = 3


class Overlap(Struct, frozen=True):
    """Two descriptions that claim the same requests, with nothing that distinguishes them."""

    first: ListingEntry
    second: ListingEntry
    score: float
    shared_words: tuple[str, ...]
    requests: tuple[str, ...]
    shared_spans: tuple[TextSpans, TextSpans]
    """The offsets of the shared words in each description."""
    distinction: Diagnostic
    """A suggestion for distinguishing the two."""

    @property
    def advice(self) -> str:
        """The text of `distinction`."""
        return self.distinction.message

    @property
    def diagnostic(self) -> Diagnostic:
        """The finding for this overlap, located at `first`."""
        template = DescriptionsOverlap.SHARED_REQUEST if self.requests else DescriptionsOverlap.SHARED_WORDS
        return template.create(
            self.first.source,
            first=self.first.name,
            second=self.second.name,
            request=self.requests[0] if self.requests else None,
            words=self.shared_words[:MAX_MESSAGE_WORD_COUNT],
            advice=self.distinction,
        )


class DescriptionNote(Struct, frozen=True):
    """A weakness of the name or the description of `entry`."""

    entry: ListingEntry
    reason: Diagnostic


class RequestMatch(Struct, frozen=True):
    """An entry that the model might choose for a request."""

    entry: ListingEntry
    score: float
    """The weighted fraction of the request that the description covers."""
    words: tuple[str, ...]
    is_close: bool
    """Whether this is one of several matches whose scores are near the best."""


class SkillOverlaps:
    """The overlaps and description notes among the skills of `inventory` that can be listed at the same time."""

    def __init__(self, inventory: SkillInventory) -> None:
        self._skills = inventory.listable_skills
        description_limit = get_description_limit(inventory.config)
        self._entries = [_build_skill_entry(skill, description_limit) for skill in self._skills]

    @cached_property
    def pairs(self) -> list[Overlap]:
        """The overlaps, strongest first. A skill that has only a title claims no request, and is not compared."""
        title_only_names = {skill.name for skill in self._skills if _has_only_title(skill)}
        return find_overlaps([entry for entry in self._entries if entry.name not in title_only_names])

    @cached_property
    def notes(self) -> list[DescriptionNote]:
        """The notes. A command, which is typed, and a skill without any description do not need a trigger."""
        exempt_names = {
            skill.name for skill in self._skills if skill.kind is SkillKind.COMMAND or not skill.has_description
        }
        notes = check_descriptions(self._entries)
        return [note for note in notes if note.entry.name not in exempt_names or note.reason.code != NoTrigger.code]

    def get_overlaps(self, entry: SkillEntry) -> list[Overlap]:
        """Return the overlaps that involve `entry`."""
        return self._pairs_by_name.get(entry.name, []) if entry.listable_skill else []

    def get_notes(self, entry: SkillEntry) -> list[Diagnostic]:
        """Return the notes about `entry`."""
        return [note.reason for note in self.notes if entry.listable_skill and note.entry.name == entry.name]

    def rank(self, request: str, dropped_names: Collection[str] = ()) -> list[RequestMatch]:
        """Return the skills that match `request`. Those in `dropped_names` are listed, and match, by name alone."""
        entries = [replace(entry, description="") if entry.name in dropped_names else entry for entry in self._entries]
        return rank_request(request, entries)

    @cached_property
    def _pairs_by_name(self) -> dict[str, list[Overlap]]:
        pairs_by_name: dict[str, list[Overlap]] = {}
        for pair in self.pairs:
            for entry in (pair.first, pair.second):
                pairs_by_name.setdefault(entry.name, []).append(pair)
        return pairs_by_name


def check_listing_descriptions(inventory: SkillInventory, catalog: SubagentCatalog) -> Iterator[Diagnostic]:
    """Yield the overlaps and the notes for the skills of `inventory` and for the subagents of `catalog`."""
    skills = SkillOverlaps(inventory)
    subagent_entries = get_subagent_listing_entries(catalog)
    yield from (overlap.diagnostic for overlap in (*skills.pairs, *find_overlaps(subagent_entries)))
    yield from (note.reason for note in (*skills.notes, *check_descriptions(subagent_entries)))


def get_subagent_listing_entries(catalog: SubagentCatalog) -> list[ListingEntry]:
    """Return the listed custom subagents. ctxbench does not have the real descriptions of the built-in ones."""
    return [
        ListingEntry(subagent.name, subagent.description, source=subagent.locate_key("description"))
        for subagent in catalog.listed
        if not subagent.is_built_in
    ]


def find_overlaps(entries: Sequence[ListingEntry]) -> list[Overlap]:
    """Return the overlaps among `entries`, which are listed together, strongest first."""
    groups_by_content: defaultdict[tuple[str, tuple[str, ...]], list[ParsedDescription]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: (entry.distinctive_name, entry.name)):
        text = collapse_whitespace(entry.description) or entry.distinctive_name
        groups_by_content[text, entry.paths].append(parse_description(entry))
    groups = list(groups_by_content.values())
    weights = WordWeights([group[0] for group in groups])
    overlaps = []
    for first, second, similarity in _iter_candidate_pairs(groups, weights):
        if pair_score := score_pair(first, second, similarity, weights):
            overlaps.append(_build_overlap(first, second, pair_score, weights))
    return sorted(overlaps, key=lambda overlap: (-overlap.score, overlap.first.name, overlap.second.name))


def check_descriptions(entries: Sequence[ListingEntry]) -> list[DescriptionNote]:
    """Return a note for each of `entries` that has a clashing name, lacks a trigger, or names another entry."""
    entries_by_name = {entry.unqualified_name.lower(): entry for entry in entries}
    notes = list(_check_name_clashes(entries))
    for entry in entries:
        description = parse_description(entry)
        notes += _check_trigger(description)
        notes += _check_name_references(description, entries_by_name)
    return notes


def rank_request(request: str, entries: Sequence[ListingEntry]) -> list[RequestMatch]:
    """Return the `entries` that match `request`, best first. This is a lexical estimate of the model's choice."""
    descriptions, weights = _index_entries(tuple(entries))
    words = tokenize(request)
    if not words:
        return []
    request_weights = {}
    for word in words:
        is_known = any(word.key in description.counts for description in descriptions)
        request_weights[word.key] = weights.get_weight(word.key) * (1 if is_known else UNKNOWN_WORD_FACTOR)
    scored = [(_score_request(request, request_weights, description), description) for description in descriptions]
    ranked = sorted((pair for pair in scored if pair[0] >= MIN_MATCH_SCORE), key=lambda pair: -pair[0])[
        :MAX_MATCH_COUNT
    ]
    scores = [score for score, _ in ranked]
    close_count = sum(score >= CLOSE_SCORE_RATIO * scores[0] for score in scores)
    return [
        RequestMatch(
            entry=description.entry,
            score=round(score, 2),
            words=tuple(get_spellings(word for word in words if word.key in description.counts)),
            is_close=close_count > 1 and index < close_count,
        )
        for index, (score, description) in enumerate(ranked)
    ]


def _build_skill_entry(skill: Skill, description_limit: int) -> ListingEntry:
    is_name_only = skill.override_value == "name-only"
    description = "" if is_name_only else collapse_whitespace(get_full_description(skill)[:description_limit])
    paths = (f"{skill.qualifier}/**",) if skill.is_nested else skill.patterns
    return ListingEntry(skill.name, description, paths, skill.locate_key("description"))


def _has_only_title(skill: Skill) -> bool:
    """Return whether the listing describes `skill` by the heading of its body, or by a placeholder for an empty one."""
    body = skill.frontmatter.body.lstrip()
    return not skill.has_description and not skill.when_to_use and (not body or body.startswith("#"))


def _iter_candidate_pairs(
    groups: list[list[ParsedDescription]], weights: WordWeights
) -> Iterator[tuple[ParsedDescription, ParsedDescription, float]]:
    """Yield the pairs to score, with their similarity. Each of `groups` holds identical descriptions.

    Only the first of a group is paired with the others, so that ten copies give 9 findings instead of 45.
    """
    vectors = [weights.build_vector(group[0]) for group in groups]
    for first_index, second_index in find_candidate_pairs(vectors):
        similarity = compute_cosine_similarity(vectors[first_index], vectors[second_index])
        yield groups[first_index][0], groups[second_index][0], similarity
    for original, *copies in groups:
        for copy in copies:
            yield original, copy, 1.0


def _build_overlap(
    first: ParsedDescription, second: ParsedDescription, pair_score: PairScore, weights: WordWeights
) -> Overlap:
    shared_keys = first.counts.keys() & second.counts.keys()
    if pair_score.similarity >= NEAR_COPY_SIMILARITY:
        distinction = DescriptionsOverlap.NO_DISTINCTION.create()
    else:
        distinction = _suggest_distinction(first, second, weights)
        shared_keys = (shared_keys - VAGUE_KEYS) or shared_keys
    return Overlap(
        first=first.entry,
        second=second.entry,
        score=round(pair_score.similarity, 2),
        shared_words=_select_heaviest_words(first, shared_keys, weights),
        requests=pair_score.requests,
        shared_spans=(_find_spans(first, shared_keys), _find_spans(second, shared_keys)),
        distinction=distinction,
    )


def _find_spans(description: ParsedDescription, keys: Set[str]) -> TextSpans:
    return tuple((word.start, word.end) for word in description.words if word.key in keys)


def _select_heaviest_words(description: ParsedDescription, keys: Set[str], weights: WordWeights) -> tuple[str, ...]:
    """Return the spellings of the heaviest of `keys`, in the order of `description`."""
    ranked_keys = sorted(keys, key=lambda key: (-weights.get_weight(key) * description.counts[key], key))
    selected_keys = ranked_keys[:MAX_SHARED_WORD_COUNT]
    words = description.words + description.name_words
    return tuple(get_spellings(word for word in words if word.key in selected_keys))


def _suggest_distinction(first: ParsedDescription, second: ParsedDescription, weights: WordWeights) -> Diagnostic:
    """Return advice that quotes what only one of the two descriptions says."""
    first_phrase = _find_distinctive_phrase(first, second, weights)
    second_phrase = _find_distinctive_phrase(second, first, weights)
    first_name, second_name = shorten_names(first.entry, second.entry)
    if first_phrase and second_phrase:
        return DescriptionsOverlap.TWO_DISTINCTIONS.create(
            name=second_name, phrase=second_phrase, other_name=first_name, other_phrase=first_phrase
        )
    if first_phrase:
        return DescriptionsOverlap.ONE_DISTINCTION.create(name=first_name, phrase=first_phrase)
    if second_phrase:
        return DescriptionsOverlap.ONE_DISTINCTION.create(name=second_name, phrase=second_phrase)
    return DescriptionsOverlap.NO_DISTINCTION.create()


def _find_distinctive_phrase(
    description: ParsedDescription, other: ParsedDescription, weights: WordWeights
) -> str | None:
    """Return the phrase of `description` that differs most from `other`, preferring short phrases and triggers."""
    exclusive_keys = description.counts.keys() - other.counts.keys() - VAGUE_KEYS

    def rank_phrase(phrase: Phrase) -> tuple[bool, bool, float]:
        exclusive_weight = fsum(
            weights.get_weight(key) * description.counts[key] for key in phrase.keys & exclusive_keys
        )
        shared_weight = weights.sum_weights(phrase.keys & other.counts.keys())
        return len(phrase.words) in QUOTABLE_WORD_COUNTS, phrase.is_trigger, exclusive_weight - shared_weight

    candidates = [phrase for phrase in description.phrases if phrase.keys & exclusive_keys]
    return max(candidates, key=rank_phrase).text if candidates else None


def _check_name_clashes(entries: Sequence[ListingEntry]) -> Iterator[DescriptionNote]:
    """Yield a note for each entry whose name differs from an earlier one only in prefix, case or separators."""
    groups: defaultdict[str, list[ListingEntry]] = defaultdict(list)
    for entry in entries:
        groups[_SEPARATORS.sub("", entry.unqualified_name).casefold()].append(entry)
    for first, *others in groups.values():
        for entry in others:
            if not has_disjoint_scopes(parse_description(first), parse_description(entry)):
                reason = NameClash.SIMILAR_NAMES.create(
                    entry.source, name=entry.name, other_name=first.name, unqualified_name=entry.unqualified_name
                )
                yield DescriptionNote(entry, reason)


def _check_trigger(description: ParsedDescription) -> Iterator[DescriptionNote]:
    entry = description.entry
    text = entry.description
    is_english = _ENGLISH_WORD.search(text) or (text.isascii() and len(text.split()) <= _MAX_TERSE_WORD_COUNT)
    if text and is_english and not description.has_trigger:
        yield DescriptionNote(entry, NoTrigger.MISSING.create(entry.source, name=entry.name))


def _check_name_references(
    description: ParsedDescription, entries_by_name: dict[str, ListingEntry]
) -> Iterator[DescriptionNote]:
    """Yield a note for each other entry that `description` names outside an exclusion, which attracts its requests."""
    entry = description.entry
    for name in dict.fromkeys(_NAME.findall(description.claims.lower())):
        other = entries_by_name.get(name)
        if other and name not in entry.unqualified_name.lower() and contains_name_reference(description.claims, name):
            reason = NamesAnother.REFERENCE.create(entry.source, name=entry.name, other_name=other.name)
            yield DescriptionNote(entry, reason)


@lru_cache(maxsize=2)
def _index_entries(entries: tuple[ListingEntry, ...]) -> tuple[list[ParsedDescription], WordWeights]:
    """Return the parsed `entries` and their weights. They are cached, because the workbench ranks on each key press."""
    descriptions = [parse_description(entry) for entry in entries]
    return descriptions, WordWeights(descriptions)


def _score_request(request: str, request_weights: dict[str, float], description: ParsedDescription) -> float:
    """Return the weighted fraction of `request` that `description` covers, or 1 if the request names its entry."""
    if contains_name_reference(request, description.entry.unqualified_name):
        return 1.0
    matched_weight = sum(weight * _get_match_value(key, description) for key, weight in request_weights.items())
    return matched_weight / sum(request_weights.values())


def _get_match_value(key: str, description: ParsedDescription) -> float:
    if key not in description.counts:
        return EXCLUSION_MATCH_VALUE if key in description.excluded_keys else 0
    if key in description.name_keys:
        return NAME_MATCH_VALUE
    is_in_trigger = any(phrase.is_trigger and key in phrase.keys for phrase in description.phrases)
    return TRIGGER_MATCH_VALUE if is_in_trigger else TEXT_MATCH_VALUE
