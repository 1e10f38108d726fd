"""`ctxbench diff`: which instructions apply to a change, and how the change alters the configuration."""
