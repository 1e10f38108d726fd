"""Access to the operating system: the file system, git and shell syntax."""
