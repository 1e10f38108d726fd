"""Tests of `ctxbench budget`."""

from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file

STEPS = "".join(f"{number}. Run step {number} of the release and wait for its result.\n" for number in range(1, 21))
FILES = {
    "CLAUDE.md": f"<!--\nA note.\n-->\n# Shop\n\n## Style\n\nBe brief.\n\n## Releasing\n\n{STEPS}",
    **build_skill_file("deploy"),
    **build_subagent_file(),
}


def test_sections_have_file_lines_and_sizes_of_sent_text(create_host):
    (title,) = create_host(FILES).run("budget", "--json").json["items"][0]["sections"]
    assert (title["name"], title["line"]) == ("Shop", 4)
    assert [(section["name"], section["line"], section["characters"]) for section in title["sections"]] == [
        ("Style", 6, len("## Style\n\nBe brief.\n\n")),
        ("Releasing", 10, len(f"## Releasing\n\n{STEPS}".strip())),
    ]


def test_suggested_command_saves_the_stated_tokens(create_host):
    host = create_host(FILES)
    before = host.run("budget", "--json").json
    (suggestion,) = before["suggestions"]
    host.run(*suggestion["command"])
    after = host.run("budget", "--json").json
    assert abs(before["tokens"] - after["tokens"] - suggestion["tokens_saved"]) < suggestion["tokens_saved"] / 10
    assert after["suggestions"] == []


def test_budget_report_diff_and_check_share_one_total(create_host):
    host = create_host(FILES | {".ctxbench.yaml": "limits: {launch_tokens: 10}"})
    host.run_shell("git add -A && git commit -qm setup")
    budget = host.run("budget", "--json").json
    total = budget["tokens"]
    assert total == sum(item["tokens"] for item in budget["items"])
    report_sections = host.run("report", "--json").json["sections"]
    assert [section["tokens"] for section in report_sections if section["key"] == "launch"] == [total]
    assert host.run("diff", "HEAD", "--json").json["launch_tokens"] == {"before": total, "after": total}
    assert f"~{total:,} tokens" in host.run("check").text


def test_text_shortens_listings_and_names_the_model(create_host, snapshot):
    skills = {**build_skill_file(f"skill-{index}") for index in range(8)}
    files = FILES | skills | build_settings_file(model="claude-sonnet-4-6", outputStyle="Concise")
    assert create_host(files).run("budget").stdout == snapshot
