puzzle_sources += files(
  'by_census.c',
  'by_obstruction.c',
  'generate.c',
  'sketch.c',
)
