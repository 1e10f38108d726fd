files:
  .claude/settings.json:
    json:
      permissions:
        allow:
          - Bash(rspec *)  # the team types bundle exec rspec
          - Bash(bundle exec rubocop *)
          - Bash(bin/rails db:migrate)
          - Bash(bin/rails routes *)
          - Bash(bin/rails runner *)  # any code at all
          - Bash(git *)
          - Bash(git push origin staging)  # the ask rule wins
          - Edit(spec/**)
          - WebFetch(domain:guides.rubyonrails.org)
        ask:
          - Bash(git push *)  # git -C . push gets past
          - Edit(db/schema.rb)
        deny:
          - Bash(bin/rails db:drop *)
          - Bash(git push --force *)
          - Read(.env)
          - Read(config/master.key)
          - Write(config/credentials/**)  # only Edit(…) guards a path
  ~/.claude/settings.json:
    json:
      permissions:
        allow:
          - Bash(gh pr view *)
