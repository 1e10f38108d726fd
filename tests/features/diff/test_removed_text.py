"""`diff` tells text that moved from text that was deleted."""

INSTRUCTIONS = "# Shop\n\nBe brief.\n\n## API\n\nSee [it](docs/a.md).\nUse JSON.\n\n## Web\n\nUse React.\nNo jQuery.\n"


def get_removed_text(host):
    changes = host.run("diff", "HEAD", "--json").json["context"]
    return next(change["removed_text"] for change in changes if change["path"] == "CLAUDE.md")


def test_extracted_section_is_moved_and_dropped_section_is_deleted(create_host):
    host = create_host({"CLAUDE.md": INSTRUCTIONS, "docs/a.md": "A."}, setup=["git add -A", "git commit -qm c"])
    host.run("extract", "CLAUDE.md", "--section", "API", "--to-skill", "api")
    host.write({"CLAUDE.md": "# Shop\n\nBe brief.\n"})
    assert get_removed_text(host) == [
        {"moved_to": ".claude/skills/api/SKILL.md", "lines": 3, "headings": ["API"]},
        {"moved_to": None, "lines": 3, "headings": ["Web"]},
    ]


def test_reworded_line_is_not_deleted(create_host):
    host = create_host({"CLAUDE.md": INSTRUCTIONS}, setup=["git add -A", "git commit -qm c"])
    host.write({"CLAUDE.md": INSTRUCTIONS.replace("Be brief.", "Be very brief.")})
    assert get_removed_text(host) == []


def test_lines_are_attributed_to_their_own_move_among_several(create_host):
    files = {
        "CLAUDE.md": "# Shop\n\n## API\n\nSee `.claude/rules/web.md`.\nRun make.\n",
        ".claude/rules/web.md": "# Web\n\nRun make.\nUse React.\nUse CSS.\nUse HTML.\n",
    }
    host = create_host(files, setup=["git add -A", "git commit -qm c"])
    host.run("extract", ".claude/rules/web.md", "--to-skill", "web")
    host.run("extract", "CLAUDE.md", "--section", "API", "--to-skill", "api")
    assert get_removed_text(host) == [{"moved_to": ".claude/skills/api/SKILL.md", "lines": 3, "headings": ["API"]}]
