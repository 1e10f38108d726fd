"""The Hooks pane: the table of hooks, and the debugger that runs them on mock events."""
