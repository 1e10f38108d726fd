"""The workbench: a Textual app that presents the results of the simulation, the checks and the features."""
