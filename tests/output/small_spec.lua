-- What `calls`, `platform` and `visibility` leave out, and that the rest still builds and runs.

local Folder = require("folder")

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
