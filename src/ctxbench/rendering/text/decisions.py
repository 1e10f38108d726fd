"""The parts that permission output shares: decision labels, highlighted tool calls, and the permission mode."""

from rich.console import RenderableType
from rich.text import Text

from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.modes import PermissionMode
from ctxbench.claude.permissions.results import PermissionResult
from ctxbench.claude.tools import get_call_subject
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import truncate
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import (
    FIX_PREFIX,
    TextPart,
    build_text,
    render_diagnostic,
    render_location,
)

TRUST_ASSUMED_MESSAGE = "assumed, since Claude Code has no state file here"
_MAX_CALL_LENGTH = 600
_MAX_MESSAGE_LENGTH = 1000
_RULE_PATTERN = r"\b(?:[A-Z][A-Za-z]+|mcp__[\w-]+)\((?:[^()]|\([^()]*\))*\)"


def render_decision_badge(permission: PermissionResult) -> Text:
    """Return the decision of `permission` in capitals on a colored background."""
    decision = permission.decision
    name = get_decision_name(permission).upper()
    style = f"bold reverse {styles.DECISION_STYLES[decision]}"
    return build_text((f" {styles.DECISION_MARKS[decision]} {name} ", style))


def get_decision_name(permission: PermissionResult) -> str:
    """Return the decision of `permission`, or `classifier` if the auto mode classifier makes it."""
    return "classifier" if permission.uses_classifier else permission.decision


def render_decision_label(permission: PermissionResult) -> Text:
    """Return the mark and the name of the decision of `permission`."""
    decision = permission.decision
    return build_text(
        (f"{styles.DECISION_MARKS[decision]} {get_decision_name(permission)}", styles.DECISION_STYLES[decision])
    )


def render_tool_call(config: Config, permission: PermissionResult) -> Text:
    """Return the call of `permission`. A Bash call is shown without the name of the tool."""
    call = permission.call
    subject = get_call_subject(call)
    display_text = truncate(config.format_path(subject) if call.path else subject, _MAX_CALL_LENGTH)
    text = build_text((display_text, styles.STRONG))
    if text.plain == subject:  # The spans apply only to the unchanged subject.
        highlight_subcommands(text, permission)
    return text if call.tool == "Bash" else build_text((call.tool, styles.ACCENT), " " if display_text else "", text)


def highlight_subcommands(text: Text, permission: PermissionResult) -> None:
    """Color each subcommand in `text` by its decision, and underline the span that decides `permission`."""
    for subcommand in permission.subcommands:
        text.stylize(styles.DECISION_STYLES[subcommand.decision], *subcommand.span)
    if permission.span and permission.span != (0, len(text)):
        text.stylize(f"underline {styles.DECISION_STYLES[permission.decision]}", *permission.span)


def render_inline_diagnostic(
    config: Config, diagnostic: Diagnostic, style: str = "", with_location: bool = True, message: str | None = None
) -> Text:
    """Return `diagnostic` as running text in `style`, with the permission rules in it highlighted.

    `message`, if given, is shown in place of the diagnostic's own.
    """
    parts: list[TextPart] = [(truncate(message or diagnostic.message, _MAX_MESSAGE_LENGTH), style)]
    if diagnostic.source and with_location:
        parts += ["  ", render_location(config, diagnostic.source)]
    if diagnostic.fix:
        parts += [FIX_PREFIX, truncate(diagnostic.fix, _MAX_MESSAGE_LENGTH)]
    text = build_text(*parts)
    text.highlight_regex(_RULE_PATTERN, styles.PATTERN)
    return text


def render_permission_mode(config: Config, mode: PermissionMode) -> Text:
    """Return the name of `mode` and where it is set, with the location as a link."""
    name = (mode.name, styles.ACCENT)
    if not mode.origin_template:
        return build_text(name)
    before, placeholder, after = mode.origin_template.partition("{location}")
    location = render_location(config, mode.source) if placeholder and mode.source else ""
    return build_text(name, (f", {before}", styles.MUTED), location, (after, styles.MUTED))


def render_invalid_settings_banner(config: Config) -> list[RenderableType]:
    """Return the diagnostics of the settings files that Claude Code ignores as invalid.

    They precede every decision, since a call may be allowed only because a deny rule or a hook is in such a file.
    """
    return [render_diagnostic(config, diagnostic) for diagnostic in config.settings.invalid_file_diagnostics]


def add_invalid_settings_banner(config: Config, *renderables: RenderableType) -> list[RenderableType]:
    """Return `renderables`, preceded by the banner of invalid settings files if there are any."""
    banner = render_invalid_settings_banner(config)
    return [*banner, "", *renderables] if banner else list(renderables)
