- name: entries-as-published
  note: Slips in one entry of a marketplace cost only that entry.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: ok, source: ./ok}
        - {name: author, source: ./author, author: me}
        - {name: tags, source: ./tags, tags: a}
        - {name: kw, source: ./kw, keywords: a}
        - {name: ver, source: ./ver, version: 1}
        - name: cat
          source: ./cat
          category: [a]
        - {name: home, source: ./home, homepage: x}
        - {name: strict, source: ./strict, strict: 'false'}
        - {name: slash, source: ./slash/}
        - {name: bare, source: bare}
        - {name: up, source: ../m/up}
        - name: obj
          source: {source: directory, path: ./obj}
        - name: local
          source: {type: local, path: ./local}
        - name: mcp
          source: ./mcp
          mcpServers:
            a: {url: 'http://x.test'}
        - name: uc
          source: ./uc
          userConfig:
            a: {}
        - name: cmds
          source: ./cmds
          commands: [commands/a.md]
        - name: agents
          source: ./agents
          agents: [./agents]
        - {name: desc, source: ./desc, description: null}
        - {name: 'off', source: ./off, defaultEnabled: false}
        - {name: nosource}
        - text
        - {source: ./x}
        - name: repo
          source: ./repo
          repository: {url: x}
        - name: lic
          source: ./lic
          license: [MIT]
        - name: noname
          source: ./noname
          author: {email: a@x.test}
        - {name: homeok, source: ./homeok, homepage: 'https://x.test'}
        - {name: homeempty, source: ./homeempty, homepage: ''}
        - name: full
          source: ./full
          author: {name: a, email: x, url: x}
          repository: x
          tags: [a]
          keywords: []
          license: MIT
          category: a
          strict: true
          foo: 1
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {ok@m: true, author@m: true, tags@m: true, kw@m: true, ver@m: true, cat@m: true, home@m: true, strict@m: true, slash@m: true,
          bare@m: true, up@m: true, obj@m: true, local@m: true, mcp@m: true, uc@m: true, cmds@m: true, agents@m: true, desc@m: true, off@m: true,
          nosource@m: true, repo@m: true, lic@m: true, noname@m: true, homeok@m: true, homeempty@m: true, full@m: true}
    ~/m/ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/author/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/tags/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/kw/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/ver/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/cat/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/home/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/strict/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/slash/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/bare/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/up/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/obj/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/local/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/mcp/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/uc/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/cmds/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/agents/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/desc/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/off/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/nosource/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/repo/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/lic/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/noname/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/homeok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/homeempty/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/full/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    skills: ['full:s', 'homeok:s', 'off:s', 'ok:s', 'slash:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-owner-as-text
  note: An owner must be an object.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: me
        plugins:
        - {name: ok, source: ./ok}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {ok@m: true}
    ~/m/ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-repeats-an-entry
  note: Which of two entries with one name counts.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
        - {name: a, source: ./b}
        - {name: c, source: ./c}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@m: true, c@m: true}
    ~/m/a/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/c/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/b/skills/t/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    skills: ['a:s', 'c:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-renames-a-plugin
  note: A renamed plugin, still enabled under its old name.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: new, source: ./new}
        - {name: last, source: ./last}
        - {name: both, source: ./both}
        - {name: kept, source: ./kept}
        - {name: target, source: ./target}
        renames: {old: new, first: second, second: last, gone: null, was: both, kept: target}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {old@m: true, first@m: true, gone@m: true, was@m: true, both@m: false, kept@m: true}
    ~/m/new/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/last/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/both/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/kept/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/target/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    skills: ['kept:s', 'last:s', 'new:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: manifest-named-otherwise
  note: The manifest names the plugin otherwise than its entry.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
        - {name: b, source: ./b}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@m: true, b@m: true}
    ~/m/a/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/b/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    ~/m/a/.claude-plugin/plugin.json:
      json: {name: same}
    ~/m/b/.claude-plugin/plugin.json:
      json: {name: same}
    ~/m/b/skills/t/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    skills: ['same:s', 'same:t']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: same:t
    saw: {decision: allow}
  - skill: a:s
    saw: {decision: error}

- name: plugin-agents-and-their-skills
  note: How a plugin agent names skills and tools.
  args: [--plugin-dir, /home/dev/repo/p]
  files:
    p/.claude-plugin/plugin.json:
      json: {name: p}
    p/skills/s/SKILL.md: '---

      description: x

      allowed-tools: Bash(${CLAUDE_PLUGIN_ROOT}/run.sh:*), Bash(bash "${CLAUDE_PLUGIN_ROOT}/b.sh" *)

      ---

      b'
    p/agents/a.md: '---

      name: a

      description: x

      skills: s

      tools: Read, Skill, Agent(p:b)

      ---

      b'
    p/agents/b.md: '---

      name: p:b

      description: x

      tools: ["*"]

      disallowedTools: Write

      ---

      b'
    p/agents/c/AGENT.md: '---

      name: c

      description: x

      ---

      b'
    p/agents/c/notes.md: n
    p/agents/d.agent.md: '---

      description: x

      ---

      b'
  dry: true
  launch:
    skills: ['p:s']
    agents: ['p:a', 'p:c:c', 'p:c:notes', 'p:d.agent', 'p:p:b']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: p:a
    saw: {decision: allow}
    launch:
      skills: ['p:s']
      tools: [Agent, Read, Skill]
    steps:
    - skill: s
      saw:
        decision: error
        agents: ['p:a', 'p:c:c', 'p:c:notes', 'p:d.agent', 'p:p:b']
    - skill: p:s
      saw: {decision: ask}
  - agent: p:p:b
    saw: {decision: allow}
    launch:
      skills: ['p:s']
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch]
  - prompt: /p:s
    saw: {}
  - bash: /home/dev/repo/p/run.sh x
    saw: {decision: allow}
  - bash: '"/home/dev/repo/p/run.sh" x'
    saw: {decision: allow}
  - bash: bash "/home/dev/repo/p/b.sh" x
    saw: {decision: allow}
  - bash: bash /home/dev/repo/p/b.sh x
    saw: {decision: ask}

- name: skills-and-agents-installed-by-link
  note: The layouts that installers of shared skills make.
  files:
    .agents/skills/a/SKILL.md: '---

      description: x

      ---

      b'
    .claude/skills/a: {link: ../../.agents/skills/a}
    .claude/skills/b: ../../.agents/skills/a
    ~/.agents/skills/u/SKILL.md: '---

      description: x

      ---

      b'
    ~/.claude/skills/u: {link: ../../.agents/skills/u}
    .claude/skills/pack/.claude/skills/in/SKILL.md: '---

      description: x

      ---

      b'
    .claude/skills/pack/SKILL.md: '---

      description: x

      ---

      b'
    .claude/skills/pack/sub/SKILL.md: '---

      description: x

      ---

      b'
    .claude/skills/pack/agents/x.md: '---

      name: x

      description: x

      ---

      '
    .claude/skills/pack/ref.md: x
    .claude/commands/ns: {link: ../../cmds}
    cmds/c.md: '---

      description: x

      ---

      b'
    .claude/agents/dir/SKILL.md: '---

      name: dir

      description: x

      ---

      '
    .claude/agents/node_modules/y.md: '---

      name: y

      description: x

      ---

      '
    .claude/worktrees/w/.claude/skills/w/SKILL.md: '---

      description: x

      ---

      b'
    .claude/worktrees/w/f.md: x
    node_modules/l/.claude/skills/l/SKILL.md: '---

      description: x

      ---

      b'
    node_modules/l/f.js: x
  launch:
    skills: [a, 'ns:c', pack, u]
    agents: [dir]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/skills/pack/ref.md
    saw:
      decision: allow
      skills: [in]
  - read: .claude/worktrees/w/f.md
    saw:
      decision: allow
      skills: [w]
  - read: node_modules/l/f.js
    saw:
      decision: allow
      skills: [l]
  - skill: pack:sub
    saw: {decision: error}

- name: marketplace-version-must-be-text
  note: A wrong type here costs every plugin of the marketplace.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: ok, source: ./ok}
        version: 1
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {ok@m: true}
    ~/m/ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-description-must-be-text
  note: A wrong type here costs every plugin of the marketplace.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: ok, source: ./ok}
        description: null
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {ok@m: true}
    ~/m/ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-metadata-version-must-be-text
  note: A wrong type here costs every plugin of the marketplace.
  files:
    ~/m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: ok, source: ./ok}
        metadata: {version: 1}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        m:
          source: {source: directory, path: /home/dev/m}
          installLocation: /home/dev/m
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {ok@m: true}
    ~/m/ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
