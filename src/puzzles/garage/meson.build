puzzle_sources += files(
  'circuits.c',
  'garage.c',
  'roads.c',
)
subdir('plan')
subdir('rearrange')
