- name: managed-servers-denied-in-project-settings
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: plain}
        - {serverName: expanded}
  note: The denylist of the repository does not apply to the servers of managed-mcp.json.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__expanded__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-denied-in-user-settings
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    ~/.claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: plain}
        - {serverName: expanded}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: deny}
  - tool: mcp__expanded__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-denied-in-local-settings
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    .claude/settings.local.json:
      json:
        deniedMcpServers:
        - {serverName: plain}
        - {serverName: expanded}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__expanded__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-denied-by-flag
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    extra.json:
      json:
        deniedMcpServers:
        - {serverName: plain}
  args: [--settings, extra.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: deny}
  - tool: mcp__expanded__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-with-project-allowlist
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: other}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__expanded__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-with-user-and-project-allowlists
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: other}
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: expanded}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__expanded__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-with-user-allowlist
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: other}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__expanded__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: managed-servers-denied-in-project-settings-on-2.1.240
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          expanded: {command: '${UNSET:-mcp-stub}'}
          other:
            command: mcp-stub
            args: [x]
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: plain}
        - {serverName: expanded}
  version: 2.1.240
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: deny}
  - tool: mcp__expanded__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-in-project-settings
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: ask}
  - tool: mcp__addressed__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-in-local-settings
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    .claude/settings.local.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: ask}
  - tool: mcp__addressed__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-in-user-settings
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    ~/.claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: deny}
  - tool: mcp__addressed__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-by-flag
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    extra.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  args: [--settings, extra.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: deny}
  - tool: mcp__addressed__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-with-project-allowlist
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: other}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: ask}
  - tool: mcp__addressed__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-with-user-allowlist
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: other}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: ask}
  - tool: mcp__addressed__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-in-project-settings-on-2.1.327
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  version: 2.1.327
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: deny}
  - tool: mcp__addressed__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: ask}

- name: provided-servers-denied-in-project-settings-on-2.1.328
  files:
    /etc/claude-code/managed-settings.json:
      json:
        managedMcpServers:
          named: {type: http, url: 'https://127.0.0.1:8443/named'}
          addressed: {type: http, url: 'https://127.0.0.1:8443/addressed'}
          other: {type: http, url: 'https://127.0.0.1:8443/other'}
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: named}
        - {serverUrl: 'https://127.0.0.1:8443/addressed'}
  version: 2.1.328
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__named__find
    saw: {decision: ask}
  - tool: mcp__addressed__find
    saw: {decision: ask}
  - tool: mcp__other__find
    saw: {decision: ask}
