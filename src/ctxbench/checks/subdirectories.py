"""A check for configuration that applies to a launch at the repository root, but not to one in a subdirectory."""

from collections.abc import Iterator

from ctxbench.checks.context import CheckContext
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import SHARED_SETTINGS_FILE, SettingsLayer
from ctxbench.claude.instructions.loader import ExternalFilePolicy
from ctxbench.core.codes.references import IgnoredInSubdirectory
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.paths import is_within, join_path
from ctxbench.core.text import format_count

# Claude Code reads these files only in the directory of its launch, so they show that people launch it there.
_LAUNCH_MARKERS = (SHARED_SETTINGS_FILE, ".claude/settings.local.json")
# Files which indicate that people could launch Claude Code in a directory, strongest evidence first.
_PACKAGE_MARKERS = (
    *_LAUNCH_MARKERS,
    "CLAUDE.md",
    "AGENTS.md",
    "package.json",
    "pyproject.toml",
    "Cargo.toml",
    "go.mod",
    "Gemfile",
)
_EXCLUDED_PATH_PARTS = ("/.", "/fixtures/", "/tests/", "/test/", "/vendor/")


def check_subdirectory_launch(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield what a launch loses in a subdirectory that has settings of its own."""
    return _check_launch(context, _LAUNCH_MARKERS)


def check_package_launch(context: CheckContext) -> Iterator[Diagnostic]:
    """Yield what a launch would lose in a package, whether or not anyone launches there."""
    return _check_launch(context, _PACKAGE_MARKERS)


def _check_launch(context: CheckContext, markers: tuple[str, ...]) -> Iterator[Diagnostic]:
    """Yield the settings and the imports that a launch would lose in a subdirectory with one of the files `markers`.

    The check runs only at the repository root. In a subdirectory, the other checks report the actual loss.
    """
    config, workspace = context.config, context.workspace
    if config.env.cwd != config.project.root or not config.project.is_git_repository:
        return
    shared_layer = next((layer for layer in config.settings.layers if layer.scope is Scope.PROJECT), None)
    contents = _summarize_rules_and_hooks(shared_layer) if shared_layer else ()
    imports = [
        instruction
        for instruction in workspace.instructions.launch_result.loaded
        if instruction.import_depth == 1 and instruction.scope is not Scope.USER
    ]
    subdirectory = _find_likely_launch_directory(config, markers) if contents or imports else None
    if not subdirectory:
        return
    directory = config.format_path(subdirectory)
    nested_workspace = workspace.with_working_directory(subdirectory)

    if shared_layer and contents:
        ignored_paths = {layer.path for layer in nested_workspace.config.settings.ignored_layers}
        if shared_layer.path in ignored_paths:
            source = SourceLocation(shared_layer.path, None, shared_layer.scope)
            yield IgnoredInSubdirectory.SETTINGS.create(source, directory=directory, contents=contents)

    loader = nested_workspace.instructions.loader
    external_imports = [
        instruction
        for instruction in imports
        if is_within(instruction.path, config.project.root)
        and loader.explain_external_refusal(instruction.document.real_path, ExternalFilePolicy.WITH_APPROVAL)
    ]
    if external_imports:
        paths = tuple(config.format_path(instruction.path) for instruction in external_imports)
        yield IgnoredInSubdirectory.IMPORTS.create(
            external_imports[0].diagnostic.source, directory=directory, paths=paths
        )


def _summarize_rules_and_hooks(layer: SettingsLayer) -> tuple[str, ...]:
    """Return what `layer` enforces, such as `("2 deny rules", "hooks")`."""
    contents = [
        format_count(len(rules), f"{effect} rule")
        for effect in ("deny", "ask", "allow")
        if (rules := layer.get("permissions", effect))
    ]
    if layer.get("hooks"):
        contents.append("hooks")
    return tuple(contents)


def _find_likely_launch_directory(config: Config, markers: tuple[str, ...]) -> str | None:
    """Return the shallowest subdirectory that has the earliest of `markers`, or None."""
    for marker in markers:
        paths = config.listing.list_paths_containing(f"/{marker.lower()}")
        parents = (path.removesuffix(f"/{marker}") for path in paths)
        candidates = [path for path in parents if not any(part in f"/{path}/" for part in _EXCLUDED_PATH_PARTS)]
        for directory in map(config.to_project_path, sorted(candidates, key=lambda path: path.count("/"))):
            if config.files.is_file(join_path(directory, marker)):
                return directory
    return None
