"""`check` on many stale references, and `test` on many expectations."""

import json

from tools.benchmarks import inputs
from tools.benchmarks.bench_commands import CHECK_EXIT_CODES
from tools.benchmarks.results import compare_growth


def run_benchmarks(runner):
    def measure_check(directory):
        return runner.measure("ctxbench", "check", cwd=directory, exit_codes=CHECK_EXIT_CODES)

    yield compare_growth(
        "check, 1,000 pages", *(measure_check(runner.get_input(write_stale_references, count)) for count in (1000, 100))
    )
    yield compare_growth(
        "test, 2,000 expectations",
        *(runner.measure("ctxbench", "test", cwd=runner.get_input(write_expectations, count)) for count in (2000, 200)),
    )


def write_stale_references(directory, count):
    """Write `count` packages whose CLAUDE.md names ten files and a script. One file and the script do not exist."""
    files = {}
    for number in range(count):
        names = [f"src/part{number}x{n}.ts" for n in range(10)]
        files |= {f"pkg{number}/{name}": "" for name in names[1:]}
        files[f"pkg{number}/package.json"] = '{"scripts": {"lint": ""}}'
        files[f"pkg{number}/CLAUDE.md"] = "".join(f"- See `{name}`.\n" for name in names) + "Run `npm run lnt`.\n"
    inputs.write_files(directory, files)
    inputs.commit_all(directory)


def write_expectations(directory, count):
    """Write `count` expectations, half about paths and half about commands, and a tenth as many rules."""
    rules = range(count // 10)
    files = {f".claude/rules/rule{n}.md": f"---\npaths: part{n}/**\n---\nRule {n}.\n" for n in rules}
    files |= {f"part{n}/file{index}.py": "" for n in rules for index in range(5)}
    files[".claude/settings.json"] = json.dumps({"permissions": {"deny": [f"Bash(tool{n} *)" for n in rules]}})
    entries = [{"at": f"part{n}/file{index}.py", "loads": f"rule{n}"} for n in rules for index in range(5)]
    entries += [{"deny": f"ls && tool{n} {index}"} for n in rules for index in range(5)]
    inputs.write_files(directory, files | {".ctxbench.yaml": json.dumps({"expect": entries}, indent=1)})
    inputs.commit_all(directory)
