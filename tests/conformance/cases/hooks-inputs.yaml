- name: script-input-is-checked-again
  note: An input from a hook is denied unless it has every required field, and each field the right type. Unknown fields do no harm.
  product_args: [--run-hooks]
  files:
    .claude/agents/choice-5.md: '---

      name: choice-5

      description: d

      ---

      Body

      '
    .claude/agents/dev.md: '---

      name: dev

      description: d

      ---

      Body

      '
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'grep -q choice-1 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command":
                "ls", "colour": "red"}}}''; true'}
            - {type: command, command: 'grep -q choice-2 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command":
                5}}}''; true'}
            - {type: command, command: 'grep -q choice-3 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command":
                "ls", "timeout": "soon"}}}''; true'}
            - {type: command, command: 'grep -q choice-4 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"url":
                "https://b.test/"}}}''; true'}
            - {type: command, command: 'grep -q choice-5 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"subagent_type":
                "dev"}}}''; true'}
            - {type: command, command: 'grep -q choice-6 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {}}}'';
                true'}
            - {type: command, command: 'grep -q choice-9 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"allowed_domains":
                ["a.test"]}}}''; true'}
          PostToolUse:
          - hooks:
            - {type: command, command: mark after}
            - {type: command, command: mark ls, if: Bash(ls)}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark failed}
  launch:
    agents: [choice-5, dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch choice-1
    saw:
      decision: allow
      hooks: [mark after, mark ls]
  - bash: touch choice-2
    saw: {decision: deny}
  - bash: touch choice-3
    saw: {decision: deny}
  - tool: WebFetch
    input: {url: 'https://choice-4.test/', prompt: p}
    saw: {decision: deny}
  - agent: choice-5
    steps: []
    saw: {decision: deny}
  - bash: touch choice-6
    saw: {decision: deny}
  - tool: WebSearch
    input: {query: choice-9 words}
    saw: {decision: deny}

- name: script-input-names-another-subject
  note: The rules judge the file, skill or agent that a hook puts in the call's place.
  product_args: [--run-hooks]
  files:
    .env: x
    choice-1: x
    choice-2: x
    choice-8: x
    lib/f: x
    lib/CLAUDE.md: lib
    .claude/skills/choice-3/SKILL.md: '---

      description: d

      ---

      Body

      '
    .claude/skills/choice-4/SKILL.md: '---

      description: d

      ---

      Body

      '
    .claude/skills/choice-6/SKILL.md: '---

      description: d

      ---

      Body

      '
    .claude/skills/banned/SKILL.md: '---

      description: d

      ---

      Body

      '
    .claude/skills/tooled/SKILL.md: '---

      description: d

      allowed-tools: Bash(zz)

      ---

      Body

      '
    .claude/agents/choice-5.md: '---

      name: choice-5

      description: d

      ---

      Body

      '
    .claude/agents/banned.md: '---

      name: banned

      description: d

      ---

      Body

      '
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'grep -q choice-1 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/.env"}}}''; true'}
            - {type: command, command: 'grep -q choice-2 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/lib/f"}}}''; true'}
            - {type: command, command: 'grep -q choice-3 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"skill":
                "banned"}}}''; true'}
            - {type: command, command: 'grep -q choice-4 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"skill":
                "tooled"}}}''; true'}
            - {type: command, command: 'grep -q choice-5 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"subagent_type":
                "banned", "prompt": "p", "description": "d"}}}''; true'}
            - {type: command, command: 'grep -q choice-6 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"skill":
                "nothing"}}}''; true'}
            - {type: command, command: 'grep -q choice-7 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/.git/n", "content": "x"}}}''; true'}
            - {type: command, command: 'grep -q choice-8 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/gone"}}}''; true'}
            - {type: command, command: 'grep -q other-1 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/lib/f", "old_string": "zz", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-2 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/a.zip"}}}''; true'}
            - {type: command, command: 'grep -q other-3 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"subagent_type":
                "nobody", "prompt": "p", "description": "d"}}}''; true'}
            - {type: command, command: 'grep -q other-4 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/lib", "content": "x"}}}''; true'}
          PostToolUse:
          - hooks:
            - {type: command, command: mark after}
            - {type: command, command: mark ls, if: Bash(ls)}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark failed}
        permissions:
          deny: [Read(.env), Skill(banned), Agent(banned)]
          allow: [Edit(choice-7)]
    other-1: x
    other-2: x
    a.zip: x
    .claude/agents/other-3.md: '---

      name: other-3

      description: d

      ---

      Body

      '
  launch:
    skills: [banned, choice-3, choice-4, choice-6, tooled]
    agents: [choice-5, other-3]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: choice-1
    saw: {decision: deny}
  - read: choice-2
    saw:
      decision: allow
      context: [lib/CLAUDE.md]
      hooks: [mark after]
  - skill: choice-3
    saw: {decision: deny}
  - skill: choice-4
    saw:
      decision: ask
      hooks: [mark after]
  - agent: choice-5
    steps: []
    saw:
      decision: deny
      hooks: [mark failed]
  - skill: choice-6
    saw: {decision: deny}
  - write: choice-7
    saw:
      decision: ask
      hooks: [mark after]
  - read: choice-8
    saw:
      decision: allow
      hooks: [mark failed]
  - edit: other-1
    saw:
      decision: ask
      hooks: [mark failed]
  - read: other-2
    saw: {decision: deny}
  - agent: other-3
    steps: []
    saw:
      decision: error
      hooks: [mark failed]
  - write: other-4
    saw: {decision: deny}
