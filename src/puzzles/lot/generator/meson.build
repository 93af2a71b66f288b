puzzle_sources += files(
  'by_census.c',
  'by_obstruction.c',
  'fence.c',
  'fingerprint.c',
  'finish.c',
  'generate.c',
  'recipe.c',
  'sketch.c',
)
