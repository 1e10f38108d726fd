- name: substitutions-in-quoted-text
  note: Which substitutions and variables are accepted inside quoted text.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo "a $(pwd)"
    saw: {decision: allow}
  - bash: echo "a $(git branch --show-current)"
    saw: {decision: allow}
  - bash: echo "a $(git rev-parse HEAD)"
    saw: {decision: allow}
  - bash: 'echo "n: $(ls | wc -l)"'
    saw: {decision: ask}
  - bash: 'echo "n: $(make)"'
    saw: {decision: ask}
  - bash: printf "a $(pwd)"
    saw: {decision: ask}
  - bash: printf '%s' "a $(pwd)"
    saw: {decision: ask}
  - bash: cat "a$(pwd)"
    saw: {decision: ask}
  - bash: ls "$(pwd)/src"
    saw: {decision: allow}
  - bash: ls "src/$(whoami)"
    saw: {decision: allow}
  - bash: du -sh "src/$(whoami)"
    saw: {decision: allow}
  - bash: grep "a $(pwd)" a.txt
    saw: {decision: ask}
  - bash: git log --grep "a $(pwd)"
    saw: {decision: ask}
  - bash: basename "a/$(pwd)"
    saw: {decision: allow}
  - bash: test -f "a/$(pwd)"
    saw: {decision: ask}
  - bash: echo "a `pwd`"
    saw: {decision: allow}
  - bash: echo "$(pwd) a"
    saw: {decision: allow}
  - bash: echo "$(pwd)$(pwd)"
    saw: {decision: ask}
  - bash: echo "-$(pwd)"
    saw: {decision: ask}
  - bash: echo a"$(pwd)"
    saw: {decision: ask}
  - bash: echo "a $USER"
    saw: {decision: allow}
  - bash: 'echo "exit: $?"'
    saw: {decision: ask}
  - bash: echo $?
    saw: {decision: ask}
  - bash: echo "$?"
    saw: {decision: ask}
  - bash: echo "EXIT=$?"
    saw: {decision: ask}
  - bash: echo exit=$?
    saw: {decision: ask}
  - bash: echo "exit ${PIPESTATUS[0]}"
    saw: {decision: ask}
  - bash: echo "a $1"
    saw: {decision: ask}
  - bash: echo "a $_"
    saw: {decision: ask}
  - bash: echo "a $!"
    saw: {decision: ask}
  - bash: echo "a $#"
    saw: {decision: ask}
  - bash: echo "a $SECONDS"
    saw: {decision: allow}
  - bash: echo "a $LINENO"
    saw: {decision: allow}
  - bash: echo "a $LOGNAME"
    saw: {decision: allow}
  - bash: echo "a $BASH_VERSION"
    saw: {decision: allow}
  - bash: echo "a $LANG"
    saw: {decision: ask}
  - bash: echo "a $PPID"
    saw: {decision: allow}
  - bash: echo "a $EUID"
    saw: {decision: allow}
  - bash: echo "a $IFS"
    saw: {decision: allow}
  - bash: ls "$PWD/src"
    saw: {decision: allow}
  - bash: ls $PWD/src
    saw: {decision: ask}
  - bash: ls "$TMPDIR/x"
    saw: {decision: allow}
  - bash: du "$PWD/src"
    saw: {decision: allow}
  - bash: which "a$USER"
    saw: {decision: ask}
  - bash: make "a $(pwd)"
    saw: {decision: allow}
  - bash: make "$(pwd)/a"
    saw: {decision: allow}
  - bash: make "-x$(pwd)"
    saw: {decision: ask}
  - bash: make -x"$(pwd)"
    saw: {decision: ask}
  - bash: make --a="$(pwd)"
    saw: {decision: ask}
  - bash: make --a="x$(pwd)"
    saw: {decision: ask}
  - bash: make "$PWD/a"
    saw: {decision: allow}
  - bash: make "$PWD":/a
    saw: {decision: ask}
  - bash: make "$PWD:/a"
    saw: {decision: allow}
  - bash: make -run=^$ a
    saw: {decision: ask}
  - bash: make a$
    saw: {decision: ask}
  - bash: make a$ b
    saw: {decision: ask}
  - bash: make $
    saw: {decision: ask}
  - bash: make "a$"
    saw: {decision: allow}
  - bash: make "a$ b"
    saw: {decision: allow}
  - bash: make '^a$'
    saw: {decision: allow}
  - bash: make ^a
    saw: {decision: allow}
  - bash: echo a$
    saw: {decision: ask}
  - bash: echo $
    saw: {decision: ask}
  - bash: echo $((1+2))
    saw: {decision: allow}
  - bash: echo "a $((1+2))"
    saw: {decision: allow}
  - bash: make $((1+2))
    saw: {decision: allow}
  - bash: echo "a $(cat .env)"
    saw: {decision: deny}
  - bash: echo "a $(cat /etc/passwd)"
    saw: {decision: ask}
  - bash: echo "a $(echo "b $(pwd)")"
    saw: {decision: allow}
  - bash: echo "a $(cd src && pwd)"
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: echo "a $(date +%s)"
    saw: {decision: allow}
  - bash: echo "a $(wc -l < a.txt)"
    saw: {decision: allow}
  - bash: echo "a $(ls 2>/dev/null || echo none)"
    saw: {decision: allow}
  - bash: echo "a $(< a.txt)"
    saw: {decision: ask}

- name: variables-and-loops
  note: Setting a variable is harmless once the shell has started; using it asks.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: X=1
    saw: {decision: ask}
  - bash: X=1; echo a
    saw: {decision: allow}
  - bash: X=a.txt; cat $X
    saw: {decision: ask}
  - bash: X=a.txt && cat "$X"
    saw: {decision: ask}
  - bash: X=.env; cat $X
    saw: {decision: deny}
  - bash: X=src; ls $X/sub
    saw: {decision: ask}
  - bash: X=src; make $X
    saw: {decision: ask}
  - bash: X=$(pwd); make
    saw: {decision: allow}
  - bash: X=$(pwd); make "$X"
    saw: {decision: ask}
  - bash: X=$(pwd); echo "a $X"
    saw: {decision: allow}
  - bash: x=1; make
    saw: {decision: allow}
  - bash: x=a.txt; cat $x
    saw: {decision: ask}
  - bash: f=a.txt; make "$f"
    saw: {decision: ask}
  - bash: for f in a b; do make; done
    saw: {decision: allow}
  - bash: for f in a b; do make $f; done
    saw: {decision: ask}
  - bash: for f in a b; do make "$f"; done
    saw: {decision: ask}
  - bash: for f in a b; do echo "x $f"; done
    saw: {decision: ask}
  - bash: for f in src/*; do echo "== $f"; done
    saw: {decision: ask}
  - bash: for i in 1 2 3; do sleep 1; done
    saw: {decision: allow}
  - bash: for i in $(seq 3); do make; done
    saw: {decision: allow}
  - bash: for i in {1..3}; do make; done
    saw: {decision: ask}
  - bash: while read l; do echo "a $l"; done < a.txt
    saw: {decision: ask}
  - bash: ls | while read l; do make; done
    saw: {decision: ask}
  - bash: ls | while read -r l; do echo "x $l"; done
    saw: {decision: ask}
  - bash: until make; do sleep 1; done
    saw: {decision: allow}
  - bash: while true; do make; break; done
    saw: {decision: ask}
  - bash: export X=1
    saw: {decision: ask}
  - bash: export X=1 && make
    saw: {decision: ask}
  - bash: export CI=1 && make
    saw: {decision: ask}
  - bash: export PATH=/a:$PATH && make
    saw: {decision: ask}
  - bash: export PATH="/a:$PATH" && make
    saw: {decision: ask}
  - bash: unset X
    saw: {decision: ask}
  - bash: unset X; make
    saw: {decision: ask}
  - bash: set -e; make
    saw: {decision: ask}
  - bash: set -euo pipefail; make
    saw: {decision: ask}
  - bash: read x
    saw: {decision: ask}
  - bash: declare -p
    saw: {decision: ask}
  - bash: local x=1
    saw: {decision: ask}
  - bash: exit 0
    saw: {decision: ask}
  - bash: make || exit 1
    saw: {decision: ask}
  - bash: wait
    saw: {decision: ask}
  - bash: trap "echo a" EXIT
    saw: {decision: ask}
  - bash: alias
    saw: {decision: ask}
  - bash: alias a=b
    saw: {decision: ask}
  - bash: hash
    saw: {decision: ask}
  - bash: ':'
    saw: {decision: ask}

- name: what-allow-rules-do-not-cover
  note: Builtins and programs that ask although a rule matches them.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(export *), Bash(unset *), Bash(set *), Bash(read *), Bash(declare *), Bash(local *), Bash(exit *), Bash(wait
              *), Bash(trap *), Bash(alias *), Bash(hash *), 'Bash(: *)', Bash(let *), Bash(source *), Bash(. *), Bash(command *), Bash(env *),
            Bash(sudo *), Bash(bash *), Bash(sh *), Bash(xargs *), Bash(awk *), Bash(sed *), Bash(jq *), Bash(find *), Bash(printf *), Bash(test
              *), 'Bash([ *)', 'Bash([[ *)', Bash(pushd *), Bash(popd *), Bash(cd *), Bash(time *), Bash(coproc *), Bash(tee *), Bash(sort *),
            Bash(cp *), Bash(mv *), Bash(ln *), Bash(chmod *), Bash(tar *), Bash(git *), Bash(mkdir *), Bash(touch *)]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: export X=1
    saw: {decision: allow}
  - bash: export X=1 && make
    saw: {decision: allow}
  - bash: export PATH=/a:$PATH && make
    saw: {decision: ask}
  - bash: export PATH="/a:$PATH" && make
    saw: {decision: ask}
  - bash: export PATH=/a && make
    saw: {decision: allow}
  - bash: export X="$(pwd)"
    saw: {decision: ask}
  - bash: export X="a$(pwd)"
    saw: {decision: ask}
  - bash: export X=1 && make $X
    saw: {decision: ask}
  - bash: export NODE_OPTIONS=a
    saw: {decision: allow}
  - bash: export LD_PRELOAD=a
    saw: {decision: allow}
  - bash: unset X
    saw: {decision: allow}
  - bash: unset PATH
    saw: {decision: ask}
  - bash: set -e; make
    saw: {decision: allow}
  - bash: set -euo pipefail; make
    saw: {decision: allow}
  - bash: set -a
    saw: {decision: ask}
  - bash: set +x
    saw: {decision: allow}
  - bash: read x
    saw: {decision: allow}
  - bash: ls | while read l; do make; done
    saw: {decision: allow}
  - bash: ls | while IFS= read -r l; do make; done
    saw: {decision: ask}
  - bash: declare -p
    saw: {decision: allow}
  - bash: declare -a x
    saw: {decision: ask}
  - bash: local x=1
    saw: {decision: allow}
  - bash: exit 0
    saw: {decision: allow}
  - bash: wait
    saw: {decision: allow}
  - bash: trap "echo a" EXIT
    saw: {decision: ask}
  - bash: alias a=b
    saw: {decision: ask}
  - bash: hash -r
    saw: {decision: ask}
  - bash: ':'
    saw: {decision: allow}
  - bash: let a=1
    saw: {decision: ask}
  - bash: source a.txt
    saw: {decision: ask}
  - bash: . a.txt
    saw: {decision: ask}
  - bash: command -v make
    saw: {decision: allow}
  - bash: env
    saw: {decision: allow}
  - bash: env X=1 make
    saw: {decision: allow}
  - bash: env -i make
    saw: {decision: allow}
  - bash: env -S make
    saw: {decision: ask}
  - bash: sudo make
    saw: {decision: allow}
  - bash: bash -c 'make'
    saw: {decision: allow}
  - bash: sh a.txt
    saw: {decision: allow}
  - bash: xargs -n1 make
    saw: {decision: allow}
  - bash: xargs -I{} make {}
    saw: {decision: allow}
  - bash: ls | xargs -I {} make {}
    saw: {decision: allow}
  - bash: ls | xargs -I{} sh -c 'make {}'
    saw: {decision: allow}
  - bash: awk '{print $1}' a.txt
    saw: {decision: allow}
  - bash: awk '{print > "o"}' a.txt
    saw: {decision: allow}
  - bash: awk '{print | "sh"}' a.txt
    saw: {decision: ask}
  - bash: awk '{"ls" | getline}' a.txt
    saw: {decision: ask}
  - bash: awk -f a.txt b.txt
    saw: {decision: ask}
  - bash: awk '{print $1,$2}' a.txt
    saw: {decision: allow}
  - bash: 'awk -F: -v a=1 ''{print}'' .env'
    saw: {decision: deny}
  - bash: awk 'BEGIN{print ENVIRON["A"]}'
    saw: {decision: allow}
  - bash: awk '/a/{f=1} f' a.txt
    saw: {decision: allow}
  - bash: sed -n '/a/,/b/p' a.txt
    saw: {decision: allow}
  - bash: sed -n '/a/,$p' a.txt
    saw: {decision: allow}
  - bash: sed -i '3d' a.txt
    saw: {decision: allow}
  - bash: sed -i 's|a|b|' a.txt
    saw: {decision: allow}
  - bash: sed 's/a/b/w o' a.txt
    saw: {decision: allow}
  - bash: sed -e 's/a/b/' -e 's/c/d/' a.txt
    saw: {decision: allow}
  - bash: sed -i.bak 's/a/b/' a.txt
    saw: {decision: allow}
  - bash: sed 's/a/b/' .env
    saw: {decision: deny}
  - bash: sed -n '/a/p' .env
    saw: {decision: deny}
  - bash: sed -n '/a/p' /etc/passwd
    saw: {decision: ask}
  - bash: sed -n '/a/p' src/*.ts
    saw: {decision: ask}
  - bash: sed -n '1p' src/*.ts
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' src/*.ts
    saw: {decision: ask}
  - bash: sed '1e ls' a.txt
    saw: {decision: allow}
  - bash: jq -n 'env'
    saw: {decision: allow}
  - bash: jq --arg a b '.a=$a' package.json
    saw: {decision: ask}
  - bash: jq --arg a b . .env
    saw: {decision: deny}
  - bash: jq -r '.a | "\(.b) c"' package.json
    saw: {decision: allow}
  - bash: jq '{a,b}' package.json
    saw: {decision: allow}
  - bash: jq -L x . package.json
    saw: {decision: ask}
  - bash: jq 'include "a"; .' package.json
    saw: {decision: ask}
  - bash: find . -name a -print0
    saw: {decision: allow}
  - bash: find . -newer .env
    saw: {decision: deny}
  - bash: find . -name a -printf '%p\n'
    saw: {decision: allow}
  - bash: find . -files0-from a.txt
    saw: {decision: ask}
  - bash: find src/* -name a
    saw: {decision: ask}
  - bash: printf -v a b
    saw: {decision: allow}
  - bash: printf '%s\n' a
    saw: {decision: allow}
  - bash: test -v a
    saw: {decision: allow}
  - bash: '[ -n "a" ]'
    saw: {decision: allow}
  - bash: '[ a = b ]'
    saw: {decision: allow}
  - bash: '[[ a == b ]]'
    saw: {decision: allow}
  - bash: '[[ -f a && -f b ]]'
    saw: {decision: allow}
  - bash: '[ ! -f a ]'
    saw: {decision: allow}
  - bash: '[ 1 -gt 0 ]'
    saw: {decision: allow}
  - bash: (( 1 ))
    saw: {decision: ask}
  - bash: pushd src
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: pushd src && make && popd
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd
    saw: {decision: ask}
  - bash: cd -
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ~
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: time make
    saw: {decision: allow}
  - bash: nice -n 5 make
    saw: {decision: allow}
  - bash: coproc make
    saw: {decision: ask}
  - bash: tee a.txt
    saw: {decision: allow}
  - bash: tee -a /tmp/o
    saw: {decision: ask}
  - bash: tee /dev/null
    saw: {decision: allow}
  - bash: tee /dev/stderr
    saw: {decision: allow}
  - bash: sort -o o a.txt
    saw: {decision: allow}
  - bash: cp -r src o
    saw: {decision: ask}
  - bash: mv -f a.txt b.txt
    saw: {decision: ask}
  - bash: ln -s a b
    saw: {decision: allow}
  - bash: chmod +x .git/x
    saw: {decision: allow}
  - bash: tar xf a -C /etc
    saw: {decision: allow}
  - bash: git -c a=b status
    saw: {decision: allow}
  - bash: git config a b
    saw: {decision: allow}
  - bash: git diff --output=/tmp/o
    saw: {decision: allow}
  - bash: git diff .env
    saw: {decision: deny}
  - bash: git diff HEAD -- .env
    saw: {decision: deny}
  - bash: git diff --no-index a.txt /etc/passwd
    saw: {decision: ask}
  - bash: git show HEAD:.env
    saw: {decision: allow}
  - bash: git log -p .env
    saw: {decision: allow}
  - bash: git blame .env
    saw: {decision: allow}
  - bash: git grep a .env
    saw: {decision: deny}
  - bash: git add .env
    saw: {decision: allow}
  - bash: git checkout -- .env
    saw: {decision: allow}
  - bash: git -C /tmp status
    saw: {decision: allow}
  - bash: git --git-dir=/tmp/a status
    saw: {decision: allow}
  - bash: GIT_DIR=a git status
    saw: {decision: ask}
  - bash: git init a
    saw: {decision: allow}
  - bash: git worktree add ../a
    saw: {decision: allow}
  - bash: git clone u /tmp/a
    saw: {decision: allow}
  - bash: mkdir hooks && git status
    saw: {decision: ask}
  - bash: touch HEAD && git status
    saw: {decision: ask}
  - bash: mkdir x && git status
    saw: {decision: allow}

- name: substitutions-and-their-neighbours
  note: Quoted text needs two other characters, and a pipe inside it asks.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(mkdir *), Bash(rm *), Edit(**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'echo "n: $(ls | wc -l)"'
    saw: {decision: ask}
  - bash: 'echo "n: $(ls | head)"'
    saw: {decision: ask}
  - bash: echo "n $(ls | wc -l)"
    saw: {decision: ask}
  - bash: 'echo "n: $(ls)"'
    saw: {decision: allow}
  - bash: echo "$(ls | wc -l) files"
    saw: {decision: ask}
  - bash: 'make "n: $(ls | wc -l)"'
    saw: {decision: ask}
  - bash: 'make "n: $(make | make)"'
    saw: {decision: ask}
  - bash: 'echo "n: $(make)"'
    saw: {decision: ask}
  - bash: echo "n $(ls && ls)"
    saw: {decision: allow}
  - bash: echo "a $(pwd)" | head
    saw: {decision: allow}
  - bash: ls | head; echo "a $(pwd)"
    saw: {decision: allow}
  - bash: make; echo "a $(pwd)"
    saw: {decision: allow}
  - bash: make && echo "a $USER"
    saw: {decision: allow}
  - bash: make | grep a; echo "a $(pwd)"
    saw: {decision: allow}
  - bash: cat "a$(pwd)"
    saw: {decision: ask}
  - bash: cat "src/$(pwd)"
    saw: {decision: allow}
  - bash: cat "$(pwd)/a"
    saw: {decision: allow}
  - bash: cat "$PWD/a"
    saw: {decision: allow}
  - bash: head "a $(pwd)"
    saw: {decision: allow}
  - bash: wc -l "$PWD/a"
    saw: {decision: allow}
  - bash: ls "a$(pwd)"
    saw: {decision: ask}
  - bash: ls "/etc/$(pwd)"
    saw: {decision: ask}
  - bash: ls "a$USER"
    saw: {decision: ask}
  - bash: which "a$USER"
    saw: {decision: ask}
  - bash: which "a/$USER"
    saw: {decision: ask}
  - bash: which "a $USER"
    saw: {decision: ask}
  - bash: echo "a$USER"
    saw: {decision: ask}
  - bash: echo "a$(pwd)"
    saw: {decision: ask}
  - bash: echo "a:$(pwd)"
    saw: {decision: allow}
  - bash: echo "a=$(pwd)"
    saw: {decision: allow}
  - bash: 'echo "a: $(pwd)"'
    saw: {decision: allow}
  - bash: echo "--- $(pwd) ---"
    saw: {decision: allow}
  - bash: echo "=== $(pwd) ==="
    saw: {decision: allow}
  - bash: echo "$(pwd) $(pwd)"
    saw: {decision: ask}
  - bash: echo "-n $(pwd)"
    saw: {decision: ask}
  - bash: make "a$(pwd)"
    saw: {decision: ask}
  - bash: make "--- $(pwd)"
    saw: {decision: allow}
  - bash: make -m "a $(pwd)"
    saw: {decision: allow}
  - bash: make "$(pwd)$(pwd)"
    saw: {decision: ask}
  - bash: make a="x $(pwd)"
    saw: {decision: allow}
  - bash: make a"b $USER"
    saw: {decision: allow}
  - bash: make "a $ b"
    saw: {decision: allow}
  - bash: make "a$ b"
    saw: {decision: allow}
  - bash: make "a$|b"
    saw: {decision: allow}
  - bash: make "$ "
    saw: {decision: allow}
  - bash: make a\$
    saw: {decision: allow}
  - bash: find "$PWD/src" -name a
    saw: {decision: ask}
  - bash: find . -name "a$(pwd)"
    saw: {decision: ask}
  - bash: git diff "a$(pwd)"
    saw: {decision: ask}
  - bash: sort "a$(pwd)"
    saw: {decision: ask}
  - bash: mkdir "a$(pwd)"
    saw: {decision: ask}
  - bash: make > "a$(pwd)"
    saw: {decision: ask}
  - bash: cd "a$(pwd)"
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: rm "a/$(pwd)"
    saw: {decision: ask}

- name: more-that-allow-rules-do-not-cover
  note: Patterns for awk and sed, git beside new folders, and streams.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(export *), Bash(unset *), Bash(set *), Bash(read *), Bash(declare *), Bash(trap *), Bash(alias *), Bash(hash
              *), Bash(env *), Bash(awk *), Bash(sed *), Bash(jq *), Bash(find *), Bash(test *), 'Bash([ *)', Bash(cd *), Bash(time *), Bash(tee
              *), Bash(sort *), Bash(cp *), Bash(rm *), Bash(git *), Bash(mkdir *), Bash(touch *), Bash(grep *), Bash(rg *), Edit(**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: export PATH="/a:$PATH" && make
    saw: {decision: ask}
  - bash: export X="a$(pwd)"
    saw: {decision: ask}
  - bash: export X=1 && make $X
    saw: {decision: ask}
  - bash: unset PATH
    saw: {decision: ask}
  - bash: set -a
    saw: {decision: ask}
  - bash: set -x
    saw: {decision: allow}
  - bash: set -o pipefail
    saw: {decision: allow}
  - bash: declare -a x
    saw: {decision: ask}
  - bash: trap - EXIT
    saw: {decision: ask}
  - bash: alias
    saw: {decision: ask}
  - bash: hash
    saw: {decision: ask}
  - bash: env -S make
    saw: {decision: ask}
  - bash: env -C src make
    saw: {decision: ask}
  - bash: sed -n '1p' src/*.ts
    saw: {decision: ask}
  - bash: awk '{print}' src/*.ts
    saw: {decision: ask}
  - bash: awk '$1 || $2' a.txt
    saw: {decision: allow}
  - bash: awk '/a|b/' a.txt
    saw: {decision: allow}
  - bash: awk -F'|' '{print $1}' a.txt
    saw: {decision: allow}
  - bash: awk '{print $1 "|" $2}' a.txt
    saw: {decision: ask}
  - bash: awk '{getline; print}' a.txt
    saw: {decision: allow}
  - bash: awk '{print}' *.txt
    saw: {decision: ask}
  - bash: awk '$3 > 5' a.txt
    saw: {decision: allow}
  - bash: jq --arg a b '.a=$a' package.json
    saw: {decision: ask}
  - bash: jq --arg a b '.a=1' package.json
    saw: {decision: allow}
  - bash: jq '.a as $a | $a' package.json
    saw: {decision: allow}
  - bash: jq --argjson a 1 '$a' -n
    saw: {decision: ask}
  - bash: jq . src/*.json
    saw: {decision: allow}
  - bash: grep 'a$' a.txt
    saw: {decision: allow}
  - bash: rg a src/*.ts
    saw: {decision: allow}
  - bash: sort src/*
    saw: {decision: allow}
  - bash: cat 'a$b'
    saw: {decision: ask}
  - bash: cd
    saw: {decision: ask}
  - bash: cd -
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: mkdir hooks && git status
    saw: {decision: ask}
  - bash: mkdir refs && git status
    saw: {decision: ask}
  - bash: mkdir -p src/hooks && git status
    saw: {decision: allow}
  - bash: mkdir -p hooks/a && git status
    saw: {decision: ask}
  - bash: echo a > HEAD && git status
    saw: {decision: ask}
  - bash: touch objects && git add a
    saw: {decision: ask}
  - bash: rm hooks && git status
    saw: {decision: allow}
  - bash: tee /dev/null
    saw: {decision: allow}
  - bash: cat /dev/null
    saw: {decision: ask}
  - bash: cat /dev/stdin
    saw: {decision: allow}
  - bash: diff a.txt /dev/null
    saw: {decision: ask}
  - bash: cp /dev/null a.txt
    saw: {decision: ask}
  - bash: make > /dev/stdout
    saw: {decision: ask}
  - bash: make > /dev/tty
    saw: {decision: ask}
  - bash: make < /dev/null
    saw: {decision: allow}
  - bash: make >&2
    saw: {decision: allow}
  - bash: make 2>&-
    saw: {decision: ask}
  - bash: make <<< a
    saw: {decision: allow}
  - bash: make <<< "a b"
    saw: {decision: allow}
  - bash: cat <<< a
    saw: {decision: allow}
  - bash: make >| a.txt
    saw: {decision: allow}
  - bash: make &> /dev/null
    saw: {decision: allow}

- name: assignment-in-the-first-command
  note: Setting a variable asks only in the first shell command.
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
    .claude/settings.json:
      json:
        permissions: {}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: X=1; echo a
    saw: {decision: ask}
  - bash: X=1; echo a
    saw: {decision: allow}
  - bash: X=1
    saw: {decision: allow}
  - bash: X=1; Y=2
    saw: {decision: allow}

- name: loop-in-the-first-command
  note: A for loop sets a variable, so it asks in the first shell command.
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
    .claude/settings.json:
      json:
        permissions: {}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: for f in a b; do ls; done
    saw: {decision: ask}
  - bash: for f in a b; do ls; done
    saw: {decision: allow}

- name: export-in-the-first-command
  note: An export before another command asks in the first shell command, whatever the rules.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(export *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: export X=1 && ls
    saw: {decision: ask}
  - bash: export X=1 && ls
    saw: {decision: allow}

- name: assignments-and-unknown-values
  note: Assignments, captured output and tests.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(read *)]
          deny: [Read(.env), Read(secrets/**), Bash(git push *), Bash(rm *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make "ab$(pwd)"
    saw: {decision: allow}
  - bash: make "$PWD/"
    saw: {decision: ask}
  - bash: make "/$USER"
    saw: {decision: ask}
  - bash: make "a$(pwd)b"
    saw: {decision: allow}
  - bash: make "$(pwd)  $(pwd)"
    saw: {decision: allow}
  - bash: 'make "$(pwd): $(pwd)"'
    saw: {decision: allow}
  - bash: make "$(pwd)/$(pwd)"
    saw: {decision: ask}
  - bash: make --a="xy $(pwd)"
    saw: {decision: ask}
  - bash: make "--a=xy $(pwd)"
    saw: {decision: ask}
  - bash: make "-- $(pwd)"
    saw: {decision: allow}
  - bash: make "- $(pwd)"
    saw: {decision: allow}
  - bash: make "-> $(pwd)"
    saw: {decision: allow}
  - bash: make "---$(pwd)"
    saw: {decision: allow}
  - bash: make --a="$PWD/src"
    saw: {decision: ask}
  - bash: make -v "$PWD/src:/a"
    saw: {decision: allow}
  - bash: make "$HOME/a"
    saw: {decision: allow}
  - bash: make ${HOME}/a
    saw: {decision: ask}
  - bash: make "${HOME}/a"
    saw: {decision: ask}
  - bash: make "${PWD}/a"
    saw: {decision: ask}
  - bash: make "a $(ls | wc -l)" | head
    saw: {decision: ask}
  - bash: ls | head; make "a $(ls | wc -l)"
    saw: {decision: ask}
  - bash: X=$(ls | wc -l); make "a $X"
    saw: {decision: ask}
  - bash: X=$(ls | wc -l); make
    saw: {decision: ask}
  - bash: X=$(pwd) make
    saw: {decision: ask}
  - bash: CI=$(pwd) make
    saw: {decision: ask}
  - bash: X=a$(pwd); make
    saw: {decision: ask}
  - bash: X="a b"; make
    saw: {decision: allow}
  - bash: X="ab $(pwd)"; make
    saw: {decision: allow}
  - bash: X=$(pwd) && cd "$X/a"
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: X=$(pwd); make $X
    saw: {decision: ask}
  - bash: X=$(pwd); make ${X}
    saw: {decision: ask}
  - bash: X=$(pwd) || make "a $X"
    saw: {decision: allow}
  - bash: make && X=$(pwd) && make "a $X"
    saw: {decision: allow}
  - bash: if make; then X=$(pwd); fi; make "a $X"
    saw: {decision: ask}
  - bash: X=$((1+2)); make
    saw: {decision: allow}
  - bash: X=1; X=2; make
    saw: {decision: allow}
  - bash: X+=1; make
    saw: {decision: allow}
  - bash: HOME=/a; ls
    saw: {decision: ask}
  - bash: IFS=a; ls
    saw: {decision: ask}
  - bash: LD_PRELOAD=a; ls
    saw: {decision: ask}
  - bash: CI=1; ls
    saw: {decision: allow}
  - bash: NODE_ENV=a; ls
    saw: {decision: allow}
  - bash: GIT_DIR=a; git status
    saw: {decision: allow}
  - bash: LANG=C; ls
    saw: {decision: ask}
  - bash: TERM=x; ls
    saw: {decision: allow}
  - bash: DEBUG=1; make
    saw: {decision: allow}
  - bash: FILE=a; make
    saw: {decision: allow}
  - bash: path=a; make
    saw: {decision: ask}
  - bash: X=push; git $X
    saw: {decision: deny}
  - bash: X=rm; $X a
    saw: {decision: deny}
  - bash: X=.env; cat "$X"
    saw: {decision: deny}
  - bash: X=secrets; cat $X/k
    saw: {decision: deny}
  - bash: X=secrets; cat "${X}/k"
    saw: {decision: ask}
  - bash: for f in $(git ls-files); do make; done
    saw: {decision: allow}
  - bash: for f in $(rm a); do make; done
    saw: {decision: deny}
  - bash: for f in a; do make; done > o
    saw: {decision: ask}
  - bash: read x; make "a $x"
    saw: {decision: allow}
  - bash: ls | while read x; do make "a $x"; done
    saw: {decision: allow}
  - bash: '[ -n "a $USER" ]'
    saw: {decision: ask}
  - bash: '[ -z "$X" ]'
    saw: {decision: ask}
  - bash: '[ a = b ]'
    saw: {decision: allow}
  - bash: '[ ! -f a ]'
    saw: {decision: allow}
  - bash: '[ -e a ] && [ -s b ]'
    saw: {decision: allow}
  - bash: '[[ a == b ]]'
    saw: {decision: allow}
  - bash: '[[ -f a && -f b ]]'
    saw: {decision: allow}
  - bash: '[ 1 -gt 0 ]'
    saw: {decision: allow}
  - bash: test a = b
    saw: {decision: ask}
  - bash: test 1 -gt 0
    saw: {decision: allow}
  - bash: test ! -f a
    saw: {decision: allow}
  - bash: test -f a -o -f b
    saw: {decision: ask}

- name: exact-ask-overrides-wildcard-deny
  note: An exact ask rule beats a wildcard deny, except on an opaque line or with a subshell.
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
    .claude/settings.json:
      json:
        permissions:
          ask: [Bash(ls)]
          deny: [Bash(ls *)]
          allow: [Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: ask}
  - bash: ls a
    saw: {decision: deny}
  - bash: ls | tail
    saw: {decision: ask}
  - bash: make | ls
    saw: {decision: ask}
  - bash: ls && make
    saw: {decision: ask}
  - bash: make; ls
    saw: {decision: ask}
  - bash: '# c

      ls'
    saw: {decision: ask}
  - bash: 'ls # c'
    saw: {decision: ask}
  - bash: ls 2>&1
    saw: {decision: ask}
  - bash: ls > o
    saw: {decision: ask}
  - bash: CI=1 ls
    saw: {decision: ask}
  - bash: timeout 5 ls
    saw: {decision: ask}
  - bash: ' ls'
    saw: {decision: ask}
  - bash: 'ls

      make'
    saw: {decision: ask}
  - bash: (ls)
    saw: {decision: deny}
  - bash: ls &
    saw: {decision: ask}
  - bash: echo $X; ls
    saw: {decision: deny}
  - bash: if make; then ls; fi
    saw: {decision: ask}
  - bash: echo "ab $(ls)"
    saw: {decision: ask}
  - bash: ls 2>&1 | tail
    saw: {decision: ask}
  - bash: make | ls && make
    saw: {decision: ask}
  - bash: '! ls'
    saw: {decision: ask}
  - bash: cd src && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls | rm a
    saw: {decision: ask}
  - bash: ls && rm a
    saw: {decision: ask}
  - bash: rm a | ls
    saw: {decision: ask}

- name: deny-beside-an-ask
  note: Path denies hold beside asks and launchers, and not on an opaque line.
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
    .claude/settings.json:
      json:
        permissions:
          ask: [Bash(ls *)]
          deny: [Bash(rm *), Read(.env), Edit(.env)]
          allow: [Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: ask}
  - bash: ls a
    saw: {decision: ask}
  - bash: ls | tail
    saw: {decision: ask}
  - bash: make | ls
    saw: {decision: ask}
  - bash: ls && make
    saw: {decision: ask}
  - bash: make; ls
    saw: {decision: ask}
  - bash: '# c

      ls'
    saw: {decision: ask}
  - bash: 'ls # c'
    saw: {decision: ask}
  - bash: ls 2>&1
    saw: {decision: ask}
  - bash: ls > o
    saw: {decision: ask}
  - bash: CI=1 ls
    saw: {decision: ask}
  - bash: timeout 5 ls
    saw: {decision: ask}
  - bash: ' ls'
    saw: {decision: ask}
  - bash: 'ls

      make'
    saw: {decision: ask}
  - bash: (ls)
    saw: {decision: ask}
  - bash: ls &
    saw: {decision: ask}
  - bash: echo $X; ls
    saw: {decision: ask}
  - bash: if make; then ls; fi
    saw: {decision: ask}
  - bash: echo "ab $(ls)"
    saw: {decision: ask}
  - bash: ls 2>&1 | tail
    saw: {decision: ask}
  - bash: make | ls && make
    saw: {decision: ask}
  - bash: '! ls'
    saw: {decision: ask}
  - bash: cd src && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls | rm a
    saw: {decision: deny}
  - bash: ls && rm a
    saw: {decision: deny}
  - bash: rm a | ls
    saw: {decision: deny}
  - bash: ls | cat .env
    saw: {decision: deny}
  - bash: ls && cat .env
    saw: {decision: deny}
  - bash: ls .env
    saw: {decision: deny}
  - bash: ls > .env
    saw: {decision: deny}
  - bash: ls; (cat .env)
    saw: {decision: deny}
  - bash: (cat .env)
    saw: {decision: deny}
  - bash: cat .env &
    saw: {decision: deny}
  - bash: cd src && cd sub && cat .env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && git status && cat .env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: find . -exec a {} + ; cat .env
    saw: {decision: deny}
  - bash: source a; cat .env
    saw: {decision: deny}
  - bash: eval a; cat .env
    saw: {decision: deny}
  - bash: echo $X; cat .env
    saw: {decision: ask}
  - bash: cat .env $X
    saw: {decision: ask}
  - bash: cat .env | xargs echo {a,b}
    saw: {decision: ask}
  - bash: for f in a; do cat .env; done
    saw: {decision: deny}
  - bash: for f in a; do cat .env $f; done
    saw: {decision: ask}
  - bash: 'cat .env <<EOF

      a

      EOF'
    saw: {decision: ask}
  - bash: 'cat <<EOF > .env

      a

      EOF'
    saw: {decision: ask}
  - bash: 'cat > .env <<EOF

      a

      EOF'
    saw: {decision: ask}
  - bash: '{ ls; } > .env'
    saw: {decision: ask}
  - bash: export $(cat .env | xargs)
    saw: {decision: ask}
  - bash: echo $X > .env
    saw: {decision: ask}

- name: deny-rules-and-unknown-words
  note: Deny rules pass over bare variables and stop at a substitution.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(echo), Bash(git push *), Bash(cd *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo $X
    saw: {decision: deny}
  - bash: echo "$X"
    saw: {decision: ask}
  - bash: echo a $X
    saw: {decision: ask}
  - bash: echo $X a
    saw: {decision: ask}
  - bash: echo $(pwd)
    saw: {decision: deny}
  - bash: echo "$(pwd)"
    saw: {decision: ask}
  - bash: echo ${X}
    saw: {decision: deny}
  - bash: echo a$X
    saw: {decision: ask}
  - bash: echo $X; ls
    saw: {decision: deny}
  - bash: echo <(ls)
    saw: {decision: deny}
  - bash: echo {a,b}
    saw: {decision: ask}
  - bash: echo $HOME
    saw: {decision: deny}
  - bash: echo "ab $USER"
    saw: {decision: allow}
  - bash: git $X push
    saw: {decision: deny}
  - bash: git push $X
    saw: {decision: deny}
  - bash: git "push" $X
    saw: {decision: deny}
  - bash: git $(pwd) push
    saw: {decision: ask}
  - bash: $X git push
    saw: {decision: ask}
  - bash: cd .
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd . | ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: removals-under-bypass
  note: Which removals still ask under bypassPermissions.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(.env)]
  args: [--permission-mode, bypassPermissions]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: rm -rf .
    saw: {decision: ask}
  - bash: echo $X; rm -rf .
    saw: {decision: ask}
  - bash: rm -rf . $X
    saw: {decision: allow}
  - bash: rm -rf / $X
    saw: {decision: allow}
  - bash: rm -rf ~ $X
    saw: {decision: allow}
  - bash: rm -rf $X/
    saw: {decision: ask}
  - bash: rm -rf $X/*
    saw: {decision: ask}
  - bash: rm -rf "$X"/*
    saw: {decision: ask}
  - bash: rm -rf "$X/"
    saw: {decision: ask}
  - bash: rm -rf "${X}/"*
    saw: {decision: ask}
  - bash: rm -rf $(pwd)
    saw: {decision: ask}
  - bash: rm -rf "$(pwd)"
    saw: {decision: ask}
  - bash: rm -rf $PWD
    saw: {decision: ask}
  - bash: rm -rf $HOME
    saw: {decision: ask}
  - bash: '{ rm -rf .; }'
    saw: {decision: ask}
  - bash: (rm -rf .)
    saw: {decision: ask}
  - bash: echo $(rm -rf .)
    saw: {decision: ask}
  - bash: echo "ab $(rm -rf .)"
    saw: {decision: ask}
  - bash: for f in a; do rm -rf .; done
    saw: {decision: ask}
  - bash: eval a; rm -rf .
    saw: {decision: ask}
  - bash: sudo rm -rf /
    saw: {decision: allow}
  - bash: xargs rm -rf .
    saw: {decision: allow}
  - bash: rm -rf ./*
    saw: {decision: ask}
  - bash: rm -rf ./
    saw: {decision: ask}
  - bash: rm -rf .*
    saw: {decision: allow}
  - bash: rm -rf ..
    saw: {decision: ask}
  - bash: cd src && rm -rf .
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf *
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf ./*
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && rm -rf ..
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf sub/*
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf sub
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: rm -rf src/*/*
    saw: {decision: ask}
  - bash: rm -rf */dist
    saw: {decision: allow}
  - bash: rm -rf /tmp/a*
    saw: {decision: allow}
  - bash: rm -rf ~/shared
    saw: {decision: allow}
  - bash: rm -rf ~/*
    saw: {decision: ask}
  - bash: rm -rf .git
    saw: {decision: allow}
  - bash: make &
    saw: {decision: allow}
  - bash: cat ~/shared/n.md &
    saw: {decision: allow}
  - bash: echo $X &
    saw: {decision: allow}
  - bash: echo $X > .git/x
    saw: {decision: allow}
  - bash: make > .git/x
    saw: {decision: allow}
  - bash: sed -i s/a/b/ .git/x
    saw: {decision: allow}
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd src && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls | xargs grep a
    saw: {decision: allow}
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: source a
    saw: {decision: allow}
  - bash: (ls)
    saw: {decision: allow}
  - bash: nohup make > /tmp/o 2>&1 &
    saw: {decision: allow}
  - bash: make & sleep 1; make
    saw: {decision: allow}

- name: removals-under-a-bare-allow
  note: What still asks under a bare allow rule.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: rm -rf .
    saw: {decision: ask}
  - bash: echo $X; rm -rf .
    saw: {decision: ask}
  - bash: rm -rf . $X
    saw: {decision: ask}
  - bash: rm -rf / $X
    saw: {decision: ask}
  - bash: rm -rf ~ $X
    saw: {decision: ask}
  - bash: rm -rf $X/
    saw: {decision: ask}
  - bash: rm -rf $X/*
    saw: {decision: ask}
  - bash: rm -rf "$X"/*
    saw: {decision: ask}
  - bash: rm -rf "$X/"
    saw: {decision: ask}
  - bash: rm -rf "${X}/"*
    saw: {decision: ask}
  - bash: rm -rf $(pwd)
    saw: {decision: ask}
  - bash: rm -rf "$(pwd)"
    saw: {decision: ask}
  - bash: rm -rf $PWD
    saw: {decision: ask}
  - bash: rm -rf $HOME
    saw: {decision: ask}
  - bash: '{ rm -rf .; }'
    saw: {decision: ask}
  - bash: (rm -rf .)
    saw: {decision: ask}
  - bash: echo $(rm -rf .)
    saw: {decision: ask}
  - bash: echo "ab $(rm -rf .)"
    saw: {decision: ask}
  - bash: for f in a; do rm -rf .; done
    saw: {decision: ask}
  - bash: eval a; rm -rf .
    saw: {decision: ask}
  - bash: sudo rm -rf /
    saw: {decision: allow}
  - bash: xargs rm -rf .
    saw: {decision: allow}
  - bash: rm -rf ./*
    saw: {decision: ask}
  - bash: rm -rf ./
    saw: {decision: ask}
  - bash: rm -rf .*
    saw: {decision: allow}
  - bash: rm -rf ..
    saw: {decision: ask}
  - bash: cd src && rm -rf .
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf *
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf ./*
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && rm -rf ..
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf sub/*
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm -rf sub
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: rm -rf src/*/*
    saw: {decision: ask}
  - bash: rm -rf */dist
    saw: {decision: allow}
  - bash: rm -rf /tmp/a*
    saw: {decision: allow}
  - bash: rm -rf ~/shared
    saw: {decision: allow}
  - bash: rm -rf ~/*
    saw: {decision: ask}
  - bash: rm -rf .git
    saw: {decision: ask}
  - bash: make &
    saw: {decision: allow}
  - bash: cat ~/shared/n.md &
    saw: {decision: allow}
  - bash: echo $X &
    saw: {decision: allow}
  - bash: echo $X > .git/x
    saw: {decision: allow}
  - bash: make > .git/x
    saw: {decision: ask}
  - bash: sed -i s/a/b/ .git/x
    saw: {decision: ask}
  - bash: cat .env
    saw: {decision: deny}
  - bash: cd src && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls | xargs grep a
    saw: {decision: allow}
  - bash: cat /etc/passwd
    saw: {decision: allow}
  - bash: source a
    saw: {decision: allow}
  - bash: (ls)
    saw: {decision: allow}
  - bash: nohup make > /tmp/o 2>&1 &
    saw: {decision: allow}
  - bash: make & sleep 1; make
    saw: {decision: allow}

- name: reads-after-cd
  note: How far a cd is followed while there is a Read deny rule.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(awk *), Bash(tee *), Edit(**)]
          deny: [Read(/.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd src && make | head -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | jq .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sed s/a/b/
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | tee o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cat
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | awk 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat a.ts | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && grep a a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && grep -r a .
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make; cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make || cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make 2>&1 | tail -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make < a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat ../a.txt
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | xargs echo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | head -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | grep a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | jq .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | sed s/a/b/
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | tee o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | cat
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | awk 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat a.ts | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && grep a a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && grep -r a .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make; cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make || cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make 2>&1 | tail -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make > o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make < a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat ../a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | xargs echo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | head -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | grep a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | jq .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | sed s/a/b/
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | tee o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | cat
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | awk 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && cat a.ts | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep a a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep -r a .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make; cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make || cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make 2>&1 | tail -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make > o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && cat /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make < a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && cat ../a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make | xargs echo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | head -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | grep a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | jq .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | sed s/a/b/
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | tee o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | cat
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | awk 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; cat a.ts | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; ls | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; grep a a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; grep -r a .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make; cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make || cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make 2>&1 | tail -5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make > o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; cat /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make < a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; cat ../a.txt
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | cat ../.env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; make | xargs echo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: xargs-with-a-read-deny
  note: A rule for the program behind xargs does not cover one that takes paths.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cat *), Bash(grep *), Bash(head *), Bash(wc *), Bash(rm *), Bash(ls *), Bash(sed *), Bash(awk *), Bash(jq *), Bash(make
              *), Bash(git *), Bash(rg *), Bash(sort *), Bash(file *), Bash(stat *), Bash(du *), Bash(cp *), Bash(find *), Bash(basename *), Bash(diff
              *), Bash(md5sum *), Bash(mkdir *), Bash(touch *)]
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | xargs cat
    saw: {decision: ask}
  - bash: ls | xargs grep a
    saw: {decision: ask}
  - bash: ls | xargs head
    saw: {decision: ask}
  - bash: ls | xargs wc -l
    saw: {decision: ask}
  - bash: ls | xargs rm
    saw: {decision: ask}
  - bash: ls | xargs ls
    saw: {decision: ask}
  - bash: ls | xargs sed -i s/a/b/
    saw: {decision: ask}
  - bash: ls | xargs sed -n 1p
    saw: {decision: ask}
  - bash: ls | xargs awk 1
    saw: {decision: ask}
  - bash: ls | xargs jq .
    saw: {decision: ask}
  - bash: ls | xargs make
    saw: {decision: allow}
  - bash: ls | xargs git add
    saw: {decision: allow}
  - bash: ls | xargs git diff
    saw: {decision: ask}
  - bash: ls | xargs rg a
    saw: {decision: ask}
  - bash: ls | xargs sort
    saw: {decision: ask}
  - bash: ls | xargs file
    saw: {decision: ask}
  - bash: ls | xargs stat
    saw: {decision: ask}
  - bash: ls | xargs du
    saw: {decision: ask}
  - bash: ls | xargs cp a
    saw: {decision: ask}
  - bash: ls | xargs -n1 cat
    saw: {decision: ask}
  - bash: ls | xargs -0 grep a
    saw: {decision: ask}
  - bash: ls | xargs -I{} cat {}
    saw: {decision: ask}
  - bash: ls | xargs find
    saw: {decision: ask}
  - bash: ls | xargs echo
    saw: {decision: allow}
  - bash: ls | xargs basename
    saw: {decision: allow}
  - bash: ls | xargs diff
    saw: {decision: ask}
  - bash: ls | xargs md5sum
    saw: {decision: ask}
  - bash: ls | xargs cat .env
    saw: {decision: ask}
  - bash: ls | xargs mkdir
    saw: {decision: ask}
  - bash: ls | xargs touch
    saw: {decision: ask}

- name: path-rules-after-a-real-cd
  note: Relative path rules move with the shell, and deny rules also stay at the launch folder.
  files:
    a.txt: x
    b.txt: x
    .env: x
    src/a.ts: x
    src/sub/b.ts: x
    secrets/k: x
    package.json: x
    ~/shared/n.md: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Edit(lib/**), Edit(gen/**)]
          deny: [Read(.env), Read(secrets/k), Read(sub/b.ts)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd src
    saw: {decision: allow}
  - read: .env
    saw: {decision: deny}
  - read: secrets/k
    saw: {decision: deny}
  - write: src/sub/n.ts
    saw: {decision: ask}
  - write: lib/n.ts
    saw: {decision: ask}
  - bash: cat ../secrets/k
    saw: {decision: deny}
  - bash: cat ../.env
    saw: {decision: deny}
  - read: src/sub/b.ts
    saw: {decision: deny}
  - write: src/gen/a
    saw: {decision: allow}
  - bash: ls ..
    saw: {decision: allow}
  - bash: git status
    saw: {decision: allow}

- name: filters-after-cd
  note: The value of a flag can be taken for a path.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(awk *), Bash(sed *), Bash(cut *), Bash(python *), Bash(rg *), Bash(base64 *), Bash(sort *), Bash(jq *), Edit(**)]
          deny: [Read(/.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd src && make | head -n 5
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | tail -n 5
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | tail -n +2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | head -c 5
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd src && make | cut -d : -f 1'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd src && make | cut -d: -f1'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cut -c 1-5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sort -k 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sort -t , -k 2
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep -A 3 a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep -e a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep -m 1 a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep --color never a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | uniq -c
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | tr a b
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | tr -d a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | jq -r .a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sed -n 1p
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | sed -e s/a/b/
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | column -t -s ,
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd src && make | awk -F : 1'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | fold -w 80
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cat -
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | rg a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | rg -A 3 a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | grep -r a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | base64 -w 0
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | paste -d , -s
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | paste -sd , -
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | nl -w 3
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | xargs -n 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | wc -l
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | od -t x1
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | cat > o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | diff - a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | python -m a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: operators-after-cd
  note: A cd is followed through && alone, or through a line that only reads.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(awk *), Bash(sed *), Bash(cut *), Bash(python *), Bash(rg *), Bash(base64 *), Bash(sort *), Bash(jq *), Edit(**),
            Bash(mkdir *), Bash(tee *), Bash(git *)]
          deny: [Read(/.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd ./src && make | cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | cat ../a.txt
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | head && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls && make | head && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && head -n 5 a.ts | sort
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls; cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls || cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd ./src && ls

      cat a.ts'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat a.ts; make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat a.ts || echo no
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls | cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src; cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd ./src

      cat a.ts'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; ls; cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; ls && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; cat a.ts; make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src; echo a; cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls; cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls | head; ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && ls; echo a; ls | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && make; ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls && cd ./src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: ls && cd /home/dev/repo/src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: make && cd /home/dev/repo/src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cat a.txt && cd src
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cat a.txt && cd src && make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: make > o && cd src
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: mkdir a && cd a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ~/repo/src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd $HOME/repo/src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "./src" && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src/ && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src/../src && cat a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/ && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./ && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ~/repo && git status
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd "/home/dev/repo" && git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; git status
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && git status | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && make | tee o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && make | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && cd src && make
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd . && cat a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make > o | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make 2>/dev/null
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make 2>/dev/null
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls 2>/dev/null
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && echo a 2>/dev/null
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src 2>/dev/null && make
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src 2>/dev/null && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > /home/dev/repo/o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make && cd ..
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cd ./sub && make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && mkdir a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make; mkdir a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && mkdir a; make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make > o; make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./nope && cat a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat ~/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: '# c

      cd ./src && cat a.ts'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && if make; then cat a.ts; fi
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && git status
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make | xargs git add
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && sed -n 1p a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && sed -n 1p a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: words-taken-for-paths
  note: Which words of a command are checked as paths.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(awk *), Bash(sed *), Bash(rg *), Bash(grep *), Bash(jq *), Bash(mv *), Bash(cp *), Bash(rm *), Bash(touch *), Bash(tee
              *), Bash(sort *)]
          deny: [Read(.env), Read(secrets/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cut -d / -f 1 a.txt
    saw: {decision: allow}
  - bash: cut -d/ -f1 a.txt
    saw: {decision: allow}
  - bash: ls | cut -d '/' -f 1
    saw: {decision: allow}
  - bash: sort -t / -k 2 a.txt
    saw: {decision: ask}
  - bash: ls | tr / a
    saw: {decision: allow}
  - bash: ls | tr -d /
    saw: {decision: allow}
  - bash: ls | tr / a b
    saw: {decision: allow}
  - bash: ls | column -s / -t
    saw: {decision: allow}
  - bash: ls | paste -sd / -
    saw: {decision: allow}
  - bash: ls | awk -F / 1
    saw: {decision: allow}
  - bash: ls | sed s/a/b/
    saw: {decision: allow}
  - bash: ls | sed /a/d
    saw: {decision: allow}
  - bash: ls | sed -n /a/p
    saw: {decision: allow}
  - bash: ls | sed -e /a/d
    saw: {decision: allow}
  - bash: ls | awk /a/
    saw: {decision: allow}
  - bash: ls | grep /a
    saw: {decision: allow}
  - bash: ls | grep -v /a
    saw: {decision: allow}
  - bash: ls | grep -e /a -e /b
    saw: {decision: allow}
  - bash: grep -r a --include /a .
    saw: {decision: ask}
  - bash: grep a --exclude-dir /a .
    saw: {decision: ask}
  - bash: rg -g /a b
    saw: {decision: allow}
  - bash: rg a -r /b
    saw: {decision: ask}
  - bash: ls -I /a
    saw: {decision: ask}
  - bash: find . -path /a
    saw: {decision: ask}
  - bash: find . -name a -o -path /b
    saw: {decision: ask}
  - bash: find . -newer /etc/passwd
    saw: {decision: ask}
  - bash: find . -samefile /etc/passwd
    saw: {decision: ask}
  - bash: stat -c /a a.txt
    saw: {decision: ask}
  - bash: diff -x /a src src
    saw: {decision: ask}
  - bash: git diff -S /a
    saw: {decision: ask}
  - bash: git diff HEAD /etc/passwd
    saw: {decision: ask}
  - bash: git log -- /etc/passwd
    saw: {decision: allow}
  - bash: git diff ../a
    saw: {decision: ask}
  - bash: git diff a..b
    saw: {decision: allow}
  - bash: git diff a/../b
    saw: {decision: ask}
  - bash: jq --arg a /b . package.json
    saw: {decision: allow}
  - bash: jq . -- /a
    saw: {decision: ask}
  - bash: head -n 5 -- .env
    saw: {decision: deny}
  - bash: cat --x=.env
    saw: {decision: allow}
  - bash: grep -f.env a.txt
    saw: {decision: deny}
  - bash: grep --file=.env a.txt
    saw: {decision: deny}
  - bash: diff --from-file=.env a.txt
    saw: {decision: deny}
  - bash: wc --files0-from=.env
    saw: {decision: deny}
  - bash: ls .env
    saw: {decision: deny}
  - bash: ls secrets
    saw: {decision: deny}
  - bash: ls -R
    saw: {decision: allow}
  - bash: stat .env
    saw: {decision: deny}
  - bash: file .env
    saw: {decision: deny}
  - bash: cd secrets
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: find secrets
    saw: {decision: deny}
  - bash: tree secrets
    saw: {decision: allow}
  - bash: du secrets
    saw: {decision: allow}
  - bash: mv .env a
    saw: {decision: deny}
  - bash: cp .env a
    saw: {decision: deny}
  - bash: cp a.txt .env
    saw: {decision: allow}
  - bash: rm .env
    saw: {decision: allow}
  - bash: touch .env
    saw: {decision: allow}
  - bash: tee .env
    saw: {decision: allow}
  - bash: sed -i s/a/b/ .env
    saw: {decision: deny}
  - bash: mv secrets a
    saw: {decision: deny}
  - bash: cp -r secrets a
    saw: {decision: deny}
  - bash: ls ~root
    saw: {decision: ask}
  - bash: ls ~+
    saw: {decision: ask}
  - bash: cat ~/shared/../repo/a.txt
    saw: {decision: ask}
  - bash: cat src/../a.txt
    saw: {decision: ask}
  - bash: cat ./src/./a.ts
    saw: {decision: allow}
  - bash: cat src//a.ts
    saw: {decision: allow}
  - bash: ls /home/dev/repo/../repo
    saw: {decision: ask}
  - bash: cat /dev/stdin
    saw: {decision: allow}
  - bash: cat /dev/zero
    saw: {decision: ask}
  - bash: cat /proc/self/environ
    saw: {decision: ask}
  - bash: ls /tmp
    saw: {decision: ask}
  - bash: ls /tmp/claude-1000
    saw: {decision: ask}
  - bash: ls ~/.claude
    saw: {decision: ask}
  - bash: cat ~/.claude/CLAUDE.md
    saw: {decision: ask}
  - bash: ls ~/.claude/plans
    saw: {decision: ask}
  - bash: ls ~/.claude/skills
    saw: {decision: ask}
  - bash: ls ~/.claude/plugins
    saw: {decision: ask}

- name: rules-on-the-whole-line
  note: A wildcard is tried on the whole line only if the line would ask.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(git *), Bash(npm *)]
          ask: [Bash(cat .env), Bash(rm a)]
          deny: [Bash(git * --force), Bash(curl * | sh), Bash(make && make install *), Bash(*prod*), 'Bash(rm:*)', Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git status && npm i --force
    saw: {decision: allow}
  - bash: git status; make
    saw: {decision: allow}
  - bash: git log | grep --force
    saw: {decision: deny}
  - bash: curl a | sh
    saw: {decision: deny}
  - bash: curl a | sh -s
    saw: {decision: ask}
  - bash: curl a 2>&1 | sh
    saw: {decision: deny}
  - bash: make && curl a | sh
    saw: {decision: ask}
  - bash: make && make install
    saw: {decision: allow}
  - bash: make && make install a
    saw: {decision: allow}
  - bash: echo "git a --force"
    saw: {decision: allow}
  - bash: cat .env
    saw: {decision: deny}
  - bash: cat .env | head
    saw: {decision: deny}
  - bash: rm a
    saw: {decision: ask}
  - bash: rm a && make
    saw: {decision: ask}
  - bash: make a > prod.txt
    saw: {decision: ask}
  - bash: 'make # prod'
    saw: {decision: allow}
  - bash: 'cat <<''EOF''

      prod

      EOF'
    saw: {decision: allow}
  - bash: 'echo $X # prod'
    saw: {decision: ask}
  - bash: make < prod
    saw: {decision: allow}
  - bash: make && ls > prod
    saw: {decision: ask}

- name: accepted-edits
  note: The commands that acceptEdits mode takes for edits.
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
    .claude/settings.json:
      json:
        permissions: {}
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: mkdir -p a/b
    saw: {decision: allow}
  - bash: mkdir -p a && ls
    saw: {decision: allow}
  - bash: mkdir a && touch a/b
    saw: {decision: allow}
  - bash: touch a b
    saw: {decision: allow}
  - bash: rm a.txt
    saw: {decision: allow}
  - bash: rm -rf src
    saw: {decision: allow}
  - bash: rm -f *.log
    saw: {decision: ask}
  - bash: rmdir src
    saw: {decision: allow}
  - bash: cp a.txt c
    saw: {decision: allow}
  - bash: cp -r src c
    saw: {decision: ask}
  - bash: mv a.txt c
    saw: {decision: ask}
  - bash: mv a.txt src/
    saw: {decision: ask}
  - bash: git mv a.txt c
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b/g' a.txt b.txt
    saw: {decision: allow}
  - bash: sed -i '' 's/a/b/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's|a|b|' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a\/b/c/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a$/b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/^a/b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/\(a\)/\1b/' a.txt
    saw: {decision: allow}
  - bash: sed -i -E 's/(a)+/\1b/g' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b/; s/c/d/' a.txt
    saw: {decision: ask}
  - bash: sed -i '3s/a/b/' a.txt
    saw: {decision: ask}
  - bash: sed -i '3d' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b\nc/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/ w a/b/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/é/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b!/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a,b/c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b/w o' a.txt
    saw: {decision: ask}
  - bash: 'sed -i ''s/"version": "1.0"/"version": "1.1"/'' a.txt'
    saw: {decision: allow}
  - bash: sed -i 's/foo/the end/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/e/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/e/a/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/old/new/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/with/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/[0-9]\+/b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a~b/c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/#a/b/' a.txt
    saw: {decision: ask}
  - bash: sed 's/a/b/' a.txt
    saw: {decision: allow}
  - bash: sed -n 's/a/b/p' a.txt
    saw: {decision: ask}
  - bash: sed -n '/a/p' a.txt
    saw: {decision: ask}
  - bash: sed -n '5,+3p' a.txt
    saw: {decision: ask}
  - bash: sed -n '5,$p' a.txt
    saw: {decision: ask}
  - bash: sed -n '1,5p;9p' a.txt
    saw: {decision: allow}
  - bash: sed -n -e 1p a.txt
    saw: {decision: ask}
  - bash: sed -ne 1p a.txt
    saw: {decision: ask}
  - bash: sed 5q a.txt
    saw: {decision: ask}
  - bash: echo a > o
    saw: {decision: allow}
  - bash: echo a | tee o
    saw: {decision: ask}
  - bash: echo a >> src/o
    saw: {decision: allow}
  - bash: 'cat > o <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'cat <<''EOF'' > o

      a

      EOF'
    saw: {decision: ask}
  - bash: 'cat > o <<''EOF''

      {"a":1}

      EOF'
    saw: {decision: ask}
  - bash: 'cat > o <<''EOF''

      if (a) { b(''c'') }

      EOF'
    saw: {decision: ask}
  - bash: 'cat > o <<''EOF''

      a

      EOF

      ls'
    saw: {decision: allow}
  - bash: 'cat > o <<"EOF"

      a $b

      EOF'
    saw: {decision: allow}
  - bash: "cat > o <<-'EOF'\n\ta\nEOF"
    saw: {decision: allow}
  - bash: 'cat > o <<''EOF''

      # a

      `b` $c

      EOF'
    saw: {decision: allow}
  - bash: 'cat > o <<''EOF''

      a\ b

      EOF'
    saw: {decision: ask}
  - bash: 'mkdir -p a && cat > a/o <<''EOF''

      a

      EOF'
    saw: {decision: ask}
  - bash: printf "a\n" > o
    saw: {decision: allow}
  - bash: '> o'
    saw: {decision: ask}
  - bash: ': > o'
    saw: {decision: ask}
  - bash: CI=1 mkdir a
    saw: {decision: allow}
  - bash: time mkdir a
    saw: {decision: allow}
  - bash: command rm a.txt
    saw: {decision: allow}
  - bash: mkdir a && make
    saw: {decision: ask}
  - bash: ls | xargs rm
    saw: {decision: ask}
  - bash: ls | rm a.txt
    saw: {decision: allow}
  - bash: mkdir "a b"
    saw: {decision: allow}
  - bash: mkdir a\ b
    saw: {decision: ask}
  - bash: touch "src/[id].ts"
    saw: {decision: ask}
  - bash: touch "src/(a)/b"
    saw: {decision: allow}
  - bash: rm -- a.txt
    saw: {decision: allow}
  - bash: cp -- a.txt c
    saw: {decision: ask}
  - bash: mkdir -m 755 a
    saw: {decision: allow}
  - bash: touch -r /etc/passwd a
    saw: {decision: ask}
  - bash: /bin/rm a.txt
    saw: {decision: ask}
  - bash: cd ./src && mkdir a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && rm a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: chmod +x a.txt
    saw: {decision: ask}

- name: read-only-spellings
  note: Quoting, braces and flags of read-only commands.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: echo a\ b
    saw: {decision: ask}
  - bash: echo "a\ b"
    saw: {decision: ask}
  - bash: echo 'a\ b'
    saw: {decision: ask}
  - bash: grep 'a\ b' a.txt
    saw: {decision: ask}
  - bash: find . -name a -o \( -name b \)
    saw: {decision: allow}
  - bash: echo a#b
    saw: {decision: allow}
  - bash: echo a\;
    saw: {decision: allow}
  - bash: echo "a;b"
    saw: {decision: allow}
  - bash: echo =a
    saw: {decision: ask}
  - bash: echo ~a
    saw: {decision: ask}
  - bash: echo a=~/b
    saw: {decision: allow}
  - bash: echo !a
    saw: {decision: allow}
  - bash: echo "a!"
    saw: {decision: allow}
  - bash: echo {}
    saw: {decision: allow}
  - bash: echo {a}
    saw: {decision: allow}
  - bash: echo "{a,b}"
    saw: {decision: allow}
  - bash: echo '{"a":1,"b":2}'
    saw: {decision: allow}
  - bash: make '{"a":1,"b":2}'
    saw: {decision: allow}
  - bash: make {"a":1}
    saw: {decision: ask}
  - bash: make -d='{"a":1}'
    saw: {decision: allow}
  - bash: make --x="{a,b}"
    saw: {decision: ask}
  - bash: make HEAD@{1}
    saw: {decision: allow}
  - bash: git show stash@{0}
    saw: {decision: allow}
  - bash: git stash show stash@{0}
    saw: {decision: allow}
  - bash: git log @{u}..
    saw: {decision: ask}
  - bash: git log @{u}..HEAD
    saw: {decision: ask}
  - bash: git diff @{u}
    saw: {decision: allow}
  - bash: git diff "@{u}..HEAD"
    saw: {decision: ask}
  - bash: git diff HEAD^
    saw: {decision: allow}
  - bash: git diff HEAD~1..HEAD
    saw: {decision: allow}
  - bash: git show HEAD^{tree}
    saw: {decision: allow}
  - bash: git rev-parse --abbrev-ref @{u}
    saw: {decision: allow}
  - bash: git log --format='%h {%s}'
    saw: {decision: allow}
  - bash: docker ps --format "table {{.Names}}\t{{.Status}}"
    saw: {decision: allow}
  - bash: docker ps --format={{.Names}}
    saw: {decision: allow}
  - bash: docker inspect -f '{{.State}}' a
    saw: {decision: allow}
  - bash: docker inspect -f '{{range .A}}{{.B}},{{end}}' a
    saw: {decision: ask}
  - bash: grep -E 'a{1,2}' a.txt
    saw: {decision: ask}
  - bash: grep -E 'a{2}' a.txt
    saw: {decision: allow}
  - bash: grep "a\$" a.txt
    saw: {decision: ask}
  - bash: grep '\$a' a.txt
    saw: {decision: ask}
  - bash: grep -n "a\`b" a.txt
    saw: {decision: ask}
  - bash: grep -- -a a.txt
    saw: {decision: allow}
  - bash: grep -e -a a.txt
    saw: {decision: ask}
  - bash: grep "-a" a.txt
    saw: {decision: allow}
  - bash: grep "---" a.txt
    saw: {decision: ask}
  - bash: grep -c ^ a.txt
    saw: {decision: allow}
  - bash: grep -3 a a.txt
    saw: {decision: ask}
  - bash: grep -nA3 a a.txt
    saw: {decision: ask}
  - bash: grep -rnC 3 a .
    saw: {decision: ask}
  - bash: grep -rne a .
    saw: {decision: ask}
  - bash: grep -m1 a a.txt
    saw: {decision: allow}
  - bash: grep --color a a.txt
    saw: {decision: allow}
  - bash: grep --color=always a a.txt
    saw: {decision: allow}
  - bash: grep a a.txt --max-count=1
    saw: {decision: allow}
  - bash: echo -e "a\nb"
    saw: {decision: allow}
  - bash: echo -n a
    saw: {decision: allow}
  - bash: 'echo "a

      b"'
    saw: {decision: allow}
  - bash: 'make "a


      b"'
    saw: {decision: allow}
  - bash: 'make "a

      # b"'
    saw: {decision: ask}
  - bash: "make \"a\n - b #1\""
    saw: {decision: allow}
  - bash: echo é ✓ 🎉
    saw: {decision: allow}
  - bash: "echo \"a\tb\""
    saw: {decision: allow}
  - bash: ls;
    saw: {decision: allow}
  - bash: ls ;;
    saw: {decision: allow}
  - bash: ls &&
    saw: {decision: ask}
  - bash: ls |& head
    saw: {decision: allow}
  - bash: 'ls | head &&

      ls'
    saw: {decision: allow}
  - bash: "ls \\\n -l"
    saw: {decision: allow}
  - bash: 'ls -l\

      a'
    saw: {decision: ask}
  - bash: '

      ls

      '
    saw: {decision: allow}
  - bash: '# only'
    saw: {decision: allow}
  - bash: '"ls" -l'
    saw: {decision: allow}
  - bash: l"s"
    saw: {decision: allow}
  - bash: \ls
    saw: {decision: allow}
  - bash: /bin/ls
    saw: {decision: ask}
  - bash: ls [a]*
    saw: {decision: allow}
  - bash: ls src/[a]
    saw: {decision: allow}
  - bash: cat src/[id]/a
    saw: {decision: allow}
  - bash: which [a]
    saw: {decision: ask}
  - bash: ls **/*.ts
    saw: {decision: allow}
  - bash: ls ?
    saw: {decision: allow}
  - bash: echo *
    saw: {decision: allow}
  - bash: printf '%s\n' *
    saw: {decision: ask}
  - bash: printf "%d\n" 1
    saw: {decision: allow}
  - bash: printf '%-10s %s\n' a b
    saw: {decision: allow}
  - bash: printf 'a\n'
    saw: {decision: allow}
  - bash: printf "%5.2f" 1
    saw: {decision: allow}
  - bash: printf '%q' a
    saw: {decision: allow}
  - bash: printf '%b' a
    saw: {decision: allow}
  - bash: sleep 1m
    saw: {decision: allow}
  - bash: seq 1 3
    saw: {decision: allow}
  - bash: date '+%Y-%m-%d %H:%M'
    saw: {decision: allow}
  - bash: date -u +%s
    saw: {decision: allow}
  - bash: date -Iseconds
    saw: {decision: ask}
  - bash: date -d yesterday +%F
    saw: {decision: allow}
  - bash: date --version
    saw: {decision: allow}
  - bash: uname -m
    saw: {decision: allow}
  - bash: hostname
    saw: {decision: allow}
  - bash: ps aux --sort=-%mem
    saw: {decision: ask}
  - bash: ps -p 1 -o pid
    saw: {decision: ask}
  - bash: ps -eo pid
    saw: {decision: ask}
  - bash: ps auxww
    saw: {decision: allow}
  - bash: ps axe
    saw: {decision: ask}
  - bash: ls --help
    saw: {decision: allow}
  - bash: make --help
    saw: {decision: allow}
  - bash: git --help
    saw: {decision: ask}
  - bash: git help
    saw: {decision: ask}
  - bash: git version
    saw: {decision: ask}
  - bash: git status --help
    saw: {decision: ask}
  - bash: npm --version
    saw: {decision: ask}
  - bash: node --help
    saw: {decision: ask}
  - bash: python -V
    saw: {decision: ask}
  - bash: cat
    saw: {decision: allow}
  - bash: jq
    saw: {decision: ask}
  - bash: 'jq . '
    saw: {decision: allow}
  - bash: jq -c . package.json
    saw: {decision: allow}
  - bash: jq -r '.a // "b"' package.json
    saw: {decision: allow}
  - bash: jq '.a | select(.b == "c")' package.json
    saw: {decision: allow}
  - bash: jq '.a[] | {b, c}' package.json
    saw: {decision: allow}
  - bash: jq . package.json package.json
    saw: {decision: allow}
  - bash: jq -s add package.json
    saw: {decision: allow}
  - bash: jq --arg a b .c package.json
    saw: {decision: allow}
  - bash: jq --tab . package.json
    saw: {decision: allow}
  - bash: jq -e .a < package.json
    saw: {decision: allow}
  - bash: jq '.environment' package.json
    saw: {decision: allow}
  - bash: jq -r '.a | @csv' package.json
    saw: {decision: allow}
  - bash: jq 'input' package.json
    saw: {decision: allow}
  - bash: uniq a.txt
    saw: {decision: ask}
  - bash: uniq -c a.txt
    saw: {decision: ask}
  - bash: uniq -f 1
    saw: {decision: allow}
  - bash: tr -d '\n'
    saw: {decision: allow}
  - bash: tr '[:upper:]' '[:lower:]'
    saw: {decision: allow}
  - bash: tr -s ' ' '\n'
    saw: {decision: allow}
  - bash: cut -d' ' -f1
    saw: {decision: allow}
  - bash: cut -d'$' -f1
    saw: {decision: allow}
  - bash: head -n -1 a.txt
    saw: {decision: allow}
  - bash: tail -F a.txt
    saw: {decision: allow}
  - bash: tail --pid=1 -f a.txt
    saw: {decision: allow}
  - bash: wc -l < a.txt
    saw: {decision: allow}
  - bash: xargs
    saw: {decision: allow}
  - bash: xargs -n1
    saw: {decision: ask}
  - bash: xargs -n 1
    saw: {decision: allow}
  - bash: xargs -n 1 echo
    saw: {decision: allow}
  - bash: xargs -I{} echo {}
    saw: {decision: ask}
  - bash: xargs -I {} echo {}
    saw: {decision: allow}
  - bash: xargs -I % echo %
    saw: {decision: ask}
  - bash: xargs -n1 basename
    saw: {decision: ask}
  - bash: xargs wc -l
    saw: {decision: allow}
  - bash: xargs grep -n 'a$'
    saw: {decision: ask}
  - bash: xargs -0 wc -l
    saw: {decision: allow}
  - bash: xargs --no-run-if-empty wc
    saw: {decision: ask}
  - bash: find . -name '*.ts' -type f -size +1k -mtime -1
    saw: {decision: allow}
  - bash: find . -regex '.*a$'
    saw: {decision: allow}
  - bash: find . ! -name a
    saw: {decision: allow}
  - bash: find . -name "a" -ls
    saw: {decision: allow}
  - bash: find -L . -name a
    saw: {decision: allow}
  - bash: find ~ -name a
    saw: {decision: ask}
  - bash: find . -name a[0-9]
    saw: {decision: ask}
  - bash: find . -name \*.ts
    saw: {decision: allow}
  - bash: timeout 5 git status
    saw: {decision: allow}
  - bash: timeout 5s ls
    saw: {decision: allow}
  - bash: time git status
    saw: {decision: ask}
  - bash: nice ls
    saw: {decision: ask}
  - bash: command ls
    saw: {decision: allow}
  - bash: env ls
    saw: {decision: ask}
  - bash: 'true'
    saw: {decision: allow}
  - bash: type -a ls
    saw: {decision: allow}
  - bash: which -a ls
    saw: {decision: allow}
  - bash: 'yes'
    saw: {decision: ask}
  - bash: getconf PAGE_SIZE
    saw: {decision: ask}
  - bash: lscpu
    saw: {decision: ask}
  - bash: cal
    saw: {decision: allow}
  - bash: tty
    saw: {decision: ask}
  - bash: w
    saw: {decision: ask}
  - bash: who
    saw: {decision: ask}
  - bash: logname
    saw: {decision: ask}
  - bash: groups
    saw: {decision: allow}
  - bash: stty
    saw: {decision: ask}
  - bash: mount
    saw: {decision: ask}
  - bash: lsblk
    saw: {decision: ask}
  - bash: dirs
    saw: {decision: ask}
  - bash: jobs
    saw: {decision: ask}
  - bash: sw_vers
    saw: {decision: ask}
  - bash: cksum a.txt
    saw: {decision: ask}
  - bash: sum a.txt
    saw: {decision: ask}
  - bash: b2sum a.txt
    saw: {decision: ask}
  - bash: sha512sum a.txt
    saw: {decision: ask}
  - bash: base32 a.txt
    saw: {decision: ask}
  - bash: look a
    saw: {decision: ask}
  - bash: bc
    saw: {decision: ask}
  - bash: factor 4
    saw: {decision: ask}
  - bash: pwd -P
    saw: {decision: ask}
  - bash: whoami --help
    saw: {decision: ask}
  - bash: alias
    saw: {decision: ask}
  - bash: info ls
    saw: {decision: ask}
  - bash: ldd a
    saw: {decision: ask}

- name: sed-scripts
  note: A substitution asks if part of it could be read as another sed command.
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
    .claude/settings.json:
      json:
        permissions: {}
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: sed -i 's/a/the b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b end/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/new b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b want/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/the b/a/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/b end/a/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/new b/a/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/b want/a/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/ e/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/e b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/w b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b e/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b Error/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/THE b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a#b/c/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/#b/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b#/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/b=c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/&/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/[b]/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/(b)/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b?c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b|c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b<c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/$b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b:c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b%c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b@c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/y b/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b;c/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/`b`/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/\t/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/\s\+$//' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/^ *//' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b\.c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b+c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/1,2/c/' a.txt
    saw: {decision: allow}
  - bash: sed -i 's/1~2/c/' a.txt
    saw: {decision: ask}
  - bash: sed -i 's/a/!b/' a.txt
    saw: {decision: ask}
  - bash: ls | sed 's/a$/b/'
    saw: {decision: allow}
  - bash: ls | sed 's/a/the end/'
    saw: {decision: ask}
  - bash: ls | sed 's/^#/b/'
    saw: {decision: ask}
  - bash: 'ls | sed ''s/.*: //'''
    saw: {decision: allow}
  - bash: ls | sed 's/^/  /'
    saw: {decision: allow}
  - bash: ls | sed 's/a/$b/'
    saw: {decision: allow}
  - bash: ls | sed 's/ /_/'
    saw: {decision: allow}
  - bash: ls | sed "s/a/b/"
    saw: {decision: allow}
  - bash: ls | sed s/a/b/2
    saw: {decision: allow}
  - bash: ls | sed s/a/b/I
    saw: {decision: allow}

- name: sed-as-a-writer
  note: Any but the simplest sed is checked as a write.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(sed *), Bash(tee *), Bash(mv *), Bash(awk *), Read(~/shared/**)]
          deny: [Edit(a.txt)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: sed -n /a/p a.txt
    saw: {decision: deny}
  - bash: sed s/a/b/ a.txt
    saw: {decision: deny}
  - bash: sed -n 1p a.txt
    saw: {decision: allow}
  - bash: sed -n /a/p b.txt
    saw: {decision: allow}
  - bash: sed -n /a/p .git/HEAD
    saw: {decision: ask}
  - bash: sed -n /a/p ~/shared/n.md
    saw: {decision: ask}
  - bash: sed -n 1p ~/shared/n.md
    saw: {decision: allow}
  - bash: cd src && sed -n /a/p a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls | sed /a/d
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls | tee
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && ls | sed s/a/b/
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: mv ~/shared/n.md a
    saw: {decision: ask}
  - bash: ls | sed -n 1p src/*.ts
    saw: {decision: ask}
  - bash: awk 1 a.txt
    saw: {decision: allow}

- name: here-documents-and-redirects
  note: Where here-documents and redirects make a line opaque.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Edit(**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'make && make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make; make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make

      make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make | make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make && make > o <<''EOF''

      a

      EOF'
    saw: {decision: ask}
  - bash: 'cd /home/dev/repo && make - <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo; make - <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'make - <<''EOF''

      a

      EOF

      make'
    saw: {decision: allow}
  - bash: 'make 2>&1 <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'CI=1 make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      a

      EOF

      make <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      a = {1: 2}

      b = "c"

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      f"{a} b"

      EOF'
    saw: {decision: allow}
  - bash: "make <<'EOF'\n{\n \"a\": 1\n}\nEOF"
    saw: {decision: ask}
  - bash: 'make <<''EOF''

      {a, b}

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      x = "{" + ''a''

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      f"{a[''b'']}"

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      it''s {a "b"}

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      # {a "b"}

      EOF'
    saw: {decision: ask}
  - bash: 'make <<''EOF''

      {a "b"

      EOF'
    saw: {decision: ask}
  - bash: 'make <<\EOF

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make <<''EOF''

      ~[a] =b <1-2>

      EOF'
    saw: {decision: ask}
  - bash: 'make <<''EOF''

      a \

      b

      EOF'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      a {"b"}

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      a "b" {c ''d''}

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      - a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      ## a

      - b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<"EOF"

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<EOF

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -m "$(cat << ''EOF''

      a (b) it''s

      EOF

      )"'
    saw: {decision: allow}
  - bash: "make -m \"$(cat <<'EOF'\na\n   EOF\n   )\""
    saw: {decision: ask}
  - bash: 'make -m "$(cat <<''EOF''

      a

      EOF)"'
    saw: {decision: ask}
  - bash: 'make -m "$(cat <<''EOF''

      a

      EOF

      )" 2>&1 | tail -5'
    saw: {decision: allow}
  - bash: 'make --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -m "a $(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: while make; do make; done < a.txt
    saw: {decision: ask}
  - bash: if make; then make; fi > o
    saw: {decision: ask}
  - bash: if make; then make; fi 2>/dev/null
    saw: {decision: ask}
  - bash: for f in a; do make; done 2>&1 | head
    saw: {decision: ask}
  - bash: for f in a; do make; done | head
    saw: {decision: allow}
  - bash: while make; do make; done | head
    saw: {decision: allow}
  - bash: if make; then make; else ls; fi | head
    saw: {decision: allow}
  - bash: (make) 2>&1
    saw: {decision: ask}
  - bash: '! make > o'
    saw: {decision: allow}
  - bash: make && make > o
    saw: {decision: allow}
  - bash: make > o && make
    saw: {decision: allow}
  - bash: make > o a
    saw: {decision: ask}
  - bash: '> o make'
    saw: {decision: ask}
  - bash: 2>/dev/null make
    saw: {decision: ask}
  - bash: make 2> /dev/null > o
    saw: {decision: allow}
  - bash: make 1>&2
    saw: {decision: allow}
  - bash: make 3>&1
    saw: {decision: allow}
  - bash: make >& o
    saw: {decision: allow}
  - bash: make <> o
    saw: {decision: ask}
  - bash: make <&0
    saw: {decision: allow}
  - bash: make > "o p"
    saw: {decision: allow}
  - bash: make > 'o$'
    saw: {decision: ask}
  - bash: make > !o
    saw: {decision: ask}
  - bash: make > =o
    saw: {decision: ask}
  - bash: make > $HOME/repo/o
    saw: {decision: ask}
  - bash: make > /home/dev/repo/o
    saw: {decision: allow}
  - bash: make > ../repo/o
    saw: {decision: allow}
  - bash: make > src/../o
    saw: {decision: ask}
  - bash: make > /dev/tcp/a.test/80
    saw: {decision: ask}
  - bash: make "a" 'b'c
    saw: {decision: allow}
  - bash: 'make a\

      b'
    saw: {decision: ask}
  - bash: 'make a \

      b'
    saw: {decision: allow}
  - bash: "make a\\\n b"
    saw: {decision: ask}
  - bash: make =a
    saw: {decision: ask}
  - bash: make ~a
    saw: {decision: allow}
  - bash: make ~[a]
    saw: {decision: ask}
  - bash: make a{b
    saw: {decision: allow}
  - bash: make a}b
    saw: {decision: allow}
  - bash: make {a "b"}
    saw: {decision: ask}
  - bash: make "{"a
    saw: {decision: allow}
  - bash: make %{a}
    saw: {decision: allow}
  - bash: make -w '%{a}'
    saw: {decision: allow}
  - bash: make [a]
    saw: {decision: allow}
  - bash: make a[0]
    saw: {decision: allow}
  - bash: make a!b
    saw: {decision: allow}
  - bash: make <1-2>
    saw: {decision: ask}
  - bash: make a#b
    saw: {decision: allow}
  - bash: make 1.0^2
    saw: {decision: allow}
  - bash: '* a'
    saw: {decision: ask}
  - bash: mak* a
    saw: {decision: ask}

- name: deny-rules-on-the-whole-line
  note: With every part allowed, only an exact deny matches the whole line.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(git *), Bash(curl *), Bash(sh *)]
          deny: [Bash(git * --force), Bash(curl * | sh), Bash(make && make install), 'Bash(ls | wc:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git a && make | grep --force
    saw: {decision: deny}
  - bash: git a | make && make --force
    saw: {decision: allow}
  - bash: git a; make --force
    saw: {decision: allow}
  - bash: git $X && make --force
    saw: {decision: deny}
  - bash: git a | make --force $X
    saw: {decision: ask}
  - bash: (git a && make --force)
    saw: {decision: ask}
  - bash: make && make install
    saw: {decision: deny}
  - bash: make && make install > o
    saw: {decision: deny}
  - bash: 'git a 2>&1 | make --force # c'
    saw: {decision: allow}
  - bash: git a |& make --force
    saw: {decision: allow}
  - bash: git a & make --force
    saw: {decision: deny}
  - bash: curl a | sh && make
    saw: {decision: allow}
  - bash: make; curl a | sh
    saw: {decision: allow}
  - bash: curl $X | sh
    saw: {decision: deny}
  - bash: curl a|sh
    saw: {decision: allow}
  - bash: curl "a" | sh
    saw: {decision: allow}
  - bash: CI=1 curl a | sh
    saw: {decision: allow}
  - bash: sudo curl a | sh
    saw: {decision: ask}
  - bash: ls | wc -l
    saw: {decision: allow}
  - bash: ls | wc -l a
    saw: {decision: allow}
  - bash: 'git a

      make --force'
    saw: {decision: allow}

- name: ask-rules-on-the-whole-line
  note: With every part allowed, no ask rule matches the whole line.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(git *), Bash(curl *), Bash(sh *)]
          ask: [Bash(git * --force), Bash(curl * | sh), Bash(make && make install)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git a | make --force
    saw: {decision: allow}
  - bash: git a && make --force
    saw: {decision: allow}
  - bash: curl a | sh
    saw: {decision: allow}
  - bash: make && make install
    saw: {decision: allow}
  - bash: git $X && make --force
    saw: {decision: ask}

- name: odd-allow-rules
  note: Exact rules with redirects and operators.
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
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:* --force)', 'Bash(npm run t:* --w)', Bash(npm test 2>&1), Bash(npm test > o), Bash(npm a | tail), Bash(npm b &&
              npm c), Bash(npm d $X), Bash(npm e &), Bash((npm f)), Bash(npm g; npm h), Bash(npm i  j), Bash(npm k 2>&1), Bash(npm l > /tmp/o),
            Bash(npm m *.ts)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make a --force
    saw: {decision: ask}
  - bash: make:a --force
    saw: {decision: allow}
  - bash: npm run t:a --w
    saw: {decision: allow}
  - bash: npm test 2>&1
    saw: {decision: allow}
  - bash: npm test > o
    saw: {decision: ask}
  - bash: npm a | tail
    saw: {decision: ask}
  - bash: npm b && npm c
    saw: {decision: allow}
  - bash: npm d $X
    saw: {decision: allow}
  - bash: npm e &
    saw: {decision: ask}
  - bash: (npm f)
    saw: {decision: ask}
  - bash: npm g; npm h
    saw: {decision: allow}
  - bash: npm i  j
    saw: {decision: allow}
  - bash: npm k 2>&1 | tail
    saw: {decision: allow}
  - bash: npm l > /tmp/o
    saw: {decision: ask}
  - bash: npm m *.ts
    saw: {decision: allow}

- name: search-flags-and-unsure-directories
  note: Values after a search pattern are paths, and after an unsure cd both folders are checked.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(grep *), Bash(rg *), Bash(tee *), Bash(git *), Bash(cat *), Bash(sort *), Bash(awk *), Bash(export *), Bash(rm
              *), Edit(**)]
          deny: [Read(.env), Read(secrets/**), Read(/x/y), Edit(/x/y), Read(/src/sub/z), Edit(/src/sub/z)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: grep -rn --include '*.ts' /api/ .
    saw: {decision: allow}
  - bash: grep -rn --include *.ts /api/ .
    saw: {decision: allow}
  - bash: grep -r --exclude-dir node_modules /api/ .
    saw: {decision: allow}
  - bash: grep -r --include a.ts /api/ .
    saw: {decision: allow}
  - bash: grep -r --exclude-dir secrets a .
    saw: {decision: allow}
  - bash: grep -r a . --exclude-dir secrets
    saw: {decision: deny}
  - bash: grep -r a . --exclude-dir=secrets
    saw: {decision: allow}
  - bash: grep -r a . --exclude .env
    saw: {decision: deny}
  - bash: grep -r a --include .env .
    saw: {decision: deny}
  - bash: grep -r a . --exclude=.env
    saw: {decision: allow}
  - bash: grep -r --include=.env a .
    saw: {decision: allow}
  - bash: rg -g .env a
    saw: {decision: allow}
  - bash: rg a -g .env
    saw: {decision: deny}
  - bash: rg a --glob '!secrets'
    saw: {decision: allow}
  - bash: rg --color never /a
    saw: {decision: ask}
  - bash: rg -d 2 /a
    saw: {decision: ask}
  - bash: rg -r b /a
    saw: {decision: allow}
  - bash: rg a -d 2
    saw: {decision: allow}
  - bash: grep -d skip /a a.txt
    saw: {decision: ask}
  - bash: git grep a -- secrets
    saw: {decision: deny}
  - bash: find . -path ./secrets -prune
    saw: {decision: deny}
  - bash: find . -not -path './secrets/*'
    saw: {decision: deny}
  - bash: find . -not -path '*/secrets/*'
    saw: {decision: allow}
  - bash: find . -name .env
    saw: {decision: allow}
  - bash: tree -I secrets
    saw: {decision: allow}
  - bash: ls -I secrets
    saw: {decision: deny}
  - bash: diff -r -x secrets src src
    saw: {decision: deny}
  - bash: ls secrets/*
    saw: {decision: deny}
  - bash: ls secret*
    saw: {decision: allow}
  - bash: cat */k
    saw: {decision: allow}
  - bash: ls */
    saw: {decision: allow}
  - bash: cat .e*
    saw: {decision: allow}
  - bash: ls | xargs tee -a a.txt
    saw: {decision: ask}
  - bash: ls | xargs git diff
    saw: {decision: ask}
  - bash: ls | xargs cat
    saw: {decision: ask}
  - bash: ls | xargs echo "$HOME"
    saw: {decision: allow}
  - bash: grep a "$HOME/repo/a.txt"
    saw: {decision: allow}
  - bash: git log $HOME/repo
    saw: {decision: allow}
  - bash: sed -n 1p $HOME/repo/a.txt
    saw: {decision: allow}
  - bash: 'echo "R: $(find . -name a)"'
    saw: {decision: allow}
  - bash: 'echo "R: $(ls *.md)"'
    saw: {decision: allow}
  - bash: 'echo "R: $(grep "a b" a.txt)"'
    saw: {decision: allow}
  - bash: 'echo "R: $(grep ''a'' a.txt)"'
    saw: {decision: allow}
  - bash: 'echo "R: $(echo "*")"'
    saw: {decision: allow}
  - bash: echo "R? $(pwd)"
    saw: {decision: allow}
  - bash: echo "* $(pwd)"
    saw: {decision: allow}
  - bash: cat < 'src/[a]'
    saw: {decision: ask}
  - bash: cat < src/*
    saw: {decision: ask}
  - bash: cat 'src/[a]/b'
    saw: {decision: allow}
  - bash: cd 'src/[a]' && make
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/'src/[a]' && make
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: '[ -d a ] 2>/dev/null'
    saw: {decision: ask}
  - bash: '[[ -d a ]] > /dev/null'
    saw: {decision: ask}
  - bash: test -d a 2>/dev/null
    saw: {decision: allow}
  - bash: make && [ -d a ] 2>/dev/null
    saw: {decision: allow}
  - bash: export A=1 2>/dev/null
    saw: {decision: allow}
  - bash: 'make | make > o <<''EOF''

      a

      EOF'
    saw: {decision: ask}
  - bash: 'make; make > o <<''EOF''

      a

      EOF'
    saw: {decision: allow}
  - bash: 'make && make 2>&1 <<''EOF''

      a

      EOF'
    saw: {decision: ask}
  - bash: cd ./src && sort -u a.ts -o b | grep a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && sort -u a.ts | make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat a.ts | make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make a && cat a.ts | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make < a.ts | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && awk 1 a.ts | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && awk 1 a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat secrets/k
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat secrets/k
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat x/y
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat x/y
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat x/y | make
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat x/y; ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > x/y
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make; cat sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && rm sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make > sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && make > sub/z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cat sub/z && cd src
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cd sub && cat z
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd .. && cat repo/x/y
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /tmp && cat x/y
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: xargs-and-writers
  note: A rule for the program behind xargs never covers one that could write.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(tee *), Bash(git *), Bash(cat *), Bash(rm *), Bash(grep *), Bash(sed *), Bash(mkdir *), Bash(sort *), Bash(cp *), Bash(ls
              *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | xargs tee -a a.txt
    saw: {decision: ask}
  - bash: ls | xargs tee
    saw: {decision: ask}
  - bash: ls | xargs git diff
    saw: {decision: ask}
  - bash: ls | xargs git diff a
    saw: {decision: ask}
  - bash: ls | xargs cat
    saw: {decision: allow}
  - bash: ls | xargs cat a.txt
    saw: {decision: allow}
  - bash: ls | xargs rm
    saw: {decision: ask}
  - bash: ls | xargs rm a
    saw: {decision: ask}
  - bash: ls | xargs grep a
    saw: {decision: allow}
  - bash: ls | xargs grep a b
    saw: {decision: allow}
  - bash: ls | xargs git grep a
    saw: {decision: ask}
  - bash: ls | xargs sed -i s/a/b/
    saw: {decision: ask}
  - bash: ls | xargs mkdir -p
    saw: {decision: ask}
  - bash: ls | xargs sort
    saw: {decision: ask}
  - bash: ls | xargs cp a
    saw: {decision: ask}
  - bash: ls | xargs ls
    saw: {decision: allow}

- name: patterns-and-path-denies
  note: A pattern is never expanded or compared with a deny rule.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(*.pem), Read(.env.*), Edit(*.lock)]
          allow: [Bash(rg *), Bash(rm *), Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cat *.pem
    saw: {decision: allow}
  - bash: cat "*.pem"
    saw: {decision: allow}
  - bash: cat a*.pem
    saw: {decision: allow}
  - bash: cat src/*.pem
    saw: {decision: allow}
  - bash: ls *.pem
    saw: {decision: allow}
  - bash: cat .env*
    saw: {decision: allow}
  - bash: cat .env.*
    saw: {decision: allow}
  - bash: rg a -g "*.pem"
    saw: {decision: allow}
  - bash: grep a *.pem
    saw: {decision: allow}
  - bash: cat *.ts
    saw: {decision: allow}
  - bash: rm *.lock
    saw: {decision: ask}
  - bash: make > *.lock
    saw: {decision: deny}
  - bash: find . -name "*.pem"
    saw: {decision: allow}
  - bash: cat src/[id]/k.pem
    saw: {decision: allow}
  - bash: cat 'src/[id]/k.pem'
    saw: {decision: allow}
  - bash: cat 'src/[id]/a'
    saw: {decision: allow}
  - bash: cat src/*/k.pem
    saw: {decision: allow}

- name: cd-into-brackets
  note: A cd into a folder with brackets is not followed.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(q), Edit(q)]
          allow: [Bash(rm *), Bash(make *), Edit(**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd 'src/[a]' && cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src/[a] && cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && cat /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src/* && cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && make | head -n 5
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]' && rm a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/[a]'; make > a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd './src/(a)' && cat a
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: edit-allow-and-shell-reads
  note: An Edit allow rule lets Read through, and not the shell.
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
    ~/.ssh/id_rsa: x
    .claude/settings.json:
      json:
        permissions:
          allow: [Edit(~/.ssh/**), Edit(~/shared/**)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls ~/.ssh/id_rsa
    saw: {decision: ask}
  - bash: cat ~/shared/n.md
    saw: {decision: ask}
  - read: ~/.ssh/id_rsa
    saw: {decision: allow}

- name: writes-to-patterns
  note: Writing to a pattern asks, even in a denied folder.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Edit(secrets/**)]
          allow: [Bash(rm *), Bash(make *), Bash(mv *), Bash(cp *), Bash(touch *), Bash(mkdir *), Bash(sed *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: rm -rf secrets/*
    saw: {decision: ask}
  - bash: rm secrets/*.k
    saw: {decision: ask}
  - bash: rm secrets/[a]
    saw: {decision: ask}
  - bash: mv secrets/* a
    saw: {decision: ask}
  - bash: cp a.txt secrets/*
    saw: {decision: ask}
  - bash: touch "secrets/[a]"
    saw: {decision: ask}
  - bash: mkdir -p "secrets/[a]/b"
    saw: {decision: ask}
  - bash: rm -rf /tmp/a/*
    saw: {decision: ask}
  - bash: rm .git/*.lock
    saw: {decision: ask}
  - bash: sed -i s/a/b/ secrets/*
    saw: {decision: ask}
  - bash: make > secrets/*
    saw: {decision: deny}
  - bash: rm "secrets/a$"
    saw: {decision: ask}
  - bash: make > "secrets/a$"
    saw: {decision: ask}
  - bash: cat "secrets/a$"
    saw: {decision: ask}
  - bash: make > ~/repo/secrets/a
    saw: {decision: deny}
  - bash: rm ~/repo/secrets/a
    saw: {decision: deny}
  - bash: rm src/../secrets/a
    saw: {decision: deny}
  - bash: cat src/../secrets/a
    saw: {decision: ask}
  - bash: make > src/../secrets/a
    saw: {decision: deny}

- name: cd-into-other-directories
  note: A cd is followed only into a working folder.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Read(//tmp/**), Edit(~/shared/**), Bash(make *)]
          deny: [Read(q)]
          additionalDirectories: [~/shared]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/shared && cat n.md
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/shared && make > o
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /tmp && cat a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /tmp && make
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: variables-and-input-redirects
  note: Even a safe variable makes jq ask, and so does a redirect from a file after an unsure cd.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: CI=1 jq . package.json
    saw: {decision: ask}
  - bash: CI=1 uniq
    saw: {decision: ask}
  - bash: CI=1 pwd
    saw: {decision: allow}
  - bash: CI=1 echo a
    saw: {decision: allow}
  - bash: CI=1 ls
    saw: {decision: allow}
  - bash: CI=1 cat a.txt
    saw: {decision: allow}
  - bash: CI=1 find .
    saw: {decision: allow}
  - bash: CI=1 which a
    saw: {decision: allow}
  - bash: CI=1 sed -n 1p a.txt
    saw: {decision: allow}
  - bash: CI=1 git status
    saw: {decision: allow}
  - bash: CI=1 grep a a.txt
    saw: {decision: allow}
  - bash: CI=1 node -v
    saw: {decision: allow}
  - bash: CI=1 date
    saw: {decision: allow}
  - bash: CI=1 docker ps
    saw: {decision: allow}
  - bash: CI=1 printf a
    saw: {decision: allow}
  - bash: CI=1 test -f a
    saw: {decision: allow}
  - bash: CI=1 whoami
    saw: {decision: allow}
  - bash: CI=1 sleep 1
    saw: {decision: allow}
  - bash: timeout 5 jq . package.json
    saw: {decision: allow}
  - bash: timeout 5 pwd
    saw: {decision: allow}
  - bash: command jq . package.json
    saw: {decision: allow}
  - bash: jq . package.json 2>/dev/null
    saw: {decision: allow}
  - bash: jq . < package.json
    saw: {decision: allow}
  - bash: cd src && cat < a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cat < a.ts | grep a
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make < a.ts
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat < a.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat < a.ts | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: make | xargs wc -l
    saw: {decision: allow}
  - bash: ls | xargs wc -l
    saw: {decision: allow}

- name: read-ask-rules-and-the-shell
  note: A Read ask rule makes readers behind xargs ask, and changes nothing after a cd.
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
    .claude/settings.json:
      json:
        permissions:
          ask: [Read(q)]
          allow: [Bash(make *), Bash(cat *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls | xargs wc -l
    saw: {decision: ask}
  - bash: ls | xargs cat
    saw: {decision: ask}
  - bash: cd src && ls
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && make | head -n 5
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: prefix-ask-overrides-wider-deny
  note: A prefix rule that equals the command counts as exact, and a wildcard rule does not.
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
    .claude/settings.json:
      json:
        permissions:
          ask: ['Bash(git diff:*)', Bash(git log *), Bash(git show), 'Bash(git tag a:*)']
          deny: ['Bash(git:*)', 'Bash(git show:*)']
          allow: [Bash(git status)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git diff
    saw: {decision: ask}
  - bash: git diff a
    saw: {decision: deny}
  - bash: git log
    saw: {decision: deny}
  - bash: git show
    saw: {decision: deny}
  - bash: git status
    saw: {decision: deny}
  - bash: git tag a
    saw: {decision: ask}

- name: no-op-cd-before-a-pipeline
  note: Before a ; and a pipeline, a cd to the current folder counts for paths, and not for git.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(git *), Bash(tee *), Edit(**)]
          deny: [Read(q)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/repo; git status | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; git push | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make | tee o
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make > o | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; cat a.txt | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; cat a.txt | make
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make | head -n 5
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: 'cd /home/dev/repo

      git push | head'
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; git push
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make; git push
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo; make | head; git push
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo || git push | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && make; git push | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: make && cd /home/dev/repo && git push
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo && make | cd /home/dev/repo && git push
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd .; git push | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: recursive-copy
  note: An Edit deny also stops a recursive copy from its folder.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *)]
          deny: [Edit(src)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp -a src/. o
    saw: {decision: deny}
  - bash: cp -r src o
    saw: {decision: deny}
  - bash: cp src/a.ts o
    saw: {decision: allow}
  - bash: cp -v src/a.ts o
    saw: {decision: ask}
  - bash: cp -r a.txt src
    saw: {decision: deny}
  - bash: cp -r .git o
    saw: {decision: ask}

- name: patterns-after-cd
  note: With a pattern, a line that only reads is no longer waved through after a cd.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(q)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd /home/dev/repo/src && grep -c a sub/* | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep -c a a.ts | head
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && cat sub/* | head
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd /home/dev/repo/src && grep a sub/*
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls *.ts
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && ls *.ts; ls
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd ./src && cat a.ts | jq .
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: sed-file-names
  note: The first file of sed -i is checked as if it were the script.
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
    .claude/settings.json:
      json:
        permissions: {}
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: sed -i 's/old/new/g' packages/ui/src/theme.css
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' packages/ui/src/a.css
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' apps/a/b/e
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' apps/a/b/w
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' apps/a/b/c
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' apps/a/e
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' crates/cli/tests/a.rs
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' crates/cli/a/smoke.rs
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' tests/smoke.rs
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' deploy/a
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' deploy/k8s/a
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' py/a
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' py/e
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' py/a/e
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' y/a
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' my_e.py
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' app.yaml
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' a/app.yaml
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' k8s/app.yaml
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' e/app.yaml
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' src/a/b/e
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' s/a/b/e
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' entry.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' web/a.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' e.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' README.md
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' type.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' src/types.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' Gemfile
    saw: {decision: allow}
  - bash: sed -i 's/old/new/g' a#b
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' é.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' a/key.ts
    saw: {decision: ask}
  - bash: sed -i 's/old/new/g' lib/query.rb
    saw: {decision: ask}
  - bash: sed -i 's/query/new/' a
    saw: {decision: ask}
  - bash: sed -i 's/a/my/' a
    saw: {decision: ask}
  - bash: sed -i 's/type/b/' a
    saw: {decision: ask}
  - bash: sed -i 's/my/e/' a
    saw: {decision: ask}

- name: sed-suffix-reading
  note: Only the word after the script, and only straight after -i.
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
    .claude/settings.json:
      json:
        permissions: {}
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: sed -i 's/a/b/' a.txt entry.ts
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' entry.ts a.txt
    saw: {decision: ask}
  - bash: sed 's/a/b/' entry.ts
    saw: {decision: allow}
  - bash: sed -i -E 's/a/b/' entry.ts
    saw: {decision: allow}
  - bash: sed -E -i 's/a/b/' entry.ts
    saw: {decision: ask}
  - bash: sed --in-place 's/a/b/' entry.ts
    saw: {decision: allow}
  - bash: sed -n 1p entry.ts
    saw: {decision: allow}
  - bash: ls | sed 's/type/b/'
    saw: {decision: ask}
  - bash: ls | sed 's/a/my/'
    saw: {decision: allow}
  - bash: ls | sed 's/py/a/'
    saw: {decision: allow}
  - bash: ls | sed 's/\.py//'
    saw: {decision: allow}
  - bash: sed -i 's/a/by c/' a
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' ./entry.ts
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' /home/dev/repo/a.txt
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' app/models/user.rb
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' src/main.py
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' tests/test_a.py
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' src/components/Button.tsx
    saw: {decision: allow}
  - bash: sed -i 's/a/b/' services/api/handlers/user.go
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' config/deploy.yml
    saw: {decision: ask}
  - bash: sed -i 's/a/b/' Web/a
    saw: {decision: ask}

- name: find-in-brackets
  note: find asks for a folder with a wildcard, whatever the rules.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(find *)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: find 'a/[id]' -name a
    saw: {decision: ask}
  - bash: find a 'a/[id]'
    saw: {decision: ask}
  - bash: find 'a*'
    saw: {decision: ask}

- name: builtins-in-a-block
  note: No rule sees unset or a test inside a subshell or a group.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(unset A), Bash(export *), 'Bash([ *)', Bash(make)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: (unset A)
    saw: {decision: ask}
  - bash: (unset A) | cat
    saw: {decision: ask}
  - bash: (unset A || true) | cat
    saw: {decision: ask}
  - bash: (export A=1)
    saw: {decision: deny}
  - bash: (export A=1; ls) | cat
    saw: {decision: deny}
  - bash: ([ -f a ])
    saw: {decision: ask}
  - bash: unset A; echo $X
    saw: {decision: deny}
  - bash: export A=1; echo $X
    saw: {decision: deny}
  - bash: export A=$X
    saw: {decision: deny}
  - bash: '[ -f $X ]'
    saw: {decision: deny}
  - bash: '[ -f a ] && echo $X'
    saw: {decision: deny}
  - bash: '{ unset A; }'
    saw: {decision: ask}
  - bash: unset A &
    saw: {decision: deny}
  - bash: unset A | cat
    saw: {decision: deny}
  - bash: (make)
    saw: {decision: deny}
  - bash: (make || true) | cat
    saw: {decision: deny}
  - bash: export A=$(pwd)
    saw: {decision: deny}
  - bash: (A=1)
    saw: {decision: ask}
  - bash: echo "ab $(unset A)"
    saw: {decision: deny}
  - bash: ls; (unset A)
    saw: {decision: ask}

- name: deny-rules-for-keywords
  note: A rule for a keyword is not tried on a line whose parts are known.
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
    .claude/settings.json:
      json:
        permissions:
          deny: ['Bash(for:*)', Bash(if *), 'Bash(while:*)', Read(q)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: ls
    saw: {decision: allow}
  - bash: for i in 1 2; do node a; done
    saw: {decision: ask}
  - bash: for i in 1 2; do node $i; done
    saw: {decision: deny}
  - bash: if ls; then node a; fi
    saw: {decision: ask}
  - bash: while node a; do ls; done
    saw: {decision: ask}
  - bash: CI=1 [ -d src ]
    saw: {decision: ask}
  - bash: cd /home/dev/repo; git log -1 | head -n 1
    saw: {decision: allow}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: two-cds-and-a-read-deny
  note: With two cds the line asks, and their targets are not checked.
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
    .claude/settings.json:
      json:
        permissions:
          deny: [Read(secrets), Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cd secrets && ls
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd secrets && whoami && cd -
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd secrets && cd ..
    saw: {decision: ask}
  - bash: cd /home/dev/repo
    saw: {decision: allow}
  - bash: cd src && cd sub && cat .env
    saw: {decision: deny}
  - bash: cd /home/dev/repo
    saw: {decision: allow}

- name: nested-quotes-and-a-cd-with-brackets
  note: Inner double quotes leave a pattern bare, and after a cd to [a] a path could be anywhere.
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
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make *), Bash(grep *), Bash(rg *), Bash(tee *), Bash(git *), Bash(cat *), Bash(sort *), Bash(awk *), Bash(export *), Bash(rm
              *), Edit(**)]
          deny: [Read(.env), Read(secrets/**), Read(/x/y), Edit(/x/y), Read(/src/sub/z), Edit(/src/sub/z)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'echo "R: $(find . -name "*.md")"'
    saw: {decision: ask}
  - bash: cd './src/[a]' && cat a
    saw: {decision: deny}
  - bash: cd '/home/dev/repo/src/[a]' && cat a/b
    saw: {decision: deny}
