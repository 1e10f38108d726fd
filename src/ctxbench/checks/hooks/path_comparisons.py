"""Finds the paths that a guard compares with `file_path`, in shell, Python, JavaScript and Ruby code.

Claude Code sends an absolute `file_path`, so a comparison with a relative path never matches. Each function takes code
whose comments are blanked.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ctxbench.checks.hooks.outline import Replacement
from ctxbench.core.regexes import define_regex

_FILE_PATH_ASSIGNMENT = define_regex(r"\b(\w+) ?= ?(?!=)([^\n;]{0,500}\bfile_path\b[^\n;]*)")
_PATH_TRANSFORMATION = define_regex(
    r"relative|relpath|realpath|basename|dirname|replace|removeprefix|split|slice|\b(?:sed|cut|awk|g?sub|ltrimstr)\b"
    r"|\.name\b|\.suffix\b|extname"
)
_RELATIVE_START = r"(?!(?:null|None|undefined|empty|unknown)\b|\.[.*+]|[A-Za-z]:|\w+://)(?:\\?\.)?[\w-]"
_GLOB = rf"""["']?{_RELATIVE_START}[^\s|)\];]*"""
_STRING = rf"""["']{_RELATIVE_START}[^"'\n]*["']"""
_ANCHORED_REGEX = rf"""\^\(?{_RELATIVE_START}[^\s"']*"""


class _Comparison(Struct, frozen=True):
    """A way to compare a path with a relative pattern, and the substitution that makes the pattern match its end."""

    marker: str
    """A text without which `regex` cannot match. Testing for it saves compiling `regex`."""
    regex: str
    """Group 1 is the text to replace. `<shell>` and `<name>` stand for the variable that holds the path."""
    old: str
    new: str


_COMPARISONS = (
    _Comparison("[[", rf"\[\[[^\n]*?<shell> +[=!]?= +({_GLOB})", r"^", "*/"),
    _Comparison(
        "[ ", rf"(?<!\[)(\[ +<shell> +[=!]?= +{_GLOB} +\])", r"\[ +(\S+) +(\S+) +(\S+) +\]", r"[[ \1 \2 */\3 ]]"
    ),
    _Comparison("=~", rf"<shell> +=~ +({_ANCHORED_REGEX})", r"\^", "/"),
    _Comparison(
        "grep", rf"""(?:<shell>|file_path[^|\n]*) *\| *e?grep(?: -[A-Zb-z]+)* +["']?({_ANCHORED_REGEX})""", r"\^", "/"
    ),
    _Comparison("<<<", rf"""\be?grep(?: -\w+)* +["']?({_ANCHORED_REGEX})["']? *<<< *<shell>""", r"\^", "/"),
    _Comparison(
        ".startswith", rf"\b(<name>\.startswith\({_STRING}\))", r"(\w+)\.startswith\((.)(.*)\)", r"\2/\3 in \1"
    ),
    _Comparison(".startsWith", rf"\b(<name>\.startsWith\({_STRING}\))", r"startsWith\((.)", r"includes(\1/"),
    _Comparison(".start_with?", rf"\b(<name>\.start_with\?\({_STRING}\))", r"start_with\?\((.)", r"include?(\1/"),
    _Comparison(" === ", rf"\b(<name> === {_STRING})", r" === (.)(.*)", r".endsWith(\1/\2)"),
    _Comparison(" == ", rf"\b(?:if|or|and) (<name> == {_STRING})(?=:| or | and )", r" == (.)(.*)", r".endswith(\1/\2)"),
    _Comparison("fnmatch", rf"\bfnmatch\(<name>, ({_STRING})", r"^(.)", r"\1*/"),
    _Comparison("re.match", rf"""\bre\.match\(r?["'](\^?{_RELATIVE_START}[^"'\n|]*)["'], <name>""", r"^\^?", ".*/"),
    _Comparison("re.search", rf"""\bre\.search\(r?["']({_ANCHORED_REGEX})["'], <name>""", r"\^", "/"),
    _Comparison(".test(", rf"/({_ANCHORED_REGEX})/\w*\.test\(<name>\)", r"\^", r"\\/"),
)
# A path with a directory, or a dotenv file, where a pattern can start: after a quote, a wildcard or an operator.
_PATH_PATTERN = r"""(?<=[\s"'(|^*])/?((?:\.?[A-Za-z][\w-]+/)+[\w.*-]*|\.env\b)"""
_SYSTEM_PATH = r"/(?:dev|tmp|usr|bin|etc|var)/|\.claude/hooks/"
# In these, `<list>` is a constant list of relative paths, and `<item>` is a variable that holds one such path.
_CONSTANT_COMPARISONS = (
    _Comparison(
        ".startswith",
        r"(<name>\.startswith\((?:<list>|tuple\(<list>\))\))",
        r"(.*)\.startswith\((.*)\)",
        r"any(<slash> + prefix in \1 for prefix in \2)",
    ),
    _Comparison(
        " in ",
        r"\b(?:if|or|and) (<name> in <list>)(?=:| or | and )",
        r"(.*) in (.*)",
        r"any(\1.endswith(<slash> + suffix) for suffix in \2)",
    ),
    _Comparison(".startswith", r"(<name>\.startswith\(<item>\))", r"(.*)\.startswith\((.*)\)", r"<slash> + \2 in \1"),
    _Comparison(".startsWith", r"(<name>\.startsWith\(<item>\))", r"startsWith\(", "includes(<slash> + "),
    _Comparison("fnmatch", r"(fnmatch\(<name>, <item>\))", r", ", ", <quote>*/<quote> + "),
    _Comparison("[[", r"""\[\[[^\n]*?<shell> +==? +("?\$\{?<item>\b[^\s\]]*)""", r"^", "*/"),
)
_RELATIVE_ITEM = rf"""(?:{_STRING}|(?<=[\s(]){_RELATIVE_START}[\w.*-]*/[\w./*-]*)"""
_RELATIVE_LIST = rf"[(\[{{]((?:[\s,]*{_RELATIVE_ITEM})++)[\s,]*[)\]}}]"
_RELATIVE_CONSTANT = rf"(?m)^[ \t]*(?:const |readonly |declare -a )?(\w+) ?= ?(?:({_STRING})|{_RELATIVE_LIST});?$"
_CASE_PATTERN = define_regex(r"(?:^|;;)\s*\(?([^\s()][^\n()]*)\)")


def find_relative_path_comparisons(code: str) -> Iterator[Replacement]:
    """Yield each pattern in `code` that is compared with the unmodified `file_path` and needs a relative path."""
    if "file_path" not in code:
        return
    variables = list(_iter_file_path_variables(code))
    names = "|".join(variables) or "(?!)"
    shell_variable = rf'"?\$\{{?(?:{names})\b\}}?"?'
    candidates = list(_iter_case_patterns(code, shell_variable))
    for comparison in _select_comparisons(_COMPARISONS, code):
        regex = comparison.regex.replace("<shell>", shell_variable).replace("<name>", f"(?:{names})")
        for match in re.finditer(regex, code):
            replacement = re.sub(comparison.old, comparison.new, match[1], count=1)
            candidates.append(Replacement(match.start(1), match[1], replacement))
    for candidate in sorted(candidates, key=lambda candidate: candidate.offset):
        if not _has_absolute_alternative(code, candidate.original):
            yield candidate
    if variables:
        yield from _iter_constant_comparisons(code, names, shell_variable)


def iter_guarded_paths(code: str) -> Iterator[str]:
    """Yield a relative glob for each path that `code` seems to compare `file_path` with, in order of appearance."""
    if "file_path" not in code:
        return
    for match in re.finditer(_PATH_PATTERN, _remove_messages(code).replace("\\", "")):
        path = match[1].replace("/.*", "/*")
        if not re.match(_SYSTEM_PATH, match[0]):
            yield f"{path}*" if path.endswith("/") else path


def _iter_file_path_variables(code: str) -> Iterator[str]:
    """Yield the variables that are assigned `file_path` as it is, and are never assigned anything else."""
    assignment_counts = Counter(re.findall(r"(?<![\w$])(\w+) ?=(?![=~])", code))
    for name, value in _FILE_PATH_ASSIGNMENT.findall(code):
        reads_input = re.search(r"""["'.]file_path""", value) and not _PATH_TRANSFORMATION.search(value)
        if reads_input and assignment_counts[name] == 1:
            yield name


def _iter_case_patterns(code: str, shell_variable: str) -> Iterator[Replacement]:
    """Yield the relative patterns of each `case` statement on `shell_variable`."""
    for statement in re.finditer(rf"\bcase +{shell_variable} +in\b(.*?)\b(?:esac|case)\b", code, re.DOTALL):
        for branch in _CASE_PATTERN.finditer(statement[1]):
            for alternative in re.finditer(r"[^\s|]+", branch[1]):
                if re.fullmatch(_GLOB, alternative[0]):
                    offset = statement.start(1) + branch.start(1) + alternative.start()
                    yield Replacement(offset, alternative[0], f"*/{alternative[0]}")


def _select_comparisons(comparisons: Iterable[_Comparison], code: str) -> list[_Comparison]:
    return [comparison for comparison in comparisons if comparison.marker in code]


def _iter_constant_comparisons(code: str, names: str, shell_variable: str) -> Iterator[Replacement]:
    """Yield the comparisons of the variables `names` with a constant that holds only relative paths.

    A constant or a loop variable that has a second use is skipped, because that use may be the one that matches.
    """
    bare_code = _remove_messages(code)

    def is_used_once(name: str) -> bool:
        return len(re.findall(rf"(?<![\w.]){name}\b", bare_code)) == 2

    for constant in re.finditer(_RELATIVE_CONSTANT, code):
        name, paths = constant[1], constant[2] or constant[3]
        loop = re.search(rf"""(\w+) (?:in|of) (?:"?\$\{{)?{name}\b|\b{name}\.some\(\(?(\w+)""", code)
        item = name if constant[2] else loop and (loop[1] or loop[2])
        if not is_used_once(name) or _has_absolute_alternative(code, paths.split()[0]):
            continue
        quote = "'" if "'" in paths else '"'
        for comparison in _select_comparisons(_CONSTANT_COMPARISONS, code):
            regex = (
                comparison.regex.replace("<shell>", shell_variable)
                .replace("<name>", rf"(?<![\w.])(?:{names}|str\((?:{names})\))")
                .replace("<list>", name if constant[3] else "(?!)")
                .replace("<item>", item if item and is_used_once(item) else "(?!)")
            )
            new = comparison.new.replace("<slash>", "<quote>/<quote>").replace("<quote>", quote)
            for match in re.finditer(regex, code):
                yield Replacement(match.start(1), match[1], re.sub(comparison.old, new, match[1], count=1))


def _has_absolute_alternative(code: str, original: str) -> bool:
    """Return whether `code` also has the path in `original` after a slash or a wildcard, as in `db/*|*/db/*`."""
    literal = re.sub(r"""^\[ +\S+ +\S+ +|^\w+(?:\.\w+\??\(| ===? )""", "", original)
    segment = re.search(r"(?:\\?\.)?[\w-]+", literal)
    return (
        segment is None
        or re.search(rf"""(?:/|\*["']?){re.escape(segment[0])}(?![\w-])""", _remove_messages(code)) is not None
    )


def _remove_messages(code: str) -> str:
    """Return `code` without the strings that have a space, in which a path is only mentioned."""
    return re.sub(r"""(["'])[^"'\n]*\1""", lambda match: "" if " " in match[0] else match[0], code)
