"""Static analysis of shell command lines. Nothing in this package runs a command.

`parser` turns text into a `command_line.CommandLine`, using `readers` for words and simple commands and `variables`
for assignments. `effects` computes the paths that a command line accesses: `wrappers` finds the program that is
really run, and `operands` selects the arguments that are paths.
"""
