"""Seeded inputs that several benchmarks share."""

import json
import os
import subprocess
from random import Random

LARGE, SMALL = (100_000, 200), (10_000, 20)
"""Files and rules."""
FILES_PER_DIRECTORY, DIRECTORIES_PER_PACKAGE = 20, 25
SUFFIXES = ("ts", "tsx", "rb", "py", "go", "md", "json", "css")
FILES_PER_RULE = 10
VERBS = ("Creates", "Reviews", "Debugs", "Migrates", "Tests", "Configures", "Optimizes", "Documents")
SYLLABLES = ("ba", "co", "den", "fi", "gor", "hu", "jal", "ki", "lum", "mo", "nep", "ra", "sut", "ti", "vek", "zo")


def write_repository(directory, files, rules):
    """Write a committed monorepo with rules, nested instructions, skills, subagents and settings; edit one rule."""
    rng = Random(files)
    packages = files // (FILES_PER_DIRECTORY * DIRECTORIES_PER_PACKAGE)
    for number in range(files // FILES_PER_DIRECTORY):
        part = directory / f"packages/pkg{number // DIRECTORIES_PER_PACKAGE}/src/part{number % DIRECTORIES_PER_PACKAGE}"
        part.mkdir(parents=True)
        for index in range(FILES_PER_DIRECTORY):
            (part / f"file{index}.{SUFFIXES[index % len(SUFFIXES)]}").touch()
    write_files(
        directory, {f"packages/pkg{number}/CLAUDE.md": generate_prose(rng, 15) for number in range(0, packages, 4)}
    )
    write_files(
        directory, {f".claude/rules/rule{number}.md": _generate_rule(rng, number, packages) for number in range(rules)}
    )
    write_files(
        directory, {"CLAUDE.md": "@docs/style.md\n" + generate_prose(rng, 80), "docs/style.md": generate_prose(rng, 40)}
    )
    write_files(directory, {".claude/settings.json": json.dumps(_generate_settings(rng, rules // 2), indent=2)})
    write_skills(directory, rules // 5)
    write_agents(directory, rules // 10)
    commit_all(directory)
    write_files(directory, {".claude/rules/rule0.md": _generate_rule(rng, 1, packages)})


def write_large_setup(directory, count):
    """Write `count` each of rules, skills, subagents, allow rules and hooks. None is committed, so all are new."""
    rng = Random(count)
    words = [f"{generate_word(rng)}{number}" for number in range(count)]
    for number, word in enumerate(words):
        names = (word, *(f"file{index}" for index in range(1, FILES_PER_RULE)))
        write_files(directory, {f"src/module{number}/{name}.ts": "export {};\n" for name in names})
    write_files(directory, {"CLAUDE.md": generate_prose(rng, 20)})
    commit_all(directory)
    allow_rules, hooks = [], []
    for number, word in enumerate(words):
        patterns = json.dumps([f"src/module{number}/**/*.ts", f"**/*{word}*.ts"])
        rule = f"---\npaths: {patterns}\n---\n{generate_prose(rng, 2)}See `src/module{number}/file1.ts`.\n"
        script_path = f".claude/hooks/hook{number}.sh"
        write_files(directory, {f".claude/rules/rule{number}.md": rule, script_path: "#!/bin/sh\nexit 0\n"})
        (directory / script_path).chmod(0o755)
        allow_rules.append(rng.choice([f"Bash(npm run {word} *)", f"Edit(src/module{number}/**)"]))
        matcher = rng.choice(["Bash", "Edit|Write", f"mcp__{word}__.*"])
        hooks.append({"matcher": matcher, "hooks": [{"type": "command", "command": script_path}]})
    deny_rules = [rng.choice([f"Bash(git {word} *)", f"Read(**/{word}.key)"]) for word in words[::5]]
    settings = {"permissions": {"allow": allow_rules, "deny": deny_rules}, "hooks": {"PreToolUse": hooks}}
    write_files(directory, {".claude/settings.json": json.dumps(settings, indent=1)})
    write_skills(directory, count)
    write_agents(directory, count)


SCALED_INPUTS = {
    "100,000 files": (write_repository, LARGE, SMALL),
    "1,000 of each kind": (write_large_setup, (1000,), (100,)),
}
"""By its name, the function that writes each large input, its arguments, and those for a tenth of it."""


def write_skills(directory, count):
    rng = Random(count)
    for number in range(count):
        name, description = _generate_name_and_description(rng, number)
        text = f"---\nname: {name}\ndescription: {description}\n---\n{generate_prose(rng, 40)}"
        write_files(directory, {f".claude/skills/{name}/SKILL.md": text})


def write_agents(directory, count):
    rng = Random(-count - 1)
    for number in range(count):
        name, description = _generate_name_and_description(rng, number)
        tools = ", ".join(rng.sample(["Read", "Grep", "Glob", "Bash", "Edit", "Write", "WebFetch"], 4))
        text = f"---\nname: {name}\ndescription: {description}\ntools: {tools}\n---\n{generate_prose(rng, 40)}"
        write_files(directory, {f".claude/agents/{name}.md": text})


def write_files(directory, files):
    for path, text in files.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)


def commit_all(directory):
    git = ["git", "-c", "user.name=dev", "-c", "user.email=dev@example.test", "-c", "gc.auto=0"]
    for arguments in (["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], cwd=directory, env={"PATH": os.environ["PATH"]}, check=True)


def generate_word(rng):
    """Return one of 4,096 synthetic words, with a skewed frequency as in real text."""
    number = int(len(SYLLABLES) ** (3 * rng.random() ** 0.5)) - 1
    return "".join(SYLLABLES[number // len(SYLLABLES) ** position % len(SYLLABLES)] for position in range(3))


def generate_words(rng, count):
    return " ".join(generate_word(rng) for _ in range(count))


def generate_prose(rng, lines):
    return "".join(f"- Keep the {generate_words(rng, 8)}.\n" for _ in range(lines))


def _generate_name_and_description(rng, number):
    subject = generate_word(rng)
    triggers = ", ".join(generate_words(rng, 3) for _ in range(4))
    description = (
        f"{rng.choice(VERBS)} {subject} {generate_words(rng, 6)} with {generate_words(rng, 5)}. Use when {triggers}."
    )
    return f"{subject}-{generate_word(rng)}-{number}", description


def _generate_rule(rng, number, packages):
    package, suffix = rng.randrange(packages), rng.choice(SUFFIXES)
    patterns = (
        f"packages/pkg{package}/**",
        f"packages/pkg{package}/src/**/*.{{ts,tsx}}",
        f"**/part{rng.randrange(DIRECTORIES_PER_PACKAGE)}/*.{suffix}",
        f"packages/*/src/part{rng.randrange(DIRECTORIES_PER_PACKAGE)}/**",
        f"**/file{rng.randrange(FILES_PER_DIRECTORY)}.*",
        f"packages/moved{package}/**/*.{suffix}",
    )
    return f'---\npaths:\n  - "{patterns[number % len(patterns)]}"\n---\n{generate_prose(rng, 12)}'


def _generate_settings(rng, rules):
    allow = [f"Bash(npm run {generate_word(rng)} *)" for _ in range(rules)]
    permissions = {"allow": allow, "ask": ["Bash(git push *)"], "deny": ["Read(.env)", "Bash(rm -rf *)"]}
    hooks = {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "npm run format"}]}]}
    return {"permissions": permissions, "hooks": hooks}
