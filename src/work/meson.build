work_needs = [api, dependency('threads'), cc.find_library('m')]

work = declare_dependency(
  dependencies: work_needs,
  link_with: static_library('work',
    files(
      'heavy.c',
      'machine.c',
      'memory.c',
      'pace.c',
      'scheduler.c',
      'sources.c',
      'stream.c',
      'threads.c',
    ),
    dependencies: work_needs,
  ),
)
