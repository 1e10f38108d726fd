"""Find the permission rules that can never match because of how they are written, and propose corrections."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings_keys import REPOSITORY_SCOPES
from ctxbench.claude.permissions.command_rules import PatternKind, get_command_pattern
from ctxbench.claude.permissions.path_rules import is_negation
from ctxbench.claude.permissions.rules import (
    PermissionRule,
    has_unsupported_field_wildcard,
    is_single_server_glob,
)
from ctxbench.claude.tools import (
    CD_RULE_NAME,
    KNOWN_TOOLS,
    NAME_RULE_TOOLS,
    PATH_RULE_TOOL_BY_TOOL,
    PATH_RULE_TOOLS,
    PRIMARY_INPUT_FIELDS,
    RETIRED_TOOLS,
    SECONDARY_INPUT_FIELDS,
    SHELL_TOOLS,
    is_mcp_tool,
)
from ctxbench.core.calls import Decision
from ctxbench.core.codes.permissions import UnmatchableRule
from ctxbench.core.diagnostics import Diagnostic, Message
from ctxbench.core.globs import expand_braces
from ctxbench.core.invisible_characters import describe_invisible_character, replace_invisible_characters
from ctxbench.core.paths import get_basename, make_absolute, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match
from ctxbench.system.shell.command_line import ConstructKind
lazy from ctxbench.claude.permissions.bash.unsupported_syntax import describe_command_runner
lazy from ctxbench.system.shell.parser import parse_command_line


class RuleDefect(Struct, frozen=True):
    """The reason that a rule never matches."""

    cause: Diagnostic  # a clause that completes "never matches, because"; its fix applies if there are no corrections
    corrections: tuple[str, ...] = ()  # the rules that the author probably intended
    is_certain: bool = True

    @property
    def explanation(self) -> Diagnostic:
        """`cause`, with a fix that proposes `corrections` if there are any."""
        if self.corrections:
            return UnmatchableRule.CORRECTED_CAUSE.create(cause=self.cause, corrections=self.corrections)
        return self.cause


class _SpecifierTypo(Struct, frozen=True):
    """A common error in a specifier. If there is a `replacement`, substituting it for `pattern` corrects the error."""

    pattern: str
    cause: Message
    replacement: str | None = None


_COMMAND_TYPOS = (
    _SpecifierTypo(r"^:\*$", UnmatchableRule.EMPTY_PREFIX, "*"),
    _SpecifierTypo(r"\s+:\*$", UnmatchableRule.SPACE_BEFORE_PREFIX_MARKER, " *"),
    # The exception is a rule such as rm -rf /*:*, in which a literal * is intended.
    _SpecifierTypo(
        r"^(?!(?:sudo )?(?:rm|ch(?:mod|own)) [^*]* (?:[~.]?/)?\*:\*$)([^*]*[^\\]\*.*):\*$",
        UnmatchableRule.WILDCARD_IN_PREFIX,
        r"\1 *",
    ),
    _SpecifierTypo(r"^([\w./-]+):\* (?=\S)", UnmatchableRule.EARLY_PREFIX_MARKER, r"\1 * "),
    _SpecifierTypo(r"""^(["'])([^"']* [^"']*)\1$""", UnmatchableRule.QUOTED_SPECIFIER, r"\2"),
    _SpecifierTypo(r"^\^|^[^'\"]*?(\\[sdw][+*]|\.\+|\w\.\*-|\*\$$)", UnmatchableRule.REGEX_SYNTAX),
    _SpecifierTypo(
        r"^(for|while|until|if|do|done|then|else|elif|fi)(:\*$| |$)(?![\s\S]*\b(done|fi)\b)",
        UnmatchableRule.SHELL_KEYWORD,
    ),
)
_PATH_TYPOS = (
    _SpecifierTypo(r"^\s+|\s\s+$|(?<=\*)\s$", UnmatchableRule.EXTRA_SPACE, ""),
    _SpecifierTypo(r"""^(["'])(.*)\1$""", UnmatchableRule.QUOTED_SPECIFIER, r"\2"),
    _SpecifierTypo(r"^\$(HOME|\{HOME\})(?=/)", UnmatchableRule.VARIABLE_IN_PATH, "~"),
    _SpecifierTypo(r"^\$\{?(CLAUDE_PROJECT_DIR|PWD)\}?/", UnmatchableRule.VARIABLE_IN_PATH, "/"),
    _SpecifierTypo(r"\\(?=[A-Za-z0-9]|\*\*|\.\w)", UnmatchableRule.BACKSLASH_IN_PATH, "/"),
    _SpecifierTypo(r"/?:\*$", UnmatchableRule.PREFIX_MARKER_IN_PATH, "/**"),
    _SpecifierTypo(r"^\./?$", UnmatchableRule.LONE_DOT, "./**"),
    _SpecifierTypo(r"^~/?$", UnmatchableRule.LONE_TILDE, "~/**"),
)
_NEGATION_TYPOS = (_SpecifierTypo(r"^!\.?/", UnmatchableRule.ANCHORED_NEGATION, "!"),)
_TYPOS_BY_TOOL = frozendict(
    WebFetch=(
        _SpecifierTypo(r"^(?:domain:|url:)?\s*\w+://([^/:]+).*", UnmatchableRule.URL_AS_HOST, r"domain:\1"),
        _SpecifierTypo(r"^(?!domain:)", UnmatchableRule.MISSING_DOMAIN_PREFIX, "domain:"),
        _SpecifierTypo(r"\s", UnmatchableRule.SPACE_IN_HOST, ""),
        _SpecifierTypo(r"^(domain:[^/:]+)[/:].*", UnmatchableRule.PORT_OR_PATH_IN_HOST, r"\1"),
    ),
    Agent=(_SpecifierTypo(r"[*,|]", UnmatchableRule.SUBAGENT_PATTERN),),
    Skill=(
        _SpecifierTypo(r"(?<![ :])\*$", UnmatchableRule.SKILL_WILDCARD, " *"),
        _SpecifierTypo(r"^([^\s*]+) (?!\*$).*", UnmatchableRule.SKILL_ARGUMENTS, r"\1"),
    ),
)

_MAX_ALTERNATIVE_COUNT = 20
_MAX_CORRECTION_COUNT = 12
_MIN_TOOL_NAME_SIMILARITY = 0.85

_RULE_SEPARATOR = define_regex(r"(?<=\))[ ,;|]++(?=[A-Z]\w++\()")
_ALTERNATION = define_regex(
    r"(?P<before>[\w./ :-]*)"
    r"(?:\((?P<bars>[\w:-]+(?:\|[\w:-]+)+)\)"  # (a|b)
    r"|(?<=[ :])\{(?P<commas>[\w:-]+(?:,[\w:-]+)+)\}(?=[ :]\*$|$))"  # {a,b} as the last word
)
_SHELL_SYNTAX = define_regex(r"[|&;<>(`$]|^(eval|source|\.|exec|watch|setsid|ionice|flock|find|awk)\b|^\. ")
# A space after `:*` makes the colon a literal. No program or flag has one, but a task such as `test:unit` does.
_PADDED_PREFIX = define_regex(r" .*:\* *+|(?:[^ ]+|.* -[^ ]*):\* ++")
_UNQUOTED_LINE_BREAK = define_regex(r"""[^"'\\<`(*\n]++\n.*""", re.DOTALL)
_PLACEHOLDER_WORD = "x"
_BRACES = define_regex(r"\{[^{}]*,[^{}]*\}")
# A path that starts with one of these is intended to be absolute, unless the project has such a directory.
_SYSTEM_DIRECTORIES = frozenset("home Users root etc tmp var usr opt private mnt Volumes Library proc dev srv".split())


def find_rule_defect(rule: PermissionRule, config: Config) -> RuleDefect | None:
    """Return the first error in the syntax, tool name or specifier of `rule`, or None if it can match."""
    if defect := _find_invisible_character(rule):
        return defect
    if "(" in rule.text and (defect := _find_syntax_defect(rule)):
        return defect
    if is_mcp_tool(rule.tool) or "*" in rule.tool:
        return _find_glob_or_mcp_defect(rule)
    if rule.tool == CD_RULE_NAME:
        return None
    if rule.tool not in KNOWN_TOOLS:
        return _diagnose_tool_name(rule)
    if rule.specifier is None:
        return None
    if rule.input_field and rule.input_field[0] in (*PRIMARY_INPUT_FIELDS, *SECONDARY_INPUT_FIELDS[rule.tool]):
        return _find_field_defect(rule, *rule.input_field)
    return _find_specifier_defect(rule, config)


def _find_invisible_character(rule: PermissionRule) -> RuleDefect | None:
    """Return a defect if `rule` has an invisible character that Claude Code does not trim."""
    if rule.text.isascii():
        return None
    specifier = rule.specifier or ""
    if rule.is_path_rule:
        specifier = specifier.rstrip()
    elif rule.tool == "Bash" and get_command_pattern(rule).kind is PatternKind.WILDCARD:
        specifier = specifier.strip()
    character = describe_invisible_character(rule.tool + specifier)
    if character is None:
        return None
    correction = re.sub(r"^([^(]*?) *\( *(.*?) *\)$", r"\1(\2)", replace_invisible_characters(rule.text).strip())
    # A file name or a quoted argument can really contain the character, as the names of macOS screenshots do.
    may_be_intended = specifier == specifier.strip() and (rule.is_path_rule or bool(re.search("[\"']", specifier)))
    cause = UnmatchableRule.INVISIBLE_CHARACTER.create(character=character)
    return RuleDefect(cause, (correction,), is_certain=not may_be_intended)


def _find_syntax_defect(rule: PermissionRule) -> RuleDefect | None:
    """Return an error in the `Tool(specifier)` syntax of a `rule` that contains a parenthesis."""
    text = rule.text
    if text != text.strip() or (rule.tool.strip() in KNOWN_TOOLS and rule.tool not in KNOWN_TOOLS):
        return RuleDefect(
            UnmatchableRule.EXTRA_SPACE.create(), (text.strip().replace(rule.tool, rule.tool.strip(), 1),)
        )
    if text.startswith("!"):
        return RuleDefect(UnmatchableRule.NEGATED_RULE.create())
    separate_rules = tuple(_RULE_SEPARATOR.split(text))
    if len(separate_rules) > 1 and all(rule_text.partition("(")[0] in KNOWN_TOOLS for rule_text in separate_rules):
        return RuleDefect(UnmatchableRule.MULTIPLE_RULES.create(), separate_rules)
    if rule.specifier == "":
        return RuleDefect(UnmatchableRule.EMPTY_PARENTHESES.create(), (rule.tool,))
    if rule.tool == text:
        corrected_text = text[: text.rfind(")") + 1] if text.count(")") >= text.count("(") else f"{text})"
        return RuleDefect(UnmatchableRule.MALFORMED.create(), (corrected_text,) if corrected_text != text else ())
    return None


def _find_glob_or_mcp_defect(rule: PermissionRule) -> RuleDefect | None:
    """Return an error in a `rule` whose tool name is a glob or names an MCP server or tool."""
    if re.match(r"[\w*.-]+ ", rule.tool):
        return _diagnose_tool_name(rule)
    if rule.text.endswith(":*"):
        name = rule.text.removesuffix(":*")
        current_name = RETIRED_TOOLS.get(name, name)
        if current_name in KNOWN_TOOLS:
            return RuleDefect(UnmatchableRule.PREFIX_MARKER_AFTER_TOOL.create(), (current_name,))
    is_glob = "*" in rule.tool
    if is_glob and not rule.is_restrictive and not is_single_server_glob(rule.tool):
        return RuleDefect(UnmatchableRule.TOOL_GLOB_IN_ALLOW.create())
    if not rule.is_bare and (is_glob or not (rule.is_restrictive and rule.input_field)):
        return RuleDefect(UnmatchableRule.UNEXPECTED_SPECIFIER.create(), (rule.tool,))
    if "." in rule.tool:
        return RuleDefect(
            UnmatchableRule.DOT_IN_SERVER_NAME.create(), (rule.tool.replace(".*", "*").replace(".", "_"),)
        )
    return None


def _diagnose_tool_name(rule: PermissionRule) -> RuleDefect:
    """Return the most likely error in a `rule` whose tool name is unknown."""
    name = rule.tool
    suffix = rule.text[len(name) :]
    if name in RETIRED_TOOLS:
        return RuleDefect(UnmatchableRule.RETIRED_TOOL.create(tool=name), (RETIRED_TOOLS[name] + suffix,))
    listed_names = tuple(re.split(r"[ ,|]+", name.strip()))
    if all(listed_name in KNOWN_TOOLS for listed_name in listed_names):
        return RuleDefect(UnmatchableRule.MULTIPLE_TOOLS.create(), listed_names)
    if name.lower().startswith("mcp_"):
        return RuleDefect(UnmatchableRule.WRONG_MCP_PREFIX.create(), ("mcp__" + rule.text[3:].lstrip("_"),))
    tool, _, specifier = name.partition(":")
    if tool in KNOWN_TOOLS and re.fullmatch(r"[A-Z]\w+:.+", name):
        return RuleDefect(UnmatchableRule.MISSING_PARENTHESES.create(), (f"{tool}({specifier})",))
    if suggestion := find_closest_match(name, KNOWN_TOOLS, cutoff=_MIN_TOOL_NAME_SIMILARITY):
        correction = PATH_RULE_TOOL_BY_TOOL.get(suggestion, suggestion) + suffix if suffix else suggestion
        return RuleDefect(UnmatchableRule.TOOL_NAME_TYPO.create(tool=name), (correction,))
    if rule.is_bare and not re.fullmatch(r"[A-Z]\w+", name):
        is_path = " " not in name and name.startswith((".", "~", "/", "*"))
        return RuleDefect(UnmatchableRule.MISSING_TOOL.create(), (f"{'Read' if is_path else 'Bash'}({name})",))
    return RuleDefect(UnmatchableRule.UNKNOWN_TOOL.create(tool=name), is_certain=False)


def _find_field_defect(rule: PermissionRule, field: str, value: str) -> RuleDefect | None:
    """Return an error in a `rule` of the form `Tool(field:value)`."""
    if rule.tool == "Bash" and value == "*" and field in ("command", "timeout"):  # both are also programs
        return None
    if field in PRIMARY_INPUT_FIELDS:
        if rule.tool == "WebFetch":
            return _find_typo(rule, _TYPOS_BY_TOOL["WebFetch"])
        rule_tool = PATH_RULE_TOOL_BY_TOOL.get(rule.tool, rule.tool)
        return RuleDefect(UnmatchableRule.PRIMARY_FIELD.create(field=field), (f"{rule_tool}({value})",))
    if not rule.is_restrictive:
        return RuleDefect(UnmatchableRule.FIELD_IN_ALLOW.create())
    if has_unsupported_field_wildcard(rule):
        return RuleDefect(UnmatchableRule.FIELD_WILDCARD.create(tool=rule.tool))
    return None


def _find_specifier_defect(rule: PermissionRule, config: Config) -> RuleDefect | None:
    tool = rule.tool
    if tool in PATH_RULE_TOOLS:
        return _find_path_defect(rule, config)
    if rule_tool := PATH_RULE_TOOL_BY_TOOL.get(tool):
        return RuleDefect(
            UnmatchableRule.PATH_ON_WRONG_TOOL.create(tool=tool, rule_tool=rule_tool),
            (rule_tool + rule.text[len(tool) :],),
        )
    if tool == "Bash":
        return _find_command_defect(rule)
    if tool in NAME_RULE_TOOLS and rule.effect is Decision.ASK:
        return RuleDefect(UnmatchableRule.NAME_IN_ASK.create(noun=tool.lower(), tool=tool))
    if tool in _TYPOS_BY_TOOL:
        return _find_typo(rule, _TYPOS_BY_TOOL[tool])
    if rule.is_restrictive and rule.input_field:
        return None
    if tool in SHELL_TOOLS:
        return RuleDefect(UnmatchableRule.COMMAND_ON_WRONG_TOOL.create(tool=tool), (f"Bash({rule.specifier})",))
    if tool == "WebSearch":
        return RuleDefect(UnmatchableRule.WEB_SEARCH_PATTERN.create(), (tool,))
    return None


def _find_typo(rule: PermissionRule, typos: Iterable[_SpecifierTypo]) -> RuleDefect | None:
    """Return a defect for the first of `typos` that occurs in the specifier of `rule`."""
    specifier = rule.specifier or ""
    for typo in typos:
        if re.search(typo.pattern, specifier):
            if typo.replacement is None:
                return RuleDefect(typo.cause.create())
            return RuleDefect(
                typo.cause.create(), (f"{rule.tool}({re.sub(typo.pattern, typo.replacement, specifier)})",)
            )
    return None


@lru_cache(maxsize=4096)
def _find_command_defect(rule: PermissionRule) -> RuleDefect | None:
    specifier = rule.specifier or ""
    is_exact = get_command_pattern(rule).kind is PatternKind.EXACT
    if (is_exact and specifier != specifier.strip()) or _PADDED_PREFIX.fullmatch(specifier):
        return RuleDefect(UnmatchableRule.EXTRA_SPACE.create(), (f"Bash({specifier.strip()})",))
    if not is_exact and _UNQUOTED_LINE_BREAK.fullmatch(specifier.strip()):
        return RuleDefect(UnmatchableRule.LINE_BREAK.create())
    # In an exact rule, {a,b} is usually a brace expansion that the command really contains.
    match = _ALTERNATION.match(specifier)
    if match and (match["bars"] or not is_exact or " run " in specifier):
        brace_list = "{" + (match["bars"] or match["commas"]).replace("|", ",") + "}"
        alternatives = expand_braces(brace_list, _MAX_ALTERNATIVE_COUNT) or []
        corrections = tuple(
            f"Bash({match['before']}{alternative}{specifier[match.end() :]})" for alternative in alternatives
        )
        return RuleDefect(UnmatchableRule.ALTERNATION.create(), corrections)
    if defect := _find_typo(rule, _COMMAND_TYPOS):
        return defect
    return _find_shell_syntax_defect(rule, is_exact=is_exact) if _SHELL_SYNTAX.search(specifier) else None


def _find_shell_syntax_defect(rule: PermissionRule, *, is_exact: bool) -> RuleDefect | None:
    """Return an error caused by shell syntax. Parsing a sample command distinguishes operators from quoted text."""
    line = parse_command_line(_PLACEHOLDER_WORD.join(get_command_pattern(rule).segments))
    opaque_descriptions = [
        *filter(None, map(describe_command_runner, line.subcommands)),
        *(construct.kind.value for construct in line.opaque_constructs),
    ]
    if line.has_construct(ConstructKind.SYNTAX_ERROR) or (is_exact and opaque_descriptions):
        return None
    redirects = (*subcommand.redirects for subcommand in line.subcommands)
    if not is_exact and any(">" in redirect.operator for redirect in redirects):
        return RuleDefect(UnmatchableRule.REDIRECT.create())
    if rule.is_restrictive:
        return None
    if line.has_construct(ConstructKind.SUBSHELL, ConstructKind.BACKGROUND):
        return RuleDefect(UnmatchableRule.SUBSHELL_OR_BACKGROUND.create())
    if line.has_pipe or (line.operators and not is_exact):
        return RuleDefect(UnmatchableRule.COMPOUND_COMMAND.create())
    if opaque_descriptions:
        return RuleDefect(UnmatchableRule.OPAQUE_COMMAND.create(syntax=opaque_descriptions[0]))
    return None


def _find_path_defect(rule: PermissionRule, config: Config) -> RuleDefect | None:
    specifier = rule.specifier or ""
    if is_negation(rule):
        if not rule.is_restrictive:
            return RuleDefect(UnmatchableRule.NEGATION_IN_ALLOW.create(tool=rule.tool, pattern=specifier[1:]))
        return _find_typo(rule, _NEGATION_TYPOS)
    if _BRACES.search(specifier):
        patterns = expand_braces(specifier, _MAX_CORRECTION_COUNT) or []
        return RuleDefect(
            UnmatchableRule.BRACES_IN_PATH.create(), tuple(f"{rule.tool}({pattern})" for pattern in patterns)
        )
    if ".." in specifier.split("/"):
        path = make_absolute(specifier, config.env.cwd, config.env.home)
        home_path = make_relative(path, config.env.home)
        pattern = f"~/{home_path}" if home_path else f"/{path}"
        return RuleDefect(UnmatchableRule.PARENT_IN_PATH.create(), (f"{rule.tool}({pattern})",))
    return _find_typo(rule, _PATH_TYPOS) or _find_anchor_defect(rule, config) or _find_repeated_root(rule, config)


def _find_repeated_root(rule: PermissionRule, config: Config) -> RuleDefect | None:
    """Return a defect if the path of a project's `rule` starts with the name of the launch directory."""
    cwd = config.env.cwd
    directory = get_basename(cwd)
    # `name/**` is left out, because it can match a directory of that name at any depth.
    match = re.fullmatch(rf"(?P<anchor>\.?/|){re.escape(directory)}/(?P<rest>(?!\*\*$).+)", rule.specifier or "")
    if not match or rule.source.scope not in REPOSITORY_SCOPES or config.files.exists(f"{cwd}/{directory}"):
        return None
    correction = f"{rule.tool}({match['anchor'] or './'}{match['rest']})"
    return RuleDefect(UnmatchableRule.REPEATED_ROOT.create(directory=directory), (correction,), is_certain=False)


def _find_anchor_defect(rule: PermissionRule, config: Config) -> RuleDefect | None:
    """Return a defect if `rule` has a path such as `/etc/hosts`, which needs two leading slashes to be absolute."""
    specifier = rule.specifier or ""
    directory = specifier.split("/")[1] if re.match(r"/[\w.-]", specifier) else ""
    if directory not in _SYSTEM_DIRECTORIES or config.files.exists(f"{rule.root}/{directory}"):
        return None
    if rule.root == config.env.cwd:
        cause = UnmatchableRule.ANCHORED_AT_PROJECT.create(directory=directory)
    else:
        cause = UnmatchableRule.ANCHORED_AT_SETTINGS.create(root=config.format_path(rule.root), directory=directory)
    return RuleDefect(cause, (f"{rule.tool}(/{specifier})",), is_certain=directory in ("home", "Users"))
