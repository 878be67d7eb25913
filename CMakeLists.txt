# Gives poolgen_add_pool to a project that calls add_subdirectory on this folder, or fetches it.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "poolgen has nothing for CMake to build; see docs/build-integration.md")
endif()
add_subdirectory(gen/packaging)
