"""The report as one self-contained HTML page, with no script and no external resource."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ctxbench.features.report.model import FINDINGS_SECTION, Report
from ctxbench.rendering import report_format
from ctxbench.rendering.markdown import split_code_spans
from ctxbench.rendering.styles import SEVERITY_MARKS

MAX_COLLAPSED_COUNT = 60
"""The maximum number of entries of a section, or items of an entry, inside a `<details>` element."""


def format_report_html(report: Report) -> str:
    """Return `report` as an HTML document, rendered from `templates/report.html`."""
    environment = Environment(
        loader=PackageLoader("ctxbench.rendering"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # Constant folding takes longer than rendering the template once.
    )
    environment.globals.update(
        report_format=report_format,
        split_code_spans=split_code_spans,
        SEVERITY_MARKS=SEVERITY_MARKS,
        FINDINGS_SECTION=FINDINGS_SECTION,
        MAX_COLLAPSED_COUNT=MAX_COLLAPSED_COUNT,
    )
    return environment.get_template("report.html").render(report=report)
