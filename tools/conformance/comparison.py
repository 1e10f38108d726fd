"""Comparison of two outcomes of a case, facet by facet."""

import json
from itertools import chain, repeat
from typing import Any, NamedTuple

from tools.conformance.outcomes import RECORDED_KEYS, omit_keys

EMPTY_OUTCOME = {"launch": {}, "steps": []}


class Comparison(NamedTuple):
    """The expected and the actual value of one `facet`, such as `decision` or `context`, at one step."""

    step_label: str
    facet: str
    expected: Any
    actual: Any

    @property
    def agrees(self):
        return self.expected == self.actual

    @property
    def is_false_deny(self):
        """Whether a call is reported as denied when it is not. This error gives users a false sense of safety."""
        return self.actual == "deny" and not self.agrees

    def __str__(self):
        return f"{self.step_label}: {self.facet}: expected {self.expected}, actual {self.actual}"


def compare_outcomes(case, expected, actual):
    """Return a comparison for each facet that `expected` or `actual` has at each step of `case`."""
    return list(_iter_comparisons(case, expected, actual, case.get("dry", False), ""))


def find_disagreements(case, expected, actual):
    """Return the comparisons of `expected` and `actual` that do not agree."""
    return [comparison for comparison in compare_outcomes(case, expected, actual) if not comparison.agrees]


def _iter_comparisons(container, expected, actual, is_dry, label_prefix):
    steps = [{}, *container.get("steps", [])]
    actual_results = chain([actual["launch"]], actual["steps"], repeat({}))
    for step, step_result, actual_result in zip(
        steps, [expected["launch"], *expected["steps"]], actual_results, strict=False
    ):
        if step_result.get("decision") == "error":
            continue
        call = json.dumps(omit_keys(step, (*RECORDED_KEYS, "steps")), ensure_ascii=False)
        step_label = label_prefix + (call if step else "launch")
        expected_facets, actual_facets = (
            _drop_unstable_facets(side, step, is_dry, bool(label_prefix)) for side in (step_result, actual_result)
        )
        for facet in sorted(expected_facets.keys() | actual_facets.keys()):
            yield Comparison(step_label, facet, expected_facets.get(facet), actual_facets.get(facet))
        if "subagent" in step_result:
            yield from _iter_comparisons(
                step, step_result["subagent"], actual_result.get("subagent", EMPTY_OUTCOME), is_dry, f"{step_label} > "
            )


def _drop_unstable_facets(step_result, step, is_dry, in_subagent):
    """Return the facets of `step_result` that do not depend on the file system, on timing or on the recorder."""
    facets = omit_keys(step_result, ["subagent"])
    context = facets.get("context", [])
    if sum("/rules/" in path for path in context) > 1 or "bash" in step or step.get("prompt") == "/compact":
        facets["context"] = sorted(context)
    if "subagent" in step_result:
        facets["hooks"] = sorted(facets.get("hooks", []) + step_result["subagent"]["launch"].get("hooks", []))
    unstable = {"context": is_dry and "bash" in step, "agents": in_subagent, "hooks": in_subagent and not step}
    return {facet: value for facet, value in facets.items() if value and not unstable.get(facet)}
