api_needs = [puzzles, dependency('jansson'), cc.find_library('unistring', has_headers: 'unistr.h')]

api = declare_dependency(
  dependencies: api_needs,
  link_with: static_library('api',
    files(
      'batch.c',
      'reply/buffer.c',
      'reply/json.c',
      'reply/problem.c',
      'reply/reply.c',
      'text.c',
    ),
    dependencies: api_needs,
  ),
)
