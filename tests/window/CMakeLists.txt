if(NOT THRONG_WINDOW)
    return()
endif()
throng_add_tests(throng-window)

# This one runs on an X server of its own, where xdotool plays the user.
find_package(X11 REQUIRED)
find_program(THRONG_XVFB_RUN xvfb-run REQUIRED)
add_executable(window_display display/test_display.c)
throng_configure_target(window_display)
set_target_properties(window_display PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(window_display PRIVATE throng-window gpu-helpers X11::X11)
add_test(NAME window_display
         COMMAND ${THRONG_XVFB_RUN} -a -s "-screen 0 640x480x24 -noreset" $<TARGET_FILE:window_display>)
