pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
throng_add_tests(throng-bench PkgConfig::THRONG_JANSSON)
