# Frontmatter lines and hook parts as people type them.
skill_names: [deploy, deploy-docs, review-pr, commit, migrate, release-notes, pdf, fix_issue, Testing]
agent_names: [reviewer, planner, test-runner, db-admin, docs-writer, Explore]
descriptions: ['description: Use for this kind of work', 'description: Use for this kind of work', 'description: "Does the work. Use when asked."',
  'description: Use when: the build fails', "description: >\n  Does the work\n  in two lines", "description: |\n  Does the work.", 'description: "Fast" or slow work',
  'description: [WIP] does the work', "description: Does the work. Examples:\n<example>\nuser: do it\n</example>", "description: It's for #12 and `code`", '']
skill_fields: ['allowed-tools: Read, Grep', 'allowed-tools: Bash(git add *), Bash(git commit *)', 'allowed-tools: [Bash, Write]', "allowed-tools:\n  - Edit\n  - Bash(touch:*)",
  'disable-model-invocation: true', 'disable-model-invocation: false', 'user-invocable: false', 'argument-hint: [issue] [branch]', 'when_to_use: After a release',
  'disallowed-tools: Write', 'tools: Read', 'version: 1.0', "metadata:\n  owner: platform", 'license: MIT']
agent_fields: ['tools: Read, Grep, Glob', 'tools: Read, Grep, Glob, Bash', 'tools: Read, Edit, Write, Bash', 'tools: [Read, Bash, Skill]', "tools:\n  - Read\n  - Bash(git *)",
  'tools: *', 'tools: read, write', 'tools: Read, MultiEdit, LS, TodoWrite, Task', 'tools:', 'allowed-tools: Read', 'disallowedTools: Write, Edit', 'disallowedTools: Bash(rm *)',
  'model: inherit', 'color: blue', 'permissionMode: acceptEdits', 'permissionMode: dontAsk', 'permissionMode: bypassPermissions', 'memory: project', 'omitClaudeMd: true',
  'skills: deploy, review-pr']
overrides: ['off', name-only, user-invocable-only, 'on']
tool_events: [PreToolUse, PreToolUse, PreToolUse, PostToolUse, PostToolUse, PostToolUseFailure, PermissionRequest]
tool_matchers: [Bash, Bash, Edit|Write, Write|Edit|MultiEdit, Read, '*', '', .*, bash, 'Edit, Write', Bash(git *), Edit.*, ^Read$, Skill, Task, 'mcp__.*', '*Edit']
conditions: [Bash(git *), Bash(cat *), 'Bash(grep:*)', Edit(*.<suffix>), Read(<folder>/**), Write(<folder>/**), Bash]
other_events: {SessionStart: [startup, '', compact, startup|resume], UserPromptSubmit: [''], Stop: [''], SubagentStart: ['', Explore, reviewer], SubagentStop: ['', reviewer],
  PreCompact: [manual, auto], preToolUse: [Bash]}
