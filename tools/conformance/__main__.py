"""Run the real Claude Code in a sandbox without a network. Needs Linux, bubblewrap and npm."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from tools.conformance.fuzzer import commands as fuzzer_commands
from tools.conformance.recorder import commands as recorder_commands
from tools.conformance.recorder.observation import list_bundled_names
from tools.conformance.recorder.releases import VERSION
from tools.conformance.recorder.sandbox import SandboxError


def build_parser():
    parser = ArgumentParser("python -m tools.conformance", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add_command(name, run, description):
        command = commands.add_parser(name, help=description, description=description)
        command.set_defaults(run=run)
        command.add_argument("--version", default=VERSION, help=f"the release to run (default: {VERSION})")
        command.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many cases run at once")
        return command

    show = add_command("show", recorder_commands.show_cases, "run cases and print what happened")
    record = add_command("record", recorder_commands.record_cases, "run cases and write what happened into their files")
    recheck = add_command(
        "recheck", recorder_commands.recheck_cases, "list what a release does differently from the records"
    )
    bisect = add_command("bisect", recorder_commands.bisect_cases, "find the release in which a case's outcome changed")
    bisect.add_argument("--since", required=True, metavar="VERSION", help="a release with the old behaviour")
    for command in (show, record, recheck, bisect):
        command.add_argument("files", nargs="*", type=Path, help="default: all the recorded cases")
        command.add_argument("-k", default="", metavar="REGEX", help="only the cases with a matching name")
    show.add_argument("--raw", action="store_true", help="print everything, with the text sent to the model")
    show.add_argument("--logs", type=Path, metavar="DIR", help="keep Claude Code's transcripts here")

    fuzz = add_command(
        "fuzz", fuzzer_commands.fuzz_cases, "compare ctxbench with Claude Code on random setups and sessions"
    )
    fuzz.add_argument("--seed", required=True)
    fuzz.add_argument("--decisions", type=int, default=5000, help="go on until this many were compared")
    fuzz.add_argument("--loads", type=int, default=2000, help="likewise, unless --kind is given")
    fuzz.add_argument(
        "--kind",
        action="append",
        choices=sorted(set(fuzzer_commands.ROUND_KINDS)),
        help="only this generator; repeatable",
    )
    shrink = add_command(
        "shrink", fuzzer_commands.shrink_failure, "reduce a random case to the least that still disagrees, and print it"
    )
    shrink.add_argument("name", help="as printed by fuzz")
    shrink.add_argument("-k", default="", metavar="TEXT", help="keep the disagreement whose line holds this text")
    return parser


def main():
    args = build_parser().parse_args()
    if missing_files := [str(path) for path in getattr(args, "files", ()) if not path.is_file()]:
        sys.exit(f"No such file: {', '.join(missing_files)}")
    if missing_programs := [program for program in ("bwrap", "npm") if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing_programs)} first. bwrap comes in the package bubblewrap.")
    try:
        list_bundled_names(args.version)
        sys.exit(0 if args.run(args) else 1)
    except (SandboxError, subprocess.CalledProcessError) as error:
        sys.exit(f"Claude Code could not be run: {error}")


if __name__ == "__main__":
    main()
