name: Lightning 8
meta:
  level: 8
  game: 08-zap
  seed: 146905922
  asked: 0.511
  ease: 0.53
  low: 0.461
  high: 0.598
  closeness: 0.839
  forgiveness: 0.947
  player: casual
  plays: 200
  shortest: 30
  move_limit: 38
  best_score: 13400
  shortest_proved: false
  best_score_proved: false
  stars: [6200, 7200, 8500]
  graded: a47b9885151c28d29517db4b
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
    ice:
      - {at: [t19], count: 2}
      - {at: [t26], count: 2}
    lock: []
    bomb: []
    bonus: []
    rising: []
    falling: []
    zap:
      - {at: [t13]}
    streak: null
deal: Kc 2s 5h 7c As 9d 7h 5d 3h 8c 7s 3s 2d Qh Jh 8s 3c Qc Kd Jd 8h 6s Ah Ks 8d 4s 7d Ac 4c 6c 5c Qs
  4h 5s Td 6h 6d 2h 9s Ts 9c Kh 9h 3d Tc Th
