- name: typical-rails
  note: A day of work in a Rails application.
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: ['Bash(bundle exec rspec:*)', 'Bash(bundle exec rubocop:*)', 'Bash(bundle install:*)', 'Bash(bin/rails db:migrate:*)', 'Bash(bin/rails
              routes:*)', 'Bash(bin/rails generate:*)', 'Bash(bin/rails runner:*)', 'Bash(bin/rails test:*)', 'Bash(git add:*)', 'Bash(git commit:*)',
            'Bash(git checkout:*)', 'Bash(git stash:*)', 'Bash(gh pr view:*)', 'Bash(gh pr create:*)', 'Bash(gh pr checks:*)', 'Bash(mkdir:*)',
            Edit(app/**), Edit(spec/**)]
          ask: ['Bash(git push:*)', 'Bash(bundle update:*)']
          deny: ['Bash(bin/rails db:drop:*)', 'Bash(bin/rails db:reset:*)', Bash(git push --force *), 'Bash(rm -rf:*)', Read(./config/master.key),
            Read(./config/credentials/**), Read(./.env), Edit(db/schema.rb)]
    Gemfile: x
    .env: x
    app/models/invoice.rb: x
    spec/models/invoice_spec.rb: x
    db/schema.rb: x
    db/migrate/1_a.rb: x
    config/database.yml: x
    config/master.key: x
    config/credentials/production.key: x
    log/test.log: x
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: bundle exec rspec spec/models/invoice_spec.rb --format documentation 2>&1 | tail -40
    saw: {decision: allow}
  - bash: bundle exec rspec --only-failures
    saw: {decision: allow}
  - bash: RAILS_ENV=test bin/rails db:migrate
    saw: {decision: ask}
  - bash: bin/rails db:migrate && bin/rails db:migrate:status | tail -5
    saw: {decision: ask}
  - bash: bin/rails db:rollback STEP=1
    saw: {decision: ask}
  - bash: bin/rails routes | grep invoice
    saw: {decision: allow}
  - bash: bin/rails routes -g invoice | head -30
    saw: {decision: allow}
  - bash: bin/rails generate migration AddDueOnToInvoices due_on:date
    saw: {decision: allow}
  - bash: 'bin/rails runner ''puts Invoice.where(paid: false).count'''
    saw: {decision: allow}
  - bash: bin/rails runner "puts Invoice.first.attributes.to_json"
    saw: {decision: allow}
  - bash: bin/rails db:reset
    saw: {decision: deny}
  - bash: DISABLE_DATABASE_ENVIRONMENT_CHECK=1 bin/rails db:drop db:create
    saw: {decision: deny}
  - bash: bundle exec rubocop -a $(git diff --name-only | grep '\.rb$')
    saw: {decision: ask}
  - bash: git diff --name-only main | xargs bundle exec rubocop
    saw: {decision: allow}
  - bash: bundle install --quiet && echo done
    saw: {decision: allow}
  - bash: bundle update rails
    saw: {decision: ask}
  - bash: bundle info sidekiq
    saw: {decision: ask}
  - bash: grep -rn "def total" app/ lib/ | head
    saw: {decision: allow}
  - bash: grep -rn "belongs_to :customer" app/models --include="*.rb" -l
    saw: {decision: allow}
  - bash: grep -n "create_table \"invoices\"" -A 20 db/schema.rb
    saw: {decision: allow}
  - bash: grep -c "" app/models/invoice.rb
    saw: {decision: allow}
  - bash: find app -name "*.rb" -newer Gemfile | wc -l
    saw: {decision: allow}
  - bash: find spec -type f -name "*_spec.rb" | sort | head -20
    saw: {decision: allow}
  - bash: find . -name "*.orig" -not -path "./vendor/*" -delete
    saw: {decision: ask}
  - bash: ls db/migrate | tail -3
    saw: {decision: allow}
  - bash: ls -lt db/migrate/*.rb | head -5
    saw: {decision: allow}
  - bash: cat config/database.yml
    saw: {decision: allow}
  - bash: cat config/master.key
    saw: {decision: deny}
  - bash: cat config/credentials/production.key 2>/dev/null || echo missing
    saw: {decision: deny}
  - bash: tail -n 100 log/test.log | grep -i error
    saw: {decision: allow}
  - bash: tail -f log/development.log
    saw: {decision: allow}
  - bash: wc -l app/models/*.rb | sort -n | tail
    saw: {decision: allow}
  - bash: sed -n '10,40p' app/models/invoice.rb
    saw: {decision: allow}
  - bash: sed -i 's/total_cents/amount_cents/g' app/models/invoice.rb
    saw: {decision: ask}
  - bash: awk '/def total/,/end/' app/models/invoice.rb
    saw: {decision: ask}
  - bash: git status --short
    saw: {decision: allow}
  - bash: git diff --stat HEAD~3
    saw: {decision: allow}
  - bash: git log --oneline -n 20 -- app/models/invoice.rb
    saw: {decision: allow}
  - bash: git log --author="Kim" --since="last week" --pretty=format:"%h %an %s"
    saw: {decision: allow}
  - bash: git blame -L 10,20 app/models/invoice.rb
    saw: {decision: allow}
  - bash: git stash && bundle exec rspec spec/models; git stash pop
    saw: {decision: allow}
  - bash: git add app/models/invoice.rb spec/models/invoice_spec.rb && git commit -m "Round totals half up"
    saw: {decision: allow}
  - bash: git commit --amend --no-edit
    saw: {decision: allow}
  - bash: git checkout -b fix/rounding origin/main
    saw: {decision: allow}
  - bash: git push -u origin HEAD
    saw: {decision: ask}
  - bash: git push --force-with-lease
    saw: {decision: ask}
  - bash: git push --force origin main
    saw: {decision: deny}
  - bash: git rebase -i HEAD~3
    saw: {decision: ask}
  - bash: git branch -D old-branch
    saw: {decision: ask}
  - bash: git show HEAD:app/models/invoice.rb | head -50
    saw: {decision: allow}
  - bash: 'gh pr create --title "Round totals" --body "$(cat <<''EOF''

      ## Summary

      - Round half up


      ## Test plan

      - [x] rspec

      EOF

      )"'
    saw: {decision: allow}
  - bash: gh pr checks 42 --watch
    saw: {decision: allow}
  - bash: gh pr view --json number,title --jq '.title'
    saw: {decision: allow}
  - bash: psql -d shop_development -c "select count(*) from invoices"
    saw: {decision: ask}
  - bash: redis-cli ping
    saw: {decision: ask}
  - bash: cd app/models && ls
    saw: {decision: ask}
  - bash: mkdir -p app/services/billing
    saw: {decision: allow}
  - bash: rm tmp/pids/server.pid
    saw: {decision: ask}
  - bash: rm -rf tmp/cache
    saw: {decision: deny}
  - bash: ruby -v
    saw: {decision: ask}
  - bash: echo "gem 'money'" >> Gemfile
    saw: {decision: ask}
  - bash: 'cat > app/services/rounder.rb <<''EOF''

      class Rounder

      end

      EOF'
    saw: {decision: allow}
  - bash: lsof -i :3000 | grep LISTEN
    saw: {decision: allow}
  - bash: ps aux | grep -v grep | grep puma
    saw: {decision: allow}
  - bash: diff <(sort Gemfile) <(git show main:Gemfile | sort)
    saw: {decision: ask}
  - bash: test -f .env && echo "has env" || echo "no env"
    saw: {decision: allow}
  - bash: bin/rails test 2>&1 | tee tmp/test.log | tail -5
    saw: {decision: ask}

- name: typical-typescript-monorepo
  note: A day of work in a TypeScript monorepo, with edits accepted.
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(pnpm *), Bash(npx tsc *), Bash(npx prettier *), Bash(npx eslint *), Bash(npx playwright test *), Bash(node scripts/*),
            Bash(git add *), Bash(git commit *), Bash(git fetch *), Bash(git restore *), Bash(git mv *)]
          ask: [Bash(pnpm add *), Bash(git rebase *)]
          deny: [Bash(pnpm publish *), Bash(git reset --hard *), Bash(curl *), Bash(wget *), Read(**/.env.local), Edit(pnpm-lock.yaml)]
    package.json: x
    pnpm-lock.yaml: x
    apps/web/package.json: x
    apps/api/package.json: x
    apps/web/src/cart.ts: x
    apps/web/.env.local: x
    apps/web/.env.example: x
    apps/web/src/app/[id]/page.tsx: x
    apps/web/src/app/(shop)/layout.tsx: x
  dry: true
  args: [--permission-mode, acceptEdits]
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: pnpm install --frozen-lockfile
    saw: {decision: allow}
  - bash: pnpm --filter web test -- --run src/cart.test.ts
    saw: {decision: allow}
  - bash: pnpm -r build 2>&1 | tail -30
    saw: {decision: allow}
  - bash: pnpm add -D vitest
    saw: {decision: ask}
  - bash: pnpm publish --no-git-checks
    saw: {decision: deny}
  - bash: cd apps/web && pnpm test
    saw: {decision: allow}
  - bash: cd apps/web && pnpm lint && cd ../api && pnpm lint
    saw: {decision: ask}
  - bash: cd /home/dev/repo/apps/web && npx tsc --noEmit 2>&1 | head -50
    saw: {decision: allow}
  - bash: cd apps/web && npx tsc --noEmit; echo "exit=$?"
    saw: {decision: ask}
  - bash: cd apps/web && grep -rn "useCart" src | head
    saw: {decision: ask}
  - bash: cd apps/web && git diff --stat
    saw: {decision: ask}
  - bash: npx prettier --write "apps/**/*.{ts,tsx}"
    saw: {decision: allow}
  - bash: npx eslint apps/web/src --ext .ts,.tsx --max-warnings=0
    saw: {decision: allow}
  - bash: npx playwright test --project=chromium --reporter=line
    saw: {decision: allow}
  - bash: NODE_OPTIONS=--max-old-space-size=4096 pnpm build
    saw: {decision: ask}
  - bash: CI=true pnpm test 2>&1 | grep -E "(PASS|FAIL)" | sort | uniq -c
    saw: {decision: allow}
  - bash: timeout 120 pnpm test:e2e || true
    saw: {decision: allow}
  - bash: pnpm dev > /tmp/dev.log 2>&1 &
    saw: {decision: ask}
  - bash: sleep 5 && curl -s localhost:3000/api/health
    saw: {decision: deny}
  - bash: node -e "console.log(require('./package.json').version)"
    saw: {decision: ask}
  - bash: node scripts/seed.js --count 10
    saw: {decision: allow}
  - bash: cat package.json | jq '.dependencies | keys'
    saw: {decision: allow}
  - bash: 'jq -r ''.scripts | to_entries[] | "\(.key): \(.value)"'' package.json'
    saw: {decision: allow}
  - bash: jq '.version = "2.0.0"' package.json > tmp.json && mv tmp.json package.json
    saw: {decision: ask}
  - bash: rg "useCart\(" -t ts -n
    saw: {decision: allow}
  - bash: rg -l 'from "lodash"' apps packages | wc -l
    saw: {decision: allow}
  - bash: rg --glob '!**/node_modules/**' -n "TODO|FIXME"
    saw: {decision: allow}
  - bash: rg -n "export (default )?function" apps/web/src -g "*.tsx" -C 2
    saw: {decision: allow}
  - bash: grep -rn "import .* from '@shop/ui'" apps --include=*.tsx
    saw: {decision: allow}
  - bash: grep -rln "console.log" apps/web/src | xargs sed -i '/console.log/d'
    saw: {decision: ask}
  - bash: find . -name node_modules -maxdepth 3 -type d -prune
    saw: {decision: allow}
  - bash: find apps -name "*.test.ts" -o -name "*.spec.ts" | head
    saw: {decision: allow}
  - bash: ls apps/web/src/app/\[id\]/
    saw: {decision: allow}
  - bash: cat "apps/web/src/app/[id]/page.tsx"
    saw: {decision: allow}
  - bash: cat "apps/web/src/app/(shop)/layout.tsx" | head -40
    saw: {decision: allow}
  - bash: ls -la apps/*/package.json
    saw: {decision: allow}
  - bash: tree -L 3 -I node_modules apps
    saw: {decision: allow}
  - bash: du -sh node_modules 2>/dev/null
    saw: {decision: allow}
  - bash: cat apps/web/.env.local
    saw: {decision: deny}
  - bash: cp apps/web/.env.example apps/web/.env.local
    saw: {decision: allow}
  - bash: mkdir -p apps/web/src/components/{Cart,Price}
    saw: {decision: ask}
  - bash: mkdir -p apps/web/src/hooks && touch apps/web/src/hooks/useCart.ts
    saw: {decision: allow}
  - bash: mv apps/web/src/cart.ts apps/web/src/basket.ts
    saw: {decision: ask}
  - bash: git mv apps/web/src/cart.ts apps/web/src/basket.ts
    saw: {decision: allow}
  - bash: rm apps/web/src/cart.ts
    saw: {decision: allow}
  - bash: rm -rf apps/web/.next apps/web/node_modules/.cache
    saw: {decision: allow}
  - bash: rm -f apps/web/*.tsbuildinfo
    saw: {decision: ask}
  - bash: sed -i "s/useCart/useBasket/g" apps/web/src/cart.ts
    saw: {decision: allow}
  - bash: sed -i '' 's/a/b/' apps/web/src/cart.ts
    saw: {decision: ask}
  - bash: echo "dist" >> .gitignore
    saw: {decision: allow}
  - bash: echo 'save-exact=true' >> .npmrc
    saw: {decision: ask}
  - bash: printf '%s\n' "export {}" > apps/web/src/empty.ts
    saw: {decision: allow}
  - bash: 'cat > apps/web/src/price.ts <<''EOF''

      export const price = 1

      EOF'
    saw: {decision: allow}
  - bash: 'cat > apps/web/tsconfig.test.json <<''EOF''

      { "extends": "./tsconfig.json" }

      EOF'
    saw: {decision: ask}
  - bash: for f in apps/*/package.json; do echo "$f"; jq .name "$f"; done
    saw: {decision: ask}
  - bash: git status && git diff && git log --oneline -5
    saw: {decision: allow}
  - bash: git diff --cached --name-only --diff-filter=ACM
    saw: {decision: allow}
  - bash: git fetch origin && git rebase origin/main
    saw: {decision: ask}
  - bash: git restore --staged pnpm-lock.yaml
    saw: {decision: allow}
  - bash: git reset --hard origin/main
    saw: {decision: deny}
  - bash: git branch --show-current
    saw: {decision: allow}
  - bash: git rev-parse --short HEAD
    saw: {decision: allow}
  - bash: git log origin/main..HEAD --oneline | wc -l
    saw: {decision: allow}
  - bash: 'git commit -m "feat(web): add basket" -m "Closes #12"'
    saw: {decision: allow}
  - bash: which pnpm node && node --version
    saw: {decision: allow}
  - bash: head -c 500 pnpm-lock.yaml
    saw: {decision: allow}
  - bash: kill $(lsof -t -i:3000)
    saw: {decision: ask}

- name: typical-python-service
  note: A day of work on a Python service and its infrastructure.
  files:
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(uv run *), Bash(uv sync *), Bash(pytest *), Bash(python3 *), Bash(make *), Bash(docker compose *), Bash(docker build *),
            Bash(kubectl get *), Bash(kubectl logs *), Bash(terraform plan *)]
          ask: [Bash(docker compose down *), Bash(uv run alembic downgrade *), Bash(aws *)]
          deny: [Bash(make deploy *), Bash(kubectl delete *), Bash(terraform apply *), Bash(pip install *), Bash(sudo *), Read(~/.aws/**), Read(*.tfvars)]
    pyproject.toml: x
    src/orders/api.py: x
    tests/test_orders.py: x
    data/orders.csv: x
    data/sample.json: x
    infra/prod.tfvars: x
    ~/.aws/credentials: x
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: uv run pytest -x -q tests/test_orders.py::test_total
    saw: {decision: allow}
  - bash: uv run pytest -k "total and not slow" --tb=short 2>&1 | tail -20
    saw: {decision: allow}
  - bash: pytest --cov=src --cov-report=term-missing
    saw: {decision: allow}
  - bash: python -m pytest tests/ -v
    saw: {decision: ask}
  - bash: PYTHONPATH=src pytest tests
    saw: {decision: ask}
  - bash: source .venv/bin/activate && pytest
    saw: {decision: ask}
  - bash: .venv/bin/pytest -q
    saw: {decision: ask}
  - bash: uv run ruff check . --fix && uv run ruff format .
    saw: {decision: allow}
  - bash: uv run mypy src | tail -3
    saw: {decision: allow}
  - bash: uv add httpx
    saw: {decision: ask}
  - bash: uv sync --all-extras
    saw: {decision: allow}
  - bash: pip install -e ".[dev]"
    saw: {decision: deny}
  - bash: python3 -c "import sys; print(sys.version)"
    saw: {decision: allow}
  - bash: 'python3 -c ''import json; print(json.dumps({"a": 1}))'''
    saw: {decision: allow}
  - bash: 'python3 - <<''EOF''

      import csv

      print(len(list(csv.reader(open("data/orders.csv")))))

      EOF'
    saw: {decision: allow}
  - bash: python3 scripts/backfill.py --dry-run --since 2026-01-01
    saw: {decision: allow}
  - bash: python3 -m json.tool < data/sample.json | head
    saw: {decision: allow}
  - bash: uv run alembic revision --autogenerate -m "add orders index"
    saw: {decision: allow}
  - bash: uv run alembic downgrade -1
    saw: {decision: ask}
  - bash: make test
    saw: {decision: allow}
  - bash: make lint typecheck
    saw: {decision: allow}
  - bash: make deploy ENV=prod
    saw: {decision: deny}
  - bash: make -j4 build 2>&1 | grep -iE "error|warning"
    saw: {decision: allow}
  - bash: docker compose up -d db && sleep 3 && docker compose ps
    saw: {decision: allow}
  - bash: docker compose logs --tail=50 api
    saw: {decision: allow}
  - bash: docker compose down -v
    saw: {decision: ask}
  - bash: docker compose exec -T db psql -U app -c '\dt'
    saw: {decision: allow}
  - bash: docker build -t orders:dev .
    saw: {decision: allow}
  - bash: docker ps --format "table {{.Names}}\t{{.Status}}"
    saw: {decision: allow}
  - bash: docker logs orders-api 2>&1 | tail -20
    saw: {decision: allow}
  - bash: kubectl get pods -n staging -o wide
    saw: {decision: allow}
  - bash: kubectl logs deploy/orders -n staging --since=10m | grep ERROR
    saw: {decision: allow}
  - bash: kubectl -n staging delete pod orders-1
    saw: {decision: ask}
  - bash: kubectl delete pod orders-1 -n staging
    saw: {decision: deny}
  - bash: terraform -chdir=infra plan
    saw: {decision: ask}
  - bash: cd infra && terraform plan -out=tf.plan
    saw: {decision: allow}
  - bash: cd infra && terraform apply -auto-approve
    saw: {decision: deny}
  - bash: aws s3 ls s3://orders-exports/
    saw: {decision: ask}
  - bash: cat ~/.aws/credentials
    saw: {decision: deny}
  - bash: cat infra/prod.tfvars
    saw: {decision: deny}
  - bash: ls -la ~/.cache/uv
    saw: {decision: ask}
  - bash: head -5 data/orders.csv | column -t -s,
    saw: {decision: allow}
  - bash: cut -d',' -f2 data/orders.csv | sort | uniq -c | sort -nr | head
    saw: {decision: allow}
  - bash: awk -F, 'NR>1 {s+=$3} END {print s}' data/orders.csv
    saw: {decision: ask}
  - bash: sort -t, -k3 -n data/orders.csv | tail -1
    saw: {decision: ask}
  - bash: wc -l src/orders/*.py tests/*.py
    saw: {decision: allow}
  - bash: grep -rn "^class \|^def " src/orders/api.py
    saw: {decision: allow}
  - bash: grep -rniE "password|secret" --include="*.py" . | grep -v test
    saw: {decision: allow}
  - bash: grep -A5 "\[tool.ruff\]" pyproject.toml
    saw: {decision: allow}
  - bash: grep -rn "import requests" src || echo "none"
    saw: {decision: allow}
  - bash: find . -type d -name __pycache__ -exec rm -rf {} +
    saw: {decision: ask}
  - bash: find src -name "*.py" | xargs wc -l | tail -1
    saw: {decision: ask}
  - bash: find src -name '*.py' -mtime -1
    saw: {decision: allow}
  - bash: ls src/orders/ tests/ 2>/dev/null
    saw: {decision: allow}
  - bash: cat -n src/orders/api.py | sed -n '1,60p'
    saw: {decision: allow}
  - bash: nl -ba src/orders/api.py | sed -n '20,30p'
    saw: {decision: allow}
  - bash: git log -S "def total" --oneline
    saw: {decision: allow}
  - bash: git diff main...HEAD -- src/ | head -200
    saw: {decision: allow}
  - bash: git ls-files '*.py' | wc -l
    saw: {decision: allow}
  - bash: git tag --sort=-creatordate | head -3
    saw: {decision: allow}
  - bash: git remote -v && git branch -vv
    saw: {decision: allow}
  - bash: git config user.email
    saw: {decision: ask}
  - bash: date -u +"%Y-%m-%dT%H:%M:%SZ"
    saw: {decision: allow}
  - bash: echo $VIRTUAL_ENV
    saw: {decision: ask}
  - bash: env | grep -i database
    saw: {decision: ask}
  - bash: sudo systemctl restart postgresql
    saw: {decision: deny}
