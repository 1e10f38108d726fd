- name: common-input-fields-by-event
  note: Every event has session_root_dir, the launch directory. Tool and Stop events describe the model, and a prompt does not.
  product_args: [--run-hooks]
  files:
    db/a.txt: x
    .claude/settings.json:
      json:
        hooks:
          UserPromptSubmit:
          - hooks:
            - {type: command, command: cat > "$CLAUDE_PROJECT_DIR/prompt.json"}
          Stop:
          - hooks:
            - {type: command, command: cat > "$CLAUDE_PROJECT_DIR/stop.json"}
          PreToolUse:
          - hooks:
            - {type: command, if: Bash(echo root), command: 'grep -q "\"session_root_dir\":\"$CLAUDE_PROJECT_DIR\"" && exit 2; true'}
            - {type: command, if: Bash(echo effort), command: '[ -n "$CLAUDE_EFFORT" ] && exit 2; true'}
            - {type: command, if: Bash(echo stop), command: grep -q context_window "$CLAUDE_PROJECT_DIR/stop.json" && exit 2; true}
            - {type: command, if: Bash(echo prompt), command: grep -q context_window "$CLAUDE_PROJECT_DIR/prompt.json" && exit 2; true}
          - matcher: Write
            hooks:
            - {type: command, command: 'grep -q "\"file_path\":\"$CLAUDE_PROJECT_DIR/db/new.txt\"" && exit 2; true'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: Write
    input: {file_path: db/../db/new.txt, content: x}
    saw: {decision: deny}
  - bash: cd db
    saw: {decision: allow}
  - bash: echo root
    saw: {decision: deny}
  - bash: echo effort
    saw: {decision: deny}
  - prompt: next
    saw: {}
  - bash: echo stop
    saw: {decision: deny}
  - bash: echo prompt
    saw: {decision: allow}
