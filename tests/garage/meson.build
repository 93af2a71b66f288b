foreach name : [
  'garage',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: test_support),
    suite: 'garage', timeout: 600)
endforeach
