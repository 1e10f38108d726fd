"""`ctxbench settings`: the effective value of each setting, its source, and the values that it overrides."""
