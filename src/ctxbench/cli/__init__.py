"""The command line: argument parsing, one module for each command, and output."""
