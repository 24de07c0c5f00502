name: Vines 9
meta:
  level: 9
  game: 09-vines
  seed: 586424150
  asked: 0.456
  ease: 0.45
  low: 0.383
  high: 0.519
  closeness: 0.896
  forgiveness: 0.833
  player: casual
  plays: 200
  shortest: 35
  move_limit: 35
  best_score: 11600
  stars: [5200, 11600, 11600]
  graded: 823f9bf63fad1908c56e361f
tableau:
  shape: piles
  count: 5
  cards: 4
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
tokens:
  vine:
    at: [t0, t4]
    count: 6
    blocks: true
    ticks: removal
deal: 6d 9s 8s 9d Ks Ac 6h 4s Qh 9h 3s Kc Jd 3c 8d 2c Qc 9c Tc Ts Qs 6c 2d 7c 6s 5h 7s 2h 8h Kh As Jh
  Jc Td Qd 7d Js 7h
