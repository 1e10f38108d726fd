"""ctxbench's prediction for a case, from its command line run in this process."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.fake_host import FakeHost
from tools.conformance.cases import expand_steps, get_host_options
from tools.conformance.mcp_stub import MCP_STUB_FILES

STEPS_FILE = "/tmp/steps.json"
# The command of the hooks in cases.
MARK_SCRIPT = {"/tmp/bin/mark": {"script": "#!/bin/sh\n"}}
# The interpreters that the recorder's sandbox has, and that the MCP servers in cases name by path.
SYSTEM_PROGRAMS = {path: {"script": "#!/bin/sh\n"} for path in ("/usr/bin/python3", "/bin/sh")}


def predict_outcome(case, temp_directory=None):
    """Return the JSON of `ctxbench simulate` for `case`, whose files are written below `temp_directory`."""
    with TemporaryDirectory(dir=temp_directory) as root:
        host = FakeHost(Path(root), **get_host_options(case))
        host.write({STEPS_FILE: json.dumps(expand_steps(case)), **MARK_SCRIPT, **MCP_STUB_FILES, **SYSTEM_PROGRAMS})
        host.variables["PATH"] = f"{host.get_path('/tmp/bin')}:{host.variables['PATH']}"
        version_flags = ["--claude-version", case["version"]] if "version" in case else []
        result = host.run("simulate", STEPS_FILE, "--json", "--print", *version_flags, *case.get("product_args", []))
    assert result.exit_code == 0, result.stderr
    return result.json
