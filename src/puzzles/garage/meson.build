puzzle_sources += files(
  'answer.c',
  'circuits.c',
  'roads.c',
  'rules.c',
  'solve.c',
)
subdir('plan')
subdir('rearrange')
