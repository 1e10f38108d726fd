"""The table of shell commands that destroy data or cannot be undone.

The table is a list of well-known commands. It does not look into scripts, aliases or Makefiles, so a command that it
does not match is not known to be safe.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import get_argv
from ctxbench.system.shell.wrappers import (
    WRAPPERS_AND_PACKAGE_RUNNERS,
    get_inline_script,
    get_remote_script,
    iter_wrapper_layers,
)
lazy from ctxbench.system.shell.parser import parse_command_line

_MAX_SCRIPT_DEPTH = 4
_FLAG_WITH_VALUE = define_regex(r"-[CcfnpR]|--(git-dir|work-tree|namespace|context|file|filter|profile|region|repo)")
"""The common flags that can stand, with a value, between a program and its subcommand."""

_FORCE_FLAG = r"--force|-[a-zA-Z]*f[a-zA-Z]*"
_DATABASE_TASK = r"db[:_-](.*:)?(drop|reset|purge|wipe|rollback|redo|down|setup|load|replant|truncate_all)(:.*)?"
_DESTRUCTIVE_SQL = r"(?is).*\b(drop\s+(table|database|schema|column)|truncate\s|delete\s+from).*"


class DestructiveCommand(Struct, frozen=True):
    """A family of destructive commands. Each pattern is a regular expression that must match a whole word."""

    effect: str
    """What the command does, as the predicate of a sentence."""
    program_pattern: str
    subcommand_patterns: str = ""
    """The patterns of the leading operands, separated by spaces."""
    argument_pattern: str = ""
    """If it is not empty, some argument must match it."""


_DELETES_FILES = "deletes or overwrites files"
_DISCARDS_WORK = "discards uncommitted or unmerged work"
_REWRITES_HISTORY = "rewrites or deletes git history"
_DELETES_DATA = "deletes database contents"
_DELETES_RESOURCES = "deletes or replaces running resources"
_PUBLISHES = "publishes or withdraws a release"

DESTRUCTIVE_COMMANDS = (
    DestructiveCommand(_DELETES_FILES, r"rm|rimraf|unlink|shred|truncate|wipefs|mkfs(\..+)?"),
    DestructiveCommand(_DELETES_FILES, "dd", argument_pattern="of=.+"),
    DestructiveCommand(_DELETES_FILES, "find", argument_pattern="-delete|(.*/)?(rm|shred)"),
    DestructiveCommand(_DELETES_FILES, "rsync", argument_pattern="--del.*|--remove-source-files"),
    DestructiveCommand(_DELETES_FILES, "crontab", argument_pattern="-r"),
    DestructiveCommand("changes the access to a whole tree", "chmod|chown|chgrp", argument_pattern="-R|--recursive"),
    DestructiveCommand("stops processes or the machine", "kill|killall|pkill|shutdown|reboot|halt|poweroff"),
    DestructiveCommand(_DISCARDS_WORK, "git", "reset", "--hard"),
    DestructiveCommand(_DISCARDS_WORK, "git", "clean|rm", _FORCE_FLAG),
    DestructiveCommand(_DISCARDS_WORK, "git", "checkout|switch", r"--|\.|-f|--force|--discard-changes"),
    DestructiveCommand(_DISCARDS_WORK, "git", "restore"),
    DestructiveCommand(_DISCARDS_WORK, "git", "stash drop|clear"),
    DestructiveCommand(_DISCARDS_WORK, "git", "branch", "-D|-f|--force"),
    DestructiveCommand(_DISCARDS_WORK, "git", "worktree remove", _FORCE_FLAG),
    DestructiveCommand(_REWRITES_HISTORY, "git", "push", rf"{_FORCE_FLAG}|--(force-.*|delete|mirror|prune)|-d|[+:].+"),
    DestructiveCommand(_REWRITES_HISTORY, "git", "filter-branch|filter-repo|prune"),
    DestructiveCommand(_REWRITES_HISTORY, "git", "reflog expire|delete"),
    DestructiveCommand(_DELETES_DATA, "dropdb"),
    DestructiveCommand(_DELETES_DATA, "psql|mysql|mariadb|sqlite3|duckdb", argument_pattern=_DESTRUCTIVE_SQL),
    DestructiveCommand(_DELETES_DATA, "mongo|mongosh", argument_pattern=r"(?s).*\.(drop\w*|deleteMany)\(.*"),
    DestructiveCommand(_DELETES_DATA, "redis-cli", argument_pattern="(?i)flush(all|db)"),
    DestructiveCommand(_DELETES_DATA, "rails|make|just|task|npm|pnpm|yarn|bun|sequelize(-cli)?", _DATABASE_TASK),
    DestructiveCommand(_DELETES_DATA, "npm|pnpm|yarn|bun", f"run {_DATABASE_TASK}"),
    DestructiveCommand(_DELETES_DATA, "rake", argument_pattern=_DATABASE_TASK),
    DestructiveCommand(_DELETES_DATA, "prisma|supabase", "migrate|db reset"),
    DestructiveCommand(_DELETES_DATA, "prisma", "db push", "--force-reset|--accept-data-loss"),
    DestructiveCommand(_DELETES_DATA, r"manage\.py|django-admin", "flush|reset_db"),
    DestructiveCommand(_DELETES_DATA, r"python[\d.]*", r"(.*/)?manage\.py flush|reset_db"),
    DestructiveCommand(_DELETES_DATA, "php|sail", "artisan migrate:(fresh|reset|refresh|rollback)|db:wipe"),
    DestructiveCommand(_DELETES_DATA, "mix", r"ecto\.(drop|reset|rollback)"),
    DestructiveCommand(_DELETES_DATA, "alembic", "downgrade"),
    DestructiveCommand(_DELETES_RESOURCES, "docker|podman", "rm|rmi|kill"),
    DestructiveCommand(_DELETES_RESOURCES, "docker|podman", "system|volume|image|container|network rm|prune"),
    DestructiveCommand(_DELETES_RESOURCES, "docker|podman", "compose down", "-v|--volumes"),
    DestructiveCommand(_DELETES_RESOURCES, "docker-compose", "down", "-v|--volumes"),
    DestructiveCommand(_DELETES_RESOURCES, "kubectl|oc|helm", "delete|drain|uninstall"),
    DestructiveCommand(_DELETES_RESOURCES, "terraform|tofu|terragrunt|pulumi|cdk", "destroy|apply|up|deploy"),
    DestructiveCommand(_DELETES_RESOURCES, "aws", ".+ rm|rb|(delete|terminate)-.+"),
    DestructiveCommand(_DELETES_RESOURCES, "gcloud|az|gsutil", argument_pattern="delete|rm"),
    DestructiveCommand(_DELETES_RESOURCES, "gh", "repo|release|issue|secret delete"),
    DestructiveCommand(_DELETES_RESOURCES, "curl", argument_pattern="(-X|--request=)?DELETE"),
    DestructiveCommand(_DELETES_RESOURCES, "gh", "api", "(-X|--method=)?DELETE"),
    DestructiveCommand(_PUBLISHES, "npm|pnpm|yarn|cargo|poetry|uv", "publish|unpublish|yank"),
    DestructiveCommand(_PUBLISHES, "gem|twine", "push|yank|upload"),
)


def find_destructive_command(command_line: str, *, is_prefix: bool = False) -> DestructiveCommand | None:
    """Return the first entry of `DESTRUCTIVE_COMMANDS` that any command in `command_line` matches, or None.

    With `is_prefix`, an entry also matches if further arguments could make a command match it, as for `git push`.
    """
    matches = (
        entry
        for argv in _iter_commands(command_line, _MAX_SCRIPT_DEPTH)
        for entry in DESTRUCTIVE_COMMANDS
        if _matches_entry(argv, entry, is_prefix=is_prefix)
    )
    return next(matches, None)


def _iter_commands(command_line: str, remaining_depth: int) -> Iterator[list[str]]:
    """Yield the argv of each command in `command_line`, also behind wrappers, `bash -c`, `ssh` and `docker exec`."""
    for subcommand in parse_command_line(command_line).subcommands:
        heredoc_bodies = [redirect.body for redirect in subcommand.redirects if redirect.body]  # They may hold SQL.
        for words in filter(None, iter_wrapper_layers(subcommand.words, WRAPPERS_AND_PACKAGE_RUNNERS)):
            program, *arguments = get_argv(words)
            argv = [get_basename(program), *arguments]
            yield [*argv, *heredoc_bodies]
            script = " ".join(arguments) if program == "eval" else get_inline_script(argv) or get_remote_script(words)
            if script and remaining_depth:
                yield from _iter_commands(script, remaining_depth - 1)


def _matches_entry(argv: Sequence[str], entry: DestructiveCommand, *, is_prefix: bool) -> bool:
    program, *arguments = argv
    if not re.fullmatch(entry.program_pattern, program):
        return False
    patterns, operands = entry.subcommand_patterns.split(), _list_operands(arguments)
    if not all(re.fullmatch(pattern, operand) for pattern, operand in zip(patterns, operands, strict=False)):
        return False
    if is_prefix:
        return True
    has_argument = not entry.argument_pattern or any(re.fullmatch(entry.argument_pattern, word) for word in arguments)
    return has_argument and len(operands) >= len(patterns)


def _list_operands(arguments: Sequence[str]) -> list[str]:
    """Return `arguments` without flags and the values of `_FLAG_WITH_VALUE`."""
    return [
        argument
        for previous, argument in zip(["", *arguments], arguments, strict=False)
        if not argument.startswith("-") and not _FLAG_WITH_VALUE.fullmatch(previous)
    ]
