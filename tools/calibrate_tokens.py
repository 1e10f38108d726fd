"""Measures the bytes per token of each tokenizer from the usage that transcripts record.

Run it as `python -m tools.calibrate_tokens DIRECTORY...`. Between two requests, the input grows by the first reply and
by the tool results and prompts that follow it. The reply's size is recorded, so the rest is the size of known text.
"""

import json
import statistics
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from ctxbench.claude.config.model import get_tokenizer
from ctxbench.core.text import Tokenizer

MIN_SAMPLE_BYTES = 2500
"""In a smaller sample, the fixed tokens around each message outweigh the text."""

_INPUT_KEYS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_PROSE_TOOLS = ("Agent", "Task", "Skill", "WebFetch")
# The model gets more or less of these results than the transcript records.
_UNRELIABLE_TOOLS = ("Edit", "MultiEdit", "Write", "TodoWrite")

type Record = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    """The text that was added between two requests, and the tokens that it took."""

    tokenizer: Tokenizer
    byte_count: int
    token_count: int
    is_markdown: bool


@dataclass
class _Turn:
    """One reply, and the content blocks that were sent back after it."""

    message: Record
    is_sidechain: bool
    tool_calls: list[Record] = field(default_factory=list)
    response_blocks: list[Record] = field(default_factory=list)

    @property
    def input_token_count(self) -> int:
        return sum(self.message["usage"].get(key, 0) for key in _INPUT_KEYS)


def collect_samples(paths: Iterable[Path]) -> list[Sample]:
    """Return the samples in the transcripts at `paths`. A turn that a resumed session copied counts once."""
    samples_by_message_id = {}
    for path in paths:
        turns = _read_turns(path)
        for turn, next_turn in pairwise(turns):
            if sample := _build_sample(turn, next_turn):
                samples_by_message_id[turn.message["id"]] = sample
    return list(samples_by_message_id.values())


def format_statistics(samples: Sequence[Sample]) -> str:
    """Return the median bytes per token of `samples`, and the absolute error of ctxbench's estimate on them."""
    ratio = statistics.median(sample.byte_count / sample.token_count for sample in samples)
    errors = [abs(sample.tokenizer.estimate_tokens(sample.byte_count) / sample.token_count - 1) for sample in samples]
    return (
        f"{len(samples)} samples, {ratio:.2f} bytes per token, "
        f"median error {statistics.median(errors):.0%}, maximum error {max(errors):.0%}"
    )


def main(directories: Sequence[str]) -> None:
    """Print the statistics of each tokenizer for the transcripts below `directories`."""
    samples = collect_samples(path for directory in directories for path in sorted(Path(directory).rglob("*.jsonl")))
    for tokenizer in Tokenizer:
        all_samples = [sample for sample in samples if sample.tokenizer is tokenizer]
        markdown_samples = [sample for sample in all_samples if sample.is_markdown]
        for label, group in (("Markdown", markdown_samples), ("all text", all_samples)):
            if group:
                print(f"{tokenizer.name.lower()}, {label}: {format_statistics(group)}")


def _iter_records(path: Path) -> Iterator[Record]:
    for line in path.read_bytes().splitlines():
        try:
            yield json.loads(line)
        except ValueError:
            continue


def _read_turns(path: Path) -> list[_Turn]:
    turns: list[_Turn] = []
    for record in _iter_records(path):
        message = record.get("message")
        if record.get("type") == "assistant" and message and message.get("usage"):
            if not turns or turns[-1].message["id"] != message["id"]:
                turns.append(_Turn(message, bool(record.get("isSidechain"))))
            turns[-1].message = message  # Only the last record of a reply has its final usage.
            turns[-1].tool_calls += (block for block in message["content"] if block["type"] == "tool_use")
        elif record.get("type") == "user" and message and turns:
            turns[-1].response_blocks += _flatten_content(message["content"])
    return turns


def _flatten_content(content: str | list[Record]) -> list[Record]:
    """Return the blocks of `content`, with each tool result replaced by its own blocks."""
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [
        *(_flatten_content(block.get("content", "")) if block["type"] == "tool_result" else [block])
        for block in content
    ]


def _build_sample(turn: _Turn, next_turn: _Turn) -> Sample | None:
    """Return the sample between `turn` and `next_turn`, or None if their usage does not isolate a long text."""
    model = turn.message["model"]
    if (model, turn.is_sidechain) != (next_turn.message["model"], next_turn.is_sidechain):
        return None
    if not turn.tool_calls or any(call["name"] in _UNRELIABLE_TOOLS for call in turn.tool_calls):
        return None
    if any(block["type"] != "text" for block in turn.response_blocks):
        return None
    byte_count = sum(len(block["text"].encode(errors="replace")) for block in turn.response_blocks)
    token_count = next_turn.input_token_count - turn.input_token_count - turn.message["usage"]["output_tokens"]
    if byte_count < MIN_SAMPLE_BYTES or token_count <= 0:
        return None
    return Sample(get_tokenizer(model), byte_count, token_count, all(map(_returns_markdown, turn.tool_calls)))


def _returns_markdown(call: Record) -> bool:
    return call["name"] in _PROSE_TOOLS or str(call["input"].get("file_path", "")).endswith(".md")


if __name__ == "__main__":
    main(sys.argv[1:])
