if(NOT WIN32)
    add_test(NAME docs_manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh)
endif()
