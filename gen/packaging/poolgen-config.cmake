# Read by find_package(poolgen), from PREFIX/share/poolgen/cmake.
get_filename_component(_poolgen_script "${CMAKE_CURRENT_LIST_DIR}/../../../bin/poolgen" ABSOLUTE)
set_property(GLOBAL PROPERTY POOLGEN_SCRIPT "${_poolgen_script}")
unset(_poolgen_script)
include("${CMAKE_CURRENT_LIST_DIR}/poolgen-add-pool.cmake")
