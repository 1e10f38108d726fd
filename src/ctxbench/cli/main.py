"""The entry point: selects the command, runs it, and maps errors to exit codes."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
lazy from contextlib import suppress
lazy from importlib.metadata import version

from ctxbench.cli.lazy_imports import enable_lazy_imports, import_common_modules

# Every other import is lazy, so that a `deliver` call with nothing to deliver ends before any of them.
lazy from ctxbench.cli.commands.demo import open_demo_host
lazy from ctxbench.cli.options import Host, get_local_host, open_workspace
lazy from ctxbench.cli.parser import COMMANDS, WORKBENCH_COMMAND, load_command, parse_arguments
lazy from ctxbench.cli.streams import redact_standard_streams
lazy from ctxbench.core.errors import UsageError
lazy from ctxbench.core.redaction import clear_known_secrets
lazy from ctxbench.core.text import escape_control_characters
lazy from ctxbench.features.deliver.precheck import has_nothing_to_deliver
lazy from ctxbench.simulation.secrets import register_workspace_secrets

EXIT_USAGE_ERROR = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141  # The status that a shell reports for SIGPIPE.

GATE_COMMANDS = ("check", "test", "verify")
"""The commands whose exit code is their result, so that exiting with 0 on a broken pipe would hide a failure."""

_COMMANDS_WITHOUT_CONFIG_OUTPUT = ("completion", "deliver", "explain")
"""The commands that show the user no text from the configuration, and so need not read its secrets."""

_OPTIONS_WITH_VALUES = ("-C", "--config-dir", "--add-dir", "--plugin-dir", "--agent", "--settings")
"""The options whose value may be spelled like a command, as in `-C test`."""


def run() -> None:
    """Run the command in `sys.argv` and exit the process. This is the console script."""
    gc.set_threshold(500_000)  # Start-up allocates many objects and frees almost none.
    enable_lazy_imports()
    exit_codes: list[int] = []
    atexit.register(_exit_without_teardown, exit_codes)  # The first handler to be registered runs last.
    _configure_standard_streams()
    try:
        try:
            exit_code = 0 if _is_idle_hook_call() else main(sys.argv[1:])
        finally:  # `--help` raises SystemExit, and its output can hit a broken pipe too.
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        exit_code = _handle_write_error(error)
    except KeyboardInterrupt:
        exit_code = EXIT_INTERRUPTED
    exit_codes.append(exit_code)
    sys.exit(exit_code)


def main(argv: Sequence[str], host: Host | None = None) -> int:
    """Run the command line `argv` against `host` (default: this machine) and return the exit code."""
    import_common_modules()
    clear_known_secrets()
    with redact_standard_streams():
        return _run_command(list(argv), host)


def _run_command(arguments: list[str], host: Host | None, demo_host: Host | None = None) -> int:
    """Run `arguments` and return the exit code. With `demo_host`, `host` only receives the output files."""
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    command_name, arguments = _split_command(arguments)
    if command_name == "demo" and _split_command(arguments)[0] != WORKBENCH_COMMAND:
        with open_demo_host() as new_demo_host:
            return _run_command(arguments, host, new_demo_host)
    args = parse_arguments(command_name, arguments)
    if command_name == WORKBENCH_COMMAND and args.version:
        print(f"ctxbench {version('ctxbench')}")
        return 0
    try:
        args.output_host = host or get_local_host()
        host = demo_host or args.output_host
        args.process_cwd = host.cwd  # The base of input files, which -C does not change.
        workspace = open_workspace(args, host)
        if command_name not in _COMMANDS_WITHOUT_CONFIG_OUTPUT:
            register_workspace_secrets(workspace)
        return load_command(command_name).run(args, workspace)
    except UsageError as error:
        _print_error(str(error))
        return EXIT_USAGE_ERROR


def _is_idle_hook_call() -> bool:
    """Return whether this process is a `deliver` hook call with nothing to deliver. Standard input stays readable."""
    if sys.argv[1:] != ["deliver"] or sys.stdin.isatty():
        return False
    try:
        hook_input = sys.stdin.buffer.read()
    except OSError:
        return False
    sys.stdin = io.TextIOWrapper(io.BytesIO(hook_input))
    return has_nothing_to_deliver(hook_input)


def _exit_without_teardown(exit_codes: Sequence[int]) -> None:
    """End the process with the code in `exit_codes`, if it has one. Freeing every object would take 5% of a command."""
    for exit_code in exit_codes:
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(exit_code)


def _configure_standard_streams() -> None:
    """Replace the streams that the caller closed with the null device, and make the output UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _handle_write_error(error: OSError) -> int:
    """Return the exit code for `error`, a broken pipe or a full disk."""
    # Without this, the interpreter's final flush would raise the same error again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.ENOSPC:
        _print_error(f"{error.strerror}.")
        return EXIT_USAGE_ERROR
    command_name, _ = _split_command(sys.argv[1:])
    return EXIT_BROKEN_PIPE if command_name in GATE_COMMANDS else 0


def _print_error(message: str) -> None:
    print(f"ctxbench: {escape_control_characters(message)}", file=sys.stderr)


def _split_command(arguments: list[str]) -> tuple[str, list[str]]:
    """Return the name of the command in `arguments`, and the other arguments.

    Options may precede the command, as in `ctxbench -C app context`. They are moved after the command's own
    arguments, but before any `--`.
    """
    for index, argument in enumerate(arguments):
        is_option_value = index > 0 and arguments[index - 1] in _OPTIONS_WITH_VALUES
        if argument in COMMANDS and not is_option_value:
            end = arguments.index("--") if "--" in arguments[index:] else len(arguments)
            return argument, arguments[index + 1 : end] + arguments[:index] + arguments[end:]
    return WORKBENCH_COMMAND, arguments
