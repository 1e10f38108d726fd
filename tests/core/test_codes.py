"""Invariants of the registry of finding codes, and of the message templates in the whole package."""

import ast
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

import ctxbench
from ctxbench.core.codes.base import SETUP_COMMAND_KEY, FindingCode
from ctxbench.core.codes.registry import get_finding_codes, get_subject
from ctxbench.core.diagnostics import DiagnosticCode, Message
from ctxbench.tui.panes.registry import PANES
from tests.support.findings import list_errors_and_warnings, list_findings
from tools.findings_reference import REFERENCE_PATH, format_reference

for_each_code = pytest.mark.parametrize("code", get_finding_codes().values(), ids=get_finding_codes())


def create_example_host(create_host, code, files):
    """Return a host with the common files of the example of `code`, and `files`."""
    common_files = code.example.common
    commands = [group[SETUP_COMMAND_KEY] for group in (common_files, files) if SETUP_COMMAND_KEY in group]
    contents = {path: text + "\n" for path, text in {**common_files, **files}.items() if path != SETUP_COMMAND_KEY}
    return create_host(contents, setup=commands)


def needs_deep_checks(code):
    return get_subject(code).key == "deep"


@cache
def parse_modules():
    """Import every module of ctxbench, and return the syntax tree of each by module object."""
    names = [module.name for module in pkgutil.walk_packages(ctxbench.__path__, "ctxbench.")]
    modules = [import_module(name) for name in names if not name.endswith("__main__")]
    return {module: ast.parse(Path(module.__file__).read_bytes()) for module in modules}


def resolve_name(module, node):
    """Return the object that the dotted name `node` denotes among the globals of `module`, or None."""
    if isinstance(node, ast.Attribute):
        return getattr(resolve_name(module, node.value), node.attr, None)
    return getattr(module, node.id, None) if isinstance(node, ast.Name) else None


def resolve_template(module, node):
    """Return the template that the expression `node` in `module` names, or None."""
    template = resolve_name(module, node)
    return template if isinstance(template, Message) else None


def iter_subclasses(base):
    for subclass in base.__subclasses__():
        if subclass.__module__.startswith("ctxbench."):
            yield subclass
            yield from iter_subclasses(subclass)


def list_templates(code):
    return [value for value in vars(code).values() if isinstance(value, Message)]


@for_each_code
def test_bad_example_produces_its_finding_and_only_registered_codes(create_host, code):
    host = create_example_host(create_host, code, code.example.bad)
    assert list_findings(host, code, deep=needs_deep_checks(code))
    assert {finding.code for finding in list_findings(host, deep=True)} <= set(get_finding_codes())


@for_each_code
def test_good_example_produces_neither_finding_nor_warning(create_host, code):
    host = create_example_host(create_host, code, code.example.good)
    assert list_findings(host, code, deep=needs_deep_checks(code)) == []
    assert list_errors_and_warnings(host) == []


def test_every_finding_code_class_is_registered():
    parse_modules()
    assert set(iter_subclasses(FindingCode)) == set(get_finding_codes().values())


def test_every_template_is_used():
    used_templates = set()
    dynamic_names = set()  # The attributes that are read from a class in a variable, as in `code.AT_IMPORT`.
    for module, tree in parse_modules().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr.isupper():
                used_templates.add(resolve_template(module, node))
                if resolve_name(module, node.value) is None:
                    dynamic_names.add(node.attr)
    templates = [*list_templates(code) for code in iter_subclasses(DiagnosticCode)]
    unused_templates = [template for template in templates if template not in used_templates]
    assert templates
    assert [template for template in unused_templates if template.name.partition(".")[2] not in dynamic_names] == []


def test_every_create_call_passes_parameters_of_its_template():
    missing_names_by_call = {}
    for module, tree in parse_modules().items():
        for node in ast.walk(tree):
            if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "create"):
                continue
            template = resolve_template(module, node.func.value)
            keywords = {keyword.arg for keyword in node.keywords}
            if template and None not in keywords:  # None stands for `**parameters`.
                missing_names_by_call[module.__name__, node.lineno] = template.parameter_names - keywords
    assert missing_names_by_call
    assert {call: names for call, names in missing_names_by_call.items() if names} == {}


def test_finding_codes_name_only_existing_panes():
    assert {code.pane for code in get_finding_codes().values()} <= {"", *PANES}


def test_findings_reference_is_up_to_date():
    assert REFERENCE_PATH.read_text(encoding="utf-8") == format_reference(), "Run python -m tools.findings_reference."
