- name: variables-in-the-state-file
  note: The variables under `env` in ~/.claude.json apply.
  files:
    CLAUDE.md: x
    ~/.claude.json:
      json:
        env: {CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1'}
  unpredictable: The variables in ~/.claude.json are not modelled, and the answer is marked uncertain.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: CLAUDE.md
    saw: {decision: allow}

- name: built-in-agents-off-by-variable
  env: {CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS: '1'}
  files: {f: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: general-purpose
    steps:
    - {read: f}
    saw: {decision: error}

- name: explore-and-plan-off-by-variable
  env: {CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS: '1'}
  files: {f: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: Explore
    steps:
    - {read: f}
    saw: {decision: error}
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: f
      saw: {decision: allow}

- name: bundled-skills-off-by-variable
  env: {CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1'}
  files: {f: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: simplify
    saw: {decision: error}

- name: bundled-skills-off-by-setting
  files:
    .claude/settings.json:
      json: {disableBundledSkills: true}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: simplify
    saw: {decision: error}

- name: slash-commands-off-by-flag
  args: [--disable-slash-commands]
  files: {.claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, WebFetch, WebSearch, Write]
  steps:
  - skill: s
    saw: {decision: deny}

- name: session-tools
  note: The decision for each default tool that takes no path, command or URL.
  args: [--permission-mode, default]
  files: {f: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: CronList
    input: {}
    saw: {decision: allow}
  - tool: CronCreate
    input: {cron: 0 0 1 1 *, prompt: p}
    saw: {decision: allow}
  - tool: ListAgents
    input: {}
    saw: {decision: allow}
  - tool: ToolSearch
    input: {query: 'select:WebFetch'}
    saw: {decision: allow}
  - tool: ReportFindings
    input:
      findings: []
    saw: {decision: allow}

- name: plugins-in-another-directory
  env: {CLAUDE_CODE_PLUGIN_CACHE_DIR: /home/dev/store}
  files:
    ~/.claude/settings.json:
      json:
        enabledPlugins: {p@m: true}
    ~/store/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: p, source: ./p}
    ~/m/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/m/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
  launch:
    skills: ['p:k']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: p:k
    saw: {decision: allow}

- name: auto-memory-in-a-named-directory
  env: {CLAUDE_CONFIG_DIR: /home/dev/profile, CLAUDE_CODE_PROJECT_DIR_NAME: named}
  files: {f: x, ~/profile/projects/named/memory/MEMORY.md: x}
  launch:
    context: [~/profile/projects/named/memory/MEMORY.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f
    saw: {decision: allow}

- name: only-managed-rules-apply
  files:
    /etc/claude-code/managed-settings.json:
      json: {allowManagedPermissionRulesOnly: true}
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(touch *)]
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw: {decision: ask}

- name: auto-memory-in-another-directory
  files:
    f: x
    ~/notes/MEMORY.md: x
    ~/.claude/settings.json:
      json: {autoMemoryDirectory: ~/notes}
  launch:
    context: [~/notes/MEMORY.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f
    saw: {decision: allow}

- name: variables-in-settings
  files:
    CLAUDE.md: x
    f: x
    ~/.claude/settings.json:
      json:
        env: {CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f
    saw: {decision: allow}

- name: variables-without-effect
  note: Every DISABLE variable that the coverage table lists as having no effect is set.
  env: {CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING: '1', CLAUDE_CODE_DISABLE_ADVISOR_TOOL: '1', CLAUDE_CODE_DISABLE_AGENT_PROGRESS_SUMMARIES: '1',
    CLAUDE_CODE_DISABLE_AGENT_VIEW: '1', CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1', CLAUDE_CODE_DISABLE_AUTH_REFRESH_LOCK: '1', CLAUDE_CODE_DISABLE_BEDROCK_CONTENT_TYPE_DEFAULT: '1',
    CLAUDE_CODE_DISABLE_BEDROCK_CONTENT_TYPE_GUARD: '1', CLAUDE_CODE_DISABLE_BG_EXIT_HANDOFF: '1', CLAUDE_CODE_DISABLE_BG_SHELL_PRESSURE_REAP: '1',
    CLAUDE_CODE_DISABLE_BG_STABLE_PATH: '1', CLAUDE_CODE_DISABLE_CFC_PROMPT: '1', CLAUDE_CODE_DISABLE_EARLY_KEY_GUARD: '1', CLAUDE_CODE_DISABLE_FAST_MODE: '1',
    CLAUDE_CODE_DISABLE_FEEDBACK_SURVEY: '1', CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING: '1', CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1', CLAUDE_CODE_DISABLE_IN_PROCESS_SHELL_READS: '1',
    CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: '1', CLAUDE_CODE_DISABLE_LOOPED_CROSS_CERT_DROP: '1', CLAUDE_CODE_DISABLE_MCP_TASK_BACKGROUND: '1',
    CLAUDE_CODE_DISABLE_MODEL_ACCESS_FALLBACK: '1', CLAUDE_CODE_DISABLE_MOUSE: '1', CLAUDE_CODE_DISABLE_MOUSE_CLICKS: '1', CLAUDE_CODE_DISABLE_MTLS_RELOAD_ON_STALE_CONNECTION: '1',
    CLAUDE_CODE_DISABLE_NESTED_SESSION_ID: '1', CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: '1', CLAUDE_CODE_DISABLE_NOTIFICATION_PRESENCE_CHECK: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1', CLAUDE_CODE_DISABLE_PROXY_SCHEME_REPAIR: '1', CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK: '1',
    CLAUDE_CODE_DISABLE_REPLAYED_THINKING_PROBE: '1', CLAUDE_CODE_DISABLE_RESPONSE_COMPRESSION: '1', CLAUDE_CODE_DISABLE_SHELL_HEAD_START: '1',
    CLAUDE_CODE_DISABLE_STREAM_DAMAGE_CHECK: '1', CLAUDE_CODE_DISABLE_STRUCTURED_OUTPUTS: '1', CLAUDE_CODE_DISABLE_TERMINAL_TITLE: '1', CLAUDE_CODE_DISABLE_THINKING: '1',
    CLAUDE_CODE_DISABLE_ULTRAREVIEW_TRUST_CHECK: '1', CLAUDE_CODE_DISABLE_ULTRATHINK: '1', CLAUDE_CODE_DISABLE_UNCHECKED_ACTIONS_ERROR: '1', CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT: '1',
    CLAUDE_CODE_DISABLE_VIRTUAL_SCROLL: '1', CLAUDE_CODE_DISABLE_WINDOWS_SHELL_LAUNCHER: '1', DISABLE_AUTOUPDATER: '1', DISABLE_AUTO_COMPACT: '1',
    DISABLE_COST_WARNINGS: '1', DISABLE_ERROR_REPORTING: '1', DISABLE_EXTRA_USAGE_COMMAND: '1', DISABLE_FEEDBACK_COMMAND: '1', DISABLE_INSTALLATION_CHECKS: '1',
    DISABLE_INSTALL_GITHUB_APP_COMMAND: '1', DISABLE_INTERLEAVED_THINKING: '1', DISABLE_LOGIN_COMMAND: '1', DISABLE_LOGOUT_COMMAND: '1', DISABLE_PROMPT_CACHING: '1',
    DISABLE_PROMPT_CACHING_FABLE: '1', DISABLE_PROMPT_CACHING_HAIKU: '1', DISABLE_PROMPT_CACHING_OPUS: '1', DISABLE_PROMPT_CACHING_SONNET: '1',
    DISABLE_UPDATES: '1', DISABLE_UPGRADE_COMMAND: '1'}
  args: [--permission-mode, default]
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    .claude/rules/r.md: '---

      paths: d/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(touch *)]
          deny: [Bash(rm *)]
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark before}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: d/f
    saw:
      decision: allow
      context: [d/CLAUDE.md, .claude/rules/r.md]
      hooks: [mark before]
  - bash: ls
    saw:
      decision: allow
      hooks: [mark before]
  - bash: touch a
    saw:
      decision: allow
      hooks: [mark before]
  - bash: rm a
    saw:
      decision: deny
      hooks: [mark before]
  - bash: mkdir b
    saw:
      decision: ask
      hooks: [mark before]
  - edit: d/f
    saw:
      decision: ask
      hooks: [mark before]
  - skill: s
    saw:
      decision: allow
      hooks: [mark before]
  - agent: a
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      skills: [s]
      hooks: [mark before]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: d/f
      saw:
        decision: allow
        context: [d/CLAUDE.md, .claude/rules/r.md]
        agents: [a]
        hooks: [mark before]
