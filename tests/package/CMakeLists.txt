# Built here too, so that the consumers are linted and the headers compile as C++.
enable_language(CXX)
add_library(package-consumers OBJECT consumer/core.c consumer/cpp/everything.cpp shaders/game.cpp)
throng_strict_target(package-consumers)
set_target_properties(package-consumers PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_link_libraries(package-consumers PRIVATE throng)

if(THRONG_PROGRAMS AND THRONG_INSTALL AND NOT THRONG_SANITIZE)
    add_test(NAME package_installed
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh installed ${PROJECT_BINARY_DIR})
    add_test(NAME package_fetched COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh fetched)
    set_tests_properties(package_installed package_fetched PROPERTIES LABELS release)
    add_dependencies(release-tests programs)
endif()
