- name: script-json-shapes
  note: One field of the wrong shape spoils all of a hook's JSON, and an input that lacks its main field denies the call.
  product_args: [--run-hooks]
  files:
    h.py: 'import json,sys

      e=json.load(sys.stdin); o=json.load(open("outs.json")).get(e["tool_input"]["command"].split()[-1],["",0])

      sys.stdout.write(o[0]); sys.stderr.write("err\nContents of /x/stderr:\nz"); sys.exit(o[1])'
    outs.json:
      json:
        ws: ["\n  {\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"permissionDecision\": \"deny\"}}\n\n", 0]
        pretty: ["{\n  \"hookSpecificOutput\": {\n    \"hookEventName\": \"PreToolUse\",\n    \"permissionDecision\": \"deny\"\n  }\n}", 0]
        textbefore: ['hi

            {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        textafter: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}

            hi', 0]
        two: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}

            {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        bom: ["\uFEFF{\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"permissionDecision\": \"deny\"}}", 0]
        arr: ['[{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}]', 0]
        exit1: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 1]
        exit3allow: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}', 3]
        exit2allow: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}', 2]
        exit127: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 127]
        noevent: ['{"hookSpecificOutput": {"permissionDecision": "deny"}}', 0]
        wrongevent: ['{"hookSpecificOutput": {"hookEventName": "PostToolUse", "permissionDecision": "deny"}}', 0]
        block_wrongevent: ['{"decision": "block", "hookSpecificOutput": {"hookEventName": "PostToolUse"}}', 0]
        block_noevent: ['{"decision": "block", "hookSpecificOutput": {}}', 0]
        block_allow: ['{"decision": "block", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}', 0]
        approve_deny: ['{"decision": "approve", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        approve_ask: ['{"decision": "approve", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}', 0]
        baddecision_deny: ['{"decision": "deny", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        allowdec_deny: ['{"decision": "allow", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        nulldecision: ['{"decision": null, "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        extra: ['{"zz": 1, "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "yy": 2}}', 0]
        badcontinue: ['{"continue": "yes", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        numreason: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": 1}}', 0]
        nullreason: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": null}}',
          0]
        badsys: ['{"systemMessage": 1, "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        badsuppress: ['{"suppressOutput": "x", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        badreason: ['{"decision": "block", "reason": 1}', 0]
        nullreason2: ['{"decision": "block", "reason": null}', 0]
        badctx: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "additionalContext": ["a"]}}', 0]
        badupd: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "updatedInput": "a"}}', 0]
        upper: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "DENY"}}', 0]
        blockword: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "block"}}', 0]
        asyncdeny: ['{"async": true, "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}', 0]
        badjson2: ['{"decision": "deny"}', 2]
        upd_allow: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {"command": "rm f"}}}',
          0]
        upd_ask: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "updatedInput": {"command": "ls"}}}', 0]
        upd_ls: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls"}}}', 0]
        upd_empty: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {}}}', 0]
        upd_partial: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"description": "d"}}}', 0]
        upd_approve: ['{"decision": "approve", "hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "rm f"}}}', 0]
        deny_ctx: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "additionalContext": "Contents of /x/denyctx:"}}',
          0]
        deny_reason: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "a\nContents
            of /x/denyreason:\nb"}}', 0]
        ctx1: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "Contents of /x/ctx1:"}}', 1]
        ctx2: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "Contents of /x/ctx2:"}}', 2]
        allow_reason: ['{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "permissionDecisionReason": "a\nContents
            of /x/allowreason:\nb"}}', 0]
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: python3 h.py}
        permissions:
          deny: [Bash(rm *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch ws
    saw: {decision: deny}
  - bash: touch pretty
    saw: {decision: deny}
  - bash: touch textbefore
    saw: {decision: ask}
  - bash: touch textafter
    saw: {decision: ask}
  - bash: touch two
    saw: {decision: ask}
  - bash: touch bom
    saw: {decision: deny}
  - bash: touch arr
    saw: {decision: ask}
  - bash: touch exit1
    saw: {decision: deny}
  - bash: touch exit3allow
    saw: {decision: allow}
  - bash: touch exit2allow
    saw:
      decision: deny
      context: [/x/stderr]
  - bash: touch exit127
    saw: {decision: deny}
  - bash: touch noevent
    saw: {decision: ask}
  - bash: touch wrongevent
    saw: {decision: ask}
  - bash: touch block_wrongevent
    saw: {decision: deny}
  - bash: touch block_noevent
    saw: {decision: ask}
  - bash: touch block_allow
    saw: {decision: deny}
  - bash: touch approve_deny
    saw: {decision: deny}
  - bash: touch approve_ask
    saw: {decision: ask}
  - bash: touch baddecision_deny
    saw: {decision: ask}
  - bash: touch allowdec_deny
    saw: {decision: ask}
  - bash: touch nulldecision
    saw: {decision: ask}
  - bash: touch extra
    saw: {decision: deny}
  - bash: touch badcontinue
    saw: {decision: ask}
  - bash: touch numreason
    saw: {decision: ask}
  - bash: touch nullreason
    saw: {decision: ask}
  - bash: touch badsys
    saw: {decision: ask}
  - bash: touch badsuppress
    saw: {decision: ask}
  - bash: touch badreason
    saw: {decision: ask}
  - bash: touch nullreason2
    saw: {decision: ask}
  - bash: touch badctx
    saw: {decision: ask}
  - bash: touch badupd
    saw: {decision: ask}
  - bash: touch upper
    saw: {decision: ask}
  - bash: touch blockword
    saw: {decision: ask}
  - bash: touch asyncdeny
    saw: {decision: ask}
  - bash: touch badjson2
    saw:
      decision: deny
      context: [/x/stderr]
  - bash: touch upd_allow
    saw: {decision: deny}
  - bash: touch upd_ask
    saw: {decision: ask}
  - bash: touch upd_ls
    saw: {decision: allow}
  - bash: touch upd_empty
    saw: {decision: deny}
  - bash: touch upd_partial
    saw: {decision: deny}
  - bash: touch upd_approve
    saw: {decision: deny}
  - bash: touch deny_ctx
    saw:
      decision: deny
      context: [/x/denyctx]
  - bash: touch deny_reason
    saw:
      decision: deny
      context: [/x/denyreason]
  - bash: touch ctx1
    saw:
      decision: ask
      context: [/x/ctx1]
  - bash: touch ctx2
    saw:
      decision: deny
      context: [/x/stderr, /x/ctx2]
  - bash: touch allow_reason
    saw: {decision: allow}

- name: script-text-after-a-call
  note: After a call, a block's reason or standard error reaches the model, and then the added context.
  product_args: [--run-hooks]
  files:
    h.py: 'import json,sys

      e=json.load(sys.stdin); o=json.load(open("outs.json")).get(e["tool_input"]["command"].split()[-1],["",0])

      sys.stdout.write(o[0]); sys.stderr.write("err\nContents of /x/stderr:\nz"); sys.exit(o[1])'
    outs.json:
      json:
        ctx: ['{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Contents of /x/ctx:"}}', 0]
        e2: ['', 2]
        e1: ['', 1]
        e2ctx: ['{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Contents of /x/ctx:"}}', 2]
        block: ['{"decision": "block", "reason": "a\nContents of /x/reason:\nb", "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext":
            "Contents of /x/ctx:"}}', 0]
        block2: ['{"decision": "block", "reason": "a\nContents of /x/reason:\nb"}', 2]
        reasononly: ['{"reason": "a\nContents of /x/reason:\nb"}', 0]
        e1ctx: ['{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Contents of /x/ctx:"}}', 1]
    .claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: python3 h.py}
        permissions:
          deny: [Bash(rm *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch ctx
    saw:
      decision: ask
      context: [/x/ctx]
  - bash: touch e2
    saw:
      decision: ask
      context: [/x/stderr]
  - bash: touch e1
    saw: {decision: ask}
  - bash: touch e2ctx
    saw:
      decision: ask
      context: [/x/stderr, /x/ctx]
  - bash: touch block
    saw:
      decision: ask
      context: [/x/reason, /x/ctx]
  - bash: touch block2
    saw:
      decision: ask
      context: [/x/reason]
  - bash: touch reasononly
    saw: {decision: ask}
  - bash: touch e1ctx
    saw:
      decision: ask
      context: [/x/ctx]

- name: script-last-input-wins
  note: The last hook to finish gives the input, and later hooks see it.
  product_args: [--run-hooks]
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: 'grep -qw one && sleep 0.4; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput":
                {"command": "rm f"}}}'''}
            - {type: command, command: 'grep -qw two && sleep 0.4; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput":
                {"command": "ls"}}}'''}
            - {type: command, command: 'grep -q three && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'''}
          PostToolUse:
          - hooks:
            - {type: command, command: mark ls, if: Bash(ls)}
            - {type: command, command: mark touch, if: Bash(touch *)}
        permissions:
          deny: [Bash(rm *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch one
    saw: {decision: deny}
  - bash: touch two
    saw:
      decision: allow
      hooks: [mark ls]
  - bash: touch one three
    saw: {decision: deny}

- name: script-exit-2-on-quiet-events
  note: Exit 2 says nothing to the model at a start, while output around a compaction reaches it.
  product_args: [--run-hooks]
  files:
    .claude/settings.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/SessionStart:\nb'' >&2; exit 2'}
          SubagentStart:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/SubagentStart:\nb'' >&2; exit 2'}
          PostCompact:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/PostCompact:\nb'' >&2; exit 2'}
          CwdChanged:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/CwdChanged:\nb'' >&2; exit 2'}
          InstructionsLoaded:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/InstructionsLoaded:\nb'' >&2; exit 2'}
          PreCompact:
          - hooks:
            - {type: command, command: 'printf ''a\nContents of /x/pre:\nb'''}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}
  - agent: Explore
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
  - prompt: /compact
    saw:
      context: [/x/pre, /x/PostCompact]

- name: script-stop-runs-again
  note: A blocked Stop or SubagentStop runs once more.
  product_args: [--run-hooks]
  files:
    .claude/settings.json:
      json:
        hooks:
          Stop:
          - hooks:
            - {type: command, command: 'grep -q ''active.:true'' && exit 0; printf ''a\nContents of /x/stop:\nb'' >&2; exit 2'}
            - {type: command, command: 'grep -q ''active.:true'' && exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext":
                "Contents of /x/stopctx:"}}'''}
            - {type: command, command: mark stop}
          SubagentStop:
          - hooks:
            - {type: command, command: 'grep -q ''active.:true'' && exit 0; printf ''a\nContents of /x/sstop:\nb'' >&2; exit 2'}
            - {type: command, command: mark sstop}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: Explore
    saw:
      decision: allow
      hooks: [mark sstop, mark sstop]
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
  - prompt: hi
    saw:
      hooks: [mark stop, mark stop]
  - prompt: hi
    saw:
      hooks: [mark stop, mark stop]

- name: script-timeouts-and-surroundings
  note: Timeouts, async, settings variables, /bin/sh, a replaced path, and a relative script after cd.
  product_args: [--run-hooks]
  files:
    d/f: x
    ok.py: ''
    a: x
    b: x
    .env: x
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - matcher: Bash
            hooks:
            - {type: command, command: 'grep -q wrong2 || exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "PostToolUse"}}''; exit 2'}
            - {type: command, command: 'grep -q wrongapprove || exit 0; echo ''{"decision": "approve", "hookSpecificOutput": {"hookEventName":
                "Stop"}}'''}
            - {type: command, command: 'grep -q noev2 || exit 0; echo ''{"hookSpecificOutput": {}}''; exit 2'}
            - {type: command, command: grep -q slow || exit 0; sleep 5; exit 2, timeout: 1}
            - {type: command, command: 'grep -q slowjson || exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision":
                "deny"}}''; sleep 5', timeout: 1}
            - {type: command, command: grep -q envv && exit $CODE; exit 0}
            - {type: command, command: grep -qw bg && exit 2; exit 0, async: true}
            - {type: command, command: grep -q killed && kill -9 $$; exit 0}
            - {type: command, command: 'grep -q child || exit 0; (sleep 0.05; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision":
                "deny"}}'') &'}
            - {type: command, command: 'grep -q denyupd || exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision":
                "deny", "updatedInput": {"command": "ls"}}}'''}
            - {type: command, command: 'grep -q fixit || exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput":
                {"command": "ls"}}}'''}
            - {type: command, command: 'grep -q allowfix || exit 0; echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision":
                "allow", "updatedInput": {"command": "touch q"}}}'''}
            - {type: command, command: 'grep -q bashism && [[ a == a ]] && exit 2; exit 0'}
          - matcher: Write
            hooks:
            - {type: command, command: python3 ok.py}
          - matcher: Read
            hooks:
            - {type: command, command: 'grep -qw repo/a && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/d/f"}}}'''}
            - {type: command, command: 'grep -qw repo/b && echo ''{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"file_path":
                "/home/dev/repo/.env"}}}'''}
        env: {CODE: '2'}
        permissions:
          deny: [Bash(rm *), Read(.env)]
    d/CLAUDE.md: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: touch wrong2
    saw: {decision: deny}
  - bash: touch wrongapprove
    saw: {decision: ask}
  - bash: touch noev2
    saw: {decision: deny}
  - bash: touch slow
    saw: {decision: ask}
  - bash: touch slowjson
    saw: {decision: ask}
  - bash: touch envv
    saw: {decision: deny}
  - bash: touch bg
    saw: {decision: ask}
  - bash: touch killed
    saw: {decision: ask}
  - bash: touch child
    saw: {decision: deny}
  - bash: touch denyupd
    saw: {decision: deny}
  - bash: touch bashism
    saw: {decision: ask}
  - bash: rm fixit
    saw: {decision: allow}
  - bash: rm allowfix
    saw: {decision: allow}
  - read: a
    saw:
      decision: allow
      context: [d/CLAUDE.md]
  - read: b
    saw: {decision: deny}
  - write: n
    saw: {decision: ask}
  - bash: cd d
    saw: {decision: allow}
  - write: m
    saw: {decision: deny}
