- name: managed-post-tool-use-after-failure
  note: Managed PostToolUse hooks also run after a call that fails.
  files:
    a: x
    d/b: x
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark user}
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark managed}
          - matcher: Bash
            hooks:
            - {type: command, command: mark managed-bash}
          PostToolUseFailure:
          - matcher: Bash
            hooks:
            - {type: command, command: mark failure}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls missing
    saw:
      decision: allow
      hooks: [mark failure, mark managed, mark managed-bash]
  - bash: 'false'
    saw:
      decision: allow
      hooks: [mark failure, mark managed, mark managed-bash]
  - bash: ls
    saw:
      decision: allow
      hooks: [mark managed, mark managed-bash, mark user]
  - read: missing
    saw:
      decision: allow
      hooks: [mark managed]
  - read: d
    saw:
      decision: allow
      hooks: [mark managed]
  - edit: missing
    saw: {decision: error}
  - agent: Explore
    saw:
      decision: allow
      hooks: [mark managed, mark user]
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - bash: cat missing
      saw:
        decision: allow
        hooks: [mark failure, mark managed, mark managed-bash]
