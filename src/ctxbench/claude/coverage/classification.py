"""The status of every documented entry, from the coverage table and the tables of settings, tools and hook events."""

from enum import StrEnum

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.settings_keys import SETTING_SPECS
from ctxbench.claude.coverage.entries import EntryKind
from ctxbench.claude.coverage.table import GAPS, NO_EFFECT, RECORDED, UNRECORDED
from ctxbench.claude.tools import CONDITIONAL_TOOLS, KNOWN_TOOLS


class CoverageStatus(StrEnum):
    """How far the model follows one entry."""

    RECORDED = "modelled, with a recorded case"
    UNRECORDED = "modelled, without one"
    NO_EFFECT = "no effect"
    NOT_MODELLED = "not modelled"


def classify_entries(kind: EntryKind) -> dict[str, CoverageStatus]:
    """Return the status of each known entry of `kind`, by name."""
    return {
        **_get_default_statuses(kind),
        **dict.fromkeys(NO_EFFECT.get(kind, "").split(), CoverageStatus.NO_EFFECT),
        **dict.fromkeys(UNRECORDED.get(kind, ()), CoverageStatus.UNRECORDED),
        **dict.fromkeys(RECORDED[kind], CoverageStatus.RECORDED),
        **{name: CoverageStatus.NOT_MODELLED for gap in GAPS if gap.kind is kind for name in gap.names},
    }


def _get_default_statuses(kind: EntryKind) -> dict[str, CoverageStatus]:
    """Return the entries of `kind` that another table lists, with their status if the coverage table omits them."""
    match kind:
        case EntryKind.SETTING:
            return dict.fromkeys(SETTING_SPECS, CoverageStatus.NO_EFFECT)
        case EntryKind.HOOK_EVENT:
            return dict.fromkeys(HOOK_EVENTS, CoverageStatus.UNRECORDED)
        case EntryKind.TOOL:
            statuses = dict.fromkeys(KNOWN_TOOLS, CoverageStatus.UNRECORDED)
            return statuses | dict.fromkeys(CONDITIONAL_TOOLS, CoverageStatus.NOT_MODELLED)
        case _:
            return {}
