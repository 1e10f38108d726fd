- name: rules-and-aliases
  note: Deny rules match every name of a skill; allow rules only the real one or the one called.
  files:
    .claude/skills/a/SKILL.md: '---

      description: a

      name: al

      ---

      BODYa

      '
    .claude/skills/b/SKILL.md: '---

      description: b

      name: bl

      ---

      BODYb

      '
    .claude/skills/c/SKILL.md: '---

      description: c

      name: cl

      allowed-tools: Read

      ---

      BODYc

      '
    .claude/skills/d/SKILL.md: '---

      description: d

      name: dl

      allowed-tools: Read

      ---

      BODYd

      '
    kit/skills/p/SKILL.md: '---

      description: p

      ---

      BODYp

      '
    kit/skills/q/SKILL.md: '---

      description: q

      name: q

      ---

      BODYq

      '
    kit/skills/r/SKILL.md: '---

      description: r

      name: rr

      ---

      BODYr

      '
    kit/skills/t/SKILL.md: '---

      description: t

      allowed-tools: Read

      ---

      BODYt

      '
    bit/skills/z/SKILL.md: '---

      description: z

      ---

      BODYz

      '
    .claude/skills/man/SKILL.md: '---

      description: m

      disable-model-invocation: true

      ---

      BODYm

      '
    .claude/commands/git/push.md: '---

      description: g

      ---

      BODYg

      '
    .claude/commands/git/pull.md: '---

      description: g

      ---

      BODYg

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Skill(al), Skill(b), Skill(p), Skill(q), Skill(rr), 'Skill(bit:*)', Skill(man), Skill(nope), Skill(push), Skill(review), 'Skill(/git:pull)']
          allow: [Skill(cl), Skill(d), Skill(t)]
  args: [--plugin-dir, kit, --plugin-dir, bit]
  launch:
    skills: [a, b, 'bit:z', c, d, 'git:pull', 'git:push', 'kit:p', 'kit:q', 'kit:r', 'kit:t']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: a
    saw: {decision: deny}
  - skill: al
    saw: {decision: deny}
  - skill: b
    saw: {decision: deny}
  - skill: bl
    saw: {decision: deny}
  - skill: c
    saw: {decision: ask}
  - skill: cl
    saw: {decision: allow}
  - skill: d
    saw: {decision: allow}
  - skill: dl
    saw: {decision: allow}
  - skill: kit:p
    saw: {decision: allow}
  - skill: kit:q
    saw: {decision: deny}
  - skill: q
    saw: {decision: deny}
  - skill: kit:r
    saw: {decision: deny}
  - skill: kit:rr
    saw: {decision: deny}
  - skill: kit:t
    saw: {decision: ask}
  - skill: bit:z
    saw: {decision: deny}
  - skill: man
    saw: {decision: error}
  - skill: nope
    saw: {decision: error}
  - skill: git:push
    saw: {decision: allow}
  - skill: git:pull
    saw: {decision: deny}
  - skill: simplify
    saw: {decision: allow}

- name: rules-and-prefixed-skills
  note: A deny rule for the bare name reaches a prefixed skill, and an allow rule does not.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/d/SKILL.md: '---

      description: d

      ---

      BODYd

      '
    w/.claude/skills/d/SKILL.md: '---

      description: wd

      ---

      BODYwd

      '
    .claude/skills/e/SKILL.md: '---

      description: e

      allowed-tools: Read

      ---

      BODYe

      '
    w/.claude/skills/e/SKILL.md: '---

      description: we

      allowed-tools: Read

      ---

      BODYwe

      '
    w/f: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Skill(d)]
          allow: [Skill(e)]
  launch:
    skills: [d, e]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: w/f
    saw:
      decision: allow
      skills: ['w:d', 'w:e']
  - skill: w:d
    saw: {decision: deny}
  - skill: w:e
    saw: {decision: ask}
  - skill: e
    saw: {decision: allow}

- name: which-keys-make-a-call-ask
  note: Only tool rules and usable hooks make the call ask, and disallowedTools counts.
  files: {.claude/skills/model/SKILL.md: '---

      description: Does a thing.

      model: sonnet

      ---

      Body.

      ', .claude/skills/effort/SKILL.md: '---

      description: Does a thing.

      effort: high

      ---

      Body.

      ', .claude/skills/context/SKILL.md: '---

      description: Does a thing.

      context: inline

      ---

      Body.

      ', .claude/skills/agent/SKILL.md: '---

      description: Does a thing.

      agent: Explore

      ---

      Body.

      ', .claude/skills/version/SKILL.md: '---

      description: Does a thing.

      version: 1

      ---

      Body.

      ', .claude/skills/argument-hint/SKILL.md: '---

      description: Does a thing.

      argument-hint: x

      ---

      Body.

      ', .claude/skills/shell/SKILL.md: '---

      description: Does a thing.

      shell: bash

      ---

      Body.

      ', .claude/skills/arguments/SKILL.md: '---

      description: Does a thing.

      arguments: [a]

      ---

      Body.

      ', .claude/skills/hooks/SKILL.md: '---

      description: Does a thing.

      hooks: {}

      ---

      Body.

      ', .claude/skills/allowed-tools/SKILL.md: '---

      description: Does a thing.

      allowed-tools: []

      ---

      Body.

      ', .claude/skills/license/SKILL.md: '---

      description: Does a thing.

      license: MIT

      ---

      Body.

      ', .claude/skills/metadata/SKILL.md: '---

      description: Does a thing.

      metadata: {a: b}

      ---

      Body.

      ', .claude/skills/background/SKILL.md: '---

      description: Does a thing.

      background: true

      ---

      Body.

      ', .claude/skills/hk-bad/SKILL.md: '---

      description: Does a thing.

      hooks: {PreToolUse: [{type: command, command: x}]}

      ---

      Body.

      ', .claude/skills/hk-unk/SKILL.md: '---

      description: Does a thing.

      hooks: {Foo: [{hooks: [{type: command, command: x}]}]}

      ---

      Body.

      ', .claude/skills/hk-emp/SKILL.md: '---

      description: Does a thing.

      hooks: {Stop: []}

      ---

      Body.

      ', .claude/skills/hk-str/SKILL.md: '---

      description: Does a thing.

      hooks: x

      ---

      Body.

      ', .claude/skills/hk-badpost/SKILL.md: '---

      description: Does a thing.

      hooks: {Stop: [{type: command, command: x}]}

      ---

      Body.

      ', .claude/skills/at-blank/SKILL.md: "---\ndescription: Does a thing.\nallowed-tools: \n---\nBody.\n", .claude/skills/at-num/SKILL.md: '---

      description: Does a thing.

      allowed-tools: 3

      ---

      Body.

      ', .claude/skills/dt/SKILL.md: '---

      description: Does a thing.

      disallowedTools: Write

      ---

      Body.

      ', .claude/skills/ui-blank/SKILL.md: "---\ndescription: Does a thing.\nuser-invocable: \n---\nBODYuib\n", .claude/skills/ui-odd/SKILL.md: '---

      description: Does a thing.

      user-invocable: maybe

      ---

      BODYuio

      ', .claude/skills/pn/SKILL.md: '---

      description: Does a thing.

      paths: 3

      ---

      Body.

      ', .claude/commands/cmd.md: '---

      description: Does a thing.

      allowed-tools: Bash

      ---

      Body.

      '}
  launch:
    skills: [agent, allowed-tools, argument-hint, arguments, at-blank, at-num, background, cmd, context, dt, effort, hk-bad, hk-badpost, hk-emp,
      hk-str, hk-unk, hooks, license, metadata, model, pn, shell, ui-blank, ui-odd, version]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: model
    saw: {decision: allow}
  - skill: effort
    saw: {decision: allow}
  - skill: context
    saw: {decision: allow}
  - skill: agent
    saw: {decision: allow}
  - skill: version
    saw: {decision: allow}
  - skill: argument-hint
    saw: {decision: allow}
  - skill: shell
    saw: {decision: allow}
  - skill: arguments
    saw: {decision: allow}
  - skill: hooks
    saw: {decision: allow}
  - skill: allowed-tools
    saw: {decision: allow}
  - skill: license
    saw: {decision: allow}
  - skill: metadata
    saw: {decision: allow}
  - skill: background
    saw: {decision: allow}
  - skill: hk-bad
    saw: {decision: allow}
  - skill: hk-unk
    saw: {decision: allow}
  - skill: hk-emp
    saw: {decision: ask}
  - skill: hk-str
    saw: {decision: allow}
  - skill: hk-badpost
    saw: {decision: ask}
  - skill: at-blank
    saw: {decision: allow}
  - skill: at-num
    saw: {decision: allow}
  - skill: dt
    saw: {decision: ask}
  - skill: ui-blank
    saw: {decision: allow}
  - skill: ui-odd
    saw: {decision: allow}
  - skill: pn
    saw: {decision: allow}
  - skill: cmd
    saw: {decision: ask}
  - prompt: /ui-blank
    saw: {}
  - prompt: /ui-odd
    saw: {}

- name: manual-skill-named-in-a-prompt
  note: The model may call a manual skill whose /name is a word of this turn's prompt.
  files:
    .claude/skills/m/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      name: al

      ---

      Body.

      '
    .claude/skills/o/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/off/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/b/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/both/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      user-invocable: false

      ---

      Body.

      '
    kit/skills/p/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      ---

      Body.

      '
    .claude/settings.json:
      json:
        skillOverrides: {o: user-invocable-only, 'off': 'off'}
  args: [--plugin-dir, kit]
  launch:
    skills: [b]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: run /m, ok
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run `/m`
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /m.
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: (/m)
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: a/m
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /m
    saw: {}
  - skill: m
    saw: {decision: allow}
  - prompt: 'run

      /m

      '
    saw: {}
  - skill: m
    saw: {decision: allow}
  - prompt: run /M
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /m-x
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run m
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: /m
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /al
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /al
    saw: {}
  - skill: al
    saw: {decision: allow}
  - prompt: run /m
    saw: {}
  - skill: al
    saw: {decision: error}
  - prompt: run /o
    saw: {}
  - skill: o
    saw: {decision: allow}
  - prompt: run /off
    saw: {}
  - skill: 'off'
    saw: {decision: error}
  - prompt: run /both
    saw: {}
  - skill: both
    saw: {decision: allow}
  - prompt: /b /m
    saw: {}
  - skill: m
    saw: {decision: error}
  - prompt: run /kit:p
    saw: {}
  - skill: kit:p
    saw: {decision: allow}
  - prompt: run /m
    saw: {}
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      skills: [b]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - skill: m
      saw: {decision: error}

- name: typed-skills-and-their-arguments
  note: Mentions in the arguments of a typed skill are touches.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/a/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(make *)

      ---

      Do $ARGUMENTS

      '
    .claude/skills/b/SKILL.md: '---

      description: Does a thing.

      ---

      No args

      '
    .claude/skills/m/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      allowed-tools: Bash(npm *)

      ---

      Body.

      '
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      allowed-tools: Bash(yarn *)

      ---

      Body.

      '
    .claude/skills/q/SKILL.md: '---

      description: Does a thing.

      paths: v/**

      ---

      Body.

      '
    w/f: x
    w/CLAUDE.md: c
    v/f: x
    v/CLAUDE.md: c
    u/f: x
    u/CLAUDE.md: c
  dry: true
  launch:
    skills: [a, b]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /a @w/f
    saw:
      context: [w/CLAUDE.md]
      skills: [p]
  - bash: make
    saw: {decision: allow}
  - prompt: /b @v/f
    saw:
      context: [v/CLAUDE.md]
      skills: [q]
  - prompt: please run /m now
    saw: {}
  - skill: m
    saw: {decision: ask}
  - bash: npm t
    saw: {decision: allow}
  - prompt: /b /m
    saw: {}
  - bash: npm t
    saw: {decision: ask}
  - prompt: /nope @u/f
    saw:
      context: [u/CLAUDE.md]
  - prompt: '/a

      more'
    saw: {}
  - bash: make
    saw: {decision: allow}
  - prompt: x
    saw: {}
  - skill: m
    saw: {decision: error}

- name: grants-with-paths-and-variables
  note: Grants expand the skill's, the plugin's and the project's folder.
  files: {.claude/skills/a/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(${CLAUDE_SKILL_DIR}/run.sh *), Write(docs/**), Edit(/src/**), Read(~/x/**), WebFetch(domain:a.test)

      ---

      Body.

      ', .claude/skills/a/run.sh: x, .claude/skills/b/SKILL.md: "---\ndescription: d\nallowed-tools:\n  - Bash(git add:*)\n  - Skill(a)\n---\n",
    .claude/skills/c/SKILL.md: '---

      description: Does a thing.

      allowed-tools: bash

      ---

      Body.

      ', ~/.claude/skills/u/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Edit(/lib/**)

      ---

      Body.

      ', kit/skills/p/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(${CLAUDE_PLUGIN_ROOT}/x:*), Bash(${CLAUDE_PROJECT_DIR}/y)

      ---

      Body.

      ', ~/x/f: x, src/f: x, lib/f: x}
  dry: true
  args: [--plugin-dir, kit]
  launch:
    skills: [a, b, c, 'kit:p', u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: b
    saw: {decision: ask}
  - bash: git add .
    saw: {decision: allow}
  - skill: a
    saw: {decision: allow}
  - bash: /home/dev/repo/.claude/skills/a/run.sh 1
    saw: {decision: allow}
  - write: docs/a
    saw: {decision: ask}
  - edit: src/f
    saw: {decision: allow}
  - read: ~/x/f
    saw: {decision: allow}
  - bash: git add .
    saw: {decision: allow}
  - skill: c
    saw: {decision: ask}
  - bash: make
    saw: {decision: ask}
  - skill: u
    saw: {decision: ask}
  - edit: lib/f
    saw: {decision: allow}
  - skill: kit:p
    saw: {decision: ask}
  - bash: /home/dev/repo/kit/x 1
    saw: {decision: allow}
  - bash: /home/dev/repo/y
    saw: {decision: allow}
  - skill: b
    saw: {decision: ask}
  - prompt: /compact
    saw:
      skills: [a, b, c, 'kit:p', u]
  - bash: git add .
    saw: {decision: ask}

- name: failed-inline-shell-grants-nothing
  note: A skill whose inline command fails brings no grant, hook or mention.
  files: {.claude/skills/a/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(npm *)

      hooks: {PreToolUse: [{hooks: [{type: command, command: mark h}]}]}

      ---

      !`make x` @w/f

      ', .claude/skills/b/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(yarn *)

      ---

      !`ls nope`

      ', .claude/skills/c/SKILL.md: '---

      description: Does a thing.

      ---

      !`cat v/f`

      ', w/f: x, w/CLAUDE.md: c, v/f: x, v/CLAUDE.md: c}
  launch:
    skills: [a, b, c]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: a
    saw: {decision: ask}
  - bash: npm t
    saw: {decision: ask}
  - skill: b
    saw: {decision: ask}
  - bash: yarn t
    saw: {decision: ask}
  - skill: c
    saw:
      decision: allow
      context: [v/CLAUDE.md]

- name: inline-shell-and-mentions
  note: Inline shell runs inside a fence but not inside a code span, and a mention wakes skills.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/ok/SKILL.md: '---

      description: Does a thing.

      ---

      BODY1 !`echo hi`

      '
    .claude/skills/ask/SKILL.md: '---

      description: Does a thing.

      ---

      BODY2 !`make x`

      '
    .claude/skills/fail/SKILL.md: '---

      description: Does a thing.

      ---

      BODY3 !`ls nope`

      '
    .claude/skills/grant/SKILL.md: '---

      description: Does a thing.

      allowed-tools: Bash(touch *)

      ---

      BODY4 !`touch z`

      '
    .claude/skills/glued/SKILL.md: '---

      description: Does a thing.

      ---

      BODY5 a!`make x`

      '
    .claude/skills/fence/SKILL.md: '---

      description: Does a thing.

      ---

      BODY6

      ```!

      make x

      ```

      '
    .claude/skills/code/SKILL.md: '---

      description: Does a thing.

      ---

      BODY7

      ```

      !`make x`

      ```

      '
    .claude/skills/span/SKILL.md: '---

      description: Does a thing.

      ---

      BODY8 `a !`make x``

      '
    .claude/skills/paren/SKILL.md: '---

      description: Does a thing.

      ---

      BODY9 (!`make x`)

      '
    .claude/skills/m1/SKILL.md: '---

      description: Does a thing.

      ---

      see @a/f.

      '
    .claude/skills/m2/SKILL.md: '---

      description: Does a thing.

      ---

      ```

      @b/f

      ```

      '
    .claude/skills/m3/SKILL.md: '---

      description: Does a thing.

      ---

      `@c/f`

      '
    .claude/skills/m4/SKILL.md: '---

      description: Does a thing.

      ---

      @${CLAUDE_SKILL_DIR}/../../../d/f

      '
    .claude/skills/m5/SKILL.md: '---

      description: Does a thing.

      ---

      @$ARGUMENTS

      '
    .claude/skills/m6/SKILL.md: '---

      description: Does a thing.

      ---

      @"g/a b"

      '
    .claude/skills/m7/SKILL.md: '---

      description: Does a thing.

      ---

      @h

      '
    .claude/skills/m8/SKILL.md: '---

      description: Does a thing.

      ---

      @i/f#L1-2

      '
    a/CLAUDE.md: c
    b/CLAUDE.md: c
    c/CLAUDE.md: c
    d/CLAUDE.md: c
    e/CLAUDE.md: c
    g/CLAUDE.md: c
    h/CLAUDE.md: c
    i/CLAUDE.md: c
    a/f: x
    b/f: x
    c/f: x
    d/f: x
    e/f: x
    h/f: x
    i/f: x
    g/a b: x
    .claude/skills/woke/SKILL.md: '---

      description: Does a thing.

      paths: a/**

      ---

      Body.

      '
  launch:
    skills: [ask, code, fail, fence, glued, grant, m1, m2, m3, m4, m5, m6, m7, m8, ok, paren, span]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: ok
    saw: {decision: allow}
  - skill: ask
    saw: {decision: allow}
  - skill: fail
    saw: {decision: allow}
  - skill: grant
    saw: {decision: ask}
  - skill: glued
    saw: {decision: allow}
  - skill: fence
    saw: {decision: allow}
  - skill: code
    saw: {decision: allow}
  - skill: span
    saw: {decision: allow}
  - skill: paren
    saw: {decision: allow}
  - skill: m1
    saw:
      decision: allow
      context: [a/CLAUDE.md]
      skills: [woke]
  - skill: m2
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - skill: m3
    saw: {decision: allow}
  - skill: m4
    saw:
      decision: allow
      context: [d/CLAUDE.md]
  - skill: m6
    saw:
      decision: allow
      context: [g/CLAUDE.md]
  - skill: m7
    saw: {decision: allow}
  - skill: m8
    saw:
      decision: allow
      context: [i/CLAUDE.md]
  - tool: Skill
    input: {skill: m5, args: e/f}
    saw: {decision: allow}
