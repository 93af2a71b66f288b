api_sources = files(
  'batch.c',
  'board.c',
  'endpoint.c',
  'endpoints/analyze.c',
  'endpoints/check.c',
  'endpoints/check_board.c',
  'endpoints/hint.c',
  'endpoints/parse.c',
  'endpoints/picture.c',
  'endpoints/solve.c',
  'id.c',
  'reply/board/drawing.c',
  'reply/board/grid.c',
  'reply/board/list.c',
  'reply/board/reason.c',
  'reply/board/solution.c',
  'reply/board/state.c',
  'reply/buffer.c',
  'reply/json.c',
  'reply/outcome.c',
  'reply/paint.c',
  'reply/problem.c',
  'reply/reply.c',
  'reply/states.c',
  'reply/verdict.c',
  'sentence.c',
  'text.c',
)
subdir('garage')
subdir('generate')
subdir('picture')
subdir('request')

api_needs = [puzzles, dependency('jansson'), cc.find_library('unistring', has_headers: 'unistr.h')]

api = declare_dependency(
  dependencies: api_needs,
  link_with: static_library('api', api_sources, dependencies: api_needs),
)
