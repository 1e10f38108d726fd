"""Whether and when each instruction file loads.

`index.LoadStatusIndex` computes one `status.LoadStatus` per file. `why`, `check`, `diff`, `report` and the context tree
all read that status, and none of them derives its own. The other modules find the cause when a file never loads.
"""
