# Defines poolgen_add_pool for the generator of this source tree. Builds nothing itself.
cmake_minimum_required(VERSION 3.20)
project(poolgen LANGUAGES NONE)

get_filename_component(root ../.. ABSOLUTE)
file(GLOB_RECURSE modules "${root}/gen/*.lua" "${root}/templates/*.[ch]")
set_property(GLOBAL PROPERTY POOLGEN_SCRIPT "${root}/gen/poolgen")
set_property(GLOBAL PROPERTY POOLGEN_MODULES ${modules})
include(poolgen-add-pool.cmake)
