extends: thirteens
name: Kept Plugins
plugins:
  parking: {same_suit: true}
  spare-draws: {draws: 3}
  microsoft-scoring: {removal: 2}
