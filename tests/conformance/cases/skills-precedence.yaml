- name: conditional-duplicates-keep-the-lower-precedence
  note: Of two skills with paths and one name, only the lower-ranking one can wake.
  files: {~/.claude/skills/e/SKILL.md: '---

      description: ue

      paths: z/**

      ---

      BODYue

      ', .claude/skills/e/SKILL.md: '---

      description: pe

      paths: w/**

      ---

      BODYpe

      ', ~/.claude/skills/s/SKILL.md: '---

      description: us

      paths: z/**

      ---

      BODYus

      ', .claude/skills/s/SKILL.md: '---

      description: ps

      paths: z/**

      ---

      BODYps

      ', w/f: x, z/f: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: z/f
    saw:
      decision: allow
      skills: [s]
  - skill: e
    saw: {decision: error}
  - skill: s
    saw: {decision: allow}
  - read: w/f
    saw:
      decision: allow
      skills: [e]
  - skill: e
    saw: {decision: allow}

- name: late-skills-displace-nothing
  note: A woken skill whose name is taken is dropped, unless an added folder can prefix it.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    .claude/skills/a/SKILL.md: '---

      description: root

      paths: z/**

      ---

      BODYroot

      '
    .claude/skills/b/SKILL.md: '---

      description: rootb

      paths: z/**

      ---

      BODYrootb

      '
    pkg/.claude/skills/b/SKILL.md: '---

      description: pkgb

      paths: z/**

      ---

      BODYpkgb

      '
    .claude/skills/c/SKILL.md: '---

      description: rc

      ---

      BODYrc

      '
    pkg/.claude/skills/c/SKILL.md: '---

      description: pc

      ---

      BODYpc

      '
    ~/lib/.claude/skills/d/SKILL.md: '---

      description: ld

      paths: z/**

      ---

      BODYld

      '
    .claude/skills/d/SKILL.md: '---

      description: rd

      ---

      BODYrd

      '
    .claude/skills/init/SKILL.md: '---

      description: init

      paths: z/**

      ---

      BODYinit

      '
    ~/.claude/skills/g/SKILL.md: '---

      description: ug

      disable-model-invocation: true

      ---

      BODYug

      '
    .claude/skills/g/SKILL.md: '---

      description: pg

      paths: z/**

      ---

      BODYpg

      '
    .claude/skills/h/SKILL.md: '---

      description: h

      disable-model-invocation: true

      ---

      BODYh

      '
    ~/lib/.claude/skills/h/SKILL.md: '---

      description: lh

      ---

      BODYlh

      '
    ~/lib/.claude/skills/u/SKILL.md: '---

      description: lu

      ---

      BODYlu

      '
    ~/.claude/skills/u/SKILL.md: '---

      description: uu

      ---

      BODYuu

      '
    pkg/z/f: x
  cwd: pkg
  args: [--add-dir, /home/dev/lib]
  launch:
    skills: [c, d, 'lib:h', 'lib:u', u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: pkg/z/f
    saw:
      decision: allow
      skills: [a, b, 'lib:d']
  - skill: b
    saw: {decision: allow}
  - skill: g
    saw: {decision: error}

- name: hidden-copies-and-late-duplicates
  note: A hidden copy hides no other, yet its name makes a nested namesake take a prefix.
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: sleep 0.7}
    ~/.claude/skills/a/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      ---

      BODYua

      '
    .claude/skills/a/SKILL.md: '---

      description: Does a thing.

      ---

      BODYpa

      '
    ~/.claude/skills/b/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYub

      '
    .claude/skills/b/SKILL.md: '---

      description: Does a thing.

      ---

      BODYpb

      '
    ~/.claude/skills/c/SKILL.md: '---

      description: Does a thing.

      ---

      BODYuc

      '
    .claude/skills/c/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYpc

      '
    .claude/skills/d/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYsd

      '
    .claude/commands/d.md: '---

      description: Does a thing.

      ---

      BODYcd

      '
    ~/.claude/skills/e/SKILL.md: '---

      description: Does a thing.

      paths: z/**

      ---

      BODYue

      '
    .claude/skills/e/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYpe

      '
    ~/.claude/skills/f/SKILL.md: '---

      description: Does a thing.

      user-invocable: false

      ---

      BODYuf

      '
    .claude/skills/f/SKILL.md: '---

      description: Does a thing.

      ---

      BODYpf

      '
    .claude/skills/g/SKILL.md: '---

      description: Does a thing.

      disable-model-invocation: true

      ---

      BODYpg

      '
    w/.claude/skills/g/SKILL.md: '---

      description: Does a thing.

      ---

      BODYng

      '
    .claude/skills/h/SKILL.md: '---

      description: Does a thing.

      paths: z/**

      ---

      BODYph

      '
    w/.claude/skills/h/SKILL.md: '---

      description: Does a thing.

      ---

      BODYnh

      '
    w/f: x
    z/f: x
    ~/lib/.claude/skills/i/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYli

      '
    ~/lib/.claude/skills/j/SKILL.md: '---

      description: Does a thing.

      ---

      BODYlj

      '
    .claude/commands/j.md: '---

      description: Does a thing.

      ---

      BODYcj

      '
    ~/lib/.claude/skills/k/SKILL.md: '---

      description: Does a thing.

      ---

      BODYlk

      '
    ~/lib2/.claude/skills/k/SKILL.md: '---

      description: Does a thing.

      ---

      BODYl2k

      '
    .claude/skills/al/SKILL.md: '---

      description: Does a thing.

      name: nn

      ---

      BODYal

      '
    w/.claude/skills/nn/SKILL.md: '---

      description: Does a thing.

      ---

      BODYnn

      '
    w/.claude/skills/lnk: {link: ../../../.claude/skills/al}
    .claude/skills/o/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      disable-model-invocation: true

      ---

      BODYo

      '
    .claude/skills/m/SKILL.md: '---

      description: Does a thing.

      paths: w/**

      ---

      BODYm

      '
    ~/lib/.claude/skills/m/SKILL.md: '---

      description: Does a thing.

      ---

      BODYlm

      '
  args: [--add-dir, /home/dev/lib, --add-dir, /home/dev/lib2]
  launch:
    skills: [a, al, b, c, d, f, j, k, 'lib2:k', m]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: a
    saw: {decision: allow}
  - prompt: /a
    saw: {}
  - skill: b
    saw: {decision: allow}
  - prompt: /f
    saw: {}
  - prompt: ok
    saw: {}
  - skill: j
    saw: {decision: allow}
  - read: w/f
    saw:
      decision: allow
      skills: [e, h, i, lnk, nn, 'w:g']
  - skill: b
    saw: {decision: allow}
  - skill: c
    saw: {decision: allow}
  - skill: d
    saw: {decision: allow}
  - skill: e
    saw: {decision: allow}
  - skill: g
    saw: {decision: error}
  - skill: h
    saw: {decision: allow}
  - prompt: /o
    saw: {}
  - prompt: ok
    saw: {}
  - read: z/f
    saw:
      decision: allow
      skills: [h, 'w:h']
  - skill: e
    saw: {decision: allow}
  - skill: h
    saw: {decision: allow}
  - prompt: /nn
    saw: {}
  - prompt: hi /al x
    saw: {}
  - prompt: ' /al'
    saw: {}
  - prompt: /AL
    saw: {}
  - prompt: /a /al
    saw: {}

- name: commands-precedence-links-and-skipped-directories
  note: One file loads once, a skill file hides only its neighbours, and node_modules is skipped.
  files:
    .claude/commands/x.md: '---

      description: Does a thing.

      ---

      BODYp

      '
    ~/.claude/commands/x.md: '---

      description: Does a thing.

      ---

      BODYu

      '
    .claude/commands/y.md: '---

      description: Does a thing.

      ---

      BODYp

      '
    ~/lib/.claude/commands/y.md: '---

      description: Does a thing.

      ---

      BODYl

      '
    .claude/commands/z.md: '---

      description: Does a thing.

      ---

      BODYroot

      '
    pkg/.claude/commands/z.md: '---

      description: Does a thing.

      ---

      BODYpkg

      '
    ~/.claude/commands/w.md: '---

      description: Does a thing.

      ---

      BODYu

      '
    /etc/claude-code/.claude/commands/w.md: '---

      description: Does a thing.

      ---

      BODYm

      '
    .claude/commands/l.md: {link: ../skills/s/SKILL.md}
    .claude/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      BODYs

      '
    .claude/commands/k1.md: '---

      description: Does a thing.

      ---

      BODYk

      '
    .claude/commands/k0.md: {link: k1.md}
    .claude/commands/init.md: '---

      description: Does a thing.

      ---

      BODYi

      '
    .claude/commands/review.md: '---

      description: Does a thing.

      ---

      BODYr

      '
    .claude/skills/compact/SKILL.md: '---

      description: Does a thing.

      ---

      BODYc

      '
    .claude/commands/node_modules/q.md: '---

      description: Does a thing.

      ---

      BODYq

      '
    .claude/commands/d/SKILL.md: '---

      description: Does a thing.

      ---

      BODYd

      '
    .claude/commands/d/e/f.md: '---

      description: Does a thing.

      ---

      BODYf

      '
    .claude/skills/dirskill/SKILL.md/x: x
    .claude/skills/SKILL.md: '---

      description: Does a thing.

      ---

      BODYtop

      '
  cwd: pkg
  args: [--add-dir, /home/dev/lib]
  launch:
    skills: [compact, d, 'd:e:f', k0, review, s, w, x, y, z]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: x
    saw: {decision: allow}
  - skill: y
    saw: {decision: allow}
  - skill: z
    saw: {decision: allow}
  - skill: w
    saw: {decision: allow}
  - skill: init
    saw: {decision: allow}
  - skill: review
    saw: {decision: allow}
  - skill: compact
    saw: {decision: allow}

- name: aliases-go-to-the-first-definition
  note: A hidden skill keeps its alias, and an alias beats that of a built-in command.
  files:
    ~/.claude/skills/a/SKILL.md: '---

      description: ua

      disable-model-invocation: true

      ---

      BODYua

      '
    .claude/commands/a.md: '---

      description: ca

      ---

      BODYca

      '
    .claude/skills/x/SKILL.md: '---

      description: x

      name: al

      disable-model-invocation: true

      ---

      BODYx

      '
    .claude/skills/y/SKILL.md: '---

      description: y

      name: al

      ---

      BODYy

      '
    .claude/settings.json:
      json:
        skillOverrides: {'git:c': 'off', 'kit:s': 'off', z: 'off'}
    .claude/commands/git/c.md: '---

      description: c

      ---

      BODYc

      '
    .claude/skills/z/SKILL.md: '---

      description: z

      name: zz

      ---

      BODYz

      '
    .claude/skills/z2/SKILL.md: '---

      description: z2

      name: zz

      ---

      BODYz2

      '
    .claude/skills/cl/SKILL.md: '---

      description: cl

      name: cost

      ---

      BODYcl

      '
    .claude/skills/rv/SKILL.md: '---

      description: rv

      name: review

      ---

      BODYrv

      '
  launch:
    skills: [a, cl, rv, y, z2]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: al
    saw: {decision: error}
  - skill: zz
    saw: {decision: error}
  - skill: cost
    saw: {decision: allow}
  - skill: review
    saw: {decision: allow}

- name: worktree-borrows-by-its-root
  note: Only a folder missing from the worktree's root is borrowed from the main checkout.
  files: {f: x, pkg/f: x, .claude/skills/m/SKILL.md: '---

      description: m

      ---

      BODYm

      ', pkg/.claude/skills/mp/SKILL.md: '---

      description: mp

      ---

      BODYmp

      ', .claude/commands/c.md: '---

      description: c

      ---

      BODYc

      '}
  cwd: ~/wt/pkg
  setup: [git add f pkg/f, git commit -qm c, git worktree add -q ~/wt -b wt, mkdir -p ~/wt/pkg/.claude/skills/own ~/wt/.claude/commands, echo
      hi > ~/wt/pkg/.claude/skills/own/SKILL.md]
  launch:
    skills: [m, own]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: worktree-inside-the-repository
  note: A worktree under .claude keeps its own skills and borrows the commands.
  files: {f: x, .claude/skills/m/SKILL.md: '---

      description: m

      ---

      BODYm

      ', .claude/commands/c.md: '---

      description: c

      ---

      BODYc

      '}
  cwd: .claude/worktrees/a
  setup: [git add f .claude/skills, git commit -qm c, git worktree add -q .claude/worktrees/a, mkdir .claude/skills/un, echo hi > .claude/skills/un/SKILL.md]
  launch:
    skills: [c, m]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: home-is-never-a-project
  note: The walk stops below home even when home is the repository.
  files: {~/.claude/skills/u/SKILL.md: '---

      description: u

      ---

      BODYu

      ', ~/app/.claude/skills/p/SKILL.md: '---

      description: p

      ---

      BODYp

      '}
  cwd: ~/app
  git: false
  setup: [git init -q ~]
  args: [--setting-sources, project]
  launch:
    skills: [p]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: files-past-the-size-limit
  note: A skill may hold 1,000,000 bytes; a command or a plugin's skill, 1 MiB.
  files:
    .claude/skills/s1000000/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 999959}
    .claude/skills/s1000001/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 999960}
    .claude/skills/s1048576/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048535}
    .claude/skills/s1048577/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048536}
    .claude/commands/c1000001.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 999960}
    .claude/commands/c1048576.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048535}
    .claude/commands/c1048577.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048536}
    kit/skills/p1000001/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 999960}
    kit/skills/p1048576/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048535}
    kit/skills/p1048577/SKILL.md: {head: '---

        description: Does a thing.

        ---

        Body.

        ', repeat: x, times: 1048536}
  args: [--plugin-dir, kit]
  launch:
    skills: [c1000001, c1048576, 'kit:p1000001', 'kit:p1048576', s1000000]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: setting-sources-drop-added-and-nested
  note: Without the project source, added and nested skills go too.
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
    kit/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/.claude/skills/u/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/l/SKILL.md: '---

      description: Does a thing.

      ---

      BODYl

      '
    ~/lib/.claude/commands/lc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/commands/mc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/commands/pc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/.claude-plugin/plugin.json:
      json: {name: sd}
    .claude/skills/psd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/psd/.claude-plugin/plugin.json:
      json: {name: psd}
    ~/lib/.claude/skills/lsd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/lsd/.claude-plugin/plugin.json:
      json: {name: lsd}
    w/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    w/f: x
  args: [--plugin-dir, kit, --add-dir, /home/dev/lib, --setting-sources, user]
  launch:
    skills: ['a:s', 'kit:s', m, mc, 'sd:s', u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: w/f
    saw: {decision: allow}
  - bash: sleep 1
    saw: {decision: allow}
  - prompt: /l
    saw: {}

- name: plugin-only-customization
  note: strictPluginOnlyCustomization leaves managed skills and real plugins.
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
    kit/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/.claude/skills/u/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/l/SKILL.md: '---

      description: Does a thing.

      ---

      BODYl

      '
    ~/lib/.claude/commands/lc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/commands/mc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/commands/pc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/.claude-plugin/plugin.json:
      json: {name: sd}
    .claude/skills/psd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/psd/.claude-plugin/plugin.json:
      json: {name: psd}
    ~/lib/.claude/skills/lsd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/lsd/.claude-plugin/plugin.json:
      json: {name: lsd}
    w/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    w/f: x
    /etc/claude-code/managed-settings.json:
      json:
        strictPluginOnlyCustomization: [skills]
  args: [--plugin-dir, kit, --add-dir, /home/dev/lib]
  launch:
    skills: ['a:s', 'kit:s', m]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: w/f
    saw: {decision: allow}
  - bash: sleep 1
    saw: {decision: allow}
  - prompt: /l
    saw: {}

- name: safe-mode-drops-plugins
  note: Safe mode leaves no custom skill and no plugin.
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
    kit/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/.claude/skills/u/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/p/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/skills/m/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/l/SKILL.md: '---

      description: Does a thing.

      ---

      BODYl

      '
    ~/lib/.claude/commands/lc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    /etc/claude-code/.claude/commands/mc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/commands/pc.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/.claude/skills/sd/.claude-plugin/plugin.json:
      json: {name: sd}
    .claude/skills/psd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    .claude/skills/psd/.claude-plugin/plugin.json:
      json: {name: psd}
    ~/lib/.claude/skills/lsd/skills/s/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    ~/lib/.claude/skills/lsd/.claude-plugin/plugin.json:
      json: {name: lsd}
    w/.claude/skills/n/SKILL.md: '---

      description: Does a thing.

      ---

      Body.

      '
    w/f: x
  args: [--plugin-dir, kit, --add-dir, /home/dev/lib, --safe-mode]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: w/f
    saw: {decision: allow}
  - bash: sleep 1
    saw: {decision: allow}
  - prompt: /l
    saw: {}
