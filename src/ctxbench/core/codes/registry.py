"""Lookup of finding codes. A `FindingCode` subclass is registered by being defined in its subject's module."""

from functools import cache
from types import ModuleType

from msgspec import Struct

from ctxbench.core.codes import (
    history,
    hooks,
    instructions,
    mcp,
    permissions,
    references,
    sandbox,
    settings,
    skills,
    subagents,
    system_prompt,
)
from ctxbench.core.codes.base import FindingCode
from ctxbench.core.errors import UsageError
from ctxbench.core.text import find_closest_match, truncate


class Subject(Struct, frozen=True):
    """A group of finding codes. `key` is the value of `area` in the JSON of `explain`."""

    key: str
    title: str
    module: ModuleType

    @property
    def codes(self) -> list[type[FindingCode]]:
        """The finding codes that `module` defines, in source order."""
        return [code for code in FindingCode.__subclasses__() if code.__module__ == self.module.__name__]


SUBJECTS = (
    Subject("instructions", "Instruction files and rules", instructions),
    Subject("upkeep", "Upkeep", references),
    Subject("settings", "Settings", settings),
    Subject("permissions", "Permission rules", permissions),
    Subject("sandbox", "The sandbox", sandbox),
    Subject("hooks", "Hooks", hooks),
    Subject("skills", "Skills and plugins", skills),
    Subject("agents", "Subagents", subagents),
    Subject("mcp", "MCP servers", mcp),
    Subject("system-prompt", "Output styles and agent memory", system_prompt),
    Subject("deep", "Suggestions from --deep", history),
)


@cache
def get_finding_codes() -> frozendict[str, type[FindingCode]]:
    """Return every finding code by its name, in the order of `SUBJECTS`."""
    return frozendict({code.code: code for subject in SUBJECTS for code in subject.codes})


def get_finding_code(name: str) -> type[FindingCode]:
    """Return the finding code `name`. Raise UsageError, with the closest name, if there is none."""
    codes = get_finding_codes()
    if name in codes:
        return codes[name]
    names_with_word = (known_name for known_name in codes if name in known_name.split("-"))
    suggestion = find_closest_match(name, codes, 0.6) or next(names_with_word, None)
    hint = f'Did you mean "{suggestion}"?' if suggestion else "`ctxbench explain` lists the codes."
    raise UsageError(f'"{truncate(name, 60)}" is not a finding\'s code. {hint}')


def get_subject(code: type[FindingCode]) -> Subject:
    """Return the subject whose module defines `code`."""
    return next(subject for subject in SUBJECTS if subject.module.__name__ == code.__module__)
