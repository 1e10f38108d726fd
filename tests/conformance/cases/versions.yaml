- name: agents-md-in-2.1.240
  note: 'Whether AGENTS.md loads by itself: at launch, on a Read and on a mention.'
  version: 2.1.240
  files: {AGENTS.md: root, a/AGENTS.md: a, a/f.ts: x, b/AGENTS.md: b, b/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw: {decision: allow}
  - prompt: see @b/f.ts
    saw: {}

- name: agents-md-in-2.1.290
  note: 'Whether AGENTS.md loads by itself: at launch, on a Read and on a mention.'
  version: 2.1.290
  files: {AGENTS.md: root, a/AGENTS.md: a, a/f.ts: x, b/AGENTS.md: b, b/f.ts: x}
  launch:
    context: [AGENTS.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/AGENTS.md]
  - prompt: see @b/f.ts
    saw:
      context: [b/AGENTS.md]

- name: triggers-in-2.1.240
  note: Which calls load a nested file.
  version: 2.1.240
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw: {decision: ask}
  - edit: b/f.ts
    saw: {decision: ask}
  - bash: cat c/f.ts
    saw: {decision: allow}
  - bash: grep x d/f.ts
    saw: {decision: allow}
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: triggers-in-2.1.290
  note: Which calls load a nested file.
  version: 2.1.290
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - edit: b/f.ts
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - bash: cat c/f.ts
    saw: {decision: allow}
  - bash: grep x d/f.ts
    saw: {decision: allow}
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: read-deny-in-2.1.240
  note: Whether a Read deny rule drops an instruction file, an import, a rule or a nested file.
  version: 2.1.240
  files:
    CLAUDE.md: '@docs/a.md'
    docs/a.md: a
    CLAUDE.local.md: l
    .claude/rules/r.md: r
    a/CLAUDE.md: n
    a/f.ts: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(docs/**), Read(CLAUDE.local.md), Read(.claude/rules/**), Read(a/CLAUDE.md)]
  launch:
    context: [CLAUDE.md, docs/a.md, .claude/rules/r.md, CLAUDE.local.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]

- name: read-deny-in-2.1.290
  note: Whether a Read deny rule drops an instruction file, an import, a rule or a nested file.
  version: 2.1.290
  files:
    CLAUDE.md: '@docs/a.md'
    docs/a.md: a
    CLAUDE.local.md: l
    .claude/rules/r.md: r
    a/CLAUDE.md: n
    a/f.ts: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(docs/**), Read(CLAUDE.local.md), Read(.claude/rules/**), Read(a/CLAUDE.md)]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw: {decision: allow}

- name: import-punctuation-in-2.1.240
  note: Whether a full stop spoils an import.
  version: 2.1.240
  files: {CLAUDE.md: See @a.md., a.md: a}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: import-punctuation-in-2.1.290
  note: Whether a full stop spoils an import.
  version: 2.1.290
  files: {CLAUDE.md: See @a.md., a.md: a}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: compaction-in-2.1.290
  note: What comes back after a compaction.
  version: 2.1.290
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x, .claude/skills/s/SKILL.md: text, .claude/agents/r.md: '---

      name: r

      description: d

      ---

      '}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [r]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /compact
    saw:
      context: [CLAUDE.md]
      agents: [r]
  - read: a/f.ts
    saw: {decision: allow}

- name: other-profile-in-2.1.240
  note: Whether ~/.claude still loads when CLAUDE_CONFIG_DIR points elsewhere.
  version: 2.1.240
  env: {CLAUDE_CONFIG_DIR: /home/dev/work}
  files: {~/work/CLAUDE.md: w, ~/.claude/CLAUDE.md: h, ~/.claude/rules/r.md: r}
  launch:
    context: [~/work/CLAUDE.md, ~/.claude/CLAUDE.md, ~/.claude/rules/r.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: other-profile-in-2.1.290
  note: Whether ~/.claude still loads when CLAUDE_CONFIG_DIR points elsewhere.
  version: 2.1.290
  env: {CLAUDE_CONFIG_DIR: /home/dev/work}
  files: {~/work/CLAUDE.md: w, ~/.claude/CLAUDE.md: h, ~/.claude/rules/r.md: r}
  launch:
    context: [~/work/CLAUDE.md, ~/.claude/CLAUDE.md, ~/.claude/rules/r.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: worktree-from-main-checkout-in-2.1.240
  note: Whether the top-level files of a worktree load from the main checkout.
  version: 2.1.240
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x}
  setup: [git add -A, git commit -qm c, git worktree add -q .claude/worktrees/w]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [.claude/worktrees/w/CLAUDE.md, .claude/worktrees/w/a/CLAUDE.md]

- name: worktree-from-main-checkout-in-2.1.290
  note: Whether the top-level files of a worktree load from the main checkout.
  version: 2.1.290
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x}
  setup: [git add -A, git commit -qm c, git worktree add -q .claude/worktrees/w]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [.claude/worktrees/w/a/CLAUDE.md]

- name: agents-md-in-2.1.289
  note: 'Whether AGENTS.md loads by itself: at launch, on a Read and on a mention.'
  version: 2.1.289
  files: {AGENTS.md: root, a/AGENTS.md: a, a/f.ts: x, b/AGENTS.md: b, b/f.ts: x}
  launch:
    context: [AGENTS.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/AGENTS.md]
  - prompt: see @b/f.ts
    saw: {}

- name: read-deny-in-2.1.289
  note: Whether a Read deny rule drops an instruction file, an import, a rule or a nested file.
  version: 2.1.289
  files:
    CLAUDE.md: '@docs/a.md'
    docs/a.md: a
    CLAUDE.local.md: l
    .claude/rules/r.md: r
    a/CLAUDE.md: n
    a/f.ts: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(docs/**), Read(CLAUDE.local.md), Read(.claude/rules/**), Read(a/CLAUDE.md)]
  launch:
    context: [CLAUDE.md, docs/a.md, .claude/rules/r.md, CLAUDE.local.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]

- name: import-punctuation-in-2.1.337
  note: Whether a full stop spoils an import.
  version: 2.1.337
  files: {CLAUDE.md: See @a.md., a.md: a}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: import-punctuation-in-2.1.339
  note: Whether a full stop spoils an import.
  version: 2.1.339
  files: {CLAUDE.md: See @a.md., a.md: a}
  launch:
    context: [CLAUDE.md, a.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: other-profile-in-2.1.346
  note: Whether ~/.claude still loads when CLAUDE_CONFIG_DIR points elsewhere.
  version: 2.1.346
  env: {CLAUDE_CONFIG_DIR: /home/dev/work}
  files: {~/work/CLAUDE.md: w, ~/.claude/CLAUDE.md: h, ~/.claude/rules/r.md: r}
  launch:
    context: [~/work/CLAUDE.md, ~/.claude/CLAUDE.md, ~/.claude/rules/r.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: other-profile-in-2.1.347
  note: Whether ~/.claude still loads when CLAUDE_CONFIG_DIR points elsewhere.
  version: 2.1.347
  env: {CLAUDE_CONFIG_DIR: /home/dev/work}
  files: {~/work/CLAUDE.md: w, ~/.claude/CLAUDE.md: h, ~/.claude/rules/r.md: r}
  launch:
    context: [~/work/CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: compaction-in-2.1.303
  note: What comes back after a compaction.
  version: 2.1.303
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x, .claude/skills/s/SKILL.md: text, .claude/agents/r.md: '---

      name: r

      description: d

      ---

      '}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [r]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /compact
    saw:
      context: [CLAUDE.md]
      agents: [r]
  - read: a/f.ts
    saw: {decision: allow}

- name: compaction-in-2.1.304
  note: What comes back after a compaction.
  version: 2.1.304
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x, .claude/skills/s/SKILL.md: text, .claude/agents/r.md: '---

      name: r

      description: d

      ---

      '}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [r]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /compact
    saw:
      context: [CLAUDE.md]
      skills: [s]
      agents: [r]
  - read: a/f.ts
    saw: {decision: allow}

- name: compaction-in-2.1.341
  note: What comes back after a compaction.
  version: 2.1.341
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x, .claude/skills/s/SKILL.md: text, .claude/agents/r.md: '---

      name: r

      description: d

      ---

      '}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [r]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /compact
    saw:
      context: [CLAUDE.md]
      skills: [s]
      agents: [r]
  - read: a/f.ts
    saw: {decision: allow}

- name: compaction-in-2.1.345
  note: What comes back after a compaction.
  version: 2.1.345
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x, .claude/skills/s/SKILL.md: text, .claude/agents/r.md: '---

      name: r

      description: d

      ---

      '}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [r]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /compact
    saw:
      context: [a/CLAUDE.md, CLAUDE.md]
      skills: [s]
      agents: [r]
  - read: a/f.ts
    saw: {decision: allow}

- name: worktree-from-main-checkout-in-2.1.285
  note: Whether the top-level files of a worktree load from the main checkout.
  version: 2.1.285
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x}
  setup: [git add -A, git commit -qm c, git worktree add -q .claude/worktrees/w]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [.claude/worktrees/w/CLAUDE.md, .claude/worktrees/w/a/CLAUDE.md]

- name: worktree-from-main-checkout-in-2.1.286
  note: Whether the top-level files of a worktree load from the main checkout.
  version: 2.1.286
  files: {CLAUDE.md: root, a/CLAUDE.md: nested, a/f.ts: x}
  setup: [git add -A, git commit -qm c, git worktree add -q .claude/worktrees/w]
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [.claude/worktrees/w/a/CLAUDE.md]

- name: triggers-in-2.1.287
  note: Which calls load a nested file.
  version: 2.1.287
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw: {decision: allow}
  - edit: b/f.ts
    saw: {decision: allow}
  - bash: cat c/f.ts
    saw: {decision: allow}
  - bash: grep x d/f.ts
    saw: {decision: allow}
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: triggers-in-2.1.288
  note: Which calls load a nested file.
  version: 2.1.288
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - edit: b/f.ts
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - bash: cat c/f.ts
    saw: {decision: allow}
  - bash: grep x d/f.ts
    saw: {decision: allow}
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: triggers-in-2.1.292
  note: Which calls load a nested file.
  version: 2.1.292
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - edit: b/f.ts
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - bash: cat c/f.ts
    saw: {decision: allow}
  - bash: grep x d/f.ts
    saw: {decision: allow}
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: triggers-in-2.1.293
  note: Which calls load a nested file.
  version: 2.1.293
  files: {a/CLAUDE.md: a, b/CLAUDE.md: b, c/CLAUDE.md: c, d/CLAUDE.md: d, e/CLAUDE.md: e, a/f.ts: x, b/f.ts: x, c/f.ts: x, d/f.ts: x, e/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/new.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - edit: b/f.ts
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - bash: cat c/f.ts
    saw:
      decision: allow
      context: [c/CLAUDE.md]
  - bash: grep x d/f.ts
    saw:
      decision: allow
      context: [d/CLAUDE.md]
  - prompt: see @e/f.ts
    saw:
      context: [e/CLAUDE.md]

- name: print-mode-in-2.1.284
  note: For a while, print mode started in auto, where an edit needs no prompt.
  version: 2.1.284
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: new.ts
    saw: {decision: ask}

- name: print-mode-in-2.1.285
  note: For a while, print mode started in auto, where an edit needs no prompt.
  version: 2.1.285
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: new.ts
    saw: {decision: allow}

- name: print-mode-in-2.1.301
  note: For a while, print mode started in auto, where an edit needs no prompt.
  version: 2.1.301
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: new.ts
    saw: {decision: allow}

- name: print-mode-in-2.1.302
  note: For a while, print mode started in auto, where an edit needs no prompt.
  version: 2.1.302
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: new.ts
    saw: {decision: ask}

- name: project-bypass-in-2.1.252
  note: A project file could once choose bypassPermissions.
  version: 2.1.252
  files:
    .claude/settings.json:
      json:
        permissions: {defaultMode: bypassPermissions}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: .git/x
    saw: {decision: allow}

- name: project-bypass-in-2.1.257
  note: A project file could once choose bypassPermissions.
  version: 2.1.257
  files:
    .claude/settings.json:
      json:
        permissions: {defaultMode: bypassPermissions}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: .git/x
    saw: {decision: ask}

- name: crlf-repair-in-2.1.332
  note: Invalid frontmatter with CRLF line ends was once not repaired.
  version: 2.1.332
  files: {.claude/rules/crlf.md: "---\r\npaths: **/*.rb\r\n---\r\ntext\r\n", .claude/rules/lf.md: '---

      paths: **/*.rb

      ---

      text

      ', .claude/rules/flow.md: '---

      paths: [**/*.rb, a/**]

      ---

      text

      ', .claude/rules/flowcrlf.md: "---\r\npaths: [**/*.rb, a/**]\r\n---\r\ntext\r\n", .claude/rules/brace.md: '---

      paths: [**/*.rb, {a,b}/**]

      ---

      text

      '}
  launch:
    context: [.claude/rules/flowcrlf.md, .claude/rules/crlf.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: crlf-repair-in-2.1.333
  note: Invalid frontmatter with CRLF line ends was once not repaired.
  version: 2.1.333
  files: {.claude/rules/crlf.md: "---\r\npaths: **/*.rb\r\n---\r\ntext\r\n", .claude/rules/lf.md: '---

      paths: **/*.rb

      ---

      text

      ', .claude/rules/flow.md: '---

      paths: [**/*.rb, a/**]

      ---

      text

      ', .claude/rules/flowcrlf.md: "---\r\npaths: [**/*.rb, a/**]\r\n---\r\ntext\r\n", .claude/rules/brace.md: '---

      paths: [**/*.rb, {a,b}/**]

      ---

      text

      '}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
