throng_add_tests()
set_tests_properties(scene_scale PROPERTIES LABELS release)
