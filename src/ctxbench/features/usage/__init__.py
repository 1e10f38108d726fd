"""Usage counts and backtests: the recorded sessions of a project, compared with its configuration."""
