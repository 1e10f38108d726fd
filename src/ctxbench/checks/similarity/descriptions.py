"""Parsing a description into the requests that it claims and excludes, and weighting its words by their rarity."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from math import fsum, hypot, log

from msgspec import Struct

from ctxbench.checks.similarity.words import ACTION_KEYS, VAGUE_KEYS, Word, extract_keys, tokenize
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.regexes import define_regex

type Vector = dict[str, float]

MAX_SHORT_NAME_LENGTH = 24
MAX_DESCRIPTION_LENGTH = 2000
"""Only the description of a subagent can be longer, and the rest of it is then examples."""

BACKGROUND_DESCRIPTION_COUNT = 20
"""Unrelated descriptions that are added to the count, because in a small set every shared word would look common."""
VAGUE_WEIGHT = 0.3
ACTION_WEIGHT = 0.7

# These limits keep `find_candidate_pairs` linear in the number of descriptions, even if they are all alike.
MAX_NEIGHBOR_COUNT = 6
MAX_LOOKUP_WORD_COUNT = 16
MAX_POSTING_COUNT = 24

_REFERENCE_PREFIX = define_regex(r"(?:`|(?:^|[\s(])/|\b(?:use|see|prefer) )$")
_EXAMPLES = define_regex(r"(?:\bexamples?:\s{0,8})?<example>", re.IGNORECASE)
_SENTENCE_END = define_regex(r"[.!?](?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)[\"”)]?(?:\s+|$)|\n\s*\n|[。！？]")
# The start of a clause that excludes requests, or redirects them to another skill or subagent.
_EXCLUSION = define_regex(
    r"\b(?:when not\b|(?:do not|don['’]t|never|not to be|should not be) (?:use|trigger|invoke|load|call|activate)"
    r"|not (?:for|when|intended|meant|suitable)\b|(?:does not|doesn['’]t) (?:cover|handle|apply)|unless\b"
    r"|except (?:for|when)\b)"
    r"|^(?:skip (?:for|when|if|this)|skip:|avoid (?:for|when|using)|excludes\b|unlike\b"
    r"|(?!use\b)(?=.{0,200}?\b(?:use|see|prefer|load)\b.{1,80}?\binstead\b(?! of))"
    r"|for .{1,200}?[,:] (?:also )?(?:use|see|prefer|load) (?!this\b|it\b)"
    r"|see also|also (?:load|use|see) (?!when|for))",
    re.IGNORECASE,
)
# A sentence about arguments, which related skills word alike and no request does.
_USAGE = define_regex(r"(?:optionally )?pass (?:an?|the|in)\b|usage:|arguments?(?::| is | are )", re.IGNORECASE)
_TRIGGER = define_regex(
    r"\b(?:when(?:ever)?\b|(?:use[ds]?|useful|apply|applies|load|read|run|call)(?: \w+){0,3} "
    r"(?:for|to|if|after|before|on|during|while|any|as)\b|trigger|invoke|activate|proactively\b|if (?:the|you|a)\b)",
    re.IGNORECASE,
)
# The rest of the phrase after one of these words is what the skill does not do.
_NEGATION = define_regex(r"(?<![\w-])(?:no|never|without)\s", re.IGNORECASE)
_METHOD_PREFIX = define_regex(r"\swith\s", re.IGNORECASE)
_PHRASE = define_regex(r"(?:[^\s,;:()\"“”、，]++|(?!\s(?:or|and|when|including|with|using|via)\s|\s[-–—]\s)[^\S\n])++")


class ListingEntry(Struct, frozen=True):
    """What the model knows about a skill or a subagent when it chooses one."""

    name: str
    description: str
    paths: tuple[str, ...] = ()
    source: SourceLocation | None = None

    @property
    def prefix(self) -> str:
        """The plugin or the directory in `name`, or ""."""
        return self.name.rpartition(":")[0]

    @property
    def unqualified_name(self) -> str:
        """The name without `prefix`."""
        return self.name.rpartition(":")[2]

    @property
    def distinctive_name(self) -> str:
        """The unqualified name without a repetition of `prefix`: `reviewer` for `kit:kit-reviewer`."""
        return self.unqualified_name.removeprefix(f"{self.prefix}-")


class Phrase(Struct, frozen=True):
    """One purpose that a description states."""

    text: str
    words: tuple[Word, ...]
    keys: frozenset[str]
    is_trigger: bool
    """Whether the phrase says when to use the skill."""
    is_method: bool
    """Whether the phrase says how the work is done, which is not what a user requests."""


class ParsedDescription(Struct, frozen=True):
    """The words and phrases of the name and the description of `entry`."""

    entry: ListingEntry
    name_words: tuple[Word, ...]
    words: tuple[Word, ...]
    """The words of `claims`, with their offsets in the description."""
    counts: dict[str, int]
    """The number of occurrences of each key in `name_words` and `words`."""
    claims: str
    """The description without its exclusions and examples."""
    exclusions: str
    """The clauses that exclude requests or redirect them."""
    phrases: tuple[Phrase, ...]
    requests: tuple[Phrase, ...]
    """The trigger phrases or, if there are none, the phrases that say what it does."""
    excluded_keys: frozenset[str]
    """The keys of the words in the exclusions."""
    has_trigger: bool

    @property
    def name_keys(self) -> set[str]:
        return {word.key for word in self.name_words}


class WordWeights:
    """Inverse document frequencies over `descriptions`: 1 for a key in at most two, and near 0 for one in all."""

    def __init__(self, descriptions: Sequence[ParsedDescription]) -> None:
        frequencies = Counter(key for description in descriptions for key in description.counts)
        total_count = len(descriptions) + BACKGROUND_DESCRIPTION_COUNT
        self._weights = {
            key: _get_base_weight(key) * log(total_count / max(frequency, 2)) / log(total_count / 2)
            for key, frequency in frequencies.items()
        }

    def get_weight(self, key: str) -> float:
        """Return the weight of `key`, which need not occur in any description."""
        return self._weights.get(key) or _get_base_weight(key)

    def sum_weights(self, keys: Iterable[str]) -> float:
        """Return the total weight of `keys`. The sum is exact, so the iteration order of a set cannot change it."""
        return fsum(map(self.get_weight, keys))

    def build_vector(self, description: ParsedDescription) -> Vector:
        """Return the TF-IDF vector of `description`, scaled to length 1."""
        vector = {key: self._weights[key] * (1 + log(count)) for key, count in description.counts.items()}
        length = hypot(*vector.values())
        return {key: value / length for key, value in vector.items()}


@lru_cache(maxsize=8192)
def parse_description(entry: ListingEntry) -> ParsedDescription:
    """Return the parsed description of `entry`. The result is cached, because several analyses need it."""
    text, *examples = _EXAMPLES.split(entry.description[:MAX_DESCRIPTION_LENGTH], maxsplit=1)
    claims: list[str] = []
    exclusions: list[str] = []
    phrases: list[Phrase] = []
    for start, sentence in _iter_sentences(text):
        if _USAGE.match(sentence):
            continue
        exclusion = _EXCLUSION.search(sentence)
        claim_length = exclusion.start() if exclusion else len(sentence)
        claims.append(sentence[:claim_length])
        exclusions.append(sentence[claim_length:])
        phrases += _iter_phrases(text, start, start + claim_length)
    name_words = tuple(tokenize(entry.distinctive_name))
    words = tuple(word for phrase in phrases for word in phrase.words)
    triggers = tuple(phrase for phrase in phrases if phrase.is_trigger)
    return ParsedDescription(
        entry=entry,
        name_words=name_words,
        words=words,
        counts=Counter(word.key for word in name_words + words),
        claims=". ".join(claims),
        exclusions=". ".join(exclusions),
        phrases=tuple(phrases),
        requests=triggers or tuple(phrase for phrase in phrases if not phrase.is_method),
        excluded_keys=extract_keys(" ".join(exclusions)),
        has_trigger=bool(examples or triggers),
    )


def shorten_names(first: ListingEntry, second: ListingEntry) -> tuple[str, str]:
    """Return display names for two entries. Long names lose their prefixes, unless only the prefixes differ."""
    are_short = max(len(first.name), len(second.name)) <= MAX_SHORT_NAME_LENGTH
    if are_short or first.unqualified_name == second.unqualified_name:
        return first.name, second.name
    return first.unqualified_name, second.unqualified_name


def contains_name_reference(text: str, name: str) -> bool:
    """Return whether `text` refers to the skill or subagent `name`.

    A name that is an ordinary word needs a marker, as in "/review", "use review" or "review skill".
    """
    text, name = text.lower(), name.lower()
    index = text.find(name)
    while name and index >= 0:
        end = index + len(name)
        before, after = text[max(index - 12, 0) : index], text[end : end + 10]
        is_whole_word = not re.search(r"[\w-]$", before) and not re.match(r"[\w-]|[./]\w", after)
        has_marker = _REFERENCE_PREFIX.search(before) or after.startswith((" skill", " agent"))
        if is_whole_word and (has_marker or not name.isalpha()):
            return True
        index = text.find(name, index + 1)
    return False


def compute_cosine_similarity(first: Vector, second: Vector) -> float:
    """Return the cosine similarity of two vectors of length 1."""
    return sum(value * second[key] for key, value in first.items() if key in second)


def find_candidate_pairs(vectors: Sequence[Vector]) -> list[tuple[int, int]]:
    """Return index pairs that join each of `vectors` with the most similar ones before it, using an inverted index."""
    postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    pairs: list[tuple[int, int]] = []
    for index, vector in enumerate(vectors):
        scores: defaultdict[int, float] = defaultdict(float)
        for key in nlargest(MAX_LOOKUP_WORD_COUNT, vector, key=vector.__getitem__):
            weight = vector[key]
            for other_index, other_weight in postings[key][-MAX_POSTING_COUNT:]:
                scores[other_index] += weight * other_weight
            postings[key].append((index, weight))
        pairs += [(other_index, index) for other_index in nlargest(MAX_NEIGHBOR_COUNT, scores, key=scores.__getitem__)]
    return pairs


def _get_base_weight(key: str) -> float:
    if key in VAGUE_KEYS:
        return VAGUE_WEIGHT
    return ACTION_WEIGHT if key in ACTION_KEYS else 1.0


def _iter_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and the text of each sentence."""
    start = 0
    for terminator in _SENTENCE_END.finditer(text):
        yield start, text[start : terminator.start()]
        start = terminator.end()
    yield start, text[start:]


def _iter_phrases(text: str, start: int, end: int) -> Iterator[Phrase]:
    """Yield the phrases of the sentence `text[start:end]`."""
    trigger = _TRIGGER.search(text, start, end)
    method = _METHOD_PREFIX.search(text, start, end)
    for match in _PHRASE.finditer(text, start, end):
        negation = _NEGATION.search(text, *match.span())
        if words := tuple(tokenize(text, match.start(), negation.start() if negation else match.end())):
            yield Phrase(
                text=text[words[0].start : words[-1].end],
                words=words,
                keys=frozenset(word.key for word in words),
                is_trigger=trigger is not None and match.end() > trigger.start(),
                is_method=method is not None and match.start() >= method.start(),
            )
