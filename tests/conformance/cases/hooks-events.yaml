- name: on-failure-blocks-a-call
  note: With onFailure block, a timeout, a failed start, invalid JSON and any exit code but 0 and 2 deny the call.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'exit 1 #one', onFailure: block, if: Bash(touch one)}
            - {type: command, command: 'true #zero', onFailure: block, if: Bash(touch zero)}
            - {type: command, command: 'echo hi #plain', onFailure: block, if: Bash(touch plain)}
            - {type: command, command: './nope #missing', onFailure: block, if: Bash(touch missing)}
            - {type: command, command: 'echo ''{x}'' #badjson', onFailure: block, if: Bash(touch badjson)}
            - {type: command, command: 'echo ''{"continue": 1}'' #badfield', onFailure: block, if: Bash(touch badfield)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "Stop"}}'' #wrongev', onFailure: block, if: Bash(touch
                wrongev)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {}}'' #noev', onFailure: block, if: Bash(touch noev)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}''; exit
                1 #allow1', onFailure: block, if: Bash(touch allow1)}
            - {type: command, command: 'echo ''{"a":'' #open', onFailure: block, if: Bash(touch open)}
            - {type: command, command: 'echo hi; echo ''{"decision": "approve"}'' #around', onFailure: block, if: Bash(touch around)}
            - {type: command, command: 'echo ''{"async": true}''; exit 1 #asyncj', onFailure: block, if: Bash(touch asyncj)}
            - {type: command, command: sleep 3, timeout: 0.3, onFailure: block, if: Bash(touch slow)}
            - {type: command, command: 'exit 1 #bg', async: true, onFailure: block, if: Bash(touch bg)}
            - type: command
              command: /nope
              args: []
              onFailure: block
              if: Bash(touch noexe)
            - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/x', onFailure: block, if: Bash(touch root)}
            - {type: command, command: 'exit 1 #d', onFailure: block, if: Bash(touch d1)}
            - {type: command, command: 'exit 1 #d', if: Bash(touch d1)}
            - {type: command, command: 'exit 1 #d', if: Bash(touch d2)}
            - {type: command, command: 'exit 1 #d', onFailure: block, if: Bash(touch d2)}
            matcher: Bash
        permissions:
          allow: [Bash(touch *)]
  product_args: [--run-hooks]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch one
    saw: {decision: deny}
  - bash: touch zero
    saw: {decision: allow}
  - bash: touch plain
    saw: {decision: allow}
  - bash: touch missing
    saw: {decision: deny}
  - bash: touch badjson
    saw: {decision: deny}
  - bash: touch badfield
    saw: {decision: deny}
  - bash: touch wrongev
    saw: {decision: deny}
  - bash: touch noev
    saw: {decision: deny}
  - bash: touch allow1
    saw: {decision: deny}
  - bash: touch open
    saw: {decision: allow}
  - bash: touch around
    saw: {decision: allow}
  - bash: touch asyncj
    saw: {decision: deny}
  - bash: touch slow
    saw: {decision: deny}
  - bash: touch bg
    saw: {decision: allow}
  - bash: touch noexe
    saw: {decision: deny}
  - bash: touch root
    saw: {decision: deny}
  - bash: touch d1
    saw: {decision: allow}
  - bash: touch d2
    saw: {decision: deny}

- name: skill-shell-command-hooks
  note: PreSkillShellCommand runs for each permitted inline command before any of them runs, also for a preloaded skill.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreSkillShellCommand:
          - hooks:
            - {type: command, command: mark pre}
            matcher: Bash
          - hooks:
            - {type: command, command: mark edit}
            matcher: Edit
          - hooks:
            - {type: command, command: mark cond, if: Bash(echo b)}
            - {type: command, command: 'true', if: Bash(echo ok)}
            - {type: command, command: exit 2, if: Bash(echo two)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}''', if: Bash(echo
                deny)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreSkillShellCommand", "permissionDecision": "ask"}}''',
              if: Bash(echo ask)}
            - {type: command, command: 'echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls"}}}''',
              if: Bash(echo upd)}
            - {type: command, command: 'echo ''{"continue": false}''', if: Bash(echo stop)}
            - {type: prompt, prompt: p, if: Bash(echo pr)}
          PreToolUse:
          - hooks:
            - {type: command, command: mark tool}
            matcher: Bash
          PostToolUse:
          - hooks:
            - {type: command, command: mark post}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark fail}
          PostToolBatch:
          - hooks:
            - {type: command, command: mark batch}
    .claude/skills/ok/SKILL.md: '---

      description: d

      ---

      X !`echo ok`

      '
    .claude/skills/two/SKILL.md: '---

      description: d

      ---

      X !`echo two`

      '
    .claude/skills/deny/SKILL.md: '---

      description: d

      ---

      X !`echo deny`

      '
    .claude/skills/ask/SKILL.md: '---

      description: d

      ---

      X !`echo ask`

      '
    .claude/skills/upd/SKILL.md: '---

      description: d

      ---

      X !`echo upd`

      '
    .claude/skills/stop/SKILL.md: '---

      description: d

      ---

      X !`echo stop`

      '
    .claude/skills/pr/SKILL.md: '---

      description: d

      ---

      X !`echo pr`

      '
    .claude/skills/many/SKILL.md: '---

      description: d

      ---

      !`echo a` !`echo b` !`echo a`

      ```!

      echo c

      ```

      '
    .claude/skills/asks/SKILL.md: '---

      description: d

      ---

      !`echo a` !`touch q` !`echo c`

      '
    .claude/skills/fails/SKILL.md: '---

      description: d

      ---

      !`ls nope` !`echo c`

      '
    .claude/skills/own/SKILL.md: '---

      description: d

      hooks: {PreSkillShellCommand: [{hooks: [{type: command, command: mark own}]}]}

      ---

      !`echo z`

      '
    .claude/agents/w.md: '---

      name: w

      description: d

      skills: [ok]

      hooks: {PreSkillShellCommand: [{hooks: [{type: command, command: mark agent}]}]}

      ---

      x'
  product_args: [--run-hooks]
  launch:
    skills: [ask, asks, deny, fails, many, ok, own, pr, stop, two, upd]
    agents: [w]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: ok
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: two
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: deny
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: ask
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: upd
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: stop
    saw:
      decision: allow
      hooks: [mark batch, mark fail, mark pre]
  - skill: pr
    saw:
      decision: allow
      hooks: [mark batch, mark post, mark pre]
  - skill: many
    saw:
      decision: allow
      hooks: [mark batch, mark cond, mark post, mark pre, mark pre, mark pre, mark pre]
  - skill: asks
    saw:
      decision: allow
      hooks: [mark batch, mark fail, mark pre, mark pre]
  - skill: fails
    saw:
      decision: allow
      hooks: [mark batch, mark fail, mark pre, mark pre]
  - agent: w
    saw:
      decision: allow
      hooks: [mark batch, mark post]
    launch:
      skills: [ask, asks, deny, fails, many, ok, own, pr, stop, two, upd]
      hooks: [mark agent, mark pre]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - skill: many
      saw:
        decision: allow
        agents: [w]
        hooks: [mark agent, mark agent, mark agent, mark agent, mark batch, mark cond, mark post, mark pre, mark pre, mark pre, mark pre]
  - skill: own
    saw:
      decision: ask
      hooks: [mark batch, mark post, mark pre]
  - skill: ok
    saw:
      decision: allow
      hooks: [mark batch, mark own, mark post, mark pre]
  - prompt: /ok
    saw:
      hooks: [mark own, mark pre]

- name: handler-fields
  note: An invalid onFailure, rewakeMessage or rewakeSummary drops a command hook. Fields of other types are ignored.
  files:
    .claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark onf-null, onFailure: null}
            - {type: command, command: mark onf-cont, onFailure: continue}
            - {type: command, command: mark onf-bad, onFailure: deny}
            - {type: command, command: mark model, model: 1}
            - {type: command, command: mark envv, allowedEnvVars: 1}
            - {type: command, command: mark rw, rewakeMessage: 1}
            - {type: command, command: mark rs, rewakeSummary: 1}
            - {type: command, command: mark cob, continueOnBlock: 1}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark cob, mark envv, mark model, mark onf-cont]

- name: handler-fields-of-other-types
  note: An invalid handler field under a gating event drops the subagent that has it.
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          allow: [Skill]
    .claude/agents/p-model.md: '---

      name: p-model

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": "p", "model": 1}]}]}

      ---

      x'
    .claude/agents/p-onf.md: '---

      name: p-onf

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": "p", "onFailure": "x"}]}]}

      ---

      x'
    .claude/agents/p-cob.md: '---

      name: p-cob

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": "p", "continueOnBlock": "x"}]}]}

      ---

      x'
    .claude/agents/p-empty.md: '---

      name: p-empty

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": ""}]}]}

      ---

      x'
    .claude/agents/a-model.md: '---

      name: a-model

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "agent", "prompt": "p", "model": 1}]}]}

      ---

      x'
    .claude/agents/a-onf.md: '---

      name: a-onf

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "agent", "prompt": "p", "onFailure": "x"}]}]}

      ---

      x'
    .claude/agents/a-cob.md: '---

      name: a-cob

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "agent", "prompt": "p", "continueOnBlock": "x"}]}]}

      ---

      x'
    .claude/agents/u-head.md: '---

      name: u-head

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "http", "url": "https://a.test/", "headers": {"a": 1}}]}]}

      ---

      x'
    .claude/agents/u-env.md: '---

      name: u-env

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "http", "url": "https://a.test/", "allowedEnvVars": "A"}]}]}

      ---

      x'
    .claude/agents/u-onf.md: '---

      name: u-onf

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "http", "url": "https://a.test/", "onFailure": "x"}]}]}

      ---

      x'
    .claude/agents/m-input.md: '---

      name: m-input

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "mcp_tool", "server": "s", "tool": "t", "input": []}]}]}

      ---

      x'
    .claude/agents/m-onf.md: '---

      name: m-onf

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "mcp_tool", "server": "s", "tool": "t", "onFailure": "x"}]}]}

      ---

      x'
    .claude/agents/c-empty.md: '---

      name: c-empty

      description: d

      hooks: {"PreToolUse": [{"hooks": [{"type": "command", "command": ""}]}]}

      ---

      x'
    .claude/agents/preskillshellcommand.md: '---

      name: preskillshellcommand

      description: d

      hooks: {"PreSkillShellCommand": [{"type": "command", "command": "x"}]}

      ---

      x'
    .claude/agents/premodelswitch.md: '---

      name: premodelswitch

      description: d

      hooks: {"PreModelSwitch": [{"type": "command", "command": "x"}]}

      ---

      x'
    .claude/agents/postmodelswitch.md: '---

      name: postmodelswitch

      description: d

      hooks: {"PostModelSwitch": [{"type": "command", "command": "x"}]}

      ---

      x'
    .claude/agents/interrupt.md: '---

      name: interrupt

      description: d

      hooks: {"Interrupt": [{"type": "command", "command": "x"}]}

      ---

      x'
    .claude/agents/userpromptsubmit.md: '---

      name: userpromptsubmit

      description: d

      hooks: {"UserPromptSubmit": [{"type": "command", "command": "x"}]}

      ---

      x'
  launch:
    agents: [a-cob, a-onf, c-empty, interrupt, m-onf, p-empty, p-onf, postmodelswitch, premodelswitch, userpromptsubmit]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}

- name: specific-output-event-names
  note: Output is invalid if its hookEventName is an event that takes no hookSpecificOutput.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Setup"}}''', if: Bash(echo Setup)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "SessionStart"}}''', if: Bash(echo
                SessionStart)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "InstructionsLoaded"}}''', if: Bash(echo
                InstructionsLoaded)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "UserPromptExpansion"}}''', if: Bash(echo
                UserPromptExpansion)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "UserPromptSubmit"}}''', if: Bash(echo
                UserPromptSubmit)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision":
                {"behavior": "allow"}}}''', if: Bash(echo PermissionRequest)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PermissionDenied"}}''', if: Bash(echo
                PermissionDenied)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Elicitation"}}''', if: Bash(echo
                Elicitation)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "ElicitationResult"}}''', if: Bash(echo
                ElicitationResult)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "WorktreeCreate", "worktreePath":
                "/x"}}''', if: Bash(echo WorktreeCreate)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "SubagentStart"}}''', if: Bash(echo
                SubagentStart)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "SubagentStop"}}''', if: Bash(echo
                SubagentStop)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "WorktreeRemove"}}''', if: Bash(echo
                WorktreeRemove)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostToolUse"}}''', if: Bash(echo
                PostToolUse)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostToolUseFailure"}}''', if: Bash(echo
                PostToolUseFailure)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostToolBatch"}}''', if: Bash(echo
                PostToolBatch)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "CwdChanged"}}''', if: Bash(echo
                CwdChanged)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "DirectoryAdded"}}''', if: Bash(echo
                DirectoryAdded)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "FileChanged"}}''', if: Bash(echo
                FileChanged)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "ConfigChange"}}''', if: Bash(echo
                ConfigChange)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "TaskCreated"}}''', if: Bash(echo
                TaskCreated)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "TaskCompleted"}}''', if: Bash(echo
                TaskCompleted)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "MessageDisplay"}}''', if: Bash(echo
                MessageDisplay)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Notification"}}''', if: Bash(echo
                Notification)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Stop"}}''', if: Bash(echo Stop)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "StopFailure"}}''', if: Bash(echo
                StopFailure)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "TeammateIdle"}}''', if: Bash(echo
                TeammateIdle)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PreCompact"}}''', if: Bash(echo
                PreCompact)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostCompact"}}''', if: Bash(echo
                PostCompact)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "SessionEnd"}}''', if: Bash(echo
                SessionEnd)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Interrupt"}}''', if: Bash(echo Interrupt)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PreModelSwitch"}}''', if: Bash(echo
                PreModelSwitch)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostModelSwitch"}}''', if: Bash(echo
                PostModelSwitch)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "PreSkillShellCommand"}}''', if: Bash(echo
                PreSkillShellCommand)}
            - {type: command, command: 'echo ''{"decision": "block", "hookSpecificOutput": {"hookEventName": "Nonsense"}}''', if: Bash(echo Nonsense)}
  product_args: [--run-hooks]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo Setup
    saw: {decision: deny}
  - bash: echo SessionStart
    saw: {decision: deny}
  - bash: echo InstructionsLoaded
    saw: {decision: allow}
  - bash: echo UserPromptExpansion
    saw: {decision: deny}
  - bash: echo UserPromptSubmit
    saw: {decision: deny}
  - bash: echo PermissionRequest
    saw: {decision: deny}
  - bash: echo PermissionDenied
    saw: {decision: deny}
  - bash: echo Elicitation
    saw: {decision: deny}
  - bash: echo ElicitationResult
    saw: {decision: deny}
  - bash: echo WorktreeCreate
    saw: {decision: deny}
  - bash: echo SubagentStart
    saw: {decision: deny}
  - bash: echo SubagentStop
    saw: {decision: deny}
  - bash: echo WorktreeRemove
    saw: {decision: allow}
  - bash: echo PostToolUse
    saw: {decision: deny}
  - bash: echo PostToolUseFailure
    saw: {decision: deny}
  - bash: echo PostToolBatch
    saw: {decision: deny}
  - bash: echo CwdChanged
    saw: {decision: deny}
  - bash: echo DirectoryAdded
    saw: {decision: allow}
  - bash: echo FileChanged
    saw: {decision: deny}
  - bash: echo ConfigChange
    saw: {decision: allow}
  - bash: echo TaskCreated
    saw: {decision: allow}
  - bash: echo TaskCompleted
    saw: {decision: allow}
  - bash: echo MessageDisplay
    saw: {decision: deny}
  - bash: echo Notification
    saw: {decision: deny}
  - bash: echo Stop
    saw: {decision: deny}
  - bash: echo StopFailure
    saw: {decision: allow}
  - bash: echo TeammateIdle
    saw: {decision: allow}
  - bash: echo PreCompact
    saw: {decision: allow}
  - bash: echo PostCompact
    saw: {decision: allow}
  - bash: echo SessionEnd
    saw: {decision: allow}
  - bash: echo Interrupt
    saw: {decision: allow}
  - bash: echo PreModelSwitch
    saw: {decision: deny}
  - bash: echo PostModelSwitch
    saw: {decision: deny}
  - bash: echo PreSkillShellCommand
    saw: {decision: deny}
  - bash: echo Nonsense
    saw: {decision: allow}

- name: stop-context-continues-the-turn
  note: The additionalContext of a Stop or SubagentStop hook keeps the model working.
  files:
    .claude/settings.json:
      json:
        hooks:
          Stop:
          - hooks:
            - {type: command, command: mark stop}
            - {type: command, command: 'grep -q ''active":true'' || echo ''{"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext":
                "more"}}'''}
          SubagentStop:
          - hooks:
            - {type: command, command: mark subagent}
            - {type: command, command: 'grep -q ''active":true'' || echo ''{"hookSpecificOutput": {"hookEventName": "SubagentStop", "additionalContext":
                "more"}}'''}
  product_args: [--run-hooks]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: Explore
    saw:
      decision: allow
      hooks: [mark subagent, mark subagent]
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - bash: ls
      saw: {decision: allow}
  - prompt: b
    saw:
      hooks: [mark stop, mark stop]
  - bash: ls
    saw: {decision: allow}

- name: malformed-model-switch-hook-is-dropped-alone
  note: PreModelSwitch can block, but a malformed entry under it leaves the file valid.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreModelSwitch:
          - {type: command, command: 'true'}
          PostToolUse:
          - hooks:
            - {type: command, command: mark post}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark post]

- name: script-paths-from-variables
  note: An unquoted project directory is split at a space, and a value in env is not expanded.
  files:
    a b/.claude/settings.json:
      json:
        env: {A: $HOME/kit, B: ~/kit, D: /home/dev/kit, E: '${CLAUDE_PROJECT_DIR}'}
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: $CLAUDE_PROJECT_DIR/g.sh, if: Bash(echo plain)}
            - {type: command, command: '${CLAUDE_PROJECT_DIR}/g.sh', if: Bash(echo braces)}
            - {type: command, command: '"${CLAUDE_PROJECT_DIR}"/g.sh', if: Bash(echo quoted)}
            - {type: command, command: $A/g.sh, if: Bash(echo home)}
            - {type: command, command: $B/g.sh, if: Bash(echo tilde)}
            - {type: command, command: '"$E"/g.sh', if: Bash(echo project)}
            - type: command
              command: ${D}/g.sh
              args: []
              if: Bash(echo argv)
    a b/g.sh: {script: '#!/bin/sh

        exit 2

        '}
    ~/kit/g.sh: {script: '#!/bin/sh

        exit 2

        '}
  cwd: a b
  product_args: [--run-hooks]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo plain
    saw: {decision: allow}
  - bash: echo braces
    saw: {decision: allow}
  - bash: echo quoted
    saw: {decision: deny}
  - bash: echo home
    saw: {decision: allow}
  - bash: echo tilde
    saw: {decision: allow}
  - bash: echo project
    saw: {decision: allow}
  - bash: echo argv
    saw: {decision: allow}

- name: pre-compact-hook-cancels-the-compaction
  note: Exit 2 on PreCompact cancels the compaction.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreCompact:
          - hooks:
            - {type: command, command: exit 2}
          PostCompact:
          - hooks:
            - {type: command, command: mark post}
          SessionStart:
          - hooks:
            - {type: command, command: mark start}
    CLAUDE.md: x
  product_args: [--run-hooks]
  launch:
    context: [CLAUDE.md]
    hooks: [mark start]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}
  - prompt: /compact
    saw: {}
  - prompt: c
    saw: {}
