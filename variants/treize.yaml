extends: pyramid-strict
name: Treize
description: Both ends of the waste are free, and every card must go.
waste: {bottom_free: true, pairs_with: [any, beneath]}
