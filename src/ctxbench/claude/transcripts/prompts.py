"""Parsing the text of user records, which holds Claude Code's own notices as well as typed prompts."""

import re
lazy from html import unescape

from ctxbench.claude.transcripts.records import ContentBlock, TypedObject, decode_json, extract_text
from ctxbench.claude.transcripts.session import StepKind
from ctxbench.core.regexes import define_regex

WARM_UP_PROMPT = "Warmup"
"""What some 2.0 releases send by themselves, at launch, to fill the prompt cache."""

_IGNORED_PREFIXES = ("<local-command-", "<bash-stdout>", "<bash-stderr>", "<command-name>/compact<")
_NOTICE_PREFIXES = ("[Request interrupted", "<task-notification>", "<bash-input>", "<command-name>")
_SKILL_PREFIX = "<command-message>"
_GOAL_PREFIX = "<command-name>/goal<"
_GOAL_CLEARING_ARGUMENTS = ("clear", "stop", "off", "reset", "none", "cancel")
# What an IDE extension or Claude Code puts before the typed text.
_CONTEXT_TAG = define_regex(r"\s*<(ide_\w+|system-reminder)>.*?</\1>\s*", re.DOTALL)
_TEAMMATE_MESSAGE = define_regex(
    r'<teammate-message teammate_id="([^"]*)"[^>]*>(.*?)(?:</teammate-message>|\Z)', re.DOTALL
)


def extract_user_text(content: str | list[ContentBlock] | None) -> str:
    """Return the text in the `content` of a user message."""
    if isinstance(content, list):
        return "\n".join(extract_text(block.text) for block in content if block.type == "text")
    return content or ""


def classify_user_text(text: str) -> StepKind | None:
    """Return PROMPT or NOTICE for the user message `text`, or None if it is not a step."""
    typed_text = _strip_context_tags(text)
    if typed_text.startswith(_IGNORED_PREFIXES) or (text and not typed_text):
        return None
    if typed_text.startswith(_GOAL_PREFIX):  # Setting a goal starts a turn, unlike other built-in commands.
        goal = _extract_tag(typed_text, "command-args")
        return StepKind.PROMPT if goal and goal.lower() not in _GOAL_CLEARING_ARGUMENTS else StepKind.NOTICE
    return StepKind.NOTICE if typed_text.startswith(_NOTICE_PREFIXES) else StepKind.PROMPT


def extract_invoked_skill(text: str) -> str:
    """Return the name of the skill that the user message `text` invokes, or an empty string."""
    text = _strip_context_tags(text)
    return _extract_command_name(text) if text.startswith(_SKILL_PREFIX) else ""


def restore_typed_text(text: str) -> str:
    """Return `text` without the tags that Claude Code wraps around commands and notices."""
    text = _strip_context_tags(text)
    if text.startswith((_SKILL_PREFIX, "<command-name>")):
        return f"/{_extract_command_name(text)} {_extract_tag(text, 'command-args')}".strip()
    if text.startswith("<bash-input>"):
        return "! " + _extract_tag(text, "bash-input")
    if text.startswith("<task-notification>"):
        return unescape(_extract_tag(text, "summary")) or "A background task reported"
    if text.startswith("<teammate-message"):
        return _TEAMMATE_MESSAGE.sub(_format_teammate_message, text)
    return re.sub(r"\A\[(Request interrupted[^]\n]*)]", r"\1", text)


def _format_teammate_message(match: re.Match[str]) -> str:
    """Return the sender and the body in `match`. A protocol message, which is a JSON object, is named by its type."""
    sender, body = match[1], match[2].strip()
    protocol_message = decode_json(body.encode(), TypedObject) if body.startswith("{") else None
    if protocol_message and isinstance(protocol_message.type, str):
        return f"From {sender}: {protocol_message.type.replace('_', ' ')}\n{body}"
    return f"From {sender}: {body}"


def _strip_context_tags(text: str) -> str:
    """Return `text` without the leading tags that describe the state of the IDE or of the session."""
    start = 0
    while match := _CONTEXT_TAG.match(text, start):
        start = match.end()
    return text[start:]


def _extract_command_name(text: str) -> str:
    return _extract_tag(text, "command-name").removeprefix("/")


def _extract_tag(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
