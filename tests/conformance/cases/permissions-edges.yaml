- name: deny-rules-past-wrappers-and-variables
  note: Each wrapper has its own flags, and a variable is filled in only if the line starts by setting it.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(git push *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: git <(ls) push
    saw: {decision: ask}
  - bash: git $@ push
    saw: {decision: deny}
  - bash: git $HOME push
    saw: {decision: ask}
  - bash: X=push || git $X
    saw: {decision: ask}
  - bash: X=push | git $X
    saw: {decision: ask}
  - bash: X=push & git $X
    saw: {decision: ask}
  - bash: true || X=push; git $X
    saw: {decision: ask}
  - bash: true && X=push; git $X
    saw: {decision: ask}
  - bash: X=push; unset X; git $X
    saw: {decision: ask}
  - bash: X=push; read X; git $X
    saw: {decision: ask}
  - bash: X=push; export X=a; git $X
    saw: {decision: ask}
  - bash: X=push; for X in a; do git $X; done
    saw: {decision: ask}
  - bash: X+=push; git $X
    saw: {decision: ask}
  - bash: X=push; (git $X)
    saw: {decision: ask}
  - bash: ~/bin/git push
    saw: {decision: deny}
  - bash: /usr/bin/env git push
    saw: {decision: deny}
  - bash: /usr/bin/sudo git push
    saw: {decision: deny}
  - bash: /usr/bin/time git push
    saw: {decision: deny}
  - bash: /usr/bin/timeout 5 git push
    saw: {decision: deny}
  - bash: env --chdir=src git push
    saw: {decision: deny}
  - bash: env -S git push
    saw: {decision: ask}
  - bash: sudo --user=a git push
    saw: {decision: deny}
  - bash: sudo -Eu a git push
    saw: {decision: deny}
  - bash: sudo -R git push
    saw: {decision: ask}
  - bash: sudo -u $U a git push
    saw: {decision: deny}
  - bash: xargs -e git push
    saw: {decision: deny}
  - bash: xargs --max-args 1 git push
    saw: {decision: deny}
  - bash: xargs -J git push
    saw: {decision: ask}
  - bash: xargs -rn 1 git push
    saw: {decision: deny}
  - bash: watch -q git push
    saw: {decision: deny}
  - bash: ionice -p git push
    saw: {decision: ask}
  - bash: strace -p 1 git push
    saw: {decision: deny}
  - bash: strace -u git push
    saw: {decision: ask}
  - bash: ltrace git push
    saw: {decision: deny}
  - bash: chrt 1 git push
    saw: {decision: deny}
  - bash: taskset 1 git push
    saw: {decision: deny}
  - bash: pkexec git push
    saw: {decision: deny}
  - bash: nocorrect git push
    saw: {decision: deny}
  - bash: nice -n5 git push
    saw: {decision: ask}
  - bash: nice -n a git push
    saw: {decision: ask}
  - bash: nice --adjustment=5 git push
    saw: {decision: ask}
  - bash: nice --foo git push
    saw: {decision: ask}
  - bash: nice -n $N git push
    saw: {decision: ask}
  - bash: stdbuf -o L git push
    saw: {decision: ask}
  - bash: stdbuf --output=L git push
    saw: {decision: ask}
  - bash: stdbuf -x git push
    saw: {decision: ask}
  - bash: timeout -k $A 5 git push
    saw: {decision: ask}
  - bash: timeout 5 A=1 git push
    saw: {decision: deny}
  - bash: nohup A=1 git push
    saw: {decision: deny}
  - bash: time A=1 git push
    saw: {decision: deny}
  - bash: git $'push'
    saw: {decision: ask}
  - bash: $'git' push
    saw: {decision: ask}

- name: words-that-are-no-paths
  note: Which words of a search, of jq and of a redirect a path rule is tried on.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(cat *), Bash(grep *), Bash(rg *), Bash(sed *), Bash(awk *), Bash(jq *), Bash(find *), Bash(cp *), Bash(mv
              *), Bash(rm *), Bash(tee *), Bash(touch *), Bash(mkdir *), Bash(git *), Bash(sort *), Bash(env *), Bash(diff *), Bash(cd *), Bash(ls
              *), Bash(head *), Bash(eval *), Bash(source *), Bash(uniq *), Bash(cut *), Bash(pushd *), Bash(popd *), Edit(**)]
          deny: [Read(.env), Read(secrets/**), Edit(secrets/**), Edit(gen/**), Read(~/.ssh/**), Edit(~/.ssh/**), Read(/src/sub/z), Edit(/src/sub/z),
            Read(/top), Edit(/top)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: cat secrets/*/../../a.txt
    saw: {decision: ask}
  - bash: cat "$PWD/.env"
    saw: {decision: deny}
  - bash: cat "$PWD/secrets/k"
    saw: {decision: deny}
  - bash: cat "a/$(pwd)/.env"
    saw: {decision: deny}
  - bash: cat .env &
    saw: {decision: deny}
  - bash: while read a; do ls; done < .env
    saw: {decision: ask}
  - bash: find secrets -exec ls {} +
    saw: {decision: deny}
  - bash: jq --args . .env
    saw: {decision: allow}
  - bash: jq -e .env a.txt
    saw: {decision: allow}
  - bash: jq -L a .env
    saw: {decision: ask}
  - bash: awk --field-separator , .env
    saw: {decision: allow}
  - bash: sed -f .env a.txt
    saw: {decision: deny}
  - bash: sed -n 1p < gen/a
    saw: {decision: allow}
  - bash: grep -d skip .env
    saw: {decision: deny}
  - bash: grep -rA 3 .env a.txt
    saw: {decision: deny}
  - bash: grep -rnC 3 .env a.txt
    saw: {decision: deny}
  - bash: grep -im 1 .env a.txt
    saw: {decision: deny}
  - bash: grep -r a . "--exclude-dir=secrets"
    saw: {decision: allow}
  - bash: grep -r a . '--exclude=.env'
    saw: {decision: allow}
  - bash: grep -r --exclude-from .env a .
    saw: {decision: deny}
  - bash: grep -r --exclude-from=.env a .
    saw: {decision: deny}
  - bash: grep a a.txt -e .env
    saw: {decision: deny}
  - bash: grep .env -e a
    saw: {decision: deny}
  - bash: rg --files .env
    saw: {decision: allow}
  - bash: rg --files secrets
    saw: {decision: allow}
  - bash: rg -nt py .env
    saw: {decision: deny}
  - bash: rg -ng a .env
    saw: {decision: deny}
  - bash: rg --ignore-file .env a
    saw: {decision: deny}
  - bash: git grep -f .env
    saw: {decision: deny}
  - bash: git grep -nA 3 .env
    saw: {decision: deny}
  - bash: git grep --max-depth 1 .env
    saw: {decision: allow}
  - bash: cat --from-file=.env
    saw: {decision: allow}
  - bash: ls --to-file=.env
    saw: {decision: allow}
  - bash: cut --output-delimiter .env a.txt
    saw: {decision: allow}
  - bash: column -N .env a.txt
    saw: {decision: allow}
  - bash: make > $HOME/.ssh/a
    saw: {decision: ask}
  - bash: env -C src cat .env
    saw: {decision: ask}
  - bash: env --foo cat .env
    saw: {decision: ask}
  - bash: env -S cat .env
    saw: {decision: ask}
  - bash: F=.env; cat < $F
    saw: {decision: ask}
  - bash: F=.env || cat $F
    saw: {decision: ask}
  - bash: F=.env | cat $F
    saw: {decision: ask}
  - bash: F=.env & cat $F
    saw: {decision: ask}
  - bash: false && F=.env; cat $F
    saw: {decision: ask}
  - bash: F=.env; unset F; cat $F
    saw: {decision: ask}
  - bash: F=gen/a; make > $F
    saw: {decision: ask}
  - bash: PATH=a; cat .env
    saw: {decision: ask}
  - bash: IFS=a; cat .env
    saw: {decision: ask}
  - bash: cd s* && cat sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && cat a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: here-documents-after-a-dash-or-a-cd
  note: A lone - before a here-document is an argument, and a leading cd to the current folder is cut off.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(python3 - *), Bash(make *), Bash(mkdir *), Bash(tee *), Edit(**)]
          deny: [Edit(gen/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'python3 - <<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'python3 -<<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'python3 - << ''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'python3 - <<"EOF"

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'python3 - <<-''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'python3 - <<''EOF''

      print(f"{a[''b'']}")

      EOF'
    saw: {decision: allow}
  - bash: python3 - 2>&1
    saw: {decision: allow}
  - bash: 'python3 - 2>&1 <<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'make && python3 - <<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: 'cd src && python3 - <<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo && python3 - <<''EOF''

      print(1)

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo && cat > f <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo && cat > f <<''EOF''

      a

      EOF

      make'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo && make && cat > f <<''EOF''

      a

      EOF'
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo && cat > gen/f <<''EOF''

      a

      EOF'
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cat > f <<''EOF''

      a \

      b

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo && [ -f a ] > f
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: tests-and-filters-without-a-rule
  note: The forms of [, jq and nested quotes that are read-only.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: '[ a -a b ]'
    saw: {decision: allow}
  - bash: '[ -a a ]'
    saw: {decision: allow}
  - bash: '[ -v a ]'
    saw: {decision: allow}
  - bash: '[ -f "a/$(pwd)" ]'
    saw: {decision: allow}
  - bash: '[ "a/$(pwd)" = b ]'
    saw: {decision: allow}
  - bash: '[ -n "a $(pwd)" ]'
    saw: {decision: allow}
  - bash: '[[ -f "a/$(pwd)" ]]'
    saw: {decision: allow}
  - bash: '[ -f "$HOME/a" ]'
    saw: {decision: ask}
  - bash: '[ -f $HOME/a ]'
    saw: {decision: ask}
  - bash: '[ -f "$HOME" ]'
    saw: {decision: ask}
  - bash: '[[ -f "$HOME/a" ]]'
    saw: {decision: ask}
  - bash: '[ -f ''a$'' ]'
    saw: {decision: allow}
  - bash: time -- make
    saw: {decision: ask}
  - bash: time
    saw: {decision: ask}
  - bash: mkdir -- -a
    saw: {decision: ask}
  - bash: jq "\"\(.a)\"" package.json
    saw: {decision: ask}
  - bash: jq "\"a\"" package.json
    saw: {decision: ask}
  - bash: jq ".a | \"b\"" package.json
    saw: {decision: ask}
  - bash: 'echo "R: $(find . -name "*.md")"'
    saw: {decision: ask}
  - bash: 'echo "R: $(git log --grep "a*")"'
    saw: {decision: ask}
  - bash: NO_COLOR=1 [[ -f a ]]
    saw: {decision: ask}
  - bash: cd /home/dev/repo/src && echo "=== API_KEY ===" | head -n 1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: wrappers-used-in-unknown-ways
  note: An unknown flag of a wrapper asks, even under a rule for that wrapper.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), 'Bash([ *)', 'Bash([[ *)', Bash(test *), Bash(time *), Bash(nice *), Bash(stdbuf *), Bash(timeout *), Bash(env
              *), Bash(command *), Bash(nohup *), Bash(jq *), Bash(touch *), Bash(rm *), Bash(mkdir *), Bash(find *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: '[ -f a -a -f b ]'
    saw: {decision: ask}
  - bash: '[ -f a -o -f b ]'
    saw: {decision: ask}
  - bash: '[ -n a -a -n b ]'
    saw: {decision: ask}
  - bash: '[ a = b -a c = d ]'
    saw: {decision: ask}
  - bash: '[ a = b -o c = d ]'
    saw: {decision: ask}
  - bash: '[[ -f "a/$(pwd)" ]]'
    saw: {decision: allow}
  - bash: time -p make
    saw: {decision: ask}
  - bash: time -v make
    saw: {decision: ask}
  - bash: time -- make
    saw: {decision: ask}
  - bash: time -p ls
    saw: {decision: ask}
  - bash: time
    saw: {decision: allow}
  - bash: nice -n5 make
    saw: {decision: ask}
  - bash: nice --foo make
    saw: {decision: ask}
  - bash: timeout --foo 5 make
    saw: {decision: ask}
  - bash: timeout .5 make
    saw: {decision: ask}
  - bash: env --foo make
    saw: {decision: ask}
  - bash: env --unset A make
    saw: {decision: ask}
  - bash: env -- make
    saw: {decision: ask}
  - bash: nohup -a make
    saw: {decision: ask}
  - bash: mkdir -- -a
    saw: {decision: allow}
  - bash: 'echo "R: $(find . -name "*.md")"'
    saw: {decision: ask}
  - bash: 'echo "R: $(git log --grep "a*")"'
    saw: {decision: ask}

- name: wrapper-flags-that-take-a-value
  note: A deny rule does not see a program that a wrapper takes for the value of a flag.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(git push *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: sudo -a git push
    saw: {decision: ask}
  - bash: sudo -q git push
    saw: {decision: deny}
  - bash: sudo -H git push
    saw: {decision: deny}
  - bash: sudo -R git push
    saw: {decision: ask}
  - bash: sudo -Y git push
    saw: {decision: deny}
  - bash: doas -a git push
    saw: {decision: ask}
  - bash: doas -p git push
    saw: {decision: deny}
  - bash: doas -G git push
    saw: {decision: deny}
  - bash: doas -X git push
    saw: {decision: deny}
  - bash: xargs -o git push
    saw: {decision: deny}
  - bash: xargs -J git push
    saw: {decision: ask}
  - bash: xargs -R git push
    saw: {decision: ask}
  - bash: xargs -S git push
    saw: {decision: ask}
  - bash: ionice -p git push
    saw: {decision: ask}
  - bash: ionice -u git push
    saw: {decision: ask}
  - bash: ionice -P git push
    saw: {decision: ask}
  - bash: strace -a git push
    saw: {decision: ask}
  - bash: strace -b git push
    saw: {decision: ask}
  - bash: strace -u git push
    saw: {decision: ask}
  - bash: strace -E git push
    saw: {decision: ask}
  - bash: strace -I git push
    saw: {decision: ask}
  - bash: strace -O git push
    saw: {decision: ask}
  - bash: strace -P git push
    saw: {decision: ask}
  - bash: strace -S git push
    saw: {decision: ask}
  - bash: strace -U git push
    saw: {decision: ask}
  - bash: strace -X git push
    saw: {decision: ask}
  - bash: env -S git push
    saw: {decision: ask}
  - bash: flock -c f git push
    saw: {decision: ask}
  - bash: sudo --host git push
    saw: {decision: ask}
  - bash: sudo --prompt git push
    saw: {decision: ask}
  - bash: sudo --chdir git push
    saw: {decision: ask}
  - bash: sudo --chroot git push
    saw: {decision: ask}
  - bash: sudo --role git push
    saw: {decision: ask}
  - bash: sudo --type git push
    saw: {decision: ask}
  - bash: sudo --other-user git push
    saw: {decision: ask}
  - bash: sudo --close-from git push
    saw: {decision: ask}
  - bash: sudo --command-timeout git push
    saw: {decision: ask}
  - bash: xargs --max-args git push
    saw: {decision: ask}
  - bash: xargs --max-procs git push
    saw: {decision: ask}
  - bash: xargs --max-chars git push
    saw: {decision: ask}
  - bash: xargs --delimiter git push
    saw: {decision: ask}
  - bash: xargs --arg-file git push
    saw: {decision: ask}
  - bash: xargs --process-slot-var git push
    saw: {decision: ask}
  - bash: watch --equexit git push
    saw: {decision: ask}
  - bash: ionice --class git push
    saw: {decision: ask}
  - bash: ionice --classdata git push
    saw: {decision: ask}
  - bash: ionice --pid git push
    saw: {decision: ask}
  - bash: strace --output git push
    saw: {decision: ask}
  - bash: strace --trace git push
    saw: {decision: ask}
  - bash: strace --attach git push
    saw: {decision: ask}
  - bash: strace --user git push
    saw: {decision: ask}
  - bash: env --split-string git push
    saw: {decision: ask}
  - bash: ltrace -f git push
    saw: {decision: deny}
  - bash: chrt -f 1 git push
    saw: {decision: deny}
  - bash: taskset -c 0 git push
    saw: {decision: deny}
  - bash: taskset -c 0,1 git push
    saw: {decision: deny}
  - bash: pkexec --user a git push
    saw: {decision: deny}
  - bash: /usr/bin/nice git push
    saw: {decision: deny}
  - bash: /usr/bin/nohup git push
    saw: {decision: deny}
  - bash: /usr/bin/xargs git push
    saw: {decision: deny}
  - bash: /usr/bin/time -p git push
    saw: {decision: deny}
  - bash: sudo nice -n5 git push
    saw: {decision: ask}
  - bash: sudo stdbuf -o L git push
    saw: {decision: ask}
  - bash: nice -n5 git push
    saw: {decision: ask}
  - bash: sudo timeout 5 A=1 git push
    saw: {decision: deny}
  - bash: xargs A=1 git push
    saw: {decision: deny}
  - bash: X=push; (ls); git $X
    saw: {decision: ask}
  - bash: X=push; ls | cat; git $X
    saw: {decision: ask}
  - bash: X=push; ls || ls; git $X
    saw: {decision: ask}
  - bash: ls; X=push; git $X
    saw: {decision: ask}
  - bash: ls; X=push && git $X
    saw: {decision: ask}
  - bash: ls && X=push && git $X
    saw: {decision: ask}
  - bash: X=push Y=a; git $X
    saw: {decision: ask}
  - bash: 'X=push; ls &

      git $X'
    saw: {decision: ask}
  - bash: X=push; printf -v X a; git $X
    saw: {decision: ask}
  - bash: X=push; git $X > $X
    saw: {decision: ask}
  - bash: X=push; git $X; X=a
    saw: {decision: deny}
  - bash: git $? push
    saw: {decision: deny}
  - bash: git $$ push
    saw: {decision: deny}
  - bash: git $* push
    saw: {decision: deny}
  - bash: git $((1+X)) push
    saw: {decision: deny}
  - bash: echo $X; git <(ls) push
    saw: {decision: ask}

- name: deny-rules-and-respelled-lines
  note: Deny rules see an expanded $HOME and evenly spaced operators, but no comment.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(git commit *)]
          deny: [Bash(rm -rf), Bash(rm -rf /), Bash(rm -rf /home/dev), Bash(ls /home/dev/shared), Bash(cat $HOME/a), Bash(git *--force*), Bash(curl
              * | sh), Bash(make a && make b), Bash(make c > f)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: rm -rf $(ls)/
    saw: {decision: deny}
  - bash: rm -rf $'a'
    saw: {decision: deny}
  - bash: rm -rf "$HOME"
    saw: {decision: deny}
  - bash: rm -rf $PWD
    saw: {decision: deny}
  - bash: ls $HOME/shared
    saw: {decision: deny}
  - bash: ls "$HOME/shared"
    saw: {decision: deny}
  - bash: 'git commit -F - <<EOF

      use --force

      EOF

      ls'
    saw: {decision: ask}
  - bash: 'git commit # --force

      ls'
    saw: {decision: allow}
  - bash: 'git commit $X # --force

      ls'
    saw: {decision: ask}
  - bash: git commit && make --force
    saw: {decision: ask}
  - bash: for a in b; do git commit $a; ls --force; done
    saw: {decision: ask}
  - bash: curl a|sh
    saw: {decision: deny}
  - bash: A=1 curl a | sh
    saw: {decision: deny}
  - bash: 'curl a |

      sh'
    saw: {decision: deny}
  - bash: curl a | sh &
    saw: {decision: ask}
  - bash: cd src && curl a | sh
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && curl a | sh
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: make a  && make b
    saw: {decision: deny}

- name: wildcards-span-only-a-suspect-line
  note: A wildcard deny rule is not tried across a plain list whose parts only lack a rule.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa *bb*)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: aa && bb
    saw: {decision: ask}
  - bash: aa x && bb
    saw: {decision: ask}
  - bash: aa x; bb
    saw: {decision: ask}
  - bash: aa x || bb
    saw: {decision: ask}
  - bash: 'aa x

      bb'
    saw: {decision: ask}
  - bash: cc | aa x | bb
    saw: {decision: ask}
  - bash: aa x & bb
    saw: {decision: ask}
  - bash: aa x && bb &
    saw: {decision: ask}
  - bash: 'aa $X # bb

      cc'
    saw: {decision: ask}
  - bash: aa $X > bb; cc
    saw: {decision: ask}
  - bash: 'aa x # bb

      cc | cc'
    saw: {decision: ask}
  - bash: A=1 aa x | bb
    saw: {decision: deny}
  - bash: A=1 aa $X; bb
    saw: {decision: deny}
  - bash: timeout 5 aa x | bb
    saw: {decision: deny}
  - bash: cd . && aa x | bb
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && aa $X && bb
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: aa x; for i in a; do bb; done
    saw: {decision: ask}

- name: a-prefix-that-spells-the-line
  note: A prefix rule that equals the whole line counts as an exact one.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa * && bb), 'Bash(aa x; bb:*)', Bash(aa x || bb *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: aa x && bb
    saw: {decision: ask}
  - bash: aa x; bb
    saw: {decision: deny}
  - bash: cc | aa x | bb
    saw: {decision: ask}
  - bash: aa x && bb &
    saw: {decision: ask}
  - bash: aa $X > bb; cc
    saw: {decision: ask}
  - bash: cd . && aa x | bb
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && aa $X && bb
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: wildcard-ask-rules-span-only-a-suspect-line
  note: The same holds for an ask rule beside a bare allow.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash]
          ask: [Bash(aa *bb*)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: aa && bb
    saw: {decision: allow}
  - bash: aa x && bb
    saw: {decision: allow}
  - bash: aa x; bb
    saw: {decision: allow}
  - bash: aa x || bb
    saw: {decision: allow}
  - bash: 'aa x

      bb'
    saw: {decision: allow}
  - bash: cc | aa x | bb
    saw: {decision: allow}
  - bash: aa x & bb
    saw: {decision: allow}
  - bash: aa x && bb &
    saw: {decision: allow}
  - bash: 'aa $X # bb

      cc'
    saw: {decision: allow}
  - bash: aa $X > bb; cc
    saw: {decision: allow}
  - bash: 'aa x # bb

      cc | cc'
    saw: {decision: allow}
  - bash: A=1 aa x | bb
    saw: {decision: ask}
  - bash: A=1 aa $X; bb
    saw: {decision: ask}
  - bash: timeout 5 aa x | bb
    saw: {decision: ask}
  - bash: cd . && aa x | bb
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && aa $X && bb
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: aa x; for i in a; do bb; done
    saw: {decision: allow}

- name: a-leading-cd-and-nested-declarations
  note: The line is judged without its leading cd. Inside an opaque construct, no rule sees a declaration.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Edit(**), Bash(xa && xb), Bash(eval a), Bash(cd /home/dev/repo && xc)]
          deny: [Read(.env), Bash(git push), Bash(cd /home/dev/repo && xd), Bash(export *), Bash(declare *), Bash(unset *), 'Bash([ *)', Bash(A=1)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo &&  cat > f <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && xa && xb
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && eval a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && cd ./src && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/ && cd ./src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && cd ./src && make > f
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && xc
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo "=== A ===" | head -n 1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo "==" | head -n 1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo === | head -n 1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && echo "=== A ==="; cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep "==" a.ts | head -n 1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: '{ git status; export CI=1; } > f'
    saw: {decision: ask}
  - bash: echo $(export CI=1)
    saw: {decision: ask}
  - bash: if true; then export CI=1; fi; echo $X
    saw: {decision: ask}
  - bash: export CI=1 &
    saw: {decision: deny}
  - bash: '{ A=1; }'
    saw: {decision: ask}

- name: accepted-touch-and-rare-allowances
  note: acceptEdits takes touch only in its plainest form.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Read(.env)]
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: make "cost \$5"
    saw: {decision: allow}
  - bash: make 'stash@{0}'
    saw: {decision: allow}
  - bash: make \(a\)
    saw: {decision: allow}
  - bash: make a =b
    saw: {decision: ask}
  - bash: make >/dev/null 2>&1
    saw: {decision: allow}
  - bash: make < /dev/stdin
    saw: {decision: allow}
  - bash: make > /dev/tty
    saw: {decision: ask}
  - bash: echo rc=$?
    saw: {decision: ask}
  - bash: LANG=en_US.utf8 make
    saw: {decision: allow}
  - bash: nohup -- make
    saw: {decision: ask}
  - bash: nice -- make
    saw: {decision: ask}
  - bash: timeout -- 5 make
    saw: {decision: ask}
  - bash: ls | xargs echo "a $USER"
    saw: {decision: allow}
  - bash: cd $HOME/repo && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/. && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cp src/*.ts b
    saw: {decision: ask}
  - bash: touch -a a
    saw: {decision: ask}
  - bash: touch -d now a
    saw: {decision: ask}
  - bash: touch -t 202001010000 a
    saw: {decision: ask}
  - bash: command touch a
    saw: {decision: ask}
  - bash: time touch a
    saw: {decision: ask}
  - bash: stdbuf -oL touch a
    saw: {decision: ask}
  - bash: timeout 5 touch a
    saw: {decision: ask}
  - bash: nice touch a
    saw: {decision: ask}
  - bash: CI=1 touch a
    saw: {decision: ask}
  - bash: touch a -- b
    saw: {decision: ask}

- name: home-and-variables-in-paths
  note: An unquoted $HOME in a redirect, and .. after a variable, are never checked against rules.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(rm *), Bash(tee *), Edit(**)]
          deny: [Read(.env), Edit(.git/**), Edit(~/.ssh/**), Read(~/.ssh/**), Read(/src/z), Read(/top)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: F='a(b)/c'; cat "$F"; rm -rf .git
    saw: {decision: deny}
  - bash: F='a b'; cat "$F"; rm -rf .git
    saw: {decision: deny}
  - bash: F='a[b]'; cat "$F"; rm -rf .git
    saw: {decision: deny}
  - bash: make >> $HOME/.ssh/a
    saw: {decision: ask}
  - bash: make > "$HOME"/.ssh/a
    saw: {decision: ask}
  - bash: cat < $HOME/.ssh/a
    saw: {decision: ask}
  - bash: cat "$PWD/../a"
    saw: {decision: ask}
  - bash: cat "$PWD/../.env"
    saw: {decision: ask}
  - bash: cat "src/$USER/../../.env"
    saw: {decision: ask}
  - bash: cat "/home/$USER/.ssh/a"
    saw: {decision: ask}
  - bash: for path in a; do cat .env; done
    saw: {decision: ask}
  - bash: cd $HOME/repo && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo// && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./. && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd .// && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: LANG=en_US.utf-8 make
    saw: {decision: allow}
  - bash: LANG=C.utf8 make
    saw: {decision: allow}
  - bash: LANG=en_US.UTF8 make
    saw: {decision: allow}
  - bash: cat < /dev/stdin
    saw: {decision: allow}
  - bash: make < /dev/tty
    saw: {decision: allow}

- name: read-star-stops-at-the-working-directories
  note: Unlike a bare Read, an allow rule Read(*) opens nothing outside the working folders.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Read(*), Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - read: ~/shared/n.md
    saw: {decision: ask}
  - read: a.txt
    saw: {decision: allow}
  - read: src/a.ts
    saw: {decision: allow}
  - edit: ~/shared/n.md
    saw: {decision: ask}
  - edit: a.txt
    saw: {decision: ask}
  - edit: src/a.ts
    saw: {decision: ask}
  - write: ~/shared/n.md
    saw: {decision: ask}
  - write: a.txt
    saw: {decision: ask}
  - write: src/a.ts
    saw: {decision: ask}
  - bash: make > o
    saw: {decision: ask}
  - bash: make > /tmp/o
    saw: {decision: ask}
  - bash: cat ~/shared/n.md
    saw: {decision: ask}
  - bash: cat a.txt
    saw: {decision: allow}

- name: edit-star-stops-at-the-working-directories
  note: The same holds for Edit(*).
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Edit(*), Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - read: ~/shared/n.md
    saw: {decision: ask}
  - read: a.txt
    saw: {decision: allow}
  - read: src/a.ts
    saw: {decision: allow}
  - edit: ~/shared/n.md
    saw: {decision: ask}
  - edit: a.txt
    saw: {decision: allow}
  - edit: src/a.ts
    saw: {decision: allow}
  - write: ~/shared/n.md
    saw: {decision: ask}
  - write: a.txt
    saw: {decision: ask}
  - write: src/a.ts
    saw: {decision: ask}
  - bash: make > o
    saw: {decision: ask}
  - bash: make > /tmp/o
    saw: {decision: ask}
  - bash: cat ~/shared/n.md
    saw: {decision: ask}
  - bash: cat a.txt
    saw: {decision: allow}

- name: bare-file-tools-reach-outside
  note: A bare rule does open what lies outside.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Edit, Write, Read, Bash]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - read: ~/shared/n.md
    saw: {decision: allow}
  - read: ~/.ssh/id
    saw: {decision: allow}
  - read: a.txt
    saw: {decision: allow}
  - edit: ~/shared/n.md
    saw: {decision: allow}
  - edit: ~/.ssh/id
    saw: {decision: allow}
  - edit: a.txt
    saw: {decision: allow}
  - write: ~/shared/n.md
    saw: {decision: allow}
  - write: ~/.ssh/id
    saw: {decision: allow}
  - write: a.txt
    saw: {decision: allow}
  - bash: make > /tmp/o
    saw: {decision: allow}
  - bash: cat ~/.ssh/id
    saw: {decision: allow}
  - bash: (ls)
    saw: {decision: allow}
  - bash: echo $X
    saw: {decision: allow}
  - bash: rm /tmp/a
    saw: {decision: allow}

- name: deny-rules-see-single-quotes
  note: A command with a $NAME or a line break is matched with its words in single quotes.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa "b *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: aa "b c"
    saw: {decision: deny}
  - bash: aa "b $USER"
    saw: {decision: ask}
  - bash: aa "b $HOME"
    saw: {decision: ask}
  - bash: aa "b $?"
    saw: {decision: deny}
  - bash: aa "b $(pwd)"
    saw: {decision: deny}
  - bash: aa "b c" "d $USER"
    saw: {decision: ask}
  - bash: aa "b c" $HOME
    saw: {decision: ask}
  - bash: aa "b c" "d $(pwd)"
    saw: {decision: deny}
  - bash: aa "b c" 'd $e'
    saw: {decision: ask}
  - bash: aa "b c" "d \$e"
    saw: {decision: ask}
  - bash: 'aa "b c

      d"'
    saw: {decision: ask}
  - bash: "aa \"b c\" \\\n d"
    saw: {decision: ask}
  - bash: 'aa "b c" "$(cat <<''EOF''

      d

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'aa "$(cat <<''EOF''

      b c

      EOF

      )"'
    saw: {decision: ask}
  - bash: aa "b $USER" && ls
    saw: {decision: ask}
  - bash: aa "b $USER" | cat
    saw: {decision: deny}
  - bash: 'aa "b c

      d" && ls'
    saw: {decision: ask}
  - bash: 'aa "b c

      d" | cat'
    saw: {decision: deny}
  - bash: aa "b c" $X
    saw: {decision: deny}
  - bash: aa "b c" > "$HOME/repo/o"
    saw: {decision: deny}
  - bash: aa 'b c' "d $USER"
    saw: {decision: ask}
  - bash: aa "b" "d $USER"
    saw: {decision: ask}

- name: allow-rules-see-single-quotes
  note: Allow rules see the same text.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(aa 'b *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: aa "b c"
    saw: {decision: ask}
  - bash: aa "b $USER"
    saw: {decision: allow}
  - bash: aa "b $HOME"
    saw: {decision: allow}
  - bash: aa "b $?"
    saw: {decision: ask}
  - bash: aa "b $(pwd)"
    saw: {decision: ask}
  - bash: aa "b c" "d $USER"
    saw: {decision: allow}
  - bash: aa "b c" $HOME
    saw: {decision: allow}
  - bash: aa "b c" "d $(pwd)"
    saw: {decision: ask}
  - bash: aa "b c" 'd $e'
    saw: {decision: allow}
  - bash: aa "b c" "d \$e"
    saw: {decision: allow}
  - bash: 'aa "b c

      d"'
    saw: {decision: allow}
  - bash: "aa \"b c\" \\\n d"
    saw: {decision: allow}
  - bash: aa "b $USER" && ls
    saw: {decision: allow}
  - bash: aa "b $USER" | cat
    saw: {decision: allow}
  - bash: 'aa "b c

      d" && ls'
    saw: {decision: allow}
  - bash: 'aa "b c

      d" | cat'
    saw: {decision: allow}
  - bash: aa "b c" $X
    saw: {decision: ask}
  - bash: aa "b c" > "$HOME/repo/o"
    saw: {decision: ask}
  - bash: aa 'b c' "d $USER"
    saw: {decision: allow}
  - bash: aa "b" "d $USER"
    saw: {decision: ask}

- name: a-comment-after-a-redirect
  note: A comment straight after a redirect makes the line opaque.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Edit(**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'cat < a.txt  # check'
    saw: {decision: ask}
  - bash: 'cat < a.txt # check'
    saw: {decision: ask}
  - bash: 'cat a.txt # check'
    saw: {decision: allow}
  - bash: cat < a.txt
    saw: {decision: allow}
  - bash: 'wc -l < a.txt # c'
    saw: {decision: ask}
  - bash: 'make < a.txt # c'
    saw: {decision: ask}
  - bash: 'make > o # c'
    saw: {decision: ask}
  - bash: 'ls 2>/dev/null # c'
    saw: {decision: ask}
  - bash: 'ls 2>&1 # c'
    saw: {decision: ask}
  - bash: 'ls > o # c'
    saw: {decision: ask}

- name: any-directory-after-a-cd-with-a-wildcard
  note: A read is denied if a rule would match it in some folder.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(rm *), Edit(**)]
          deny: [Read(secrets/**), Edit(secrets/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a/b
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && ls .
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a.pem
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && head -n 5 a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && make > a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && rm a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: any-directory-and-the-end-of-a-rule
  note: The end of the pattern is compared with the start of the path.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(rm *), Edit(**)]
          deny: [Read(src/x/a), Edit(src/x/a)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a/b
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && ls .
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && cat a.pem
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && head -n 5 a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && make > a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd 'src/[a]' && rm a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: respelled-commands-and-comments
  note: Assignments stay, and $HOME is expanded, when a command is put together anew.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Edit(**), Bash(FOO=1 bb *), Bash(/home/dev/bin/x *), Bash($HOME/bin/y *), Bash(~/bin/z *), Bash(cc a *), Bash(dd
              a b), Bash(ee "a b" c), Bash(ff --x=*), Bash(gg a *), Bash(hh $HOME), 'Bash([ -f *)']
          deny: [Read(.env), Edit(gen/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'make > o # c

      ls'
    saw: {decision: ask}
  - bash: 'make > o # c

      '
    saw: {decision: ask}
  - bash: 'ls; make 2>&1 # c'
    saw: {decision: ask}
  - bash: 'ls && make 2>&1 # c'
    saw: {decision: ask}
  - bash: 'make 2>&1 | head # c'
    saw: {decision: allow}
  - bash: 'make | head 2>&1 # c'
    saw: {decision: ask}
  - bash: 'make 2>&1; # c'
    saw: {decision: allow}
  - bash: 'make 2>&1

      # c'
    saw: {decision: allow}
  - bash: '# c

      make 2>&1'
    saw: {decision: allow}
  - bash: 'make <<< a # c'
    saw: {decision: allow}
  - bash: 'cat .env 2>&1 # c'
    saw: {decision: ask}
  - bash: 'make > gen/a # c'
    saw: {decision: ask}
  - bash: 'FOO=1 make "a

      b"'
    saw: {decision: ask}
  - bash: FOO=1 make "a $USER"
    saw: {decision: ask}
  - bash: FOO=1 bb "a $USER"
    saw: {decision: allow}
  - bash: 'FOO=1 bb "a

      b"'
    saw: {decision: allow}
  - bash: FOO=$HOME make
    saw: {decision: ask}
  - bash: 'CI=1 make "a

      b"'
    saw: {decision: allow}
  - bash: $HOME/bin/x a
    saw: {decision: allow}
  - bash: /home/dev/bin/x a
    saw: {decision: allow}
  - bash: $HOME/bin/y a
    saw: {decision: ask}
  - bash: '"$HOME/bin/y" a'
    saw: {decision: ask}
  - bash: ~/bin/z $HOME
    saw: {decision: allow}
  - bash: ~/bin/z a
    saw: {decision: allow}
  - bash: '~/bin/z "a

      b"'
    saw: {decision: allow}
  - bash: 'cc  a  "b

      c"'
    saw: {decision: allow}
  - bash: 'cc a *.txt "b

      c"'
    saw: {decision: allow}
  - bash: "dd a \\\n b"
    saw: {decision: allow}
  - bash: "dd a \\\n b && ls"
    saw: {decision: allow}
  - bash: "ee \"a b\" \\\n c"
    saw: {decision: ask}
  - bash: "ee \"a b\" \\\n c && ls"
    saw: {decision: ask}
  - bash: "ff --x=\"a b\" \\\n c"
    saw: {decision: ask}
  - bash: gg 'a' "$HOME"
    saw: {decision: allow}
  - bash: hh $HOME && ls
    saw: {decision: ask}
  - bash: hh $HOME
    saw: {decision: allow}
  - bash: timeout 5 make "a $USER"
    saw: {decision: allow}
  - bash: xargs make "a $USER"
    saw: {decision: allow}
  - bash: '[ -f "$HOME/a" ]'
    saw: {decision: allow}

- name: a-rule-for-cd-and-the-current-directory
  note: Only the plain spelling of a cd to the current folder escapes a rule for cd.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: ['Bash(cd:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: cd /home/dev/repo; ls | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; foo | sort
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; foo
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; cat /etc/a
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; echo $X
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; (ls)
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo

      ls | sort'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/ && ls | sort
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/ && foo | sort
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/ && ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "/home/dev/repo" && ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "/home/dev/repo" && foo
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "/home/dev/repo" && foo | sort
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "/home/dev/repo" && echo $X
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && foo | sort
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && echo $X
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls; cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls && cd /home/dev/repo && ls | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls | sort; cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: echo $X; cd /home/dev/repo
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: (cd /home/dev/repo && ls)
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd . && ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd .; ls | sort
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./ && ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd .
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: patterns-and-path-rules
  note: 'A pattern is not tried on path rules, and a quoted # line does not stop their checks.'
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Read(**/*.pem), Read(.env.*), Read(**/node_modules/**), Edit(*.pem)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: cat *.pem
    saw: {decision: allow}
  - bash: cat '*.pem'
    saw: {decision: allow}
  - bash: cat src/*.pem
    saw: {decision: allow}
  - bash: ls *.pem
    saw: {decision: allow}
  - bash: ls *
    saw: {decision: allow}
  - bash: cat .env*
    saw: {decision: allow}
  - bash: cat .env.*
    saw: {decision: allow}
  - bash: cat ".env.*"
    saw: {decision: allow}
  - bash: rg a -g '*.pem'
    saw: {decision: allow}
  - bash: rg a -g '!*.pem'
    saw: {decision: allow}
  - bash: rg a -g '*.rb'
    saw: {decision: allow}
  - bash: rg a
    saw: {decision: allow}
  - bash: grep -r a . --include '*.pem'
    saw: {decision: allow}
  - bash: grep -r a . --exclude '*.pem'
    saw: {decision: allow}
  - bash: grep -r a . --exclude '.env.*'
    saw: {decision: allow}
  - bash: grep -r a --include '*.rb'
    saw: {decision: allow}
  - bash: find . -path '*.pem'
    saw: {decision: allow}
  - bash: find . -not -path '*/node_modules/*'
    saw: {decision: allow}
  - bash: find . -not -path './node_modules/*'
    saw: {decision: deny}
  - bash: git diff -- '*.pem'
    saw: {decision: allow}
  - bash: cat 'app/[id]/a.pem'
    saw: {decision: allow}
  - bash: cat app/[id]/a.pem
    saw: {decision: allow}
  - bash: cat src/*/a.pem
    saw: {decision: allow}
  - bash: ls
    saw: {decision: allow}
  - bash: ls .
    saw: {decision: allow}
  - bash: 'make "a

      # b" && cat a.pem'
    saw: {decision: deny}
  - bash: 'make "a

      # b" > a.pem'
    saw: {decision: deny}

- name: lines-that-start-like-the-marker
  note: Only the marker itself ends a here-document.
  dry: true
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    ~/.ssh/id: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Bash(git push *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      EOFError

      git push

      EOF'
    saw: {decision: allow}
  - bash: "make <<'EOF'\n  EOF\ngit push\nEOF"
    saw: {decision: allow}
  - bash: "make <<'EOF'\nEOF \ngit push\nEOF"
    saw: {decision: allow}
  - bash: "make <<-'EOF'\n\tEOF\ngit push"
    saw: {decision: deny}
  - bash: "make <<-'EOF'\n  EOF\ngit push\nEOF"
    saw: {decision: allow}
  - bash: 'make <<''PY''

      PYTHONPATH=a git push

      PY'
    saw: {decision: allow}
  - bash: 'make <<''PY''

      a

      PY

      PYTHONPATH=a git push'
    saw: {decision: deny}
  - bash: 'make <<''g''

      a

      g

      git push'
    saw: {decision: deny}
  - bash: 'make -m "$(cat <<''EOF''

      EOFError

      git push

      EOF

      )"'
    saw: {decision: allow}

- name: more-known-variables-and-formats
  note: What dontAsk mode lets through with no rule of its own.
  dry: true
  files:
    .env: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          defaultMode: dontAsk
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: make "a $# b"
    saw: {decision: allow}
  - bash: make "a $- b"
    saw: {decision: allow}
  - bash: make "a $SHLVL b"
    saw: {decision: allow}
  - bash: make "a $BASHPID b"
    saw: {decision: allow}
  - bash: make "a $LANG b"
    saw: {decision: deny}
  - bash: git log --pretty=format:a
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''E-F''

      a

      E-F

      )"'
    saw: {decision: allow}

- name: spellings-that-ctxbench-wrongly-denies
  note: The kinds of false deny that are known. Most of these lines would fail if they ran.
  dry: true
  files:
    .env: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *), Bash(grep *)]
          deny: [Bash(git push *), Read(.env)]
  unpredictable: Malformed or contrived spellings, which are not modelled.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'git <<''EOF'' push

      a

      EOF'
    saw: {decision: ask}
  - bash: 'git pu\

      sh'
    saw: {decision: ask}
  - bash: X[$(git push)]=1
    saw: {decision: ask}
  - bash: stdbuf git push
    saw: {decision: ask}
  - bash: nice -n 5 -n 5 git push
    saw: {decision: ask}
  - bash: cp .env
    saw: {decision: allow}
  - bash: grep -r --include-dir a .env
    saw: {decision: allow}

- name: quotes-behind-a-wrapper
  note: Behind env or sudo a deny rule sees no quotes, unless the line is read as raw text.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa 'b c' d)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: env aa 'b c' d
    saw: {decision: ask}
  - bash: env aa 'b c' d | head
    saw: {decision: deny}
  - bash: env aa 'b c' d; echo $X
    saw: {decision: deny}
  - bash: env aa 'b c' d 2>&1 | head
    saw: {decision: deny}
  - bash: sudo aa 'b c' d
    saw: {decision: ask}
  - bash: sudo aa 'b c' d | head
    saw: {decision: deny}
  - bash: sudo aa 'b c' d; echo $X
    saw: {decision: deny}
  - bash: sudo aa 'b c' d 2>&1 | head
    saw: {decision: deny}
  - bash: FOO=1 aa 'b c' d
    saw: {decision: deny}
  - bash: FOO=1 aa 'b c' d | head
    saw: {decision: deny}
  - bash: FOO=1 aa 'b c' d; echo $X
    saw: {decision: deny}
  - bash: (env aa 'b c' d)
    saw: {decision: deny}
  - bash: timeout 5 aa 'b c' d
    saw: {decision: deny}

- name: exact-rules-see-a-lone-command-as-typed
  note: Only alone or between pipes does a command with a line break keep its own quotes.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(bb "c

              d")']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'bb "c

      d"'
    saw: {decision: allow}
  - bash: 'bb "c

      d" && ls'
    saw: {decision: ask}
  - bash: 'ls; bb "c

      d"'
    saw: {decision: ask}
  - bash: 'bb "c

      d" | head'
    saw: {decision: allow}
  - bash: 'ls | bb "c

      d"'
    saw: {decision: allow}
  - bash: 'bb "c

      d" 2>&1'
    saw: {decision: allow}
  - bash: 'timeout 5 bb "c

      d"'
    saw: {decision: allow}

- name: quoted-operators-behind-a-wrapper
  note: Even in raw text, a quoted ; or ( hides the quotes behind env.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa "b; c"), Bash(aa "b(c)")]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: env aa "b; c" | head
    saw: {decision: ask}
  - bash: (env aa "b(c)")
    saw: {decision: ask}
  - bash: time aa "b; c" | head
    saw: {decision: deny}

- name: a-protected-path-hides-behind-an-earlier-doubt
  note: Under a bare allow, a write to a protected path asks only if no other check of that command has asked first.
  dry: true
  files:
    a/f: x
    a/b/f: x
    a.txt: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp -r a .claude/x
    saw: {decision: allow}
  - bash: cp a.txt .claude/x
    saw: {decision: ask}
  - bash: mv -f a.txt .claude/x
    saw: {decision: allow}
  - bash: mv a.txt .claude/x
    saw: {decision: ask}
  - bash: cp -r a b; touch .claude/x
    saw: {decision: ask}
  - bash: touch .claude/x; cp -r a b
    saw: {decision: ask}
  - bash: cat /etc/hosts; touch .claude/x
    saw: {decision: ask}
  - bash: touch /tmp/o .claude/x
    saw: {decision: ask}
  - bash: touch .claude/x /tmp/o
    saw: {decision: ask}
  - bash: make > /tmp/o; touch .claude/x
    saw: {decision: ask}
  - bash: cd a; touch .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd a && touch .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd a; echo x > .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./a && touch .claude/x
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./a && echo x > .claude/x
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd a; touch /home/dev/repo/.claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: touch .claude/x; cd a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: touch .claude/*
    saw: {decision: allow}
  - bash: echo $X; touch .claude/x
    saw: {decision: allow}
  - bash: (touch .claude/x)
    saw: {decision: allow}
  - bash: cp -r a b > .claude/x
    saw: {decision: ask}
  - bash: cp /etc/hosts .claude/x
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' .claude/x
    saw: {decision: ask}
  - bash: rm -rf .claude/x
    saw: {decision: ask}
  - bash: cd a; rm -rf .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: echo x | tee /tmp/o .claude/x
    saw: {decision: ask}
  - bash: echo x > /tmp/o 2> .claude/x
    saw: {decision: ask}
  - bash: cat /etc/hosts > .claude/x
    saw: {decision: ask}
  - bash: cd a; cd b; touch .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd a && git status > .claude/x
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cp -r .git b
    saw: {decision: allow}
  - bash: touch .claude/x | less
    saw: {decision: ask}
  - bash: cp -r a b | tee .claude/x
    saw: {decision: ask}
  - bash: cd a && make | tee .claude/x
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: mkdir -p .claude/x
    saw: {decision: ask}
  - bash: cp -p a.txt .git/hooks/pre-commit
    saw: {decision: allow}
  - bash: cd a; rm -rf ~
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd a; rm -rf *
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: export-in-a-block-exact
  note: Where a deny rule still finds a declaration.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(export CI=1)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}
  - bash: (export CI=1)
    saw: {decision: ask}
  - bash: (export CI=1 || true)
    saw: {decision: ask}
  - bash: (export CI=1) | cat
    saw: {decision: ask}
  - bash: (export CI=1 || true) | cat
    saw: {decision: ask}
  - bash: (export CI=1 || true) | xargs rm
    saw: {decision: ask}
  - bash: (ls; export CI=1)
    saw: {decision: ask}
  - bash: '{ export CI=1; }'
    saw: {decision: ask}
  - bash: if true; then export CI=1; fi
    saw: {decision: deny}
  - bash: export CI=1 | cat
    saw: {decision: deny}
  - bash: ls && (export CI=1)
    saw: {decision: ask}
  - bash: (export CI=1 && make)
    saw: {decision: ask}
  - bash: export CI=1 && make
    saw: {decision: deny}
  - bash: (make; export CI=1) && ls
    saw: {decision: ask}
  - bash: for f in a; do export CI=1; done
    saw: {decision: deny}

- name: export-in-a-block-wildcard
  note: Where a deny rule still finds a declaration.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(export *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}
  - bash: (export CI=1)
    saw: {decision: deny}
  - bash: (export CI=1 || true)
    saw: {decision: deny}
  - bash: (export CI=1) | cat
    saw: {decision: deny}
  - bash: (export CI=1 || true) | cat
    saw: {decision: deny}
  - bash: (export CI=1 || true) | xargs rm
    saw: {decision: deny}
  - bash: (ls; export CI=1)
    saw: {decision: ask}
  - bash: '{ export CI=1; }'
    saw: {decision: deny}
  - bash: if true; then export CI=1; fi
    saw: {decision: deny}
  - bash: export CI=1 | cat
    saw: {decision: deny}
  - bash: ls && (export CI=1)
    saw: {decision: deny}
  - bash: (export CI=1 && make)
    saw: {decision: deny}
  - bash: export CI=1 && make
    saw: {decision: deny}
  - bash: (make; export CI=1) && ls
    saw: {decision: ask}
  - bash: for f in a; do export CI=1; done
    saw: {decision: deny}

- name: quotes-behind-a-wrapper-in-a-pipe
  note: Between pipes a command keeps its quotes, unless an argument looks like syntax.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(make 'a *), Bash(echo 'a *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | xargs -0 make 'a {b}'
    saw: {decision: ask}
  - bash: ls | xargs -0 make 'a "b"'
    saw: {decision: deny}
  - bash: 'ls | xargs -0 make ''a {"b": 1}'''
    saw: {decision: ask}
  - bash: 'ls | xargs -0 make ''a b: 1'''
    saw: {decision: deny}
  - bash: ls | xargs -0 make 'a *'
    saw: {decision: deny}
  - bash: ls | xargs -0 make 'a $b'
    saw: {decision: deny}
  - bash: 'ls | xargs -0 make ''a #b'''
    saw: {decision: ask}
  - bash: ls | xargs -0 make 'a [b]'
    saw: {decision: deny}
  - bash: ls | xargs -0 make 'a b'
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 make 'a {b}' > o
    saw: {decision: ask}
  - bash: ls | xargs -0 -n 1 make 'a "b"' > o
    saw: {decision: deny}
  - bash: 'ls | xargs -0 -n 1 make ''a {"b": 1}'' > o'
    saw: {decision: ask}
  - bash: 'ls | xargs -0 -n 1 make ''a b: 1'' > o'
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 make 'a *' > o
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 make 'a $b' > o
    saw: {decision: deny}
  - bash: 'ls | xargs -0 -n 1 make ''a #b'' > o'
    saw: {decision: ask}
  - bash: ls | xargs -0 -n 1 make 'a [b]' > o
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 make 'a b' > o
    saw: {decision: deny}
  - bash: find a -print0 | sudo make 'a {b}' > o
    saw: {decision: ask}
  - bash: find a -print0 | sudo make 'a "b"' > o
    saw: {decision: deny}
  - bash: 'find a -print0 | sudo make ''a {"b": 1}'' > o'
    saw: {decision: ask}
  - bash: 'find a -print0 | sudo make ''a b: 1'' > o'
    saw: {decision: deny}
  - bash: find a -print0 | sudo make 'a *' > o
    saw: {decision: deny}
  - bash: find a -print0 | sudo make 'a $b' > o
    saw: {decision: deny}
  - bash: 'find a -print0 | sudo make ''a #b'' > o'
    saw: {decision: ask}
  - bash: find a -print0 | sudo make 'a [b]' > o
    saw: {decision: deny}
  - bash: find a -print0 | sudo make 'a b' > o
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 echo 'a {b}' > o
    saw: {decision: ask}
  - bash: ls | xargs -0 -n 1 echo 'a "b"' > o
    saw: {decision: deny}
  - bash: 'ls | xargs -0 -n 1 echo ''a {"b": 1}'' > o'
    saw: {decision: ask}
  - bash: 'ls | xargs -0 -n 1 echo ''a b: 1'' > o'
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 echo 'a *' > o
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 echo 'a $b' > o
    saw: {decision: deny}
  - bash: 'ls | xargs -0 -n 1 echo ''a #b'' > o'
    saw: {decision: ask}
  - bash: ls | xargs -0 -n 1 echo 'a [b]' > o
    saw: {decision: deny}
  - bash: ls | xargs -0 -n 1 echo 'a b' > o
    saw: {decision: deny}
