"""The `Skill` record, and the table of the skills that are bundled with Claude Code."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from ctxbench.claude.config.frontmatter import Frontmatter
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.path_scope import PathScope
from ctxbench.claude.config.settings import Setting
from ctxbench.claude.config.switches import Switch
from ctxbench.core.calls import DEFAULT_SUBAGENT
from ctxbench.core.diagnostics import BUILT_IN_SOURCE, Diagnostic, SourceLocation
from ctxbench.core.text import Tokenizer, estimate_tokens

DISABLE_MODEL_INVOCATION_KEY = "disable-model-invocation"
USER_INVOCABLE_KEY = "user-invocable"

BUILT_IN_COMMAND_NAMES = frozenset(
    """add-dir agents background branch btw bug cd clear color compact config context copy diff effort exit export fast
    feedback focus fork goal heapdump help hooks ide init insights keybindings login logout mcp memory mobile model
    output-style passes permissions plan plugin powerup radio recap release-notes reload-plugins reload-skills rename
    resume rewind sandbox security-review setup-bedrock setup-vertex skills status statusline stickers tasks
    team-onboarding terminal-setup theme tui usage workflows""".split()
)
"""Commands that the model cannot invoke. A skill may use one of these names, but gets a prefix if it loads late."""

BUILT_IN_COMMAND_ALIASES = frozenset(
    """allowed-tools android bashes bg checkpoint continue cost ios marketplace name new plugins quit reset settings
    share stats undo""".split()
)

NAMES_RESERVED_FROM_PLUGINS = BUILT_IN_COMMAND_ALIASES | frozenset(
    """access advisor app artifact-capabilities artifact-diagramming artifacts auto-mode-setup autocompact autofix-pr
    big-bets buddy chrome claude-in-chrome commit design design-sync desktop eval-builder extra-usage import
    install-github-app install-slack-app list-agents peers pr privacy-settings project rate-limit-options rc
    remote-control remote-env restart routines run-skill-generator schedule scroll-speed skill-doctor slides stop
    subtask tags teleport tp ultrareview update upgrade usage-credits vim voice web-setup whiteboard""".split()
)
"""Names of built-in commands, enabled or not. A plugin's skill with such a `name` is invoked only with its prefix."""


class SkillKind(StrEnum):
    """The way in which a skill is defined."""

    SKILL = "skill"
    COMMAND = "command"
    WORKFLOW = "workflow"
    BUNDLED = "bundled"


class Skill(Struct, frozen=True, eq=False):
    """A skill, a command or a workflow, with the settings that decide who can invoke it."""

    name: str
    """The name in the listing, including any plugin or directory prefix."""
    kind: SkillKind
    source: SourceLocation
    frontmatter: Frontmatter = Frontmatter("")
    description: str = ""
    has_description: bool = True
    """False if `description` is only the first line of the body."""
    when_to_use: str = ""
    aliases: tuple[str, ...] = ()
    shown_alias: str | None = None
    """The alias that the listing prints after the name."""
    paths: PathScope | None = None
    """The files that activate the skill. None if it has no `paths` key, or if Claude Code ignores the key."""
    qualifier: str | None = None
    """For a nested skill or one from `--add-dir`, the directory that prefixes its name in a name conflict."""
    is_nested: bool = False
    note_width: int = 0
    """The length of the note about `qualifier` that Claude Code appends to the description."""
    override: Setting | None = None
    """The skill's entry in `skillOverrides`."""
    plugin: str | None = None
    plugin_root: str | None = None
    allowed_tools: tuple[str, ...] = ()
    disallowed_tools: tuple[str, ...] = ()
    hooks: dict[str, Any] = {}
    needs_approval: bool = False
    """Whether an invocation by the model prompts, because the skill changes permissions or adds hooks."""
    is_manual: bool = False
    is_user_invocable: bool = True
    activation_reason: Diagnostic | None = None
    """The file access that activated the skill. None if it is available at launch."""

    @property
    def bare_name(self) -> str:
        """The name without `qualifier`."""
        return self.name.removeprefix(f"{self.qualifier}:")

    @property
    def names(self) -> tuple[str, ...]:
        """Every name by which a deny rule matches the skill, starting with `name`."""
        return tuple(dict.fromkeys((self.name, self.bare_name, *self.aliases)))

    @property
    def patterns(self) -> tuple[str, ...]:
        """The effective patterns of `paths`, as written."""
        return self.paths.pattern_texts if self.paths else ()

    @property
    def override_value(self) -> str:
        """The skill's value in `skillOverrides`, or "on" if it has none."""
        return str(self.override.value) if self.override else "on"

    @property
    def is_model_invocable(self) -> bool:
        """Whether the model may invoke the skill."""
        return not self.is_manual and self.override_value in ("on", "name-only")

    @property
    def is_listable(self) -> bool:
        """Whether the skill is in the listing while it is active. A plugin's skill needs a description for that."""
        return self.is_model_invocable and (self.has_description or bool(self.when_to_use) or self.plugin is None)

    @property
    def fork_subagent_type(self) -> str | None:
        """The subagent type that the skill runs in, as written, or None without `context: fork`."""
        if self.frontmatter.get_string("context") != "fork":
            return None
        return self.frontmatter.get_string("agent") or DEFAULT_SUBAGENT

    def estimate_body_tokens(self, tokenizer: Tokenizer) -> int:
        """Return the number of tokens that an invocation adds to the context, estimated for `tokenizer`."""
        return estimate_tokens(self.frontmatter.body, tokenizer)

    def locate_key(self, key: str) -> SourceLocation:
        """Return the location of the frontmatter key `key`."""
        return self.source.with_line(self.frontmatter.get_line(key))


class BundledSkillSpec(Struct, frozen=True):
    """The observed properties of a bundled skill. ctxbench stores the size of its description, never its text."""

    width: int = 0
    """The width of the description. A skill with width 0 is never listed."""
    needs_approval: bool = False
    alias: str | None = None
    is_command: bool = False
    """Whether it is a built-in command, which is listed last and competes for the budget like a custom skill."""


BUNDLED_SKILLS = frozendict(
    {
        "dataviz": BundledSkillSpec(1436),
        "update-config": BundledSkillSpec(690, needs_approval=True),
        "keybindings-help": BundledSkillSpec(228, needs_approval=True),
        "code-review": BundledSkillSpec(1060, alias="review"),
        "simplify": BundledSkillSpec(176),
        "fewer-permission-prompts": BundledSkillSpec(163, needs_approval=True),
        "loop": BundledSkillSpec(336, needs_approval=True, alias="proactive"),
        "claude-api": BundledSkillSpec(1170, needs_approval=True),
        "workflow-authoring": BundledSkillSpec(230),
        "run": BundledSkillSpec(361),
        "plugin-authoring": BundledSkillSpec(255),
        "batch": BundledSkillSpec(),
        "debug": BundledSkillSpec(),
        "deep-research": BundledSkillSpec(),
        "doctor": BundledSkillSpec(alias="checkup"),
        "verify": BundledSkillSpec(),
        "init": BundledSkillSpec(59, is_command=True),
        "security-review": BundledSkillSpec(71, needs_approval=True, is_command=True),
    }
)

ALWAYS_BUNDLED_SKILL = "plugin-authoring"
"""The only bundled skill that remains when bundled skills are disabled."""

RESERVED_SKILL_NAMES = ("claude-api", "workflow-authoring")
"""The bundled skills that a custom skill cannot replace."""


def get_bundled_skills(config: Config) -> list[Skill]:
    """Return the bundled skills that are enabled in `config`, in listing order."""
    setting = config.settings.get_effective("disableBundledSkills")
    is_disabled_by_setting = setting is not None and setting.value is True
    is_disabled = is_disabled_by_setting or config.is_variable_enabled("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS")
    names = {ALWAYS_BUNDLED_SKILL} if is_disabled else set(BUNDLED_SKILLS)
    if config.get_switch(Switch.DISABLE_WORKFLOWS):
        names.discard("workflow-authoring")
    return [
        Skill(
            name,
            SkillKind.BUNDLED,
            BUILT_IN_SOURCE,
            aliases=(spec.alias,) if spec.alias else (),
            needs_approval=spec.needs_approval,
            is_manual=not spec.width,
        )
        for name, spec in BUNDLED_SKILLS.items()
        if name in names
    ]


def is_built_in_command(skill: Skill) -> bool:
    """Return whether `skill` is a built-in command that the model can invoke, such as `/init`."""
    return skill.kind is SkillKind.BUNDLED and BUNDLED_SKILLS[skill.name].is_command
