"""Parsing subagent definitions from files, plugins and the `--agents` flag.

Claude Code skips an invalid file, accepts almost any file from a plugin, and refuses to start on an invalid flag.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter, parse_frontmatter
from ctxbench.claude.config.settings_schema import validate_settings_hooks
from ctxbench.claude.plugins.models import PluginFile
from ctxbench.claude.skills.discovery import to_javascript_string
from ctxbench.claude.subagents.reasons import NotASubagent
from ctxbench.claude.subagents.subagent import InheritedInstructions, Subagent, UnloadedSubagent
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.claude.config.frontmatter_defects import find_frontmatter_defect
lazy from ctxbench.core.codes.subagents import UnloadedSubagentFile

FIELD_CHOICES = frozendict(
    {
        "permissionMode": ("default", "manual", "acceptEdits", "dontAsk", "plan", "auto", "bypassPermissions"),
        "memory": ("user", "project", "local"),
        "isolation": ("worktree", "remote"),
    }
)
"""The accepted values of each enumerated field. In a file, any other value counts as absent."""

BOOLEAN_FIELDS = ("background", "omitClaudeMd")
FIELDS_IGNORED_IN_PLUGINS = ("permissionMode", "hooks", "mcpServers")
MAX_SUBAGENT_FILE_BYTES = 1024 * 1024
MAX_SUBAGENT_NAME_LENGTH = 256

_REQUIRED_KEYS = ("name", "description")
_HEADER_SCAN_LENGTH = 1000
_NAME_LINE = define_regex(r"^[ \t]*name:", re.MULTILINE)
_DELIMITER_LINE = define_regex(r"^[ \t]*-{3,}", re.MULTILINE)
_FLAG_SOURCE = SourceLocation("--agents", None, Scope.FLAG)


class _FlagDefinition(Struct, rename="camel"):
    """The fields of a definition in `--agents` whose types Claude Code validates."""

    description: str
    prompt: str
    tools: list[str] = []
    disallowed_tools: list[str] = []
    skills: list[str] = []


def read_subagent(files: FileSystem, source: SourceLocation) -> Subagent | UnloadedSubagent:
    """Return the subagent that the user, project or managed file at `source` defines, or why it does not load."""
    try:
        frontmatter = parse_frontmatter(files.read_text(source.path, MAX_SUBAGENT_FILE_BYTES))
    except FileReadError as error:
        return _build_unloaded(source, UnloadedSubagentFile.UNREADABLE.create(source, cause=error.reason))
    if reason := _explain_unread_frontmatter(source, frontmatter) or _explain_unusable_frontmatter(source, frontmatter):
        return _build_unloaded(source, reason)
    name = frontmatter.get_string("name") or ""
    if reason := next(_validate_fields(source, frontmatter), None):
        return _build_unloaded(source, reason, name)
    description = (frontmatter.get_string("description") or "").replace("\\n", "\n")
    return build_subagent(name, description, source, frontmatter)


def read_plugin_subagent(files: FileSystem, component: PluginFile) -> Subagent | UnloadedSubagent:
    """Return the subagent that the plugin file `component` defines. It loads unless the file is unreadable."""
    source = SourceLocation(component.path, None, Scope.PLUGIN)
    try:
        frontmatter = parse_frontmatter(files.read_text(component.path, MAX_SUBAGENT_FILE_BYTES))
    except FileReadError as error:
        return _build_unloaded(source, UnloadedSubagentFile.UNREADABLE.create(source, cause=error.reason))
    name = to_javascript_string(frontmatter.fields.get("name")) or component.stem
    descriptions = (frontmatter.get_string(key) for key in ("description", "when_to_use", "when-to-use"))
    return build_subagent(f"{component.prefix}:{name}", next(filter(None, descriptions), ""), source, frontmatter)


def parse_agents_flag(text: str | None) -> list[Subagent]:
    """Return the subagents in `text`, the JSON value of `--agents`. Raise UsageError if Claude Code rejects it."""
    try:
        definitions = msgspec.json.decode(text or "{}", type=dict[str, dict[str, Any]])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UsageError(f"--agents needs a JSON object that maps names to definitions: {error}") from error
    return [_parse_flag_definition(name, fields) for name, fields in definitions.items()]


def build_subagent(name: str, description: str, source: SourceLocation, frontmatter: Frontmatter) -> Subagent:
    """Return the subagent `name`, with the optional fields that Claude Code accepts from `frontmatter`."""
    ignored_keys = FIELDS_IGNORED_IN_PLUGINS if source.scope is Scope.PLUGIN else ()
    fields = {key: value for key, value in frontmatter.fields.items() if key not in ignored_keys}
    valid_choices = {key: fields[key] for key, choices in FIELD_CHOICES.items() if fields.get(key) in choices}
    permission_mode = valid_choices.get("permissionMode")
    omits_instructions = is_strictly_true(fields.get("omitClaudeMd"))
    return Subagent(
        name,
        description,
        source,
        prompt=frontmatter.body,
        tools=frontmatter.get_tools("tools"),
        disallowed_tools=frontmatter.get_tools("disallowedTools") or (),
        permission_mode="default" if permission_mode == "manual" else permission_mode,
        model=(frontmatter.get_string("model") or "").strip() or None,
        memory=valid_choices.get("memory"),
        is_isolated=valid_choices.get("isolation") == "worktree",
        is_background=is_strictly_true(fields.get("background")),
        instructions=InheritedInstructions.MANAGED if omits_instructions else InheritedInstructions.ALL,
        skills=frontmatter.get_tools("skills") or (),
        hooks=fields.get("hooks"),
        frontmatter=frontmatter,
    )


def is_strictly_true(value: Any) -> bool:
    """Return whether `value` enables a boolean field of a subagent. Unlike in a skill, `yes` and `1` do not."""
    return value is True or value == "true"


def _explain_unread_frontmatter(source: SourceLocation, frontmatter: Frontmatter) -> Diagnostic | None:
    """Return a reason if a defect that editors do not show hides a required key of `frontmatter`."""
    missing_keys = [key for key in _REQUIRED_KEYS if key not in frontmatter.fields]
    defect = find_frontmatter_defect(frontmatter) if missing_keys else None
    if defect is None or not any(key in defect.intended.fields for key in missing_keys):
        return None
    return UnloadedSubagentFile.UNREAD_FRONTMATTER.create(source.with_line(defect.line), cause=defect.cause)


def _explain_unusable_frontmatter(source: SourceLocation, frontmatter: Frontmatter) -> Diagnostic | None:
    """Return a reason if `frontmatter` is absent, is invalid YAML, or has none of the required keys."""
    if not frontmatter.is_present:
        return _explain_missing_frontmatter(source, frontmatter.body[:_HEADER_SCAN_LENGTH])
    if frontmatter.error:
        has_unindented_example = "\n<example>" in frontmatter.block
        template = (
            UnloadedSubagentFile.UNINDENTED_EXAMPLE if has_unindented_example else UnloadedSubagentFile.INVALID_YAML
        )
        return template.create(source.with_line(frontmatter.error_line), error=frontmatter.error)
    if not frontmatter.is_truncated and not any(key.lower() in _REQUIRED_KEYS for key in frontmatter.fields):
        return NotASubagent.NO_REQUIRED_KEYS.create(source)
    return None


def _explain_missing_frontmatter(source: SourceLocation, header: str) -> Diagnostic:
    """Return why the file at `source`, which starts with `header`, has no frontmatter."""
    if "\0" in header:
        return UnloadedSubagentFile.NOT_UTF_8.create(source.with_line(1))
    delimiter = _DELIMITER_LINE.search(header)
    if not delimiter or not _NAME_LINE.search(header):
        return NotASubagent.NO_FRONTMATTER.create(source)
    preamble = header[: delimiter.start()]
    if "```" in preamble:  # The block is an example in documentation.
        return NotASubagent.NO_FRONTMATTER.create(source)
    return UnloadedSubagentFile.MISPLACED_DELIMITER.create(source.with_line(preamble.count("\n") + 1))


def _validate_fields(source: SourceLocation, frontmatter: Frontmatter) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each field of `frontmatter` that makes Claude Code skip the file."""

    def locate_key(key: str) -> SourceLocation:
        return source.with_line(frontmatter.get_line(key) or 1)

    fields = frontmatter.fields
    for key in _REQUIRED_KEYS:
        if key not in fields and frontmatter.is_truncated:
            yield UnloadedSubagentFile.TRUNCATED.create(locate_key(key), key=key)
        elif fields.get(key) in (None, ""):
            yield UnloadedSubagentFile.MISSING_KEY.create(locate_key(key), key=key)
        elif frontmatter.get_string(key) is None:
            yield UnloadedSubagentFile.NOT_A_STRING.create(locate_key(key), key=key)
    name = frontmatter.get_string("name") or ""
    if ":" in unicodedata.normalize("NFKC", name) or name.startswith("-") or len(name) > MAX_SUBAGENT_NAME_LENGTH:
        yield UnloadedSubagentFile.INVALID_NAME.create(locate_key("name"), max_length=MAX_SUBAGENT_NAME_LENGTH)
    hooks = fields.get("hooks")
    if not isinstance(hooks, dict) and hooks not in (None, False, ""):
        yield UnloadedSubagentFile.HOOKS_NOT_A_MAPPING.create(locate_key("hooks"))
    for violation in validate_settings_hooks({key: value for key, value in fields.items() if key != "metadata"}):
        yield UnloadedSubagentFile.INVALID_HOOKS.create(locate_key(str(violation.keys[0])), cause=violation.cause)


def _build_unloaded(source: SourceLocation, reason: Diagnostic, name: str = "") -> UnloadedSubagent:
    """Return the record of a file that does not load. Without `name`, it is named after the file."""
    file_name = get_basename(source.path)
    return UnloadedSubagent(name or file_name.rpartition(".")[0] or file_name, source, reason)


def _parse_flag_definition(name: str, fields: dict[str, Any]) -> Subagent:
    try:
        definition = msgspec.convert(fields, _FlagDefinition)
    except msgspec.ValidationError as error:
        raise _build_flag_error(name, str(error)) from error
    if name.startswith("-"):
        raise _build_flag_error(name, 'a name may not start with "-"')
    for key, choices in FIELD_CHOICES.items():
        if key in fields and fields[key] not in choices:
            raise _build_flag_error(name, f"{key} must be one of {', '.join(choices)}")
    return build_subagent(name, definition.description, _FLAG_SOURCE, Frontmatter(definition.prompt, fields=fields))


def _build_flag_error(name: str, cause: str) -> UsageError:
    return UsageError(f'--agents: Claude Code would refuse to start over "{name}": {cause}')
