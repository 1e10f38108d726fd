"""The MCP servers of a launch: where they are defined, which ones start, and the names of their tools."""
