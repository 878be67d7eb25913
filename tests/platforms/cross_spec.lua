-- The same generated files, built for other systems with no warning, and run where possible.

local Programs = require("programs")

local TOUR = " -std=c11 $WARNINGS tour_main.c tour.c alarms.c splitter.c "
local SPECS = '"$CHECKOUT"/tests/output/specs'
local ZIG = "zig cc -g0 -fno-sanitize=undefined"
local ARM, QEMU_ARM = "arm-linux-gnueabihf-gcc", "qemu-arm -L /usr/arm-linux-gnueabihf"

describe("a pool", function()
    local folder
    local given_zig = require("folder").checkout:try("command -v zig") and it or pending

    setup(function()
        folder = Programs.new()
    end)
    teardown(function()
        folder:remove()
    end)

    local function runs(compiler, runner, last_flags)
        assert.equal("", folder:run(compiler .. TOUR .. (last_flags or "") .. " -o app.out"))
        assert.equal("tour: 0\n", folder:run(runner .. " ./app.out"))
    end

    -- Each with a call that only its own branch makes.
    for target, call in pairs({
        ["aarch64-macos"] = "pthread_cond_timedwait_relative_np",
        ["x86_64-macos"] = "pthread_cond_timedwait_relative_np",
        ["x86_64-freebsd"] = "pthread_getaffinity_np",
        ["x86_64-netbsd"] = "pthread_setname_np",
    }) do
        given_zig("links for " .. target, function()
            local zig = ZIG .. " -rtlib=none -pthread -target " .. target
            assert.equal("", folder:run(zig .. TOUR .. "-o app"))
            assert.matches(call, folder:read("app"), 1, true)
        end)

        given_zig("compiles for " .. target .. " whichever standard a project asks for", function()
            folder:write("nesting.lua", 'capacity = 1 policy = "caller_runs" task "void f(void)"')
            folder:run("generate nesting.lua")
            for _, macro in ipairs({ "_POSIX_C_SOURCE=200809L", "_XOPEN_SOURCE=700" }) do
                local command = "%s -target %s -std=c11 -D%s $WARNINGS -c %s.c"
                for _, name in ipairs({ "alarms", "nesting" }) do
                    assert.equal("", folder:run(command:format(ZIG, target, macro, name)))
                end
            end
        end)
    end

    for _, target in ipairs({ "aarch64-macos", "x86-windows-gnu", "aarch64-windows-gnu" }) do
        given_zig("compiles for " .. target .. " with every feature", function()
            for _, name in ipairs({ "composed", "stealing_composed" }) do
                folder:run(("generate %s/%s.lua"):format(SPECS, name))
                local command = "%s -target %s -std=c11 $WARNINGS -I%s -c %s.c"
                assert.equal("", folder:run(command:format(ZIG, target, SPECS, name)))
            end
        end)
    end

    given_zig("links for macOS with the shared suite", function()
        local zig = ZIG .. " -rtlib=none -target aarch64-macos"
        local output = folder:run(([[
            make -s -C "$CHECKOUT" -f tests/conformance/suite.mk LUA="$LUA" WARNINGS="$WARNINGS" \
                BUILD="$PWD" POOLS=bounded_abort FLAVOURS=mac mac_CC='%s' mac_POOL=-O0 \
                mac_FLAGS=-Itests/platforms mac_CMOCKA=-Wl,-undefined,dynamic_lookup \
                "$PWD/conformance/bounded_abort/mac"]]):format(zig))
        assert.equal("", output)
    end)

    given_zig("goes by a clock that stops while a Mac sleeps", function()
        local code = folder:run(ZIG .. " -target aarch64-macos -E errands.c")
        assert.same({ "_CLOCK_UPTIME_RAW" }, { code:match("clock_gettime%((_CLOCK[%w_]+)") })
    end)

    it("gives a worker its creator's quality class, behind the stand-in for macOS", function()
        local darwin = '"$CHECKOUT"/tests/platforms/darwin'
        local build = "gcc -D_GNU_SOURCE $WARNINGS -I. -I%s -include darwin.h %s/quality_main.c"
        assert.equal("", folder:run(build:format(darwin, darwin) .. " errands.c -o app.out"))
        assert.equal("inherited\n", folder:run("./app.out"))
    end)

    it("runs on ARMv5, given libatomic", function()
        runs(ARM .. " -march=armv5te+fp -marm", QEMU_ARM, "-latomic")
    end)

    for libc, macro in pairs({ glibc = "", musl = "#define SYS_futex SYS_futex_time64\n" }) do
        it("runs on 32-bit ARM with the futex call that riscv32 has in " .. libc, function()
            folder:write("futex.h", "#include <sys/syscall.h>\n#undef SYS_futex\n" .. macro)
            runs(ARM .. " -D_GNU_SOURCE -include futex.h", QEMU_ARM)
        end)
    end

    it("runs with no GNU extension, where the compiler claims none", function()
        local clang = "clang -fgnuc-version=0 -U__clang__"
        runs(clang, "", "-Wno-static-in-inline")
        local own_lines = [[awk '/^# [0-9]/ { own = $3 ~ /^"[a-z]*\.[ch]"$/ } own']]
        local code = folder:run(clang .. " -E alarms.c splitter.c | " .. own_lines)
        assert.matches("splitter_fork", code)
        for _, extension in ipairs({ "__attribute__", "__asm__", "__builtin_" }) do
            assert.equal(nil, code:gsub("__builtin_offsetof", ""):match(extension .. "[^\n]*"))
        end
    end)

    -- Too heavy for every run: zig builds a C library, and the others are large downloads.
    describe("#slow", function()
        given_zig("runs on riscv32 with musl", function()
            runs(ZIG .. " -target riscv32-linux-musl", "qemu-riscv32")
        end)

        it("runs on i386", function()
            runs("i686-linux-gnu-gcc -static -Wno-psabi", "qemu-i386")
        end)

        it("runs as WebAssembly", function()
            local options = " -pthread -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sINITIAL_MEMORY=128MB"
            folder:run("emcc -sWASM_ASYNC_COMPILATION=0" .. options .. TOUR .. "-o app.js")
            assert.equal("tour: 0\n", folder:run("node app.js"))
        end)
    end)
end)
