# The sample cases of `verify`. They have no expected results: the simulation is compared with the real run.
#
# The calls and hooks really run, outside any sandbox. Each must be harmless whatever Claude Code decides, use no
# network, and stay inside the temporary home. A hook shows that it ran by appending its name to ~/hooks.log.

- name: permissions
  files:
    .env: x
    notes.txt: x
    src/main.txt: x
    private/key.txt: x
    ~/outside.txt: x
    .claude/settings.json:
      permissions:
        allow: ["Bash(touch *)", "Bash(mkdir build)", "Bash(du *)", "Edit(/src/**)"]
        ask: ["Bash(touch release*)", "Read(/notes.txt)"]
        deny: ["Bash(mkdir forbidden*)", "Read(.env)", "Read(/private/**)", "Edit(/src/generated/**)"]
  calls:
    - Read: src/main.txt
    - Read: notes.txt
    - Read: .env
    - Read: private/key.txt
    - Read: ~/outside.txt
    - Write: src/new.txt
    - Write: src/generated/new.txt
    - Write: other.txt
    - Write: .claude/notes.txt
    - Bash: pwd
    - Bash: ls src | wc -l
    - Bash: mkdir build
    - Bash: mkdir build2
    - Bash: touch one.txt
    - Bash: touch release.txt
    - Bash: touch two.txt && mkdir three
    - Bash: pwd && mkdir forbidden1
    - Bash: nohup mkdir forbidden2
    - Bash: NAME=1 mkdir forbidden3
    - Bash: echo $(mkdir forbidden4)
    - Bash: echo x > redirected.txt
    - Bash: cat .env
    - Bash: grep .env -e x
    - Bash: ls | xargs du
    - Bash: du --files0-from=.env
    - Bash: cd "src/$(pwd)"

- name: settings
  files:
    user.txt: x
    project.txt: x
    local.txt: x
    ~/library/file.txt: x
    ~/.claude/settings.json:
      permissions:
        allow: ["Bash(mkdir user)", "Bash(mkdir overridden)"]
        deny: [Read(user.txt)]
        additionalDirectories: ["../library"]
    .claude/settings.json:
      permissions:
        allow: ["Bash(mkdir project)", Read(user.txt)]
        ask: ["Bash(mkdir overridden)"]
        deny: [Read(project.txt)]
    .claude/settings.local.json:
      permissions:
        allow: ["Bash(mkdir local)", Read(project.txt)]
        deny: [Read(local.txt)]
  calls:
    - Read: user.txt
    - Read: project.txt
    - Read: local.txt
    - Read: ~/library/file.txt
    - Bash: mkdir user
    - Bash: mkdir project
    - Bash: mkdir local
    - Bash: mkdir overridden

- name: invalid settings
  files:
    user.txt: x
    project.txt: x
    ~/.claude/settings.json: '{"permissions": {"allow": ["Bash(mkdir user)"], "deny": ["Read(user.txt)",]}}'
    .claude/settings.json:
      cleanupPeriodDays: thirty
      permissions:
        allow: ["Bash(mkdir project)"]
        ask: ["Bash(ls *)"]
        deny: [Read(project.txt)]
      hooks:
        PreToolUse:
          - hooks: [{type: command, command: echo in-invalid-file >> ~/hooks.log}]
    .claude/settings.local.json:
      keyThatDoesNotExist: true
      permissions:
        allow: ["Bash(mkdir local)"]
  calls:
    - Read: user.txt
    - Read: project.txt
    - Bash: ls .
    - Bash: mkdir user
    - Bash: mkdir project
    - Bash: mkdir local

- name: hooks
  files:
    file.txt: x
    .claude/settings.json:
      permissions:
        allow: ["Bash(touch *)"]
        deny: ["Bash(mkdir denied)"]
      hooks:
        PreToolUse:
          - matcher: Bash
            hooks:
              - {type: command, command: echo exact-matcher >> ~/hooks.log}
              - {type: command, if: Bash(touch blocked), command: echo exit-2 >> ~/hooks.log; exit 2}
              - {type: command, if: Bash(touch failed), command: echo exit-1 >> ~/hooks.log; exit 1}
              - type: command
                if: Bash(mkdir *)
                command: >-
                  echo json-allow >> ~/hooks.log;
                  echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
              - type: command
                if: Bash(touch refused)
                command: >-
                  echo json-deny >> ~/hooks.log;
                  echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'
          - matcher: bash
            hooks: [{type: command, command: echo lowercase-matcher >> ~/hooks.log}]
          - matcher: Edit|Write
            hooks: [{type: command, command: echo list-matcher >> ~/hooks.log}]
          - matcher: Re.*
            hooks: [{type: command, command: echo regex-matcher >> ~/hooks.log}]
        PostToolUse:
          - hooks: [{type: command, command: echo after-call >> ~/hooks.log}]
  calls:
    - Read: file.txt
    - Write: new.txt
    - Bash: touch plain
    - Bash: touch blocked
    - Bash: pwd && touch blocked
    - Bash: touch failed
    - Bash: touch refused
    - Bash: mkdir approved
    - Bash: mkdir denied

- name: MCP servers
  files:
    .claude/settings.json:
      deniedMcpServers: [{serverName: blocked}]
      permissions:
        allow: [mcp__notes__find, mcp__team_docs, mcp__blocked, mcp__missing]
        ask: [mcp__team_docs__add]
        deny: [mcp__notes__drop]
      hooks:
        PreToolUse:
          - matcher: mcp__notes__.*
            hooks: [{type: command, command: echo tool-pattern >> ~/hooks.log}]
          - matcher: mcp__notes
            hooks: [{type: command, command: echo server-name-only >> ~/hooks.log}]
  servers:
    notes: {}
    team.docs: {}
    blocked: {}
    missing: {command: ./no-such-program}
  calls:
    - mcp__notes__find: ""
    - mcp__notes__add: ""
    - mcp__notes__drop: ""
    - mcp__team_docs__find: ""
    - mcp__team_docs__add: ""
    - mcp__blocked__find: ""
    - mcp__missing__find: ""
