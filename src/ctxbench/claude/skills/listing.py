"""The skill listing that the model receives, its character budget, and the descriptions that fit in it."""

import math
import re
import time
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.model import is_older_model
from ctxbench.claude.config.settings import Setting
from ctxbench.claude.skills.skill import BUNDLED_SKILLS, Skill, SkillKind, is_built_in_command
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import SentText, Tokenizer

LISTING_BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET"
BUDGET_FRACTION_KEY = "skillListingBudgetFraction"
DESCRIPTION_LIMIT_KEY = "skillListingMaxDescChars"
DEFAULT_BUDGET_FRACTION = 0.01
DEFAULT_DESCRIPTION_LIMIT = 1536
SMALL_CONTEXT_WINDOW = 200_000
LARGE_CONTEXT_WINDOW = 1_000_000
USAGE_HALF_LIFE_DAYS = 7
MIN_USAGE_WEIGHT = 0.1

_SECONDS_PER_DAY = 86_400
_SEPARATOR_WIDTH = len(": ")
_INVISIBLE_CHARACTERS = define_regex("[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff]+")


class ListingBudget(Struct, frozen=True):
    """The maximum size of a listing."""

    characters: int
    window: int
    """The model's context window, in tokens."""
    basis: str
    """A description of how `characters` was derived, for display."""
    source: SourceLocation | None = None


class SkillListingLine(Struct, frozen=True):
    """The line of one skill in the listing."""

    skill: Skill
    label: str
    """`- name`, followed by any alias."""
    text: str
    """The description as it is sent if it fits. Empty for a bundled skill, of which only the size is known."""
    text_width: int
    """The width that the description adds to the line, including the separator."""
    truncated_length: int = 0
    """The number of characters of the description that exceed the limit."""


class SkillListing(Struct, frozen=True, dict=True):
    """One message that lists skills to the model."""

    entries: tuple[SkillListingLine, ...]
    budget: ListingBudget
    description_limit: int
    """The length at which a description is truncated."""
    tokenizer: Tokenizer
    dropped_names: frozenset[str] = frozenset()
    """The names of the skills that are listed without their description."""

    @cached_property
    def required_size(self) -> int:
        """The size in characters if every description were included."""
        return _measure_lines(self.entries)

    @property
    def used_size(self) -> int:
        """The size in characters without the dropped descriptions."""
        dropped_size = sum(line.text_width for line in self.entries if line.skill.name in self.dropped_names)
        return self.required_size - dropped_size

    @property
    def bundled_size(self) -> int:
        """The part of `required_size` that bundled skills use."""
        return _measure_lines([line for line in self.entries if line.skill.kind is SkillKind.BUNDLED])

    @property
    def dropped_skills(self) -> list[Skill]:
        """The custom skills that are listed without their description."""
        skills = (line.skill for line in self.entries)
        return [skill for skill in skills if skill.name in self.dropped_names and skill.kind is not SkillKind.BUNDLED]

    @property
    def tokens(self) -> int:
        """The estimated number of tokens of the whole listing."""
        return sum(self.estimate_tokens(line.skill) for line in self.entries)

    def get_line(self, skill: Skill) -> SkillListingLine:
        """Return the line of `skill`, which may be a skill that is only listed later."""
        return build_listing_line(skill, self.description_limit)

    def estimate_tokens(self, skill: Skill) -> int:
        """Return the estimated number of tokens that `skill` uses in this listing."""
        return self.measure_line(skill).estimate_tokens(self.tokenizer)

    def measure_line(self, skill: Skill) -> SentText:
        """Return the line of `skill` as this listing sends it, which is without a dropped description."""
        line = self.get_line(skill)
        if skill.name in self.dropped_names:
            return SentText(f"{line.label}\n")
        return SentText(f"{line.label}{line.text}\n", line.text_width - measure_cell_width(line.text))


def build_skill_listing(config: Config, skills: Sequence[Skill], window: int | None = None) -> SkillListing:
    """Return the listing of `skills`. `window` overrides the context window of the configured model.

    If the listing exceeds its budget, descriptions are admitted whole, most used first. Each later listing of a session
    has the whole budget again.
    """
    limit = get_description_limit(config)
    lines = tuple(build_listing_line(skill, limit) for skill in skills)
    listing = SkillListing(lines, get_listing_budget(config, window), limit, config.tokenizer)
    available_width = listing.budget.characters - listing.required_size
    if available_width >= 0:
        return listing
    competing_lines = [line for line in lines if line.text_width and not _is_exempt_from_budget(line.skill)]
    available_width += sum(line.text_width for line in competing_lines)
    usage_records = config.state.skill_usage
    dropped_names = set()
    for line in sorted(competing_lines, key=lambda line: -_score_usage(usage_records.get(line.skill.name))):
        if line.text_width <= available_width:
            available_width -= line.text_width
        else:
            dropped_names.add(line.skill.name)
    return replace(listing, dropped_names=frozenset(dropped_names))


def build_listing_line(skill: Skill, limit: int) -> SkillListingLine:
    """Return the line of `skill`, with its description truncated to `limit` UTF-16 units, as JavaScript counts."""
    if skill.override_value == "name-only":
        return SkillListingLine(skill, f"- {skill.name}", text="", text_width=0)
    label = f"- {skill.name} ({skill.shown_alias})" if skill.shown_alias else f"- {skill.name}"
    if skill.kind is SkillKind.BUNDLED:
        text_width = _SEPARATOR_WIDTH + min(BUNDLED_SKILLS[skill.name].width, limit)
        return SkillListingLine(skill, label, text="", text_width=text_width)
    text = _INVISIBLE_CHARACTERS.sub(" ", get_full_description(skill)).replace("<", "&lt;").replace(">", "&gt;")
    encoded_text = text.encode("utf-16-le", "replace")
    excess_length = len(encoded_text) // 2 - limit
    if excess_length > 0:
        text = encoded_text[: 2 * (limit - 1)].decode("utf-16-le", "replace") + "…"
        text_width = _SEPARATOR_WIDTH + measure_cell_width(text)
        return SkillListingLine(skill, label, text, text_width, truncated_length=excess_length + 1)
    note_width = min(skill.note_width, -excess_length)
    return SkillListingLine(skill, label, text, _SEPARATOR_WIDTH + measure_cell_width(text) + note_width)


def get_listing_budget(config: Config, window: int | None = None) -> ListingBudget:
    """Return the listing budget under `config`. `window` overrides the context window of the configured model."""
    model_setting = config.settings.get_effective("model")
    model = config.get_variable("ANTHROPIC_MODEL") or (str(model_setting.value) if model_setting else "")
    # An older model has the small window unless its name has `[1m]`.
    is_older = is_older_model(model)
    if not window:
        is_large_window_disabled = config.is_variable_enabled("CLAUDE_CODE_DISABLE_1M_CONTEXT")
        has_small_window = is_large_window_disabled or (is_older and "[1m]" not in model)
        window = SMALL_CONTEXT_WINDOW if has_small_window else LARGE_CONTEXT_WINDOW
    fixed_budget = (config.get_variable(LISTING_BUDGET_VARIABLE) or "").strip()
    if re.fullmatch(r"0*[1-9][0-9]{0,12}", fixed_budget):
        return ListingBudget(int(fixed_budget), window, basis=f"fixed by {LISTING_BUDGET_VARIABLE}")
    fraction_setting = _get_positive_setting(config, BUDGET_FRACTION_KEY)
    fraction = fraction_setting.value if fraction_setting else DEFAULT_BUDGET_FRACTION
    characters_per_token = 4 if is_older else 3
    return ListingBudget(
        characters=max(math.floor(window * characters_per_token * min(fraction, 1)), 1),
        window=window,
        basis=f"{fraction * 100:g}% of a {format_window_size(window)} window",
        source=fraction_setting.source if fraction_setting else None,
    )


def get_description_limit(config: Config) -> int:
    """Return the maximum length of one description under `config`."""
    setting = _get_positive_setting(config, DESCRIPTION_LIMIT_KEY)
    return math.ceil(float(setting.value)) if setting else DEFAULT_DESCRIPTION_LIMIT


def get_full_description(skill: Skill) -> str:
    """Return the description of `skill`, followed by its `when_to_use`."""
    return f"{skill.description} - {skill.when_to_use}" if skill.when_to_use else skill.description


def format_window_size(window: int) -> str:
    """Return the token count `window` in a short form, such as `200K` or `1M`."""
    return f"{window / 1_000_000:g}M" if window >= 1_000_000 else f"{window / 1000:g}K"


def measure_cell_width(text: str) -> int:
    """Return the width of `text` in terminal cells, the unit of the budget. A CJK character or an emoji has two."""
    if text.isascii():
        return len(text)
    spacing_characters = (character for character in text if unicodedata.category(character) != "Mn")
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing_characters)


def _is_exempt_from_budget(skill: Skill) -> bool:
    """Return whether the description of `skill` is sent even if the listing exceeds its budget."""
    return skill.kind is SkillKind.BUNDLED and not is_built_in_command(skill)


def _get_positive_setting(config: Config, key: str) -> Setting | None:
    """Return the setting `key` if its value is a positive number of a plausible size."""
    setting = config.settings.get_effective(key)
    if setting and type(setting.value) in (int, float) and 0 < setting.value < 1e12:
        return setting
    return None


def _measure_lines(lines: Sequence[SkillListingLine]) -> int:
    newline_count = max(len(lines) - 1, 0)
    return sum(measure_cell_width(line.label) + line.text_width for line in lines) + newline_count


def _score_usage(record: Any) -> float:
    """Return the use count in the `skillUsage` entry `record`, decayed by the time since the last use."""
    if not isinstance(record, dict):
        return 0
    use_count, last_used_ms = record.get("usageCount"), record.get("lastUsedAt")
    if not isinstance(use_count, int | float) or not isinstance(last_used_ms, int | float):
        return 0
    age_days = max(time.time() - last_used_ms / 1000, 0) / _SECONDS_PER_DAY
    return use_count * max(float(0.5 ** (age_days / USAGE_HALF_LIFE_DAYS)), MIN_USAGE_WEIGHT)
