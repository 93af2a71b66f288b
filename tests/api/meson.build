ask = declare_dependency(
  dependencies: api,
  include_directories: include_directories('..'),
  link_with: static_library('ask', 'ask.c', dependencies: api,
    include_directories: include_directories('..')),
)
