api_sources += files(
  'generate.c',
  'pack.c',
  'read.c',
)
