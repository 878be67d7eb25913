local Folder = require("folder")
local Random = require("random_specs")
local explain = require("emit.explain")
local front = require("front")
local render = require("emit.render")

local SEED = tonumber(os.getenv("SEED") or "1")
local QUEUES = { "bounded", "unbounded", "handoff", "priority", "delay", "stealing" }

describe("with SEED=" .. SEED, function()
    for number, queue in ipairs(QUEUES) do
        local function new_random()
            return Random.new(SEED * #QUEUES + number)
        end

        it(("any legal %s spec generates and compiles"):format(queue), function()
            local random, folder = new_random(), Folder.new()
            finally(function()
                folder:remove()
            end)
            folder:write("types.h", Random.HEADER)
            for _ = 1, 6 do
                local text = random:legal(queue)
                folder:write("p.lua", text)
                -- With -flto the compiler gives the same warnings, and stops before the slow part.
                local compile = "generate p.lua; cc -std=c11 $WARNINGS -flto -c p.c"
                local compiled, output = folder:try(compile)
                assert.is_true(compiled, text .. output)
            end
        end)

        it(
            ("any legal %s spec is explained in a screen, plus half for features"):format(queue),
            function()
                local random = new_random()
                for _ = 1, 50 do
                    local page = explain.pool(assert(front.read(random:legal(queue))))
                    local pool, features = page:match("^(.*\nShutdown.-\n)%f[%u\0](.*)$")
                    assert.is_true(select(2, pool:gsub("\n", "")) <= 42, page)
                    assert.is_true(select(2, features:gsub("\n", "")) <= 21, page)
                end
            end
        )

        it(("any mangled %s spec generates, or gives located errors"):format(queue), function()
            local random, refused = new_random(), 0
            for _ = 1, 300 do
                local text = random:mangle(random:legal(queue))
                local survived, pool, messages = pcall(front.read, text)
                assert.is_true(survived, text .. tostring(pool))
                local lines = select(2, text:gsub("[\r\n]", "")) + 1
                for message in messages:gmatch("[^\n]+") do
                    local line = message:match("^p%.lua:(%d+): error: ")
                        or message:match("^p%.lua:(%d+): warning: ")
                    assert.is_true(line and tonumber(line) <= lines, text .. message)
                    assert.not_matches("gen/", message)
                end
                assert.equal(pool == nil, messages:find(":%d+: error: ") ~= nil, text)
                if pool then
                    assert.is_true(pcall(render.pool, pool), text)
                else
                    refused = refused + 1
                end
            end
            assert.is_true(refused > 150)
        end)
    end
end)
