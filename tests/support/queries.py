"""Common questions to a `FakeHost`."""


def get_decision(host, tool, subject):
    """Return `allow`, `ask` or `deny` for a call to `tool` with the main argument `subject`, in the default mode."""
    return host.run("can", "--tool", tool, subject, "--permission-mode", "default", "--json").json["decision"]


def list_launch_paths(host):
    """Return the absolute paths of the instruction files that load at launch."""
    return [instruction.path for instruction in host.workspace.instructions.launch_result.loaded]
