cli = declare_dependency(
  dependencies: work,
  link_with: static_library('cli',
    files(
      'command.c',
      'input.c',
      'options.c',
      'printer.c',
    ),
    dependencies: work,
  ),
)
