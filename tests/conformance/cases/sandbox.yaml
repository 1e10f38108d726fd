- name: sandbox-auto-allow
  note: Stubs of bwrap and socat pass the dependency check, so the decisions are real although no command runs.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          excludedCommands: [terraform, git *]
        permissions:
          ask: [Bash(make deploy)]
          deny: [Bash(make clean)]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: allow}
  - bash: terraform
    saw: {decision: ask}
  - bash: terraform plan
    saw: {decision: allow}
  - bash: make && terraform
    saw: {decision: allow}
  - bash: terraform && terraform
    saw: {decision: ask}
  - bash: terraform | head
    saw: {decision: allow}
  - bash: terraform > out
    saw: {decision: allow}
  - bash: terraform 2>&1
    saw: {decision: ask}
  - bash: cd . && terraform
    saw: {decision: allow}
  - bash: FOO=bar make
    saw: {decision: ask}
  - bash: NODE_ENV=x make
    saw: {decision: allow}
  - bash: timeout 5 terraform
    saw: {decision: ask}
  - bash: make deploy
    saw: {decision: ask}
  - bash: make clean
    saw: {decision: deny}
  - bash: make $(date)
    saw: {decision: allow}
  - bash: make $X
    saw: {decision: allow}
  - bash: for a in 1; do make; done
    saw: {decision: ask}
  - bash: (make)
    saw: {decision: allow}
  - bash: touch /tmp/x
    saw: {decision: allow}
  - bash: touch .claude/settings.json
    saw: {decision: allow}
  - bash: git clone u ~/t
    saw: {decision: allow}
  - bash: git clone u t
    saw: {decision: ask}
  - bash: make &
    saw: {decision: allow}
  - bash: eval make
    saw: {decision: ask}
  - bash: FOO=1 terraform
    saw: {decision: ask}
  - bash: NODE_ENV=x terraform
    saw: {decision: ask}
  - bash: terraform $(date)
    saw: {decision: allow}
  - bash: make; terraform
    saw: {decision: allow}
  - bash: rm -rf /home/dev/other
    saw: {decision: allow}
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: make > /tmp/o
    saw: {decision: allow}
  - bash: python3 -c "print(1)"
    saw: {decision: allow}
  - bash: make | tee a
    saw: {decision: allow}
  - bash: cd /tmp && make
    saw: {decision: allow}
  - bash: make "a$(date)"
    saw: {decision: allow}
  - bash: export A=1 && make
    saw: {decision: ask}
  - bash: sudo make
    saw: {decision: allow}
  - bash: rm -rf build
    saw: {decision: allow}
  - bash: xargs make
    saw: {decision: allow}
  - bash: cd .. && git status
    saw: {decision: allow}
  - bash: bash -c make
    saw: {decision: allow}
  - bash: make
    saw: {decision: allow}
  - bash: for file in a b; do make $file; done
    saw: {decision: ask}
  - bash: for A in a; do make; done
    saw: {decision: ask}
  - bash: if make; then make a; fi
    saw: {decision: allow}
  - bash: '{ make; }'
    saw: {decision: ask}
  - bash: env A=1 make
    saw: {decision: ask}
  - bash: source a.sh
    saw: {decision: ask}
  - bash: A=1; make
    saw: {decision: ask}
  - bash: a=1; make
    saw: {decision: ask}
  - bash: sudo terraform
    saw: {decision: allow}
  - bash: /usr/bin/terraform
    saw: {decision: allow}
  - bash: terraform &
    saw: {decision: ask}
  - bash: (terraform)
    saw: {decision: allow}
  - bash: git init /tmp/r
    saw: {decision: allow}
  - bash: git worktree add ../w
    saw: {decision: allow}
  - bash: git -C /tmp push
    saw: {decision: allow}
  - bash: rm -rf ~
    saw: {decision: ask}
  - bash: while true; do make; done
    saw: {decision: allow}
  - bash: 'cat <<EOF > a

      b

      EOF'
    saw: {decision: ask}
  - bash: $CC a
    saw: {decision: ask}
  - tool: Bash
    input: {command: make, dangerouslyDisableSandbox: true}
    saw: {decision: ask}

- name: sandbox-prompts-by-default
  note: Without autoAllowBashIfSandboxed, a sandboxed command asks as usual.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox: {enabled: true}
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: ask}
  - bash: ls
    saw: {decision: allow}

- name: sandbox-relative-dependency-path
  note: A socatPath outside managed settings is ignored, and a missing managed one turns the sandbox off.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox: {enabled: true, autoAllowBashIfSandboxed: true, socatPath: /home/dev/bin/socat}
    /etc/claude-code/managed-settings.json:
      json:
        sandbox: {socatPath: /opt/none/socat}
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: ask}

- name: sandbox-skips-bare-ask-rule
  note: Auto-allow skips a bare ask rule, and strict mode ignores dangerouslyDisableSandbox.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          allowUnsandboxedCommands: false
          excludedCommands: [terraform]
        permissions:
          ask: [Bash]
          deny: [Read(.env), Edit(lock)]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: allow}
  - bash: terraform
    saw: {decision: ask}
  - tool: Bash
    input: {command: make, dangerouslyDisableSandbox: true}
    saw: {decision: allow}
  - bash: cat .env
    saw: {decision: deny}
  - bash: echo a > lock
    saw: {decision: deny}
  - bash: ls
    saw: {decision: allow}

- name: sandbox-required-by-policy
  note: A policy that requires the sandbox ignores the exclusions of the repository, and keeps those of the user.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    /etc/claude-code/managed-settings.json:
      json:
        sandbox: {allowUnsandboxedCommands: false}
    ~/.claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          excludedCommands: [helm *]
    .claude/settings.json:
      json:
        sandbox:
          enabled: false
          excludedCommands: [terraform]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: allow}
  - bash: terraform
    saw: {decision: allow}
  - bash: helm up
    saw: {decision: ask}

- name: sandbox-user-strict-mode
  note: A false allowUnsandboxedCommands of the user overrides the true of the project.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    ~/.claude/settings.json:
      json:
        sandbox: {allowUnsandboxedCommands: false}
    .claude/settings.json:
      json:
        sandbox: {enabled: true, autoAllowBashIfSandboxed: true, allowUnsandboxedCommands: true}
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - tool: Bash
    input: {command: make, dangerouslyDisableSandbox: true}
    saw: {decision: allow}

- name: sandbox-in-plan-mode
  note: Plan mode turns auto-allow off.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox: {enabled: true, autoAllowBashIfSandboxed: true}
    ~/.claude/settings.json:
      json: {useAutoModeDuringPlan: false}
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, plan]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: ask}

- name: sandbox-in-dont-ask-mode
  note: Auto-allow applies in dontAsk mode.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          excludedCommands: [terraform]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, dontAsk]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: allow}
  - bash: terraform
    saw: {decision: deny}

- name: sandbox-does-not-bind-file-tools
  note: The filesystem lists do not bind Read or Write.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    secrets/a.json:
      json: {}
    .claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          filesystem:
            denyRead: [./secrets]
            denyWrite: [./secrets]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: secrets/a.json
    saw: {decision: allow}
  - write: secrets/b.txt
    saw: {decision: allow}

- name: sandbox-auto-allow-syntax
  note: The syntax that auto-allow does and does not cover.
  files:
    ~/bin/socat: {script: '#!/bin/sh

        p=${1#*:}

        touch "${p%%,*}"

        exec sleep 60

        '}
    ~/bin/bwrap: {script: '#!/bin/sh

        exit 0

        '}
    .claude/settings.json:
      json:
        sandbox:
          enabled: true
          autoAllowBashIfSandboxed: true
          excludedCommands: [terraform, git *]
        permissions:
          ask: [Bash(make deploy)]
          deny: [Bash(make clean)]
  env: {PATH: '/home/dev/bin:/usr/bin:/bin'}
  args: [--permission-mode, default]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make
    saw: {decision: allow}
  - bash: case a in a) make;; esac
    saw: {decision: ask}
  - bash: f() { make; }
    saw: {decision: ask}
  - bash: make $((A+1))
    saw: {decision: allow}
  - bash: make <(date)
    saw: {decision: allow}
  - bash: make $'a'
    saw: {decision: allow}
  - bash: make ${A:-b}
    saw: {decision: allow}
  - bash: make {a,b}
    saw: {decision: allow}
  - bash: make `date`
    saw: {decision: allow}
  - bash: 'cat <<''EOF'' > a

      b

      EOF'
    saw: {decision: ask}
  - bash: 'make -m "$(cat <<''EOF''

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: make a\ b
    saw: {decision: ask}
  - bash: make --a=$B
    saw: {decision: allow}
  - bash: env make
    saw: {decision: allow}
  - bash: env NODE_ENV=x make
    saw: {decision: allow}
  - bash: make "$A"
    saw: {decision: allow}
  - bash: make (
    saw: {decision: ask}
  - bash: git -C sub push
    saw: {decision: allow}
  - bash: git -c a=b push
    saw: {decision: ask}
  - bash: make > $A
    saw: {decision: allow}
  - bash: unset A
    saw: {decision: allow}
  - bash: trap a EXIT
    saw: {decision: ask}
  - bash: alias a=b
    saw: {decision: ask}
  - bash: exec make
    saw: {decision: ask}
  - bash: set -e; make
    saw: {decision: allow}
  - bash: read A
    saw: {decision: ask}
  - bash: make > a b
    saw: {decision: ask}
  - bash: 'make ''a

      #b'''
    saw: {decision: allow}
  - bash: make "{\"a\"}"
    saw: {decision: allow}
