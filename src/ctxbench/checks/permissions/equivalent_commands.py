"""Other spellings of the command in a deny or ask rule, each with a rule that matches it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ctxbench.claude.permissions.command_rules import CommandPattern, PatternKind
from ctxbench.core.paths import get_basename
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex

ELLIPSIS = "…"
"""Stands for arbitrary arguments in an example command."""

_PROGRAMS_BY_RUNNER = frozendict(
    {"bundle exec": "rails rake rspec cap", "npx": "prisma vercel wrangler", "uv run": "alembic pytest"}
)
_GLOBAL_OPTION_EXAMPLES = frozendict(
    git="-C .", kubectl="-n prod", terraform="-chdir=.", helm="-n prod", aws="--profile p"
)
# Each command, with the groups of flags that mean the same for it. Elsewhere, -f can mean --file or --follow.
_EQUIVALENT_FLAGS = frozendict(
    {
        "rm": (("-rf", "-fr", "-Rf", "-r -f", "-f -r"), ("-r", "-R"), ("-f", "--force")),
        "chmod|chown": (("-R", "--recursive"),),
        "git (?:push|clean|checkout|add|branch|tag|rm)": (("--force", "-f"),),
    }
)
_RARE_FLAGS = define_regex(r" (?:-Rf|-r -f|-f -r|-uf)(?: |$)")
_FORCE_PUSH_COMMANDS = ("git push --force", "git push -f")
# The pattern that follows `push` in a rule, with arguments that only this pattern matches.
_FORCE_PUSH_ARGUMENTS = (
    ("--force*", "origin main --force"),
    ("--force*", "--force-with-lease"),
    ("-f*", "origin main -f"),
    ("-f*", "-f"),
    ("-uf*", "-uf origin main"),
    ("+*", "origin +main"),
)


class CommandSpelling(Struct, frozen=True):
    """An `example` command, which may contain `ELLIPSIS`, and the text of a `rule` that matches it."""

    example: str
    rule: str

    @property
    def is_common(self) -> bool:
        """Whether a rule that misses only this spelling is worth a finding."""
        return not _RARE_FLAGS.search(self.example)


def is_force_push(pattern: CommandPattern) -> bool:
    """Return whether `pattern` is `git push --force` or `git push -f`, with or without further arguments."""
    return _get_literal_command(pattern) in _FORCE_PUSH_COMMANDS


def list_spellings(pattern: CommandPattern) -> list[CommandSpelling]:
    """Return the common spellings of the command in `pattern`. Their rules have no further spellings of their own."""
    command = _get_literal_command(pattern)
    if is_force_push(pattern):
        return [
            CommandSpelling(f"{example_program} push {arguments}", f"Bash({program} push* {flag})")
            for example_program, program in (("git", "git"), ("git -C .", "git -*"))
            for flag, arguments in _FORCE_PUSH_ARGUMENTS
        ]
    if not command:
        return []
    examples = [f"{command} {ELLIPSIS}"] if pattern.kind is PatternKind.EXACT else []
    for flag_variant in _iter_flag_variants(command):
        for program_variant in _iter_program_variants(flag_variant):
            examples += _iter_order_variants(program_variant)
    return [CommandSpelling(example, _format_rule(example)) for example in examples if example != command]


def _get_literal_command(pattern: CommandPattern) -> str:
    """Return the plain words of `pattern` if it has at most a final wildcard, otherwise an empty string."""
    command = " ".join(pattern.segments[0].split())
    is_literal = pattern.kind is PatternKind.EXACT or pattern.is_open_ended
    return command if is_literal and re.fullmatch(r"[\w./: -]+", command) else ""


def _iter_flag_variants(command: str) -> Iterator[str]:
    """Yield `command`, and its variants with the other spellings of its first flag that has any."""
    yield command
    groups = (*groups for prefix, groups in _EQUIVALENT_FLAGS.items() if re.match(f"(?:{prefix}) ", command))
    for flags in groups:
        if match := re.search(f"(?<= )(?:{'|'.join(flags)})(?= |$)", command):
            yield from (command[: match.start()] + flag + command[match.end() :] for flag in flags if flag != match[0])
            return


def _iter_program_variants(command: str) -> Iterator[str]:
    """Yield `command`, and its variants with a global option, another program path or a package runner."""
    yield command
    program, *arguments = command.split()
    if program in _GLOBAL_OPTION_EXAMPLES and arguments and not arguments[0].startswith("-"):
        yield " ".join([program, _GLOBAL_OPTION_EXAMPLES[program], *arguments])
    if "/" in program and not program.startswith(("/", "~")):
        yield " ".join([program.removeprefix("./") if program.startswith("./") else f"./{program}", *arguments])
    for runner, programs in _PROGRAMS_BY_RUNNER.items():
        if get_basename(program) in programs.split():
            yield " ".join([runner, get_basename(program), *arguments])


def _iter_order_variants(command: str) -> Iterator[str]:
    """Yield `command` and, if it ends in a flag after a subcommand, the variant with arguments before that flag."""
    yield command
    words = command.split()
    if len(words) > 2 and words[-1].startswith("-") and not words[-2].startswith("-"):
        yield " ".join([*words[:-1], ELLIPSIS, words[-1]])


def _format_rule(example: str) -> str:
    """Return a Bash rule that matches the `example` command with any further arguments."""
    command = redact(example).removesuffix(f" {ELLIPSIS}").replace(ELLIPSIS, "*")
    program, _, arguments = command.partition(" ")
    option = _GLOBAL_OPTION_EXAMPLES.get(program)
    if option and arguments.startswith(f"{option} "):
        option_pattern = re.sub(r"(?<=[ =]).*", "*", option)
        command = f"{program} {option_pattern}{arguments.removeprefix(option)}"
    # If the rule has another wildcard, a final " *" does not match the command without arguments.
    return f"Bash({command}*)" if "*" in command else f"Bash({command} *)"
