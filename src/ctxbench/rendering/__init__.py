"""Renderers that turn typed results into terminal text, JSON, Markdown and HTML."""
