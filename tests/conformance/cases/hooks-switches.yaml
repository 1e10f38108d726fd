- name: hook-every-source
  note: Hooks of every holder run when nothing is switched off.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark agent, mark flag, mark local, mark managed, mark plugin, mark project, mark user]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark flag, mark local, mark magent, mark managed, mark plugin, mark project, mark user]

- name: hook-disable-all-stops-frontmatter
  note: disableAllHooks also stops the hooks of skills and agents, managed ones too.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
        disableAllHooks: true
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark managed]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark managed]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark managed]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark managed]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark managed]

- name: hook-managed-disable-stops-all
  note: A managed disableAllHooks stops managed hooks as well.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
        disableAllHooks: true
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw: {decision: allow}
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]

- name: hook-managed-false-re-enables
  note: A managed false undoes the project's disableAllHooks.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
        disableAllHooks: false
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
        disableAllHooks: true
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark agent, mark flag, mark local, mark managed, mark plugin, mark project, mark user]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark project, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark flag, mark local, mark magent, mark managed, mark plugin, mark project, mark user]

- name: hook-plugin-only-list
  note: A list in strictPluginOnlyCustomization that names hooks leaves managed and plugin hooks.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
        strictPluginOnlyCustomization: [hooks]
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark managed, mark mskill, mark plugin, mark pskill]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark managed, mark mskill, mark plugin, mark pskill]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark managed, mark plugin]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark managed, mark mskill, mark plugin, mark pskill]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark magent, mark managed, mark plugin]

- name: hook-disable-all-as-text-invalidates
  note: A disableAllHooks that is not a boolean voids its file.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
        disableAllHooks: 'true'
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}']
  launch:
    skills: ['kit:p', ms, s]
    agents: [dev, ma]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark pskill, mark skill, mark user]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark agent, mark flag, mark local, mark managed, mark plugin, mark user]
  - agent: ma
    saw: {decision: allow}
    launch:
      skills: ['kit:p', ms, s]
      hooks: [mark flag, mark local, mark managed, mark mskill, mark plugin, mark pskill, mark skill, mark user]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev, ma]
        hooks: [mark flag, mark local, mark magent, mark managed, mark plugin, mark user]

- name: hook-safe-mode
  note: --safe-mode leaves only managed hooks.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}', --safe-mode]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark managed]
  - agent: dev
    steps:
    - {bash: ls}
    saw:
      decision: error
      hooks: [mark managed]
  - agent: ma
    steps:
    - {bash: ls}
    saw:
      decision: error
      hooks: [mark managed]

- name: hook-bare
  note: --bare leaves managed hooks, and those of a plugin's skill.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark local}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark plugin}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark pskill\n      type: command\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark skill\n      type: command\n---\n\
      Body\n"
    /etc/claude-code/.claude/skills/ms/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark mskill\n      type:\
      \ command\n---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark agent\n      type: command\nname: dev\n\
      ---\nBody\n"
    /etc/claude-code/.claude/agents/ma.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark magent\n      type: command\n\
      name: ma\n---\nBody\n"
  args: [--plugin-dir, kit, --settings, '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mark flag"}]}]}}', --bare]
  launch:
    tools: [Bash, Edit, Read]
  steps:
  - prompt: /s
    saw: {}
  - prompt: /ms
    saw: {}
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark managed, mark pskill]
  - agent: dev
    steps:
    - {bash: ls}
    saw: {decision: deny}
  - agent: ma
    steps:
    - {bash: ls}
    saw: {decision: deny}

- name: hook-managed-plugin-survives
  note: A plugin that managed settings enable keeps its hooks under disableAllHooks.
  files:
    m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: kit, source: ./kit}
    m/kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
          SessionStart:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/repo/m}
          installLocation: /home/dev/repo/m
          lastUpdated: '2026-01-01T00:00:00Z'
    /etc/claude-code/managed-settings.json:
      json:
        enabledPlugins: {kit@m: true}
    .claude/settings.json:
      json: {disableAllHooks: true}
  launch:
    hooks: [mark a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a]

- name: hook-shapes-that-invalidate-1
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        hooks: [a]
        permissions:
          deny: [Read(liststr)]
    .claude/settings.local.json:
      json:
        hooks: []
        permissions:
          deny: [Read(listempty)]
    ~/.claude/settings.json:
      json:
        hooks: a
        permissions:
          deny: [Read(str)]
    flag.json:
      json:
        hooks:
        - {a: 1}
        permissions:
          deny: [Read(listobj)]
    liststr: x
    listempty: x
    str: x
    listobj: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: liststr
    saw: {decision: deny}
  - read: listempty
    saw: {decision: deny}
  - read: str
    saw: {decision: deny}
  - read: listobj
    saw: {decision: allow}

- name: hook-shapes-that-invalidate-2
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        hooks:
        - {type: command, command: x}
        permissions:
          deny: [Read(listcmd)]
    .claude/settings.local.json:
      json:
        hooks:
        - PostToolUse:
          - hooks:
            - {type: command, command: mark x}
        permissions:
          deny: [Read(listpost)]
    ~/.claude/settings.json:
      json:
        hooks:
        - {event: Stop, command: x}
        permissions:
          deny: [Read(listev)]
    flag.json:
      json:
        hooks:
          Foo:
            PreToolUse:
            - hooks:
              - {type: command, command: mark x}
        permissions:
          deny: [Read(foo)]
    listcmd: x
    listpost: x
    listev: x
    foo: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: listcmd
    saw: {decision: allow}
  - read: listpost
    saw: {decision: allow}
  - read: listev
    saw: {decision: allow}
  - read: foo
    saw: {decision: allow}

- name: hook-shapes-that-invalidate-3
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        hooks:
          Foo:
            PostToolUse:
            - hooks:
              - {type: command, command: mark x}
        permissions:
          deny: [Read(foopost)]
    .claude/settings.local.json:
      json:
        a:
          b:
            c:
              PreToolUse:
              - hooks:
                - {type: command, command: mark x}
        permissions:
          deny: [Read(deep)]
    ~/.claude/settings.json:
      json:
        a:
        - PreToolUse:
          - hooks:
            - {type: command, command: mark x}
        permissions:
          deny: [Read(inlist)]
    flag.json:
      json:
        PreToolUse: a
        permissions:
          deny: [Read(prestr)]
    foopost: x
    deep: x
    inlist: x
    prestr: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: foopost
    saw: {decision: deny}
  - read: deep
    saw: {decision: allow}
  - read: inlist
    saw: {decision: allow}
  - read: prestr
    saw: {decision: allow}

- name: hook-shapes-that-invalidate-4
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        PreToolUse: [a]
        permissions:
          deny: [Read(prestrs)]
    .claude/settings.local.json:
      json:
        PreToolUse: {}
        permissions:
          deny: [Read(preobj)]
    ~/.claude/settings.json:
      json:
        PreToolUse: {matcher: Bash}
        permissions:
          deny: [Read(preobj2)]
    flag.json:
      json:
        PreToolUse: null
        permissions:
          deny: [Read(prenull)]
    prestrs: x
    preobj: x
    preobj2: x
    prenull: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: prestrs
    saw: {decision: allow}
  - read: preobj
    saw: {decision: allow}
  - read: preobj2
    saw: {decision: allow}
  - read: prenull
    saw: {decision: deny}

- name: hook-shapes-that-invalidate-5
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        PreToolUse:
        - {command: x}
        permissions:
          deny: [Read(flat)]
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse: {}
        permissions:
          deny: [Read(hpreobj)]
    ~/.claude/settings.json:
      json:
        hooks: {PreToolUse: ''}
        permissions:
          deny: [Read(hprestr)]
    flag.json:
      json:
        hooks:
          Stop:
          - hooks: []
            PreToolUse:
            - hooks:
              - {type: command, command: mark x}
        permissions:
          deny: [Read(nestedstop)]
    flat: x
    hpreobj: x
    hprestr: x
    nestedstop: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: flat
    saw: {decision: allow}
  - read: hpreobj
    saw: {decision: allow}
  - read: hprestr
    saw: {decision: allow}
  - read: nestedstop
    saw: {decision: allow}

- name: hook-shapes-that-invalidate-6
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: [--settings, flag.json]
  files:
    .claude/settings.json:
      json:
        env: {PreToolUse: a}
        permissions:
          deny: [Read(env)]
    .claude/settings.local.json:
      json:
        hooks:
          pretooluse:
          - {command: x}
        permissions:
          deny: [Read(lower)]
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: http, url: nope}
        permissions:
          deny: [Read(badurl)]
    flag.json:
      json:
        hooks:
          matcher: Bash
          hooks:
          - {type: command, command: mark x}
        permissions:
          deny: [Read(hgroup)]
    env: x
    lower: x
    badurl: x
    hgroup: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: env
    saw: {decision: deny}
  - read: lower
    saw: {decision: deny}
  - read: badurl
    saw: {decision: allow}
  - read: hgroup
    saw: {decision: allow}

- name: hook-shapes-that-invalidate-7
  version: 2.1.358
  note: A gate in the wrong place, or hooks as a list of objects, voids the file; each step reads what one file denies.
  args: []
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: prompt, prompt: ''}
        permissions:
          deny: [Read(emptyprompt)]
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: http, url: 'http://a.test', headers: a, if: Edit}
        permissions:
          deny: [Read(headers)]
    ~/.claude/settings.json:
      json:
        hooks:
          Stop:
            PreToolUse:
            - hooks:
              - {type: command, command: mark x}
        permissions:
          deny: [Read(dis)]
    emptyprompt: x
    headers: x
    dis: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: emptyprompt
    saw: {decision: deny}
  - read: headers
    saw: {decision: allow}
  - read: dis
    saw: {decision: allow}
