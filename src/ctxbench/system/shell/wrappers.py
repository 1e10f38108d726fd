"""Wrapper programs, such as `timeout` and `sudo`, which run their remaining arguments as a command."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import Words, get_argv, get_program


class WrapperSpec(Struct, frozen=True):
    """The arguments that a wrapper accepts before the wrapped command."""

    flag_pattern: str = ""  # a regex for the flags that take no value
    value_flags: str = ""  # the flags that consume the next word, separated by spaces
    operand_pattern: str = ""  # a regex for the one word between the flags and the command, if there is one
    value_pattern: str = ".*"  # a regex for the word after one of `value_flags`


_ANY_FLAG = r"-.*"
_DURATION = r"\d+(\.\d+)?[smhd]?"
_SHELLS = ("bash", "sh", "zsh")
_MAX_WRAPPER_DEPTH = 16
_ASSIGNMENT = define_regex(r"\w+=")

SAFE_WRAPPERS = frozendict(
    {
        "timeout": WrapperSpec(
            r"--(foreground|preserve-status|verbose)|-v|(--signal=|--kill-after=|-[ks])[\w.+-]+",
            "-k -s --kill-after --signal",
            _DURATION,
            r"[\w.+-]+",
        ),
        "time": WrapperSpec(),
        "nice": WrapperSpec(r"-\d+", "-n", value_pattern=r"-?\d+"),
        "nohup": WrapperSpec(),
        "stdbuf": WrapperSpec(r"-[ioe][LN\d]+"),
        "command": WrapperSpec("--|-p"),
        "builtin": WrapperSpec("--"),
        "noglob": WrapperSpec("--"),
    }
)
"""The wrappers that do not change what a command does. Claude Code strips them before it matches allow rules."""

SAFE_WRAPPERS_AND_ENV = frozendict({**SAFE_WRAPPERS, "env": WrapperSpec(r"-[i0v]|\w+=.*", "-u")})
"""The wrappers that Claude Code strips before it checks paths, directory changes and command runners."""

ALL_WRAPPERS = frozendict(
    {
        **{
            name: replace(wrapper, flag_pattern=f"--|{wrapper.flag_pattern}") for name, wrapper in SAFE_WRAPPERS.items()
        },
        "time": WrapperSpec("--|-p"),
        "env": WrapperSpec(r"-.*|\w+=.*", "-u -C -S --unset --chdir --split-string"),
        "sudo": WrapperSpec(
            _ANY_FLAG,
            "-a -u -g -h -p -C -D -r -R -t -T -U --user --group --host --prompt --chdir --chroot --role --type"
            " --other-user --close-from --command-timeout",
        ),
        "doas": WrapperSpec(_ANY_FLAG, "-a -u -C"),
        "pkexec": WrapperSpec(_ANY_FLAG, "--user"),
        "exec": WrapperSpec(_ANY_FLAG, "-a"),
        "xargs": WrapperSpec(
            _ANY_FLAG,
            "-n -I -J -P -L -d -E -R -s -S -a --max-args --max-procs --max-chars --delimiter --arg-file"
            " --process-slot-var",
        ),
        "watch": WrapperSpec(_ANY_FLAG, "-n --interval --equexit"),
        "ionice": WrapperSpec(_ANY_FLAG, "-c -n -p -P -u --class --classdata --pid"),
        "flock": WrapperSpec(_ANY_FLAG, "-c -w -E --timeout", ".+"),
        "taskset": WrapperSpec(_ANY_FLAG, operand_pattern=r"[\d,-]+|0x[\da-f]+"),
        "chrt": WrapperSpec(_ANY_FLAG, operand_pattern=r"\d+"),
        "strace": WrapperSpec(_ANY_FLAG, "-a -b -e -E -I -o -O -p -P -s -S -u -U -X --output --trace --attach --user"),
        "ltrace": WrapperSpec("-[cfrStT]", "-o -e"),
        "setsid": WrapperSpec(_ANY_FLAG),
        "nocorrect": WrapperSpec(),
    }
)
"""The wrappers that Claude Code strips before it matches deny and ask rules."""

# Claude Code does not strip these for any rule.
_PACKAGE_RUNNERS = frozendict(
    {
        **dict.fromkeys(["npx", "bunx", "uvx"], WrapperSpec(_ANY_FLAG)),
        **dict.fromkeys(["bundle", "pnpm", "yarn", "npm"], WrapperSpec("--", operand_pattern="exec|dlx")),
        **dict.fromkeys(["uv", "poetry", "pipenv", "pdm", "hatch"], WrapperSpec(operand_pattern="run")),
    }
)
WRAPPERS_AND_PACKAGE_RUNNERS = ALL_WRAPPERS | _PACKAGE_RUNNERS
"""Every wrapper that ctxbench knows, for finding the program that a command really runs."""

_SSH = WrapperSpec(_ANY_FLAG, "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w", ".+")
_CONTAINER_SUBCOMMAND = WrapperSpec(
    _ANY_FLAG,
    "-e -p -u -v -w --entrypoint --env --env-file --index --mount --name --network --platform --publish --user"
    " --volume --workdir",
    ".+",
)


def iter_wrapper_layers(words: Words, wrappers: Mapping[str, WrapperSpec]) -> Iterator[Words]:
    """Yield `words`, and then the command that remains after each leading one of `wrappers` is removed."""
    # Only for `ALL_WRAPPERS` does Claude Code ignore a wrapper's directory and skip the assignments that follow it.
    has_all_wrappers = "sudo" in wrappers
    for _ in range(_MAX_WRAPPER_DEPTH):
        yield words
        program = get_program(words)
        wrapper = wrappers.get(get_basename(program) if has_all_wrappers else program)
        words = _get_wrapped_command(words, wrapper) if wrapper else ()
        if has_all_wrappers:
            words = tuple(dropwhile(lambda word: _ASSIGNMENT.match(word.value), words))
        if not words:
            return


def strip_wrappers(words: Words, wrappers: Mapping[str, WrapperSpec]) -> Words:
    """Return `words` without any leading `wrappers`."""
    if not words or get_basename(words[0].value) not in wrappers:
        return words
    *_, innermost = iter_wrapper_layers(words, wrappers)
    return innermost


def get_inline_script(argv: Sequence[str]) -> str | None:
    """Return SCRIPT if `argv` has the form `bash -c SCRIPT`, for any known shell. Otherwise return None."""
    if len(argv) > 2 and argv[0] in _SHELLS and re.fullmatch(r"-\w*c", argv[1]):
        return argv[2]
    return None


def get_remote_script(words: Words) -> str | None:
    """Return the command line that `words` runs on another host or in a container, or None if there is none."""
    argv = get_argv(words)
    program = get_basename(get_program(words))
    if program == "ssh":  # The remote shell parses the joined arguments.
        return " ".join(get_argv(_get_wrapped_command(words, _SSH))) or None
    if program in ("kubectl", "oc") and "exec" in argv and "--" in argv:
        return shlex.join(argv[argv.index("--") + 1 :]) or None
    if program in ("docker", "docker-compose", "podman"):
        for index, argument in enumerate(argv):
            if argument in ("exec", "run"):
                return shlex.join(get_argv(_get_wrapped_command(words[index:], _CONTAINER_SUBCOMMAND))) or None
    return None


def _get_wrapped_command(words: Words, wrapper: WrapperSpec) -> Words:
    """Return the command that follows the wrapper's own arguments, or nothing if they do not fit `wrapper`."""
    index = 1
    while index + 1 < len(words):
        flag, next_value = words[index].value, words[index + 1].value
        if _requires_value(flag, wrapper) and re.fullmatch(wrapper.value_pattern, next_value, re.DOTALL):
            index += 2
        elif flag and re.fullmatch(wrapper.flag_pattern, flag, re.DOTALL):
            index += 1
        else:
            break
    if wrapper.operand_pattern:
        if index >= len(words) or not re.fullmatch(wrapper.operand_pattern, words[index].value):
            return ()
        index += 1
    command = words[index:]
    return () if get_program(command).startswith("-") else command


def _requires_value(flag: str, wrapper: WrapperSpec) -> bool:
    """Return whether `flag` consumes the next word."""
    value_flags = wrapper.value_flags.split()
    if wrapper.flag_pattern != _ANY_FLAG or not re.fullmatch(r"-\w+", flag):
        return flag in value_flags
    # In combined short flags such as -Eu, the first flag that takes a value consumes the rest of the word.
    *leading_take_value, last_takes_value = (f"-{letter}" in value_flags for letter in flag[1:])
    return last_takes_value and not any(leading_take_value)
