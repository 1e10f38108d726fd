- name: manifests-as-published
  note: Manifests with the keys and slips of published plugins.
  args: [--plugin-dir, /home/dev/repo/p]
  files:
    p/repo/.claude-plugin/plugin.json:
      json:
        name: repo
        repository: {type: git, url: 'https://x.test/a'}
    p/repo/commands/c.md: '---

      description: x

      ---

      b'
    p/home/.claude-plugin/plugin.json:
      json: {name: home, homepage: not a url, license: null}
    p/home/commands/c.md: '---

      description: x

      ---

      b'
    p/author/.claude-plugin/plugin.json:
      json:
        name: author
        author: {email: a@x.test}
    p/author/commands/c.md: '---

      description: x

      ---

      b'
    p/objs/.claude-plugin/plugin.json:
      json:
        name: objs
        skills:
        - {name: s, path: ./skills/s}
    p/objs/commands/c.md: '---

      description: x

      ---

      b'
    p/glob/.claude-plugin/plugin.json:
      json:
        name: glob
        commands: [./commands/*.md]
        agents: [./agents/*.md]
    p/glob/commands/c.md: '---

      description: x

      ---

      b'
    p/glob/agents/a.md: '---

      description: x

      ---

      b'
    p/skillmd/.claude-plugin/plugin.json:
      json:
        name: skillmd
        skills: [./more/s/SKILL.md]
    p/skillmd/more/s/SKILL.md: '---

      description: x

      ---

      b'
    p/skillmd/commands/c.md: '---

      description: x

      ---

      b'
    p/empty/.claude-plugin/plugin.json:
      json:
        name: empty
        commands: []
        agents: []
        skills: []
        hooks: {}
    p/empty/commands/c.md: '---

      description: x

      ---

      b'
    p/empty/agents/a.md: '---

      description: x

      ---

      b'
    p/empty/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/npm/.claude-plugin/plugin.json:
      json:
        name: npm
        dependencies: {lodash: ^4}
    p/npm/commands/c.md: '---

      description: x

      ---

      b'
    p/scoped/.claude-plugin/plugin.json:
      json: {name: '@acme/scoped'}
    p/scoped/commands/c.md: '---

      description: x

      ---

      b'
    p/caps/.claude-plugin/plugin.json:
      json: {name: My_Caps, displayName: My Caps, $schema: x, category: dev}
    p/caps/commands/c.md: '---

      description: x

      ---

      b'
    p/bom/.claude-plugin/plugin.json: "\uFEFF{\"name\": \"bom\"}"
    p/bom/commands/c.md: '---

      description: x

      ---

      b'
    p/comma/.claude-plugin/plugin.json: '{"name": "comma",}'
    p/comma/commands/c.md: '---

      description: x

      ---

      b'
    p/rootfile/plugin.json:
      json: {name: other}
    p/rootfile/commands/c.md: '---

      description: x

      ---

      b'
    p/styles/.claude-plugin/plugin.json:
      json: {name: styles, outputStyles: styles/}
    p/styles/commands/c.md: '---

      description: x

      ---

      b'
    p/mcp/.claude-plugin/plugin.json:
      json: {name: mcp, mcpServers: .mcp.json}
    p/mcp/commands/c.md: '---

      description: x

      ---

      b'
    p/mcpbad/.claude-plugin/plugin.json:
      json:
        name: mcpbad
        mcpServers:
          db:
            args: []
    p/mcpbad/commands/c.md: '---

      description: x

      ---

      b'
    p/lsp/.claude-plugin/plugin.json:
      json:
        name: lsp
        lspServers:
          go: {command: nothing}
    p/lsp/commands/c.md: '---

      description: x

      ---

      b'
    p/config/.claude-plugin/plugin.json:
      json:
        name: config
        userConfig:
          token: {description: x}
    p/config/commands/c.md: '---

      description: x

      ---

      b'
    p/config2/.claude-plugin/plugin.json:
      json:
        name: config2
        userConfig:
          token: {type: string, title: T, description: x, required: true}
    p/config2/commands/c.md: '---

      description: x

      ---

      b'
    p/desc/.claude-plugin/plugin.json:
      json: {name: desc, description: null}
    p/desc/commands/c.md: '---

      description: x

      ---

      b'
    p/dot/.claude-plugin/plugin.json:
      json: {name: dot, skills: ., commands: ./}
    p/dot/s/SKILL.md: '---

      description: x

      ---

      b'
    p/dot/c.md: '---

      description: x

      ---

      b'
    p/deep/.claude-plugin/plugin.json:
      json: {name: deep}
    p/deep/skills/team/s/SKILL.md: '---

      description: x

      ---

      b'
    p/deep/skills/flat.md: '---

      description: x

      ---

      b'
    p/deep/agents/README.md: b
  launch:
    skills: ['My_Caps:c', 'author:c', 'bom:c', 'config2:c', 'desc:c', 'dot:c', 'dot:s', 'empty:s', 'home:c', 'repo:c', 'skillmd:c']
    agents: ['deep:README']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: manifest-servers-and-options
  note: The shapes that userConfig and inline servers must have.
  args: [--plugin-dir, /home/dev/repo/p]
  files:
    p/uc-no-type/.claude-plugin/plugin.json:
      json:
        name: uc-no-type
        userConfig:
          t: {title: T, description: x}
    p/uc-no-type/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-no-title/.claude-plugin/plugin.json:
      json:
        name: uc-no-title
        userConfig:
          t: {type: string, description: x}
    p/uc-no-title/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-no-description/.claude-plugin/plugin.json:
      json:
        name: uc-no-description
        userConfig:
          t: {type: string, title: T}
    p/uc-no-description/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-extra/.claude-plugin/plugin.json:
      json:
        name: uc-extra
        userConfig:
          t: {type: string, title: T, description: x, foo: 1}
    p/uc-extra/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-key/.claude-plugin/plugin.json:
      json:
        name: uc-key
        userConfig:
          my-key: {type: string, title: T, description: x}
    p/uc-key/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-key2/.claude-plugin/plugin.json:
      json:
        name: uc-key2
        userConfig:
          1a: {type: string, title: T, description: x}
    p/uc-key2/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-str/.claude-plugin/plugin.json:
      json:
        name: uc-str
        userConfig: {t: x}
    p/uc-str/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-empty/.claude-plugin/plugin.json:
      json:
        name: uc-empty
        userConfig: {}
    p/uc-empty/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-number/.claude-plugin/plugin.json:
      json:
        name: uc-number
        userConfig:
          t: {type: number, title: T, description: x}
    p/uc-number/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-boolean/.claude-plugin/plugin.json:
      json:
        name: uc-boolean
        userConfig:
          t: {type: boolean, title: T, description: x}
    p/uc-boolean/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-directory/.claude-plugin/plugin.json:
      json:
        name: uc-directory
        userConfig:
          t: {type: directory, title: T, description: x}
    p/uc-directory/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-file/.claude-plugin/plugin.json:
      json:
        name: uc-file
        userConfig:
          t: {type: file, title: T, description: x}
    p/uc-file/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-integer/.claude-plugin/plugin.json:
      json:
        name: uc-integer
        userConfig:
          t: {type: integer, title: T, description: x}
    p/uc-integer/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-select/.claude-plugin/plugin.json:
      json:
        name: uc-select
        userConfig:
          t: {type: select, title: T, description: x}
    p/uc-select/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-password/.claude-plugin/plugin.json:
      json:
        name: uc-password
        userConfig:
          t: {type: password, title: T, description: x}
    p/uc-password/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-opt/.claude-plugin/plugin.json:
      json:
        name: uc-opt
        userConfig:
          t: {type: string, title: T, description: x, sensitive: true, default: a, required: false, multiple: false}
    p/uc-opt/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-options/.claude-plugin/plugin.json:
      json:
        name: uc-options
        userConfig:
          t:
            type: string
            title: T
            description: x
            options: [a]
            default: a
    p/uc-options/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-enum/.claude-plugin/plugin.json:
      json:
        name: uc-enum
        userConfig:
          t:
            type: string
            title: T
            description: x
            enum: [a]
    p/uc-enum/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-cmd/.claude-plugin/plugin.json:
      json:
        name: mcp-cmd
        mcpServers:
          db: {command: 'true'}
    p/mcp-cmd/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-url/.claude-plugin/plugin.json:
      json:
        name: mcp-url
        mcpServers:
          db: {url: 'http://x.test'}
    p/mcp-url/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-http/.claude-plugin/plugin.json:
      json:
        name: mcp-http
        mcpServers:
          db: {type: http, url: 'http://x.test'}
    p/mcp-http/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-sse/.claude-plugin/plugin.json:
      json:
        name: mcp-sse
        mcpServers:
          db: {type: sse, url: 'http://x.test'}
    p/mcp-sse/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-shttp/.claude-plugin/plugin.json:
      json:
        name: mcp-shttp
        mcpServers:
          db: {type: streamable-http, url: 'http://x.test'}
    p/mcp-shttp/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-ws/.claude-plugin/plugin.json:
      json:
        name: mcp-ws
        mcpServers:
          db: {type: ws, url: 'ws://x.test'}
    p/mcp-ws/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-nourl/.claude-plugin/plugin.json:
      json:
        name: mcp-nourl
        mcpServers:
          db: {type: http}
    p/mcp-nourl/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-bad/.claude-plugin/plugin.json:
      json:
        name: mcp-bad
        mcpServers:
          db: {type: local, command: 'true'}
    p/mcp-bad/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-argstr/.claude-plugin/plugin.json:
      json:
        name: mcp-argstr
        mcpServers:
          db: {command: 'true', args: a}
    p/mcp-argstr/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-cmdlist/.claude-plugin/plugin.json:
      json:
        name: mcp-cmdlist
        mcpServers:
          db:
            command: ['true']
    p/mcp-cmdlist/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-envnum/.claude-plugin/plugin.json:
      json:
        name: mcp-envnum
        mcpServers:
          db:
            command: 'true'
            env: {A: 1}
    p/mcp-envnum/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-extra/.claude-plugin/plugin.json:
      json:
        name: mcp-extra
        mcpServers:
          db: {command: 'true', foo: 1}
    p/mcp-extra/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-str/.claude-plugin/plugin.json:
      json:
        name: mcp-str
        mcpServers: {db: x}
    p/mcp-str/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-stdio/.claude-plugin/plugin.json:
      json:
        name: mcp-stdio
        mcpServers:
          db: {type: stdio, command: 'true'}
    p/mcp-stdio/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-wrapped/.claude-plugin/plugin.json:
      json:
        name: mcp-wrapped
        mcpServers:
          mcpServers:
            db: {command: 'true'}
    p/mcp-wrapped/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-dir/.claude-plugin/plugin.json:
      json: {name: mcp-dir, mcpServers: ./servers}
    p/mcp-dir/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-bundle/.claude-plugin/plugin.json:
      json: {name: mcp-bundle, mcpServers: ./a.mcpb}
    p/mcp-bundle/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/lsp-ok/.claude-plugin/plugin.json:
      json:
        name: lsp-ok
        lspServers:
          go:
            command: 'true'
            extensionToLanguage: {.go: go}
    p/lsp-ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/lsp-nocmd/.claude-plugin/plugin.json:
      json:
        name: lsp-nocmd
        lspServers:
          go:
            extensionToLanguage: {.go: go}
    p/lsp-nocmd/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/lsp-space/.claude-plugin/plugin.json:
      json:
        name: lsp-space
        lspServers:
          go:
            command: true x
            extensionToLanguage: {.go: go}
    p/lsp-space/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/de-str/.claude-plugin/plugin.json:
      json: {name: de-str, defaultEnabled: 'yes'}
    p/de-str/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/settings-str/.claude-plugin/plugin.json:
      json: {name: settings-str, settings: x}
    p/settings-str/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/channels/.claude-plugin/plugin.json:
      json: {name: channels, channels: x}
    p/channels/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/themes/.claude-plugin/plugin.json:
      json: {name: themes, themes: x}
    p/themes/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/monitors/.claude-plugin/plugin.json:
      json: {name: monitors, monitors: x}
    p/monitors/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/display/.claude-plugin/plugin.json:
      json: {name: display, displayName: 3}
    p/display/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/version-v/.claude-plugin/plugin.json:
      json: {name: version-v, version: v1}
    p/version-v/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/version-null/.claude-plugin/plugin.json:
      json: {name: version-null, version: null}
    p/version-null/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/hooks-null/.claude-plugin/plugin.json:
      json: {name: hooks-null, hooks: null}
    p/hooks-null/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/cmd-objs/.claude-plugin/plugin.json:
      json:
        name: cmd-objs
        commands:
        - {name: c, path: ./commands/c.md}
    p/cmd-objs/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/cmd-map/.claude-plugin/plugin.json:
      json:
        name: cmd-map
        commands: {c: ./commands/c.md}
    p/cmd-map/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/hooks-wrapped/.claude-plugin/plugin.json:
      json:
        name: hooks-wrapped
        hooks:
          hooks:
            Stop: []
    p/hooks-wrapped/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-minmax/.claude-plugin/plugin.json:
      json:
        name: uc-minmax
        userConfig:
          t: {type: number, title: T, description: x, min: 1, max: 3}
    p/uc-minmax/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/uc-reqstr/.claude-plugin/plugin.json:
      json:
        name: uc-reqstr
        userConfig:
          t: {type: string, title: T, description: x, required: 'yes'}
    p/uc-reqstr/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-dxt/.claude-plugin/plugin.json:
      json: {name: mcp-dxt, mcpServers: ./a.dxt}
    p/mcp-dxt/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-https/.claude-plugin/plugin.json:
      json: {name: mcp-https, mcpServers: 'https://x.test/a'}
    p/mcp-https/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-hdr/.claude-plugin/plugin.json:
      json:
        name: mcp-hdr
        mcpServers:
          a:
            type: http
            url: http://x.test
            headers: {a: 1}
    p/mcp-hdr/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-both/.claude-plugin/plugin.json:
      json:
        name: mcp-both
        mcpServers:
          a: {type: http, url: 'http://x.test', command: 'true'}
    p/mcp-both/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-urlcmd/.claude-plugin/plugin.json:
      json:
        name: mcp-urlcmd
        mcpServers:
          a: {url: 'http://x.test', command: 'true'}
    p/mcp-urlcmd/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/mcp-sdk/.claude-plugin/plugin.json:
      json:
        name: mcp-sdk
        mcpServers:
          a: {type: sdk, name: a}
    p/mcp-sdk/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/themes-ok/.claude-plugin/plugin.json:
      json: {name: themes-ok, themes: ./themes}
    p/themes-ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/monitors-ok/.claude-plugin/plugin.json:
      json: {name: monitors-ok, monitors: ./m.json}
    p/monitors-ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/monitors-dir/.claude-plugin/plugin.json:
      json: {name: monitors-dir, monitors: ./m}
    p/monitors-dir/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/monitors-none/.claude-plugin/plugin.json:
      json:
        name: monitors-none
        monitors: []
    p/monitors-none/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/channels-ok/.claude-plugin/plugin.json:
      json:
        name: channels-ok
        channels: []
    p/channels-ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/settings-ok/.claude-plugin/plugin.json:
      json:
        name: settings-ok
        settings: {}
    p/settings-ok/skills/s/SKILL.md: '---

      description: x

      ---

      b'
    p/cmd-empty/.claude-plugin/plugin.json:
      json:
        name: cmd-empty
        commands:
          c: {description: x}
    p/cmd-empty/skills/s/SKILL.md: '---

      description: x

      ---

      b'
  launch:
    skills: ['channels-ok:s', 'display:s', 'hooks-wrapped:s', 'lsp-ok:s', 'mcp-both:s', 'mcp-bundle:s', 'mcp-cmd:s', 'mcp-dxt:s', 'mcp-extra:s',
      'mcp-http:s', 'mcp-sdk:s', 'mcp-shttp:s', 'mcp-sse:s', 'mcp-stdio:s', 'mcp-urlcmd:s', 'mcp-ws:s', 'monitors-none:s', 'monitors-ok:s', 'settings-ok:s',
      'themes-ok:s', 'uc-boolean:s', 'uc-directory:s', 'uc-empty:s', 'uc-file:s', 'uc-minmax:s', 'uc-number:s', 'uc-opt:s', 'uc-options:s', 'version-v:s']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
