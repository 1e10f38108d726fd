"""A check for absolute paths in one person's home directory, in files that the whole team uses."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ctxbench.checks.markdown import MarkdownFile, MarkdownLine
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.references import MachineSpecificPath
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex

_HOME_PATH = define_regex(
    r"(?<![\w/.:~-])(?P<at>@?)(?P<path>(?:/home|(?:/mnt/c|/c|[A-Za-z]:)?[/\\]Users)[/\\]"
    r"(?P<user>[\w.-]+)(?P<tail>(?:[/\\][\w.+-]*\w)+))"
)
# Placeholders, and the accounts of containers, CI runners and servers, whose paths are the same for everyone.
_IMPERSONAL_USER = define_regex(
    r"user(?:name)?|you|your.*|me|name|example|foo|\.+|node|runner|app|vscode|ubuntu|deploy|linuxbrew|shared|claude",
    re.IGNORECASE,
)


def check_home_paths(config: Config, files: Iterable[MarkdownFile]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each shared file in `files` that depends on its author's home directory.

    A path counts if `@` attaches it, or if it ends in a file of the repository. Any other may be on a server.
    """
    for file in files:
        if file.source.scope is Scope.LOCAL or not _mentions_home(file.text.content):
            continue
        references = [*_iter_references(config, file, line) for line in file.text.lines if _mentions_home(line.text)]
        if references:
            first_reference = references[0]
            paths = tuple(reference.get_string("path") for reference in references)
            replacements = tuple(reference.get_string("replacement") for reference in references)
            yield first_reference.template.create(
                first_reference.source, **first_reference.parameters, paths=paths, replacements=replacements
            )


def replace_home_paths(text: str, replacements_by_path: Mapping[str, str]) -> str:
    """Return `text` with each whole path that has a non-empty value in `replacements_by_path` replaced by it."""
    return _HOME_PATH.sub(lambda match: match["at"] + (replacements_by_path.get(match["path"]) or match["path"]), text)


def _mentions_home(text: str) -> bool:
    """Return whether `_HOME_PATH` can match in `text`. It is far faster than a search."""
    return "/home/" in text or "/Users" in text or "\\Users" in text


def _iter_references(config: Config, file: MarkdownFile, line: MarkdownLine) -> Iterator[Diagnostic]:
    for match in _HOME_PATH.finditer(line.text):
        is_attachment = bool(match["at"]) and not line.fence
        if is_attachment and file.load_status:
            continue  # In an instruction file this is an import, which has its own checks.
        if not is_attachment and _IMPERSONAL_USER.fullmatch(match["user"]):
            continue
        source = file.source.with_line(line.number)
        if replacement := _find_repository_path(config, file.base_directory, match["tail"]):
            yield MachineSpecificPath.IN_REPOSITORY.create(source, path=match["path"], replacement=replacement)
        elif is_attachment:
            yield MachineSpecificPath.OUTSIDE_REPOSITORY.create(source, path=match["path"])


def _find_repository_path(config: Config, base_directory: str, tail: str) -> str | None:
    """Return the longest end of `tail`, a path below a home directory, that exists in `base_directory`.

    The first component is the checkout or above it. A bare name is too weak as evidence, and `~/.x` is no checkout.
    """
    components = re.split(r"[/\\]", tail)[1:]
    if components[0].startswith("."):
        return None
    candidates = ("/".join(components[index:]) for index in range(1, len(components) - 1))
    return next((path for path in candidates if config.files.exists(make_absolute(path, base_directory))), None)
