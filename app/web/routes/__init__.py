"""Routes: they read a request, ask a view, and render."""
