puzzle_sources += files(
  'answer.c',
  'engines.c',
  'hint.c',
  'queue.c',
  'roads.c',
  'rules.c',
  'solve.c',
  'state_map.c',
)
subdir('no_lanes')
subdir('plan')
subdir('rearrange')
subdir('retrieve')
