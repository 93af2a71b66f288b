foreach name : ['cdcl', 'sat']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: test_support),
    suite: 'puzzles', timeout: 600)
endforeach
