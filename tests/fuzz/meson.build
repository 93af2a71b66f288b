# libFuzzer comes with clang. Configure with -Dc_args=-fsanitize=fuzzer-no-link for coverage.
if cc.get_id() == 'clang'
  foreach name : ['actions', 'batch', 'board', 'headers', 'pack', 'request']
    executable('fuzz_' + name, 'fuzz_' + name + '.c', dependencies: [ask, http],
      link_args: '-fsanitize=fuzzer', build_by_default: false)
  endforeach
endif
