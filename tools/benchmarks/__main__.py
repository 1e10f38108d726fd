"""`python -m tools.benchmarks [NAME...]` calls `run_benchmarks` of each bench_NAME.py, and prints one table."""

import os
import platform
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmarks.harness import BenchmarkError, BenchmarkRunner
from tools.benchmarks.results import format_duration

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
HEADINGS = ("work", "median", "peak", "beside", "ratio", "must", "goal", "outcome", "to reference")


def main():
    args = parse_arguments()
    results, failed = [], False
    with TemporaryDirectory(prefix="ctxbench-bench-") as directory:
        repo, reference = args.repo and args.repo.resolve(), args.reference and args.reference.absolute()
        runner = BenchmarkRunner(Path(directory).resolve(), args.runs, repo, reference)
        for name in args.names or NAMES:
            try:
                for result in import_module(f"tools.benchmarks.bench_{name}").run_benchmarks(runner):
                    print(f"{name}: {result.label}: {format_duration(result.timing.seconds)}", file=sys.stderr)
                    results.append(result)
            except BenchmarkError as error:
                print(f"{name}: {error}", file=sys.stderr)
                failed = True
    machine_description = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )
    print(f"\n{format_table(results)}\n\nWhole processes, median of {args.runs} runs. {machine_description}.")
    return int(failed or any(result.outcome == "MISSED" for result in results))


def parse_arguments():
    parser = ArgumentParser(prog="python -m tools.benchmarks", description="Time ctxbench, beside the peers on PATH.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(NAMES)}")
    parser.add_argument("--repo", type=Path, help="a real repository to time as well; it is only read")
    parser.add_argument("--reference", type=Path, metavar="PROGRAM", help="another build's ctxbench, to compare with")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command (default: 5)")
    args = parser.parse_args()
    if unknown := set(args.names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if args.repo and not args.repo.is_dir():
        parser.error(f"{args.repo} is not a directory")
    if args.reference and not os.access(args.reference, os.X_OK):
        parser.error(f"{args.reference} is not executable")
    return args


def format_table(results):
    """Return `results` as an aligned Markdown table."""
    lines = [HEADINGS, *map(format_cells, results)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths, strict=True))} |" for line in lines)


def format_cells(result):
    peak = f"{result.timing.mebibytes:.0f} MiB" if result.timing.mebibytes else ""
    ratio = f"{result.value:.2f}×" if result.value is not None and result.unit == "×" else ""
    must, goal = ("" if limit is None else f"{limit:g}{result.unit}" for limit in (result.must, result.goal))
    return (
        result.label,
        format_duration(result.timing.seconds),
        peak,
        result.baseline,
        ratio,
        must,
        goal,
        result.outcome,
        f"{result.timing.reference_ratio:.2f}×" if result.timing.reference_ratio else "",
    )


if __name__ == "__main__":
    sys.exit(main())
