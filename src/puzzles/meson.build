puzzle_sources = []
puzzle_needs = [search]
subdir('garage')
subdir('lot')

puzzles = declare_dependency(
  dependencies: puzzle_needs,
  link_with: static_library('puzzles', puzzle_sources, dependencies: puzzle_needs),
)
