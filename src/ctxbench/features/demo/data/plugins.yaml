files:
  # A plugin from the company's marketplace, as Claude Code lays it out.
  ~/.claude/settings.json:
    json: {enabledPlugins: {payments@acme: true}}
  ~/.claude/plugins/known_marketplaces.json:
    json:
      acme:
        source: {source: github, repo: acme/claude-plugins}
        installLocation: /home/dev/.claude/plugins/marketplaces/acme
        lastUpdated: "2025-09-01T09:00:00.000Z"
  ~/.claude/plugins/marketplaces/acme/.claude-plugin/marketplace.json:
    json: {name: acme, owner: {name: Acme}, plugins: [{name: payments, source: ./payments}]}
  ~/.claude/plugins/installed_plugins.json:
    json:
      version: 2
      plugins:
        payments@acme: [{scope: user, version: 1.2.0, installPath: /home/dev/.claude/plugins/cache/acme/payments/1.2.0}]
  ~/.claude/plugins/cache/acme/payments/1.2.0/.claude-plugin/plugin.json:
    json: {name: payments, version: 1.2.0}
  ~/.claude/plugins/cache/acme/payments/1.2.0/skills/webhooks/SKILL.md: |
    ---
    description: Replays the card provider's webhooks against a local server. Use when a payment is stuck as pending.
    ---
    Fetch the event by its id, and post it to /webhooks with a fresh signature.
  ~/.claude/plugins/cache/acme/payments/1.2.0/agents/reconciler.md: |
    ---
    description: Matches payouts to orders. Use when the bank statement and the ledger disagree.
    tools: Read, WebFetch
    ---
    List each payout that has no order, and each paid order that has no payout.
