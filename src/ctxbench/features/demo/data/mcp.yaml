files:
  .mcp.json:
    json:
      mcpServers:
        errors: {type: http, url: "https://errors.acme.test/mcp"}
        designs: {url: "https://designs.acme.test/mcp"}  # dropped: a url needs a type
  ~/.claude/plugins/cache/acme/payments/1.2.0/.mcp.json:
    json:
      mcpServers:
        ledger: {type: http, url: "https://ledger.acme.test/mcp"}
