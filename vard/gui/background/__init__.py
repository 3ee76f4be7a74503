"""What runs in the window's worker processes. Nothing here imports Qt."""
