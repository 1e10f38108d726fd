files:
  .ctxbench.yaml: |
    # What the shop's Claude Code setup must keep doing. `ctxbench test` holds it.
    claude_version: 2.1.362
    expect:
      - at: launch
        loads: [CLAUDE.md, AGENTS.md]
        max_tokens: 1000

      - at: app/models/billing/*.rb
        loads: [money, docs/tax-rules.md]
        skips: testing

      - at: app/models/order.rb
        loads: callbacks

      - deny: [git push --force, bin/rails db:drop, Read .env]
        ask: git push
        allow: [git status, bin/rails db:migrate]

      - reason: Nobody rewrites the shared history.
        deny: git push -f

      - agent: billing-guide
        writes: no

      - skill: release-notes
        state: manual

      - hook: branch-guard.sh
        refuses: git commit -m wip
        skips: git status

# How these files were one commit earlier, for `ctxbench demo diff HEAD~1`.
earlier:
  app/models/invoice.rb: "class Invoice < ApplicationRecord\nend\n"
  spec/models/invoice_spec.rb: "RSpec.describe Invoice\n"
  .claude/rules/callbacks.md: |
    ---
    paths: app/models/**/*.rb
    ---
    No callbacks that reach outside the model.
  .claude/agents/code-reviewer.md: |
    ---
    name: code-reviewer
    description: Read-only reviewer for Rails changes.
    tools: Read, Grep, Glob
    model: sonnet
    ---
    Review the diff against main.
