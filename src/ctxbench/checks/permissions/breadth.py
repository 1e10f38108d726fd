"""Find the effective rules that match more calls, or fewer, than they appear to."""

import re
from collections.abc import Iterator
from functools import cached_property

from ctxbench.checks.permissions.equivalent_commands import ELLIPSIS, is_force_push, list_spellings
from ctxbench.checks.permissions.misspelled_paths import find_path_misspelling
from ctxbench.claude.permissions.command_rules import CommandPattern, PatternKind, get_command_pattern
from ctxbench.claude.permissions.named_tools import get_rule_domain, matches_host
from ctxbench.claude.permissions.path_rules import is_negation
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.results import DEFAULT_EVALUATION_CONTEXT, quote_command
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.tools import PATH_RULE_TOOL_BY_TOOL, TEXT_EDITING_TOOLS, TEXT_FILE_TOOLS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.codes.permissions import NarrowRule, WideRule
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity
from ctxbench.core.paths import get_basename
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
lazy from ctxbench.claude.permissions.evaluation import collect_candidates
lazy from ctxbench.system.task_files import MAX_TASK_FILE_BYTES, parse_json_scripts

_ENV_TEMPLATE_FILES = (".env.example", ".env.sample", ".env.template")

# Each program, with the arguments after which it runs arbitrary code.
_CODE_EXECUTION_ARGUMENTS = frozendict(
    {
        **dict.fromkeys(["sudo", "doas", "env", "xargs", "timeout", "nohup", "npx", "bunx", "uvx", "ssh"], ("",)),
        **dict.fromkeys(["bash", "sh", "zsh", "fish", "python", "python3", "psql"], ("-c",)),
        **dict.fromkeys(["node", "ruby", "perl", "bun", "tsx"], ("-e",)),
        **dict.fromkeys(["uv", "poetry", "pipenv", "pdm", "hatch"], ("run", "run python -c")),
        **dict.fromkeys(["npm", "pnpm", "yarn", "bundle", "mise", "kubectl"], ("exec",)),
        "docker": ("run", "exec", "compose run", "compose exec"),
        "rails": ("runner",),
        "php": ("-r",),
        "deno": ("eval",),
        "git": ("-c",),
    }
)
# Programs that are usually allowed in order to read data, with an invocation that uploads or changes it.
_SIDE_EFFECT_EXAMPLES = frozendict(
    {
        "curl -T FILE URL": WideRule.FILE_UPLOAD,
        "wget --post-file FILE URL": WideRule.FILE_UPLOAD,
        "gh api -X DELETE PATH": WideRule.GITHUB_API,
    }
)

_PIPE_TO_SHELL = define_regex(r"(curl|wget)\b[^|]*\*[^|]*\| ?\*?(?:ba|z)?sh\b[ *]*")
_TASK_FAMILY = define_regex(r"(?:rails|rake) (?:db|assets|cache|tmp|log|credentials)")
_SCRIPT = define_regex(r"(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([\w:-]+)")


class BreadthChecker:
    """Reports `wide-rule` and `narrow-rule` diagnostics for the rules of `policy`."""

    def __init__(self, policy: PermissionPolicy) -> None:
        self._policy = policy
        self._config = policy.config

    def check(self, rule: PermissionRule) -> Iterator[Diagnostic]:
        """Yield a diagnostic for each way in which `rule` is wider or narrower than it appears."""
        if rule.specifier is None:
            yield from self._check_bare_rule(rule)
        elif rule.tool == "Bash":
            yield from self._check_command_rule(rule)
        elif rule.is_path_rule:
            yield from self._check_path_rule(rule, rule.specifier)
        elif rule.tool == "WebFetch":
            yield from self._check_domain_rule(rule, get_rule_domain(rule))
        elif rule.tool == "Skill" and rule.specifier.endswith(" *"):
            yield WideRule.SKILL_PREFIX.create(
                rule.source, rule=rule.display_text, name=rule.specifier.removesuffix(" *")
            )

    def _check_bare_rule(self, rule: PermissionRule) -> Iterator[Diagnostic]:
        if rule.tool == "Bash" and not rule.is_restrictive:
            diagnostic = WideRule.EVERY_COMMAND.create(rule.source, rule=rule.display_text)
            # In the shared settings, the rule removes the prompts of people who did not choose that.
            yield diagnostic.with_severity(Severity.WARNING) if rule.source.scope is Scope.PROJECT else diagnostic
        elif rule.tool in TEXT_FILE_TOOLS and not rule.is_restrictive:
            rule_tool = PATH_RULE_TOOL_BY_TOOL[rule.tool]
            yield WideRule.EVERY_FILE.create(rule.source, rule=rule.display_text, rule_tool=rule_tool)
        elif rule.tool == "Read" and rule.is_deny:
            yield NarrowRule.BARE_READ.create(rule.source, rule=rule.display_text)
        elif rule.tool in TEXT_EDITING_TOOLS and rule.is_restrictive:
            for other_tool in TEXT_EDITING_TOOLS:
                if not any(other.is_restrictive for other in self._policy.tool_index.get_bare_rules(other_tool)):
                    yield NarrowRule.BARE_EDIT.create(rule.source, rule=rule.display_text, other_tool=other_tool)
                    break

    def _check_path_rule(self, rule: PermissionRule, pattern: str) -> Iterator[Diagnostic]:
        files = self._config.files
        if (
            rule.source.scope is Scope.USER
            and re.match(r"/[^/]", pattern)
            and not files.exists(f"{rule.root}/{pattern.split('/')[1]}")
        ):
            root = self._config.format_path(rule.root)
            yield NarrowRule.USER_ANCHOR.create(
                rule.source, rule=rule.display_text, root=root, tool=rule.tool, pattern=pattern
            )
        if misspelling := find_path_misspelling(rule, self._policy):
            path = self._config.format_path(misspelling.unprotected_path)
            yield NarrowRule.MISSPELLED_PATH.create(
                rule.source,
                rule=rule.display_text,
                path=path,
                missing_path=self._config.format_path(misspelling.missing_path),
                suggestions=(misspelling.corrected_rule.display_text,),
                examples=(f"{rule.tool} {path}",),
            )
        if rule.effect is Decision.ASK and not is_negation(rule):
            yield NarrowRule.PATH_IN_ASK.create(rule.source, rule=rule.display_text)
        if rule.is_deny and rule.tool == "Read" and ".env" in pattern and "*" in pattern:
            for name in _ENV_TEMPLATE_FILES:
                path = f"{self._config.env.cwd}/{name}"
                if files.exists(path) and rule in self._policy.read_index.match(path):
                    display_path = self._config.format_path(path)
                    yield WideRule.ENV_TEMPLATE.create(
                        rule.source, rule=rule.display_text, path=display_path, name=name
                    )
                    break

    def _check_domain_rule(self, rule: PermissionRule, domain: str) -> Iterator[Diagnostic]:
        if re.match(r"\*\w", domain):
            yield WideRule.DOMAIN_SUFFIX.create(rule.source, rule=rule.display_text, domain=domain[1:])
            return
        if domain.startswith("*."):
            related_host = missing_domain = domain.removeprefix("*.")
        else:
            related_host, missing_domain = f"www.{domain}", f"*.{domain}"
        if not rule.is_restrictive or related_host.count(".") not in (1, 2):
            return
        web_rules = self._policy.tool_index.get_scoped_rules("WebFetch")
        if not any(other.is_restrictive and matches_host(other, related_host) for other in web_rules):
            yield NarrowRule.RELATED_HOST.create(
                rule.source, rule=rule.display_text, host=related_host, domain=missing_domain
            )

    def _check_command_rule(self, rule: PermissionRule) -> Iterator[Diagnostic]:
        pattern = get_command_pattern(rule)
        if not rule.is_restrictive and (diagnostic := _check_wide_command_rule(rule, pattern)):
            yield diagnostic
        if diagnostic := self._check_task_rule(rule, pattern) or self._check_restrictive_command_rule(rule, pattern):
            yield diagnostic

    def _check_task_rule(self, rule: PermissionRule, pattern: CommandPattern) -> Diagnostic | None:
        """Return a diagnostic if a rule such as `npm run test:*` does not match a task such as `npm run test:unit`."""
        base_command = pattern.base_command
        task = _find_unmatched_task(base_command, self._package_scripts) if base_command else None
        if not base_command or not task or self._is_matched(task, rule):
            return None
        diagnostic = NarrowRule.TASK_PREFIX.create(
            rule.source, rule=rule.display_text, task=quote_command(task), command=base_command
        )
        # Unless a task has exactly the name in the rule, the rule matches nothing that can run.
        matches_no_task = task.endswith(ELLIPSIS) or base_command.rpartition(" ")[2] not in self._package_scripts
        return diagnostic.with_severity(Severity.WARNING) if matches_no_task else diagnostic

    def _check_restrictive_command_rule(self, rule: PermissionRule, pattern: CommandPattern) -> Diagnostic | None:
        """Return a diagnostic if `rule` is a deny or ask rule, and no such rule matches an equivalent command."""
        if not rule.is_restrictive:
            return None
        if match := _PIPE_TO_SHELL.fullmatch(rule.specifier or ""):
            if all(self._is_matched(f"{match[1]} x|{shell}", rule) for shell in ("sh", "bash")):
                return None
            return NarrowRule.PIPE_TO_SHELL.create(rule.source, rule=rule.display_text)
        return self._check_spellings(rule, pattern)

    def _check_spellings(self, rule: PermissionRule, pattern: CommandPattern) -> Diagnostic | None:
        """Return a diagnostic with the rules that match every other spelling of the command in `rule`."""
        # A flag that is denied stays denied, even if the command asks without it.
        requires_deny = rule.is_deny and " -" in pattern.segments[0]
        spellings = list_spellings(pattern)
        missed = [entry for entry in spellings if not self._is_matched(entry.example, rule, requires_deny)]
        examples = [entry.example for entry in missed if entry.is_common]
        if not examples:
            return None
        is_replaced = is_force_push(pattern)
        template = NarrowRule.FORCE_PUSH if is_replaced else NarrowRule.EQUIVALENT_COMMANDS
        return template.create(
            rule.source,
            rule=rule.display_text,
            commands=tuple(map(quote_command, examples)),
            suggestions=tuple(dict.fromkeys(entry.rule for entry in (spellings if is_replaced else missed))),
            examples=tuple(redact(example).replace(ELLIPSIS, "x") for example in examples),
        )

    def _is_matched(self, command: str, rule: PermissionRule, requires_deny: bool = False) -> bool:
        """Return whether any rule matches `command`. If `rule` is restrictive, only deny and ask rules count."""
        call = ToolCall("Bash", {"command": command.replace(ELLIPSIS, "x")})
        candidates = collect_candidates(call, self._policy, DEFAULT_EVALUATION_CONTEXT).flattened
        matching_rules = (candidate.rule for candidate in candidates if candidate.rule)
        if requires_deny:
            return any(other.is_deny for other in matching_rules)
        return any(other.is_restrictive or not rule.is_restrictive for other in matching_rules)

    @cached_property
    def _package_scripts(self) -> list[str]:
        """The script names in the project's package.json. Empty if the file is missing or invalid."""
        text = self._config.files.read_text_or_empty(f"{self._config.env.cwd}/package.json", MAX_TASK_FILE_BYTES)
        return list(parse_json_scripts(text) or ())


def _check_wide_command_rule(rule: PermissionRule, pattern: CommandPattern) -> Diagnostic | None:
    """Return a diagnostic if the wildcard in the allow `rule` admits arbitrary code, side effects or other programs."""
    if pattern.kind is PatternKind.EXACT:
        return None
    prefix = pattern.segments[0]
    words = prefix.split()
    if not words:
        return WideRule.LEADING_WILDCARD.create(rule.source, rule=rule.display_text)
    for index, word in enumerate(words[:3]):
        for arguments in _CODE_EXECUTION_ARGUMENTS.get(get_basename(word), ()):
            example = " ".join(filter(None, [*words[: index + 1], arguments, ELLIPSIS]))
            if pattern.matches(example):
                return WideRule.ARBITRARY_CODE.create(
                    rule.source, rule=rule.display_text, example=quote_command(example)
                )
    for example, template in _SIDE_EFFECT_EXAMPLES.items():
        if pattern.matches(example):
            return template.create(rule.source, rule=rule.display_text)
    if len(words) == 1 and prefix.endswith(" ") and pattern.segments[1].startswith(" "):
        return WideRule.INNER_WILDCARD.create(rule.source, rule=rule.display_text, program=words[0])
    if re.fullmatch(r"[\w-]*\w", prefix):
        return WideRule.PROGRAM_PREFIX.create(rule.source, rule=rule.display_text, prefix=prefix)
    return None


def _find_unmatched_task(command: str, package_scripts: list[str]) -> str | None:
    """Return `command` extended by a `:name` suffix, if that runs a Rails task or one of `package_scripts`."""
    if _TASK_FAMILY.fullmatch(command.removeprefix("bundle exec ").removeprefix("bin/")):
        return f"{command}:{ELLIPSIS}"
    if match := _SCRIPT.fullmatch(command):
        for script in package_scripts:
            if script.startswith(f"{match[1]}:"):
                return command + script.removeprefix(match[1])
    return None
