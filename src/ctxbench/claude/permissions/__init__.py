"""The permission system: whether Claude Code allows a tool call, asks about it, or denies it, and why.

`policy` loads the rules, the permission mode and the working directories. For one call, `evaluation` collects a
`CandidateDecision` from every check (`bash` for a command line, `file_access` for a path, `named_tools` for the
rest), and the candidate with the highest `Precedence` becomes the `PermissionResult`. `reasons` has the wording, and
`suggestions` finds the allow rules that would remove a prompt.
"""
