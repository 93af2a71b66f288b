api_sources += files(
  'board.c',
  'garage.c',
  'svg.c',
)
