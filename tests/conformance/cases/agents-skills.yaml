- name: agent-without-skill-tool-activates-skills
  note: A read by an agent that lacks Skill still wakes a skill for its caller.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      tools: Read

      ---

      Prompt.

      ', src/f.ts: x, .claude/skills/s1/SKILL.md: '---

      description: d

      ---

      B @src/f.ts', .claude/skills/s3/SKILL.md: '---

      description: d

      paths: src/**

      ---

      B'}
  launch:
    skills: [s1]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw:
      decision: allow
      skills: [s3]
    launch:
      tools: [Read]
    steps:
    - read: src/f.ts
      saw: {decision: allow}

- name: agent-isolated-activates-nothing
  note: A read of the main checkout from a worktree wakes no skill.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      isolation: worktree

      ---

      Prompt.

      ', src/f.ts: x, .claude/skills/s1/SKILL.md: '---

      description: d

      ---

      B @src/f.ts', .claude/skills/s3/SKILL.md: '---

      description: d

      paths: src/**

      ---

      B'}
  setup: [git add -A, git commit -qm c]
  launch:
    skills: [s1]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s1]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: src/f.ts
      saw:
        decision: allow
        agents: [a]
  - read: src/f.ts
    saw:
      decision: allow
      skills: [s3]

- name: agent-preload-attaches-nothing
  note: An @ mention in a preloaded skill is not a touch.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      skills: s1

      ---

      Prompt.

      ', src/f.ts: x, .claude/skills/s1/SKILL.md: '---

      description: d

      ---

      B @src/f.ts', .claude/skills/s3/SKILL.md: '---

      description: d

      paths: src/**

      ---

      B', src/CLAUDE.md: S}
  launch:
    skills: [s1]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s1]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []

- name: agent-skill-denials-reach-the-caller
  note: A skill's disallowed-tools, invoked in a subagent, bind the caller and later subagents until the turn ends.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      ---

      Prompt.

      ', .claude/skills/s2/SKILL.md: '---

      description: d

      disallowed-tools: Write, Bash(touch *)

      ---

      B'}
  launch:
    skills: [s2]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s2]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - skill: s2
      saw:
        decision: ask
        agents: [a]
    - write: x
      saw: {decision: deny}
  - write: y
    saw: {decision: deny}
  - bash: touch z
    saw: {decision: deny}
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s2]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch]
    steps:
    - bash: touch z
      saw:
        decision: deny
        agents: [a]
  - prompt: next
    saw: {}
  - write: y2
    saw: {decision: ask}
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s2]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []

- name: agent-pool-follows-skill-denials
  note: A skill's disallowed-tools shape the pool of the subagents of that turn.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/b.md: '---

      name: b

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Grep, Bash

      ---

      Prompt.

      ', .claude/skills/s4/SKILL.md: '---

      description: d

      disallowed-tools: Bash, Agent(b)

      ---

      B'}
  launch:
    skills: [s4]
    agents: [a, b, g]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: s4
    saw: {decision: ask}
  - agent: a
    saw: {decision: allow}
    launch:
      skills: [s4]
      tools: [Agent, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: b
    steps: []
    saw: {decision: deny}
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep]
    steps: []
