"""The context tree as terminal text: the labels beside each node, and the tree as a printed table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.instructions.reasons import NotATrigger
from ctxbench.claude.instructions.results import LoadedInstruction, SkippedInstruction
from ctxbench.core.codes.instructions import FailedImport, IgnoredScope
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import get_basename
from ctxbench.core.text import escape_to_single_line, format_count, format_tokens
from ctxbench.features.context_tree.annotations import AnnotatedTree, NodeAnnotation
from ctxbench.features.context_tree.outline import ROOT_NODE, get_node_label, get_parent_node, is_directory_node
from ctxbench.features.context_tree.totals import SubtreeSummary, TreeDigest, TreeTotals
from ctxbench.rendering import styles
from ctxbench.rendering.styles import StyledString
from ctxbench.rendering.text.context import render_launch_summary
from ctxbench.rendering.text.primitives import (
    MAX_NAMED_ITEM_COUNT,
    AdaptiveLabel,
    Grid,
    GridColumn,
    build_label,
    build_list_label,
    build_text,
    fit_labels,
    render_diagnostic,
    render_muted,
)
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming

CAUSE_LABELS = frozendict(
    {
        "dead-exclusion": "an exclusion cannot match",
        "dead-pattern": "pattern cannot match",
        "denied-instructions": "denied",
        "empty-instructions": "empty",
        "excluded": "excluded",
        "external-import": "import not approved",
        "hidden-agents-md": "a CLAUDE.md hides it",
        "idle-negation": "a ! excludes nothing",
        "ignored-setting": "ignored setting",
        "lost-import": "broken import",
        "lost-scope": "paths ignored",
        "memory-cut": "truncated",
        "misplaced-instructions": "misplaced",
        "unmatched-pattern": "pattern matches no file",
        "unreadable-instructions": "unreadable",
    }
)
"""The short label of each diagnostic code that can affect whether an instruction file loads."""

LABELS_WIDTH = 64
"""The width of the labels column in the printed tree."""


def build_load_status_label(status: LoadStatus | None, diagnostics: list[Diagnostic]) -> AdaptiveLabel:
    """Return the label of a configuration file: the first of its `diagnostics`, or else when it loads."""
    never_loads = status is not None and status.timing is LoadTiming.NEVER
    if diagnostics:
        most_severe = diagnostics[0]
        outcome = ""
        if never_loads:
            outcome = "never loads"
        elif most_severe.parameters.get("effect") == IgnoredScope.ALWAYS_LOADS.create():
            outcome = "always loads"
        return build_severity_label(most_severe.severity, *_list_outcome_wordings(outcome, most_severe))
    if status is None:
        return build_label(styles.MUTED, "does not load")
    if status.diagnostic.template in (FailedImport.MISSING, FailedImport.MISSING_WITH_SUGGESTION):
        return build_label(styles.MUTED, "imported, but does not exist", "does not exist")
    if never_loads:
        return build_label(styles.MUTED, *_list_outcome_wordings("does not load", status.diagnostic))
    if status.timing is LoadTiming.LAUNCH:
        return build_label(styles.GOOD, "loads at launch", "at launch")
    if status.path_scope:
        return _build_patterns_label([pattern.text for pattern in status.path_scope.patterns])
    is_imported = status.instruction is not None and status.instruction.import_depth > 0
    return build_label(styles.MUTED, "imported" if is_imported else "for this directory")


def build_severity_label(severity: Severity, *wordings: str) -> AdaptiveLabel:
    """Return a label with the alternative `wordings`, in the style and with the mark of `severity`."""
    mark, style = styles.get_severity_mark(severity)
    return build_label(style, *(f"{mark} {wording}" for wording in wordings))


def build_node_labels(
    tree: AnnotatedTree, totals: TreeTotals | None, node: str, is_expanded: bool
) -> list[AdaptiveLabel]:
    """Return the labels of `node`, most important first.

    While `totals` is None, they show only what an access to the node itself loads. A directory summarizes its subtree
    unless it `is_expanded`.
    """
    path = tree.to_path(node)
    subtree = SubtreeSummary()
    if totals:
        if path in totals.statuses or path in totals.diagnostics:
            return [build_load_status_label(totals.statuses.get(path), totals.diagnostics.get(path, []))]
        if symlink_path := totals.symlinks_by_target.get(path):
            symlink_name = escape_to_single_line(get_basename(symlink_path))
            return [build_label(styles.MUTED, f"loads as {symlink_name}", "symlink target")]
        if not is_expanded:
            subtree = totals.cached_summaries.get(node, subtree)

    added = tree.get_added_annotation(node)
    labels = []
    if node != ROOT_NODE and node == tree.cwd_node:
        labels.append(build_label(styles.ACCENT, "starts here"))
    labels += _iter_diagnostic_count_labels(subtree, added)
    if node == ROOT_NODE:
        labels.append(build_label(styles.GOOD, f"{format_count(len(tree.launch), 'file')} at launch"))
    elif added.is_outside_cwd:
        labels.append(build_label(styles.MUTED, "outside the working directory", "outside cwd"))
    labels += _iter_annotation_labels(tree, added)
    labels += _iter_subtree_labels(subtree)
    return labels


def render_node_tokens(tree: AnnotatedTree, totals: TreeTotals | None, node: str) -> Text:
    """Return the tokens in context at `node`, or empty text if the node adds nothing to its parent's context."""
    is_instruction_file = totals is not None and tree.to_path(node) in totals.statuses
    if node == ROOT_NODE or (tree.get_added_annotation(node).loaded and not is_instruction_file):
        return build_text(format_tokens(tree.count_tokens(node)))
    return Text()


def render_context_tree(digest: TreeDigest) -> Iterator[RenderableType]:
    """Yield the nodes of `digest` as a table of paths, labels and token counts."""
    tree = digest.totals.tree
    config = tree.config
    yield render_launch_summary(config)
    for diagnostic in config.settings.invalid_file_diagnostics:
        yield render_diagnostic(config, diagnostic)
    labels_title = f"New on {tree.access_kind.label}"
    if tree.agent:
        labels_title += f", as {escape_to_single_line(tree.agent)}"
    columns = (
        GridColumn("Path", flexible=True),
        GridColumn(labels_title, flexible=True),
        GridColumn("Tokens", right_aligned=True),
    )
    yield from ("", Grid(columns, list(_iter_rows(digest))), "")
    if digest.unprobed_count:
        unprobed_paths = format_count(digest.unprobed_count, "more path")
        yield render_muted(f"{unprobed_paths} not looked at: the tree is too large to print whole.")
    yield render_muted("Paths where nothing is new are left out. For one path in full, run: ctxbench context PATH")


def _list_outcome_wordings(outcome: str, diagnostic: Diagnostic) -> list[str]:
    """Return the wordings of `outcome` with and without the cause in `diagnostic`. `outcome` may be empty."""
    cause = CAUSE_LABELS.get(diagnostic.code, "")
    if outcome and cause:
        return [f"{outcome}: {cause}", outcome]
    return [outcome or cause or diagnostic.code.replace("-", " ")]


def _build_patterns_label(patterns: Sequence[str]) -> AdaptiveLabel:
    items = [(escape_to_single_line(pattern), styles.PATTERN) for pattern in patterns]
    label = build_list_label(items, lambda omitted_count: (f"and {omitted_count} more", styles.MUTED))
    if len(patterns) > 1:
        label += build_label(styles.PATTERN, format_count(len(patterns), "pattern"))
    return _add_prefix("for ", label)


def _add_prefix(prefix: str, label: AdaptiveLabel) -> AdaptiveLabel:
    return tuple(((prefix, styles.MUTED), *variant) for variant in label)


def _iter_diagnostic_count_labels(subtree: SubtreeSummary, added: NodeAnnotation) -> Iterator[AdaptiveLabel]:
    """Yield the error and warning counts of `subtree`, unless the skipped files of `added` account for them."""
    for severity, count in ((Severity.ERROR, subtree.error_count), (Severity.WARNING, subtree.warning_count)):
        if count > sum(skipped.diagnostic.severity is severity for skipped in added.skipped):
            yield build_severity_label(severity, format_count(count, severity.value), str(count))


def _iter_annotation_labels(tree: AnnotatedTree, added: NodeAnnotation) -> Iterator[AdaptiveLabel]:
    """Yield labels for the denial, loaded files, skipped files and activated skills in `added`."""
    if added.denial:
        yield build_label(styles.BAD, f"✕ {tree.access_kind.label} denied", "✕ denied")
    if added.loaded:
        yield _build_loaded_label(added.loaded)
    if added.skipped:
        yield _build_skipped_label(added.skipped)
    if added.skills:
        yield _build_skills_label([name for name, _ in added.skills])


def _build_loaded_label(instructions: Sequence[LoadedInstruction]) -> AdaptiveLabel:
    names = [
        (f"+{_format_short_name(instruction.path)}", styles.PATTERN if instruction.is_rule else styles.ACCENT)
        for instruction in instructions
    ]
    _, first_style = names[0]
    counts = build_label(first_style, " ".join(_count_by_kind(instructions)), f"+{format_count(len(names), 'file')}")
    return build_list_label(names, _format_remainder) + counts


def _build_skipped_label(instructions: Sequence[SkippedInstruction]) -> AdaptiveLabel:
    diagnostics = [skipped.diagnostic for skipped in instructions]
    severities = [
        Severity.WARNING if diagnostic.code == NotATrigger.code else diagnostic.severity for diagnostic in diagnostics
    ]
    names = [_format_short_name(skipped.path) for skipped in instructions]
    return build_severity_label(
        min(severities, key=lambda severity: severity.rank),
        f"{', '.join(names)} not loaded",
        f"{format_count(len(names), 'file')} not loaded",
        f"{len(names)} not loaded",
    )


def _build_skills_label(skill_names: Sequence[str]) -> AdaptiveLabel:
    items = [(f"/{escape_to_single_line(name)}", styles.GOOD) for name in skill_names]
    skill_count = format_count(len(skill_names), "skill")
    names_or_count = build_list_label(items, _format_remainder) + build_label(styles.GOOD, skill_count)
    return _add_prefix("activates ", names_or_count) + build_label(styles.GOOD, f"+{skill_count}")


def _iter_subtree_labels(subtree: SubtreeSummary) -> Iterator[AdaptiveLabel]:
    """Yield a label for what loads below a collapsed directory. Imported files are not counted."""
    instructions = [instruction for instruction in subtree.loaded if not instruction.import_depth]
    total_count = len(instructions) + len(subtree.skills)
    if not total_count:
        return
    skill_counts = [f"+{format_count(len(subtree.skills), 'skill')}"] if subtree.skills else []
    wordings = []
    if sum(instruction.is_rule for instruction in instructions) <= MAX_NAMED_ITEM_COUNT:
        name_counts = Counter(_format_short_name(instruction.path) for instruction in instructions)
        names = [f"+{name}" if count == 1 else f"+{count} {name}" for name, count in name_counts.items()]
        wordings.append(f"inside: {' '.join(names + skill_counts)}")
    wordings.append(f"inside: {' '.join(_count_by_kind(instructions) + skill_counts)}")
    yield build_label(styles.MUTED, *wordings, f"+{total_count:,} more inside", f"+{total_count:,} inside")


def _count_by_kind(instructions: Sequence[LoadedInstruction]) -> list[str]:
    """Return the number of rules and of other files in `instructions`, such as `["+2 rules", "+1 file"]`."""
    counts = Counter("rule" if instruction.is_rule else "file" for instruction in instructions)
    return [f"+{format_count(count, kind)}" for kind, count in counts.items()]


def _format_remainder(omitted_count: int) -> StyledString:
    return f"+{omitted_count:,} more", styles.MUTED


def _format_short_name(path: str) -> str:
    """Return the basename of `path`, without `.md` if it is a rule."""
    name = get_basename(path)
    return escape_to_single_line(name.removesuffix(".md") if "/rules/" in path else name)


def _iter_rows(digest: TreeDigest) -> Iterator[list[Text]]:
    """Yield the cells of each row. Sibling files with equal labels share a row, unless they are instruction files."""
    totals = digest.totals
    tree = totals.tree
    labels = {node: build_node_labels(tree, totals, node, node in digest.expanded_nodes) for node in digest.nodes}
    for _, siblings in groupby(
        digest.nodes, key=lambda node: (get_parent_node(node), is_directory_node(node) and node)
    ):
        nodes_by_row: dict[object, list[str]] = {}
        for node in siblings:
            is_instruction_file = tree.to_path(node) in totals.statuses
            nodes_by_row.setdefault(node if is_instruction_file else tuple(labels[node]), []).append(node)
        for node, *merged_nodes in nodes_by_row.values():
            name = _render_node_name(tree, node, len(merged_nodes))
            yield [name, fit_labels(labels[node], LABELS_WIDTH), render_node_tokens(tree, totals, node)]


def _render_node_name(tree: AnnotatedTree, node: str, merged_count: int) -> Text:
    """Return the indented name of `node`, and the number `merged_count` of other files that share its row."""
    name = escape_to_single_line(get_node_label(node) or f"{get_basename(tree.config.project.root)}/")
    depth = 0 if node == ROOT_NODE else node.removesuffix("/").count("/") + 1
    suffix = f" and {merged_count:,} more" if merged_count else ""
    return build_text("  " * depth, (name, styles.STRONG if is_directory_node(node) else ""), (suffix, styles.MUTED))
