- name: bracketed-double-star-matches-everything
  note: An unquoted list that starts with two stars is repaired into a string, whose first pattern still matches.
  files: {lib/tasks/seed.rake: x, .claude/rules/api.md: '---

      paths: [**, **/*.rb]

      ---

      # Notes for .claude/rules/api.md

      '}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: grep x lib/tasks/seed.rake
    saw:
      decision: allow
      context: [.claude/rules/api.md]

- name: searches-with-glob-characters-load-nothing
  note: A search loads nothing when its file has a bracket, a brace or a question mark, even in quotes. A reader does.
  files: {'a/[id]/CLAUDE.md': a, 'a/[id]/f.ts': x, 'b/[id]/CLAUDE.md': b, 'b/[id]/f.ts': x, c/(x)/CLAUDE.md: b, c/(x)/f.ts: x, 'e/{a}/CLAUDE.md': b,
    'e/{a}/f.ts': x, 'f/a?/CLAUDE.md': b, 'f/a?/f.ts': x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: grep x 'a/[id]/f.ts'
    saw: {decision: allow}
  - bash: cat 'b/[id]/f.ts'
    saw:
      decision: allow
      context: ['b/[id]/CLAUDE.md']
  - bash: grep x 'c/(x)/f.ts'
    saw:
      decision: allow
      context: [c/(x)/CLAUDE.md]
  - bash: grep x 'e/{a}/f.ts'
    saw: {decision: allow}
  - bash: grep x 'f/a?/f.ts'
    saw: {decision: allow}

- name: negation-in-a-flow-list-is-a-tag
  note: An unquoted ! item is an empty tagged value, and the rest of the list works.
  files: {a/f.ts: x, .claude/rules/last.md: '---

      paths: [a/**, !a/f.ts]

      ---

      text', .claude/rules/first.md: '---

      paths: [!b, a/**]

      ---

      text', .claude/rules/starred.md: '---

      paths: [a/**, !**/*.test.ts]

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/first.md, .claude/rules/last.md]

- name: merge-key-brings-paths
  note: A YAML merge key works.
  files: {a/f.ts: x, .claude/rules/r.md: "---\nbase: &b\n  paths: a/**\n<<: *b\n---\ntext"}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/r.md]

- name: byte-order-marks-in-odd-places
  note: Only one mark is dropped. In the text, a mark counts as white space.
  files: {CLAUDE.md: "Joined\n\n\uFEFF@a.md and @b.md/", a.md: a, b.md: b, .claude/rules/r.md: "\uFEFF\uFEFF---\npaths: a/**\n---\ntext"}
  launch:
    context: [CLAUDE.md, a.md, b.md, .claude/rules/r.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: nested-agents-md-import-ignores-earlier-reads
  note: Only a Read of an AGENTS.md itself counts as its delivery. A file that it imports is sent although the model has read it.
  files: {notes.md: x, a/f.ts: x, a/AGENTS.md: '@../notes.md'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: notes.md
    saw: {decision: allow}
  - read: a/f.ts
    saw:
      decision: allow
      context: [a/AGENTS.md, notes.md]

- name: crlf-repair-gives-up-on-yaml-syntax
  note: With CRLF, a value that is a mapping, an anchor, an alias or a tag defeats the repair of another line.
  files: {a/f.ts: x, .claude/rules/mapping.md: "---\r\nd: Use when: x\r\nk: {\"a\": \"b\"}\r\npaths:\r\n  - \"a/**\"\r\n---\r\nt\r\n", .claude/rules/anchor.md: "---\r\
      \nd: Use when: x\r\nk: &x y\r\npaths:\r\n  - \"a/**\"\r\n---\r\nt\r\n", .claude/rules/alias.md: "---\r\nd: Use when: x\r\nk: *x\r\npaths:\r\
      \n  - \"a/**\"\r\n---\r\nt\r\n", .claude/rules/tag.md: "---\r\nd: Use when: x\r\nk: !x y\r\npaths:\r\n  - \"a/**\"\r\n---\r\nt\r\n", .claude/rules/braces.md: "---\r\
      \nd: Use when: x\r\nk: {a,b}/*.{c,d}\r\npaths:\r\n  - \"a/**\"\r\n---\r\nt\r\n"}
  launch:
    context: [.claude/rules/tag.md, .claude/rules/alias.md, .claude/rules/anchor.md, .claude/rules/mapping.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/braces.md]

- name: paths-of-a-skill-count-from-the-shell-cwd
  note: After a cd, a sleeping skill's patterns are matched from where the shell is.
  files:
    go.mod: x
    a/b/f.ts: x
    a/g.py: x
    c/h.rb: x
    a/n/.claude/skills/nested/SKILL.md: text
    c/.claude/skills/beside/SKILL.md: text
    a/.claude/skills/here/SKILL.md: text
    a/n/f: x
    .claude/skills/outside/SKILL.md: '---

      paths: ''*.mod''

      ---

      text'
    .claude/skills/from-shell/SKILL.md: '---

      paths: b/*.ts

      ---

      text'
    .claude/skills/from-root/SKILL.md: '---

      paths: a/*.py

      ---

      text'
    .claude/settings.json:
      json:
        hooks:
          PostToolBatch:
          - hooks:
            - {type: command, command: sleep 0.5}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd a
    saw: {decision: allow}
  - read: go.mod
    saw:
      decision: allow
      skills: [outside]
  - read: a/b/f.ts
    saw:
      decision: allow
      skills: [here]
  - read: a/g.py
    saw:
      decision: allow
      skills: [from-root]
  - read: a/n/f
    saw:
      decision: allow
      skills: [nested]
  - read: c/h.rb
    saw:
      decision: allow
      skills: [beside]
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      skills: [beside, from-root, here, nested, outside]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: go.mod
      saw: {decision: allow}
    - read: a/g.py
      saw: {decision: allow}
    - read: c/h.rb
      saw: {decision: allow}

- name: hooks-run-for-a-tool-that-a-skill-forbids
  note: The tool stays on offer, so PreToolUse runs before the denial. A path rule still refuses first.
  files:
    .claude/skills/s/SKILL.md: '---

      disallowed-tools: Write, Read(a.txt), WebSearch

      ---

      text'
    a.txt: x
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark before}
  launch:
    skills: [s]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: s
    saw:
      decision: ask
      hooks: [mark before]
  - write: new.txt
    saw:
      decision: deny
      hooks: [mark before]
  - read: a.txt
    saw: {decision: deny}
  - tool: WebSearch
    input: {query: some words}
    saw:
      decision: deny
      hooks: [mark before]

- name: a-subagent-started-after-a-cd-activates-nothing-above-it
  note: It counts from the folder that the shell was in.
  files: {go.mod: x, a/g.py: x, .claude/skills/outside/SKILL.md: '---

      paths: ''*.mod''

      ---

      text', .claude/skills/inside/SKILL.md: '---

      paths: ''*.py''

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd a
    saw: {decision: allow}
  - agent: general-purpose
    saw:
      decision: allow
      skills: [inside]
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - read: go.mod
      saw: {decision: allow}
    - read: a/g.py
      saw:
        decision: allow
        skills: [inside]

- name: an-unclosed-bracket-before-a-last-star-is-a-set
  note: The repair leaves [apps/web/src/*, which matches any folder spelt with those letters.
  files: {src/f.ts: x, lib/f.ts: x, .claude/rules/r.md: '---

      paths: [apps/web/src/*, **/*]

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: lib/f.ts
    saw: {decision: allow}
  - read: src/f.ts
    saw:
      decision: allow
      context: [.claude/rules/r.md]

- name: a-mention-brings-agents-md-first
  note: On a Read it comes last.
  files: {a/f.ts: x, a/AGENTS.md: a, .claude/rules/r.md: '---

      paths: a/**

      ---

      text'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: See @a/f.ts
    saw:
      context: [a/AGENTS.md, .claude/rules/r.md]

- name: a-byte-order-mark-keeps-a-first-comment
  note: So this file is not empty.
  files: {CLAUDE.md: "\uFEFF<!-- note -->\n", CLAUDE.local.md: '<!-- note -->

      '}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: a-linked-rule-comes-after-agents-md
  note: Its real path lies in a deeper folder.
  files:
    AGENTS.md: a
    .agents/r.md: r
    .claude/rules/r.md: {link: ../../.agents/r.md}
  launch:
    context: [AGENTS.md, .agents/r.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: which-unquoted-negations-are-tags
  note: A tag is harmless. Anything else after a ! is invalid YAML.
  files: {a/f.ts: x, .claude/rules/r0.md: "---\npaths:\n  - a/\n  - !.github/**\n---\ntext", .claude/rules/r1.md: "---\npaths:\n  - a/\n  - !_x/**\n\
      ---\ntext", .claude/rules/r2.md: "---\npaths:\n  - a/\n  - !/x/**\n---\ntext", .claude/rules/r3.md: "---\npaths:\n  - a/\n  - !-x/**\n---\n\
      text", .claude/rules/r4.md: "---\npaths:\n  - a/\n  - !1x/**\n---\ntext", .claude/rules/r5.md: "---\npaths:\n  - a/\n  - !x/{a,b}\n---\n\
      text", .claude/rules/r6.md: "---\npaths:\n  - a/\n  - !x/a,b\n---\ntext", .claude/rules/r7.md: "---\npaths:\n  - a/\n  - !(x)/a\n---\ntext",
    .claude/rules/r8.md: "---\npaths:\n  - a/\n  - !é/**\n---\ntext", .claude/rules/r9.md: "---\npaths:\n  - a/\n  - !x/[a]\n---\ntext", .claude/rules/r10.md: "---\n\
      paths:\n  - a/\n  - !x!y\n---\ntext", .claude/rules/line.md: '---

      paths: !x/**, a/**/*

      ---

      text'}
  launch:
    context: [.claude/rules/r10.md, .claude/rules/r8.md, .claude/rules/r7.md, .claude/rules/r2.md, .claude/rules/r1.md, .claude/rules/r0.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a/f.ts
    saw:
      decision: allow
      context: [.claude/rules/line.md, .claude/rules/r9.md, .claude/rules/r6.md, .claude/rules/r5.md, .claude/rules/r4.md, .claude/rules/r3.md]

- name: an-edit-needs-a-read-that-a-rule-asks-for
  note: Under an ask rule for Read, a file must be read before it is edited or overwritten.
  files:
    a/f.ts: x
    a/CLAUDE.md: a
    b/f.ts: x
    b/CLAUDE.md: b
    c/f.ts: x
    c/CLAUDE.md: c
    .claude/settings.json:
      json:
        permissions:
          ask: [Read(*.ts)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - edit: a/f.ts
    saw: {decision: error}
  - write: b/f.ts
    saw: {decision: error}
  - write: c/new.ts
    saw:
      decision: ask
      context: [c/CLAUDE.md]
  - read: a/f.ts
    saw:
      decision: ask
      context: [a/CLAUDE.md]
  - edit: a/f.ts
    saw: {decision: ask}
  - read: b/f.ts
    saw:
      decision: ask
      context: [b/CLAUDE.md]

- name: a-user-rules-import-is-not-sent-to-explore
  note: Each touch walks the user's rules first, and a file that the walk met is passed over.
  files: {n.md: n, a/f: x, a/CLAUDE.md: '@../n.md', ~/.claude/rules/r.md: '@../../repo/n.md'}
  launch:
    context: [~/.claude/rules/r.md, n.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - read: a/f
      saw:
        decision: allow
        context: [a/CLAUDE.md]
