"""Comparison of ctxbench with the real Claude Code. docs/conformance.md describes the commands."""
