name: Gold Rush 5
meta:
  level: 5
  game: 05-bonus
  seed: null
  asked: 0.678
  ease: 0.685
  low: 0.618
  high: 0.745
  closeness: 0.76
  forgiveness: 0.561
  player: casual
  plays: 200
  shortest: 38
  move_limit: 38
  best_score: 8500
  stars: [7400, 7600, 7600]
  graded: 5f454045e674e196c43f7d08
tableau:
  shape: pyramid
  face_down: true
  rows: 6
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
    ice: []
    lock: []
    bomb: []
    bonus:
      - {at: [t3, t5, t17], score: 500}
    rising: []
    falling: []
    zap: []
    streak: null
deal: 5h Ts 6d 6s Tc Kh Td Qh Kd 7d 6c Kc Qs 2d 7c 8c 9c 5d 8d 3s 4d 8h 2c Jc Js 2h As 4c 6h Qd 7s 9h
  Th Ah 3c 5s 8s 9d 4h
