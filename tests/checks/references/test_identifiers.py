from ctxbench.core.codes.history import MissingName
from ctxbench.core.diagnostics import Severity
from tests.support.findings import list_findings

FILES = {
    "CLAUDE.md": "`Money.formatPrices()`, `MAX_RETRIES`, `MAX_RETRY_COUNT`, `formatPrice`, `true`, `cart.js`, "
    "`old_cart.rb`",
    "cart.js": "formatPrice(MAX_RETRIES)",
    "NOTES.md": "MAX_RETRY_COUNT",
}


def test_identifiers_are_not_checked_without_deep(create_host):
    assert list_findings(create_host(FILES)) == []


def test_only_names_absent_from_code_are_reported(create_host):
    findings = list_findings(create_host(FILES), MissingName, deep=True)
    findings_by_name = {finding.parameters["name"]: finding for finding in findings}
    assert findings_by_name.keys() == {"formatPrices", "MAX_RETRY_COUNT", "old_cart.rb"}
    assert [(finding.severity, finding.source.line) for finding in findings] == [(Severity.INFO, 1)] * 3
    assert findings_by_name["formatPrices"].parameters["suggestion"] == "formatPrice"
    assert findings_by_name["old_cart.rb"].template is MissingName.FILE
