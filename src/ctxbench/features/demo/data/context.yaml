files:
  ~/.claude/CLAUDE.md: |
    # My preferences

    - Show me the plan before a change that touches more than three files.
    - Keep commit subjects under 60 characters, in the imperative.

  CLAUDE.md: |
    # Shop

    A Rails 8 shop: catalogue, cart, checkout and invoicing. PostgreSQL, Solid Queue, Hotwire and RSpec.

    @AGENTS.md

    ## Working here

    - Run `bundle exec rspec` for the files that you changed, and `bin/rubocop` before a commit.
    - Never edit `db/schema.rb` by hand. Write a migration.
    - Releases follow @docs/releasing.txt, and need a green main.

    <!-- Always ask before changing a price in db/seeds.rb. -->

  AGENTS.md: |
    # Architecture

    Controllers are thin: they load a record, call one service and render. A service has one public
    method, `call`, and returns a result object. Models hold validations, associations and scopes, and
    never talk to the network.

    ## An order's life

    1. A `Cart` collects line items. Prices are copied into it, so that a later change does not alter it.
    2. `Checkout::PlaceOrder` reserves stock, charges the card and creates the `Order`, in one transaction.
    3. `InvoiceJob` issues the `Invoice` and mails it. An issued invoice is never changed, only credited.
    4. A refund goes through `Payments::Refund`, which writes a `Billing::CreditNote`.

    ## Conventions

    - Times are stored in UTC and shown in the customer's zone.
    - Every text that a customer sees goes through `I18n.t`.
    - A query that a page runs for each row needs `includes`.
    - Feature flags live in `config/flags.yml`. Remove one within a month of full release.

  CLAUDE.local.md: |
    My database runs on port 5433. Use `bin/dev` to start everything.

  app/models/CLAUDE.md: |
    # Models

    - Back each uniqueness validation with a unique index.
    - Use an `enum` with explicit values for a state, and never reorder them.
    - Scopes return relations. Anything that returns an array is a class method.
    - Declare `dependent:` on every `has_many`.

  app/models/billing/CLAUDE.md: |
    # Billing

    These records are legal documents. Once issued they are append-only.

    @../../../docs/tax-rules.md

  app/controllers/CLAUDE.md: |
    # Controllers

    - Only the seven REST actions. A new verb is a new controller.
    - Load records through `current_user`, never through the bare model.
    - Permit parameters with `params.expect`.

  # Hidden, because the root has a CLAUDE.md.
  app/services/AGENTS.md: |
    # Services

    - Every call to the payment provider carries an idempotency key.
    - Rescue provider errors here, and return a failed result. Never let them reach a controller.

  .claude/rules/style.md: |
    # Ruby style

    - Prefer guard clauses to nested conditions.
    - Name a method for what it returns, and a service for what it does.

  .claude/rules/money.md: |
    ---
    paths:
      - "**/{invoice,order,line_item}*.rb"
      - "app/models/billing/**"
    ---
    # Money

    - Never use floats for money. Amounts are integer cents, in columns that end in `_cents`.
    - Every amount travels with its currency.
    - Round once, at the line, and sum the rounded lines.

  .claude/rules/testing.md: |
    ---
    paths:
      - "spec/**/*_spec.rb"
    ---
    # Specs

    - Build records with factories, and create them only when the database matters.
    - Freeze time with `travel_to`. Never `sleep`.
    - Stub the payment provider with the helpers in `spec/support/payments.rb`.

  .claude/rules/migrations.md: |
    ---
    paths: db/migrate/*.rb
    ---
    # Migrations

    - Every migration is reversible.
    - Add an index concurrently, in a migration of its own.
    - Backfill data in a job, never in a migration.

  # Never loads, because of the leading "./".
  .claude/rules/callbacks.md: |
    ---
    paths:
      - "./app/models/**"
    ---
    # Callbacks

    - A callback may change only its own record.
    - Enqueue jobs from `after_commit`, never from `after_save`.

  # Always loads, because the key is Cursor's.
  .claude/rules/frontend.md: |
    ---
    description: Hotwire conventions
    globs: app/javascript/**, app/views/**
    ---
    # Front end

    - Reach for a Turbo frame before a Stimulus controller, and for a Stimulus controller before a library.
    - A controller reads its settings from `data-` values, never from globals.
    - Every form works with JavaScript turned off.
    - Each input has a label, and each image an `alt`.

  docs/tax-rules.md: |
    # Tax

    The rate is that of the delivery address on the day of the order. Store it on the line, since rates change.
    A credit note repeats the rate of the invoice that it corrects.
  docs/releasing.txt: |
    Tag main, wait for the staging smoke test, then promote. Never release after 15:00 on a Friday.

  .gitignore: |
    CLAUDE.local.md
    .claude/settings.local.json
    .env
    log/
    tmp/
  .env: "PAYMENTS_KEY=not-a-real-key\n"
  README.md: "# Shop\n\nRun `bin/setup`, then `bin/dev`.\n"
  Gemfile: |
    gem "rails", "~> 8.0"
    gem "pg"
    gem "rspec-rails", group: :test
  bin/dev: {script: "#!/bin/sh\nexec foreman start\n"}
  bin/rails: {script: "#!/usr/bin/env ruby\nrequire \"rails/commands\"\n"}
  bin/rubocop: {script: "#!/bin/sh\nexec bundle exec rubocop \"$@\"\n"}
  bin/setup: {script: "#!/bin/sh\nbundle install && bin/rails db:prepare\n"}
  config/flags.yml: "gift_cards: false\n"
  config/routes.rb: |
    Rails.application.routes.draw do
      resources :products, only: %i[index show]
      resources :orders, only: %i[create show]
    end
  app/controllers/orders_controller.rb: |
    class OrdersController < ApplicationController
      def create
        result = Checkout::PlaceOrder.new(current_user.cart).call
        redirect_to result.order
      end
    end
  app/controllers/products_controller.rb: |
    class ProductsController < ApplicationController
      def index = @products = Product.available
    end
  app/javascript/controllers/cart_controller.js: |
    export default class extends Controller {
      static targets = ["total"]
    }
  app/jobs/invoice_job.rb: |
    class InvoiceJob < ApplicationJob
      def perform(order) = order.create_invoice!
    end
  app/models/cart.rb: |
    class Cart < ApplicationRecord
      has_many :line_items, dependent: :destroy
    end
  app/models/invoice.rb: |
    class Invoice < ApplicationRecord
      belongs_to :order

      def total_cents = order.line_items.sum(:price_cents)
    end
  app/models/line_item.rb: |
    class LineItem < ApplicationRecord
      belongs_to :product
    end
  app/models/order.rb: |
    class Order < ApplicationRecord
      has_many :line_items, dependent: :restrict_with_error
      has_one :invoice
      enum :state, { placed: 0, shipped: 1, refunded: 2 }
    end
  app/models/product.rb: |
    class Product < ApplicationRecord
      scope :available, -> { where(stock: 1..) }
    end
  app/models/user.rb: |
    class User < ApplicationRecord
      has_one :cart
      has_many :orders, dependent: :restrict_with_error
    end
  app/models/billing/credit_note.rb: |
    class Billing::CreditNote < ApplicationRecord
      belongs_to :invoice
    end
  app/models/billing/tax_rate.rb: |
    class Billing::TaxRate < ApplicationRecord
      validates :country, presence: true
    end
  app/services/checkout/place_order.rb: |
    class Checkout::PlaceOrder
      def initialize(cart) = @cart = cart
      def call = Order.transaction { reserve_stock && charge && create_order }
    end
  app/services/payments/refund.rb: |
    class Payments::Refund
      def initialize(order) = @order = order
      def call = Billing::CreditNote.create!(invoice: @order.invoice)
    end
  app/views/orders/show.html.erb: "<h1><%= t(\".thanks\") %></h1>\n"
  app/views/products/index.html.erb: "<%= render @products %>\n"
  db/migrate/20250901090000_create_orders.rb: |
    class CreateOrders < ActiveRecord::Migration[8.0]
      def change = create_table(:orders) { |t| t.integer :state, null: false }
    end
  db/schema.rb: "ActiveRecord::Schema[8.0].define(version: 2025_09_01_090000) {}\n"
  db/seeds.rb: "Product.create!(name: \"Mug\", price_cents: 1200, stock: 40)\n"
  spec/models/invoice_spec.rb: |
    RSpec.describe Invoice do
      it("sums its lines") { expect(build(:invoice).total_cents).to eq(1200) }
    end
  spec/models/order_spec.rb: |
    RSpec.describe Order do
      it("starts as placed") { expect(build(:order)).to be_placed }
    end
  spec/services/refund_spec.rb: |
    RSpec.describe Payments::Refund do
      it("writes a credit note") { expect(described_class.new(create(:order)).call).to be_persisted }
    end
  spec/support/payments.rb: "module PaymentHelpers; end\n"
