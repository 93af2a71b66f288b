puzzle_sources += files(
  'climb.c',
  'fence.c',
  'fingerprint.c',
  'finish.c',
  'generate.c',
  'recipe.c',
  'sketch.c',
)
