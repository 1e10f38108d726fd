"""The differential fuzzer, which compares ctxbench with Claude Code on random configurations and sessions."""
