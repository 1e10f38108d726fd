- name: a-typed-star-before-the-prefix-mark
  note: The star before :* is a plain character, so the rule denies the command in which a star is typed.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: ['Bash(rm -rf /*:*)']
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: rm -rf /*
    saw: {decision: deny}
  - bash: rm -rf /tmp/x
    saw: {decision: ask}
