"""The coverage table is consistent, and its recorded cases show what it says they do."""

import json
import re
from collections import Counter
from fnmatch import fnmatchcase

import pytest

from ctxbench.claude.config.settings_keys import SETTING_SPECS
from ctxbench.claude.config.switches import SWITCHES
from ctxbench.claude.coverage.classification import CoverageStatus, classify_entries
from ctxbench.claude.coverage.entries import EntryKind
from ctxbench.claude.coverage.table import GAPS, NO_EFFECT, RECORDED, UNRECORDED
from ctxbench.cli.parser import build_parser
from tools.conformance.cases import load_named_cases
from tools.conformance.outcomes import normalize_outcome
from tools.conformance.prediction import predict_outcome

MODELLED_STATUSES = (CoverageStatus.RECORDED, CoverageStatus.UNRECORDED)


@pytest.fixture(scope="module")
def cases():
    return dict(load_named_cases())


def list_recorded(*kinds):
    return [pytest.param(name, case, id=name) for kind in kinds for name, case in RECORDED[kind].items()]


@pytest.mark.parametrize("kind", EntryKind)
def test_no_entry_is_classified_twice(kind):
    gap_names = [*gap.names for gap in GAPS if gap.kind is kind]
    names = [*RECORDED[kind], *UNRECORDED.get(kind, ()), *NO_EFFECT.get(kind, "").split(), *gap_names]
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_every_named_case_is_recorded_and_predictable(cases):
    named_cases = {name: cases[name] for entries in RECORDED.values() for name in entries.values()}
    assert [name for name, case in named_cases.items() if "launch" not in case or "unpredictable" in case] == []


@pytest.mark.parametrize(
    ("name", "case_name"), list_recorded(EntryKind.SETTING, EntryKind.VARIABLE, EntryKind.HOOK_EVENT)
)
def test_renaming_the_entry_changes_the_prediction_of_its_case(name, case_name, cases):
    case, key = cases[case_name], name.rpartition(".")[2]
    inputs = json.dumps({field: case[field] for field in ("files", "env", "args") if field in case})
    renamed_case = case | json.loads(inputs.replace(f'"{key}"', f'"{key}Renamed"'))
    assert normalize_outcome(predict_outcome(renamed_case)) != normalize_outcome(predict_outcome(case))


@pytest.mark.parametrize(("flag", "case_name"), list_recorded(EntryKind.FLAG))
def test_case_of_a_flag_passes_it(flag, case_name, cases):
    assert flag in cases[case_name]["args"]


@pytest.mark.parametrize(("tool", "case_name"), list_recorded(EntryKind.TOOL))
def test_case_of_a_tool_calls_it(tool, case_name, cases):
    assert any(step.get("tool") == tool or tool.lower() in step for step in cases[case_name]["steps"])


@pytest.mark.parametrize(("name", "case_name"), list_recorded(EntryKind.FILE))
def test_case_of_a_file_has_it(name, case_name, cases):
    pattern = "*" + re.sub(r"<\w+>", "*", name) + ("*" if name.endswith("/") else "")
    assert any(fnmatchcase(path, pattern) for path in cases[case_name]["files"])


def test_every_switch_counts_as_modelled():
    variables, settings = classify_entries(EntryKind.VARIABLE), classify_entries(EntryKind.SETTING)
    key_paths = [keys for spec in SWITCHES.values() for keys in (spec.enabling_keys, spec.disabling_keys) if keys]
    assert {variables[spec.variable] for spec in SWITCHES.values() if spec.variable} <= {*MODELLED_STATUSES}
    assert {settings[".".join(keys)] for keys in key_paths} <= {*MODELLED_STATUSES}


def test_commands_accept_exactly_the_modelled_flags():
    statuses = classify_entries(EntryKind.FLAG)
    accepted_flags = set(re.findall(r"--[\w-]+", " ".join(build_parser("context")._option_string_actions)))
    assert accepted_flags & statuses.keys() == {
        flag for flag, status in statuses.items() if status in MODELLED_STATUSES
    }


def test_every_detected_setting_has_a_specification():
    assert {*gap.names for gap in GAPS if gap.kind is EntryKind.SETTING and gap.topics} <= SETTING_SPECS.keys()
