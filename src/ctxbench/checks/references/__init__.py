"""Checks for paths, tasks and identifiers that instructions mention, but that the repository does not have."""
