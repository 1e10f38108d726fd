"""Checks of instruction files and rules, and of the settings that affect how they load."""
