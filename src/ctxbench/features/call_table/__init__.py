"""What Claude may do in a repository: a table of concrete tool calls, each decided by the simulation."""
