name: Summit 10
meta:
  level: 10
  game: 10-summit
  seed: 214954871
  asked: 0.4
  ease: 0.43
  low: 0.363
  high: 0.499
  closeness: 0.592
  forgiveness: 1.0
  player: casual
  plays: 200
  shortest: 50
  move_limit: 54
  best_score: 15200
  shortest_proved: false
  best_score_proved: false
  stars: [6800, 8200, 13600]
  graded: 242bf29bb0be5c0c0532ca29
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
    ice:
      - {at: [t18], count: 2}
      - {at: [t27], count: 2}
    lock:
      - {at: [t0, t1, t2], key: [t9], count: 1}
    bomb:
      - {at: [t13], count: 6}
    bonus: []
    rising: []
    falling: []
    zap: []
    streak:
      count: 5
      jokers: 3
deal: 3s 3c 7s 5s 5h Ad Qs Qh 4h 9c 8d 8c 8s Ac Jd 2s 9s Qd 4d Kc 5d 9h 4c Ks 9d 3h Js 8h Qc 7c 6d Tc
  Ah 2c Kd As 6h 7d 2h 5c 7h 4s Jh Ts Td Th Kh 6s 3d Jc 2d 6c Xb Xb Xb
