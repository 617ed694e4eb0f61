# The targets release-tests and windows-tests build only what the tests with that label run.
add_custom_target(release-tests)
add_custom_target(windows-tests)

# Call it at the end of a folder of tests.
function(throng_collect_test_groups)
    get_directory_property(tests TESTS)
    get_directory_property(folder_targets BUILDSYSTEM_TARGETS)
    foreach(test IN LISTS tests)
        get_test_property(${test} LABELS labels)
        foreach(label release windows)
            if(label IN_LIST labels AND TARGET ${test})
                add_dependencies(${label}-tests ${test})
            elseif(label IN_LIST labels)
                add_dependencies(${label}-tests ${folder_targets})
            endif()
        endforeach()
    endforeach()
endfunction()
