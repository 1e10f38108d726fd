"""The simulation of the launch and of user input: a prompt, a skill invocation, /compact or /clear."""

from collections.abc import Iterable

from ctxbench.claude.config.switches import Switch
from ctxbench.claude.hooks import inputs as hook_inputs
from ctxbench.claude.hooks.reasons import SkillStoppedByHook
from ctxbench.claude.instructions.catalog import InstructionCatalog
from ctxbench.claude.instructions.context_window import ContextWindow
from ctxbench.claude.instructions.file_access import find_mentioned_files
from ctxbench.claude.instructions.results import LoadReason, LoadResult, LoadTrigger, skip_instruction
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.results import EvaluationContext
from ctxbench.claude.versions import Feature
from ctxbench.core.calls import Decision, Prompt, ToolCall
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.simulation.reasons import Dropped, SkillCommandFails
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.state import ConversationState, get_skill_hook_config
lazy from ctxbench.claude.skills.invocation import InlineShellCommand, build_invocation
lazy from ctxbench.claude.skills.skill import Skill
lazy from ctxbench.simulation.shell_calls import run_shell


def launch_session(state: ConversationState) -> StepResult:
    """Return what the main conversation `state` gets with its first prompt."""
    result = StepResult(tools=state.announced_tools)
    state.run_hooks(result, [hook_inputs.build_session_start_input(), hook_inputs.build_prompt_submit_input()])
    _send_launch_context(state, result)
    state.add_hook_context(result, result.hook_runs)
    return result


def send_subagent_listing(state: ConversationState, result: StepResult) -> None:
    """Add the subagents that the model can call to `result`."""
    state.are_subagents_listed = True
    if not state.instructions_only and "Agent" in state.tools:
        result.subagents = state.workspace.subagents.listed


def run_prompt(state: ConversationState, prompt: Prompt) -> StepResult:
    """End the current turn of `state`, apply `prompt`, and return the effects of both."""
    result = StepResult(prompt)
    _end_turn(state, result)
    stop_run_count = len(result.hook_runs)
    command = prompt.text.split(maxsplit=1)[0] if prompt.text.startswith("/") else ""
    if command == "/clear":
        _reset_context(state, result, command)
        state.run_hooks(result, [hook_inputs.build_session_start_input("clear")])
    elif command == "/compact":
        if not any(run.output.blocks for run in state.run_hooks(result, [hook_inputs.build_pre_compact_input()])):
            _reset_context(state, result, command)
            state.run_hooks(result, hook_inputs.build_compaction_inputs())
        _submit_prompt(state, result, hook_inputs.MOCK_PROMPT, command="")
        if not state.config.has_feature(Feature.COMPACT_RELISTS_SKILLS):
            result.skills = ()
    else:
        _submit_prompt(state, result, prompt.text, command)
    state.add_hook_context(result, result.hook_runs[stop_run_count:])
    return result


def run_skill(state: ConversationState, result: StepResult, skill: Skill) -> None:
    """Invoke `skill`, for the model or the user: apply its tool rules, inline commands, hooks and `@` mentions."""
    if skill.fork_subagent_type:
        return  # Its body and its tool rules go to a subagent, and the caller gets only the result.
    invocation = build_invocation(state.config, skill)
    previous_policy = state.policy
    state.policy = state.policy.with_rules(
        allow=invocation.allow, deny=invocation.deny, source=skill.locate_key("allowed-tools")
    )
    invoked_by = "user" if isinstance(result.step, Prompt) else "claude"
    for command in run_inline_command_hooks(state, result, skill, invocation.commands, invoked_by):
        result.failure = result.failure or _run_inline_command(state, result, command)
    if result.failure:
        state.policy = previous_policy
        return
    result.invoked_skills += (skill,)
    if skill.hooks:
        state.hooks.add_skill(get_skill_hook_config(state.workspace, skill))
    for path in _find_expanded_mentions(state, invocation.text):
        state.record_access(result, path, LoadTrigger.MENTION)


def run_inline_command_hooks(
    state: ConversationState, result: StepResult, skill: Skill, commands: Iterable[InlineShellCommand], invoked_by: str
) -> list[InlineShellCommand]:
    """Run PreSkillShellCommand for each permitted command of `skill`, and return the `commands` that no hook blocks.

    All hooks run before the first command does. One that answers `"continue": false` sets `result.failure`.
    """
    unblocked_commands = []
    for command in commands:
        call = ToolCall("Bash", {"command": command.text})
        permission = evaluate_permission(call, state.policy, EvaluationContext(state.cwd))
        hook_input = hook_inputs.build_skill_shell_command_input(call, skill.name, invoked_by)
        runs = state.run_hooks(result, [hook_input] if permission.decision is Decision.ALLOW else [])
        if stopping_run := next((run for run in runs if run.output.ends_turn), None):
            result.failure = SkillStoppedByHook.CONTINUE_FALSE.create(stopping_run.hook.source)
        if not any(run.output.blocks for run in runs):
            unblocked_commands.append(command)
    return unblocked_commands


def _find_expanded_mentions(state: ConversationState, text: str) -> list[str]:
    """Return the files that `text` mentions with `@`, unless a switch keeps Claude Code from expanding mentions."""
    config = state.config
    if config.get_switch(Switch.DISABLE_FILE_MENTIONS) or config.get_switch(Switch.DISABLE_ATTACHMENTS):
        return []
    return find_mentioned_files(text, state.files, state.cwd, config.env.home)


def _run_inline_command(state: ConversationState, result: StepResult, command: InlineShellCommand) -> Diagnostic | None:
    """Simulate a skill's inline `command`, and return the diagnostic if it keeps the skill's body from loading."""
    call = ToolCall("Bash", {"command": command.text})
    permission = evaluate_permission(call, state.policy, EvaluationContext(state.cwd))
    if permission.uses_classifier:
        return None  # The body loads, and the model is told to run the command itself.
    if permission.decision is not Decision.ALLOW:
        return SkillCommandFails.NOT_RUN.create(command.source, cause=permission.reason)
    run_shell(state, result, call)
    return SkillCommandFails.NOT_RUN.create(command.source, cause=result.failure) if result.failure else None


def _send_launch_context(state: ConversationState, result: StepResult) -> None:
    """Add the launch instructions, the skill listing and the subagent listing to `result`."""
    result.add_load_result(state.window.catalog.launch_result)
    if state.is_skill_listing_enabled:
        result.skills = state.skills.get_listed_skills()
    send_subagent_listing(state, result)


def _end_turn(state: ConversationState, result: StepResult) -> None:
    """Run the Stop hooks, a second time if one gives feedback, and drop the tool rules that skills added."""
    if not state.has_turn_ended:
        display_input = hook_inputs.build_message_display_input()
        runs = state.run_hooks(result, [display_input, hook_inputs.build_stop_input()])
        if any(run.output.gives_feedback for run in runs):
            state.run_hooks(result, [display_input, hook_inputs.build_stop_input(stop_hook_active=True)])
    state.policy = state.base_policy
    state.has_turn_ended = False


def _reset_context(state: ConversationState, result: StepResult, command: str) -> None:
    """Start a new context window for `command`, /clear or /compact, and add the dropped files to `result`."""
    old_window = state.window
    restored = old_window.select_restored_instructions(state.files) if command == "/compact" else []
    catalog = InstructionCatalog(state.config, state.workspace.policy, state.files)
    state.window = ContextWindow(catalog, catalog.launch_result.loaded)
    state.window.restore(restored)
    kept_paths = {instruction.path for instruction in state.window.loaded}
    dropped = tuple(
        skip_instruction(instruction.path, Dropped.BY_COMMAND, command=command)
        for instruction in old_window.loaded
        if instruction.path not in kept_paths and instruction.load_reason is not LoadReason.HOOK
    )
    # Older releases restore the same files, but as if the model had read them.
    resent = restored if state.config.has_feature(Feature.COMPACT_RESENDS_INSTRUCTIONS) else []
    result.add_load_result(LoadResult(tuple(resent), dropped))
    state.is_launch_pending = True
    state.has_turn_ended = True


def _submit_prompt(state: ConversationState, result: StepResult, text: str, command: str) -> None:
    """Submit the prompt `text`. `command` is its first word if that starts with a slash, else empty."""
    if not state.instructions_only:
        state.skills.record_prompt(text)
    skill = state.skills.find(command, typed=True) if command else None
    if isinstance(skill, Diagnostic):
        result.failure = skill
        skill = None
    expansion_inputs = [hook_inputs.build_prompt_expansion_input(skill.name, text)] if skill else []
    runs = state.run_hooks(result, [*expansion_inputs, hook_inputs.build_prompt_submit_input(text)])
    state.has_turn_ended = any(run.output.blocks for run in runs)
    if state.has_turn_ended:
        return
    if state.is_launch_pending:
        state.is_launch_pending = False
        _send_launch_context(state, result)
    if skill:
        run_skill(state, result, skill)
    for path in _find_expanded_mentions(state, text):
        if not state.policy.find_read_deny_rule(path):
            state.record_access(result, path, LoadTrigger.MENTION)
