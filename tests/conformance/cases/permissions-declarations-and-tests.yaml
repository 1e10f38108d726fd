- name: exact-rule-for-declaration
  note: An exact deny rule for export, declare or readonly matches it with any arguments.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(export), Bash(declare), Bash(readonly), Read(./**)]
    src/a: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: export A=1
    saw: {decision: deny}
  - bash: export A
    saw: {decision: deny}
  - bash: export A=1 B=2
    saw: {decision: deny}
  - bash: export -n A=1
    saw: {decision: deny}
  - bash: export A=1 B
    saw: {decision: deny}
  - bash: declare A=1
    saw: {decision: deny}
  - bash: readonly A=1
    saw: {decision: deny}
  - bash: ls && export A=1
    saw: {decision: deny}
  - bash: cd src && [ -d a ] 2>&1 | awk '{print $1}'
    saw: {decision: ask}
  - bash: cd src && [ -d a ]
    saw: {decision: deny}
  - bash: cd src && echo a | awk '{print $1}'
    saw: {decision: deny}
  - bash: echo a | awk '{print $1}'
    saw: {decision: ask}
  - bash: cd src && echo a
    saw: {decision: deny}
  - bash: cd src
    saw: {decision: deny}
  - bash: cd src && echo a | cat
    saw: {decision: deny}
  - bash: '[ -d src ]'
    saw: {decision: allow}
  - bash: cd src && [ -d a ] | cat
    saw: {decision: deny}
  - bash: cd src && [ -d a ] 2>&1 | cat
    saw: {decision: ask}

- name: redirected-test-before-pipe
  note: A test with a redirect asks, unless it ends a list that no pipe follows.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(./src/**), Read(./src), Bash(rm *)]
          allow: [Bash(cat *)]
    src/a: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: '[ -d a ] 2>&1'
    saw: {decision: ask}
  - bash: '[ -d a ] 2>/dev/null'
    saw: {decision: ask}
  - bash: '[ -d a ] 2>&1 | cat'
    saw: {decision: ask}
  - bash: ls && [ -d a ] 2>&1 | cat
    saw: {decision: ask}
  - bash: ls && [ -d a ] 2>&1
    saw: {decision: allow}
  - bash: ls && [ -d a ] 2>/dev/null | cat
    saw: {decision: ask}
  - bash: ls && [[ -d a ]] 2>&1 | cat
    saw: {decision: ask}
  - bash: ls && ls 2>&1 | cat
    saw: {decision: allow}
  - bash: ls; [ -d a ] 2>&1 | cat
    saw: {decision: ask}
  - bash: cd src && ls 2>&1 | cat
    saw: {decision: deny}
  - bash: cd src && [ -d a ] 2>&1
    saw: {decision: deny}
  - bash: rm a && [ -d a ] 2>&1 | cat
    saw: {decision: deny}
  - bash: '[ -d a ] && ls 2>&1 | cat'
    saw: {decision: allow}
  - bash: ls || [ -d a ] 2>&1 | cat
    saw: {decision: ask}
