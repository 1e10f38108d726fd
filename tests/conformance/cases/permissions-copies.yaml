- dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *)]
          deny: [Edit(d/**)]
    d/b.txt: x
    d/e/c.txt: x
  name: copy-source-folder
  note: cp is also checked as a write to TARGET/NAME, as if its target were a folder.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp d/b.txt out
    saw: {decision: allow}
  - bash: cp d/e/c.txt out
    saw: {decision: allow}
  - bash: cp -r d out
    saw: {decision: deny}
  - bash: cp -r d/e out
    saw: {decision: deny}
  - bash: cp d out
    saw: {decision: deny}
  - bash: cp -v d/b.txt out
    saw: {decision: ask}

- dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *)]
          deny: [Edit(/d/**)]
    d/b.txt: x
    d/e/c.txt: x
  name: copy-source-anchored-folder
  note: cp is also checked as a write to TARGET/NAME, as if its target were a folder.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp d/b.txt out
    saw: {decision: allow}
  - bash: cp d/e/c.txt out
    saw: {decision: allow}
  - bash: cp -r d out
    saw: {decision: deny}
  - bash: cp -r d/e out
    saw: {decision: deny}
  - bash: cp d out
    saw: {decision: allow}
  - bash: cp -v d/b.txt out
    saw: {decision: ask}

- dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *)]
          deny: [Edit(b.txt)]
    d/b.txt: x
    d/e/c.txt: x
  name: copy-source-name
  note: cp is also checked as a write to TARGET/NAME, as if its target were a folder.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp d/b.txt out
    saw: {decision: deny}
  - bash: cp d/e/c.txt out
    saw: {decision: allow}
  - bash: cp -r d out
    saw: {decision: ask}
  - bash: cp -r d/e out
    saw: {decision: ask}
  - bash: cp d out
    saw: {decision: allow}
  - bash: cp -v d/b.txt out
    saw: {decision: deny}

- args: [--permission-mode, default]
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *)]
          deny: [Edit(.env.*)]
    .env: x
    .env.example: x
    a.txt: x
    d/b.txt: x
  name: copy-source-env-example
  note: cp is also checked as a write to TARGET/NAME, as if its target were a folder.
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp .env.example .env
    saw: {decision: deny}
  - bash: cp .env.example out
    saw: {decision: deny}
  - bash: cp a.txt .env.x
    saw: {decision: deny}
  - bash: cp a.txt .env
    saw: {decision: allow}
  - bash: cp .env.example d/
    saw: {decision: deny}
  - bash: cp d/b.txt out
    saw: {decision: allow}
  - bash: cp .env.example .env.local
    saw: {decision: deny}

- name: copy-lands-on-protected
  note: A protected source asks, and so does a protected TARGET/NAME.
  dry: true
  args: [--permission-mode, default]
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *), Bash(mv *)]
    .vscode/a.json: x
    .npmrc: x
    d/.npmrc: x
    d/git: x
    a.txt: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp .vscode/a.json out
    saw: {decision: ask}
  - bash: cp .claude/settings.json out
    saw: {decision: ask}
  - bash: cp .git/HEAD out
    saw: {decision: ask}
  - bash: cp .npmrc out
    saw: {decision: ask}
  - bash: cp d/.npmrc out
    saw: {decision: ask}
  - bash: cp .vscode out
    saw: {decision: ask}
  - bash: cp .vscode/ out
    saw: {decision: ask}
  - bash: cp d/git .config
    saw: {decision: ask}
  - bash: cp a.txt .npmrc d
    saw: {decision: ask}
  - bash: mv .vscode/a.json out
    saw: {decision: ask}
  - bash: mv d/git .config
    saw: {decision: ask}

- name: copy-and-move-into-denied-place
  note: cp and mv are checked as a write to TARGET/NAME.
  dry: true
  args: [--permission-mode, default]
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *), Bash(mv *)]
          deny: [Edit(/lib/*.txt), Edit(*.key)]
          ask: [Edit(/lib/*.md)]
    a.txt: x
    a.key: x
    b.md: x
    lib/c.md: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp a.txt lib
    saw: {decision: deny}
  - bash: cp a.txt lib/
    saw: {decision: deny}
  - bash: cp b.md a.txt lib
    saw: {decision: deny}
  - bash: cp b.md lib
    saw: {decision: allow}
  - bash: cp *.txt lib
    saw: {decision: ask}
  - bash: cp *.key out
    saw: {decision: ask}
  - bash: cp a.* lib
    saw: {decision: ask}
  - bash: cp -t lib a.txt
    saw: {decision: deny}
  - bash: cp --target-directory=lib a.txt
    saw: {decision: deny}
  - bash: cp -T a.txt lib
    saw: {decision: deny}
  - bash: cp -r a.txt lib
    saw: {decision: deny}
  - bash: cp a.key
    saw: {decision: deny}
  - bash: cp a.key /tmp/out
    saw: {decision: ask}
  - bash: cp a.key ~/out
    saw: {decision: deny}
  - bash: cp a.key o*
    saw: {decision: deny}
  - bash: cd ./lib && cp ../a.txt .
    saw: {decision: deny}
  - bash: cd lib && cp ../a.txt .
    saw: {decision: deny}
  - bash: mv a.txt lib
    saw: {decision: deny}
  - bash: mv a.txt lib/
    saw: {decision: deny}
  - bash: mv -t lib a.txt
    saw: {decision: deny}
  - bash: mv b.md lib
    saw: {decision: allow}

- name: copy-with-unclear-operand
  note: With a pattern or a ~ among its operands, or with only one, cp is checked as if it wrote them all.
  dry: true
  args: [--permission-mode, default]
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *), Bash(mv *), Edit(~/out/**)]
          deny: [Edit(/a.txt), Edit(/lib/b.txt), Edit(~/out/b.txt), Edit(/o*/c.txt)]
    a.txt: x
    b.txt: x
    c.txt: x
    d.txt: x
    lib/c.md: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp a.txt lib
    saw: {decision: allow}
  - bash: cp a.txt o*
    saw: {decision: deny}
  - bash: cp c.txt o*
    saw: {decision: ask}
  - bash: cp a.txt ~/out
    saw: {decision: deny}
  - bash: cp b.txt ~/out
    saw: {decision: deny}
  - bash: cp d.txt ~/out
    saw: {decision: allow}
  - bash: cp d.txt ~/out/d.txt
    saw: {decision: allow}
  - bash: cp b.txt /home/dev/out
    saw: {decision: deny}
  - bash: cp a.txt $HOME/out
    saw: {decision: deny}
  - bash: cp b.txt "$HOME/out"
    saw: {decision: deny}
  - bash: cp a.txt *.md lib
    saw: {decision: deny}
  - bash: cp b.txt *.md lib
    saw: {decision: deny}
  - bash: cp a.txt ~/repo/d.txt lib
    saw: {decision: deny}
  - bash: cp ~/repo/a.txt lib
    saw: {decision: deny}
  - bash: cp ~/repo/b.txt lib
    saw: {decision: deny}
  - bash: cp a.txt
    saw: {decision: deny}
  - bash: cp lib/. out
    saw: {decision: allow}
  - bash: cp d.txt new.txt
    saw: {decision: allow}
  - bash: cp d.txt c.txt
    saw: {decision: allow}
  - bash: cp -v a.txt lib
    saw: {decision: ask}
  - bash: cp -p a.txt lib
    saw: {decision: ask}
  - bash: cp '[d].txt' lib
    saw: {decision: ask}
  - bash: mv b.txt ~/out
    saw: {decision: deny}
  - bash: mv c.txt o*
    saw: {decision: ask}
  - bash: mv b.txt *.md lib
    saw: {decision: deny}
  - bash: cp d.txt /dev/null
    saw: {decision: ask}

- name: copy-typical-edges
  note: A source that is checked as a write needs an Edit rule outside the working folders.
  dry: true
  args: [--permission-mode, acceptEdits]
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Read(~/notes/**), Bash(mv *)]
          deny: [Edit(/a.txt)]
    .claude/agent-memory/x/old.md: x
    ~/notes/n.txt: x
    a.txt: x
    b.txt: x
    b.md: x
    lib/c.md: x
    app/[id].ts: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp ~/notes/n.txt lib
    saw: {decision: ask}
  - bash: cp /home/dev/notes/n.txt lib
    saw: {decision: ask}
  - bash: cp b.txt .claude/agent-memory/x/new.md
    saw: {decision: ask}
  - bash: cp b.md .claude/agent-memory/x/new.md
    saw: {decision: allow}
  - bash: cp b.md .claude/agent-memory/x/
    saw: {decision: ask}
  - bash: mv b.txt .claude/agent-memory/x/new.md
    saw: {decision: ask}
  - bash: cp "app/[id].ts" lib
    saw: {decision: ask}
  - bash: cp app/* lib
    saw: {decision: ask}
  - bash: cp ~/repo/b.txt lib
    saw: {decision: allow}
  - bash: cp a.txt /home/dev/repo/lib
    saw: {decision: allow}
  - bash: cp a.txt ../repo/lib
    saw: {decision: allow}
  - bash: cp a.txt lib/../out
    saw: {decision: ask}
  - bash: cp a.txt "my copy.txt"
    saw: {decision: allow}
  - bash: cp a.txt b.txt~
    saw: {decision: allow}
  - bash: cp a.txt "~b"
    saw: {decision: deny}
  - bash: cp a.txt .vscode/x
    saw: {decision: ask}
  - bash: cp a.txt /tmp/x
    saw: {decision: ask}
  - bash: cp b.txt
    saw: {decision: allow}
  - bash: cp -- a.txt lib
    saw: {decision: ask}
  - bash: cp -f a.txt lib
    saw: {decision: ask}
  - bash: cp -t lib a.txt
    saw: {decision: deny}
  - bash: cd ./lib && cp ../a.txt x
    saw: {decision: allow}
  - bash: cd lib && cp ../a.txt x
    saw: {decision: ask}
  - bash: cp a.txt "x-$USER.txt"
    saw: {decision: deny}

- name: copy-from-outside
  note: A Read rule is not enough to copy from outside the working folders.
  dry: true
  args: [--permission-mode, default]
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(cp *), Read(~/r/**), Edit(~/e/**), Read(~/both/**), Edit(~/both/**), Read(~/no/**)]
          deny: [Edit(~/no/**), Edit(/a.txt)]
    ~/r/n.txt: x
    ~/e/n.txt: x
    ~/both/n.txt: x
    ~/no/n.txt: x
    a.txt: x
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: cp /home/dev/r/n.txt out
    saw: {decision: ask}
  - bash: cp /home/dev/e/n.txt out
    saw: {decision: allow}
  - bash: cp /home/dev/both/n.txt out
    saw: {decision: allow}
  - bash: cp /home/dev/no/n.txt out
    saw: {decision: ask}
  - bash: cp ~/both/n.txt out
    saw: {decision: allow}
  - bash: cp ~/e/n.txt out
    saw: {decision: allow}
  - bash: cp --target-directory=lib a.txt
    saw: {decision: deny}
  - bash: cp -T a.txt out
    saw: {decision: deny}
  - bash: cp -n a.txt out
    saw: {decision: ask}
  - bash: cp -u a.txt out
    saw: {decision: deny}
  - bash: cp -i a.txt out
    saw: {decision: ask}
  - bash: cp -l a.txt out
    saw: {decision: deny}
  - bash: cp -s a.txt out
    saw: {decision: deny}
