api_sources += files(
  'actions.c',
  'check.c',
  'kinds.c',
  'read.c',
  'solve.c',
  'write.c',
)
