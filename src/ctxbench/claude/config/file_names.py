"""The file names and suffixes that Claude Code looks for."""

import posixpath

from ctxbench.core.diagnostics import Scope
from ctxbench.core.paths import join_path
from ctxbench.system.filesystem import FileSystem

SHARED_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md")
LOCAL_NAME = "CLAUDE.local.md"
DIRECTORY_INSTRUCTION_FILES = (*((name, Scope.PROJECT) for name in SHARED_NAMES), (LOCAL_NAME, Scope.LOCAL))
AGENTS_NAMES = ("AGENTS.md", ".claude/AGENTS.md")
INSTRUCTION_NAMES = ("CLAUDE.md", LOCAL_NAME, "AGENTS.md")
SKILL_FILE = "SKILL.md"
MCP_FILE = ".mcp.json"
RULES_DIRECTORY = ".claude/rules"
WORKTREES_DIRECTORY = ".claude/worktrees"
PLACEHOLDER_FILE_NAME = "\u2026"
"""The name of a hypothetical file in a directory. Only a pattern for the whole directory matches it."""

LOADED_SUFFIXES = frozenset(
    """md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv html htm css scss sass less js jsx mjs cjs
    ts tsx mts cts py pyi pyw rb erb rake go rs java kt kts scala c cc cpp cxx h hpp hxx cs swift sh bash zsh fish ps1
    bat cmd env ini cfg conf config properties sql graphql gql proto vue svelte astro php pl pm lua r dart ex exs erl
    hrl clj cljs cljc edn hs lhs ml mli elm f f90 for lock log diff patch gradle sbt cmake make makefile ejs hbs pug
    jade""".split()
)
"""The suffixes of the files that an `@` import can load."""


def get_suffix(path: str) -> str:
    """Return the suffix of `path` in lower case, without the dot. `Makefile` and `.env` have none."""
    return posixpath.splitext(path)[1][1:].lower()


def has_loaded_suffix(path: str) -> bool:
    """Return whether `path` has no suffix or one of `LOADED_SUFFIXES`."""
    return not posixpath.splitext(path)[1] or get_suffix(path) in LOADED_SUFFIXES


def get_owning_directory(path: str) -> str:
    """Return the directory that the instruction file or project rule at `path` applies to."""
    base_directory, separator, _ = path.partition(f"/{RULES_DIRECTORY}/")
    return (base_directory if separator else posixpath.dirname(path).removesuffix("/.claude")) or "/"


def to_file_path(files: FileSystem, path: str) -> str:
    """Return `path`, or if it is a directory, the path of a placeholder file in it."""
    return join_path(path, PLACEHOLDER_FILE_NAME) if files.is_directory(path) else path
