"""Skills and commands: which ones Claude Code lists to the model, when it lists them, and what invoking one does."""
