"""Conditions on a change that fail a CI job: new findings, loosened permissions and lost instructions."""
