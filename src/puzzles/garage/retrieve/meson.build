puzzle_sources += files(
  'beam.c',
  'best_first.c',
  'blockers.c',
  'descent.c',
  'route.c',
  'routes.c',
  'states.c',
)
