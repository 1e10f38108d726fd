"""The shell commands that a repository's instruction files mention, in code spans and in shell blocks."""

import re
from collections.abc import Iterator

from ctxbench.checks.markdown import MarkdownFile, MentionKind, iter_instruction_markdown
from ctxbench.claude.config.launch import Config
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.features.call_table.model import CallOrigin, CandidateCall
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.workspace import Workspace

_MAX_COMMAND_LENGTH = 200

# Code spans and unlabelled blocks also hold identifiers and prose, so a command must start with a known program.
_KNOWN_PROGRAMS = frozenset(
    """git gh glab jj npm npx pnpm pnpx yarn bun bunx deno node tsx tsc turbo nx eslint prettier biome jest vitest
    playwright make just task mise cmake ctest ninja bazel python python3 pip pipx uv uvx poetry pdm hatch tox nox
    pytest ruff mypy black pre-commit alembic ruby bundle gem rake rails rspec rubocop cargo rustup go gofmt
    golangci-lint mvn gradle sbt dotnet swift xcodebuild flutter dart mix php composer docker docker-compose podman
    kubectl oc helm kustomize terraform tofu pulumi aws gcloud az fly heroku vercel wrangler psql mysql sqlite3
    redis-cli curl wget ssh rsync bash sh rm mv cp mkdir chmod sudo grep rg sed jq nix brew""".split()
)
# The assignments and the `cd` that may precede the program, then the program.
_PROGRAM = define_regex(r"(?:cd \S+ && |[A-Z_][A-Z\d_]*=\S* )*+([\w./-]+)(?: |$)")
_TRAILING_COMMENT = define_regex(r"""((?:[^#'"]|'[^']*'|"[^"]*"|(?<=\S)#)*+)#.*""")
_NAMED_PLACEHOLDER = define_regex(r"(?<!<)<([A-Za-z][\w ./|-]{0,40})(?<! )>")
# A command with one of these is a synopsis, a fragment of a longer script, or a sentence.
_INCOMPLETE_COMMAND = define_regex(r"(?<!/)\.\.\.|[…→—]| \[[\w-]|<<|(?:[(:|&]|\*)$| (?:the|is|are|sure|sense) ")


def iter_instruction_calls(workspace: Workspace) -> Iterator[CandidateCall]:
    """Yield the commands in the instruction files of `workspace`, first those in the files that load at launch.

    A placeholder such as `<file>` becomes `FILE`, because the shell would read it as two redirects.
    """
    files = (file for file in iter_instruction_markdown(workspace) if _get_timing(file) is not LoadTiming.NEVER)
    for file in sorted(files, key=lambda file: _get_timing(file) is not LoadTiming.LAUNCH):
        for line_number, text in sorted(_iter_code(file), key=lambda code: code[0]):
            if command := _extract_command(workspace.config, file, text):
                yield CandidateCall(command, CallOrigin.INSTRUCTION, source=file.source.with_line(line_number))


def _get_timing(file: MarkdownFile) -> LoadTiming:
    return file.load_status.timing if file.load_status else LoadTiming.NEVER


def _iter_code(file: MarkdownFile) -> Iterator[tuple[int, str]]:
    """Yield the line number and text of each code span and shell line of `file`, with continued lines joined."""
    for mention in file.text.mentions:
        if mention.kind is MentionKind.SPAN and " " in mention.text:
            yield mention.line.number, mention.text
    pending_texts: list[str] = []
    for line in file.text.shell_lines:
        pending_texts.append(line.text.removesuffix("\\").strip())
        if not line.text.endswith("\\"):
            yield line.number - len(pending_texts) + 1, " ".join(pending_texts)
            pending_texts = []


def _extract_command(config: Config, file: MarkdownFile, code: str) -> str | None:
    """Return the command line in the `code` of `file` without its prompt and comment, or None if it has none."""
    command = code.strip().removeprefix("$ ")
    match = _PROGRAM.match(command)
    if not match or not (match[1] in _KNOWN_PROGRAMS or _is_executable(config, file, match[1])):
        return None
    if match := _TRAILING_COMMENT.fullmatch(command):
        command = match[1].rstrip()
    command = _NAMED_PLACEHOLDER.sub(lambda match: re.sub(r"\W", "_", match[1]).upper(), command)
    has_open_quote = command.count('"') % 2 == 1
    if len(command) > _MAX_COMMAND_LENGTH or has_open_quote or _INCOMPLETE_COMMAND.search(command):
        return None
    return command


def _is_executable(config: Config, file: MarkdownFile, program: str) -> bool:
    """Return whether `program` is the relative path of an executable file, from `file` or from the project root."""
    if "/" not in program or program.startswith("/"):
        return False
    paths = (make_absolute(program, directory) for directory in (file.base_directory, config.project.root))
    return any(map(config.files.is_executable_file, paths))
