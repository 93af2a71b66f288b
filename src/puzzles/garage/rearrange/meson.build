puzzle_sources += files(
  'engines.c',
  'estimate.c',
  'front.c',
  'meet.c',
)
