- name: changes-in-2.1.358
  note: Invalid settings, rules in an added directory, once, and five shell lines.
  args: [--add-dir, ../lib]
  env: {CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1'}
  dry: true
  files:
    .env: x
    a/f: x
    u: x
    ~/lib/s/f.ts: x
    ~/lib/.claude/rules/p.md: '---

      paths: s/**

      ---

      x'
    ~/.claude/settings.json: '{"permissions":{"deny":["Read(u)",]}}'
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:*)', 'Bash(du:*)']
          deny: [Read(.env)]
    .claude/skills/g/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - {type: command, command: mark once, once: true}\n\
      ---\nb"
  version: 2.1.358
  launch:
    skills: [g]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: grep .env -e a
    saw: {decision: allow}
  - bash: grep a f --file=.env
    saw: {decision: deny}
  - bash: ls | xargs du
    saw: {decision: allow}
  - bash: du --files0-from=.env
    saw: {decision: allow}
  - bash: cd "a/$(pwd)"
    saw: {decision: allow}
  - bash: 'make --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - read: ~/lib/s/f.ts
    saw: {decision: allow}
  - prompt: /g
    saw: {}
  - read: a/f
    saw:
      decision: allow
      hooks: [mark once]
  - read: a/f
    saw:
      decision: allow
      hooks: [mark once]
  - read: u
    saw:
      decision: allow
      hooks: [mark once]

- name: changes-in-2.1.359
  note: Invalid settings, rules in an added directory, once, and five shell lines.
  args: [--add-dir, ../lib]
  env: {CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1'}
  dry: true
  files:
    .env: x
    a/f: x
    u: x
    ~/lib/s/f.ts: x
    ~/lib/.claude/rules/p.md: '---

      paths: s/**

      ---

      x'
    ~/.claude/settings.json: '{"permissions":{"deny":["Read(u)",]}}'
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:*)', 'Bash(du:*)']
          deny: [Read(.env)]
    .claude/skills/g/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - {type: command, command: mark once, once: true}\n\
      ---\nb"
  version: 2.1.359
  launch:
    skills: [g]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: grep .env -e a
    saw: {decision: deny}
  - bash: grep a f --file=.env
    saw: {decision: deny}
  - bash: ls | xargs du
    saw: {decision: allow}
  - bash: du --files0-from=.env
    saw: {decision: allow}
  - bash: cd "a/$(pwd)"
    saw: {decision: allow}
  - bash: 'make --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - read: ~/lib/s/f.ts
    saw:
      decision: allow
      context: [~/lib/.claude/rules/p.md]
  - prompt: /g
    saw: {}
  - read: a/f
    saw:
      decision: allow
      hooks: [mark once]
  - read: a/f
    saw:
      decision: allow
      hooks: [mark once]
  - read: u
    saw: {decision: deny}

- name: changes-in-2.1.361
  note: Invalid settings, rules in an added directory, once, and five shell lines.
  args: [--add-dir, ../lib]
  env: {CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1'}
  dry: true
  files:
    .env: x
    a/f: x
    u: x
    ~/lib/s/f.ts: x
    ~/lib/.claude/rules/p.md: '---

      paths: s/**

      ---

      x'
    ~/.claude/settings.json: '{"permissions":{"deny":["Read(u)",]}}'
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:*)', 'Bash(du:*)']
          deny: [Read(.env)]
    .claude/skills/g/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - {type: command, command: mark once, once: true}\n\
      ---\nb"
  version: 2.1.361
  launch:
    skills: [g]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: grep .env -e a
    saw: {decision: deny}
  - bash: grep a f --file=.env
    saw: {decision: deny}
  - bash: ls | xargs du
    saw: {decision: ask}
  - bash: du --files0-from=.env
    saw: {decision: deny}
  - bash: cd "a/$(pwd)"
    saw: {decision: ask}
  - bash: 'make --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - read: ~/lib/s/f.ts
    saw:
      decision: allow
      context: [~/lib/.claude/rules/p.md]
  - prompt: /g
    saw: {}
  - read: a/f
    saw:
      decision: allow
      hooks: [mark once]
  - read: a/f
    saw: {decision: allow}
  - read: u
    saw: {decision: deny}

- name: replaced-edit-in-2.1.359
  note: Whether an Edit that a hook rewrote is rejected for its old_string before the prompt.
  product_args: [--run-hooks]
  files:
    f: x
    two: x x
    n.ipynb: x
    other-0: x
    other-1: x
    other-2: x
    other-3: x
    other-4: x
    other-5: x
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'grep -q other-0 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "zz", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-1 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/gone", "old_string": "zz", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-2 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "x", "new_string": "x"}}}''; true'}
            - {type: command, command: 'grep -q other-3 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-4 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/two", "old_string": "x", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-5 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/n.ipynb", "old_string": "x", "new_string": "y"}}}''; true'}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark failed}
  version: 2.1.359
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - edit: other-0
    saw: {decision: deny}
  - edit: other-1
    saw: {decision: deny}
  - edit: other-2
    saw: {decision: deny}
  - edit: other-3
    saw: {decision: deny}
  - edit: other-4
    saw: {decision: deny}
  - edit: other-5
    saw: {decision: deny}
  - tool: Edit
    input: {file_path: /home/dev/repo/f, old_string: zz, new_string: y}
    saw: {decision: error}

- name: replaced-edit-in-2.1.361
  note: Whether an Edit that a hook rewrote is rejected for its old_string before the prompt.
  product_args: [--run-hooks]
  files:
    f: x
    two: x x
    n.ipynb: x
    other-0: x
    other-1: x
    other-2: x
    other-3: x
    other-4: x
    other-5: x
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'grep -q other-0 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "zz", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-1 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/gone", "old_string": "zz", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-2 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "x", "new_string": "x"}}}''; true'}
            - {type: command, command: 'grep -q other-3 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/f", "old_string": "", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-4 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/two", "old_string": "x", "new_string": "y"}}}''; true'}
            - {type: command, command: 'grep -q other-5 && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/n.ipynb", "old_string": "x", "new_string": "y"}}}''; true'}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark failed}
  version: 2.1.361
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - edit: other-0
    saw:
      decision: ask
      hooks: [mark failed]
  - edit: other-1
    saw: {decision: deny}
  - edit: other-2
    saw: {decision: deny}
  - edit: other-3
    saw: {decision: deny}
  - edit: other-4
    saw:
      decision: ask
      hooks: [mark failed]
  - edit: other-5
    saw: {decision: deny}
  - tool: Edit
    input: {file_path: /home/dev/repo/f, old_string: zz, new_string: y}
    saw: {decision: error}

- name: misplaced-frontmatter-in-2.1.358
  note: Whether disable-model-invocation applies after leading whitespace.
  version: 2.1.358
  args: [--plugin-dir, /home/dev/repo/p]
  files:
    .claude/skills/blank/SKILL.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/space/SKILL.md: ' ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/text/SKILL.md: 'hi

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/blankpaths/SKILL.md: '

      ---

      description: d

      paths: x/**

      ---

      b'
    .claude/commands/c.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    p/.claude-plugin/plugin.json:
      json: {name: p}
    p/skills/k/SKILL.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
  launch:
    skills: [blank, blankpaths, c, space, text]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: misplaced-frontmatter-in-2.1.359
  note: Whether disable-model-invocation applies after leading whitespace.
  version: 2.1.359
  args: [--plugin-dir, /home/dev/repo/p]
  files:
    .claude/skills/blank/SKILL.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/space/SKILL.md: ' ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/text/SKILL.md: 'hi

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    .claude/skills/blankpaths/SKILL.md: '

      ---

      description: d

      paths: x/**

      ---

      b'
    .claude/commands/c.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
    p/.claude-plugin/plugin.json:
      json: {name: p}
    p/skills/k/SKILL.md: '

      ---

      description: d

      disable-model-invocation: true

      ---

      b'
  launch:
    skills: [blankpaths, text]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
