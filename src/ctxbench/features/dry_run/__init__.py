"""Dry runs of one tool call or one hook event."""
