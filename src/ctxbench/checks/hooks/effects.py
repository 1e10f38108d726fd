"""Checks for command hooks that cannot start their script, or whose code has no effect on Claude Code."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ctxbench.checks.hooks.outline import Replacement, blank_comments
from ctxbench.checks.hooks.path_comparisons import find_relative_path_comparisons
from ctxbench.claude.config.hook_events import HOOK_EVENTS, TOOL_SUBJECT, OutputChannel
from ctxbench.claude.config.launch import Config
from ctxbench.claude.hooks.definitions import Hook
from ctxbench.claude.hooks.inputs import is_plugin_root_missing
from ctxbench.claude.hooks.reasons import HookFailure
from ctxbench.claude.hooks.scripts import HookScript, ScriptState
from ctxbench.core.codes.config_causes import MissingScriptEffect
from ctxbench.core.codes.hooks import (
    BashOnlyHook,
    BrokenHookScript,
    HookWithoutEffect,
    LongHookTimeout,
    MissingHookScript,
    RelativeHookScript,
    UnquotedHookPath,
)
from ctxbench.core.diagnostics import Diagnostic, Message, Parameter, Severity, SourceLocation
from ctxbench.core.paths import get_basename, is_within, make_relative
from ctxbench.core.regexes import define_regex
lazy from ctxbench.system.shell.parser import parse_command_line

_MAX_PLAUSIBLE_TIMEOUT_SECONDS = 3600
_PROGRAMS_IGNORING_SPLITS = ("echo", "printf", "export", "local", "[[")
_PROGRAMS_WITHOUT_DECISION = frozenset(
    {"", ":", "[", "cat", "date", "echo", "exit", "jq", "logger", "mkdir", "printf", "tee", "test", "touch", "true"}
)

_GENERATED_DIRECTORY = define_regex(r"/(?:node_modules|\.?venv|vendor|target|dist|build)/")
_EXITS_2_ON_MISSING_FILE = define_regex(r"python[\d.]*|uv|perl")
_QUOTED_STRING = define_regex(r"""'[^']*'|"(?:[^"\\]|\\.)*+\"""")
_BASH_ONLY_SYNTAX = define_regex(r"(?:^|[\s;&|(])(\[\[|source)(?= )|(<<<|<\()")
_PROJECT_DIRECTORY_VARIABLE = define_regex(r"\$CLAUDE_PROJECT_DIR\b|\$\{CLAUDE_PROJECT_DIR(?::?-[^{} ]*)?\}")

_BLOCKING_CODE = define_regex(r"exit[ (]{1,2}2\b|permissionDecision")
_POSSIBLY_BLOCKING_CODE = define_regex(
    r"\b(?:[eE]xit(?:Code ?= ?|[ (]{1,2})(?!0\b|1\b)[\w$\"]|return 2\b|exec )|ecision\b|continue\\?[\"']? ?:"
)
_ALLOWING_DECISION = r"ecision\W+(?:behavior\W+)?(?:allow|approve)\b"
_CONTEXT_KEY = define_regex(r"additionalContext\\?[\"']? ?:")
_LOCAL_IMPORT = define_regex(r"^[ \t]*(?:source|\.) |from [\"']?\.|require(?:_relative|\([\"']\.)", re.MULTILINE)
_PLAIN_ECHO = define_regex(r"""(?:echo|printf) (?:'[^'{]*'|"[^"{]*"|[^'"{|&;<>]*)""")
_UNSET_VARIABLE = define_regex(
    r"\$\{?((?:CLAUDE_)?TOOL_(?:NAME|INPUT\w*|OUTPUT|RESULT)|CLAUDE_(?:FILE_PATHS?|SKILL_DIR))\b(?!:?[-=])"
)
_STDIN_DEVICE = define_regex(r"""(?:\bcat |readFileSync\(["']|open\(["'])/dev/stdin""")

_TEMPLATES_BY_SCRIPT_STATE = frozendict(
    {
        ScriptState.NOT_EXECUTABLE: BrokenHookScript.NOT_EXECUTABLE,
        ScriptState.INACCESSIBLE: BrokenHookScript.INACCESSIBLE,
        ScriptState.DIRECTORY: BrokenHookScript.DIRECTORY,
        ScriptState.CRLF: BrokenHookScript.CRLF,
    }
)

_MAX_BRANCH_LENGTH = 600

_EXIT_1 = define_regex(r"(?:\b(?:os\._)?exit[ (]{1,2}|\bSystemExit\(|\bexitCode ?= ?)(1)\b")
_ANY_EXIT = define_regex(r"\b(?:exit|SystemExit)\b.*|^[ \t]*(?:fi|esac)\b", re.MULTILINE)
_BRANCH_START = define_regex(r"^[ \t}]*(?:if|elif|elsif|unless|case|except|catch|rescue)\b|^.*\|\|", re.MULTILINE)
_REFUSAL_WORD = define_regex(
    r"\b(?:block(?:ed|ing)?|den(?:y|ied)|refus\w+|forbidden|not allowed|protected|never|do not|don't)\b", re.IGNORECASE
)
_OWN_FAILURE = define_regex(
    r"""\b(?:command\ -v|which|hash|except|catch|rescue|trap)\b | \b(?:cd|mkdir|mktemp|source)\ .*\|\| | \.catch\(
      | \[\[?\ +(?:!\ +-[defrx]|-z)\  | \[\[?\ +-[defnrx]\ .*\|\| | \$\# | \bargv\b | \b(?:die|fatal|usage)\b
      | \bnot\ (?:installed|found|set|available)\b | \b(?:jq|python3?|node)\ is\ (?:missing|required)
      | \b(?:failed|unable)\ to\b | \b(?:could\ not|cannot)\ (?:read|parse|find|open)\b | \binvalid\ (?:json|input)\b
      | \bunknown\ (?:command|mode|option)""",
    re.IGNORECASE | re.VERBOSE,
)
_DELIBERATE_WARNING = define_regex(r"\bwarn|non-?blocking", re.IGNORECASE)


class _IgnoredJsonPattern(Struct, frozen=True):
    """A sign of JSON that Claude Code ignores: the code matches `regex`, and does not contain `required_key`."""

    regex: str
    required_key: str
    template: Message


_IGNORED_JSON_PATTERNS = (
    _IgnoredJsonPattern(r"permissionDecision\\?[\"']? ?:", "hookSpecificOutput", HookWithoutEffect.TOP_LEVEL_DECISION),
    _IgnoredJsonPattern(r"additionalContext\\?[\"']? ?:", "hookSpecificOutput", HookWithoutEffect.TOP_LEVEL_CONTEXT),
    _IgnoredJsonPattern(r"hookSpecificOutput\\?[\"']? ?:", "hookEventName", HookWithoutEffect.NO_EVENT_NAME),
    _IgnoredJsonPattern(
        r"\"decision\\?\" ?: ?\\?\"(?:deny|allow|ask)\b", "permissionDecision", HookWithoutEffect.INVALID_DECISION
    ),
)


def check_hook_command(
    hook: Hook, scripts: tuple[HookScript, ...], config: Config, *, never_runs: bool
) -> Iterator[Diagnostic]:
    """Yield the findings for a command that cannot start its `scripts`. An error means that the hook is broken.

    `never_runs` is True if no event selects `hook`, in which case a missing script has no effect yet.
    """
    if is_plugin_root_missing(hook, config):
        yield BrokenHookScript.NO_PLUGIN_ROOT.create(hook.source)
    for script in scripts:
        if script.state is ScriptState.MISSING:
            if script.unexpanded_variable or not script.is_optional:
                yield _report_missing_script(hook, script, config, never_runs)
        elif script.state is not ScriptState.READY:
            yield _report_broken_script(hook, script, config)
        elif script.is_relative and not hook.event.runs_in_launch_directory:
            yield _report_relative_script(hook, script, config)
    if hook.argv is None and not hook.uses_powershell:
        yield from _check_shell_syntax(hook, config)
        yield from _check_quoting(hook, scripts, config)


def check_hook_effects(hook: Hook, scripts: tuple[HookScript, ...], config: Config) -> Iterator[Diagnostic]:
    """Yield the findings for ineffective code in `hook` and its `scripts`. None is an error: they are heuristic."""
    command_code = blank_comments(hook.command)
    script_codes = [(script.path, blank_comments(script.text)) for script in scripts if script.text]
    all_code = "\n".join([command_code, *(code for _, code in script_codes)])
    for _, diagnostic in _check_code(hook, command_code, all_code, config):
        yield diagnostic.with_source(hook.source)
    for path, code in script_codes:
        for offset, diagnostic in _check_code(hook, code, all_code, config):
            yield diagnostic.with_source(SourceLocation(path, line=code.count("\n", 0, offset) + 1))
    yield from _check_handler_fields(hook, all_code)


def join_hook_code(hook: Hook, scripts: Sequence[HookScript]) -> str:
    """Return the command of `hook` and the text of its `scripts` as one text, with the comments blanked."""
    return blank_comments("\n".join([hook.command, *(script.text for script in scripts)]))


def may_refuse(hook: Hook, scripts: Sequence[HookScript]) -> bool:
    """Return False only if `hook` and its `scripts` visibly have no way to block or to ask for a prompt."""
    if hook.is_async:
        return False
    if hook.type != "command" or hook.blocks_on_failure:
        return True
    code = join_hook_code(hook, scripts)
    if _POSSIBLY_BLOCKING_CODE.search(re.sub(_ALLOWING_DECISION, "", code)) or _LOCAL_IMPORT.search(code):
        return True
    if scripts:
        return not all(script.text for script in scripts)
    programs = {subcommand.program for subcommand in parse_command_line(hook.command).subcommands}
    return not programs <= _PROGRAMS_WITHOUT_DECISION


def find_refusals_with_exit_1(code: str) -> Iterator[Replacement]:
    """Yield each exit code 1 in `code`, except where the hook reports its own failure or only means to warn.

    `code` is shell, Python, JavaScript or Ruby, with its comments blanked. Exit code 1 blocks nothing.
    """
    for match in _EXIT_1.finditer(code):
        branch = _get_branch(code, match.start())
        if _DELIBERATE_WARNING.search(branch) and not _REFUSAL_WORD.search(branch):
            continue
        if _REFUSAL_WORD.search(branch) or not _OWN_FAILURE.search(branch):
            yield Replacement(match.start(1), "1", "2")


def _report_missing_script(hook: Hook, script: HookScript, config: Config, never_runs: bool) -> Diagnostic:
    if never_runs:
        effect = MissingScriptEffect.NEVER_RUNS.create()
    else:
        effect = _find_blocking_effect(hook, script) or MissingScriptEffect.NO_EFFECT.create()
    path = config.format_path(script.path)
    if variable := script.unexpanded_variable:
        return MissingHookScript.UNEXPANDED_VARIABLE.create(hook.source, variable=variable, effect=effect)
    root = hook.hook_config.plugin_root or config.project.root
    # A script that is installed, built or outside the project may exist on the machine that runs the hook.
    if not is_within(script.path, root) or _GENERATED_DIRECTORY.search(script.path.removeprefix(root)):
        return MissingHookScript.NOT_INSTALLED.create(hook.source, path=path, effect=effect)
    name = get_basename(script.path)
    for candidate in config.listing.list_paths_containing(name.lower()):
        if get_basename(candidate) == name:
            return MissingHookScript.MOVED.create(hook.source, path=path, effect=effect, suggestion=candidate)
    return MissingHookScript.MISSING.create(hook.source, path=path, effect=effect)


def _report_broken_script(hook: Hook, script: HookScript, config: Config) -> Diagnostic:
    path = config.format_path(script.path)
    cause = _TEMPLATES_BY_SCRIPT_STATE[script.state].create(hook.source, path=path)
    if not hook.blocks_on_failure:
        return cause
    effect = _find_blocking_effect(hook, script)
    return BrokenHookScript.BLOCKS_ON_FAILURE.create(
        hook.source, path=path, state=script.state.value, effect=effect, cause=cause
    )


def _report_relative_script(hook: Hook, script: HookScript, config: Config) -> Diagnostic:
    path = config.format_path(script.path)
    relative_path = make_relative(script.path, config.env.cwd) or get_basename(script.path)
    if effect := _find_blocking_effect(hook, script):
        return RelativeHookScript.BLOCKS.create(hook.source, path=path, relative_path=relative_path, effect=effect)
    diagnostic = RelativeHookScript.NO_EFFECT.create(hook.source, path=path, relative_path=relative_path)
    return diagnostic if hook.event.name == "PreToolUse" else diagnostic.with_severity(Severity.INFO)


def _find_blocking_effect(hook: Hook, script: HookScript) -> Diagnostic | None:
    """Return the effect of a missing `script` if that blocks, through `onFailure` or the interpreter's exit code."""
    blocking_effect = hook.event.blocking_effect
    if hook.blocks_on_failure and not script.is_optional:
        return HookFailure.MISSING_SCRIPT.create(blocking_effect=blocking_effect or "denies the call")
    if blocking_effect and _EXITS_2_ON_MISSING_FILE.fullmatch(script.interpreter) and not script.is_optional:
        return MissingScriptEffect.BLOCKS.create(interpreter=script.interpreter, blocking_effect=blocking_effect)
    return None


def _check_shell_syntax(hook: Hook, config: Config) -> Iterator[Diagnostic]:
    unquoted_text = _QUOTED_STRING.sub("''", hook.command)
    if match := _BASH_ONLY_SYNTAX.search(unquoted_text):
        is_dash = get_basename(config.files.resolve_path("/bin/sh")) == "dash"
        template = BashOnlyHook.ON_THIS_MACHINE if is_dash else BashOnlyHook.ON_DEBIAN
        yield template.create(hook.source, syntax=match[1] or match[2])


def _check_quoting(hook: Hook, scripts: tuple[HookScript, ...], config: Config) -> Iterator[Diagnostic]:
    """Yield a finding for an unquoted project directory. A script that cannot start anyway is reported alone."""
    replacements = list(_find_unquoted_project_directories(hook.command))
    if replacements and " " in config.env.cwd:
        yield BrokenHookScript.UNQUOTED_PROJECT_DIRECTORY.create(
            hook.source, **_get_replacement_parameters(replacements)
        )
    elif replacements and all(script.state is ScriptState.READY for script in scripts):
        yield UnquotedHookPath.PROJECT_DIRECTORY.create(hook.source, **_get_replacement_parameters(replacements))


def _find_unquoted_project_directories(command: str) -> Iterator[Replacement]:
    """Yield each `$CLAUDE_PROJECT_DIR` that the shell would split in `command`, unless it is only printed."""
    if "CLAUDE_PROJECT_DIR" not in command:
        return
    for subcommand in parse_command_line(command).subcommands:
        if subcommand.program in _PROGRAMS_IGNORING_SPLITS:
            continue
        for word in subcommand.words:
            unquoted_text = _QUOTED_STRING.sub(lambda match: " " * len(match[0]), word.text)
            if "$(" in unquoted_text or not command.startswith(word.text, word.span[0]):
                continue  # The words of a substitution are in a subcommand of their own.
            for match in _PROJECT_DIRECTORY_VARIABLE.finditer(unquoted_text):
                yield Replacement(word.span[0] + match.start(), match[0], f'"{match[0]}"')


def _check_code(hook: Hook, code: str, all_code: str, config: Config) -> Iterator[tuple[int, Diagnostic]]:
    """Yield each finding in `code` with its offset. `all_code` is the command and all of its scripts."""
    for match in _UNSET_VARIABLE.finditer(code):
        name = match[1]
        if not re.search(rf"\b{name}=|\bread\b.*\b{name}\b", all_code) and config.get_variable(name) is None:
            template = HookWithoutEffect.UNSET_SKILL_VARIABLE if "SKILL" in name else HookWithoutEffect.UNSET_VARIABLE
            yield match.start(), template.create(variable=f"${name}")
            break
    if device_match := _STDIN_DEVICE.search(code):
        yield device_match.start(), HookWithoutEffect.STDIN_DEVICE.create()
    if hook.event.subject == TOOL_SUBJECT and (comparisons := list(find_relative_path_comparisons(code))):
        yield comparisons[0].offset, HookWithoutEffect.RELATIVE_PATH.create(**_get_replacement_parameters(comparisons))
    if _LOCAL_IMPORT.search(all_code):
        return  # the remaining checks depend on what the code lacks, and an imported file may have it
    yield from _check_guard(hook, code, all_code)
    if context_findings := list(_check_context_channel(hook, code, all_code)):
        yield from context_findings
        return
    for pattern in _IGNORED_JSON_PATTERNS:
        if (json_match := re.search(pattern.regex, code)) and pattern.required_key not in all_code:
            yield json_match.start(), pattern.template.create(event=hook.event.name)
            break


def _check_guard(hook: Hook, code: str, all_code: str) -> Iterator[tuple[int, Diagnostic]]:
    """Yield the findings for a guard in `code` that has no way to block."""
    blocking_effect = hook.event.blocking_effect
    if not blocking_effect or hook.blocks_on_failure or _POSSIBLY_BLOCKING_CODE.search(all_code):
        return
    if refusals := list(find_refusals_with_exit_1(code)):
        parameters = _get_replacement_parameters(refusals)
        yield refusals[0].offset, HookWithoutEffect.EXIT_1.create(blocking_effect=blocking_effect, **parameters)


def _check_context_channel(hook: Hook, code: str, all_code: str) -> Iterator[tuple[int, Diagnostic]]:
    """Yield a finding if `code` returns context that its event drops. Code that serves several events is skipped."""
    event = hook.event
    if OutputChannel.CONTEXT in event.channels or not event.is_observed or "hook_event_name" in all_code:
        return
    context_events = tuple(name for name, other in HOOK_EVENTS.items() if OutputChannel.CONTEXT in other.channels)
    serves_other_event = any(re.search(rf"\b{name}\b", all_code) for name in context_events)
    if (match := _CONTEXT_KEY.search(code)) and not serves_other_event:
        if event.name.endswith("Compact"):
            yield match.start(), HookWithoutEffect.CONTEXT_AROUND_COMPACTION.create(event=event.name)
        else:
            yield match.start(), HookWithoutEffect.UNSUPPORTED_CONTEXT.create(event=event.name)


def _get_replacement_parameters(replacements: Sequence[Replacement]) -> dict[str, Parameter]:
    """Return the parameters from which a fix is built: the first replacement, and each as an entry of `edits`.

    An entry is `(offset, original, replacement)`. The offset is into the script, or into the hook's `command`.
    """
    first = replacements[0]
    edits = tuple((item.offset, item.original, item.replacement) for item in replacements)
    return {"original": first.original, "replacement": first.replacement, "edits": edits}


def _check_handler_fields(hook: Hook, all_code: str) -> Iterator[Diagnostic]:
    event = hook.event
    if hook.handler.get("async") and event.blocking_effect and _BLOCKING_CODE.search(all_code):
        yield HookWithoutEffect.ASYNC_CANNOT_BLOCK.create(hook.get_field_source("async"))
    requires_json = OutputChannel.CONTEXT in event.channels and OutputChannel.PLAIN not in event.channels
    # An `echo` at the end of a turn is usually a note for the user's transcript view.
    if requires_json and not event.continues_turn and _PLAIN_ECHO.fullmatch(hook.command):
        yield HookWithoutEffect.PLAIN_OUTPUT.create(hook.source, event=event.name)
    if hook.timeout > _MAX_PLAUSIBLE_TIMEOUT_SECONDS:
        yield LongHookTimeout.OVER_ONE_HOUR.create(hook.get_field_source("timeout"), timeout=hook.timeout)


def _get_branch(code: str, end: int) -> str:
    """Return the code that leads to the exit at offset `end`: from its condition, and after any earlier exit."""
    text = code[max(0, end - _MAX_BRANCH_LENGTH) : end].removesuffix("sys.")
    current_line_start = text.rfind("\n") + 1
    starts = [match.start() for match in _BRANCH_START.finditer(text)]
    starts += [match.end() for match in _ANY_EXIT.finditer(text, 0, current_line_start)]
    return text[max(starts, default=0) :]
