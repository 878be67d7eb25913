# Read by FetchContent (SOURCE_SUBDIR gen/packaging) or add_subdirectory. Builds nothing itself.
cmake_minimum_required(VERSION 3.20)
project(poolgen LANGUAGES NONE)

get_filename_component(root ../.. ABSOLUTE)
file(GLOB_RECURSE modules "${root}/gen/*.lua" "${root}/templates/*.[ch]")
set_property(GLOBAL PROPERTY POOLGEN_SCRIPT "${root}/gen/poolgen")
set_property(GLOBAL PROPERTY POOLGEN_MODULES ${modules})
include(poolgen-add-pool.cmake)
