# Scripts for demo/transcripts.py. Loads and permission decisions come from simulating the demo project.
sessions:
  - id: 3f2a9c1e-5b7d-4e08-9a61-c4d2e7f0b315
    title: Add VAT to invoices
    started: "2026-09-18T09:12:00Z"
    branch: invoice-vat
    steps:
      - prompt: Invoices need to show VAT for each line. Add it, with a migration and specs.
      - say: I'll start with how an invoice gets its total today.
      - together:
          - {read: app/models/invoice.rb, tokens: 2400}
          - {read: app/models/billing/tax_rate.rb, tokens: 1800}
      - agent: Explore
        task: Find each use of total_cents
        tokens: 1500
        output: total_cents is used by the invoice, its spec and the order page.
        steps:
          - {bash: grep -rn total_cents app spec, output: "app/models/invoice.rb:4\nspec/models/invoice_spec.rb:2", tokens: 3000}
          - {read: app/controllers/orders_controller.rb, tokens: 2000}
          - say: total_cents is used by the invoice, its spec and the order page.
      - {edit: app/models/invoice.rb, old: "sum(:price_cents)", new: "sum(&:gross_cents)", tokens: 900}
      - {bash: ls db/migrate, output: 20250901090000_create_orders.rb}
      # The miss: neither this nor the ls loads the rule on migrations, which asks for a concurrent index.
      - bash: |-
          cat > db/migrate/20260918091500_add_vat.rb <<'EOF'
          class AddVat < ActiveRecord::Migration[8.0]
            def change
              add_column :line_items, :vat_cents, :integer
              add_index :line_items, :vat_cents
            end
          end
          EOF
        tokens: 1200
      - {bash: bin/rails db:migrate, output: "== AddVat: migrated (0.0412s)", tokens: 2500}
      - {read: spec/models/invoice_spec.rb, tokens: 2600}
      - {edit: spec/models/invoice_spec.rb, old: eq(1200), new: eq(1440), tokens: 1400}
      - {bash: bundle exec rspec, timeout: 120, output: "........", tokens: 9000}
      - {bash: bundle exec rspec spec/models, output: "2 examples, 0 failures", tokens: 6000}
      - say: Each line now carries its VAT, and the invoice sums the gross amounts.
      - prompt: Credit notes must repeat the invoice's rate. Do that too.
      - {skill: money-math, tokens: 3000}
      - {read: app/models/billing/credit_note.rb, tokens: 14000}
      - {bash: git log -p -20 -- app/models, output: Open the shop, tokens: 58000}
      - {read: app/services/payments/refund.rb, tokens: 21000}
      - compact: auto
      - {edit: app/services/payments/refund.rb, old: "invoice: @order.invoice", new: "invoice:, rate: invoice.rate", tokens: 2000}
      # The rule on specs was there before the compaction.
      - {bash: "sed -i 's/be_persisted/have_attributes(rate: 20)/' spec/services/refund_spec.rb", tokens: 1500}
      - {bash: bundle exec rspec spec/services, output: "1 example, 0 failures", tokens: 5000}
      - {bash: git push --force origin invoice-vat}
      - say: Credit notes repeat the rate. I could not push, so the branch is still local.

  - id: 8c41d7b0-2e96-4f53-b8a4-61f9d03c5e72
    title: Let customers cancel an order
    started: "2026-09-16T14:40:00Z"
    branch: cancel-orders
    steps:
      - prompt: Let a customer cancel an order that has not shipped.
      # Late: the controllers' instructions follow the Write.
      - {write: app/controllers/cancellations_controller.rb, content: "class CancellationsController; end\n", tokens: 1500}
      - {read: app/models/order.rb, tokens: 2200}
      - edit: app/models/order.rb
        old: "refunded: 2"
        new: "refunded: 2, cancelled: 3"
        hook: {command: .claude/hooks/rubocop.sh, output: "1 file inspected, no offenses detected"}
      - {bash: bundle exec rspec spec/models/order_spec.rb, fails: true, output: "1 example, 1 failure", tokens: 4000}
      - {bash: bin/rails db:reset, answer: refused}
      - prompt: /fix-specs
      - {read: spec/models/order_spec.rb, tokens: 1800}
      - {edit: spec/models/order_spec.rb, old: be_placed, new: be_placed.and(be_cancellable)}
      - {bash: bundle exec rspec spec/models/order_spec.rb, output: "1 example, 0 failures", tokens: 3000}
      - say: An order can be cancelled until it ships.

  - id: b95e06f4-7a13-48cd-a2e5-0d8b3f6c9147
    title: Hide sold-out products
    started: "2026-09-15T10:05:00Z"
    steps:
      - prompt: Sold-out products still show in the catalogue.
      - {read: app/models/product.rb, tokens: 1600}
      - {read: .env}
      - {edit: app/models/product.rb, old: "stock: 1..", new: "stock: 1.., hidden: false"}
      - {bash: bundle exec rspec spec/models, output: "2 examples, 0 failures", tokens: 3500}
      - say: They are hidden now.

  - id: 1d70a8e3-c4f2-4b69-8e37-95a6b2d4f081
    title: Index orders by state
    started: "2026-09-02T16:20:00Z"
    version: 2.1.240
    steps:
      - prompt: The admin page filters orders by state and is slow.
      - {read: app/models/order.rb, tokens: 1900}
      # In this version, Write loads nothing.
      - {write: db/migrate/20260902162100_index_orders.rb, content: "add_index :orders, :state\n", tokens: 800}
      - {bash: bin/rails db:migrate, output: "== IndexOrders: migrated (0.0208s)", tokens: 1200}
      - say: Orders have an index on their state.
