"""Helpers that run `why` in process and inspect its diagnostics."""

from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import make_absolute
from ctxbench.features.why.file import WhyQuery
from ctxbench.features.why.query import explain_target


def build_why_report(host, target, **query_fields):
    """Return the report for `target` on the current files of `host`."""
    workspace = host.workspace.reload()
    path = make_absolute(target, host.cwd, workspace.config.env.home)
    return explain_target(workspace, target, path, WhyQuery(**query_fields))


def explain_single_file(host, target, **query_fields):
    """Return the `FileExplanation` for `target`, which must resolve to exactly one item."""
    [result] = build_why_report(host, target, **query_fields).results
    return result.file


def collect_templates(*values):
    """Return the templates of the diagnostics among `values`, and of those nested in their parameters."""
    templates = set()
    for value in values:
        if isinstance(value, Diagnostic):
            templates |= {value.template, *collect_templates(*value.parameters.values())}
        elif isinstance(value, tuple):
            templates |= collect_templates(*value)
    return templates
