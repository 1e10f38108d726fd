"""The example project behind `ctxbench demo`, which is generated from the YAML files in `data/`."""
