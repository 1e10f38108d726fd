- name: mcp-entry-validation
  note: An invalid entry is dropped alone, and unknown keys are ignored.
  files:
    .mcp.json:
      json:
        mcpServers:
          plain: {command: mcp-stub}
          stdio: {command: mcp-stub, type: stdio}
          local: {command: mcp-stub, type: local}
          upper: {command: mcp-stub, type: STDIO}
          nulltype: {command: mcp-stub, type: null}
          http: {command: mcp-stub, type: http}
          sdk: {command: mcp-stub, type: sdk}
          withurl: {command: mcp-stub, url: 'https://a.test/'}
          argstring: {command: mcp-stub, args: a}
          argnumber:
            command: mcp-stub
            args: [1]
          argnull: {command: mcp-stub, args: null}
          envnumber:
            command: mcp-stub
            env: {A: 1}
          envlist:
            command: mcp-stub
            env: []
          envnull: {command: mcp-stub, env: null}
          cmdlist:
            command: [mcp-stub]
          empty: {command: ''}
          nothing: {}
          text: mcp-stub
          'null': null
          disabled: {command: mcp-stub, disabled: true}
          enabled: {command: mcp-stub, enabled: false}
          extra: {command: mcp-stub, other: 1}
          timeout: {command: mcp-stub, timeout: 5000}
          timeoutstring: {command: mcp-stub, timeout: '5'}
          timeoutzero: {command: mcp-stub, timeout: 0}
          timeoutfraction: {command: mcp-stub, timeout: 1500.5}
          always: {command: mcp-stub, alwaysLoad: 'yes'}
          headers: {command: mcp-stub, headers: 3}
          cwd: {command: mcp-stub, cwd: /missing}
          workspace: {command: mcp-stub}
          ide: {command: mcp-stub}
          computer-use: {command: mcp-stub}
          claude-in-chrome: {command: mcp-stub}
          Claude Preview: {command: mcp-stub}
          Claude Browser: {command: mcp-stub}
          my.db: {command: mcp-stub}
          a b: {command: mcp-stub}
          x__y: {command: mcp-stub}
          é: {command: mcp-stub}
          Workspace: {command: mcp-stub}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plain__find
    saw: {decision: ask}
  - tool: mcp__stdio__find
    saw: {decision: ask}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__upper__find
    saw: {decision: deny}
  - tool: mcp__nulltype__find
    saw: {decision: deny}
  - tool: mcp__http__find
    saw: {decision: deny}
  - tool: mcp__sdk__find
    saw: {decision: deny}
  - tool: mcp__withurl__find
    saw: {decision: ask}
  - tool: mcp__argstring__find
    saw: {decision: deny}
  - tool: mcp__argnumber__find
    saw: {decision: deny}
  - tool: mcp__argnull__find
    saw: {decision: deny}
  - tool: mcp__envnumber__find
    saw: {decision: deny}
  - tool: mcp__envlist__find
    saw: {decision: deny}
  - tool: mcp__envnull__find
    saw: {decision: deny}
  - tool: mcp__cmdlist__find
    saw: {decision: deny}
  - tool: mcp__empty__find
    saw: {decision: deny}
  - tool: mcp__nothing__find
    saw: {decision: deny}
  - tool: mcp__text__find
    saw: {decision: deny}
  - tool: mcp__null__find
    saw: {decision: deny}
  - tool: mcp__disabled__find
    saw: {decision: ask}
  - tool: mcp__enabled__find
    saw: {decision: ask}
  - tool: mcp__extra__find
    saw: {decision: ask}
  - tool: mcp__timeout__find
    saw: {decision: ask}
  - tool: mcp__timeoutstring__find
    saw: {decision: deny}
  - tool: mcp__timeoutzero__find
    saw: {decision: deny}
  - tool: mcp__timeoutfraction__find
    saw: {decision: deny}
  - tool: mcp__always__find
    saw: {decision: deny}
  - tool: mcp__headers__find
    saw: {decision: ask}
  - tool: mcp__cwd__find
    saw: {decision: ask}
  - tool: mcp__workspace__find
    saw: {decision: deny}
  - tool: mcp__ide__find
    saw: {decision: deny}
  - tool: mcp__computer-use__find
    saw: {decision: deny}
  - tool: mcp__claude-in-chrome__find
    saw: {decision: deny}
  - tool: mcp__Claude_Preview__find
    saw: {decision: deny}
  - tool: mcp__Claude_Browser__find
    saw: {decision: deny}
  - tool: mcp__my_db__find
    saw: {decision: ask}
  - tool: mcp__a_b__find
    saw: {decision: ask}
  - tool: mcp__x__y__find
    saw: {decision: ask}
  - tool: mcp_____find
    saw: {decision: ask}
  - tool: mcp__Workspace__find
    saw: {decision: ask}

- name: mcp-commands-and-variables
  note: The command runs without a shell, after ${NAME} and ${NAME:-default} are expanded.
  files:
    .mcp.json:
      json:
        mcpServers:
          missing: {command: no-such-program}
          spaces: {command: mcp-stub --flag}
          relative: {command: ./run}
          nested: {command: tools/run}
          bare: {command: run}
          tilde: {command: ~/run}
          noexec: {command: ./plain}
          directory: {command: ./tools}
          envpath:
            command: run
            env: {PATH: /home/dev/repo/tools}
          envhides:
            command: mcp-stub
            env: {PATH: /nowhere}
          padded: {command: ' mcp-stub '}
          var: {command: '${STUB}'}
          dollar: {command: $STUB}
          default: {command: '${UNSET:-mcp-stub}'}
          emptydefault: {command: '${EMPTY:-mcp-stub}'}
          unset: {command: '${UNSET}'}
          unsetarg:
            command: mcp-stub
            args: ['${UNSET}']
          unsetenv:
            command: mcp-stub
            env: {A: '${UNSET}'}
          fromsettings: {command: '${FROM_PROJECT}'}
          fromuser: {command: '${FROM_USER}'}
          ownenv:
            command: ${OWN}
            env: {OWN: mcp-stub}
          projectdir: {command: '${CLAUDE_PROJECT_DIR}/run'}
          projectdefault: {command: '${CLAUDE_PROJECT_DIR:-.}/run'}
          home: {command: '${HOME}/run'}
          vscode: {command: '${env:STUB}'}
          nesteddefault: {command: '${UNSET:-${STUB}}'}
          pwd: {command: '${PWD}/run'}
    run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    tools/run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    ~/run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    plain: x
    .claude/settings.json:
      json:
        env: {FROM_PROJECT: mcp-stub}
    ~/.claude/settings.json:
      json:
        env: {FROM_USER: mcp-stub}
  env: {STUB: mcp-stub, EMPTY: ''}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__missing__find
    saw: {decision: deny}
  - tool: mcp__spaces__find
    saw: {decision: deny}
  - tool: mcp__relative__find
    saw: {decision: ask}
  - tool: mcp__nested__find
    saw: {decision: ask}
  - tool: mcp__bare__find
    saw: {decision: deny}
  - tool: mcp__tilde__find
    saw: {decision: deny}
  - tool: mcp__noexec__find
    saw: {decision: deny}
  - tool: mcp__directory__find
    saw: {decision: deny}
  - tool: mcp__envpath__find
    saw: {decision: ask}
  - tool: mcp__envhides__find
    saw: {decision: deny}
  - tool: mcp__padded__find
    saw: {decision: deny}
  - tool: mcp__var__find
    saw: {decision: ask}
  - tool: mcp__dollar__find
    saw: {decision: deny}
  - tool: mcp__default__find
    saw: {decision: ask}
  - tool: mcp__emptydefault__find
    saw: {decision: deny}
  - tool: mcp__unset__find
    saw: {decision: deny}
  - tool: mcp__unsetarg__find
    saw: {decision: ask}
  - tool: mcp__unsetenv__find
    saw: {decision: ask}
  - tool: mcp__fromsettings__find
    saw: {decision: deny}
  - tool: mcp__fromuser__find
    saw: {decision: ask}
  - tool: mcp__ownenv__find
    saw: {decision: deny}
  - tool: mcp__projectdir__find
    saw: {decision: deny}
  - tool: mcp__projectdefault__find
    saw: {decision: ask}
  - tool: mcp__home__find
    saw: {decision: ask}
  - tool: mcp__vscode__find
    saw: {decision: deny}
  - tool: mcp__nesteddefault__find
    saw: {decision: deny}
  - tool: mcp__pwd__find
    saw: {decision: deny}

- name: mcp-scope-precedence
  note: Flag, local, project, user. An invalid or rejected definition does not hide the next.
  files:
    .mcp.json:
      json:
        mcpServers:
          lp: {command: no-such-program}
          pu: {command: mcp-stub}
          pubad: {command: no-such-program}
          invalid: {}
          rejected: {command: no-such-program}
          fp: {command: no-such-program}
          'off': {command: mcp-stub}
          twin: {command: mcp-stub}
    ~/.claude.json:
      json:
        mcpServers:
          user: {command: mcp-stub}
          pu: {command: no-such-program}
          pubad: {command: mcp-stub}
          invalid: {command: mcp-stub}
          rejected: {command: mcp-stub}
          useroff: {command: mcp-stub}
          userrejected: {command: mcp-stub}
          userinvalid: {}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local: {command: mcp-stub}
              lp: {command: mcp-stub}
              fl: {command: no-such-program}
            disabledMcpServers: ['off', useroff, flagoff]
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: [rejected, userrejected]
    a.json:
      json:
        mcpServers:
          flag: {command: mcp-stub}
          fp: {command: mcp-stub}
          fl: {command: mcp-stub}
          ff: {command: no-such-program}
          flagoff: {command: mcp-stub}
          flaginvalid: {}
  args: [--mcp-config, a.json, '{"mcpServers": {"ff": {"command": "mcp-stub"}}}']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__user__find
    saw: {decision: ask}
  - tool: mcp__local__find
    saw: {decision: ask}
  - tool: mcp__flag__find
    saw: {decision: ask}
  - tool: mcp__lp__find
    saw: {decision: ask}
  - tool: mcp__pu__find
    saw: {decision: ask}
  - tool: mcp__pubad__find
    saw: {decision: deny}
  - tool: mcp__invalid__find
    saw: {decision: ask}
  - tool: mcp__rejected__find
    saw: {decision: ask}
  - tool: mcp__fp__find
    saw: {decision: ask}
  - tool: mcp__fl__find
    saw: {decision: ask}
  - tool: mcp__ff__find
    saw: {decision: ask}
  - tool: mcp__off__find
    saw: {decision: deny}
  - tool: mcp__useroff__find
    saw: {decision: deny}
  - tool: mcp__flagoff__find
    saw: {decision: deny}
  - tool: mcp__userrejected__find
    saw: {decision: ask}
  - tool: mcp__twin__find
    saw: {decision: ask}
  - tool: mcp__userinvalid__find
    saw: {decision: deny}
  - tool: mcp__flaginvalid__find
    saw: {decision: deny}

- name: mcp-files-above-the-launch-directory
  note: Every .mcp.json from the launch directory upwards is read, and the nearest wins.
  files:
    .mcp.json:
      json:
        mcpServers:
          root: {command: mcp-stub}
          both: {command: no-such-program}
          rootrelative: {command: ./run}
          cwdrelative: {command: ./here}
    run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    app/here: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    app/.mcp.json:
      json:
        mcpServers:
          app: {command: mcp-stub}
          both: {command: mcp-stub}
    ~/.mcp.json:
      json:
        mcpServers:
          home: {command: mcp-stub}
    app/deep/.mcp.json:
      json:
        mcpServers:
          deep: {command: mcp-stub}
    ~/.claude.json:
      json:
        mcpServers: {}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local: {command: mcp-stub}
  cwd: app
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__root__find
    saw: {decision: ask}
  - tool: mcp__app__find
    saw: {decision: ask}
  - tool: mcp__both__find
    saw: {decision: ask}
  - tool: mcp__home__find
    saw: {decision: ask}
  - tool: mcp__deep__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: ask}
  - tool: mcp__rootrelative__find
    saw: {decision: deny}
  - tool: mcp__cwdrelative__find
    saw: {decision: ask}

- name: mcp-rejection-lists
  note: disabledMcpjsonServers wins over every approval.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
          b: {command: mcp-stub}
          c: {command: mcp-stub}
          d: {command: mcp-stub}
          e: {command: mcp-stub}
          my.db: {command: mcp-stub}
          f: {command: mcp-stub}
    .claude/settings.json:
      json:
        disabledMcpjsonServers: [a, my_db, F]
        enableAllProjectMcpServers: true
        disabledMcpServers: [e]
    ~/.claude/settings.json:
      json:
        disabledMcpjsonServers: [b]
    .claude/settings.local.json:
      json:
        enabledMcpjsonServers: [a, b]
    ~/.claude.json:
      json:
        mcpServers: {}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            disabledMcpjsonServers: [c]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d__find
    saw: {decision: ask}
  - tool: mcp__e__find
    saw: {decision: ask}
  - tool: mcp__my_db__find
    saw: {decision: deny}
  - tool: mcp__f__find
    saw: {decision: ask}

- name: mcp-untrusted-print-mode
  note: Print mode needs no approval, but a project subagent's servers need trust.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
          b: {command: mcp-stub}
          v: {command: '${V}'}
    .claude/settings.json:
      json:
        disabledMcpjsonServers: [b]
        env: {V: mcp-stub}
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}]

      ---

      body'
    ~/.claude/agents/u.md: '---

      name: "u"

      description: "d"

      mcpServers: [{"mine": {"command": "mcp-stub"}}]

      ---

      body'
  trusted: false
  launch:
    agents: [h, u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__v__find
    saw: {decision: deny}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [h, u]
  - agent: u
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__mine__find
      saw:
        decision: ask
        agents: [h, u]

- name: mcp-strict-config
  note: Only --mcp-config counts.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json, --strict-mcp-config]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: deny}
  - tool: mcp__flag__find
    saw: {decision: ask}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [h]

- name: mcp-bare
  note: --bare keeps only what flags name.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json, --bare]
  launch:
    tools: [Bash, Edit, Read]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: deny}
  - tool: mcp__flag__find
    saw: {decision: ask}

- name: mcp-safe-mode
  note: --safe-mode and servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json, --safe-mode]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: deny}
  - tool: mcp__flag__find
    saw: {decision: deny}

- name: mcp-setting-sources-user
  note: --setting-sources also selects the scopes of servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json, --setting-sources, user]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: ask}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: ask}
  - tool: mcp__flag__find
    saw: {decision: ask}

- name: mcp-setting-sources-project
  note: --setting-sources also selects the scopes of servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json, --setting-sources, project]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: ask}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: ask}
  - tool: mcp__flag__find
    saw: {decision: ask}

- name: mcp-plugin-only-policy
  note: strictPluginOnlyCustomization and servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
    /etc/claude-code/managed-settings.json:
      json:
        strictPluginOnlyCustomization: [mcp]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: ask}
  - tool: mcp__flag__find
    saw: {decision: ask}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [h]

- name: mcp-managed-file-is-exclusive
  note: managed-mcp.json excludes every other scope, and skips the allowlist unless it uses variables.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          corp: {command: mcp-stub}
          denied: {command: mcp-stub}
          variable:
            command: mcp-stub
            args: ['${HOME}']
          envvariable:
            command: mcp-stub
            env: {A: '${HOME}'}
    /etc/claude-code/managed-settings.json:
      json:
        allowedMcpServers:
        - {serverName: project}
        - {serverName: user}
        - {serverName: local}
        - {serverName: own}
        deniedMcpServers:
        - {serverName: denied}
  args: [--plugin-dir, /home/dev/kit]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: deny}
  - tool: mcp__flag__find
    saw: {decision: deny}
  - tool: mcp__corp__find
    saw: {decision: ask}
  - tool: mcp__denied__find
    saw: {decision: deny}
  - tool: mcp__variable__find
    saw: {decision: deny}
  - tool: mcp__envvariable__find
    saw: {decision: ask}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [h]

- name: mcp-invalid-managed-file
  note: A managed-mcp.json that is not JSON.
  files:
    .mcp.json:
      json:
        mcpServers:
          project:
            command: mcp-stub
            args: [p]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
    /etc/claude-code/managed-mcp.json: '{'
  args: [--plugin-dir, /home/dev/kit]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__project__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}
  - tool: mcp__local__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: deny}
  - tool: mcp__flag__find
    saw: {decision: deny}

- name: mcp-denylist-scopes
  note: Which settings files can deny a server.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
          my.db:
            command: mcp-stub
            args: [m]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          p:
            command: mcp-stub
            args: ['1']
          q:
            command: mcp-stub
            args: ['2']
          r:
            command: mcp-stub
            args: ['3']
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: a}
    .claude/settings.local.json:
      json:
        deniedMcpServers:
        - {serverName: b}
    ~/.claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: c}
    /etc/claude-code/managed-settings.json:
      json:
        deniedMcpServers:
        - serverCommand: [mcp-stub, d]
        - serverCommand: [mcp-stub]
        - serverCommand: ['${STUB}', f]
        - {serverName: G}
        - {serverName: my_db}
        - {serverName: p}
        - {serverName: 'plugin:kit:q'}
  args: [--plugin-dir, /home/dev/kit]
  env: {STUB: mcp-stub}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d__find
    saw: {decision: deny}
  - tool: mcp__e__find
    saw: {decision: ask}
  - tool: mcp__f__find
    saw: {decision: deny}
  - tool: mcp__g__find
    saw: {decision: ask}
  - tool: mcp__my_db__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_p__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_q__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_r__find
    saw: {decision: ask}

- name: mcp-allowlists-merge
  note: Allowlists of all scopes combine.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
    .claude/settings.local.json:
      json:
        allowedMcpServers:
        - {serverName: b}
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: c}
    /etc/claude-code/managed-settings.json:
      json:
        allowedMcpServers:
        - {serverName: d}
        - {serverUrl: 'https://a.test/*'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__b__find
    saw: {decision: ask}
  - tool: mcp__c__find
    saw: {decision: ask}
  - tool: mcp__d__find
    saw: {decision: ask}
  - tool: mcp__e__find
    saw: {decision: deny}

- name: mcp-allowlist-managed-only
  note: allowManagedMcpServersOnly drops the other allowlists.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
    .claude/settings.local.json:
      json:
        allowedMcpServers:
        - {serverName: b}
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: c}
    /etc/claude-code/managed-settings.json:
      json:
        allowManagedMcpServersOnly: true
        allowedMcpServers:
        - {serverName: d}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d__find
    saw: {decision: ask}
  - tool: mcp__e__find
    saw: {decision: deny}

- name: mcp-managed-only-without-allowlist
  note: allowManagedMcpServersOnly with no managed allowlist.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
    .claude/settings.local.json:
      json:
        allowedMcpServers:
        - {serverName: b}
    ~/.claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: c}
    /etc/claude-code/managed-settings.json:
      json: {allowManagedMcpServersOnly: true}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__e__find
    saw: {decision: ask}

- name: mcp-project-allowlist-alone
  note: An allowlist in project settings.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    .claude/settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
    ~/.claude.json:
      json:
        mcpServers:
          user: {command: mcp-stub}
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__e__find
    saw: {decision: deny}
  - tool: mcp__user__find
    saw: {decision: deny}

- name: mcp-allowlist-by-command
  note: One serverCommand entry disables serverName entries for stdio servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    ~/.claude.json:
      json:
        mcpServers:
          user:
            command: mcp-stub
            args: [u]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              local:
                command: mcp-stub
                args: [l]
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: [k]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub", "args": ["o"]}}]

      ---

      body'
    a.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: [f]
    /etc/claude-code/managed-settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
        - serverCommand: [mcp-stub, b]
        - serverCommand: [mcp-stub, k]
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: ask}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_s__find
    saw: {decision: ask}
  - tool: mcp__flag__find
    saw: {decision: deny}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [h]

- name: mcp-invalid-allowlist-entry
  note: An invalid entry of a managed allowlist.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [a]
          b:
            command: mcp-stub
            args: [b]
          c:
            command: mcp-stub
            args: [c]
          d:
            command: mcp-stub
            args: [d]
          e:
            command: mcp-stub
            args: [e]
          f:
            command: mcp-stub
            args: [f]
          g:
            command: mcp-stub
            args: [g]
    /etc/claude-code/managed-settings.json:
      json:
        allowedMcpServers:
        - {serverName: a}
        - b
        - {serverName: c, serverUrl: 'https://a.test'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d__find
    saw: {decision: deny}

- name: mcp-denied-definition-and-the-next
  note: Whether a denied definition hides one of lower precedence.
  files:
    .mcp.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [x]
    ~/.claude.json:
      json:
        mcpServers:
          a:
            command: mcp-stub
            args: [y]
          b:
            command: mcp-stub
            args: [y]
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true}
    a.json:
      json:
        mcpServers:
          b:
            command: mcp-stub
            args: [x]
    /etc/claude-code/managed-settings.json:
      json:
        deniedMcpServers:
        - serverCommand: [mcp-stub, x]
  args: [--mcp-config, a.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: ask}

- name: mcp-plugin-servers
  note: 'A plugin''s servers: locations, variables and duplicates of other servers.'
  files:
    .mcp.json:
      json:
        mcpServers:
          mine:
            command: mcp-stub
            args: [same]
          'off':
            command: mcp-stub
            args: ['off']
          rej:
            command: mcp-stub
            args: [rej]
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: [rej, 'plugin:kit:listed', listed]
    ~/.claude.json:
      json:
        mcpServers: {}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            disabledMcpServers: ['off', 'plugin:kit:toggled', short]
    ~/kit/run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    ~/kit/only: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    ~/kit/.claude-plugin/plugin.json:
      json:
        name: kit
        mcpServers:
        - ./more.json
        - inline:
            command: mcp-stub
            args: ['5']
          over:
            command: mcp-stub
            args: ['6']
    ~/kit/.mcp.json:
      json:
        top:
          command: mcp-stub
          args: ['1']
        same:
          command: mcp-stub
          args: [same]
        sameenv:
          command: mcp-stub
          args: [same]
          env: {A: b}
        'off':
          command: mcp-stub
          args: ['off']
        rej:
          command: mcp-stub
          args: [rej]
        listed:
          command: mcp-stub
          args: ['2']
        toggled:
          command: mcp-stub
          args: ['3']
        short:
          command: mcp-stub
          args: ['4']
        root: {command: '${CLAUDE_PLUGIN_ROOT}/run'}
        project: {command: '${CLAUDE_PROJECT_DIR}/run'}
        relative: {command: ./only}
        over: {command: no-such-program}
        twin:
          command: mcp-stub
          args: ['1']
        unset:
          command: mcp-stub
          args: ['${UNSET}']
        option:
          command: mcp-stub
          args: ['${user_config.token}']
        invalid: {url: 'https://a.test'}
    ~/kit/more.json:
      json:
        mcpServers:
          more:
            command: mcp-stub
            args: ['7']
    ~/my.box/.claude-plugin/plugin.json:
      json: {name: my.box}
    ~/my.box/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: ['8']
          again:
            command: mcp-stub
            args: ['7']
  args: [--plugin-dir, /home/dev/kit, --plugin-dir, /home/dev/my.box]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plugin_kit_top__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_same__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_sameenv__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_off__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_rej__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_listed__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_toggled__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_short__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_root__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_project__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_relative__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_over__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_twin__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_unset__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_option__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_invalid__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_inline__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_more__find
    saw: {decision: ask}
  - tool: mcp__plugin_my_box_s__find
    saw: {decision: ask}
  - tool: mcp__plugin_my_box_again__find
    saw: {decision: deny}
  - tool: mcp__mine__find
    saw: {decision: ask}

- name: mcp-subagent-servers
  note: Inline servers exist only in their subagent, whatever its tools list says.
  files:
    .mcp.json:
      json:
        mcpServers:
          shared: {command: mcp-stub}
          clash: {command: no-such-program}
          good: {command: mcp-stub}
          rej: {command: mcp-stub}
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: [rej]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}, {"bad": {"command": "no-such-program"}}, {"invalid": {}}, {"clash": {"command": "mcp-stub"}},
      {"good": {"command": "no-such-program"}}, {"two": {"command": "mcp-stub"}, "keys": {"command": "mcp-stub"}}, "rej"]

      ---

      body'
    .claude/agents/n.md: '---

      name: "n"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}, "shared"]

      tools: "Read"

      ---

      body'
    .claude/agents/m.md: '---

      name: "m"

      description: "d"

      mcpServers: {"mapped": {"command": "mcp-stub"}}

      ---

      body'
    .claude/agents/d.md: '---

      name: "d"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}]

      disallowedTools: "mcp__own"

      ---

      body'
  launch:
    agents: [d, h, m, n]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__own__find
    saw: {decision: deny}
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: ask
        agents: [d, h, m, n]
    - tool: mcp__shared__find
      saw: {decision: ask}
    - tool: mcp__bad__find
      saw: {decision: deny}
    - tool: mcp__invalid__find
      saw: {decision: deny}
    - tool: mcp__clash__find
      saw: {decision: ask}
    - tool: mcp__good__find
      saw: {decision: ask}
    - tool: mcp__two__find
      saw: {decision: deny}
    - tool: mcp__rej__find
      saw: {decision: deny}
    - agent: general-purpose
      saw: {decision: allow}
      launch:
        tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
      steps:
      - tool: mcp__own__find
        saw:
          decision: ask
          agents: [d, h, m, n]
  - agent: n
    saw: {decision: allow}
    launch:
      tools: [Read]
    steps:
    - tool: mcp__own__find
      saw: {decision: ask}
    - tool: mcp__shared__find
      saw: {decision: ask}
    - tool: mcp__good__find
      saw: {decision: deny}
  - agent: m
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__mapped__find
      saw:
        decision: deny
        agents: [d, h, m, n]
  - agent: d
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: deny
        agents: [d, h, m, n]
  - tool: mcp__own__find
    saw: {decision: deny}

- name: mcp-main-agent-servers
  note: The inline servers of the main agent.
  files: {.claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}]

      ---

      body'}
  args: [--agent, h]
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__own__find
    saw: {decision: ask}
  - agent: general-purpose
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: ask
        agents: [h]

- name: mcp-file-syntax
  note: A byte order mark, and other top-level keys.
  files:
    .mcp.json: "\uFEFF{\"other\": 1, \"mcpServers\": {\"a\": {\"command\": \"mcp-stub\"}}}"
    app/.mcp.json: '{'
    ~/.claude/settings.json:
      json:
        mcpServers:
          b: {command: mcp-stub}
    ~/.claude/.mcp.json:
      json:
        mcpServers:
          c: {command: mcp-stub}
    ~/.claude/mcp.json:
      json:
        mcpServers:
          d: {command: mcp-stub}
  cwd: app
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__b__find
    saw: {decision: deny}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d__find
    saw: {decision: deny}

- name: mcp-added-directory
  note: The .mcp.json of an added directory is not read.
  files:
    ~/other/.mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
  args: [--add-dir, /home/dev/other]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}

- name: mcp-variables-from-settings
  note: Which settings files supply variables and PATH.
  files:
    .mcp.json:
      json:
        mcpServers:
          p: {command: '${P}'}
          l: {command: '${L}'}
          m: {command: '${M}'}
          f: {command: '${F}'}
          o: {command: '${O}'}
          path: {command: run}
          spaced: {command: '${UNSET :-mcp-stub}'}
    tools/run: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
    ~/.claude.json:
      json:
        mcpServers:
          up: {command: '${P}'}
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true}
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          p: {command: '${P}'}
    .claude/settings.json:
      json:
        env: {P: mcp-stub, O: missing, PATH: '/home/dev/repo/tools:/tmp/bin:/usr/bin'}
    .claude/settings.local.json:
      json:
        env: {L: mcp-stub}
    /etc/claude-code/managed-settings.json:
      json:
        env: {M: mcp-stub}
  env: {O: mcp-stub}
  args: [--plugin-dir, /home/dev/kit, --settings, '{"env": {"F": "mcp-stub"}}']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__p__find
    saw: {decision: deny}
  - tool: mcp__l__find
    saw: {decision: deny}
  - tool: mcp__m__find
    saw: {decision: ask}
  - tool: mcp__f__find
    saw: {decision: ask}
  - tool: mcp__o__find
    saw: {decision: ask}
  - tool: mcp__path__find
    saw: {decision: ask}
  - tool: mcp__spaced__find
    saw: {decision: deny}
  - tool: mcp__up__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_p__find
    saw: {decision: deny}

- name: mcp-rejected-or-invalid-nearer-file
  note: A nearer definition that is invalid does not hide one further up.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
    app/.mcp.json:
      json:
        mcpServers:
          a: {}
    ~/.claude.json:
      json:
        mcpServers:
          b: {command: mcp-stub}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            mcpServers:
              b: {}
            disabledMcpjsonServers: [c]
    ~/.mcp.json:
      json:
        mcpServers:
          c: {command: mcp-stub}
          d.e: {command: mcp-stub}
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: [d e]
  cwd: app
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: ask}
  - tool: mcp__b__find
    saw: {decision: ask}
  - tool: mcp__c__find
    saw: {decision: deny}
  - tool: mcp__d_e__find
    saw: {decision: deny}

- name: mcp-plugin-options
  note: A required option without a value keeps the server from loading.
  files:
    ~/kit/.claude-plugin/plugin.json:
      json:
        name: kit
        userConfig:
          token: {type: string, title: t, description: d, required: true}
          region: {type: string, title: t, description: d, default: eu}
          extra: {type: string, title: t, description: d}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          required:
            command: mcp-stub
            args: ['${user_config.token}']
          default:
            command: mcp-stub
            args: ['${user_config.region}']
          optional:
            command: mcp-stub
            args: ['1', '${user_config.extra}']
          plain:
            command: mcp-stub
            args: ['2']
          cwd: {command: ./only, cwd: '${CLAUDE_PLUGIN_ROOT}'}
    ~/kit/only: {script: '#!/bin/sh

        exec /tmp/bin/mcp-stub

        '}
  args: [--plugin-dir, /home/dev/kit]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plugin_kit_required__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_default__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_optional__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_plain__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_cwd__find
    saw: {decision: deny}

- name: mcp-plugin-duplicates
  note: Which other servers make a plugin's server a duplicate.
  files:
    ~/kit/.claude-plugin/plugin.json:
      json: {name: kit}
    ~/kit/.mcp.json:
      json:
        mcpServers:
          flag:
            command: mcp-stub
            args: ['1']
          denied:
            command: mcp-stub
            args: ['2']
          user:
            command: mcp-stub
            args: ['3']
          a:
            command: mcp-stub
            args: ['4']
            env: {A: '1'}
          b:
            command: mcp-stub
            args: ['4']
            env: {A: '2'}
          variable:
            command: mcp-stub
            args: ['${HOME}']
          workspace:
            command: mcp-stub
            args: ['5']
          first:
            command: mcp-stub
            args: ['6']
          second:
            command: mcp-stub
            args: ['6']
    ~/.claude.json:
      json:
        mcpServers:
          u:
            command: mcp-stub
            args: ['3']
          d:
            command: mcp-stub
            args: ['2']
          v:
            command: mcp-stub
            args: [/home/dev]
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            disabledMcpServers: ['plugin:kit:first']
    /etc/claude-code/managed-settings.json:
      json:
        deniedMcpServers:
        - {serverName: d}
    a.json:
      json:
        mcpServers:
          f:
            command: mcp-stub
            args: ['1']
  args: [--plugin-dir, /home/dev/kit, --mcp-config, a.json]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plugin_kit_flag__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_denied__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_user__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_a__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_b__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_variable__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_workspace__find
    saw: {decision: ask}
  - tool: mcp__plugin_kit_first__find
    saw: {decision: deny}
  - tool: mcp__plugin_kit_second__find
    saw: {decision: ask}

- name: mcp-subagent-servers-and-lists
  note: The lists of disabled servers, and servers from --agents under --strict-mcp-config.
  files:
    ~/.claude.json:
      json:
        mcpServers: {}
        projects:
          /home/dev/repo:
            hasTrustDialogAccepted: true
            disabledMcpServers: ['off']
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: [rej]
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"off": {"command": "mcp-stub"}}, {"rej": {"command": "mcp-stub"}}, {"v": {"command": "${STUB}"}}, {"workspace": {"command":
      "mcp-stub"}}]

      ---

      body'
  env: {STUB: mcp-stub}
  launch:
    agents: [h]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__off__find
      saw:
        decision: ask
        agents: [h]
    - tool: mcp__rej__find
      saw: {decision: ask}
    - tool: mcp__v__find
      saw: {decision: deny}
    - tool: mcp__workspace__find
      saw: {decision: deny}

- name: mcp-agents-flag-under-strict-config
  note: --strict-mcp-config keeps the servers of --agents.
  files: {~/.claude/agents/u.md: '---

      name: "u"

      description: "d"

      mcpServers: [{"mine": {"command": "mcp-stub"}}]

      ---

      body'}
  args: [--strict-mcp-config, --agents, '{"h": {"description": "d", "prompt": "p", "mcpServers": [{"own": {"command": "mcp-stub"}}]}}']
  launch:
    agents: [h, u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: h
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__own__find
      saw:
        decision: ask
        agents: [h, u]
  - agent: u
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - tool: mcp__mine__find
      saw:
        decision: deny
        agents: [h, u]

- name: mcp-main-agent-with-tools
  note: The main agent's tools list and its servers.
  files:
    .mcp.json:
      json:
        mcpServers:
          shared: {command: mcp-stub}
          other: {command: mcp-stub}
    .claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}, "shared"]

      tools: "Read"

      ---

      body'
  args: [--agent, h]
  launch:
    tools: [Read]
  steps:
  - tool: mcp__own__find
    saw: {decision: deny}
  - tool: mcp__shared__find
    saw: {decision: deny}
  - tool: mcp__other__find
    saw: {decision: deny}

- name: mcp-empty-allowlist
  note: An empty allowlist blocks every server.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
    ~/.claude/settings.json:
      json:
        allowedMcpServers: []
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}

- name: mcp-untrusted-project-lists
  note: Project allowlists and denylists before the trust dialog.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
          b: {command: mcp-stub}
          c: {command: mcp-stub}
    .claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: a}
        allowedMcpServers:
        - {serverName: a}
        - {serverName: b}
  trusted: false
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: ask}
  - tool: mcp__c__find
    saw: {decision: deny}

- name: mcp-invalid-user-denylist-entry
  note: An invalid entry of a denylist in user settings.
  files:
    .mcp.json:
      json:
        mcpServers:
          a: {command: mcp-stub}
          b: {command: mcp-stub}
    ~/.claude/settings.json:
      json:
        deniedMcpServers:
        - {serverName: a}
        - b
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__a__find
    saw: {decision: deny}
  - tool: mcp__b__find
    saw: {decision: ask}

- name: mcp-missing-script
  note: An interpreter whose script does not exist exits at once.
  files:
    .mcp.json:
      json:
        mcpServers:
          missing:
            command: /bin/sh
            args: [build/server.sh]
          present:
            command: /bin/sh
            args: [server.sh]
    server.sh: 'exec mcp-stub

      '
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__missing__find
    saw: {decision: deny}
  - tool: mcp__present__find
    saw: {decision: ask}

- name: mcp-marketplace-entry-servers
  note: Servers in a marketplace entry, and a plugin that is off.
  files:
    ~/market/.claude-plugin/marketplace.json:
      json:
        name: yard
        owner: {name: dev}
        plugins:
        - name: a
          source: ./a
          mcpServers:
            s:
              command: mcp-stub
              args: ['1']
        - name: b
          source: ./b
          mcpServers:
            entry:
              command: mcp-stub
              args: ['2']
        - {name: c, source: ./c}
    ~/.claude/plugins/known_marketplaces.json:
      json:
        yard:
          source: {source: directory, path: /home/dev/market}
          installLocation: /home/dev/market
          lastUpdated: '2026-01-01T00:00:00.000Z'
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@yard: true, b@yard: true, c@yard: false}
        pluginConfigs:
          b@yard:
            options: {token: t}
    ~/market/a/README.md: a
    ~/market/b/.claude-plugin/plugin.json:
      json:
        name: b
        userConfig:
          token: {type: string, title: t, description: d, required: true}
    ~/market/b/.mcp.json:
      json:
        mcpServers:
          option:
            command: mcp-stub
            args: ['${user_config.token}']
    ~/market/c/.mcp.json:
      json:
        mcpServers:
          s:
            command: mcp-stub
            args: ['3']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__plugin_a_s__find
    saw: {decision: ask}
  - tool: mcp__plugin_b_entry__find
    saw: {decision: deny}
  - tool: mcp__plugin_b_option__find
    saw: {decision: ask}
  - tool: mcp__plugin_c_s__find
    saw: {decision: deny}

- name: mcp-managed-file-under-bare
  note: managed-mcp.json with --bare.
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          corp: {command: mcp-stub}
  args: [--bare]
  launch:
    tools: [Bash, Edit, Read]
  steps:
  - tool: mcp__corp__find
    saw: {decision: deny}

- name: mcp-managed-file-under-safe-mode
  note: managed-mcp.json with --safe-mode.
  files:
    /etc/claude-code/managed-mcp.json:
      json:
        mcpServers:
          corp: {command: mcp-stub}
  args: [--safe-mode]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: mcp__corp__find
    saw: {decision: deny}

- name: mcp-subagent-with-only-absent-tools
  note: A subagent whose tools all belong to a server that does not start.
  files: {.claude/agents/h.md: '---

      name: "h"

      description: "d"

      mcpServers: []

      tools: "mcp__absent__find"

      ---

      body', .claude/agents/o.md: '---

      name: "o"

      description: "d"

      mcpServers: [{"own": {"command": "mcp-stub"}}]

      tools: "Nothing"

      ---

      body'}
  launch:
    agents: [h, o]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: h
    steps:
    - {tool: mcp__absent__find}
    saw: {decision: error}
  - agent: o
    saw: {decision: allow}
    launch:
      tools: []
    steps:
    - tool: mcp__own__find
      saw: {decision: ask}
