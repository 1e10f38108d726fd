"""A check for package scripts, make targets and just recipes that instructions mention, but that no file defines."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile

from msgspec import Struct

from ctxbench.checks.markdown import (
    MAX_STALE_REFERENCE_COUNT,
    MarkdownFile,
    MarkdownText,
    Mention,
    MentionKind,
    has_example_marker,
    is_placeholder,
    report_reference_limit,
)
from ctxbench.claude.config.frontmatter import PARSED_FILE_CACHE_SIZE
from ctxbench.claude.config.launch import Config
from ctxbench.core.codes.references import MissingTask
from ctxbench.core.diagnostics import Diagnostic, Severity
from ctxbench.core.paths import get_basename, is_within, join_path, list_ancestors, list_ancestors_within, make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.system.filesystem import FileReadError
from ctxbench.system.task_files import (
    JUSTFILE_NAMES,
    MAKEFILE_NAMES,
    MAX_TASK_FILE_BYTES,
    list_just_recipes,
    list_make_targets,
    parse_json_scripts,
)

_TASK_NAME = define_regex(r"[A-Za-z][\w:.-]*(?<![:.-])")
_TASK_WORD_SEPARATOR = define_regex(r"[:_.-]")
_QUOTED_OR_COMMENT = define_regex(r""""[^"]*"|'[^']*'|(?:^|\s)#.*""")
_COMMAND_SEPARATOR = define_regex(r"&&|\|\|?|;")
_ASSIGNMENT = define_regex(r"\w+=")

# `yarn x` can also run the program of a dependency, so only a typical script name counts as a script.
_TYPICAL_SCRIPT_NAME = define_regex(
    r".+:.+|build|check|clean|dev|e2e|format|lint|start|test|type-?check"
    r"|codegen|compile|coverage|fmt|generate|migrate|preview|seed|validate|verify"
)
_BUILT_IN_SUBCOMMANDS = frozendict({"bun": ("build", "fmt", "test"), "yarn": ("check",)})
# With one of these options, the script may be in another package or may be optional.
_UNCHECKED_SCRIPT_OPTIONS = ("--prefix", "--if-present", "--workspace", "-w", "--filter")
# These words show that "make" or "just" starts an English sentence.
_ENGLISH_WORDS = frozenset(
    "a an any changes each every in it like no one sense sure that the them these this to use your".split()
)

# A file that matches one of the `DYNAMIC` patterns has tasks that cannot be determined from its text.
_MAKE_DYNAMIC_TARGETS = define_regex(
    r"^(?:[-s]?include (?!\S{0,200}(?:\.env\S{0,20}|\.mk)\s*$)|include .*[$~])|\$\(eval \$\(call", re.M
)
_JUST_DYNAMIC_RECIPES = define_regex(r"^(?:import|mod)\??\s", re.MULTILINE)


class DocumentedCommand(Struct, frozen=True):
    """A simple command that a Markdown file tells the model to run."""

    words: list[str]
    mention: Mention
    directory: str | None
    """The directory that a preceding `cd` selects, or None."""


class _TaskRunner(Struct, frozen=True):
    """A program that runs named tasks from a file."""

    noun: str
    """The runner's term for a task."""
    file_names: tuple[str, ...]
    parse_command: Callable[[list[str]], str | None]
    """Returns the task that the words of a command run, or None if that is uncertain."""
    parse_file: Callable[[str], list[str] | None]
    """Returns the tasks that a file's text defines, or None if it may define more. `%` in a name is a wildcard."""
    include_suffixes: tuple[str, ...] = ()
    """The suffixes of the files that a task file can include."""


class _TaskFiles(Struct, frozen=True):
    """The files of one task runner in the repository, shallowest first."""

    by_ancestor: dict[str, list[str]]
    """The task files below each directory."""
    includable: list[str]
    """The files that any task file may include."""


def check_task_references(config: Config, files: Iterable[MarkdownFile]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for the first mention, in each of `files`, of each task that is not defined."""
    index = _TaskIndex(config)
    for file in files:
        yield from _check_file(config, index, file)


def iter_documented_commands(config: Config, file: MarkdownFile) -> Iterator[DocumentedCommand]:
    """Yield the commands in the code spans and shell blocks of `file` that may name a path or a task.

    After a `cd` that leaves the repository or cannot be resolved, the rest of that block is skipped.
    """
    fence, directory, is_skipping = 0, None, False
    for mention, word_lists in _split_command_lines(file.text):
        if not mention.line.fence or mention.line.fence != fence:
            fence, directory, is_skipping = mention.line.fence, None, False
        for words in word_lists:
            if words and words[0] in ("cd", "pushd"):
                bases = filter(None, (directory, file.base_directory, config.project.root))
                targets = (make_absolute(target, base) for base in bases for target in words[1:2])
                directory = next(filter(config.files.is_directory, targets), None)
                is_skipping = directory is None or not is_within(directory, config.project.root)
            elif words and not is_skipping:
                yield DocumentedCommand(words, mention, directory)


class _TaskIndex:
    """The tasks that the repository defines. Files are found and parsed on first use."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._task_files: dict[_TaskRunner, _TaskFiles] = {}
        self._enclosing_files: dict[tuple[_TaskRunner, str], list[str]] = {}
        self._files_by_task: dict[_TaskRunner, dict[str, str]] = {}
        self._tasks_by_file: dict[str, Collection[str] | None] = {}
        self._results: dict[tuple[_TaskRunner, str, str], Diagnostic | None] = {}

    def explain_missing_task(self, runner: _TaskRunner, name: str, directory: str) -> Diagnostic | None:
        """Return a diagnostic without a source if `runner` certainly has no task `name` for `directory`.

        Instructions seldom say in which package to run a task, so any task file above or below `directory` counts.
        """
        key = (runner, name, directory)
        if key not in self._results:
            self._results[key] = self._look_up_task(runner, name, directory)
        return self._results[key]

    def _look_up_task(self, runner: _TaskRunner, name: str, directory: str) -> Diagnostic | None:
        enclosing_files = self._find_enclosing_files(runner, directory)
        for path in enclosing_files:
            tasks = self._read_tasks(runner, path)
            if tasks is None or _has_task(tasks, name):
                return None
        task_files = self._find_task_files(runner)
        nested_files = task_files.by_ancestor.get(directory, [])
        if any(
            _has_task(self._read_tasks(runner, path) or (), name) for path in (*nested_files, *task_files.includable)
        ):
            return None
        # A package in a hidden directory, such as one for hook scripts, is not the project's.
        candidates = enclosing_files or [path for path in nested_files if "/." not in path.removeprefix(directory)]
        if not candidates:
            return MissingTask.NO_TASK_FILE.create(file_name=runner.file_names[0], noun=runner.noun, name=name)
        tasks = self._read_tasks(runner, candidates[0])
        return None if tasks is None else self._report_undefined_task(runner, name, candidates[0], tasks)

    def _report_undefined_task(
        self, runner: _TaskRunner, name: str, task_file: str, tasks: Collection[str]
    ) -> Diagnostic:
        """Return the diagnostic for the task `name`, which is not among the `tasks` of `task_file`."""
        path = self._config.format_path(task_file)
        if other_file := self._find_defining_file(runner, name):
            other_path = self._config.format_path(other_file)
            return MissingTask.DEFINED_IN_OTHER_FILE.create(
                path=path, noun=runner.noun, name=name, other_path=other_path
            )
        respellings = [task for task in tasks if _is_respelling(name, task)]
        if len(respellings) == 1:
            return MissingTask.TYPO.create(path=path, noun=runner.noun, name=name, suggestion=respellings[0])
        return MissingTask.UNDEFINED.create(path=path, noun=runner.noun, name=name)

    def _find_defining_file(self, runner: _TaskRunner, name: str) -> str | None:
        """Return the shallowest task file in the repository that defines `name`."""
        if runner not in self._files_by_task:
            paths = self._find_task_files(runner).by_ancestor.get(self._config.project.root, [])
            self._files_by_task[runner] = {
                task: path for path in reversed(paths) for task in self._read_tasks(runner, path) or ()
            }
        return self._files_by_task[runner].get(name)

    def _read_tasks(self, runner: _TaskRunner, path: str) -> Collection[str] | None:
        """Return the tasks of the file `path` in order, or None if they cannot be determined."""
        if path not in self._tasks_by_file:
            try:
                tasks = runner.parse_file(self._config.files.read_text(path, MAX_TASK_FILE_BYTES))
            except FileReadError:
                tasks = None
            self._tasks_by_file[path] = None if tasks is None else dict.fromkeys(tasks)
        return self._tasks_by_file[path]

    def _find_enclosing_files(self, runner: _TaskRunner, directory: str) -> list[str]:
        """Return the task files in `directory` and its ancestors in the repository, nearest first."""
        if (runner, directory) not in self._enclosing_files:
            ancestors = list_ancestors_within(directory, self._config.project.root)
            paths = (join_path(ancestor, name) for ancestor in ancestors for name in runner.file_names)
            self._enclosing_files[runner, directory] = list(filter(self._config.files.is_file, paths))
        return self._enclosing_files[runner, directory]

    def _find_task_files(self, runner: _TaskRunner) -> _TaskFiles:
        if runner not in self._task_files:
            task_files = self._task_files[runner] = _TaskFiles(by_ancestor={}, includable=[])
            substrings = {name.lower() for name in (*runner.file_names, *runner.include_suffixes)}
            paths = {*self._config.listing.list_paths_containing(substring) for substring in substrings}
            for path in map(self._config.to_project_path, sorted(paths, key=lambda path: (path.count("/"), path))):
                if get_basename(path) in runner.file_names:
                    for ancestor in list_ancestors(path)[1:]:
                        task_files.by_ancestor.setdefault(ancestor, []).append(path)
                elif path.endswith(runner.include_suffixes):
                    task_files.includable.append(path)
        return self._task_files[runner]


def _check_file(config: Config, index: _TaskIndex, file: MarkdownFile) -> Iterator[Diagnostic]:
    reported_names: set[str] = set()
    for command in iter_documented_commands(config, file):
        runner = _TASK_RUNNERS.get(command.words[0])
        name = runner.parse_command(command.words) if runner else None
        if not runner or not name or not _TASK_NAME.fullmatch(name) or name in reported_names or is_placeholder(name):
            continue
        diagnostic = index.explain_missing_task(runner, name, command.directory or file.base_directory)
        if not diagnostic or has_example_marker(command.mention):
            continue
        if len(reported_names) == MAX_STALE_REFERENCE_COUNT:
            yield report_reference_limit(file, command.mention, "tasks")
            return
        reported_names.add(name)
        diagnostic = diagnostic.with_source(file.locate(command.mention))
        # A skill or a subagent is often written for any repository.
        yield diagnostic if file.load_status else diagnostic.with_severity(Severity.INFO)


@lru_cache(PARSED_FILE_CACHE_SIZE)
def _split_command_lines(text: MarkdownText) -> list[tuple[Mention, list[list[str]]]]:
    """Return each command line in `text`, with the words of its simple commands after their assignments."""
    command_lines = []
    for mention in _iter_command_lines(text):
        commands = _COMMAND_SEPARATOR.split(_QUOTED_OR_COMMENT.sub(" $ ", mention.text))
        word_lists = [list(dropwhile(_ASSIGNMENT.match, command.strip(" ()").split())) for command in commands]
        command_lines.append((mention, word_lists))
    return command_lines


def _iter_command_lines(text: MarkdownText) -> Iterator[Mention]:
    for mention in text.mentions:
        if mention.kind is MentionKind.SPAN and " " in mention.text and _RELEVANT_COMMAND.search(mention.text):
            yield mention
    for line in text.shell_lines:
        if _RELEVANT_COMMAND.search(line.text):
            yield Mention(MentionKind.COMMAND, line.text.strip().removeprefix("$ "), line)


def _has_task(tasks: Collection[str], name: str) -> bool:
    """Return whether `name` is in `tasks` or matches a pattern rule in it. A bare `%` matches nothing."""
    patterns = (task.partition("%") for task in tasks if "%" in task and task != "%")
    return name in tasks or any(name.startswith(prefix) and name.endswith(suffix) for prefix, _, suffix in patterns)


def _is_respelling(name: str, task: str) -> bool:
    """Return whether `task` has the words of `name`, with other separators, in another order or with one typo.

    A task with a word more or less, or with another word, does another job.
    """
    words, task_words = (_TASK_WORD_SEPARATOR.split(text.lower()) for text in (name, task))
    if "".join(words) == "".join(task_words) or sorted(words) == sorted(task_words):
        return True
    if len(words) != len(task_words):
        return False
    differences = [(word, other) for word, other in zip(words, task_words, strict=True) if word != other]
    if len(differences) != 1:
        return False
    word, other = differences[0]
    return word[:1] == other[:1] and abs(len(word) - len(other)) <= 1 and bool(find_closest_match(word, [other]))


def _parse_script_command(words: list[str]) -> str | None:
    """Return the script that the npm, pnpm, yarn or bun command `words` runs."""
    program, *arguments = words
    if "--" in arguments:
        arguments = arguments[: arguments.index("--")]
    if not arguments or any(argument.startswith(_UNCHECKED_SCRIPT_OPTIONS) for argument in arguments):
        return None
    subcommand = arguments[0]
    if subcommand in ("run", "run-script") and len(arguments) > 1:
        script = arguments[1]
        return script if program in ("npm", "pnpm") or _TYPICAL_SCRIPT_NAME.fullmatch(script) else None
    if program == "npm":
        return subcommand if subcommand == "test" else None
    is_built_in = subcommand in _BUILT_IN_SUBCOMMANDS.get(program, ())
    return subcommand if _TYPICAL_SCRIPT_NAME.fullmatch(subcommand) and not is_built_in else None


def _parse_target_command(words: list[str]) -> str | None:
    """Return the target of the make or just command `words`. An option may select another file, and `a.o` is a file."""
    names = [word for word in words[1:] if "=" not in word]
    if not names or any(name.startswith("-") or name in _ENGLISH_WORDS for name in names) or "." in names[0]:
        return None
    return names[0]


def _parse_package_json(text: str) -> list[str] | None:
    scripts = parse_json_scripts(text)
    return None if scripts is None else list(scripts)


def _parse_makefile(text: str) -> list[str] | None:
    return None if _MAKE_DYNAMIC_TARGETS.search(text) else list_make_targets(text)


def _parse_justfile(text: str) -> list[str] | None:
    return None if _JUST_DYNAMIC_RECIPES.search(text) else list_just_recipes(text)


_PACKAGE_MANAGER = _TaskRunner("script", ("package.json",), _parse_script_command, _parse_package_json)
_TASK_RUNNERS = frozendict(
    npm=_PACKAGE_MANAGER,
    pnpm=_PACKAGE_MANAGER,
    yarn=_PACKAGE_MANAGER,
    bun=_PACKAGE_MANAGER,
    make=_TaskRunner("target", MAKEFILE_NAMES, _parse_target_command, _parse_makefile, (".mk",)),
    just=_TaskRunner("recipe", JUSTFILE_NAMES, _parse_target_command, _parse_justfile),
)
_RELEVANT_COMMAND = define_regex(rf"/|(?:cd|pushd|{'|'.join(_TASK_RUNNERS)}) ")
