# Rules as people type them, sound and unsound. Most Bash rules are derived from commands instead.
tools: [Bash, Read, Edit, Write, WebFetch, WebSearch, Agent, Task, Skill, NotebookEdit, Grep, Glob, MultiEdit, Bash(*), Read(*), Edit(*), 'mcp__*', 'Web*', bash]
bash: ['git:*', git *, git * --force*, git push * --force, '* --version', '* --help *', rm -rf *, 'rm:*', rm -rf /*, 'sudo:*', curl * | sh, 'curl:*',
  cat *.env*, '*.env*', 'cd:*', 'echo:*', 'find:*', 'sed:*', 'xargs:*', 'timeout:*', 'mkdir:*', cp *, mv *, 'tee:*', 'awk:*', 'source:*', '*prod*', 'for:*',
  'git add . && git commit:*', 'git (status|diff)', 'npm run test:*', 'bin/rails db:*', 'grep:*', 'cat:*', 'ls:*', 'python3:*', 'export:*']
paths: [.env, ./.env, .env*, ./.env.*, '**/.env', '**/.env.*', '*.pem', '**/*.key', ./secrets/**, secrets/, /secrets/**, '**/secrets/**', <folder>/**, ./<folder>/**,
  /<folder>/**, <folder>/*, <folder>, <file>, ./<file>, /<file>, '**/*.<suffix>', '*.<suffix>', '<folder>/**/*.<suffix>', '**/*.{md,json}', '**', ./**, ~/.ssh/**,
  ~/.aws/**, ~/.bashrc, ~/common/**, ../common/**, //tmp/**, /tmp/**, //etc/**, //home/dev/repo/<folder>/**, /home/dev/repo/<folder>/**, .claude/**, .git/**,
  '!.env.example', $HOME/.ssh/*]
path_tools: [Read, Read, Read, Edit, Edit, Edit, Write, Grep]
others: ['WebFetch(domain:docs.test)', 'WebFetch(domain:*.shop.test)', 'WebFetch(domain:*)', 'WebFetch(domain:wiki.test)', 'WebFetch(https://docs.test/*)',
  Agent(Explore), Task(Plan), Agent(reviewer), Skill(deploy), 'Skill(review:*)', Skill(commit *), 'Bash(run_in_background:true)']
folders: [../common, ~/common, /tmp, /home/dev/common]
# Auto mode is left out: its classifier is a model, which cannot be scripted.
modes: [default, acceptEdits, acceptEdits, acceptEdits, dontAsk, plan, bypassPermissions]
