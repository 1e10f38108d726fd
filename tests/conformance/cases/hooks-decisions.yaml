- name: script-allow-in-default
  note: What a hook's allow changes in default mode, and what it leaves to the rules and safety checks.
  product_args: [--run-hooks]
  args: [--permission-mode, default]
  files:
    /tmp/f: x
    .env: x
    q/f: x
    .claude/skills/s/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      permissionMode: dontAsk

      ---

      Body

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'''}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark req}
        permissions:
          deny: [Read(.env)]
          ask: [Edit(q/**), Read(q/**)]
  launch:
    skills: [s]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw: {decision: allow}
  - bash: echo $X
    saw: {decision: allow}
  - bash: eval true
    saw: {decision: allow}
  - bash: (true)
    saw: {decision: allow}
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: echo x > .git/x
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > /tmp/o
    saw: {decision: allow}
  - bash: touch .claude/x
    saw:
      decision: ask
      hooks: [mark req]
  - bash: rmdir /home/dev
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd /tmp && git status
    saw: {decision: allow}
  - bash: echo 'a
    saw: {decision: allow}
  - bash: true &
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > .env2
    saw: {decision: allow}
  - read: /tmp/f
    saw: {decision: allow}
  - write: /tmp/n
    saw: {decision: allow}
  - write: .git/n
    saw:
      decision: ask
      hooks: [mark req]
  - write: n
    saw: {decision: allow}
  - write: q/n
    saw:
      decision: ask
      hooks: [mark req]
  - read: q/f
    saw:
      decision: ask
      hooks: [mark req]
  - skill: s
    saw: {decision: allow}
  - tool: WebFetch
    input: {url: 'https://a.test/', prompt: p}
    saw: {decision: allow}
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: touch z
      saw:
        decision: allow
        agents: [dev]

- name: script-allow-in-plan
  note: What a hook's allow changes in plan mode, and what it leaves to the rules and safety checks.
  product_args: [--run-hooks]
  args: [--permission-mode, plan]
  files:
    /tmp/f: x
    .env: x
    q/f: x
    .claude/skills/s/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      permissionMode: dontAsk

      ---

      Body

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'''}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark req}
        permissions:
          deny: [Read(.env)]
          ask: [Edit(q/**), Read(q/**)]
  launch:
    skills: [s]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo $X
    saw:
      decision: ask
      hooks: [mark req]
  - bash: eval true
    saw:
      decision: ask
      hooks: [mark req]
  - bash: (true)
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: echo x > .git/x
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > /tmp/o
    saw:
      decision: ask
      hooks: [mark req]
  - bash: touch .claude/x
    saw:
      decision: ask
      hooks: [mark req]
  - bash: rmdir /home/dev
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd /tmp && git status
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo 'a
    saw: {decision: allow}
  - bash: true &
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > .env2
    saw:
      decision: ask
      hooks: [mark req]
  - read: /tmp/f
    saw: {decision: allow}
  - write: /tmp/n
    saw:
      decision: ask
      hooks: [mark req]
  - write: .git/n
    saw:
      decision: ask
      hooks: [mark req]
  - write: n
    saw:
      decision: ask
      hooks: [mark req]
  - write: q/n
    saw:
      decision: ask
      hooks: [mark req]
  - read: q/f
    saw:
      decision: ask
      hooks: [mark req]
  - skill: s
    saw:
      decision: ask
      hooks: [mark req]
  - tool: WebFetch
    input: {url: 'https://a.test/', prompt: p}
    saw: {decision: allow}

- name: script-allow-in-dontAsk
  note: What a hook's allow changes in dontAsk mode, and what it leaves to the rules and safety checks.
  product_args: [--run-hooks]
  args: [--permission-mode, dontAsk]
  files:
    /tmp/f: x
    .env: x
    q/f: x
    .claude/skills/s/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      permissionMode: dontAsk

      ---

      Body

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'''}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark req}
        permissions:
          deny: [Read(.env)]
          ask: [Edit(q/**), Read(q/**)]
  launch:
    skills: [s]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw: {decision: allow}
  - bash: echo $X
    saw: {decision: allow}
  - bash: eval true
    saw: {decision: allow}
  - bash: (true)
    saw: {decision: allow}
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: echo x > .git/x
    saw: {decision: deny}
  - bash: echo x > /tmp/o
    saw: {decision: allow}
  - bash: touch .claude/x
    saw: {decision: deny}
  - bash: rmdir /home/dev
    saw: {decision: deny}
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd /tmp && git status
    saw: {decision: allow}
  - bash: echo 'a
    saw: {decision: allow}
  - bash: true &
    saw: {decision: deny}
  - bash: echo x > .env2
    saw: {decision: allow}
  - read: /tmp/f
    saw: {decision: allow}
  - write: /tmp/n
    saw: {decision: allow}
  - write: .git/n
    saw: {decision: deny}
  - write: n
    saw: {decision: allow}
  - write: q/n
    saw: {decision: deny}
  - read: q/f
    saw: {decision: deny}
  - skill: s
    saw: {decision: allow}
  - tool: WebFetch
    input: {url: 'https://a.test/', prompt: p}
    saw: {decision: allow}
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: touch z
      saw:
        decision: allow
        agents: [dev]

- name: script-ask-in-dontAsk
  note: What a hook's ask changes in dontAsk mode, and what it leaves to the rules and safety checks.
  product_args: [--run-hooks]
  args: [--permission-mode, dontAsk]
  files:
    /tmp/f: x
    .env: x
    q/f: x
    .claude/skills/s/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      permissionMode: dontAsk

      ---

      Body

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'''}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark req}
        permissions:
          deny: [Read(.env)]
          ask: [Edit(q/**), Read(q/**)]
  launch:
    skills: [s]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo $X
    saw:
      decision: ask
      hooks: [mark req]
  - bash: eval true
    saw:
      decision: ask
      hooks: [mark req]
  - bash: (true)
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat /etc/passwd
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > .git/x
    saw: {decision: deny}
  - bash: echo x > /tmp/o
    saw:
      decision: ask
      hooks: [mark req]
  - bash: touch .claude/x
    saw: {decision: deny}
  - bash: rmdir /home/dev
    saw: {decision: deny}
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd /tmp && git status
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo 'a
    saw:
      decision: ask
      hooks: [mark req]
  - bash: true &
    saw: {decision: deny}
  - bash: echo x > .env2
    saw:
      decision: ask
      hooks: [mark req]
  - read: /tmp/f
    saw:
      decision: ask
      hooks: [mark req]
  - write: /tmp/n
    saw:
      decision: ask
      hooks: [mark req]
  - write: .git/n
    saw: {decision: deny}
  - write: n
    saw:
      decision: ask
      hooks: [mark req]
  - write: q/n
    saw: {decision: deny}
  - read: q/f
    saw: {decision: deny}
  - skill: s
    saw:
      decision: ask
      hooks: [mark req]
  - tool: WebFetch
    input: {url: 'https://a.test/', prompt: p}
    saw:
      decision: ask
      hooks: [mark req]
  - agent: dev
    saw: {decision: ask}
    launch:
      skills: [s]
      hooks: [mark req]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: touch z
      saw:
        decision: ask
        agents: [dev]
        hooks: [mark req]

- name: script-ask-in-bypassPermissions
  note: What a hook's ask changes in bypassPermissions mode, and what it leaves to the rules and safety checks.
  product_args: [--run-hooks]
  args: [--permission-mode, bypassPermissions]
  files:
    /tmp/f: x
    .env: x
    q/f: x
    .claude/skills/s/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      permissionMode: dontAsk

      ---

      Body

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'''}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark req}
        permissions:
          deny: [Read(.env)]
          ask: [Edit(q/**), Read(q/**)]
  launch:
    skills: [s]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch a
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo $X
    saw:
      decision: ask
      hooks: [mark req]
  - bash: eval true
    saw:
      decision: ask
      hooks: [mark req]
  - bash: (true)
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat /etc/passwd
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo x > .git/x
    saw: {decision: allow}
  - bash: echo x > /tmp/o
    saw:
      decision: ask
      hooks: [mark req]
  - bash: touch .claude/x
    saw: {decision: allow}
  - bash: rmdir /home/dev
    saw:
      decision: ask
      hooks: [mark req]
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd /tmp && git status
    saw:
      decision: ask
      hooks: [mark req]
  - bash: echo 'a
    saw:
      decision: ask
      hooks: [mark req]
  - bash: true &
    saw: {decision: allow}
  - bash: echo x > .env2
    saw:
      decision: ask
      hooks: [mark req]
  - read: /tmp/f
    saw:
      decision: ask
      hooks: [mark req]
  - write: /tmp/n
    saw:
      decision: ask
      hooks: [mark req]
  - write: .git/n
    saw: {decision: allow}
  - write: n
    saw:
      decision: ask
      hooks: [mark req]
  - write: q/n
    saw:
      decision: ask
      hooks: [mark req]
  - read: q/f
    saw:
      decision: ask
      hooks: [mark req]
  - skill: s
    saw:
      decision: ask
      hooks: [mark req]
  - tool: WebFetch
    input: {url: 'https://a.test/', prompt: p}
    saw:
      decision: ask
      hooks: [mark req]
  - agent: dev
    saw: {decision: ask}
    launch:
      skills: [s]
      hooks: [mark req]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: touch z
      saw:
        decision: ask
        agents: [dev]
        hooks: [mark req]
