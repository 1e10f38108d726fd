- name: echo-of-a-read-only-substitution
  note: A read-only command that is substituted into the text of an echo needs no rule.
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'echo "Result: $(du -sh cmd)"'
    saw: {decision: allow}

- name: background-read-in-an-added-directory
  note: A background command that reads in an added folder asks, even under a bare allow rule.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          additionalDirectories: [/home/dev/shared]
    ~/.claude/settings.json:
      json:
        permissions:
          allow: [Bash(*)]
    ~/shared/notes.md: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cat /home/dev/shared/notes.md &
    saw: {decision: ask}

- name: no-op-cd-escapes-a-deny-rule
  note: A cd to the current folder is dropped before deny rules are tried.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: ['Bash(cd:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: exact-deny-ignores-process-substitutions
  note: Process substitutions are no part of the text that a deny rule is tried on.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(diff)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: if [ -f db/migrate/001_create_users.rb ]; then diff <(sort engines/admin/app/models/audit.rb) <(sort engines/admin/app/models/audit.rb);
      fi
    saw: {decision: deny}

- name: read-deny-stops-sed-in-place
  note: A Read deny rule stops sed -i.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(go.mod)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: sed -i 's/old/new/g' go.mod && ls crates/core
    saw: {decision: deny}

- name: exact-ask-overrides-wildcard-deny-in-a-pipe
  note: In a pipeline, an exact ask rule for a part is found before a deny rule with a wildcard.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          ask: [Bash(ls)]
          deny: [Bash(ls *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | tail -n +2
    saw: {decision: ask}

- name: removal-in-a-loop-under-bypass
  note: A critical removal inside a loop with a variable does not ask under bypassPermissions.
  dry: true
  args: [--permission-mode, bypassPermissions]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: for f in apps/web/app/*; do echo "$f"; rm -rf .; done
    saw: {decision: allow}

- name: exact-ask-overrides-wildcard-deny-after-a-comment
  note: After a comment line, an exact ask rule is found before a deny rule with a wildcard.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          ask: [Bash(git stash)]
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(git *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: '# look first

      git stash'
    saw: {decision: ask}

- name: filter-after-cd-with-a-read-deny
  note: Once a Read deny rule exists, a filter after a cd to an absolute folder is not waved through.
  dry: true
  files:
    ~/.claude/settings.json:
      json:
        permissions:
          allow: [Bash(./gradlew test *)]
          deny: [Read(internal/auth)]
  args: [--permission-mode, dontAsk]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/repo/internal/store && ./gradlew test | head -n 20
    saw: {decision: deny}

- name: xargs-reader-with-a-read-deny
  note: Once a Read deny rule exists, an allow rule for a reader does not cover it behind xargs.
  dry: true
  files:
    .claude/settings.local.json:
      json:
        permissions:
          allow: [Bash(head -c*)]
          deny: [Read(packages/ui/*)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: xargs head -c 200 tsconfig.json
    saw: {decision: ask}

- name: bare-read-deny-makes-cd-and-find-ask
  note: A bare Read deny counts as a Read deny rule for reads after a cd.
  dry: true
  files:
    .claude/settings.local.json:
      json:
        permissions:
          deny: [Read]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd node_modules/left-pad && find . -maxdepth 2 -type d
    saw: {decision: ask}

- name: xargs-grep-with-a-read-deny
  note: Once a Read deny rule exists, xargs grep asks although grep is allowed.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(grep:*)']
    /etc/claude-code/managed-settings.json:
      json:
        permissions:
          allow: [Bash(poetry run*)]
          deny: [Read(/secrets/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'poetry run black . | xargs grep -l import | cut -d: -f1'
    saw: {decision: ask}

- name: relative-rule-follows-the-shell
  note: A relative path rule is anchored at the shell's current folder, so a cd moves it.
  files:
    config/credentials/production.key: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Edit(**/*.rb)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd '/home/dev/repo/config'
    saw: {decision: allow}
  - write: lib/tasks/new.rb
    saw: {decision: ask}

- name: subagent-reads-above-the-shell
  note: After a cd, a subagent's read through leading dots is resolved from the shell's folder.
  files: {config/credentials/production.key: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd '/home/dev/repo/config'
    saw: {decision: allow}
  - agent: Plan
    saw: {decision: allow}
    launch:
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - bash: cat ../app/views/users/missing.txt
      saw: {decision: allow}

- name: listing-above-the-shell
  note: After a cd, a path of two leading parent steps is resolved and checked like any other.
  files:
    internal/store/sql/CLAUDE.md: {link: AGENTS.md}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd '/home/dev/repo/internal/store/sql'
    saw: {decision: allow}
  - bash: ls ../..
    saw: {decision: allow}

- name: exact-deny-ignores-variables
  note: An argument that is only a variable is no part of the text that a deny rule is tried on.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(echo)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | while read line; do echo $line; done
    saw: {decision: deny}
