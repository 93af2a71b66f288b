# Each layer depends only on those before it. The two front ends, cli and http, stand side by side.
source_root = include_directories('.')
subdir('search')
subdir('puzzles')
subdir('api')
subdir('work')
subdir('cli')
subdir('playground')
subdir('http')
program_needs = [cli, http]
