pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
throng_add_tests(throng-bench PkgConfig::THRONG_JANSSON)
set_tests_properties(bench_cases PROPERTIES LABELS release)
