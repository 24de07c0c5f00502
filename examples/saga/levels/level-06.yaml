name: On a Roll 6
meta:
  level: 6
  game: 06-streak
  seed: 784560533
  asked: 0.622
  ease: 0.63
  low: 0.561
  high: 0.694
  closeness: 0.933
  forgiveness: 0.987
  player: casual
  plays: 200
  shortest: 41
  move_limit: 46
  best_score: 22200
  shortest_proved: false
  best_score_proved: false
  stars: [9200, 19400, 22200]
  graded: 9a7571f1ac6e900ab977f3e5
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
    bonus: []
    rising: []
    falling: []
    zap: []
    streak:
      count: 4
      jokers: 3
deal: 5h 8c 2c 4d 5s Jd 2s Kh 6h 4h 7h 3d 6c 4s 9s 5d 7s 8d Ac 9d Qd 2h 5c Tc 6d 3h 8h Ad Qs 9h Js 9c
  Qc 4c Kd 6s Th Jc Ts As 8s 3s 2d 7d Kc Qh Xb Xb Xr
