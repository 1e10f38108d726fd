"""The Claude Code releases in which modelled behaviour changed."""

import re
from collections.abc import Callable
from enum import Enum, auto

type Version = tuple[int, ...]

LATEST_VERSION: Version = (2, 1, 362)
"""The release that is simulated if neither a flag nor a transcript names one."""


class Feature(Enum):
    """A behaviour that only some releases have. Test for it with `Config.has_feature`."""

    MATCHER_COMMAS = auto()
    PROJECT_CANNOT_BYPASS = auto()
    INVALID_HOOKS_DISABLE_SKILL_GRANTS = auto()
    NATIVE_AGENTS_MD = auto()
    MANAGED_PERMISSIONS_REPAIRED = auto()
    TERMINAL_STARTS_IN_AUTO = auto()
    PRINT_STARTS_IN_AUTO = auto()
    WORKTREE_TOP_SKIPPED = auto()
    WRITE_TRIGGERS = auto()
    DENY_DROPS_INSTRUCTIONS = auto()
    MENTION_LOADS_AGENTS_MD = auto()
    BASH_TRIGGERS = auto()
    COMPACT_RELISTS_SKILLS = auto()
    BARE_DECLARATION_RULE_MATCHES = auto()
    INVALID_SANDBOX_FLAG_STOPS_LAUNCH = auto()
    SANDBOX_PROMPTS_BY_DEFAULT = auto()
    PROJECT_CANNOT_BLOCK_MANAGED_SERVERS = auto()
    CRLF_RULES_REPAIRED = auto()
    IMPORT_PUNCTUATION_DROPPED = auto()
    COMPACT_RESENDS_INSTRUCTIONS = auto()
    PROFILE_HIDES_HOME = auto()
    HEREDOC_ARGUMENTS_CHECKED = auto()
    INVALID_SETTINGS_KEEP_RESTRICTIONS = auto()
    ADDED_DIRECTORY_PATH_RULES = auto()
    TRAILING_PATTERN_FLAGS_CHECKED = auto()
    HEREDOC_IN_FLAG_ASKS = auto()
    MISPLACED_FRONTMATTER_HIDES_SKILL = auto()
    EXTERNAL_PATH_RULES_APPROVABLE = auto()
    APPROVAL_NEEDS_TRUST = auto()
    ONCE_IGNORES_MATCHER = auto()
    REPLACED_EDIT_MATCHED_LATE = auto()
    DU_PATHS_CHECKED = auto()
    DYNAMIC_CD_ASKS = auto()


type FeatureTest = Callable[[Feature], bool]
"""Returns whether one particular release has a feature."""

INTRODUCED_IN: frozendict[Feature, Version] = frozendict(
    {
        Feature.MATCHER_COMMAS: (2, 1, 191),
        Feature.PROJECT_CANNOT_BYPASS: (2, 1, 257),
        Feature.INVALID_HOOKS_DISABLE_SKILL_GRANTS: (2, 1, 257),
        Feature.NATIVE_AGENTS_MD: (2, 1, 281),
        Feature.MANAGED_PERMISSIONS_REPAIRED: (2, 1, 282),
        Feature.TERMINAL_STARTS_IN_AUTO: (2, 1, 283),
        Feature.PRINT_STARTS_IN_AUTO: (2, 1, 285),
        Feature.WORKTREE_TOP_SKIPPED: (2, 1, 286),
        Feature.WRITE_TRIGGERS: (2, 1, 288),
        Feature.DENY_DROPS_INSTRUCTIONS: (2, 1, 290),
        Feature.MENTION_LOADS_AGENTS_MD: (2, 1, 290),
        Feature.BASH_TRIGGERS: (2, 1, 293),
        Feature.COMPACT_RELISTS_SKILLS: (2, 1, 304),
        Feature.BARE_DECLARATION_RULE_MATCHES: (2, 1, 321),  # or earlier, but after 2.1.314
        Feature.INVALID_SANDBOX_FLAG_STOPS_LAUNCH: (2, 1, 323),
        Feature.SANDBOX_PROMPTS_BY_DEFAULT: (2, 1, 324),
        Feature.PROJECT_CANNOT_BLOCK_MANAGED_SERVERS: (2, 1, 328),
        Feature.CRLF_RULES_REPAIRED: (2, 1, 333),
        Feature.IMPORT_PUNCTUATION_DROPPED: (2, 1, 339),
        Feature.COMPACT_RESENDS_INSTRUCTIONS: (2, 1, 345),
        Feature.PROFILE_HIDES_HOME: (2, 1, 347),
        Feature.HEREDOC_ARGUMENTS_CHECKED: (2, 1, 358),  # or earlier, but after 2.1.328
        Feature.INVALID_SETTINGS_KEEP_RESTRICTIONS: (2, 1, 359),
        Feature.ADDED_DIRECTORY_PATH_RULES: (2, 1, 359),
        Feature.TRAILING_PATTERN_FLAGS_CHECKED: (2, 1, 359),
        Feature.HEREDOC_IN_FLAG_ASKS: (2, 1, 359),
        Feature.MISPLACED_FRONTMATTER_HIDES_SKILL: (2, 1, 359),
        Feature.EXTERNAL_PATH_RULES_APPROVABLE: (2, 1, 359),
        Feature.APPROVAL_NEEDS_TRUST: (2, 1, 359),
        Feature.ONCE_IGNORES_MATCHER: (2, 1, 361),
        Feature.REPLACED_EDIT_MATCHED_LATE: (2, 1, 361),
        Feature.DU_PATHS_CHECKED: (2, 1, 361),
        Feature.DYNAMIC_CD_ASKS: (2, 1, 361),
    }
)
"""The first release that has each feature."""

REMOVED_IN: frozendict[Feature, Version] = frozendict({Feature.PRINT_STARTS_IN_AUTO: (2, 1, 302)})
"""The first release that lacks a feature again."""


def has_feature(version: Version, feature: Feature) -> bool:
    """Return whether the release `version` has `feature`."""
    return version >= INTRODUCED_IN[feature] and not (feature in REMOVED_IN and version >= REMOVED_IN[feature])


def has_latest_feature(feature: Feature) -> bool:
    """Return whether `LATEST_VERSION` has `feature`."""
    return has_feature(LATEST_VERSION, feature)


def parse_version(text: str) -> Version | None:
    """Return the version at the start of `text`, such as "2.1.358" or "v2.1.358", or None."""
    match = re.match(r"v?(\d{1,9})\.(\d{1,9})\.(\d{1,9})", text.strip())
    return tuple(map(int, match.groups())) if match else None


def format_version(version: Version) -> str:
    """Return `version` in dotted notation."""
    return ".".join(map(str, version))
