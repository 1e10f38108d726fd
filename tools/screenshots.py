"""`python -m tools.screenshots [NAME...]` draws the workbench on the demo into screenshots/NAME.svg."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ctxbench.features.demo.example import open_demo
from tests.tui.driver import WorkbenchDriver

OUTPUT_DIRECTORY = Path(__file__).resolve().parent.parent / "screenshots"


class Scene(NamedTuple):
    """One screenshot: the `pane` to open in a terminal of `size`, and the input that `prepare` sends first."""

    pane: str
    prepare: Callable[[WorkbenchDriver], object]
    size: tuple[int, int] = (120, 34)


def search_for(driver, text):
    """Type `text` into the search field of the current pane, and confirm it."""
    return driver.press("slash").type(text).press("enter")


def select_shell_trigger_in_light_theme(driver):
    driver.run_in_app(lambda: driver.app.choose_theme("light"))
    search_for(driver, "invoice.rb").press("t", "t", "t")


SCENES = {
    "context": Scene("context", lambda driver: driver.press(), (146, 42)),
    "context-path": Scene("context", lambda driver: search_for(driver, "invoice.rb"), (130, 38)),
    "context-light": Scene("context", select_shell_trigger_in_light_theme),
    "fix": Scene("context", lambda driver: search_for(driver, "callbacks.md").press("x"), (100, 24)),
    "permissions-calls": Scene("permissions", lambda driver: driver.press()),
    "permissions": Scene("permissions", lambda driver: driver.type("git status && bundle exec rspec")),
    "skills": Scene("skills", lambda driver: driver.press("n"), (120, 40)),
    "agents": Scene("agents", lambda driver: driver.click("code-reviewer")),
    "hooks-run": Scene("hooks", lambda driver: driver.press("n", "r", "y")),
    "sessions": Scene("sessions", lambda driver: driver.press("n")),
    "findings": Scene("findings", lambda driver: driver.press("j", "j", "j")),
    "overview": Scene("overview", lambda driver: driver.press("right_square_bracket"), (120, 26)),
}


def remove_web_font(svg):
    """Return `svg` with local fonts only, so that displaying it makes no request."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ')
    return svg.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, Consolas, monospace")


def draw_scene(scene):
    """Return the SVG of `scene` on a new copy of the demo."""
    with TemporaryDirectory() as directory:
        workspace = open_demo(Path(directory, "demo"))
        with WorkbenchDriver(
            workspace, config_directory=Path(directory, "user"), pane=scene.pane, size=scene.size
        ) as driver:
            scene.prepare(driver)
            return remove_web_font(driver.export_svg())


def main(selected_names):
    for name, scene in SCENES.items():
        if not selected_names or name in selected_names or scene.pane in selected_names:
            (OUTPUT_DIRECTORY / f"{name}.svg").write_text(draw_scene(scene), "utf-8")
            print(f"screenshots/{name}.svg")


if __name__ == "__main__":
    main(sys.argv[1:])
