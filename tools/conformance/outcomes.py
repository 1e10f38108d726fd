"""Outcomes of cases. Observed, predicted and recorded ones share the shape `{"launch": result, "steps": [result]}`."""

from tools.conformance.cases import BUILT_IN, shorten_path

CORE_TOOLS = {
    "Agent",
    "Bash",
    "Edit",
    "Glob",
    "Grep",
    "NotebookEdit",
    "Read",
    "Skill",
    "WebFetch",
    "WebSearch",
    "Write",
}
RECORDED_KEYS = ("saw", "launch")


def normalize_outcome(outcome, bundled_names=BUILT_IN):
    """Return `outcome` with only the facets that cases record, and without `bundled_names`."""
    tools = sorted(CORE_TOOLS.intersection(outcome["launch"].get("tools", [])))
    steps = []
    for step in outcome["steps"]:
        subagent_started = step.get("subagent") and step["subagent"]["launch"]
        steps.append(
            _extract_facets(step, bundled_names)
            | ({"subagent": normalize_outcome(step["subagent"], bundled_names)} if subagent_started else {})
        )
    return {"launch": _extract_facets(outcome["launch"], bundled_names) | {"tools": tools}, "steps": steps}


def _extract_facets(step_result, bundled_names):
    facets = {
        "decision": step_result.get("decision"),
        "context": [shorten_path(path) for path in step_result.get("context", [])],
        **{kind: sorted(set(step_result.get(kind, [])) - set(bundled_names[kind])) for kind in ("skills", "agents")},
        "hooks": sorted(hook for hook in step_result.get("hooks", []) if hook.startswith("mark ")),
    }
    return {facet: value for facet, value in facets.items() if value}


def get_recorded_outcome(container):
    """Return the outcome that is stored in `container`, a case or a subagent step."""
    steps = container.get("steps", [])
    step_results = [
        step.get("saw", {}) | ({"subagent": get_recorded_outcome(step)} if "launch" in step else {}) for step in steps
    ]
    return {"launch": container["launch"], "steps": step_results}


def attach_outcome(container, outcome):
    """Return a copy of `container`, a case or a subagent step, with the results of `outcome` stored in its steps."""
    steps = []
    for step, step_result in zip(container.get("steps", []), outcome["steps"], strict=False):
        facets = {facet: value for facet, value in step_result.items() if facet != "subagent"}
        step = {**omit_keys(step, RECORDED_KEYS), "saw": facets}
        steps.append(attach_outcome(step, step_result["subagent"]) if "subagent" in step_result else step)
    return {**omit_keys(container, ("launch", "steps")), "launch": outcome["launch"]} | (
        {"steps": steps} if steps else {}
    )


def omit_keys(mapping, keys):
    """Return a copy of `mapping` without `keys`."""
    return {key: value for key, value in mapping.items() if key not in keys}
