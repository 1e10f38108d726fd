"""The table of commands, and the argument parser of one command.

Only the module of the command that runs is imported, which keeps start-up fast.
"""

from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib import import_module
from typing import Protocol, cast

from ctxbench.cli.options import add_launch_options
from ctxbench.simulation.workspace import Workspace

WORKBENCH_COMMAND = "workbench"
"""The module that runs if the command line names no command."""

COMMANDS = frozendict(
    {
        "demo": "Open the workbench, or run any command, on a bundled example.",
        "context": "Show what is in context at launch, and what loads at a path.",
        "budget": "Show the tokens that load at launch, and how to reduce them.",
        "why": "Say why a file, sentence, skill or agent does or does not reach the model.",
        "can": "Dry-run a call: allow, ask or deny, and what decided.",
        "permissions": "List the permission rules, and the mistakes in them.",
        "hooks": "List the hooks by event, or run them on a mock event.",
        "skills": "List the skills, their cost and their overlaps.",
        "agents": "List the subagents and the tools that each really gets.",
        "mcp": "List the MCP servers, and why each one starts or does not.",
        "settings": "List the effective settings, their sources and what they override.",
        "sessions": "List past sessions, and the context that they missed.",
        "replay": "Show one session step by step.",
        "simulate": "Simulate a session step by step.",
        "check": "Find what is broken in the setup.",
        "extract": "Move a section out of the launch context, into a path-scoped rule or a skill.",
        "explain": "Say what a finding means.",
        "test": "Test the setup against the expectations in .ctxbench.yaml.",
        "diff": "Show what a change affects.",
        "report": "Print an onboarding page, in Markdown or HTML.",
        "verify": "Compare the predictions with the Claude Code installed here.",
        "deliver": "Act as a hook that adds the instructions which shell commands do not load.",
        "completion": "Print a shell completion script.",
    }
)
"""The summary of each command, by the name of its module in `cli.commands`."""

_PROGRAM_DESCRIPTION = "Show what a repository's Claude Code setup really does. With no command, open the workbench."


class Command(Protocol):
    """The interface of a module in `cli.commands`."""

    EXAMPLES: str
    """The command lines that `--help` shows, one on each line."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Add the command's own arguments to `parser`."""

    def run(self, args: Namespace, workspace: Workspace) -> int:
        """Run the command with the parsed `args` on `workspace`, and return the exit code."""


def load_command(name: str) -> Command:
    """Import and return the module of the command `name`."""
    return cast(Command, import_module(f"ctxbench.cli.commands.{name}"))


def parse_arguments(command_name: str, arguments: list[str]) -> Namespace:
    """Return `arguments` parsed for `command_name`. Exit with status 2 if they are invalid."""
    parser = build_parser(command_name)
    if "--" in arguments:  # Intermixed parsing does not treat "--" as the end of the options.
        args, unknown_arguments = parser.parse_known_args(arguments)
    else:
        args, unknown_arguments = parser.parse_known_intermixed_args(arguments)
    if unknown_arguments:
        hint = " Put the whole command to try in quotes." if command_name == "can" else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown_arguments)}.{hint} See {parser.prog} --help.")
    return args


def build_parser(command_name: str) -> ArgumentParser:
    """Return the parser of `command_name`, with its usage line, description and examples."""
    is_workbench = command_name == WORKBENCH_COMMAND
    examples = load_command(command_name).EXAMPLES.strip().split("\n")
    parser = ArgumentParser(
        prog="ctxbench" if is_workbench else f"ctxbench {command_name}",
        description=f"{_PROGRAM_DESCRIPTION}\n\n{_format_command_table()}" if is_workbench else COMMANDS[command_name],
        epilog="examples:\n" + "\n".join(f"  {example.strip()}" for example in examples),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add_command_arguments(parser, command_name)
    positionals = " ".join(_format_positional(action) for action in parser._actions if not action.option_strings)
    parser.usage = f"%(prog)s [options] {positionals}"
    if is_workbench:
        parser.usage += "\n       ctxbench COMMAND [options] ..."
    return parser


def add_command_arguments(parser: ArgumentParser, command_name: str) -> None:
    """Add to `parser` the arguments of `command_name` and the options that every command has."""
    load_command(command_name).add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    if command_name == WORKBENCH_COMMAND:
        parser.add_argument("--version", action="store_true", help="print ctxbench's version")
    add_launch_options(parser)


def _format_positional(action: Action) -> str:
    """Return the positional argument `action` as the usage line shows it, such as `[PATH ...]`."""
    name = action.metavar or action.dest
    match action.nargs:
        case "?":
            return f"[{name}]"
        case "*":
            return f"[{name} ...]"
        case "+":
            return f"{name} ..."
        case _:
            return str(name)


def _format_command_table() -> str:
    return "commands:\n" + "\n".join(f"  {name:<13}{summary}" for name, summary in COMMANDS.items())
