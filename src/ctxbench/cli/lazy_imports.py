"""Python's global mode of lazy imports, with which a command loads only the modules that it uses.

It matters most for Textual and Rich, whose modules import far more than one screen or command needs.
"""

import sys

_LAZY_PACKAGES = sys.stdlib_module_names | {
    "ctxbench",
    "git",
    "gitdb",
    "jinja2",
    "markdown_it",
    "mdurl",
    "msgspec",
    "rich",
    "textual",
    "tree_sitter_bash",
}
"""The packages in which no import statement is there for its side effect. The test suite runs in the same mode."""

_UNUSED_OPTIONAL_IMPORTS = frozendict(
    msgspec=("typing_extensions",),  # It falls back to `typing`, which has the same objects.
    shutil=("bz2", "lzma", "compression.zstd"),  # Only `make_archive` and `unpack_archive` need these.
)
"""The modules that every command needs, each with what it imports in a `try` statement, which is never lazy."""


def enable_lazy_imports() -> None:
    """Make each import statement in `_LAZY_PACKAGES` lazy. Modules that are already loaded do not change."""
    sys.set_lazy_imports_filter(_is_lazy_importer)
    sys.set_lazy_imports("all")


def import_common_modules() -> None:
    """Import each module in `_UNUSED_OPTIONAL_IMPORTS` without its optional imports, which stay available to others."""
    for module_name, optional_names in _UNUSED_OPTIONAL_IMPORTS.items():
        blocked_names = [name for name in optional_names if name not in sys.modules]
        sys.modules.update(dict.fromkeys(blocked_names, None))  # type: ignore[arg-type]  # None fails the import.
        try:
            __import__(module_name)
        finally:
            for name in blocked_names:
                del sys.modules[name]


def _is_lazy_importer(module_name: str | None, *_: object) -> bool:
    """Return whether the import statements of the module `module_name` are lazy."""
    return (module_name or "").partition(".")[0] in _LAZY_PACKAGES
