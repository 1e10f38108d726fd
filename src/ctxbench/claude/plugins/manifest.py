"""Reading a plugin's JSON files, and validating its manifest. One invalid value keeps the whole plugin from loading."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, ValidationError, convert

from ctxbench.claude.config.json_document import JsonDocument, JsonError, KeyPath
from ctxbench.claude.config.settings import MAX_SETTINGS_BYTES
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.core.codes.config_causes import InvalidInlineObject, InvalidJson, InvalidPlugin

MANIFEST_PATH = ".claude-plugin/plugin.json"


class PluginLoadError(Exception):
    """A JSON file or a whole plugin is unusable. `diagnostic` has the cause, as a clause, and its location."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic

    @property
    def source(self) -> SourceLocation:
        """The location of the cause."""
        assert self.diagnostic.source is not None
        return self.diagnostic.source


class JsonSection(Struct, frozen=True, eq=False):
    """The object at `keys` in the JSON file at `path`, which can report the line of each of its values."""

    path: str
    document: JsonDocument
    data: dict[str, Any]
    keys: KeyPath = ()

    def get_source(self, *keys: str | int) -> SourceLocation:
        """Return the location of the value at `keys` in this object."""
        return SourceLocation(self.path, self.document.get_line(*self.keys, *keys), Scope.PLUGIN)

    def get_string(self, key: str) -> str | None:
        """Return the value of `key`, or None if it is missing or not a string."""
        value = self.data.get(key)
        return value if isinstance(value, str) else None

    def get_section(self, key: str) -> JsonSection:
        """Return the object at `key`, or an empty one if the value is missing or not an object."""
        value = self.data.get(key)
        return JsonSection(self.path, self.document, value if isinstance(value, dict) else {}, (*self.keys, key))

    def get_items(self, key: str) -> list[tuple[KeyPath, Any]]:
        """Return each item of the list at `key` with its key path. Any other value counts as a list of one."""
        value = self.data.get(key, [])
        if isinstance(value, list):
            return [((key, index), item) for index, item in enumerate(value)]
        return [((key,), value)]

    def get_sections(self, key: str) -> list[JsonSection]:
        """Return the objects among `get_items(key)`."""
        return [
            JsonSection(self.path, self.document, item, (*self.keys, *keys))
            for keys, item in self.get_items(key)
            if isinstance(item, dict)
        ]


class _PathConstraint(Struct, frozen=True):
    suffix: str = ""
    allows_inline_object: bool = False


PATH_KEYS = frozendict(
    skills=_PathConstraint(),
    commands=_PathConstraint(allows_inline_object=True),
    agents=_PathConstraint(".md"),
    hooks=_PathConstraint(".json", allows_inline_object=True),
    outputStyles=_PathConstraint(),
    themes=_PathConstraint(),
    monitors=_PathConstraint(".json", allows_inline_object=True),
    mcpServers=_PathConstraint(".json", allows_inline_object=True),
    lspServers=_PathConstraint(".json", allows_inline_object=True),
)
"""The manifest keys whose values are paths."""

TYPE_DESCRIPTIONS: frozendict[type, str] = frozendict(
    {str: "a string", bool: "true or false", list: "a list", dict: "an object"}
)

_MANIFEST_TYPES: frozendict[str, type] = frozendict(
    version=str, defaultEnabled=bool, dependencies=list, channels=list, userConfig=dict, settings=dict
)
# These types are enforced in a marketplace entry, but not in a manifest.
_MARKETPLACE_ENTRY_TYPES: frozendict[str, type] = frozendict(
    author=dict,
    keywords=list,
    tags=list,
    strict=bool,
    description=str,
    category=str,
    homepage=str,
    repository=str,
    license=str,
)
_URL_SCHEME = define_regex(r"[A-Za-z][A-Za-z0-9+.-]*:")
_PLUGIN_NAME = define_regex(r"[^\s:@]+")
_OPTION_NAME = define_regex(r"[A-Za-z_][A-Za-z0-9_]*")


class _UserOption(Struct, forbid_unknown_fields=True):
    type: Literal["string", "number", "boolean", "directory", "file"]
    title: str
    description: str
    required: bool = False
    sensitive: bool = False
    multiple: bool = False
    default: Any = None
    options: Any = None
    min: float = 0
    max: float = 0


class _LocalServer(Struct):
    command: str
    type: Literal["stdio"] = "stdio"
    args: list[str] = []
    env: dict[str, str] = {}


class _RemoteServer(Struct):
    type: Literal["http", "streamable-http", "sse", "ws"]
    url: str
    headers: dict[str, str] = {}


class _LanguageServer(Struct, rename="camel"):
    command: str
    extension_to_language: dict[str, str]
    args: list[str] = []


def read_json_section(files: FileSystem, path: str) -> JsonSection | None:
    """Return the top-level object of the JSON file at `path`, or None if it does not exist. Raise PluginLoadError."""
    if not files.exists(path):
        return None
    source = SourceLocation(path, None, Scope.PLUGIN)
    try:
        document = JsonDocument(files.read_text(path, MAX_SETTINGS_BYTES))
    except FileReadError as error:
        raise PluginLoadError(InvalidJson.UNREADABLE.create(source, cause=error.cause)) from error
    except JsonError as error:
        raise PluginLoadError(error.cause.with_source(source.with_line(error.line))) from error
    if not isinstance(document.data, dict):
        raise PluginLoadError(InvalidJson.NOT_AN_OBJECT.create(source.with_line(1)))
    return JsonSection(path, document, document.data)


def read_manifest(files: FileSystem, root: str) -> JsonSection | None:
    """Return the validated manifest of the plugin at `root`, or None if it has none. Raise PluginLoadError."""
    manifest = read_json_section(files, f"{root}/{MANIFEST_PATH}")
    if manifest:
        validate_declarations(manifest)
    return manifest


def validate_declarations(section: JsonSection) -> None:
    """Raise PluginLoadError unless `section`, a manifest or a marketplace entry, is valid as a manifest."""
    name = section.get_string("name")
    if not name:
        raise PluginLoadError(InvalidPlugin.NO_NAME.create(section.get_source()))
    if not _PLUGIN_NAME.fullmatch(name):
        suggestion = "-".join(_PLUGIN_NAME.findall(name))
        raise PluginLoadError(
            InvalidPlugin.INVALID_NAME.create(section.get_source("name"), name=name, suggestion=suggestion)
        )
    _validate_types(section, _MANIFEST_TYPES)
    for key, constraint in PATH_KEYS.items():
        for keys, item in section.get_items(key):
            if constraint.allows_inline_object and isinstance(item, dict):
                continue
            if cause := _validate_path(key, item, constraint.suffix):
                raise PluginLoadError(cause.with_source(section.get_source(*keys)))
    for key in ("userConfig", "mcpServers", "lspServers", "commands"):
        for container in section.get_sections(key):
            _validate_inline_objects(key, container)


def validate_marketplace_entry(entry: JsonSection) -> None:
    """Raise PluginLoadError unless `entry` is a valid item in a marketplace's `plugins` list."""
    validate_declarations(entry)
    _validate_types(entry, _MARKETPLACE_ENTRY_TYPES)
    if "author" in entry.data and not entry.get_section("author").get_string("name"):
        raise PluginLoadError(InvalidPlugin.NO_AUTHOR_NAME.create(entry.get_source("author")))
    homepage = entry.get_string("homepage")
    if homepage is not None and not _URL_SCHEME.match(homepage):
        raise PluginLoadError(InvalidPlugin.INVALID_HOMEPAGE.create(entry.get_source("homepage")))


def iter_dependencies(manifest: JsonSection) -> Iterator[tuple[str, SourceLocation]]:
    """Yield each plugin that `manifest` depends on, as `name` or `name@marketplace`, with its location."""
    for keys, item in manifest.get_items("dependencies"):
        name = item.get("name") if isinstance(item, dict) else item
        if isinstance(name, str):
            yield name, manifest.get_source(*keys)


def _validate_types(section: JsonSection, types_by_key: Mapping[str, type]) -> None:
    for key, expected_type in types_by_key.items():
        if key in section.data and not isinstance(section.data[key], expected_type):
            expected = TYPE_DESCRIPTIONS[expected_type]
            raise PluginLoadError(InvalidPlugin.WRONG_TYPE.create(section.get_source(key), key=key, expected=expected))


def _validate_path(key: str, path: object, suffix: str) -> Diagnostic | None:
    """Return why `path` is not a valid value for the manifest's `key`, or None."""
    if not isinstance(path, str):
        return InvalidPlugin.NOT_A_PATH.create(key=key)
    is_bundle = key == "mcpServers" and path.startswith(("./", "https://")) and path.endswith((".mcpb", ".dxt"))
    if is_bundle or (key == "skills" and path == "."):
        return None
    if not path.startswith("./"):
        suggestion = path.removeprefix("${CLAUDE_PLUGIN_ROOT}").lstrip("/")
        return InvalidPlugin.PATH_NOT_RELATIVE.create(path=path, key=key, suggestion=suggestion)
    if not path.endswith(suffix):
        return InvalidPlugin.WRONG_SUFFIX.create(key=key, suffix=suffix, path=path)
    return None


def _validate_inline_objects(key: str, container: JsonSection) -> None:
    """Raise PluginLoadError if an option, server or command in `container`, the value of `key`, is malformed."""
    for name, value in container.data.items():
        detail = _validate_inline_object(key, name, value)
        if detail is None:
            continue
        source = container.get_source(name)
        match key:
            case "userConfig":
                raise PluginLoadError(InvalidPlugin.MALFORMED_OPTION.create(source, name=name, detail=detail))
            case "mcpServers":
                raise PluginLoadError(InvalidPlugin.MALFORMED_MCP_SERVER.create(source, name=name, detail=detail))
            case "lspServers":
                raise PluginLoadError(InvalidPlugin.MALFORMED_LSP_SERVER.create(source, name=name, detail=detail))
            case _:
                raise PluginLoadError(InvalidPlugin.MALFORMED_COMMAND.create(source, name=name, detail=detail))


def _validate_inline_object(key: str, name: str, value: object) -> Diagnostic | None:
    if not isinstance(value, dict):
        return InvalidInlineObject.NOT_AN_OBJECT.create()
    if key == "commands":
        return None if "source" in value or "content" in value else InvalidInlineObject.NO_CONTENT.create()
    if key == "userConfig":
        if not _OPTION_NAME.fullmatch(name):
            return InvalidInlineObject.INVALID_OPTION_NAME.create()
        return _validate_struct(value, _UserOption)
    if key == "lspServers":
        if re.match(r"(?!/)\S* ", str(value.get("command", ""))):
            return InvalidInlineObject.SPACE_IN_COMMAND.create()
        return _validate_struct(value, _LanguageServer)
    if value.get("type") == "sdk":
        return None
    is_remote = value["type"] != "stdio" if "type" in value else ("url" in value and "command" not in value)
    return _validate_struct(value, _RemoteServer if is_remote else _LocalServer)


def _validate_struct(value: object, schema: type[Struct]) -> Diagnostic | None:
    try:
        convert(value, schema)
    except ValidationError as error:
        # msgspec provides the detail only as text, with JSONPath prefixes and backticks.
        detail = str(error).replace("`$.", "`").replace("`", '"').replace("Object ", "").replace("Expected", "expected")
        return InvalidInlineObject.SCHEMA_MISMATCH.create(error=detail)
    return None
