- name: quoted-braces-after-cd
  note: After a cd, a pipeline with braces in an argument is not a simple read.
  dry: true
  files:
    src/a: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(n/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/repo/src && echo '{a}' | tail -n 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '{{.A}}' | tail -n 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '{' | tail -n 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '}' | tail -n 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo 'a*' | tail -n 2
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '[a]?' | tail -n 2
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '{a}' | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '{a}' | cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo '{a}'; cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep 'a\{2\}' a | wc -l
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo "{a}" | cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo a | cat a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: managed-post-tool-use-sources
  note: Only hooks in managed settings, not those of plugins that they enable, run after a failure and again when a Read loads an AGENTS.md.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark managed}
        enabledPlugins: {kit@team: true, kat@org: true}
        extraKnownMarketplaces:
          org:
            source: {source: directory, path: /home/dev/org}
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark user}
    ~/team/kit/hooks/hooks.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark kit}
    ~/team/.claude-plugin/marketplace.json:
      json:
        name: team
        owner: {name: t}
        plugins:
        - {name: kit, source: ./kit}
    ~/org/kat/hooks/hooks.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark kat}
    ~/org/.claude-plugin/marketplace.json:
      json:
        name: org
        owner: {name: t}
        plugins:
        - {name: kat, source: ./kat}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        team:
          source: {source: directory, path: /home/dev/team}
          installLocation: /home/dev/team
          lastUpdated: '2026-01-01T00:00:00.000Z'
        org:
          source: {source: directory, path: /home/dev/org}
          installLocation: /home/dev/org
          lastUpdated: '2026-01-01T00:00:00.000Z'
    a/AGENTS.md: a
    a/x: 'x

      '
    b/AGENTS.md: b
    b/x: 'x

      '
    c/AGENTS.md: c
    c/x: 'x

      '
    d/AGENTS.md: d
    d/x: 'x

      '
    e/AGENTS.md: e
    e/x: 'x

      '
    f/AGENTS.md: f
    f/x: 'x

      '
    g/AGENTS.md: g
    g/x: 'x

      '
    h/CLAUDE.md: h
    h/x: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls missing
    saw:
      decision: allow
      hooks: [mark managed]
  - read: a/x
    saw:
      decision: allow
      context: [a/AGENTS.md]
      hooks: [mark kat, mark kit, mark managed, mark managed, mark user]
  - read: a/x
    saw:
      decision: allow
      hooks: [mark kat, mark kit, mark managed, mark user]
  - bash: cat b/x
    saw:
      decision: allow
      hooks: [mark kat, mark kit, mark managed, mark user]
  - edit: c/x
    saw:
      decision: ask
      hooks: [mark kat, mark kit, mark managed, mark user]
  - write: d/n
    saw:
      decision: ask
      hooks: [mark kat, mark kit, mark managed, mark user]
  - read: e/missing
    saw:
      decision: allow
      hooks: [mark managed]
  - read: h/x
    saw:
      decision: allow
      context: [h/CLAUDE.md]
      hooks: [mark kat, mark kit, mark managed, mark user]
  - agent: general-purpose
    saw:
      decision: allow
      hooks: [mark kat, mark kit, mark managed, mark user]
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: f/x
      saw:
        decision: allow
        context: [f/AGENTS.md]
        hooks: [mark kat, mark kit, mark managed, mark managed, mark user]
  - read: g/AGENTS.md
    saw:
      decision: allow
      hooks: [mark kat, mark kit, mark managed, mark user]

- name: once-hook-skips-its-own-skill-call
  note: A skill's once hook for any tool waits for the call after the one that invoked the skill.
  files: {.claude/skills/s/SKILL.md: '---

      description: d

      hooks: {"PostToolUse": [{"hooks": [{"type": "command", "command": "mark none", "once": true}]}, {"matcher": "*", "hooks": [{"type": "command",
      "command": "mark star", "once": true}]}, {"hooks": [{"type": "command", "command": "mark if", "once": true, "if": "Skill"}]}, {"matcher":
      "Skill", "hooks": [{"type": "command", "command": "mark name", "once": true}]}, {"hooks": [{"type": "command", "command": "mark always"}]}]}

      ---

      Body.

      ', .claude/skills/t/SKILL.md: '---

      description: d

      ---

      Body.

      '}
  launch:
    skills: [s, t]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: s
    saw:
      decision: ask
      hooks: [mark always, mark if, mark name]
  - skill: s
    saw:
      decision: ask
      hooks: [mark always, mark if, mark name]
  - skill: t
    saw:
      decision: allow
      hooks: [mark always, mark none, mark star]
  - skill: t
    saw:
      decision: allow
      hooks: [mark always]

- name: unreadable-hooks-invalidate-allowed-tools
  note: A skill loses its allowed-tools if its hooks are not a mapping, or a gating hook is malformed.
  dry: true
  files: {.claude/skills/text/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-text)"

      hooks: "text"

      ---

      Body.

      ', .claude/skills/list/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-list)"

      hooks: []

      ---

      Body.

      ', .claude/skills/gating/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-gating)"

      hooks: {"PreToolUse": 1}

      ---

      Body.

      ', .claude/skills/other/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-other)"

      hooks: {"PostToolUse": 1}

      ---

      Body.

      ', .claude/skills/null/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-null)"

      hooks: null

      ---

      Body.

      ', .claude/skills/empty/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-empty)"

      hooks: ""

      ---

      Body.

      '}
  launch:
    skills: [empty, gating, list, 'null', other, text]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: text
    saw: {decision: allow}
  - bash: run-text
    saw: {decision: ask}
  - skill: list
    saw: {decision: allow}
  - bash: run-list
    saw: {decision: ask}
  - skill: gating
    saw: {decision: allow}
  - bash: run-gating
    saw: {decision: ask}
  - skill: other
    saw: {decision: ask}
  - bash: run-other
    saw: {decision: allow}
  - skill: 'null'
    saw: {decision: ask}
  - bash: run-null
    saw: {decision: allow}
  - skill: empty
    saw: {decision: ask}
  - bash: run-empty
    saw: {decision: allow}

- name: plugin-skill-with-reserved-name
  note: A plugin's skill does not answer to its bare name if a built-in command has it, so its disallowed-tools stay off.
  args: [--plugin-dir, /home/dev/kit]
  files: {~/kit/skills/commit/SKILL.md: '---

      description: d

      name: "commit"

      disallowed-tools: "Write"

      ---

      Body.

      ', ~/kit/skills/undo/SKILL.md: '---

      description: d

      name: "undo"

      disallowed-tools: "Write"

      ---

      Body.

      ', ~/kit/skills/deploy/SKILL.md: '---

      description: d

      name: "deploy"

      disallowed-tools: "Write"

      ---

      Body.

      '}
  launch:
    skills: ['kit:commit', 'kit:deploy', 'kit:undo']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: commit
    saw: {decision: error}
  - skill: undo
    saw: {decision: error}
  - write: a
    saw: {decision: ask}
  - skill: deploy
    saw: {decision: ask}
  - write: b
    saw: {decision: deny}

- name: xargs-before-jq-or-find
  note: xargs without flags before jq or find needs a rule for the exact line.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(xargs *), Bash(jq *), Bash(ls | xargs jq .name)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | xargs jq .
    saw: {decision: ask}
  - bash: ls | xargs jq .name
    saw: {decision: allow}
  - bash: ls | xargs -n1 jq .
    saw: {decision: allow}
  - bash: ls | xargs /usr/bin/jq .
    saw: {decision: ask}
  - bash: ls | xargs timeout 5 jq .
    saw: {decision: ask}
  - bash: ls | timeout 5 xargs jq .
    saw: {decision: ask}
  - bash: ls | xargs find a
    saw: {decision: ask}
  - bash: ls | xargs awk a
    saw: {decision: allow}
  - bash: ls | xargs yq a
    saw: {decision: allow}

- name: managed-ask-rule-approved
  note: A call that a managed rule asks about runs once it is approved.
  files:
    a/x: x
    a/CLAUDE.md: a
    /etc/claude-code/managed-settings.json:
      json:
        permissions:
          ask: [Bash(cat *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cat a/x
    saw:
      decision: ask
      context: [a/CLAUDE.md]

- name: invalid-plugin-only-policy
  note: A strictPluginOnlyCustomization of the wrong type counts as true.
  files:
    .claude/skills/s/SKILL.md: '---

      description: d

      ---

      Body.

      '
    .claude/settings.json:
      json:
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark project}
    /etc/claude-code/managed-settings.json:
      json:
        strictPluginOnlyCustomization:
          name: [text]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: inline-marketplace-plugin-sources
  note: A plugin in an inline marketplace needs a known source with its required fields.
  args: [--settings, /home/dev/flag.json]
  files:
    ~/.claude/settings.json:
      json:
        strictKnownMarketplaces:
        - name: m
          source: settings
          plugins:
          - name: p
            source: {source: dark}
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark user}
    .claude/settings.json:
      json:
        strictKnownMarketplaces:
        - name: m
          source: settings
          plugins:
          - name: p
            source: {source: github, repo: a/b}
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark project}
    .claude/settings.local.json:
      json:
        strictKnownMarketplaces:
        - name: m
          source: settings
          plugins:
          - name: p
            source: {source: git-subdir, url: a}
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark local}
    ~/flag.json:
      json:
        strictKnownMarketplaces:
        - name: m
          source: settings
          plugins:
          - name: p
            source: {source: archive, url: text}
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark flag}
  launch:
    hooks: [mark project]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: unreadable-hooks-keep-allowed-tools-in-2.1.252
  note: Before 2.1.257, a skill keeps its allowed-tools whatever its hooks are.
  version: 2.1.252
  dry: true
  files: {.claude/skills/text/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-text)"

      hooks: "text"

      ---

      Body.

      ', .claude/skills/list/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-list)"

      hooks: []

      ---

      Body.

      ', .claude/skills/gating/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-gating)"

      hooks: {"PreToolUse": 1}

      ---

      Body.

      ', .claude/skills/other/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-other)"

      hooks: {"PostToolUse": 1}

      ---

      Body.

      ', .claude/skills/null/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-null)"

      hooks: null

      ---

      Body.

      ', .claude/skills/empty/SKILL.md: '---

      description: d

      allowed-tools: "Bash(run-empty)"

      hooks: ""

      ---

      Body.

      '}
  launch:
    skills: [empty, gating, list, 'null', other, text]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: text
    saw: {decision: ask}
  - bash: run-text
    saw: {decision: allow}
  - skill: list
    saw: {decision: ask}
  - bash: run-list
    saw: {decision: allow}
  - skill: gating
    saw: {decision: ask}
  - bash: run-gating
    saw: {decision: allow}
  - skill: other
    saw: {decision: ask}
  - bash: run-other
    saw: {decision: allow}
  - skill: 'null'
    saw: {decision: ask}
  - bash: run-null
    saw: {decision: allow}
  - skill: empty
    saw: {decision: ask}
  - bash: run-empty
    saw: {decision: allow}

- name: invalid-managed-permissions-in-2.1.273
  note: Before 2.1.282, managed permissions lose their invalid rules, or everything over any other invalid value.
  version: 2.1.273
  dry: true
  files:
    /etc/claude-code/managed-settings.d/0.json:
      json:
        permissions:
          allow: [Bash(allow0)]
          deny: [1]
    /etc/claude-code/managed-settings.d/1.json:
      json:
        permissions:
          allow: [Bash(allow1)]
          deny: [Bash(deny1)]
          defaultMode: 3
    /etc/claude-code/managed-settings.d/2.json:
      json:
        permissions:
          allow: [Bash(allow2)]
          deny: [Bash(]
    /etc/claude-code/managed-settings.d/3.json:
      json:
        permissions:
          allow: [Bash(allow3)]
          deny: [1, Bash(deny3)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: allow0
    saw: {decision: allow}
  - bash: deny0
    saw: {decision: ask}
  - bash: allow1
    saw: {decision: ask}
  - bash: deny1
    saw: {decision: ask}
  - bash: allow2
    saw: {decision: allow}
  - bash: deny2
    saw: {decision: ask}
  - bash: allow3
    saw: {decision: allow}
  - bash: deny3
    saw: {decision: deny}

- name: shell-read-of-import-in-same-command
  note: A file that a later part of the command prints does not load as an import.
  files: {a/x: 'x

      ', a/CLAUDE.md: '@../README.md @../other.md', README.md: 'x

      ', other.md: 'x

      '}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: head -5 a/x && tail -5 README.md
    saw:
      decision: allow
      context: [a/CLAUDE.md, other.md]

- name: managed-permissions-not-an-object
  note: Managed permissions of the wrong type block reads and writes outside the working directories.
  dry: true
  files:
    ~/notes.md: 'x

      '
    /etc/claude-code/managed-settings.json:
      json:
        permissions: [one]
        spinnerTipsEnabled: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: ~/notes.md
    saw: {decision: deny}
  - write: ~/new.md
    saw: {decision: deny}
  - write: new.md
    saw: {decision: ask}
  - bash: make
    saw: {decision: ask}
