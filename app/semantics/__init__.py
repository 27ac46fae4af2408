"""What instructions compute: definitions that a page shows and `run` executes, on a whole warp or wave."""
