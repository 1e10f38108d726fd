files:
  # Looks read-only, and writes through the shell.
  .claude/agents/code-reviewer.md: |
    ---
    name: code-reviewer
    description: Read-only reviewer for Rails changes. Use when reviewing a pull request, checking a diff for bugs, or before merging.
    tools: Read, Grep, Glob, Bash
    model: sonnet
    ---
    Review the diff against main. Look first at money, permissions and queries inside loops.
    Report each finding with its file and line, the most serious first.

  # Competes with code-reviewer, and its limit is under a skill's key.
  .claude/agents/diff-checker.md: |
    ---
    name: diff-checker
    description: Checks Rails changes for bugs and missing specs. Use when reviewing a pull request or before merging a branch.
    allowed-tools: Read, Grep
    ---
    Read the branch's diff. Name each changed behaviour that has no spec.

  # The parentheses limit nothing, and memory brings Write and Edit.
  .claude/agents/spec-runner.md: |
    ---
    name: spec-runner
    description: Runs RSpec and explains the failures. Use when specs fail or CI is red.
    tools: Read, Bash(bundle exec rspec *)
    model: haiku
    memory: project
    ---
    Run the failing specs alone, then with their seed. Note the flaky ones in your memory.

  .claude/agents/migration-writer.md: |
    ---
    name: migration-writer
    description: Writes reversible database migrations. Use when adding a table, a column or an index.
    tools: Read, Edit, Write, Bash
    permissionMode: acceptEdits
    isolation: worktree
    skills: add-migration
    ---
    Add indexes concurrently, backfill in batches, and prove that the migration rolls back.

  # Sound: it really cannot write.
  .claude/agents/billing-guide.md: |
    ---
    name: billing-guide
    description: Explains how invoices, refunds and tax are worked out. Use when someone asks why an amount is what it is.
    tools: Read, Grep, Glob
    model: haiku
    ---
    Follow the amount from the order to the invoice, and quote the code that rounds it.

  # Listed, and fails on every call.
  .claude/agents/log-reader.md: |
    ---
    name: log-reader
    description: Finds the cause of an exception in the production logs. Use when given a stack trace or a request id.
    tools: read, grep
    ---
    Find the request in log/, and follow it to the first frame in app/.

  # Vanishes: the quoted opening word is invalid YAML.
  .claude/agents/security-auditor.md: |
    ---
    name: security-auditor
    description: "Paranoid" audit of checkout and sign-in. Use before each release.
    tools: Read, Grep, Glob
    ---
    Look for missing authorization, mass assignment and unescaped output.
