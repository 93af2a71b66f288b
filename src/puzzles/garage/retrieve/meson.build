puzzle_sources += files(
  'directly.c',
)
