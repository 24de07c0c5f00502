name: Crispy
description: Pair off the low cards while the pictures find their homes round the edge.
tableau: {shape: grid, rows: 4, columns: 4}
match:
  - {same: rank, ranks: [A-10]}
gaps: {steps: [stock], when: on-stock}
plugins:
  homes:
    ranks:
      J: [t0, t3, t12, t15]
      Q: [t4, t7, t8, t11]
      K: [t1, t2, t13, t14]
