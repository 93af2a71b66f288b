garage_support = declare_dependency(
  dependencies: test_support,
  link_with: static_library('garage_support', 'garages.c', 'naive.c', dependencies: test_support),
)

foreach name : [
  'garage',
  'retrieve',
  'signature',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: garage_support),
    suite: 'garage', timeout: 600)
endforeach

subdir('plan')
subdir('rearrange')
