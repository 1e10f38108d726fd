"""Verified edits: each is applied to an overlay of the file system and simulated again before it is offered."""
