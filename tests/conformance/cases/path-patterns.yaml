- name: paths-fold-case-per-code-unit
  note: Case is folded per UTF-16 code unit, never from non-ASCII to ASCII, and a ? or a class matches one unit.
  files: {.claude/rules/d0.md: '---

      paths: ''d0/ΟΔΟΣ*/**''

      ---

      text', d0/ΟΔΟΣΑ/a.md: x, .claude/rules/d1.md: '---

      paths: ''d1/οδοσ/**''

      ---

      text', d1/ΟΔΟΣ/a.md: x, .claude/rules/d2.md: '---

      paths: ''d2/σ''

      ---

      text', d2/ς: x, .claude/rules/d3.md: '---

      paths: ''d3/?stanbul/**''

      ---

      text', d3/İstanbul/a.md: x, .claude/rules/d4.md: '---

      paths: ''d4/?.md''

      ---

      text', d4/😀.md: x, .claude/rules/d5.md: '---

      paths: ''d5/??.md''

      ---

      text', d5/😀.md: x, .claude/rules/d6.md: '---

      paths: ''d6/k''

      ---

      text', d6/K: x, .claude/rules/d7.md: '---

      paths: ''d7/K''

      ---

      text', d7/k: x, .claude/rules/d8.md: '---

      paths: ''d8/s''

      ---

      text', d8/ſ: x, .claude/rules/d9.md: '---

      paths: ''d9/i''

      ---

      text', d9/ı: x, .claude/rules/d10.md: '---

      paths: ''d10/i''

      ---

      text', d10/İ: x, .claude/rules/d11.md: '---

      paths: ''d11/ß''

      ---

      text', d11/ẞ: x, .claude/rules/d12.md: '---

      paths: ''d12/ss''

      ---

      text', d12/ß: x, .claude/rules/d13.md: '---

      paths: ''d13/µ''

      ---

      text', d13/μ: x, .claude/rules/d14.md: '---

      paths: ''d14/å''

      ---

      text', d14/Å: x, .claude/rules/d15.md: '---

      paths: ''d15/𐐀''

      ---

      text', d15/𐐨: x, .claude/rules/d16.md: '---

      paths: ''d16/ǆ''

      ---

      text', d16/ǅ: x, .claude/rules/d17.md: '---

      paths: ''d17/ᾀ''

      ---

      text', d17/ᾈ: x, .claude/rules/d18.md: '---

      paths: ''d18/é''

      ---

      text', d18/É: x, .claude/rules/d19.md: '---

      paths: ''d19/é''

      ---

      text', d19/é: x, .claude/rules/d20.md: '---

      paths: ''d20/[😀]''

      ---

      text', d20/😀: x, .claude/rules/d21.md: '---

      paths: ''d21/[😀][😀]''

      ---

      text', d21/😀: x, .claude/rules/d22.md: '---

      paths: ''d22/[a-z]''

      ---

      text', d22/K: x, .claude/rules/d23.md: '---

      paths: ''d23/[a-z]''

      ---

      text', d23/ſ: x, .claude/rules/d24.md: '---

      paths: ''d24/[а-я]''

      ---

      text', d24/Ж: x, .claude/rules/d25.md: '---

      paths: ''d25/[А-Я]''

      ---

      text', d25/ж: x, .claude/rules/d26.md: '---

      paths: ''d26/[ς]''

      ---

      text', d26/Σ: x, .claude/rules/d27.md: '---

      paths: ''d27/[×-ß]''

      ---

      text', d27/ø: x, .claude/rules/d28.md: '---

      paths: ''d28/[À-Þ]''

      ---

      text', d28/÷: x, .claude/rules/d29.md: '---

      paths: ''d29/[😀-😎]?''

      ---

      text', d29/😃: x, .claude/rules/d30.md: '---

      paths: ''d30/[Z-a]''

      ---

      text', d30/_: x, .claude/rules/d31.md: '---

      paths: ''d31/[A-z]''

      ---

      text', d31/_: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: d0/ΟΔΟΣΑ/a.md
    saw:
      decision: allow
      context: [.claude/rules/d0.md]
  - read: d1/ΟΔΟΣ/a.md
    saw:
      decision: allow
      context: [.claude/rules/d1.md]
  - read: d2/ς
    saw:
      decision: allow
      context: [.claude/rules/d2.md]
  - read: d3/İstanbul/a.md
    saw:
      decision: allow
      context: [.claude/rules/d3.md]
  - read: d4/😀.md
    saw: {decision: allow}
  - read: d5/😀.md
    saw:
      decision: allow
      context: [.claude/rules/d5.md]
  - read: d6/K
    saw: {decision: allow}
  - read: d7/k
    saw: {decision: allow}
  - read: d8/ſ
    saw: {decision: allow}
  - read: d9/ı
    saw: {decision: allow}
  - read: d10/İ
    saw: {decision: allow}
  - read: d11/ẞ
    saw: {decision: allow}
  - read: d12/ß
    saw: {decision: allow}
  - read: d13/μ
    saw:
      decision: allow
      context: [.claude/rules/d13.md]
  - read: d14/Å
    saw: {decision: allow}
  - read: d15/𐐨
    saw: {decision: allow}
  - read: d16/ǅ
    saw:
      decision: allow
      context: [.claude/rules/d16.md]
  - read: d17/ᾈ
    saw: {decision: allow}
  - read: d18/É
    saw:
      decision: allow
      context: [.claude/rules/d18.md]
  - read: d19/é
    saw: {decision: allow}
  - read: d20/😀
    saw: {decision: allow}
  - read: d21/😀
    saw:
      decision: allow
      context: [.claude/rules/d21.md]
  - read: d22/K
    saw: {decision: allow}
  - read: d23/ſ
    saw: {decision: allow}
  - read: d24/Ж
    saw:
      decision: allow
      context: [.claude/rules/d24.md]
  - read: d25/ж
    saw:
      decision: allow
      context: [.claude/rules/d25.md]
  - read: d26/Σ
    saw:
      decision: allow
      context: [.claude/rules/d26.md]
  - read: d27/ø
    saw:
      decision: allow
      context: [.claude/rules/d27.md]
  - read: d28/÷
    saw: {decision: allow}
  - read: d29/😃
    saw: {decision: allow}
  - read: d30/_
    saw:
      decision: allow
      context: [.claude/rules/d30.md]
  - read: d31/_
    saw:
      decision: allow
      context: [.claude/rules/d31.md]

- name: permission-paths-fold-case-per-code-unit
  note: Read and Edit rules fold case and count characters as the paths of a rule file do.
  files: {r0/ΟΔΟΣΑ/a.md: x, r1/ΟΔΟΣ/a.md: x, r2/ς: x, r3/İstanbul/a.md: x, r4/😀.md: x, r5/😀.md: x, r6/K: x, r7/k: x, r8/ſ: x, r9/ı: x, r10/İ: x,
    r11/ẞ: x, r12/ß: x, r13/μ: x, r14/Å: x, r15/𐐨: x, r16/ǅ: x, r17/ᾈ: x, r18/É: x, r19/é: x, r20/😀: x, r21/😀: x, .claude/settings.local.json: '{"permissions":
      {"deny": ["Read(r0/ΟΔΟΣ*/**)", "Read(r1/οδοσ/**)", "Read(r2/σ)", "Read(r3/?stanbul/**)", "Read(r4/?.md)", "Read(r5/??.md)", "Read(r6/k)",
      "Read(r7/K)", "Read(r8/s)", "Read(r9/i)", "Read(r10/i)", "Read(r11/ß)", "Read(r12/ss)", "Read(r13/µ)", "Read(r14/å)", "Read(r15/𐐀)", "Read(r16/ǆ)",
      "Read(r17/ᾀ)", "Read(r18/é)", "Read(r19/é)", "Read(r20/[😀])", "Read(r21/[😀][😀])"], "allow": ["Edit(w0/ΟΔΟΣ*/**)", "Edit(w1/οδοσ/**)", "Edit(w2/σ)",
      "Edit(w3/?stanbul/**)", "Edit(w4/?.md)", "Edit(w5/??.md)", "Edit(w6/k)", "Edit(w7/K)", "Edit(w8/s)", "Edit(w9/i)", "Edit(w10/i)", "Edit(w11/ß)",
      "Edit(w12/ss)", "Edit(w13/µ)", "Edit(w14/å)", "Edit(w15/𐐀)", "Edit(w16/ǆ)", "Edit(w17/ᾀ)", "Edit(w18/é)", "Edit(w19/é)", "Edit(w20/[😀])",
      "Edit(w21/[😀][😀])"]}}'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: r0/ΟΔΟΣΑ/a.md
    saw: {decision: deny}
  - write: w0/ΟΔΟΣΑ/a.md
    saw: {decision: allow}
  - read: r1/ΟΔΟΣ/a.md
    saw: {decision: deny}
  - write: w1/ΟΔΟΣ/a.md
    saw: {decision: allow}
  - read: r2/ς
    saw: {decision: deny}
  - write: w2/ς
    saw: {decision: allow}
  - read: r3/İstanbul/a.md
    saw: {decision: deny}
  - write: w3/İstanbul/a.md
    saw: {decision: allow}
  - read: r4/😀.md
    saw: {decision: allow}
  - write: w4/😀.md
    saw: {decision: ask}
  - read: r5/😀.md
    saw: {decision: deny}
  - write: w5/😀.md
    saw: {decision: allow}
  - read: r6/K
    saw: {decision: deny}
  - write: w6/K
    saw: {decision: ask}
  - read: r7/k
    saw: {decision: allow}
  - write: w7/k
    saw: {decision: ask}
  - read: r8/ſ
    saw: {decision: allow}
  - write: w8/ſ
    saw: {decision: ask}
  - read: r9/ı
    saw: {decision: allow}
  - write: w9/ı
    saw: {decision: ask}
  - read: r10/İ
    saw: {decision: allow}
  - write: w10/İ
    saw: {decision: ask}
  - read: r11/ẞ
    saw: {decision: allow}
  - write: w11/ẞ
    saw: {decision: ask}
  - read: r12/ß
    saw: {decision: allow}
  - write: w12/ß
    saw: {decision: ask}
  - read: r13/μ
    saw: {decision: deny}
  - write: w13/μ
    saw: {decision: allow}
  - read: r14/Å
    saw: {decision: deny}
  - write: w14/Å
    saw: {decision: ask}
  - read: r15/𐐨
    saw: {decision: allow}
  - write: w15/𐐨
    saw: {decision: ask}
  - read: r16/ǅ
    saw: {decision: deny}
  - write: w16/ǅ
    saw: {decision: allow}
  - read: r17/ᾈ
    saw: {decision: allow}
  - write: w17/ᾈ
    saw: {decision: ask}
  - read: r18/É
    saw: {decision: deny}
  - write: w18/É
    saw: {decision: allow}
  - read: r19/é
    saw: {decision: deny}
  - write: w19/é
    saw: {decision: ask}
  - read: r20/😀
    saw: {decision: allow}
  - write: w20/😀
    saw: {decision: ask}
  - read: r21/😀
    saw: {decision: deny}
  - write: w21/😀
    saw: {decision: allow}

- name: permission-paths-in-nfc
  note: A deny or ask rule also matches the NFC form of a path, and an allow rule does not. Patterns are not normalized.
  files: {r0/é: x, r1/é: x, r2/é: x, r3/é: x, r4/é: x, .claude/settings.local.json: '{"permissions": {"deny": ["Read(r0/\u00e9)", "Read(r1/e\u0301)",
      "Read(r2/e\u0301)", "Read(r3/?)", "Read(r4/??)", "Edit(v/\u00e9)"], "allow": ["Edit(w0/\u00e9)", "Edit(w1/e\u0301)", "Edit(w2/e\u0301)",
      "Edit(w3/?)", "Edit(w4/??)"], "ask": ["Read(q/\u00e9)"]}}', q/é: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: r0/é
    saw: {decision: deny}
  - write: w0/é
    saw: {decision: ask}
  - read: r1/é
    saw: {decision: deny}
  - write: w1/é
    saw: {decision: allow}
  - read: r2/é
    saw: {decision: allow}
  - write: w2/é
    saw: {decision: ask}
  - read: r3/é
    saw: {decision: deny}
  - write: w3/é
    saw: {decision: ask}
  - read: r4/é
    saw: {decision: deny}
  - write: w4/é
    saw: {decision: allow}
  - read: q/é
    saw: {decision: ask}
  - write: v/é
    saw: {decision: deny}
  - bash: cat r0/é
    saw: {decision: deny}

- name: paths-character-classes
  note: A class ends at its first ], and matches nothing if it is empty, holds a wildcard or has that bracket escaped.
  files: {.claude/rules/d0.md: '---

      paths: ''d0/[]a].ts''

      ---

      text', d0/a.ts: x, .claude/rules/d1.md: '---

      paths: ''d1/[]a].ts''

      ---

      text', 'd1/].ts': x, .claude/rules/d2.md: '---

      paths: ''d2/[]a].ts''

      ---

      text', 'd2/[]a].ts': x, .claude/rules/d3.md: '---

      paths: ''d3/[]a].ts''

      ---

      text', 'd3/a].ts': x, .claude/rules/d4.md: '---

      paths: ''d4/[]''

      ---

      text', 'd4/[]': x, .claude/rules/d5.md: '---

      paths: ''d5/a[]*''

      ---

      text', d5/ab: x, .claude/rules/d6.md: '---

      paths: ''d6/[!]a]''

      ---

      text', d6/a: x, .claude/rules/d7.md: '---

      paths: ''d7/[!]a]''

      ---

      text', 'd7/!a]': x, .claude/rules/d8.md: '---

      paths: ''d8/[^]a]''

      ---

      text', 'd8/^a]': x, .claude/rules/d9.md: '---

      paths: ''d9/[^]a]''

      ---

      text', 'd9/ba]': x, .claude/rules/d10.md: '---

      paths: ''d10/[\]a]''

      ---

      text', d10/a: x, .claude/rules/d11.md: '---

      paths: ''d11/[\]a]''

      ---

      text', 'd11/]': x, .claude/rules/d12.md: '---

      paths: ''d12/[a\]]''

      ---

      text', 'd12/]': x, .claude/rules/d13.md: '---

      paths: ''d13/[a\]]''

      ---

      text', 'd13/a]': x, .claude/rules/d14.md: '---

      paths: ''d14/[[:alpha:]]''

      ---

      text', d14/a: x, .claude/rules/d15.md: '---

      paths: ''d15/[[:alpha:]]''

      ---

      text', 'd15/a]': x, .claude/rules/d16.md: '---

      paths: ''d16/[a/b]''

      ---

      text', d16/a: x, .claude/rules/d17.md: '---

      paths: ''d17/[z-a]''

      ---

      text', d17/z: x, .claude/rules/d18.md: '---

      paths: ''d18/[z-ab]''

      ---

      text', d18/b: x, .claude/rules/d19.md: '---

      paths: ''d19/[a-]''

      ---

      text', d19/-: x, .claude/rules/d20.md: '---

      paths: ''d20/[!-a]''

      ---

      text', d20/0: x, .claude/rules/d21.md: '---

      paths: ''d21/[!a-]''

      ---

      text', d21/-: x, .claude/rules/d22.md: '---

      paths: ''d22/[^-a]''

      ---

      text', d22/_: x, .claude/rules/d23.md: '---

      paths: ''d23/[*]''

      ---

      text', d23/*: x, .claude/rules/d24.md: '---

      paths: ''d24/[*]x''

      ---

      text', d24/*x: x, .claude/rules/d25.md: '---

      paths: ''d25/[?]''

      ---

      text', 'd25/?': x, .claude/rules/d26.md: '---

      paths: ''d26/[.]''

      ---

      text', d26/.a: x, .claude/rules/d27.md: '---

      paths: ''d27/[a*]''

      ---

      text', d27/a: x, .claude/rules/d28.md: '---

      paths: ''d28/[a?]''

      ---

      text', d28/a: x, .claude/rules/d29.md: '---

      paths: ''d29/\?''

      ---

      text', d29/a: x, .claude/rules/d30.md: '---

      paths: ''d30/\*''

      ---

      text', d30/*: x, .claude/rules/d31.md: '---

      paths: ''d31/\*x''

      ---

      text', d31/*x: x, .claude/rules/d32.md: '---

      paths: ''d32/\*x''

      ---

      text', d32/ax: x, .claude/rules/d33.md: '---

      paths: ''d33/a]''

      ---

      text', 'd33/a]': x, .claude/rules/d34.md: '---

      paths: ''d34/[[]a''

      ---

      text', 'd34/[a': x, .claude/rules/d35.md: '---

      paths: ''d35/a***b''

      ---

      text', d35/axb: x, .claude/rules/d36.md: '---

      paths: ''d36/\[]a]''

      ---

      text', 'd36/[]a]': x, .claude/rules/d37.md: '---

      paths: ''d37/[я-аb]''

      ---

      text', d37/b: x, .claude/rules/d38.md: '---

      paths: ''d38/[\-a]''

      ---

      text', d38/-: x, .claude/rules/d39.md: '---

      paths: ''d39/\é''

      ---

      text', d39/é: x, .claude/rules/d40.md: '---

      paths: ''d40/[a-c-e]''

      ---

      text', d40/-: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: d0/a.ts
    saw: {decision: allow}
  - read: d1/].ts
    saw: {decision: allow}
  - read: d2/[]a].ts
    saw: {decision: allow}
  - read: d3/a].ts
    saw: {decision: allow}
  - read: d4/[]
    saw: {decision: allow}
  - read: d5/ab
    saw: {decision: allow}
  - read: d6/a
    saw: {decision: allow}
  - read: d7/!a]
    saw:
      decision: allow
      context: [.claude/rules/d7.md]
  - read: d8/^a]
    saw:
      decision: allow
      context: [.claude/rules/d8.md]
  - read: d9/ba]
    saw: {decision: allow}
  - read: d10/a
    saw: {decision: allow}
  - read: d11/]
    saw: {decision: allow}
  - read: d12/]
    saw: {decision: allow}
  - read: d13/a]
    saw: {decision: allow}
  - read: d14/a
    saw: {decision: allow}
  - read: d15/a]
    saw:
      decision: allow
      context: [.claude/rules/d15.md]
  - read: d16/a
    saw:
      decision: allow
      context: [.claude/rules/d16.md]
  - read: d17/z
    saw: {decision: allow}
  - read: d18/b
    saw:
      decision: allow
      context: [.claude/rules/d18.md]
  - read: d19/-
    saw:
      decision: allow
      context: [.claude/rules/d19.md]
  - read: d20/0
    saw:
      decision: allow
      context: [.claude/rules/d20.md]
  - read: d21/-
    saw:
      decision: allow
      context: [.claude/rules/d21.md]
  - read: d22/_
    saw:
      decision: allow
      context: [.claude/rules/d22.md]
  - read: d23/*
    saw: {decision: allow}
  - read: d24/*x
    saw: {decision: allow}
  - read: d25/?
    saw: {decision: allow}
  - read: d26/.a
    saw: {decision: error}
  - read: d27/a
    saw: {decision: allow}
  - read: d28/a
    saw: {decision: allow}
  - read: d29/a
    saw: {decision: allow}
  - read: d30/*
    saw:
      decision: allow
      context: [.claude/rules/d30.md]
  - read: d31/*x
    saw:
      decision: allow
      context: [.claude/rules/d31.md]
  - read: d32/ax
    saw: {decision: allow}
  - read: d33/a]
    saw:
      decision: allow
      context: [.claude/rules/d33.md]
  - read: d34/[a
    saw:
      decision: allow
      context: [.claude/rules/d34.md]
  - read: d35/axb
    saw:
      decision: allow
      context: [.claude/rules/d35.md]
  - read: d36/[]a]
    saw:
      decision: allow
      context: [.claude/rules/d36.md]
  - read: d37/b
    saw: {decision: allow}
  - read: d38/-
    saw:
      decision: allow
      context: [.claude/rules/d38.md]
  - read: d39/é
    saw:
      decision: allow
      context: [.claude/rules/d39.md]
  - read: d40/-
    saw:
      decision: allow
      context: [.claude/rules/d40.md]

- name: permission-paths-character-classes
  note: Read and Edit rules parse a class as the paths of a rule file do.
  files: {r0/a.ts: x, 'r1/].ts': x, r2/a: x, r3/b: x, r4/a: x, r5/0: x, .claude/settings.local.json: '{"permissions": {"deny": ["Read(r0/[]a].ts)",
      "Read(r1/[]a].ts)", "Read(r2/[a*])", "Read(r3/[z-ab])", "Read(r4/[a/b])", "Read(r5/[!-a])"], "allow": ["Edit(w0/[]a].ts)", "Edit(w1/[]a].ts)",
      "Edit(w2/[a*])", "Edit(w3/[z-ab])", "Edit(w4/[a/b])", "Edit(w5/[!-a])"]}}'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: r0/a.ts
    saw: {decision: allow}
  - write: w0/a.ts
    saw: {decision: ask}
  - read: r1/].ts
    saw: {decision: allow}
  - write: w1/].ts
    saw: {decision: ask}
  - read: r2/a
    saw: {decision: allow}
  - write: w2/a
    saw: {decision: ask}
  - read: r3/b
    saw: {decision: deny}
  - write: w3/b
    saw: {decision: allow}
  - read: r4/a
    saw: {decision: deny}
  - write: w4/a
    saw: {decision: allow}
  - read: r5/0
    saw: {decision: deny}
  - write: w5/0
    saw: {decision: allow}

- name: paths-negation-in-braces
  note: A negation inside braces excludes a file.
  files: {.claude/rules/r.md: '---

      paths: ["{src/**/*.ts,!src/a.ts}"]

      ---

      text', src/a.ts: x, src/b.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: src/a.ts
    saw: {decision: allow}
  - read: src/b.ts
    saw:
      decision: allow
      context: [.claude/rules/r.md]

- name: paths-only-negations-in-braces
  note: A brace list of negations excludes files from an earlier pattern.
  files: {.claude/rules/r.md: '---

      paths: ["src/**/*.ts", "{!src/a.ts,!src/c.ts}"]

      ---

      text', src/a.ts: x, src/b.ts: x}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - read: src/a.ts
    saw: {decision: allow}
  - read: src/b.ts
    saw:
      decision: allow
      context: [.claude/rules/r.md]
