foreach name : [
  'census',
  'backward',
  'best',
  'forward',
  'generate',
  'landmarks',
  'lot',
  'neighbours',
  'order',
  'pairs',
  'portfolio',
  'signature',
  'solve',
]
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: test_support),
    suite: 'puzzles', timeout: 600)
endforeach
subdir('sat')
