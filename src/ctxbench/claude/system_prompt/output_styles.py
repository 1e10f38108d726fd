"""The output styles of one launch: their names, their precedence, and the one that is in effect."""

from collections.abc import Iterator

from msgspec import Struct

from ctxbench.claude.config.extension_directories import find_extension_directories
from ctxbench.claude.config.frontmatter import Frontmatter, parse_frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.plugins.catalog import PluginCatalog
from ctxbench.claude.plugins.components import list_component_paths
from ctxbench.claude.system_prompt.prompt_file import PromptFile, PromptFileKind, PromptFileState
from ctxbench.core.diagnostics import BUILT_IN_SOURCE, Diagnostic, DiagnosticCode, Message, Scope, SourceLocation
from ctxbench.core.paths import get_basename
from ctxbench.core.text import find_closest_match, get_collation_key, normalize_key
lazy from ctxbench.core.codes.system_prompt import IgnoredOutputStyleKey, UnknownOutputStyle

DEFAULT_STYLE_NAME = "default"
BUILT_IN_STYLE_NAMES = (DEFAULT_STYLE_NAME, "Proactive", "Concise", "Explanatory", "Learning")

_KEEP_CODING_KEY = "keep-coding-instructions"
_FORCE_KEY = "force-for-plugin"
_KEYS_BY_NORMALIZED_KEY = frozendict({normalize_key(key): key for key in ("name", _KEEP_CODING_KEY, _FORCE_KEY)})


class OutputStyleSelection(DiagnosticCode):
    code = "output-style"

    DEFAULT = Message("outputStyle is not set, so the default style applies.")
    SELECTED = Message('outputStyle selects "{name}". It applies to the main conversation, not to subagents.')
    FORCED = Message('A plugin forces "{name}" with force-for-plugin, whatever outputStyle says.')
    NOT_SELECTED = Message(
        'It is not selected: the style in effect is "{active_name}".', 'To use it, set "outputStyle": "{name}".'
    )
    SHADOWED = Message('{path} has the same name, "{name}", and takes precedence.', "Rename one of them.")


class OutputStyle(Struct, frozen=True, eq=False):
    """The definition of one output style."""

    name: str
    source: SourceLocation
    frontmatter: Frontmatter = Frontmatter("")
    disabled_reason: Diagnostic | None = None
    """Why this launch does not read the file."""

    @property
    def is_built_in(self) -> bool:
        return self.source.scope is Scope.BUILT_IN

    def locate_key(self, key: str) -> SourceLocation:
        """Return the location of the frontmatter key `key`."""
        return self.source.with_line(self.frontmatter.get_line(key))


class OutputStyleCatalog:
    """Every output style that a launch under `config` can select, and the selection."""

    def __init__(self, config: Config, plugins: PluginCatalog) -> None:
        self.config = config
        self.styles = tuple(_read_styles(config, plugins))
        """All definitions, highest precedence first."""
        self._styles_by_name = {style.name: style for style in reversed(self.styles) if not style.disabled_reason}
        self.active_style, self.selection_reason = self._select_style()

    def describe_style(self, style: OutputStyle) -> PromptFile:
        """Return whether `style` is in the system prompt, and why."""
        is_active = style is self.active_style
        return PromptFile(
            kind=PromptFileKind.OUTPUT_STYLE,
            name=style.name,
            source=style.source,
            state=PromptFileState.LAUNCH if is_active else PromptFileState.INACTIVE,
            reason=self.selection_reason if is_active else self._explain_inactive(style),
            tokenizer=self.config.tokenizer,
            text=style.frontmatter.body.strip(),
            diagnostics=tuple(_check_frontmatter(style)),
        )

    def _select_style(self) -> tuple[OutputStyle, Diagnostic]:
        for style in self.styles:
            if style.source.scope is Scope.PLUGIN and style.frontmatter.get_boolean(_FORCE_KEY):
                return style, OutputStyleSelection.FORCED.create(style.locate_key(_FORCE_KEY), name=style.name)
        default_style = self._styles_by_name[DEFAULT_STYLE_NAME]
        setting = self.config.settings.get_effective("outputStyle")
        if setting is None or not setting.value:
            return default_style, OutputStyleSelection.DEFAULT.create()
        name = str(setting.value)
        # Only the name of a built-in style matches in any letter case.
        built_in_name = next((known for known in BUILT_IN_STYLE_NAMES if known.lower() == name.lower()), name)
        if selected := self._styles_by_name.get(name) or self._styles_by_name.get(built_in_name):
            return selected, OutputStyleSelection.SELECTED.create(setting.source, name=selected.name)
        return default_style, self._explain_unknown_name(name, setting.source)

    def _explain_unknown_name(self, name: str, source: SourceLocation) -> Diagnostic:
        for style in self.styles:
            if style.name == name and style.disabled_reason:
                return style.disabled_reason
        for style in self._styles_by_name.values():
            if name.casefold() in _list_informal_names(style):
                return UnknownOutputStyle.OTHER_NAME.create(source, name=name, suggestion=style.name)
        if suggestion := find_closest_match(name, self._styles_by_name):
            return UnknownOutputStyle.TYPO.create(source, name=name, suggestion=suggestion)
        return UnknownOutputStyle.UNDEFINED.create(source, name=name, names=tuple(sorted(self._styles_by_name)))

    def _explain_inactive(self, style: OutputStyle) -> Diagnostic:
        if style.disabled_reason:
            return style.disabled_reason
        winner = self._styles_by_name[style.name]
        if winner is not style:
            path = self.config.format_path(winner.source.path)
            return OutputStyleSelection.SHADOWED.create(style.source, name=style.name, path=path)
        selection = self.selection_reason
        if selection.template is OutputStyleSelection.FORCED or selection.get_string("suggestion") == style.name:
            return selection
        return OutputStyleSelection.NOT_SELECTED.create(
            selection.source, name=style.name, active_name=self.active_style.name
        )

    def find_styles(self, name_or_path: str) -> list[OutputStyle]:
        """Return the styles whose path is `name_or_path`, or that a user might call by that name."""
        name = name_or_path.casefold()
        return [
            style for style in self.styles if name_or_path == style.source.path or name in _list_informal_names(style)
        ]


def _list_informal_names(style: OutputStyle) -> tuple[str, ...]:
    """Return the case-folded name of `style`, with and without its plugin's prefix, and the name of its file."""
    name = style.name.casefold()
    if style.is_built_in:
        return (name,)
    file_name = get_basename(style.source.path).casefold()
    return name, name.rpartition(":")[2], file_name, file_name.removesuffix(".md")


def _read_styles(config: Config, plugins: PluginCatalog) -> Iterator[OutputStyle]:
    """Yield every style by precedence: managed, project (nearest first), user, plugins, then built-in."""
    directories = find_extension_directories(config, "output-styles")
    for directory in sorted(directories, key=lambda directory: directory.scope is Scope.USER):
        for name, source, frontmatter in _read_files(config, directory.path, directory.scope):
            yield OutputStyle(name, source, frontmatter, directory.disabled_reason)
    for plugin in plugins.enabled:
        for path in list_component_paths(plugin, "outputStyles", "output-styles"):
            for name, source, frontmatter in _read_files(config, path, Scope.PLUGIN):
                yield OutputStyle(f"{plugin.name}:{name}", source, frontmatter)
    for name in BUILT_IN_STYLE_NAMES:
        yield OutputStyle(name, BUILT_IN_SOURCE)


def _read_files(config: Config, root: str, scope: Scope) -> Iterator[tuple[str, SourceLocation, Frontmatter]]:
    """Yield the style name, location and content of each Markdown file at or below `root`, last file first."""
    paths = [root] if config.files.is_file(root) else config.files.walk(root)
    for path in sorted(paths, key=get_collation_key, reverse=True):
        if path.endswith(".md"):
            frontmatter = parse_frontmatter(config.files.read_text_or_empty(path))
            name = frontmatter.get_string("name") or get_basename(path).removesuffix(".md")
            yield name, SourceLocation(path, None, scope), frontmatter


def _check_frontmatter(style: OutputStyle) -> Iterator[Diagnostic]:
    frontmatter = style.frontmatter
    if frontmatter.error:
        source = style.source.with_line(frontmatter.error_line)
        yield IgnoredOutputStyleKey.INVALID_YAML.create(source, error=frontmatter.error, name=style.name)
    for key in frontmatter.fields:
        suggestion = _KEYS_BY_NORMALIZED_KEY.get(normalize_key(key))
        if suggestion and suggestion not in frontmatter.fields:
            yield IgnoredOutputStyleKey.TYPO.create(style.locate_key(key), key=key, suggestion=suggestion)
    if frontmatter.get_boolean(_FORCE_KEY) and style.source.scope is not Scope.PLUGIN:
        yield IgnoredOutputStyleKey.FORCED_OUTSIDE_PLUGIN.create(style.locate_key(_FORCE_KEY), name=style.name)
