foreach name : ['machine', 'pace', 'scheduler', 'stream']
  test('work_' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: server_support),
    suite: 'work', timeout: 600)
endforeach
