"""Lexical comparison of skill and subagent descriptions, to find those that compete for the same request."""
