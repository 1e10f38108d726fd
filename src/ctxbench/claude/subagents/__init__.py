"""Subagents: which definitions load, and the tools, permission mode and context that each one starts with."""
