- name: agent-names-and-loose-calls
  note: An exact name wins, an ambiguous call starts nothing, and a deny rule sees the resolved name.
  files:
    .claude/agents/2.md: '---

      name: my-dev

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/3.md: '---

      name: my_dev

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/4.md: '---

      name: explore

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/6.md: '---

      name: a/b

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/7.md: '---

      name: true

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/8.md: '---

      name: yes

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/9.md: '---

      name: dnum

      description: 12

      ---

      Prompt.

      '
    .claude/agents/10.md: '---

      name: dlist

      description: [a, b]

      ---

      Prompt.

      '
    .claude/agents/11.md: '---

      name: dblank

      description: "  "

      ---

      Prompt.

      '
    .claude/agents/12.md: '---

      name: dmap

      description: {a: b}

      ---

      Prompt.

      '
    .claude/agents/13.md: '---

      name: prüfer

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/14.md: '---

      name: denied

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/15.md: '---

      name: fork

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/16.md: '---

      name: 2024-01-01

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/node_modules/a.md: '---

      name: nm

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/.git/a.md: '---

      name: git

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/20.md: '---

      name: a(b)

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/21.md: '---

      name: fw：x

      description: Helps.

      ---

      Prompt.

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Agent(denied)]
  launch:
    agents: ['2024-01-01', a(b), a/b, dblank, explore, fork, git, my-dev, my_dev, prüfer, 'yes']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: my-dev
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: my_dev
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: mydev
    steps: []
    saw: {decision: allow}
  - agent: explore
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps: []
  - agent: EXPLORE
    steps: []
    saw: {decision: allow}
  - agent: Denied
    steps: []
    saw: {decision: deny}
  - agent: GeneralPurpose
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: fork
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: plan
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps: []

- name: agent-size-limits
  note: A name past 256 characters, a file past 1 MiB and anything under node_modules are dropped.
  files:
    .claude/agents/256.md: '---

      name: 256xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/257.md: '---

      name: 257xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/node_modules/a.md: '---

      name: nm

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/sub/node_modules/a.md: '---

      name: nm2

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/dist/a.md: '---

      name: dist

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/s1.md: {head: '---

        name: s1

        description: Helps.

        ---

        ', repeat: x, times: 1040000}
    .claude/agents/s2.md: {head: '---

        name: s2

        description: Helps.

        ---

        ', repeat: x, times: 1049000}
    .claude/agents/.md: '---

      name: dotmd

      description: Helps.

      ---

      Prompt.

      '
  launch:
    agents: [256xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx,
      dist, dotmd, s1]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: agent-duplicates
  note: In one tree the last path wins, and among added folders the last folder.
  files:
    .claude/agents/a.md: '---

      name: d

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/a/x.md: '---

      name: d

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/B.md: '---

      name: d

      description: Helps.

      tools: Edit

      ---

      Prompt.

      '
    .claude/agents/z-a.md: '---

      name: e

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/z/a.md: '---

      name: e

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/z.md: '---

      name: e

      description: Helps.

      tools: Edit

      ---

      Prompt.

      '
    ~/a/.claude/agents/x.md: '---

      name: f

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    ~/b/.claude/agents/x.md: '---

      name: f

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    ~/a/.claude/agents/p.md: '---

      name: Plan

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    ~/.claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read

      ---

      Prompt.

      '
    .claude/agents/g.md: {link: /home/dev/.claude/agents/g.md}
    ~/a/.claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/loop: {link: .}
  args: [--add-dir, /home/dev/a, /home/dev/b]
  launch:
    agents: [d, e, f, g]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: d
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: e
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: f
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: Plan
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps: []
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []

- name: agent-added-directory-ranks-below-built-in
  note: An added folder cannot replace a built-in agent; the user can.
  files: {~/a/.claude/agents/p.md: '---

      name: Plan

      description: Helps.

      tools: Write

      ---

      Prompt.

      ', ~/a/.claude/agents/e.md: '---

      name: general-purpose

      description: Helps.

      tools: Write

      ---

      Prompt.

      ', ~/.claude/agents/e.md: '---

      name: Explore

      description: Helps.

      tools: Write

      ---

      Prompt.

      ', ~/a/.claude/agents/ok.md: '---

      name: ok

      description: Helps.

      tools: Write

      ---

      Prompt.

      '}
  args: [--add-dir, /home/dev/a]
  launch:
    agents: [ok]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: Plan
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps: []
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: ok
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []

- name: agent-flag-fields
  note: Agents given by --agents take the same fields, and a colon in the name.
  files: {.claude/agents/filed.md: '---

      name: filed

      description: Helps.

      ---

      Prompt.

      '}
  args: [--agents, '{"a": {"description": "d", "prompt": "p", "tools": ["Read, Write"], "disallowedTools": ["Write"], "memory": "project"}, "b":
      {"description": "d", "prompt": "p", "tools": []}, "c": {"description": "d", "prompt": "p", "tools": ["*"]}, "x:y": {"description": "d",
      "prompt": "p"}, "e": {"description": "d", "prompt": "p", "omitClaudeMd": true, "permissionMode": "acceptEdits", "foo": 1}}']
  launch:
    agents: [a, b, c, e, filed, 'x:y']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      tools: [Edit, Read]
    steps: []
  - agent: b
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: c
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: x:y
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []

- name: agent-plugin-names
  note: A plugin agent takes any name, and must be called with its prefix.
  files:
    kit/agents/a.md: '---

      name: named

      description: Helps.

      tools: Read

      memory: project

      ---

      Prompt.

      '
    kit/agents/sub/b.md: '---

      name: n2

      description: Helps.

      tools: Read, Write

      disallowedTools: Write

      ---

      Prompt.

      '
    kit/agents/c.md: '---

      name: x:y

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/d.md: '---

      name: 2024

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/e.md: '---

      name: broken

      description: "a" b

      tools: Read

      ---

      P'
    kit/agents/f.md: '---

      name: -z

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/up.MD: '---

      name: upper

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/i.md: '---

      name: empty

      description: Helps.

      tools:

      ---

      Prompt.

      '
    kit/agents/j.md: '---

      name: lean

      description: Helps.

      omitClaudeMd: true

      tools: Read

      ---

      Prompt.

      '
    kit/agents/k.md: "---\nname: flat\ndescription: Helps.\nhooks:\n  PreToolUse:\n    - type: command\n      command: x\n---\nPrompt.\n"
    kit/agents/README.md: '# hi'
    kit/agents/l.md: '---

      name: ""

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/m.md: '---

      name: [a, b]

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/n.md: ''
    CLAUDE.md: P
    ~/kit/o.md: '---

      name: linked

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/o.md: {link: /home/dev/kit/o.md}
  args: [--plugin-dir, kit]
  launch:
    context: [CLAUDE.md]
    agents: ['kit:-z', 'kit:2024', 'kit:README', 'kit:a,b', 'kit:e', 'kit:empty', 'kit:flat', 'kit:l', 'kit:lean', 'kit:n', 'kit:named', 'kit:sub:n2',
      'kit:upper', 'kit:x:y']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: kit:named
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Edit, Read, Write]
    steps: []
  - agent: named
    steps: []
    saw: {decision: error}
  - agent: KIT:Named
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Edit, Read, Write]
    steps: []
  - agent: kit:sub:n2
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
    steps: []
  - agent: kit:e
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: kit:empty
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: []
    steps: []
  - agent: kit:lean
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []

- name: agent-safe-mode
  note: --safe-mode drops managed, flag and plugin agents too.
  files: {.claude/agents/p.md: '---

      name: p

      description: Helps.

      ---

      Prompt.

      ', ~/.claude/agents/u.md: '---

      name: u

      description: Helps.

      ---

      Prompt.

      ', /etc/claude-code/.claude/agents/m.md: '---

      name: m

      description: Helps.

      ---

      Prompt.

      ', ~/a/.claude/agents/x.md: '---

      name: added

      description: Helps.

      ---

      Prompt.

      ', kit/agents/a.md: '---

      name: k

      description: Helps.

      ---

      Prompt.

      '}
  args: [--safe-mode, --agents, '{"fl": {"description": "d", "prompt": "p"}}', --plugin-dir, kit, --add-dir, /home/dev/a]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: agent-setting-sources-drop-added
  note: Leaving out the project source drops the agents of added folders.
  files: {.claude/agents/p.md: '---

      name: p

      description: Helps.

      ---

      Prompt.

      ', ~/.claude/agents/u.md: '---

      name: u

      description: Helps.

      ---

      Prompt.

      ', /etc/claude-code/.claude/agents/m.md: '---

      name: m

      description: Helps.

      ---

      Prompt.

      ', ~/a/.claude/agents/x.md: '---

      name: added

      description: Helps.

      ---

      Prompt.

      ', kit/agents/a.md: '---

      name: k

      description: Helps.

      ---

      Prompt.

      '}
  args: [--setting-sources, user, --agents, '{"fl": {"description": "d", "prompt": "p"}}', --plugin-dir, kit, --add-dir, /home/dev/a]
  launch:
    agents: [fl, 'kit:k', m, u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: agent-plugin-only-policy
  note: strictPluginOnlyCustomization keeps managed, flag and plugin agents.
  files:
    .claude/agents/p.md: '---

      name: p

      description: Helps.

      ---

      Prompt.

      '
    ~/.claude/agents/u.md: '---

      name: u

      description: Helps.

      ---

      Prompt.

      '
    /etc/claude-code/.claude/agents/m.md: '---

      name: m

      description: Helps.

      ---

      Prompt.

      '
    ~/a/.claude/agents/x.md: '---

      name: added

      description: Helps.

      ---

      Prompt.

      '
    kit/agents/a.md: '---

      name: k

      description: Helps.

      ---

      Prompt.

      '
    /etc/claude-code/managed-settings.json:
      json: {strictPluginOnlyCustomization: true}
  args: [--agents, '{"fl": {"description": "d", "prompt": "p"}}', --plugin-dir, kit, --add-dir, /home/dev/a]
  launch:
    agents: [fl, 'kit:k', m]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
