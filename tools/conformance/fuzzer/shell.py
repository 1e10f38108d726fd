"""Random everyday shell command lines."""

import shlex

from tools.conformance.fuzzer.case_builder import to_relative_path
from tools.conformance.fuzzer.random_source import load_templates


def choose_commands(rng):
    """Return the commands of one session. They are few, so that the rules derived from them match many lines."""
    common = load_templates("commands")
    sizes = {"git": 10, "look": 14, "system": 6, "change": 6}
    shared = [command for kind, size in sizes.items() for command in rng.sample(common[kind], size)]
    return shared + rng.sample(rng.commands, 10)


def generate_command_line(rng, commands):
    """Return a command line that combines some of `commands`."""
    operands = _get_operand_generators(rng, ".")
    shape = rng.choice(load_templates("commands")["shapes"])
    # A here-document ends with its own line, so nothing can follow it there.
    candidates = [command for command in commands if shape.endswith("<command>") or "EOF" not in command[-3:]]
    if shape.count("<command>") > 1:
        candidates = [command for command in candidates if not command.endswith("EOF")]
    return rng.fill(shape, command=lambda: rng.fill_any(candidates, **operands), **operands)


def generate_runnable_line(rng, directory):
    """Return a command line that is safe to run, with paths relative to `directory`."""
    template = rng.choice(load_templates("commands")["live"])
    return rng.fill(template, **_get_operand_generators(rng, "." if "/home/" in template else directory))


def _get_operand_generators(rng, directory):
    return {
        "file": lambda: shlex.quote(to_relative_path(rng.choice(rng.files), directory)),
        "folder": lambda: shlex.quote(to_relative_path(rng.choice(rng.directories), directory)),
    }
