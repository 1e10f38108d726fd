"""`ctxbench why`: whether a file, a sentence, a skill or a subagent reaches the model, and the cause."""
