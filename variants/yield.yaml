extends: treize
name: Yield
description: Treize on an inverted pyramid, with only its tip free at the start.
tableau: {orientation: inverted}
