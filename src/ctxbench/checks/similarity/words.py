"""Tokenizing text into comparable words, so that "Reviews PRs" and "audit a pull request" have the same keys."""

import sys
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from Stemmer import Stemmer

from ctxbench.core.regexes import define_regex

# Function words, and the boilerplate with which descriptions introduce themselves.
_ENGLISH_STOP_WORDS = """
a about above across after again against all already also always am an and another any anything are around as at be
because been before being below between beyond both but by can could did do does doing done during e each eg either etc
even ever every for from g get gets give gives had has have having he her here how i ie if in including include includes
into is it its itself just let lets like ll may me might more most much multi must my neither new no nor not
now of off often on once one only onto or other others our out over own per please re s same shall she should so some
someone something such t than that the their them then there these they this those through to too two under until up
upon us ve versus very via vs was we well were what whatever when whenever where whether which while who why will with
within without would you your
use uses used using user users agent agents subagent claude ask asks asked asking want wants need needs
needed mention mentions mentioned say says said trigger triggers triggered invoke invoked activate activates proactively
immediately automatically cover covers covering provide provides help helps master masters mastering expert expertise
specialist specialize specializes specializing elite senior pro comprehensive advanced effective efficient robust
proper modern best practice practices guide guides guidance helper toolkit existing specific related various multiple md
implementation implementations
"""

# The same for German, French, Spanish, Portuguese and Russian, except for words that have a meaning in English.
_FOREIGN_STOP_WORDS = """
aus auf bei benutzer das dem den der des die diese diesem diesen dieser ein eine einem einen einer fragt für im ist mit
möchte nach nutze nutzen nutzer oder soll sollen und verwende verwenden verwendet vom von wenn werden will wird
zu zum zur
à au aux avec ce cet cette dans de demande du est et l la le les lorsque ou pour quand sur un une utilisateur utilise
utiliser utilisez veut
al con cuando del el en esta este las los o para pida pide por que quiera quiere se una usa usar usuario y
ao com da dos em na os pedir quando quiser um uma usuário
в для и из или используй используйте использовать когда к на навык по пользователь при просит с хочет этот
"""

# The same for Japanese and Chinese, which have no spaces. Hiragana, which is mostly grammar, is skipped as well.
_UNSPACED_STOP_WORDS = "ユーザー ユーザ スキル 使用 利用 依頼 場合 実施 当用户 用户 要求 需要 技能 用于 的 时 和 或"

# Words that describe most software work, so that sharing one is weak evidence.
_VAGUE_WORDS = """
app application approach automate automation base based change code codebase command common complex create current
custom data development enterprise feature file framework general handle high issue large level logic
manage management method operation pattern platform problem process project ready repo repository request
run scalable scale service setup software solution source standard step strategy structure support system task
technique technology tool tooling way work workflow
"""

# Words that do not change the purpose of a name: smart-commit still commits.
_NAME_MODIFIER_WORDS = """
assistant auto better cmd enhanced guidelines improved latest legacy old quick smart v1 v2 v3 v4 v5
"""

# Documents that are written by updating them, so that generate-changelog and update-changelog are one task.
_DOCUMENT_WORDS = "changelog documentation notes readme"

# The verbs of one row request the same action, and are normalized to the first.
_ACTION_ROWS = (
    "create creator add build builder write writer generate implement scaffold author draft develop establish make "
    "open",
    "review audit auditor inspect critique assess scan scanner",
    "validate verify check checker",
    "fix fixer debug debugger diagnose troubleshoot investigate repair resolve",
    "configure install initialize bootstrap",
    "update upgrade bump",
    "remove delete",
    "optimize tune speed",
    "deploy ship",
    "explain describe",
    "plan planner",
    "test tester",
    "refactor",
    "migrate",
    "run runner execute",
    "list",
)

# The words of one row have the same meaning, and are normalized to the first.
_SYNONYM_ROWS = (
    "documentation docs doc",
    "kubernetes k8s",
    "accessibility a11y",
    "internationalization i18n",
    "authentication auth",
    "database db",
    "postgresql postgres",
    "golang go",
    "javascript js",
    "typescript ts",
    "pr prs",
    "specification spec",
    "configuration config",
    "dependency deps",
    "performance perf",
    "analyze analyse analysis",
    "optimize optimise",
    "failure fail",
    "architecture architect",
    "repository repo",
    "application app",
)

# Patterns for phrases that count as one word, with that word.
_COMPOUNDS = frozendict(
    {r"(?:pull|merge)[ -]requests?": "pr", r"set(?:s|ting)? up": "configure", r"end[ -]to[ -]end": "e2e"}
)

_stem_word = Stemmer("english").stemWord
_STOP_WORDS = frozenset((_ENGLISH_STOP_WORDS + _FOREIGN_STOP_WORDS).split())
_CANONICAL_STEMS = frozendict(
    {_stem_word(word): _stem_word(row.split()[0]) for row in _ACTION_ROWS + _SYNONYM_ROWS for word in row.split()}
)
_COMPOUND_WORDS = tuple(_COMPOUNDS.values())

# Thai, kana and Han, which are compared as overlapping pairs of characters.
_UNSPACED_RANGES = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_PAIR = define_regex(f"[{_UNSPACED_RANGES}]{{2}}")
_UNSPACED_STOP_PATTERN = "|".join([*_UNSPACED_STOP_WORDS.split(), "[\u3040-\u309f]"])
# "This skill", and the start of a command such as /kit:deploy, which all commands of a plugin share.
_SKIPPED_PATTERN = (
    rf"(?P<skipped>(?i:(?:this|the|diese[nmr]|ce|est[ae]) skill\b)|(?<!\S)/[\w-]+|{_UNSPACED_STOP_PATTERN})"
)
_WORD_ALTERNATIVES = (
    *(rf"(?i:({pattern}))\b" for pattern in _COMPOUNDS),  # Group N matches the Nth compound.
    _SKIPPED_PATTERN,
    f"(?:(?!{_UNSPACED_STOP_PATTERN})[{_UNSPACED_RANGES}])+",
    rf"[^\W_{_UNSPACED_RANGES}]+[+#]*",
)
_WORD = define_regex(rf"(?=\S)(?:{'|'.join(_WORD_ALTERNATIVES)})")


class Word(Struct, frozen=True):
    """A word as `text` at offset `start`. Words with the same meaning have the same `key`."""

    key: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@lru_cache(maxsize=50_000)
def normalize_word(word: str) -> str:
    """Return the key of `word`, which is its canonical stem, or "" for a stop word or a number."""
    folded_word = word.casefold()
    if folded_word in _STOP_WORDS or folded_word.isdigit():
        return ""
    stem = _stem_word(folded_word)
    return str(_CANONICAL_STEMS.get(stem, stem))


def tokenize(text: str, start: int = 0, end: int = sys.maxsize) -> list[Word]:
    """Return the words of `text[start:end]` in order, without stop words."""
    words: list[Word] = []
    for match in _WORD.finditer(text, start, end):
        if match.lastgroup == "skipped":
            continue
        token = match[0]
        if not token.isascii() and _UNSPACED_PAIR.match(token):
            for offset in range(len(token) - 1):
                pair = token[offset : offset + 2]
                words.append(Word(pair, pair, match.start() + offset))
        elif key := normalize_word(_COMPOUND_WORDS[match.lastindex - 1] if match.lastindex else token):
            words.append(Word(key, token, match.start()))
    return words


def extract_keys(text: str) -> frozenset[str]:
    """Return the keys of the words in `text`."""
    return frozenset(word.key for word in tokenize(text))


def get_spellings(words: Iterable[Word]) -> list[str]:
    """Return the first spelling of each key in `words`. Overlapping pairs of unspaced characters are joined again."""
    joined_words: list[Word] = []
    previous: Word | None = None
    for word in words:
        if previous and previous.start < word.start < previous.end:
            last = joined_words[-1]
            joined_words[-1] = Word(last.key + word.key, last.text + word.text[-1], last.start)
        else:
            joined_words.append(word)
        previous = word
    spellings: dict[str, str] = {}
    for word in joined_words:
        spellings.setdefault(word.key, word.text)
    return list(dict.fromkeys(spellings.values()))


ACTION_KEYS = frozenset(normalize_word(row.split()[0]) for row in _ACTION_ROWS)
VAGUE_KEYS = extract_keys(_VAGUE_WORDS)
DOCUMENT_KEYS = extract_keys(_DOCUMENT_WORDS)
WRITING_KEYS = extract_keys("create update")
NAME_MODIFIER_KEYS = extract_keys(_NAME_MODIFIER_WORDS)
