"""Each mistake under `paths` is reported with its cause, its line and a correction."""

import pytest

from ctxbench.checks.instructions.loading import check_instructions
from ctxbench.claude.config.frontmatter_defects import UnreadFrontmatter
from ctxbench.claude.instructions.reasons import LoadedAtLaunch
from ctxbench.core.codes.instructions import IgnoredScope, IneffectiveNegation, UnmatchablePattern, UnmatchedPattern
from ctxbench.simulation.load_status.status import LoadTiming
from tests.features.why.helpers import collect_templates, explain_single_file

RULE = ".claude/rules/r.md"
SOURCE_FILES = {"spec/a_spec.rb": "", "spec/gen/b_spec.rb": "", "lib/a.ts": "", "app/[id]/page.tsx": "", "v2.sql": ""}


def explain_rule(create_host, text):
    return explain_single_file(create_host(SOURCE_FILES | {RULE: text}), RULE)


def get_replacement(diagnostic):
    """Return the parameters of the replacement that `diagnostic` proposes."""
    parameters = diagnostic.parameters.get("advice", diagnostic).parameters["replacement"].parameters
    return {name: parameters[name] for name in ("patterns", "file_count")}


@pytest.mark.parametrize(
    ("paths", "template", "patterns", "file_count"),
    [
        ('"./spec/**"', UnmatchablePattern.LEADING_DOT_SLASH, ('"spec/**/*"',), 2),
        ("/home/dev/repo/spec/**", UnmatchablePattern.ABSOLUTE_PATH, ('"spec/**/*"',), 2),
        ("~/repo/lib/*.ts", UnmatchablePattern.ABSOLUTE_PATH, ('"lib/*.ts"',), 1),
        ("../../spec/**", UnmatchablePattern.PARENT_DIRECTORY, ('"spec/**/*"',), 2),
        ("spec/** lib/**", UnmatchablePattern.WRONG_SEPARATOR, ('"spec/**"', '"lib/**"'), 3),
        ("spec/**;lib/**", UnmatchablePattern.WRONG_SEPARATOR, ('"spec/**"', '"lib/**"'), 3),
        ("“spec/**”", UnmatchablePattern.LITERAL_QUOTES, ('"spec/**"',), 2),
        ("**/*.ts # code", UnmatchablePattern.TRAILING_COMMENT, ('"**/*.ts"',), 1),
        (r"'lib\*.ts'", UnmatchablePattern.BACKSLASH_SEPARATOR, ('"lib/*.ts"',), 1),
        ("[lib/*.{ts,js}]", UnmatchablePattern.LITERAL_BRACKETS, ('"lib/*.{ts,js}"',), 1),
        ('"*.@(ts|js)"', UnmatchablePattern.ALTERNATION, ('"*.{ts,js}"',), 1),
        ('"v{1..3}.sql"', UnmatchablePattern.NUMERIC_RANGE, ('"v{1,2,3}.sql"',), 1),
        ("app/[id]/**", UnmatchablePattern.CHARACTER_CLASS, (r"'app/\[id\]/**'",), 1),
        ("gen/*_spec.rb", UnmatchablePattern.RELATIVE_TO_ROOT, ('"**/gen/*_spec.rb"',), 1),
        ("specs/**/*.rb", UnmatchedPattern.ONLY_PATTERN, ('"spec/**/*.rb"',), 2),
    ],
)
def test_mistyped_pattern_has_cause_and_replacement(create_host, snapshot, paths, template, patterns, file_count):
    explanation = explain_rule(create_host, f"---\ndescription: d\npaths: {paths}\n---\ntext")
    [diagnostic] = explanation.diagnostics
    assert (explanation.timing, diagnostic.source.line) == (LoadTiming.NEVER, 3)
    assert template in collect_templates(diagnostic)
    assert get_replacement(diagnostic) == {"patterns": patterns, "file_count": file_count}
    assert f"{diagnostic.message} {diagnostic.fix}" == snapshot


def test_rule_with_only_negations_never_loads(create_host):
    explanation = explain_rule(create_host, '---\ndescription: d\npaths: "!spec/**"\n---\ntext')
    [diagnostic] = explanation.diagnostics
    assert explanation.timing is LoadTiming.NEVER
    assert (diagnostic.template, diagnostic.source.line) == (UnmatchablePattern.ONLY_NEGATIONS, 3)


@pytest.mark.parametrize(
    ("text", "line", "cause", "template"),
    [
        ("---\nglobs: spec/**, *.ts\n---\nx", 2, IgnoredScope.WRONG_KEY, IgnoredScope.REWRITE_KEY),
        ("---\nPaths: [spec/**]\n---\nx", 2, IgnoredScope.WRONG_KEY, IgnoredScope.REWRITE_KEY),
        ("---\npaths:\n  - lib/**\n  - **/*.ts\n---\nx", 4, IgnoredScope.UNQUOTED_ITEM, IgnoredScope.REWRITE_KEY),
        ('---\npaths: "spec/**", "lib/**"\n---\nx', 2, IgnoredScope.INVALID_YAML, IgnoredScope.REWRITE_KEY),
        ("---\npaths:spec/**\n---\nx", 2, IgnoredScope.MISSING_SPACE, IgnoredScope.REWRITE_KEY),
        ("\n---\npaths: spec/**\n---\nx", 3, IgnoredScope.NOT_ON_FIRST_LINE, IgnoredScope.REPAIR_FRONTMATTER),
        ("---\npaths: spec/**\n\nx", 2, IgnoredScope.UNCLOSED_FRONTMATTER, IgnoredScope.REPAIR_FRONTMATTER),
        (
            "---\ndescription: a --- b\npaths: spec/**\n---\nx",
            3,
            IgnoredScope.DELIMITER_IN_VALUE,
            IgnoredScope.REPAIR_FRONTMATTER,
        ),
        (
            '---\ndescription: "open\npaths: spec/**\n---\nx',
            2,
            IgnoredScope.INVALID_YAML,
            IgnoredScope.QUOTE_OTHER_VALUE,
        ),
        ("---\npaths: []\n---\nx", 2, IgnoredScope.EMPTY_VALUE, IgnoredScope.NO_PATTERNS),
        ("---\rpaths: a/**\r---\rtext", 1, UnreadFrontmatter.CR_LINE_ENDINGS, IgnoredScope.REPAIR_FRONTMATTER),
    ],
)
def test_ignored_paths_key_has_cause_and_fix(create_host, snapshot, text, line, cause, template):
    explanation = explain_rule(create_host, text)
    [diagnostic] = explanation.diagnostics
    assert (explanation.timing, diagnostic.source.line) == (LoadTiming.LAUNCH, line)
    assert collect_templates(diagnostic) == {template, cause, IgnoredScope.ALWAYS_LOADS}
    assert f"{diagnostic.message} {diagnostic.fix}" == snapshot


@pytest.mark.parametrize("text", ["x", "---\npaths: '**'\n---\nx", "---\nglobs: '*.ts'\nalwaysApply: true\n---\nx"])
def test_intentionally_unscoped_rule_has_no_finding(create_host, text):
    assert [diagnostic.code for diagnostic in explain_rule(create_host, text).diagnostics] == [LoadedAtLaunch.code]


def test_ineffective_negation_is_rewritten_to_name_files(create_host):
    diagnostic = explain_rule(create_host, "---\npaths: [spec/**, '!spec/gen/**']\n---\nx").diagnostics[-1]
    assert diagnostic.template is IneffectiveNegation.REWRITABLE
    assert diagnostic.parameters["patterns"] == ('"spec/**/*.*"', '"!spec/gen/**/*.*"')


def test_pattern_for_ignored_files_has_no_finding(create_host):
    host = create_host({".gitignore": "dist\n", RULE: "---\npaths: dist/**/*.js\n---\nx"})
    assert check_instructions(host.workspace) == []


def test_nested_rule_pattern_from_repository_root_is_rebased(create_host):
    host = create_host({"pkg/src/a.ts": "", f"pkg/{RULE}": "---\npaths: pkg/src/*.ts\n---\nx"})
    [diagnostic] = check_instructions(host.workspace)
    assert get_replacement(diagnostic) == {"patterns": ('"src/*.ts"',), "file_count": 1}


def test_why_lists_matches_of_each_pattern_and_triggering_tools(create_host):
    host = create_host(SOURCE_FILES | {RULE: "---\npaths: [spec/**/*.rb, '!**/b_spec.rb']\n---\nx"})
    [answer] = host.run("why", RULE, "--json").json["answers"]
    match_counts = [(entry["pattern"], entry["matches"]) for entry in answer["patterns"]]
    assert match_counts == [("spec/**/*.rb", 1), ("!**/b_spec.rb", 1)]
    assert answer["triggers"] == {"read": True, "edit": True, "cat": True, "shell": False}
