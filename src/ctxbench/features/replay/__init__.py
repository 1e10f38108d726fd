"""Replaying sessions, and finding misses: changes made while an applicable instruction file was not loaded."""
