"""The explanations of finding codes, for `ctxbench explain` and the Findings pane."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType

from ctxbench.core.codes.base import SETUP_COMMAND_KEY, FindingCode
from ctxbench.core.codes.registry import SUBJECTS, get_finding_codes
from ctxbench.core.regexes import define_regex
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    build_text,
    indent_block,
    render_fields,
    render_hanging,
    render_heading,
    render_muted,
)

_EXAMPLE_MARKS = frozendict(Given=("·", styles.MUTED), Bad=("✕", styles.BAD), Good=("✓", styles.GOOD))
_FIRST_CLAUSE_END = define_regex(r"[.:] (?=\S)")


def render_code_explanation(finding_code: type[FindingCode]) -> Iterator[RenderableType]:
    """Yield the summary, consequence, remedy and example of `finding_code`."""
    yield build_text(finding_code.summary)
    yield ""
    yield render_fields([("Effect", build_text(finding_code.consequence)), ("Fix", build_text(finding_code.remedy))])
    for title, files in iter_examples(finding_code):
        yield ""
        yield build_text(_EXAMPLE_MARKS[title], " ", (title, styles.HEADING))
        for path, content in files.items():
            yield from _render_example_file(path, content)


def render_code_list() -> Iterator[RenderableType]:
    """Yield every finding code with the first clause of its summary, grouped by subject."""
    code_width = max(map(len, get_finding_codes()))
    for subject in SUBJECTS:
        yield render_heading(subject.title)
        for finding_code in subject.codes:
            label = (f"  {finding_code.code:<{code_width}} ", styles.ACCENT)
            yield render_hanging(label, build_text(summarize_code(finding_code)))
        yield ""
    yield render_muted("For one in full: ctxbench explain CODE")


def summarize_code(finding_code: type[FindingCode]) -> str:
    """Return the first clause of the summary of `finding_code`, as a sentence."""
    return _FIRST_CLAUSE_END.split(finding_code.summary)[0].removesuffix(".") + "."


def iter_examples(finding_code: type[FindingCode]) -> Iterator[tuple[str, Mapping[str, str]]]:
    """Yield the title and the files of each non-empty part of the example of `finding_code`."""
    example = finding_code.example
    for title, files in (("Given", example.common), ("Bad", example.bad), ("Good", example.good)):
        if files:
            yield title, files


def _render_example_file(path: str, content: str) -> Iterator[RenderableType]:
    if path == SETUP_COMMAND_KEY:
        mark, lines = "$", content.split("\n")
    else:
        mark, lines = "│", content.splitlines()
        yield indent_block(build_text((path, styles.LOCATION)))
    for line in lines:
        yield indent_block(render_hanging((mark, styles.MUTED), build_text(line)))
