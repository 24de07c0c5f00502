name: Tides 7
meta:
  level: 7
  game: 07-tides
  seed: 669048982
  asked: 0.567
  ease: 0.54
  low: 0.471
  high: 0.608
  closeness: 0.65
  forgiveness: 0.651
  player: casual
  plays: 200
  shortest: 35
  move_limit: 35
  best_score: 9900
  stars: [5700, 9900, 9900]
  graded: fed372f0693e046f07096e25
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
  cards: 16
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
    bonus: []
    rising:
      - {at: [t15], count: 1}
    falling:
      - {at: [t20], count: 1}
    zap: []
    streak: null
deal: 7h 6s Js 9c 6h 8c 4h Ts 5d Jd 3h Th Qd Kc Ad 2s 8h 9s 3c Jh Ac Ah 8d Kd Kh 2h Qc 6d 7s 2c Qs 8s
  6c 4d 3s 7c Tc
