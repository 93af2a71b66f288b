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

http_needs = [work, dependency('libmicrohttpd', version: '>=0.9.75')]

http = declare_dependency(
  dependencies: http_needs,
  link_with: static_library('http',
    embedded_files,
    files(
      'assets/assets.c',
      'connections.c',
      'headers.c',
      'loop.c',
      'report/log.c',
      'report/metrics.c',
      'report/report.c',
      'request/call.c',
      'request/exchange.c',
      'request/pages.c',
      'request/receive.c',
      'request/respond.c',
      'request/routes.c',
      'request/streaming.c',
      'server.c',
      'startup/address.c',
      'startup/settings.c',
    ),
    dependencies: http_needs,
  ),
)
