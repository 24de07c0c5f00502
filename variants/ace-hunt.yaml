extends: pyramid-microsoft
name: Ace Hunt
description: A level with a goal. Dig the four aces out of the pyramid before the moves run out.
deal:
  t3: As
  t12: Ah
  t16: Ad
  t25: Ac
win: {clear: [], remove: {A: 4}, within: 45}
