"""`ctxbench check`: reports the findings in the configuration, and repairs them."""

import sys
from argparse import ArgumentParser, Namespace

from ctxbench.claude.config.launch import Config
from ctxbench.cli.output import create_formatter, print_json
from ctxbench.cli.streams import write_verbatim
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import is_within, make_absolute
from ctxbench.core.redaction import redact
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.fixes.registry import propose_edit
lazy from ctxbench.checks.runner import Findings, precompute_checks, run_checks
lazy from ctxbench.cli.patch_output import print_backtest, print_patch
lazy from ctxbench.core.codes.registry import get_finding_code, get_subject
lazy from ctxbench.features.fixes.batches import verify_fixes
lazy from ctxbench.features.fixes.repair import Repair, repair_workspace
lazy from ctxbench.features.gates.new_findings import NewFindingFilter
lazy from ctxbench.rendering import styles
lazy from ctxbench.rendering.github import format_github_annotations
lazy from ctxbench.rendering.json.findings import serialize_finding, serialize_findings
lazy from ctxbench.rendering.text.findings import format_findings, summarize_findings
lazy from ctxbench.rendering.text.fixes import format_repair
lazy from ctxbench.system.edits import write_changes

EXAMPLES = """
ctxbench check                              # exits with 1 on an error
ctxbench check --diff                       # the safe fixes, as a patch
ctxbench check --fix                        # apply them
ctxbench check --deep                       # with advice from git history
ctxbench check .claude/rules                # only the findings in there
ctxbench check -C packages/web              # what a start in there loses
ctxbench check --strict --new-from-rev main # only what this branch adds
ctxbench check --team-only --format github  # in CI, as annotations
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `check` to `parser`."""
    add_argument = parser.add_argument
    add_argument("paths", nargs="*", metavar="PATH", help="report only the findings in these files or directories")
    add_argument("--only", action="append", default=[], metavar="CODE", help="report only this code; may be repeated")
    add_argument("--deep", action="store_true", help="also read the code and its history, for advice")
    add_argument("--strict", action="store_true", help="exit with 1 on warnings too")
    add_argument("--all", action="store_true", help="list every note, and what .ctxbench.yaml suppresses")
    add_argument("--new-from-rev", metavar="REV", help="report only the findings that REV did not have")
    add_argument("--fix", action="store_true", help="apply the safe fixes, each verified by simulation")
    add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff, include the unsafe fixes")
    add_argument("--diff", action="store_true", help="print the fixes as a patch and write nothing; exit with 1 if any")
    add_argument("--format", choices=("text", "json", "github"), default="text", help="github prints annotations")


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the findings that `args` selects. Return 1 if one is an error, or a warning with `--strict`, else 0.

    With `--fix`, these are the findings that remain. With `--diff`, return 1 if the patch is not empty.
    """
    config = workspace.config
    paths = _resolve_paths(config, args.paths)
    codes = [code for argument in args.only for code in argument.split(",")]
    subject_keys = {get_subject(get_finding_code(code)).key for code in codes}  # Rejects an unknown code.

    deep = args.deep or "deep" in subject_keys

    listing_thread = config.start_listing()  # Lists the files in the background while the checks are imported.
    precompute_checks(workspace, listing_thread, deep)
    new_filter = NewFindingFilter(workspace, args.new_from_rev, deep) if args.new_from_rev else None

    def select_findings(checked_workspace: Workspace) -> Findings:
        findings = run_checks(checked_workspace, deep, requested_codes=codes)
        findings = findings.filter(lambda finding: _is_selected(finding, paths, codes))
        return findings.filter(new_filter.select_new(findings.shown).__contains__) if new_filter else findings

    repair = None
    if args.fix or args.diff:
        writable_paths = [config.project.root, *paths]
        repair = repair_workspace(workspace, select_findings, writable_paths, include_unsafe=args.unsafe_fixes)
        if args.diff:
            _print_diff(args, workspace, repair)
            return 1 if repair.changes else 0
        if repair.changes:
            write_changes(workspace.disk, repair.changes, config.project.root, paths)
            workspace = workspace.reload()

    findings = select_findings(workspace)
    _print_findings(args, workspace, findings, repair)
    has_failed = findings.count(Severity.ERROR) or (args.strict and findings.count(Severity.WARNING))
    return 1 if has_failed else 0


def _print_findings(args: Namespace, workspace: Workspace, findings: Findings, repair: Repair | None) -> None:
    """Print `findings` in the format that `args` selects, after the fixes of `repair` that were written."""
    config = workspace.config
    if args.json or args.format == "json":
        output = serialize_findings(config, findings, verify_fixes(workspace, findings.shown))
        if repair:
            output["fixed"] = [serialize_finding(config, fix.finding, fix) for fix in repair.fixes if fix.finding]
        print_json(output)
    elif args.format == "github":
        for annotation in format_github_annotations(config, findings):
            write_verbatim(redact(annotation) + "\n")  # These are the only workflow commands that must be obeyed.
        print(summarize_findings(findings))
    else:
        formatter = create_formatter()
        if repair:
            print(*format_repair(config, repair, formatter, is_written=True), sep="\n")
        print(*format_findings(config, findings, formatter, show_all=args.all), sep="\n")
        if not repair and any(propose_edit(workspace, finding) for finding in findings.shown):
            # The edits are not verified here, which is slow, so the hint must not promise a fix.
            print(formatter.apply_style("To look for automatic fixes: ctxbench check --diff", styles.MUTED))


def _print_diff(args: Namespace, workspace: Workspace, repair: Repair) -> None:
    """Print the patch of `repair`, and its summary on standard error. JSON lists the findings that it would fix."""
    config = workspace.config
    if args.json or args.format == "json":
        fixes = {fix.finding: fix for fix in repair.fixes if fix.finding}
        print_json(serialize_findings(config, Findings(tuple(fixes), deep=args.deep), fixes))
        return
    formatter = create_formatter()
    print_patch(config, repair.changes, formatter)
    sys.stdout.flush()
    print(*format_repair(config, repair, formatter, is_written=False), sep="\n", end="", file=sys.stderr)
    if repair.changes:
        print_backtest(workspace, repair.workspace, formatter)


def _resolve_paths(config: Config, arguments: list[str]) -> list[str]:
    """Return the absolute path and the real path of each of `arguments`.

    Raise UsageError for a path that does not exist or is outside the project, since it would pass with no findings.
    """
    files = config.files
    paths = []
    for argument in arguments:
        path = make_absolute(files.from_host_path(argument), config.env.cwd, config.env.home)
        if files.is_missing(path) and not files.is_symlink(path):
            raise UsageError(f"{argument} does not exist.")
        real_path = files.resolve_path(path)
        if not any(is_within(real_path, root) for root in (config.project.root, config.env.config_dir)):
            raise UsageError(f"{argument} is outside this project. To check another, write -C {argument}.")
        paths += [path, real_path]
    return paths


def _is_selected(finding: Diagnostic, paths: list[str], codes: list[str]) -> bool:
    """Return whether `finding` is within one of `paths` and has one of `codes`. An empty list selects everything."""
    if codes and finding.code not in codes:
        return False
    return not paths or any(finding.source and is_within(finding.source.path, path) for path in paths)
