"""A terminal workbench for a repository's Claude Code setup."""
