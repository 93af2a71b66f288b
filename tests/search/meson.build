foreach name : [
  'arena',
  'effort',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: test_support),
    suite: 'search', timeout: 600)
endforeach
