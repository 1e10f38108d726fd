- name: frontmatter-oddities
  note: Unusual YAML and unusual patterns, one to a rule.
  files:
    .claude/rules/crlf-star.md: "---\r\npaths: **/*.ts\r\n---\r\ntext"
    .claude/rules/crlf-colon.md: "---\r\ndescription: Use when: x\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/cr-only.md: "---\rpaths: a/**\r---\rtext"
    .claude/rules/trail-space.md: "---\npaths: **/*.ts  \n---\ntext"
    .claude/rules/quoted-trail.md: "---\ndescription: a: b\npaths: \"**/*.ts\"  \n---\ntext"
    .claude/rules/flow-trail.md: "---\ndescription: a: b\npaths: [a/**] \n---\ntext"
    .claude/rules/quoted-comment.md: '---

      description: a: b

      paths: "a/**" # c

      ---

      text'
    .claude/rules/ml-quote.md: '---

      description: "one

      two"

      paths: a/**

      ---

      text'
    .claude/rules/ml-flow.md: '---

      paths: [

      "a/**",

      "b/**"

      ]

      ---

      text'
    .claude/rules/ml-flow2.md: "---\npaths: [\n  \"a/**\",\n  \"b/**\",\n]\n---\ntext"
    .claude/rules/unindented-list.md: '---

      paths:

      - a/**

      ---

      text'
    .claude/rules/mixed-indent.md: "---\npaths:\n  - \"b/**\"\n    - \"a/**\"\n---\ntext"
    .claude/rules/mixed-indent2.md: "---\npaths:\n    - \"b/**\"\n  - \"a/**\"\n---\ntext"
    .claude/rules/mixed-indent3.md: "---\npaths:\n  - b/**\n    - a/**\n---\ntext"
    .claude/rules/space-tab.md: "---\npaths:\n \t- a/**\n---\ntext"
    .claude/rules/tab-after.md: "---\npaths:\ta/**\n---\ntext"
    .claude/rules/dash-tab.md: "---\npaths:\n  -\ta/**\n---\ntext"
    .claude/rules/anchor.md: '---

      x: &p a/**

      paths: *p

      ---

      text'
    .claude/rules/indented-all.md: "---\n  paths: a/**\n  description: x\n---\ntext"
    .claude/rules/space-colon.md: '---

      paths : a/**

      ---

      text'
    .claude/rules/block.md: "---\npaths: |\n  a/**\n  b/**\n---\ntext"
    .claude/rules/block1.md: "---\npaths: |\n  a/**\n---\ntext"
    .claude/rules/folded.md: "---\npaths: >\n  a/**,\n  b/**\n---\ntext"
    .claude/rules/nbsp.md: '---

      paths: a/**

      ---

      text'
    .claude/rules/nbsp-indent.md: '---

      paths:

        - a/**

      ---

      text'
    .claude/rules/star-list-one.md: "---\npaths:\n  - *.ts\n---\ntext"
    .claude/rules/flow-q.md: '---

      paths: [a/?.ts]

      ---

      text'
    .claude/rules/flow-brace.md: '---

      paths: [{a,b}/**]

      ---

      text'
    .claude/rules/flow-comment.md: '---

      paths: ["a/**"] # c

      ---

      text'
    .claude/rules/at.md: '---

      description: @foo

      paths: a/**

      ---

      text'
    .claude/rules/pct.md: '---

      description: %foo

      paths: a/**

      ---

      text'
    .claude/rules/dashdesc.md: '---

      description: - x

      paths: a/**

      ---

      text'
    .claude/rules/q.md: '---

      description: ? x

      paths: a/**

      ---

      text'
    .claude/rules/endcolon.md: '---

      description: for:

      paths: a/**

      ---

      text'
    .claude/rules/ctl.md: "---\ndescription: a\eb\npaths: a/**\n---\ntext"
    .claude/rules/emoji.md: '---

      description: 😀 x: y

      paths: a/**

      ---

      text'
    .claude/rules/dots.md: '---

      paths: a/**

      ...

      ---

      text'
    .claude/rules/esc.md: '---

      description: "a\/b \_"

      paths: a/**

      ---

      text'
    .claude/rules/esc2.md: '---

      description: "it\''s"

      paths: a/**

      ---

      text'
    .claude/rules/brace-space.md: '---

      paths: "a/*.{js, ts}"

      ---

      text'
    .claude/rules/brace-nest.md: '---

      paths: "a/{f,{g,h}}.ts"

      ---

      text'
    .claude/rules/brace-empty.md: '---

      paths: "a/f{}.ts"

      ---

      text'
    .claude/rules/slash.md: '---

      paths: "/"

      ---

      text'
    .claude/rules/dot.md: '---

      paths: "."

      ---

      text'
    .claude/rules/ss.md: '---

      paths: "a/**/**"

      ---

      text'
    .claude/rules/ss2.md: '---

      paths: "**/a/**/"

      ---

      text'
    .claude/rules/ss3.md: '---

      paths: "**/"

      ---

      text'
    .claude/rules/ss4.md: '---

      paths: "a**"

      ---

      text'
    .claude/rules/ss5.md: '---

      paths: "**f.ts"

      ---

      text'
    .claude/rules/ss6.md: '---

      paths: "/**/*.ts"

      ---

      text'
    .claude/rules/ss7.md: '---

      paths: ["**", "b/**"]

      ---

      text'
    .claude/rules/ss8.md: '---

      paths: "**/**"

      ---

      text'
    .claude/rules/ss9.md: '---

      paths: "*/"

      ---

      text'
    .claude/rules/ss10.md: '---

      paths: "a/***"

      ---

      text'
    .claude/rules/ss11.md: '---

      paths: "a/**/"

      ---

      text'
    .claude/rules/negq.md: "---\npaths:\n  - a/**/*.ts\n  - !a/f.ts\n---\ntext"
    .claude/rules/negq2.md: "---\npaths:\n  - a/**/*.ts\n  - !**/*.{ts,js}\n---\ntext"
    .claude/rules/negq3.md: "---\npaths:\n  - a/**/*.ts\n  - !**/f.ts\n---\ntext"
    .claude/rules/four.md: '----

      paths: a/**

      ----

      text'
    .claude/rules/close4.md: '---

      paths: a/**

      ----

      text'
    .claude/rules/dupkey.md: '---

      paths: b/**

      paths: a/**

      ---

      text'
    .claude/rules/json.md: '---

      {"paths": ["a/**"]}

      ---

      text'
    .claude/rules/star-bullet.md: "---\npaths:\n  * a/**\n---\ntext"
    a/f.ts: x
    .claude/rules/u16.md: {base64: //4tAC0ALQAKAHAAYQB0AGgAcwA6ACAAYQAvACoAKgAKAC0ALQAtAAoAdABlAHgAdAA=}
  launch:
    context: [.claude/rules/u16.md, .claude/rules/star-bullet.md, .claude/rules/four.md, .claude/rules/negq3.md, .claude/rules/negq2.md, .claude/rules/ss8.md,
      .claude/rules/esc2.md, .claude/rules/endcolon.md, .claude/rules/q.md, .claude/rules/dashdesc.md, .claude/rules/star-list-one.md, .claude/rules/nbsp-indent.md,
      .claude/rules/nbsp.md, .claude/rules/space-tab.md, .claude/rules/mixed-indent2.md, .claude/rules/mixed-indent.md, .claude/rules/ml-flow.md,
      .claude/rules/ml-quote.md, .claude/rules/cr-only.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/json.md, .claude/rules/dupkey.md, .claude/rules/close4.md, .claude/rules/negq.md, .claude/rules/ss11.md, .claude/rules/ss10.md,
        .claude/rules/ss9.md, .claude/rules/ss7.md, .claude/rules/ss6.md, .claude/rules/ss5.md, .claude/rules/ss4.md, .claude/rules/ss3.md, .claude/rules/ss2.md,
        .claude/rules/ss.md, .claude/rules/brace-nest.md, .claude/rules/brace-space.md, .claude/rules/esc.md, .claude/rules/dots.md, .claude/rules/emoji.md,
        .claude/rules/ctl.md, .claude/rules/pct.md, .claude/rules/at.md, .claude/rules/flow-comment.md, .claude/rules/flow-q.md, .claude/rules/folded.md,
        .claude/rules/block1.md, .claude/rules/space-colon.md, .claude/rules/indented-all.md, .claude/rules/anchor.md, .claude/rules/dash-tab.md,
        .claude/rules/tab-after.md, .claude/rules/unindented-list.md, .claude/rules/ml-flow2.md, .claude/rules/quoted-comment.md, .claude/rules/flow-trail.md,
        .claude/rules/quoted-trail.md, .claude/rules/trail-space.md, .claude/rules/crlf-colon.md, .claude/rules/crlf-star.md]

- name: local-imports-scoped-rule
  note: A scoped rule that the rules walk has met cannot be imported by the local file after it.
  files: {CLAUDE.local.md: '@.claude/rules/p.md', .claude/rules/p.md: '---

      paths: a/**

      ---

      text', a/f.ts: x}
  launch:
    context: [CLAUDE.local.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/p.md]

- name: link-then-import-target
  note: A link and its target count as two files after launch.
  files:
    CLAUDE.md: {link: AGENTS.md}
    AGENTS.md: t
    a/CLAUDE.md: '@../AGENTS.md'
    a/f.ts: x
    b/CLAUDE.md: {link: AGENTS.md}
    b/AGENTS.md: b
    c/CLAUDE.md: {link: ../AGENTS.md}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md, AGENTS.md]
  - read: b/AGENTS.md
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - read: c/x
    saw:
      decision: allow
      context: [c/CLAUDE.md]

- name: plain-directory-under-worktrees
  note: Any folder under .claude/worktrees is treated as a worktree.
  files: {.claude/worktrees/w/CLAUDE.md: t, .claude/worktrees/CLAUDE.md: t2, .claude/worktrees/w/a/f.ts: x, .claude/rules/p.md: '---

      paths: /a/**

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/p.md]

- name: worktree-agents-md
  note: A worktree's top-level AGENTS.md loads, and user rules match from the worktree's root.
  files: {AGENTS.md: t, a/AGENTS.md: a, a/f.ts: x, ~/.claude/rules/u.md: '---

      paths: /a/**

      ---

      text', .claude/rules/w.md: '---

      paths: .claude/worktrees/**

      ---

      text'}
  setup: [git add -A, git commit -qm c, git worktree add -q .claude/worktrees/w, echo more >> .claude/worktrees/w/AGENTS.md]
  launch:
    context: [AGENTS.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .claude/worktrees/w/a/f.ts
    saw:
      decision: allow
      context: [~/.claude/rules/u.md, .claude/worktrees/w/AGENTS.md, .claude/worktrees/w/a/AGENTS.md]
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/AGENTS.md]

- name: read-of-a-directory
  note: A folder that is read is matched as a file.
  files: {a/CLAUDE.md: t, a/b/CLAUDE.md: t2, a/b/f: x, .claude/rules/p.md: '---

      paths: a/b/

      ---

      text', .claude/rules/q.md: '---

      paths: a/b/**

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/b
    saw:
      decision: allow
      context: [a/CLAUDE.md, .claude/rules/q.md]

- name: read-binary-types
  note: Read rejects binary suffixes, and loads nothing for them.
  files:
    png/CLAUDE.md: t
    pdf/CLAUDE.md: t
    zip/CLAUDE.md: t
    exe/CLAUDE.md: t
    ipynb/CLAUDE.md: t
    svg/CLAUDE.md: t
    woff/CLAUDE.md: t
    db/CLAUDE.md: t
    lock/CLAUDE.md: t
    big/CLAUDE.md: t
    nul/CLAUDE.md: t
    png/f.png: x
    pdf/f.pdf: x
    zip/f.zip: x
    exe/f.exe: x
    ipynb/f.ipynb: x
    svg/f.svg: x
    woff/f.woff: x
    db/f.db: x
    lock/f.lock: x
    big/f.txt: {repeat: 'hello world

        ', times: 40000}
    big/AGENTS.md: b
    nul/f.txt: "a\0\0b"
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: png/f.png
    saw:
      decision: allow
      context: [png/CLAUDE.md]
  - read: pdf/f.pdf
    saw:
      decision: allow
      context: [pdf/CLAUDE.md]
  - read: zip/f.zip
    saw: {decision: error}
  - read: exe/f.exe
    saw: {decision: error}
  - read: ipynb/f.ipynb
    saw:
      decision: allow
      context: [ipynb/CLAUDE.md]
  - read: svg/f.svg
    saw:
      decision: allow
      context: [svg/CLAUDE.md]
  - read: woff/f.woff
    saw: {decision: error}
  - read: db/f.db
    saw: {decision: error}
  - read: lock/f.lock
    saw:
      decision: allow
      context: [lock/CLAUDE.md]
  - read: big/f.txt
    saw:
      decision: allow
      context: [big/CLAUDE.md]
  - read: nul/f.txt
    saw:
      decision: allow
      context: [nul/CLAUDE.md]
  - read: big/gone.zip
    saw: {decision: error}

- name: agents-md-big-read
  note: A Read that fails for size loads no AGENTS.md, and a whole Read of an import counts as its delivery.
  files:
    big/f.txt: {repeat: 'hello world

        ', times: 40000}
    big/AGENTS.md: b
    m/f.txt: {repeat: 'hello world

        ', times: 15000}
    m/AGENTS.md: m
    e/AGENTS.md: e
    e/f.txt: ''
    g/AGENTS.md: g
    d/AGENTS.md: '@i.md'
    d/i.md: i
    d/f: x
    h/AGENTS.md: '@i.md'
    h/i.md: hi
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: big/f.txt
    saw: {decision: allow}
  - read: m/f.txt
    saw:
      decision: allow
      context: [m/AGENTS.md]
  - read: e/f.txt
    saw:
      decision: allow
      context: [e/AGENTS.md]
  - prompt: see @g/gone.ts
    saw:
      context: [g/AGENTS.md]
  - read: d/i.md
    saw:
      decision: allow
      context: [d/AGENTS.md]
  - read: h/AGENTS.md
    saw:
      decision: allow
      context: [h/i.md]

- name: write-unread
  note: Which Write and Edit calls are invalid.
  files: {a/CLAUDE.md: t, a/f.ts: x, b/CLAUDE.md: t, b/f.ts: x x, c/CLAUDE.md: t, d/CLAUDE.md: t}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a/f.ts
    saw:
      decision: ask
      context: [a/CLAUDE.md]
  - tool: Edit
    input: {file_path: /home/dev/repo/b/f.ts, old_string: x, new_string: y}
    saw: {decision: error}
  - edit: c/gone.ts
    saw: {decision: error}
  - tool: Edit
    input: {file_path: d/new.ts, old_string: '', new_string: y}
    saw:
      decision: ask
      context: [d/CLAUDE.md]
  - write: c
    saw: {decision: error}

- name: mentions
  note: Punctuation after a mention is dropped, and a mention counts from the shell's folder.
  files: {a/CLAUDE.md: t, a/f.ts: x, b/CLAUDE.md: t, b/f.ts: x, c/CLAUDE.md: t, c/f.ts: x, d/CLAUDE.md: t, d/f.ts: x, e/CLAUDE.md: t, e/f.ts: x,
    f/CLAUDE.md: t, f/f.ts: x, g/CLAUDE.md: t, g/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: see @a/f.ts.
    saw:
      context: [a/CLAUDE.md]
  - prompt: see @b/f.ts, ok
    saw:
      context: [b/CLAUDE.md]
  - prompt: '@c/f.ts:12'
    saw:
      context: [c/CLAUDE.md]
  - prompt: '@e/f.ts and @d/f.ts'
    saw:
      context: [e/CLAUDE.md, d/CLAUDE.md]
  - bash: cd f
    saw: {decision: allow}
  - prompt: see @f.ts
    saw:
      context: [f/CLAUDE.md]
  - prompt: '@~/repo/g/f.ts'
    saw:
      context: [g/CLAUDE.md]

- name: comments-and-imports
  note: Where in Markdown an import is seen.
  files: {CLAUDE.md: "<!-- c --> @a.md\n\n<!-- x\n@b.md\n-->\n\n| @c.md | x |\n|---|---|\n| @d.md|@e.md |\n\n<div>\n@f.md\n</div>\n\n@g_h_i.md\
      \ @_j_.md\n\n1. x\n\n   `a @k.md b`\n\n- a\n  ```\n  @l.md\n  ```\n\ntext&amp;@m.md\n\na\\*@n.md\n\n*@o.md\n\n[@p.md]\n\nx<br>@q.md\n\n\
      @r.md<br>\n\n<!-- c -->`x @s.md y`\n\n@t.md's @u.md。 。@v.md\n\n[ref]: @w.md\n\n- [ ] @x.md\n- *@y.md*\n\n> - `a @z.md b`", a.md: t, b.md: t,
    c.md: t, d.md: t, e.md: t, f.md: t, g_h_i.md: t, _j_.md: t, k.md: t, l.md: t, m.md: t, n.md: t, o.md: t, p.md: t, q.md: t, r.md: t, s.md: t,
    t.md: t, u.md: t, v.md: t, w.md: t, x.md: t, y.md: t, z.md: t}
  launch:
    context: [CLAUDE.md, a.md, c.md, g_h_i.md, k.md, n.md, q.md, r.md, s.md, x.md, y.md, z.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: clear
  note: After /clear the launch files come with the next prompt.
  files: {CLAUDE.md: t, a/CLAUDE.md: t, a/f.ts: x}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - prompt: /clear
    saw: {}
  - prompt: hi
    saw:
      context: [CLAUDE.md]
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]

- name: local-rank
  note: The git root's local settings beat those in the launch folder.
  files:
    .claude/settings.local.json:
      json: {autoMemoryEnabled: false}
    a/.claude/settings.local.json:
      json: {autoMemoryEnabled: true}
    ~/.claude/projects/-home-dev-repo/memory/MEMORY.md: m
  cwd: a
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: cd-outside-resets
  note: The shell returns from outside the working folders, and a failed line does not move it.
  files: {a/CLAUDE.md: t, a/f.ts: x, b/CLAUDE.md: t, b/f.ts: x, c/CLAUDE.md: t, c/f.ts: x, e/CLAUDE.md: t, e/f.ts: '', g/CLAUDE.md: t, g/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /tmp
    saw: {decision: ask}
  - bash: cat a/f.ts
    saw:
      decision: allow
      context: [a/CLAUDE.md]
  - bash: cd b && false
    saw: {decision: allow}
  - bash: cat b/f.ts
    saw:
      decision: allow
      context: [b/CLAUDE.md]
  - bash: cd ~/repo
    saw: {decision: allow}
  - bash: cat gone; cat c/f.ts
    saw:
      decision: allow
      context: [c/CLAUDE.md]
  - bash: cat e/f.ts
    saw:
      decision: allow
      context: [e/CLAUDE.md]
  - bash: 'cat g/f.ts # note'
    saw:
      decision: allow
      context: [g/CLAUDE.md]

- name: frontmatter-repair-oddities
  note: Which lines the repair quotes, and which it leaves.
  files: {.claude/rules/t1.md: "---\npaths:\n  - a/**\n  - !b/*.ts\n---\ntext", .claude/rules/t2.md: "---\npaths:\n  - a/**\n  - !*.ts\n---\n\
      text", .claude/rules/t3.md: "---\npaths:\n  - a/**\n  - !b/**\n---\ntext", .claude/rules/t4.md: "---\npaths:\n  - a/**\n  - !b/c_d-e.ts\n\
      \  - z\n---\ntext", .claude/rules/q1.md: "---\ndescription: \"Fast\" or: slow\npaths:\n  - a/**\n---\ntext", .claude/rules/q2.md: "---\n\
      description: \"Fast\" or *slow\npaths:\n  - a/**\n---\ntext", .claude/rules/q3.md: "---\ndescription: 'a' and b: c\npaths:\n  - a/**\n---\n\
      text", .claude/rules/q4.md: "---\ndescription: \"a: b\npaths:\n  - a/**\n---\ntext", .claude/rules/q5.md: "---\ndescription: \"a\" b \"\
      c\" # d\npaths:\n  - a/**\n---\ntext", .claude/rules/q6.md: "---\ndescription: Fast, slow:\npaths:\n  - a/**\n---\ntext", .claude/rules/q7.md: "---\n\
      description: - a, b\npaths:\n  - a/**\n---\ntext", .claude/rules/q8.md: "---\ndescription: 'tis [x]\npaths:\n  - a/**\n---\ntext", .claude/rules/c1.md: '---

      d: a: b

      paths: a/** # c

      ---

      text', .claude/rules/c2.md: '---

      d: a: b

      paths: ["a/**"] # c

      ---

      text', .claude/rules/c3.md: '---

      d: a: b

      paths: ''a/**'' # c

      ---

      text', .claude/rules/c4.md: "---\nd: a: b\npaths: # c\n  - a/**\n---\ntext", .claude/rules/b1.md: "---\nd: a: b\ne: |\n  text\npaths: a/**\n\
      ---\ntext", .claude/rules/b2.md: "---\nd: a: b\ne: >-\n  text\npaths: a/**\n---\ntext", .claude/rules/b3.md: "---\nd: a: b\npaths: [\n \
      \ \"a/**\"\n]\n---\ntext", .claude/rules/b4.md: '---

      d2: a: b

      paths: a/**

      ---

      text', .claude/rules/b5.md: "---\nd: a: b\n  more\npaths: a/**\n---\ntext", .claude/rules/b6.md: "---\nd: a: b\ne: x\n  more\npaths: a/**\n\
      ---\ntext", .claude/rules/b7.md: "---\nd: a: b\npaths: [\"a/**\",\n  \"b\"]\n---\ntext", .claude/rules/m1.md: "---\nd: \"one\n two\"\npaths:\
      \ a/**\n---\ntext", .claude/rules/m2.md: "---\nd: \"one\n\n two\n\"\npaths: a/**\n---\ntext", .claude/rules/m3.md: '---

      d: ''one

      two''

      paths: a/**

      ---

      text', .claude/rules/m4.md: '---

      paths: ["b",

      "a/**"]

      ---

      text', .claude/rules/m5.md: "---\nd: a\tb\npaths: a/**\n\t\n\n---\ntext", .claude/rules/m6.md: "---\npaths:\n\t\t- a/**\n---\ntext", .claude/rules/m7.md: "---\n\
      paths:\n  - a/**\n\t- b\n---\ntext", .claude/rules/m8.md: "---\nd: |\n\ttext\npaths: a/**\n---\ntext", .claude/rules/m9.md: '---

      d: [a] b

      paths: a/**

      ---

      text', .claude/rules/m10.md: '---

      d: {a}

      paths: a/**

      ---

      text', .claude/rules/m11.md: '---

      d: `a` b

      x.y: `a`

      paths: a/**

      ---

      text', a/f.ts: x}
  launch:
    context: [.claude/rules/m11.md, .claude/rules/m8.md, .claude/rules/m4.md, .claude/rules/m3.md, .claude/rules/m2.md, .claude/rules/b7.md, .claude/rules/b5.md,
      .claude/rules/b4.md, .claude/rules/b3.md, .claude/rules/b2.md, .claude/rules/b1.md, .claude/rules/c4.md, .claude/rules/q7.md, .claude/rules/q6.md,
      .claude/rules/t2.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/m10.md, .claude/rules/m9.md, .claude/rules/m7.md, .claude/rules/m6.md, .claude/rules/m5.md, .claude/rules/m1.md,
        .claude/rules/b6.md, .claude/rules/c3.md, .claude/rules/c2.md, .claude/rules/q8.md, .claude/rules/q5.md, .claude/rules/q4.md, .claude/rules/q3.md,
        .claude/rules/q2.md, .claude/rules/q1.md, .claude/rules/t4.md, .claude/rules/t3.md, .claude/rules/t1.md]

- name: binary-suffixes
  note: The suffixes that Read refuses.
  files: {f.bmp: x, f.ico: x, f.tiff: x, f.tif: x, f.webp: x, f.gif: x, f.jpg: x, f.jpeg: x, f.heic: x, f.avif: x, f.mp4: x, f.mov: x, f.avi: x,
    f.mkv: x, f.webm: x, f.wmv: x, f.flv: x, f.m4v: x, f.mpeg: x, f.mpg: x, f.mp3: x, f.wav: x, f.ogg: x, f.flac: x, f.aac: x, f.m4a: x, f.wma: x,
    f.aiff: x, f.opus: x, f.zip: x, f.tar: x, f.gz: x, f.tgz: x, f.bz2: x, f.7z: x, f.rar: x, f.xz: x, f.z: x, f.zst: x, f.iso: x, f.exe: x, f.dll: x,
    f.so: x, f.dylib: x, f.bin: x, f.o: x, f.a: x, f.obj: x, f.lib: x, f.app: x, f.msi: x, f.deb: x, f.rpm: x, f.doc: x, f.docx: x, f.xls: x,
    f.xlsx: x, f.ppt: x, f.pptx: x, f.odt: x, f.ods: x, f.odp: x, f.ttf: x, f.otf: x, f.woff: x, f.woff2: x, f.eot: x, f.pyc: x, f.pyo: x, f.class: x,
    f.jar: x, f.war: x, f.ear: x, f.node: x, f.wasm: x, f.rlib: x, f.sqlite: x, f.sqlite3: x, f.db: x, f.mdb: x, f.idx: x, f.psd: x, f.ai: x,
    f.eps: x, f.sketch: x, f.fig: x, f.xd: x, f.blend: x, f.3ds: x, f.max: x, f.swf: x, f.fla: x, f.lockb: x, f.dat: x, f.data: x, f.pkl: x, f.npy: x,
    f.parquet: x, f.snap: x, f.p12: x, f.pfx: x, f.dmg: x, f.apk: x, f.map: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f.bmp
    saw: {decision: error}
  - read: f.ico
    saw: {decision: error}
  - read: f.tiff
    saw: {decision: error}
  - read: f.tif
    saw: {decision: error}
  - read: f.webp
    saw: {decision: allow}
  - read: f.gif
    saw: {decision: allow}
  - read: f.jpg
    saw: {decision: allow}
  - read: f.jpeg
    saw: {decision: allow}
  - read: f.heic
    saw: {decision: error}
  - read: f.avif
    saw: {decision: error}
  - read: f.mp4
    saw: {decision: error}
  - read: f.mov
    saw: {decision: error}
  - read: f.avi
    saw: {decision: error}
  - read: f.mkv
    saw: {decision: error}
  - read: f.webm
    saw: {decision: error}
  - read: f.wmv
    saw: {decision: error}
  - read: f.flv
    saw: {decision: error}
  - read: f.m4v
    saw: {decision: error}
  - read: f.mpeg
    saw: {decision: error}
  - read: f.mpg
    saw: {decision: error}
  - read: f.mp3
    saw: {decision: error}
  - read: f.wav
    saw: {decision: error}
  - read: f.ogg
    saw: {decision: error}
  - read: f.flac
    saw: {decision: error}
  - read: f.aac
    saw: {decision: error}
  - read: f.m4a
    saw: {decision: error}
  - read: f.wma
    saw: {decision: error}
  - read: f.aiff
    saw: {decision: error}
  - read: f.opus
    saw: {decision: error}
  - read: f.zip
    saw: {decision: error}
  - read: f.tar
    saw: {decision: error}
  - read: f.gz
    saw: {decision: error}
  - read: f.tgz
    saw: {decision: error}
  - read: f.bz2
    saw: {decision: error}
  - read: f.7z
    saw: {decision: error}
  - read: f.rar
    saw: {decision: error}
  - read: f.xz
    saw: {decision: error}
  - read: f.z
    saw: {decision: error}
  - read: f.zst
    saw: {decision: error}
  - read: f.iso
    saw: {decision: error}
  - read: f.exe
    saw: {decision: error}
  - read: f.dll
    saw: {decision: error}
  - read: f.so
    saw: {decision: error}
  - read: f.dylib
    saw: {decision: error}
  - read: f.bin
    saw: {decision: error}
  - read: f.o
    saw: {decision: error}
  - read: f.a
    saw: {decision: error}
  - read: f.obj
    saw: {decision: error}
  - read: f.lib
    saw: {decision: error}
  - read: f.app
    saw: {decision: error}
  - read: f.msi
    saw: {decision: error}
  - read: f.deb
    saw: {decision: error}
  - read: f.rpm
    saw: {decision: error}
  - read: f.doc
    saw: {decision: error}
  - read: f.docx
    saw: {decision: error}
  - read: f.xls
    saw: {decision: error}
  - read: f.xlsx
    saw: {decision: error}
  - read: f.ppt
    saw: {decision: error}
  - read: f.pptx
    saw: {decision: error}
  - read: f.odt
    saw: {decision: error}
  - read: f.ods
    saw: {decision: error}
  - read: f.odp
    saw: {decision: error}
  - read: f.ttf
    saw: {decision: error}
  - read: f.otf
    saw: {decision: error}
  - read: f.woff
    saw: {decision: error}
  - read: f.woff2
    saw: {decision: error}
  - read: f.eot
    saw: {decision: error}
  - read: f.pyc
    saw: {decision: error}
  - read: f.pyo
    saw: {decision: error}
  - read: f.class
    saw: {decision: error}
  - read: f.jar
    saw: {decision: error}
  - read: f.war
    saw: {decision: error}
  - read: f.ear
    saw: {decision: error}
  - read: f.node
    saw: {decision: error}
  - read: f.wasm
    saw: {decision: error}
  - read: f.rlib
    saw: {decision: error}
  - read: f.sqlite
    saw: {decision: error}
  - read: f.sqlite3
    saw: {decision: error}
  - read: f.db
    saw: {decision: error}
  - read: f.mdb
    saw: {decision: error}
  - read: f.idx
    saw: {decision: error}
  - read: f.psd
    saw: {decision: error}
  - read: f.ai
    saw: {decision: error}
  - read: f.eps
    saw: {decision: error}
  - read: f.sketch
    saw: {decision: error}
  - read: f.fig
    saw: {decision: error}
  - read: f.xd
    saw: {decision: error}
  - read: f.blend
    saw: {decision: error}
  - read: f.3ds
    saw: {decision: error}
  - read: f.max
    saw: {decision: error}
  - read: f.swf
    saw: {decision: error}
  - read: f.fla
    saw: {decision: error}
  - read: f.lockb
    saw: {decision: error}
  - read: f.dat
    saw: {decision: error}
  - read: f.data
    saw: {decision: error}
  - read: f.pkl
    saw: {decision: allow}
  - read: f.npy
    saw: {decision: error}
  - read: f.parquet
    saw: {decision: error}
  - read: f.snap
    saw: {decision: allow}
  - read: f.p12
    saw: {decision: allow}
  - read: f.pfx
    saw: {decision: allow}
  - read: f.dmg
    saw: {decision: error}
  - read: f.apk
    saw: {decision: error}
  - read: f.map
    saw: {decision: allow}

- name: frontmatter-oddities-crlf
  note: The unusual YAML again, with CRLF line ends.
  files:
    .claude/rules/crlf-star.md: "---\r\npaths: **/*.ts\r\n---\r\ntext"
    .claude/rules/crlf-colon.md: "---\r\ndescription: Use when: x\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/cr-only.md: "---\rpaths: a/**\r---\rtext"
    .claude/rules/trail-space.md: "---\r\npaths: **/*.ts  \r\n---\r\ntext"
    .claude/rules/quoted-trail.md: "---\r\ndescription: a: b\r\npaths: \"**/*.ts\"  \r\n---\r\ntext"
    .claude/rules/flow-trail.md: "---\r\ndescription: a: b\r\npaths: [a/**] \r\n---\r\ntext"
    .claude/rules/quoted-comment.md: "---\r\ndescription: a: b\r\npaths: \"a/**\" # c\r\n---\r\ntext"
    .claude/rules/ml-quote.md: "---\r\ndescription: \"one\r\ntwo\"\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/ml-flow.md: "---\r\npaths: [\r\n\"a/**\",\r\n\"b/**\"\r\n]\r\n---\r\ntext"
    .claude/rules/ml-flow2.md: "---\r\npaths: [\r\n  \"a/**\",\r\n  \"b/**\",\r\n]\r\n---\r\ntext"
    .claude/rules/unindented-list.md: "---\r\npaths:\r\n- a/**\r\n---\r\ntext"
    .claude/rules/mixed-indent.md: "---\r\npaths:\r\n  - \"b/**\"\r\n    - \"a/**\"\r\n---\r\ntext"
    .claude/rules/mixed-indent2.md: "---\r\npaths:\r\n    - \"b/**\"\r\n  - \"a/**\"\r\n---\r\ntext"
    .claude/rules/mixed-indent3.md: "---\r\npaths:\r\n  - b/**\r\n    - a/**\r\n---\r\ntext"
    .claude/rules/space-tab.md: "---\r\npaths:\r\n \t- a/**\r\n---\r\ntext"
    .claude/rules/tab-after.md: "---\r\npaths:\ta/**\r\n---\r\ntext"
    .claude/rules/dash-tab.md: "---\r\npaths:\r\n  -\ta/**\r\n---\r\ntext"
    .claude/rules/anchor.md: "---\r\nx: &p a/**\r\npaths: *p\r\n---\r\ntext"
    .claude/rules/indented-all.md: "---\r\n  paths: a/**\r\n  description: x\r\n---\r\ntext"
    .claude/rules/space-colon.md: "---\r\npaths : a/**\r\n---\r\ntext"
    .claude/rules/block.md: "---\r\npaths: |\r\n  a/**\r\n  b/**\r\n---\r\ntext"
    .claude/rules/block1.md: "---\r\npaths: |\r\n  a/**\r\n---\r\ntext"
    .claude/rules/folded.md: "---\r\npaths: >\r\n  a/**,\r\n  b/**\r\n---\r\ntext"
    .claude/rules/nbsp.md: "---\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/nbsp-indent.md: "---\r\npaths:\r\n  - a/**\r\n---\r\ntext"
    .claude/rules/star-list-one.md: "---\r\npaths:\r\n  - *.ts\r\n---\r\ntext"
    .claude/rules/flow-q.md: "---\r\npaths: [a/?.ts]\r\n---\r\ntext"
    .claude/rules/flow-brace.md: "---\r\npaths: [{a,b}/**]\r\n---\r\ntext"
    .claude/rules/flow-comment.md: "---\r\npaths: [\"a/**\"] # c\r\n---\r\ntext"
    .claude/rules/at.md: "---\r\ndescription: @foo\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/pct.md: "---\r\ndescription: %foo\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/dashdesc.md: "---\r\ndescription: - x\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/q.md: "---\r\ndescription: ? x\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/endcolon.md: "---\r\ndescription: for:\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/ctl.md: "---\r\ndescription: a\eb\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/emoji.md: "---\r\ndescription: \U0001F600 x: y\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/dots.md: "---\r\npaths: a/**\r\n...\r\n---\r\ntext"
    .claude/rules/esc.md: "---\r\ndescription: \"a\\/b \\_\"\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/esc2.md: "---\r\ndescription: \"it\\'s\"\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/brace-space.md: "---\r\npaths: \"a/*.{js, ts}\"\r\n---\r\ntext"
    .claude/rules/brace-nest.md: "---\r\npaths: \"a/{f,{g,h}}.ts\"\r\n---\r\ntext"
    .claude/rules/brace-empty.md: "---\r\npaths: \"a/f{}.ts\"\r\n---\r\ntext"
    .claude/rules/slash.md: "---\r\npaths: \"/\"\r\n---\r\ntext"
    .claude/rules/dot.md: "---\r\npaths: \".\"\r\n---\r\ntext"
    .claude/rules/ss.md: "---\r\npaths: \"a/**/**\"\r\n---\r\ntext"
    .claude/rules/ss2.md: "---\r\npaths: \"**/a/**/\"\r\n---\r\ntext"
    .claude/rules/ss3.md: "---\r\npaths: \"**/\"\r\n---\r\ntext"
    .claude/rules/ss4.md: "---\r\npaths: \"a**\"\r\n---\r\ntext"
    .claude/rules/ss5.md: "---\r\npaths: \"**f.ts\"\r\n---\r\ntext"
    .claude/rules/ss6.md: "---\r\npaths: \"/**/*.ts\"\r\n---\r\ntext"
    .claude/rules/ss7.md: "---\r\npaths: [\"**\", \"b/**\"]\r\n---\r\ntext"
    .claude/rules/ss8.md: "---\r\npaths: \"**/**\"\r\n---\r\ntext"
    .claude/rules/ss9.md: "---\r\npaths: \"*/\"\r\n---\r\ntext"
    .claude/rules/ss10.md: "---\r\npaths: \"a/***\"\r\n---\r\ntext"
    .claude/rules/ss11.md: "---\r\npaths: \"a/**/\"\r\n---\r\ntext"
    .claude/rules/negq.md: "---\r\npaths:\r\n  - a/**/*.ts\r\n  - !a/f.ts\r\n---\r\ntext"
    .claude/rules/negq2.md: "---\r\npaths:\r\n  - a/**/*.ts\r\n  - !**/*.{ts,js}\r\n---\r\ntext"
    .claude/rules/negq3.md: "---\r\npaths:\r\n  - a/**/*.ts\r\n  - !**/f.ts\r\n---\r\ntext"
    .claude/rules/four.md: "----\r\npaths: a/**\r\n----\r\ntext"
    .claude/rules/close4.md: "---\r\npaths: a/**\r\n----\r\ntext"
    .claude/rules/dupkey.md: "---\r\npaths: b/**\r\npaths: a/**\r\n---\r\ntext"
    .claude/rules/json.md: "---\r\n{\"paths\": [\"a/**\"]}\r\n---\r\ntext"
    .claude/rules/star-bullet.md: "---\r\npaths:\r\n  * a/**\r\n---\r\ntext"
    a/f.ts: x
    .claude/rules/u16.md: {base64: //4tAC0ALQAKAHAAYQB0AGgAcwA6ACAAYQAvACoAKgAKAC0ALQAtAAoAdABlAHgAdAA=}
  launch:
    context: [.claude/rules/u16.md, .claude/rules/star-bullet.md, .claude/rules/four.md, .claude/rules/negq3.md, .claude/rules/negq2.md, .claude/rules/ss8.md,
      .claude/rules/esc2.md, .claude/rules/endcolon.md, .claude/rules/q.md, .claude/rules/dashdesc.md, .claude/rules/star-list-one.md, .claude/rules/nbsp-indent.md,
      .claude/rules/nbsp.md, .claude/rules/space-tab.md, .claude/rules/mixed-indent2.md, .claude/rules/mixed-indent.md, .claude/rules/ml-flow.md,
      .claude/rules/ml-quote.md, .claude/rules/cr-only.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/json.md, .claude/rules/dupkey.md, .claude/rules/close4.md, .claude/rules/negq.md, .claude/rules/ss11.md, .claude/rules/ss10.md,
        .claude/rules/ss9.md, .claude/rules/ss7.md, .claude/rules/ss6.md, .claude/rules/ss5.md, .claude/rules/ss4.md, .claude/rules/ss3.md, .claude/rules/ss2.md,
        .claude/rules/ss.md, .claude/rules/brace-nest.md, .claude/rules/brace-space.md, .claude/rules/esc.md, .claude/rules/dots.md, .claude/rules/emoji.md,
        .claude/rules/ctl.md, .claude/rules/pct.md, .claude/rules/at.md, .claude/rules/flow-comment.md, .claude/rules/flow-q.md, .claude/rules/folded.md,
        .claude/rules/block1.md, .claude/rules/space-colon.md, .claude/rules/indented-all.md, .claude/rules/anchor.md, .claude/rules/dash-tab.md,
        .claude/rules/tab-after.md, .claude/rules/unindented-list.md, .claude/rules/ml-flow2.md, .claude/rules/quoted-comment.md, .claude/rules/flow-trail.md,
        .claude/rules/quoted-trail.md, .claude/rules/trail-space.md, .claude/rules/crlf-colon.md, .claude/rules/crlf-star.md]

- name: frontmatter-repair-oddities-crlf
  note: With CRLF line ends the repair gives up on values that start with a quote or hold a comment.
  files: {.claude/rules/t1.md: "---\r\npaths:\r\n  - a/**\r\n  - !b/*.ts\r\n---\r\ntext", .claude/rules/t2.md: "---\r\npaths:\r\n  - a/**\r\n\
      \  - !*.ts\r\n---\r\ntext", .claude/rules/t3.md: "---\r\npaths:\r\n  - a/**\r\n  - !b/**\r\n---\r\ntext", .claude/rules/t4.md: "---\r\n\
      paths:\r\n  - a/**\r\n  - !b/c_d-e.ts\r\n  - z\r\n---\r\ntext", .claude/rules/q1.md: "---\r\ndescription: \"Fast\" or: slow\r\npaths:\r\n\
      \  - a/**\r\n---\r\ntext", .claude/rules/q2.md: "---\r\ndescription: \"Fast\" or *slow\r\npaths:\r\n  - a/**\r\n---\r\ntext", .claude/rules/q3.md: "---\r\
      \ndescription: 'a' and b: c\r\npaths:\r\n  - a/**\r\n---\r\ntext", .claude/rules/q4.md: "---\r\ndescription: \"a: b\r\npaths:\r\n  - a/**\r\
      \n---\r\ntext", .claude/rules/q5.md: "---\r\ndescription: \"a\" b \"c\" # d\r\npaths:\r\n  - a/**\r\n---\r\ntext", .claude/rules/q6.md: "---\r\
      \ndescription: Fast, slow:\r\npaths:\r\n  - a/**\r\n---\r\ntext", .claude/rules/q7.md: "---\r\ndescription: - a, b\r\npaths:\r\n  - a/**\r\
      \n---\r\ntext", .claude/rules/q8.md: "---\r\ndescription: 'tis [x]\r\npaths:\r\n  - a/**\r\n---\r\ntext", .claude/rules/c1.md: "---\r\n\
      d: a: b\r\npaths: a/** # c\r\n---\r\ntext", .claude/rules/c2.md: "---\r\nd: a: b\r\npaths: [\"a/**\"] # c\r\n---\r\ntext", .claude/rules/c3.md: "---\r\
      \nd: a: b\r\npaths: 'a/**' # c\r\n---\r\ntext", .claude/rules/c4.md: "---\r\nd: a: b\r\npaths: # c\r\n  - a/**\r\n---\r\ntext", .claude/rules/b1.md: "---\r\
      \nd: a: b\r\ne: |\r\n  text\r\npaths: a/**\r\n---\r\ntext", .claude/rules/b2.md: "---\r\nd: a: b\r\ne: >-\r\n  text\r\npaths: a/**\r\n---\r\
      \ntext", .claude/rules/b3.md: "---\r\nd: a: b\r\npaths: [\r\n  \"a/**\"\r\n]\r\n---\r\ntext", .claude/rules/b4.md: "---\r\nd2: a: b\r\n\
      paths: a/**\r\n---\r\ntext", .claude/rules/b5.md: "---\r\nd: a: b\r\n  more\r\npaths: a/**\r\n---\r\ntext", .claude/rules/b6.md: "---\r\n\
      d: a: b\r\ne: x\r\n  more\r\npaths: a/**\r\n---\r\ntext", .claude/rules/b7.md: "---\r\nd: a: b\r\npaths: [\"a/**\",\r\n  \"b\"]\r\n---\r\
      \ntext", .claude/rules/m1.md: "---\r\nd: \"one\r\n two\"\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m2.md: "---\r\nd: \"one\r\n\r\n two\r\
      \n\"\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m3.md: "---\r\nd: 'one\r\ntwo'\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m4.md: "---\r\
      \npaths: [\"b\",\r\n\"a/**\"]\r\n---\r\ntext", .claude/rules/m5.md: "---\r\nd: a\tb\r\npaths: a/**\r\n\t\r\n\r\n---\r\ntext", .claude/rules/m6.md: "---\r\
      \npaths:\r\n\t\t- a/**\r\n---\r\ntext", .claude/rules/m7.md: "---\r\npaths:\r\n  - a/**\r\n\t- b\r\n---\r\ntext", .claude/rules/m8.md: "---\r\
      \nd: |\r\n\ttext\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m9.md: "---\r\nd: [a] b\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m10.md: "---\r\
      \nd: {a}\r\npaths: a/**\r\n---\r\ntext", .claude/rules/m11.md: "---\r\nd: `a` b\r\nx.y: `a`\r\npaths: a/**\r\n---\r\ntext", a/f.ts: x}
  launch:
    context: [.claude/rules/m11.md, .claude/rules/m9.md, .claude/rules/m4.md, .claude/rules/m3.md, .claude/rules/m2.md, .claude/rules/b7.md, .claude/rules/b5.md,
      .claude/rules/b4.md, .claude/rules/b3.md, .claude/rules/b2.md, .claude/rules/b1.md, .claude/rules/c4.md, .claude/rules/c1.md, .claude/rules/q8.md,
      .claude/rules/q7.md, .claude/rules/q6.md, .claude/rules/q5.md, .claude/rules/q4.md, .claude/rules/q3.md, .claude/rules/q2.md, .claude/rules/q1.md,
      .claude/rules/t2.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/m10.md, .claude/rules/m8.md, .claude/rules/m7.md, .claude/rules/m6.md, .claude/rules/m5.md, .claude/rules/m1.md,
        .claude/rules/b6.md, .claude/rules/c3.md, .claude/rules/c2.md, .claude/rules/t4.md, .claude/rules/t3.md, .claude/rules/t1.md]

- name: unclosed
  note: An unclosed bracket matches only when two stars end the pattern.
  files: {.claude/rules/u0.md: '---

      paths: ''[**''

      ---

      x', .claude/rules/u1.md: '---

      paths: ''[**/*.ts''

      ---

      x', .claude/rules/u2.md: '---

      paths: ''[*.ts''

      ---

      x', .claude/rules/u3.md: '---

      paths: ''**]''

      ---

      x', .claude/rules/u4.md: '---

      paths: ''a[**''

      ---

      x', .claude/rules/u5.md: '---

      paths: ''[**/f.ts''

      ---

      x', .claude/rules/u6.md: '---

      paths: ''**/*.ts]''

      ---

      x', .claude/rules/u7.md: '---

      paths: ''[a/**/*.ts''

      ---

      x', a/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/u4.md, .claude/rules/u0.md]
