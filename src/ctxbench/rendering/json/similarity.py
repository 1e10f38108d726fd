"""The JSON schemas of description similarity, shared by `ctxbench skills` and `ctxbench agents`."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ctxbench.rendering.json.diagnostics import DiagnosticJson, serialize_diagnostic
lazy from ctxbench.checks.similarity.overlaps import DescriptionNote, Overlap, RequestMatch


class OverlapJson(TypedDict):
    a: str
    b: str
    score: float
    shared: Sequence[str]
    requests: Sequence[str]
    advice: str


class DescriptionNoteJson(DiagnosticJson):
    name: str


class RequestMatchJson(TypedDict):
    name: str
    score: float
    words: Sequence[str]
    close: bool


def serialize_overlaps(overlaps: Iterable[Overlap]) -> list[OverlapJson]:
    """Return each of `overlaps` with the names of its two entries and the words that they share."""
    return [
        {
            "a": overlap.first.name,
            "b": overlap.second.name,
            "score": overlap.score,
            "shared": overlap.shared_words,
            "requests": overlap.requests,
            "advice": overlap.advice,
        }
        for overlap in overlaps
    ]


def serialize_description_notes(notes: Iterable[DescriptionNote]) -> list[DescriptionNoteJson]:
    """Return the diagnostic of each of `notes`, with the name of the skill or subagent that it is about."""
    return [{"name": note.entry.name, **serialize_diagnostic(note.reason)} for note in notes]


def serialize_request_matches(matches: Iterable[RequestMatch]) -> list[RequestMatchJson]:
    """Return each of `matches` with its score and the words that it shares with the request."""
    return [
        {"name": match.entry.name, "score": match.score, "words": match.words, "close": match.is_close}
        for match in matches
    ]
