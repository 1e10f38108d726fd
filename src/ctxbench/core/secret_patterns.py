"""Finding credentials by their shape, or by the name or the flag before them.

The input is any text, such as a sentence that quotes a permission rule that holds half a command. It has no syntax
tree, so a value is read by the shell's quoting rules from the position at which it starts.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from ctxbench.core.secret_names import is_non_secret_name, is_secret_name

MASK = "•••"

type Span = tuple[int, int]
type _SpanReader = Callable[[re.Match[str]], Span | None]

_MAX_CONTEXT_LENGTH = 400
_MIN_RANDOM_LENGTH = 6
_QUOTE = r"""\\?["']"""
_NAME = r"(?<![\w-])(?P<name>[\w-]{2,80}+)"
_ARGUMENTS = r"[^|;&\n]{0,300}?"
_NAME_KEYWORDS = ("pass", "pw", "_pat", "-pat", "auth", "cred", "cookie", "dsn", "webhook", "secret", "token", "key")

# One part of a shell word. `\"` delimits a string in a command that is itself inside a JSON string.
_QUOTED_PART = r"""'[^'\n]{0,4000}+'|"(?:[^"\\\n]|\\.){0,4000}+"|\\"(?:[^"\\\n]|\\[^"\n]){0,4000}+\\\""""
_UNQUOTED_PART = r"""(?:[^\s"'`\\&;|<>()\x1b]|\\[^"\n]|`(?=\w))++"""
_PUNCTUATION_AFTER_STRING = r"""[,.:\]}]+(?:[\s"'`)\\]|$)"""  # It belongs to the sentence or the JSON around it.
# A reference, a wildcard or a placeholder is not a secret, and masking it would hide the meaning of a rule.
_NON_SECRET_VALUE = (
    rf"""(?i:bearer |basic |token )?(?:\\?(?:\$[\w{{(]|\*)|{MASK}|\{{\{{"""
    r"""|%\w+%|[.~]{1,2}/|\{\w*\}|<[^<>]+>|[\W_]*$)"""
    r"|(?i:true|false|yes|no|on|off|none|null|bearer|basic|include|omit|same-origin|\d{1,3})[.,]?$"
    r"|(?i:your[_-])"
)
_TOKEN_PREFIXES = (
    *("sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "glpat-", "pypi-", "npm_", "hf_", "dop_v1_"),
    *("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "xoxa-", "xoxb-", "xoxp-", "xoxs-", "xapp-", "lin_api_"),
    *("AKIA", "ASIA", "AIza", "ya29.", "eyJ", "sntrys_", "sntryu_", "shpat_", "dckr_pat_", "ntn_", "sbp_", "hvs."),
)


def find_credential_spans(text: str) -> Iterator[Span]:
    """Yield the start and the end of each apparent credential in `text`. The spans may overlap."""
    folded_text = text.lower()
    found_keywords = set(filter(folded_text.__contains__, _ALL_KEYWORDS))
    if not found_keywords:
        return
    has_secret_name = not found_keywords.isdisjoint(_NAME_KEYWORDS)
    for keywords, source, read_span in _DETECTORS if has_secret_name else _NAMELESS_DETECTORS:
        if not found_keywords.isdisjoint(keywords):
            yield from filter(None, map(read_span, _compile(source).finditer(text)))


def is_random_looking(value: str) -> bool:
    """Return whether `value` mixes letters with digits, or has several capitals in a row among lower-case letters."""
    if len(value) < _MIN_RANDOM_LENGTH:
        return False
    has_letter_and_digit = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    return has_letter_and_digit or bool(_compile("[A-Z]{3}[a-z]{2}|[a-z][A-Z]{3}").search(value))


@cache
def _compile(source: str) -> re.Pattern[str]:
    """Return the regex for `source`. Compiling on first use keeps start-up fast."""
    return re.compile(source)


def _find_word_end(text: str, start: int) -> int:
    """Return the index after the shell word at `start` in `text`, which may be inside a quotation."""
    index = start
    while True:
        part = _compile(_UNQUOTED_PART).match(text, index)
        if not part and not _is_closing_quote(text, index):
            part = _compile(_QUOTED_PART).match(text, index)
            if not part and index == start:  # The closing quote is missing, or is on a later line.
                part = _compile(rf"{_QUOTE}[^\s\"'`)]+").match(text, index)
        if not part:
            return index
        index = part.end()
        if part[0].endswith(("'", '"')) and _compile(_PUNCTUATION_AFTER_STRING).match(text, index):
            return index


def _is_closing_quote(text: str, index: int) -> bool:
    """Return whether `text` has a quote at `index` that ends a quotation which began earlier on its line."""
    quote = _compile(rf"({_QUOTE})(?![\w$])").match(text, index)
    if not quote:
        return False
    line_start = text[max(0, index - _MAX_CONTEXT_LENGTH) : index].rpartition("\n")[2]
    if quote[1] == '"':
        line_start = line_start.replace('\\"', "")
    return line_start.count(quote[1]) % 2 == 1


def _trim_value(text: str, start: int, end: int) -> Span | None:
    """Return the span without its enclosing quotes or a final wildcard, or None if its content is not a secret."""
    value = text[start:end]
    quoted = _compile(rf"({_QUOTE})([^\"']*?|.*?)\1").fullmatch(value)
    if quoted:
        start, end = start + quoted.start(2), start + quoted.end(2)
    elif wildcard := _compile(r":?\*$").search(value):
        end = start + wildcard.start()
    content = text[start:end].removeprefix("\\").lstrip("\"'")
    is_literal_dollar = value.startswith("'$") and not _compile(r"\$[{(]|\$[A-Z_\d]+\b").match(content)
    return (start, end) if is_literal_dollar or not _compile(_NON_SECRET_VALUE).match(content) else None


def _read_word(match: re.Match[str]) -> Span | None:
    """Return the span of the shell word after `match`."""
    return _trim_value(match.string, match.end(), _find_word_end(match.string, match.end()))


def _read_value_group(match: re.Match[str]) -> Span | None:
    return _trim_value(match.string, *match.span("value"))


def _read_named_word(match: re.Match[str]) -> Span | None:
    return _read_word(match) if is_secret_name(match["name"]) else None


def _read_default_value(match: re.Match[str]) -> Span | None:
    """Return the value in `${NAME:-value}`."""
    return _read_value_group(match) if is_secret_name(match["name"]) else None


def _read_assignment(match: re.Match[str]) -> Span | None:
    """Return the value after `NAME=`. In `"NAME=a&b"` the quote before the name protects the operators."""
    span = _read_named_word(match)
    quote = match.string[match.start() - 1 : match.start()]
    if span and quote in ("'", '"') and span[0] == match.end():
        tail = _compile(rf"[^\s{quote}\\]*(?=\\?{quote})").match(match.string, span[1])
        return (span[0], tail.end()) if tail else span
    return span


def _read_mapping_value(match: re.Match[str]) -> Span | None:
    """Return the value after `name: `. An unquoted word may be prose or a type, so it needs further evidence."""
    span = _read_named_word(match)
    if span is None:
        return None
    name, value = match["name"], match.string[slice(*span)]
    is_quoted = span[0] > match.end()
    is_header_or_variable = _compile(r"(?i:cookie|x-.+|private-token)|[A-Z]+[_-][A-Z_-]+").fullmatch(name)
    has_scheme = match[0].rstrip()[-1] != ":"
    return span if is_quoted or is_header_or_variable or has_scheme or is_random_looking(value) else None


def _read_header(match: re.Match[str]) -> Span | None:
    """Return the value of a quoted header, up to the closing quote."""
    return None if is_non_secret_name(match["header"]) else _read_value_group(match)


def _read_login(match: re.Match[str]) -> Span | None:
    """Return the password in the shell word `user:password` after `match`."""
    text = match.string
    end = _find_word_end(text, match.end())
    login = _compile(rf"({_QUOTE}|)[^:]*:(?P<value>.+?)\1").fullmatch(text, match.end(), end)
    return _read_value_group(login) if login else None


def _read_prose(match: re.Match[str]) -> Span | None:
    """Return the value in `the password is "x"`. Other nouns, and other values, must look random."""
    span = match.span("quoted" if match["quoted"] else "word")
    is_quoted_password = match["noun"].lower().startswith("pass") and match["quote"] in ('"', "'", "“", '\\"')
    is_secret = is_quoted_password or is_random_looking(match.string[slice(*span)])
    return _trim_value(match.string, *span) if is_secret else None


def _read_token(match: re.Match[str]) -> Span | None:
    """Return the part of a token after its prefix, unless it consists of words, as in `npm_config_registry`."""
    return None if _compile(r"[a-z]{1,14}(?:[_.-][a-z]{1,14})+\.?").fullmatch(match["value"]) else match.span("value")


_SCHEME = r"(?i:(?:bearer|basic|token|digest) +)?+"

# Each detector has the lower-case keywords of which the text must contain one, a regex, and the reader of its matches.
_DETECTORS: tuple[tuple[tuple[str, ...], str, _SpanReader], ...] = (
    (("=",), rf"{_NAME}(?:=(?!=)| = (?={_QUOTE}))", _read_assignment),
    ((":-",), rf"\$\{{{_NAME}:-(?=(?P<value>[^}}\n]+))", _read_default_value),
    (_NAME_KEYWORDS, rf"{_NAME}(?:{_QUOTE} ?: *|: +){_SCHEME}", _read_mapping_value),
    (("--",), r"(?<![\w-])(?P<name>--[\w-]{2,60}+) (?!-)", _read_named_word),
    # The item after a flag in a JSON or YAML list of arguments.
    (
        ("--",),
        r"""(?<![\w-])(?P<name>--[\w-]{2,60}+)(?:["'],\s*+(?=["'])|["']?\r?\n *+- ++)(?!["']?-)""",
        _read_named_word,
    ),
    (
        ("set ", "setx ", "setenv "),
        r"\bset(?:x|env)? (?:\S{0,200}[:.])?(?P<name>\w+[_A-Z]\w+|(?<=[:.])\w+) (?!-)",
        _read_named_word,
    ),
    (
        ("-h",),
        rf"""(?:-H|--header)[ =]?(?P<quote>{_QUOTE})(?P<header>[\w-]{{1,60}}): *+{_SCHEME}"""
        r"(?=(?P<value>[^\n]{1,4000}?)(?:(?P=quote)|$))",
        _read_header,
    ),
    (("authorization:", "cookie:"), rf"(?i:authorization|cookie):(?! ){_SCHEME}", _read_word),
    (("bearer ",), r"(?i:\bbearer) +(?=[\w.~+/=-]{12})(?![a-z]+\b(?<![a-z]{20}))", _read_word),
    (("://",), r"://[^\s/:@]{0,100}:(?P<value>[^\s/\"']{1,200})@", _read_value_group),
    (("://",), r"https?://(?P<value>[\w-]{16,200})(?::[\w-]*)?@", _read_value_group),
    (("sig",), r"[?&](?i:sig|signature|x-amz-signature)=", _read_word),
    (("key=",), r"[?&]key=", _read_word),
    (
        ("hooks.", "webhook"),
        r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks"
        r"|hooks\.zapier\.com/hooks|webhook\.office\.com)/(?P<value>[\w/@-]+)",
        _read_value_group,
    ),
    (
        tuple(prefix.lower() for prefix in _TOKEN_PREFIXES),
        rf"(?<!\w)(?<!\w-)(?:{'|'.join(map(re.escape, _TOKEN_PREFIXES))})(?P<value>[\w.-]{{12,}})",
        _read_token,
    ),
    (
        ("private key-----",),
        r"PRIVATE KEY-----(?:\s|\\n)*+(?P<value>(?:[\w+/=]{4,}+(?:\s|\\n)*+)++)",
        _read_value_group,
    ),
    (("curl",), rf"\bcurl\b{_ARGUMENTS} (?:-[a-zA-Z]{{0,4}}?[uU] *|--(?:proxy-)?user[ =])", _read_login),
    (("secret set ",), rf"\bgh secret set\b{_ARGUMENTS} (?:--body[ =]|-b ?)", _read_word),
    (
        ("--password-stdin", "--with-token"),
        rf"""\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?P<value>{_QUOTED_PART}|[^\s|]{{1,4000}}+) *+\|"""
        rf"(?={_ARGUMENTS} --(?:password-stdin|with-token)\b)",
        _read_value_group,
    ),
    (("mysql", "mariadb"), rf"\b(?:mysql|mariadb)[\w-]{{0,10}}(?= ){_ARGUMENTS} -p", _read_word),
    (
        ("sshpass", "redis-cli", "login", "mongo"),
        rf"\b(?:sshpass -p ?|redis-cli\b{_ARGUMENTS} -a "
        rf"|(?:(?:docker|podman|registry|az) login|mongo\w*)\b{_ARGUMENTS} -p )",
        _read_word,
    ),
    (
        ("password", "passphrase", "secret", "token", "key"),
        r"""(?i:\b(?P<noun>pass(?:word|phrase)|(?:secret|token|api key)(?= is))(?: is| was)?:?) """
        r"""(?:(?P<quote>\\?["'`“])(?P<quoted>[^\s"'`”\\][^\n"'`”\\]{0,200})\\?["'`”]|(?P<word>[^\s"'`)\x1b]*\w))""",
        _read_prose,
    ),
)
_NAMELESS_DETECTORS = tuple(detector for detector in _DETECTORS if "(?P<name>" not in detector[1])
"""The detectors that can match a text without any of `_NAME_KEYWORDS`, which most texts are."""
_ALL_KEYWORDS = tuple({*keywords for keywords, _, _ in _DETECTORS})
