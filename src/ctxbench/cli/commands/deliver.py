"""`ctxbench deliver`: the hook that injects missing instructions, and the settings that install it."""

import json
import os
import shlex
import shutil
import sys
from argparse import ArgumentParser, Namespace

from ctxbench.cli.streams import write_verbatim
from ctxbench.features.deliver.event import build_hook_response, build_settings_snippet, parse_hook_event
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.deliver.injection import inject_context

EXAMPLES = """
ctxbench deliver --snippet     # print the settings that install the hook
ctxbench deliver < event.json  # what runs after each Bash, Write and Edit
"""
INSTALL_HINT = "Add this to .claude/settings.json for the team, or to .claude/settings.local.json for yourself:"
LOCAL_INSTALL_HINT = "Add this to .claude/settings.local.json. To share it with the team, first put ctxbench on PATH:"


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `deliver` to `parser`."""
    parser.add_argument("--snippet", action="store_true", help="print the settings snippet (the default in a terminal)")


def run(args: Namespace, workspace: Workspace) -> int:
    """Respond to the hook event on standard input, or print the settings snippet. Always return 0."""
    if args.snippet or (sys.stdin and sys.stdin.isatty()):
        _print_snippet(with_hint=not args.json)
        return 0
    try:
        event = parse_hook_event(sys.stdin.buffer.read())
        additional_context = inject_context(workspace, event) if event else None
        if additional_context:
            write_verbatim(json.dumps(build_hook_response(additional_context)) + "\n")  # The model needs the real text.
    except Exception as error:  # A non-zero exit code would show a hook error in the user's session.
        print(f"ctxbench deliver: nothing delivered: {error!r}", file=sys.stderr)
    return 0


def _print_snippet(with_hint: bool) -> None:
    """Print the settings that install the hook. `with_hint` also says on standard error where they go."""
    is_on_path = shutil.which("ctxbench") is not None
    program = "ctxbench" if is_on_path else shlex.quote(os.path.abspath(sys.argv[0]))
    if with_hint:
        print(INSTALL_HINT if is_on_path else LOCAL_INSTALL_HINT, file=sys.stderr)
    print(json.dumps(build_settings_snippet(program), indent=2))
