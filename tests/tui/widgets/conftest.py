import pytest
from textual.screen import Screen


class RecordingScreen(Screen):
    """Shows `widgets`, and records the payload of each `Chosen` message in `chosen_values`."""

    def __init__(self, widgets):
        super().__init__()
        self.widgets = widgets
        self.chosen_values = []

    def compose(self):
        yield from self.widgets

    def on_row_list_chosen(self, event):
        self.chosen_values.append(event.value)

    def on_detail_panel_chosen(self, event):
        self.chosen_values.append(event.source)


@pytest.fixture
def mount_widgets(open_workbench):
    """Return a function that shows widgets on a `RecordingScreen`, and returns the driver."""

    def mount(*widgets, files=None, size=(40, 10)):
        driver = open_workbench(files, size=size)
        return driver.run_in_app(lambda: driver.app.push_screen(RecordingScreen(widgets)))

    return mount
