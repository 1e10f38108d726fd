"""The banner that lists invalid settings files at the top of the Permissions and Hooks panes."""

from ctxbench.claude.config.launch import Config
from ctxbench.rendering.text.decisions import render_invalid_settings_banner
from ctxbench.tui.widgets.detail import DetailPanel

MAX_HEIGHT = 7


class InvalidSettingsBanner(DetailPanel, can_focus=False):
    """Lists the invalid settings files. It is hidden while there are none."""

    def __init__(self) -> None:
        super().__init__("Invalid settings", id="invalid-settings")
        self.display = False
        # These are inline styles because the app's rules for `Panel` override a widget's DEFAULT_CSS.
        self.styles.height = "auto"
        self.styles.max_height = MAX_HEIGHT
        self.styles.border = ("heavy", "ansi_red")

    def show_config(self, config: Config) -> None:
        """Show the invalid settings files of `config`."""
        self.display = bool(config.settings.invalid_file_diagnostics)
        self.show(*render_invalid_settings_banner(config))
