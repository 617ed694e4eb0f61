enable_language(CXX)
add_executable(everything everything.cpp)
target_link_libraries(everything PRIVATE throng::assets throng::window)
