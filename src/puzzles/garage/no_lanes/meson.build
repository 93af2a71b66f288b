puzzle_sources += files(
  'any_spots.c',
  'breadth.c',
  'circuits.c',
  'retrieval.c',
)
