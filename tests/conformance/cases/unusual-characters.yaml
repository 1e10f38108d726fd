- name: frontmatter-with-unusual-characters
  note: Doubled delimiters, CR line ends, invisible characters and typographic quotes in the frontmatter of rules, skills and subagents.
  files: {app/a.rb: x, .claude/rules/doubled.md: '---

      ---

      description: Rule.

      paths: app/**

      ---

      Text.

      doubled', .claude/skills/doubled/SKILL.md: '---

      ---

      description: Skill.

      paths: app/**

      ---

      Text.

      ', .claude/agents/doubled.md: '---

      ---

      name: doubled

      description: Reviews

      ---

      Text.

      ', .claude/rules/doubled-blank.md: '---


      ---

      description: Rule.

      paths: app/**

      ---

      Text.

      doubled-blank', .claude/skills/doubled-blank/SKILL.md: '---


      ---

      description: Skill.

      paths: app/**

      ---

      Text.

      ', .claude/agents/doubled-blank.md: '---


      ---

      name: doubled-blank

      description: Reviews

      ---

      Text.

      ', .claude/rules/cr.md: "---\rdescription: Rule.\rpaths: app/**\r---\rText.\rcr", .claude/skills/cr/SKILL.md: "---\rdescription: Skill.\r\
      paths: app/**\r---\rText.\r", .claude/agents/cr.md: "---\rname: cr\rdescription: Reviews\r---\rText.\r", .claude/rules/nbsp-after-colon.md: '---

      description: Rule.

      paths: app/**

      ---

      Text.

      nbsp-after-colon', .claude/skills/nbsp-after-colon/SKILL.md: '---

      description: Skill.

      paths: app/**

      ---

      Text.

      ', .claude/agents/nbsp-after-colon.md: '---

      name: nbsp-after-colon

      description: Reviews

      ---

      Text.

      ', .claude/rules/nbsp-after-colon-quoted.md: '---

      description: Rule.

      paths: "app/**"

      ---

      Text.

      nbsp-after-colon-quoted', .claude/skills/nbsp-after-colon-quoted/SKILL.md: '---

      description: Skill.

      paths: "app/**"

      ---

      Text.

      ', .claude/agents/nbsp-after-colon-quoted.md: '---

      name: nbsp-after-colon-quoted

      description: "Reviews"

      ---

      Text.

      ', .claude/rules/nbsp-before-colon.md: '---

      description: Rule.

      paths : app/**

      ---

      Text.

      nbsp-before-colon', .claude/skills/nbsp-before-colon/SKILL.md: '---

      description: Skill.

      paths : app/**

      ---

      Text.

      ', .claude/agents/nbsp-before-colon.md: '---

      name: nbsp-before-colon

      description : Reviews

      ---

      Text.

      ', .claude/rules/nbsp-before-key.md: '---

      description: Rule.

       paths: app/**

      ---

      Text.

      nbsp-before-key', .claude/skills/nbsp-before-key/SKILL.md: '---

      description: Skill.

       paths: app/**

      ---

      Text.

      ', .claude/agents/nbsp-before-key.md: '---

      name: nbsp-before-key

       description: Reviews

      ---

      Text.

      ', .claude/rules/nbsp-before-value.md: '---

      description: Rule.

      paths:  app/**

      ---

      Text.

      nbsp-before-value', .claude/skills/nbsp-before-value/SKILL.md: '---

      description: Skill.

      paths:  app/**

      ---

      Text.

      ', .claude/agents/nbsp-before-value.md: '---

      name: nbsp-before-value

      description:  Reviews

      ---

      Text.

      ', .claude/rules/nbsp-after-value.md: '---

      description: Rule.

      paths: app/** 

      ---

      Text.

      nbsp-after-value', .claude/skills/nbsp-after-value/SKILL.md: '---

      description: Skill.

      paths: app/** 

      ---

      Text.

      ', .claude/agents/nbsp-after-value.md: '---

      name: nbsp-after-value

      description: Reviews 

      ---

      Text.

      ', .claude/rules/nbsp-after-opening.md: '--- 

      description: Rule.

      paths: app/**

      ---

      Text.

      nbsp-after-opening', .claude/skills/nbsp-after-opening/SKILL.md: '--- 

      description: Skill.

      paths: app/**

      ---

      Text.

      ', .claude/agents/nbsp-after-opening.md: '--- 

      name: nbsp-after-opening

      description: Reviews

      ---

      Text.

      ', .claude/rules/nbsp-indent.md: '---

      description: Rule.

      paths:

        - app/**

      ---

      Text.

      nbsp-indent', .claude/skills/nbsp-indent/SKILL.md: '---

      description: Skill.

      paths:

        - app/**

      ---

      Text.

      ', .claude/agents/nbsp-indent.md: '---

      name: nbsp-indent

      description:

        - Reviews

      ---

      Text.

      ', .claude/rules/nbsp-after-dash.md: "---\ndescription: Rule.\npaths:\n  - app/**\n---\nText.\nnbsp-after-dash", .claude/skills/nbsp-after-dash/SKILL.md: "---\n\
      description: Skill.\npaths:\n  - app/**\n---\nText.\n", .claude/agents/nbsp-after-dash.md: "---\nname: nbsp-after-dash\ndescription:\n \
      \ - Reviews\n---\nText.\n", .claude/rules/zwsp-after-value.md: '---

      description: Rule.

      paths: app/**​

      ---

      Text.

      zwsp-after-value', .claude/skills/zwsp-after-value/SKILL.md: '---

      description: Skill.

      paths: app/**​

      ---

      Text.

      ', .claude/agents/zwsp-after-value.md: '---

      name: zwsp-after-value

      description: Reviews​

      ---

      Text.

      ', .claude/rules/feff-after-value.md: "---\ndescription: Rule.\npaths: app/**\uFEFF\n---\nText.\nfeff-after-value", .claude/skills/feff-after-value/SKILL.md: "---\n\
      description: Skill.\npaths: app/**\uFEFF\n---\nText.\n", .claude/agents/feff-after-value.md: "---\nname: feff-after-value\ndescription:\
      \ Reviews\uFEFF\n---\nText.\n", .claude/rules/curly.md: '---

      description: Rule.

      paths: “app/**”

      ---

      Text.

      curly', .claude/skills/curly/SKILL.md: '---

      description: Skill.

      paths: “app/**”

      ---

      Text.

      ', .claude/agents/curly.md: '---

      name: curly

      description: “Reviews”

      ---

      Text.

      ', .claude/rules/two-boms.md: "\uFEFF\uFEFF---\ndescription: Rule.\npaths: app/**\n---\nText.\ntwo-boms", .claude/skills/two-boms/SKILL.md: "\uFEFF\uFEFF\
      ---\ndescription: Skill.\npaths: app/**\n---\nText.\n", .claude/agents/two-boms.md: "\uFEFF\uFEFF---\nname: two-boms\ndescription: Reviews\n\
      ---\nText.\n", .claude/rules/nbsp-after-colon-glob.md: '---

      paths: app/**/*.rb

      ---

      glob

      ', .claude/rules/nbsp-after-colon-word.md: '---

      paths: app

      ---

      word

      ', .claude/rules/past-brace-limit.md: '---

      paths: "app/{a,b}{,x}{,x}{,x}{,x}{,x}{,x}{,x}{,x}{,x}{,x}.rb"

      ---

      Braces.

      '}
  launch:
    context: [.claude/rules/nbsp-after-colon-word.md, .claude/rules/nbsp-after-colon-glob.md, .claude/rules/two-boms.md, .claude/rules/nbsp-indent.md,
      .claude/rules/nbsp-before-key.md, .claude/rules/nbsp-before-colon.md, .claude/rules/nbsp-after-colon-quoted.md, .claude/rules/cr.md, .claude/rules/doubled-blank.md,
      .claude/rules/doubled.md]
    skills: [cr, doubled, doubled-blank, nbsp-after-colon-quoted, nbsp-before-colon, nbsp-before-key, nbsp-indent, two-boms]
    agents: [curly, feff-after-value, nbsp-after-dash, nbsp-after-opening, nbsp-after-value, nbsp-before-value, zwsp-after-value]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: app/a.rb
    saw:
      decision: allow
      context: [.claude/rules/feff-after-value.md, .claude/rules/nbsp-after-opening.md, .claude/rules/nbsp-after-value.md, .claude/rules/nbsp-before-value.md,
        .claude/rules/nbsp-after-colon.md]
      skills: [feff-after-value, nbsp-after-colon, nbsp-after-opening, nbsp-after-value, nbsp-before-value]

- name: rules-with-unusual-characters
  note: A no-break space, a zero-width space or a line break in a permission rule is not a space.
  dry: true
  files:
    a.txt: x
    b.txt: x
    c d.txt: x
    .claude/settings.json:
      json:
        permissions:
          deny: [Bash(aa x *), Bash(bb x *), Bash( cc x *), Bash(dd x * ), Bash(ee x) , Bash(ff x), 'Bash(gg

              x *)', Bash(hh​ x *), 'Bash(ii x:*)', Read(a.txt ), Read( b.txt), Read(c d.txt), Bash(jj –f *), Bash(kk x )]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: aa x y
    saw: {decision: ask}
  - bash: bb x y
    saw: {decision: ask}
  - bash: cc x y
    saw: {decision: deny}
  - bash: dd x y
    saw: {decision: deny}
  - bash: ee x
    saw: {decision: ask}
  - bash: ff x
    saw: {decision: ask}
  - bash: gg x y
    saw: {decision: ask}
  - bash: hh x y
    saw: {decision: ask}
  - bash: ii x y
    saw: {decision: ask}
  - bash: jj -f y
    saw: {decision: ask}
  - bash: kk x
    saw: {decision: ask}
  - read: a.txt
    saw: {decision: deny}
  - read: b.txt
    saw: {decision: allow}
  - read: c d.txt
    saw: {decision: allow}

- name: rules-with-line-breaks
  note: How a rule with a line break meets a command with one.
  dry: true
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(aa x

              bb y)', 'Bash(cc x

              dd *)', 'Bash(ee ''x

              y'' *)']
          deny: ['Bash(ff x

              gg y)', 'Bash(hh x

              ii *)']
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: 'aa x

      bb y'
    saw: {decision: allow}
  - bash: bb y
    saw: {decision: ask}
  - bash: 'cc x

      dd y'
    saw: {decision: ask}
  - bash: 'ee ''x

      y'' z'
    saw: {decision: allow}
  - bash: 'ff x

      gg y'
    saw: {decision: deny}
  - bash: gg y
    saw: {decision: ask}
  - bash: 'hh x

      ii y'
    saw: {decision: ask}
