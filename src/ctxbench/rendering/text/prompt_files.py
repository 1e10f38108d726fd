"""The text form of output styles and of the memory of subagents."""

from rich.console import Group, RenderableType

from ctxbench.claude.config.launch import Config
from ctxbench.claude.system_prompt.prompt_file import PromptFile, PromptFileState
from ctxbench.core.text import escape_to_single_line, format_tokens
from ctxbench.rendering import styles
from ctxbench.rendering.text.primitives import build_text, indent_block, render_diagnostic, render_location


def render_prompt_file(config: Config, prompt_file: PromptFile) -> RenderableType:
    """Return a headline that says whether `prompt_file` loads, with its location and the causes below it."""
    is_inactive = prompt_file.state is PromptFileState.INACTIVE
    cost = f"  {format_tokens(prompt_file.token_count)} tokens" if prompt_file.text and not is_inactive else ""
    headline = build_text(
        (f"{prompt_file.kind.label.capitalize()} ", styles.MUTED),
        (escape_to_single_line(prompt_file.name), styles.STRONG),
        " ",
        (prompt_file.state.label, f"bold {styles.WARN if is_inactive else styles.GOOD}"),
        (cost, styles.MUTED),
    )
    causes = [
        render_diagnostic(config, diagnostic, with_location=diagnostic.source != prompt_file.source)
        for diagnostic in (prompt_file.reason, *prompt_file.diagnostics)
    ]
    return Group(headline, indent_block(Group(render_location(config, prompt_file.source), *causes)))
