- name: hook-matchers-are-javascript
  note: Matchers follow JavaScript's syntax where it differs from Python's, and Task is tried beside Agent.
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - matcher: 'Bash '
            hooks:
            - {type: command, command: mark m0}
          - matcher: ' Bash'
            hooks:
            - {type: command, command: mark m1}
          - matcher: Bash|
            hooks:
            - {type: command, command: mark m2}
          - matcher: '|Bash'
            hooks:
            - {type: command, command: mark m3}
          - matcher: Bash,
            hooks:
            - {type: command, command: mark m4}
          - matcher: '|'
            hooks:
            - {type: command, command: mark m5}
          - matcher: ' '
            hooks:
            - {type: command, command: mark m6}
          - matcher: ','
            hooks:
            - {type: command, command: mark m7}
          - matcher: '* '
            hooks:
            - {type: command, command: mark m8}
          - matcher: ' *'
            hooks:
            - {type: command, command: mark m9}
          - matcher: '**'
            hooks:
            - {type: command, command: mark m10}
          - matcher: Bash|*
            hooks:
            - {type: command, command: mark m11}
          - matcher: .
            hooks:
            - {type: command, command: mark m12}
          - matcher: ^$
            hooks:
            - {type: command, command: mark m13}
          - matcher: bash|Read
            hooks:
            - {type: command, command: mark m14}
          - matcher: Ba-sh
            hooks:
            - {type: command, command: mark m15}
          - matcher: '[B]ash'
            hooks:
            - {type: command, command: mark m16}
          - matcher: Bash$
            hooks:
            - {type: command, command: mark m17}
          - matcher: ^(?!Read)
            hooks:
            - {type: command, command: mark m18}
          - matcher: (?<n>Bash)
            hooks:
            - {type: command, command: mark m19}
          - matcher: (?P<n>Bash)
            hooks:
            - {type: command, command: mark m20}
          - matcher: (?i:bash)
            hooks:
            - {type: command, command: mark m21}
          - matcher: (?<=B)ash
            hooks:
            - {type: command, command: mark m22}
          - matcher: \w+
            hooks:
            - {type: command, command: mark m23}
          - matcher: \bBash\b
            hooks:
            - {type: command, command: mark m24}
          - matcher: Bash{1}
            hooks:
            - {type: command, command: mark m25}
          - matcher: Bash{
            hooks:
            - {type: command, command: mark m26}
          - matcher: Bash]
            hooks:
            - {type: command, command: mark m27}
          - matcher: Bash}
            hooks:
            - {type: command, command: mark m28}
          - matcher: Bash)
            hooks:
            - {type: command, command: mark m29}
          - matcher: Ba++sh
            hooks:
            - {type: command, command: mark m30}
          - matcher: (?>Bash)
            hooks:
            - {type: command, command: mark m31}
          - matcher: \ABash
            hooks:
            - {type: command, command: mark m32}
          - matcher: Bash\Z
            hooks:
            - {type: command, command: mark m33}
          - matcher: '[^]'
            hooks:
            - {type: command, command: mark m34}
          - matcher: '[]|Bash'
            hooks:
            - {type: command, command: mark m35}
          - matcher: \p{Lu}ash
            hooks:
            - {type: command, command: mark m36}
          - matcher: \Bash
            hooks:
            - {type: command, command: mark m37}
          - matcher: /Bash/
            hooks:
            - {type: command, command: mark m38}
          - matcher: Bash*
            hooks:
            - {type: command, command: mark m39}
          - matcher: Bash(.*)
            hooks:
            - {type: command, command: mark m40}
          - matcher: Bash(*)
            hooks:
            - {type: command, command: mark m41}
          - matcher: Bash()
            hooks:
            - {type: command, command: mark m42}
          - matcher: Bash:*
            hooks:
            - {type: command, command: mark m43}
          - matcher: Bash|Edit(x)
            hooks:
            - {type: command, command: mark m44}
          - matcher: Task.*
            hooks:
            - {type: command, command: mark m45}
          - matcher: ^Task$
            hooks:
            - {type: command, command: mark m46}
          - matcher: Tas.
            hooks:
            - {type: command, command: mark m47}
          - matcher: Read|Task
            hooks:
            - {type: command, command: mark m48}
          - matcher: task
            hooks:
            - {type: command, command: mark m49}
          - matcher: (?#c)Bash
            hooks:
            - {type: command, command: mark m50}
          - matcher: '[[:upper:]]ash'
            hooks:
            - {type: command, command: mark m51}
          - matcher: Bash{,2}
            hooks:
            - {type: command, command: mark m52}
          - matcher: \u0042ash
            hooks:
            - {type: command, command: mark m53}
          - matcher: \x42ash
            hooks:
            - {type: command, command: mark m54}
          - matcher: (B)\1?ash
            hooks:
            - {type: command, command: mark m55}
          - matcher: \Qx\E|Bash
            hooks:
            - {type: command, command: mark m56}
          - matcher: ^*Bash
            hooks:
            - {type: command, command: mark m57}
          - matcher: "Bash\t"
            hooks:
            - {type: command, command: mark m58}
          - matcher: 'Bash

              '
            hooks:
            - {type: command, command: mark m59}
          - matcher: Edit | Bash
            hooks:
            - {type: command, command: mark m60}
          - matcher: Edit.* | Bash
            hooks:
            - {type: command, command: mark m61}
          - matcher: KillShell
            hooks:
            - {type: command, command: mark m62}
          - matcher: BashOutput
            hooks:
            - {type: command, command: mark m63}
          - matcher: Bash??
            hooks:
            - {type: command, command: mark m64}
          - matcher: (?:)
            hooks:
            - {type: command, command: mark m65}
          - matcher: Bash|mcp__.*
            hooks:
            - {type: command, command: mark m66}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark m0, mark m1, mark m12, mark m16, mark m17, mark m18, mark m19, mark m2, mark m21, mark m22, mark m23, mark m24, mark m25, mark
          m3, mark m34, mark m35, mark m37, mark m39, mark m4, mark m40, mark m42, mark m43, mark m44, mark m53, mark m54, mark m55, mark m56,
        mark m60, mark m64, mark m65, mark m66, mark m9]
  - agent: Explore
    saw: {decision: allow}
    launch:
      hooks: [mark m12, mark m18, mark m23, mark m34, mark m45, mark m46, mark m47, mark m48, mark m65, mark m9]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]

- name: hook-if-on-shell-lines
  note: An if sees through wrappers and quotes, and fails open on a line whose commands cannot be worked out.
  dry: true
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark push, if: Bash(git push *)}
            - {type: command, command: mark git, if: Bash(git *)}
            - {type: command, command: mark exact, if: Bash(git push)}
            - {type: command, command: mark rm, if: Bash(rm *)}
            - {type: command, command: mark mid, if: Bash(*push*)}
            - {type: command, command: mark pipe, if: Bash(curl * | sh)}
            - {type: command, command: mark asg, if: Bash(CI=1 git *)}
            - {type: command, command: mark empty, if: Bash()}
        permissions:
          allow: [Bash]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: git push o --force
    saw:
      decision: allow
      hooks: [mark empty, mark git, mark mid, mark push]
  - bash: git  push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: git "push"
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: '"git" push'
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: git push > o
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: git push 2>&1 | tail
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: /usr/bin/git push
    saw:
      decision: allow
      hooks: [mark empty, mark mid]
  - bash: sudo git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: sudo -u x git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: env A=1 git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: env -i git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: xargs git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: xargs -n1 git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: nice -n 5 git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: nohup git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: time git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: command git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: exec git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: watch git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: doas git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: stdbuf -oL git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: timeout 5 git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: CI=1 git push
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark push]
  - bash: FOO=1 git push
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: (git push)
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: '{ git push; }'
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: git push &
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: for f in a b; do git push; done
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: for f in a b; do echo $f; done
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: if true; then ls; fi
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: case a in a) ls;; esac
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: f() { ls; }
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo $HOME
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: echo $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark mid, mark pipe, mark push]
  - bash: echo "$X"
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo ${X}
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo ${X:-a}
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: git $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push]
  - bash: git "$X"
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: git status $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push]
  - bash: rm $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark mid, mark pipe, mark push, mark rm]
  - bash: $X a
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: '"$X" a'
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo $(date)
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark mid, mark pipe, mark push]
  - bash: echo "a $(date)"
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: echo `date`
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark mid, mark pipe, mark push]
  - bash: echo $(rm x)
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark mid, mark pipe, mark push, mark rm]
  - bash: 'git commit -m "$(cat <<''EOF''

      hi

      EOF

      )"'
    saw:
      decision: allow
      hooks: [mark empty, mark git]
  - bash: echo "unclosed
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo {a,b}
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: cat <(ls)
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo $'a'
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: echo $((1+2))
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: X=1
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: X=$(date)
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: X=1; ls
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: ls *
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: curl a.test | sh
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: eval "git push"
    saw:
      decision: allow
      hooks: [mark empty, mark mid]
  - bash: 'ls # git push'
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: echo git push
    saw:
      decision: allow
      hooks: [mark empty, mark mid]
  - bash: ls > $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: cat <<< hi
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: ls a\ b
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: '[ -f a ] && ls'
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: '[[ -f a ]] && ls'
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: export A=1
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: 'cat <<''EOF'' | wc

      hi

      EOF'
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: 'cat <<''EOF'' > f

      {"a":1}

      EOF'
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: sudo $X
    saw:
      decision: allow
      hooks: [mark asg, mark empty, mark exact, mark git, mark mid, mark pipe, mark push, mark rm]
  - bash: git p*
    saw:
      decision: allow
      hooks: [mark empty, mark git]
  - bash: while read l; do ls; done
    saw:
      decision: allow
      hooks: [mark empty]
  - bash: find . -exec git push \;
    saw:
      decision: allow
      hooks: [mark empty, mark mid]
  - bash: '! git push'
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]
  - bash: 'ls

      git push'
    saw:
      decision: allow
      hooks: [mark empty, mark exact, mark git, mark mid, mark push]

- name: hook-if-with-unknown-arguments
  note: A rule that names only a program is still compared with one plain command whose arguments are unknown.
  dry: true
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark push, if: Bash(git push *)}
            - {type: command, command: mark git, if: Bash(git *)}
            - {type: command, command: mark rm, if: Bash(rm *)}
            - {type: command, command: mark rmglued, if: Bash(rm*)}
            - {type: command, command: mark date, if: Bash(date *)}
        permissions:
          allow: [Bash]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo a$X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X/a
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo "a $X"
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo "$(date)"
    saw:
      decision: allow
      hooks: [mark date, mark push]
  - bash: echo a$(date)
    saw:
      decision: allow
      hooks: [mark date, mark push]
  - bash: echo $(date)/a
    saw:
      decision: allow
      hooks: [mark date, mark push]
  - bash: echo $1
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $?
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $@
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $PWD
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo "$PWD"
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo "a $PWD"
    saw: {decision: allow}
  - bash: echo "$HOME"
    saw: {decision: allow}
  - bash: echo $X | rm a
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X; git status
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X > o
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: A=1 echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: A=$X echo
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: A=$(date) echo
    saw:
      decision: allow
      hooks: [mark date]
  - bash: timeout 5 echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: timeout 5 rm $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: env echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: xargs echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: nice echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: command echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: sudo ls; echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: sudo rm a; echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: (echo $X)
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: if true; then echo $X; fi
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: for f in a b; do ls; done; echo $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: while true; do echo $X; done
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X &
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $(echo $X)
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $(ls | wc)
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $(sudo rm a)
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $(echo "$X")
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X "a b"
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $X 'a'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X *
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo $X "$HOME"
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X "a $(date)"
    saw:
      decision: allow
      hooks: [mark date, mark push]
  - bash: '"echo" $X'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: /bin/echo $X
    saw:
      decision: allow
      hooks: [mark push]
  - bash: ./bin/x $X
    saw:
      decision: allow
      hooks: [mark push]
  - bash: eval $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: bash -c $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: X=$(rm a)
    saw:
      decision: allow
      hooks: [mark rm, mark rmglued]
  - bash: cd $X
    saw:
      decision: allow
      hooks: [mark push]
  - bash: cd $(git rev-parse --show-toplevel) && ls
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: cd "$(git rev-parse --show-toplevel)" && ls
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: '! echo $X'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: 'echo $X

      ls'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: 'echo $X # c'
    saw:
      decision: allow
      hooks: [mark push]
  - bash: '[ -f $X ]'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: export A=$X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X 2>&1
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X < f
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo ~ $X
    saw:
      decision: allow
      hooks: [mark push]
  - bash: find . -name $X
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: echo $X {a,b}
    saw:
      decision: allow
      hooks: [mark push]
  - bash: echo "a $(rm x)"
    saw:
      decision: allow
      hooks: [mark rm, mark rmglued]
  - bash: 'git commit -m "a

      # b"'
    saw:
      decision: allow
      hooks: [mark git]
  - bash: echo $((X+1))
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: for f in a b; do ls $f; done
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: for f in *.py; do echo "a $f"; done
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: 'cat <<''EOF'' > f

      hi

      EOF'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: 'cat > f <<''EOF''

      hi

      EOF'
    saw: {decision: allow}
  - bash: 'cat > f <<''EOF''

      {"a":1}

      EOF'
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: setsid git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: flock f git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: strace git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: ionice git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: time -p git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: noglob git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: builtin git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: /usr/bin/env git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: /usr/bin/sudo git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: sudo /usr/bin/git push
    saw: {decision: allow}
  - bash: env A=1 sudo timeout 5 git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: timeout 5 A=1 git push
    saw:
      decision: allow
      hooks: [mark git, mark push]
  - bash: git log @{u}..HEAD
    saw:
      decision: allow
      hooks: [mark date, mark git, mark push, mark rm, mark rmglued]
  - bash: ''
    saw: {decision: allow}
  - bash: '# c'
    saw: {decision: allow}
  - bash: "git \\\n push"
    saw:
      decision: allow
      hooks: [mark git, mark push]

- name: hook-if-on-other-tools
  note: A file pattern follows links and the shell's folder, and most other tools take no specifier.
  args: [--allowedTools, Grep]
  files:
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark ts, if: Edit(*.ts)}
            - {type: command, command: mark src, if: Edit(src/**)}
            - {type: command, command: mark dot, if: Edit(./src/**)}
            - {type: command, command: mark slash, if: Edit(/src/**)}
            - {type: command, command: mark abs, if: Edit(//home/dev/repo/src/**)}
            - {type: command, command: mark home, if: Edit(~/repo/src/**)}
            - {type: command, command: mark name, if: Edit(src)}
            - {type: command, command: mark nameslash, if: Edit(src/)}
            - {type: command, command: mark any, if: Edit(**/src/**)}
            - {type: command, command: mark case, if: Edit(*.TS)}
            - {type: command, command: mark brace, if: 'Edit(*.{ts,js})'}
            - {type: command, command: mark star, if: Edit(*)}
            - {type: command, command: mark dstar, if: Edit(**)}
            - {type: command, command: mark file, if: Edit(a.ts)}
            - {type: command, command: mark dotfile, if: Edit(./a.ts)}
            - {type: command, command: mark one, if: Edit(src/*)}
            - {type: command, command: mark neg, if: Edit(!*.js)}
            - {type: command, command: mark single, if: Edit(/home/dev/repo/src/**)}
            - {type: command, command: mark rd, if: Read(*.ts)}
            - {type: command, command: mark rsrc, if: Read(src/**)}
            - {type: command, command: mark wr, if: Write(src/**)}
            - {type: command, command: mark nb, if: NotebookEdit(*.ipynb)}
            - {type: command, command: mark nbe, if: Edit(*.ipynb)}
            - {type: command, command: mark glob, if: Ed*}
            - {type: command, command: mark all, if: '*'}
            - {type: command, command: mark lower, if: edit}
            - {type: command, command: mark pad, if: ' Edit'}
            - {type: command, command: mark emptys, if: ''}
            - {type: command, command: mark alt, if: Edit|Write}
            - {type: command, command: mark field, if: 'Edit(file_path:*)'}
            - {type: command, command: mark task, if: Task}
            - {type: command, command: mark agent, if: Agent}
            - {type: command, command: mark agentstar, if: Agent(*)}
            - {type: command, command: mark agentx, if: Agent(Explore)}
            - {type: command, command: mark bg, if: 'Bash(run_in_background:true)'}
            - {type: command, command: mark wf, if: 'WebFetch(domain:a.test)'}
            - {type: command, command: mark wfs, if: WebFetch(*)}
            - {type: command, command: mark wfurl, if: 'WebFetch(https://a.test/*)'}
            - {type: command, command: mark wfb, if: WebFetch(*a.test*)}
            - {type: command, command: mark ws, if: WebSearch(foo*)}
            - {type: command, command: mark grep, if: Grep(foo)}
            - {type: command, command: mark grepp, if: Grep(src/**)}
            - {type: command, command: mark globp, if: Glob(*.ts)}
            - {type: command, command: mark globs, if: Glob(src/**)}
            - {type: command, command: mark mon, if: Monitor(ls *)}
            - {type: command, command: mark bls, if: Bash(ls *)}
            - {type: command, command: mark sk, if: Skill(deploy)}
            - {type: command, command: mark sks, if: Skill(dep*)}
            - {type: command, command: mark sk2, if: Skill(deploy *)}
    src/a.ts: x
    src/d/b.js: x
    lib/src/a.ts: x
    ~/o/src/a.ts: x
    l.js: {link: src/a.ts}
    lk: {link: src}
    .claude/skills/deploy/SKILL.md: hi
    n.ipynb: '{"cells": [{"id": "a", "cell_type": "code", "source": [], "metadata": {}, "outputs": []}], "metadata": {}, "nbformat": 4, "nbformat_minor":
      5}'
  launch:
    skills: [deploy]
    tools: [Agent, Bash, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - edit: src/a.ts
    saw:
      decision: ask
      hooks: [mark abs, mark any, mark case, mark dot, mark dotfile, mark dstar, mark emptys, mark file, mark home, mark name, mark nameslash,
        mark one, mark slash, mark src, mark star, mark ts]
  - edit: src/d/b.js
    saw:
      decision: ask
      hooks: [mark abs, mark any, mark dot, mark dstar, mark emptys, mark home, mark name, mark nameslash, mark one, mark slash, mark src, mark
          star]
  - edit: lib/src/a.ts
    saw:
      decision: ask
      hooks: [mark any, mark case, mark dotfile, mark dstar, mark emptys, mark file, mark name, mark nameslash, mark star, mark ts]
  - edit: lk/a.ts
    saw:
      decision: ask
      hooks: [mark abs, mark any, mark case, mark dot, mark dotfile, mark dstar, mark emptys, mark file, mark home, mark name, mark nameslash,
        mark one, mark slash, mark src, mark star, mark ts]
  - read: l.js
    saw:
      decision: allow
      hooks: [mark emptys, mark rd, mark rsrc]
  - read: lib/src/a.ts
    saw:
      decision: allow
      hooks: [mark emptys, mark rd]
  - read: src/a.ts
    saw:
      decision: allow
      hooks: [mark emptys, mark rd, mark rsrc]
  - write: src/n.ts
    saw:
      decision: ask
      hooks: [mark emptys, mark wr]
  - read: n.ipynb
    saw:
      decision: allow
      hooks: [mark emptys]
  - tool: NotebookEdit
    input: {notebook_path: /home/dev/repo/n.ipynb, cell_id: a, new_source: x}
    saw:
      decision: ask
      hooks: [mark emptys, mark nb]
  - agent: Explore
    saw: {decision: allow}
    launch:
      skills: [deploy]
      hooks: [mark agent, mark agentstar, mark emptys, mark task]
      tools: [Bash, Glob, Grep, Read, Skill, WebFetch, WebSearch]
  - tool: Bash
    input: {command: 'true', run_in_background: true}
    saw:
      decision: allow
      hooks: [mark emptys]
  - tool: WebFetch
    input: {url: 'https://a.test/x', prompt: p}
    saw:
      decision: ask
      hooks: [mark emptys, mark wfs]
  - tool: Grep
    input: {pattern: foo, path: /home/dev/repo/src}
    saw:
      decision: allow
      hooks: [mark emptys, mark grep]
  - tool: Glob
    input: {pattern: '*.ts', path: /home/dev/repo/src}
    saw:
      decision: allow
      hooks: [mark emptys, mark globp]
  - skill: deploy
    saw:
      decision: allow
      hooks: [mark emptys]
  - tool: Read
    input: {file_path: src/a.ts}
    saw:
      decision: allow
      hooks: [mark emptys, mark rd, mark rsrc]
  - bash: cd lib
    saw:
      decision: allow
      hooks: [mark emptys]
  - edit: lib/src/a.ts
    saw:
      decision: ask
      hooks: [mark any, mark case, mark dot, mark dotfile, mark dstar, mark emptys, mark file, mark name, mark nameslash, mark one, mark src,
        mark star, mark ts]
  - edit: src/a.ts
    saw:
      decision: ask
      hooks: [mark abs, mark any, mark dstar, mark emptys, mark home, mark slash, mark star, mark ts]
  - tool: WebSearch
    input: {query: foo bar}
    saw:
      decision: ask
      hooks: [mark emptys]

- name: hook-if-with-a-leading-star
  note: A pattern that starts with a star is also tried on the whole path, and Grep and Glob are matched by their pattern.
  args: [--allowedTools, Grep]
  files:
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark up, if: Read(../src/*)}
            - {type: command, command: mark repo, if: Read(*repo*)}
            - {type: command, command: mark tail, if: Read(*src/a.ts)}
            - {type: command, command: mark mid, if: Read(*/d/*)}
            - {type: command, command: mark rc, if: Read(*rc/*.js)}
            - {type: command, command: mark s, if: Read(s*.js)}
            - {type: command, command: mark srcjs, if: Read(src/*.js)}
            - {type: command, command: mark q, if: 'Read(?.ts)'}
            - {type: command, command: mark hd, if: Read(/home/*)}
            - {type: command, command: mark ts, if: Read(*.ts)}
            - {type: command, command: mark dts, if: Read(**/*.ts)}
            - {type: command, command: mark a, if: Read(a.ts)}
            - {type: command, command: mark da, if: Read(**/a.ts)}
            - {type: command, command: mark dA, if: Read(**/A.ts)}
            - {type: command, command: mark gw, if: Grep(f*)}
            - {type: command, command: mark gp, if: 'Grep(fo:*)'}
            - {type: command, command: mark gp2, if: 'Grep(foo:*)'}
            - {type: command, command: mark gl, if: Glob(*)}
            - {type: command, command: mark gl2, if: Glob(src/*)}
            - {type: command, command: mark mon, if: Monitor(ls *)}
            - {type: command, command: mark monb, if: Bash(ls *)}
            - {type: command, command: mark pad, if: Read( *.ts)}
    src/a.ts: x
    src/d/b.js: x
    lib/a: x
    /tmp/o/src/a.ts: x
  launch:
    tools: [Agent, Bash, Edit, Glob, Grep, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: src/a.ts
    saw:
      decision: allow
      hooks: [mark a, mark dA, mark da, mark dts, mark pad, mark q, mark repo, mark tail, mark ts]
  - read: src/d/b.js
    saw:
      decision: allow
      hooks: [mark mid, mark rc, mark repo]
  - read: /tmp/o/src/a.ts
    saw:
      decision: ask
      hooks: [mark da, mark dts, mark pad, mark tail, mark ts]
  - bash: cd lib
    saw: {decision: allow}
  - read: src/a.ts
    saw:
      decision: allow
      hooks: [mark da, mark dts, mark pad, mark repo, mark tail, mark ts]
  - read: src/d/b.js
    saw:
      decision: allow
      hooks: [mark mid, mark rc, mark repo]
  - tool: Grep
    input: {pattern: foo bar}
    saw:
      decision: allow
      hooks: [mark gw]
  - tool: Glob
    input: {pattern: src/**/*.ts}
    saw:
      decision: allow
      hooks: [mark gl, mark gl2]
  - tool: Monitor
    input: {command: ls x, description: d, timeout_ms: 1000}
    saw:
      decision: allow
      hooks: [mark mon, mark monb]

- name: hook-malformed-handler-drops-alone
  note: A handler with a field of the wrong type is dropped, and the others of its group run.
  files:
    .claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark tneg, timeout: -1}
            - {type: command, command: mark sib-tneg}
          - hooks:
            - {type: command, command: mark tfloat, timeout: 2.5}
            - {type: command, command: mark sib-tfloat}
          - hooks:
            - {type: command, command: mark tnull, timeout: null}
            - {type: command, command: mark sib-tnull}
          - hooks:
            - {type: command, command: mark tbool, timeout: true}
            - {type: command, command: mark sib-tbool}
          - hooks:
            - {type: command, command: mark ifnum, if: 1}
            - {type: command, command: mark sib-ifnum}
          - hooks:
            - {type: command, command: mark ifnull, if: null}
            - {type: command, command: mark sib-ifnull}
          - hooks:
            - type: command
              command: mark iflist
              if: [Bash]
            - {type: command, command: mark sib-iflist}
          - hooks:
            - {type: command, command: mark asyncs, async: 'yes'}
            - {type: command, command: mark sib-asyncs}
          - hooks:
            - {type: command, command: mark onces, once: 'yes'}
            - {type: command, command: mark sib-onces}
          - hooks:
            - {type: command, command: mark status, statusMessage: 1}
            - {type: command, command: mark sib-status}
          - hooks:
            - {type: command, command: mark shellb, shell: bash}
            - {type: command, command: mark sib-shellb}
          - hooks:
            - {type: command, command: mark shellz, shell: zsh}
            - {type: command, command: mark sib-shellz}
          - hooks:
            - {type: command, command: mark argss, args: a}
            - {type: command, command: mark sib-argss}
          - hooks:
            - type: command
              command: mark argsn
              args: [1]
            - {type: command, command: mark sib-argsn}
          - hooks:
            - {type: command, command: mark rewake, asyncRewake: x}
            - {type: command, command: mark sib-rewake}
          - hooks:
            - {type: command, command: mark extra, zzz: 1}
            - {type: command, command: mark sib-extra}
          - hooks:
            - {type: Command, command: mark typecase}
            - {type: command, command: mark sib-typecase}
          - matcher: 1
            hooks:
            - {type: command, command: mark mnum}
          - matcher: null
            hooks:
            - {type: command, command: mark mnull}
          - hooks:
            - mark str
            - {type: command, command: mark sib-str}
          - hooks:
            - {type: command, command: ''}
            - {type: command, command: mark sib-empty}
          - null
          - x
          - hooks:
            - {type: prompt}
            - {type: command, command: mark sib-prompt}
          - hooks:
            - {type: http, url: nope}
            - {type: command, command: mark sib-url}
          - hooks: {type: command, command: mark obj}
          - hooks:
            - type: command
              command: mark
              args: [exec, form]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark exec form, mark extra, mark shellb, mark sib-argsn, mark sib-argss, mark sib-asyncs, mark sib-empty, mark sib-extra, mark sib-iflist,
        mark sib-ifnull, mark sib-ifnum, mark sib-onces, mark sib-prompt, mark sib-rewake, mark sib-shellb, mark sib-shellz, mark sib-status,
        mark sib-str, mark sib-tbool, mark sib-tfloat, mark sib-tneg, mark sib-tnull, mark sib-typecase, mark sib-url, mark tfloat]

- name: hook-equal-commands-by-circle
  note: Equal hooks run once among ordinary settings and an agent, and separately for managed settings and each skill.
  files:
    .claude/settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
            - {type: command, command: mark b}
            - {type: command, command: mark b, if: Bash}
            - {type: command, command: mark c}
            - {type: command, command: mark c, shell: bash}
            - {type: command, command: mark d}
            - {type: command, command: 'mark d '}
            - {type: command, command: mark e}
            - {type: command, command: mark e, async: false}
            - type: command
              command: mark
              args: [f]
            - type: command
              command: mark
              args: [f]
            - type: command
              command: mark
              args: [g]
            - {type: command, command: mark f}
            - {type: command, command: mark i, if: ''}
            - {type: command, command: mark i}
            - {type: command, command: mark k}
            - {type: command, command: mark j}
            - {type: command, command: mark ag}
            - {type: command, command: mark sk}
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PostToolUse:
          - hooks:
            - {type: command, command: mark k}
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark ag\n      type: command\n    - command:\
      \ mark ag2\n      type: command\n    - command: mark ag2\n      type: command\nname: dev\n---\nBody\n"
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark sk\n      type: command\n    - command:\
      \ mark sk2\n      type: command\n    - command: mark sk2\n      type: command\n---\nBody\n"
    .claude/skills/t/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark sk2\n      type: command\n---\nBody\n"
  launch:
    skills: [s, t]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a, mark ag, mark b, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark k, mark sk]
  - agent: dev
    saw:
      decision: allow
      hooks: [mark a, mark ag, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark k, mark sk]
    launch:
      skills: [s, t]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev]
        hooks: [mark a, mark ag, mark ag2, mark b, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark
            k, mark sk]
  - skill: s
    saw:
      decision: ask
      hooks: [mark a, mark ag, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark k, mark sk, mark sk,
        mark sk2]
  - skill: s
    saw:
      decision: ask
      hooks: [mark a, mark ag, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark k, mark sk, mark sk,
        mark sk2]
  - skill: t
    saw:
      decision: ask
      hooks: [mark a, mark ag, mark b, mark c, mark d, mark d, mark e, mark f, mark f, mark g, mark i, mark j, mark k, mark k, mark sk, mark sk,
        mark sk2, mark sk2]

- name: hook-plugin-merges-its-repeats
  note: A plugin's equal hooks run once, its skills' included, and a Bash matcher also takes Monitor.
  args: [--plugin-dir, kit]
  files:
    kit/.claude-plugin/plugin.json:
      json:
        name: kit
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark b}
          SessionStart:
          - hooks:
            - {type: command, command: mark b}
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
            - {type: command, command: mark b}
          - hooks:
            - {type: command, command: mark c}
          - hooks:
            - {type: command, command: mark c}
          SessionStart:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
            - {type: command, command: mark b}
          - hooks:
            - {type: command, command: mark c}
          - hooks:
            - {type: command, command: mark c}
    kit/skills/p/SKILL.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark a\n      type: command\n---\nBody\n"
    .claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - matcher: ^Bash$
            hooks:
            - {type: command, command: mark re}
          - matcher: Monitor
            hooks:
            - {type: command, command: mark mon}
          - matcher: Edit
            hooks:
            - {type: command, command: mark edit}
          - matcher: WebFetch
            hooks:
            - {type: command, command: mark wf}
  launch:
    skills: ['kit:p']
    hooks: [mark a, mark b, mark c]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a, mark b, mark c, mark re]
  - prompt: /kit:p
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a, mark b, mark c, mark re]
  - tool: Monitor
    input: {command: ls x, description: d, timeout_ms: 1000}
    saw:
      decision: allow
      hooks: [mark a, mark b, mark c, mark mon, mark re]

- name: hook-plugin-names-and-managed-repeats
  note: Matchers see a plugin's prefix, and managed files merge their repeats with each other alone.
  args: [--plugin-dir, kit]
  files:
    kit/hooks/hooks.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark a}
            - {type: command, command: mark a}
          - matcher: Bash
            hooks:
            - {type: command, command: mark a}
    kit/agents/dev.md: hi
    kit/skills/p/SKILL.md: '---

      description: d

      ---

      Body

      '
    .claude/settings.json:
      json:
        hooks:
          SubagentStart:
          - matcher: kit:dev
            hooks:
            - {type: command, command: mark full}
          - matcher: dev
            hooks:
            - {type: command, command: mark short}
          - matcher: kit:d
            hooks:
            - {type: command, command: mark part}
          UserPromptExpansion:
          - matcher: kit:p
            hooks:
            - {type: command, command: mark full}
          - matcher: p
            hooks:
            - {type: command, command: mark short}
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark m}
            - {type: command, command: mark m}
    /etc/claude-code/managed-settings.d/a.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark m}
    ~/.claude/settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark u}
    .claude/settings.local.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark u}
    .claude/agents/x.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark m\n      type: command\n    - command: mark\
      \ a\n      type: command\n    - command: mark u\n      type: command\nname: x\n---\nBody\n"
  launch:
    skills: ['kit:p']
    agents: ['kit:dev', x]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a, mark m, mark u]
  - agent: kit:dev
    saw: {decision: allow}
    launch:
      skills: ['kit:p']
      hooks: [mark a, mark full, mark m, mark part, mark u]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  - prompt: /kit:p
    saw:
      hooks: [mark full]
  - agent: x
    saw: {decision: allow}
    launch:
      skills: ['kit:p']
      hooks: [mark a, mark m, mark u]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: ['kit:dev', x]
        hooks: [mark a, mark a, mark m, mark m, mark u]

- name: hook-once-needs-the-exact-subject
  note: once retires a hook whatever its matcher is.
  files: {.claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark post\n      once: true\n  \
      \    type: command\n    matcher: Bash\n  PreToolUse:\n  - hooks:\n    - command: mark list\n      once: true\n      type: command\n    matcher:\
      \ Bash|Edit\n  - hooks:\n    - command: mark re\n      once: true\n      type: command\n    matcher: Ba.*\n  Stop:\n  - hooks:\n    - command:\
      \ mark stopempty\n      once: true\n      type: command\n    matcher: ''\n  SubagentStart:\n  - hooks:\n    - command: mark sa\n      once:\
      \ true\n      type: command\n    matcher: Explore\n  UserPromptSubmit:\n  - hooks:\n    - command: mark ups\n      once: true\n      type:\
      \ command\n---\nBody\n"}
  launch:
    skills: [s]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw: {}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark list, mark post, mark re]
  - bash: ls
    saw: {decision: allow}
  - agent: Explore
    saw: {decision: allow}
    launch:
      skills: [s]
      hooks: [mark sa]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
  - agent: Explore
    saw: {decision: allow}
    launch:
      skills: [s]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
  - prompt: a
    saw:
      hooks: [mark stopempty, mark ups]
  - prompt: b
    saw: {}

- name: hook-skill-events-and-faults
  note: A skill's hooks miss compaction and loading events, and a malformed gate loses all of them.
  files:
    d/CLAUDE.md: b
    d/f: x
    .claude/skills/t/SKILL.md: '---

      description: d

      name: al

      ---

      Body

      '
    .claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  CwdChanged:\n  - hooks:\n    - command: mark s-CwdChanged\n      type: command\n\
      \  InstructionsLoaded:\n  - hooks:\n    - command: mark s-InstructionsLoaded\n      type: command\n  PostCompact:\n  - hooks:\n    - command:\
      \ mark s-PostCompact\n      type: command\n  PreCompact:\n  - hooks:\n    - command: mark s-PreCompact\n      type: command\n  SessionStart:\n\
      \  - hooks:\n    - command: mark s-SessionStart\n      type: command\n  Stop:\n  - hooks:\n    - command: mark s-Stop\n      type: command\n\
      \  SubagentStart:\n  - hooks:\n    - command: mark s-SubagentStart\n      type: command\n  SubagentStop:\n  - hooks:\n    - command: mark\
      \ s-SubagentStop\n      type: command\n  UserPromptExpansion:\n  - hooks:\n    - command: mark s-UserPromptExpansion\n      type: command\n\
      \  UserPromptSubmit:\n  - hooks:\n    - command: mark s-UserPromptSubmit\n      type: command\n---\nBody\n"
    .claude/skills/bad/SKILL.md: "---\ndescription: d\nhooks:\n  Nope:\n  - hooks:\n    - command: mark n\n      type: command\n  PostToolUse:\n\
      \  - hooks:\n    - command: mark bad-sib\n      type: command\n    - command: mark x\n      timeout: a\n      type: command\n  PreToolUse:\n\
      \  - hooks:\n    - command: mark bad-pre\n      type: command\n---\nBody\n"
    .claude/skills/unk/SKILL.md: "---\ndescription: d\nhooks:\n  Nope:\n  - hooks:\n    - command: mark n\n      type: command\n  PreToolUse:\n\
      \  - hooks:\n    - command: mark unk-pre\n      type: command\n---\nBody\n"
    .claude/skills/bad2/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark bad2-post\n      type: command\n\
      \  PreToolUse:\n  - hooks:\n    - command: mark bad2-sib\n      type: command\n    - command: mark x\n      timeout: a\n      type: command\n\
      ---\nBody\n"
    .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  Nope:\n  - hooks:\n    - command: mark n\n      type: command\n  PostToolUse:\n  -\
      \ hooks:\n    - command: mark abad-sib\n      type: command\n    - command: mark x\n      timeout: a\n      type: command\n  PreToolUse:\n\
      \  - hooks:\n    - command: mark abad-pre\n      type: command\n    - command: mark aonce\n      once: true\n      type: command\n    matcher:\
      \ Bash\nname: dev\n---\nBody\n"
    .claude/settings.json:
      json:
        hooks:
          UserPromptExpansion:
          - matcher: t
            hooks:
            - {type: command, command: mark t}
          - matcher: al
            hooks:
            - {type: command, command: mark al}
          InstructionsLoaded:
          - matcher: nested_traversal
            hooks:
            - {type: command, command: mark nt}
          - matcher: zz
            hooks:
            - {type: command, command: mark zz}
          CwdChanged:
          - matcher: zz
            hooks:
            - {type: command, command: mark cwdzz}
          MessageDisplay:
          - matcher: zz
            hooks:
            - {type: command, command: mark mdzz}
          SubagentStart:
          - matcher: Explore
            hooks:
            - {type: command, command: mark Explore}
          - matcher: explore
            hooks:
            - {type: command, command: mark explore}
          SubagentStop:
          - matcher: zz
            hooks:
            - {type: command, command: mark sszz}
          PostToolBatch:
          - hooks:
            - {type: command, command: mark batchif, if: Bash}
  launch:
    skills: [bad, bad2, s, t, unk]
    agents: [dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - prompt: /s
    saw:
      hooks: [mark mdzz]
  - read: d/f
    saw:
      decision: allow
      context: [d/CLAUDE.md]
      hooks: [mark nt]
  - prompt: /t
    saw:
      hooks: [mark mdzz, mark s-Stop, mark s-UserPromptExpansion, mark s-UserPromptSubmit, mark t]
  - prompt: /al
    saw:
      hooks: [mark mdzz, mark s-Stop, mark s-UserPromptExpansion, mark s-UserPromptSubmit, mark t]
  - agent: explore
    saw: {decision: allow}
    launch:
      skills: [bad, bad2, s, t, unk]
      hooks: [mark Explore, mark s-SubagentStart]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
  - agent: dev
    saw: {decision: allow}
    launch:
      skills: [bad, bad2, s, t, unk]
      hooks: [mark s-SubagentStart]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [dev]
        hooks: [mark abad-pre, mark abad-sib, mark aonce]
    - bash: ls
      saw:
        decision: allow
        hooks: [mark abad-pre, mark abad-sib, mark aonce]
  - skill: bad
    saw:
      decision: ask
      hooks: [mark bad-sib]
  - skill: bad2
    saw:
      decision: allow
      hooks: [mark bad-pre, mark bad-sib]
  - skill: unk
    saw:
      decision: ask
      hooks: [mark bad-pre, mark bad-sib]
  - bash: ls
    saw:
      decision: allow
      hooks: [mark bad-pre, mark bad-sib, mark unk-pre]
  - prompt: /compact
    saw:
      context: [d/CLAUDE.md]
      skills: [bad, bad2, s, t, unk]
      agents: [dev]
      hooks: [mark mdzz, mark s-Stop, mark s-UserPromptSubmit]

- name: hook-main-agent
  note: The hooks of the agent that leads the conversation run from launch, and in its subagents.
  args: [--agent, dev]
  files: {.claude/agents/dev.md: "---\ndescription: d\nhooks:\n  ConfigChange:\n  - hooks:\n    - command: mark a-ConfigChange\n      type: command\n\
      \  CwdChanged:\n  - hooks:\n    - command: mark a-CwdChanged\n      type: command\n  FileChanged:\n  - hooks:\n    - command: mark a-FileChanged\n\
      \      type: command\n  InstructionsLoaded:\n  - hooks:\n    - command: mark a-InstructionsLoaded\n      type: command\n  MessageDisplay:\n\
      \  - hooks:\n    - command: mark a-MessageDisplay\n      type: command\n  Notification:\n  - hooks:\n    - command: mark a-Notification\n\
      \      type: command\n  PermissionDenied:\n  - hooks:\n    - command: mark a-PermissionDenied\n      type: command\n  PermissionRequest:\n\
      \  - hooks:\n    - command: mark a-PermissionRequest\n      type: command\n  PostCompact:\n  - hooks:\n    - command: mark a-PostCompact\n\
      \      type: command\n  PostToolBatch:\n  - hooks:\n    - command: mark a-PostToolBatch\n      type: command\n  PostToolUse:\n  - hooks:\n\
      \    - command: mark a-PostToolUse\n      type: command\n  PostToolUseFailure:\n  - hooks:\n    - command: mark a-PostToolUseFailure\n \
      \     type: command\n  PreCompact:\n  - hooks:\n    - command: mark a-PreCompact\n      type: command\n  PreToolUse:\n  - hooks:\n    -\
      \ command: mark a-PreToolUse\n      type: command\n  SessionStart:\n  - hooks:\n    - command: mark a-SessionStart\n      type: command\n\
      \  Setup:\n  - hooks:\n    - command: mark a-Setup\n      type: command\n  Stop:\n  - hooks:\n    - command: mark a-Stop\n      type: command\n\
      \  SubagentStart:\n  - hooks:\n    - command: mark a-SubagentStart\n      type: command\n  SubagentStop:\n  - hooks:\n    - command: mark\
      \ a-SubagentStop\n      type: command\n  UserPromptExpansion:\n  - hooks:\n    - command: mark a-UserPromptExpansion\n      type: command\n\
      \  UserPromptSubmit:\n  - hooks:\n    - command: mark a-UserPromptSubmit\n      type: command\nname: dev\n---\nBody\n"}
  launch:
    agents: [dev]
    hooks: [mark a-SessionStart, mark a-UserPromptSubmit]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw:
      decision: allow
      hooks: [mark a-PostToolBatch, mark a-PostToolUse, mark a-PreToolUse]
  - agent: Explore
    saw:
      decision: allow
      hooks: [mark a-PostToolBatch, mark a-PostToolUse, mark a-SubagentStop]
    launch:
      hooks: [mark a-PreToolUse, mark a-SubagentStart]
      tools: [Bash, Read, Skill, WebFetch, WebSearch]
    steps:
    - bash: ls
      saw:
        decision: allow
        hooks: [mark a-PostToolBatch, mark a-PostToolUse, mark a-PreToolUse]
  - prompt: hi
    saw:
      hooks: [mark a-MessageDisplay, mark a-Stop, mark a-UserPromptSubmit]

- name: hook-skill-invoked-by-subagent
  note: A skill that a subagent invokes adds its hooks to the main conversation.
  files: {.claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark post\n      type: command\n\
      \  Stop:\n  - hooks:\n    - command: mark stop\n      type: command\n---\nBody\n", .claude/skills/f/SKILL.md: "---\ndescription: d\nhooks:\n\
      \  hooks:\n    PostToolUse:\n    - hooks:\n      - command: mark wrapped\n        type: command\n---\nBody\n"}
  launch:
    skills: [f, s]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: general-purpose
    saw:
      decision: allow
      hooks: [mark post]
    launch:
      skills: [f, s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - skill: s
      saw: {decision: ask}
    - bash: ls
      saw: {decision: allow}
  - bash: ls
    saw:
      decision: allow
      hooks: [mark post]
  - skill: f
    saw:
      decision: allow
      hooks: [mark post]
  - bash: ls
    saw:
      decision: allow
      hooks: [mark post]

- name: hook-trust-by-source
  note: Without trust a skill's hooks and those of an agent from a flag run, and a project agent's do not.
  trusted: false
  args: [--agent, dev, --add-dir, /tmp/x, --agents, '{"cli": {"description": "d", "prompt": "p", "hooks": {"PreToolUse": [{"hooks": [{"type":
      "command", "command": "mark cli"}]}]}}}']
  files: {.claude/skills/s/SKILL.md: "---\ndescription: d\nhooks:\n  PostToolUse:\n  - hooks:\n    - command: mark post\n      type: command\n\
      ---\nBody\n", .claude/agents/dev.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark main\n      type: command\n\
      name: dev\n---\nBody\n", /tmp/x/.claude/agents/ad.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark ad\n\
      \      type: command\nname: ad\n---\nBody\n"}
  launch:
    skills: [s]
    agents: [ad, cli, dev]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: s
    saw:
      decision: ask
      hooks: [mark post]
  - bash: ls
    saw:
      decision: allow
      hooks: [mark post]
  - agent: cli
    saw:
      decision: allow
      hooks: [mark post]
    launch:
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [ad, cli, dev]
        hooks: [mark cli]
  - agent: ad
    saw:
      decision: allow
      hooks: [mark post]
    launch:
      skills: [s]
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [ad, cli, dev]

- name: hook-added-directory-agent
  note: The hooks of an agent from an added folder do not run.
  args: [--add-dir, /tmp/x]
  files: {/tmp/x/.claude/agents/ad.md: "---\ndescription: d\nhooks:\n  PreToolUse:\n  - hooks:\n    - command: mark ad\n      type: command\n\
      name: ad\n---\nBody\n"}
  launch:
    agents: [ad]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - agent: ad
    saw: {decision: allow}
    launch:
      tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
    steps:
    - bash: ls
      saw:
        decision: allow
        agents: [ad]

- name: hook-events-by-outcome
  note: Which events follow a denied, failed or invalid call, a typed skill and a compaction.
  files:
    CLAUDE.md: a
    d/CLAUDE.md: b
    d/f: x
    .claude/skills/s/SKILL.md: hi
    .claude/settings.json:
      json:
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark SessionStart}
          UserPromptSubmit:
          - hooks:
            - {type: command, command: mark UserPromptSubmit}
          UserPromptExpansion:
          - hooks:
            - {type: command, command: mark UserPromptExpansion}
          PreToolUse:
          - hooks:
            - {type: command, command: mark PreToolUse}
          PermissionRequest:
          - hooks:
            - {type: command, command: mark PermissionRequest}
          PostToolUse:
          - hooks:
            - {type: command, command: mark PostToolUse}
          PostToolUseFailure:
          - hooks:
            - {type: command, command: mark PostToolUseFailure}
          PostToolBatch:
          - hooks:
            - {type: command, command: mark PostToolBatch}
          SubagentStart:
          - hooks:
            - {type: command, command: mark SubagentStart}
          SubagentStop:
          - hooks:
            - {type: command, command: mark SubagentStop}
          Stop:
          - hooks:
            - {type: command, command: mark Stop}
          PreCompact:
          - hooks:
            - {type: command, command: mark PreCompact}
          PostCompact:
          - hooks:
            - {type: command, command: mark PostCompact}
          MessageDisplay:
          - hooks:
            - {type: command, command: mark MessageDisplay}
          Setup:
          - hooks:
            - {type: command, command: mark Setup}
          Notification:
          - hooks:
            - {type: command, command: mark Notification}
          PermissionDenied:
          - hooks:
            - {type: command, command: mark PermissionDenied}
          ConfigChange:
          - hooks:
            - {type: command, command: mark ConfigChange}
          FileChanged:
          - hooks:
            - {type: command, command: mark FileChanged}
        permissions:
          deny: [Bash(rm *), Read(secret), WebSearch, Skill(no), Agent(Plan)]
    .claude/skills/no/SKILL.md: hi
  launch:
    context: [CLAUDE.md]
    skills: ['no', s]
    hooks: [mark SessionStart, mark UserPromptSubmit]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, Write]
  steps:
  - read: d/f
    saw:
      decision: allow
      context: [d/CLAUDE.md]
      hooks: [mark PostToolBatch, mark PostToolUse, mark PreToolUse]
  - bash: rm a
    saw:
      decision: deny
      hooks: [mark PostToolBatch, mark PreToolUse]
  - bash: cat secret
    saw:
      decision: deny
      hooks: [mark PostToolBatch, mark PreToolUse]
  - read: secret
    saw:
      decision: deny
      hooks: [mark PostToolBatch]
  - bash: 'false'
    saw:
      decision: allow
      hooks: [mark PostToolBatch, mark PostToolUseFailure, mark PreToolUse]
  - bash: grep zz d/f
    saw:
      decision: allow
      hooks: [mark PostToolBatch, mark PostToolUse, mark PreToolUse]
  - bash: cat nope
    saw:
      decision: allow
      hooks: [mark PostToolBatch, mark PostToolUseFailure, mark PreToolUse]
  - skill: 'no'
    saw:
      decision: deny
      hooks: [mark PostToolBatch, mark PreToolUse]
  - agent: Plan
    saw:
      decision: deny
      hooks: [mark PostToolBatch, mark PostToolUseFailure, mark PreToolUse]
  - agent: nope
    saw:
      decision: error
      hooks: [mark PostToolBatch, mark PostToolUseFailure, mark PreToolUse]
  - read: d
    saw:
      decision: allow
      hooks: [mark PostToolBatch, mark PostToolUseFailure, mark PreToolUse]
  - prompt: /s
    saw:
      hooks: [mark MessageDisplay, mark Stop, mark UserPromptExpansion, mark UserPromptSubmit]
  - prompt: /nope
    saw:
      hooks: [mark MessageDisplay, mark Stop, mark UserPromptSubmit]
  - prompt: hi
    saw:
      hooks: [mark MessageDisplay, mark Stop, mark UserPromptSubmit]
  - agent: Explore
    saw:
      decision: allow
      hooks: [mark PostToolBatch, mark PostToolUse, mark SubagentStop]
    launch:
      skills: ['no', s]
      hooks: [mark PreToolUse, mark SubagentStart]
      tools: [Bash, Read, Skill, WebFetch]
    steps:
    - bash: ls
      saw:
        decision: allow
        hooks: [mark PostToolBatch, mark PostToolUse, mark PreToolUse]
  - prompt: /compact
    saw:
      context: [d/CLAUDE.md, CLAUDE.md]
      skills: ['no', s]
      hooks: [mark MessageDisplay, mark PostCompact, mark PreCompact, mark SessionStart, mark Stop, mark SubagentStop, mark UserPromptSubmit]

- name: managed-hooks-see-a-denied-path
  note: Managed PreToolUse hooks run before the input is checked, and the others after.
  files:
    /etc/claude-code/managed-settings.json:
      json:
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark managed}
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(.env), Edit(gen/**), Bash(rm *), WebFetch]
        hooks:
          PreToolUse:
          - hooks:
            - {type: command, command: mark project}
    .env: x
    gen/a: x
    a: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebSearch, Write]
  steps:
  - read: .env
    saw:
      decision: deny
      hooks: [mark managed]
  - edit: .env
    saw:
      decision: deny
      hooks: [mark managed]
  - write: gen/a
    saw:
      decision: deny
      hooks: [mark managed]
  - edit: gen/a
    saw:
      decision: deny
      hooks: [mark managed]
  - edit: missing
    saw:
      decision: error
      hooks: [mark managed]
  - read: a
    saw:
      decision: allow
      hooks: [mark managed, mark project]
  - bash: rm a
    saw:
      decision: deny
      hooks: [mark managed, mark project]
  - tool: WebFetch
    input: {url: 'https://docs.test/', prompt: p}
    saw: {decision: deny}
