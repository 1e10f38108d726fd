- name: nested-names-and-built-in-commands
  note: A nested skill named like a built-in command takes a prefix.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/d/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    web/.claude/skills/d/SKILL.md: '---

      description: Does a thing.

      when_to_use: W

      ---

      Body.

      '
    web/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      when_to_use: W

      name: nal

      ---

      Body.

      '
    api/x/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    api/.claude/skills/m/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      ---

      Body.

      '
    web/f: x
    api/x/f: x
    ~/lib/.claude/skills/d/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/e/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/commands/d.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      paths: web/**

      ---

      Body.

      '
    web/.claude/skills/init/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    web/.claude/skills/compact/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    api/.claude/skills/p/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    z/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    z/f: x
  args: [--add-dir, /home/dev/lib]
  launch:
    skills: [d, e, 'lib:d']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: web/f
    saw:
      decision: allow
      skills: [n, p, 'web:compact', 'web:d', 'web:init']
  - skill: nal
    saw: {decision: allow}
  - read: api/x/f
    saw:
      decision: allow
      skills: ['api/x:n', 'api:p', 'web:n']
  - skill: n
    saw: {decision: error}
  - skill: web:n
    saw: {decision: allow}
  - read: z/f
    saw:
      decision: allow
      skills: ['z:n']
  - prompt: /compact
    saw:
      skills: ['api/x:n', 'api:p', d, e, 'lib:d', p, 'web:compact', 'web:d', 'web:init', 'web:n', 'z:n']

- name: nested-links-ignores-and-overrides
  note: Ignored folders bring no skills, links count as folders, and overrides reach a prefixed skill.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .gitignore: 'ig/

      '
    ig/.claude/skills/i/SKILL.md: '---

      description: i

      ---

      BODYi

      '
    .claude/skills/p/SKILL.md: '---

      description: p

      paths: ig/**

      ---

      BODYp

      '
    ig/f: x
    w/.claude/skills/o/SKILL.md: '---

      description: o

      ---

      BODYo

      '
    .claude/skills/t/SKILL.md: '---

      description: t

      ---

      BODYt

      '
    w/.claude/skills/t/SKILL.md: '---

      description: wt

      ---

      BODYwt

      '
    .claude/skills/v/SKILL.md: '---

      description: v

      ---

      BODYv

      '
    w/.claude/skills/v/SKILL.md: '---

      description: wv

      ---

      BODYwv

      '
    w/.claude/skills/m/SKILL.md: '---

      description: m

      disable-model-invocation: true

      ---

      BODYm

      '
    w/x/.claude/skills/m/SKILL.md: '---

      description: xm

      ---

      BODYxm

      '
    w/x/f: x
    .claude/settings.json:
      json:
        skillOverrides: {o: 'off', t: 'off', 'w:v': 'off'}
    lnk: {link: real}
    real/.claude/skills/r/SKILL.md: '---

      description: r

      ---

      BODYr

      '
    real/f: x
    node_modules/a/.claude/skills/nm/SKILL.md: '---

      description: nm

      ---

      BODYnm

      '
    node_modules/a/f: x
    y/.claude/skills/own/SKILL.md: '---

      description: own

      ---

      BODYown

      '
    .claude/worktrees/a/.claude/skills/wt/SKILL.md: '---

      description: wt

      ---

      BODYwt

      '
    .claude/worktrees/a/f: x
    dir/.claude/skills/d/SKILL.md: '---

      description: d

      ---

      BODYd

      '
    .claude/skills/dp/SKILL.md: '---

      description: dp

      paths: dir/**

      ---

      BODYdp

      '
    dir/f: x
    nb/.claude/skills/nb/SKILL.md: '---

      description: nb

      ---

      BODYnb

      '
    nb/a.ipynb: '{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}'
    em/.claude/skills/em/SKILL.md: '---

      description: em

      ---

      BODYem

      '
    .claude/skills/ep/SKILL.md: '---

      description: ep

      paths: em/**

      ---

      BODYep

      '
    out: {link: /home/dev/out}
    ~/out/f: x
    ~/out/.claude/skills/os/SKILL.md: '---

      description: os

      ---

      BODYos

      '
    pm/.claude/skills/pm/SKILL.md: '---

      description: pm

      ---

      BODYpm

      '
    pm/f: x
  launch:
    skills: [v]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: ig/f
    saw:
      decision: allow
      skills: [p]
  - read: w/x/f
    saw:
      decision: allow
      skills: ['w/x:m']
  - read: lnk/f
    saw:
      decision: allow
      skills: [r]
  - read: real/f
    saw:
      decision: allow
      skills: ['lnk:r', 'real:r']
  - read: node_modules/a/f
    saw:
      decision: allow
      skills: [nm]
  - read: y/.claude/skills/own/SKILL.md
    saw:
      decision: allow
      skills: [own]
  - read: .claude/worktrees/a/f
    saw:
      decision: allow
      skills: [wt]
  - read: dir
    saw:
      decision: allow
      skills: [dp]
  - prompt: see @dir
    saw: {}
  - tool: NotebookEdit
    input: {notebook_path: /home/dev/repo/nb/a.ipynb, new_source: a, edit_mode: insert, cell_type: code}
    saw: {decision: error}
  - edit: em/missing
    saw: {decision: error}
  - read: out/f
    saw:
      decision: ask
      skills: [os]
  - prompt: see @pm/f
    saw:
      skills: [pm]
  - bash: sleep 1
    saw: {decision: allow}

- name: accesses-count-from-the-launch-directory
  note: A cd changes neither nested skills nor paths.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    w/.claude/skills/n/SKILL.md: '---

      description: n

      ---

      BODYn

      '
    k/.claude/skills/k/SKILL.md: '---

      description: k

      ---

      BODYk

      '
    .claude/skills/p/SKILL.md: '---

      description: p

      paths: /w/f

      ---

      BODYp

      '
    .claude/skills/q/SKILL.md: '---

      description: q

      paths: /f

      ---

      BODYq

      '
    w/f: x
    k/f: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd w
    saw: {decision: allow}
  - read: w/f
    saw:
      decision: allow
      skills: [n, p]
  - read: k/f
    saw:
      decision: allow
      skills: [k]

- name: activated-in-a-subagent
  note: What a subagent wakes reaches its caller, even without the Skill tool.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/p/SKILL.md: '---

      description: p

      paths: a/**

      ---

      BODYp

      '
    .claude/skills/q/SKILL.md: '---

      description: q

      paths: b/**

      ---

      BODYq

      '
    .claude/skills/r/SKILL.md: '---

      description: r

      paths: c/**

      ---

      BODYr

      '
    c/.claude/skills/n/SKILL.md: '---

      description: n

      ---

      BODYn

      '
    .claude/skills/l/SKILL.md: '---

      description: l

      ---

      BODYl

      '
    a/f: x
    b/f: x
    c/f: x
    .claude/agents/ro.md: '---

      name: ro

      description: Helps.

      tools: Read

      ---

      P'
  launch:
    skills: [l]
    agents: [ro]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f
    saw:
      decision: allow
      skills: [p]
  - agent: Explore
    saw:
      decision: allow
      skills: [q]
    launch:
      skills: [l, p]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - read: b/f
      saw:
        decision: allow
        skills: [q]
    - skill: q
      saw: {decision: allow}
  - agent: ro
    saw:
      decision: allow
      skills: [n, r]
    launch:
      tools: [Read]
    steps:
    - read: c/f
      saw: {decision: allow}
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      skills: [l, n, p, q, r]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - read: c/f
    saw: {decision: allow}

- name: denied-calls-activate-nothing
  note: A denied call or mention wakes nothing, and a Read rule does not hide a skill.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      paths: s/**

      ---

      Body.

      '
    s/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/e/SKILL.md: '---

      description: Does a thing.

      paths: e/**

      ---

      Body.

      '
    .claude/skills/m/SKILL.md: '---

      description: Does a thing.

      paths: m/**

      ---

      Body.

      '
    s/f: x
    e/f: x
    m/f: x
    .claude/skills/hid/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(s/**), Edit(e/**), Read(m/**), Read(.claude/skills/hid/**)]
  launch:
    skills: [hid]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: s/f
    saw: {decision: deny}
  - write: e/g
    saw: {decision: deny}
  - prompt: see @m/f
    saw: {}
  - skill: hid
    saw: {decision: allow}

- name: mentions-links-and-imports
  note: Paths are matched as written, and an import is no touch.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      paths: a/**

      ---

      Body.

      '
    .claude/skills/d/SKILL.md: '---

      description: Does a thing.

      paths: d/**

      ---

      Body.

      '
    .claude/skills/i/SKILL.md: '---

      description: Does a thing.

      paths: i/**

      ---

      Body.

      '
    .claude/skills/l/SKILL.md: '---

      description: Does a thing.

      paths: real/**

      ---

      Body.

      '
    .claude/skills/k/SKILL.md: '---

      description: Does a thing.

      paths: lnk/**

      ---

      Body.

      '
    d/f: x
    CLAUDE.md: '@i/f.md'
    i/f.md: x
    real/f: x
    lnk: {link: real}
    .claude/skills/up/SKILL.md: '---

      description: Does a thing.

      paths: *.md

      ---

      Body.

      '
    ~/o.md: x
    .claude/skills/b/SKILL.md: '---

      description: Does a thing.

      ---

      @g/missing

      '
    .claude/skills/g/SKILL.md: '---

      description: Does a thing.

      paths: g/**

      ---

      Body.

      '
  launch:
    context: [CLAUDE.md, i/f.md]
    skills: [b]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: see @a/missing
    saw:
      skills: [p]
  - prompt: see @d/
    saw: {}
  - read: lnk/f
    saw:
      decision: allow
      skills: [k]
  - read: ~/o.md
    saw: {decision: ask}
  - skill: b
    saw:
      decision: allow
      skills: [g]
