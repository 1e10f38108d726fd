import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctxbench.checks.similarity.descriptions import ListingEntry
from ctxbench.checks.similarity.overlaps import check_descriptions, find_overlaps, rank_request
from ctxbench.core.codes.history import DescriptionsOverlap, NameClash
from tests.support.fake_host import FakeHost

FIX_SPECS = ListingEntry("fix-specs", "Repairs failing specs. Use when a spec fails or the build is red.")
CI_DOCTOR = ListingEntry("ci-doctor", "Finds out why CI broke. Use when the build is red or specs are failing.")
VALID_ENTRIES = [ListingEntry("db-migrate", "Use when migrating."), ListingEntry("review", "Use when reviewing.")]
RANKED_ENTRIES = [
    ListingEntry("fix-specs", "Use when specs fail."),
    ListingEntry("ci-doctor", "Use when specs fail in CI."),
    ListingEntry("invoices", "Use when printing invoices. Do not use for refunds."),
    ListingEntry("refunds", "Use when refunding invoices."),
]
TOKENS = st.sampled_from(
    "Use when review Stripe tests , . or Do not use for ( é 日本語 \n <example> no ß İ a b".split(" ")
)


def list_overlapping_names(*entries):
    return [(overlap.first.name, overlap.second.name) for overlap in find_overlaps(entries)]


def build_entries(descriptions_by_name):
    return [ListingEntry(name, description) for name, description in descriptions_by_name.items()]


def list_note_codes(*entries):
    return [note.reason.code for note in check_descriptions(entries)]


def rank_names(request):
    return [(match.entry.name, match.is_close) for match in rank_request(request, RANKED_ENTRIES)]


def test_find_overlaps_reports_shared_request():
    (overlap,) = find_overlaps([FIX_SPECS, CI_DOCTOR])
    assert "specs are failing" in overlap.requests
    shared_words = {FIX_SPECS.description[start:end] for start, end in overlap.shared_spans[1]}
    assert shared_words == {"failing", "specs", "spec", "fails", "red"}
    assert "CI broke" in overlap.distinction.parameters["other_phrase"]


def test_find_overlaps_matches_synonyms():
    audit = ListingEntry("audit", "Use when asked to audit a PR for security holes.")
    guard = ListingEntry("guard", "Use when reviewing pull requests for security.")
    assert list_overlapping_names(audit, guard) == [("audit", "guard")]


@pytest.mark.parametrize(
    "descriptions",
    [
        {
            "add-model": "Adds a model to the catalogue of providers.",
            "validate-model": "Validates a model in the catalogue of providers.",
        },
        {
            "python-tests": "Use when writing unit tests with mocks in Python.",
            "go-tests": "Use when writing unit tests with mocks in Go.",
        },
        {
            "deploy-staging": "Use when deploying the shop to staging.",
            "deploy-production": "Use when deploying the shop to production.",
        },
        {
            "stripe": "Takes card payments and refunds with Stripe.",
            "adyen": "Takes card payments and refunds with Adyen.",
        },
        {"web:test": "Runs the web tests.", "worker:test": "Runs the worker tests."},
        {"review-plan": "Reviews an implementation plan.", "execute-plan": "Executes an implementation plan."},
        {"analyze-code": "Analyzes the code for dead branches.", "analyze-issue": "Analyzes an issue and its labels."},
        {"changelog": "Validates the format of the changelog.", "update-changelog": "Adds commits to the changelog."},
        {"test": "Run the tests.", "test-e2e": "Run the e2e tests."},
        {"spec-plan": "Drafts the plan from which tickets follow.", "spec-tickets": "Splits the plan into tickets."},
        {"commit": "Commits the staged changes.", "revert-commit": "Reverts a commit."},
        {"run-tests": "Runs the tests that were written.", "write-tests": "Writes tests that run quickly."},
        {
            "rechnung": "Erstellt Rechnungen. Verwende diesen Skill, wenn der Benutzer eine Rechnung möchte.",
            "karte": "Zeichnet Karten. Verwende diesen Skill, wenn der Benutzer eine Karte möchte.",
        },
        {
            "a": "請求書を作ります。ユーザーに依頼されたときに使用してください。",
            "b": "地図を描きます。ユーザーに依頼されたときに使用してください。",
        },
        {"sync": "Syncs the vendored gems.", "sync-status": "Shows the sync status of the vendored gems."},
    ],
)
def test_find_overlaps_ignores_related_entries_with_clear_difference(descriptions):
    assert find_overlaps(build_entries(descriptions)) == []


@pytest.mark.parametrize(
    "descriptions",
    [
        {"commit": "Creates a git commit with a tidy message.", "smart-commit": "Stages changes and commits them."},
        {"write-tests": "Generates unit tests for a file.", "test-generator": "Writes missing tests, for coverage."},
        {"docs": "Write or update the documentation.", "update-docs": "Keeps the README and docs in sync."},
        {"invoice": "Prints an invoice.", "invoice-skill": "Renders the invoice of an order."},
        {"css": "Applies our CSS conventions.", "css-guidelines": "Conventions for CSS. Use when styling a page."},
        {"create-pr": "Opens a pull request for this branch.", "pr": "Creates a GitHub PR from the changes."},
    ],
)
def test_find_overlaps_reports_short_descriptions_with_same_purpose(descriptions):
    assert len(find_overlaps(build_entries(descriptions))) == 1


def test_find_overlaps_ignores_pair_with_cross_reference():
    description = FIX_SPECS.description + " For a broken pipeline, use ci-doctor instead."
    assert find_overlaps([ListingEntry(FIX_SPECS.name, description), CI_DOCTOR]) == []


def test_find_overlaps_ignores_excluded_request():
    ci_doctor = ListingEntry("ci-doctor", "Finds out why CI broke. Do not use when specs are failing.")
    assert find_overlaps([FIX_SPECS, ci_doctor]) == []


@pytest.mark.parametrize(
    ("first_pattern", "second_pattern", "expected"),
    [
        ("web/**", "api/**", False),
        ("**/*.rb", "**/*.ts", False),
        ("app/**", "app/models/*.rb", True),
        ("app/**", "*.rb", True),
    ],
)
def test_find_overlaps_ignores_only_disjoint_paths(first_pattern, second_pattern, expected):
    first = ListingEntry(FIX_SPECS.name, FIX_SPECS.description, (first_pattern,))
    second = ListingEntry(CI_DOCTOR.name, CI_DOCTOR.description, (second_pattern,))
    assert bool(find_overlaps([first, second])) is expected


def test_find_overlaps_reports_identical_descriptions_despite_related_names():
    entries = build_entries(dict.fromkeys(("apply", "apply-parallel"), "Execute the plan by processing all tasks."))
    assert list_overlapping_names(*entries) == [("apply", "apply-parallel")]


@pytest.mark.parametrize(("prefix", "expected_count"), [("", 1), ("jira-", 0)])
def test_find_overlaps_requires_higher_similarity_for_related_names(prefix, expected_count):
    descriptions = {
        f"{prefix}label": "Assigns area, team, severity and component. Use when sorting incoming tickets.",
        f"{prefix}triage": "Closes duplicates, pings reporters and sets priority. Use when sorting incoming tickets.",
    }
    assert len(find_overlaps(build_entries(descriptions))) == expected_count


@pytest.mark.parametrize(
    "descriptions",
    [
        {
            "invoice": "Prints an invoice for an order.",
            "invoice-v2": "Invoice v2: renders order invoices with the tax engine, in any currency.",
        },
        {
            "changelog": "Generate a changelog from the commits since the last tag.",
            "update-changelog": "Update CHANGELOG.md with merged work.",
        },
        {
            "release-notes": "Drafts release notes from merged pull requests. Use before tagging a version.",
            "write-release-notes": "Write the notes with the release-notes skill.",
        },
        {
            "kit:explore": "Sketch options and weigh risks.",
            "blueprint-explore": "Sketch design options, weigh their risks and record open questions for a blueprint. "
            "Use when an idea is still vague, or before a proposal.",
        },
    ],
    ids=["version", "document", "command-names-skill", "command-summarizes-skill"],
)
def test_find_overlaps_reports_two_entries_for_one_task(descriptions):
    assert len(find_overlaps(build_entries(descriptions))) == 1


def test_find_overlaps_ignores_version_that_redirects_to_its_successor():
    descriptions = {
        "invoice": "Prints an invoice for an order. For foreign currencies, use invoice-v2 instead.",
        "invoice-v2": "Prints an invoice for an order in a foreign currency.",
    }
    assert find_overlaps(build_entries(descriptions)) == []


@pytest.mark.parametrize(
    ("text", "expected_count"),
    [
        ("# Deploy the shop\n\nRun the script.", 0),
        ("", 0),
        ("Deploy the shop.\n", 1),
        ("---\ndescription: Deploy the shop.\n---\n# Steps", 1),
    ],
)
def test_command_with_only_title_is_not_compared(tmp_path, text, expected_count):
    host = FakeHost(tmp_path, {".claude/commands/rollout.md": text, ".claude/commands/publish.md": text})
    assert len(host.run("skills", "--json").json["overlaps"]) == expected_count


def test_find_overlaps_ignores_similar_wording_without_shared_request():
    boilerplate = "Knows the latest cutting-edge ecosystem. Use for"
    first = ListingEntry("one", f"{boilerplate} goroutines, channels, modules, generics.")
    second = ListingEntry("two", f"{boilerplate} lifetimes, traits, macros, crates.")
    assert find_overlaps([first, second]) == []


def test_find_overlaps_ignores_shared_command_prefix():
    entries = [
        ListingEntry(f"art-kit:{name}", f"{text} Use when the user runs /art-kit:{name}.")
        for name, text in {"find": "Searches the gallery.", "draw": "Makes a picture."}.items()
    ]
    assert find_overlaps(entries) == []


def test_find_overlaps_ignores_phrase_that_names_method():
    phase = ListingEntry("phase", "Drafts the next phase with a verification loop.")
    assert find_overlaps([phase, ListingEntry("verification-loop", "A verification system for sessions.")]) == []


def test_find_overlaps_reports_each_copy_once():
    overlaps = find_overlaps(
        [ListingEntry(f"kit{index}:kit{index}-fixer", FIX_SPECS.description) for index in range(10)]
    )
    assert len(overlaps) == 9
    assert overlaps[0].distinction.template is DescriptionsOverlap.NO_DISTINCTION


def test_find_overlaps_reports_each_placeholder_description_once():
    entries = build_entries(dict.fromkeys(("ant", "bee", "cat", "dog"), "Describe the skill here."))
    assert len(find_overlaps(entries)) == 3


def test_find_overlaps_compares_unspaced_scripts():
    descriptions = {
        "a": "プルリクエストのコードをレビューする",
        "b": "プルリクエストをレビューして報告する",
        "c": "請求書の税額を計算する",
    }
    assert list_overlapping_names(*build_entries(descriptions)) == [("a", "b")]


def test_shared_words_of_unspaced_scripts_are_joined():
    (overlap,) = find_overlaps(build_entries({"a": "コードをレビューする", "b": "コードのレビューです"}))
    assert overlap.shared_words == ("コード", "レビュー")


@given(st.lists(st.lists(TOKENS, max_size=14).map(" ".join), max_size=5))
def test_find_overlaps_is_order_independent_with_valid_scores_and_spans(descriptions):
    entries = [ListingEntry("abcde"[index], description) for index, description in enumerate(descriptions)]
    overlaps = find_overlaps(entries)
    assert overlaps == find_overlaps(entries[::-1])
    for overlap in overlaps:
        assert 0 < overlap.score <= 1
        for entry, spans in zip((overlap.first, overlap.second), overlap.shared_spans, strict=True):
            assert all(entry.description[start:end].strip() for start, end in spans)


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Helps with the invoices.", ["no-trigger"]),
        ("Invoices", ["no-trigger"]),
        ("Prints invoices. Use for receipts too.", []),
        ("Prints the invoices. <example>Print mine</example>", []),
        ("Erstellt Rechnungen, sobald jemand danach fragt.", []),
        ("Use when db-migrate has finished.", ["names-another"]),
        ("Use when /review has finished.", ["names-another"]),
        ("Use when a review has finished.", []),
        ("Use when seeding. For the schema, use db-migrate.", []),
        ("Use when db-migrate-all has finished.", []),
    ],
)
def test_check_descriptions_reports_missing_trigger_and_name_reference(description, expected):
    assert list_note_codes(ListingEntry("mine", description), *VALID_ENTRIES) == expected


def test_check_descriptions_reports_name_clash_across_prefixes_and_separators():
    assert list_note_codes(*VALID_ENTRIES, ListingEntry("kit:db_migrate", "Use when seeding.")) == [NameClash.code]


def test_check_descriptions_allows_same_name_in_disjoint_directories():
    entries = [ListingEntry(f"{name}:lint", "Use when linting.", (f"{name}/**",)) for name in ("api", "web")]
    assert list_note_codes(*entries) == []


def test_rank_request_marks_equal_matches_as_close():
    assert rank_names("my specs are failing") == [("fix-specs", True), ("ci-doctor", True)]


def test_rank_request_penalizes_excluded_word():
    assert rank_names("refund this invoice")[0] == ("refunds", False)


def test_rank_request_puts_named_entry_first():
    assert rank_names("run ci-doctor on the invoices")[0] == ("ci-doctor", False)


@pytest.mark.parametrize("request_text", ["paint the shed", "please", ""])
def test_rank_request_returns_nothing_for_unrelated_request(request_text):
    assert rank_names(request_text) == []
