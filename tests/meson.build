check = dependency('check', required: false, disabler: true)

test_support = declare_dependency(
  dependencies: [check, puzzles],
  include_directories: include_directories('.'),
  link_with: static_library('test_support',
    files(
      'support/lots.c',
      'support/main.c',
      'support/naive.c',
      'support/suite.c',
    ),
    dependencies: [check, puzzles],
  ),
)

subdir('search')
subdir('puzzles')
subdir('garage')
subdir('api')
subdir('http')
subdir('work')
subdir('cli')
subdir('soak')
subdir('fuzz')
