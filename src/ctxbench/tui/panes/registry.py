"""The table of panes. Their modules are imported lazily, so that the first paint waits for only one of them."""

from collections.abc import Callable

from msgspec import Struct

from ctxbench.tui.panes.base import Pane
lazy from ctxbench.tui.panes.context.pane import ContextPane
lazy from ctxbench.tui.panes.findings import FindingsPane
lazy from ctxbench.tui.panes.hooks.pane import HooksPane
lazy from ctxbench.tui.panes.overview import OverviewPane
lazy from ctxbench.tui.panes.permissions.pane import PermissionsPane
lazy from ctxbench.tui.panes.sessions.pane import SessionsPane
lazy from ctxbench.tui.panes.settings import SettingsPane
lazy from ctxbench.tui.panes.skills import SkillsPane
lazy from ctxbench.tui.panes.subagents import SubagentsPane


class PaneDefinition(Struct, frozen=True):
    """One entry of `PANES`."""

    get_class: Callable[[], type[Pane]]
    """Returns the pane's class. The indirection defers its lazy import."""
    description: str
    """Shown in the help dialog and in the command palette."""


PANES = frozendict(
    context=PaneDefinition(lambda: ContextPane, "which instructions load at each path, and why"),
    permissions=PaneDefinition(lambda: PermissionsPane, "whether a command runs, asks or is blocked"),
    skills=PaneDefinition(lambda: SkillsPane, "which skills Claude can use, and what they cost"),
    agents=PaneDefinition(lambda: SubagentsPane, "what each subagent can really do"),
    hooks=PaneDefinition(lambda: HooksPane, "what runs on each event"),
    sessions=PaneDefinition(lambda: SessionsPane, "what loaded in past sessions, and what never did"),
    findings=PaneDefinition(lambda: FindingsPane, "what is broken, and how to fix it"),
    overview=PaneDefinition(lambda: OverviewPane, "the whole setup on one screen"),
    settings=PaneDefinition(lambda: SettingsPane, "which settings are in effect, and which MCP servers start"),
)
"""The panes by name, in tab order. The name is the pane's widget id and, in title case, its tab's label."""


def get_pane_class(name: str) -> type[Pane]:
    """Return the class of the pane `name`, importing only its module."""
    return PANES[name].get_class()


def build_pane(name: str) -> Pane:
    """Return a new, unmounted instance of the pane `name`."""
    return get_pane_class(name)(id=name)
