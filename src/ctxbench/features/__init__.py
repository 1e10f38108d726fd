"""The logic behind each command and pane. A feature returns typed results, and renders nothing."""
