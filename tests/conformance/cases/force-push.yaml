- name: force-push-rules
  note: The rules that replace a narrow force-push rule deny its common spellings, and no ordinary push.
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(git *)]
          deny: [Bash(git push* --force*), Bash(git push* -f*), Bash(git push* -uf*), Bash(git push* +*), Bash(git -* push* --force*), Bash(git
              -* push* -f*), Bash(git -* push* -uf*), Bash(git -* push* +*)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: git push -f
    saw: {decision: deny}
  - bash: git push origin main -f
    saw: {decision: deny}
  - bash: git push --force-with-lease
    saw: {decision: deny}
  - bash: git push origin +main
    saw: {decision: deny}
  - bash: git -C . push -f
    saw: {decision: deny}
  - bash: git push -u origin fix-f
    saw: {decision: allow}
  - bash: git push --follow-tags
    saw: {decision: allow}
  - bash: git push origin main && make -f x
    saw: {decision: ask}
  - bash: git -C . commit -m "avoid push -f"
    saw: {decision: deny}
