test('cli', executable('test_cli', 'test_cli.c', dependencies: test_support),
  env: {'UNPARK': unpark.full_path()}, depends: unpark, suite: 'cli', timeout: 600)
