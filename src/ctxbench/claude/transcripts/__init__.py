"""Claude Code's session transcripts: locating the JSONL files, indexing their records and summarizing them."""
