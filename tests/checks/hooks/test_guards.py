from fnmatch import fnmatch

import pytest

from ctxbench.checks.hooks.effects import find_refusals_with_exit_1
from ctxbench.checks.hooks.path_comparisons import find_relative_path_comparisons

SHELL_INPUT = "FILE=$(jq -r '.tool_input.file_path // empty')\n"
PYTHON_INPUT = 'path = event["tool_input"].get("file_path", "")\n'
JAVASCRIPT_INPUT = "const path = event.tool_input.file_path;\n"


@pytest.mark.parametrize(
    "code",
    [
        'if grep -q migrate; then\n  echo "Migrations are append-only" >&2\n  exit 1\nfi',
        'command -v jq || exit 1\ncase "$FILE" in\n  *.lock) echo "Nicht ändern"; exit 1;;\nesac',
        "npm test || exit 1",
        'try:\n    load()\nexcept ValueError:\n    sys.exit(1)\nif is_rm:\n    print("No")\n    sys.exit(1)',
        'if (risky) {\n  console.error("Ask first");\n  process.exitCode = 1;\n}',
    ],
)
def test_only_the_exit_of_the_guard_is_a_refusal(code):
    assert [refusal.offset for refusal in find_refusals_with_exit_1(code)] == [code.rindex("1")]


@pytest.mark.parametrize(
    "code",
    [
        'cd "$CLAUDE_PROJECT_DIR" || exit 1',
        'if ! command -v jq; then\n  echo "Install jq"\n  exit 1\nfi',
        'if [ -z "$INPUT" ]; then\n  exit 1\nfi',
        'if grep -q TODO; then\n  echo "Warning: TODO" >&2\n  exit 1\nfi',
        "exit 10",
    ],
)
def test_own_failures_and_warnings_are_not_refusals(code):
    assert list(find_refusals_with_exit_1(code)) == []


@pytest.mark.parametrize(
    ("code", "original", "replacement"),
    [
        (
            SHELL_INPUT + 'case "$FILE" in\n  *.lock|db/migrate/*) exit 2;;\n  *) exit 0;;\nesac',
            "db/migrate/*",
            "*/db/migrate/*",
        ),
        (SHELL_INPUT + 'case "$FILE" in .env) exit 2;; esac', ".env", "*/.env"),
        (SHELL_INPUT + '[[ "$FILE" == db/* ]] && { echo "Leave ./db/ alone"; exit 2; }', "db/*", "*/db/*"),
        (SHELL_INPUT + '[ "$FILE" = ".env" ] && exit 2', '[ "$FILE" = ".env" ]', '[[ "$FILE" = */".env" ]]'),
        (SHELL_INPUT + "[[ $FILE =~ ^db/ ]] && exit 2", "^db/", "/db/"),
        (SHELL_INPUT + "echo \"$FILE\" | grep -qE '^db/' && exit 2", "^db/", "/db/"),
        ("jq -r .tool_input.file_path | grep -q '^db/' && exit 2", "^db/", "/db/"),
        (PYTHON_INPUT + 'if path.startswith("db/"):', 'path.startswith("db/")', '"/db/" in path'),
        (PYTHON_INPUT + 'if path == ".env":', 'path == ".env"', 'path.endswith("/.env")'),
        (PYTHON_INPUT + 'if re.match(r"db/", path):', "db/", ".*/db/"),
        (JAVASCRIPT_INPUT + "if (path.startsWith('db/'))", "path.startsWith('db/')", "path.includes('/db/')"),
        (JAVASCRIPT_INPUT + r"if (/^db\//.test(path))", r"^db\/", r"\/db\/"),
    ],
)
def test_relative_pattern_is_found_with_its_replacement(code, original, replacement):
    (comparison,) = find_relative_path_comparisons(code)
    assert (comparison.original, comparison.replacement) == (original, replacement)
    assert code.startswith(original, comparison.offset)


@pytest.mark.parametrize(
    "code",
    [
        SHELL_INPUT + 'case "$FILE" in db/*|*/db/*) exit 2;; esac',
        SHELL_INPUT + 'case "$FILE" in\n  *.rb)\n    output=$(rubocop "$FILE")\n    ;;\nesac',
        SHELL_INPUT + 'FILE=${FILE#"$CLAUDE_PROJECT_DIR"/}\n[[ $FILE == db/* ]]',
        SHELL_INPUT + '[ "$FILE" = "null" ] && exit 0',
        SHELL_INPUT + '[[ $FILE == "$CLAUDE_PROJECT_DIR"/db/* || $FILE == *.env || $FILE =~ ^.*\\.rb$ ]]',
        'NAME=$(basename "$(jq -r .tool_input.file_path)")\n[[ $NAME == .env ]]',
        PYTHON_INPUT + 'path = os.path.relpath(path)\nif path.startswith("db/"):',
    ],
)
def test_comparison_that_can_match_is_accepted(code):
    assert list(find_relative_path_comparisons(code)) == []


@pytest.mark.parametrize(
    "condition",
    [
        "path.startswith(PROTECTED)",
        "str(path).startswith(tuple(PROTECTED))",
        "path in PROTECTED",
        "any(path.startswith(prefix) for prefix in PROTECTED)",
        "any(fnmatch(path, pattern) for pattern in PROTECTED)",
    ],
)
def test_corrected_comparison_with_constant_matches_absolute_path(condition):
    constant = 'PROTECTED = (\n    "db/schema.rb",\n    ".env",\n)\n'
    code = f"{PYTHON_INPUT}{constant}blocks = False\nif {condition}:\n    blocks = True\n"

    def is_blocked(guard_code, file_path):
        variables = {"event": {"tool_input": {"file_path": file_path}}, "fnmatch": fnmatch}
        exec(guard_code, variables)
        return variables["blocks"]

    (edit,) = find_relative_path_comparisons(code)
    corrected_code = code.replace(edit.original, edit.replacement)
    assert not is_blocked(code, "/repo/db/schema.rb")
    assert [is_blocked(corrected_code, path) for path in ("/repo/db/schema.rb", "/repo/mydb/schema.rb")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("code", "expected_replacements"),
    [
        (
            SHELL_INPUT + 'DIRS=(db/ "log/")\nfor d in "${DIRS[@]}"; do [[ "$FILE" == "$d"* ]] && exit 2; done',
            ['*/"$d"*'],
        ),
        (JAVASCRIPT_INPUT + "const DIRS = ['db/'];\nDIRS.some((d) => path.startsWith(d));", ["path.includes('/' + d)"]),
        (PYTHON_INPUT + 'DIRS = ("/etc/", "db/")\nif path.startswith(DIRS): block()', []),
        (PYTHON_INPUT + 'NAMES = [".env"]\nif path in NAMES or basename(path) in NAMES: block()', []),
        (PYTHON_INPUT + 'DIRS = ["db/"]\nany(path.startswith(d) or d in path for d in DIRS)', []),
    ],
)
def test_constant_is_reported_only_if_it_cannot_match(code, expected_replacements):
    assert [edit.replacement for edit in find_relative_path_comparisons(code)] == expected_replacements
