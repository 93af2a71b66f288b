puzzles = declare_dependency(
  dependencies: search,
  link_with: static_library('puzzles',
    files(
      'lot/answer.c',
      'lot/forward.c',
      'lot/lot.c',
      'lot/order.c',
      'lot/placements.c',
      'lot/solve.c',
      'lot/walk.c',
    ),
    dependencies: search,
  ),
)
