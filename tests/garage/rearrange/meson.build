foreach name : ['bounds', 'engines']
  test('rearrange_' + name,
    executable('test_rearrange_' + name, 'test_' + name + '.c', dependencies: garage_support),
    suite: 'garage', timeout: 600)
endforeach
