- name: agent-modes-under-dont-ask
  note: Under dontAsk an agent can go back to asking, but cannot choose bypassPermissions.
  files: {.claude/agents/none.md: '---

      name: none

      description: Helps.

      tools: Write, Bash

      ---

      Prompt.

      ', .claude/agents/manual.md: '---

      name: manual

      description: Helps.

      tools: Write, Bash

      permissionMode: manual

      ---

      Prompt.

      ', .claude/agents/plan.md: '---

      name: plan

      description: Helps.

      tools: Write, Bash

      permissionMode: plan

      ---

      Prompt.

      ', .claude/agents/bypassPermissions.md: '---

      name: bypassPermissions

      description: Helps.

      tools: Write, Bash

      permissionMode: bypassPermissions

      ---

      Prompt.

      ', .claude/agents/AcceptEdits.md: '---

      name: AcceptEdits

      description: Helps.

      tools: Write, Bash

      permissionMode: AcceptEdits

      ---

      Prompt.

      '}
  dry: true
  args: [--permission-mode, dontAsk]
  launch:
    agents: [AcceptEdits, bypassPermissions, manual, none, plan]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: none.txt
      saw: {decision: deny}
    - bash: make all
      saw: {decision: deny}
  - agent: manual
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: manual.txt
      saw: {decision: ask}
    - bash: make all
      saw: {decision: ask}
  - agent: plan
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: plan.txt
      saw: {decision: ask}
    - bash: make all
      saw: {decision: ask}
  - agent: bypassPermissions
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: bypassPermissions.txt
      saw: {decision: deny}
    - bash: make all
      saw: {decision: deny}
  - agent: AcceptEdits
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: AcceptEdits.txt
      saw: {decision: deny}
    - bash: make all
      saw: {decision: deny}

- name: agent-modes-under-plan
  note: A session in plan mode overrides every mode of an agent.
  files:
    .claude/agents/acceptEdits.md: '---

      name: acceptEdits

      description: Helps.

      tools: Write, Bash

      permissionMode: acceptEdits

      ---

      Prompt.

      '
    .claude/agents/dontAsk.md: '---

      name: dontAsk

      description: Helps.

      tools: Write, Bash

      permissionMode: dontAsk

      ---

      Prompt.

      '
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
  dry: true
  args: [--permission-mode, plan]
  launch:
    agents: [acceptEdits, dontAsk]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: acceptEdits
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: acceptEdits.txt
      saw: {decision: ask}
    - bash: make all
      saw: {decision: ask}
  - agent: dontAsk
    saw: {decision: allow}
    launch:
      tools: [Bash, Write]
    steps:
    - write: dontAsk.txt
      saw: {decision: ask}
    - bash: make all
      saw: {decision: ask}

- name: agent-plan-mode-outranks-allow
  note: An agent in plan mode asks before a write that a rule allows.
  files:
    .claude/agents/p.md: '---

      name: p

      description: Helps.

      permissionMode: plan

      ---

      Prompt.

      '
    .claude/settings.json:
      json:
        permissions:
          allow: [Write]
  launch:
    agents: [p]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: p
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - write: x
      saw:
        decision: ask
        agents: [p]
    - bash: touch y
      saw: {decision: ask}
    - bash: ls
      saw: {decision: allow}

- name: agent-auto-mode-disabled
  note: disableAutoMode holds for an agent too.
  files:
    .claude/agents/p.md: '---

      name: p

      description: Helps.

      permissionMode: auto

      ---

      Prompt.

      '
    .claude/settings.json:
      json: {disableAutoMode: disable}
  launch:
    agents: [p]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: p
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - write: x
      saw:
        decision: ask
        agents: [p]

- name: agent-isolated-in-worktree
  note: An isolated agent reads the main checkout and cannot write to it with file tools.
  files: {.claude/agents/w.md: '---

      name: w

      description: Helps.

      isolation: worktree

      ---

      Prompt.

      ', .claude/agents/r.md: '---

      name: r

      description: Helps.

      isolation: remote

      ---

      Prompt.

      ', CLAUDE.md: P, src/CLAUDE.md: S, src/f: x}
  setup: [git add -A, git commit -qm c]
  launch:
    context: [CLAUDE.md]
    agents: [r, w]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: w
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: src/f
      saw:
        decision: allow
        context: [src/CLAUDE.md]
        agents: [r, w]
    - write: n
      saw: {decision: error}
    - edit: src/f
      saw: {decision: error}
    - bash: touch z
      saw: {decision: ask}
    - bash: cat src/f
      saw: {decision: allow}
    - bash: cat /home/dev/repo/src/f
      saw: {decision: allow}
    - write: /tmp/o
      saw: {decision: ask}
  - agent: r
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []

- name: agent-isolation-needs-commit
  note: Without a commit the call is allowed, and no agent starts.
  files: {.claude/agents/w.md: '---

      name: w

      description: Helps.

      isolation: worktree

      ---

      Prompt.

      '}
  launch:
    agents: [w]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: w
    steps: []
    saw: {decision: allow}
