"""Seeded random choices, and the templates in `templates/` that they fill in."""

import posixpath
import random
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import yaml

PLACEHOLDER = re.compile(r"<([a-z]+)>")


@cache
def load_templates(name):
    """Return the content of `templates/<name>.yaml`."""
    return yaml.safe_load((Path(__file__).parent / "templates" / f"{name}.yaml").read_text())


class CaseRandom(random.Random):
    """The random number generator of one case, with the `files`, `directories` and `commands` of its project."""

    def __init__(self, seed):
        super().__init__(seed)
        stack = self.choice(list(load_templates("stacks").values()))
        self.commands = stack["commands"]
        self.files = stack["files"]
        self.directories = list_directories(self.files)

    def is_chosen(self, probability):
        """Return True with `probability`."""
        return self.random() < probability

    def sample_between(self, choices, min_count, max_count):
        """Return between `min_count` and `max_count` distinct `choices`."""
        return self.sample(choices, min(len(choices), self.randint(min_count, max_count)))

    def fill_any(self, templates, **generators: Callable[[], str]):
        """Return one of `templates`, filled in."""
        return self.fill(self.choice(templates), **generators)

    def fill(self, template, **generators: Callable[[], str]):
        """Return `template` with each known `<name>` replaced. Others, such as HTML tags, stay."""
        generators = {
            "file": lambda: self.choice(self.files),
            "folder": lambda: self.choice(self.directories),
            "name": lambda: posixpath.basename(self.choice(self.files + self.directories)),
            "suffix": lambda: self.choice([path for path in self.files if "." in path]).rpartition(".")[2],
            **generators,
        }

        def replace_placeholder(match):
            if match[1] in generators:
                return generators[match[1]]()
            words = load_templates("words").get(match[1])
            return self.fill_any(words, **generators) if words else match[0]

        return PLACEHOLDER.sub(replace_placeholder, template)


def list_directories(paths):
    """Return the sorted ancestors of `paths`."""
    return sorted({str(parent) for path in paths for parent in Path(path).parents} - {"."})
