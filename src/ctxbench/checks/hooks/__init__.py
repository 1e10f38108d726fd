"""Static checks for hooks that never run, or that run without effect."""
