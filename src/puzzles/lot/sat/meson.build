puzzle_sources += files(
  'analyze.c',
  'cdcl.c',
  'cores.c',
  'improve.c',
  'moves.c',
  'propagate.c',
  'rounds.c',
  'totalizer.c',
  'track.c',
)
