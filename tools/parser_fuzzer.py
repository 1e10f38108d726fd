"""Run ctxbench on malformed input: `python -m tools.parser_fuzzer TARGET [--seconds N] [--seed N]`.

Each seed mutates valid samples of one format, writes them into a temporary repository, and runs the commands that
read them. A seed fails if a command raises, is slow, prints invalid JSON, or prints a terminal control character.
"""

import json
import re
import sys
import tempfile
import time
import traceback
from argparse import ArgumentParser
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from ctxbench.features.demo.example import DEMO_REPOSITORY, open_demo
from tests.support.fake_host import REPO, FakeHost
from tools.conformance.fuzzer.random_source import load_templates

MAX_CPU_SECONDS = 5

FRAGMENTS = (
    *"\n\r\t\0\x0b\x0c\x1b\x7f\x85\xa0\u200b\u2028\u202e\u3000\ufeff\u0130\xdf\xb2\u201c\U0001f600",
    *"\\'\"`$*?!#%&|;:,.-=~@/<>()[]{} ",
    *("\r\n", "\\\n", "\\(", "\\)", "\\*", "**", ":*", "../", "//", "~/", "./", "C:\\", "---", "\n---\n", ": ", "- "),
    *("$(", "${", "$((", "<(", "<<EOF\n", "\nEOF\n", "&&", "||", "2>&1", "$'\\x", "{a,b}", "{1..99999}", "[z-a]"),
    *("[[:alpha:]]", "&a ", "*a", "<<: ", "!!set ", "|\n", ">-\n", "null", "1e999", "9" * 5000, "mcp__", "[/red]"),
)
JSON_VALUES = (None, True, 0, -1, 1.5, 10**30, "", "x", "\ud800", "/", [], [None], [[]], ["x"], [{}], {}, {"type": 1})
RULES = (
    *("Bash", "Bash(git push *)", "Bash(git log:*)", "Bash(npm run build)", "Bash(git * main)", "Bash(cd app && ls)"),
    *("Read(./.env)", "Read(//etc/**)", "Read(~/.ssh/*)", "Edit(/app/**/*.rb)", "Edit(app/{a,b}.rb)", "Write(app/*)"),
    *("WebFetch(domain:*.docs.test)", "WebSearch", "Agent(Explore)", "Agent(model:opus)", "Skill(deploy *)"),
    *("mcp__db", "mcp__db__*", "mcp__db__query", "*", "Bash(run_in_background:true)", "PowerShell(Get-Item *)"),
)
CALLS = ("git push origin main", "cd app && ls", "npm run build", "Read .env", "Edit app/a.rb", "https://a.docs.test")
FRONTMATTER_FIELDS = (
    *("paths: app/**", 'paths:\n  - "app/**/*.{rb,ts}"\n  - "!app/b.rb"', "paths: [app/*.rb, lib/]", "globs: *.rb"),
    *("description: >\n  Use it\n  when: asked", "tools: Read, Bash(git log *)", "allowed-tools: [Read, 'Bash(ls:*)']"),
    *("disallowedTools: Edit", "model: sonnet", "permissionMode: plan", "skills:\n  - deploy", "maxTurns: 3"),
    *("context: fork\nagent: reviewer", "disable-model-invocation: true", "memory: project", "mcpServers: [db]"),
    "hooks:\n  PreToolUse:\n    - matcher: Bash|Edit\n      hooks:\n        - {type: command, command: ./x.sh}",
)
BASE_FILES = {"CLAUDE.md": "Root.\n", "app/CLAUDE.md": "App.\n", "app/a.rb": "x", ".env": "x"}
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass
class FuzzCase:
    """The files of a repository, and the command lines to run in it."""

    files: dict
    commands: list


@dataclass
class Failure:
    """A command that failed. Failures with the same `signature` probably have the same cause."""

    signature: str
    command: list
    details: str = ""


def mutate_text(rng, text):
    """Return `text` after up to three random insertions, replacements, deletions or repetitions."""
    for _ in range(rng.randint(0, 3)):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice((0, 0, 1, 1, 3, 20)))
        fragment = rng.choice(FRAGMENTS)
        replacements = (fragment, "", text[start:end] * 2, fragment[:9] * 150)
        text = text[:start] + rng.choices(replacements, weights=(30, 6, 3, 1))[0] + text[end:]
    return text


def mutate_json(rng, value):
    """Return a copy of `value` in which one random node is removed, mutated or replaced."""
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choices(list(value), weights=[5 if isinstance(item, dict | list) else 1 for item in value.values()])[
            0
        ]
        if rng.random() < 0.1:
            return {name: item for name, item in value.items() if name != key}
        return value | {key: mutate_json(rng, value[key])}
    if isinstance(value, list) and value and rng.random() < 0.9:
        index = rng.randrange(len(value))
        return [*value[:index], mutate_json(rng, value[index]), *value[index + 1 :]]
    if isinstance(value, str) and rng.random() < 0.5:
        return mutate_text(rng, value)
    return rng.choice(JSON_VALUES)


def generate_rule_case(rng):
    """Return a case with mutated permission rules."""
    permissions = {
        effect: [mutate_text(rng, rule) for rule in rng.sample(RULES, rng.randint(0, 4))]
        for effect in ("allow", "ask", "deny")
    }
    commands = [["check", "--all"], ["permissions"], ["permissions", "--json"], ["report"], ["test", "--init"]]
    commands += [["can", call] for call in rng.sample(CALLS, 3)]
    return FuzzCase({".claude/settings.json": {"json": {"permissions": permissions}}}, commands)


def generate_frontmatter_case(rng):
    """Return a case with a rule, a skill and a subagent whose frontmatter is mutated."""
    paths_by_name = {
        "style": ".claude/rules/style.md",
        "deploy": ".claude/skills/deploy/SKILL.md",
        "reviewer": ".claude/agents/reviewer.md",
    }
    files = {}
    for name, path in paths_by_name.items():
        fields = [
            mutate_text(rng, field) if rng.random() < 0.3 else field for field in rng.sample(FRONTMATTER_FIELDS, 3)
        ]
        text = "\n".join(["---", f"name: {name}", "description: Reviews code.", *fields, "---", "See @app/a.rb.\n"])
        files[path] = mutate_text(rng, text) if rng.random() < 0.5 else text
    commands = [["check", "--all", "--deep"], ["context", "app/a.rb"], ["report"]]
    commands += [[command, *rng.choice(([], ["--json"]))] for command in ("skills", "agents", "hooks")]
    return FuzzCase(files, [*commands, ["why", rng.choice(list(paths_by_name))], ["check", "--fix", "--unsafe-fixes"]])


def generate_shell_case(rng):
    """Return a case with mutated command lines, as Bash calls and as the command of a hook."""
    templates = load_templates("commands")
    samples = [sample for kind in ("git", "look", "system", "change", "live") for sample in templates[kind]]
    lines = []
    for _ in range(12):
        line = re.sub("<command>", lambda _: rng.choice(samples), rng.choice(templates["shapes"]))
        line = re.sub(r"<[a-z]+>", lambda _: rng.choice(("app/a.rb", "app", ".env", "'a b'", "3", "*.rb")), line)
        lines.append(mutate_text(rng, line))
    settings = {
        "permissions": {"allow": ["Bash(git *)"], "deny": ["Bash(rm *)", "Read(.env)"]},
        "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": lines[0], "if": "Bash(git push *)"}]}]},
    }
    steps = [{"tool": "Bash", "input": {"command": line}} for line in lines]
    files = {".claude/settings.json": {"json": settings}, "steps.json": {"json": steps}}
    commands = [["check", "--all"], ["hooks"], ["simulate", "steps.json", "--json"]]
    return FuzzCase(files, commands + [["can", "--", line] for line in lines])


def generate_transcript_case(rng):
    """Return a case with a transcript whose records are mutated, reordered, repeated or truncated."""
    records = list(rng.choice(load_sample_transcripts()))
    for _ in range(rng.randint(1, len(records))):
        index = rng.randrange(len(records))
        records[index] = mutate_json(rng, records[index]) if rng.random() < 0.9 else rng.choice(records)
    lines = [mutate_text(rng, line) if rng.random() < 0.02 else line for line in map(json.dumps, records)]
    path = f"~/.claude/projects/{REPO.replace('/', '-')}/00000000-0000-4000-8000-000000000000.jsonl"
    commands = [["replay"], ["replay", "--json"], ["replay", "--find", "app"], ["why", "app/CLAUDE.md"]]
    commands += [["sessions"], ["sessions", "--misses"], ["sessions", "--json"]]
    return FuzzCase({path: "\n".join(lines) + rng.choice(("\n", ""))}, commands)


@cache
def load_sample_transcripts():
    """Return the first records of each of the demo's transcripts, with their paths moved to `REPO`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        open_demo(Path(directory))
        texts = [path.read_text("utf-8") for path in sorted(Path(directory).rglob("*.jsonl"))]
    return [[json.loads(line) for line in text.replace(DEMO_REPOSITORY, REPO).splitlines()[:60]] for text in texts]


GENERATORS = {
    "rules": generate_rule_case,
    "frontmatter": generate_frontmatter_case,
    "shell": generate_shell_case,
    "transcripts": generate_transcript_case,
}


def run_seed(target, seed):
    """Generate the case of `seed` for `target`, a key of `GENERATORS`, and return its failures."""
    case = GENERATORS[target](Random(seed))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        host = FakeHost(Path(directory), BASE_FILES | case.files)
        return [failure for command in case.commands if (failure := find_failure(host, command))]


def find_failure(host, command):
    """Run `command` on `host`, and return its failure or None."""
    start_time = time.process_time()
    try:
        result = host.run(*command)
        if "--json" in command and result.stdout:
            json.loads(result.stdout)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        signature = f"{type(error).__name__} in {Path(frame.filename).name}:{frame.name}"
        return Failure(signature, command, "".join(traceback.format_exception(error, limit=-5)))
    if time.process_time() - start_time > MAX_CPU_SECONDS:
        return Failure(f"{command[0]} took more than {MAX_CPU_SECONDS} s", command)
    if match := CONTROL_CHARACTER.search(result.stdout + result.stderr):
        context = match.string[max(0, match.start() - 80) : match.end() + 20]
        return Failure(f"{command[0]} printed a control character", command, repr(context))
    return None


def main():
    """Run consecutive seeds until the time limit, print each distinct failure, and return 1 if there was any."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=GENERATORS)
    parser.add_argument("--seconds", type=float, default=600, help="the time limit; 0 runs one seed")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    deadline = time.monotonic() + args.seconds
    signatures = set()
    for seed in count(args.seed):
        for failure in run_seed(args.target, seed):
            if failure.signature not in signatures:
                signatures.add(failure.signature)
                print(f"seed {seed}: {failure.signature}\n{failure.command!r:.300}\n{failure.details}", flush=True)
        if time.monotonic() >= deadline:
            break
    print(f"{args.target}: {seed - args.seed + 1} seeds, {len(signatures)} distinct failures")
    return int(bool(signatures))


if __name__ == "__main__":
    sys.exit(main())
