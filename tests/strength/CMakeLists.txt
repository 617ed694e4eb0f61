throng_add_tests(throng-assets scene-helpers)
throng_add_shading(strength-helpers NAME swaying CANVAS VERTEX shaders/sway.glsl)

# The driver's checks would take much of their time.
set_tests_properties(strength_soak strength_sequences PROPERTIES ENVIRONMENT THRONG_TEST_VALIDATE=0)
# Optimisers are what lose a far eye's last bits.
set_tests_properties(strength_distance PROPERTIES LABELS release)
