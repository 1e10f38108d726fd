"""The simulation of a conversation, which every command and pane queries.

A `Workspace` is an immutable snapshot of a configuration. A `Conversation` runs prompts and tool calls against it and
returns a `StepResult` for each. `load_status` answers whether and when each instruction file loads.
"""
