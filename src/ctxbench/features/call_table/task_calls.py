"""The commands that run a repository's own scripts and build targets, from the files in the launch directory."""

import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.core.diagnostics import Scope, SourceLocation
from ctxbench.core.paths import join_path, list_ancestors_within
from ctxbench.core.regexes import define_regex
from ctxbench.features.call_table.model import CallOrigin, CandidateCall
from ctxbench.system.task_files import (
    JUSTFILE_NAMES,
    MAKEFILE_NAMES,
    MAX_TASK_FILE_BYTES,
    iter_rake_tasks,
    list_json_keys,
    list_just_recipes,
    list_make_targets,
    list_taskfile_tasks,
    list_toml_keys,
    parse_json_scripts,
)

_SCRIPT_DIRECTORIES = ("bin", "script", "scripts")
# A name with other characters is private, a pattern or a file.
_PUBLIC_TASK_NAME = define_regex(r"[A-Za-z][\w:-]{0,79}")
_COMMON_TASK_NAME = define_regex(r"test|lint|build|check|type-?check|format|fmt|dev|start|setup|deploy|release|clean")
_PACKAGE_MANAGER_FIELD = define_regex(r'"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@')
_PACKAGE_MANAGERS_BY_LOCKFILE = frozendict(
    {
        "pnpm-lock.yaml": "pnpm",
        "pnpm-workspace.yaml": "pnpm",
        "yarn.lock": "yarn",
        "bun.lock": "bun",
        "bun.lockb": "bun",
        "package-lock.json": "npm",
    }
)
_PYTHON_RUNNERS_BY_LOCKFILE = frozendict(
    {"uv.lock": "uv run", "poetry.lock": "poetry run", "pdm.lock": "pdm run", "Pipfile.lock": "pipenv run"}
)
_PYTHON_COMMANDS_BY_TOOL = frozendict(pytest="pytest", ruff="ruff check .", mypy="mypy .")
# The package manager runs these scripts itself.
_LIFECYCLE_SCRIPT = define_regex(r"(?:pre|post)?(?:install|pack|publish)|prepare|prepublishOnly")
# Without `run`, these names select a command of the package manager rather than a script.
_BUILT_IN_COMMANDS = frozendict(
    pnpm="add audit ci clean deploy doctor env exec fetch init link list prune rebuild setup update version",
    yarn="add audit check config exec info init link list upgrade version",
    bun="add audit build create init link test update upgrade",
)


class _TaskFileFormat(Struct, frozen=True):
    """A kind of file that defines named tasks."""

    description: str
    file_names: tuple[str, ...]
    """The first of these that exists is read."""
    list_names: Callable[[str], Iterable[str]]
    """Returns the names of the tasks in the text of a file."""
    command_prefixes: tuple[str, ...]
    """The ways to run a task, the usual one first."""


def iter_task_calls(config: Config) -> Iterator[CandidateCall]:
    """Yield a call for each script and target in the launch directory of `config`. Those for daily work come first."""
    calls = (
        *_iter_package_scripts(config),
        *_iter_named_tasks(config),
        *_iter_python_commands(config),
        *_iter_build_tool_commands(config),
        *_iter_executables(config),
    )
    yield from sorted(calls, key=lambda call: not _COMMON_TASK_NAME.fullmatch(re.split("[ /]", call.text)[-1]))


def _iter_package_scripts(config: Config) -> Iterator[CandidateCall]:
    path = join_path(config.env.cwd, "package.json")
    text = config.files.read_text_or_empty(path, MAX_TASK_FILE_BYTES)
    scripts = parse_json_scripts(text) or {}
    manager = _find_package_manager(config)
    for name, body in scripts.items():
        is_hook = name.startswith(("pre", "post")) and name.removeprefix("pre").removeprefix("post") in scripts
        if _PUBLIC_TASK_NAME.fullmatch(name) and not is_hook and not _LIFECYCLE_SCRIPT.fullmatch(name):
            command, *variants = _list_script_commands(manager, name)
            source = _locate_name(path, text, name)
            yield CandidateCall(command, CallOrigin.TASK, "package script", source, tuple(variants), body)


def _list_script_commands(manager: str, name: str) -> list[str]:
    """Return the commands that run the package script `name`, the usual one for `manager` first."""
    commands = [f"{manager} run {name}", f"npm run {name}"]
    if _has_shorthand(manager, name):
        commands.insert(1 if manager == "bun" else 0, f"{manager} {name}")
    return list(dict.fromkeys(commands))


def _has_shorthand(manager: str, name: str) -> bool:
    """Return whether `manager` also runs the script `name` without `run`."""
    if manager == "npm":
        return name in ("test", "start")
    return name not in _BUILT_IN_COMMANDS[manager].split()


def _find_package_manager(config: Config) -> str:
    """Return the package manager that the nearest `packageManager` field or lockfile names, or else npm."""
    for directory in list_ancestors_within(config.env.cwd, config.project.root):
        manifest = config.files.read_text_or_empty(join_path(directory, "package.json"), MAX_TASK_FILE_BYTES)
        if match := _PACKAGE_MANAGER_FIELD.search(manifest):
            return match[1]
        if manager := _look_up_lockfile(config, directory, _PACKAGE_MANAGERS_BY_LOCKFILE):
            return manager
    return "npm"


def _iter_named_tasks(config: Config) -> Iterator[CandidateCall]:
    for file_format in _TASK_FILE_FORMATS:
        if path := _find_file(config, file_format.file_names):
            text = config.files.read_text_or_empty(path, MAX_TASK_FILE_BYTES)
            for name in filter(_PUBLIC_TASK_NAME.fullmatch, dict.fromkeys(file_format.list_names(text))):
                command, *variants = (f"{prefix} {name}" for prefix in file_format.command_prefixes)
                source = _locate_name(path, text, name)
                yield CandidateCall(command, CallOrigin.TASK, file_format.description, source, tuple(variants))


def _iter_python_commands(config: Config) -> Iterator[CandidateCall]:
    """Yield the tools that pyproject.toml configures and its tasks, behind the runner that the lockfile implies."""
    path = join_path(config.env.cwd, "pyproject.toml")
    text = config.files.read_text_or_empty(path, MAX_TASK_FILE_BYTES)
    directories = list_ancestors_within(config.env.cwd, config.project.root)
    runners = (_look_up_lockfile(config, directory, _PYTHON_RUNNERS_BY_LOCKFILE) for directory in directories)
    runner = next(filter(None, runners), "")
    tools = list_toml_keys(text, ("tool",))
    commands = [command for tool, command in _PYTHON_COMMANDS_BY_TOOL.items() if tool in tools]
    poe_tasks = filter(_PUBLIC_TASK_NAME.fullmatch, list_toml_keys(text, ("tool", "poe", "tasks")))
    commands += (f"poe {name}" for name in poe_tasks)
    for command in commands:
        source = SourceLocation(path, None, Scope.PROJECT)
        yield CandidateCall(f"{runner} {command}".strip(), CallOrigin.TASK, "Python tool", source, (command,))


def _iter_build_tool_commands(config: Config) -> Iterator[CandidateCall]:
    for file_names, commands in _COMMANDS_BY_BUILD_FILES.items():
        if path := _find_file(config, file_names):
            source = SourceLocation(path, None, Scope.PROJECT)
            yield from (CandidateCall(command, CallOrigin.TASK, "build tool", source) for command in commands)


def _iter_executables(config: Config) -> Iterator[CandidateCall]:
    for directory_name in _SCRIPT_DIRECTORIES:
        directory = join_path(config.env.cwd, directory_name)
        for name in sorted(entry.name for entry in config.files.list_entries(directory)):
            path = join_path(directory, name)
            if config.files.is_executable_file(path):
                command = shlex.quote(f"{directory_name}/{name}")
                source = SourceLocation(path, None, Scope.PROJECT)
                yield CandidateCall(command, CallOrigin.TASK, "executable", source, (f"./{command}",))


def _look_up_lockfile(config: Config, directory: str, values_by_lockfile: Mapping[str, str]) -> str | None:
    """Return the value in `values_by_lockfile` of the first lockfile that `directory` has."""
    values = (value for name, value in values_by_lockfile.items() if config.files.is_file(join_path(directory, name)))
    return next(values, None)


def _find_file(config: Config, names: Iterable[str]) -> str | None:
    """Return the path of the first of `names` that is a file in the launch directory."""
    return next(filter(config.files.is_file, (join_path(config.env.cwd, name) for name in names)), None)


def _locate_name(path: str, text: str, name: str) -> SourceLocation:
    """Return the line of `text`, the content of `path`, that starts with the task `name`. It may have no line."""
    offsets = (text.find(prefix) for prefix in (f"\n{name}:", f'"{name}": "', f"\n{name} ", f"\n  {name}:"))
    offset = next((offset for offset in offsets if offset >= 0), None)
    return SourceLocation(path, None if offset is None else text.count("\n", 0, offset + 1) + 1, Scope.PROJECT)


_TASK_FILE_FORMATS = (
    _TaskFileFormat("make target", MAKEFILE_NAMES, list_make_targets, ("make", "make -C .")),
    _TaskFileFormat("just recipe", JUSTFILE_NAMES, list_just_recipes, ("just",)),
    _TaskFileFormat("Taskfile task", ("Taskfile.yml", "Taskfile.yaml"), list_taskfile_tasks, ("task",)),
    _TaskFileFormat("mise task", ("mise.toml", ".mise.toml"), partial(list_toml_keys, keys=("tasks",)), ("mise run",)),
    _TaskFileFormat("Deno task", ("deno.json", "deno.jsonc"), partial(list_json_keys, key="tasks"), ("deno task",)),
    _TaskFileFormat(
        "Composer script",
        ("composer.json",),
        partial(list_json_keys, key="scripts"),
        ("composer run", "composer run-script"),
    ),
    _TaskFileFormat("rake task", ("Rakefile",), iter_rake_tasks, ("bundle exec rake", "rake")),
    _TaskFileFormat("Cargo alias", (".cargo/config.toml",), partial(list_toml_keys, keys=("alias",)), ("cargo",)),
    _TaskFileFormat(
        "PDM script", ("pyproject.toml",), partial(list_toml_keys, keys=("tool", "pdm", "scripts")), ("pdm run",)
    ),
)
_COMMANDS_BY_BUILD_FILES = frozendict(
    {
        ("Cargo.toml",): ("cargo build", "cargo test", "cargo clippy", "cargo fmt"),
        ("go.mod",): ("go build ./...", "go test ./...", "go vet ./..."),
        ("gradlew",): ("./gradlew build", "./gradlew test"),
        ("mvnw",): ("./mvnw test", "./mvnw verify"),
        ("pom.xml",): ("mvn test", "mvn verify"),
        ("mix.exs",): ("mix compile", "mix test", "mix format"),
        ("global.json", "Directory.Build.props"): ("dotnet build", "dotnet test"),
        ("Package.swift",): ("swift build", "swift test"),
        ("MODULE.bazel", "WORKSPACE"): ("bazel build //...", "bazel test //..."),
        ("CMakeLists.txt",): ("cmake --build build", "ctest --test-dir build"),
        ("tox.ini",): ("tox",),
        ("noxfile.py",): ("nox",),
        ("manage.py",): ("python manage.py test", "python manage.py migrate"),
        ("bin/rails",): ("bin/rails test", "bin/rails db:migrate"),
        (".rspec",): ("bundle exec rspec",),
        ("artisan",): ("php artisan test", "php artisan migrate"),
    }
)
