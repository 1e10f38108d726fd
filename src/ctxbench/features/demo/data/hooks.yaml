files:
  .claude/settings.json:
    json:
      hooks:
        SessionStart:
          - hooks:
              - type: command
                command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/banner.sh'
        PreToolUse:
          - matcher: Bash
            hooks:
              - type: command
                command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/branch-guard.sh'
                if: Bash(git commit *)
                timeout: 5
          - matcher: Edit|Write
            hooks:
              - type: command
                command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/protect-migrations.sh'
                timeout: 5
          # A permission rule where a tool's name belongs.
          - matcher: Bash(bin/deploy *)
            hooks:
              - type: command
                command: echo "Deploys go through CI." >&2; exit 2
        PostToolUse:
          - matcher: Edit|Write
            hooks:
              - type: command
                command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/rubocop.sh'
                timeout: 30
        Stop:
          - hooks:
              - type: command
                command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/no-focused-specs.sh'

  .claude/hooks/banner.sh:
    script: |
      #!/bin/sh
      echo "You are on $(git branch --show-current). Run specs with bundle exec rspec."

  # Sound: try `git commit -m wip` with the hooks run.
  .claude/hooks/branch-guard.sh:
    script: |
      #!/bin/sh
      if [ "$(git branch --show-current)" = main ]; then
        echo "Nobody commits to main. Create a branch first." >&2
        exit 2
      fi

  # Says no, and stops nothing.
  .claude/hooks/protect-migrations.sh:
    script: |
      #!/bin/sh
      if grep -q '"file_path":"[^"]*/db/migrate/'; then
        echo "Blocked: a migration that has shipped must not change." >&2
        exit 1
      fi

  # Committed without its execute bit.
  .claude/hooks/rubocop.sh: |
    #!/bin/sh
    bundle exec rubocop --autocorrect "$(jq -r .tool_input.file_path)"

  .claude/hooks/no-focused-specs.sh:
    script: |
      #!/bin/sh
      grep -q '"stop_hook_active":true' && exit 0
      if grep -rnE '^ *(fit|fdescribe|fcontext) ' "$CLAUDE_PROJECT_DIR/spec" >&2; then
        echo "Remove the focus from these specs before you stop." >&2
        exit 2
      fi
