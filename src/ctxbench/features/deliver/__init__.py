"""`ctxbench deliver`: a PostToolUse hook that injects the instruction files that Claude Code itself does not load."""
