- name: skill-fields-from-other-tools
  note: Keys and values that skills shared with other tools carry.
  files: {src/a.ts: x, .claude/skills/meta/SKILL.md: "---\nname: meta\ndescription: x\nlicense: MIT\nversion: 1.0\nmetadata:\n  paths: src/**\n\
      \  disable-model-invocation: true\n---\nb", .claude/skills/model/SKILL.md: '---

      description: x

      model: haiku

      effort: high

      ---

      b', .claude/skills/args/SKILL.md: '---

      description: x

      arguments: [issue, branch]

      shell: bash

      ---

      b', .claude/skills/emptytools/SKILL.md: '---

      description: x

      allowed-tools: []

      hooks: {}

      paths:

      ---

      b', .claude/skills/number/SKILL.md: '---

      name: 2024

      description: 42

      ---

      b', .claude/skills/mapped/SKILL.md: "---\ndescription:\n  en: Hello\n---\nb", .claude/skills/todo/SKILL.md: '---

      name: todo

      description: [TODO: say what it does]

      ---

      b', .claude/skills/template/SKILL.md: '---

      name: {{name}}

      description: {{description}}

      ---

      b', .claude/skills/anchors/SKILL.md: '---

      description: &d Does x

      when_to_use: *d

      disable-model-invocation: ''false''

      ---

      b', .claude/skills/toml/SKILL.md: '+++

      disable-model-invocation = true

      +++

      b', .claude/skills/_shared/SKILL.md: '---

      description: x

      ---

      b', .claude/skills/.hidden/SKILL.md: '---

      description: x

      ---

      b', .claude/skills/SKILL.md: '---

      name: top

      description: x

      ---

      b', '.claude/skills/a:b/SKILL.md': '---

      description: x

      ---

      b', .claude/skills/node_modules/SKILL.md: '---

      description: x

      ---

      b', .claude/skills/enabled/SKILL.md: '---

      description: x

      enabled: false

      disabled: true

      hide-from-slash-command-tool: "true"

      ---

      b', .claude/commands/_partials/head.md: b, .claude/commands/node_modules/x/readme.md: b}
  launch:
    skills: [.hidden, '_partials:head', _shared, 'a:b', anchors, args, emptytools, enabled, mapped, meta, model, node_modules, number, template,
      todo, toml]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: meta
    saw: {decision: allow}
  - skill: model
    saw: {decision: allow}
  - skill: args
    saw: {decision: allow}
  - skill: emptytools
    saw: {decision: allow}
  - skill: '2024'
    saw: {decision: allow}
  - skill: mapped
    saw: {decision: allow}
  - skill: todo
    saw: {decision: allow}
  - skill: template
    saw: {decision: allow}
  - skill: a:b
    saw: {decision: allow}
  - skill: enabled
    saw: {decision: allow}
  - skill: top
    saw: {decision: error}
  - read: src/a.ts
    saw: {decision: allow}

- name: skill-grants-as-written
  note: Spellings of allowed-tools that are common in public repositories.
  dry: true
  files: {.claude/skills/colon/SKILL.md: '---

      description: x

      allowed-tools: Bash(npm test:*), Bash(make:*)

      ---

      b', .claude/skills/spaces/SKILL.md: '---

      description: x

      allowed-tools: Read Bash(npm test *) Bash(make *)

      ---

      b', .claude/skills/flow/SKILL.md: '---

      description: x

      allowed-tools: [Bash(npm test:*), Bash(make:*)]

      ---

      b', .claude/skills/inner/SKILL.md: '---

      description: x

      allowed-tools: Bash(npm test:*, make:*)

      ---

      b', .claude/skills/star/SKILL.md: '---

      description: x

      allowed-tools: Bash(*)

      ---

      b', .claude/skills/lower/SKILL.md: '---

      description: x

      allowed-tools: bash, read

      ---

      b', .claude/skills/quotedlist/SKILL.md: '---

      description: x

      allowed-tools: "[Bash(npm test:*), Bash(make:*)]"

      ---

      b', .claude/skills/blocktext/SKILL.md: "---\ndescription: x\nallowed-tools: |\n  Bash(npm test:*)\n  Bash(make:*)\n---\nb", .claude/skills/hinted/SKILL.md: '---

      description: x

      argument-hint: [a] [b]

      allowed-tools: ["Bash(npm test:*)", "Bash(make:*)"]

      ---

      b', .claude/skills/hintedbare/SKILL.md: '---

      description: x

      argument-hint: [a] [b]

      allowed-tools: [Bash(npm test:*), Bash(make:*)]

      ---

      b'}
  launch:
    skills: [blocktext, colon, flow, hinted, hintedbare, inner, lower, quotedlist, spaces, star]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /colon
    saw: {}
  - bash: make all
    saw: {decision: allow}
  - prompt: /spaces
    saw: {}
  - bash: make all
    saw: {decision: allow}
  - prompt: /flow
    saw: {}
  - bash: make all
    saw: {decision: allow}
  - prompt: /inner
    saw: {}
  - bash: make all
    saw: {decision: ask}
  - bash: npm test
    saw: {decision: ask}
  - prompt: /star
    saw: {}
  - bash: make all
    saw: {decision: allow}
  - prompt: /lower
    saw: {}
  - bash: make all
    saw: {decision: ask}
  - prompt: /quotedlist
    saw: {}
  - bash: make all
    saw: {decision: ask}
  - prompt: /blocktext
    saw: {}
  - bash: make all
    saw: {decision: ask}
  - prompt: /hinted
    saw: {}
  - bash: make all
    saw: {decision: allow}
  - prompt: /hintedbare
    saw: {}
  - bash: make all
    saw: {decision: allow}
- name: skill-grants-that-match-nothing
  note: Entries of allowed-tools fail in the same ways as rules in settings.
  dry: true
  files: {.claude/skills/a/SKILL.md: '---

      description: x

      allowed-tools: Write(docs/**), WebFetch(x.test), Bash(make*:*), write

      ---

      b'}
  launch:
    skills: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /a
    saw: {}
  - write: docs/a.md
    saw: {decision: ask}
  - bash: make all
    saw: {decision: ask}
  - tool: WebFetch
    input: {url: 'https://x.test/', prompt: p}
    saw: {decision: ask}
