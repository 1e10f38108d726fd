- name: read-without-file-path
  note: A Read that names its file under another key fails before any decision, and loads nothing.
  files: {a/CLAUDE.md: text, a/f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: Read
    input: {path: a/f.ts}
    saw: {decision: error}

- name: local-file-inside-dot-claude
  note: .claude/CLAUDE.local.md is the local file of the folder .claude, so it loads only for files in there.
  files: {.claude/CLAUDE.local.md: text, .claude/x.txt: x, f.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: f.ts
    saw: {decision: allow}
  - read: .claude/x.txt
    saw:
      decision: allow
      context: [.claude/CLAUDE.local.md]
