"""The recorder, which runs a case with the real Claude Code in a sandbox without a network."""
