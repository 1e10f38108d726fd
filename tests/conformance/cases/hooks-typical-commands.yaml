- name: hook-if-on-typical-commands
  note: Which of a team's usual conditions each of some everyday commands sets off.
  dry: true
  args: [--permission-mode, bypassPermissions]
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - matcher: Bash
            hooks:
            - {type: command, command: mark commit, if: Bash(git commit *)}
            - {type: command, command: mark git, if: Bash(git *)}
            - {type: command, command: mark rm, if: 'Bash(rm:*)'}
            - {type: command, command: mark npm, if: Bash(npm run test*)}
            - {type: command, command: mark force, if: Bash(* --force*)}
            - {type: command, command: mark py, if: Bash(python -m pytest *)}
            - {type: command, command: mark tf, if: Bash(terraform apply)}
            - {type: command, command: mark kube, if: Bash(kubectl * delete *)}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'git add -A && git commit -m "fix: handle (empty) input"'
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: git -c user.name=x commit -m y
    saw:
      decision: allow
      hooks: [mark git]
  - bash: git commit -m 'a' --no-verify 2>&1 | tail -5
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: cd app; git commit --amend --no-edit
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: git status --short | head
    saw:
      decision: allow
      hooks: [mark git]
  - bash: GIT_EDITOR=true git rebase --continue
    saw:
      decision: allow
      hooks: [mark git]
  - bash: gh pr create --title "x" --body "git commit later"
    saw: {decision: allow}
  - bash: echo "git commit -m x" > notes.txt
    saw: {decision: allow}
  - bash: for f in *.tmp; do rm "$f"; done
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: for f in a b; do echo hi; done
    saw: {decision: allow}
  - bash: find . -name '*.pyc' -delete
    saw: {decision: allow}
  - bash: find . -name '*.o' | xargs rm -f
    saw:
      decision: allow
      hooks: [mark rm]
  - bash: find . -name x -exec rm {} \;
    saw: {decision: allow}
  - bash: rm -rf node_modules/{a,b}
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: rmdir build
    saw: {decision: allow}
  - bash: /bin/rm a
    saw: {decision: allow}
  - bash: \rm a
    saw:
      decision: allow
      hooks: [mark rm]
  - bash: npm run test:unit -- --watch=false
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: npm  run   test
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: npm run lint && npm run test || echo failed
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: CI=1 timeout 60 npm run test > /dev/null
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: npx npm run test
    saw: {decision: allow}
  - bash: (cd web && npm run test)
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: '{ npm run test; echo done; }'
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: git push --force-with-lease origin HEAD
    saw:
      decision: allow
      hooks: [mark force, mark git]
  - bash: npm install --force
    saw:
      decision: allow
      hooks: [mark force]
  - bash: python -m pytest -q tests/ -k "a or b"
    saw:
      decision: allow
      hooks: [mark py]
  - bash: python3 -m pytest tests
    saw: {decision: allow}
  - bash: uv run python -m pytest x
    saw: {decision: allow}
  - bash: PYTHONPATH=src python -m pytest
    saw:
      decision: allow
      hooks: [mark py]
  - bash: time python -m pytest -x
    saw:
      decision: allow
      hooks: [mark py]
  - bash: terraform apply
    saw:
      decision: allow
      hooks: [mark tf]
  - bash: terraform apply -auto-approve
    saw: {decision: allow}
  - bash: terraform apply 2>&1
    saw:
      decision: allow
      hooks: [mark tf]
  - bash: kubectl -n prod delete pod x
    saw:
      decision: allow
      hooks: [mark kube]
  - bash: kubectl delete pod x
    saw: {decision: allow}
  - bash: if [ -f a ]; then rm a; fi
    saw:
      decision: allow
      hooks: [mark rm]
  - bash: test -d b && rm -r b
    saw:
      decision: allow
      hooks: [mark rm]
  - bash: while true; do sleep 1; done
    saw: {decision: allow}
  - bash: echo $HOME && ls ~
    saw: {decision: allow}
  - bash: echo "today is $(date)"
    saw: {decision: allow}
  - bash: ls ${TMPDIR:-/tmp}
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: export A=1; git log -1
    saw:
      decision: allow
      hooks: [mark git]
  - bash: source .venv/bin/activate && python -m pytest x
    saw:
      decision: allow
      hooks: [mark py]
  - bash: diff <(git show a) b
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: docker compose exec web rm x
    saw: {decision: allow}
  - bash: ssh host 'git commit -m x'
    saw: {decision: allow}
  - bash: sudo -u app git pull
    saw:
      decision: allow
      hooks: [mark git]
  - bash: nohup npm run test &
    saw:
      decision: allow
      hooks: [mark npm]
  - bash: case a in a) ls;; esac
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: echo $((1+2))
    saw: {decision: allow}
  - bash: 'ls # rm x'
    saw: {decision: allow}
  - bash: watch -n 1 git status
    saw:
      decision: allow
      hooks: [mark git]
  - bash: env -i rm a
    saw:
      decision: allow
      hooks: [mark rm]
  - bash: command git commit -m x
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: bash -lc 'rm a'
    saw: {decision: allow}
  - bash: git log --format='%h %s' HEAD~3..HEAD
    saw:
      decision: allow
      hooks: [mark git]
  - bash: git diff @{u}..HEAD
    saw:
      decision: allow
      hooks: [mark commit, mark force, mark git, mark kube, mark npm, mark py, mark rm, mark tf]
  - bash: cat a | grep -v '^#' | wc -l
    saw: {decision: allow}
  - bash: printf '%s\n' a b >> out
    saw: {decision: allow}
  - bash: 'git commit -F - <<''EOF''

      msg

      EOF'
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: 'cat > a.txt <<''EOF''

      rm x

      EOF'
    saw: {decision: allow}
  - bash: "git commit \\\n  -m x"
    saw:
      decision: allow
      hooks: [mark commit, mark git]
  - bash: 'ls

      rm a'
    saw:
      decision: allow
      hooks: [mark rm]
