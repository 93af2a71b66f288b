configure_file(
  output: 'version.h',
  configuration: {'UNPARK_VERSION': '"@0@"'.format(meson.project_version())},
)

embedded_files = custom_target('embedded_files',
  input: [playground_files, meson.project_source_root() / 'api/openapi.json'],
  output: 'embedded_files.c',
  command: [executable('embed', 'assets/embed.c', native: true), '@INPUT@'],
  capture: true,
)

http_needs = [
  api,
  dependency('libmicrohttpd', version: '>=0.9.75'),
  dependency('threads'),
  cc.find_library('m'),
]

http = declare_dependency(
  dependencies: http_needs,
  link_with: static_library('http',
    embedded_files,
    files(
      'assets/assets.c',
      'connections.c',
      'loop.c',
      'report/log.c',
      'report/metrics.c',
      'report/record.c',
      'request/call.c',
      'request/exchange.c',
      'request/headers.c',
      'request/pages.c',
      'request/respond.c',
      'request/routes.c',
      'request/streaming.c',
      'server.c',
      'startup/address.c',
      'startup/machine.c',
      'startup/settings.c',
      'work/lane.c',
      'work/mailbox.c',
      'work/memory.c',
      'work/pace.c',
      'work/refusals.c',
      'work/scheduler.c',
      'work/stream.c',
      'work/task.c',
    ),
    dependencies: http_needs,
  ),
)
