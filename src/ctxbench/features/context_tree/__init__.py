"""The project as a tree, annotated with what an access to each path loads."""
