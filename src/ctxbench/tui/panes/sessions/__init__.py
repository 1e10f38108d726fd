"""The Sessions pane: the list of recorded sessions, the replay of one, and statistics across all of them."""
