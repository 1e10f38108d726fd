import pytest

from ctxbench.core.codes.instructions import PastLimit
from ctxbench.core.codes.references import MissingPath, MissingTask
from ctxbench.core.diagnostics import Severity
from tests.support.builders import format_rule, format_skill
from tests.support.findings import format_location, list_findings

SOURCE_FILES = {"app/models/user.rb": "", "app/billing/invoice.rb": "", "docs/guide.md": "", "bin/setup": ""}


def check_text(create_host, text, files=None, path="CLAUDE.md", **host_options):
    """Return the missing-path findings of a project with `SOURCE_FILES`, `files`, and `text` at `path`."""
    return list_findings(create_host({**SOURCE_FILES, **(files or {}), path: text}, **host_options), MissingPath)


def test_moved_file_is_suggested(create_host):
    (finding,) = check_text(create_host, "# Notes\n\nTotals are in `app/models/invoice.rb:12`.")
    assert (finding.template, finding.severity) == (MissingPath.PATH_WITH_SUGGESTION, Severity.WARNING)
    assert finding.parameters == {"path": "app/models/invoice.rb", "suggestion": "app/billing/invoice.rb"}
    assert finding.source.line == 3


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("See `app/models/usr.rb`.", "app/models/user.rb"),
        ("See `app/models/user.py`.", "app/models/user.rb"),
        ("Models are in `app/modles/`.", "app/models"),
        ("Read [the guide](doc/guide.md#setup).", "docs/guide.md"),
        ("```sh\nRAILS_ENV=test bin/setupp --fast\n```", "bin/setup"),
        ("\ufeff# Ünïcode\r\n\r\n见 `app/models/usr.rb`。\r\n", "app/models/user.rb"),
    ],
)
def test_misspelled_path_gets_suggestion(create_host, text, suggestion):
    (finding,) = check_text(create_host, text)
    assert (finding.severity, finding.parameters["suggestion"]) == (Severity.WARNING, suggestion)


@pytest.mark.parametrize(
    "text",
    [
        "`app/models/user.rb`, `models/user.rb`, `./docs/`, `billing/invoice` and [it](docs/guide.md).",
        "Use `async/await`, `text/html`, `acme/shop`, `@scope/pkg` and `origin/main`.",
        "`app/models/*.rb`, `app/models/<name>.rb`, `app/{a,b}/c.rb`, `/etc/hosts.conf`, `~/notes/a.md`",
        "[web](https://example.test/a.md), [top](#top), [mail](mailto:a@example.test), [text](url)",
        "Name it after the table, e.g. `app/models/order.rb`.",
        "Create `app/models/order.rb` first.",
        "Never touch `app/legacy/`.",
        "Read `docs/private.md` if it exists.",
        "`app/models/my_model.rb` and `app/models/foo.rb` and `app/dist/main.js`",
        "**`app/models/order.rb`**:\n\n```ruby\nrequire 'app/models/gone.rb' # `app/models/gone.rb`\n```",
        "<!--\n`app/models/order.rb`\n-->",
        "````md\n```sh\n```\n[gone](gone.md)\n````",
        "```sh\ncd ~/elsewhere\nbin/deploy\n```",
    ],
)
def test_existing_paths_and_examples_are_not_reported(create_host, text):
    assert check_text(create_host, text) == []


def test_git_ignored_path_is_not_reported(create_host):
    assert check_text(create_host, "See `app/gen/api.rb` and `app/cache/`.", {".gitignore": "gen/\ncache/"}) == []


@pytest.mark.parametrize("text", ["Put presenters in `app/presenters/`.", "Upon `lib/tasks/seed.rake` it relies."])
def test_uncertain_path_has_severity_info(create_host, text):
    assert [finding.severity for finding in check_text(create_host, text)] == [Severity.INFO]


def test_nested_file_resolves_paths_from_its_directory_and_ancestors(create_host):
    text = "`models/user.rb`, `docs/guide.md`, `../docs/guide.md` and `models/order.rb`"
    findings = check_text(create_host, text, path="app/CLAUDE.md")
    assert [finding.parameters["path"] for finding in findings] == ["models/order.rb"]


def test_link_suggestion_is_relative_to_rule(create_host):
    (finding,) = check_text(create_host, format_rule("app/**", "[guide](../guide.md)"), path=".claude/rules/app.md")
    assert (finding.severity, finding.source.line) == (Severity.WARNING, 4)
    assert finding.parameters["suggestion"] == "../../docs/guide.md"


def test_deleted_file_is_missing_although_git_lists_it(create_host):
    (finding,) = check_text(create_host, "See `app/models/user.rb`.", setup=["git add -A", "rm app/models/user.rb"])
    assert finding.template is MissingPath.PATH


def test_skill_is_checked_only_for_its_own_files(create_host):
    body = "`app/models/order.rb`, `scripts/run.sh`, `scripts/lint.sh`, `${CLAUDE_SKILL_DIR}/forms.md`"
    files = {".claude/skills/a/scripts/run.sh": ""}
    findings = check_text(create_host, format_skill(body=body), files, ".claude/skills/a/SKILL.md")
    assert [finding.parameters["path"] for finding in findings] == ["scripts/lint.sh", "forms.md"]


def test_user_file_is_not_checked(create_host):
    assert check_text(create_host, "See `app/models/order.rb`.", path="~/.claude/CLAUDE.md") == []


def test_missing_path_is_reported_outside_git(create_host):
    assert len(check_text(create_host, "See `app/models/order.rb`.", git=False)) == 1


def test_link_suggestion_prefers_file_of_same_skill(create_host):
    files = {f".claude/skills/{name}/notes/more.md": "" for name in "ab"}
    (finding,) = check_text(create_host, format_skill(body="See [more](more.md)."), files, ".claude/skills/b/SKILL.md")
    assert finding.parameters["suggestion"] == "notes/more.md"


def test_stale_references_are_limited_per_file(create_host):
    text = "".join(f"See `app/models/gone{index}.rb`, and run `npm run gone{index}`.\n" for index in range(150))
    host = create_host(SOURCE_FILES | {"package.json": "{}", "CLAUDE.md": text})
    assert len(list_findings(host, MissingPath)) == len(list_findings(host, MissingTask)) == 100
    assert [format_location(host, finding) for finding in list_findings(host, PastLimit)] == ["CLAUDE.md:101"] * 2


def test_repeated_path_is_reported_once(create_host):
    text = "Avoid `app/models/gone.rb`.\n" + "See `app/models/gone.rb`.\n" * 300
    host = create_host(SOURCE_FILES | {"CLAUDE.md": text})
    assert [format_location(host, finding) for finding in list_findings(host, MissingPath)] == ["CLAUDE.md:2"]
    assert list_findings(host, PastLimit) == []


@pytest.mark.parametrize(
    ("missing_name", "existing_name"),
    [("routes.tsx", "AppRoutes.tsx"), ("step-1.md", "step-2.md"), ("user_service.rb", "order_service.rb")],
)
def test_similar_name_of_another_file_is_not_suggested(create_host, missing_name, existing_name):
    (finding,) = check_text(create_host, f"See `app/{missing_name}`.", {f"app/{existing_name}": ""})
    assert finding.template is MissingPath.PATH


def test_paths_in_empty_submodule_or_beyond_link_do_not_disable_gitignore(create_host):
    host = create_host(
        {
            **SOURCE_FILES,
            "CLAUDE.md": "See `engine/src/main.rb`, `linked/absent.md` and `app/reports/daily.rb`.",
            ".gitignore": "app/reports/\n",
            ".gitmodules": '[submodule "engine"]\n\tpath = engine\n',
            "linked": {"link": "docs"},
        }
    )
    host.run_shell(f"mkdir engine && git update-index --add --cacheinfo 160000,{'1' * 40},engine")

    (finding,) = list_findings(host, MissingPath)

    assert finding.parameters["path"] == "linked/absent.md"
