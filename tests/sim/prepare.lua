-- Generates a pool for the explorer.
--
--   prepare.lua FOLDER POOL          writes pool.h, pool.c and spec.h
--   prepare.lua FOLDER POOL MUTANT   copies the first two from FOLDER/../POOL, with that mistake
--   prepare.lua pools                lists the pools
--   prepare.lua mutants              lists the mutants, each as POOL.MUTANT
--   prepare.lua match                checks that each mutant still matches one place

package.path = "tests/support/?.lua;tests/sim/?.lua;" .. package.path

local catalogue = require("catalogue")
local mutants = require("mutants")
local rig = require("rig")

local files = require("command.files")
local render = require("emit.render")

local function pool_called(name)
    -- The keep-alive is the scenarios' beat.
    local beat = rig.settings("explorer", name):find("keep_alive") and "" or 'keep_alive = "10ms"'
    return rig.pool("explorer", name, "tests/sim/pool.lua", beat)
end

-- Any run of white space matches any other, so that a template may be formatted anew.
local function pattern_for(text)
    return (text:gsub("%p", "%%%0"):gsub("%s+", "%%s+"))
end

-- Returns the source with the mistake made, or else nil and a complaint.
local function mutate(source, name)
    local mutant = mutants[name] or rig.give_up(name .. " is not in tests/sim/mutants.lua")
    local matches = 0
    local definition = "\n%a[^\n;=]*pool__?" .. mutant.within .. "%b() {\n.-\n}\n"
    local mutated = source:gsub(definition, function(body)
        body, matches = body:gsub(pattern_for(mutant.from), function()
            return mutant.to
        end)
        return body
    end, 1)
    if matches == 1 then
        return mutated
    end
    local complaint = "tests/sim/mutants.lua: %s matches %d places in %s of the pool %s, not one"
    return nil, complaint:format(name, matches, mutant.within, mutant.pool)
end

local function match_all()
    local sources, complaints = {}, {}
    for name, mutant in pairs(mutants) do
        local pool = mutant.pool
        sources[pool] = sources[pool] or select(2, render.pool(pool_called(pool)))
        complaints[#complaints + 1] = select(2, mutate(sources[pool], name))
    end
    table.sort(complaints)
    if #complaints > 0 then
        rig.give_up(table.concat(complaints, "\n"))
    end
end

local folder, pool_name, mutant_name = ...
if mutant_name then
    local original = ("%s/../%s/"):format(folder, pool_name)
    local mutated, complaint = mutate(files.read(original .. "pool.c"), mutant_name)
    rig.write_file(folder .. "/pool.c", mutated or rig.give_up(complaint))
    rig.write_file(folder .. "/pool.h", files.read(original .. "pool.h"))
elseif pool_name then
    rig.write(folder, pool_called(pool_name))
elseif folder == "match" then
    match_all()
elseif folder == "mutants" then
    local names = {}
    for name, mutant in pairs(mutants) do
        names[mutant.pool .. "." .. name] = true
    end
    rig.print_names(names)
else
    rig.print_names(catalogue.explorer)
end
