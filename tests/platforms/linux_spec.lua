-- Pools in programs, libraries and builds that are unusual for Linux.

local Programs = require("programs")

describe("on Linux, a pool", function()
    local folder
    local given_x86 = require("folder").checkout:run("uname -m") == "x86_64\n" and it or pending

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

    it("waits for a timer with no slack, and gives its task the creator's", function()
        local output = output_of("gcc slack_main.c alarms.o -Wl,--wrap=syscall")
        assert.equal("waiting: 1, working: 70000\n", output)
    end)

    for _, signals in ipairs({ "inherit", "blocked" }) do
        it("starts workers in a sandbox that answers calls, with signals " .. signals, function()
            folder:run(("generate -o %s -D signals=%s splitter.lua"):format(signals, signals))
            local build = ("gcc -D_GNU_SOURCE trapping_main.c %s/splitter.c"):format(signals)
            assert.equal("named: 1, membarrier: 1\n", output_of(build))
        end)
    end

    it("does not try membarrier before Android 10", function()
        folder:run("mkdir android")
        folder:write("android/api-level.h", "int android_get_device_api_level(void);\n")
        local build = "gcc -D_GNU_SOURCE -D__ANDROID__ -I. trapping_main.c splitter.c"
        assert.equal("named: 1, membarrier: 0\n", output_of(build, "28"))
        assert.equal("named: 1, membarrier: 1\n", folder:run("./app 29"))
    end)

    it("can be replaced in a fork handler, whoever held the loader's lock", function()
        local output = output_of("gcc -D_GNU_SOURCE forking_main.c errands.o")
        assert.equal("child: 0, parent: 0\n", output)
    end)

    for _, queue in ipairs({ "unbounded", "priority" }) do
        it("gives the system a burst's memory back from its " .. queue .. " queue", function()
            folder:run(("generate -o %s -D queue=%s errands.lua"):format(queue, queue))
            folder:run("cp burst_main.c " .. queue)
            local build = ("gcc -O1 %s/burst_main.c %s/errands.c"):format(queue, queue)
            assert.equal("returned\n", output_of(build))
        end)
    end

    for _, compiler in ipairs({ "gcc", "clang" }) do
        given_x86("works with Intel syntax under " .. compiler, function()
            local build = " -masm=intel -O2 -fPIC -shared tour.c alarms.c splitter.c -o libintel.so"
            assert.equal("", folder:run(compiler .. " $WARNINGS" .. build))
            assert.equal("tour: 0\n", output_of("gcc tour_main.c ./libintel.so"))
        end)
    end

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

        it("leaves no fork handler behind when it is unloaded", function()
            folder:run("gcc -shared tour.o alarms.o splitter.o -o libbrief.so")
            local build = "gcc -D_GNU_SOURCE unloading_main.c -ldl"
            assert.equal("child: 0\n", output_of(build, "./libbrief.so"))
        end)

        it("can be loaded however large the library's thread-locals are", function()
            folder:run("gcc -fPIC -shared tour.o alarms.o splitter.o ballast.c -o libheavy.so")
            assert.equal("tour: 0\n", folder:run("./loader ./libheavy.so"))
        end)
    end)
end)
