puzzle_sources += files(
  'best.c',
  'boxes.c',
  'descent.c',
  'jam.c',
  'learn.c',
  'replan.c',
  'sampler.c',
  'shorten.c',
)
