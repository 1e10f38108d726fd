- name: manifest-values
  note: Which wrong values in a manifest drop the plugin.
  files:
    all/desc-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/desc-num/.claude-plugin/plugin.json:
      json: {name: desc-num, description: 3}
    all/desc-null/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/desc-null/.claude-plugin/plugin.json:
      json: {name: desc-null, description: null}
    all/author-str/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/author-str/.claude-plugin/plugin.json:
      json: {name: author-str, author: x}
    all/author-noname/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/author-noname/.claude-plugin/plugin.json:
      json:
        name: author-noname
        author: {email: x}
    all/author-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/author-num/.claude-plugin/plugin.json:
      json: {name: author-num, author: 3}
    all/home-bad/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/home-bad/.claude-plugin/plugin.json:
      json: {name: home-bad, homepage: not url}
    all/repo-obj/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/repo-obj/.claude-plugin/plugin.json:
      json:
        name: repo-obj
        repository: {url: x}
    all/lic-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/lic-num/.claude-plugin/plugin.json:
      json: {name: lic-num, license: 3}
    all/kw-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/kw-num/.claude-plugin/plugin.json:
      json:
        name: kw-num
        keywords: [1]
    all/ver-null/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/ver-null/.claude-plugin/plugin.json:
      json: {name: ver-null, version: null}
    all/ver-odd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/ver-odd/.claude-plugin/plugin.json:
      json: {name: ver-odd, version: x}
    all/sk-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-num/.claude-plugin/plugin.json:
      json: {name: sk-num, skills: 3}
    all/sk-empty/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-empty/.claude-plugin/plugin.json:
      json:
        name: sk-empty
        skills: []
    all/sk-dot/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-dot/.claude-plugin/plugin.json:
      json: {name: sk-dot, skills: .}
    all/sk-dotslash/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-dotslash/.claude-plugin/plugin.json:
      json: {name: sk-dotslash, skills: ./}
    all/sk-obj/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-obj/.claude-plugin/plugin.json:
      json:
        name: sk-obj
        skills:
        - {name: a}
    all/sk-null/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-null/.claude-plugin/plugin.json:
      json: {name: sk-null, skills: null}
    all/sk-default/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-default/.claude-plugin/plugin.json:
      json: {name: sk-default, skills: ./skills/}
    all/sk-one/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-one/.claude-plugin/plugin.json:
      json:
        name: sk-one
        skills: [./skills/s]
    all/sk-file/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-file/.claude-plugin/plugin.json:
      json:
        name: sk-file
        skills: [./skills/s/SKILL.md]
    all/sk-up/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-up/.claude-plugin/plugin.json:
      json: {name: sk-up, skills: ../x}
    all/sk-esc/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-esc/.claude-plugin/plugin.json:
      json: {name: sk-esc, skills: ./../x}
    all/sk-var/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/sk-var/.claude-plugin/plugin.json:
      json: {name: sk-var, skills: '${CLAUDE_PLUGIN_ROOT}/skills'}
    all/ag-empty/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/ag-empty/.claude-plugin/plugin.json:
      json:
        name: ag-empty
        agents: []
    all/ag-missing/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/ag-missing/.claude-plugin/plugin.json:
      json: {name: ag-missing, agents: ./no.md}
    all/ag-dir/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/ag-dir/.claude-plugin/plugin.json:
      json:
        name: ag-dir
        agents: [./agents/]
    all/hk-notjson/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-notjson/.claude-plugin/plugin.json:
      json: {name: hk-notjson, hooks: ./hooks}
    all/hk-bare/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-bare/.claude-plugin/plugin.json:
      json: {name: hk-bare, hooks: hooks/h.json}
    all/hk-missing/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-missing/.claude-plugin/plugin.json:
      json: {name: hk-missing, hooks: ./no.json}
    all/hk-wrapped/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-wrapped/.claude-plugin/plugin.json:
      json:
        name: hk-wrapped
        hooks:
          hooks:
            SessionStart:
            - hooks:
              - {type: command, command: mark wrapped}
    all/hk-list/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-list/.claude-plugin/plugin.json:
      json:
        name: hk-list
        hooks:
        - SessionStart:
          - hooks:
            - {type: command, command: mark list}
    all/hk-badpre/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-badpre/.claude-plugin/plugin.json:
      json:
        name: hk-badpre
        hooks:
          PreToolUse:
          - {type: command, command: x}
    all/hk-badpost/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-badpost/.claude-plugin/plugin.json:
      json:
        name: hk-badpost
        hooks:
          PostToolUse:
          - {type: command, command: x}
    all/hk-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/hk-num/.claude-plugin/plugin.json:
      json: {name: hk-num, hooks: 3}
    all/mcp-bare/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/mcp-bare/.claude-plugin/plugin.json:
      json: {name: mcp-bare, mcpServers: .mcp.json}
    all/mcp-ok/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/mcp-ok/.claude-plugin/plugin.json:
      json: {name: mcp-ok, mcpServers: ./.mcp.json}
    all/os-bare/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/os-bare/.claude-plugin/plugin.json:
      json: {name: os-bare, outputStyles: styles}
    all/lsp-bare/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/lsp-bare/.claude-plugin/plugin.json:
      json: {name: lsp-bare, lspServers: lsp.json}
    all/off/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/off/.claude-plugin/plugin.json:
      json: {name: 'off', defaultEnabled: false}
    all/dep-missing/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-missing/.claude-plugin/plugin.json:
      json:
        name: dep-missing
        dependencies: [nope]
    all/dep-ok/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-ok/.claude-plugin/plugin.json:
      json:
        name: dep-ok
        dependencies: [author-str]
    all/dep-obj/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-obj/.claude-plugin/plugin.json:
      json:
        name: dep-obj
        dependencies:
        - {name: author-str, version: ^1}
    all/dep-chain/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-chain/.claude-plugin/plugin.json:
      json:
        name: dep-chain
        dependencies: [dep-missing]
    all/dep-str/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-str/.claude-plugin/plugin.json:
      json: {name: dep-str, dependencies: author-str}
    all/dep-map/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dep-map/.claude-plugin/plugin.json:
      json:
        name: dep-map
        dependencies: {a: '1'}
    all/Upper_x.y/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/Upper_x.y/.claude-plugin/plugin.json:
      json: {name: Upper_x.y}
    all/co:lon/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/co:lon/.claude-plugin/plugin.json:
      json: {name: 'co:lon'}
    all/at@x/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/at@x/.claude-plugin/plugin.json:
      json: {name: at@x}
    all/dn-num/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/dn-num/.claude-plugin/plugin.json:
      json: {name: dn-num, displayName: 3}
    all/cat/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/cat/.claude-plugin/plugin.json:
      json: {name: cat, category: 3}
    all/uc-bad/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/uc-bad/.claude-plugin/plugin.json:
      json: {name: uc-bad, userConfig: 3}
    all/bom/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/bom/.claude-plugin/plugin.json: "\uFEFF{\"name\":\"bom\"}"
    all/arr/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/arr/.claude-plugin/plugin.json: '[]'
    all/blank/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/blank/.claude-plugin/plugin.json: ''
    all/noname/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/noname/.claude-plugin/plugin.json: '{}'
    all/emptyname/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/emptyname/.claude-plugin/plugin.json: '{"name":""}'
    all/bare/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/.hid/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/.hid/.claude-plugin/plugin.json:
      json: {name: hid}
    all/x/deep/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    all/x/deep/.claude-plugin/plugin.json:
      json: {name: deep}
  args: [--plugin-dir, all]
  launch:
    skills: ['Upper_x.y:s', 'ag-empty:s', 'ag-missing:s', 'author-noname:s', 'author-num:s', 'author-str:s', 'bom:s', 'cat:s', 'dep-obj:s', 'dep-ok:s',
      'desc-null:s', 'desc-num:s', 'dn-num:s', 'hk-badpost:s', 'hk-list:s', 'hk-missing:s', 'hk-wrapped:s', 'home-bad:s', 'kw-num:s', 'lic-num:s',
      'mcp-ok:s', 'repo-obj:s', 'sk-default:s', 'sk-dot:s', 'sk-dotslash:s', 'sk-empty:s', 'sk-esc:s', 'sk-file:s', 'sk-one:s', 'ver-odd:s']
    hooks: [mark list]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: part-names-and-places
  note: Skill names are cleaned, commands may be written in the manifest, and a folder of plugins needs manifests.
  files:
    a/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/.claude-plugin/plugin.json:
      json:
        name: a
        commands: [./x/one.md, ./y]
        skills: [./solo, ./many]
    a/x/one.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/y/s/t.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/y/k/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/y/k/other.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/y/k/z/deep.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/solo/SKILL.md: '---

      description: Does a thing.

      name: named

      ---

      Body.

      '
    a/many/q/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    a/many/s/SKILL.md: '---

      description: Second.

      ---

      Body.

      '
    a/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    b/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    b/.claude-plugin/plugin.json:
      json:
        name: b
        commands:
          about: {source: ./r.md, description: Over.}
          inl:
            content: Hi
            description: Inline.
            allowedTools: [Bash]
          nod: {content: Hi}
    b/r.md: R
    b/commands/c.md: '---

      description: Does a thing.

      ---

      Body.

      '
    c/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    c/.claude-plugin/plugin.json:
      json:
        name: c
        commands: []
        agents: []
    c/commands/c.md: '---

      description: Does a thing.

      ---

      Body.

      '
    c/agents/a.md: '---

      name: a

      description: Helps.

      ---

      P'
    c/skills/SKILL.md: '---

      description: Top.

      ---

      Body.

      '
    d/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/.claude-plugin/plugin.json:
      json: {name: d, commands: ./gone, agents: ./gone.md}
    d/commands/c.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/agents/a.md: '---

      name: a

      description: Helps.

      ---

      P'
    d/skills/low/skill.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/skills/synced/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/skills/sp ace.x/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/skills/.h/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    d/skills/l: {link: s}
    d/skills/out: {link: ../../o}
    o/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    e/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    e/commands/s.md: '---

      description: Cmd.

      ---

      Body.

      '
    e/commands/U.MD: '---

      description: Does a thing.

      ---

      Body.

      '
    e/commands/l.md: {link: ../../o/SKILL.md}
    e/commands/l2.md: {link: ../t.md}
    e/t.md: '---

      description: Does a thing.

      ---

      Body.

      '
    e/plugin.json:
      json: {name: rootman}
    f/SKILL.md: '---

      description: Does a thing.

      name: My Root

      ---

      Body.

      '
    f/.claude-plugin/plugin.json:
      json: {name: ff}
    g/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    g/.claude-plugin/plugin.json:
      json: {name: gg, skills: ./}
    g/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    h/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    h/.claude-plugin/plugin.json:
      json: {name: hh, skills: ./x}
    h/x/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    i/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    i/.claude-plugin/plugin.json:
      json: {name: same}
    j/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    j/.claude-plugin/plugin.json:
      json: {name: same}
    j/skills/t/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    k/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    k/.claude-plugin/plugin.json:
      json: {name: k}
    .claude/settings.json:
      json:
        enabledPlugins: {k@inline: false}
    m/.claude-plugin/marketplace.json:
      json:
        name: m
        owner: {name: o}
        plugins:
        - {name: mp, source: ./plugins/mp}
    m/plugins/mp/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    m/plugins/mp/.claude-plugin/plugin.json:
      json: {name: mp}
    n/n1/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    n/n1/.claude-plugin/plugin.json:
      json: {name: n1}
    n/skills/own/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    q/q1/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    r/r1/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    r/r1/.claude-plugin/plugin.json:
      json: {name: r1}
    r/.claude-plugin/marketplace.json:
      json:
        name: r
        owner: {name: o}
        plugins:
        - {name: r1, source: ./r1}
  args: [--plugin-dir, a, --plugin-dir, b, --plugin-dir, c, --plugin-dir, d, --plugin-dir, e, --plugin-dir, f, --plugin-dir, g, --plugin-dir,
    h, --plugin-dir, i, --plugin-dir, j, --plugin-dir, k, --plugin-dir, m, --plugin-dir, n, --plugin-dir, q, --plugin-dir, r, --plugin-dir, gone]
  launch:
    skills: ['a:k', 'a:named', 'a:one', 'a:q', 'a:s', 'a:s:t', 'b:about', 'b:inl', 'b:s', 'c:skills', 'd:-h', 'd:out', 'd:s', 'd:sp-ace-x', 'd:synced',
      'e:U.MD', 'e:s', 'ff:My-Root', 'gg:g', 'gg:s', 'hh:s', 'n:own', 'r1:s', 'same:s', 'same:t']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: b:inl
    saw: {decision: ask}
  - skill: b:nod
    saw: {decision: allow}
  - skill: s
    saw: {decision: error}
  - skill: one
    saw: {decision: error}
  - prompt: /one
    saw: {}

- name: links-and-hook-files
  note: Links among commands and agents are skipped, and a gate outside the hooks wrapper drops the plugin.
  files:
    kit/skills/a: {link: z}
    kit/skills/z/SKILL.md: '---

      description: z

      ---

      BODYz

      '
    kit/skills/l: {link: ../../.claude/skills/p}
    .claude/skills/p/SKILL.md: '---

      description: p

      ---

      BODYp

      '
    kit/commands: {link: ../cmds}
    cmds/c.md: '---

      description: c

      ---

      BODYc

      '
    kit/agents/l.md: {link: ../../ag.md}
    kit/agents/U.MD: x
    ag.md: x
    bit/commands/d: {link: ../more}
    bit/more/c.md: '---

      description: c

      ---

      BODYc

      '
    bit/skills/SKILL.md: '---

      description: top

      name: nm

      ---

      BODYtop

      '
    bit/hooks/hooks.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark bit}
        description: x
    bit/.claude-plugin/plugin.json:
      json: {name: bit, hooks: ./hooks/hooks.json}
    cit/commands/SKILL.md: '---

      description: cs

      ---

      BODYcs

      '
    cit/commands/o.md: '---

      description: o

      ---

      BODYo

      '
    cit/commands/x/y.md: '---

      description: y

      ---

      BODYy

      '
    cit/skills/x.md: '---

      description: flat

      ---

      BODYflat

      '
    cit/SKILL.md: '---

      description: root

      ---

      BODYroot

      '
    cit/hooks/hooks.json: '{"hooks":{"PreToolUse":[{"type":"command"}]},}'
    dit/skills/s/SKILL.md: '---

      description: s

      ---

      BODYs

      '
    dit/hooks/hooks.json:
      json:
        PreToolUse:
        - hooks:
          - {type: command, command: x}
    eit/skills/s/SKILL.md: '---

      description: s

      ---

      BODYs

      '
    eit/h.json:
      json:
        SessionStart:
        - hooks:
          - {type: command, command: mark unwrapped}
    eit/.claude-plugin/plugin.json:
      json: {name: eit, hooks: ./h.json}
    dir/README.md: x
    dir/a/.claude-plugin/plugin.json:
      json: {name: da}
    dir/a/skills/s/SKILL.md: '---

      description: s

      ---

      BODYs

      '
    dir/.claude-plugin/plugin.json:
      json: {name: dir}
    d2/hooks/x: x
    d2/a/.claude-plugin/plugin.json:
      json: {name: d2a}
    d2/a/skills/s/SKILL.md: '---

      description: s

      ---

      BODYs

      '
    d3/agents/x.md: x
    d3/a/.claude-plugin/plugin.json:
      json: {name: d3a}
    d3/a/skills/s/SKILL.md: '---

      description: s

      ---

      BODYs

      '
    .claude/skills/sd/SKILL.md: '---

      description: sd

      ---

      BODYsd

      '
    .claude/skills/sd/.claude-plugin/plugin.json:
      json: {name: other, skills: ./}
    .claude/skills/sd/commands/c.md: '---

      description: c

      ---

      BODYc

      '
    .claude/skills/sd2/SKILL.md: '---

      description: sd2

      ---

      BODYsd2

      '
    .claude/skills/sd2/.claude-plugin/plugin.json:
      json: {name: sd2}
  args: [--plugin-dir, kit, --plugin-dir, bit, --plugin-dir, cit, --plugin-dir, dit, --plugin-dir, eit, --plugin-dir, dir, --plugin-dir, d2, --plugin-dir,
    d3]
  launch:
    skills: ['bit:nm', 'cit:commands', 'eit:s', 'kit:c', 'kit:l', 'kit:z', 'other:c', p, sd, sd2]
    agents: ['d3:x', 'kit:U.MD']
    hooks: [mark bit]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: plugin-skills-by-bare-name
  note: A plugin's skill answers to a bare name only through its name key.
  files: {kit/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      BODYs

      ', kit/commands/c.md: '---

      description: Does a thing.

      ---

      BODYc

      ', kit/commands/g/d.md: '---

      description: Does a thing.

      ---

      BODYd

      ', kit/skills/n/SKILL.md: '---

      description: Does a thing.

      name: n

      ---

      BODYn

      ', kit/skills/x/SKILL.md: '---

      description: Does a thing.

      name: own

      ---

      BODYx

      ', .claude/skills/own/SKILL.md: '---

      description: Does a thing.

      ---

      BODYown

      ', kit/skills/dm/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      ---

      BODYdm

      ', '.claude/skills/kit:c/SKILL.md': '---

      description: Does a thing.

      ---

      BODYpc

      ', kit/skills/i/SKILL.md: '---

      description: Does a thing.

      name: init

      ---

      BODYi

      '}
  args: [--plugin-dir, kit]
  launch:
    skills: ['kit:c', 'kit:g:d', 'kit:i', 'kit:n', 'kit:s', 'kit:x', own]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: n
    saw: {decision: allow}
  - skill: own
    saw: {decision: allow}
  - skill: kit:c
    saw: {decision: allow}
  - prompt: /s
    saw: {}
  - prompt: /c
    saw: {}
  - prompt: /d
    saw: {}
  - prompt: /g:d
    saw: {}
  - prompt: /n
    saw: {}
  - prompt: /kit:s
    saw: {}
  - prompt: /dm
    saw: {}

- name: skills-directory-plugins-need-the-launch-directory
  note: Only the user's and the launch folder's skills folder hold plugins, and the user's wins.
  files:
    .claude/skills/sd/.claude-plugin/plugin.json:
      json: {name: sd}
    .claude/skills/sd/commands/c.md: '---

      description: c

      ---

      BODYc

      '
    pkg/.claude/skills/se/.claude-plugin/plugin.json:
      json: {name: se}
    pkg/.claude/skills/se/commands/c.md: '---

      description: c

      ---

      BODYc

      '
    ~/.claude/skills/u/.claude-plugin/plugin.json:
      json: {name: se}
    ~/.claude/skills/u/commands/u.md: '---

      description: c

      ---

      BODYc

      '
    /etc/claude-code/.claude/skills/m/.claude-plugin/plugin.json:
      json: {name: m}
    /etc/claude-code/.claude/skills/m/commands/u.md: '---

      description: c

      ---

      BODYc

      '
  cwd: pkg
  launch:
    skills: ['se:u']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
