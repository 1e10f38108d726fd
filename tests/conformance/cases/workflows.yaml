- name: workflow-files
  note: A .js file directly in a workflows directory is listed if it starts with a literal meta that has a name and a description.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-meta-name'', description: ''WFD''}

      return 1

      '
    .claude/workflows/b.mjs: 'export const meta = {name: ''wf-mjs'', description: ''WFD''}

      return 1

      '
    .claude/workflows/c.ts: 'export const meta = {name: ''wf-ts'', description: ''WFD''}

      return 1

      '
    .claude/workflows/sub/d.js: 'export const meta = {name: ''wf-sub'', description: ''WFD''}

      return 1

      '
    .claude/workflows/e.js: '// c

      /* d */

      export const meta = {name: ''wf-comment'', description: ''WFD''}

      return 1

      '
    .claude/workflows/f.js: 'const a=1

      export const meta = {name: ''wf-second'', description: ''WFD''}

      return 1

      '
    .claude/workflows/g.js: 'export const meta = {name:''wf-nodesc''}

      '
    .claude/workflows/h.js: 'export const meta = {description:''WFD''}

      '
    .claude/workflows/i.js: 'export const meta = {name:''wf-concat'',description:''a''+''b''}

      '
    .claude/workflows/j.js: 'export const meta = {"name":`wf-template`,description:"WFD\u0041",whenToUse:"WHEN",phases:[{title:"x"},],n:-1,z:null,
      // c

      };

      '
    .claude/workflows/k.js: 'export const meta = {name: ''wf-syntax'', description: ''WFD''}

      return 1

      if (((

      '
    .claude/workflows/l.js: 'export const meta = {name: ''wf with space'', description: ''WFD''}

      return 1

      '
    .claude/workflows/m.js: 'export const meta = {name: ''wf-empty'', description: ''''}

      return 1

      '
    .claude/workflows/n.js: 'export let meta = {name: ''wf-let'', description: ''WFD''}

      return 1

      '
    .claude/workflows/o.js: '#!/usr/bin/env node

      export const meta = {name: ''wf-shebang'', description: ''WFD''}

      return 1

      '
    .claude/workflows/p.js: 'export const meta = {name: ''wf-dup'', description: ''WFD-p''}

      return 1

      '
    .claude/workflows/q.js: 'export const meta = {name: ''wf-dup'', description: ''WFD-q''}

      return 1

      '
    ~/.claude/workflows/r.js: 'export const meta = {name: ''wf-user'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/s.js: 'export const meta = {name: ''wf-both'', description: ''WFD-user''}

      return 1

      '
    .claude/workflows/s.js: 'export const meta = {name: ''wf-both'', description: ''WFD-project''}

      return 1

      '
    .claude/workflows/t.js: 'export const meta = {name: ''wf-skill'', description: ''WFD''}

      return 1

      '
    .claude/skills/wf-skill/SKILL.md: '---

      description: SKD

      ---

      x'
    .claude/workflows/u.js: 'export const meta = {name: ''wf-cmd'', description: ''WFD''}

      return 1

      '
    .claude/commands/wf-cmd.md: CMD
    .claude/workflows/v.js: 'export const meta = {name: ''simplify'', description: ''WFD''}

      return 1

      '
    .claude/workflows/w.js: 'export const meta = {name: ''wf-import'', description: ''WFD''}

      return 1

      import x from ''y''

      '
    .claude/workflows/x.js: {head: 'export const meta = {name: ''wf-big'', description: ''WFD''}

        return 1

        //', repeat: x, times: 530000}
    .claude/workflows/y.js: 'export const meta = {name:''wf-ident'',description:''d'',x:undefined}

      '
    .claude/workflows/z.js: {link: ../../lib/z.js}
    lib/z.js: 'export const meta = {name: ''wf-link'', description: ''WFD''}

      return 1

      '
    .claude/workflows/aa.js: 'export const meta = {name: ''wf-off'', description: ''WFD''}

      return 1

      '
    .claude/workflows/ab.js: '''use strict''

      export const meta = {name: ''wf-strict'', description: ''WFD''}

      return 1

      '
    /etc/claude-code/.claude/workflows/a.js: 'export const meta = {name: ''wf-managed'', description: ''WFD''}

      return 1

      '
    ~/extra/.claude/workflows/a.js: 'export const meta = {name: ''wf-added'', description: ''WFD''}

      return 1

      '
    ~/p/workflows/a.js: 'export const meta = {name: ''wf-plugin'', description: ''WFD''}

      return 1

      '
    ~/p/workflows/sub/a.js: 'export const meta = {name: ''wf-plugin-sub'', description: ''WFD''}

      return 1

      '
    ~/p/.claude-plugin/plugin.json:
      json: {name: p}
    .claude/settings.json:
      json:
        skillOverrides: {wf-off: 'off'}
  args: [--plugin-dir, /home/dev/p, --add-dir, /home/dev/extra]
  launch:
    skills: ['p:wf-plugin', wf with space, wf-both, wf-cmd, wf-comment, wf-dup, wf-import, wf-link, wf-meta-name, wf-shebang, wf-skill, wf-syntax,
      wf-template, wf-user]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - skill: wf-meta-name
    saw: {decision: ask}
  - skill: p:wf-plugin
    saw: {decision: ask}

- name: workflow-disabled-by-setting
  note: disableWorkflows removes the workflows and workflow-authoring.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {disableWorkflows: true}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-disabled-by-variable
  note: The variable has the effect of disableWorkflows.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
  env: {CLAUDE_CODE_DISABLE_WORKFLOWS: '1'}
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-without-tool
  note: Workflows are listed even without the Workflow tool.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
  args: [--tools, 'Read,Skill']
  launch:
    skills: [wf-a, wf-u]
    tools: [Read, Skill]

- name: workflow-from-ancestor
  note: The directories between the launch directory and the root are searched.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    a/.claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD-near''}

      return 1

      '
    a/.claude/settings.json:
      json: {}
  cwd: a
  launch:
    skills: [wf-a, wf-u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-declared-by-plugin
  note: The workflows key of a manifest replaces the default directory.
  files:
    ~/p/.claude-plugin/plugin.json:
      json: {name: p, workflows: ./w}
    ~/p/w/a.js: 'export const meta = {name: ''declared'', description: ''WFD''}

      return 1

      '
    ~/p/workflows/a.js: 'export const meta = {name: ''default'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
  args: [--plugin-dir, /home/dev/p]
  launch:
    skills: ['p:declared']
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-under-plugin-only-policy
  note: strictPluginOnlyCustomization does not cover workflows.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
    /etc/claude-code/managed-settings.json:
      json: {strictPluginOnlyCustomization: true}
  launch:
    skills: [wf-a, wf-u]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-in-safe-mode
  note: Safe mode loads no workflow.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
  args: [--safe-mode]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]

- name: workflow-setting-sources
  note: --setting-sources selects the scopes.
  files:
    .claude/workflows/a.js: 'export const meta = {name: ''wf-a'', description: ''WFD''}

      return 1

      '
    ~/.claude/workflows/a.js: 'export const meta = {name: ''wf-u'', description: ''WFD''}

      return 1

      '
    .claude/settings.json:
      json: {}
  args: [--setting-sources, project]
  launch:
    skills: [wf-a]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
