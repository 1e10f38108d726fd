files:
  .claude/settings.json:
    json:
      outputStyle: mentor  # the style's name key says Mentor
      sandbox:
        enabled: true
        excludedCommands: [docker]  # only without arguments
        filesystem:
          denyRead: [./config/credentials]  # the Read tool still gets there

  .claude/output-styles/mentor.md: |
    ---
    name: Mentor
    description: Explains the Rails convention behind each change.
    keep-coding-instructions: true
    ---
    After each change, name the Rails convention that it follows, in one sentence.

  .claude/agent-memory/spec-runner/MEMORY.md: |
    - The checkout system spec is flaky when it runs after midnight UTC.

  .claude/workflows/audit-controllers.js: |
    export const meta = {
      name: 'audit-controllers',
      description: 'Look for a missing authorization in every controller, with one agent for each.',
    }
    return await agent('List the controllers, and report each action that skips authorization.')
