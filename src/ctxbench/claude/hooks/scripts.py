"""The script files that a command hook runs, found by static analysis of its command line."""

import re
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.inputs import fill_placeholders, get_hook_variables
from ctxbench.core.paths import get_basename, make_absolute
from ctxbench.core.platforms import Platform, is_drive_path
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileSystem
lazy from ctxbench.system.shell.command_line import CommandLine, ConstructKind, Word, Words
lazy from ctxbench.system.shell.parser import parse_command_line
lazy from ctxbench.system.shell.wrappers import ALL_WRAPPERS, strip_wrappers

MAX_SCRIPT_BYTES = 256 * 1024
PLUGIN_PLACEHOLDER = define_regex(r"\$\{(?:user_config\.|CLAUDE_PLUGIN_)[^}]*\}")
"""In `args`, a placeholder that only a plugin fills. No other unknown `${NAME}` is ever replaced."""

_INTERPRETER = define_regex(r"(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|bun|deno|tsx|ts-node|uv|source|\.")
_PACKAGE_RUNNER = define_regex(
    r"(?:npx(?: -y| --yes)?|bunx|pnpm exec|(?:uv|poetry|pipenv) run|bundle exec) (?=(?:tsx|ts-node|python3?|ruby) )"
)
# Interpreter arguments that take no value, so that the script is the next argument.
_INTERPRETER_FLAGS = (
    "run",
    "-u",
    "-x",
    "-eu",
    "-B",
    "-I",
    "-q",
    "--quiet",
    "--script",
    "--no-project",
    "--no-warnings",
)
SCRIPT_NAME = define_regex(r".*\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php)")
_EXPANSION = define_regex(r"\$(\w+)|\$\{(\w+)(?::?-[^}]*)?\}|\$\(git rev-parse --show-toplevel(?: 2>/dev/null)?\)")
_SHELL_EXPANSION_START = define_regex(r"^~|\$[{(A-Za-z_]")
_TEST_PROGRAMS = ("[", "[[", "test", "command", "which")


class ScriptState(StrEnum):
    """Whether a script can be run and, if not, why."""

    READY = "ready"
    MISSING = "missing"
    INACCESSIBLE = "inaccessible"
    NOT_EXECUTABLE = "not executable"
    DIRECTORY = "a directory"
    CRLF = "saved with CRLF"


class HookScript(Struct, frozen=True):
    """A file that a hook's command runs."""

    path: str
    state: ScriptState
    interpreter: str = ""
    """The program that is given the script as an argument. Empty if the script is executed directly."""
    is_relative: bool = False
    """Whether the path depends on the shell's current directory, which changes with `cd`."""
    is_optional: bool = False
    """Whether the command has a test or a fallback, so that a missing script may be intended."""
    text: str = ""
    unexpanded_variable: str = ""
    """The `env` setting whose value puts a literal `$` or `~` in `path`. Claude Code does not expand `env` values."""
    arguments: tuple[str, ...] = ()
    """The words after the script's path. One that is known only at run time is empty."""


def find_hook_scripts(hook: Hook, config: Config) -> tuple[HookScript, ...]:
    """Return the scripts of `hook` whose paths can be determined without running anything."""
    if hook.type != "command" or hook.uses_powershell:
        return ()
    variables = get_hook_variables(hook, config)
    if hook.argv:
        argv = [fill_placeholders(argument, variables) for argument in hook.argv]
        script = _find_script(config.files, argv, config.env.cwd)
        return (script,) if script and not PLUGIN_PLACEHOLDER.search(script.path) else ()
    return tuple(_iter_scripts(parse_command_line(hook.command), _get_shell_variables(hook, config), config))


def find_dynamic_word(hook: Hook, config: Config) -> str:
    """Return the first program or script in the shell command of `hook` that is known only at run time, or ""."""
    variables = _get_shell_variables(hook, config)
    for subcommand in parse_command_line(hook.command).subcommands:
        words = strip_wrappers(subcommand.words, ALL_WRAPPERS)
        candidates = list(words[:1])
        if words and _INTERPRETER.fullmatch(get_basename(words[0].value)):
            arguments = [word for word in words[1:] if word.value not in _INTERPRETER_FLAGS]
            candidates += arguments[:1]
        for word in candidates:
            if word.is_dynamic and not _expand_word(word, variables, config):
                return word.text
    return ""


def _get_shell_variables(hook: Hook, config: Config) -> dict[str, str]:
    """Return the variables whose values in the shell of `hook` are known. The command must not assign them."""
    env_variables = {
        name: config.get_variable(name) or ""
        for name in map(_get_expanded_name, _EXPANSION.finditer(hook.command))
        if name and config.settings.get_effective("env", name) and f"{name}=" not in hook.command
    }
    return {"HOME": config.env.home} | env_variables | get_hook_variables(hook, config)


def _get_expanded_name(match: re.Match[str]) -> str:
    """Return the variable in a `match` of `_EXPANSION`, or "" for the command that prints the repository root."""
    return match[1] or match[2] or ""


def _find_unexpanded_variable(words: Words, variables: dict[str, str], script: HookScript) -> str:
    """Return the variable in `words` whose value put a `$` or a `~` in the path of the missing `script`, or ""."""
    if script.state is not ScriptState.MISSING:
        return ""
    for name in (_get_expanded_name(match) for word in words for match in _EXPANSION.finditer(word.value)):
        value = variables.get(name, "")
        if _SHELL_EXPANSION_START.search(value) and value.rstrip("/") in script.path:
            return name
    return ""


def _iter_scripts(line: CommandLine, variables: dict[str, str], config: Config) -> Iterator[HookScript]:
    """Yield the scripts that `line` runs, up to the first `cd` whose target is unknown."""
    if line.has_construct(ConstructKind.SYNTAX_ERROR):
        return
    is_optional = (
        "||" in line.operators
        or "[" in line.text
        or line.has_construct(ConstructKind.CONDITION, ConstructKind.CASE)
        or any(subcommand.program in _TEST_PROGRAMS for subcommand in line.subcommands)
    )
    cwd = config.env.cwd
    is_cwd_fixed = False
    for subcommand in line.subcommands:
        argv = [_expand_word(word, variables, config) for word in strip_wrappers(subcommand.words, ALL_WRAPPERS)]
        if subcommand.program in ("cd", "pushd"):
            if len(argv) != 2 or not argv[1]:
                return
            cwd = config.files.locate_path(argv[1], cwd)
            is_cwd_fixed = is_cwd_fixed or config.env.platform.to_posix_path(argv[1]).startswith("/")
        elif script := _find_script(config.files, argv, cwd, is_optional=is_optional, is_cwd_fixed=is_cwd_fixed):
            yield replace(script, unexpanded_variable=_find_unexpanded_variable(subcommand.words, variables, script))


def _expand_word(word: Word, variables: dict[str, str], config: Config) -> str:
    """Return the value of `word` given `variables`, or "" if it is known only at run time."""

    def expand_match(match: re.Match[str]) -> str:
        name = _get_expanded_name(match)
        return variables[name] if name else config.project.root

    if word.is_literal:
        return word.expand_home(config.env.home)
    names = set(map(_get_expanded_name, _EXPANSION.finditer(word.value))) - {""}
    if word.has_glob or not names <= variables.keys() or re.search(r"[$`]", _EXPANSION.sub("", word.value)):
        return ""
    # An unquoted `env` value with a space becomes several words, as in RUNNER="uv run".
    if '"' not in word.text and any(" " in variables[name] for name in names if not name.startswith("CLAUDE_")):
        return ""
    return _EXPANSION.sub(expand_match, word.value)


def _find_script(
    files: FileSystem, argv: list[str], cwd: str, *, is_optional: bool = False, is_cwd_fixed: bool = False
) -> HookScript | None:
    """Return the script that `argv` runs in `cwd`, or None if it runs inline code or a program on `PATH`."""
    if runner := _PACKAGE_RUNNER.match(" ".join(argv[:5])):
        argv = argv[runner[0].count(" ") :]
    argv = list(map(files.platform.to_posix_path, argv))
    script_argument = argv[0] if argv else ""
    interpreter = ""
    if _INTERPRETER.fullmatch(get_basename(script_argument).removesuffix(".exe")):
        interpreter = get_basename(script_argument)
        script_argument = next((argument for argument in argv[1:] if argument not in _INTERPRETER_FLAGS), "")
        if script_argument.startswith("-") or not ("/" in script_argument or SCRIPT_NAME.fullmatch(script_argument)):
            return None
    elif "/" not in script_argument:
        return None
    path = make_absolute(script_argument, cwd)
    if files.platform is Platform.WINDOWS and _may_resolve_in_git_bash(files, path):
        return None
    state, text = _inspect_script(files, path, has_interpreter=bool(interpreter))
    arguments = tuple(argv[argv.index(script_argument) + 1 :])
    is_relative = not script_argument.startswith("/") and not is_cwd_fixed
    return HookScript(path, state, interpreter, is_relative, is_optional, text, arguments=arguments)


def _may_resolve_in_git_bash(files: FileSystem, path: str) -> bool:
    """Return whether `path` is missing but may run in Git Bash, which has its own `/usr` and appends `.exe`."""
    return not files.exists(path) and (not is_drive_path(path) or files.exists(f"{path}.exe"))


def _inspect_script(files: FileSystem, path: str, *, has_interpreter: bool) -> tuple[ScriptState, str]:
    """Return the state and the text of the script at `path`."""
    info = files.get_info(path)
    if info is None:
        return (ScriptState.MISSING if files.is_missing(path) else ScriptState.INACCESSIBLE), ""
    if files.is_directory(path):
        return (ScriptState.READY if has_interpreter else ScriptState.DIRECTORY), ""
    text = files.read_text_or_empty(path, MAX_SCRIPT_BYTES)
    if not has_interpreter and not info.is_executable:
        return ScriptState.NOT_EXECUTABLE, text
    if not has_interpreter and text.startswith("#!") and text.partition("\n")[0].endswith("\r"):
        return ScriptState.CRLF, text
    return ScriptState.READY, "" if "\0" in text else text
