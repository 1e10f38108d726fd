"""Which values of settings appear in output that is meant to be posted, such as a diff or a report."""

import json

from ctxbench.claude.config.setting_values import get_setting_spec, list_choices
from ctxbench.features.settings.overview import EffectiveSetting

# Other free-form text, such as a command or a URL, may hold a credential that redaction does not recognize.
_SHAREABLE_KEY_PREFIXES = (
    "agent",
    "availableModels",
    "claudeMdExcludes",
    "disabledMcpjsonServers",
    "enabledMcpjsonServers",
    "fallbackModel",
    "language",
    "model",
    "outputStyle",
    "permissions.",
    "sandbox.excludedCommands",
    "sandbox.filesystem",
    "sandbox.network",
    "skillOverrides.",
)


def format_shareable_value(setting: EffectiveSetting) -> str:
    """Return the effective value of `setting` as JSON, or an empty string if it has none or is unsafe to post."""
    value = setting.value
    spec = get_setting_spec(setting.keys)
    is_choice = spec is not None and value in list_choices(spec.type)
    has_shareable_key = setting.is_known and setting.name.startswith(_SHAREABLE_KEY_PREFIXES)
    is_shareable = isinstance(value, bool) or (setting.is_known and isinstance(value, int | float))
    if value is not None and (is_shareable or is_choice or has_shareable_key):
        return json.dumps(value, ensure_ascii=False)
    return ""
