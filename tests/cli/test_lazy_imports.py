import subprocess
import sys

SCRIPT = """
import sys
from ctxbench.cli.lazy_imports import import_common_modules
import_common_modules()
print([name for name in ("msgspec", "shutil", "typing_extensions", "bz2") if name in sys.modules])
import bz2, typing_extensions
"""


def test_optional_imports_are_skipped_and_stay_available():
    process = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert process.stdout == "['msgspec', 'shutil']\n"
