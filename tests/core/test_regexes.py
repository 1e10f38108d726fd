import re
import subprocess
import sys
from unittest.mock import patch

from ctxbench.core.regexes import define_regex

COMPILE_ALL_SCRIPT = """
import importlib, pkgutil, re
import ctxbench.core.regexes

patterns = []
ctxbench.core.regexes.define_regex = lambda *arguments: patterns.append(re.compile(*arguments)) or patterns[-1]
for module in pkgutil.walk_packages(ctxbench.__path__, "ctxbench."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
print(len(patterns))
"""


def test_define_regex_compiles_on_first_use():
    with patch("re.compile", wraps=re.compile) as compile_regex:
        regex = define_regex("a+")
        assert compile_regex.call_count == 0
        assert [regex.sub("", "aab"), regex.sub("", "ca")] == ["b", "c"]
        assert compile_regex.call_count == 1


def test_define_regex_applies_its_flags():
    assert define_regex("^a", re.IGNORECASE | re.MULTILINE).findall("a\nA\nba") == ["a", "A"]


def test_every_regex_of_the_package_compiles():
    result = subprocess.run([sys.executable, "-c", COMPILE_ALL_SCRIPT], capture_output=True, text=True)
    assert result.stderr == ""
    assert int(result.stdout) > 100
