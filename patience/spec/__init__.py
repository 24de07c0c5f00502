"""YAML -> Variant. The only part that knows PyYAML; it keeps source positions for errors."""
