"""The panes of the main screen. `registry` lists them, and `base` has their base classes."""
