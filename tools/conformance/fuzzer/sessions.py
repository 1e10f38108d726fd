"""Whole random cases: a configuration, and a session in it."""

from tools.conformance.fuzzer import shell
from tools.conformance.fuzzer.case_builder import (
    MANAGED_SETTINGS,
    REPO,
    CaseBuilder,
    to_absolute_path,
    to_relative_path,
)
from tools.conformance.fuzzer.extensions import add_extensions
from tools.conformance.fuzzer.hooks import generate_hook_steps
from tools.conformance.fuzzer.instructions import add_instructions
from tools.conformance.fuzzer.mcp import generate_mcp_steps
from tools.conformance.fuzzer.permissions import add_permissions
from tools.conformance.fuzzer.random_source import CaseRandom, load_templates
from tools.conformance.fuzzer.settings import generate_settings_steps

SENSITIVE_FILES = [".env", ".env.local", ".env.example", "secrets/api.key", "config/server.pem", "~/.ssh/id_rsa"]
OTHER_PATHS = [*SENSITIVE_FILES, "~/common/notes.md", "/tmp/out.txt", ".claude/notes.md", ".git/info/notes"]
# Nested skills load in the background. This gives them time to be announced with the step that found them.
WAIT_FOR_SKILLS = {"hooks": [{"type": "command", "command": "sleep 0.2"}]}


def generate_case(name):
    """Return the case `name`. Its first word selects the generator, and the whole name is the seed."""
    rng = CaseRandom(name)
    builder = CaseBuilder(rng)
    generators = {
        "decisions": _generate_decision_steps,
        "instructions": _generate_instruction_steps,
        "extensions": _generate_extension_steps,
        "settings": generate_settings_steps,
        "mcp": generate_mcp_steps,
        "hooks": generate_hook_steps,
    }
    steps = generators[name.partition("-")[0]](rng, builder)
    return builder.build_case(name, steps)


def _generate_decision_steps(rng, builder):
    """Add many permission rules, and return many shell commands, which are decided but not run."""
    commands = shell.choose_commands(rng)
    builder.files |= dict.fromkeys(SENSITIVE_FILES, "x\n")
    builder.options["dry"] = True
    add_permissions(rng, builder, commands)
    steps = []
    for _ in range(100):
        if rng.is_chosen(0.15):
            steps.append(_generate_non_shell_call(rng))
            continue
        line = shell.generate_command_line(rng, commands)
        # The shell never really moves here, so the simulated one is brought back too.
        steps += [{"bash": line}, {"bash": f"cd {REPO}"}] if line.startswith("cd ") else [{"bash": line}]
    return steps


def _generate_instruction_steps(rng, builder):
    add_instructions(rng, builder)
    _choose_launch(rng, builder)
    if rng.is_chosen(0.3):
        add_permissions(rng, builder, load_templates("commands")["live"])
    return _generate_steps(rng, builder, 22)


def _generate_extension_steps(rng, builder):
    add_instructions(rng, builder)
    add_extensions(rng, builder)
    _choose_launch(rng, builder)
    if rng.is_chosen(0.4):
        add_permissions(rng, builder, load_templates("commands")["live"])
    if any(not path.startswith((".claude", "~")) and "/.claude/skills/" in path for path in builder.files):
        builder.get_settings(MANAGED_SETTINGS.replace(".json", ".d/wait.json"), "hooks")["PostToolBatch"] = [
            WAIT_FOR_SKILLS
        ]
    steps = _generate_steps(rng, builder, 12)
    for _ in range(4):
        steps.insert(rng.randrange(len(steps)), {"skill": rng.choice(builder.skills)})
    return steps


def _choose_launch(rng, builder):
    if rng.is_chosen(0.2):
        builder.options["cwd"] = rng.choice([directory for directory in rng.directories if directory.count("/") < 2])
    if rng.is_chosen(0.05):
        builder.options["git"] = False
    if rng.is_chosen(0.4):
        builder.files[".gitignore"] = (
            "node_modules/\ndist\nvendor/\nlog/\nCLAUDE.local.md\n.claude/settings.local.json\n"
        )


def _generate_steps(rng, builder, step_count):
    steps, directory = [], builder.cwd
    for kind in rng.choices(["touch", "agent", "mention", "cd"], weights=[84, 8, 4, 4], k=step_count):
        if kind == "agent":
            subagent_steps = [_generate_file_access(rng, builder, directory) for _ in range(4)]
            steps.append({"agent": rng.choice(builder.agents), "steps": subagent_steps})
        elif kind == "mention":
            steps.append({"prompt": f"Look at @{to_relative_path(rng.choice(rng.files), directory)} next"})
        elif kind == "cd":
            directory = rng.choice([builder.cwd, *rng.directories])
            steps.append({"bash": f"cd '{to_absolute_path(directory)}'"})
        else:
            steps.append(_generate_file_access(rng, builder, directory))
    return steps


def _generate_file_access(rng, builder, directory):
    kind = rng.choices(["read", "edit", "write", "bash", "read any"], weights=[40, 10, 12, 30, 8])[0]
    if kind == "bash":
        return {"bash": shell.generate_runnable_line(rng, directory)}
    if kind == "write":
        return {"write": rng.fill("<folder>/new.<suffix>")}
    if kind == "read any":
        return {"read": rng.choice([*builder.files, rng.fill("<folder>/missing.<suffix>")])}
    return {kind: rng.choice(rng.files)}


def _generate_non_shell_call(rng):
    kind = rng.choices(["read", "edit", "write", "fetch"], weights=[4, 3, 3, 1])[0]
    if kind == "fetch":
        return {"tool": "WebFetch", "input": {"url": rng.fill("<url>"), "prompt": "Summarise"}}
    return {kind: rng.choice(OTHER_PATHS if rng.is_chosen(0.4) else rng.files)}
