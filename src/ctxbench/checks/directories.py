"""Checks for directories that could not be listed completely, or not be searched."""

from collections.abc import Iterator

from ctxbench.core.codes.instructions import PastLimit, UnreadableInstructions
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.system.filesystem import MAX_WALKED_ENTRIES, FileSystem


def check_directories(files: FileSystem) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each directory that `files` has failed to read so far. Run this after the other checks."""
    for directory in dict.fromkeys(files.truncated_directories):
        yield PastLimit.DIRECTORY_ENTRIES.create(SourceLocation(directory), limit=MAX_WALKED_ENTRIES)
    for directory in sorted({*files.unreadable_directories, *files.unsearchable_directories}):
        if "/.claude/" in f"{directory}/":
            yield UnreadableInstructions.DIRECTORY_PERMISSIONS.create(SourceLocation(directory))
