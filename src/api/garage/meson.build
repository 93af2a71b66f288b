api_sources += files(
  'actions.c',
  'endpoints.c',
  'kinds.c',
  'read.c',
  'replay.c',
  'spots.c',
  'write.c',
)
