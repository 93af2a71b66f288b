# A few seconds here. For the full ten minutes: SOAK_SECONDS=600 ./dev test soak --verbose
test('soak', executable('test_soak', 'test_soak.c', 'visitors.c', dependencies: server_support),
  env: {'UNPARK': unpark.full_path()}, depends: unpark, suite: 'http', timeout: 0,
  is_parallel: false)
