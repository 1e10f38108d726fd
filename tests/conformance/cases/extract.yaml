- name: rule-scoped-to-its-own-file
  note: A rule whose only path is its own file does not load at launch, and a read of it adds no second copy.
  files: {CLAUDE.md: Read .claude/rules/release.md when you need it., .claude/rules/release.md: "---\npaths:\n  - .claude/rules/release.md\n---\n\
      text", src/a.ts: x}
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: src/a.ts
    saw: {decision: allow}
  - read: .claude/rules/release.md
    saw: {decision: allow}
