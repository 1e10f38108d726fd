"""Generate docs/findings.md from the registry of finding codes: `python -m tools.findings_reference`."""

import re
from collections.abc import Iterator
from pathlib import Path

from ctxbench.core.codes.base import SETUP_COMMAND_KEY, FindingCode
from ctxbench.core.codes.registry import SUBJECTS
from ctxbench.rendering.text.finding_codes import iter_examples

REFERENCE_PATH = Path(__file__).parents[1] / "docs/findings.md"

_INTRODUCTION = """\
# Findings

Every code that [`ctxbench check`](reference/checks.md) can report. `ctxbench explain CODE` prints the same text.
The tests run each example: the bad one must give the finding, and the good one must not.

<!-- Generated from src/ctxbench/core/codes by `python -m tools.findings_reference`. -->"""


def format_reference() -> str:
    """Return the Markdown of the page: an index table, and then a section for each subject."""
    index_rows = ["| Area | Codes |", "|---|---|"]
    sections = []
    for subject in SUBJECTS:
        links = ", ".join(f"[{code.code}](#{code.code})" for code in subject.codes)
        index_rows.append(f"| {subject.title} | {links} |")
        sections += [f"## {subject.title}", *[*_iter_blocks(code) for code in subject.codes]]
    return "\n\n".join([_INTRODUCTION, "\n".join(index_rows), *sections]) + "\n"


def _iter_blocks(code: type[FindingCode]) -> Iterator[str]:
    yield f"### {code.code}"
    yield _escape_markdown(code.summary)
    yield f"- **Effect.** {_escape_markdown(code.consequence)}\n- **Fix.** {_escape_markdown(code.remedy)}"
    for title, files in iter_examples(code):
        listing = "\n\n".join(_format_example_file(path, text) for path, text in files.items())
        yield f"{title}:\n\n```\n{listing}\n```"


def _format_example_file(path: str, text: str) -> str:
    if path == SETUP_COMMAND_KEY:
        return "\n".join(f"$ {command}" for command in text.split("\n"))
    return f"# {path}\n{text}".rstrip()


def _escape_markdown(text: str) -> str:
    return re.sub(r"[*$<]", r"\\\g<0>", text)


if __name__ == "__main__":
    REFERENCE_PATH.write_text(format_reference(), encoding="utf-8")
