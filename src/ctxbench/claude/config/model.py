"""The model of a launch, as far as the configuration names it, and the tokenizer of each model."""

from collections.abc import Callable

from msgspec import Struct

from ctxbench.claude.config.settings import Settings
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import Tokenizer

MODEL_VARIABLE = "ANTHROPIC_MODEL"

_OLDER_MODEL = define_regex(r"claude-3|-4(?:-[0-6])?(?:-\d{8}|$|[\[@]|-v\d)")
_VARIABLES_BY_ALIAS = frozendict(
    opus="ANTHROPIC_DEFAULT_OPUS_MODEL", sonnet="ANTHROPIC_DEFAULT_SONNET_MODEL", haiku="ANTHROPIC_DEFAULT_HAIKU_MODEL"
)


class ModelSelection(Struct, frozen=True):
    """The model for which tokens are estimated. Both fields are empty for the default model."""

    name: str = ""
    origin: str = ""
    """Where `name` comes from, for display."""

    @property
    def tokenizer(self) -> Tokenizer:
        return get_tokenizer(self.name)


def is_older_model(name: str) -> bool:
    """Return whether `name` is the ID of a Claude model up to version 4.6."""
    return bool(_OLDER_MODEL.search(name))


def get_tokenizer(model_name: str) -> Tokenizer:
    """Return the tokenizer of `model_name`. An alias or an unknown name counts as a current model."""
    return Tokenizer.OLDER if is_older_model(model_name) else Tokenizer.CURRENT


def find_configured_model(settings: Settings, get_variable: Callable[[str], str | None]) -> ModelSelection | None:
    """Return the model that `MODEL_VARIABLE` or else `settings` selects, or None if neither does.

    `get_variable` reads the environment, in which a variable can pin an alias such as `opus` to one version.
    """
    setting = settings.get_effective("model")
    if name := get_variable(MODEL_VARIABLE):
        selection = ModelSelection(name, MODEL_VARIABLE)
    elif setting and setting.value:
        selection = ModelSelection(str(setting.value), "the model setting")
    else:
        return None
    alias_variable = _VARIABLES_BY_ALIAS.get(selection.name.removesuffix("[1m]"))
    if alias_variable and (pinned_name := get_variable(alias_variable)):
        return ModelSelection(pinned_name, alias_variable)
    return selection
