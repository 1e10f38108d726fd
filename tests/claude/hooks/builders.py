"""Builders for hook definitions and the settings files that contain them."""

SETTINGS_PATH = ".claude/settings.json"

# "if" and "async" are Python keywords.
_FIELDS_BY_KEYWORD = {"condition": "if", "is_async": "async"}


def build_command_hook(command, **fields):
    """Return a command handler. The keywords `condition` and `is_async` set "if" and "async"."""
    return {"type": "command", "command": command} | {
        _FIELDS_BY_KEYWORD.get(key, key): value for key, value in fields.items()
    }


def build_hook_group(*handlers, **fields):
    """Return a matcher group with `handlers`."""
    return {**fields, "hooks": list(handlers)}


def build_hook_settings(hooks, **other_settings):
    """Return the files of a project whose settings have `hooks`."""
    return {SETTINGS_PATH: {"json": {"hooks": hooks, **other_settings}}}


def build_single_hook_settings(command, event="PreToolUse", matcher="", **fields):
    """Return the files of a project whose only hook runs `command`."""
    return build_hook_settings({event: [build_hook_group(build_command_hook(command, **fields), matcher=matcher)]})
