"""Which parts of Claude Code's documented configuration are modelled, and which answers the others could change."""
