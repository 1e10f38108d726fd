"""The mutable case that the generators add files, settings and arguments to."""

import posixpath

HOME = "/home/dev"
REPO = f"{HOME}/repo"
PROJECT_SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"
USER_SETTINGS = "~/.claude/settings.json"
MANAGED_SETTINGS = "/etc/claude-code/managed-settings.json"
SETTINGS_FILES = [*[PROJECT_SETTINGS] * 5, *[LOCAL_SETTINGS] * 2, *[USER_SETTINGS] * 2, MANAGED_SETTINGS]


class CaseBuilder:
    def __init__(self, rng):
        self.files = dict.fromkeys(rng.files, "x\n")
        self.args = []
        self.options = {}
        self.skills = []
        self.agents = ["Explore", "Plan", "general-purpose"]

    @property
    def cwd(self):
        return self.options.get("cwd", ".")

    def get_settings(self, path, *keys):
        """Return the object at `keys` in the settings file `path`, which is created if it is missing."""
        data = self.files.setdefault(path, {"json": {}})["json"]
        for key in keys:
            data = data.setdefault(key, {})
        return data

    def add_link(self, path, target):
        """Make `path` a relative symbolic link to `target`."""
        self.files[path] = {"link": to_relative_path(target, posixpath.dirname(path))}

    def build_case(self, name, steps):
        """Return the finished case `name` with `steps`."""
        args = {"args": self.args} if self.args else {}
        return {"name": name, **self.options, **args, "files": self.files, "steps": steps}


def to_absolute_path(path):
    return posixpath.normpath(HOME + path[1:] if path.startswith("~") else posixpath.join(REPO, path))


def to_relative_path(path, directory):
    return posixpath.relpath(to_absolute_path(path), to_absolute_path(directory))
