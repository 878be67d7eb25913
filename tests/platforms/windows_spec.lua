-- What is particular to Windows: its header, its compilers, its text streams and its CPU groups.

local Programs = require("programs")

local MINGW = "x86_64-w64-mingw32-gcc -std=c11 $WARNINGS "
local SPECS = '"$CHECKOUT"/tests/output/specs'

describe("on Windows, a pool", function()
    local folder
    local given_zig = require("folder").checkout:try("command -v zig") and it or pending

    setup(function()
        folder = Programs.new()
        folder:run(("cp %s/*.h .; generate %s/*composed.lua"):format(SPECS, SPECS))
    end)
    teardown(function()
        folder:remove()
    end)

    local function output_of(sources)
        assert.equal("", folder:run(MINGW .. "-static -o app.exe " .. sources))
        return folder:run("wine app.exe")
    end

    it("leaves the user the names of <windows.h>", function()
        folder:write(
            "drawing.h",
            "enum level { OK, WARNING, ERROR };\ntypedef struct { int IN, OUT; } Rectangle;\n"
        )
        folder:write(
            "drawer.lua",
            [[
            preset = "fixed" include = "drawing.h" completions = true metrics = true
            task "enum level SendMessage(Rectangle area, int near, int far)" {
                fails = "result == ERROR",
            }
            task "void Beep(char small)"]]
        )
        folder:write(
            "drawer_main.c",
            [[
            #include "drawer.h"
            enum level SendMessage(Rectangle area, int near, int far) {
                return near + far == area.OUT ? OK : ERROR;
            }
            void Beep(char small) { (void)small; }
            int main(void) {
                drawer_executor *pool;
                drawer_future job;
                drawer_create(&pool, NULL);
                for (int far = 2; far < 4; far++) {
                    drawer_task task = drawer_task_SendMessage((Rectangle){0, 3}, 1, far);
                    printf("%d", drawer_invoke(pool, &job, task) == EIO);
                }
                return drawer_destroy(pool);
            }]]
        )
        folder:run("generate drawer.lua")
        assert.equal("01", output_of("drawer_main.c drawer.c"))
    end)

    local function agrees_with_system_headers(compiler)
        local system = "#include <windows.h>\n#include <io.h>\n"
        local pools = '#include "composed.c"\n#include "stealing_composed.c"\n'
        local old = "#undef _WIN32_WINNT\n#define _WIN32_WINNT 0x0601\n#define NO_STRICT\n"
        for _, text in ipairs({ system .. pools, pools .. system, old .. system .. pools }) do
            folder:write("unity.c", text)
            assert.equal("", folder:run(compiler .. " -c unity.c"))
        end
    end

    it("may come before or after <windows.h>", function()
        agrees_with_system_headers(MINGW)
    end)

    given_zig("may do so under clang, on 32 bits", function()
        agrees_with_system_headers("zig cc -g0 -target x86-windows-gnu -std=c11 $WARNINGS")
    end)

    it("writes metrics with bare newlines, and leaves a text stream as it was", function()
        folder:write("gauge.lua", 'preset = "single" metrics = true task "void tick(void)"')
        folder:write(
            "gauge_main.c",
            [[
            #include "gauge.h"
            void tick(void) {}
            int main(void) {
                gauge_executor *pool;
                gauge_create(&pool, NULL);
                puts("before");
                int error = gauge_write_metrics(pool, stdout);
                puts("after");
                return error || gauge_destroy(pool);
            }]]
        )
        folder:run("generate gauge.lua")
        local page = output_of("gauge_main.c gauge.c"):match("^before\r\n(.*)after\r\n$")
        assert.matches("\ngauge_workers 0\n", page, 1, true)
        assert.is_nil(page:find("\r"))
    end)

    it("imports nothing that version 1607 has only by look-up", function()
        assert.equal("tour: 0\r\n", output_of("tour_main.c tour.c alarms.c splitter.c"))
        local imports = folder:run("x86_64-w64-mingw32-objdump -p app.exe")
        assert.matches("SetThreadPriority", imports)
        assert.is_nil(imports:find("SetThreadDescription"))
    end)

    it("counts only the groups of CPUs that the process runs in", function()
        folder:write(
            "groups_main.c",
            [[
            static unsigned short spanned;
            #define GetThreadGroupAffinity(thread, out) (*(unsigned long long *)(out) = ~0ULL)
            #define GetActiveProcessorCount(group) ((group) == 0xFFFF ? 192UL : 64UL)
            #define GetProcessGroupAffinity(process, count, groups) \
                (memset(groups, 0, sizeof groups), *(count) = spanned, 1)
            #include "alarms.c"
            int echo(int value) { return value; }
            int main(void) {
                for (spanned = 1; spanned <= 3; spanned += 2) {
                    alarms_executor *pool;
                    alarms_create(&pool, NULL);
                    printf("%d ", (int)alarms_get_stats(pool).core_size);
                    alarms_destroy(pool);
                }
            }]]
        )
        assert.equal("64 192 ", output_of("groups_main.c"))
    end)

    describe("under the Microsoft ABI", function()
        -- There an enum is signed.
        local CLANG = "clang --target=x86_64-pc-windows-msvc -std=c11 -O2 $WARNINGS -ffreestanding "
            .. "-Wno-sign-conversion -isystem crt -S -o - splitter.c"

        -- As much of Microsoft's C library as the pool needs.
        setup(function()
            folder:run("mkdir crt; cd crt; touch inttypes.h")
            folder:write(
                "crt/errno.h",
                [[enum { EAGAIN = 1, EALREADY, EBUSY, ECANCELED, EDEADLK, EINVAL, EIO, ENOMEM,
                    ETIMEDOUT };]]
            )
            folder:write("crt/stdio.h", "int snprintf(char *, size_t, const char *, ...);")
            folder:write(
                "crt/stdlib.h",
                "void *_aligned_malloc(size_t, size_t); void _aligned_free(void *);"
            )
            folder:write(
                "crt/string.h",
                "void *memcpy(void *, const void *, size_t); void *memset(void *, int, size_t);"
            )
            folder:run("cd crt; sed -i '1i #pragma once' *.h")
        end)

        it("keeps the pause and the floating-point mode with clang", function()
            local code = folder:run(CLANG)
            for _, instruction in ipairs({ "pause", "stmxcsr", "ldmxcsr", "fldcw" }) do
                assert.matches("\t" .. instruction, code, 1, true)
            end
        end)

        for compiler, flags in pairs({ clang = "", ["another compiler"] = " -U__clang__" }) do
            it("defines fork and join with " .. compiler, function()
                local code = folder:run(CLANG .. flags)
                assert.matches("\nsplitter_fork:", code, 1, true)
                assert.matches("\nsplitter_join:", code, 1, true)
            end)
        end
    end)
end)
