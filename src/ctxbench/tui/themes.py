"""Color themes, read from the bundled YAML files and from the user's own."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from rich.terminal_theme import TerminalTheme
from textual.color import Color, ColorParseError
from textual.theme import Theme
lazy import yaml

from ctxbench.core.errors import UsageError
lazy from ctxbench.claude.config.yaml_parser import explain_yaml_error
lazy from ctxbench.system.edits import write_atomically

DEFAULT_THEME_NAME = "dark"
ANSI_COLOR_KEYS = ("red", "green", "yellow", "blue", "magenta", "cyan")
COLOR_KEYS = ("background", "panel", "foreground", "muted", "border", "accent", "cursor", *ANSI_COLOR_KEYS)
MAX_THEME_BYTES = 100_000


class LoadedTheme(Struct, frozen=True):
    """A Textual theme, and the palette for the ANSI color names that all rendered text uses."""

    theme: Theme
    palette: TerminalTheme


class _ThemeFile(Struct, frozen=True):
    is_dark: bool
    colors: dict[str, Color]


class ThemeStore:
    """Finds and loads themes, and persists the user's selection.

    `config_directory` contains the user's `themes/*.yaml`, and a file `theme` with the selected name.
    """

    def __init__(self, config_directory: Path) -> None:
        self._user_directory = config_directory / "themes"
        self._selection_file = config_directory / "theme"
        self._bundled_directory = _find_bundled_directory()

    def find_theme_files(self) -> dict[str, Path]:
        """Return the theme files by name. A user's theme overrides a bundled theme of the same name."""
        return {
            path.stem: path
            for directory in (self._bundled_directory, self._user_directory)
            for path in sorted(directory.glob("*.y*ml"))
            if path.is_file()
        }

    def load(self, name: str) -> LoadedTheme:
        """Return the theme `name`, with omitted colors taken from the bundled dark or light theme.

        Raises `UsageError` if the file is missing or invalid.
        """
        path = self.find_theme_files().get(name)
        if path is None:
            raise UsageError(f"There is no theme called {name!r} in {self._user_directory}.")
        theme_file = _read_theme_file(path)
        colors = theme_file.colors
        if len(colors) < len(COLOR_KEYS):
            base_path = self._bundled_directory / ("dark.yaml" if theme_file.is_dark else "light.yaml")
            colors = _read_theme_file(base_path).colors | colors
        return _build_theme(name, theme_file.is_dark, colors)

    def load_default(self) -> LoadedTheme:
        """Return the bundled default theme, even if a user's theme overrides its name."""
        theme_file = _read_theme_file(self._bundled_directory / f"{DEFAULT_THEME_NAME}.yaml")
        return _build_theme(DEFAULT_THEME_NAME, theme_file.is_dark, theme_file.colors)

    def read_selected_name(self) -> str:
        """Return the name that was last saved, or `DEFAULT_THEME_NAME`."""
        try:
            return self._selection_file.read_text("utf-8-sig").strip() or DEFAULT_THEME_NAME
        except OSError, ValueError:
            return DEFAULT_THEME_NAME

    def save_selected_name(self, name: str) -> None:
        """Save `name` for later runs, unless the configuration directory is not writable."""
        with suppress(OSError):
            self._selection_file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(str(self._selection_file.resolve()), f"{name}\n".encode(errors="replace"))


def _find_bundled_directory() -> Path:
    """Return the directory of the bundled themes: inside the package in a wheel, at the root in a checkout."""
    package_directory = Path(__file__).parent.parent
    if (package_directory / "themes").is_dir():
        return package_directory / "themes"
    return package_directory.parent.parent / "themes"


def _build_theme(name: str, is_dark: bool, colors: dict[str, Color]) -> LoadedTheme:
    hex_colors = {key: color.hex for key, color in colors.items()}
    theme = Theme(
        name,
        primary=hex_colors["accent"],
        secondary=hex_colors["blue"],
        warning=hex_colors["yellow"],
        error=hex_colors["red"],
        success=hex_colors["green"],
        accent=hex_colors["magenta"],
        foreground=hex_colors["foreground"],
        background=hex_colors["background"],
        surface=hex_colors["background"],
        panel=hex_colors["panel"],
        dark=is_dark,
        variables={
            "border": hex_colors["accent"],
            "border-blurred": hex_colors["border"],
            "foreground-muted": hex_colors["muted"],
            "block-cursor-background": hex_colors["cursor"],
            "block-cursor-foreground": hex_colors["foreground"],
            "block-cursor-blurred-background": colors["background"].blend(colors["cursor"], 0.5).hex,
        },
    )
    palette = TerminalTheme(
        background=colors["background"].rgb,
        foreground=colors["foreground"].rgb,
        normal=[colors[key].rgb for key in ("background", *ANSI_COLOR_KEYS, "foreground")],
        bright=[colors[key].rgb for key in ("muted", *ANSI_COLOR_KEYS, "foreground")],
    )
    return LoadedTheme(theme, palette)


def _read_theme_file(path: Path) -> _ThemeFile:
    """Parse the theme file at `path`, raising a `UsageError` that names the line of an invalid entry."""
    is_dark = True
    colors = {}
    for key_node, value_node in _read_yaml_mapping(path).value:
        location = f"{path}:{key_node.start_mark.line + 1}"
        value = value_node.value if isinstance(value_node.value, str) else ""
        if key_node.value == "dark" and value.lower() in yaml.SafeLoader.bool_values:
            is_dark = yaml.SafeLoader.bool_values[value.lower()]
        elif key_node.value in COLOR_KEYS:
            colors[key_node.value] = _parse_color(value, location)
        else:
            raise UsageError(f"{location}: expected dark (true or false) or one of {', '.join(COLOR_KEYS)}.")
    return _ThemeFile(is_dark, colors)


def _read_yaml_mapping(path: Path) -> yaml.MappingNode:
    """Return the root of the YAML file at `path` as a node, which keeps line numbers."""
    try:
        if path.stat().st_size > MAX_THEME_BYTES:
            raise UsageError(f"{path} is too large to be a theme.")
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = explain_yaml_error(path.read_text("utf-8-sig", errors="replace"), error.problem or "", line)
        raise UsageError(f"{path}:{cause.line}: this is not valid YAML ({cause.message}).") from error
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path} cannot be read as a theme: {error}") from error
    if not isinstance(root, yaml.MappingNode):
        raise UsageError(f'{path} must hold lines such as accent: "#7aa2f7".')
    return root


def _parse_color(text: str, location: str) -> Color:
    try:
        return Color.parse(text)
    except ColorParseError as error:
        raise UsageError(f'{location}: {text!r} is not a colour. Write it in quotes, such as "#7aa2f7".') from error
