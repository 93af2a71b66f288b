puzzle_sources += files(
  'beam.c',
  'best_first.c',
  'blockers.c',
  'descent.c',
  'drives.c',
  'journeys.c',
  'routes.c',
  'states.c',
  'steps.c',
)
