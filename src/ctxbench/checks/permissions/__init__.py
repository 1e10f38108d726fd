"""Checks for permission rules.

`review` is the entry point. It gives each rule a status, using `invalid_rules` (it cannot match), `shadowing` (another
rule always decides) and `breadth` (it matches more or less than it appears to). `near_misses` explains, for one call,
why a similar rule does not match.
"""
