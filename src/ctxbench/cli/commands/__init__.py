"""One module for each command. Each implements `cli.parser.Command` and is imported only when it runs."""
