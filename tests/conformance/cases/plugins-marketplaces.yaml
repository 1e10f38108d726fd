- name: entry-keys
  note: A marketplace entry adds parts, and a wrong one drops its plugin.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - name: a
          source: ./a
          skills: [./x]
          commands: [./c]
          hooks:
            SessionStart:
            - hooks:
              - {type: command, command: mark a}
        - name: b
          source: ./b
          skills: [./x]
          commands: [./c]
          hooks:
            SessionStart:
            - hooks:
              - {type: command, command: mark b}
        - name: c
          source: ./c
          strict: false
          skills: [./x]
        - {name: d, source: ./d, strict: false}
        - name: e
          source: ./
          skills: [./skills/one]
          strict: false
        - {name: f, source: ./f}
        - {name: g, source: g}
        - {name: h, source: ./h, version: 3}
        - name: i
          source: ./i
          strict: false
          skills: [./skills/s]
        - name: j
          source: {source: git, url: 'https://git.test/j'}
        - {name: k, source: ./k}
        - {name: l, source: ./l}
        - {name: m, source: ./m}
        - {name: n, source: ./n, defaultEnabled: true}
        - {name: o, source: ./o}
        - name: p
          source: ./p
          skills: [x]
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true, b@mk: true, c@mk: true, d@mk: true, e@mk: true, f@mk: true, g@mk: true, h@mk: true, i@mk: true, j@mk: true,
          k@mk: true, m@mk: true, o@mk: true, p@mk: true}
    ~/mk/skills/one/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/skills/two/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/commands/rc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/x/e/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/c/n.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/commands/o.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file}
    ~/mk/b/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/b/.claude-plugin/plugin.json:
      json: {name: b}
    ~/mk/b/x/e/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/b/c/n.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/b/commands/o.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/b/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file}
    ~/mk/c/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/c/.claude-plugin/plugin.json:
      json: {name: c}
    ~/mk/c/x/e/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/c/c/n.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/c/commands/o.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/c/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file}
    ~/mk/d/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/d/.claude-plugin/plugin.json:
      json: {name: d, skills: ./x}
    ~/mk/d/x/e/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/d/c/n.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/d/commands/o.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/d/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file}
    ~/mk/f/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/f/.claude-plugin/plugin.json:
      json: {name: renamed}
    ~/mk/i/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/i/skills/t/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/k/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/k/.claude-plugin/plugin.json:
      json:
        name: k
        dependencies: [l]
    ~/mk/m/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/m/.claude-plugin/plugin.json:
      json:
        name: m
        dependencies: [h@mk]
    ~/mk/o/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/o/.claude-plugin/plugin.json:
      json: {name: o, defaultEnabled: false}
    ~/mk/g/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/g/.claude-plugin/plugin.json:
      json: {name: g}
    ~/mk/h/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/h/.claude-plugin/plugin.json:
      json: {name: h}
    ~/mk/l/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/l/.claude-plugin/plugin.json:
      json: {name: l}
    ~/mk/n/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/n/.claude-plugin/plugin.json:
      json: {name: n}
    ~/mk/p/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/p/.claude-plugin/plugin.json:
      json: {name: p}
  launch:
    skills: ['a:e', 'a:n', 'a:o', 'a:s', 'b:e', 'b:n', 'b:o', 'b:s', 'd:e', 'd:o', 'd:s', 'e:one', 'e:rc', 'i:s', 'i:t', 'o:s', 'renamed:s']
    hooks: [mark a, mark b, mark file]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: entry-hooks-replace-the-plugins
  note: Hooks written in an entry replace the plugin's own, and a path there does nothing.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true, b@mk: true, c@mk: true}
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - name: a
          source: ./a
          hooks:
            SessionStart:
            - hooks:
              - {type: command, command: mark a}
          agents: [./x/e.md]
        - name: b
          source: ./b
          hooks:
            SessionStart:
            - hooks:
              - {type: command, command: mark b}
          agents: [./x/e.md]
        - name: c
          source: ./c
          hooks: ./h.json
          agents: [./x/e.md]
    ~/mk/b/.claude-plugin/plugin.json:
      json: {name: b}
    ~/mk/c/h.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark c}
    ~/mk/a/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file-a}
    ~/mk/a/x/e.md: '---

      name: e

      description: Helps.

      ---

      P'
    ~/mk/a/agents/d.md: '---

      name: d

      description: Helps.

      ---

      P'
    ~/mk/b/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file-b}
    ~/mk/b/x/e.md: '---

      name: e

      description: Helps.

      ---

      P'
    ~/mk/b/agents/d.md: '---

      name: d

      description: Helps.

      ---

      P'
    ~/mk/c/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark file-c}
    ~/mk/c/x/e.md: '---

      name: e

      description: Helps.

      ---

      P'
    ~/mk/c/agents/d.md: '---

      name: d

      description: Helps.

      ---

      P'
  launch:
    agents: ['a:d', 'a:e', 'b:d', 'b:e', 'c:d', 'c:e']
    hooks: [mark a, mark b, mark file-c]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: plugin-root-serves-bare-sources
  note: metadata.pluginRoot applies only to a source without ./.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: a}
        - {name: b, source: ./b}
        metadata: {pluginRoot: ./plugins}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true, b@mk: true}
    ~/mk/plugins/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/plugins/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/mk/plugins/b/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/plugins/b/.claude-plugin/plugin.json:
      json: {name: b}
  launch:
    skills: ['a:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: marketplace-needs-an-owner
  note: A marketplace without an owner offers nothing.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: declared-directory-marketplace
  note: A folder in extraKnownMarketplaces works at once.
  files:
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true}
        extraKnownMarketplaces:
          mk:
            source: {source: directory, path: /home/dev/mk}
  launch:
    skills: ['a:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: declared-under-another-name
  note: The declared name must be the marketplace's own.
  files:
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@zz: true}
        extraKnownMarketplaces:
          zz:
            source: {source: directory, path: /home/dev/mk}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: added-directories-rank-last
  note: An added folder's enabledPlugins loses to the user's.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: false}
    ~/lib/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true}
  args: [--add-dir, /home/dev/lib]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: added-directories-local-settings
  note: An added folder's local settings can enable a plugin.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/lib/.claude/settings.local.json:
      json:
        enabledPlugins: {a@mk: true}
  args: [--add-dir, /home/dev/lib]
  launch:
    skills: ['a:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: strict-known-marketplaces
  note: A managed allow list keeps other marketplaces out.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true}
    /etc/claude-code/managed-settings.json:
      json:
        strictKnownMarketplaces: []
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: blocked-marketplaces
  note: A managed block list keeps a marketplace out.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: directory, path: /home/dev/mk}
          installLocation: /home/dev/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
    ~/mk/a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/mk/a/.claude-plugin/plugin.json:
      json: {name: a}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true}
    /etc/claude-code/managed-settings.json:
      json:
        blockedMarketplaces:
        - {source: directory, path: /home/dev/mk}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: install-records
  note: A record for any folder of the repository counts; without one, the entry's version names the copy.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: git, url: 'https://git.test/mk.git'}
          installLocation: /home/dev/.claude/plugins/marketplaces/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/plugins/marketplaces/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
        - {name: b, source: ./b}
        - {name: c, source: ./c}
        - {name: d, source: ./d}
        - {name: e, source: ./e, version: 2.0.0}
        - {name: f, source: ./f, version: 2.0.0}
        - {name: g, source: ./g}
        - {name: h, source: ./h}
        - {name: i, source: ./i}
        - {name: j, source: ./j}
        - {name: k, source: ./k}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true, b@mk: true, c@mk: true, d@mk: true, e@mk: true, f@mk: true, g@mk: true, h@mk: true, i@mk: true, j@mk: true,
          k@mk: true}
    ~/.claude/plugins/installed_plugins.json:
      json:
        version: 2
        plugins:
          a@mk:
          - {scope: project, installPath: /home/dev/.claude/plugins/cache/mk/a/1.0.0, version: 1.0.0, projectPath: /home/dev/repo}
          b@mk:
          - {scope: local, installPath: /home/dev/.claude/plugins/cache/mk/b/1.0.0, version: 1.0.0, projectPath: /home/dev/repo/pkg}
          g@mk:
          - {scope: user, installPath: /home/dev/.claude/plugins/cache/mk/g/1.0.0, version: 1.0.0}
          h@mk:
          - {scope: managed, installPath: /home/dev/.claude/plugins/cache/mk/h/1.0.0, version: 1.0.0}
          i@mk:
          - {scope: user, installPath: /home/dev/.claude/plugins/cache/mk/i/1.0.0, version: 1.0.0}
          - {scope: project, projectPath: /home/dev/repo/pkg, installPath: /home/dev/.claude/plugins/cache/mk/i/2.0.0}
          j@mk:
          - {scope: project, installPath: /home/dev/.claude/plugins/cache/mk/j/1.0.0, version: 1.0.0, projectPath: /home/dev/repo/other}
    /home/dev/.claude/plugins/cache/mk/a/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/a/1.0.0/.claude-plugin/plugin.json:
      json: {name: a}
    /home/dev/.claude/plugins/cache/mk/b/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/b/1.0.0/.claude-plugin/plugin.json:
      json: {name: b}
    /home/dev/.claude/plugins/cache/mk/c/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/c/1.0.0/.claude-plugin/plugin.json:
      json: {name: c}
    /home/dev/.claude/plugins/cache/mk/e/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/e/1.0.0/.claude-plugin/plugin.json:
      json: {name: e}
    /home/dev/.claude/plugins/cache/mk/h/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/h/1.0.0/.claude-plugin/plugin.json:
      json: {name: h}
    /home/dev/.claude/plugins/cache/mk/i/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/i/1.0.0/.claude-plugin/plugin.json:
      json: {name: i}
    /home/dev/.claude/plugins/cache/mk/j/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/j/1.0.0/.claude-plugin/plugin.json:
      json: {name: j}
    /home/dev/.claude/plugins/cache/mk/d/unknown/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/d/unknown/.claude-plugin/plugin.json:
      json: {name: d}
    /home/dev/.claude/plugins/cache/mk/f/2.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/f/2.0.0/.claude-plugin/plugin.json:
      json: {name: f}
    ~/.claude/plugins/marketplaces/mk/g/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/plugins/marketplaces/mk/g/.claude-plugin/plugin.json:
      json: {name: g}
    /home/dev/.claude/plugins/cache/mk/i/2.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/i/2.0.0/.claude-plugin/plugin.json:
      json: {name: i2}
    /home/dev/.claude/plugins/cache/mk/k/1.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/k/1.0.0/.claude-plugin/plugin.json:
      json: {name: k}
    /home/dev/.claude/plugins/cache/mk/k/2.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /home/dev/.claude/plugins/cache/mk/k/2.0.0/.claude-plugin/plugin.json:
      json: {name: k2}
  cwd: pkg
  launch:
    skills: ['a:s', 'b:s', 'd:s', 'f:s', 'h:s', 'i:s', 'j:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: first-record-format
  note: Version 1 of the install records still works.
  files:
    ~/.claude/plugins/known_marketplaces.json:
      json:
        mk:
          source: {source: github, repo: o/mk}
          installLocation: /home/dev/.claude/plugins/marketplaces/mk
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/plugins/marketplaces/mk/.claude-plugin/marketplace.json:
      json:
        name: mk
        owner: {name: o}
        plugins:
        - {name: a, source: ./a}
        - {name: b, source: ./b}
        - name: c
          source: {source: url, url: 'https://git.test/c.git'}
    ~/.claude/plugins/marketplaces/mk/b/.claude-plugin/plugin.json:
      json: {name: b, version: 3.0.0}
    ~/.claude/plugins/cache/mk/b/3.0.0/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/plugins/cache/mk/a/1/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/plugins/cache/mk/c/1/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/plugins/installed_plugins.json:
      json:
        version: 1
        plugins:
          a@mk: {version: '1', installedAt: '2026-01-01T00:00:00.000Z', installPath: /home/dev/.claude/plugins/cache/mk/a/1}
          c@mk: {version: '1', installedAt: '2026-01-01T00:00:00.000Z', installPath: /home/dev/.claude/plugins/cache/mk/c/1}
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@mk: true, b@mk: true, c@mk: true}
  launch:
    skills: ['a:s', 'b:s', 'c:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
