throng_add_tests()
