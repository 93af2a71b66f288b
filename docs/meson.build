# The man page is made from --help-all, which is made from the tables of options and settings.
help2man = find_program('help2man', required: false)
if help2man.found() and meson.can_run_host_binaries()
  custom_target('unpark.1',
    input: 'unpark.1.h2m',
    output: 'unpark.1',
    command: [help2man, '--no-info', '--help-option=--help-all',
      '--include=@INPUT@', '--output=@OUTPUT@', unpark],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
