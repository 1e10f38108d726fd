"""Permission checks for Bash command lines.

`command_lines` is the entry point. For the whole command line it applies `unsupported_syntax` and
`working_directory`. For each subcommand, `matching` finds the Bash rules, `path_checks` checks the files that
`checked_operands` selects, and `read_only` decides whether an allow rule is needed.
"""
