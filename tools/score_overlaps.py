"""Measure the precision and recall of overlap warnings: `python -m tools.score_overlaps SKILLS.jsonl PAIRS.jsonl`.

A skill has `repo`, `path`, `name` and `description`. A pair has `repo`, the paths `a` and `b`, and a `label`, which is
`overlap` or `distinct`. A warning about a pair without a label is not counted.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.support.fake_host import FakeHost


def find_reported_pairs(skills):
    """Return the path pairs that `ctxbench skills` reports for `skills`. A duplicate name goes into its own plugin."""
    files, paths_by_name = {}, {}
    for index, skill in enumerate(skills):
        name, directory = skill["name"], ".claude"
        if name in paths_by_name:
            name, directory = f"p{index}:{name}", f"plugins/p{index}"
            files[f"{directory}/.claude-plugin/plugin.json"] = {"json": {"name": f"p{index}"}}
        paths_by_name[name] = skill["path"]
        description = json.dumps(skill["description"].replace("---", "-"), ensure_ascii=False)
        files[f"{directory}/skills/{skill['name']}/SKILL.md"] = f"---\ndescription: {description}\n---\n"
    with tempfile.TemporaryDirectory() as root:
        overlaps = FakeHost(Path(root), files).run("skills", "--json", "--plugin-dir", "plugins").json["overlaps"]
    return {frozenset((paths_by_name[overlap["a"]], paths_by_name[overlap["b"]])) for overlap in overlaps}


def print_scores(title, results):
    """Print the scores of `results`, which holds `(is_overlap, is_reported)` for each labelled pair."""
    overlap_count = sum(is_overlap for is_overlap, _ in results)
    reported_count = sum(is_reported for _, is_reported in results)
    correct_count = sum(map(all, results))
    precision, recall = f"{correct_count}/{reported_count}", f"{correct_count}/{overlap_count}"
    print(f"{title}: {len(results)} pairs, precision {precision}, recall {recall}")


def read_json_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def main(skills_path, pairs_path):
    skills, pairs = read_json_lines(skills_path), read_json_lines(pairs_path)
    all_results = []
    for repository in sorted({pair["repo"] for pair in pairs}):
        reported_pairs = find_reported_pairs([skill for skill in skills if skill["repo"] == repository])
        results = [
            (pair["label"] == "overlap", frozenset((pair["a"], pair["b"])) in reported_pairs)
            for pair in pairs
            if pair["repo"] == repository
        ]
        print_scores(repository, results)
        all_results += results
    print_scores("All", all_results)


if __name__ == "__main__":
    main(*sys.argv[1:])
