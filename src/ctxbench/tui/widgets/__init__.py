"""The widgets that all panes share, so that keys and colors have the same meaning everywhere."""
