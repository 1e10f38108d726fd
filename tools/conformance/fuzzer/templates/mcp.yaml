# Server names, entries and rules as people type them. No entry is a valid remote server, as none could connect.
names: [db, docs, github, issue-tracker, my_tools, Search, team.wiki, build server, cache2, db-admin]
commands: [mcp-stub, mcp-stub, mcp-stub, mcp-stub, mcp-stub, /tmp/bin/mcp-stub, '${STUB}', '${UNSET:-mcp-stub}', '${STUB:-missing}']
broken_commands: [missing-program, mcp-stub --stdio, ./mcp-stub, ~/mcp-stub, $STUB, '${UNSET}', /tmp/bin]
arguments: [[], [--stdio], [--port, '1'], ['${STUB}'], ['${UNSET}'], ['${UNSET:-a}'], [two words]]
fields: [{type: stdio}, {env: {}}, {env: {TOKEN: '${UNSET}'}}, {env: {LEVEL: debug}}, {timeout: 60000}, {alwaysLoad: true}, {disabled: true},
  {description: Tools of the team}, {autoApprove: [find]}, {transport: stdio}]
broken_fields: [{type: local}, {type: http}, {type: sse}, {args: --stdio}, {args: [1]}, {env: {PORT: 1}}, {env: [A=1]}, {timeout: '5'}, {alwaysLoad: 1},
  {command: [mcp-stub]}, {command: null}, {type: ''}, {env: null}]
rules: [mcp__<server>, mcp__<server>, mcp__<server>__*, mcp__<server>__*, mcp__<server>__find, mcp__<server>__find, mcp__<server>__add, mcp__<server>__f*, 'mcp__<server>*',
  mcp__<server>__, mcp__<server>__find(*), mcp__<server>__find(), mcp__<server>__find(a), mcp__<server>__Find, mcp__*__find, <server>, 'mcp__<server>:*']
matchers: [mcp__<server>__.*, mcp__<server>, mcp__<server>__find, mcp__<server>__*, mcp__.*__add, mcp__.*, mcp__<server>__find|mcp__<server>__add]
launch_flags: [[--strict-mcp-config], [--setting-sources, user], [--setting-sources, 'project,local'], [--permission-mode, dontAsk], [--permission-mode, acceptEdits],
  [--permission-mode, bypassPermissions]]
