files:
  # Sound, and asks first because it grants a command.
  .claude/skills/add-migration/SKILL.md: |
    ---
    description: Writes a reversible Rails migration that does not lock big tables. Use when adding a column, an index or a table.
    allowed-tools: Bash(bin/rails generate migration *), Bash(bin/rails db:migrate)
    ---
    1. Generate the migration, and keep each one to a single change.
    2. Build indexes on orders and invoices with `algorithm: :concurrently`.
    3. Add a column as nullable, backfill it in a job, then tighten it in a later migration.
    4. Migrate, roll back and migrate again before you commit db/schema.rb.

  # These two claim the same requests.
  .claude/skills/fix-specs/SKILL.md: |
    ---
    description: Diagnoses and fixes failing RSpec tests. Use when specs fail, a test is flaky or CI is red.
    ---
    Run the failing example alone, with the seed from the log. Fix the cause, not the expectation.
  .claude/skills/ci-doctor/SKILL.md: |
    ---
    description: Investigates failing tests in the build. Use when CI is red, specs fail or a test is flaky.
    ---
    Find the first failure in the build log, and compare it with the last green run on main.

  # Sleeps until a model is touched.
  .claude/skills/money-math/SKILL.md: |
    ---
    description: Rounding, tax and currency rules for amounts in cents. Use when changing prices, totals or refunds.
    paths: app/models/**/*.rb
    ---
    Keep amounts as integer cents. Round half up, once for each invoice line, and never on the total.
    A refund uses the tax rate of the original order.

  # Meant to be manual, but its frontmatter is lost, so the model can call it.
  .claude/skills/deploy/SKILL.md: |
    ---
    description: "Ship it" to production, after a green build.
    disable-model-invocation: true
    ---
    # Deploy

    Tag the release, run bin/deploy, and watch the checkout error rate for ten minutes.

  # Manual, as meant.
  .claude/skills/release-notes/SKILL.md: |
    ---
    description: Drafts release notes from the commits since the last tag.
    disable-model-invocation: true
    ---
    Recent commits: !`git log --oneline -20`

    Group them by what a customer would notice, and leave out refactoring.

  # The personal copy wins, so this developer never gets the team's conventions.
  .claude/skills/commit/SKILL.md: |
    ---
    description: Commits staged changes in the team's format, with the ticket number. Use when asked to commit.
    ---
    Start the subject with the ticket, as in "SHOP-412 Round tax for each line".
  ~/.claude/skills/commit/SKILL.md: |
    ---
    description: Makes a quick one-line commit. Use when asked to commit.
    ---
    Write a short subject and no body.

  # Never found: the file name is in lower case.
  .claude/skills/seed-data/skill.md: |
    ---
    description: Fills the development database with products and orders. Use when the local shop is empty.
    ---
    Run bin/rails db:seed.

  .claude/commands/routes.md: |
    ---
    description: Shows which controller serves a URL. Use when asked where a page comes from.
    argument-hint: "[path]"
    ---
    Find the route for $ARGUMENTS, and open its controller action.

  # Nested: arrives once a file under app/javascript is touched.
  app/javascript/.claude/skills/stimulus/SKILL.md: |
    ---
    description: Conventions for Stimulus controllers. Use when adding behaviour to a page.
    ---
    One controller for each behaviour. Read values from data attributes, and never query the whole document.
