# Parts of hook definitions, beyond those in extensions.yaml. Handlers of other types than `command` get a matcher that selects nothing.
tool_events: [PreToolUse, PreToolUse, PreToolUse, PostToolUse, PostToolUse, PostToolUseFailure]
matchers: [Write, Edit, 'Read|Bash', 'Read | Bash', 'Bash|', (Read|Write), '^(?!Bash)', 'Write$', '[EW].*', Rea, 'Re.d', Agent, '**', '(', ' Bash', 'Bash,Read', READ]
conditions: [Bash(echo *), Bash(echo one), Bash(ls*), Bash(touch *), 'Bash(*)', Read, Edit, Write(*.txt), Edit(/<folder>/**), Read(**/*.<suffix>), Read(./<file>),
  Edit|Write, Bash(git *)|Bash(ls *), '', Skill(deploy), Agent(Explore), git *]
other_events: {SessionStart: [startup, '', '*', resume, start.*, 'startup, clear'], UserPromptSubmit: ['', Bash], Stop: ['', '*'], PostToolBatch: ['', Read],
  SubagentStart: ['', Explore, Plan|Explore, explore], SubagentStop: ['', Explore, Plan], SessionEnd: [''], Notification: [''], PostToolUSe: [''], BeforeTool: [Bash]}
fields: [{timeout: 30}, {timeout: 5000}, {timeout: 20.5}, {statusMessage: Checking}, {once: true}, {async: false}, {shell: bash}, {onFailure: continue},
  {onFailure: block}, {description: Checks the call}, {enabled: false}, {matcher: Write}]
field_names: [type, command, timeout, if, statusMessage, once, shell, onFailure, rewakeMessage, model, prompt, headers]
inactive_handlers: [{type: prompt, prompt: Check it, model: haiku, continueOnBlock: true}, {type: agent, prompt: Check it, timeout: 60},
  {type: http, url: 'https://hooks.test/', headers: {A: b}, allowedEnvVars: [A]}, {type: mcp_tool, server: db, tool: find, input: {a: b}}]
commands: [echo one, ls, git status, touch new.txt, ls missing, echo one && ls, A=1 echo two, 'echo "$(ls)"', ls | cat]
