"""The configuration of one launch: flags, settings files, frontmatter and the directories that Claude Code searches."""
