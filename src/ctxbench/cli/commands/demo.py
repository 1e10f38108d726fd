"""`ctxbench demo`: opens the workbench on the bundled example project.

`cli.main` handles `ctxbench demo COMMAND`, by running COMMAND on the host from `open_demo_host`.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ctxbench.cli.commands.workbench import show_workbench
from ctxbench.cli.options import Host, add_access_options, open_workspace
from ctxbench.features.demo.example import open_demo
from ctxbench.simulation.workspace import Workspace

EXAMPLES = """
ctxbench demo                           # the workbench on an example shop
ctxbench demo why callbacks             # any command works on the example
ctxbench demo --claude-version 2.1.240  # as an older release would load it
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `demo` to `parser`."""
    add_access_options(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    """Show the workbench on the example project, in place of `workspace`, and return its exit code."""
    with open_demo_host() as host:
        return show_workbench(args, open_workspace(args, host))


@contextmanager
def open_demo_host() -> Iterator[Host]:
    """Yield a host that contains the example project. Its temporary directory is deleted on exit."""
    with TemporaryDirectory(prefix="ctxbench-demo-", ignore_cleanup_errors=True) as directory:
        demo_workspace = open_demo(Path(directory))
        env = demo_workspace.config.env
        yield Host(demo_workspace.disk, env.cwd, env.home, env.managed_dir, env.variables)
