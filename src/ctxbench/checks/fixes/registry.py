"""The table of fixers, by finding code or message template."""

from ctxbench.checks.fixes import (
    hook_scripts,
    hooks,
    instructions,
    mcp,
    permissions,
    settings,
    skills,
    subagents,
)
from ctxbench.checks.fixes.edit import Edit, Fixer
from ctxbench.checks.suppression import is_fixture_finding
from ctxbench.core.codes.hooks import HookFinding
from ctxbench.core.diagnostics import Diagnostic, Message
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.edits import EditError

_FIXER_TABLES = (
    hook_scripts.FIXERS,
    hooks.FIXERS,
    instructions.FIXERS,
    mcp.FIXERS,
    permissions.FIXERS,
    settings.FIXERS,
    skills.FIXERS,
    subagents.FIXERS,
)

_FIXERS: frozendict[str | Message, Fixer] = frozendict(
    {key if isinstance(key, Message) else key.code: fixer for table in _FIXER_TABLES for key, fixer in table.items()}
)


def _find_fixer(finding: Diagnostic) -> Fixer | None:
    """Return the fixer for the template of `finding`, or else for its code, or None if there is neither."""
    return _FIXERS.get(finding.template) or _FIXERS.get(finding.code)


def propose_edit(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Return the unverified edit that should repair `finding`, or None if there is none."""
    try:
        return create_edit(workspace, finding)
    except EditError:
        return None


def create_edit(workspace: Workspace, finding: Diagnostic) -> Edit | None:
    """Like `propose_edit`, but raise the EditError in which a fixer says why it cannot repair `finding`."""
    if is_fixture_finding(workspace.config, finding):
        return None
    if finding.template is HookFinding.WITH_COMMAND:
        finding = finding.get_clause("finding") or finding
    fixer = _find_fixer(finding)
    if fixer is None or not finding.path.startswith("/"):
        return None
    return fixer(workspace, finding)
