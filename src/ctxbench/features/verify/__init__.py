"""`ctxbench verify`: runs the installed Claude Code against a mock API and compares it with the simulation."""
