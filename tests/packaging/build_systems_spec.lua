local Folder = require("folder")
local project = require("project")

local CMAKE_BUILD = "cmake --build out --parallel 8"

local function fetch_instead_of_finding(folder)
    local fetching = project.sample("CMakeLists.txt"):gsub("find_package%b()", function()
        -- The checkout may be on any branch, or on none.
        local commit = Folder.checkout:lines("git rev-parse HEAD")[1]
        return (project.sample("FetchContent"):gsub("GIT_TAG main", "GIT_TAG " .. commit))
    end)
    folder:write("my app/CMakeLists.txt", fetching)
    folder:run("rm -r prefix")
end

local function vendor_instead_of_finding(folder)
    local lists =
        project.sample("CMakeLists.txt"):gsub("find_package%b()", project.sample("vendored"))
    folder:write("my app/CMakeLists.txt", lists)
    folder:run([[
        rm -r prefix; mkdir -p "my app/vendor/poolgen"; cd "my app/vendor/poolgen"
        cp -r "$CHECKOUT/gen" "$CHECKOUT/templates" .]])
end

local RECIPES = {
    { name = "Make", file = "Makefile", configure = "ln -s . out", build = "make -j8" },
    {
        name = "CMake with find_package and Makefiles",
        file = "CMakeLists.txt",
        configure = "cmake -B out -G 'Unix Makefiles'",
        build = CMAKE_BUILD,
    },
    {
        name = "CMake with FetchContent and Ninja",
        file = "CMakeLists.txt",
        prepare = fetch_instead_of_finding,
        configure = 'cmake -B out -G Ninja -DPOOLGEN_REPOSITORY="file://$CHECKOUT"',
        build = CMAKE_BUILD,
    },
    {
        name = "CMake with add_subdirectory",
        file = "CMakeLists.txt",
        prepare = vendor_instead_of_finding,
        configure = "cmake -B out",
        build = CMAKE_BUILD,
    },
    {
        name = "Ninja with a depfile",
        file = "build.ninja",
        configure = "ln -s . out",
        build = "ninja -j8",
    },
    {
        name = "Meson",
        file = "meson.build",
        configure = "meson setup out",
        build = "ninja -C out -j8",
    },
}

describe("a project", function()
    local folder
    before_each(function()
        folder = Folder.new()
        folder:run('make -C "$CHECKOUT" install PREFIX="$PWD/prefix"')
    end)
    after_each(function()
        folder:remove()
    end)

    local function in_project(command)
        return 'PATH=$PWD/prefix/bin:$PATH; cd "my app"; ' .. command
    end

    local function run(command)
        return folder:run(in_project(command))
    end

    for _, recipe in ipairs(RECIPES) do
        it("built by " .. recipe.name .. " follows its spec, and otherwise rests", function()
            local function builds_then_rests(expected)
                run(recipe.build)
                assert.equal(expected, run("out/app"))
                local products = [[find . -type f \( -name app -o -name 'squares.*' \) ]]
                    .. [[-printf '%p %T@\n' | sort]]
                local before = run(products)
                assert.not_matches("[Gg]enerating", run(recipe.build))
                assert.equal(before, run(products))
            end

            project.write(folder, "my app", recipe.file)
            if recipe.prepare then
                recipe.prepare(folder)
            end
            run(recipe.configure)
            builds_then_rests(project.OUTPUT)

            run("echo '-- This leaves the output as it is.' >>squares.lua")
            builds_then_rests(project.OUTPUT)

            run("echo 'colour = 1' >>squares.lua")
            for _ = 1, 2 do
                assert.matches("squares.lua:%d+: error", folder:refusal(in_project(recipe.build)))
            end

            run("sed -i '/colour/d; s/core_size = 2/core_size = 3/' squares.lua")
            builds_then_rests("49 from a pool of 3\n")
        end)
    end

    it("built by Ninja rests with = in the paths of its spec and the generator", function()
        project.write(folder, "my app/a=b")
        local rules = project.sample("build.ninja"):gsub("poolgen %-o", "$$LUA a=b/gen/poolgen -o")
        folder:write("my app/build.ninja", (rules:gsub(" squares.lua", " a=b/squares.lua")))
        run('cp -r "$CHECKOUT/gen" "$CHECKOUT/templates" a=b; ninja squares.c')
        assert.equal("ninja: no work to do.\n", run("ninja squares.c"))
        assert.matches("Generating", run("touch a=b/templates/header.h; ninja squares.c"))
    end)

    it("built by Ninja rests with a backslash before a space in its spec's path", function()
        project.write(folder, "my app/a\\ b")
        local rules = project.sample("build.ninja"):gsub(" squares.lua", " a\\$ b/squares.lua")
        folder:write("my app/build.ninja", rules)
        assert.not_matches("warning", run("ninja squares.c"))
        assert.equal("ninja: no work to do.\n", run("ninja squares.c"))
    end)

    describe("that calls poolgen_add_pool", function()
        local function write(languages, body)
            project.write(folder, "my app")
            local head = "cmake_minimum_required(VERSION 3.20)\nproject(app %s)\n"
            folder:write("my app/CMakeLists.txt", head:format(languages) .. body)
        end

        it("may rename and adjust a pool, for a library in another folder", function()
            write(
                "C",
                ([[
                find_package(poolgen %s EXACT REQUIRED)
                add_subdirectory(lib)
                poolgen_add_pool(work the-spec.lua NAME squares STRICT SETTINGS core_size=5 spin=0)
                add_executable(app main.c)
                target_link_libraries(app work)]]):format(dofile("gen/version.lua"))
            )
            run([[
                mv squares.lua the-spec.lua
                mkdir lib
                echo 'add_library(work STATIC)' >lib/CMakeLists.txt
                cmake -B out; ]] .. CMAKE_BUILD)
            assert.equal("49 from a pool of 5\n", run("out/app"))
        end)

        local USE = "find_package(poolgen REQUIRED)\nadd_executable(app main.c)\n"

        for _, generator in ipairs({ "Ninja", "Unix Makefiles" }) do
            it("passes each setting whole, to " .. generator, function()
                local names = { "a;b", "a[b", "a]b", "a\\", "a\\;b", 'a "b" #c', "$a ${b}" }
                local calls, checks = { USE }, {}
                for i, name in ipairs(names) do
                    local call = "SETTINGS [=[thread_name=%s]=] spin=0 NAME p%d"
                    calls[i + 1] = ("poolgen_add_pool(app squares.lua %s)"):format(
                        call:format(name, i)
                    )
                    checks[i] = ([[
                        cmake --build out --target app_p%d_pool
                        poolgen --check -o out/poolgen/app -D name=p%d -D spin=0 -D %s squares.lua
                    ]]):format(i, i, Folder.quote("thread_name=" .. name))
                end
                write("C", table.concat(calls, "\n"))
                run(("cmake -B out -G '%s'\n"):format(generator) .. table.concat(checks, "\n"))
            end)
        end

        it("may count CPUs in a unity build with a precompiled header", function()
            write("C", USE .. [[
                poolgen_add_pool(app squares.lua SETTINGS core_size=cpus)
                target_precompile_headers(app PRIVATE <stdio.h> <pthread.h>)]])
            run("cmake -B out -DCMAKE_UNITY_BUILD=ON -DCMAKE_C_FLAGS=-Werror; " .. CMAKE_BUILD)
            assert.equal(
                project.OUTPUT:gsub("2", "1"),
                run([[taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" out/app]])
            )
        end)

        it("may be cross-compiled", function()
            project.write(folder, "my app", "CMakeLists.txt")
            folder:write("my app/aarch64.cmake", project.sample("aarch64.cmake"))
            run("PREFIX=$PWD/../prefix\n" .. project.sample("cross-compiling"))
            assert.equal(project.OUTPUT, run("qemu-aarch64 -L /usr/aarch64-linux-gnu out/app"))
        end)

        for _, case in ipairs({
            { "CXX", USE .. "poolgen_add_pool(app squares.lua)", "add C to the project" },
            { "C", USE .. "poolgen_add_pool(app squares.lua OOPS)", "unknown arguments: OOPS" },
            { "NONE", "find_package(poolgen 999 REQUIRED)", 'version "999"' },
        }) do
            local languages, body, complaint = table.unpack(case)
            it("is told: " .. complaint, function()
                write(languages, body)
                assert.matches(complaint, folder:refusal(in_project("cmake -B out")), 1, true)
            end)
        end
    end)
end)
