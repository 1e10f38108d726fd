"""The checks behind `ctxbench check`, with one module or package for each subject. `runner` lists and runs them."""
