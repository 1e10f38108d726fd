"""Deciding recorded tool calls under a configuration, once for each distinct call that some rule can concern."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from ctxbench.checks.skills.inventory import get_skill_inventory
from ctxbench.checks.skills.states import USABLE_SKILL_STATES
from ctxbench.claude.config.file_names import WORKTREES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.command_rules import get_command_pattern
from ctxbench.claude.permissions.evaluation import evaluate_permission
from ctxbench.claude.permissions.modes import DEFAULT_MODE
from ctxbench.claude.permissions.results import EvaluationContext, PermissionResult
from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.claude.skills.skill import Skill
from ctxbench.claude.subagents.subagent import Subagent
from ctxbench.claude.tools import (
    FILE_TOOLS,
    PATH_RULE_TOOLS,
    RECORDED_FILE_TOOLS,
    RETIRED_TOOLS,
    SHELL_TOOLS,
    SUBJECT_FIELDS,
    TOOL_ALIASES,
    get_call_subject,
)
from ctxbench.claude.transcripts.records import normalize_logged_path
from ctxbench.claude.transcripts.session import TranscriptStep
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.paths import make_absolute
from ctxbench.core.regexes import define_regex
from ctxbench.features.replay.path_mapping import PathMapping
from ctxbench.simulation.workspace import Workspace

# The input fields other than the subject that can affect a decision or a load without a rule that names them.
_SIGNIFICANT_FIELDS = ("dangerouslyDisableSandbox", "run_in_background")
_DIGEST_BYTES = 16
_MAX_CACHED_PATH_COUNT = 4096

_PLAIN_WORD = define_regex(r"[\w-]+")
# With one of these, the text that a rule is matched against can have words that the command line does not show.
_EXPANSION_CHARACTER = define_regex(r"[$\\{]")


class RecordedCall(Struct, frozen=True):
    """A recorded `call`, reduced to what can affect its decision, and the shell's working directory `cwd`."""

    call: ToolCall
    cwd: str

    @property
    def digest(self) -> bytes:
        """A key that is equal for equal calls. Its size does not depend on the input's."""
        text = repr((self.call.tool, self.call.input, self.cwd))
        return blake2b(text.encode(errors="replace"), digest_size=_DIGEST_BYTES).digest()

    @property
    def subject(self) -> str:
        """The main argument of the call, or an empty string."""
        return get_call_subject(self.call)


class CallTranslator:
    """Rewrites the calls of the session of `path_mapping` as if it had run in the project of `config`.

    `workspaces` are the configurations that will decide the calls. The input fields that their rules name are kept.
    """

    def __init__(self, path_mapping: PathMapping, config: Config, workspaces: Iterable[Workspace]) -> None:
        self._root, self._home = config.project.root, config.env.home
        root_pattern = rf"{re.escape(path_mapping.logged_root)}(?:/{re.escape(WORKTREES_DIRECTORY)}/[\w.+-]+)?"
        self._directory_pattern = re.compile(
            rf"(?<![\w./-])(?:({root_pattern})|{re.escape(path_mapping.home)})(?![\w.-])"
        )
        self._logged_directories = (path_mapping.logged_root, path_mapping.home)
        self._translate_path = lru_cache(maxsize=_MAX_CACHED_PATH_COUNT)(self.translate_paths)
        rules = [*workspace.policy.rules for workspace in workspaces]
        self._rule_fields = {(rule.tool, rule.input_field[0]) for rule in rules if rule.input_field}
        self._tools_with_field_rules = {tool for tool, _ in self._rule_fields}

    def translate_paths(self, text: str) -> str:
        """Return `text` with the session's checkout and home directory replaced by those of the configuration."""
        logged_root, logged_home = self._logged_directories
        if logged_root not in text and logged_home not in text:
            return text
        return self._directory_pattern.sub(lambda match: self._root if match[1] else self._home, text)

    def read_call(self, step: TranscriptStep, text_reader: TranscriptTextReader) -> RecordedCall:
        """Return the tool call of `step`. A renamed or retired tool is replaced by its successor."""
        tool = TOOL_ALIASES.get(step.name) or RETIRED_TOOLS.get(step.name) or step.name
        cwd = self._translate_path(step.environment.cwd)
        subject_field = SUBJECT_FIELDS.get(tool, "")
        if step.name in RECORDED_FILE_TOOLS and step.subject and tool not in self._tools_with_field_rules:
            return RecordedCall(ToolCall(tool, {subject_field: self._translate_file_path(step.subject, step)}), cwd)

        call = text_reader.read_call(step)
        fields = {
            name: value
            for name, value in call.input.items()
            if name in _SIGNIFICANT_FIELDS or (tool, name) in self._rule_fields
        }
        if tool in FILE_TOOLS and call.path:
            fields[subject_field] = self._translate_file_path(normalize_logged_path(call.path), step)
        elif subject := call.get_string(subject_field):
            fields[subject_field] = self.translate_paths(subject)
        elif tool == "Skill":  # The retired SlashCommand tool takes the name and the arguments in one field.
            fields[subject_field] = call.get_string("command").partition(" ")[0]
        return RecordedCall(ToolCall(tool, fields), cwd)

    def _translate_file_path(self, path: str, step: TranscriptStep) -> str:
        is_relative = not path.startswith(("/", "~"))
        return self._translate_path(make_absolute(path, step.environment.cwd or "/") if is_relative else path)


class CallDecider:
    """Decides calls under `workspace` in the default mode, without hooks, approvals or the grants of skills."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._policy = workspace.policy.with_mode(DEFAULT_MODE)

    def decide_call(self, recorded: RecordedCall) -> PermissionResult:
        """Return the permission for `recorded`. Its tool existed then, so only a rule can make it unavailable."""
        call, policy = recorded.call, self._policy
        skill_names: tuple[str, ...] = ()
        skill = find_skill(self._workspace, recorded.subject) if call.tool == "Skill" else None
        if skill:
            skill_names = (recorded.subject, *skill.names)
        elif call.tool == "Agent":
            subagent = self._workspace.subagents.find(recorded.subject or None)
            if isinstance(subagent, Subagent):
                call = ToolCall(call.tool, call.input | {"subagent_type": subagent.name})
        context = EvaluationContext(
            cwd=recorded.cwd if recorded.cwd and policy.is_in_working_directory(recorded.cwd) else None,
            available_tools=(call.tool,),
            skill_requires_approval=bool(skill and skill.needs_approval),
            skill_names=skill_names,
        )
        return evaluate_permission(call, policy, context)


class RuleFilter:
    """Rejects the calls that none of `rules` can affect. It accepts some that they do not affect, too."""

    def __init__(self, rules: Iterable[PermissionRule]) -> None:
        self._required_words: set[tuple[str, ...]] = set()
        self._affects_every_command = False
        self._affects_other_tools = False
        for rule in rules:
            if rule.tool == "Bash" and rule.specifier:
                words = "*".join(get_command_pattern(rule).segments).split()
                self._required_words.add(tuple(filter(_PLAIN_WORD.fullmatch, words)))
            else:
                self._affects_other_tools = True
                self._affects_every_command |= rule.tool in (*SHELL_TOOLS, *PATH_RULE_TOOLS) or "*" in rule.tool

    def can_affect(self, call: ToolCall) -> bool:
        """Return False only if the decision of `call` is the same with and without the rules."""
        if call.tool != "Bash":
            return self._affects_other_tools or (call.tool in SHELL_TOOLS and bool(self._required_words))
        if self._affects_every_command or not self._required_words:
            return self._affects_every_command
        command = call.get_string("command")
        has_other_fields = bool(call.input.keys() - {"command"})  # A `Bash(field:value)` rule can match these.
        if has_other_fields or _EXPANSION_CHARACTER.search(command):
            return True
        unquoted_command = command.replace("'", "").replace('"', "")
        return any(all(word in unquoted_command for word in words) for words in self._required_words)


def find_skill(workspace: Workspace, name: str) -> Skill | None:
    """Return the usable skill of `workspace` that has the name or the alias `name`."""
    return workspace.get_derived(_index_skills).get(name.strip().removeprefix("/"))


def _index_skills(workspace: Workspace) -> dict[str, Skill]:
    entries = reversed(get_skill_inventory(workspace).entries)
    skills = [entry.skill for entry in entries if entry.skill and entry.state in USABLE_SKILL_STATES]
    skills_by_alias = {alias: skill for skill in skills for alias in skill.aliases}
    return skills_by_alias | {skill.name: skill for skill in skills}
