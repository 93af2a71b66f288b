puzzle_sources += files(
  'estimate.c',
  'front.c',
  'meet.c',
)
