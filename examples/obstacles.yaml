extends: tri-peaks
name: Obstacle Course
description: Tri Peaks with one of every obstacle.
plugins:
  obstacles:
    ice: [t18, t27]
    lock: {at: [t0, t1, t2], key: t9}
    bomb: {at: t13, count: 6}
    bonus: {at: t4, score: 50}
    rising: t20
    falling: t25
    zap: t7
    streak: {count: 5, jokers: 3}
