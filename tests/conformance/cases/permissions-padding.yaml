- name: spaces-around-a-specifier
  note: A space around a prefix rule or an exact rule disables it, and one around a wildcard rule does not.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make build:* )', Bash( npm test *), Bash(cargo run )]
          deny: ['Bash(rm -rf:* )', Bash(git push * ), 'Bash( curl:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: rm -rf build
    saw: {decision: ask}
  - bash: git push origin
    saw: {decision: deny}
  - bash: curl https://a.test
    saw: {decision: ask}
  - bash: make build x
    saw: {decision: ask}
  - bash: npm test x
    saw: {decision: allow}
  - bash: cargo run
    saw: {decision: ask}
