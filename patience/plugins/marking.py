"""The mark on a plugin's hooks. It stands apart, as a game without plugins never imports pluggy."""

import pluggy

hookimpl = pluggy.HookimplMarker("patience")
