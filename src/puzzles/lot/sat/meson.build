puzzle_sources += files(
  'analyze.c',
  'cdcl.c',
  'formula.c',
  'improve.c',
  'propagate.c',
  'rounds.c',
  'sat.c',
  'totalizer.c',
  'track.c',
)
