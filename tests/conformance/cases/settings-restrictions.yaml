- name: invalid-sandbox-paths-and-managed-rules
  note: An invalid file loses its deny rules too if the wrong value is a denied path of the sandbox. One valid rule in a managed deny list keeps
    the allow rules beside it.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          filesystem:
            denyRead: [30]
        permissions:
          allow: [Bash(user-allow)]
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          filesystem: [null]
        permissions:
          allow: [Bash(project-allow)]
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        verbose: 1
        sandbox:
          credentials:
            files:
            - {path: a, mode: mask}
        permissions:
          allow: [Bash(local-allow)]
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          filesystem:
            allowRead: [30]
        permissions:
          allow: [Bash(flag-allow)]
          deny: [Bash(flag-deny)]
    /etc/claude-code/managed-settings.d/0.json:
      json:
        permissions:
          ask: [two words]
          allow: [Bash(managed0-allow)]
          deny: [Bash(managed0-deny)]
    /etc/claude-code/managed-settings.d/1.json:
      json:
        permissions:
          deny: [mcp__a__b(*), Bash(managed1-deny)]
          allow: [Bash(managed1-allow)]
    /etc/claude-code/managed-settings.d/2.json:
      json:
        permissions:
          deny: [1, Bash(managed2-deny)]
          allow: [Bash(managed2-allow)]
    /etc/claude-code/managed-settings.d/3.json:
      json:
        permissions:
          deny: [Bash(a, Bash(managed3-deny)]
          allow: [Bash(managed3-allow)]
    /etc/claude-code/managed-settings.d/4.json:
      json:
        permissions:
          allow: [Bash(a, Bash(managed4-allow)]
          deny: [Bash(managed4-deny)]
    /etc/claude-code/managed-settings.d/5.json:
      json:
        permissions:
          deny: ['', Bash(managed5-deny)]
          allow: [Bash(managed5-allow)]
    /etc/claude-code/managed-settings.d/6.json:
      json:
        permissions:
          deny: [bash, Bash(managed6-deny)]
          allow: [Bash(managed6-allow)]
    /etc/claude-code/managed-settings.d/7.json:
      json:
        permissions:
          deny: [Bash(), Bash(managed7-deny)]
          allow: [Bash(managed7-allow)]
    /etc/claude-code/managed-settings.d/8.json:
      json:
        permissions:
          deny: ['WebFetch(https://a.test)', Bash(managed8-deny)]
          allow: [Bash(managed8-allow)]
    /etc/claude-code/managed-settings.d/9.json:
      json:
        permissions:
          deny: ['Bash(a:* b)', Bash(managed9-deny)]
          allow: [Bash(managed9-allow)]
    /etc/claude-code/managed-settings.d/10.json:
      json:
        permissions:
          deny: [Nope, Bash(managed10-deny)]
          allow: [Bash(managed10-allow)]
    /etc/claude-code/managed-settings.d/11.json:
      json:
        permissions:
          deny: [Write(a), Bash(managed11-deny)]
          allow: [Bash(managed11-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-allow
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: deny}
  - bash: flag-allow
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: deny}
  - bash: managed0-allow
    saw: {decision: ask}
  - bash: managed0-deny
    saw: {decision: deny}
  - bash: managed1-allow
    saw: {decision: allow}
  - bash: managed1-deny
    saw: {decision: deny}
  - bash: managed2-allow
    saw: {decision: allow}
  - bash: managed2-deny
    saw: {decision: deny}
  - bash: managed3-allow
    saw: {decision: allow}
  - bash: managed3-deny
    saw: {decision: deny}
  - bash: managed4-allow
    saw: {decision: allow}
  - bash: managed4-deny
    saw: {decision: deny}
  - bash: managed5-allow
    saw: {decision: allow}
  - bash: managed5-deny
    saw: {decision: deny}
  - bash: managed6-allow
    saw: {decision: allow}
  - bash: managed6-deny
    saw: {decision: deny}
  - bash: managed7-allow
    saw: {decision: allow}
  - bash: managed7-deny
    saw: {decision: deny}
  - bash: managed8-allow
    saw: {decision: allow}
  - bash: managed8-deny
    saw: {decision: deny}
  - bash: managed9-allow
    saw: {decision: allow}
  - bash: managed9-deny
    saw: {decision: deny}
  - bash: managed10-allow
    saw: {decision: allow}
  - bash: managed10-deny
    saw: {decision: deny}
  - bash: managed11-allow
    saw: {decision: allow}
  - bash: managed11-deny
    saw: {decision: deny}

- name: invalid-sandbox-restrictions
  note: An invalid file loses its deny rules too if the wrong value is a restriction of the sandbox.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {deniedDomains: a.test}
        permissions:
          allow: [Bash(user-allow)]
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox: {enabled: 'true'}
        permissions:
          allow: [Bash(project-allow)]
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox:
          filesystem: {denyWrite: a}
        permissions:
          allow: [Bash(local-allow)]
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          credentials:
            files:
            - {path: a}
        permissions:
          allow: [Bash(flag-allow)]
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-allow
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: invalid-sandbox-objects-and-blocks
  note: An invalid file loses its deny rules too if the wrong value is an object of the sandbox or a block on outside paths.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox: true
        permissions:
          allow: [Bash(user-allow)]
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          network: []
        permissions:
          allow: [Bash(project-allow)]
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        permissions:
          disableBypassPermissionsMode: true
          allow: [Bash(local-allow)]
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        permissions:
          blockReadsOutsideWorkingDirectories: 'true'
          allow: [Bash(flag-allow)]
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-allow
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: deny}
  - bash: flag-allow
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: managed-list-without-valid-rule
  note: A managed deny or ask list without a valid rule withholds the allow rules of its file. Other scopes keep theirs.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          ask: [two words]
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        permissions:
          deny: [two words]
          allow: [Bash(project-allow)]
    /etc/claude-code/managed-settings.d/0.json:
      json:
        permissions:
          allow: [Bash(managed0-allow)]
    /etc/claude-code/managed-settings.d/1.json:
      json:
        permissions:
          deny: [two words]
          allow: [Bash(managed1-allow)]
    /etc/claude-code/managed-settings.d/2.json:
      json:
        permissions:
          ask: [two words]
          allow: [Bash(managed2-allow)]
    /etc/claude-code/managed-settings.d/3.json:
      json:
        permissions:
          ask: [Bash(a]
          allow: [Bash(managed3-allow)]
    /etc/claude-code/managed-settings.d/4.json:
      json:
        permissions:
          ask: [1]
          allow: [Bash(managed4-allow)]
    /etc/claude-code/managed-settings.d/5.json:
      json:
        permissions:
          ask: [bash]
          allow: [Bash(managed5-allow)]
    /etc/claude-code/managed-settings.d/6.json:
      json:
        permissions:
          ask: [Two words]
          allow: [Bash(managed6-allow)]
    /etc/claude-code/managed-settings.d/7.json:
      json:
        permissions:
          ask: [mcp__a__b(*)]
          allow: [Bash(managed7-allow)]
    /etc/claude-code/managed-settings.d/8.json:
      json:
        permissions:
          ask: ['']
          allow: [Bash(managed8-allow)]
    /etc/claude-code/managed-settings.d/9.json:
      json:
        permissions:
          ask: [Bash()]
          allow: [Bash(managed9-allow)]
    /etc/claude-code/managed-settings.d/10.json:
      json:
        permissions:
          ask: [Bash(x)]
          allow: [Bash(managed10-allow)]
    /etc/claude-code/managed-settings.d/11.json:
      json:
        permissions:
          ask: [two]
          allow: [Bash(managed11-allow)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: allow}
  - bash: project-allow
    saw: {decision: allow}
  - bash: managed0-allow
    saw: {decision: allow}
  - bash: managed1-allow
    saw: {decision: ask}
  - bash: managed2-allow
    saw: {decision: ask}
  - bash: managed3-allow
    saw: {decision: ask}
  - bash: managed4-allow
    saw: {decision: ask}
  - bash: managed5-allow
    saw: {decision: ask}
  - bash: managed6-allow
    saw: {decision: allow}
  - bash: managed7-allow
    saw: {decision: ask}
  - bash: managed8-allow
    saw: {decision: ask}
  - bash: managed9-allow
    saw: {decision: ask}
  - bash: managed10-allow
    saw: {decision: allow}
  - bash: managed11-allow
    saw: {decision: ask}

- name: invalid-sandbox-locks
  note: An invalid file loses its deny rules too if the wrong value is a lock of the sandbox.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox: {failIfUnavailable: 1}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox: {allowUnsandboxedCommands: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox: {autoAllowBashIfSandboxed: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          network: {strictAllowlist: 1}
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: invalid-credentials-and-other-keys
  note: An invalid file loses its deny rules too if the wrong value is under sandbox.credentials, but not if it is a restriction outside the sandbox.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          credentials: {awsPairs: 1, sigv4: 1, allowPlaintextInject: 1}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          credentials: {preset: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        permissions:
          additionalDirectories: 1
          defaultMode: 1
          disableAutoMode: 1
          denyInsteadOfPrompting: 1
          deny: [Bash(local-deny)]
        autoMode: {soft_deny: 1, hard_deny: 1, classifyAllShell: 1}
        disableAllHooks: 1
        env: 1
        disableAutoMode: 1
        claudeMdExcludes: 1
        disabledMcpjsonServers: 1
    ~/flag-settings.json:
      json:
        verbose: 1
        sandbox:
          filesystem:
            ask: 1
            denyRead: ['']
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: deny}
  - bash: flag-deny
    saw: {decision: deny}

- name: null-restrictions
  note: An invalid file loses its deny rules too if the wrong value is a null in place of a restriction.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          blockWritesOutsideWorkingDirectories: null
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox: null
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox: {credentials: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        permissions:
          ask: null
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: managed-rule-syntax-and-inline-marketplaces
  note: Which rules count as valid in a managed ask list, and which inline marketplaces are valid.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        blockedMarketplaces:
        - name: a.b_c-D
          source: settings
          plugins: []
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        blockedMarketplaces:
        - name: a/b
          source: settings
          plugins: []
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        blockedMarketplaces:
        - name: ''
          source: settings
          plugins: []
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        blockedMarketplaces:
        - name: a
          source: settings
          plugins:
          - {}
        permissions:
          allow: [Bash(flag-allow)]
    /etc/claude-code/managed-settings.d/0.json:
      json:
        permissions:
          ask: ['Bash(a:* b)']
          allow: [Bash(managed0-allow)]
    /etc/claude-code/managed-settings.d/1.json:
      json:
        permissions:
          ask: ['Bash(:*)']
          allow: [Bash(managed1-allow)]
    /etc/claude-code/managed-settings.d/2.json:
      json:
        permissions:
          ask: [Bash(a))]
          allow: [Bash(managed2-allow)]
    /etc/claude-code/managed-settings.d/3.json:
      json:
        permissions:
          ask: [Bash(a) b]
          allow: [Bash(managed3-allow)]
    /etc/claude-code/managed-settings.d/4.json:
      json:
        permissions:
          ask: [' Bash']
          allow: [Bash(managed4-allow)]
    /etc/claude-code/managed-settings.d/5.json:
      json:
        permissions:
          ask: [Bash (a)]
          allow: [Bash(managed5-allow)]
    /etc/claude-code/managed-settings.d/6.json:
      json:
        permissions:
          ask: ['WebFetch(https://a.test)']
          allow: [Bash(managed6-allow)]
    /etc/claude-code/managed-settings.d/7.json:
      json:
        permissions:
          ask: [WebFetch(a.test)]
          allow: [Bash(managed7-allow)]
    /etc/claude-code/managed-settings.d/8.json:
      json:
        permissions:
          ask: ['WebFetch(domain:a.test)']
          allow: [Bash(managed8-allow)]
    /etc/claude-code/managed-settings.d/9.json:
      json:
        permissions:
          ask: [WebSearch(a*)]
          allow: [Bash(managed9-allow)]
    /etc/claude-code/managed-settings.d/10.json:
      json:
        permissions:
          ask: [WebSearch(a)]
          allow: [Bash(managed10-allow)]
    /etc/claude-code/managed-settings.d/11.json:
      json:
        permissions:
          ask: ['Read(a:*)']
          allow: [Bash(managed11-allow)]
    /etc/claude-code/managed-settings.d/12.json:
      json:
        permissions:
          ask: [Write(a)]
          allow: [Bash(managed12-allow)]
    /etc/claude-code/managed-settings.d/13.json:
      json:
        permissions:
          ask: [Read(a*b)]
          allow: [Bash(managed13-allow)]
    /etc/claude-code/managed-settings.d/14.json:
      json:
        permissions:
          ask: [Nope]
          allow: [Bash(managed14-allow)]
    /etc/claude-code/managed-settings.d/15.json:
      json:
        permissions:
          ask: [Nope(a)]
          allow: [Bash(managed15-allow)]
    /etc/claude-code/managed-settings.d/16.json:
      json:
        permissions:
          ask: [my_tool]
          allow: [Bash(managed16-allow)]
    /etc/claude-code/managed-settings.d/17.json:
      json:
        permissions:
          ask: [my-tool(a)]
          allow: [Bash(managed17-allow)]
    /etc/claude-code/managed-settings.d/18.json:
      json:
        permissions:
          ask: [mcp__a]
          allow: [Bash(managed18-allow)]
    /etc/claude-code/managed-settings.d/19.json:
      json:
        permissions:
          ask: [mcp__a__*]
          allow: [Bash(managed19-allow)]
    /etc/claude-code/managed-settings.d/20.json:
      json:
        permissions:
          ask: [mcp__a()]
          allow: [Bash(managed20-allow)]
    /etc/claude-code/managed-settings.d/21.json:
      json:
        permissions:
          ask: ['mcp__a__b(x:y)']
          allow: [Bash(managed21-allow)]
    /etc/claude-code/managed-settings.d/22.json:
      json:
        permissions:
          ask: [mcp__]
          allow: [Bash(managed22-allow)]
    /etc/claude-code/managed-settings.d/23.json:
      json:
        permissions:
          ask: ['*x']
          allow: [Bash(managed23-allow)]
    /etc/claude-code/managed-settings.d/24.json:
      json:
        permissions:
          ask: ['*x(a)']
          allow: [Bash(managed24-allow)]
    /etc/claude-code/managed-settings.d/25.json:
      json:
        permissions:
          ask: [mcp__*x]
          allow: [Bash(managed25-allow)]
    /etc/claude-code/managed-settings.d/26.json:
      json:
        permissions:
          ask: [(a)]
          allow: [Bash(managed26-allow)]
    /etc/claude-code/managed-settings.d/27.json:
      json:
        permissions:
          ask: [1a]
          allow: [Bash(managed27-allow)]
    /etc/claude-code/managed-settings.d/28.json:
      json:
        permissions:
          ask: [Bash(a\(b)]
          allow: [Bash(managed28-allow)]
    /etc/claude-code/managed-settings.d/29.json:
      json:
        permissions:
          ask: [Bash(a(b)]
          allow: [Bash(managed29-allow)]
    /etc/claude-code/managed-settings.d/30.json:
      json:
        permissions:
          ask: [Bash(echo "a)]
          allow: [Bash(managed30-allow)]
    /etc/claude-code/managed-settings.d/31.json:
      json:
        permissions:
          ask: ['!Bash(a)']
          allow: [Bash(managed31-allow)]
    /etc/claude-code/managed-settings.d/32.json:
      json:
        permissions:
          ask: ['Bash(command:x)']
          allow: [Bash(managed32-allow)]
    /etc/claude-code/managed-settings.d/33.json:
      json:
        permissions:
          ask: [Bash(a)b)]
          allow: [Bash(managed33-allow)]
    /etc/claude-code/managed-settings.d/34.json:
      json:
        permissions:
          ask: ['Edit(:*a)']
          allow: [Bash(managed34-allow)]
    /etc/claude-code/managed-settings.d/35.json:
      json:
        permissions:
          ask: ['Agent(a:*)']
          allow: [Bash(managed35-allow)]
    /etc/claude-code/managed-settings.d/36.json:
      json:
        permissions:
          ask: [' ']
          allow: [Bash(managed36-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: allow}
  - bash: project-allow
    saw: {decision: ask}
  - bash: local-allow
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: ask}
  - bash: managed0-allow
    saw: {decision: allow}
  - bash: managed1-allow
    saw: {decision: ask}
  - bash: managed2-allow
    saw: {decision: allow}
  - bash: managed3-allow
    saw: {decision: ask}
  - bash: managed4-allow
    saw: {decision: allow}
  - bash: managed5-allow
    saw: {decision: allow}
  - bash: managed6-allow
    saw: {decision: ask}
  - bash: managed7-allow
    saw: {decision: ask}
  - bash: managed8-allow
    saw: {decision: allow}
  - bash: managed9-allow
    saw: {decision: ask}
  - bash: managed10-allow
    saw: {decision: allow}
  - bash: managed11-allow
    saw: {decision: ask}
  - bash: managed12-allow
    saw: {decision: allow}
  - bash: managed13-allow
    saw: {decision: allow}
  - bash: managed14-allow
    saw: {decision: allow}
  - bash: managed15-allow
    saw: {decision: allow}
  - bash: managed16-allow
    saw: {decision: allow}
  - bash: managed17-allow
    saw: {decision: ask}
  - bash: managed18-allow
    saw: {decision: allow}
  - bash: managed19-allow
    saw: {decision: allow}
  - bash: managed20-allow
    saw: {decision: ask}
  - bash: managed21-allow
    saw: {decision: allow}
  - bash: managed22-allow
    saw: {decision: allow}
  - bash: managed23-allow
    saw: {decision: allow}
  - bash: managed24-allow
    saw: {decision: allow}
  - bash: managed25-allow
    saw: {decision: allow}
  - bash: managed26-allow
    saw: {decision: allow}
  - bash: managed27-allow
    saw: {decision: allow}
  - bash: managed28-allow
    saw: {decision: allow}
  - bash: managed29-allow
    saw: {decision: allow}
  - bash: managed30-allow
    saw: {decision: allow}
  - bash: managed31-allow
    saw: {decision: allow}
  - bash: managed32-allow
    saw: {decision: allow}
  - bash: managed33-allow
    saw: {decision: allow}
  - bash: managed34-allow
    saw: {decision: ask}
  - bash: managed35-allow
    saw: {decision: allow}
  - bash: managed36-allow
    saw: {decision: ask}

- name: invalid-sandbox-grants
  note: A wrong value in a list of grants of the sandbox leaves the deny rules in effect. One in sandbox.ripgrep does not.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox: {excludedCommands: 1}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox: {ignoreViolations: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox: {ripgrep: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          filesystem: {allowWrite: 1}
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: deny}
  - bash: project-deny
    saw: {decision: deny}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: deny}

- name: invalid-sandbox-network-grants
  note: A wrong value in a list of grants of the sandbox leaves the deny rules in effect.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          filesystem: {allowRead: 1}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          network: {allowedDomains: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox:
          network: {allowUnixSockets: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          network: {allowMachLookup: 1}
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: deny}
  - bash: project-deny
    saw: {decision: deny}
  - bash: local-deny
    saw: {decision: deny}
  - bash: flag-deny
    saw: {decision: deny}

- name: invalid-sandbox-options
  note: An invalid file loses its deny rules too if the wrong value is an option of the sandbox.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {httpProxyPort: text}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          network: {tlsTerminate: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox: {allowAppleEvents: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox: {enableWeakerNestedSandbox: 1}
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: invalid-sandbox-switches
  note: An invalid file loses its deny rules too if the wrong value is a switch of the sandbox.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {allowLocalBinding: 1}
        permissions:
          deny: [Bash(user-deny)]
    .claude/settings.json:
      json:
        sandbox:
          filesystem: {disabled: 1}
        permissions:
          deny: [Bash(project-deny)]
    .claude/settings.local.json:
      json:
        sandbox:
          credentials: {awsPairs: 1}
        permissions:
          deny: [Bash(local-deny)]
    ~/flag-settings.json:
      json:
        sandbox:
          credentials: {allowPlaintextInject: 1}
        permissions:
          deny: [Bash(flag-deny)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-deny
    saw: {decision: ask}
  - bash: project-deny
    saw: {decision: ask}
  - bash: local-deny
    saw: {decision: ask}
  - bash: flag-deny
    saw: {decision: ask}

- name: masked-file-constraints
  note: In a masked file, extract needs a capturing group, and maskClaims needs decode and a claim.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          credentials:
            files:
            - {path: a, mode: mask, extract: '(?:a)'}
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        sandbox:
          credentials:
            files:
            - path: a
              mode: mask
              extract: (a)
              decode: jwt
              maskClaims: [a]
              onExtractNoMatch: deny
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        sandbox:
          credentials:
            files:
            - path: a
              mode: mask
              maskClaims: [a]
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        sandbox:
          credentials:
            files:
            - path: a
              mode: mask
              decode: jwt
              maskClaims: []
        permissions:
          allow: [Bash(flag-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: allow}
  - bash: local-allow
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: ask}

- name: masked-variable-constraints
  note: In a masked variable, decode excludes extract and a strict onExtractNoMatch. An AWS pair needs distinct variables.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        sandbox:
          credentials:
            envVars:
            - {name: A, mode: mask, extract: (a), decode: jwt}
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        sandbox:
          credentials:
            envVars:
            - {name: A, mode: mask, decode: jwt, onExtractNoMatch: deny}
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        sandbox:
          credentials:
            awsPairs:
            - {accessKeyIdVar: A, secretAccessKeyVar: A}
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        sandbox:
          credentials:
            awsPairs:
            - {accessKeyIdVar: A, secretAccessKeyVar: B}
        permissions:
          allow: [Bash(flag-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: ask}
  - bash: local-allow
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: allow}

- name: npm-marketplace-names
  note: The package of a marketplace source is a lowercase name without a version.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        allowedMarketplaces:
        - {package: NAME, source: npm}
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        allowedMarketplaces:
        - {package: '@a/b-c.d', source: npm}
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        allowedMarketplaces:
        - {package: a@1.0, source: npm}
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        allowedMarketplaces:
        - {package: two words, source: npm}
        permissions:
          allow: [Bash(flag-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: allow}
  - bash: local-allow
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: ask}

- name: npm-marketplace-wildcards
  note: The only wildcard in such a package is a whole scope.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        allowedMarketplaces:
        - {package: '', source: npm}
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        allowedMarketplaces:
        - {package: '@a/*', source: npm}
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        allowedMarketplaces:
        - {package: '*', source: npm}
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        allowedMarketplaces:
        - {package: key=(.*), source: npm}
        permissions:
          allow: [Bash(flag-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: allow}
  - bash: local-allow
    saw: {decision: ask}
  - bash: flag-allow
    saw: {decision: ask}

- name: marketplace-url-source
  note: Only a marketplace source of the kind url needs a URL.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        blockedMarketplaces:
        - {url: text, source: url}
        permissions:
          allow: [Bash(user-allow)]
    .claude/settings.json:
      json:
        blockedMarketplaces:
        - {path: text, source: file}
        permissions:
          allow: [Bash(project-allow)]
    .claude/settings.local.json:
      json:
        blockedMarketplaces:
        - {url: text, source: git}
        permissions:
          allow: [Bash(local-allow)]
    ~/flag-settings.json:
      json:
        blockedMarketplaces:
        - {repo: text, source: github}
        permissions:
          allow: [Bash(flag-allow)]
  args: [--settings, /home/dev/flag-settings.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: user-allow
    saw: {decision: ask}
  - bash: project-allow
    saw: {decision: allow}
  - bash: local-allow
    saw: {decision: allow}
  - bash: flag-allow
    saw: {decision: allow}

- name: managed-malformed-gating-hook
  note: A malformed PreToolUse hook drops every hook of its managed file. The rules still apply.
  dry: true
  files:
    /etc/claude-code/managed-settings.d/0.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: true}
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark managed}
        permissions:
          allow: [Bash(managed0-allow)]
          deny: [Bash(managed0-deny)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: managed0-allow
    saw: {decision: allow}
  - bash: managed0-deny
    saw: {decision: deny}
