foreach name : [
  'construct',
  'exchange',
  'improve',
]
  test('garage_' + name,
    executable('test_' + name, 'test_' + name + '.c', 'layouts.c', dependencies: garage_support),
    suite: 'garage', timeout: 600)
endforeach
