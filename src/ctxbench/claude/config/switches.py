"""The table of flags, environment variables and Boolean settings that change modes, tools or loading.

To add a switch, add a `SwitchSpec` to `SWITCHES`, and test for it with `Config.get_switch`.
"""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from ctxbench.claude.config.environment import Environment
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES, Settings
from ctxbench.core.diagnostics import Scope, SourceLocation

TRUE_STRINGS = ("1", "true", "yes", "on")
RESTRICTED_VARIABLE = "CLAUDE_CODE_RESTRICTED"
PLUGIN_DIRECTORIES_VARIABLE = "CLAUDE_CODE_PLUGIN_DIRS"

_ALL_SCOPES = (*NON_REPOSITORY_SCOPES, Scope.PROJECT, Scope.LOCAL)


class Switch(Enum):
    """A behaviour that is off unless a flag, a variable or a setting turns it on."""

    BARE = auto()
    SAFE_MODE = auto()
    RESTRICTED = auto()
    ENVIRONMENT_SCRUB = auto()
    DISABLE_ATTACHMENTS = auto()
    DISABLE_FILE_MENTIONS = auto()
    DISABLE_POLICY_SKILLS = auto()
    DISABLE_WEB_FETCH = auto()
    DISABLE_WORKFLOWS = auto()
    DISABLE_CRON = auto()
    BLOCK_OUTSIDE_READS = auto()
    BLOCK_OUTSIDE_WRITES = auto()
    DENY_INSTEAD_OF_PROMPTING = auto()
    CLASSIFY_ALL_SHELL = auto()


class SwitchSpec(Struct, frozen=True):
    """The ways to turn on one switch. Any one of them is sufficient, and no other can turn it off again."""

    flag: str = ""
    variable: str = ""  # in the shell, or under `env` in settings
    enabling_keys: tuple[str, ...] = ()  # the key path of a setting that turns the switch on if it is true
    disabling_keys: tuple[str, ...] = ()  # the key path of a setting that turns the switch on if it is false
    scopes: tuple[Scope, ...] = _ALL_SCOPES  # the settings scopes in which the variable and the settings count
    removed_tools: tuple[str, ...] = ()


class ActiveSwitch(Struct, frozen=True):
    """The flag, variable or settings key that turns a switch on."""

    name: str
    source: SourceLocation


SWITCHES: frozendict[Switch, SwitchSpec] = frozendict(
    {
        Switch.BARE: SwitchSpec("--bare", "CLAUDE_CODE_SIMPLE", scopes=NON_REPOSITORY_SCOPES),
        Switch.SAFE_MODE: SwitchSpec("--safe-mode", "CLAUDE_CODE_SAFE_MODE", scopes=NON_REPOSITORY_SCOPES),
        Switch.RESTRICTED: SwitchSpec(
            "--restricted", RESTRICTED_VARIABLE, scopes=(), removed_tools=("Bash", "Monitor", "WebFetch", "Workflow")
        ),
        Switch.ENVIRONMENT_SCRUB: SwitchSpec(variable="CLAUDE_CODE_SUBPROCESS_ENV_SCRUB", scopes=NON_REPOSITORY_SCOPES),
        Switch.DISABLE_ATTACHMENTS: SwitchSpec(
            variable="CLAUDE_CODE_DISABLE_ATTACHMENTS", scopes=NON_REPOSITORY_SCOPES
        ),
        Switch.DISABLE_FILE_MENTIONS: SwitchSpec(
            variable="CLAUDE_CODE_DISABLE_FILE_MENTIONS", scopes=NON_REPOSITORY_SCOPES
        ),
        Switch.DISABLE_POLICY_SKILLS: SwitchSpec(
            variable="CLAUDE_CODE_DISABLE_POLICY_SKILLS", scopes=NON_REPOSITORY_SCOPES
        ),
        Switch.DISABLE_WEB_FETCH: SwitchSpec(variable="CLAUDE_CODE_DISABLE_WEB_FETCH", removed_tools=("WebFetch",)),
        Switch.DISABLE_WORKFLOWS: SwitchSpec(
            variable="CLAUDE_CODE_DISABLE_WORKFLOWS",
            enabling_keys=("disableWorkflows",),
            disabling_keys=("enableWorkflows",),
            removed_tools=("Workflow",),
        ),
        Switch.DISABLE_CRON: SwitchSpec(
            variable="CLAUDE_CODE_DISABLE_CRON", removed_tools=("CronCreate", "CronDelete", "CronList")
        ),
        Switch.BLOCK_OUTSIDE_READS: SwitchSpec(enabling_keys=("permissions", "blockReadsOutsideWorkingDirectories")),
        Switch.BLOCK_OUTSIDE_WRITES: SwitchSpec(
            enabling_keys=("permissions", "blockWritesOutsideWorkingDirectories"),
            removed_tools=("EnterWorktree", "ExitWorktree"),
        ),
        Switch.DENY_INSTEAD_OF_PROMPTING: SwitchSpec(
            enabling_keys=("permissions", "denyInsteadOfPrompting"), scopes=NON_REPOSITORY_SCOPES
        ),
        Switch.CLASSIFY_ALL_SHELL: SwitchSpec(
            enabling_keys=("autoMode", "classifyAllShell"), scopes=NON_REPOSITORY_SCOPES
        ),
    }
)


def find_active_switches(env: Environment, settings: Settings) -> dict[Switch, ActiveSwitch]:
    """Return each switch that is on in `env` or `settings`, with the first thing that turns it on."""
    causes = {switch: next(_iter_causes(spec, env, settings), None) for switch, spec in SWITCHES.items()}
    return {switch: cause for switch, cause in causes.items() if cause}


def get_plugin_directories_value(env: Environment, settings: Settings) -> str:
    """Return the value of `PLUGIN_DIRECTORIES_VARIABLE`, which the settings of a repository cannot set."""
    setting = settings.get_effective("env", PLUGIN_DIRECTORIES_VARIABLE, scopes=NON_REPOSITORY_SCOPES)
    return str(setting.value) if setting else env.variables.get(PLUGIN_DIRECTORIES_VARIABLE, "")


def is_true_value(value: object) -> bool:
    """Return whether `value`, from the environment or from `env` in settings, turns a variable on."""
    return str(value).strip().lower() in TRUE_STRINGS


def _iter_causes(spec: SwitchSpec, env: Environment, settings: Settings) -> Iterator[ActiveSwitch]:
    options = env.options
    flags = {"--bare": options.bare, "--safe-mode": options.safe_mode, "--restricted": options.restricted}
    if flags.get(spec.flag):
        yield ActiveSwitch(spec.flag, SourceLocation(spec.flag, None, Scope.FLAG))
    if spec.variable:
        setting = settings.get_effective("env", spec.variable, scopes=spec.scopes)
        if setting and is_true_value(setting.value):
            yield ActiveSwitch(spec.variable, setting.source)
        if is_true_value(env.variables.get(spec.variable)):
            yield ActiveSwitch(spec.variable, SourceLocation(spec.variable, None, Scope.FLAG))
    if spec.enabling_keys:
        for setting in settings.get_all(*spec.enabling_keys, scopes=spec.scopes):
            if setting.value is True:
                yield ActiveSwitch(spec.enabling_keys[-1], setting.source)
    if spec.disabling_keys:
        setting = settings.get_effective(*spec.disabling_keys, scopes=spec.scopes)
        if setting and setting.value is False:
            yield ActiveSwitch(spec.disabling_keys[-1], setting.source)
