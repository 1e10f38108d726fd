"""Fixers for the command of a hook and for the scripts that it runs."""

import re
import shlex
from collections.abc import Callable

from ctxbench.checks.fixes.edit import Edit, FixerTable
from ctxbench.checks.fixes.editors import TextEditor
from ctxbench.checks.fixes.hook_editor import HookEditor, edit_each_hook, find_hooks
from ctxbench.checks.fixes.values import open_data
from ctxbench.claude.hooks.scripts import HookScript, ScriptState
from ctxbench.core.codes.hooks import (
    BrokenHookScript,
    HookWithoutEffect,
    MissingHookScript,
    RelativeHookScript,
    UnquotedHookPath,
)
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.edits import EditOperation, MakeExecutable
from ctxbench.core.paths import get_basename, make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError
lazy from ctxbench.system.shell.parser import parse_command_line

_STDIN_READER = define_regex(r"\b(?:jq|cat|read|stdin)\b")
_JQ_FILTERS_BY_VARIABLE = frozendict(
    FILE_PATH=".tool_input.file_path",
    FILE_PATHS=".tool_input.file_path",
    TOOL_NAME=".tool_name",
    TOOL_INPUT=".tool_input",
    TOOL_INPUT_FILE_PATH=".tool_input.file_path",
    TOOL_INPUT_COMMAND=".tool_input.command",
)


def fix_script_file(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that makes a script executable and gives it LF line ends."""
    script = _find_script(workspace.config.format_path, find_hooks(workspace, finding)[0].scripts, finding)
    operations: list[EditOperation] = []
    descriptions = []
    path = finding.get_string("path")
    if script.state is ScriptState.NOT_EXECUTABLE:
        operations.append(MakeExecutable(script.path))
        descriptions.append(f"Make {path} executable")
    if re.match(r"#!.*\r\n", script.text):
        editor = TextEditor(workspace.config.files, script.path)
        editor.text = editor.text.replace("\r\n", "\n")
        operations += editor.operations
        descriptions.append(f"Save {path} with LF line ends")
    return Edit(". ".join(descriptions), tuple(operations)) if operations else None


@edit_each_hook()
def fix_relative_script(editor: HookEditor, finding: Diagnostic) -> str | None:
    """Start the path of a script at the project directory."""
    script = _find_script(editor.config.format_path, editor.scripts, finding)
    cwd = editor.config.env.cwd
    return _replace_script_path(editor, lambda word: make_absolute(word, cwd) == script.path, script.path)


@edit_each_hook(guesses_intent=True)
def fix_moved_script(editor: HookEditor, finding: Diagnostic) -> str | None:
    """Point a hook at the file in the project that has the name of its missing script, if there is only one."""
    path = editor.config.to_project_path(finding.get_string("suggestion"))
    name = get_basename(path)
    candidates = editor.config.listing.list_paths_containing(name.lower())
    if editor.hook.hook_config.plugin_root or sum(get_basename(other) == name for other in candidates) > 1:
        return None
    return _replace_script_path(editor, lambda word: get_basename(word) == name, path)


@edit_each_hook(guesses_intent=True)
def fix_plugin_root(editor: HookEditor, _: Diagnostic) -> str:
    """Use the project directory in a hook that was copied from a plugin."""
    editor.set_field("command", editor.hook.handler["command"].replace("CLAUDE_PLUGIN_ROOT", "CLAUDE_PROJECT_DIR"))
    return "Write $CLAUDE_PROJECT_DIR for ${CLAUDE_PLUGIN_ROOT}"


def fix_unquoted_path(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that quotes each `$CLAUDE_PROJECT_DIR` in a command."""
    operations = _edit_code(workspace, finding, lambda code: _apply_replacements(code, finding))
    return Edit(f"Write {finding.get_string('replacement')}", operations)


def fix_exit_code(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that makes a guard refuse with exit code 2."""
    operations = _edit_code(workspace, finding, lambda code: _apply_replacements(code, finding))
    return Edit("Exit with 2 to block", operations, guesses_intent=True)


def fix_path_comparison(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that makes a guard compare the end of the absolute `file_path`."""
    operations = _edit_code(workspace, finding, lambda code: _apply_replacements(code, finding))
    return Edit("Match the end of the absolute path", operations, guesses_intent=True)


def fix_stdin_device(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that reads descriptor 0 instead of opening /dev/stdin."""

    def correct_code(code: str) -> str:
        code = re.sub(r"\bcat /dev/stdin\b", "cat", code)
        return re.sub(r"""\b(readFileSync|open)\((["'])/dev/stdin\2""", r"\1(0", code)

    return Edit("Read descriptor 0 for /dev/stdin", _edit_code(workspace, finding, correct_code), guesses_intent=True)


def fix_missing_event_name(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that adds `hookEventName` to each literal `hookSpecificOutput`, in the same quoting."""
    event = finding.get_string("event")
    opening = re.compile(r"""(\\?["'])hookSpecificOutput\1 ?: ?\{(\s*)""")

    def add_event_name(match: re.Match[str]) -> str:
        quote, whitespace = match.groups()
        return f"{match[0]}{quote}hookEventName{quote}: {quote}{event}{quote},{whitespace or ' '}"

    operations = _edit_code(workspace, finding, lambda code: opening.sub(add_event_name, code))
    return Edit(f'Add "hookEventName": "{event}"', operations, guesses_intent=True)


def fix_decision_value(workspace: Workspace, finding: Diagnostic) -> Edit:
    """Return the edit that writes the `decision` "block" for "deny"."""
    denial = re.compile(r'("decision\\?" ?: ?\\?")deny\b')
    operations = _edit_code(workspace, finding, lambda code: denial.sub(r"\1block", code))
    return Edit('Write "decision": "block"', operations, guesses_intent=True)


def fix_unset_variable(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the edit that sets a variable from the event, in a command that does not read its input otherwise."""
    reviewed = find_hooks(workspace, finding)[0]
    name = finding.get_string("variable").removeprefix("$")
    jq_filter = _JQ_FILTERS_BY_VARIABLE.get(name.removeprefix("CLAUDE_").upper())
    command = reviewed.hook.command
    if not jq_filter or reviewed.tools is None or reviewed.scripts or _STDIN_READER.search(command):
        return None
    if len(set(re.findall(r"\$\{?((?:CLAUDE_)?TOOL_\w+|CLAUDE_FILE_\w+)", command))) > 1:
        return None  # Standard input can be read only once.
    operations = _edit_code(workspace, finding, lambda code: f"{name}=$(jq -r '{jq_filter} // empty'); {code}")
    return Edit(f"Set ${name} from the event with jq, which must be installed", operations, guesses_intent=True)


def _find_script(format_path: Callable[[str], str], scripts: tuple[HookScript, ...], finding: Diagnostic) -> HookScript:
    for script in scripts:
        if format_path(script.path) == finding.get_string("path"):
            return script
    raise EditError(f"The hook on line {finding.line} of {finding.path} does not run the expected script.")


def _replace_script_path(editor: HookEditor, is_script: Callable[[str], bool], path: str) -> str | None:
    """Write `path`, from the project directory, for each word of the command that `is_script` accepts."""
    hook = editor.hook
    relative_path = make_relative(path, editor.config.env.cwd)
    if not relative_path:
        return None
    if hook.argv:
        replacement = f"${{CLAUDE_PROJECT_DIR}}/{relative_path}"
        for index, argument in enumerate(hook.argv):
            if is_script(argument):
                keys = ("args", index - 1) if index else ("command",)
                editor.editor.set_value((*editor.handler_keys, *keys), replacement)
        return f"Write {replacement}"
    replacement = f'"$CLAUDE_PROJECT_DIR"/{shlex.quote(relative_path)}'
    command = hook.command
    words = (*subcommand.words for subcommand in parse_command_line(command).subcommands)
    spans = {word.span for word in words if is_script(word.value) and command.startswith(word.text, word.span[0])}
    for start, end in sorted(spans, reverse=True):
        command = command[:start] + replacement + command[end:]
    editor.set_field("command", command)
    return f"Write {replacement}"


def _edit_code(workspace: Workspace, finding: Diagnostic, correct: Callable[[str], str]) -> tuple[EditOperation, ...]:
    """Return the operations that apply `correct` to the script of `finding`, or to the command of its hooks."""
    hooks = find_hooks(workspace, finding)
    if finding.path != hooks[0].hook.source.path:
        script_editor = TextEditor(workspace.config.files, finding.path)
        script_editor.text = correct(script_editor.text)
        return script_editor.operations
    editor = open_data(workspace, finding.path)
    for reviewed in hooks:
        if reviewed.hook.argv:
            raise EditError(f'The code of a hook in {finding.path} is in "args".')
        HookEditor(workspace.config, editor, reviewed).set_field("command", correct(reviewed.hook.command))
    return editor.operations


def _apply_replacements(code: str, finding: Diagnostic) -> str:
    """Return `code` with each `(offset, original, replacement)` of the parameter `edits` of `finding` applied."""
    edits = finding.parameters["edits"]
    for edit in reversed(edits if isinstance(edits, tuple) else ()):
        match edit:
            case (int(offset), str(original), str(replacement)) if code.startswith(original, offset):
                if replacement.startswith("[[") and not re.match(r"#!.*\b(?:bash|zsh)\b", code):
                    raise EditError(f"The code in {finding.path} may run in a shell that has no [[.")
                code = code[:offset] + replacement + code[offset + len(original) :]
            case _:
                raise EditError(f"{finding.path} does not have the expected code.")
    return code


FIXERS: FixerTable = frozendict(
    {
        BrokenHookScript.NOT_EXECUTABLE: fix_script_file,
        BrokenHookScript.CRLF: fix_script_file,
        BrokenHookScript.BLOCKS_ON_FAILURE: fix_script_file,
        BrokenHookScript.NO_PLUGIN_ROOT: fix_plugin_root,
        BrokenHookScript.UNQUOTED_PROJECT_DIRECTORY: fix_unquoted_path,
        UnquotedHookPath: fix_unquoted_path,
        RelativeHookScript: fix_relative_script,
        MissingHookScript.MOVED: fix_moved_script,
        HookWithoutEffect.EXIT_1: fix_exit_code,
        HookWithoutEffect.RELATIVE_PATH: fix_path_comparison,
        HookWithoutEffect.STDIN_DEVICE: fix_stdin_device,
        HookWithoutEffect.NO_EVENT_NAME: fix_missing_event_name,
        HookWithoutEffect.INVALID_DECISION: fix_decision_value,
        HookWithoutEffect.UNSET_VARIABLE: fix_unset_variable,
    }
)
