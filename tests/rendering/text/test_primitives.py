"""Tests for fitting labels, paths and names into a given width."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.text import Text

from ctxbench.rendering.text.primitives import (
    Grid,
    GridColumn,
    build_label,
    build_list_label,
    fit_labels,
    truncate_middle,
    truncate_path,
)

NAMES_LABEL = build_list_label([("+models", ""), ("+testing", ""), ("+api", "")], lambda count: (f"+{count} more", ""))
SUBTREE_LABEL = build_label("", "inside: +money +tax", "+2 inside")
PATH = "packages/model-serving/src/hooks/useJobs.ts:12"


def test_fit_labels_shortens_later_labels_first():
    assert [fit_labels([NAMES_LABEL, SUBTREE_LABEL], width).plain for width in (50, 33, 26, 21, 9)] == [
        "+models +testing +api  inside: +money +tax",
        "+models +testing +api  +2 inside",
        "+models +2 more  +2 inside",
        "+models +testing +api",
        "+models …",
    ]


@given(st.lists(st.lists(st.text("ab 漢", max_size=30), min_size=1, max_size=3), max_size=4), st.integers(1, 60))
def test_fit_labels_never_exceeds_width(wordings_by_label, width):
    assert fit_labels([build_label("", *wordings) for wordings in wordings_by_label], width).cell_len <= width


@pytest.mark.parametrize(
    ("width", "expected"),
    [
        (46, PATH),
        (40, "packages/…/src/hooks/useJobs.ts:12"),
        (30, "packages/…/hooks/useJobs.ts:12"),
        (22, "…/hooks/useJobs.ts:12"),
        (18, "…oks/useJobs.ts:12"),
        (13, "useJobs.ts:12"),
        (10, "use….ts:12"),
    ],
)
def test_path_keeps_file_name_then_parent_then_outer_directories(width: int, expected: str) -> None:
    assert truncate_path(Text(PATH), width).plain == expected


@pytest.mark.parametrize("path", [PATH, "/etc/claude-code/a/b/", "文档/规则/说明文件.md", "README.md", "a/b"])
def test_result_never_exceeds_width(path: str) -> None:
    for width in range(len(path) + 2):
        assert truncate_path(Text(path), width).cell_len <= width


def test_styles_are_kept() -> None:
    name = truncate_middle(Text.assemble(("review-", "red"), ("frontend", "blue")), 9)
    styled_parts = [(name.plain[span.start : span.end], span.style) for span in name.spans]
    assert styled_parts == [("rev", "red"), ("…", "red"), ("ntend", "blue")]


@pytest.mark.parametrize(
    ("call", "expected_text"),
    [
        ("Read app/a.rb", "Read app/a.rb"),
        ("Edit app/services/billing/invoices/sync.rb", "Edit app/…/invoices/sync.rb"),
        ("rspec spec/services/billing/jobs/a.rb -f d", "rspec spec/…/jobs/a.rb -f d"),
        ("git commit --no-verify --amend -m wip", "git commit --no-verify --am…"),
    ],
)
def test_call_column_shortens_paths_in_the_middle(call, expected_text):
    grid = Grid([GridColumn("call", flexible=True, holds_calls=True)], [[Text(call)]])
    assert grid.render_row(0, 28).plain == expected_text
