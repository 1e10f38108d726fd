- name: switches-in-the-shell
  note: Attachments and managed skills are off, and the scrub forces the default mode.
  env: {CLAUDE_CODE_DISABLE_ATTACHMENTS: '1', CLAUDE_CODE_PLUGIN_DIRS: '~/p:rel', CLAUDE_CODE_DISABLE_POLICY_SKILLS: '1', CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1'}
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
  args: [--permission-mode, acceptEdits]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    agents: [a]
    tools: [Agent, Bash, Edit, Read, Skill, Write]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw: {decision: allow}
  - write: n
    saw: {decision: ask}
  - read: ~/o
    saw: {decision: ask}

- name: switches-in-user-settings
  note: Mentions are off, a plugin directory loads and the scrub applies. Restricted mode is ignored there.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        env: {CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1', CLAUDE_CODE_PLUGIN_DIRS: ~/p, CLAUDE_CODE_RESTRICTED: '1', CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1'}
  args: [--permission-mode, acceptEdits]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, 'p:k', s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw:
      decision: allow
      context: [e/CLAUDE.md, .claude/rules/r.md]
  - write: n
    saw: {decision: ask}
  - read: ~/o
    saw: {decision: ask}

- name: switches-in-project-settings
  note: A repository cannot set these variables.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    .claude/settings.json:
      json:
        env: {CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1', CLAUDE_CODE_DISABLE_ATTACHMENTS: '1', CLAUDE_CODE_PLUGIN_DIRS: ~/p, CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1',
          CLAUDE_CODE_DISABLE_POLICY_SKILLS: '1'}
    .claude/settings.local.json:
      json:
        env: {CLAUDE_CODE_SIMPLE: '1', CLAUDE_CODE_SAFE_MODE: '1'}
  args: [--permission-mode, acceptEdits]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: '@d/f'
    saw:
      context: [d/CLAUDE.md]
  - read: e/f
    saw:
      decision: allow
      context: [e/CLAUDE.md, .claude/rules/r.md]
  - write: n
    saw: {decision: allow}
  - read: ~/o
    saw: {decision: ask}

- name: simple-variable
  note: CLAUDE_CODE_SIMPLE in user settings acts as --bare.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        env: {CLAUDE_CODE_SIMPLE: '1'}
  launch:
    tools: [Bash, Edit, Read]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw: {decision: allow}

- name: safe-mode-variable
  note: CLAUDE_CODE_SAFE_MODE in user settings acts as --safe-mode.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        env: {CLAUDE_CODE_SAFE_MODE: '1'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw: {decision: allow}

- name: restricted-variable
  note: Restricted mode reads only managed files, removes tools and confines the file tools.
  env: {CLAUDE_CODE_RESTRICTED: '1'}
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    .claude/settings.json:
      json:
        permissions:
          allow: [Write]
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark h}
    /etc/claude-code/CLAUDE.md: x
    ~/.claude/projects/-home-dev-repo/memory/MEMORY.md: m
  launch:
    context: [/etc/claude-code/CLAUDE.md]
    skills: [m]
    tools: [Agent, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebSearch, Write]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw: {decision: allow}
  - write: n
    saw: {decision: ask}
  - read: ~/o
    saw: {decision: deny}
  - write: ~/n
    saw: {decision: deny}
  - bash: ls
    saw: {decision: deny}
  - read: ~/.claude/CLAUDE.md
    saw: {decision: deny}

- name: restricted-flag
  note: --tools keeps a tool that restricted mode removes.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
  args: [--restricted, --tools, 'Bash,Read,Write,WebFetch', --permission-mode, acceptEdits, --allowedTools, Read]
  launch:
    tools: [Bash, Read, WebFetch, Write]
  steps:
  - prompt: '@d/f'
    saw: {}
  - read: e/f
    saw: {decision: allow}
  - write: n
    saw: {decision: allow}
  - read: ~/o
    saw: {decision: deny}
  - bash: cat ~/o
    saw: {decision: ask}
  - bash: ls
    saw: {decision: allow}

- name: tools-removed-by-settings
  note: Settings remove workflows, scheduled tasks and worktrees.
  env: {CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1'}
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b @d/f'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        env: {CLAUDE_CODE_DISABLE_POLICY_SKILLS: '1'}
    .claude/settings.json:
      json:
        disableWorkflows: true
        env: {CLAUDE_CODE_DISABLE_CRON: '1'}
        permissions: {blockWritesOutsideWorkingDirectories: true}
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: Workflow
    input: {script: 'export const meta={name:"a",description:"b"}'}
    saw: {decision: deny}
  - tool: CronCreate
    input: {cron: 0 0 1 1 *, prompt: p}
    saw: {decision: deny}
  - tool: ExitWorktree
    input: {action: keep}
    saw: {decision: deny}
  - skill: s
    saw: {decision: allow}

- name: switch-cannot-be-undone
  note: A project cannot restore WebFetch, and enableWorkflows false removes Workflow.
  env: {CLAUDE_CODE_DISABLE_WEB_FETCH: '1'}
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    .claude/settings.json:
      json:
        enableWorkflows: false
        env: {CLAUDE_CODE_DISABLE_WEB_FETCH: '0'}
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebSearch, Write]
  steps:
  - tool: Workflow
    input: {script: 'export const meta={name:"a",description:"b"}'}
    saw: {decision: deny}

- name: scrub-overrides-bypass
  note: The scrub also overrides bypassPermissions.
  env: {CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1', CLAUDE_CODE_DISABLE_WORKFLOWS: '1'}
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
  args: [--dangerously-skip-permissions]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: Workflow
    input: {script: 'export const meta={name:"a",description:"b"}'}
    saw: {decision: deny}
  - write: n
    saw: {decision: ask}

- name: deny-instead-of-prompting
  note: What would ask is denied. Hooks are off, since the recorder's own hook would answer first.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        disableAllHooks: true
        permissions:
          denyInsteadOfPrompting: true
          ask: [Read(e/f)]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: e/f
    saw: {decision: deny}
  - write: n
    saw: {decision: deny}
  - read: ~/o
    saw: {decision: deny}

- name: blocks-in-bypass-mode
  note: Both blocks apply in bypassPermissions mode, and a directory that the project adds does not count.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/pa/f: x
    ~/ua/f: x
    /tmp/zz: x
    lnk: {link: /home/dev/o}
    ~/.claude/projects/-home-dev-repo/memory/MEMORY.md: m
    ~/.claude/settings.json:
      json:
        permissions:
          additionalDirectories: [~/ua]
    .claude/settings.json:
      json:
        permissions:
          blockReadsOutsideWorkingDirectories: true
          blockWritesOutsideWorkingDirectories: true
          additionalDirectories: [~/pa]
  dry: true
  args: [--permission-mode, bypassPermissions]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md, ~/.claude/projects/-home-dev-repo/memory/MEMORY.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: ~/o
    saw: {decision: deny}
  - read: ~/.claude/CLAUDE.md
    saw: {decision: allow}
  - read: ~/.claude/skills/us/SKILL.md
    saw: {decision: allow}
  - read: ~/.claude/settings.json
    saw: {decision: deny}
  - read: ~/.claude/projects/-home-dev-repo/memory/MEMORY.md
    saw: {decision: allow}
  - read: ~/pa/f
    saw: {decision: deny}
  - read: ~/ua/f
    saw: {decision: allow}
  - read: /tmp/zz
    saw: {decision: deny}
  - read: lnk
    saw: {decision: deny}
  - write: ~/n
    saw: {decision: deny}
  - write: ~/pa/n
    saw: {decision: deny}
  - write: ~/ua/n
    saw: {decision: allow}
  - write: ~/.claude/projects/-home-dev-repo/memory/a.md
    saw: {decision: allow}
  - write: ~/.claude/plans/a.md
    saw: {decision: deny}
  - write: /tmp/n
    saw: {decision: deny}
  - write: ~/.claude/skills/us/x.md
    saw: {decision: deny}
  - bash: pwd
    saw: {decision: allow}
  - bash: cat ~/o
    saw: {decision: ask}
  - bash: cat ~/pa/f
    saw: {decision: ask}
  - bash: cat ~/.claude/CLAUDE.md
    saw: {decision: allow}
  - bash: ls /etc
    saw: {decision: ask}
  - bash: (ls)
    saw: {decision: ask}
  - bash: make $X
    saw: {decision: ask}
  - bash: make ~/o
    saw: {decision: ask}
  - bash: touch ~/n
    saw: {decision: allow}
  - bash: ls > ~/n2
    saw: {decision: allow}
  - bash: cd d && cd .. && ls
    saw: {decision: ask}
  - bash: python3 -c 1
    saw: {decision: ask}
  - bash: make &
    saw: {decision: allow}
  - bash: eval x
    saw: {decision: ask}

- name: read-block-and-shell-lines
  note: The shell lines that ask under the read block, despite an allow rule.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/pa/f: x
    ~/ua/f: x
    /tmp/zz: x
    lnk: {link: /home/dev/o}
    ~/.claude/projects/-home-dev-repo/memory/MEMORY.md: m
    ~/.claude/settings.json:
      json:
        permissions:
          additionalDirectories: [~/ua]
    .claude/settings.json:
      json:
        permissions:
          blockReadsOutsideWorkingDirectories: true
          blockWritesOutsideWorkingDirectories: true
          allow: [Bash]
  dry: true
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md, ~/.claude/projects/-home-dev-repo/memory/MEMORY.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: make /etc/x
    saw: {decision: allow}
  - bash: make ../o
    saw: {decision: ask}
  - bash: make d/f
    saw: {decision: allow}
  - bash: make --f=/etc/x
    saw: {decision: allow}
  - bash: echo /etc/x
    saw: {decision: allow}
  - bash: echo ~/o
    saw: {decision: allow}
  - bash: git -C /etc status
    saw: {decision: ask}
  - bash: cp ~/o a
    saw: {decision: ask}
  - bash: rm ~/o
    saw: {decision: allow}
  - bash: cd /etc
    saw: {decision: ask}
  - bash: make < ~/o
    saw: {decision: ask}
  - bash: cat lnk
    saw: {decision: ask}
  - bash: python3 a.py
    saw: {decision: allow}
  - bash: node -e 1
    saw: {decision: ask}
  - bash: bash -c ls
    saw: {decision: ask}
  - bash: perl -e 1
    saw: {decision: ask}
  - bash: python3 -m x
    saw: {decision: allow}
  - bash: ls | xargs cat
    saw: {decision: ask}
  - bash: find . -exec ls {} +
    saw: {decision: ask}
  - bash: cat d/*
    saw: {decision: allow}
  - bash: cat /etc/*
    saw: {decision: ask}
  - bash: make "a $(pwd)"
    saw: {decision: ask}
  - bash: for a in 1; do ls; done
    saw: {decision: allow}
  - bash: cd d && ls
    saw: {decision: ask}
  - bash: cd d && git status
    saw: {decision: ask}
  - bash: /usr/bin/make
    saw: {decision: allow}
  - bash: make /api/v1
    saw: {decision: allow}
  - bash: make https://a.test/b
    saw: {decision: allow}
  - bash: cat /dev/null
    saw: {decision: ask}
  - bash: ls | wc
    saw: {decision: allow}
  - bash: X=1 make
    saw: {decision: ask}
  - bash: cat ~/.claude/agents/a.md
    saw: {decision: allow}
  - bash: make {a,b}
    saw: {decision: ask}
  - bash: 'python3 - <<''E''

      1

      E'
    saw: {decision: ask}

- name: read-block-exceptions
  note: Parts of the configuration directory stay readable, and writes are unaffected.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    .claude/settings.json:
      json:
        permissions: {blockReadsOutsideWorkingDirectories: true}
  args: [--permission-mode, bypassPermissions]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - edit: ~/o
    saw: {decision: error}
  - write: ~/n
    saw: {decision: allow}
  - read: ~/.claude/plugins/a
    saw: {decision: allow}
  - read: ~/.claude/rules/a.md
    saw: {decision: allow}
  - read: ~/.claude/agents/a.md
    saw: {decision: allow}
  - read: ~/.claude/commands/a.md
    saw: {decision: allow}
  - read: ~/.claude/output-styles/a.md
    saw: {decision: deny}
  - read: ~/.claude/tasks/a
    saw: {decision: deny}
  - read: ~/.claude/plans/a.md
    saw: {decision: deny}

- name: classify-all-shell
  note: The allow rule is suspended, so the call goes to the classifier, which cannot be reached.
  files:
    CLAUDE.md: x
    d/CLAUDE.md: x
    d/f: x
    e/CLAUDE.md: x
    e/f: x
    .claude/rules/r.md: '---

      paths: e/**

      ---

      x'
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/CLAUDE.md: x
    ~/.claude/skills/us/SKILL.md: '---

      description: d

      ---

      b'
    .claude/agents/a.md: '---

      name: a

      description: d

      ---

      b'
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    ~/p/skills/k/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: d

      ---

      b'
    ~/.claude/settings.json:
      json:
        autoMode: {classifyAllShell: true}
        permissions:
          allow: ['Bash(make:*)']
  args: [--permission-mode, auto]
  dry: true
  unpredictable: The auto mode classifier decides.
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: deny}
  - bash: ls
    saw: {decision: allow}
  - bash: zz
    saw: {decision: deny}
