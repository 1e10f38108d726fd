"""Terminal renderers, shared by the commands and the workbench panes.

`render_*` functions return Rich renderables, and `format_*` functions return strings.
"""
