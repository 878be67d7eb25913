-- What `calls`, `platform` and `visibility` leave out, and that the rest still builds and runs.

local Folder = require("folder")

local STRICT = "-std=c11 $WARNINGS -Wcast-qual -Wredundant-decls -Wundef"
local MINGW = "x86_64-w64-mingw32-gcc"

describe("a pool", function()
    local folder = Folder.new()
    folder:run('cp "$CHECKOUT"/tests/output/programs/least* "$CHECKOUT"/tests/output/specs/* .')
    teardown(function()
        folder:remove()
    end)

    local function assert_runs()
        local output = folder:run("gcc -std=c11 $WARNINGS -pthread least.c least_main.c; ./a.out")
        assert.equal("50000 ran, 0 refused\n", output)
    end

    for _, layers in ipairs({
        "linux",
        "posix",
        "windows",
        "linux,posix",
        "linux,windows",
        "posix,windows",
    }) do
        it(("for %s has those layers, and refuses other systems"):format(layers), function()
            folder:run("generate -D platform=" .. layers .. " least.lua composed.lua")
            local source = folder:read("composed.c")
            for layer, sign in pairs({
                linux = "SYS_futex",
                posix = "pthread_cond_wait",
                windows = "CreateThread",
            }) do
                assert.equal(layers:find(layer) ~= nil, source:find(sign) ~= nil, layer)
            end
            for compiler, is_served in pairs({
                gcc = layers ~= "windows",
                ["gcc -U__linux__"] = layers:find("posix") ~= nil,
                [MINGW] = layers:find("windows") ~= nil,
            }) do
                local check = " -std=c11 $WARNINGS -Wfatal-errors -fsyntax-only composed.c"
                local builds, output = folder:try(compiler .. check)
                assert.equal(is_served, builds, compiler .. output)
                assert.equal(not is_served, output:find("Add this system to `platform`") ~= nil)
            end
            if not layers:find("[,w]") then
                assert_runs()
            end
        end)
    end

    it("with two calls runs, and has no trace of the others or of futures", function()
        folder:run("generate -D calls=execute,await_idle least.lua")
        assert_runs()
        local symbols = "gcc -c least.c; nm --defined-only --extern-only --just-symbols least.o"
        assert.same(
            { "least_await_idle", "least_create", "least_destroy", "least_execute" },
            folder:lines(symbols)
        )
        local shown = folder:read("least.h")
            .. folder:run("generate -D calls=execute --explain least.lua")
        for _, name in ipairs({ "future", "stats", "submit", "shutdown", "context", "get" }) do
            assert.not_matches("least_" .. name, shown)
        end
        folder:write("stop.c", '#include "least.h"\nvoid stop(void) { least_shutdown(NULL); }\n')
        for _, compiler in ipairs({ "gcc", "clang" }) do
            assert.matches("error: [^\n]*least_shutdown", folder:refusal(compiler .. " -c stop.c"))
        end
    end)

    it("for a library has no futures either, though it blocks and resizes", function()
        folder:run("generate least_library.lua")
        assert.not_matches("_future %*", folder:read("least_library.c"))
    end)

    it("is pruned alike whatever it and its tasks' parameters are called", function()
        folder:write(
            "named.lua",
            [[
            capacity = 2 calls = { "execute", "get_stats" } thread_name = "t"
            task "int f(int future, bool stopping, const char *holes)" {
                fails = "true ? future + 0 > result : stopping && *holes == '{'",
            }]]
        )
        local function code_of(name)
            folder:run(("generate -D name=%s named.lua"):format(name))
            folder:run(("gcc %s -fsyntax-only %s.c"):format(STRICT, name))
            local code =
                folder:read(name .. ".c"):gsub("\\\n", ""):gsub("/%*.-%*/", ""):gsub("%s", "")
            return (code:gsub(name, "zq"):gsub(name:upper(), "ZQ"))
        end
        local plain = code_of("zq")
        assert.matches("true?future+0>result:stopping&&*holes=='{'", plain, 1, true)
        assert.matches("args.f.future,", plain, 1, true)
        for _, name in ipairs({ "enumzq", "staticzq", "Zq9" }) do
            assert.is_true(plain == code_of(name), name)
        end
    end)

    it("is refused a call that it cannot have, and told why", function()
        for name, why in pairs({
            resize = "needs resizable = true",
            fork = 'needs queue = "stealing"',
            ["for"] = "needs a task with range = true",
            exceute = 'did you mean "execute"?',
            least_get = 'did you mean "get"?',
        }) do
            folder:write(
                "asking.lua",
                ('name = "least" preset = "fixed"\ncalls = { %q }'):format(name)
            )
            local message = folder:refusal("generate asking.lua")
            assert.matches(('asking.lua:2: error: calls has "%s"'):format(name), message, 1, true)
            assert.matches(why, message, 1, true)
        end
    end)

    -- Park and Miller's generator, so that a seed means the same under every Lua.
    local state = tonumber(os.getenv("SEED") or "") or 1
    local function chance()
        state = state * 16807 % 2147483647
        return state / 2147483647
    end

    for index, path in ipairs(folder:lines('cd "$CHECKOUT/tests/output/specs"; ls *.lua')) do
        local name = path:match("(.*)%.lua")
        it(("like %s builds with no warning, whichever calls it has"):format(name), function()
            folder:run("generate " .. path)
            local all = {}
            for call in
                folder:read(name .. ".h"):gmatch("\n%a[%w_ *]-" .. name .. "_(%a[%w_]*)%b();")
            do
                all[#all + 1] = call
            end
            for round, share in ipairs({ 0.05, 0.3 }) do
                local chosen = { "create" }
                for _, call in ipairs(all) do
                    chosen[#chosen + 1] = chance() < share and call or nil
                end
                -- With -flto gcc gives the same warnings, and stops before the slow part.
                local compiler = (index + round) % 2 == 0 and "gcc -flto -c"
                    or "clang -fsyntax-only"
                local command = "generate -D calls=%s %s 2>/dev/null; %s %s %s.c"
                assert.equal(
                    "",
                    folder:run(
                        command:format(table.concat(chosen, ","), path, compiler, STRICT, name)
                    )
                )
            end
        end)
    end

    local SIZED = {
        Plain = '"$CHECKOUT/specs/fixed.lua"',
        Least = '"$CHECKOUT/specs/tiny.lua"',
        Library = "least_library.lua",
    }

    for label, spec in pairs(SIZED) do
        it(("is as small as the README says: %s"):format(label), function()
            local lines, kilobytes = Folder.checkout
                :read("README.md")
                :match("\n| " .. label .. ":[^|]* | ([%d,]+) | (%d+) KB |")
            local measured = folder:lines(
                ([[
                generate -D name=p %s; gcc -std=c11 -O2 $WARNINGS -c p.c
                wc -l <p.c; size p.o | awk 'END { print $1 + $2 }'; uname -m]]):format(
                    spec
                )
            )
            assert.is_true(tonumber(measured[1]) <= tonumber((lines:gsub(",", ""))), measured[1])
            if measured[3] == "x86_64" then
                assert.is_true(tonumber(measured[2]) <= tonumber(kilobytes) * 1000, measured[2])
            end
        end)
    end

    it("exports nothing from a shared library only if it is hidden", function()
        local function exports(visibility)
            return folder:lines(
                ([[
                generate -D visibility=%s least.lua; gcc -shared -fPIC least.c -o least.so
                nm --dynamic --defined-only --just-symbols least.so]]):format(
                    visibility
                )
            )
        end
        assert.same({}, exports("hidden"))
        assert.matches("least_execute", table.concat(exports("default"), " "))
    end)
end)
