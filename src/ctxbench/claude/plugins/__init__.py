"""Plugins: which ones load, and which skills, commands, subagents and hooks they contribute."""
