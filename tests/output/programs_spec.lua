-- The ways that people put generated code into a program.

local Folder = require("folder")
local inspect = require("inspect")

describe("a program", function()
    local folder

    local function prints(expected, build)
        folder:run(build .. " $WARNINGS -pthread -o app")
        assert.equal(expected, folder:run("./app"))
    end

    setup(function()
        folder = Folder.new()
        folder:run([[
            cp "$CHECKOUT"/tests/output/programs/* .
            generate *.lua
            gcc -O2 -fPIC -c doubler.c relay.c inlined.c
            gcc -O2 -fPIC -shared -pthread -Wl,-z,defs -o libpools.so \
                two_pools.c doubler.o relay.o]])
    end)
    teardown(function()
        folder:remove()
    end)

    it("links two pools", function()
        prints("41\n", "gcc two_pools_main.c two_pools.c doubler.o relay.o")
    end)

    it("links two pools with link-time optimisation", function()
        prints("41\n", "gcc -O2 -flto two_pools_main.c two_pools.c doubler.c relay.c")
    end)

    it("defines its tasks in C++", function()
        prints("41\n", "g++ -std=c++11 two_pools_main.c two_pools.c doubler.o relay.o")
    end)

    it("links a shared library that holds pools", function()
        prints("41\n", "gcc two_pools_main.c ./libpools.so")
    end)

    it("gets a larger stack than its spec asks for, where the system needs one", function()
        prints("1\n", "gcc cramped_main.c cramped.c")
    end)

    it("tests a parameter in `fails`, and drops with free and close", function()
        prints("0 1 1\n", "gcc -fsanitize=address owning_main.c owning.c")
    end)

    it("includes, as C++, a library's header that holds C++", function()
        folder:write("library.h", "#ifdef __cplusplus\n#include <string>\n#endif\n")
        folder:write("uses.txt", 'preset = "single" include = { "inlined_tasks.h", "<library.h>" }')
        assert.equal("", folder:run("generate uses.txt; g++ -I. -xc++ -fsyntax-only uses.h"))
    end)

    it("loads and unloads a shared library that holds pools", function()
        prints("1\n3\n", "gcc plugin_main.c -ldl")
    end)

    for _, compiler in ipairs({ "gcc", "clang" }) do
        it("includes two pools after its tasks, and " .. compiler .. " inlines them", function()
            folder:write(
                "unit.c",
                '#include "two_pools.c"\n#include "doubler.c"\n#include "relay.c"\n'
            )
            folder:run(compiler .. " -O2 -D_GNU_SOURCE -ffunction-sections $WARNINGS -c unit.c")
            prints("41\n", compiler .. " two_pools_main.c unit.o -Wl,--gc-sections")
            -- The linker discards a function that nothing calls.
            assert.matches(" twice\n", folder:run("nm unit.o"))
            assert.not_matches(" twice\n", folder:run("nm app"))
        end)
    end

    for _, compiler in ipairs({ "gcc -std=c99", "clang -std=c99", "g++ -std=c++11" }) do
        it("has static inline tasks in a header, under " .. compiler, function()
            prints("27\n", compiler .. " inlined_main.c inlined.o")
        end)
    end

    it("does not compile if a task differs from its prototype in the spec", function()
        folder:write("wrong.c", '#include "doubler.h"\nint twice(long n) { return 2 * n; }\n')
        assert.matches("conflicting types", folder:refusal("gcc -fsyntax-only wrong.c"))
    end)

    it("gives a name in an expression the user's meaning, or else the C library's", function()
        folder:write("order.h", "enum order { R_OK, BIG_ENDIAN, SIGINT };\n")
        folder:write(
            "orders.lua",
            [[
            preset = "single" include = "order.h"
            task "int own(int value)" { fails = "result == BIG_ENDIAN || result == R_OK" }
            task "int standard(char *text)" {
                fails = "result == EOF || result == INT_MAX || errno == EIO || !strlen(text)",
                drop = "free",
            }]]
        )
        folder:write(
            "orders_main.c",
            [[
            #include "orders.h"
            int own(int value) { return value; }
            int standard(char *text) { return *text - 'b'; }
            int main(void) {
                orders_executor *pool;
                orders_future job;
                return orders_create(&pool, NULL) || !orders_invoke(pool, &job, orders_task_own(0))
                    || !orders_invoke(pool, &job, orders_task_own(1))
                    || orders_invoke(pool, &job, orders_task_own(4))
                    || !orders_invoke(pool, &job, orders_task_standard("a"))
                    || orders_invoke(pool, &job, orders_task_standard("b")) || orders_destroy(pool);
            }]]
        )
        local build = "generate orders.lua; gcc $WARNINGS orders_main.c orders.c -o orders"
        assert.equal("", folder:run(build .. "; ./orders"))
    end)

    -- Such a name must not hide the task's function where the pool calls it.
    for _, queue in ipairs({ "unbounded", "delay", "stealing" }) do
        it("names tasks and parameters like the variables of a " .. queue .. " pool", function()
            local settings = ('queue = "%s"\n'):format(queue)
            local task = 'task "int %s(int %s)" { fails = "result < 0" }\n'
            folder:write("names.lua", settings .. task:format("first", "first"))
            folder:run("generate names.lua")
            local names = inspect.inner_names(folder, "names.[ch]")
            assert.is_true(#names > 20)

            local libc = folder:run(
                "nm --dynamic $(gcc -print-file-name=libc.so.6) $(gcc -print-file-name=libm.so.6)"
            )
            local spec = { settings }
            for _, name in ipairs(names) do
                local in_libc = libc:find(" " .. name .. "@", 1, true)
                if not in_libc and not name:find("^names_") then
                    spec[#spec + 1] = task:format(name, name)
                end
            end
            folder:write("names.lua", table.concat(spec))
            assert.equal("", folder:run("generate names.lua; gcc $WARNINGS -fsyntax-only names.c"))
        end)
    end
end)
