# Ways to write a path pattern, a `paths` field and an import. <glob> and <target> are filled in by the generator.
globs: [<folder>/**, <folder>/**, <folder>/**/*, '<folder>/**/*.<suffix>', '<folder>/**/*.<suffix>', '**/*.<suffix>', '**/*.<suffix>', '*.<suffix>', '<folder>/*.<suffix>',
  '<folder>/**/*.{<suffix>,<suffix>}', '{<folder>,<folder>}/**', <file>, <folder>/, <folder>, <folder>/*, ./<folder>/**, /<folder>/**, '**/<name>', '**/<name>/**',
  '**/*test*', '**/*_spec.rb', '**/*.test.*', '**/*', '**', '!**/*test*', '!<folder>/**', '**/*.[jt]s', '<folder>/**.<suffix>', '*/<name>/**']
fields: ["paths:\n  - \"<glob>\"", "paths:\n  - \"<glob>\"\n  - \"<glob>\"", "paths:\n  - \"<glob>\"\n  - \"<glob>\"\n  - \"<glob>\"", "paths:\n- '<glob>'\n- '<glob>'",
  "paths:\n  - <glob>\n  - <glob>", 'paths: <glob>', 'paths: "<glob>"', 'paths: <glob>, <glob>', 'paths: "<glob>,<glob>"', 'paths: ["<glob>", "<glob>"]',
  'paths: [<glob>, <glob>]', 'paths: "<glob>", "<glob>"', 'paths: <glob> <glob>', 'globs: <glob>', "globs: [\"<glob>\"]\nalwaysApply: false",
  "description: Use when: editing\npaths:\n  - \"<glob>\"", "paths:\n  - \"<glob>\" # the main code\n  # - \"<glob>\"", "paths:\n\t- \"<glob>\"", 'paths: <glob> # note', 'paths: []']
imports: ['@<target>', '@<target>', 'See @<target> for more.', 'Read @<target>.', '- Style: @<target>', '- **Setup**: @<target>, then run it', '(see @<target>)', '`@<target>`',
  "```\n@<target>\n```", '<!-- @<target> -->', '**@<target>**', '[@<target>](<target>)', '> @<target>', '| Guide | @<target> |', "<important>\n@<target>\n</important>",
  '@<target>#testing', '## @<target>', '1. Check @<target> and @<target>', '    @<target>', 'Ask dev@shop.test about `@shop/ui` and @param tags']
guides: [docs/style.md, docs/testing.md, docs/api/conventions.md, .claude/shared.md, CONTRIBUTING.md, docs/schema.prisma, docs/guide.mdx, ~/notes/personal.md, ~/common/team.md]
rule_names: [style, testing, security, api, 01-general, frontend/react, backend/db, Naming]
excludes: ['**/<folder>/CLAUDE.md', '**/<folder>/**', <folder>/CLAUDE.md, /home/dev/repo/CLAUDE.local.md, '**/.claude/rules/testing.md', '**/rules/frontend/**', '**/AGENTS.md']
agents_md_modes: [claude-md-and-agents-md, claude-md-and-agents-md, claude-md, claude-md-or-agents-md]
