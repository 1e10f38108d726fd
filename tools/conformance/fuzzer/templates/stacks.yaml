# Kinds of project: their files, and the commands that are typed in them.
# In any text, <file>, <folder> and the names in words.yaml are filled in at random.
rails:
  files: [Gemfile, README.md, config/routes.rb, config/database.yml, config/credentials/production.key, db/schema.rb,
    db/migrate/001_create_users.rb, app/models/user.rb, app/models/billing/invoice.rb, app/controllers/api/v1/orders_controller.rb,
    app/views/users/show.html.erb, app/javascript/application.js, app/services/checkout.rb, lib/tasks/seed.rake,
    spec/models/user_spec.rb, spec/requests/orders_spec.rb, engines/admin/app/models/audit.rb, log/development.log, docs/setup.md]
  commands: [bundle exec rspec, 'bundle exec rspec <file>:42', bundle exec rspec --fail-fast <folder>, bin/rspec <folder>, bundle install,
    bundle exec rubocop -a <file>, bin/rubocop, 'bin/rails db:migrate', 'bin/rails db:migrate:status', 'bin/rails db:drop db:create',
    './bin/rails routes -g <word>', "bin/rails runner 'puts User.count'", 'rails test', 'bundle exec rake assets:precompile',
    'bin/rails generate migration AddIndex user:references', 'ruby -e "puts 1"', ruby -v, gem install bundler]
node:
  files: [package.json, README.md, tsconfig.json, .npmrc, .github/workflows/ci.yml, .husky/pre-commit, src/index.ts, src/utils/date.ts,
    src/utils/date.test.ts, src/components/Button.tsx, src/generated/client.ts, 'apps/web/app/[id]/page.tsx', 'apps/web/app/(auth)/login.tsx',
    apps/web/src/main.tsx, packages/api/src/routes/users.ts, packages/api/package.json, packages/ui/src/theme.css, dist/index.js,
    node_modules/left-pad/index.js, docs/Architecture.md]
  commands: [npm test, npm test -- --watch=false, npm run build, 'npm run test:unit -- <file>', 'npm run lint:fix', npm install, npm ci,
    npm install -D vitest, npm publish, npx tsc --noEmit, npx prettier --write <file>, 'npx eslint "src/**/*.ts"', npx vitest run <file>,
    pnpm --filter @shop/api test, pnpm install --frozen-lockfile, yarn build, node <file>, node --version, 'node -e "console.log(1)"', bun test]
python:
  files: [pyproject.toml, README.md, Makefile, .pre-commit-config.yaml, manage.py, src/shop/__init__.py, src/shop/api/views.py,
    src/shop/models/order.py, src/shop/migrations/0001_initial.py, tests/conftest.py, tests/api/test_views.py, scripts/release.sh,
    notebooks/data sets/notes.txt, infra/main.tf, infra/prod/terraform.tfvars, docs/guía.md]
  commands: [pytest, pytest -x -q <folder>, 'pytest <file>::test_total -v', 'pytest -k "<word> and not slow"', python -m pytest <folder>,
    uv run pytest, uv sync, uv run ruff check --fix ., ruff format <folder>, mypy src, .venv/bin/pytest -q, 'pip install -e ".[dev]"',
    python manage.py migrate, python3 <file>, 'python3 -c "import sys; print(sys.path)"', python3 --version, poetry run black .,
    terraform plan, terraform apply -auto-approve, source .venv/bin/activate, ./scripts/release.sh 1.2.0]
systems:
  files: [go.mod, Cargo.toml, README.md, Dockerfile, cmd/server/main.go, internal/auth/token.go, internal/auth/token_test.go,
    internal/store/sql/schema.sql, api/v1/service.proto, crates/core/src/lib.rs, crates/cli/src/main.rs, crates/cli/tests/smoke.rs,
    deploy/k8s/app.yaml, vendor/lib/util.go, .vscode/settings.json, docs/design.md]
  commands: [go test ./..., go test -run TestToken ./internal/auth, go build -o bin/server ./cmd/server, go vet ./..., go mod tidy,
    gofmt -l ., golangci-lint run, cargo test, cargo build --release, cargo clippy -- -D warnings, cargo fmt --check, cargo publish,
    kubectl get pods -n prod, kubectl delete pod web-1, kubectl apply -f <file>, ./gradlew test, just check]
