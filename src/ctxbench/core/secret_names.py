"""What the name of a variable, flag, header or key says about its value."""

from functools import lru_cache

from ctxbench.core.regexes import define_regex

_WORD = define_regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SECRET_WORDS = frozenset({"pass", "pw", "pat", "auth", "authorization", "creds", "cookie", "dsn", "webhook"})
_SECRET_SUFFIXES = (
    *("password", "passwd", "passphrase", "secret", "token", "credential", "credentials"),
    *("apikey", "accesskey", "secretkey", "privatekey", "sshpass", "dbpass"),
)
_SECRET_KEY_QUALIFIERS = frozenset(
    {"api", "app", "access", "private", "license", "master", "signing", "encryption", "subscription", "account"}
)
_NON_SECRET_QUALIFIERS = frozenset(
    {"no", "skip", "use", "with", "max", "sort", "cache", "primary", "foreign", "partition", "public", "project"}
)
_NON_SECRET_LAST_WORDS = frozenset(
    {
        *("file", "path", "dir", "directory", "root", "home", "sock", "helper", "stdin", "shell", "editor"),
        *("name", "type", "mode", "method", "provider", "format", "protocol", "level", "env", "environment", "branch"),
        *("model", "region", "project", "profile", "version", "lang", "tz", "exporter", "accept", "agent", "encoding"),
        *("count", "limit", "length", "budget", "timeout", "ttl", "ms", "port", "enabled", "disabled"),
    }
)


@lru_cache(maxsize=1024)
def is_secret_name(name: str) -> bool:
    """Return whether `name` announces a credential, as `DB_PASS` does and `MAX_TOKENS` and `TOKEN_FILE` do not."""
    if is_non_secret_name(name):
        return False
    previous_word = ""
    for word in _split_words(name):
        is_secret_word = word in _SECRET_WORDS or word.endswith(_SECRET_SUFFIXES)
        if previous_word and word in ("key", "pwd"):  # `STRIPE_KEY` and `apiKey`, but neither `issueKey` nor `PWD`.
            is_variable_or_header = name.isupper() or name.lower().startswith("x-")
            is_secret_word = word == "pwd" or is_variable_or_header or previous_word in _SECRET_KEY_QUALIFIERS
        if is_secret_word and previous_word not in _NON_SECRET_QUALIFIERS:
            return True
        previous_word = word
    return False


def is_non_secret_name(name: str) -> bool:
    """Return whether `name` announces something other than a credential, as `AWS_REGION` and `Content-Type` do."""
    words = _split_words(name)
    return bool(words) and words[-1] in _NON_SECRET_LAST_WORDS


def _split_words(name: str) -> list[str]:
    """Return the words of `name` in lower case. Punctuation, digits and a change of case separate them."""
    return [word.lower() for word in _WORD.findall(name)]
