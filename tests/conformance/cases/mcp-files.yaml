- name: mcp-servers-start-from-mcp-json
  note: The control for the cases below.
  files: {server.py: "import json, sys\nhello = {\"protocolVersion\": \"2025-06-18\", \"capabilities\": {\"tools\": {}}, \"serverInfo\": {\"name\"\
      : \"s\", \"version\": \"1\"}}\nanswers = {\"initialize\": hello, \"tools/list\": {\"tools\": [{\"name\": \"get_issue\", \"inputSchema\"\
      : {\"type\": \"object\"}}]}}\nfor m in map(json.loads, sys.stdin):\n    if \"id\" in m:\n        print(json.dumps({\"jsonrpc\": \"2.0\"\
      , \"id\": m[\"id\"], \"result\": answers.get(m[\"method\"], {\"content\": []})}), flush=True)\n", .claude/settings.local.json: '{"enableAllProjectMcpServers":
      true, "permissions": {"allow": ["mcp__tracker"]}}', .mcp.json: '{"mcpServers": {"tracker": {"command": "/usr/bin/python3", "args": ["/home/dev/repo/server.py"]}}}'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__tracker__get_issue
    input: {}
    saw: {decision: allow}

- name: mcp-json-with-a-trailing-comma-and-a-copy-inside-dot-claude
  note: Neither starts a server. A comment has the same effect as the comma.
  files: {server.py: "import json, sys\nhello = {\"protocolVersion\": \"2025-06-18\", \"capabilities\": {\"tools\": {}}, \"serverInfo\": {\"name\"\
      : \"s\", \"version\": \"1\"}}\nanswers = {\"initialize\": hello, \"tools/list\": {\"tools\": [{\"name\": \"get_issue\", \"inputSchema\"\
      : {\"type\": \"object\"}}]}}\nfor m in map(json.loads, sys.stdin):\n    if \"id\" in m:\n        print(json.dumps({\"jsonrpc\": \"2.0\"\
      , \"id\": m[\"id\"], \"result\": answers.get(m[\"method\"], {\"content\": []})}), flush=True)\n", .claude/settings.local.json: '{"enableAllProjectMcpServers":
      true, "permissions": {"allow": ["mcp__tracker"]}}', .mcp.json: '{"mcpServers": {"tracker": {"command": "/usr/bin/python3", "args": ["/home/dev/repo/server.py"]}},}',
    .claude/mcp.json: '{"mcpServers": {"tracker": {"command": "/usr/bin/python3", "args": ["/home/dev/repo/server.py"]}}}'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__tracker__get_issue
    input: {}
    saw: {decision: deny}

- name: mcp-json-under-another-key-and-servers-in-settings
  note: Neither starts a server, nor do servers at the top level of .mcp.json.
  files: {server.py: "import json, sys\nhello = {\"protocolVersion\": \"2025-06-18\", \"capabilities\": {\"tools\": {}}, \"serverInfo\": {\"name\"\
      : \"s\", \"version\": \"1\"}}\nanswers = {\"initialize\": hello, \"tools/list\": {\"tools\": [{\"name\": \"get_issue\", \"inputSchema\"\
      : {\"type\": \"object\"}}]}}\nfor m in map(json.loads, sys.stdin):\n    if \"id\" in m:\n        print(json.dumps({\"jsonrpc\": \"2.0\"\
      , \"id\": m[\"id\"], \"result\": answers.get(m[\"method\"], {\"content\": []})}), flush=True)\n", .claude/settings.local.json: '{"enableAllProjectMcpServers":
      true, "permissions": {"allow": ["mcp__tracker"]}}', .mcp.json: '{"servers": {"tracker": {"command": "/usr/bin/python3", "args": ["/home/dev/repo/server.py"]}}}',
    .claude/settings.json: '{"mcpServers": {"tracker": {"command": "/usr/bin/python3", "args": ["/home/dev/repo/server.py"]}}}'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__tracker__get_issue
    input: {}
    saw: {decision: deny}
