-- Pools in programs, libraries and builds that are unusual for Linux.

local Programs = require("programs")

describe("on Linux, a pool", function()
    local folder

    setup(function()
        folder = Programs.new()
        folder:run("gcc -std=c11 -O1 -fPIC $WARNINGS -c tour.c alarms.c splitter.c errands.c")
    end)
    teardown(function()
        folder:remove()
    end)

    local function output_of(build, arguments)
        assert.equal("", folder:run(build .. " $WARNINGS -o app"))
        return folder:run("./app " .. (arguments or ""))
    end

    it("works under a filter that kills for setting resources and denies WAKE_OP", function()
        assert.equal("tour: 0\n", output_of("gcc hardened_main.c tour.o alarms.o splitter.o"))
        assert.matches("SYS\n$", folder:run("ulimit -c 0; ./app offend || kill -l $?"))
    end)

    it("gets its whole stack beside the thread-locals of the program or a library", function()
        folder:run("gcc -fPIC -shared ballast.c -o libballast.so")
        for _, ballast in ipairs({ "ballast.c", "./libballast.so" }) do
            local kib = tonumber(output_of("gcc -D_GNU_SOURCE stack_main.c errands.o " .. ballast))
            assert.is_true(kib >= 252 and kib <= 272, kib .. " KiB")
        end
    end)

    for _, pool in ipairs({ "errands.c", "errands.o" }) do
        it("shows LeakSanitizer what is queued, when linked as " .. pool, function()
            local build = "gcc -fsanitize=address leaks_main.c " .. pool
            assert.equal("queued: 0\nlost: 1\n", output_of(build, "2>/dev/null"))
        end)
    end

    it("naps no shorter and no longer for signals", function()
        assert.equal("rested\n", output_of("gcc nap_main.c"))
    end)

    describe("after a precompiled header or in a unity build", function()
        setup(function()
            local headers = "stdio time signal sched pthread unistd link sys/mman sys/syscall"
            folder:write("first.h", (headers:gsub("(%S+) ?", "#include <%1.h>\n")))
            local files = "first.h tour.c alarms.c splitter.c tour_main.c"
            folder:write("unity.c", (files:gsub("(%S+) ?", '#include "%1"\n')))
        end)

        for _, compiler in ipairs({ "gcc", "clang -std=c11 -pthread", "musl-gcc" }) do
            it("works under " .. compiler, function()
                assert.equal("tour: 0\n", output_of(compiler .. " unity.c"))
            end)
        end

        it("names the remedy if POSIX itself is hidden", function()
            local messages = folder:refusal("gcc -std=c11 -fsyntax-only -Wfatal-errors unity.c")
            assert.matches("Compile with -D_GNU_SOURCE", messages, 1, true)
        end)
    end)

    describe("in a shared library", function()
        setup(function()
            folder:run("gcc tour_loader.c -ldl -o loader")
        end)

        it("exports nothing if it is compiled with -fvisibility=hidden", function()
            local exports = folder:lines([[
                gcc -fPIC -fvisibility=hidden -c alarms.c -o hidden_alarms.o
                gcc -fPIC -fvisibility=hidden -c splitter.c -o hidden_splitter.o
                gcc -shared tour.o hidden_alarms.o hidden_splitter.o -o libhidden.so
                nm --dynamic --defined-only --just-symbols libhidden.so]])
            assert.same({ "echo", "fibonacci", "tour" }, exports)
            assert.equal("tour: 0\n", folder:run("./loader ./libhidden.so"))
        end)

        it("forks without calling the loader, unless dlopen has put it elsewhere", function()
            local FORKS = 10945
            local function lookups(sources, argument)
                local output = output_of("gcc -D_GNU_SOURCE lookups.c -ldl " .. sources, argument)
                return tonumber(output:match("^tour: 0\nlookups: (%d+)"))
            end
            folder:run("gcc -shared tour.o alarms.o splitter.o -o libtour.so")
            assert.is_true(lookups("tour_main.c ./libtour.so") < FORKS)
            assert.is_true(lookups("tour_loader.c", "./libtour.so") > 2 * FORKS)
        end)

        it("can be loaded however large the library's thread-locals are", function()
            folder:run("gcc -fPIC -shared tour.o alarms.o splitter.o ballast.c -o libheavy.so")
            assert.equal("tour: 0\n", folder:run("./loader ./libheavy.so"))
        end)
    end)
end)
