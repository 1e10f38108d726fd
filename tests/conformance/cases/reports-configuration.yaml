- name: report-file-pattern-in-matcher
  note: A matcher joins a tool and a file pattern with a colon.
  files:
    .claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - matcher: Edit:.*\.cs
            hooks:
            - {type: command, command: mark format}
    a.cs: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: a.cs
    saw: {decision: allow}
  - edit: a.cs
    saw: {decision: ask}

- name: report-object-matcher
  note: A PostToolUse matcher is an object; the rest of the file applies.
  files:
    .claude/settings.local.json:
      json:
        permissions:
          allow: [Bash(touch *)]
        hooks:
          PostToolUse:
          - matcher:
              tools: [Write]
            hooks:
            - {type: command, command: mark format}
          PreToolUse:
          - matcher: Write
            hooks:
            - {type: command, command: mark guard}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a.py
    saw:
      decision: ask
      hooks: [mark guard]
  - bash: touch b
    saw: {decision: allow}

- name: report-handler-without-group
  note: A handler stands directly under PreToolUse, beside a valid hook.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - {type: command, command: mark bare}
          PostToolUse:
          - hooks:
            - {type: command, command: mark valid}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}

- name: report-servers-that-do-not-start
  note: One server is in an unread file, one relies on cwd, one on an inactive virtual environment and one on a tilde.
  files:
    ~/.claude/mcp.json:
      json:
        mcpServers:
          unread: {command: mcp-stub}
    .mcp.json:
      json:
        mcpServers:
          moved:
            command: sh
            args: [serve.sh]
            cwd: /home/dev/repo/server
          bare: {command: db-mcp}
          tilde:
            command: sh
            args: [~/serve.sh]
          relative:
            command: sh
            args: [server/serve.sh]
            cwd: /tmp
    server/serve.sh: exec mcp-stub
    ~/serve.sh: exec mcp-stub
    .venv/bin/db-mcp: {script: '#!/bin/sh

        exec mcp-stub

        '}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__unread__find
    input: {}
    saw: {decision: deny}
  - tool: mcp__moved__find
    input: {}
    saw: {decision: deny}
  - tool: mcp__bare__find
    input: {}
    saw: {decision: deny}
  - tool: mcp__tilde__find
    input: {}
    saw: {decision: deny}
  - tool: mcp__relative__find
    input: {}
    saw: {decision: ask}

- name: report-rule-repeats-repository-name
  note: A deny rule starts with the name of the repository. A deny rule for rm covers its full path.
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(repo/.env), Bash(rm *)]
    .env: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: .env
    saw: {decision: allow}
  - bash: /bin/rm a
    saw: {decision: deny}
  - bash: find . -name a -delete
    saw: {decision: ask}

- name: report-imports-in-dot-claude
  note: One import has a fragment, one starts at the repository root, and one names a path-scoped rule.
  files: {.claude/CLAUDE.md: '@guide.md#style

      @notes/a.md

      @rules/web.md

      ', .claude/guide.md: '# Guide


      ## style

      Text.', .claude/rules/web.md: '---

      paths: web/**

      ---

      Web.', .claude/CLAUDE.local.md: Mine., notes/a.md: Notes., web/a.ts: x}
  launch:
    context: [.claude/CLAUDE.md, .claude/guide.md, .claude/rules/web.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: web/a.ts
    saw: {decision: allow}

- name: report-mode-at-top-level
  note: defaultMode stands outside permissions, and a statusLine string invalidates the user's file.
  files:
    .claude/settings.json:
      json: {defaultMode: acceptEdits}
    ~/.claude/settings.json:
      json:
        statusLine: echo ready
        permissions:
          allow: [Bash(touch *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - write: a.txt
    saw: {decision: ask}
  - bash: touch b
    saw: {decision: ask}
