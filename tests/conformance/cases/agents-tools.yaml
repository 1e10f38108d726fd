- name: agent-tools-odd-values
  note: A star voids disallowedTools, and a call fails only when an unknown name is left and nothing else is.
  files: {.claude/agents/num.md: '---

      name: num

      description: Helps.

      tools: 3

      ---

      Prompt.

      ', .claude/agents/mixed.md: '---

      name: mixed

      description: Helps.

      tools: [Read, 3, null]

      ---

      Prompt.

      ', .claude/agents/nums.md: '---

      name: nums

      description: Helps.

      tools: [3]

      ---

      Prompt.

      ', .claude/agents/inlist.md: '---

      name: inlist

      description: Helps.

      tools: ["Read, Write", Bash]

      ---

      Prompt.

      ', .claude/agents/quoted.md: '---

      name: quoted

      description: Helps.

      tools: "Read", "Write"

      ---

      Prompt.

      ', .claude/agents/semi.md: '---

      name: semi

      description: Helps.

      tools: Read; Write

      ---

      Prompt.

      ', .claude/agents/starspec.md: '---

      name: starspec

      description: Helps.

      tools: Read, *

      ---

      Prompt.

      ', .claude/agents/brack.md: '---

      name: brack

      description: Helps.

      tools: "[Read, Write]"

      ---

      Prompt.

      ', .claude/agents/open.md: '---

      name: open

      description: Helps.

      tools: Read, Bash(git *, Write

      ---

      Prompt.

      ', .claude/agents/emptyp.md: '---

      name: emptyp

      description: Helps.

      tools: Read, Bash()

      ---

      Prompt.

      ', .claude/agents/space.md: '---

      name: space

      description: Helps.

      tools: Read, Bash (git *)

      ---

      Prompt.

      ', .claude/agents/task.md: '---

      name: task

      description: Helps.

      tools: Task(x), Read

      ---

      Prompt.

      ', .claude/agents/dtask.md: '---

      name: dtask

      description: Helps.

      disallowedTools: Task

      ---

      Prompt.

      ', .claude/agents/dagentx.md: '---

      name: dagentx

      description: Helps.

      disallowedTools: Agent(Explore)

      ---

      Prompt.

      ', .claude/agents/dstar.md: '---

      name: dstar

      description: Helps.

      disallowedTools: "*"

      ---

      Prompt.

      ', .claude/agents/dstarw.md: '---

      name: dstarw

      description: Helps.

      disallowedTools: "*, Write"

      ---

      Prompt.

      ', .claude/agents/dweb.md: '---

      name: dweb

      description: Helps.

      disallowedTools: Web*

      ---

      Prompt.

      ', .claude/agents/dall.md: '---

      name: dall

      description: Helps.

      tools: Read

      disallowedTools: Read

      ---

      Prompt.

      ', .claude/agents/dtypo.md: '---

      name: dtypo

      description: Helps.

      tools: Read, Typo

      disallowedTools: Read

      ---

      Prompt.

      ', .claude/agents/typo2.md: '---

      name: typo2

      description: Helps.

      tools: Typo

      disallowedTools: Read

      ---

      Prompt.

      ', .claude/agents/ask.md: '---

      name: ask

      description: Helps.

      tools: AskUserQuestion

      ---

      Prompt.

      ', .claude/agents/todo.md: '---

      name: todo

      description: Helps.

      tools: TodoWrite

      ---

      Prompt.

      ', .claude/agents/mcp.md: '---

      name: mcp

      description: Helps.

      tools: mcp__db__get

      ---

      Prompt.

      ', .claude/agents/mcpstar.md: '---

      name: mcpstar

      description: Helps.

      tools: mcp__*

      ---

      Prompt.

      ', .claude/agents/exit.md: '---

      name: exit

      description: Helps.

      tools: ExitPlanMode

      ---

      Prompt.

      ', .claude/agents/dedit.md: '---

      name: dedit

      description: Helps.

      disallowedTools: Edit

      ---

      Prompt.

      ', .claude/agents/deditp.md: '---

      name: deditp

      description: Helps.

      disallowedTools: Edit(src/**), Read(.env)

      ---

      Prompt.

      ', .claude/agents/multi.md: '---

      name: multi

      description: Helps.

      tools: Read, MultiEdit, NotebookRead, KillShell, BashOutput, SlashCommand, KillBash, TaskOutput

      ---

      Prompt.

      ', .claude/agents/skillx.md: '---

      name: skillx

      description: Helps.

      tools: Skill(x)

      ---

      Prompt.

      ', .claude/agents/ls.md: '---

      name: ls

      description: Helps.

      tools: LSP, PowerShell, TaskCreate, ToolSearch

      ---

      Prompt.

      ', .claude/agents/tnul.md: '---

      name: tnul

      description: Helps.

      tools: null

      ---

      Prompt.

      '}
  launch:
    agents: [ask, brack, dagentx, dall, dedit, deditp, dstar, dstarw, dtask, dtypo, dweb, emptyp, exit, inlist, ls, mcp, mcpstar, mixed, multi,
      num, nums, open, semi, skillx, space, starspec, task, tnul, todo, typo2]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: num
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: mixed
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: nums
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: inlist
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Write]
    steps: []
  - agent: quoted
    steps: []
    saw: {decision: error}
  - agent: semi
    saw: {decision: allow}
    launch:
      tools: [Write]
    steps: []
  - agent: starspec
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: brack
    steps: []
    saw: {decision: error}
  - agent: open
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: emptyp
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
    steps: []
  - agent: space
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
    steps: []
  - agent: task
    saw: {decision: allow}
    launch:
      tools: [Agent, Read]
    steps: []
  - agent: dtask
    saw: {decision: allow}
    launch:
      tools: [Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: dagentx
    saw: {decision: allow}
    launch:
      tools: [Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: dstar
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: dstarw
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: dweb
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: dall
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: dtypo
    steps: []
    saw: {decision: error}
  - agent: typo2
    steps: []
    saw: {decision: error}
  - agent: ask
    steps: []
    saw: {decision: error}
  - agent: todo
    steps: []
    saw: {decision: error}
  - agent: mcp
    steps: []
    saw: {decision: error}
  - agent: mcpstar
    steps: []
    saw: {decision: error}
  - agent: exit
    steps: []
    saw: {decision: error}
  - agent: dedit
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: deditp
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, NotebookEdit, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: multi
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: skillx
    saw: {decision: allow}
    launch:
      tools: [Skill]
    steps: []
  - agent: ls
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: tnul
    saw: {decision: allow}
    launch:
      tools: []
    steps: []

- name: agent-only-denied-tools
  note: A denied tool counts as unknown, unless disallowedTools names it too.
  files:
    .claude/agents/w.md: '---

      name: w

      description: Helps.

      tools: Write

      ---

      Prompt.

      '
    .claude/agents/x.md: '---

      name: x

      description: Helps.

      tools: Write, Read

      ---

      Prompt.

      '
    .claude/agents/y.md: '---

      name: y

      description: Helps.

      tools: Write

      disallowedTools: Write

      ---

      Prompt.

      '
    .claude/agents/z.md: '---

      name: z

      description: Helps.

      tools: Typo

      disallowedTools: Typo

      ---

      Prompt.

      '
    .claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Grep

      disallowedTools: Grep

      ---

      Prompt.

      '
    .claude/agents/bgc.md: '---

      name: bgc

      description: Helps.

      tools: Read

      memory: project

      ---

      Prompt.

      '
    .claude/agents/sk.md: '---

      name: sk

      description: Helps.

      tools: Read

      skills: s

      ---

      Prompt.

      '
    .claude/agents/dm.md: '---

      name: dm

      description: Helps.

      disallowedTools: MultiEdit

      ---

      Prompt.

      '
    .claude/agents/wf.md: '---

      name: wf

      description: Helps.

      tools: WebFetch

      ---

      Prompt.

      '
    .claude/agents/ts.md: '---

      name: ts

      description: Helps.

      tools: Read, Agent(x, y)

      ---

      Prompt.

      '
    .claude/agents/lsp.md: '---

      name: lsp

      description: Helps.

      tools: LSP

      ---

      Prompt.

      '
    .claude/agents/tc.md: '---

      name: tc

      description: Helps.

      tools: TaskCreate

      ---

      Prompt.

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Write, Web*]
  launch:
    agents: [bgc, dm, g, lsp, sk, tc, ts, w, wf, x, y, z]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill]
  steps:
  - agent: w
    steps: []
    saw: {decision: error}
  - agent: x
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: y
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: z
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: g
    saw: {decision: allow}
    launch:
      tools: []
    steps: []
  - agent: bgc
    saw: {decision: allow}
    launch:
      tools: [Edit, Read]
    steps: []
  - agent: sk
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: dm
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill]
    steps: []
  - agent: wf
    steps: []
    saw: {decision: error}
  - agent: ts
    saw: {decision: allow}
    launch:
      tools: [Agent, Read]
    steps: []
  - agent: lsp
    steps: []
    saw: {decision: error}
  - agent: tc
    steps: []
    saw: {decision: error}

- name: agent-search-tools-with-bash-denied
  note: With Bash denied, Grep and Glob join the pool of every agent.
  files:
    .claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read, Grep

      ---

      Prompt.

      '
    .claude/agents/gb.md: '---

      name: gb

      description: Helps.

      tools: Read, Grep, Bash

      ---

      Prompt.

      '
    .claude/agents/gbx.md: '---

      name: gbx

      description: Helps.

      tools: Grep, Glob, Bash

      disallowedTools: Bash

      ---

      Prompt.

      '
    .claude/agents/none.md: '---

      name: none

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/onlyglob.md: '---

      name: onlyglob

      description: Helps.

      tools: Glob

      ---

      Prompt.

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash]
  launch:
    agents: [g, gb, gbx, none, onlyglob]
    tools: [Agent, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gb
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gbx
    saw: {decision: allow}
    launch:
      tools: [Glob, Grep]
    steps: []
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Agent, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: onlyglob
    saw: {decision: allow}
    launch:
      tools: [Glob]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Glob, Grep, Read, Skill, WebFetch, WebSearch]
    steps: []

- name: agent-search-tools-allowed-by-flag
  note: Naming Glob in --allowedTools gives both search tools, even beside Bash.
  files: {.claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read, Grep

      ---

      Prompt.

      ', .claude/agents/gb.md: '---

      name: gb

      description: Helps.

      tools: Read, Grep, Bash

      ---

      Prompt.

      ', .claude/agents/gbx.md: '---

      name: gbx

      description: Helps.

      tools: Grep, Glob, Bash

      disallowedTools: Bash

      ---

      Prompt.

      ', .claude/agents/none.md: '---

      name: none

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/onlyglob.md: '---

      name: onlyglob

      description: Helps.

      tools: Glob

      ---

      Prompt.

      '}
  args: [--allowedTools, Glob]
  launch:
    agents: [g, gb, gbx, none, onlyglob]
    tools: [Agent, Bash, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gb
    saw: {decision: allow}
    launch:
      tools: [Bash, Grep, Read]
    steps: []
  - agent: gbx
    saw: {decision: allow}
    launch:
      tools: [Glob, Grep]
    steps: []
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: onlyglob
    saw: {decision: allow}
    launch:
      tools: [Glob]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Glob, Grep, Read, Skill, WebFetch, WebSearch]
    steps: []

- name: agent-listed-search-tool-survives-deny
  note: A listed Grep is offered despite a deny rule; an inherited one is not.
  files:
    .claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read, Grep

      ---

      Prompt.

      '
    .claude/agents/gb.md: '---

      name: gb

      description: Helps.

      tools: Read, Grep, Bash

      ---

      Prompt.

      '
    .claude/agents/gbx.md: '---

      name: gbx

      description: Helps.

      tools: Grep, Glob, Bash

      disallowedTools: Bash

      ---

      Prompt.

      '
    .claude/agents/none.md: '---

      name: none

      description: Helps.

      ---

      Prompt.

      '
    .claude/agents/onlyglob.md: '---

      name: onlyglob

      description: Helps.

      tools: Glob

      ---

      Prompt.

      '
    .claude/settings.json:
      json:
        permissions:
          deny: [Grep, Bash]
  launch:
    agents: [g, gb, gbx, none, onlyglob]
    tools: [Agent, Edit, Glob, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gb
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gbx
    saw: {decision: allow}
    launch:
      tools: [Glob, Grep]
    steps: []
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Agent, Edit, Glob, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps: []
  - agent: onlyglob
    saw: {decision: allow}
    launch:
      tools: [Glob]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Glob, Read, Skill, WebFetch, WebSearch]
    steps: []

- name: agent-search-tools-escape-tools-flag
  note: An agent without Bash gets the search tools that it lists, though --tools leaves them out.
  files: {.claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read, Grep

      ---

      Prompt.

      ', .claude/agents/gb.md: '---

      name: gb

      description: Helps.

      tools: Read, Grep, Bash

      ---

      Prompt.

      ', .claude/agents/gbx.md: '---

      name: gbx

      description: Helps.

      tools: Grep, Glob, Bash

      disallowedTools: Bash

      ---

      Prompt.

      ', .claude/agents/none.md: '---

      name: none

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/onlyglob.md: '---

      name: onlyglob

      description: Helps.

      tools: Glob

      ---

      Prompt.

      '}
  args: [--tools, 'Agent,Read,Bash']
  launch:
    agents: [g, gb, gbx, none, onlyglob]
    tools: [Agent, Bash, Read]
  steps:
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gb
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
    steps: []
  - agent: gbx
    saw: {decision: allow}
    launch:
      tools: [Glob, Grep]
    steps: []
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Read]
    steps: []
  - agent: onlyglob
    saw: {decision: allow}
    launch:
      tools: [Glob]
    steps: []
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Read]
    steps: []

- name: agent-search-tool-in-tools-flag
  note: Once --tools names Grep, listing Glob no longer brings it.
  files: {.claude/agents/g.md: '---

      name: g

      description: Helps.

      tools: Read, Grep

      ---

      Prompt.

      ', .claude/agents/gb.md: '---

      name: gb

      description: Helps.

      tools: Read, Grep, Bash

      ---

      Prompt.

      ', .claude/agents/gbx.md: '---

      name: gbx

      description: Helps.

      tools: Grep, Glob, Bash

      disallowedTools: Bash

      ---

      Prompt.

      ', .claude/agents/none.md: '---

      name: none

      description: Helps.

      ---

      Prompt.

      ', .claude/agents/onlyglob.md: '---

      name: onlyglob

      description: Helps.

      tools: Glob

      ---

      Prompt.

      '}
  args: [--tools, 'Agent,Read,Grep,Bash']
  launch:
    agents: [g, gb, gbx, none, onlyglob]
    tools: [Agent, Bash, Grep, Read]
  steps:
  - agent: g
    saw: {decision: allow}
    launch:
      tools: [Grep, Read]
    steps: []
  - agent: gb
    saw: {decision: allow}
    launch:
      tools: [Bash, Grep, Read]
    steps: []
  - agent: gbx
    saw: {decision: allow}
    launch:
      tools: [Grep]
    steps: []
  - agent: none
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Grep, Read]
    steps: []
  - agent: onlyglob
    steps: []
    saw: {decision: error}
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Grep, Read]
    steps: []

- name: agent-memory-tools-and-directories
  note: Memory adds its tools to any list, and Markdown in any memory folder is written without a prompt.
  files: {.claude/agents/m.md: '---

      name: m

      description: Helps.

      tools: Bash

      memory: user

      ---

      Prompt.

      ', .claude/agents/mnone.md: '---

      name: mnone

      description: Helps.

      tools: []

      memory: project

      ---

      Prompt.

      ', .claude/agents/mtypo.md: '---

      name: mtypo

      description: Helps.

      tools: typo

      memory: local

      ---

      Prompt.

      ', .claude/agents/mbad.md: '---

      name: mbad

      description: Helps.

      tools: Bash

      memory: true

      ---

      Prompt.

      ', .claude/agents/mcase.md: '---

      name: mcase

      description: Helps.

      tools: Bash

      memory: Project

      ---

      Prompt.

      ', .claude/agents/md.md: '---

      name: md

      description: Helps.

      tools: Bash

      memory: project

      disallowedTools: Write

      ---

      Prompt.

      '}
  launch:
    agents: [m, mbad, mcase, md, mnone, mtypo]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: mnone
    saw: {decision: allow}
    launch:
      tools: [Edit, Read, Write]
    steps: []
  - agent: mtypo
    saw: {decision: allow}
    launch:
      tools: [Edit, Read, Write]
    steps: []
  - agent: mbad
    saw: {decision: allow}
    launch:
      tools: [Bash]
    steps: []
  - agent: mcase
    saw: {decision: allow}
    launch:
      tools: [Bash]
    steps: []
  - agent: md
    saw: {decision: allow}
    launch:
      tools: [Bash, Edit, Read]
    steps: []
  - agent: m
    saw: {decision: allow}
    launch:
      tools: [Bash, Edit, Read, Write]
    steps:
    - write: ~/.claude/agent-memory/m/a.md
      saw: {decision: allow}
    - write: ~/.claude/agent-memory/m/a.txt
      saw: {decision: ask}
    - write: ~/.claude/agent-memory/other/a.md
      saw: {decision: allow}
    - read: ~/.claude/agent-memory/m/a.md
      saw: {decision: allow}
    - write: .claude/agent-memory/m/a.md
      saw: {decision: allow}
    - write: .claude/agent-memory/z/a.md
      saw: {decision: allow}
    - write: .claude/agent-memory-local/m/a.md
      saw: {decision: allow}
  - agent: mtypo
    saw: {decision: allow}
    launch:
      tools: [Edit, Read, Write]
    steps:
    - write: .claude/agent-memory-local/mtypo/a.md
      saw: {decision: allow}
    - write: .claude/agent-memory-local/mtypo/a.sh
      saw: {decision: ask}
    - write: .claude/agent-memory/mtypo/a.md
      saw: {decision: allow}
  - write: .claude/agent-memory/m/b.md
    saw: {decision: allow}

- name: agent-memory-off-by-variable
  note: The variable that turns auto memory off also keeps memory from adding tools.
  files: {.claude/agents/p.md: '---

      name: p

      description: Helps.

      tools: Bash

      memory: user

      ---

      Prompt.

      '}
  env: {CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1'}
  launch:
    agents: [p]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: p
    saw: {decision: allow}
    launch:
      tools: [Bash]
    steps: []

- name: agent-depth-zero-is-ignored
  note: A depth limit of 0 counts as unset.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      tools: Agent, Read

      ---

      Prompt.

      '}
  env: {CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '0'}
  launch:
    agents: [a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      tools: [Agent, Read]
    steps: []

- name: agent-switch-needs-true
  note: Only true switches omitClaudeMd on; yes, 1 and "TRUE" do not.
  files: {.claude/agents/a.md: '---

      name: a

      description: Helps.

      tools: Read

      omitClaudeMd: "true"

      ---

      Prompt.

      ', .claude/agents/b.md: '---

      name: b

      description: Helps.

      tools: Read

      omitClaudeMd: yes

      ---

      Prompt.

      ', .claude/agents/c.md: '---

      name: c

      description: Helps.

      tools: Read

      omitClaudeMd: 1

      ---

      Prompt.

      ', .claude/agents/d.md: '---

      name: d

      description: Helps.

      tools: Read

      omitClaudeMd: True

      ---

      Prompt.

      ', .claude/agents/e.md: '---

      name: e

      description: Helps.

      tools: Read

      omitClaudeMd: "TRUE"

      ---

      Prompt.

      ', .claude/agents/f.md: '---

      name: f

      description: Helps.

      tools: Read

      omitClaudeMd: false

      ---

      Prompt.

      ', CLAUDE.md: P}
  launch:
    context: [CLAUDE.md]
    agents: [a, b, c, d, e, f]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: a
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: b
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
    steps: []
  - agent: c
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
    steps: []
  - agent: d
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps: []
  - agent: e
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
    steps: []
  - agent: f
    saw: {decision: allow}
    launch:
      context: [CLAUDE.md]
      tools: [Read]
    steps: []
