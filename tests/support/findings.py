"""Running the checks on a `FakeHost`."""

from ctxbench.checks.runner import run_checks


def list_findings(host, code=None, deep=False):
    """Return the shown findings of `host`. `code` is a `FindingCode` class that selects some, as `--only` does."""
    findings = run_checks(host.workspace, deep, requested_codes=[code.code] if code else []).shown
    return [finding for finding in findings if code is None or finding.code == code.code]


def list_errors_and_warnings(host):
    return [finding for finding in list_findings(host) if finding.is_error_or_warning]


def format_location(host, diagnostic):
    """Return the source of `diagnostic` as `path:line`, relative to the repository."""
    return host.config.format_location(diagnostic.source)
