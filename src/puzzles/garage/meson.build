puzzle_sources += files(
  'answer.c',
  'any_spots.c',
  'breadth.c',
  'circuits.c',
  'hint.c',
  'roads.c',
  'rules.c',
  'solve.c',
)
subdir('plan')
subdir('rearrange')
subdir('retrieve')
