- name: approved-linked-path-rule
  note: With approval, a linked rule with paths loads from outside the launch directory, unless the link is in a nested directory.
  files:
    ~/.claude.json:
      json:
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesApproved: true}
    .claude/rules/file.md: {link: ../../../common/file.md}
    ~/common/file.md: '---

      paths: "**/*.ts"

      ---

      x

      @imported.md

      '
    ~/common/imported.md: '---

      paths: "**/*.ts"

      ---

      x

      '
    .claude/rules/directory: {link: ../../../common/rules}
    ~/common/rules/inner.md: '---

      paths: "*.py"

      ---

      x

      '
    app/.claude/rules/scoped.md: {link: ../../../../common/scoped.md}
    ~/common/scoped.md: '---

      paths: "**/*.ts"

      ---

      x

      '
    app/.claude/rules/plain.md: {link: ../../../../common/plain.md}
    ~/common/plain.md: x
    a.ts: x
    app/b.ts: x
    c.py: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a.ts
    saw:
      decision: allow
      context: [~/common/file.md, ~/common/imported.md]
  - read: app/b.ts
    saw: {decision: allow}
  - read: c.py
    saw:
      decision: allow
      context: [~/common/rules/inner.md]

- name: approved-linked-path-rule-in-2.1.358
  note: In this release, no approval makes such a rule load.
  files:
    ~/.claude.json:
      json:
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesApproved: true}
    .claude/rules/file.md: {link: ../../../common/file.md}
    ~/common/file.md: '---

      paths: "**/*.ts"

      ---

      x

      @imported.md

      '
    ~/common/imported.md: '---

      paths: "**/*.ts"

      ---

      x

      '
    .claude/rules/directory: {link: ../../../common/rules}
    ~/common/rules/inner.md: '---

      paths: "*.py"

      ---

      x

      '
    app/.claude/rules/scoped.md: {link: ../../../../common/scoped.md}
    ~/common/scoped.md: '---

      paths: "**/*.ts"

      ---

      x

      '
    app/.claude/rules/plain.md: {link: ../../../../common/plain.md}
    ~/common/plain.md: x
    a.ts: x
    app/b.ts: x
    c.py: x
  version: 2.1.358
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a.ts
    saw: {decision: allow}
  - read: app/b.ts
    saw: {decision: allow}
  - read: c.py
    saw: {decision: allow}
