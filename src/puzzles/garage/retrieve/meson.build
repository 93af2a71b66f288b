puzzle_sources += files(
  'best_first.c',
  'blockers.c',
  'descent.c',
  'directly.c',
  'route.c',
  'routes.c',
)
