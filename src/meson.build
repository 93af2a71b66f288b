# Each layer depends only on the one before it.
source_root = include_directories('.')
subdir('search')
subdir('puzzles')
subdir('api')
subdir('work')
subdir('playground')
subdir('http')
