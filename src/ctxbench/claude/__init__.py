"""The model of Claude Code: what it reads, loads, permits and runs. It never imports `checks`."""
