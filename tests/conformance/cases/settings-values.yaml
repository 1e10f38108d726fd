- name: settings-utf16
  note: Settings saved as UTF-16 are read.
  files:
    CLAUDE.md: t
    .claude/settings.json: {base64: //57ACIAYwBsAGEAdQBkAGUATQBkAEUAeABjAGwAdQBkAGUAcwAiADoAWwAiACoAKgAiAF0AfQA=}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-apiKeyHelper
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        apiKeyHelper: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-autoMemoryEnabled
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        autoMemoryEnabled: 'no'
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-autoMemoryDirectory
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        autoMemoryDirectory: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-agent
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        agent: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-respectGitignore
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        respectGitignore: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-language
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        language: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-enabledMcpjsonServers
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        enabledMcpjsonServers: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-disabledMcpjsonServers
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        disabledMcpjsonServers: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-extraKnownMarketplaces
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        extraKnownMarketplaces: []
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-pluginConfigs
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        pluginConfigs: []
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-$schema
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        $schema: https://x.test/s.json
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-claudeMdExcludes
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**', 1]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-companyAnnouncements
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        companyAnnouncements: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-forceLoginMethod
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        forceLoginMethod: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-spinnerTipsEnabled
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        spinnerTipsEnabled: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-statusLine
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        statusLine: {command: x}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-sandbox
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        sandbox: {enabled: 'true'}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-attribution
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        attribution: {commit: false}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-enabledPlugins
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        enabledPlugins: {a@b: 'true'}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-env
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        env: {A: null}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-plansDirectory
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        plansDirectory: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-skillListingBudgetFraction
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        skillListingBudgetFraction: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-skillListingMaxDescChars
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        skillListingMaxDescChars: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-disableBundledSkills
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        disableBundledSkills: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-allowManagedHooksOnly
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        allowManagedHooksOnly: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-includeGitInstructions
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        includeGitInstructions: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-disableAutoMode
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        disableAutoMode: true
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-autoUpdatesChannel
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        autoUpdatesChannel: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-availableModels
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        availableModels: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-permissions
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        permissions: []
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-worktree
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        worktree: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-fileSuggestion
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        fileSuggestion: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-cleanupPeriodDays
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        cleanupPeriodDays: 1.5
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-claudeMd
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        claudeMd: 1
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-useAutoModeDuringPlan
  note: A wrong value for this key voids the file, so its exclusion lapses.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        useAutoModeDuringPlan: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-mcpServers
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        mcpServers:
          a: {}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-allowedMcpServers
  note: A wrong value for this key leaves the file in force.
  files:
    CLAUDE.md: t
    .claude/settings.json:
      json:
        claudeMdExcludes: ['**']
        allowedMcpServers: [x]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
