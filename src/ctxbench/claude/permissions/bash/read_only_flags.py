"""The commands that are read-only only with listed flags. In the tables, a flag that ends in `=` takes a value."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct

from ctxbench.claude.permissions.reasons import NotReadOnly
from ctxbench.claude.permissions.results import quote_command
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.regexes import define_regex

_DIFF_OUTPUT = """--stat --numstat --shortstat --name-only --name-status -p -s --color --no-color --no-ext-diff
        --diff-filter="""
_COMMIT_OUTPUT = """--oneline --graph --decorate --no-decorate --patch --no-patch --format= --pretty= --date=
        --relative-date --abbrev-commit --first-parent"""

_GIT_FLAGS = frozendict(
    {
        "git status": """-s -b -v -u= -M= --short --branch --porcelain --long --ignored --untracked-files=
            --ahead-behind --no-renames --verbose --no-ahead-behind --renames --find-renames= --column --no-column
            --ignore-submodules=""",
        "git log": f"""{_DIFF_OUTPUT} {_COMMIT_OUTPUT} -n= -S= -G= --all --branches --tags --remotes --max-count=
            --skip= --since= --until= --after= --before= --author= --committer= --grep= --merges --no-merges --reverse
            --follow --left-right --cherry-pick --ancestry-path --topo-order --date-order --full-history --source
            --pickaxe-regex --pickaxe-all --boundary --cherry-mark --simplify-merges --walk-reflogs --no-walk
            --author-date-order""",
        "git show": f"{_DIFF_OUTPUT} {_COMMIT_OUTPUT} -m --raw --word-diff --color-words --quiet --word-diff-regex=",
        "git diff": f"""{_DIFF_OUTPUT} -M -C -R -S= -G= -l -u -B -D -O= --cached --staged --summary --word-diff
            --color-words --quiet --exit-code --check --no-index --ignore-all-space --ignore-space-change --find-renames
            --no-renames --minimal --patience --histogram --binary --dirstat --ignore-blank-lines --ignore-space-at-eol
            --word-diff-regex= --relative= --full-index --abbrev= --find-copies --find-copies-harder --diff-algorithm=
            --function-context --patch-with-stat --irreversible-delete --break-rewrites --pickaxe-regex
            --pickaxe-all""",
        "git branch": """-a -r -v -vv -l -i --list --all --remotes --verbose --show-current --contains= --no-contains=
            --merged --no-merged --points-at= --sort= --color --no-color --abbrev= --no-abbrev --column --no-column
            --ignore-case""",
        "git tag": """-l -n= -i --list --contains= --merged= --points-at= --sort= --format= --no-contains= --no-merged=
            --column --no-column --ignore-case""",
        "git rev-parse": """--verify --short= --abbrev-ref --show-toplevel --git-dir --git-common-dir
            --is-inside-work-tree --show-prefix --symbolic-full-name --absolute-git-dir --is-bare-repository
            --is-shallow-repository --is-inside-git-dir --show-cdup --symbolic --is-shallow-update""",
        "git rev-list": """-n= --count --all --max-count= --since= --author= --reverse --first-parent --merges
            --no-merges --oneline --max-parents= --abbrev-commit --walk-reflogs --min-parents= --branches --tags
            --remotes --after= --before= --until= --skip= --grep= --committer= --ancestry-path --graph --pretty=
            --format= --full-history --source""",
        "git ls-files": """-c -d -m -o -i -s -u -z -f -k -t -v -x= -X= --cached --deleted --modified --others --ignored
            --stage --unmerged --exclude-standard --error-unmatch --full-name --directory --no-empty-directory --eol
            --exclude= --exclude-from= --killed --recurse-submodules --abbrev= --debug""",
        "git blame": """-L= -w -M -C -e -s -l -f -n -p -t --porcelain --line-porcelain --date= --show-email --show-name
            --show-number --incremental --root --show-stats --abbrev= --ignore-rev= --ignore-revs-file=""",
        "git grep": """-n -i -l -c -w -v -E -F -P -h -o -q -e= -A= -B= -C= -G -H -L --cached --untracked --line-number
            --ignore-case --count --files-with-matches --files-without-match --word-regexp --invert-match
            --extended-regexp --fixed-strings --perl-regexp --basic-regexp --heading --break --full-name --color
            --no-color --only-matching --context= --after-context= --before-context= --and --or --not --max-depth=
            --no-index --recurse-submodules --threads= --quiet""",
        "git describe": """--tags --always --long --dirty --abbrev= --match= --exact-match --contains --exclude=
            --broken --candidates=""",
        "git remote": "-v --verbose",
        "git remote show": "-n",
        "git config --get": """-z --global --local --show-origin --system --worktree --bool --int --type= --default=
            --null --show-scope --path""",
        "git stash list": "-n= --oneline --date= --graph --decorate --max-count= --all",
        "git stash show": """-p --stat --name-only --numstat --shortstat --name-status --patch --no-patch --word-diff
            --word-diff-regex= --abbrev=""",
        "git worktree list": "-v --porcelain --verbose --expire=",
        "git reflog": """-n= --oneline --date= --all --branches --tags --remotes --after= --before= --until= --since=
            --grep= --committer= --author= --graph --decorate --no-decorate --max-count= --relative-date""",
        "git cat-file": "-p -t -s -e --batch-check",
        "git shortlog": """-s -n -e -c --all --since= --no-merges --branches --tags --remotes --after= --before=
            --until= --committer --author= --format= --summary --numbered --email --group=""",
        "git merge-base": "--is-ancestor --fork-point --all --octopus --independent",
        "git for-each-ref": "--format= --sort= --count= --contains= --merged= --no-merged= --no-contains= --points-at=",
        "git ls-remote": "-h -t -q --heads --tags --get-url --refs --symref --branches --sort= --exit-code --quiet",
    }
)

READ_ONLY_FLAGS = frozendict(
    {
        **_GIT_FLAGS,
        "grep": """-a -b -c -E -F -G -h -H -i -I -l -L -n -o -P -q -r -R -s -T -U -v -w -x -z -Z -e= -f= -m= -A= -B= -C=
            -d= -u -D= -V --text --byte-offset --count --extended-regexp --fixed-strings --basic-regexp --no-filename
            --with-filename --ignore-case --files-with-matches --files-without-match --line-number --only-matching
            --perl-regexp --quiet --silent --recursive --dereference-recursive --no-messages --initial-tab --binary
            --invert-match --word-regexp --line-regexp --null-data --null --regexp= --file= --max-count=
            --after-context= --before-context= --context= --directories= --include= --exclude= --exclude-dir= --color=
            --line-buffered --binary-files= --exclude-from= --colour= --label= --devices= --no-ignore-case
            --group-separator= --no-group-separator --version --help --unix-byte-offsets""",
        "rg": """-a -c -F -h -H -i -l -L -n -o -q -S -u -v -w -e= -f= -g= -t= -T= -m= -A= -B= -C= -d= --text --count
            --fixed-strings --help --ignore-case --files-with-matches --follow --line-number --only-matching --quiet
            --smart-case --invert-match --word-regexp --regexp= --glob= --type= --type-not= --max-count=
            --after-context= --before-context= --context= --max-depth= --type-list --color= --hidden --no-ignore --json
            --stats --heading --no-heading --column --files-without-match --version --debug""",
        "sort": """-b -c -C -d -f -g -h -i -m -M -n -r -R -s -u -V -z -k= -t= -S= --unique --reverse --numeric-sort
            --key= --parallel= --version --help --human-numeric-sort --version-sort --ignore-case --field-separator=
            --general-numeric-sort --month-sort --stable --check --zero-terminated --random-sort --ignore-leading-blanks
            --dictionary-order --sort= --buffer-size= --merge""",
        "tree": """-a -d -f -F -h -i -C -n -p -s -t -r -D -J -l -L= -I= -P= -c -g -q -u -v -x -A -H= -N -Q -S -T= -U -X
            --dirsfirst --gitignore --noreport --prune --du --charset= --filelimit= --filesfirst --matchdirs
            --ignore-case --si --sort= --timefmt= --version --inodes --info""",
        "fd": """-H -I -a -i -p -g -F -L -0 -s -e= -t= -d= -E= -c= -h -j= -o= -q -S= -V -1 --hidden --no-ignore --type=
            --extension= --max-depth= --exclude= --glob --regex --full-path --absolute-path --ignore-case
            --case-sensitive --fixed-strings --follow --no-ignore-vcs --min-depth= --exact-depth= --size=
            --changed-within= --changed-before= --max-results= --color= --print0 --strip-cwd-prefix --search-path=
            --base-directory= --owner= --version""",
        "file": """-b -i -L -c -h -k -l -n -p -r -s -v -F= --mime --mime-type --brief --mime-encoding --dereference
            --no-dereference --keep-going --version""",
        "base64": "-d -w= -D -i= -b= --decode --wrap= --ignore-garbage --version",
        "sha256sum": "-c -b -t -z -w --check --quiet --status --tag --strict --ignore-missing --version",
        "date": """-u -R -I -d= -r= --utc --date= --iso-8601= --universal --rfc-3339= --rfc-email --reference= --debug
            --help --version""",
        "hostname": "-f -I -a -d -h -i -s -v -A -V --fqdn --short --ip-address --all-ip-addresses --domain",
        "ps": """-e -A -a -f -l -w -u= -p= -C= -c -d -g= -j -m -n= -q= -s= -t= -y -F -G= -H -L -N -T -U= -V --sort=
            --forest --no-headers --pid= --user= --version --width=""",
        "pgrep": """-f -l -a -x -n -c -u= -P= -d= -g= -i -o -r= -s= -t= -v -w -F= -G= -L -O= -U= -V --full --list-name
            --list-full --count --exact --newest --oldest --ignore-case""",
        "lsof": """-i -n -P -t -p= -c= -u= -a -b -d= -e= -g -h -k= -l -o -r -s -v -x -A= -C -E -F -H -K -L -N -O -Q -R
            -S -T -U -V -X""",
        "ss": """-t -u -l -n -p -a -s -b -d -e -f= -h -i -m -o -w -x -z -A= -E -H -M -O -S -V -Z -4 -6 --tcp --udp
            --listening --numeric --processes --all --summary""",
        "netstat": "-a -n -l -r -i -s -f= -g -m -v -I= -L",
        "man": "",
        "help": "",
        "tput": "",
        "docker logs": "-f -t -n= --tail= --since= --until= --timestamps --follow --details",
        "docker inspect": "-f= -s --format= --type= --size",
        "xargs": "-0 -r -t -x -n= -P= -L= -d= -I=",
    }
)
_COMMAND_ALIASES = frozendict(
    {"egrep": "grep", "fgrep": "grep", "fdfind": "fd", "md5sum": "sha256sum", "sha1sum": "sha256sum"}
)
READ_ONLY_FLAGS |= {alias: READ_ONLY_FLAGS[command] for alias, command in _COMMAND_ALIASES.items()}

_ATTACHED_NUMBER = define_regex(r"(-[A-Za-z])\d+")
_ATTACHED_NUMBER_COMMANDS = ("grep", "egrep", "fgrep", "rg")
_SPECIAL_TEXT = define_regex(r"[$`]|^[^{]*+\{.*(,|\.\.)", re.DOTALL)  # a $, a backtick or a brace list
_GIT_FORMAT_NAMES = ("oneline", "short", "medium", "full", "fuller", "reference", "email", "raw")
_XARGS_PRINTERS = ("echo", "printf")
_XARGS_READERS = ("wc", "grep", "egrep", "head", "tail")


class _Invocation(Struct):
    """The arguments of a command, parsed against its list of read-only flags."""

    flags: dict[str, str] = {}  # each flag with its value, which is empty if it takes none
    operands: list[str] = []
    unlisted_flag: str | None = None  # the argument at which parsing stopped

    def has_flag(self, *names: str) -> bool:
        return not self.flags.keys().isdisjoint(names)


# The further conditions that some commands must satisfy to be read-only.
_OPERAND_PREDICATES: frozendict[str, Callable[[_Invocation], bool]] = frozendict(
    {
        **dict.fromkeys(["git remote", "git ls-remote", "hostname"], lambda call: not call.operands),
        "git branch": lambda call: not call.operands or call.has_flag("-l", "--list", "--merged", "--no-merged"),
        "git tag": lambda call: not call.operands or call.has_flag("-l", "--list"),
        "git remote show": lambda call: call.has_flag("-n") and len(call.operands) == 1,
        "git reflog": lambda call: {"expire", "delete", "exists", "drop", "write"}.isdisjoint(call.operands),
        "date": lambda call: all(operand.startswith("+") for operand in call.operands),
        "ps": lambda call: not any(operand.isalpha() and "e" in operand for operand in call.operands),
        "xargs": lambda call: (
            call.flags.get("-I", "{}") == "{}"
            and (not call.operands or call.operands[0] in (*_XARGS_PRINTERS, *_XARGS_READERS))
        ),
    }
)


def check_read_only_flags(command: str, arguments: list[str], *, has_read_restriction: bool) -> Diagnostic | None:
    """Return why `command`, a key of `READ_ONLY_FLAGS`, is not read-only with `arguments`, or None if it is.

    `has_read_restriction` means that the policy has a deny or ask rule for Read.
    """
    for argument in arguments:
        if _SPECIAL_TEXT.search(argument):
            return NotReadOnly.SPECIAL_CHARACTER.create(program=command, word=quote_command(argument))
    invocation = _parse_invocation(command, arguments)
    operands = invocation.operands
    if invocation.unlisted_flag:
        return NotReadOnly.WORD.create(program=command, word=quote_command(invocation.unlisted_flag))
    if command in _OPERAND_PREDICATES and not _OPERAND_PREDICATES[command](invocation):
        return NotReadOnly.OPERANDS.create(program=command)
    if command == "xargs" and has_read_restriction and operands and operands[0] in _XARGS_READERS:
        return NotReadOnly.XARGS_READER.create(program=operands[0])
    formats = [invocation.flags[flag] for flag in ("--format", "--pretty") if flag in invocation.flags]
    if command.startswith("git ") and not all(map(_is_plain_git_format, formats)):
        return NotReadOnly.GIT_FORMAT.create(program=command)
    return None


def _is_plain_git_format(text: str) -> bool:
    """Return whether `text` is a built-in format name, or a format string without a `%G` signature placeholder."""
    return text in ("", *_GIT_FORMAT_NAMES) or (bool(re.search("%|^t?format:", text)) and "%G" not in text)


def _parse_invocation(command: str, arguments: Sequence[str]) -> _Invocation:
    invocation = _Invocation()
    remaining_arguments = iter(arguments)
    for argument in remaining_arguments:
        if argument == "--":
            invocation.operands += remaining_arguments
        elif not re.match(r"-[\w-]", argument):
            invocation.operands.append(argument)
            if command == "xargs":  # the flags after this belong to the program that xargs runs
                invocation.operands += remaining_arguments
        elif (flags := _parse_flag_argument(command, argument, remaining_arguments)) is None:
            invocation.unlisted_flag = argument
            break
        else:
            invocation.flags |= flags
    return invocation


@cache
def _get_flag_table(command: str) -> dict[str, bool]:
    """Return whether each read-only flag of `command` takes a value."""
    return {flag.removesuffix("="): flag.endswith("=") for flag in READ_ONLY_FLAGS[command].split()}


def _parse_flag_argument(command: str, argument: str, remaining_arguments: Iterator[str]) -> dict[str, str] | None:
    """Return the flags in `argument` with their values, or None if one is unlisted or has an unsupported form."""
    takes_value = _get_flag_table(command)
    is_git = command.startswith("git ")
    name, separator, attached_value = argument.partition("=")
    if takes_value.get(name):
        value = attached_value if separator else next(remaining_arguments, None)
        accepts_leading_dash = is_git and name == "--sort"  # --sort=-date
        if value is None or (value.startswith("-") and not accepts_leading_dash):
            return None
        return {name: value}
    if separator:
        return None
    if name in takes_value or (is_git and name[1:].isdigit()):
        return {name: ""}
    match = _ATTACHED_NUMBER.fullmatch(name)
    if match and command in _ATTACHED_NUMBER_COMMANDS and takes_value.get(match[1]):
        return {match[1]: name[2:]}
    short_flags = [f"-{letter}" for letter in name[1:]]
    return dict.fromkeys(short_flags, "") if all(takes_value.get(flag) is False for flag in short_flags) else None
