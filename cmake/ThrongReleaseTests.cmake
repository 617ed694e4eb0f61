# The target release-tests builds only what the tests labelled `release` run.
add_custom_target(release-tests)

# Call it at the end of a folder of tests.
function(throng_collect_release_tests)
    get_directory_property(tests TESTS)
    get_directory_property(folder_targets BUILDSYSTEM_TARGETS)
    foreach(test IN LISTS tests)
        get_test_property(${test} LABELS labels)
        if(release IN_LIST labels AND TARGET ${test})
            add_dependencies(release-tests ${test})
        elseif(release IN_LIST labels)
            add_dependencies(release-tests ${folder_targets})
        endif()
    endforeach()
endfunction()
