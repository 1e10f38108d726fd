"""Hooks: which ones an event selects, what input they receive, and what Claude Code does with their output."""
