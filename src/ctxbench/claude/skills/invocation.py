"""The effects of invoking a skill: its expanded text, its temporary permission rules and its inline commands."""

import re

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.skills.skill import Skill
from ctxbench.core.diagnostics import SourceLocation
from ctxbench.core.paths import get_parent
from ctxbench.core.regexes import define_regex

_CODE_SPAN = define_regex(r"!`[^`\n]++`|`{2,}+|`[^`\n]++`")
_SHELL_COMMAND = define_regex(r"```!\s*+(?P<block>(?:[^`]++|`(?!``))*+)```|(?<!\S)!`(?P<inline>[^`]++)`")


class InlineShellCommand(Struct, frozen=True):
    """A command that the body of a skill marks with `!`, in a code span or in a fenced block."""

    text: str
    source: SourceLocation


class SkillInvocation(Struct, frozen=True):
    """What one invocation of a skill adds to the conversation."""

    text: str
    """The body with its variables expanded. An `@path` in it has the same effect as in a prompt."""
    allow: tuple[str, ...]
    """Allow rules that apply until the end of the turn."""
    deny: tuple[str, ...]
    """Deny rules that apply until the end of the turn."""
    commands: tuple[InlineShellCommand, ...]
    """Commands that run first. If one would prompt, is denied or fails, `text` is not loaded."""


def build_invocation(config: Config, skill: Skill) -> SkillInvocation:
    """Return the effects of invoking `skill` under `config`."""
    text = _expand_variables(config, skill, skill.frontmatter.body)
    setting = config.settings.get_effective("disableSkillShellExecution")
    is_shell_disabled = setting is not None and setting.value is True
    return SkillInvocation(
        text=text,
        allow=tuple(_expand_variables(config, skill, rule) for rule in skill.allowed_tools if rule != "*"),
        deny=skill.disallowed_tools,
        commands=() if is_shell_disabled else _find_shell_commands(skill, text),
    )


def _expand_variables(config: Config, skill: Skill, text: str) -> str:
    """Return `text` with the `${CLAUDE_...}` directory variables of `skill` replaced."""
    directories = {
        "${CLAUDE_SKILL_DIR}": get_parent(skill.source.path),
        "${CLAUDE_PLUGIN_ROOT}": skill.plugin_root,
        "${CLAUDE_PROJECT_DIR}": config.env.cwd,
    }
    for variable, directory in directories.items():
        if directory:
            text = text.replace(variable, directory)
    return text


def _find_shell_commands(skill: Skill, text: str) -> tuple[InlineShellCommand, ...]:
    """Return the inline commands in `text`, the expanded body of `skill`."""
    if "!`" not in text and "```!" not in text:
        return ()
    # A `!` inside a code span does not start a command. Inside a fenced block it does.
    masked_text = _CODE_SPAN.sub(_mask_code_span, text)
    commands = []
    line, offset = skill.frontmatter.body_line, 0
    for match in _SHELL_COMMAND.finditer(masked_text):
        line += text.count("\n", offset, match.start())
        offset = match.start()
        start, end = match.span(match.lastgroup or 0)
        if command := text[start:end].strip():
            commands.append(InlineShellCommand(command, skill.source.with_line(line)))
    return tuple(commands)


def _mask_code_span(match: re.Match[str]) -> str:
    """Return filler of the same length for an ordinary code span. Commands and fences are left unchanged."""
    return match[0] if match[0].startswith(("!", "``")) else "x" * len(match[0])
