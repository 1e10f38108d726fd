"""Evaluating a function for each Bash call of a transcript. Parsing commands is slow, so it uses several cores."""

from collections.abc import Callable, Iterable, Iterator
from itertools import batched

from ctxbench.claude.transcripts.session import TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.system.filesystem import FileSystem
from ctxbench.system.parallel import map_batches

BATCH_SIZE = 1000


def map_shell_steps[Result](
    function: Callable[[TranscriptStep, TranscriptTextReader], Result],
    steps: Iterable[TranscriptStep],
    files: FileSystem,
    transcript_path: str,
) -> Iterator[Result]:
    """Yield the result of `function` for each Bash call among `steps`, which are from the file `transcript_path`.

    `function` may run in another process, so it must be pure and its result picklable.
    """

    def evaluate_batch(batch: Iterable[TranscriptStep]) -> Iterator[Result]:
        with TranscriptTextReader(files, transcript_path) as text_reader:
            yield from (function(step, text_reader) for step in batch)

    shell_steps = (step for step in steps if step.name == "Bash")
    return map_batches(evaluate_batch, batched(shell_steps, BATCH_SIZE, strict=False))
