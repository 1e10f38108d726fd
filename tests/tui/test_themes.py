import pytest
from textual.color import Color

from ctxbench.core.errors import UsageError
from ctxbench.tui.themes import ANSI_COLOR_KEYS, ThemeStore


def write_user_theme(directory, name, content):
    (directory / "themes").mkdir(parents=True, exist_ok=True)
    (directory / "themes" / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return ThemeStore(directory)


def compute_contrast(first, second):
    """Return the contrast ratio of two colors, as the Web Content Accessibility Guidelines define it."""

    def compute_luminance(color):
        linear = [
            channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
            for channel in color.normalized
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(compute_luminance(first), compute_luminance(second)) / min(
        compute_luminance(first), compute_luminance(second)
    )


@pytest.mark.parametrize(("name", "min_contrast"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 6)])
def test_bundled_theme_text_colors_meet_minimum_contrast(tmp_path, name, min_contrast):
    loaded_theme = ThemeStore(tmp_path).load(name)
    backgrounds = [
        Color.parse(loaded_theme.theme.background),
        Color.parse(loaded_theme.theme.variables["block-cursor-background"]),
    ]
    colors = [loaded_theme.palette.ansi_colors[number] for number in range(1, len(ANSI_COLOR_KEYS) + 2)]
    assert min(compute_contrast(color, background) for color in colors for background in backgrounds) >= min_contrast


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast"])
def test_bundled_theme_focus_color_differs_from_status_colors(tmp_path, name):
    theme = ThemeStore(tmp_path).load(name).theme
    assert theme.primary not in (theme.warning, theme.error, theme.success)


def test_load_fills_omitted_colors_from_bundled_theme(tmp_path):
    store = write_user_theme(tmp_path, "mine.yml", "\ufeffdark: no\r\naccent: tomato\r\n")
    mine, light = store.load("mine").theme, store.load("light").theme
    assert (mine.dark, mine.primary, mine.background) == (False, "#FF6347", light.background)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("dark: true\naccent: #ff0000\n", r"mine.yaml:2: '' is not a colour. Write it in quotes"),
        ("acent: red", "mine.yaml:1: expected dark"),
        ("dark: maybe", "mine.yaml:1: expected dark"),
        ("red: [1, 2]", "mine.yaml:1: '' is not a colour"),
        ("? [a]\n: red", "mine.yaml:1: expected dark"),
        ("- red", "must hold lines such as"),
        ("", "must hold lines such as"),
        ("dark: true\nred: [", r"mine.yaml:2: this is not valid YAML \(.*\)\.$"),
        ("[" * 5000, "cannot be read as a theme"),
        (b"\xff\x00\x01", "cannot be read as a theme"),
        ("#" * 200_000, "too large"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_load_rejects_invalid_theme_file(tmp_path, content, message):
    with pytest.raises(UsageError, match=message):
        write_user_theme(tmp_path, "mine.yaml", content).load("mine")


def test_selected_theme_persists_across_runs(open_workbench):
    open_workbench().press("ctrl+t").type("light").press("enter")
    assert open_workbench().app.theme == "light"


def test_theme_sets_ansi_palette(open_workbench):
    driver = open_workbench()
    assert "#c9a4ff" in driver.export_svg()
    svg = driver.press("ctrl+t").type("high").press("enter").export_svg()
    assert "#ffa6ff" in svg
    assert "#c9a4ff" not in svg


def test_invalid_theme_does_not_affect_other_themes(open_workbench, tmp_path):
    write_user_theme(tmp_path / "config", "broken.yaml", "accent: nonsense")
    write_user_theme(tmp_path / "config", "mine.yaml", "accent: tomato").save_selected_name("broken")
    driver = open_workbench()
    assert driver.app.theme == "dark"
    assert "broken.yaml:1: 'nonsense' is not a colour" in driver.notifications[0]
    assert driver.press("ctrl+t").type("mine").press("enter").app.theme == "mine"


def test_theme_applies_when_selection_cannot_be_saved(open_workbench, tmp_path):
    (tmp_path / "config").write_text("a file, where the directory should be")
    assert open_workbench().press("ctrl+t").type("light").press("enter").app.theme == "light"
