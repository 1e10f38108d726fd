"""The data model of a report. The Overview pane and the Markdown, HTML and JSON formats all render a `Report`."""

from collections.abc import Iterable, Sequence, Sized
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.permissions.rules import PermissionRule
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.text import format_count
from ctxbench.features.call_table.model import CallOrigin, Outcome


class SectionGroup(Enum):
    """A heading over related sections. The name appears in JSON output, and the value introduces the group."""

    ADVICE = "CLAUDE.md and rules. Claude usually follows them, but nothing enforces them."
    HELPERS = "Skills, subagents and tools that you or Claude can use for a task."
    ENFORCEMENT = "What Claude Code applies, whatever Claude decides."
    HEALTH = "Where the setup does not do what it says."

    @property
    def title(self) -> str:
        return _GROUP_TITLES[self]


_GROUP_TITLES = frozendict(
    {
        SectionGroup.ADVICE: "Instructions",
        SectionGroup.HELPERS: "Extensions",
        SectionGroup.ENFORCEMENT: "Enforcement",
        SectionGroup.HEALTH: "Problems",
    }
)


class SectionKind(Struct, frozen=True):
    """The fixed text and the limits of one section."""

    key: str
    """The identifier in JSON output."""
    group: SectionGroup
    title: str
    introduction: str
    empty_hint: str
    """The text of a section without entries, which says how to configure the feature."""
    pane: str | None = None
    """The workbench pane that has the details."""
    command: str = ""
    """The command that prints the full list."""
    max_entry_count: int = 8


CALLS_SECTION = SectionKind(
    key="calls",
    group=SectionGroup.ENFORCEMENT,
    title="What Claude may do",
    introduction="The decision for risky calls, the repository's scripts and the commands in its instructions.",
    empty_hint="",
    pane="permissions",
    command="ctxbench permissions --calls",
)
LAUNCH_SECTION = SectionKind(
    key="launch",
    group=SectionGroup.ADVICE,
    title="Every session",
    introduction="Claude has these before your first prompt, and they take up context all session.",
    empty_hint="A `CLAUDE.md` at the root is read in every session. Start with how to build and test.",
    pane="context",
    command="ctxbench context",
)
PATH_SCOPED_SECTION = SectionKind(
    key="paths",
    group=SectionGroup.ADVICE,
    title="Path-scoped rules",
    introduction="Each loads when Claude first reads a file that it covers. The widest come first.",
    empty_hint="A `CLAUDE.md` in a directory, or a rule with `paths` in `.claude/rules/`, loads only where it applies.",
    pane="context",
    command="ctxbench context PATH",
)
SKILLS_SECTION = SectionKind(
    key="skills",
    group=SectionGroup.HELPERS,
    title="Skills",
    introduction=(
        "Procedures that you start by typing their name. Claude can start most of them too, going by the description."
    ),
    empty_hint="`.claude/skills/NAME/SKILL.md` adds a procedure that you start with `/NAME`.",
    pane="skills",
    command="ctxbench skills",
    max_entry_count=10,
)
SUBAGENTS_SECTION = SectionKind(
    key="agents",
    group=SectionGroup.HELPERS,
    title="Subagents",
    introduction="Specialists that Claude hands a task to, each with its own context and tools. Ask for one by name.",
    empty_hint="`.claude/agents/NAME.md` adds a specialist beside the built-in ones.",
    pane="agents",
    command="ctxbench agents",
)
MCP_SERVERS_SECTION = SectionKind(
    key="mcp",
    group=SectionGroup.HELPERS,
    title="MCP servers",
    introduction="Outside services that give Claude more tools. Only their names are read: none is started.",
    empty_hint="`.mcp.json` names the outside services that the team shares.",
    pane="settings",
)
PLUGINS_SECTION = SectionKind(
    key="plugins",
    group=SectionGroup.HELPERS,
    title="Plugins",
    introduction="Bundles of skills, subagents and hooks.",
    empty_hint="`enabledPlugins` in `.claude/settings.json` asks everyone to use a plugin.",
    pane="skills",
)
ALLOW_SECTION = SectionKind(
    key="allow",
    group=SectionGroup.ENFORCEMENT,
    title="Allow",
    introduction="These run with no prompt, unless an ask or deny rule matches too.",
    empty_hint="`permissions.allow` in `.claude/settings.json` spares everyone the same prompts.",
    pane="permissions",
    command="ctxbench permissions",
)
ASK_SECTION = SectionKind(
    key="ask",
    group=SectionGroup.ENFORCEMENT,
    title="Ask",
    introduction="You are asked about these, even where an allow rule matches.",
    empty_hint="`permissions.ask` in `.claude/settings.json` keeps a person in the loop, as for `git push`.",
    pane="permissions",
    command="ctxbench permissions",
)
DENY_SECTION = SectionKind(
    key="deny",
    group=SectionGroup.ENFORCEMENT,
    title="Deny",
    introduction=(
        "Denied in every mode. A rule matches the call as it is written, so a script can still do the same thing."
    ),
    empty_hint=(
        "`permissions.deny` in `.claude/settings.json` refuses a command, or keeps a file such as `.env` unread."
    ),
    pane="permissions",
    command="ctxbench permissions",
)
HOOKS_SECTION = SectionKind(
    key="hooks",
    group=SectionGroup.ENFORCEMENT,
    title="Hooks",
    introduction="Commands that run by themselves on your machine. One that runs before a call can refuse it.",
    empty_hint="`hooks` in `.claude/settings.json` runs a formatter after each edit, or a guard before each command.",
    pane="hooks",
    command="ctxbench hooks",
)
SANDBOX_SECTION = SectionKind(
    key="sandbox",
    group=SectionGroup.ENFORCEMENT,
    title="Sandbox",
    introduction="Limits that the operating system puts on shell commands, as the settings state them.",
    empty_hint="`sandbox` in `.claude/settings.json` limits the files and hosts that shell commands can reach.",
    pane="settings",
)
SETTINGS_SECTION = SectionKind(
    key="settings",
    group=SectionGroup.ENFORCEMENT,
    title="Other settings",
    introduction="The values that apply once the settings files are merged. Text that may hold a secret is left out.",
    empty_hint="`.claude/settings.json` also sets the model, environment variables and other defaults for the team.",
    pane="settings",
    command="ctxbench settings",
)
FINDINGS_SECTION = SectionKind(
    key="findings",
    group=SectionGroup.HEALTH,
    title="Findings",
    introduction="The most severe come first. A finding that repeats is listed after the others.",
    empty_hint="No errors and no warnings.",
    pane="findings",
    command="ctxbench check",
    max_entry_count=5,
)


class DiagnosticText(Struct, frozen=True):
    """A diagnostic as the report displays it: its rendered text, which `ReportRedactor` can then redact."""

    code: str
    severity: Severity
    source: SourceLocation | None
    message: str
    fix: str

    @classmethod
    def from_diagnostic(cls, diagnostic: Diagnostic) -> DiagnosticText:
        return cls(diagnostic.code, diagnostic.severity, diagnostic.source, diagnostic.message, diagnostic.fix)


class CallDetails(Struct, frozen=True):
    """The columns that an entry of `CALLS_SECTION` has in a table. None has text from the configuration."""

    origin: CallOrigin
    outcome: Outcome
    caveats: tuple[str, ...]
    description: str
    is_variant: bool


class ReportEntry(Struct, frozen=True):
    """One row of a section, rendered in the order `name`, `items_prefix`, `items`, `description`."""

    name: str
    description: str = ""
    source: SourceLocation | None = None
    is_label: bool = False
    """Whether `name` is prose, such as "Before Bash", rather than a path or an identifier."""
    items_prefix: str = ""
    """The words that introduce `items`, such as "imported by"."""
    items: tuple[str, ...] = ()
    """Patterns, commands or tool names, as written in the configuration."""
    annotation: str = ""
    """A short remark, such as "read-only"."""
    tokens: int | None = None
    diagnostic: DiagnosticText | None = None
    rule: PermissionRule | None = None
    """The permission rule at `source`, for navigation, since one line can hold several. It is not redacted."""
    call: CallDetails | None = None
    location_text: str = ""
    """`source`, formatted and redacted for display."""

    @property
    def has_error_or_warning(self) -> bool:
        return self.diagnostic is not None and self.diagnostic.severity is not Severity.INFO

    @property
    def scope(self) -> Scope | None:
        """The scope of `source`, or None for the project scope."""
        scope = self.source.scope if self.source else None
        return None if scope is Scope.PROJECT else scope


class ReportSection(Struct, frozen=True):
    """The entries of one `SectionKind`."""

    kind: SectionKind
    summary_parts: tuple[str, ...]
    """Counts, such as "2 skills", with no text from the configuration. Empty if nothing is configured."""
    entries: tuple[ReportEntry, ...] = ()
    overflow_entries: tuple[ReportEntry, ...] = ()
    """The entries beyond `kind.max_entry_count`."""
    ineffective_entry: ReportEntry | None = None
    """One entry that lists everything which is configured but has no effect."""
    tokens: int | None = None
    """The tokens that the section adds to every session."""
    notes: tuple[str, ...] = ()
    """Sentences that explain the entries."""

    @property
    def summary(self) -> str:
        """The `summary_parts` on one line."""
        return " · ".join(self.summary_parts)

    @property
    def is_empty(self) -> bool:
        return not self.entries and self.ineffective_entry is None

    @property
    def highest_severity(self) -> Severity | None:
        """The severity of the most severe error or warning on any entry, or None."""
        entries = (*self.entries, *self.overflow_entries, self.ineffective_entry)
        severities = {entry.diagnostic.severity for entry in entries if entry and entry.diagnostic}
        return min(severities - {Severity.INFO}, key=lambda severity: severity.rank, default=None)


class Report(Struct, frozen=True):
    """The sections for one repository. All their text is redacted."""

    repository: str
    start_directory: str
    """The working directory, relative to the repository root. Empty for the root itself."""
    claude_version: str
    sections: tuple[ReportSection, ...]

    @property
    def calls_section(self) -> ReportSection:
        """The table of calls, on which a document opens."""
        return next(section for section in self.sections if section.kind is CALLS_SECTION)

    @property
    def configuration_sections(self) -> list[ReportSection]:
        """The sections other than `calls_section`."""
        return [section for section in self.sections if section.kind is not CALLS_SECTION]

    @property
    def is_blank(self) -> bool:
        """Whether no entry comes from a file, so that the report describes only the defaults of Claude Code."""
        return not any(
            section.ineffective_entry or any(entry.source for entry in section.entries)
            for section in self.configuration_sections
        )


def build_section(
    kind: SectionKind,
    summary_parts: Iterable[str],
    entries: Sequence[ReportEntry],
    ineffective_entry: ReportEntry | None = None,
    tokens: int | None = None,
) -> ReportSection:
    """Return a section of `entries`, which are sorted by importance. Empty `summary_parts` are omitted."""
    # A single entry never overflows, because the note about it would take a row too.
    visible_count = kind.max_entry_count if len(entries) > kind.max_entry_count + 1 else len(entries)
    return ReportSection(
        kind,
        summary_parts=tuple(part for part in summary_parts if part),
        entries=tuple(entries[:visible_count]),
        overflow_entries=tuple(entries[visible_count:]),
        ineffective_entry=ineffective_entry,
        tokens=tokens or None,
    )


def build_ineffective_entry(label: str, causes: Iterable[tuple[str, Diagnostic]]) -> ReportEntry | None:
    """Return one entry for `causes`, pairs of a name and a diagnostic, with the most severe first, or None if empty."""
    sorted_causes = sorted(causes, key=lambda cause: cause[1].severity.rank)
    if not sorted_causes:
        return None
    names, diagnostics = zip(*sorted_causes, strict=True)
    diagnostic = DiagnosticText.from_diagnostic(diagnostics[0])
    if len({(other.template, other.parameters) for other in diagnostics}) > 1:
        diagnostic = replace(diagnostic, message=f"The first: {diagnostic.message}")
    return ReportEntry(
        label, source=diagnostic.source, is_label=True, items=tuple(dict.fromkeys(names)), diagnostic=diagnostic
    )


def find_most_severe(diagnostics: Iterable[Diagnostic]) -> Diagnostic | None:
    """Return the first error in `diagnostics`, else the first warning, else None."""
    candidates = (diagnostic for diagnostic in diagnostics if diagnostic.is_error_or_warning)
    return min(candidates, key=lambda diagnostic: diagnostic.severity.rank, default=None)


def describe_most_severe(diagnostics: Iterable[Diagnostic]) -> DiagnosticText | None:
    """Return the text of the diagnostic that `find_most_severe` selects, or None."""
    diagnostic = find_most_severe(diagnostics)
    return DiagnosticText.from_diagnostic(diagnostic) if diagnostic else None


def format_nonzero_count(items: Sized, noun: str) -> str:
    """Return the number of `items` with `noun`, such as "2 skills", or an empty string if there are none."""
    return format_count(len(items), noun) if items else ""


def format_state_count(items: Sized, state: str) -> str:
    """Return the number of `items` with `state`, such as "2 not loading", or an empty string if there are none."""
    return f"{len(items):,} {state}" if items else ""
