-- What holds for every pool, checked on specs that between them use every template.

local Folder = require("folder")
local inspect = require("inspect")

local SPECS = '"$CHECKOUT"/specs/*.lua "$CHECKOUT"/tests/output/specs/*.lua'
local COMPILERS = { { c = "gcc", cxx = "g++" }, { c = "clang", cxx = "clang++" } }

-- Only gcc's warnings need the optimiser, so clang optimises just a rich pool of each family.
local RICHEST =
    { composed = true, handoff_grouped = true, timers_blocking = true, stealing_composed = true }

-- What the system's headers ask their users to define.
local SWITCHES =
    { _GNU_SOURCE = true, _DARWIN_C_SOURCE = true, _NETBSD_SOURCE = true, ESHUTDOWN = true }

local function unprefixed(names, prefix)
    local strays = {}
    for _, name in ipairs(names) do
        local start = name:sub(1, #prefix + 1)
        if start ~= prefix .. "_" and start ~= prefix:upper() .. "_" and not SWITCHES[name] then
            strays[#strays + 1] = name
        end
    end
    return strays
end

describe("generated code", function()
    local folder = Folder.new()
    folder:run('cp "$CHECKOUT"/tests/output/specs/*.h .; generate ' .. SPECS)
    teardown(function()
        folder:remove()
    end)

    local function compile_without_jump_tables(compiler, name)
        local command = "%s -std=c11 -O2 -fno-jump-tables $WARNINGS -c %s.c"
        assert.equal("", folder:run(command:format(compiler, name)))
        return name .. ".o"
    end

    it("is checked here for every template", function()
        folder:write(
            "trace.lua",
            [[
            local open = io.open
            function io.open(path, ...)
                print(path:match("/(templates/.*%.[ch])$") or "")
                return open(path, ...)
            end]]
        )
        local unused = folder:lines([[
            $LUA -l trace "$CHECKOUT/gen/poolgen" ]] .. SPECS .. [[ | sort -u >used
            (cd "$CHECKOUT" && find templates -name '*.[ch]') | sort | comm -23 - used]])
        assert.same({}, unused)
    end)

    it("is the same bytes under Lua 5.3 and 5.4", function()
        folder:run("LUA=lua5.3; generate -o 5.3 " .. SPECS)
        folder:run("LUA=lua5.4; generate -o 5.4 " .. SPECS)
        assert.equal("", folder:run("diff --recursive 5.3 5.4"))
    end)

    it("keeps no option, hole or placeholder of the templates", function()
        local _, lines = folder:try("grep -nE '__HAS_|//>|\\<(pool|POOL)_' *.[ch]")
        assert.equal("", lines)
    end)

    it("takes no memory of its own when it has an allocator", function()
        local function calls_allocator(name)
            local command = "gcc -std=c11 -c -o calls.o %s.c; nm --undefined-only calls.o"
            local symbols = folder:run(command:format(name))
            return (symbols:find("alloc\n") or symbols:find("memalign") or symbols:find("mmap"))
                ~= nil
        end
        assert.is_true(calls_allocator("bare"))
        assert.is_false(calls_allocator("composed"))
    end)

    it("fits all in one translation unit", function()
        folder:run([[for pool in *.c; do echo "#include \"$pool\""; done >all.txt]])
        assert.equal(
            "",
            folder:run("gcc -std=c11 -D_GNU_SOURCE $WARNINGS -fsyntax-only -xc all.txt")
        )
    end)

    for _, source in ipairs(folder:lines("ls *.c")) do
        local name = source:match("(.*)%.c")

        for _, compiler in ipairs(COMPILERS) do
            local subject = ("of %s, under %s,"):format(name, compiler.c)

            if compiler.c == "gcc" or RICHEST[name] then
                it(subject .. " has no warning and no indirect call or jump", function()
                    local object = compile_without_jump_tables(compiler.c, name)
                    assert.same({}, inspect.indirect_branches(folder, object))
                end)
            end

            it(subject .. " has no warning as plain POSIX", function()
                local command = "%s -std=c11 -DPOOLGEN_PORTABLE $WARNINGS -fsyntax-only %s"
                assert.equal("", folder:run(command:format(compiler.c, source)))
            end)

            it(subject .. " has a header that suits C99 and C++11, included twice", function()
                folder:write("twice.txt", ('#include "%s.h"\n'):format(name):rep(2))
                local check = " $WARNINGS -fsyntax-only twice.txt"
                assert.equal("", folder:run(compiler.c .. " -xc -std=c99" .. check))
                assert.equal("", folder:run(compiler.cxx .. " -xc++ -std=c++11" .. check))
            end)
        end

        it("of " .. name .. " has no warning under clang", function()
            assert.equal("", folder:run("clang -std=c11 $WARNINGS -fsyntax-only " .. source))
        end)

        it("of " .. name .. " starts every file-scope name with the prefix", function()
            local names = inspect.file_scope_names(folder, name .. ".[ch]")
            assert.matches(" " .. name .. "_create ", table.concat(names, " "), 1, true)
            assert.same({}, unprefixed(names, name))
        end)
    end

    describe("would be caught", function()
        it("calling or jumping through a pointer", function()
            folder:write("call.c", "int call(int (*f)(void)) { return f() + 1; }\n")
            folder:write("jump.c", "int jump(int (*f)(void)) { return f(); }\n")
            finally(function()
                folder:run("rm call.c jump.c")
            end)
            for _, compiler in ipairs(COMPILERS) do
                for _, name in ipairs({ "call", "jump" }) do
                    local object = compile_without_jump_tables(compiler.c, name)
                    assert.equal(1, #inspect.indirect_branches(folder, object))
                end
            end
        end)

        it("defining a name of any kind without the prefix", function()
            folder:write("strays.txt", folder:read("bare.c") .. [[
                #define A 1
                enum b { C };
                struct d { int member; };
                typedef int e;
                static _Thread_local _Atomic(int) f;
                __attribute__((noinline)) static void g(void) {}
            ]])
            local names = inspect.file_scope_names(folder, "strays.txt")
            assert.same({ "A", "C", "b", "d", "e", "f", "g" }, unprefixed(names, "bare"))
        end)
    end)
end)
