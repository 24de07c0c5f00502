extends: hurricane
name: Ides of March
aliases: [XV]
description: Hurricane in fifteens.
match:
  - sum: 15
  - group: [A, A]
