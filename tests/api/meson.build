ask = declare_dependency(
  dependencies: api,
  include_directories: include_directories('..'),
  link_with: static_library('ask', 'ask.c', dependencies: api,
    include_directories: include_directories('..')),
)

api_support = declare_dependency(
  dependencies: [ask, test_support],
  link_with: static_library('api_support', 'cases.c', 'expect.c', 'styles.c',
    c_args: '-DCASES_FOLDER="@0@"'.format(meson.current_source_dir() / 'cases'),
    dependencies: [ask, test_support],
  ),
)

foreach name, link_args : {
  'allocation': ['-Wl,--wrap=aligned_alloc,--wrap=mmap64,--wrap=mremap'],
  'cases': [],
  'cut_short': ['-Wl,--wrap=lot_solve'],
  'forms': [],
  'games': [],
  'garages': [],
  'limits': [],
  'records': [],
  'slips': [],
}
  program = executable('test_api_' + name, 'test_' + name + '.c', dependencies: api_support,
    link_args: link_args)
  test(name, program, suite: 'api', timeout: 600)
endforeach
