extends: pyramid-three-pass
name: Funnel
description: An inverted pyramid that opens from its tip.
tableau: {orientation: inverted}
