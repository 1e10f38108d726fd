"""Suggestions follow the evidence in a section, and leave what must be in context from the start."""

import pytest

from ctxbench.features.extract.suggestions import ExtractionReason, suggest_extractions
from tests.support.builders import build_settings_file

SOURCES = {"tests/test_tax.py": ""} | dict.fromkeys(
    [*(f"billing/{name}.py" for name in ("invoice_builder", "tax", "ledger")), *(f"web/{n}.ts" for n in range(9))], ""
)
FILLER = "Amounts are integers, and each one carries its currency code. " * 8
STEPS = "1. Bump the version.\n2. Tag the commit.\n3. Publish the package.\n"
ROUTES = "".join(
    f"| `GET /v1/item{n}` | Returns the item with its owner, its price and its stock level in each store. |\n"
    for n in range(50)
)
PHASES = "".join(f"### Phase {n} (Complete)\n\n{FILLER}\n\n" for n in range(3))
INDEX = "# Shop\n\n## Area rules\n\n{instruction}\n\n- Money: [money](.claude/rules/money.md)\n"
ON_DEMAND = "Read only the rules for the area that you change."


def suggest_for_section(create_host, title, text):
    host = create_host({**SOURCES, "CLAUDE.md": f"# Shop\n\nIntro.\n\n## {title}\n\n{text}\n\n{FILLER}\n"})
    return [suggestion.command[4:] for suggestion in suggest_extractions(host.workspace)]


def suggest_for_rule(create_host, text, *, frontmatter="", instructions=""):
    rule = f"---\n{frontmatter}\n---\n" * bool(frontmatter) + f"{text}\n\n{FILLER}\n"
    host = create_host({**SOURCES, "CLAUDE.md": instructions, ".claude/rules/money.md": rule})
    return [(suggestion.reason.template, suggestion.command[2:]) for suggestion in suggest_extractions(host.workspace)]


@pytest.mark.parametrize(
    ("title", "text", "expected_arguments"),
    [
        ("Money", "These apply when working under `billing/`.", ("--to-rule", "money", "--paths", "billing/**/*")),
        ("Billing", "Totals are cached.", ("--to-rule", "billing", "--paths", "billing/**/*")),
        (
            "Money",
            "`InvoiceBuilder` calls `billing/tax.py` and `billing/ledger.py`.",
            ("--to-rule", "money", "--paths", "billing/**/*"),
        ),
        ("New versions", STEPS + FILLER, ("--to-skill", "new-versions")),
        pytest.param("Routes", ROUTES, ("--to-skill", "routes"), id="reference"),
        pytest.param("Features", PHASES, ("--to-skill", "features"), id="history"),
        ("Test fixtures", "Build them with factories.", ("--to-rule", "test-fixtures", "--paths", "**/tests/**/*")),
    ],
)
def test_evidence_gives_suggestion(create_host, title, text, expected_arguments):
    assert suggest_for_section(create_host, title, text) == [expected_arguments]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Money", "Nothing here names a file."),
        ("Billing", "Never edit `billing/ledger.py` by hand."),
        ("Billing", "- **Do not** round in `billing/tax.py`."),
        ("Billing", "Use cents everywhere, as `billing/tax.py` does."),
        ("Project structure", "See `billing/tax.py`, `billing/ledger.py` and `billing/invoice_builder.py`."),
        ("Key files", "See `billing/tax.py`, `billing/ledger.py` and `billing/invoice_builder.py`."),
        ("Web", "These apply when working under `web/`."),  # most of the project
        ("Checklist", "Before every commit:\n\n" + STEPS),
        ("Values", "1. Simplicity.\n2. Clarity.\n3. Speed.\n"),
        ("Billing", "Nunca edites `billing/ledger.py` a mano."),
        ("Limits (checked by `billing/tax.py`)", "Keep functions short."),
        ("Commands", "Never guess.\n\n### Billing\n\nStart it with make."),
        ("Test conventions", "Run the suite after a change."),
        ("Audit logging", "Each write is recorded."),
        pytest.param("Routes", ROUTES.replace("Returns", "Must return"), id="list-of-orders"),
        pytest.param("Routes", ROUTES + "| `DELETE /v1` | **Never** call it. |", id="reference-with-prohibition"),
        pytest.param("Features", PHASES + "Never push to main.", id="history-with-prohibition"),
        pytest.param("Features", PHASES.replace("Complete", "Planned"), id="plan"),
    ],
)
def test_section_stays_at_launch(create_host, title, text):
    assert suggest_for_section(create_host, title, text) == []


@pytest.mark.parametrize(
    ("frontmatter", "expected_patterns"),
    [
        ("scope: billing/**", ("billing/**",)),
        ('globs: "*.{py,ts}, tests/**"', ("*.{py,ts}", "tests/**")),
        ("applyTo: [web/**]", ("web/**",)),
        ("applies_to: [billing, web]", None),
        ('applyTo: "**/*"', None),
        ("scope: missing/**", None),
        ("globs: billing/**\nalwaysApply: true", None),
    ],
)
def test_scope_under_another_key_becomes_paths(create_host, frontmatter, expected_patterns):
    expected = [(ExtractionReason.DECLARED_SCOPE, ("--paths", *expected_patterns))] if expected_patterns else []
    assert suggest_for_rule(create_host, "Round down, never up.", frontmatter=frontmatter) == expected


@pytest.mark.parametrize(
    ("text", "expected_pattern"),
    [("Round down.", ".claude/rules/money.md"), ("These apply to `billing/`.", "billing/**/*")],
)
def test_rule_listed_as_on_demand_is_scoped_without_moving(create_host, text, expected_pattern):
    suggestions = suggest_for_rule(create_host, text, instructions=INDEX.format(instruction=ON_DEMAND))
    assert suggestions == [(ExtractionReason.ON_DEMAND, ("--paths", expected_pattern))]


@pytest.mark.parametrize("instruction", ["Follow these rules.", "- Read the logs only when a build fails."])
def test_rule_in_plain_index_stays_at_launch(create_host, instruction):
    assert suggest_for_rule(create_host, "Round down.", instructions=INDEX.format(instruction=instruction)) == []


@pytest.mark.parametrize("text", ["Never force-push.", "Do not run `seed` in production.", "Never log an API key."])
def test_declared_scope_does_not_move_guard_of_irreversible_action(create_host, text):
    index = INDEX.format(instruction=ON_DEMAND)
    assert suggest_for_rule(create_host, text, frontmatter="scope: billing/**", instructions=index) == []


@pytest.mark.parametrize(
    ("introduction", "expected"),
    [
        ("It takes an hour.", [(ExtractionReason.TASK_GUIDE, ("--to-skill", "money"))]),
        ("The bot reads this file.", [(ExtractionReason.READ_BY_PATH, ("--paths", ".claude/rules/money.md"))]),
        ("Never skip it.", []),
    ],
)
def test_task_guide_becomes_skill_unless_read_by_path_or_prohibition(create_host, introduction, expected):
    assert suggest_for_rule(create_host, f"# Releasing\n\n{introduction}\n\n{FILLER}") == expected


def test_suggested_commands_run_in_order_and_leave_no_suggestion(create_host):
    section = f"### Billing\n\n{FILLER}\n\n"
    rule = f"---\ndescription: Filing a ticket\nalwaysApply: false\n---\n# Tickets\n\n{FILLER * 2}\n"
    instructions = f"# Shop\n\n## Old\n\nNever guess.\n\n{section}## New\n\nNever rush.\n\n{section}"
    host = create_host({**SOURCES, "CLAUDE.md": instructions, ".claude/rules/tickets.md": rule})
    suggestions = suggest_extractions(host.workspace)
    assert [host.run(*suggestion.command).exit_code for suggestion in suggestions] == [0, 0, 0]
    assert suggest_extractions(host.workspace.reload()) == []
    assert sorted(path.name for path in host.get_path(".claude/rules").iterdir()) == ["billing-2.md", "billing.md"]


def test_full_skill_listing_gives_linked_rule(create_host):
    instructions = f"# Shop\n\n## Routes\n\n{ROUTES}\n## Style\n\nBe brief.\n"
    host = create_host({"CLAUDE.md": instructions, **build_settings_file(skillListingBudgetFraction=0.001)})
    (suggestion,) = suggest_extractions(host.workspace)
    assert suggestion.command[4:] == ("--to-rule", "routes", "--paths", ".claude/rules/routes.md")
    tokens_before = host.run("budget", "--json").json["tokens"]
    host.run(*suggestion.command)
    assert ROUTES in host.get_path(".claude/rules/routes.md").read_text()
    link = "Read [routes.md](.claude/rules/routes.md) when you need it.\n"
    assert host.get_path("CLAUDE.md").read_text() == instructions.replace(ROUTES, link)
    assert tokens_before - host.run("budget", "--json").json["tokens"] == pytest.approx(suggestion.tokens_saved, abs=2)
