puzzle_sources += files(
  'analyze.c',
  'cdcl.c',
  'formula.c',
  'propagate.c',
  'sat.c',
  'totalizer.c',
  'track.c',
)
