extends: tri-peaks
name: Short Fuse
plugins:
  obstacles:
    bomb: {at: t22, count: 6}
