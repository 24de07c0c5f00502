name: Locked Gate 3
meta:
  level: 3
  game: 03-lock
  seed: 833872611
  asked: 0.789
  ease: 0.8
  low: 0.739
  high: 0.85
  closeness: 0.816
  forgiveness: 0.6
  player: casual
  plays: 200
  shortest: 40
  move_limit: 40
  best_score: 4500
  stars: [3700, 3700, 3700]
  graded: d02c46e09989d0c474625067
tableau:
  shape: pyramid
  rows: 6
match:
  - apart: 1
    wrap: true
    onto: discard
stock:
  opening_draw: true
  deal_to: discard
  cards: 20
win:
  clear: [tableau]
scoring:
  removal: 100
  streak: 200
plugins:
  obstacles:
    ice: []
    lock:
      - {at: [t17, t18], key: [t10], count: 1}
    bomb: []
    bonus: []
    rising: []
    falling: []
    zap: []
    streak: null
deal: 5c Ah 9s 2c 7s 9h Kc 5s 4d Jd 9d Qc 6s As Ks Qh Kh Th 7d 3c Td Ts 9c 7c Ac 2d Qd 3d 8s 8h 3s Jh
  5d 6c Qs 8c Jc 4h 3h Tc 4s
