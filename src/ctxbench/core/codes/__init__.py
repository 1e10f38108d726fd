"""The registry of finding codes: one module for each subject, and one class for each code.

It is in `core` because the model of Claude Code reports some of these codes while it loads a file.
"""
