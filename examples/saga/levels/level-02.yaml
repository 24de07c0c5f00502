name: Thin Ice 2
meta:
  level: 2
  game: 02-ice
  seed: 163734561
  asked: 0.844
  ease: 0.855
  low: 0.8
  high: 0.897
  closeness: 0.834
  forgiveness: 0.811
  player: casual
  plays: 200
  shortest: 31
  move_limit: 32
  best_score: 7700
  stars: [4100, 5700, 5700]
  graded: 5fe58f3bde9608e66f91649b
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
  cards: 18
win:
  clear: [tableau]
scoring:
  removal: 100
  streak: 200
plugins:
  obstacles:
    ice:
      - {at: [t10], count: 2}
      - {at: [t14], count: 2}
    lock: []
    bomb: []
    bonus: []
    rising: []
    falling: []
    zap: []
    streak: null
deal: 4c 5s 4h 8s 7d 3s 4s 3c 7s 6h 5h Th 9c Kc 6d Qs Jc 7c Kh Td 9h As 6s Ts 2s Tc 8c 6c 7h 3h 4d Jd
  8d
