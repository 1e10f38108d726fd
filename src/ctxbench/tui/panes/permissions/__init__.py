"""The Permissions pane: concrete calls with their decisions, a dry run of a typed call, and the permission rules."""
