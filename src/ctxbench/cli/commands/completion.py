"""`ctxbench completion`: prints a shell completion script."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

lazy import shtab

from ctxbench.cli.output import print_json
from ctxbench.cli.parser import COMMANDS, WORKBENCH_COMMAND, add_command_arguments
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.claude.config.hook_events import HOOK_EVENTS
lazy from ctxbench.claude.tools import SUBJECT_FIELDS
lazy from ctxbench.core.codes.registry import get_finding_codes
lazy from ctxbench.rendering.json.completion import serialize_completion_script

EXAMPLES = """
eval "$(ctxbench completion bash)"
ctxbench completion zsh > "${fpath[1]}/_ctxbench"
ctxbench completion fish > ~/.config/fish/completions/ctxbench.fish
"""
SHELLS = ("bash", "zsh", "fish", "tcsh", "powershell")
_FILE_METAVARS = ("PATH", "TARGET", "STEPS.json", "FILE|JSON", "FILE", "LOG")


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `completion` to `parser`."""
    parser.add_argument("shell", choices=SHELLS, metavar="SHELL", help=", ".join(SHELLS))


def run(args: Namespace, workspace: Workspace) -> int:
    """Print the completion script for the shell in `args`, and return 0."""
    root_parser = ArgumentParser(prog="ctxbench")
    _add_subcommands(root_parser, WORKBENCH_COMMAND, COMMANDS)
    script = shtab.complete(root_parser, args.shell)
    if args.json:
        print_json(serialize_completion_script(args.shell, script))
    else:
        print(script)
    return 0


def _add_subcommands(parser: ArgumentParser, default_command: str, command_names: Iterable[str]) -> None:
    """Add to `parser` the options of `default_command`, and a subparser for each of `command_names`.

    Both `ctxbench` and `ctxbench demo` take either the workbench's options or a command.
    """
    default_parser = ArgumentParser(add_help=False)
    _add_completable_arguments(default_parser, default_command)
    for action in default_parser._actions:
        if action.option_strings:  # A positional argument would consume the command's name.
            parser._add_action(action)
    subparsers = parser.add_subparsers()
    for name in command_names:
        subparser = subparsers.add_parser(name, help=COMMANDS[name])
        if name == "demo":
            _add_subcommands(subparser, name, [other_name for other_name in COMMANDS if other_name != name])
        else:
            _add_completable_arguments(subparser, name)


def _add_completable_arguments(parser: ArgumentParser, command_name: str) -> None:
    """Add the arguments of `command_name` to `parser`, each with the values that complete it."""
    choices_by_argument = {
        "CODE": list(get_finding_codes()),
        "--event": list(HOOK_EVENTS),
        "--tool": list(SUBJECT_FIELDS),
    }
    add_command_arguments(parser, command_name)
    for action in parser._actions:
        metavar = str(action.metavar)
        known_names = [name for name in (metavar, *action.option_strings) if name in choices_by_argument]
        if known_names:
            action.choices = choices_by_argument[known_names[0]]
        elif metavar == "DIR":
            vars(action)["complete"] = shtab.DIRECTORY
        elif any(file_metavar in metavar for file_metavar in _FILE_METAVARS):
            vars(action)["complete"] = shtab.FILE
