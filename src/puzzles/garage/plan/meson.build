puzzle_sources += files(
  'engines.c',
  'invariants.c',
)
