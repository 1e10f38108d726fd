"""`ctxbench test`: evaluates the assertions under `expect` in `.ctxbench.yaml` against the simulation."""
