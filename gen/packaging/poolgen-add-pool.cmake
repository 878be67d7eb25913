cmake_policy(VERSION 3.20)

# It runs on the machine that builds, so never from a cross-compiler's root.
find_program(POOLGEN_LUA NAMES lua5.4 lua5.3 lua5.5 lua54 lua53 lua55 lua
    NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "Lua 5.3 or later, to run poolgen")

# poolgen_add_pool(<target> <spec> [NAME <name>] [STRICT] [SETTINGS <key>=<value>...])
#
# Generates a pool and compiles it as part of <target>, so that it shares the target's flags and
# include path, and link-time optimisation can inline the tasks.
function(poolgen_add_pool target spec)
    cmake_parse_arguments(PARSE_ARGV 2 pool "STRICT" "NAME" "SETTINGS")
    if(DEFINED pool_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "poolgen_add_pool: unknown arguments: ${pool_UNPARSED_ARGUMENTS}")
    endif()
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(NOT "C" IN_LIST languages)
        message(FATAL_ERROR "poolgen_add_pool: a pool is C; add C to the project's LANGUAGES")
    endif()

    get_filename_component(spec "${spec}" ABSOLUTE)
    get_filename_component(spec_dir "${spec}" DIRECTORY)
    if(NOT DEFINED pool_NAME)
        get_filename_component(pool_NAME "${spec}" NAME_WLE)
        string(REGEX REPLACE "[-.]" "_" pool_NAME "${pool_NAME}")
    endif()
    set(dir "${CMAKE_CURRENT_BINARY_DIR}/poolgen/${target}")
    set(outputs "${dir}/${pool_NAME}.c" "${dir}/${pool_NAME}.h")

    set(options -o "${dir}" -D "name=${pool_NAME}")
    if(pool_STRICT)
        list(APPEND options --strict)
    endif()

    # A CMake list cannot hold a lone bracket, a ; or a last \, so a setting is never put in one.
    set(keyword "")
    set(settings "")
    math(EXPR last "${ARGC} - 1")
    foreach(i RANGE ${last})
        if(i GREATER 1 AND ARGV${i} MATCHES "^(NAME|STRICT|SETTINGS)$")
            set(keyword "${ARGV${i}}")
        elseif(keyword MATCHES "SETTINGS" AND NOT ARGV${i} STREQUAL "")
            string(APPEND settings " -D \"\${ARGV${i}}\"")
        endif()
    endforeach()

    get_property(script GLOBAL PROPERTY POOLGEN_SCRIPT)
    get_property(modules GLOBAL PROPERTY POOLGEN_MODULES)
    # poolgen leaves an unchanged file's timestamp alone, which Make would take for ever stale.
    cmake_language(EVAL CODE [[add_custom_command(OUTPUT ${outputs}
        COMMAND "${POOLGEN_LUA}" "${script}" ${options}]] "${settings}" [["${spec}"
        COMMAND "${CMAKE_COMMAND}" -E touch ${outputs}
        DEPENDS "${spec}" "${script}" ${modules}
        COMMENT "Generating pool ${pool_NAME}"
        VERBATIM)]])
    # A target of its own, so that <target> may belong to another directory.
    add_custom_target(${target}_${pool_NAME}_pool DEPENDS ${outputs})
    add_dependencies(${target} ${target}_${pool_NAME}_pool)

    target_sources(${target} PRIVATE ${outputs})
    # The source chooses its feature macros, which only works before any other header.
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${target}
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    target_include_directories(${target} PUBLIC
        "$<BUILD_INTERFACE:${dir}>" "$<BUILD_INTERFACE:${spec_dir}>")
    # Not target_link_libraries, whose plain and keyword forms cannot be mixed on one target.
    if(NOT WIN32)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES -pthread)
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES -pthread)
    endif()
endfunction()
