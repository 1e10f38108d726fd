# Both run on every commit: moving or deleting any file can leave a rule with nothing to match.
- id: ctxbench-check
  name: ctxbench check
  description: Find what is broken in the repository's Claude Code setup.
  entry: ctxbench check --team-only
  language: python
  language_version: python3.15
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: ctxbench-test
  name: ctxbench test
  description: Hold the Claude Code setup to the expectations in .ctxbench.yaml.
  entry: ctxbench test
  language: python
  language_version: python3.15
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
