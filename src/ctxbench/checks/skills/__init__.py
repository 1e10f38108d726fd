"""The state of each skill, and the checks on its location, its frontmatter and the settings that affect it."""
