puzzle_sources += files(
  'invariants.c',
)
