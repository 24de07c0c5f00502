"""Everything about plugins: the hooks, the base class, and finding, loading and calling them."""
