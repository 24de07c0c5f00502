name: Meadow 1
meta:
  level: 1
  game: 01-meadow
  seed: 74040435
  asked: 0.9
  ease: 0.95
  low: 0.91
  high: 0.973
  closeness: 0.753
  forgiveness: 0.935
  player: casual
  plays: 200
  shortest: 27
  move_limit: 27
  best_score: 8300
  stars: [4100, 5300, 8300]
  graded: c1b6fc082283ac93b189fd08
tableau:
  shape: pyramid
  face_down: true
  rows: 5
match:
  - apart: 1
    wrap: true
    onto: discard
stock:
  opening_draw: true
  deal_to: discard
  cards: 16
win:
  clear: [tableau]
scoring:
  removal: 100
  streak: 200
deal: 5c 3s Jd 3c 7c 2c Kc 9d 8s Ah Qh Jc Ts 8d 7s 2h Js Ad 4h Th 9c Td 5d Ks Qs Qc 2d 4d 4c 4s 7d
