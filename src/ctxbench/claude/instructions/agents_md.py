"""Loading of AGENTS.md, which a built-in plugin of Claude Code reads as a fallback for CLAUDE.md."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from ctxbench.claude.config.file_names import AGENTS_NAMES, DIRECTORY_INSTRUCTION_FILES, SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.settings import NON_REPOSITORY_SCOPES, Setting
from ctxbench.claude.instructions.document import InstructionDocument
from ctxbench.claude.instructions.loader import ExternalFilePolicy, InstructionLoader, LoadRequest
from ctxbench.claude.instructions.locations import is_setting_source_enabled
from ctxbench.claude.instructions.reasons import DuplicateText, LoadingDisabled
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadOutcome,
    LoadReason,
    SkippedInstruction,
    skip_instruction,
)
from ctxbench.claude.versions import INTRODUCED_IN, Feature, format_version
from ctxbench.core.diagnostics import Diagnostic, Scope
from ctxbench.core.paths import get_basename, get_parent, is_within, join_path
from ctxbench.core.regexes import define_regex
lazy from ctxbench.core.codes.instructions import HiddenAgentsMd

AGENTS_MD_PLUGINS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")
"""The settings scopes in which the mode takes effect."""

_MAX_POINTER_LINE_COUNT = 3
_MAX_INTRODUCTION_LENGTH = 500
# A sentence that names the CLAUDE.md as the authority, which makes a file of any length a pointer to it.
_DEFERRAL = define_regex(r"CLAUDE\.md\W+(?:is|remains) (?:the )?(?:\w+ )?(?:source of truth|canonical|authoritative)")
_MAX_NEAR_COPY_DIFFERENCE = 0.05  # The share of its lines that a near copy may have beyond the original.


class AgentsMdMode(StrEnum):
    """The values of the plugin's `instructionFiles` option."""

    FALLBACK = "claude-md-or-agents-md"
    BOTH = "claude-md-and-agents-md"
    CLAUDE_ONLY = "claude-md"
    MANAGED_ONLY = "managed-only"


class AgentsMdLoader:
    """Loads AGENTS.md files through `loader`, as far as the plugin and its mode allow."""

    def __init__(self, loader: InstructionLoader) -> None:
        self._loader = loader
        self._config = loader.config
        self._files = loader.files
        self._is_supported = self._config.has_feature(Feature.NATIVE_AGENTS_MD)
        self._disabling_setting = _find_plugin_disabling_setting(self._config)
        effective_settings = (
            setting for setting in list_mode_settings(self._config) if setting.layer.scope in NON_REPOSITORY_SCOPES
        )
        self.mode_setting = next(effective_settings, None)
        is_active = self._is_supported and not self._disabling_setting
        self.mode = self.mode_setting.value if self.mode_setting and is_active else AgentsMdMode.FALLBACK
        """The mode as it is written. A value that is no `AgentsMdMode` acts as the fallback."""

    def find_shadowing_file(self, directory: str) -> str | None:
        """Return the CLAUDE.md variant in `directory` that disables the fallback. It has to be loadable."""
        for name, scope in DIRECTORY_INSTRUCTION_FILES:
            path = join_path(directory, name)
            if self._files.is_file(path) and isinstance(self._loader.read_document(path, scope), InstructionDocument):
                return path
        return None

    def load(
        self,
        directory: str,
        shadowing_file: str | None,
        load_reason: LoadReason,
        diagnostic: Diagnostic,
        seen_paths: set[str],
    ) -> Iterator[LoadOutcome]:
        """Yield the outcomes for the AGENTS.md files of `directory` and their imports.

        `shadowing_file` is the CLAUDE.md variant that takes precedence, if any. `seen_paths` is as in
        `InstructionLoader.load`.
        """
        request = LoadRequest(Scope.PROJECT, load_reason, diagnostic, ExternalFilePolicy.WITH_APPROVAL)
        for name in AGENTS_NAMES:
            path = join_path(directory, name)
            if not self._files.exists(path) and not self._files.is_symlink(path):
                continue
            skipped = self._find_skip_cause(path, shadowing_file)
            if skipped is None:
                yield from self._loader.load(path, request, seen_paths)
            elif self._files.resolve_path(path) not in seen_paths:
                yield skipped

    def _find_skip_cause(self, path: str, shadowing_file: str | None) -> SkippedInstruction | None:
        config = self._config
        if not is_setting_source_enabled(config, Scope.PROJECT):
            return skip_instruction(path, LoadingDisabled.BY_SETTING_SOURCES, scope=Scope.PROJECT)
        if not self._is_supported:
            version = format_version(INTRODUCED_IN[Feature.NATIVE_AGENTS_MD])
            advice = self._suggest_import(path)
            return skip_instruction(path, LoadingDisabled.AGENTS_MD_UNSUPPORTED, version=version, advice=advice)
        if self._disabling_setting:
            location = config.format_location(self._disabling_setting.source)
            advice = self._suggest_import(path)
            return skip_instruction(path, LoadingDisabled.AGENTS_MD_PLUGIN, location=location, advice=advice)
        if self.mode_setting and self.mode in (AgentsMdMode.CLAUDE_ONLY, AgentsMdMode.MANAGED_ONLY):
            location = config.format_location(self.mode_setting.source)
            advice = self._suggest_import(path)
            return skip_instruction(
                path, LoadingDisabled.AGENTS_MD_BY_MODE, location=location, mode=self.mode, advice=advice
            )
        if shadowing_file and self.mode != AgentsMdMode.BOTH:
            return self._skip_shadowed_file(path, shadowing_file)
        return None

    def _skip_shadowed_file(self, path: str, shadowing_file: str) -> SkippedInstruction:
        config = self._config
        loads_at_launch = is_within(config.env.cwd, get_parent(shadowing_file).removesuffix("/.claude"))
        cause_template = HiddenAgentsMd.SHADOWS_ALL if loads_at_launch else HiddenAgentsMd.SHADOWS_ONE
        cause = cause_template.create(path=config.format_path(shadowing_file))

        mode_note = None
        setting = next((setting for setting in list_mode_settings(config) if setting.value == AgentsMdMode.BOTH), None)
        if setting and setting.layer.scope not in NON_REPOSITORY_SCOPES:
            mode_note = HiddenAgentsMd.IGNORED_MODE.create(location=config.format_location(setting.source))

        if evidence := self._find_evidence_of_other_tools(path):
            return skip_instruction(
                path, HiddenAgentsMd.FOR_OTHER_TOOLS, cause=cause, mode_note=mode_note, evidence=evidence
            )
        advice = self._suggest_import(path)
        return skip_instruction(path, HiddenAgentsMd.SHADOWED, cause=cause, mode_note=mode_note, advice=advice)

    def _find_evidence_of_other_tools(self, path: str) -> Diagnostic | None:
        """Return a clause that shows that the AGENTS.md at `path` is not intended for Claude Code, if any does."""
        directory = get_parent(path)
        if directory != self._config.project.root and self._files.is_file(join_path(directory, SKILL_FILE)):
            return HiddenAgentsMd.IN_SKILL.create()
        sibling_path = self.find_shadowing_file(directory)
        if sibling_path is None:
            return None
        document = self._loader.read_document(path, Scope.PROJECT)
        sibling = self._loader.read_document(sibling_path, Scope.PROJECT)
        if isinstance(document, SkippedInstruction) or isinstance(sibling, SkippedInstruction):
            return None
        sibling_name = get_basename(sibling_path)
        lines = {line for line in map(str.strip, document.text.split("\n")) if line and not line.startswith("#")}
        is_short_pointer = len(lines) <= _MAX_POINTER_LINE_COUNT and sibling_name in document.text
        if is_short_pointer or _DEFERRAL.search(document.text[:_MAX_INTRODUCTION_LENGTH]):
            return HiddenAgentsMd.POINTER.create(name=sibling_name)
        extra_lines = lines.difference(map(str.strip, sibling.text.split("\n")))
        if len(extra_lines) < len(lines) * _MAX_NEAR_COPY_DIFFERENCE:
            return HiddenAgentsMd.NEAR_COPY.create(name=sibling_name)
        return None

    def _suggest_import(self, path: str) -> Diagnostic:
        """Return the advice to import the AGENTS.md at `path` from the CLAUDE.md in its directory."""
        importer = join_path(get_parent(path), "CLAUDE.md")
        display_path = self._config.format_path(importer)
        if self._files.is_symlink(importer):
            return HiddenAgentsMd.REPLACE_SYMLINK.create(path=display_path)
        if self._files.exists(importer):
            return HiddenAgentsMd.ADD_IMPORT.create(path=display_path)
        return HiddenAgentsMd.CREATE_IMPORTER.create(path=display_path)


def list_mode_settings(config: Config) -> list[Setting]:
    """Return every setting of the mode, highest precedence first, including those in scopes that are ignored."""
    key_paths = [("pluginConfigs", name, "options", "instructionFiles") for name in AGENTS_MD_PLUGINS]
    return [
        Setting(value, layer, key_path)
        for layer in config.settings.layers
        for key_path in key_paths
        if (value := layer.get(*key_path))
    ]


def skip_duplicate_text(
    outcomes: Iterable[LoadOutcome], loaded: list[LoadedInstruction], loader: InstructionLoader
) -> Iterator[LoadOutcome]:
    """Yield `outcomes`, marking as a duplicate each file with the same text as a project or local file in `loaded`.

    A shadowed AGENTS.md is compared too, because nothing is lost by it if its text loads from another file.
    """
    loaded_by_text = {
        instruction.text: instruction for instruction in loaded if instruction.scope in (Scope.PROJECT, Scope.LOCAL)
    }
    for outcome in outcomes:
        if isinstance(outcome, LoadedInstruction):
            text = outcome.text
        elif outcome.diagnostic.code == HiddenAgentsMd.code:
            document = loader.read_document(outcome.path, Scope.PROJECT)
            if isinstance(document, SkippedInstruction):
                yield document
                continue
            text = document.text
        else:
            yield outcome
            continue
        if original := loaded_by_text.get(text):
            yield skip_instruction(outcome.path, DuplicateText.SAME_TEXT, path=loader.config.format_path(original.path))
        else:
            yield outcome


def _find_plugin_disabling_setting(config: Config) -> Setting | None:
    for name in AGENTS_MD_PLUGINS:
        setting = config.settings.get_effective("enabledPlugins", name)
        if setting and setting.value is False:
            return setting
    return None
