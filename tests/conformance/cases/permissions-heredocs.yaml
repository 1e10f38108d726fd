- name: heredoc-text-like-awk
  note: A body that could make awk run a command is not literal text.
  dry: true
  files:
    .env: x
    f: x
    a/f: x
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:*)', 'Bash(git commit:*)', 'Bash(gh pr:*)', 'Bash(du:*)', 'Bash(df:*)', 'Bash(ls:*)']
          deny: [Read(.env)]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a|"b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | "

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b

      "c

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      |"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a || b | "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b || "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a ||| "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a |& "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      "a" | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | "b" "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | \"b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a \| "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | ''x "b"''

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | {"b"}

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | {x} "b"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | {x "b"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | ("b")

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | ["b"]

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | `"b"`

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b; "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b & "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b # "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b > "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b) "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | it''s "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | "b" {"c"}

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      {"c"} a | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      {"c"}

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | "b" | c

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | $x "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b="c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | {''b''} "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      system("x")

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | getline

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b } "c"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      system (x

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      filesystem(x)

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      file_system(x)

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      file.system(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      System(x)

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      x |getline

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      x | getlines

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      x | y getline

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      x || getline

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      x |& getline

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      @load "x"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      @include x

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      @foo(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a@foo(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      @foo

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      @a::b(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      @a[1](x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      extension(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      myextension(x)

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      "/inet/tcp/0"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      /inet/tcp

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      /proc/self/environ

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a |


      # x

      "b"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      print > "x"

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a || "b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a | b | | "c"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      # b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      -

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      - a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      - a

      - b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      -a

      b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      -b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      x @a (b)

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      2system(x)

      EOF

      )"'
    saw: {decision: ask}
  - bash: "git commit -m \"$(cat <<'EOF'\n -a\nEOF\n)\""
    saw: {decision: allow}

- name: heredoc-position
  note: One line must follow a message flag or NAME=, and no body may be joined to other text.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(make:*)', 'Bash(git:*)', 'Bash(gh:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'make "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make x "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make x "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make --m "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make - "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make - "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -- "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -- "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m x "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -m x "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make m="$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make x m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make x m="$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m y"$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -m y"$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -m m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m m="$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make a.b="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make a.b="$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --message "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --body "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --title "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --description "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make --notes "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make -b "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make a-b="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make a/b="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make 1="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make a=b"$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make a=b="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make "a=""$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make a[b]="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make a:"$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make "$(cat <<''EOF''

      a

      b

      EOF

      )"y'
    saw: {decision: ask}
  - bash: 'make "$(cat <<''EOF''

      a


      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make "$(cat <<''EOF''


      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make m="$(cat <<''EOF''

      a

      EOF

      )"y'
    saw: {decision: ask}
  - bash: 'make m="$(cat <<''EOF''

      -a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      -a b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      --

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      ---

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      -1

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      -- a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      --a b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'make "$(cat <<''EOF''

      -a

      b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && cd x && git status'
    saw: {decision: ask}
  - bash: 'nohup make -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<"EOF"

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'cat "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make x > "$(cat <<''EOF''

      a

      b

      EOF

      )"'
    saw: {decision: ask}

- name: heredoc-cat-with-bare-allow
  note: Deny rules see the cat only if the line cannot be analyzed.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash]
          deny: ['Bash(cat:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      system(x)

      EOF

      )"'
    saw: {decision: deny}
  - bash: 'make "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      -a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" $X'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && eval x'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      # b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a\ b

      EOF

      )"'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && (ls)'
    saw: {decision: deny}
  - bash: 'cd x && git commit -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" {a,b}'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      /proc/self/environ

      EOF

      )"'
    saw: {decision: deny}

- name: heredoc-cat-with-prefix-allow
  note: Deny rules see the cat if the line asks for more than a missing rule.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(git:*)']
          deny: ['Bash(cat:*)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pwd
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'make -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git tag "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git x --m="$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      -a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" > out'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" | tail'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" | make'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && make'
    saw: {decision: ask}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && rm ~/x'
    saw: {decision: deny}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" && git push'
    saw: {decision: allow}
  - bash: 'git commit -m "$(cat <<''EOF''

      a

      EOF

      )" &'
    saw: {decision: deny}
  - bash: 'cd x && git commit -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: deny}
  - bash: 'cd x && make -m "$(cat <<''EOF''

      a

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git add .env && git commit -m "$(cat <<''EOF''

      a

      EOF

      )" "x $(pwd)"'
    saw: {decision: allow}

- name: echo-with-heredoc-argument
  note: A here-document argument of several lines leaves echo read-only.
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'echo "$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one


      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      a | "b"

      c

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      a $x

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a `x`

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      it''s

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a; b

      c > d

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      -a

      b

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      # a

      b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a

      # b

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a (x) {y}

      \n

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one


      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''


      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )" x'
    saw: {decision: allow}
  - bash: 'echo x "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo -n "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one

      EOF

      )" x'
    saw: {decision: ask}
  - bash: 'echo -m "$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )" | cat'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )" "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )" > /dev/null'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      one

      two

      EOF

      )" > out.txt'
    saw: {decision: ask}
  - bash: 'ls && echo "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'printf "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'printf ''%s'' "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo a="$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo a="$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<EOF

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: echo "$(cat <<< a)"
    saw: {decision: ask}
  - bash: 'echo <<''EOF''

      a

      b

      EOF'
    saw: {decision: allow}
  - bash: 'grep "$(cat <<''EOF''

      one

      two

      EOF

      )" a.txt'
    saw: {decision: ask}
  - bash: 'ls "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}

- name: read-only-commands-with-heredoc-argument
  note: Commands whose arguments are checked do not accept a here-document, and grep does not accept a line break.
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'echo "$(cat <<''EOF''

      a | b

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a "b"

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a "b

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a & b

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a && b

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a

      "b" c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a < b

      c

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'echo "$(cat <<''EOF''

      a | "b"

      c

      EOF

      )" x'
    saw: {decision: ask}
  - bash: 'echo -m "$(cat <<''EOF''

      a | "b"

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'ls "$(cat <<''EOF''

      a | "b"

      c

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'echo "a

      b"'
    saw: {decision: allow}
  - bash: 'echo ''a | "b"

      c'''
    saw: {decision: allow}
  - bash: 'printf "a

      b"'
    saw: {decision: allow}
  - bash: 'printf ''%s'' ''a

      b'''
    saw: {decision: allow}
  - bash: 'grep ''a

      b'' a.txt'
    saw: {decision: ask}
  - bash: 'grep "a

      b" a.txt'
    saw: {decision: ask}
  - bash: 'grep -e "$(cat <<''EOF''

      one

      two

      EOF

      )" a.txt'
    saw: {decision: ask}
  - bash: 'rg "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git log --grep "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git log --grep="$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'cat "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'wc "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'find . -name "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'jq "$(cat <<''EOF''

      one

      two

      EOF

      )" a.txt'
    saw: {decision: ask}
  - bash: 'sort "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'basename "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
  - bash: 'test -n "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'printf -m "$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'printf a="$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'grep a="$(cat <<''EOF''

      one

      EOF

      )" a.txt'
    saw: {decision: ask}
  - bash: 'sed -n "$(cat <<''EOF''

      one

      two

      EOF

      )" a.txt'
    saw: {decision: ask}
  - bash: 'which "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git diff "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'git log a="$(cat <<''EOF''

      one

      EOF

      )"'
    saw: {decision: ask}
  - bash: 'diff "$(cat <<''EOF''

      one

      two

      EOF

      )" a.txt'
    saw: {decision: allow}
  - bash: 'head "$(cat <<''EOF''

      one

      two

      EOF

      )"'
    saw: {decision: allow}
