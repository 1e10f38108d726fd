"""`why` names each cause for which a file does not load. The snapshots hold the wording."""

import pytest

from ctxbench.claude.instructions.reasons import AlreadyInContext, DuplicateText, LoadingDisabled, NotATrigger
from ctxbench.core.codes.instructions import (
    DeniedInstructions,
    EmptyInstructions,
    Excluded,
    ExternalImport,
    FailedImport,
    HiddenAgentsMd,
    MisplacedInstructions,
    UnreadableInstructions,
)
from ctxbench.core.codes.settings import IgnoredSetting
from ctxbench.core.paths import make_absolute
from ctxbench.simulation.conversation import AccessKind
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.reasons import (
    CallRefused,
    NegatedMatch,
    NotApplicable,
    NotForSubagent,
    NotInstructions,
    OutsideSearchPath,
)
from tests.features.why.helpers import collect_templates, explain_single_file

SETTINGS = ".claude/settings.json"
USER_SETTINGS = "~/.claude/settings.json"
MEMORY = "~/.claude/projects/-home-dev-repo/memory/MEMORY.md"
RULE = ".claude/rules/r.md"
SCOPED_RULE_TEXT = "---\npaths: [a/**/*.ts, '!*.test.ts']\n---\ntext"
NESTED_FILES = {"a/CLAUDE.md": "text", "b/AGENTS.md": "other", RULE: SCOPED_RULE_TEXT, "a/f.ts": "", "b/f.ts": ""}
IN_NESTED_WORKTREE = {
    "setup": ["git add -A", "git commit -qm c", "git worktree add -q .claude/worktrees/w"],
    "cwd": ".claude/worktrees/w",
}
IN_SIBLING_WORKTREE = {"setup": ["git add f", "git commit -qm c", "git worktree add -q ../w"], "cwd": "../w"}


def build_settings(**keys):
    return {"json": keys}


def build_mode_settings(mode):
    return build_settings(pluginConfigs={"agents-md@builtin": {"options": {"instructionFiles": mode}}})


def build_case(name, target, template, files=None, **host_options):
    return pytest.param(target, template, files or {}, host_options, id=name)


NEVER_LOADED_CASES = [
    build_case("bare", "CLAUDE.md", LoadingDisabled.BY_OPTION, args=["--bare"]),
    build_case("variable", "a/CLAUDE.md", LoadingDisabled.BY_OPTION, env={"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}),
    build_case(
        "no-local-source", "CLAUDE.local.md", LoadingDisabled.BY_SETTING_SOURCES, args=["--setting-sources", "project"]
    ),
    build_case(
        "no-project-source", f"a/{RULE}", LoadingDisabled.BY_SETTING_SOURCES, args=["--setting-sources", "user"]
    ),
    build_case(
        "excluded", "a/CLAUDE.md", Excluded.BY_PATTERN, {SETTINGS: build_settings(claudeMdExcludes=["**/a/**"])}
    ),
    build_case(
        "denied",
        "CLAUDE.md",
        DeniedInstructions.FILE_DENIED,
        {SETTINGS: build_settings(permissions={"deny": ["Read(*.md)"]})},
    ),
    build_case(
        "managed-only", "CLAUDE.md", LoadingDisabled.BY_MODE, {USER_SETTINGS: build_mode_settings("managed-only")}
    ),
    build_case(
        "inline-text", SETTINGS, IgnoredSetting.CLAUDE_MD_NOT_MANAGED, {SETTINGS: build_settings(claudeMd="text")}
    ),
    build_case("lower-case-name", "claude.md", MisplacedInstructions.WRONG_NAME),
    build_case("local-in-profile", "~/.claude/CLAUDE.local.md", MisplacedInstructions.LOCAL_FILE_IN_PROFILE),
    build_case("rule-suffix", ".claude/rules/r.mdc", MisplacedInstructions.WRONG_RULE_SUFFIX),
    build_case("rules-directory", ".claude/Rules/r.md", MisplacedInstructions.WRONG_RULES_DIRECTORY),
    build_case("cursor", ".cursor/rules/r.mdc", NotInstructions.OTHER_TOOL),
    build_case("file-system-root", "/CLAUDE.md", OutsideSearchPath.FILE_SYSTEM_ROOT),
    build_case("sibling-directory", "b/CLAUDE.md", OutsideSearchPath.UNRELATED_DIRECTORY, cwd="a"),
    build_case("add-dir", "~/lib/CLAUDE.md", OutsideSearchPath.ADD_DIR_WITHOUT_VARIABLE, args=["--add-dir", "../lib"]),
    build_case(
        "added-by-settings",
        "~/lib/CLAUDE.md",
        OutsideSearchPath.ADDED_BY_SETTINGS,
        {SETTINGS: build_settings(permissions={"additionalDirectories": ["../lib"]})},
    ),
    build_case(
        "below-add-dir", "~/lib/a/CLAUDE.md", OutsideSearchPath.BELOW_ADDED_DIRECTORY, args=["--add-dir", "../lib"]
    ),
    build_case(
        "profile", "~/.claude/CLAUDE.md", OutsideSearchPath.OTHER_PROFILE, env={"CLAUDE_CONFIG_DIR": "/home/dev/work"}
    ),
    build_case("outer-checkout", "/home/dev/repo/CLAUDE.md", OutsideSearchPath.OUTER_CHECKOUT, **IN_NESTED_WORKTREE),
    build_case("worktree-root", ".claude/worktrees/w/CLAUDE.md", OutsideSearchPath.WORKTREE_ROOT),
    build_case(
        "main-checkout",
        "/home/dev/repo/CLAUDE.local.md",
        OutsideSearchPath.MAIN_CHECKOUT,
        {"f": ""},
        **IN_SIBLING_WORKTREE,
    ),
    build_case("symlink-loop", "CLAUDE.md", UnreadableInstructions.NOT_A_FILE, {"CLAUDE.md": {"link": "CLAUDE.md"}}),
    build_case("only-comment", "CLAUDE.md", EmptyInstructions.ONLY_REMOVED_TEXT, {"CLAUDE.md": "<!-- a -->"}),
    build_case(
        "too-large",
        "CLAUDE.md",
        UnreadableInstructions.TOO_LARGE,
        {"CLAUDE.md": {"repeat": "abcd\n", "times": 900_000}},
    ),
    build_case("import-suffix", "schema.prisma", FailedImport.UNSUPPORTED_SUFFIX, {"CLAUDE.md": "@schema.prisma"}),
    build_case("external-rule", RULE, ExternalImport.SYMLINKED_RULE, {RULE: {"link": "/home/dev/r.md"}, "~/r.md": "a"}),
    build_case("code-span", "a.md", FailedImport.INSIDE_BLOCK, {"CLAUDE.md": "See `@a.md`."}),
    build_case("code-block", "a.md", FailedImport.INSIDE_BLOCK, {"CLAUDE.md": "```\n@a.md\n```"}),
    build_case("html-block", "a.md", FailedImport.INSIDE_HTML_BLOCK, {"CLAUDE.md": "<important>\n@a.md\n</important>"}),
    build_case("frontmatter", "a.md", FailedImport.INSIDE_BLOCK, {"CLAUDE.md": "---\nsee: x @a.md\n---\ntext"}),
    build_case("no-leading-space", "a.md", FailedImport.NO_LEADING_SPACE, {"CLAUDE.md": "(@a.md)"}),
    build_case("non-ascii", "é.md", FailedImport.NON_ASCII_START, {"CLAUDE.md": "@é.md"}),
    build_case("comma", "package.json", FailedImport.TRAILING_TEXT, {"CLAUDE.md": "Read @package.json, then go."}),
    build_case("space", "docs/my notes.md", FailedImport.UNESCAPED_SPACE, {"CLAUDE.md": "@docs/my notes.md"}),
    build_case("markup", "p/__init__.py", FailedImport.PARSED_AS_MARKUP, {"CLAUDE.md": "@p/__init__.py"}),
    build_case("base-directory", "docs/a.md", FailedImport.WRONG_BASE_DIRECTORY, {".claude/CLAUDE.md": "@docs/a.md"}),
    build_case(
        "import-depth",
        "5.md",
        FailedImport.TOO_DEEP,
        {"CLAUDE.md": "@1.md"} | {f"{depth}.md": f"@{depth + 1}.md" for depth in range(1, 5)},
    ),
    build_case("not-approved", "~/a.md", ExternalImport.NOT_APPROVED, {"CLAUDE.md": "@~/a.md"}),
    build_case("external-after-launch", "~/a.md", ExternalImport.AFTER_LAUNCH, {"a/CLAUDE.md": "@~/a.md"}),
    build_case("importer-not-loaded", "a.md", FailedImport.IMPORTER_NOT_LOADED, {"claude.md": "@a.md"}),
    build_case("import-in-memory", "a.md", FailedImport.IMPORTS_NOT_FOLLOWED, {MEMORY: "@~/repo/a.md"}),
    build_case(
        "outside-cwd", RULE, OutsideSearchPath.MATCHES_OUTSIDE_CWD, {RULE: SCOPED_RULE_TEXT, "a/f.ts": ""}, cwd="b"
    ),
    build_case("shadowed-at-launch", "a/AGENTS.md", HiddenAgentsMd.SHADOWS_ALL, {"CLAUDE.local.md": "mine"}),
    build_case("shadowed-by-sibling", "a/AGENTS.md", HiddenAgentsMd.SHADOWS_ONE, {"a/CLAUDE.md": "other"}),
    build_case(
        "claude-md-mode",
        "AGENTS.md",
        LoadingDisabled.AGENTS_MD_BY_MODE,
        {USER_SETTINGS: build_mode_settings("claude-md")},
    ),
    build_case(
        "plugin-disabled",
        "AGENTS.md",
        LoadingDisabled.AGENTS_MD_PLUGIN,
        {SETTINGS: build_settings(enabledPlugins={"cc-plugin-agents-md@builtin": False})},
    ),
    build_case(
        "mode-in-project",
        "AGENTS.md",
        HiddenAgentsMd.IGNORED_MODE,
        {"CLAUDE.md": "other", SETTINGS: build_mode_settings("claude-md-and-agents-md")},
    ),
    build_case("duplicate-text", "a/AGENTS.md", DuplicateText.SAME_TEXT, {"AGENTS.md": "text"}),
    build_case("old-release", "AGENTS.md", LoadingDisabled.AGENTS_MD_UNSUPPORTED, args=["--claude-version", "2.1.240"]),
    build_case(
        "memory-disabled", MEMORY, LoadingDisabled.AUTO_MEMORY, {SETTINGS: build_settings(autoMemoryEnabled=False)}
    ),
    build_case("other-memory", "~/.claude/projects/-other/memory/MEMORY.md", OutsideSearchPath.OTHER_MEMORY_INDEX),
    build_case("memory-topic", MEMORY.replace("MEMORY", "topic"), OutsideSearchPath.MEMORY_TOPIC),
]


@pytest.mark.parametrize(("target", "template", "files", "host_options"), NEVER_LOADED_CASES)
def test_why_names_cause_for_file_that_never_loads(create_host, snapshot, target, template, files, host_options):
    host = create_host({target: "text"} | files, **host_options)
    explanation = explain_single_file(host, target)
    assert explanation.timing is LoadTiming.NEVER
    assert template in collect_templates(explanation.diagnostics)
    assert host.run("why", target).text == snapshot


@pytest.mark.parametrize(
    ("target", "accessed_path", "access_kind", "args", "template"),
    [
        ("a/CLAUDE.md", "b/f.ts", "read", [], NotApplicable.OTHER_DIRECTORY),
        ("a/CLAUDE.md", "a/f.ts", "shell", [], NotATrigger.OTHER_SHELL_COMMANDS),
        ("a/CLAUDE.md", "a/f.ts", "edit", ["--claude-version", "2.1.280"], NotATrigger.WRITE_UNSUPPORTED),
        ("a/CLAUDE.md", "a/f.ts", "read", ["--disallowedTools", "Read(*.ts)"], CallRefused.NOT_LOADED),
        ("a/CLAUDE.md", "../f.ts", "read", [], OutsideSearchPath.ACCESS_OUTSIDE_CWD),
        ("a/CLAUDE.md", "a/CLAUDE.md", "read", [], AlreadyInContext.IS_ACCESSED_FILE),
        ("b/AGENTS.md", "b/f.ts", "edit", [], NotATrigger.AGENTS_MD_NEEDS_READ),
        ("r", "a/new.test.ts", "read", [], NegatedMatch.BY_PATTERN),
        ("rules/r.md", "b/f.ts", "read", [], NotApplicable.NO_PATTERN_MATCHES),
    ],
)
def test_why_at_names_cause_for_one_access(create_host, snapshot, target, accessed_path, access_kind, args, template):
    host = create_host(NESTED_FILES, args=args)
    absolute_path = make_absolute(accessed_path, host.cwd)
    outcome = explain_single_file(
        host, target, accessed_path=absolute_path, access_kind=AccessKind(access_kind)
    ).outcome
    assert not outcome.loads
    assert template in collect_templates(outcome.diagnostic)
    assert host.run("why", target, "--at", accessed_path, "--trigger", access_kind).text == snapshot


def test_why_as_names_subagent_that_starts_without_file(create_host):
    diagnostic = explain_single_file(
        create_host({"CLAUDE.md": "text"}), "CLAUDE.md", agent="Explore"
    ).outcome.diagnostic
    assert (diagnostic.code, diagnostic.parameters["name"]) == (NotForSubagent.code, "Explore")


def test_why_suggests_similar_path_for_missing_file(create_host, snapshot):
    result = create_host(NESTED_FILES).run("why", "a/CLAUD.md")
    assert result.exit_code == 2
    assert result.stderr == snapshot
