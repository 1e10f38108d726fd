"""The edits that the workbench offers for the selected item: fixes, suppressions and any that its pane adds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ctxbench.claude.config.project_file import NULL_SCALARS
from ctxbench.core.diagnostics import Diagnostic, DiagnosticCode, Message, SourceLocation
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.fixes.edit import Edit
lazy from ctxbench.checks.fixes.editors import TextEditor
lazy from ctxbench.checks.fixes.registry import create_edit, propose_edit
lazy from ctxbench.checks.runner import run_checks, run_checks_for_code
lazy from ctxbench.checks.suppression import format_suppression_entry
lazy from ctxbench.claude.config.project_file import PROJECT_FILE_NAME
lazy from ctxbench.claude.config.yaml_parser import YamlError, compose_yaml
lazy from ctxbench.features.fixes.batches import iter_verified_fixes
lazy from ctxbench.features.fixes.verification import EditSummary, EditVerifier, VerifiedEdit
lazy from ctxbench.system.edits import EditError

type EditPlanner = Callable[[Workspace], VerifiedEdit]
"""Return a verified edit of the workspace, or raise a UsageError that says why there is none."""


class EditOption(Struct, frozen=True):
    """One choice in the edit dialog. `plan_edit` runs in a worker once the option is selected."""

    label: str
    plan_edit: EditPlanner
    note: str = ""
    """A short remark beside `label`, such as a location."""
    finding: Diagnostic | None = None
    """The finding that the edit is about, which is shown above it."""


class EditSelection(Struct, frozen=True, kw_only=True):
    """What a pane has selected, as far as it can be edited."""

    options: tuple[EditOption, ...] = ()
    """Edits that belong to no finding, such as adding an allow rule."""
    findings: tuple[Diagnostic, ...] = ()
    """Findings exactly as `run_checks` returned them."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Diagnostics that the pane displays. Each selects the finding that reports it, if there is one."""
    locations: tuple[SourceLocation, ...] = ()
    """Each selects all findings in its file, starting with the nearest."""

    @property
    def is_empty(self) -> bool:
        return not (self.options or self.findings or self.diagnostics or self.locations)


class SuppressionEffect(DiagnosticCode):
    code = "suppression"

    HIDES_FINDINGS = Message("ctxbench check hides {finding_count:count finding}; nothing changes for Claude Code")


def find_selected_findings(workspace: Workspace, selection: EditSelection) -> list[Diagnostic]:
    """Return the unique findings of `workspace` that `selection` refers to."""
    all_findings = run_checks(workspace).shown if selection.diagnostics or selection.locations else ()
    findings = list(selection.findings)
    for diagnostic in selection.diagnostics:
        findings += _find_reporting_findings(all_findings, diagnostic)
    for location in selection.locations:
        file_findings = [finding for finding in all_findings if finding.path == location.path]
        if line := location.line:
            file_findings.sort(key=lambda finding: abs(finding.line - line))
        findings += file_findings
    return list(dict.fromkeys(findings))


def iter_edit_options(workspace: Workspace, selection: EditSelection) -> Iterator[EditOption]:
    """Yield the options of `selection`, then a fix for each of its findings, then a suppression for each code and file.

    A finding without a fix is listed too, so that the first option is never a suppression.
    """
    yield from selection.options
    findings = find_selected_findings(workspace, selection)
    edits = {finding: propose_edit(workspace, finding) for finding in findings}
    for finding in sorted(findings, key=lambda finding: edits[finding] is None):
        edit = edits[finding]
        label = edit.description if edit else f"No automatic fix for {finding.code}"
        location = workspace.config.format_location(finding.source) if finding.source else ""
        yield EditOption(label, partial(plan_fix, finding=finding), location, finding)
    yield from iter_suppression_options(workspace, findings)


def iter_suppression_options(workspace: Workspace, findings: Sequence[Diagnostic]) -> Iterator[EditOption]:
    """Yield an option for each distinct entry of `.ctxbench.yaml` that would suppress one of `findings`."""
    seen_entries = set()
    for finding in findings:
        entry = format_suppression_entry(workspace.config, finding)
        if entry and entry not in seen_entries:
            seen_entries.add(entry)
            path = workspace.config.format_path(finding.path)
            yield EditOption(f"Suppress {finding.code}", partial(plan_suppression, finding=finding), path, finding)


def plan_fix(workspace: Workspace, finding: Diagnostic) -> VerifiedEdit:
    """Return the verified fix for `finding`. Raise EditError if it has none, or if the simulation rejects it."""
    edit = create_edit(workspace, finding)
    if edit is None:
        raise EditError("This finding has no automatic fix.")
    return workspace.get_derived(EditVerifier).verify_edit(edit, finding)


def iter_cached_fixes(workspace: Workspace, findings: Sequence[Diagnostic]) -> Iterator[EditSummary]:
    """Yield the verified fix of each of `findings` that has one. Each is simulated once for `workspace`."""
    summaries = workspace.get_derived(_create_summary_cache)
    unverified_findings = [finding for finding in findings if finding not in summaries]
    yield from [fix for finding in findings if (fix := summaries.get(finding))]
    for fix in iter_verified_fixes(workspace, unverified_findings):
        if fix.finding:
            summaries[fix.finding] = fix
        yield fix
    for finding in unverified_findings:
        summaries.setdefault(finding, None)


def plan_suppression(workspace: Workspace, finding: Diagnostic) -> VerifiedEdit:
    """Return the verified edit that suppresses the code of `finding` in its file. Raise EditError if none can."""
    config = workspace.config
    entry = format_suppression_entry(config, finding)
    if entry is None:
        raise EditError(f"A finding with the code {finding.code} cannot be suppressed.")
    editor = TextEditor(config.files, config.to_project_path(PROJECT_FILE_NAME))
    add_ignore_entry(editor, entry.removeprefix("- "))
    edit = Edit(f"Suppress {finding.code} in {config.format_path(finding.path)}", editor.operations)
    verified_edit = workspace.get_derived(EditVerifier).verify_edit(edit, finding)
    old_findings = set(run_checks_for_code(workspace, finding.code))
    hidden_findings = old_findings.difference(run_checks_for_code(verified_edit.workspace, finding.code))
    return replace(
        verified_edit, effects=(SuppressionEffect.HIDES_FINDINGS.create(finding_count=len(hidden_findings)),)
    )


def add_ignore_entry(editor: TextEditor, entry: str) -> None:
    """Add the YAML flow mapping `entry` to `ignore` in `editor`, and keep all other text, comments included.

    In a list, `entry` becomes the first item, since the end of the last one is ambiguous next to comments.
    """
    try:
        document = compose_yaml(editor.text)
    except YamlError as error:
        raise EditError(f"{PROJECT_FILE_NAME}:{error.line} is not valid YAML: {error.message}") from error
    if document is None or (isinstance(document, ScalarNode) and not document.value):
        editor.append_lines(f"ignore:\n  - {entry}")
        return
    if not isinstance(document, MappingNode) or document.flow_style:
        raise EditError(f"{PROJECT_FILE_NAME} is not a block mapping. Add this under ignore: - {entry}")
    for key, value in document.value:
        if key.value == "ignore":
            _add_item(editor, key, value, entry)
            return
    indent = " " * document.start_mark.column
    editor.append_lines(f"{indent}ignore:\n{indent}  - {entry}")


def _create_summary_cache(_: Workspace) -> dict[Diagnostic, EditSummary | None]:
    return {}


def _find_reporting_findings(findings: Sequence[Diagnostic], diagnostic: Diagnostic) -> list[Diagnostic]:
    """Return the `findings` that are or wrap `diagnostic`, or else those with its code and location."""
    key = (diagnostic.code, diagnostic.path, diagnostic.line)
    candidates = [finding for finding in findings if (finding.code, finding.path, finding.line) == key]
    exact_matches = [finding for finding in candidates if diagnostic in (finding, *finding.parameters.values())]
    return exact_matches or candidates


def _add_item(editor: TextEditor, key: Node, value: Node, entry: str) -> None:
    """Add `entry` to the `value` of `key`, which may be a list, empty, or a single entry without a list."""
    start = _get_offset(editor.text, value.start_mark.line, value.start_mark.column)
    end = _get_offset(editor.text, value.end_mark.line, value.end_mark.column)
    _, key_line_end = editor.get_lines_span(key.start_mark.line + 1, key.start_mark.line + 1)
    is_block = isinstance(value, SequenceNode | MappingNode) and not value.flow_style
    if is_block and isinstance(value, SequenceNode):
        editor.replace_span(key_line_end, key_line_end, f"\n{' ' * value.start_mark.column}- {entry}")
    elif is_block:
        indent = " " * value.start_mark.column
        item = editor.text[start:end].rstrip()
        indented_item = item.replace("\n", "\n  ")
        editor.replace_span(start, start + len(item), f"- {entry}\n{indent}- {indented_item}")
    elif isinstance(value, SequenceNode):
        editor.replace_span(start + 1, start + 1, f"{entry}, " if value.value else entry)
    elif start == end:
        editor.replace_span(key_line_end, key_line_end, f"\n{' ' * key.start_mark.column}  - {entry}")
    elif editor.text[start:end] in NULL_SCALARS:
        editor.replace_span(start, end, f"[{entry}]")
    else:
        editor.replace_span(start, end, f"[{entry}, {editor.text[start:end]}]")


def _get_offset(text: str, line_index: int, column: int) -> int:
    """Return the offset of a 0-based position in `text`. A block node can end on the line after the last one."""
    line_start = sum(len(line) + 1 for line in text.split("\n")[:line_index])
    return min(line_start + column, len(text))
