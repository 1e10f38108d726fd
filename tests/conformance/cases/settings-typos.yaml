- name: settings-under-near-names-are-not-read
  note: Each file denies the read, and none has one of the two names that count.
  files: {.claude/settings.jsonc: '{"permissions": {"deny": ["Read(a.txt)"]}}', .claude/settings.json5: '{"permissions": {"deny": ["Read(a.txt)"]}}',
    .claude/settings.yaml: '{"permissions": {"deny": ["Read(a.txt)"]}}', .claude/setting.json: '{"permissions": {"deny": ["Read(a.txt)"]}}', .claude/local.settings.json: '{"permissions":
      {"deny": ["Read(a.txt)"]}}', .claude/settings-local.json: '{"permissions": {"deny": ["Read(a.txt)"]}}', a.txt: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a.txt
    saw: {decision: allow}

- name: settings-keys-with-one-typo-are-ignored
  note: A key in another case, with separators or without its plural does nothing, and does not void the file.
  files:
    .claude/settings.json:
      json:
        claudeMdExclude: ['**/CLAUDE.md']
        claude_md_excludes: ['**/CLAUDE.md']
        ClaudeMdExcludes: ['**/CLAUDE.md']
        permissions:
          deny: [Read(a.txt)]
    CLAUDE.md: text
    a.txt: x
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a.txt
    saw: {decision: deny}
