"""The Context pane: a file tree annotated with the instruction files that load at each path."""
