-- Lets the suite run on a pool with `calls`. The tests see the header of the whole pool, and each
-- call that is left out has a stand-in, which ends the test as one that does not apply.

local calls = require("emit.calls")
local features = require("emit.features")
local render = require("emit.render")

local left_out = {}

-- What the fixture and the jobs use in every test.
local NEEDED = [[
    execute try_execute get_stats shutdown await_termination
    current context worker_index stop_requested
]]

local STAND_INS = [[
#ifndef LEFT_OUT_H
#define LEFT_OUT_H
#include "pool.h"
_Noreturn void leave_out(const char *call);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wshadow"
%s#pragma GCC diagnostic pop
#endif
]]

-- Adds the calls without which no test could run. Returns those that it added.
function left_out.add_needed(pool)
    local added = {}
    local has_futures = calls.take_futures(pool, features.of(pool))
    for name in (NEEDED .. (has_futures and "try_submit get_state" or "")):gmatch("%S+") do
        if not calls.is_asked(pool, name) then
            table.insert(pool.calls, name)
            table.insert(added, name)
        end
    end
    return added
end

-- Returns the header, the source, and an addition to spec.h.
function left_out.render(pool)
    local has, stand_ins = features.of(pool), {}
    local unasked = calls.unasked(pool, has)
    for _, call in ipairs(calls.possible(pool, has)) do
        if unasked["pool_" .. call.name] then
            table.insert(stand_ins, ('%s { leave_out("%s"); }\n'):format(call.prototype, call.name))
        end
    end
    if not calls.take_futures(pool, has) then
        table.insert(stand_ins, "#define WITHOUT_FUTURES\n")
    end
    local own_header, source = render.pool(pool)
    local before, after = source:match('^(.-)#include "pool.h"\n(.*)')
    local header = render.pool(setmetatable({ calls = false }, { __index = pool }))
    return header, before .. own_header .. after, STAND_INS:format(table.concat(stand_ins))
end

return left_out
