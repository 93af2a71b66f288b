puzzle_sources += files(
  'deepening.c',
  'engines.c',
  'estimate.c',
  'matching.c',
  'meet.c',
  'pattern_table.c',
  'patterns.c',
  'small_garage.c',
)
