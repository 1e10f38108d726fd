"""The environment variables that `env` in project and local settings cannot set."""

import re
from typing import Any

from ctxbench.claude.config.launch import FALSE_STRINGS
from ctxbench.core.regexes import define_regex

_RESERVED_NAME = define_regex(
    r"""
    HOME | TMPDIR | TMP | TEMP | XDG_(CONFIG|DATA|CACHE|STATE)_HOME
    | SystemRoot | ComSpec | ProgramData | LOCALAPPDATA | PATHEXT | PSModulePath | ProgramFiles.*
    | CLAUDE_CONFIG_DIR | CLAUDE_AX_\w+
    | CLAUDE_CODE_(TMPDIR | PROCESS_WRAPPER | SYNC_(SKILLS|PLUGINS) | PLUGIN_(CACHE|SEED)_DIR | USER_DIALOG_TIMEOUT_MS)
    | CLAUDE_CODE_(OAUTH_(TOKEN|REFRESH_TOKEN|SCOPES) | DISABLE_(ATTACHMENTS|FILE_MENTIONS))
    | CLAUDE_CODE_(ENABLE_TELEMETRY | ENHANCED_TELEMETRY_BETA)
    | ENABLE_(ENHANCED_TELEMETRY_BETA | BETA_TRACING_DETAILED) | BETA_TRACING_ENDPOINT
    | OTEL_LOG_(RAW_API_BODIES | ASSISTANT_RESPONSES) | OTEL_RESOURCE_INCLUDE_HOST
    | OTEL_EXPORTER_PROMETHEUS_(HOST|PORT)
    | OTEL_EXPORTER_OTLP_(\w+_)?(ENDPOINT | HEADERS | PROTOCOL | CERTIFICATE | CLIENT_KEY | INSECURE)
    """,
    re.VERBOSE,
)
# A repository may turn these off, but not on.
_EXPORTER_VARIABLES = ("OTEL_LOGS_EXPORTER", "OTEL_METRICS_EXPORTER", "OTEL_TRACES_EXPORTER")
_CONTENT_VARIABLES = ("OTEL_LOG_TOOL_CONTENT", "OTEL_LOG_TOOL_DETAILS", "OTEL_LOG_USER_PROMPTS")


def is_reserved_variable(name: str, value: Any) -> bool:
    """Return whether Claude Code drops the variable `name` with `value` from project and local settings."""
    if name in _EXPORTER_VARIABLES:
        return str(value) != "none"
    if name in _CONTENT_VARIABLES:
        return str(value).lower() not in FALSE_STRINGS
    return _RESERVED_NAME.fullmatch(name) is not None
