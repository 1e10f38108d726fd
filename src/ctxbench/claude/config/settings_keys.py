"""The table of settings keys: the type of each, the scopes that may set it, and how the scopes combine.

The types, and whether a wrong value invalidates the file, are observed in Claude Code 2.1.362. The scopes and the
rules for combining them are from its documentation.
"""

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.value_types import (
    ANY,
    BOOLEAN,
    LIST,
    NON_EMPTY_STRING,
    NULL,
    NUMBER,
    OBJECT,
    STRING,
    STRING_LIST,
    URL,
    ConstrainedType,
    TaggedType,
    ValueType,
    build_choice_type,
    build_integer_type,
    build_list_type,
    build_map_type,
    build_number_type,
    build_pattern_type,
    build_record_type,
    build_union_type,
    extend_type,
)
from ctxbench.core.diagnostics import Scope

MODES = ("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")

ALL_SCOPES = frozenset({Scope.MANAGED, Scope.FLAG, Scope.LOCAL, Scope.PROJECT, Scope.USER})
REPOSITORY_SCOPES = frozenset({Scope.LOCAL, Scope.PROJECT})
OUTSIDE_REPOSITORY = ALL_SCOPES - REPOSITORY_SCOPES
NOT_SHARED = ALL_SCOPES - {Scope.PROJECT}
USER_OR_MANAGED = frozenset({Scope.MANAGED, Scope.USER})
MANAGED_ONLY = frozenset({Scope.MANAGED})
STATE_FILE_ONLY: frozenset[Scope] = frozenset()


class MergeRule(Enum):
    """How the values that several files have for one key combine."""

    COMBINE = auto()
    """Lists are concatenated and objects are merged key by key. Otherwise the highest precedence wins."""
    REPLACE = auto()
    """The value with the highest precedence wins as a whole."""
    REPLACE_MEMBERS = auto()
    """Objects are merged, but each of their members is replaced as a whole."""
    MANAGED_REPLACES = auto()
    """A managed value wins as a whole. Without one, the values combine."""


class Restriction(Struct, frozen=True):
    """An exception to precedence: one of `values` in `scopes` wins over a less strict value in `overrides`."""

    values: tuple[Any, ...]
    """The restrictive values, strictest first."""
    scopes: frozenset[Scope] = ALL_SCOPES
    overrides: frozenset[Scope] = ALL_SCOPES


class SettingSpec(Struct, frozen=True):
    """What Claude Code accepts for one key."""

    type: ValueType
    scopes: frozenset[Scope] = ALL_SCOPES
    """The scopes from which the key is read. Its type is validated in the others too."""
    is_lenient: bool = False
    """Whether a wrong value is ignored by itself. Otherwise it invalidates its file."""
    managed_type: ValueType | None = None
    """The type in managed settings, if it is wider than `type`."""
    merge: MergeRule = MergeRule.COMBINE
    restriction: Restriction | None = None
    trusted_values: tuple[Any, ...] = ()
    """The values that are ignored in `REPOSITORY_SCOPES`."""
    variable: str | None = None
    """The environment variable that takes precedence over the key."""

    def get_type(self, scope: Scope) -> ValueType:
        """Return the type of the key in a file of `scope`."""
        return self.managed_type if self.managed_type and scope is Scope.MANAGED else self.type


def _build_credential_type(name_field: str, name_type: ValueType, **mask_fields: ValueType) -> ValueType:
    """Return the type of an entry under `sandbox.credentials`. Only the mode "mask" has further fields."""
    required = {name_field: name_type}
    mask_type = build_record_type(
        required,
        extract=_CAPTURING_PATTERN,
        onExtractNoMatch=build_choice_type("warn", "deny", "error"),
        decode=build_choice_type("jwt"),
        maskClaims=STRING_LIST,
        injectHosts=STRING_LIST,
        **mask_fields,
    )
    mask_type = ConstrainedType(
        'an entry whose "maskClaims" is not empty and comes with "decode"',
        mask_type,
        lambda entry: "maskClaims" not in entry or bool(entry["maskClaims"] and "decode" in entry),
    )
    variants = {"deny": build_record_type(required), "mask": mask_type}
    return TaggedType(f'an object with "{name_field}" and "mode"', "mode", variants)


def _has_distinct_aws_variables(pairs: list[dict[str, Any]]) -> bool:
    """Return whether each variable in `pairs`, the value of `sandbox.credentials.awsPairs`, fills only one field."""
    fields = ("accessKeyIdVar", "secretAccessKeyVar", "sessionTokenVar")
    names = [pair[field] for pair in pairs for field in fields if field in pair]
    return len(names) == len(set(names))


def _build_marketplace_list_type(**extra_sources: ValueType) -> ValueType:
    """Return the type of a list of marketplace sources, which also accepts the kinds in `extra_sources`."""
    variants = {source: build_record_type({field: STRING}) for source, field in _MARKETPLACE_FIELDS.items()}
    variants |= {
        "npm": _NPM_MARKETPLACE,
        "settings": _INLINE_MARKETPLACE,
        "skills-dir": OBJECT,
        "url": _URL_MARKETPLACE,
    }
    source_type = TaggedType('an object with "source"', "source", variants | extra_sources)
    return extend_type(build_list_type(source_type), NULL)


_TRUE_WINS = Restriction((True,))
_FALSE_WINS = Restriction((False,))
_EFFORT_LEVELS = ("low", "medium", "high", "xhigh")
_COMMAND_FIELDS = frozendict(type=build_choice_type("command"), command=STRING)
_MARKETPLACE_FIELDS = frozendict(
    github="repo",
    git="url",
    file="path",
    directory="path",
    hostPattern="hostPattern",
    pathPattern="pathPattern",
)
_URL_MARKETPLACE = build_record_type({"url": URL})
_NPM_NAME = r"[a-z0-9][a-z0-9._-]*"
_NPM_PACKAGE = build_pattern_type(
    'a package name such as "name", "@scope/name" or "@scope/*"', rf"{_NPM_NAME}|@{_NPM_NAME}/({_NPM_NAME}|\*)"
)
_NPM_MARKETPLACE = build_record_type({"package": _NPM_PACKAGE})
_REMOTE_PLUGIN_SOURCE = TaggedType(
    'an object with "source"',
    "source",
    {
        "archive": build_record_type({"url": URL}),
        "command": build_record_type({"command": STRING}),
        "git-subdir": build_record_type({"url": STRING, "path": STRING}),
        "github": build_record_type({"repo": STRING}),
        "npm": build_record_type({"package": STRING}),
        "url": build_record_type({"url": STRING}),
    },
)
_INLINE_MARKETPLACE = build_record_type(
    {
        "name": build_pattern_type("a name without spaces or slashes", r"[^ /]+"),
        "plugins": build_list_type(build_record_type({"name": STRING, "source": _REMOTE_PLUGIN_SOURCE})),
    }
)

_NULLABLE_BOOLEAN = extend_type(BOOLEAN, NULL)
_DISABLE = build_choice_type("disable")
_TIMEOUT = build_choice_type("60s", "5m", "10m", "never")
_PROBABILITY = build_number_type("a number from 0 to 1", lambda number: 0 <= number <= 1)
_POSITIVE_FRACTION = build_number_type("a number above 0 and at most 1", lambda number: 0 < number <= 1)
_REFRESH_INTERVAL = build_number_type("a number of at least 1", lambda number: number >= 1)
_THEME = build_pattern_type(
    'a theme such as "dark" or "custom:NAME"', r"auto|(dark|light)(-daltonized|-ansi)?|custom:.*"
)
_NOTIFICATION_CHANNEL = build_choice_type(
    "auto", "terminal_bell", "iterm2", "iterm2_with_bell", "kitty", "ghostty", "notifications_disabled"
)
_MODEL_PICKER = build_record_type({"options": LIST})
_SERVER_NAMES = extend_type(STRING_LIST, build_pattern_type("one server name", r"[A-Za-z0-9_-]+"))
_VARIABLE_NAME = build_pattern_type("the name of an environment variable", r"[A-Za-z_][A-Za-z0-9_]*")
_MACH_SERVICE = build_pattern_type("a service name in which * is only the last character", r"[^*]*\*?")
_CAPTURING_PATTERN = build_pattern_type(
    "a regular expression with a capturing group", r"(?s)(?:\\.|[^\\])*?\((?!\?(?!<\w)).*\).*"
)
_CREDENTIAL_FILE = _build_credential_type("path", NON_EMPTY_STRING, maskDuplicates=BOOLEAN)
_CREDENTIAL_VARIABLE = ConstrainedType(
    'an entry in which "decode" comes without "extract", and with no "onExtractNoMatch" but "warn"',
    _build_credential_type("name", _VARIABLE_NAME),
    lambda entry: (
        entry["mode"] == "deny"
        or "decode" not in entry
        or ("extract" not in entry and entry.get("onExtractNoMatch", "warn") == "warn")
    ),
)
_AWS_PAIR = build_record_type(
    {"accessKeyIdVar": _VARIABLE_NAME, "secretAccessKeyVar": _VARIABLE_NAME}, sessionTokenVar=_VARIABLE_NAME
)
_AWS_PAIRS = ConstrainedType(
    "a list of pairs that names no variable twice", build_list_type(_AWS_PAIR), _has_distinct_aws_variables
)
_SIGV4 = build_record_type(
    **dict.fromkeys(("streaming", "presigned", "sigv4a"), build_choice_type("deny", "passthrough"))
)
_TLS_AUTHORITY = build_record_type(caCertPath=NON_EMPTY_STRING, caKeyPath=NON_EMPTY_STRING)
_CHANNEL_PLUGIN = build_record_type({"marketplace": STRING, "plugin": STRING})
_MANAGED_CHANNEL_PLUGINS = build_list_type(build_union_type(_CHANNEL_PLUGIN, STRING))
_ALLOWED_MARKETPLACES = _build_marketplace_list_type()
_BLOCKED_MARKETPLACES = _build_marketplace_list_type(pluginDirectory=OBJECT)
_PLUGIN_OPTIONS = build_map_type(build_union_type(STRING, NUMBER, BOOLEAN, STRING_LIST))
_PLUGIN_CONFIG = build_record_type(options=_PLUGIN_OPTIONS, mcpServers=build_map_type(_PLUGIN_OPTIONS))
_SSH_CONFIG = build_record_type(
    {"id": STRING, "name": STRING, "sshHost": STRING},
    sshPort=build_integer_type(),
    sshIdentityFile=STRING,
    startDirectory=STRING,
)

SETTING_SPECS: frozendict[str, SettingSpec] = frozendict(
    {
        "$schema": SettingSpec(STRING),
        # Model and responses
        "advisorModel": SettingSpec(STRING),
        "alwaysThinkingEnabled": SettingSpec(BOOLEAN),
        "availableModels": SettingSpec(STRING_LIST, merge=MergeRule.MANAGED_REPLACES),
        "availableModelsMatch": SettingSpec(build_choice_type("prefix", "exact"), MANAGED_ONLY, is_lenient=True),
        "deniedModels": SettingSpec(STRING_LIST, MANAGED_ONLY, is_lenient=True),
        "effortLevel": SettingSpec(
            build_choice_type(*_EFFORT_LEVELS), is_lenient=True, variable="CLAUDE_CODE_EFFORT_LEVEL"
        ),
        "enforceAvailableModels": SettingSpec(_NULLABLE_BOOLEAN),
        "fallbackModel": SettingSpec(STRING_LIST, merge=MergeRule.REPLACE),
        "fastMode": SettingSpec(BOOLEAN),
        "fastModePerSessionOptIn": SettingSpec(_NULLABLE_BOOLEAN),
        "language": SettingSpec(STRING),
        "maxEffortLevel": SettingSpec(
            build_choice_type(*_EFFORT_LEVELS, "max"), is_lenient=True, restriction=Restriction(_EFFORT_LEVELS)
        ),
        "model": SettingSpec(STRING, variable="ANTHROPIC_MODEL"),
        "modelOverrides": SettingSpec(build_map_type(STRING)),
        "modelPicker": SettingSpec(_MODEL_PICKER, OUTSIDE_REPOSITORY, is_lenient=True, merge=MergeRule.REPLACE),
        "modelPricing": SettingSpec(OBJECT, MANAGED_ONLY, is_lenient=True),
        "modelSettings": SettingSpec(build_map_type(OBJECT), is_lenient=True),
        "outputStyle": SettingSpec(STRING),
        "promptCacheTtl": SettingSpec(
            build_choice_type("5m", "1h"), is_lenient=True, variable="CLAUDE_CODE_PROMPT_CACHE_TTL"
        ),
        "showThinkingSummaries": SettingSpec(BOOLEAN),
        "subagentPromptCacheTtl": SettingSpec(build_choice_type("5m", "1h"), is_lenient=True),
        "switchModelsOnFlag": SettingSpec(BOOLEAN),
        "ultracode": SettingSpec(BOOLEAN, is_lenient=True),
        # Permissions
        "allowManagedPermissionRulesOnly": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "autoMode": SettingSpec(OBJECT, OUTSIDE_REPOSITORY),
        "autoMode.allow": SettingSpec(STRING_LIST, OUTSIDE_REPOSITORY),
        "autoMode.classifyAllShell": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY, restriction=_TRUE_WINS),
        "autoMode.environment": SettingSpec(STRING_LIST, OUTSIDE_REPOSITORY),
        "autoMode.hard_deny": SettingSpec(STRING_LIST, OUTSIDE_REPOSITORY),
        "autoMode.soft_deny": SettingSpec(STRING_LIST, OUTSIDE_REPOSITORY),
        "disableAutoMode": SettingSpec(extend_type(_DISABLE, NULL)),
        "permissions": SettingSpec(OBJECT),
        "permissions.additionalDirectories": SettingSpec(STRING_LIST),
        "permissions.allow": SettingSpec(LIST),
        "permissions.ask": SettingSpec(LIST),
        "permissions.deny": SettingSpec(LIST),
        "permissions.blockReadsOutsideWorkingDirectories": SettingSpec(BOOLEAN, restriction=_TRUE_WINS),
        "permissions.blockWritesOutsideWorkingDirectories": SettingSpec(BOOLEAN, restriction=_TRUE_WINS),
        "permissions.defaultMode": SettingSpec(build_choice_type(*MODES)),
        "permissions.denyInsteadOfPrompting": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY, restriction=_TRUE_WINS),
        "permissions.disableAutoMode": SettingSpec(_DISABLE),
        "permissions.disableBypassPermissionsMode": SettingSpec(_DISABLE),
        "skipAutoPermissionPrompt": SettingSpec(_NULLABLE_BOOLEAN, OUTSIDE_REPOSITORY),
        "skipDangerousModePermissionPrompt": SettingSpec(_NULLABLE_BOOLEAN, NOT_SHARED),
        "useAutoModeDuringPlan": SettingSpec(_NULLABLE_BOOLEAN, NOT_SHARED, restriction=_FALSE_WINS),
        # Sandbox
        "sandbox": SettingSpec(OBJECT),
        "sandbox.allowAppleEvents": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY),
        "sandbox.allowNewRepositories": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY),
        "sandbox.allowNestedUserNamespaces": SettingSpec(BOOLEAN, trusted_values=(True,)),
        "sandbox.allowUnsandboxedCommands": SettingSpec(
            BOOLEAN, restriction=Restriction((False,), overrides=REPOSITORY_SCOPES)
        ),
        "sandbox.autoAllowBashIfSandboxed": SettingSpec(BOOLEAN),
        "sandbox.enabled": SettingSpec(BOOLEAN),
        "sandbox.enableWeakerNestedSandbox": SettingSpec(BOOLEAN),
        "sandbox.enableWeakerNetworkIsolation": SettingSpec(BOOLEAN),
        "sandbox.failIfUnavailable": SettingSpec(BOOLEAN),
        "sandbox.bwrapPath": SettingSpec(STRING, MANAGED_ONLY, is_lenient=True),
        "sandbox.socatPath": SettingSpec(STRING, MANAGED_ONLY, is_lenient=True),
        "sandbox.excludedCommands": SettingSpec(STRING_LIST),
        "sandbox.ignoreViolations": SettingSpec(build_map_type(STRING_LIST)),
        "sandbox.ripgrep": SettingSpec(build_record_type({"command": STRING}, args=STRING_LIST), OUTSIDE_REPOSITORY),
        "sandbox.credentials": SettingSpec(OBJECT),
        "sandbox.credentials.allowPlaintextInject": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY),
        "sandbox.credentials.awsPairs": SettingSpec(_AWS_PAIRS, OUTSIDE_REPOSITORY),
        "sandbox.credentials.envVars": SettingSpec(build_list_type(_CREDENTIAL_VARIABLE)),
        "sandbox.credentials.files": SettingSpec(build_list_type(_CREDENTIAL_FILE)),
        "sandbox.credentials.preset": SettingSpec(build_choice_type("standard", "none"), OUTSIDE_REPOSITORY),
        "sandbox.credentials.sigv4": SettingSpec(_SIGV4, OUTSIDE_REPOSITORY),
        "sandbox.filesystem": SettingSpec(OBJECT),
        "sandbox.filesystem.allowManagedReadPathsOnly": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "sandbox.filesystem.allowRead": SettingSpec(STRING_LIST),
        "sandbox.filesystem.allowWrite": SettingSpec(STRING_LIST),
        "sandbox.filesystem.denyRead": SettingSpec(STRING_LIST),
        "sandbox.filesystem.denyWrite": SettingSpec(STRING_LIST),
        "sandbox.filesystem.ask": SettingSpec(
            build_list_type(build_union_type(STRING, build_record_type({"path": STRING}))), is_lenient=True
        ),
        "sandbox.filesystem.disabled": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY),
        "sandbox.network": SettingSpec(OBJECT),
        "sandbox.network.allowAllUnixSockets": SettingSpec(BOOLEAN),
        "sandbox.network.allowLocalBinding": SettingSpec(BOOLEAN),
        "sandbox.network.allowedDomains": SettingSpec(STRING_LIST),
        "sandbox.network.allowUnixSockets": SettingSpec(STRING_LIST),
        "sandbox.network.deniedDomains": SettingSpec(STRING_LIST),
        "sandbox.network.allowMachLookup": SettingSpec(build_list_type(_MACH_SERVICE)),
        "sandbox.network.allowManagedDomainsOnly": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "sandbox.network.httpProxyPort": SettingSpec(NUMBER),
        "sandbox.network.socksProxyPort": SettingSpec(NUMBER),
        "sandbox.network.strictAllowlist": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY),
        "sandbox.network.tlsTerminate": SettingSpec(_TLS_AUTHORITY, OUTSIDE_REPOSITORY),
        # Memory and context
        "autoCompactEnabled": SettingSpec(BOOLEAN),
        "autoCompactWindow": SettingSpec(NUMBER, is_lenient=True, variable="CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
        "autoMemoryDirectory": SettingSpec(STRING),
        "autoMemoryEnabled": SettingSpec(BOOLEAN, variable="CLAUDE_CODE_DISABLE_AUTO_MEMORY"),
        "bashOutputMaxChars": SettingSpec(build_integer_type(1), is_lenient=True),
        "claudeMd": SettingSpec(STRING, MANAGED_ONLY),
        "claudeMdExcludes": SettingSpec(STRING_LIST),
        "env": SettingSpec(OBJECT),
        "fileCheckpointingEnabled": SettingSpec(_NULLABLE_BOOLEAN),
        "idleCompaction": SettingSpec(BOOLEAN),
        "plansDirectory": SettingSpec(STRING),
        "precomputeCompactionEnabled": SettingSpec(BOOLEAN),
        "skillListingBudgetFraction": SettingSpec(_POSITIVE_FRACTION),
        "skillListingMaxDescChars": SettingSpec(build_integer_type(1)),
        # Interface and terminal
        "askUserQuestionTimeout": SettingSpec(_TIMEOUT, OUTSIDE_REPOSITORY, is_lenient=True),
        "autoContinueAtUsageLimit": SettingSpec(_NULLABLE_BOOLEAN, trusted_values=(True,)),
        "autoScrollEnabled": SettingSpec(BOOLEAN),
        "axScreenReader": SettingSpec(BOOLEAN, OUTSIDE_REPOSITORY, variable="CLAUDE_AX_SCREEN_READER"),
        "bashEditDiffEnabled": SettingSpec(BOOLEAN, trusted_values=(True,), variable="CLAUDE_CODE_BASH_EDIT_DIFF"),
        "companyAnnouncements": SettingSpec(STRING_LIST),
        "defaultShell": SettingSpec(build_choice_type("bash", "powershell")),
        "dialogExpiry": SettingSpec(
            _TIMEOUT, OUTSIDE_REPOSITORY, is_lenient=True, variable="CLAUDE_CODE_USER_DIALOG_TIMEOUT_MS"
        ),
        "editorMode": SettingSpec(build_choice_type("normal", "vim"), is_lenient=True),
        "emojiCompletionEnabled": SettingSpec(BOOLEAN),
        "fileSuggestion": SettingSpec(build_record_type(_COMMAND_FIELDS)),
        "footerLinksRegexes": SettingSpec(build_list_type(OBJECT), OUTSIDE_REPOSITORY, is_lenient=True),
        "keybindingFlavor": SettingSpec(build_choice_type("classic", "readline"), is_lenient=True),
        "maxProseWidth": SettingSpec(build_integer_type(40), is_lenient=True),
        "prefersReducedMotion": SettingSpec(BOOLEAN),
        "promptSuggestionEnabled": SettingSpec(BOOLEAN, variable="CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION"),
        "respectGitignore": SettingSpec(BOOLEAN),
        "respondToBashCommands": SettingSpec(BOOLEAN),
        "showClearContextOnPlanAccept": SettingSpec(BOOLEAN),
        "showTurnDuration": SettingSpec(BOOLEAN),
        "spellcheck": SettingSpec(OBJECT, OUTSIDE_REPOSITORY, is_lenient=True, merge=MergeRule.REPLACE),
        "spinnerTipsEnabled": SettingSpec(BOOLEAN),
        "spinnerTipsOverride": SettingSpec(OBJECT, is_lenient=True),
        "spinnerVerbs": SettingSpec(
            build_record_type({"mode": build_choice_type("append", "replace"), "verbs": STRING_LIST})
        ),
        "statusLine": SettingSpec(build_record_type(_COMMAND_FIELDS, padding=NUMBER, hideVimModeIndicator=BOOLEAN)),
        "statusLine.refreshInterval": SettingSpec(_REFRESH_INTERVAL, is_lenient=True),
        "subagentStatusLine": SettingSpec(build_record_type(_COMMAND_FIELDS), is_lenient=True),
        "syntaxHighlightingDisabled": SettingSpec(BOOLEAN),
        "terminalProgressBarEnabled": SettingSpec(BOOLEAN),
        "terminalTitleFromRename": SettingSpec(BOOLEAN),
        "theme": SettingSpec(_THEME, is_lenient=True),
        "timeFormat": SettingSpec(STRING),
        "timeZone": SettingSpec(STRING),
        "tui": SettingSpec(build_choice_type("default", "fullscreen")),
        "verbose": SettingSpec(BOOLEAN),
        "viewMode": SettingSpec(build_choice_type("default", "verbose", "focus"), is_lenient=True),
        "vimInsertModeRemaps": SettingSpec(OBJECT, OUTSIDE_REPOSITORY, is_lenient=True),
        "voice": SettingSpec(
            build_record_type(enabled=BOOLEAN, autoSubmit=BOOLEAN, mode=build_choice_type("hold", "tap"))
        ),
        "voiceEnabled": SettingSpec(BOOLEAN),
        "wheelScrollAccelerationEnabled": SettingSpec(BOOLEAN),
        # Git and attribution
        "attribution": SettingSpec(build_union_type(BOOLEAN, OBJECT)),
        "attribution.commit": SettingSpec(STRING),
        "attribution.pr": SettingSpec(STRING),
        "attribution.sessionUrl": SettingSpec(BOOLEAN),
        "includeCoAuthoredBy": SettingSpec(BOOLEAN),
        "includeGitInstructions": SettingSpec(BOOLEAN, variable="CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS"),
        "prUrlTemplate": SettingSpec(STRING),
        # Hooks and automation
        "allowedHttpHookUrls": SettingSpec(STRING_LIST),
        "allowManagedHooksOnly": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "disableAllHooks": SettingSpec(BOOLEAN, restriction=Restriction((True,), overrides=frozenset({Scope.PROJECT}))),
        "disableWorkflows": SettingSpec(_NULLABLE_BOOLEAN),
        "enableWorkflows": SettingSpec(_NULLABLE_BOOLEAN),
        "hooks": SettingSpec(ANY),
        "httpHookAllowedEnvVars": SettingSpec(STRING_LIST),
        "workflowKeywordTriggerEnabled": SettingSpec(BOOLEAN),
        "workflowSizeGuideline": SettingSpec(build_choice_type("unrestricted", "small", "medium", "large")),
        # Plugins and skills
        "allowedChannelPlugins": SettingSpec(
            build_list_type(_CHANNEL_PLUGIN), MANAGED_ONLY, managed_type=_MANAGED_CHANNEL_PLUGINS
        ),
        "allowedMarketplaces": SettingSpec(_ALLOWED_MARKETPLACES, MANAGED_ONLY),
        "additionalMarketplaces": SettingSpec(OBJECT, is_lenient=True, merge=MergeRule.REPLACE_MEMBERS),
        "appendPlugins": SettingSpec(STRING_LIST, USER_OR_MANAGED, is_lenient=True),
        "prependPlugins": SettingSpec(STRING_LIST, USER_OR_MANAGED, is_lenient=True),
        "blockedMarketplaces": SettingSpec(_BLOCKED_MARKETPLACES, MANAGED_ONLY),
        "channelsEnabled": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "disableBundledSkills": SettingSpec(_NULLABLE_BOOLEAN),
        "disableCommandPluginSources": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "disableSkillShellExecution": SettingSpec(_NULLABLE_BOOLEAN),
        "enabledPlugins": SettingSpec(build_map_type(extend_type(BOOLEAN, STRING_LIST))),
        "extraKnownMarketplaces": SettingSpec(OBJECT, is_lenient=True, merge=MergeRule.REPLACE_MEMBERS),
        "pluginConfigs": SettingSpec(build_map_type(_PLUGIN_CONFIG), OUTSIDE_REPOSITORY),
        "pluginSuggestionMarketplaces": SettingSpec(STRING_LIST, MANAGED_ONLY),
        "pluginTrustMessage": SettingSpec(STRING, MANAGED_ONLY),
        "skillOverrides": SettingSpec(
            build_map_type(build_choice_type("on", "name-only", "user-invocable-only", "off"))
        ),
        "strictKnownMarketplaces": SettingSpec(_ALLOWED_MARKETPLACES, MANAGED_ONLY),
        "strictPluginOnlyCustomization": SettingSpec(build_union_type(BOOLEAN, LIST), MANAGED_ONLY, is_lenient=True),
        "syncClaudeAiPlugins": SettingSpec(_NULLABLE_BOOLEAN, NOT_SHARED, restriction=_FALSE_WINS),
        "syncClaudeAiSkills": SettingSpec(_NULLABLE_BOOLEAN, NOT_SHARED, restriction=_FALSE_WINS),
        # MCP
        "allowAllClaudeAiMcps": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "allowClaudeInChromeWithManagedMcp": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "allowedMcpServers": SettingSpec(LIST, is_lenient=True),
        "deniedMcpServers": SettingSpec(LIST, is_lenient=True),
        "allowManagedMcpServersOnly": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "desktopMcpServersListScope": SettingSpec(
            build_choice_type("code", "all", "off"), MANAGED_ONLY, is_lenient=True
        ),
        "disableClaudeAiConnectors": SettingSpec(_NULLABLE_BOOLEAN, restriction=_TRUE_WINS),
        "disableDirectMcpSkills": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "disabledMcpjsonServers": SettingSpec(_SERVER_NAMES),
        "enabledMcpjsonServers": SettingSpec(_SERVER_NAMES),
        "enableAllProjectMcpServers": SettingSpec(_NULLABLE_BOOLEAN),
        "managedMcpServers": SettingSpec(OBJECT, MANAGED_ONLY, is_lenient=True, merge=MergeRule.REPLACE_MEMBERS),
        # Agents, sessions and worktrees
        "agent": SettingSpec(STRING),
        "crossSessionInbound": SettingSpec(
            build_choice_type("accept", "hold", "refuse"),
            is_lenient=True,
            trusted_values=("accept",),
            restriction=Restriction(("refuse", "hold"), scopes=REPOSITORY_SCOPES),
        ),
        "disableAgentView": SettingSpec(_NULLABLE_BOOLEAN),
        "isolatePeerMachines": SettingSpec(_NULLABLE_BOOLEAN, restriction=_TRUE_WINS),
        "processWrapper": SettingSpec(STRING, OUTSIDE_REPOSITORY, variable="CLAUDE_CODE_PROCESS_WRAPPER"),
        "teammateMode": SettingSpec(build_choice_type("auto", "tmux", "iterm2", "in-process"), is_lenient=True),
        "worktree": SettingSpec(OBJECT),
        "worktree.baseRef": SettingSpec(build_choice_type("fresh", "head")),
        "worktree.bgIsolation": SettingSpec(build_choice_type("worktree", "none"), is_lenient=True),
        "worktree.location": SettingSpec(STRING, frozenset({Scope.USER}), is_lenient=True),
        "worktree.sparsePaths": SettingSpec(STRING_LIST),
        "worktree.symlinkDirectories": SettingSpec(STRING_LIST),
        # Remote, desktop and notifications
        "agentPushNotifEnabled": SettingSpec(BOOLEAN),
        "awaySummaryEnabled": SettingSpec(BOOLEAN, variable="CLAUDE_CODE_ENABLE_AWAY_SUMMARY"),
        "disableArtifact": SettingSpec(_NULLABLE_BOOLEAN, restriction=_TRUE_WINS),
        "disableDeepLinkRegistration": SettingSpec(extend_type(_DISABLE, BOOLEAN, NULL)),
        "disableDesktopLocalSessions": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        "disableRemotePreviewScripts": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        "disableRemoteControl": SettingSpec(_NULLABLE_BOOLEAN, restriction=_TRUE_WINS),
        "enableArtifact": SettingSpec(_NULLABLE_BOOLEAN, restriction=_FALSE_WINS),
        "inputNeededNotifEnabled": SettingSpec(BOOLEAN),
        "preferredNotifChannel": SettingSpec(_NOTIFICATION_CHANNEL, is_lenient=True),
        "remote": SettingSpec(OBJECT),
        "remote.defaultEnvironmentId": SettingSpec(STRING),
        "remoteControlAtStartup": SettingSpec(
            _NULLABLE_BOOLEAN, trusted_values=(True,), restriction=Restriction((False,), scopes=REPOSITORY_SCOPES)
        ),
        "sshConfigs": SettingSpec(build_list_type(_SSH_CONFIG), OUTSIDE_REPOSITORY),
        "sshHostAllowlist": SettingSpec(STRING_LIST, MANAGED_ONLY, is_lenient=True),
        "sshHostCommands": SettingSpec(build_list_type(OBJECT), OUTSIDE_REPOSITORY, is_lenient=True),
        # Authentication and providers
        "allowedAdminConsoleOrgUUIDs": SettingSpec(build_union_type(STRING, STRING_LIST), MANAGED_ONLY),
        "allowedProviders": SettingSpec(STRING_LIST, MANAGED_ONLY, is_lenient=True),
        "allowNestedModelAccessUnderForceLogin": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "apiKeyHelper": SettingSpec(STRING),
        "awsAuthRefresh": SettingSpec(STRING),
        "awsCredentialExport": SettingSpec(STRING),
        "customHeadersHelper": SettingSpec(STRING, OUTSIDE_REPOSITORY),
        "enforceAnthropicSignIn": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        "forceLoginGatewayUrl": SettingSpec(STRING, USER_OR_MANAGED, is_lenient=True),
        "forceLoginMethod": SettingSpec(build_choice_type("claudeai", "console", "gateway"), is_lenient=True),
        "forceLoginOrgUUID": SettingSpec(build_union_type(STRING, STRING_LIST)),
        "gatewayInternalNetworks": SettingSpec(STRING_LIST, MANAGED_ONLY, is_lenient=True),
        "gcpAuthRefresh": SettingSpec(STRING),
        "inferenceIdpOidc": SettingSpec(OBJECT, MANAGED_ONLY, is_lenient=True),
        "otelHeadersHelper": SettingSpec(STRING),
        # Updates and versioning
        "autoUpdatesChannel": SettingSpec(build_choice_type("latest", "stable", "rc")),
        "minimumVersion": SettingSpec(STRING),
        "requiredMaximumVersion": SettingSpec(STRING, MANAGED_ONLY),
        "requiredMinimumVersion": SettingSpec(STRING, MANAGED_ONLY),
        # Tools of the desktop app
        "allowMobileSimulatorToolsOutsideSandbox": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        "browserExternalPageTools": SettingSpec(STRING, MANAGED_ONLY, is_lenient=True),
        "disableBrowserExternalNavigation": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        "disableMobileSimulatorTools": SettingSpec(BOOLEAN, MANAGED_ONLY, is_lenient=True),
        # Privacy and telemetry
        "attributionProject": SettingSpec(STRING),
        "attributionProjectPolicy": SettingSpec(build_record_type(default=STRING), MANAGED_ONLY, is_lenient=True),
        "cleanupPeriodDays": SettingSpec(build_integer_type(1)),
        "desktopSessionCleanupPeriodDays": SettingSpec(build_integer_type(0), OUTSIDE_REPOSITORY),
        "feedbackDrafts": SettingSpec(extend_type(build_choice_type("notify", "quiet", "off"), NULL)),
        "feedbackSurveyRate": SettingSpec(_PROBABILITY),
        "skipWebFetchPreflight": SettingSpec(_NULLABLE_BOOLEAN),
        # Managed settings
        "disableSideloadFlags": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "disableWindowsBashCommandSplit": SettingSpec(_NULLABLE_BOOLEAN, MANAGED_ONLY),
        "forceRemoteSettingsRefresh": SettingSpec(BOOLEAN, MANAGED_ONLY),
        "managedSourcesBehavior": SettingSpec(build_choice_type("first-wins", "merge"), MANAGED_ONLY),
        "parentSettingsBehavior": SettingSpec(build_choice_type("first-wins", "merge"), MANAGED_ONLY),
        "policyHelper": SettingSpec(
            build_record_type(
                {"path": STRING}, timeoutMs=build_integer_type(1000), refreshIntervalMs=build_integer_type(0)
            ),
            MANAGED_ONLY,
            is_lenient=True,
        ),
        "wslInheritsWindowsSettings": SettingSpec(BOOLEAN, MANAGED_ONLY),
        # Read from .claude.json, and never from a settings file
        "autoConnectIde": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "autoInstallIdeExtension": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "claudeInChromeDefaultEnabled": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "copyFullResponse": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "copyOnSelect": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "defaultToAgentsView": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "diffTool": SettingSpec(build_choice_type("auto", "terminal"), STATE_FILE_ONLY, is_lenient=True),
        "externalEditorContext": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "leftArrowOpensAgents": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "prStatusFooterEnabled": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
        "showNotificationPreviews": SettingSpec(BOOLEAN, STATE_FILE_ONLY, is_lenient=True),
    }
)
"""The specification of each key, by its dotted name. The contents of `hooks` are validated separately."""
