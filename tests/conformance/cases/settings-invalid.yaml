- name: invalid-settings-syntax-1
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  args: [--settings, /home/dev/repo/f.json]
  files: {f.json: '{"permissions":{"deny":["Read(f)",]}}', ~/.claude/settings.json: '{"permissions":{"deny":["Read(u)", /* c */ ]}} // e', .claude/settings.json: '{"permissions":{"deny":["Read(p)"]}}
      /* e', .claude/settings.local.json: '{"a":[,],"permissions":{"deny":["Read(o)"]}}', f: x, u: x, p: x, o: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f
    saw: {decision: deny}
  - read: u
    saw: {decision: deny}
  - read: p
    saw: {decision: allow}
  - read: o
    saw: {decision: allow}

- name: invalid-settings-syntax-2
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '{"permissions":{"deny":["Read(trail)",],},}', trail: x, .claude/settings.json: '// c

      {/* c */"permissions":{"deny":[// "Read(z)"

      "Read(comment)"]}}', comment: x, .claude/settings.local.json: '{"permissions":{"deny":[

      // "Read(commented)"

      ]}}', commented: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: trail
    saw: {decision: deny}
  - read: comment
    saw: {decision: deny}
  - read: commented
    saw: {decision: allow}

- name: invalid-settings-syntax-3
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '{"permissions":{"deny":["Read(trunc)"', trunc: x, .claude/settings.json: '{"permissions":{"deny":["Read(trunc2)"]}',
    trunc2: x, .claude/settings.local.json: '{permissions:{deny:["Read(unq)"]}}', unq: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: trunc
    saw: {decision: allow}
  - read: trunc2
    saw: {decision: allow}
  - read: unq
    saw: {decision: allow}

- name: invalid-settings-syntax-4
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '{''permissions'':{''deny'':[''Read(single)'']}}', single: x, .claude/settings.json: '{"permissions":{"deny":[''Read(singleval)'']}}',
    singleval: x, .claude/settings.local.json: "\uFEFF{\"permissions\":{\"deny\":[\"Read(bom)\",]}}", bom: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: single
    saw: {decision: allow}
  - read: singleval
    saw: {decision: allow}
  - read: bom
    saw: {decision: deny}

- name: invalid-settings-syntax-5
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '{"model":"x" "permissions":{"deny":["Read(q)" "Read(nocomma)"]}}', nocomma: x, .claude/settings.json: '{"permissions":{"deny":["Read(garbage)"]}}
      }x', garbage: x, .claude/settings.local.json: 'hello {"permissions":{"deny":["Read(lead)"]}}', lead: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: nocomma
    saw: {decision: allow}
  - read: garbage
    saw: {decision: allow}
  - read: lead
    saw: {decision: allow}

- name: invalid-settings-syntax-6
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '{"permissions":{"deny":"Read(string)"}}', string: x, .claude/settings.json: '{"model":5,"permissions":{"deny":[1,null,"Read(mixed)"]}}',
    mixed: x, .claude/settings.local.json: '{"permissions":[{"deny":["Read(permlist)"]}]}', permlist: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: string
    saw: {decision: allow}
  - read: mixed
    saw: {decision: deny}
  - read: permlist
    saw: {decision: allow}

- name: invalid-settings-syntax-7
  note: A deny rule survives comments, trailing commas and wrong values, but no other syntax error. Each step reads what one file denies.
  files: {~/.claude/settings.json: '[{"permissions":{"deny":["Read(toplist)"]}}]', toplist: x, .claude/settings.json: '{"model":5,"deny":["Read(toplevel)"]}',
    toplevel: x, .claude/settings.local.json: '{"model":"a"}

      {"permissions":{"deny":["Read(two)"]}}', two: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: toplist
    saw: {decision: allow}
  - read: toplevel
    saw: {decision: allow}
  - read: two
    saw: {decision: allow}

- name: invalid-settings-rule-list-type
  note: If deny or ask is not a list, neither survives.
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          deny: Read(x)
          ask: [Read(k)]
    .claude/settings.json:
      json:
        permissions:
          ask: Read(x)
          deny: [Read(j)]
    .claude/settings.local.json:
      json:
        model: 5
        permissions:
          ask: [Read(l)]
    k: x
    j: x
    l: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: k
    saw: {decision: allow}
  - read: j
    saw: {decision: allow}
  - read: l
    saw: {decision: ask}

- name: invalid-settings-null-list
  note: A null list counts as a wrong type, and a block is lost with the rules.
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
        permissions: {deny: x, blockReadsOutsideWorkingDirectories: true}
    ~/.claude/settings.json:
      json:
        model: 5
        permissions:
          ask: null
          deny: [Read(e/f)]
  launch:
    context: [~/.claude/CLAUDE.md, CLAUDE.md]
    skills: [m, s, us]
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: e/f
    saw:
      decision: allow
      context: [e/CLAUDE.md, .claude/rules/r.md]
  - read: ~/o
    saw: {decision: ask}

- name: invalid-settings-other-keys
  note: The block on outside writes survives. Other restrictive keys do not.
  args: [--permission-mode, acceptEdits]
  files:
    .claude/settings.json:
      json:
        model: 5
        claudeMdExcludes: ['**/CLAUDE.md']
        disabledMcpjsonServers: [a]
        deniedMcpServers:
        - {serverName: b}
        skillOverrides: {s: 'off'}
        env: {CLAUDE_CODE_DISABLE_WEB_FETCH: '1'}
        autoMemoryEnabled: false
        permissions: {blockWritesOutsideWorkingDirectories: true}
    CLAUDE.md: x
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      b'
    ~/o: x
    ~/.claude/projects/-home-dev-repo/memory/MEMORY.md: m
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
          b: {command: mcp-stub}
          c: {command: mcp-stub}
  launch:
    context: [CLAUDE.md, ~/.claude/projects/-home-dev-repo/memory/MEMORY.md]
    skills: [s]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: ~/n
    saw: {decision: deny}
  - read: ~/o
    saw: {decision: ask}
