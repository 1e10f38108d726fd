"""The files that Claude Code adds to a system prompt: output styles and the memory of subagents."""
