"""The forms of `sed` that Claude Code accepts as read-only, or as a simple edit."""

import re
from collections.abc import Sequence

from ctxbench.core.regexes import define_regex

_MAX_SCRIPT_LENGTH = 1_000
_QUIET_FLAGS = {"-n", "--quiet", "--silent"}
_REGEX_FLAGS = {"-E", "-r", "--regexp-extended", "--posix"}

_PRINT_LINES = define_regex(r"\s*(\d+(,\d+)?)?p\s*")
_SUBSTITUTION = define_regex(r"s/[^/;\n]*/[^/;\n]*/[gpimIM]*[1-9]?[gpimIM]*")
_ANY_SUBSTITUTION = define_regex(r"s([^\\])(?:(?!\1).)*+\1(?:(?!\1).)*+\1(?P<flags>.*)")
# Text that sed could interpret as a block, a comment, an address, or one of the commands w, e and y.
_POSSIBLE_COMMAND = define_regex(
    r"""[{}\#] | [^\x01-\x7f] | \\/
      | \d~\d | [/\d$]! | \$//          # an address
      | (^|\s)[wWeE] | ^a$
      | ^y. | ^(?=.*[wWeE]).*y[^\\]
      | ^s[^/].*[wWeE]$                # s with another delimiter, and a flag that writes or runs
    """,
    re.VERBOSE,
)


def is_read_only_sed(arguments: Sequence[str]) -> bool:
    """Return whether `arguments` only print numbered lines, or apply one substitution to standard input."""
    flags, operands = _split_arguments(arguments)
    if not operands:
        return False
    if flags & _QUIET_FLAGS and flags <= {"-z", *_QUIET_FLAGS, *_REGEX_FLAGS}:
        return all(_PRINT_LINES.fullmatch(command) for command in operands[0].split(";"))
    return flags <= _REGEX_FLAGS and len(operands) == 1 and _is_substitution(operands[0])


def is_simple_sed_edit(arguments: Sequence[str]) -> bool:
    """Return whether `arguments` apply one substitution to files, optionally in place."""
    flags, operands = _split_arguments(arguments)
    if not (flags <= {"-i", "--in-place", *_REGEX_FLAGS} and operands and _is_substitution(operands[0])):
        return False
    # On macOS, -i consumes the next word as a backup suffix, which would make the first file the script.
    is_script_read_as_suffix = arguments[arguments.index(operands[0]) - 1] == "-i"
    return not (is_script_read_as_suffix and len(operands) > 1 and _is_possible_command(operands[1]))


def _is_substitution(script: str) -> bool:
    return bool(_SUBSTITUTION.fullmatch(script)) and not _is_possible_command(script)


def _is_possible_command(text: str) -> bool:
    """Return whether `text`, interpreted as a sed script, could write a file or run a command."""
    if len(text) > _MAX_SCRIPT_LENGTH or _POSSIBLE_COMMAND.search(text):
        return True
    match = _ANY_SUBSTITUTION.search(text)
    return bool(match and re.search("[wWeE]", match["flags"]))


def _split_arguments(arguments: Sequence[str]) -> tuple[set[str], list[str]]:
    """Return the flags in `arguments`, with combined short flags separated, and the operands."""
    flags: set[str] = set()
    operands: list[str] = []
    for argument in arguments:
        if argument.startswith("--"):
            flags.add(argument)
        elif argument.startswith("-"):
            flags.update(f"-{letter}" for letter in argument[1:])
        else:
            operands.append(argument)
    return flags, operands
