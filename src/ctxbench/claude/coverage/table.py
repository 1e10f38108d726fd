"""The coverage table: how far each entry in Claude Code's references is modelled.

An entry is in exactly one of `GAPS`, `RECORDED`, `UNRECORDED` and `NO_EFFECT`, or takes the default of its own table:
see `classification`. `python -m tools.sweep` compares the result with the documentation.
"""

from ctxbench.claude.config.settings_keys import SETTING_SPECS
from ctxbench.claude.coverage.entries import ALL_TOPICS, EntryKind, Gap, Topic, Trigger
from ctxbench.claude.tools import COMMAND_TOOLS, EDITING_TOOLS, TEXT_EDITING_TOOLS

# The entries that have a detector of their own. Paths are relative to the user's configuration directory.
MODS = "modules in a plugin's hooks/hooks.json"
REMOTE_SETTINGS_FILE = "remote-settings.json"
STATE_FILE_VARIABLES = "env in ~/.claude.json"
SYNCED_PLUGINS_DIRECTORY = "plugins/synced/"
SYNCED_SKILLS_DIRECTORY = "skills/synced/"
WSL_POLICY_KEY = "wslInheritsWindowsSettings"

_FILE, _FLAG, _SETTING, _VARIABLE = EntryKind.FILE, EntryKind.FLAG, EntryKind.SETTING, EntryKind.VARIABLE
_PERMISSIONS = (Topic.PERMISSIONS,)
_PLUGIN_TOPICS = (Topic.HOOKS, Topic.SKILLS, Topic.SUBAGENTS, Topic.MCP)
_MOD_TOPICS = tuple(topic for topic in Topic if topic is not Topic.SETTINGS)
_CONNECTOR_TOOLS = "mcp__claude_ai_*"

RECORDED: frozendict[EntryKind, dict[str, str]] = frozendict(
    {
        EntryKind.VARIABLE: {
            "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS": "coverage:built-in-agents-off-by-variable",
            "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD": "context:add-dir-with-variable",
            "CLAUDE_CODE_DISABLE_ATTACHMENTS": "switches:switches-in-the-shell",
            "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "agents-tools:agent-memory-off-by-variable",
            "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "coverage:bundled-skills-off-by-variable",
            "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "context:disable-claude-mds-variable",
            "CLAUDE_CODE_DISABLE_CRON": "switches:tools-removed-by-settings",
            "CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS": "coverage:explore-and-plan-off-by-variable",
            "CLAUDE_CODE_DISABLE_FILE_MENTIONS": "switches:switches-in-user-settings",
            "CLAUDE_CODE_DISABLE_POLICY_SKILLS": "switches:tools-removed-by-settings",
            "CLAUDE_CODE_DISABLE_WEB_FETCH": "switches:switch-cannot-be-undone",
            "CLAUDE_CODE_DISABLE_WORKFLOWS": "workflows:workflow-disabled-by-variable",
            "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH": "agents:agent-depth-limit-removes-agent-tool",
            "CLAUDE_CODE_PLUGIN_CACHE_DIR": "coverage:plugins-in-another-directory",
            "CLAUDE_CODE_PLUGIN_DIRS": "switches:switches-in-user-settings",
            "CLAUDE_CODE_PROJECT_DIR_NAME": "coverage:auto-memory-in-a-named-directory",
            "CLAUDE_CODE_RESTRICTED": "switches:restricted-variable",
            "CLAUDE_CODE_SAFE_MODE": "switches:safe-mode-variable",
            "CLAUDE_CODE_SIMPLE": "switches:simple-variable",
            "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB": "switches:scrub-overrides-bypass",
            "CLAUDE_CONFIG_DIR": "coverage:auto-memory-in-a-named-directory",
        },
        EntryKind.SETTING: {
            "allowManagedHooksOnly": "hooks:hook-managed-only",
            "allowManagedMcpServersOnly": "mcp-servers:mcp-managed-only-without-allowlist",
            "allowManagedPermissionRulesOnly": "coverage:only-managed-rules-apply",
            "allowedMcpServers": "mcp-servers:mcp-empty-allowlist",
            "autoMemoryDirectory": "coverage:auto-memory-in-another-directory",
            "autoMemoryEnabled": "context:memory-turned-off",
            "blockedMarketplaces": "plugins-marketplaces:blocked-marketplaces",
            "claudeMd": "context:launch-order-of-all-scopes",
            "claudeMdExcludes": "context:agents-md-excluded-claude-md-does-not-suppress",
            "deniedMcpServers": "mcp-servers:mcp-untrusted-project-lists",
            "disableAllHooks": "hooks:hook-disable-all-spares-managed",
            "disableAutoMode": "agents-modes:agent-auto-mode-disabled",
            "disableBundledSkills": "coverage:bundled-skills-off-by-setting",
            "disableWorkflows": "workflows:workflow-disabled-by-setting",
            "disabledMcpjsonServers": "mcp-servers:mcp-rejection-lists",
            "enableWorkflows": "switches:switch-cannot-be-undone",
            "enabledPlugins": "plugins-marketplaces:declared-directory-marketplace",
            "env": "coverage:variables-in-settings",
            "extraKnownMarketplaces": "plugins-marketplaces:declared-directory-marketplace",
            "hooks": "hooks:hook-matcher-task-alias",
            "managedMcpServers": "mcp-managed-lists:provided-servers-denied-in-user-settings",
            "permissions": "context:deny-read-blocks-import",
            "permissions.additionalDirectories": "skills:skill-additional-directories-setting-loads-none",
            "permissions.allow": "permissions-shell:export-in-the-first-command",
            "permissions.ask": "skills:skill-allowed-tools-lose-to-deny-and-ask",
            "permissions.blockReadsOutsideWorkingDirectories": "switches:read-block-exceptions",
            "permissions.blockWritesOutsideWorkingDirectories": "switches:tools-removed-by-settings",
            "permissions.defaultMode": "permissions:bypass-disabled",
            "permissions.deny": "context:deny-read-blocks-import",
            "permissions.denyInsteadOfPrompting": "switches:deny-instead-of-prompting",
            "permissions.disableBypassPermissionsMode": "permissions:bypass-disabled",
            "pluginConfigs": "context:agents-md-mode-claude-md",
            "sandbox": "sandbox:sandbox-in-dont-ask-mode",
            "sandbox.allowUnsandboxedCommands": "sandbox:sandbox-user-strict-mode",
            "sandbox.autoAllowBashIfSandboxed": "sandbox:sandbox-in-dont-ask-mode",
            "sandbox.enabled": "sandbox:sandbox-in-dont-ask-mode",
            "sandbox.excludedCommands": "sandbox:sandbox-in-dont-ask-mode",
            "sandbox.socatPath": "sandbox:sandbox-relative-dependency-path",
            "skillOverrides": "skills:skill-overrides-use-directory-name",
            "strictKnownMarketplaces": "plugins-marketplaces:strict-known-marketplaces",
            "strictPluginOnlyCustomization": "agents-names:agent-plugin-only-policy",
            "useAutoModeDuringPlan": "hooks-decisions:script-allow-in-plan",
        },
        EntryKind.HOOK_EVENT: {
            "SessionStart": "hooks:hook-plugin-copy-runs-separately",
            "InstructionsLoaded": "hooks-selection:hook-skill-events-and-faults",
            "UserPromptExpansion": "hooks-selection:hook-plugin-names-and-managed-repeats",
            "UserPromptSubmit": "hooks:hook-turn-events-ignore-matchers",
            "PreToolUse": "hooks:hook-matcher-task-alias",
            "PermissionRequest": "hooks:hook-events-for-success-prompt-failure",
            "PreSkillShellCommand": "hooks-events:skill-shell-command-hooks",
            "SubagentStart": "hooks-selection:hook-plugin-names-and-managed-repeats",
            "SubagentStop": "hooks-events:stop-context-continues-the-turn",
            "PostToolUse": "hooks-events:malformed-model-switch-hook-is-dropped-alone",
            "PostToolUseFailure": "hooks:hook-events-for-success-prompt-failure",
            "PostToolBatch": "hooks-selection:hook-events-by-outcome",
            "MessageDisplay": "hooks-selection:hook-events-by-outcome",
            "Stop": "hooks:hook-turn-events-ignore-matchers",
            "PreCompact": "hooks-events:pre-compact-hook-cancels-the-compaction",
            "PostCompact": "hooks:hook-session-start-and-compaction",
        },
        EntryKind.FLAG: {
            "--add-dir": "mcp-servers:mcp-added-directory",
            "--agent": "agents-main:main-agent-from-plugin",
            "--agents": "agents-main:main-agent-under-bare",
            "--allowedTools": "permissions:cli-rule-lists",
            "--bare": "mcp-servers:mcp-managed-file-under-bare",
            "--dangerously-skip-permissions": "switches:scrub-overrides-bypass",
            "--disable-slash-commands": "coverage:slash-commands-off-by-flag",
            "--disallowedTools": "permissions:cli-rule-lists",
            "--mcp-config": "mcp-servers:mcp-denied-definition-and-the-next",
            "--permission-mode": "permissions-typed-star:a-typed-star-before-the-prefix-mark",
            "--plugin-dir": "agents-main:main-agent-from-plugin",
            "--restricted": "switches:restricted-flag",
            "--safe-mode": "mcp-servers:mcp-managed-file-under-safe-mode",
            "--setting-sources": "skills-precedence:home-is-never-a-project",
            "--settings": "mcp-servers:mcp-variables-from-settings",
            "--strict-mcp-config": "mcp-servers:mcp-agents-flag-under-strict-config",
            "--tools": "workflows:workflow-without-tool",
        },
        EntryKind.TOOL: {
            "Agent": "coverage:explore-and-plan-off-by-variable",
            "Bash": "context:bash-pipe-character-anywhere",
            "CronCreate": "coverage:session-tools",
            "CronList": "coverage:session-tools",
            "Edit": "context:trigger-failed-edit",
            "ListAgents": "coverage:session-tools",
            "Monitor": "hooks-selection:hook-plugin-merges-its-repeats",
            "NotebookEdit": "skills-activation:nested-links-ignores-and-overrides",
            "Read": "context:trigger-writing-a-context-file",
            "ReportFindings": "coverage:session-tools",
            "Skill": "coverage:plugins-in-another-directory",
            "ToolSearch": "coverage:session-tools",
            "WebFetch": "skills-as-written:skill-grants-that-match-nothing",
            "WebSearch": "hooks-inputs:script-input-is-checked-again",
            "Write": "context:trigger-writing-a-context-file",
            "Glob": "context:trigger-grep-and-glob-tools",
            "Grep": "context:trigger-grep-and-glob-tools",
        },
        EntryKind.FILE: {
            "CLAUDE.md": "context:trigger-failed-edit",
            "rules/*.md": "context:frontmatter-empty-paths",
            "settings.json": "coverage:bundled-skills-off-by-setting",
            "settings.local.json": "permissions:default-mode-highest-source-wins",
            ".mcp.json": "mcp-servers:mcp-rejection-lists",
            "skills/<name>/SKILL.md": "skills:skill-shadows-command",
            "commands/*.md": "skills:skill-shadows-command",
            "agents/*.md": "agents-tools:agent-memory-tools-and-directories",
            "workflows/*.js": "workflows:workflow-files",
            "~/.claude.json": "context:import-external-in-nested-file",
            "projects/<project>/memory/": "coverage:auto-memory-in-a-named-directory",
        },
    }
)
"""The modelled entries, each with a case in `tests/conformance/cases` as `FILE:NAME`."""

UNRECORDED: frozendict[EntryKind, tuple[str, ...]] = frozendict(
    {
        EntryKind.VARIABLE: (
            "ANTHROPIC_DEFAULT_HAIKU_MODEL",
            "ANTHROPIC_DEFAULT_OPUS_MODEL",
            "ANTHROPIC_DEFAULT_SONNET_MODEL",
            "ANTHROPIC_MODEL",
            "CLAUDE_CODE_DISABLE_1M_CONTEXT",
            "CLAUDE_CODE_SUBAGENT_MODEL",
            "SLASH_COMMAND_TOOL_CHAR_BUDGET",
        ),
        EntryKind.SETTING: (
            "agent",
            "autoMode",
            "autoMode.classifyAllShell",
            "disableSkillShellExecution",
            "enableAllProjectMcpServers",
            "enabledMcpjsonServers",
            "managedSourcesBehavior",
            "model",
            "outputStyle",
            "permissions.disableAutoMode",
            "sandbox.bwrapPath",
            "sandbox.failIfUnavailable",
            "sandbox.network.allowManagedDomainsOnly",
            "skillListingBudgetFraction",
            "skillListingMaxDescChars",
            "skipDangerousModePermissionPrompt",
            "sandbox.network",
            "sandbox.filesystem",
            "strictPluginOnlyCustomization.agents",
            "strictPluginOnlyCustomization.hooks",
            "strictPluginOnlyCustomization.mcp",
            "strictPluginOnlyCustomization.skills",
        ),
        EntryKind.FLAG: ("--print",),
        EntryKind.FILE: ("agent-memory/<name>/", "output-styles/*.md"),
    }
)
"""The modelled entries on which the comparison with no recorded case depends."""

_MODELLED_KEYS = (*RECORDED[_SETTING], *UNRECORDED[_SETTING])
_SANDBOX_REACH_KEYS = tuple(key for key in SETTING_SPECS if key.startswith("sandbox.") and key not in _MODELLED_KEYS)

GAPS = (
    # Files
    Gap(_FILE, (REMOTE_SETTINGS_FILE,), "replace the managed settings with your organization's", ALL_TOPICS),
    Gap(_FILE, (MODS,), "rewrite prompts, tool calls and permission decisions", _MOD_TOPICS),
    Gap(_FILE, (STATE_FILE_VARIABLES,), "set variables, as env in settings does", (Topic.MCP, Topic.SETTINGS)),
    Gap(_FILE, (SYNCED_SKILLS_DIRECTORY,), "add skills from your claude.ai account", (Topic.SKILLS,)),
    Gap(_FILE, (SYNCED_PLUGINS_DIRECTORY,), "add plugins from your claude.ai account", _PLUGIN_TOPICS),
    Gap(_FILE, ("policy-limits.json",), "turn off features for your organization"),
    Gap(_FILE, ("remote-settings-consent.json",), "approve server-managed settings"),
    Gap(_FILE, ("dev-mods/<session>/",), "add a mod to the session that wrote it"),
    Gap(_FILE, (".worktreeinclude",), "copy ignored instruction files into a new worktree"),
    # Settings
    Gap(_SETTING, ("policyHelper",), "replace the managed settings with a program's output", ALL_TOPICS),
    Gap(
        _SETTING,
        ("policyHelper.path", "policyHelper.refreshIntervalMs", "policyHelper.timeoutMs"),
        "configure that program",
    ),
    Gap(_SETTING, (WSL_POLICY_KEY,), "apply the managed settings of Windows in WSL", ALL_TOPICS),
    Gap(_SETTING, ("appendPlugins", "prependPlugins"), "run your organization's mods", _MOD_TOPICS),
    Gap(
        _SETTING, ("additionalMarketplaces", "disableCommandPluginSources"), "change which plugins load", _PLUGIN_TOPICS
    ),
    Gap(_SETTING, ("allowedMarketplaces",), "block the plugins of other marketplaces", _PLUGIN_TOPICS, Trigger.SET),
    Gap(
        _SETTING,
        ("disableSideloadFlags",),
        "reject the flags that add plugins, subagents or MCP servers",
        ALL_TOPICS,
        Trigger.SIDELOADING,
    ),
    Gap(
        _SETTING, ("allowedHttpHookUrls", "httpHookAllowedEnvVars"), "restrict http hooks", (Topic.HOOKS,), Trigger.SET
    ),
    Gap(_SETTING, ("availableModels", "deniedModels"), "change the model of a subagent", (Topic.SUBAGENTS,)),
    Gap(
        _SETTING,
        ("plansDirectory",),
        "move the plan files, which need no approval",
        _PERMISSIONS,
        tools=TEXT_EDITING_TOOLS,
        subject_pattern=r"(?i)plan.*\.md$",
    ),
    Gap(
        _SETTING,
        ("isolatePeerMachines",),
        "make a message to another machine ask",
        _PERMISSIONS,
        tools=("SendMessage",),
    ),
    Gap(
        _SETTING,
        ("worktree.baseRef", "worktree.sparsePaths", "worktree.symlinkDirectories"),
        "change which files a worktree has",
        (Topic.SIMULATION,),
        tools=("Agent", "EnterWorktree"),
    ),
    Gap(
        _SETTING,
        ("allowAllClaudeAiMcps", "disableClaudeAiConnectors"),
        "add or remove claude.ai connectors",
        _PERMISSIONS,
        tools=(_CONNECTOR_TOOLS,),
    ),
    Gap(
        _SETTING,
        ("autoMode.allow", "autoMode.environment", "autoMode.hard_deny", "autoMode.soft_deny"),
        "steer the classifier, whose decision is never predicted",
    ),
    Gap(_SETTING, _SANDBOX_REACH_KEYS, "change what a command reaches inside the sandbox, which is not predicted"),
    Gap(_SETTING, ("disableArtifact", "enableArtifact"), "remove a tool whose availability is not predicted"),
    Gap(
        _SETTING,
        ("disableDirectMcpSkills", "syncClaudeAiPlugins", "syncClaudeAiSkills"),
        "turn off skills and plugins that are not listed anyway",
    ),
    Gap(
        _SETTING,
        ("allowClaudeInChromeWithManagedMcp", "autoConnectIde", "claudeInChromeDefaultEnabled"),
        "add the MCP server of a browser or an IDE",
    ),
    Gap(
        _SETTING,
        ("allowedChannelPlugins", "channelsEnabled", "crossSessionInbound"),
        "let messages from elsewhere into a session",
    ),
    Gap(
        _SETTING,
        ("forceRemoteSettingsRefresh", "requiredMaximumVersion", "requiredMinimumVersion"),
        "stop Claude Code from starting",
    ),
    Gap(
        _SETTING,
        (
            "allowMobileSimulatorToolsOutsideSandbox",
            "browserExternalPageTools",
            "desktopMcpServersListScope",
            "disableBrowserExternalNavigation",
            "disableMobileSimulatorTools",
            "parentSettingsBehavior",
        ),
        "change tools or policy in the desktop app or an SDK host",
    ),
    Gap(_SETTING, ("worktree", "worktree.bgIsolation"), "change whether a background session works in a worktree"),
    # Variables
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_EXPERIMENTAL_CODE_MODE",),
        "change how tools are offered and called",
        (Topic.PERMISSIONS, Topic.HOOKS, Topic.SUBAGENTS, Topic.MCP),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_AUTOMOUNT_ROOTS",),
        "skip directories above the working directory",
        (Topic.INSTRUCTIONS, Topic.SKILLS, Topic.SUBAGENTS),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_PLUGIN_SEED_DIR", "CLAUDE_CODE_SYNC_PLUGIN_INSTALL"),
        "load plugins that are not installed",
        _PLUGIN_TOPICS,
    ),
    Gap(_VARIABLE, ("CLAUDE_CODE_SYNC_SKILLS",), "add skills from your claude.ai account", (Topic.SKILLS,)),
    Gap(_VARIABLE, ("CLAUDE_CODE_DISABLE_SHIP", "DISABLE_DOCTOR_COMMAND"), "remove a bundled skill", (Topic.SKILLS,)),
    Gap(_VARIABLE, ("CLAUDE_CODE_MAX_CONTEXT_TOKENS",), "change the budget of the skill listing", (Topic.SKILLS,)),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_DISABLE_BACKGROUND_TASKS", "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"),
        "change how subagents start and which tools they get",
        (Topic.SUBAGENTS,),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_FORK_SUBAGENT",),
        "turn off forks of the conversation",
        (Topic.SUBAGENTS,),
        Trigger.DISABLED,
    ),
    Gap(_VARIABLE, ("CLAUDE_CODE_SUBAGENT_MODEL_FORCE",), "change the model of a subagent", (Topic.SUBAGENTS,)),
    Gap(
        _VARIABLE, ("CLAUDE_CODE_SHELL_PREFIX",), "wrap the commands of hooks and MCP servers", (Topic.HOOKS, Topic.MCP)
    ),
    Gap(_VARIABLE, ("CLAUDE_CODE_MCP_ALLOWLIST_ENV",), "withhold variables from MCP servers", (Topic.MCP,)),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_DISABLE_PERMISSION_PROMPT_NOTIFY_HOOKS",
            "CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS",
            "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP",
        ),
        "change when or for how long a hook runs",
        (Topic.HOOKS,),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST",),
        "make Claude Code ignore provider settings",
        (Topic.SETTINGS,),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR",),
        "undo a cd after its command",
        (Topic.SIMULATION,),
        tools=COMMAND_TOOLS,
        subject_pattern=r"\b(cd|pushd)\b",
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS",
            "CLAUDE_CODE_MAX_TURNS",
            "CLAUDE_CODE_MAX_WEB_SEARCHES_PER_SESSION",
            "CLAUDE_CODE_SCRIPT_CAPS",
            "DISABLE_COMPACT",
        ),
        "refuse a later step of a session",
        (Topic.SIMULATION,),
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_DISABLE_DANGEROUS_RM_TIMEOUT",
            "CLAUDE_CODE_DISABLE_INLINE_SHELL_RM_PROMPT",
            "CLAUDE_CODE_DISABLE_MOUNTED_DRIVE_RM_PROMPT",
            "CLAUDE_CODE_DISABLE_POWERSHELL_CMD_RM_DENY",
            "CLAUDE_CODE_DISABLE_SUBSTITUTION_RM_PROMPT",
            "CLAUDE_CODE_EVEN_MORE_DANGEROUSLY_SKIP_PERMISSIONS",
        ),
        "turn off a check on dangerous removals",
        _PERMISSIONS,
        tools=COMMAND_TOOLS,
        subject_pattern=r"\b(rm|rmdir|rd|del|erase)\b",
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_STRICT_INLINE_SHELL_RM_PROMPT",),
        "make more inline shell scripts ask",
        _PERMISSIONS,
        tools=COMMAND_TOOLS,
        subject_pattern=r"sh\s+-",
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_PERFORCE_MODE",),
        "refuse edits of read-only files",
        _PERMISSIONS,
        tools=EDITING_TOOLS,
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_TMPDIR",),
        "move the scratchpad, which needs no approval",
        _PERMISSIONS,
        tools=("*",),
        subject_pattern=r"/claude(-\d+)?/",
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_USE_ANTHROPIC_AWS",
            "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD",
            "CLAUDE_CODE_USE_BEDROCK",
            "CLAUDE_CODE_USE_FOUNDRY",
            "CLAUDE_CODE_USE_MANTLE",
            "CLAUDE_CODE_USE_VERTEX",
        ),
        "remove web search, which some providers lack",
        _PERMISSIONS,
        tools=("WebSearch",),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "ENABLE_TOOL_SEARCH"),
        "turn tool search on or off",
        _PERMISSIONS,
        Trigger.SET,
        tools=("ToolSearch",),
    ),
    Gap(
        _VARIABLE,
        ("ENABLE_CLAUDEAI_MCP_SERVERS",),
        "remove claude.ai connectors",
        _PERMISSIONS,
        Trigger.DISABLED,
        tools=(_CONNECTOR_TOOLS,),
    ),
    Gap(
        _VARIABLE,
        ("CLAUDE_CODE_AUTO_CONNECT_IDE", "CLAUDE_CODE_ENABLE_CFC"),
        "add the MCP server of a browser or an IDE",
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_DISABLE_ARTIFACT",
            "CLAUDE_CODE_ENABLE_TASKS",
            "CLAUDE_CODE_ENABLE_TODO_TOOLS",
            "CLAUDE_CODE_EXPERIMENTAL_MCP_EVENTS",
            "CLAUDE_CODE_USE_POWERSHELL_TOOL",
        ),
        "add or remove a tool whose availability is not predicted",
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_CODE_DISABLE_FEATURE_FLAGS",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "DISABLE_GROWTHBOOK",
            "DISABLE_TELEMETRY",
            "DO_NOT_TRACK",
        ),
        "turn off the features that a server switches on, which no recorded case has",
    ),
    Gap(
        _VARIABLE,
        (
            "CLAUDE_AGENT_SDK_MCP_NO_PREFIX",
            "CLAUDE_CODE_DISABLE_DEFERRED_TOOL_RESUME",
            "CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL",
        ),
        "change tools in an SDK host or a resumed session",
    ),
    # Flags, which ctxbench rejects
    Gap(
        _FLAG,
        (
            "--append-subagent-system-prompt",
            "--append-subagent-system-prompt-file",
            "--append-system-prompt",
            "--append-system-prompt-file",
            "--exclude-dynamic-system-prompt-sections",
            "--system-prompt",
            "--system-prompt-file",
            "--system-prompt-snapshot",
        ),
        "change the system prompt",
    ),
    Gap(
        _FLAG,
        ("--allow-dangerously-skip-permissions", "--permission-prompt-tool", "--permission-prompts"),
        "change how prompts are answered",
    ),
    Gap(
        _FLAG,
        (
            "--channels",
            "--chrome",
            "--dangerously-load-development-channels",
            "--ide",
            "--json-schema",
            "--no-chrome",
            "--plugin-url",
        ),
        "add or remove tools, MCP servers or plugins",
    ),
    Gap(_FLAG, ("--init", "--init-only", "--maintenance"), "run Setup hooks"),
    Gap(_FLAG, ("--max-budget-usd", "--max-turns", "--model"), "end a session early or change its context window"),
    Gap(
        _FLAG,
        (
            "--bg",
            "--cloud",
            "--continue",
            "--desktop",
            "--environment",
            "--fork-session",
            "--from-pr",
            "--ref",
            "--remote",
            "--resume",
            "--teleport",
            "--worktree",
        ),
        "start from another conversation, directory or machine",
    ),
)
"""The entries that are not modelled, apart from the tools whose availability is `CONDITIONAL`."""

NO_EFFECT: frozendict[EntryKind, str] = frozendict(
    {
        EntryKind.SETTING: """
            permissionExplainerEnabled taskOutputMaxChars teammateDefaultModel
        """,
        EntryKind.VARIABLE: """
            ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_AWS_API_KEY ANTHROPIC_AWS_BASE_URL
            ANTHROPIC_AWS_WORKSPACE_ID ANTHROPIC_BASE_URL ANTHROPIC_BEDROCK_BASE_URL ANTHROPIC_BEDROCK_MANTLE_BASE_URL
            ANTHROPIC_BEDROCK_REGION_PREFIX ANTHROPIC_BEDROCK_SERVICE_TIER ANTHROPIC_BETAS ANTHROPIC_CONFIG_DIR
            ANTHROPIC_CUSTOM_HEADERS ANTHROPIC_CUSTOM_MODEL_OPTION ANTHROPIC_CUSTOM_MODEL_OPTION_DESCRIPTION
            ANTHROPIC_CUSTOM_MODEL_OPTION_NAME ANTHROPIC_CUSTOM_MODEL_OPTION_SUPPORTED_CAPABILITIES
            ANTHROPIC_DEFAULT_FABLE_MODEL ANTHROPIC_DEFAULT_FABLE_MODEL_DESCRIPTION ANTHROPIC_DEFAULT_FABLE_MODEL_NAME
            ANTHROPIC_DEFAULT_FABLE_MODEL_SUPPORTED_CAPABILITIES ANTHROPIC_DEFAULT_HAIKU_MODEL_DESCRIPTION
            ANTHROPIC_DEFAULT_HAIKU_MODEL_NAME ANTHROPIC_DEFAULT_HAIKU_MODEL_SUPPORTED_CAPABILITIES
            ANTHROPIC_DEFAULT_MODEL ANTHROPIC_DEFAULT_OPUS_MODEL_DESCRIPTION ANTHROPIC_DEFAULT_OPUS_MODEL_NAME
            ANTHROPIC_DEFAULT_OPUS_MODEL_SUPPORTED_CAPABILITIES ANTHROPIC_DEFAULT_SONNET_MODEL_DESCRIPTION
            ANTHROPIC_DEFAULT_SONNET_MODEL_NAME ANTHROPIC_DEFAULT_SONNET_MODEL_SUPPORTED_CAPABILITIES
            ANTHROPIC_FEDERATION_RULE_ID ANTHROPIC_FOUNDRY_API_KEY ANTHROPIC_FOUNDRY_AUTH_TOKEN
            ANTHROPIC_FOUNDRY_BASE_URL ANTHROPIC_FOUNDRY_RESOURCE ANTHROPIC_GOOGLE_CLOUD_BASE_URL
            ANTHROPIC_GOOGLE_CLOUD_LOCATION ANTHROPIC_GOOGLE_CLOUD_PROJECT ANTHROPIC_GOOGLE_CLOUD_WORKSPACE_ID
            ANTHROPIC_ORGANIZATION_ID ANTHROPIC_PROFILE ANTHROPIC_SMALL_FAST_MODEL ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION
            ANTHROPIC_VERTEX_BASE_URL ANTHROPIC_VERTEX_PROJECT_ID ANTHROPIC_WORKSPACE_ID API_FORCE_IDLE_TIMEOUT
            API_TIMEOUT_MS AWS_BEARER_TOKEN_BEDROCK BASH_DEFAULT_TIMEOUT_MS BASH_MAX_OUTPUT_LENGTH BASH_MAX_TIMEOUT_MS
            BETA_TRACING_ENDPOINT CCR_FORCE_BUNDLE CLAUDECODE CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS
            CLAUDE_AUTOCOMPACT_PCT_OVERRIDE CLAUDE_AUTO_BACKGROUND_TASKS CLAUDE_AX_ANNOUNCEMENT_HOLD_MS
            CLAUDE_AX_PREPARK_MS CLAUDE_AX_SCREEN_READER CLAUDE_AX_STARTUP_QUIET_MS CLAUDE_BYTE_STREAM_IDLE_TIMEOUT_MS
            CLAUDE_CLIENT_PRESENCE_FILE CLAUDE_CODE_ACCESSIBILITY CLAUDE_CODE_ALT_SCREEN_FULL_REPAINT
            CLAUDE_CODE_ALWAYS_ENABLE_EFFORT CLAUDE_CODE_API_KEY_HELPER_TTL_MS CLAUDE_CODE_ARTIFACT_AUTO_OPEN
            CLAUDE_CODE_ARTIFACT_COMMENTS CLAUDE_CODE_ARTIFACT_COMMENTS_AUTOREACT CLAUDE_CODE_ARTIFACT_PUBLISH_EDITS
            CLAUDE_CODE_ATTRIBUTION_HEADER CLAUDE_CODE_ATTRIBUTION_PROJECT CLAUDE_CODE_AUTO_BACKGROUND_TIMEOUT_MS
            CLAUDE_CODE_AUTO_BACKGROUND_WORKER_CHECKIN_SECONDS CLAUDE_CODE_AUTO_COMPACT_WINDOW
            CLAUDE_CODE_AUTO_MODE_MODEL CLAUDE_CODE_AUTO_MODE_SERVER CLAUDE_CODE_AWS_CHAIN_RESOLVE_TIMEOUT_MS
            CLAUDE_CODE_BASH_EDIT_DIFF CLAUDE_CODE_BG_TASKS_REPORT_RUNNING CLAUDE_CODE_BRIDGE_SESSION_ID
            CLAUDE_CODE_BS_AS_CTRL_BACKSPACE CLAUDE_CODE_CERT_STORE CLAUDE_CODE_CHILD_SESSION CLAUDE_CODE_CLIENT_CERT
            CLAUDE_CODE_CLIENT_KEY CLAUDE_CODE_CLIENT_KEY_PASSPHRASE CLAUDE_CODE_CONFIG_LOCK_WAIT_MS
            CLAUDE_CODE_CONNECT_TIMEOUT_MS CLAUDE_CODE_CUSTOM_HEADERS_HELPER_TTL_MS CLAUDE_CODE_DEBUG_LOGS_DIR
            CLAUDE_CODE_DEBUG_LOG_LEVEL CLAUDE_CODE_DIM_BEHIND_DIALOGS CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING
            CLAUDE_CODE_DISABLE_ADVISOR_TOOL CLAUDE_CODE_DISABLE_AGENT_PROGRESS_SUMMARIES CLAUDE_CODE_DISABLE_AGENT_VIEW
            CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN CLAUDE_CODE_DISABLE_AUTH_REFRESH_LOCK
            CLAUDE_CODE_DISABLE_BEDROCK_CONTENT_TYPE_DEFAULT CLAUDE_CODE_DISABLE_BEDROCK_CONTENT_TYPE_GUARD
            CLAUDE_CODE_DISABLE_BG_EXIT_HANDOFF CLAUDE_CODE_DISABLE_BG_SHELL_PRESSURE_REAP
            CLAUDE_CODE_DISABLE_BG_STABLE_PATH CLAUDE_CODE_DISABLE_CFC_PROMPT CLAUDE_CODE_DISABLE_EARLY_KEY_GUARD
            CLAUDE_CODE_DISABLE_FAST_MODE CLAUDE_CODE_DISABLE_FEEDBACK_SURVEY CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING
            CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS CLAUDE_CODE_DISABLE_IN_PROCESS_SHELL_READS
            CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP CLAUDE_CODE_DISABLE_LOOPED_CROSS_CERT_DROP
            CLAUDE_CODE_DISABLE_MCP_TASK_BACKGROUND CLAUDE_CODE_DISABLE_MODEL_ACCESS_FALLBACK CLAUDE_CODE_DISABLE_MOUSE
            CLAUDE_CODE_DISABLE_MOUSE_CLICKS CLAUDE_CODE_DISABLE_MTLS_RELOAD_ON_STALE_CONNECTION
            CLAUDE_CODE_DISABLE_NESTED_SESSION_ID CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK
            CLAUDE_CODE_DISABLE_NOTIFICATION_PRESENCE_CHECK CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL
            CLAUDE_CODE_DISABLE_PROXY_SCHEME_REPAIR CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK
            CLAUDE_CODE_DISABLE_REPLAYED_THINKING_PROBE CLAUDE_CODE_DISABLE_RESPONSE_COMPRESSION
            CLAUDE_CODE_DISABLE_SHELL_HEAD_START CLAUDE_CODE_DISABLE_STREAM_DAMAGE_CHECK
            CLAUDE_CODE_DISABLE_STRUCTURED_OUTPUTS CLAUDE_CODE_DISABLE_TERMINAL_TITLE CLAUDE_CODE_DISABLE_THINKING
            CLAUDE_CODE_DISABLE_ULTRAREVIEW_TRUST_CHECK CLAUDE_CODE_DISABLE_ULTRATHINK
            CLAUDE_CODE_DISABLE_UNCHECKED_ACTIONS_ERROR CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT
            CLAUDE_CODE_DISABLE_VIRTUAL_SCROLL CLAUDE_CODE_DISABLE_WINDOWS_SHELL_LAUNCHER CLAUDE_CODE_EFFORT_LEVEL
            CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS CLAUDE_CODE_EMIT_STARTUP_TIMING CLAUDE_CODE_ENABLE_AUTO_MODE
            CLAUDE_CODE_ENABLE_AWAY_SUMMARY CLAUDE_CODE_ENABLE_BACKGROUND_PLUGIN_REFRESH
            CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR CLAUDE_CODE_ENABLE_FEEDBACK_SURVEY_FOR_OTEL
            CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY
            CLAUDE_CODE_ENABLE_OPUS_4_7_FAST_MODE CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION CLAUDE_CODE_ENABLE_SHARE_BUNDLE
            CLAUDE_CODE_ENABLE_TELEMETRY CLAUDE_CODE_EXIT_AFTER_STOP_DELAY CLAUDE_CODE_EXTRA_BODY
            CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS CLAUDE_CODE_FORCE_SESSION_PERSISTENCE
            CLAUDE_CODE_FORCE_STRIKETHROUGH CLAUDE_CODE_FORCE_SYNC_OUTPUT CLAUDE_CODE_FORCE_TERMINAL_IMAGES
            CLAUDE_CODE_FORWARD_SUBAGENT_TEXT CLAUDE_CODE_FULL_SIGN_IN_LINK CLAUDE_CODE_GATEWAY_HINT_HEADERS
            CLAUDE_CODE_GATEWAY_MODEL_DISCOVERY_TIMEOUT_MS CLAUDE_CODE_GIT_BASH_PATH CLAUDE_CODE_GLOB_HIDDEN
            CLAUDE_CODE_GLOB_NO_IGNORE CLAUDE_CODE_GLOB_TIMEOUT_SECONDS CLAUDE_CODE_GOAL_CHECKIN_MINUTES
            CLAUDE_CODE_GOOGLE_CREDENTIAL_HOSTS CLAUDE_CODE_GZIP_REQUEST_BODIES CLAUDE_CODE_HIDE_CWD
            CLAUDE_CODE_IDE_HOST_OVERRIDE CLAUDE_CODE_IDE_SKIP_AUTO_INSTALL CLAUDE_CODE_IDE_SKIP_VALID_CHECK
            CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS CLAUDE_CODE_IMAGE_THUMBNAILS CLAUDE_CODE_LOOP_KEEPALIVE
            CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH CLAUDE_CODE_MAX_OUTPUT_TOKENS CLAUDE_CODE_MAX_RETRIES
            CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY
            CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS CLAUDE_CODE_MCP_STARTUP_WAIT_MS CLAUDE_CODE_MCP_TOOL_DISCOVERY
            CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN
            CLAUDE_CODE_NATIVE_CURSOR CLAUDE_CODE_NEW_INIT CLAUDE_CODE_NEW_PAINTER CLAUDE_CODE_NEW_RENDERER
            CLAUDE_CODE_NEW_VIRTUAL_LIST CLAUDE_CODE_NONBLOCKING_STDOUT CLAUDE_CODE_NONSTREAMING_TIMEOUT_RETRIES
            CLAUDE_CODE_NO_FLICKER CLAUDE_CODE_OAUTH_REFRESH_TOKEN CLAUDE_CODE_OAUTH_SCOPES CLAUDE_CODE_OAUTH_TOKEN
            CLAUDE_CODE_OPUS_4_6_FAST_MODE_OVERRIDE CLAUDE_CODE_OTEL_CONTENT_MAX_LENGTH CLAUDE_CODE_OTEL_DIAG_STDERR
            CLAUDE_CODE_OTEL_FLUSH_TIMEOUT_MS CLAUDE_CODE_OTEL_HEADERS_HELPER_DEBOUNCE_MS
            CLAUDE_CODE_OTEL_SHUTDOWN_TIMEOUT_MS CLAUDE_CODE_OVERLOADED_RETRY_BASE_DELAY_MS
            CLAUDE_CODE_OVERLOADED_RETRY_MAX_DELAY_MS CLAUDE_CODE_PACKAGE_MANAGER_AUTO_UPDATE
            CLAUDE_CODE_PLUGIN_DIR_WATCH CLAUDE_CODE_PLUGIN_GIT_TIMEOUT_MS
            CLAUDE_CODE_PLUGIN_KEEP_MARKETPLACE_ON_FAILURE CLAUDE_CODE_PLUGIN_PREFER_HTTPS
            CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS
            CLAUDE_CODE_PROCESS_WRAPPER CLAUDE_CODE_PROMPT_CACHE_TTL CLAUDE_CODE_PROPAGATE_TRACEPARENT
            CLAUDE_CODE_PROXY_RESOLVES_HOSTS CLAUDE_CODE_REMOTE CLAUDE_CODE_REMOTE_SESSION_ID
            CLAUDE_CODE_RESTORE_CONFIG_FROM_BACKUP CLAUDE_CODE_RESUME_HINT_COMMAND CLAUDE_CODE_RESUME_INTERRUPTED_TURN
            CLAUDE_CODE_RESUME_INTERRUPTED_TURN_MAX_AGE_MS CLAUDE_CODE_RESUME_PROMPT
            CLAUDE_CODE_RESUME_SHOWS_CUT_OFF_CALLS CLAUDE_CODE_RETRY_WATCHDOG CLAUDE_CODE_RETRY_WATCHDOG_MAX_WAIT_MS
            CLAUDE_CODE_RETRY_WATCHDOG_USAGE_LIMIT_RECHECK_MS CLAUDE_CODE_SCROLL_SPEED CLAUDE_CODE_SEND_FEEDBACK
            CLAUDE_CODE_SESSION_ID CLAUDE_CODE_SHELL CLAUDE_CODE_SHOW_HIDDEN_CHARACTERS CLAUDE_CODE_SIMPLE_SYSTEM_PROMPT
            CLAUDE_CODE_SKIP_ANTHROPIC_AWS_AUTH CLAUDE_CODE_SKIP_ANTHROPIC_GOOGLE_CLOUD_AUTH
            CLAUDE_CODE_SKIP_AWS_CRED_CACHE CLAUDE_CODE_SKIP_BEDROCK_AUTH CLAUDE_CODE_SKIP_FAST_MODE_NETWORK_ERRORS
            CLAUDE_CODE_SKIP_FAST_MODE_ORG_CHECK CLAUDE_CODE_SKIP_FOUNDRY_AUTH CLAUDE_CODE_SKIP_MANTLE_AUTH
            CLAUDE_CODE_SKIP_MODEL_ACCESS_MEMORY CLAUDE_CODE_SKIP_PROMPT_HISTORY CLAUDE_CODE_SKIP_VERTEX_AUTH
            CLAUDE_CODE_STARTUP_FAILURE_RESULTS CLAUDE_CODE_SUBAGENT_EFFORT CLAUDE_CODE_SUBAGENT_HISTORY
            CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL CLAUDE_CODE_SYNC_PLUGIN_INSTALL_TIMEOUT_MS
            CLAUDE_CODE_SYNC_SKILLS_INSTALL_TIMEOUT_MS CLAUDE_CODE_SYNC_SKILLS_WAIT_TIMEOUT_MS
            CLAUDE_CODE_SYNTAX_HIGHLIGHT CLAUDE_CODE_TASK_LIST_ID CLAUDE_CODE_TMUX_TRUECOLOR
            CLAUDE_CODE_TOOL_MEMORY_CGROUP_EXCLUDE CLAUDE_CODE_TOOL_MEMORY_LIMIT CLAUDE_CODE_TRANSCRIPT_LOCAL_GC
            CLAUDE_CODE_USER_DIALOG_TIMEOUT_MS CLAUDE_CODE_WARN_DISK_FREE_GIB CLAUDE_CODE_WARN_MEMORY_FREE_GIB
            CLAUDE_CODE_WEBFETCH_CACHE_TTL_MS CLAUDE_CODE_WEBFETCH_DEADLINE_MS CLAUDE_CODE_WEBFETCH_SILENCE_MS
            CLAUDE_CODE_WEB_SEARCH_MODEL CLAUDE_CODE_WEB_SEARCH_REFILLS_PER_HOUR CLAUDE_CODE_WORKER_CHECKIN_SCHEDULE
            CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS CLAUDE_CODE_WORKFLOW_PREFIX_STAGGER_MS
            CLAUDE_CODE_YOU_SHOULD_KNOW_DEBUG CLAUDE_EFFORT CLAUDE_ENABLE_BYTE_WATCHDOG
            CLAUDE_ENABLE_BYTE_WATCHDOG_BEDROCK CLAUDE_ENABLE_STREAM_WATCHDOG CLAUDE_ENV_FILE
            CLAUDE_GATEWAY_KEY_EXCHANGES CLAUDE_JOB_DIR CLAUDE_PID CLAUDE_REMOTE_CONTROL_SESSION_NAME_PREFIX
            CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS CLAUDE_STREAM_IDLE_TIMEOUT_MS CLAUDE_SUBAGENT_BG_SHELL_MAX_MS DEBUG
            DISABLE_AUTOUPDATER DISABLE_AUTO_COMPACT DISABLE_COST_WARNINGS DISABLE_ERROR_REPORTING
            DISABLE_EXTRA_USAGE_COMMAND DISABLE_FEEDBACK_COMMAND DISABLE_INSTALLATION_CHECKS
            DISABLE_INSTALL_GITHUB_APP_COMMAND DISABLE_INTERLEAVED_THINKING DISABLE_LOGIN_COMMAND DISABLE_LOGOUT_COMMAND
            DISABLE_PROMPT_CACHING DISABLE_PROMPT_CACHING_FABLE DISABLE_PROMPT_CACHING_HAIKU DISABLE_PROMPT_CACHING_OPUS
            DISABLE_PROMPT_CACHING_SONNET DISABLE_UPDATES DISABLE_UPGRADE_COMMAND ENABLE_BETA_TRACING_DETAILED
            ENABLE_PROMPT_CACHING_1H ENABLE_PROMPT_CACHING_1H_BEDROCK FORCE_AUTOUPDATE_PLUGINS FORCE_HYPERLINK
            FORCE_PROMPT_CACHING_5M HTTPS_PROXY HTTP_PROXY IS_DEMO MAX_MCP_OUTPUT_TOKENS MAX_STRUCTURED_OUTPUT_RETRIES
            MAX_THINKING_TOKENS MCP_CLIENT_SECRET MCP_CONNECTION_NONBLOCKING MCP_CONNECT_TIMEOUT_MS MCP_DISCOVERY_CACHE
            MCP_DISCOVERY_CACHE_MAX_STALE_S MCP_DISCOVERY_CACHE_STRIKES MCP_DISCOVERY_CACHE_TTL_S
            MCP_OAUTH_CALLBACK_PORT MCP_PROTOCOL_NEGOTIATION MCP_REMOTE_SERVER_CONNECTION_BATCH_SIZE MCP_SDK_GENERATION
            MCP_SERVER_CONNECTION_BATCH_SIZE MCP_TIMEOUT MCP_TOOL_TIMEOUT NO_PROXY OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT
            OTEL_LOG_ASSISTANT_RESPONSES OTEL_LOG_MANAGED_SETTINGS OTEL_LOG_RAW_API_BODIES OTEL_LOG_TOOL_CONTENT
            OTEL_LOG_TOOL_DETAILS OTEL_LOG_USER_PROMPTS OTEL_METRICS_INCLUDE_ACCOUNT_UUID
            OTEL_METRICS_INCLUDE_ENTRYPOINT OTEL_METRICS_INCLUDE_REPOSITORY OTEL_METRICS_INCLUDE_RESOURCE_ATTRIBUTES
            OTEL_METRICS_INCLUDE_SESSION_ID OTEL_METRICS_INCLUDE_VERSION OTEL_RESOURCE_INCLUDE_HOST
            TASK_MAX_OUTPUT_LENGTH USE_BUILTIN_RIPGREP VERTEX_REGION_CLAUDE_3_5_HAIKU VERTEX_REGION_CLAUDE_3_5_SONNET
            VERTEX_REGION_CLAUDE_3_7_SONNET VERTEX_REGION_CLAUDE_4_0_OPUS VERTEX_REGION_CLAUDE_4_0_SONNET
            VERTEX_REGION_CLAUDE_4_1_OPUS VERTEX_REGION_CLAUDE_4_5_OPUS VERTEX_REGION_CLAUDE_4_5_SONNET
            VERTEX_REGION_CLAUDE_4_6_OPUS VERTEX_REGION_CLAUDE_4_6_SONNET VERTEX_REGION_CLAUDE_4_7_OPUS
            VERTEX_REGION_CLAUDE_4_8_OPUS VERTEX_REGION_CLAUDE_5_5_OPUS VERTEX_REGION_CLAUDE_5_5_SONNET
            VERTEX_REGION_CLAUDE_5_6_OPUS VERTEX_REGION_CLAUDE_5_6_SONNET VERTEX_REGION_CLAUDE_5_OPUS
            VERTEX_REGION_CLAUDE_5_SONNET VERTEX_REGION_CLAUDE_FABLE_5 VERTEX_REGION_CLAUDE_FABLE_5_1
            VERTEX_REGION_CLAUDE_FABLE_5_2 VERTEX_REGION_CLAUDE_HAIKU_4_5 VERTEX_REGION_CLAUDE_HAIKU_5_5
        """,
        EntryKind.FLAG: """
            --advisor --allow-account-switch --autocompact --ax-screen-reader --betas --correlation-id --debug
            --debug-file --effort --enable-auto-mode --exec --fallback-model --forward-subagent-text
            --include-hook-events --include-partial-messages --input-format --metadata --name --no-session-persistence
            --output-format --prompt-suggestions --remote-control --remote-control-session-name-prefix
            --replay-user-messages --session-id --teammate-mode --tmux --verbose --version
        """,
        EntryKind.FILE: """
            backups/ cache/changelog.md child-logs/ debug/ feedback-bundles/ feedback/drafts/ file-history/<session>/
            history.jsonl image-cache/<session>/ keybindings.json paste-cache/ plans/ plugins/data/.set-aside/
            plugins/installed_plugins.set-aside.<date>.<hash>.json plugins/mcpb/
            projects/<project>.<hash>/connector-downloads/ projects/<project>/<session>.jsonl
            projects/<project>/<session>.orphaned-<timestamp>-<suffix>.jsonl projects/<project>/<session>/mcp-tasks/
            projects/<project>/<session>/subagents/ projects/<project>/<session>/tool-results/ session-env/
            shell-snapshots/ skills/.trash/ stats-cache.json tasks/ themes/*.json todos/ uploads/<session>/ usage-data/
        """,
    }
)
"""The entries that change neither what loads nor what is allowed, separated by whitespace."""
