search = declare_dependency(
  include_directories: source_root,
  link_with: static_library('search',
    files(
      'arena.c',
      'bfs.c',
      'bounds.c',
      'budget.c',
      'effort.c',
      'portfolio.c',
    ),
    include_directories: source_root,
  ),
)
