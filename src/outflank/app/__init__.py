"""Every use case, as a plain function behind one table of routes, and the view that it returns."""
