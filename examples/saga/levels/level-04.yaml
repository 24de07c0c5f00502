name: Short Fuse 4
meta:
  level: 4
  game: 04-bomb
  seed: 683068230
  asked: 0.733
  ease: 0.81
  low: 0.75
  high: 0.858
  closeness: 0.797
  forgiveness: 0.972
  player: casual
  plays: 200
  shortest: 43
  move_limit: 50
  best_score: 21000
  best_score_proved: false
  stars: [8600, 15200, 15200]
  graded: 35ca30290a2341cf99dd37fc
tableau:
  shape: picture
  face_down: true
  picture: |
    ...o.....o.....o
    ..o.o...o.o...o.o
    .o.o.o.o.o.o.o.o.o
    o.o.o.o.o.o.o.o.o.o
match:
  - apart: 1
    wrap: true
    onto: discard
stock:
  opening_draw: true
  deal_to: discard
win:
  clear: [tableau]
scoring:
  removal: 100
  streak: 200
plugins:
  obstacles:
    ice: []
    lock: []
    bomb:
      - {at: [t22], count: 6}
    bonus: []
    rising: []
    falling: []
    zap: []
    streak: null
deal: Qh 6c 9h Th Qc Ac Td Kc 5s 3s Js 6d Ks Jc Jh 3d Tc Ad Jd 4s Kh 9s As 8c 9d 3h 7d Qd 2s 8d 4d 7c
  7h 7s 8s 2h 3c 2c Kd 8h 5d 4h Ah 5c Qs 6h Ts 9c 6s 4c 5h 2d
