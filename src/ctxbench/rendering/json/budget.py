"""The JSON schema of `ctxbench budget`."""

from collections.abc import Iterable
from typing import TypedDict

from ctxbench.core.text import Tokenizer
from ctxbench.features.budget import SectionCost, measure_sections
from ctxbench.features.extract.suggestions import ExtractionSuggestion
from ctxbench.simulation.launch_budget import BudgetItem, LaunchBudget


class SectionJson(TypedDict):
    name: str
    line: int
    characters: int
    tokens: int
    sections: list[SectionJson]


class BudgetItemJson(TypedDict):
    kind: str
    name: str
    path: str | None
    characters: int | None
    tokens: int | None
    sections: list[SectionJson]


class SuggestionJson(TypedDict):
    command: list[str]
    tokens_saved: int
    reason: str


class BudgetJson(TypedDict):
    tokens: int
    items: list[BudgetItemJson]
    suggestions: list[SuggestionJson]


def serialize_budget(
    budget: LaunchBudget, suggestions: Iterable[ExtractionSuggestion], tokenizer: Tokenizer
) -> BudgetJson:
    """Return the JSON of `budget` and `suggestions`, with the sections of each file measured for `tokenizer`."""
    return {
        "tokens": budget.token_count,
        "items": [_serialize_item(item, tokenizer) for item in budget.items],
        "suggestions": list(map(_serialize_suggestion, suggestions)),
    }


def _serialize_item(item: BudgetItem, tokenizer: Tokenizer) -> BudgetItemJson:
    return {
        "kind": item.kind,
        "name": item.name,
        "path": item.source.path if item.source else None,
        "characters": item.character_count,
        "tokens": item.token_count,
        "sections": list(map(_serialize_section, measure_sections(item, tokenizer))),
    }


def _serialize_section(section: SectionCost) -> SectionJson:
    return {
        "name": section.title,
        "line": section.line,
        "characters": section.character_count,
        "tokens": section.token_count,
        "sections": list(map(_serialize_section, section.subsections)),
    }


def _serialize_suggestion(suggestion: ExtractionSuggestion) -> SuggestionJson:
    return {
        "command": list(suggestion.command),
        "tokens_saved": suggestion.tokens_saved,
        "reason": suggestion.reason.message,
    }
