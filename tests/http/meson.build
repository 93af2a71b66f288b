curl = dependency('libcurl', required: false, disabler: true)
server_needs = [test_support, http, curl]

server_support = declare_dependency(
  dependencies: server_needs,
  link_with: static_library('server_support',
    files(
      '../support/client.c',
      '../support/samples.c',
      '../support/server.c',
    ),
    dependencies: server_needs,
  ),
)

# The real program, but for allocations and a solver that fail on demand.
failing_link_args = []
foreach function : [
  'malloc', 'aligned_alloc', 'mmap64', 'mremap', 'order_plan',
  'MHD_create_response_from_buffer', 'MHD_create_response_from_callback', 'MHD_add_response_header',
]
  failing_link_args += '-Wl,--wrap=' + function
endforeach
failing_unpark = executable('failing_unpark', '../../src/main.c', 'failing.c',
  dependencies: program_needs, link_args: failing_link_args)

foreach name : [
  'batches',
  'drain',
  'failures',
  'framing',
  'headers',
  'limits',
  'overload',
  'reports',
  'routes',
  'settings',
]
  program = name == 'failures' ? failing_unpark : unpark
  test('http_' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: server_support),
    env: {'UNPARK': program.full_path()}, depends: program, suite: 'http', timeout: 600)
endforeach
