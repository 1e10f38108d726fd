"""Textual resolves actions, message handlers and CSS selectors by name, and silently ignores unknown names."""

import importlib
import pkgutil
import re

import pytest
from textual.actions import parse as parse_action
from textual.binding import Binding
from textual.dom import DOMNode
from textual.message import Message

from ctxbench import tui
from ctxbench.tui.app import WorkbenchApp
from ctxbench.tui.screen import MainScreen


def iter_subclasses(base):
    for subclass in base.__subclasses__():
        yield subclass
        yield from iter_subclasses(subclass)


@pytest.fixture(scope="module")
def node_classes():
    """Every widget, screen and app class of the workbench."""
    for module in pkgutil.walk_packages(tui.__path__, f"{tui.__name__}."):
        importlib.import_module(module.name)
    return {subclass for subclass in iter_subclasses(DOMNode) if subclass.__module__.startswith(tui.__name__)}


def test_every_binding_names_an_existing_action(node_classes):
    missing_actions = []
    for node_class in node_classes:
        for binding in Binding.make_bindings(vars(node_class).get("BINDINGS", [])):
            namespace, action_name, _ = parse_action(binding.action)
            target_class = {"": node_class, "app": WorkbenchApp, "screen": MainScreen}[namespace]
            if not hasattr(target_class, f"action_{action_name}"):
                missing_actions.append(f"{node_class.__name__}: {binding.action}")
    assert missing_actions == []


def test_every_handler_names_an_existing_message(node_classes):
    handler_names = {message_class.handler_name for message_class in iter_subclasses(Message)}
    unused_handlers = [
        f"{node_class.__name__}.{name}"
        for node_class in node_classes
        for name in vars(node_class)
        if name.startswith("on_") and name not in handler_names
    ]
    assert unused_handlers == []


def test_every_type_selector_names_an_existing_class(node_classes):
    selectors = re.sub(r"/\*.*?\*/|\{.*?\}", " ", WorkbenchApp.CSS_PATH.read_text(), flags=re.DOTALL)
    type_names = set(re.findall(r"\b[A-Z]\w+", selectors))
    assert type_names - {node_class.__name__ for node_class in node_classes} == {"Toast", "ToastRack"}
