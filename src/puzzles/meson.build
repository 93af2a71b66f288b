puzzles = declare_dependency(
  dependencies: search,
  link_with: static_library('puzzles',
    files(
      'lot/answer.c',
      'lot/lot.c',
    ),
    dependencies: search,
  ),
)
