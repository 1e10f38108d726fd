"""How Claude Code loads instruction files: CLAUDE.md, AGENTS.md, rules, their imports and auto memory.

`catalog` lists what a launch or a file access can load. `context_window` tracks what one conversation has loaded.
"""
