"""The dialog that takes a mock event from a tool call in a transcript."""

from collections.abc import Iterator

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.matchers import matches_subject
from ctxbench.core.redaction import redact
from ctxbench.core.text import collapse_whitespace, format_local_time, truncate
from ctxbench.features.usage.recent_calls import RecentCall, iter_recent_calls
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, render_muted
from ctxbench.tui.dialogs import Picker
from ctxbench.tui.widgets.row_list import ListRow

_MAX_ROW_COUNT = 200
_MAX_SUBJECT_LENGTH = 200

type _Rows = list[ListRow[RecentCall]]


def build_call_picker(config: Config, hook: Hook) -> Picker[RecentCall]:
    """Return a picker of the recorded calls that the matcher of `hook` accepts, latest first."""

    def search(query: str) -> Iterator[_Rows | None]:
        rows: _Rows = []
        for recent_call in iter_recent_calls(config, lambda tool: matches_subject(hook, tool)):
            if recent_call.contains_words(query):
                rows.append(_build_row(config, recent_call))
            if len(rows) == _MAX_ROW_COUNT:
                break
            yield None
        yield rows

    return Picker("Use a call from a transcript", search, placeholder="Type a part of its command or its path")


def _build_row(config: Config, recent_call: RecentCall) -> ListRow[RecentCall]:
    subject = truncate(collapse_whitespace(redact(config.format_path(recent_call.subject))), _MAX_SUBJECT_LENGTH)
    label = build_text((recent_call.call.tool, styles.ACCENT), " ", subject)
    return ListRow(label, recent_call, right_text=render_muted(format_local_time(recent_call.timestamp, "%b %d %H:%M")))
