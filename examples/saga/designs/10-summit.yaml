extends: tri-peaks
name: Summit
plugins:
  obstacles:
    ice: [t18, t27]
    lock: {at: [t0, t1, t2], key: t9}
    bomb: {at: t13, count: 6}
    streak: {count: 5, jokers: 3}
