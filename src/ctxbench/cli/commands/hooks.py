"""`ctxbench hooks`: lists the hooks by event, or runs those of one event on a mock input."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from ctxbench.claude.config.hook_events import HOOK_EVENTS
from ctxbench.claude.config.launch import Config
from ctxbench.claude.coverage.entries import Topic
from ctxbench.cli.answers import AnswerPrinter
from ctxbench.cli.options import RUN_HOOKS_HINT, add_call_options, parse_input_fields, parse_tool_call
from ctxbench.cli.output import create_formatter, print_renderables
from ctxbench.core.errors import UsageError
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.hooks.review import review_workspace_hooks
lazy from ctxbench.claude.hooks.definitions import HookConfig, read_hooks
lazy from ctxbench.claude.hooks.inputs import HookInput
lazy from ctxbench.claude.hooks.matchers import matches_subject
lazy from ctxbench.core.calls import ToolCall
lazy from ctxbench.features.dry_run.mock_events import (
    build_mock_input,
    has_tool_call,
    resolve_hook_event,
    run_mock_event,
)
lazy from ctxbench.features.dry_run.runner import resolve_tool_name
lazy from ctxbench.features.usage.recent_calls import RecentCall, iter_recent_calls
lazy from ctxbench.rendering.json.hooks import serialize_hook_review, serialize_mock_event_run
lazy from ctxbench.rendering.text.decisions import add_invalid_settings_banner
lazy from ctxbench.rendering.text.hook_debugger import render_mock_event_run
lazy from ctxbench.rendering.text.hook_list import format_hooks
lazy from ctxbench.simulation.state import iter_named_hook_configs

EXAMPLES = """
ctxbench hooks                           # list them; nothing runs
ctxbench hooks --event Stop --run-hooks  # run those of one event
ctxbench hooks --event SessionStart compact --run-hooks
ctxbench hooks --event PostToolUse --tool Edit app/user.rb --run-hooks
ctxbench hooks --event PreToolUse --recorded migrate --run-hooks
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `hooks` to `parser`."""
    subject_help = "for a mock event: the command, path or prompt, or what a matcher is compared with"
    parser.add_argument("subject", nargs="?", metavar="SUBJECT", help=subject_help)
    parser.add_argument("--event", metavar="NAME", help=f"only this event: {', '.join(HOOK_EVENTS)}")
    recorded_help = "take the mock event from the latest call in a transcript that has the words of SUBJECT"
    parser.add_argument("--recorded", action="store_true", help=recorded_help)
    add_call_options(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the hooks, or the result of a mock event if `args` describes one, and return 0."""
    is_mock_event = any((args.run_hooks, args.recorded, args.subject, args.tool, args.input, args.as_agent, args.skill))
    if is_mock_event and not args.event:
        raise UsageError("Say which event to try, as in --event Stop. For a tool call, `ctxbench can` tries them all.")
    if is_mock_event:
        _print_mock_event_run(args, workspace)
    else:
        _print_hook_list(args, workspace)
    return 0


def _print_hook_list(args: Namespace, workspace: Workspace) -> None:
    config = workspace.config
    event = resolve_hook_event(args.event) if args.event else None
    review = review_workspace_hooks(workspace).filter_by_event(event)
    printer = AnswerPrinter(workspace, [Topic.HOOKS])
    if args.json:
        printer.print_json(serialize_hook_review(config, review))
        return
    if config.settings.invalid_file_diagnostics:
        print_renderables(*add_invalid_settings_banner(config))
    printer.print_lines(format_hooks(config, review, create_formatter(), event))


def _print_mock_event_run(args: Namespace, workspace: Workspace) -> None:
    config = workspace.config
    active_configs = list(iter_named_hook_configs(workspace, args.skill, args.as_agent))
    origin = (
        _find_recent_call(args, config, [*workspace.hooks.hook_configs, *active_configs]) if args.recorded else None
    )
    hook_input = _build_hook_input(args, config, origin)
    event_run = run_mock_event(
        workspace, hook_input, run=args.run_hooks, active_configs=active_configs, probes_guards=True
    )
    printer = AnswerPrinter(workspace, [Topic.HOOKS])
    if args.json:
        printer.print_json(serialize_mock_event_run(config, event_run, origin))
    else:
        renderables = render_mock_event_run(config, event_run, RUN_HOOKS_HINT, origin)
        printer.print_text(*add_invalid_settings_banner(config, *renderables))


def _find_recent_call(args: Namespace, config: Config, hook_configs: list[HookConfig]) -> RecentCall:
    """Return the latest recorded call that `args` describes and a matcher in `hook_configs` accepts."""
    event = resolve_hook_event(args.event)
    if not has_tool_call(event):
        raise UsageError(f"{event.name} comes with no tool call. Leave out --recorded.")
    hooks = [hook for hook_config in hook_configs for hook in read_hooks(hook_config) if hook.event is event]
    requested_tool = resolve_tool_name(args.tool) if args.tool else None

    def accepts_tool(tool: str) -> bool:
        return tool == requested_tool if requested_tool else any(matches_subject(hook, tool) for hook in hooks)

    for recent_call in iter_recent_calls(config, accepts_tool):
        if recent_call.contains_words(args.subject or ""):
            return recent_call
    tool_clause = f"to {requested_tool}" if requested_tool else f"that a {event.name} hook matches"
    words_clause = f' with "{args.subject}"' if args.subject else ""
    raise UsageError(
        f"No transcript has a call {tool_clause}{words_clause}. `ctxbench sessions` lists the transcripts."
    )


def _build_hook_input(args: Namespace, config: Config, origin: RecentCall | None) -> HookInput:
    """Return the mock input that `args` describes, or `origin`. Raise UsageError if an option does not fit."""
    event = resolve_hook_event(args.event)
    subject = args.subject or ""
    if origin:
        call = ToolCall(origin.call.tool, origin.call.input | parse_input_fields(args.input))
        return build_mock_input(event, call, config.env.cwd)
    if has_tool_call(event):
        if not (subject or args.tool):
            raise UsageError(f"{event.name} needs a call. Add a command such as 'git push', or --tool Edit PATH.")
        return build_mock_input(event, parse_tool_call(args, config, subject), config.env.cwd)
    if args.tool:
        raise UsageError(f"{event.name} comes with no tool call. Leave out --tool.")
    hook_input = build_mock_input(event, subject, config.env.cwd)
    return replace(hook_input, fields=hook_input.fields | parse_input_fields(args.input))
