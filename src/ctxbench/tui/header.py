"""The header of the main screen: a status line, alerts, the limits of the model, and the tab bar."""

from collections.abc import Iterator

from msgspec import Struct
from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import get_basename, make_relative
from ctxbench.core.text import format_count, format_tokens
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.simulation.workspace import Workspace
from ctxbench.tui.panes.base import Pane
from ctxbench.tui.panes.registry import PANES
from ctxbench.tui.services import get_services
from ctxbench.tui.widgets.key_bar import KEY_STYLE
from ctxbench.tui.widgets.strips import render_cropped, render_left_right
lazy from ctxbench.checks.runner import run_checks
lazy from ctxbench.claude.coverage.entries import ALL_TOPICS
lazy from ctxbench.claude.coverage.uncertainty import explain_newer_release, select_gaps, summarize_gaps
lazy from ctxbench.simulation.launch_budget import get_launch_budget

MAX_ALERT_COUNT = 3
APP_NAME = Text.assemble((" ctxbench ", KEY_STYLE), " ")
ABBREVIATED_TITLES = frozendict(permissions="Perms")
SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class HeaderStatistics(Struct, frozen=True):
    """The values of the header that a worker computes after the first paint."""

    permission_mode: str = ""
    launch_token_count: int | None = None
    uncertainties: tuple[Diagnostic, ...] = ()
    """Each is shown on a line of its own."""


class FindingCounts(Struct, frozen=True):
    """The result of the checks, as the header shows it."""

    error_count: int
    warning_count: int


class HeaderItem(Struct, frozen=True):
    """One item of the status line. The lowest `priority` is dropped first, and a click opens `pane`."""

    text: Text
    priority: int
    pane: str | None = None


class _TabFormat(Struct, frozen=True):
    gap_width: int
    abbreviates_titles: bool = False
    raises_digits: bool = False
    """Whether a digit is a superscript, which needs no space to set it apart from its title."""
    hides_inactive_titles: bool = False

    def format_tab(self, digit: int, pane_name: str, is_active: bool) -> tuple[str, str]:
        """Return the key and the title of the tab of `pane_name`, which `digit` opens."""
        if self.hides_inactive_titles and not is_active:
            return str(digit), ""
        title = ABBREVIATED_TITLES.get(pane_name, pane_name) if self.abbreviates_titles else pane_name
        return (SUPERSCRIPT_DIGITS[digit] if self.raises_digits else f"{digit} "), title.title()


# From the widest to the narrowest. The tab bar uses the first that fits.
_TAB_FORMATS = (
    _TabFormat(gap_width=3),
    _TabFormat(gap_width=2),
    _TabFormat(gap_width=2, abbreviates_titles=True),
    _TabFormat(gap_width=2, abbreviates_titles=True, raises_digits=True),
    _TabFormat(gap_width=1, abbreviates_titles=True, raises_digits=True),
    _TabFormat(gap_width=2, hides_inactive_titles=True),
)


class Header(Widget):
    """Draws the header. A click on text whose style has the meta key `pane` opens that pane."""

    ALLOW_SELECT = False

    def __init__(self, active_pane_name: str) -> None:
        super().__init__()
        self._active_pane_name = active_pane_name
        self._statistics = HeaderStatistics()
        self._finding_counts: FindingCounts | None = None
        self._alerts: list[Text] = []

    def load(self) -> None:
        """Show the alerts of the current workspace, and start computing its statistics."""
        services = get_services(self)
        workspace = services.workspace
        self._alerts = render_settings_alerts(workspace.config)[:MAX_ALERT_COUNT]
        self._update_layout()
        worker_pool = services.worker_pool

        def count_findings() -> Iterator[FindingCounts]:
            findings = run_checks(workspace, yield_to_ui=worker_pool.yield_to_ui)
            yield FindingCounts(findings.count(Severity.ERROR), findings.count(Severity.WARNING))

        def show_statistics(statistics: HeaderStatistics) -> None:
            self._statistics = statistics
            self._update_layout()
            # Starting here puts the checks behind the visible pane's own analysis in the queue.
            worker_pool.start(self, "statistics", count_findings, self._set_finding_counts, is_queued=True)

        worker_pool.start(
            self, "statistics", lambda: [compute_header_statistics(workspace)], show_statistics, is_queued=True
        )

    def activate(self, pane_name: str) -> None:
        """Highlight the tab of `pane_name`."""
        self._active_pane_name = pane_name
        self.refresh()

    def on_mount(self) -> None:
        self.load()

    def on_click(self, event: events.Click) -> None:
        if pane_name := event.style.meta.get("pane"):
            self.post_message(Pane.Jump(pane_name, None))

    def render_line(self, y: int) -> Strip:
        width, style = self.size.width, self.rich_style
        if y == 0:
            strip = self._render_status_line(width)
        elif y <= len(self._alerts):
            strip = render_cropped(self.app.console, Text(" ") + self._alerts[y - 1], width)
            style = Style(color="black", bgcolor=styles.BAD, bold=True, meta={"pane": "findings"})
        elif (index := y - 1 - len(self._alerts)) < len(uncertainties := self._statistics.uncertainties):
            strip = render_cropped(self.app.console, _render_uncertainty(uncertainties[index]), width)
        else:
            strip = self._render_tab_bar(width)
        return strip.adjust_cell_length(width).apply_style(style)

    def _set_finding_counts(self, counts: FindingCounts) -> None:
        self._finding_counts = counts
        self.refresh()

    def _update_layout(self) -> None:
        self.styles.height = 2 + len(self._alerts) + len(self._statistics.uncertainties)
        self.refresh()

    def _render_status_line(self, width: int) -> Strip:
        """Return the status line, dropping items by priority until it fits in `width` or only one remains."""
        left_items = list(iter_workspace_items(get_services(self).workspace))
        right_items = [*iter_statistics_items(self._statistics), *iter_finding_items(self._finding_counts)]
        for item in sorted(left_items + right_items, key=lambda item: item.priority)[:-1]:
            if APP_NAME.cell_len + _join_items(left_items).cell_len + _join_items(right_items).cell_len + 3 <= width:
                break
            (left_items if item in left_items else right_items).remove(item)
        left, right = APP_NAME + _join_items(left_items), _join_items(right_items) + " "
        return render_left_right(self.app.console, left, right, width)

    def _render_tab_bar(self, width: int) -> Strip:
        for tab_format in _TAB_FORMATS:
            tab_bar = self._render_tabs(tab_format)
            if tab_bar.cell_len <= width:
                break
        return render_cropped(self.app.console, tab_bar, width)

    def _render_tabs(self, tab_format: _TabFormat) -> Text:
        """Return all tabs in `tab_format`. The active one's highlight is padded if that leaves a gap beside it."""
        padding = 1 if tab_format.gap_width > 1 else 0
        tabs, active_span = Text(), (0, 0)
        for digit, name in enumerate(PANES, 1):
            is_active = name == self._active_pane_name
            key, title = tab_format.format_tab(digit, name, is_active)
            tabs.append(" " * (tab_format.gap_width if tabs else 1))
            start = len(tabs)
            tabs.append_text(Text.assemble((key, KEY_STYLE), title, style=Style(meta={"pane": name})))
            if is_active:
                active_span = (start - padding, len(tabs) + padding)
        tabs.append(" ").stylize(f"reverse {KEY_STYLE}", *active_span)
        return tabs


def compute_header_statistics(workspace: Workspace) -> HeaderStatistics:
    """Return the statistics of `workspace`."""
    gap_summary = summarize_gaps(select_gaps(workspace.present_gaps, ALL_TOPICS))
    return HeaderStatistics(
        uncertainties=tuple(filter(None, (gap_summary, explain_newer_release(workspace.config)))),
        permission_mode=workspace.policy.mode.name,
        launch_token_count=get_launch_budget(workspace).token_count,
    )


def iter_workspace_items(workspace: Workspace) -> Iterator[HeaderItem]:
    """Yield the items that identify `workspace`: project, working directory, user scope, version and trust."""
    config = workspace.config
    yield HeaderItem(build_text((get_basename(config.project.root) or "/", styles.STRONG)), priority=6)
    if relative_cwd := make_relative(config.env.cwd, config.project.root):
        yield HeaderItem(build_text(("starts in ", styles.MUTED), (f"{relative_cwd}/", styles.ACCENT)), priority=8)
    else:
        yield HeaderItem(build_text(("starts in ", styles.MUTED), "./"), priority=2)
    if config.env.options.team_only:
        yield HeaderItem(build_text(("team only", styles.ACCENT)), priority=8)
    else:
        config_directory = render_muted(config.format_path(config.env.config_dir))
        yield HeaderItem(config_directory, priority=5 if config.env.profile else 0)
    yield HeaderItem(render_muted(f"Claude Code {'.'.join(map(str, config.version))}"), priority=3)
    if not config.is_trusted:
        yield HeaderItem(build_text(("directory not trusted yet", styles.WARN)), priority=5, pane="permissions")
    elif config.is_trust_assumed:
        yield HeaderItem(render_muted("assumed to be trusted"), priority=1, pane="permissions")


def iter_statistics_items(statistics: HeaderStatistics) -> Iterator[HeaderItem]:
    """Yield an item for each value of `statistics` that is already known."""
    if statistics.permission_mode:
        mode = build_text(statistics.permission_mode, (" mode", styles.MUTED))
        yield HeaderItem(mode, priority=4, pane="permissions")
    if statistics.launch_token_count is not None:
        tokens = build_text(format_tokens(statistics.launch_token_count), (" tokens at launch", styles.MUTED))
        yield HeaderItem(tokens, priority=7, pane="context")


def iter_finding_items(counts: FindingCounts | None) -> Iterator[HeaderItem]:
    """Yield an item for the errors and one for the warnings in `counts`, which is None until the checks have run."""
    if counts is None:
        yield HeaderItem(render_muted("checking…"), priority=9, pane="findings")
        return
    if counts.error_count:
        errors = build_text((f"✕ {format_count(counts.error_count, 'error')}", f"bold {styles.BAD}"))
        yield HeaderItem(errors, priority=9, pane="findings")
    if counts.warning_count:
        warnings = build_text((f"⚠ {format_count(counts.warning_count, 'warning')}", styles.WARN))
        yield HeaderItem(warnings, priority=3 if counts.error_count else 9, pane="findings")
    elif not counts.error_count:
        yield HeaderItem(build_text(("✓ no errors", styles.GOOD)), priority=9, pane="findings")


def render_settings_alerts(config: Config) -> list[Text]:
    """Return one line for each invalid settings file."""
    alerts = []
    for diagnostic in config.settings.invalid_file_diagnostics:
        location = f"{config.format_location(diagnostic.source)}  " if diagnostic.source else ""
        alerts.append(build_text("✕ ", location, diagnostic.message))
    return alerts


def _render_uncertainty(uncertainty: Diagnostic) -> Text:
    return build_text((f" ~ {uncertainty.message} {uncertainty.fix}", styles.WARN))


def _join_items(items: list[HeaderItem]) -> Text:
    links = (Text.assemble(item.text, style=Style(meta={"pane": item.pane})) for item in items)
    return Text.assemble((" · ", styles.MUTED)).join(links)
