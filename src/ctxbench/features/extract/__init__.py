"""Moving instructions out of the launch context, into a path-scoped rule or a skill."""
