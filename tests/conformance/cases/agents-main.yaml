- name: main-agent-hooks-and-memory
  note: The main agent brings its hooks and memory tools, and keeps CLAUDE.md despite omitClaudeMd.
  files: {.claude/agents/lead.md: "---\nname: lead\ndescription: Helps.\ntools: Read, Grep, Bash\nomitClaudeMd: true\nmemory: project\nhooks:\n\
      \  PreToolUse:\n    - hooks:\n        - type: command\n          command: mark pre\n  SessionStart:\n    - hooks:\n        - type: command\n\
      \          command: mark start\n  Stop:\n    - hooks:\n        - type: command\n          command: mark stop\n---\nPrompt.\n", .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    hooks: [mark start]
    tools: [Bash, Edit, Read, Write]
  steps:
  - read: CLAUDE.md
    saw:
      decision: allow
      hooks: [mark pre]
  - prompt: again
    saw:
      hooks: [mark stop]

- name: main-agent-disallowed-tools
  note: Agent(name) in disallowedTools removes the whole tool.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      disallowedTools: Bash, Agent(w1)

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    skills: [s]
    tools: [Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: w1
    steps: []
    saw: {decision: deny}
  - agent: w2
    steps: []
    saw: {decision: deny}

- name: main-agent-limit-reaches-subagents
  note: The main agent's Agent(a, b) also limits what its subagents start.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Agent(w2, Explore), Read

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    agents: [w2]
    tools: [Agent, Read]
  steps:
  - agent: w1
    steps: []
    saw: {decision: error}
  - agent: Explore
    saw: {decision: allow}
    launch:
      skills: [s]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps: []
  - agent: general-purpose
    steps: []
    saw: {decision: error}
  - agent: w2
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Agent, Read]
    steps:
    - agent: w1
      steps: []
      saw:
        decision: error
        agents: [w2]

- name: main-agent-limits-add-up
  note: Several limits add up, and a bare Agent beside them does not lift them.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Agent(w2), Task(w1), Agent

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    agents: [w1, w2]
    tools: [Agent]

- name: main-agent-star-lifts-limit
  note: A star in tools lifts the limit.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: "*, Agent(n)"

      ---

      Prompt.

      ', .claude/agents/n.md: '---

      name: n

      description: Helps.

      ---

      Prompt.

      '}
  args: [--agent, lead]
  launch:
    agents: [lead, n]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: main-agent-unknown-tools
  note: Unlike a subagent, a main agent starts with no tools.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: typo

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    tools: []

- name: main-agent-name-is-exact
  note: --agent needs the exact case, and an unknown name is ignored.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Read

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, LEAD]
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [lead, w1, w2]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: main-agent-unknown-flag-hides-setting
  note: An unknown --agent does not fall back to the setting.
  files:
    .claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/b.md: '---

      name: b

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/settings.json:
      json: {agent: b}
  args: [--agent, nope]
  launch:
    agents: [b, lead]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: main-agent-built-in
  note: Explore as the main agent keeps its tools and gets CLAUDE.md.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      ', CLAUDE.md: P, .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'}
  args: [--agent, Explore]
  launch:
    context: [CLAUDE.md]
    skills: [s]
    tools: [Bash, Read, Skill, WebFetch, WebSearch]

- name: main-agent-despite-deny
  note: A deny rule unlists an agent that still runs the main conversation.
  files:
    .claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Read, Agent

      ---

      Prompt.

      '
    .claude/agents/w1.md: '---

      name: w1

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/w2.md: '---

      name: w2

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      '
    CLAUDE.md: P
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      B'
    .claude/settings.json:
      json:
        permissions:
          deny: [Agent(lead)]
  args: [--agent, lead]
  launch:
    context: [CLAUDE.md]
    agents: [w1, w2]
    tools: [Agent, Read]

- name: main-agent-from-plugin
  note: --agent finds a plugin's agent without its prefix.
  files: {kit/agents/a.md: '---

      name: named

      description: Helps.

      tools: Read

      ---

      Prompt.

      '}
  args: [--plugin-dir, kit, --agent, named]
  launch:
    tools: [Read]

- name: main-agent-set-by-plugin
  note: A plugin's settings.json can choose the main agent.
  files:
    kit/agents/a.md: '---

      name: named

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    kit/settings.json:
      json: {agent: named}
  args: [--plugin-dir, kit]
  launch:
    tools: [Read]

- name: main-agent-search-tools
  note: A main agent without Bash gets a listed Grep, and its subagents do not.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Grep, Agent

      ---

      Prompt.

      ', .claude/agents/n.md: '---

      name: n

      description: Helps.

      ---

      Prompt.

      '}
  args: [--agent, lead, --tools, 'Agent,Read,Bash']
  launch:
    agents: [lead, n]
    tools: [Agent, Grep]
  steps:
  - agent: n
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Read]
    steps: []

- name: main-agent-under-bare
  note: --bare keeps the agents of --agents.
  files: {.claude/agents/lead.md: '---

      name: lead

      description: Helps.

      tools: Read

      ---

      Prompt.

      '}
  args: [--bare, --agent, fl, --agents, '{"fl": {"description": "d", "prompt": "p", "tools": ["Read"]}}']
  launch:
    tools: [Read]
