"""`ctxbench report` and the Overview pane: a summary of the configuration for someone new to the repository."""
