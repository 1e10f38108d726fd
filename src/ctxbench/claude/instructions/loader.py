"""Loading of one instruction file with its imports, or of one rules directory, subject to the settings."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
lazy import regex
lazy from wcmatch import glob

from ctxbench.claude.config.file_names import get_suffix, has_loaded_suffix
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.document import (
    MAX_INSTRUCTION_BYTES,
    ImportReference,
    InstructionDocument,
    has_import_candidates,
    parse_instruction_document,
    scan_imports,
)
from ctxbench.claude.instructions.reasons import LoadedByImport, LoadedByPattern, LoadedForDirectory
from ctxbench.claude.instructions.results import (
    LoadedInstruction,
    LoadOutcome,
    LoadReason,
    SkippedInstruction,
    skip_instruction,
)
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Diagnostic, Scope, SourceLocation
from ctxbench.core.glob_index import GlobIndex
from ctxbench.core.paths import is_within
from ctxbench.core.platforms import Platform
from ctxbench.system.filesystem import FileReadError, FileSystem
lazy from ctxbench.core.codes.instructions import (
    DeniedInstructions,
    EmptyInstructions,
    Excluded,
    ExternalImport,
    FailedImport,
    UnreadableInstructions,
)

MAX_IMPORT_DEPTH = 4
MAX_EXCLUSION_EXPANSION_COUNT = 1000
MATCH_TIMEOUT_SECONDS = 0.05


class ExternalFilePolicy(Enum):
    """When an import or a symlink may load a file from outside the launch directory."""

    ALWAYS = auto()
    WITH_APPROVAL = auto()
    NEVER = auto()


class LoadRequest(Struct, frozen=True):
    """The parameters of one load. The imports of the file inherit them."""

    scope: Scope
    load_reason: LoadReason
    diagnostic: Diagnostic
    """Why the file loads. The loader adds the location."""
    external_files: ExternalFilePolicy
    is_rule: bool = False


class InstructionExclusion:
    """One entry of the `claudeMdExcludes` setting: a shell-style glob that is tested against absolute paths."""

    def __init__(self, text: str, source: SourceLocation, platform: Platform = Platform.LINUX) -> None:
        self.text = text
        # A backslash is an escape, except in a pattern that starts with a drive letter.
        self.posix_text = platform.to_posix_path(text) if text[1:2] == ":" else text
        self.source = source
        self._has_timed_out = False

    def covers(self, path: str) -> bool:
        """Return whether the entry excludes `path`. After one match times out, it excludes nothing."""
        if self._has_timed_out:
            return False
        try:
            is_match = bool(self._pattern and self._pattern.match(path, timeout=MATCH_TIMEOUT_SECONDS))
        except TimeoutError:
            self._has_timed_out = True
            return False
        return is_match != self.text.startswith("!")

    @cached_property
    def _pattern(self) -> regex.Pattern[str] | None:
        """The compiled glob, or None if it is invalid."""
        flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.CASE | glob.FORCEUNIX
        try:
            expressions, _ = glob.translate(
                self.posix_text.removeprefix("!"), flags=flags, limit=MAX_EXCLUSION_EXPANSION_COUNT
            )
            return regex.compile("|".join(expressions))
        except Exception:  # The exception types of wcmatch are private.
            return None


class InstructionLoader:
    """Reads instruction files from `files`, once each, and follows their imports."""

    def __init__(self, config: Config, policy: PermissionPolicy, files: FileSystem) -> None:
        self.config = config
        self.policy = policy
        self.files = files
        self.exclusions = _read_exclusions(config)
        self._documents: dict[tuple[str, Scope], InstructionDocument | SkippedInstruction] = {}
        self._imports: dict[InstructionDocument, tuple[ImportReference, ...]] = {}

    def has_opened(self, path: str) -> bool:
        """Return whether the loader has cached a result for `path`."""
        return any((path, scope) in self._documents for scope in Scope)

    def load(self, path: str, request: LoadRequest, seen_paths: set[str]) -> Iterator[LoadOutcome]:
        """Yield the outcome for `path`, if it exists, and then those of its imports, depth first.

        `seen_paths` holds the real paths that this pass has loaded. They are passed over, and new ones are added.
        """
        if self.files.exists(path) or self.files.is_symlink(path):
            diagnostic = request.diagnostic.with_source(SourceLocation(path, None, request.scope))
            yield from self._load_with_imports(path, request, seen_paths, diagnostic, depth=0)

    def read_document(self, path: str, scope: Scope) -> InstructionDocument | SkippedInstruction:
        """Return the content of `path` as a file of `scope`, or the reason why Claude Code rejects it."""
        if (path, scope) not in self._documents:
            self._documents[path, scope] = self.find_exclusion(path, scope) or self._parse_file(path)
        return self._documents[path, scope]

    def find_exclusion(self, path: str, scope: Scope) -> SkippedInstruction | None:
        """Return `path` as skipped if `claudeMdExcludes` or a Read deny rule covers it in `scope`."""
        if scope is Scope.MANAGED:
            return None
        for exclusion in self.exclusions:
            if exclusion.covers(path):
                location = self.config.format_location(exclusion.source)
                return skip_instruction(path, Excluded.BY_PATTERN, pattern=exclusion.text, location=location)
        if scope in (Scope.PROJECT, Scope.LOCAL) and self.config.has_feature(Feature.DENY_DROPS_INSTRUCTIONS):
            for spelling in (path, self.files.resolve_path(path)):
                if rule := self.policy.find_read_deny_rule(spelling):
                    location = self.config.format_location(rule.source)
                    return skip_instruction(path, DeniedInstructions.FILE_DENIED, rule=rule.text, location=location)
        return None

    def explain_external_refusal(self, real_path: str, external_files: ExternalFilePolicy) -> Diagnostic | None:
        """Return why `external_files` keeps `real_path` from loading, as a clause, or None if it may load."""
        if external_files is ExternalFilePolicy.ALWAYS or is_within(real_path, self.config.env.cwd):
            return None
        if external_files is ExternalFilePolicy.NEVER:
            return ExternalImport.AFTER_LAUNCH.create()
        if self.config.state.external_imports_approved:
            return None
        return ExternalImport.NOT_APPROVED.create()

    def _load_with_imports(
        self, path: str, request: LoadRequest, seen_paths: set[str], diagnostic: Diagnostic, depth: int
    ) -> Iterator[LoadOutcome]:
        real_path = self.files.resolve_path(path)
        if real_path in seen_paths:
            return
        document = self.read_document(path, request.scope)
        if isinstance(document, SkippedInstruction):
            yield self._report_at_import(document, diagnostic.source) if depth else document
            return
        seen_paths.add(real_path)
        load_reason = LoadReason.IMPORT if depth else request.load_reason
        yield LoadedInstruction(
            path, request.scope, load_reason, diagnostic, document, self.config.tokenizer, depth, request.is_rule
        )
        for reference in self._get_imports(document):
            if self.files.resolve_path(reference.path) in seen_paths:
                continue
            location = SourceLocation(path, reference.line, request.scope)
            if refusal := self._explain_refused_import(reference, location, request, depth):
                yield SkippedInstruction(reference.path, refusal)
                continue
            imported = LoadedByImport.IMPORTED.create(location, location=self.config.format_location(location))
            yield from self._load_with_imports(reference.path, request, seen_paths, imported, depth + 1)

    def _explain_refused_import(
        self, reference: ImportReference, location: SourceLocation, request: LoadRequest, depth: int
    ) -> Diagnostic | None:
        """Return why Claude Code does not follow `reference` from a file at import `depth`, if it does not."""
        if depth >= MAX_IMPORT_DEPTH:
            return FailedImport.TOO_DEEP.create(location, text=reference.text)
        cause = self.explain_external_refusal(self.files.resolve_path(reference.path), request.external_files)
        if cause is None:
            return None
        root = self.config.project.root
        if is_within(reference.path, root) and self.config.env.cwd != root:
            return ExternalImport.IMPORT_ABOVE_LAUNCH.create(location, text=reference.text, cause=cause)
        return ExternalImport.IMPORT.create(location, text=reference.text, cause=cause)

    def _report_at_import(self, skipped: SkippedInstruction, location: SourceLocation | None) -> SkippedInstruction:
        """Return `skipped` with its diagnostic moved to `location`, the line that imports the file."""
        codes = (DeniedInstructions, EmptyInstructions, Excluded, FailedImport, UnreadableInstructions)
        template = next(code.AT_IMPORT for code in codes if code.code == skipped.diagnostic.code)
        diagnostic = template.create(location, path=self.config.format_path(skipped.path), cause=skipped.diagnostic)
        return SkippedInstruction(skipped.path, diagnostic)

    def _get_imports(self, document: InstructionDocument) -> tuple[ImportReference, ...]:
        """Return the imports of `document` that name an existing file. The others are mostly package names."""
        if document not in self._imports:
            has_candidates = has_import_candidates(self.files, document, self.config.env.home)
            references = scan_imports(self.config, document) if has_candidates else ()
            self._imports[document] = tuple(reference for reference in references if self.files.is_file(reference.path))
        return self._imports[document]

    def _parse_file(self, path: str) -> InstructionDocument | SkippedInstruction:
        if not has_loaded_suffix(path):
            return skip_instruction(path, FailedImport.UNSUPPORTED_SUFFIX, suffix=get_suffix(path))
        try:
            file_text = self.files.read_bytes(path, MAX_INSTRUCTION_BYTES).decode(errors="replace")
        except FileReadError as error:
            return skip_unreadable_file(self.files, path, error)
        document = parse_instruction_document(self.files.resolve_path(path), file_text)
        frontmatter = document.frontmatter
        needs_crlf_repair = frontmatter.is_repaired and "\r\n" in frontmatter.block
        if needs_crlf_repair and not self.config.has_feature(Feature.CRLF_RULES_REPAIRED):
            document = InstructionDocument(document.real_path, file_text)  # The cached document is shared.
            document.frontmatter = replace(
                frontmatter,
                fields={},
                is_repaired=False,
                error="this release repairs no value in a file with CRLF line ends",
                error_line=frontmatter.block_line,
            )
        if document.text:
            return document
        if document.raw_text.strip():
            return skip_instruction(path, EmptyInstructions.ONLY_REMOVED_TEXT)
        return skip_instruction(path, EmptyInstructions.EMPTY)


class RuleDirectory:
    """The rules in `directory`, as a file access after launch finds them. Patterns match from `base_directory`."""

    def __init__(self, loader: InstructionLoader, directory: str, scope: Scope, base_directory: str) -> None:
        self.base_directory = base_directory
        diagnostic = LoadedForDirectory.UNSCOPED_RULE.create(directory=loader.config.format_path(base_directory))
        external_files = _get_on_demand_policy(loader.config, scope, base_directory)
        request = LoadRequest(scope, LoadReason.DIRECTORY, diagnostic, external_files, is_rule=True)
        self.scoped: list[LoadedInstruction] = []
        """The rules that have `paths`."""
        self.unscoped: list[LoadOutcome] = []
        """The rules without `paths`, and every skipped file."""
        for outcome in walk_rules(loader, directory, request, seen_paths=set()):
            if isinstance(outcome, LoadedInstruction) and is_path_scoped_rule(outcome):
                self.scoped.append(outcome)
            else:
                self.unscoped.append(outcome)

    def iter_matching_rules(self, relative_path: str | None) -> Iterator[LoadedInstruction]:
        """Yield the scoped rules that match `relative_path`, which is None for a path outside `base_directory`."""
        if not relative_path or not self.scoped:
            return
        for rule in self._scoped_index.find_candidates(relative_path):
            path_scope = rule.document.path_scope
            if path_scope and (pattern := path_scope.match(relative_path)):
                location = SourceLocation(rule.path, pattern.line, rule.scope)
                diagnostic = LoadedByPattern.MATCHED.create(location, pattern=pattern.text)
                yield replace(rule, load_reason=LoadReason.RULE, diagnostic=diagnostic, pattern=pattern, import_depth=0)

    @cached_property
    def _scoped_index(self) -> GlobIndex[LoadedInstruction]:
        return GlobIndex((path_scope.globs, rule) for rule in self.scoped if (path_scope := rule.document.path_scope))


def walk_rules(
    loader: InstructionLoader, directory: str, request: LoadRequest, seen_paths: set[str]
) -> Iterator[LoadOutcome]:
    """Yield each rule below `directory` with its imports, in listing order. A symlink loads under its real path."""
    for path in loader.files.walk(directory):
        if not path.endswith(".md"):
            continue
        real_path = loader.files.resolve_path(path)
        if real_path == path or not loader.files.exists(path):
            yield from loader.load(path, request, seen_paths)
        elif excluded := loader.find_exclusion(path, request.scope):
            yield SkippedInstruction(real_path, excluded.diagnostic)
        elif cause := loader.explain_external_refusal(real_path, _get_symlink_policy(loader, real_path, request)):
            target = loader.config.format_path(real_path)
            diagnostic = ExternalImport.SYMLINKED_RULE.create(SourceLocation(path), target=target, cause=cause)
            yield SkippedInstruction(real_path, diagnostic)
        else:
            yield from loader.load(real_path, request, seen_paths)


def is_path_scoped_rule(outcome: LoadOutcome) -> bool:
    """Return whether `outcome` is a rule with `paths`. A file that a rule imports is scoped by its own frontmatter."""
    return isinstance(outcome, LoadedInstruction) and outcome.is_rule and outcome.document.path_scope is not None


def skip_unreadable_file(files: FileSystem, path: str, error: FileReadError) -> SkippedInstruction:
    """Return `path` as skipped because reading it raised `error`."""
    info = files.get_info(path)
    if info and info.size > MAX_INSTRUCTION_BYTES:
        return skip_instruction(path, UnreadableInstructions.TOO_LARGE, error=error.reason)
    if files.is_file(path):
        return skip_instruction(path, UnreadableInstructions.READ_FAILED, error=error.reason)
    return skip_instruction(path, UnreadableInstructions.NOT_A_FILE, error=error.reason)


def _read_exclusions(config: Config) -> list[InstructionExclusion]:
    return [
        InstructionExclusion(text, setting.layer.get_source("claudeMdExcludes", index), config.env.platform)
        for setting in config.settings.get_all("claudeMdExcludes")
        for index, text in enumerate(setting.value)
        if text
    ]


def _get_on_demand_policy(config: Config, scope: Scope, base_directory: str) -> ExternalFilePolicy:
    """Return the policy for the rules of `scope` in `base_directory` that load after launch."""
    if scope is Scope.USER:
        return ExternalFilePolicy.ALWAYS
    is_at_or_above_launch = scope is Scope.PROJECT and is_within(config.env.cwd, base_directory)
    if is_at_or_above_launch and config.has_feature(Feature.EXTERNAL_PATH_RULES_APPROVABLE):
        return ExternalFilePolicy.WITH_APPROVAL
    return ExternalFilePolicy.NEVER


def _get_symlink_policy(loader: InstructionLoader, real_path: str, request: LoadRequest) -> ExternalFilePolicy:
    """Return the policy for a symlinked rule. In older releases, no approval covers one with `paths`."""
    if loader.config.has_feature(Feature.EXTERNAL_PATH_RULES_APPROVABLE):
        return request.external_files
    if request.external_files is ExternalFilePolicy.WITH_APPROVAL and not loader.config.state.external_imports_approved:
        document = loader.read_document(real_path, request.scope)
        if isinstance(document, InstructionDocument) and document.path_scope:
            return ExternalFilePolicy.NEVER
    return request.external_files
