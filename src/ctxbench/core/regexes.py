"""Regexes that are compiled on first use. A command uses few of those that its modules define."""

import re
from typing import cast


class LazyRegex[Text: (str, bytes)]:
    """A proxy that compiles `source` with `flags` when an attribute of `re.Pattern` is first read."""

    def __init__(self, source: Text, flags: int) -> None:
        self._source: Text = source
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)  # Later reads bypass this method.
        return value


def define_regex[Text: (str, bytes)](source: Text, flags: int = 0) -> re.Pattern[Text]:
    """Return the equivalent of `re.compile(source, flags)` for a constant of a module, without compiling it yet.

    Call the methods of the result. The functions of `re`, such as `re.sub`, do not accept it.
    """
    return cast("re.Pattern[Text]", LazyRegex(source, flags))
