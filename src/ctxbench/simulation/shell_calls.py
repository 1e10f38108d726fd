"""The simulation of a Bash call. Nothing is run: a command succeeds unless the file system shows that it cannot."""

from msgspec.structs import replace

from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME, to_file_path
from ctxbench.claude.instructions.file_access import get_file_access
from ctxbench.claude.instructions.results import LoadTrigger
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.results import EvaluationContext, PermissionResult
from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import join_path
from ctxbench.simulation.reasons import CommandFails, UncertainShellDirectory
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.state import ConversationState
from ctxbench.system.shell.command_line import CommandLine, Subcommand
from ctxbench.system.shell.effects import ShellFileAccess, ShellState, compute_shell_effects, iter_subcommand_states
from ctxbench.system.shell.operands import PathOperation, find_path_operands
from ctxbench.system.shell.parser import parse_command_line

# The programs that fail if a path operand does not exist.
_PROGRAMS_REQUIRING_OPERANDS = ("cat", "head", "tail", "nl", "wc", "ls", "stat", "cd", "sed", "grep")


def decide_after_cd(state: ConversationState, call: ToolCall, context: EvaluationContext) -> PermissionResult:
    """Return the permission for `call` after an earlier step changed the shell's working directory.

    Many lists of steps are written as if each command started in the launch directory. The directory in which more of
    the command's paths exist is taken as the intended one. Without that evidence, only a `cd` that was a whole command
    counts. If the other directory gives a different decision, the result has an `uncertainty`.
    """
    launch_directory = state.config.env.cwd
    path_count_in_cwd = _count_existing_paths(state, call, state.cwd)
    path_count_at_launch = _count_existing_paths(state, call, launch_directory)
    if path_count_in_cwd != path_count_at_launch:
        state.is_cwd_intended = path_count_in_cwd > path_count_at_launch
    cwd, other_cwd = (state.cwd, launch_directory) if state.is_cwd_intended else (launch_directory, state.cwd)
    permission = evaluate_permission(call, state.policy, replace(context, cwd=cwd))
    other_decision = evaluate_permission(call, state.policy, replace(context, cwd=other_cwd)).decision
    if other_decision is permission.decision:
        return permission
    uncertainty = UncertainShellDirectory.DECISION_DIFFERS.create(
        cwd=state.config.format_path(cwd), other_cwd=state.config.format_path(other_cwd), other_decision=other_decision
    )
    return replace(permission, uncertainty=uncertainty)


def run_shell(state: ConversationState, result: StepResult, call: ToolCall) -> None:
    """Apply the permitted Bash `call` to `state`: its writes, its loads and its `cd`. Add its effects to `result`."""
    command, home = call.get_string("command"), state.config.env.home
    line = parse_command_line(command)
    state.is_shell_started = True
    file_access = get_file_access(call, state.files, state.cwd, home)
    effects = compute_shell_effects(command, state.cwd, home, state.files)
    for access in effects.accesses:
        _apply_write(state, line, access)
    result.failure = _predict_failure(state, line)

    for path in file_access.paths:  # The whole command has run before any instruction file loads.
        state.window.mark_opened(path)
    for path in file_access.paths:
        state.record_access(result, path, LoadTrigger.SHELL_READ)
    if cause := file_access.no_trigger_clause:
        for path in dict.fromkeys(access.path for access in effects.accesses):
            result.add_load_result(state.window.explain_not_triggered(to_file_path(state.files, path), cause))

    # A subagent gets a new shell for each call, so only the main conversation keeps a `cd`.
    if not result.failure and not state.depth and state.files.is_directory(effects.cwd):
        if effects.cwd != state.cwd:
            state.is_cwd_intended = len(line.subcommands) == 1
        is_allowed_cwd = state.policy.is_in_working_directory(effects.cwd)
        state.cwd = state.files.resolve_path(effects.cwd) if is_allowed_cwd else state.config.env.cwd


def _count_existing_paths(state: ConversationState, call: ToolCall, cwd: str) -> int:
    effects = compute_shell_effects(call.get_string("command"), cwd, state.config.env.home, state.files)
    return sum(state.files.exists(access.path) for access in effects.accesses)


def _predict_failure(state: ConversationState, line: CommandLine) -> Diagnostic | None:
    """Return why `line` exits with an error. Only a flat list of commands is analyzed."""
    if any(subcommand.enclosing_constructs for subcommand in line.subcommands):
        return None
    failure = None
    initial_state = ShellState(state.cwd, state.config.env.home, state.files)
    for subcommand, shell_state in iter_subcommand_states(line, initial_state):
        skipping_operator = "&&" if failure else "||"
        if subcommand.preceding_operator == skipping_operator:
            continue
        failure = _predict_subcommand_failure(state, subcommand, shell_state)
        if subcommand.program == "exit":
            break
    return failure


def _predict_subcommand_failure(
    state: ConversationState, subcommand: Subcommand, shell_state: ShellState
) -> Diagnostic | None:
    is_nonzero_exit = subcommand.program == "exit" and subcommand.argv[1:] not in ((), ("0",))
    if subcommand.program == "false" or is_nonzero_exit:
        return CommandFails.NONZERO_EXIT.create(command=" ".join(subcommand.argv))
    if subcommand.program not in _PROGRAMS_REQUIRING_OPERANDS:
        return None
    literal_words = (operand.word for operand in find_path_operands(subcommand.words) if operand.word.is_literal)
    for word in literal_words:
        for path in shell_state.resolve_paths(word):
            if not state.files.exists(path):
                return CommandFails.MISSING_FILE.create(path=state.config.format_path(path))
    return None


def _apply_write(state: ConversationState, line: CommandLine, access: ShellFileAccess) -> None:
    """Create the file or directory that `access` writes. A file is empty unless one here-document gives its text."""
    if access.operation is PathOperation.CREATE_DIRECTORY:
        state.write_file(join_path(access.path, PLACEHOLDER_FILE_NAME), "")
    elif access.operation is PathOperation.WRITE and not state.files.exists(access.path):
        bodies = [
            redirect.body for subcommand in line.subcommands for redirect in subcommand.redirects if redirect.is_heredoc
        ]
        has_known_text = access.mechanism == "heredoc" and len(bodies) == 1
        state.write_file(access.path, bodies[0] if has_known_text else "")
