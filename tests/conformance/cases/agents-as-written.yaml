- name: agent-descriptions-as-generated
  note: Descriptions with examples, as tools and people write them.
  files: {.claude/agents/one-line.md: '---

      name: one-line

      description: Use this agent when reviewing. Examples:\n\n<example>\nContext: The user wrote code.\nuser: "Review it"\nassistant: "I''ll
      use the agent"\n</example>

      model: sonnet

      color: red

      ---

      Body', .claude/agents/block.md: "---\nname: block\ndescription: |\n  Use when x.\n\n  <example>\n  user: \"hi\"\n  </example>\ntools: [\"\
      Read\", \"Grep\"]\n---\nBody", .claude/agents/flow.md: '---

      name: flow

      description: Use when: asked

      tools: [Read, Grep, Bash(git diff:*)]

      ---

      Body', .claude/agents/dashes.md: "---\nname: dashes\ndescription: >-\n  Folded\n  text\ntools:\n- Read\n- Edit # only this\n---\nBody",
    .claude/agents/semi.md: '---

      name: semi

      description: x

      tools: Read; Grep; Write

      ---

      Body', .claude/agents/quoted.md: '---

      name: quoted

      description: x

      tools: "Read", "Grep"

      ---

      Body', .claude/agents/comment.md: '---

      name: comment

      description: Use when: asked

      tools: Read, Grep # no Write here

      ---

      Body', .claude/agents/copilot.agent.md: "---\nname: copilot\ndescription: x\ntools: ['codebase', 'search', 'Read']\nhandoffs:\n  - label:\
      \ Go\n    agent: b\n---\nBody", .claude/agents/opencode.md: "---\nname: opencode\ndescription: x\nmode: subagent\ntools:\n  write: false\n\
      \  Read: true\n---\nBody", .claude/agents/wrapped.md: "---\nname: wrapped\ndescription: x\ntools: Read,\n  Grep,\n  Write\n---\nBody"}
  launch:
    agents: [block, comment, copilot, dashes, flow, one-line, opencode, semi, wrapped]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: one-line
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  - agent: block
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
  - agent: flow
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
  - agent: dashes
    saw: {decision: allow}
    launch:
      tools: [Edit, Read]
  - agent: semi
    saw: {decision: allow}
    launch:
      tools: [Write]
  - agent: quoted
    steps: []
    saw: {decision: error}
  - agent: comment
    saw: {decision: allow}
    launch:
      tools: [Grep, Read, Write]
  - agent: copilot
    saw: {decision: allow}
    launch:
      tools: [Read]
  - agent: opencode
    saw: {decision: allow}
    launch:
      tools: []
  - agent: wrapped
    saw: {decision: allow}
    launch:
      tools: [Grep, Read, Write]

- name: agent-optional-fields
  note: Fields beyond tools.
  files: {CLAUDE.md: x, .claude/skills/s/SKILL.md: '---

      description: x

      ---

      b', .claude/agents/turns.md: '---

      name: turns

      description: x

      maxTurns: many

      effort: extreme

      model: gpt-5

      color: ''#f00''

      ---

      b', .claude/agents/mcp.md: '---

      name: mcp

      description: x

      mcpServers: [github]

      tools: Read, mcp__github__*

      ---

      b', .claude/agents/skilltool.md: '---

      name: skilltool

      description: x

      tools: Read, Skill(s), SlashCommand, TodoWrite, BashOutput, KillShell

      ---

      b', .claude/agents/both.md: '---

      name: both

      description: x

      tools: Read, Write, Task

      disallowedTools: [Task, MultiEdit]

      ---

      b', .claude/agents/alltools.md: '---

      name: alltools

      description: x

      tools: All tools

      ---

      b', .claude/agents/nulltools.md: '---

      name: nulltools

      description: x

      tools: null

      ---

      b', .claude/agents/empty-hooks.md: "---\nname: empty-hooks\ndescription: x\nhooks:\n  pre: echo hi\n  post: |\n    echo bye\n---\nb", .claude/agents/list-hooks.md: "---\n\
      name: list-hooks\ndescription: x\nhooks:\n  - echo hi\n---\nb", .claude/agents/whenonly.md: '---

      name: whenonly

      when_to_use: x

      ---

      b'}
  launch:
    context: [CLAUDE.md]
    skills: [s]
    agents: [alltools, both, empty-hooks, mcp, nulltools, skilltool, turns]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: turns
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  - agent: mcp
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
  - agent: skilltool
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      skills: [s]
      tools: [Read, Skill]
    steps:
    - skill: s
      saw: {decision: allow}
  - agent: both
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read, Write]
  - agent: alltools
    steps: []
    saw: {decision: error}
  - agent: nulltools
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: []
  - agent: empty-hooks
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: hooks-key-of-other-shapes
  note: What becomes of an agent and of a skill whose hooks key is not a map of events.
  files:
    .claude/agents/list.md: "---\nname: h-list\ndescription: x\nhooks:\n  - echo hi\n---\nb"
    .claude/agents/emptylist.md: '---

      name: h-emptylist

      description: x

      hooks: []

      ---

      b'
    .claude/agents/string.md: '---

      name: h-string

      description: x

      hooks: echo hi

      ---

      b'
    .claude/agents/true.md: '---

      name: h-true

      description: x

      hooks: true

      ---

      b'
    .claude/agents/false.md: '---

      name: h-false

      description: x

      hooks: false

      ---

      b'
    .claude/agents/null.md: '---

      name: h-null

      description: x

      hooks:

      ---

      b'
    .claude/agents/emptystr.md: '---

      name: h-emptystr

      description: x

      hooks: ""

      ---

      b'
    .claude/agents/listobj.md: "---\nname: h-listobj\ndescription: x\nhooks:\n  - event: PreToolUse\n    command: x\n---\nb"
    .claude/agents/listev.md: "---\nname: h-listev\ndescription: x\nhooks:\n  - PreToolUse:\n    - matcher: Bash\n      hooks: [{type: command,\
      \ command: x}]\n---\nb"
    .claude/agents/wrapped.md: "---\nname: h-wrapped\ndescription: x\nhooks:\n  hooks:\n    PreToolUse:\n    - matcher: Bash\n      hooks: [{type:\
      \ command, command: x}]\n---\nb"
    .claude/agents/poststr.md: "---\nname: h-poststr\ndescription: x\nhooks:\n  PostToolUse: x\n---\nb"
    .claude/agents/prenull.md: "---\nname: h-prenull\ndescription: x\nhooks:\n  PreToolUse:\n---\nb"
    .claude/agents/listgroup.md: "---\nname: h-listgroup\ndescription: x\nhooks:\n  - matcher: Bash\n    hooks: [{type: command, command: x}]\n\
      ---\nb"
    .claude/agents/liststop.md: "---\nname: h-liststop\ndescription: x\nhooks:\n  - Stop: []\n---\nb"
    .claude/agents/toplevel.md: "---\nname: toplevel\ndescription: x\nPreToolUse:\n- matcher: Bash\n  hooks: [{type: command, command: x}]\n---\n\
      b"
    .claude/skills/list/SKILL.md: "---\ndescription: x\nhooks:\n  - echo hi\n---\nb"
    .claude/skills/emptylist/SKILL.md: '---

      description: x

      hooks: []

      ---

      b'
    .claude/skills/string/SKILL.md: '---

      description: x

      hooks: echo hi

      ---

      b'
    .claude/skills/true/SKILL.md: '---

      description: x

      hooks: true

      ---

      b'
    .claude/skills/false/SKILL.md: '---

      description: x

      hooks: false

      ---

      b'
    .claude/skills/null/SKILL.md: '---

      description: x

      hooks:

      ---

      b'
    .claude/skills/emptystr/SKILL.md: '---

      description: x

      hooks: ""

      ---

      b'
    .claude/skills/listobj/SKILL.md: "---\ndescription: x\nhooks:\n  - event: PreToolUse\n    command: x\n---\nb"
    .claude/skills/listev/SKILL.md: "---\ndescription: x\nhooks:\n  - PreToolUse:\n    - matcher: Bash\n      hooks: [{type: command, command:\
      \ x}]\n---\nb"
    .claude/skills/wrapped/SKILL.md: "---\ndescription: x\nhooks:\n  hooks:\n    PreToolUse:\n    - matcher: Bash\n      hooks: [{type: command,\
      \ command: x}]\n---\nb"
    .claude/skills/poststr/SKILL.md: "---\ndescription: x\nhooks:\n  PostToolUse: x\n---\nb"
    .claude/skills/prenull/SKILL.md: "---\ndescription: x\nhooks:\n  PreToolUse:\n---\nb"
    .claude/skills/listgroup/SKILL.md: "---\ndescription: x\nhooks:\n  - matcher: Bash\n    hooks: [{type: command, command: x}]\n---\nb"
    .claude/skills/liststop/SKILL.md: "---\ndescription: x\nhooks:\n  - Stop: []\n---\nb"
    .claude/agents/metadata.md: "---\nname: g-metadata\ndescription: x\nmetadata:\n  PreToolUse: [{matcher: Bash, hooks: [{type: command, command:\
      \ x}]}]\n---\nb"
    .claude/agents/capital.md: "---\nname: g-capital\ndescription: x\nHooks:\n  PreToolUse: [{matcher: Bash, hooks: [{type: command, command:\
      \ x}]}]\n---\nb"
    .claude/agents/other.md: "---\nname: g-other\ndescription: x\ncustom:\n  PreToolUse: [{matcher: Bash, hooks: [{type: command, command: x}]}]\n\
      ---\nb"
    .claude/agents/stop.md: '---

      name: g-stop

      description: x

      Stop: [{hooks: [{type: command, command: x}]}]

      ---

      b'
    .claude/agents/word.md: '---

      name: g-word

      description: x

      PreToolUse: x

      ---

      b'
    p/agents/list.md: '---

      description: x

      hooks: [x]

      ---

      b'
    p/.claude-plugin/plugin.json:
      json: {name: p}
  args: [--plugin-dir, /home/dev/repo/p]
  launch:
    skills: [emptylist, emptystr, 'false', list, listev, listgroup, listobj, liststop, 'null', poststr, prenull, string, 'true', wrapped]
    agents: [g-metadata, g-stop, h-emptystr, h-false, h-null, h-poststr, h-prenull, 'p:list']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: list
    saw: {decision: allow}
  - skill: emptylist
    saw: {decision: allow}
  - skill: string
    saw: {decision: allow}
  - skill: 'true'
    saw: {decision: allow}
  - skill: 'false'
    saw: {decision: allow}
  - skill: 'null'
    saw: {decision: allow}
  - skill: emptystr
    saw: {decision: allow}
  - skill: listobj
    saw: {decision: allow}
  - skill: listev
    saw: {decision: allow}
  - skill: wrapped
    saw: {decision: allow}
  - skill: poststr
    saw: {decision: allow}
  - skill: prenull
    saw: {decision: allow}
  - skill: listgroup
    saw: {decision: allow}
  - skill: liststop
    saw: {decision: allow}
- name: repair-swallows-comments
  note: Once another line needs the repair, a trailing comment joins its value, so a skill stays listed and an agent gains Bash.
  files:
    .claude/skills/ship/SKILL.md: "---\ndescription: Use when: shipping\ndisable-model-invocation: true # by hand\n---\nx"
    .claude/agents/reader.md: "---\nname: reader\ndescription: Use when: reading\ntools: Read # no Bash\n---\nx"
    .claude/agents/wide.md: "---\nname: wide\ndescription: d\ntools: Read、Grep, Write\n---\nx"
  launch:
    skills: [ship]
    agents: [reader, wide]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: reader
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
    steps: []
  - agent: wide
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
