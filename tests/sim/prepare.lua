-- Generates a pool for the explorer.
--
--   prepare.lua FOLDER POOL          writes pool.h, pool.c and spec.h
--   prepare.lua FOLDER POOL MUTANT   the same, from templates with that mistake in them
--   prepare.lua pools                lists the pools
--   prepare.lua mutants              lists the mutants, each as POOL.MUTANT

package.path = "tests/support/?.lua;tests/sim/?.lua;" .. package.path

local catalogue = require("catalogue")
local mutants = require("mutants")
local rig = require("rig")

local render = require("emit.render")
local templates = require("emit.templates")

-- Any run of white space matches any other, so that a template may be formatted anew.
local function pattern_for(text)
    return (text:gsub("%p", "%%%0"):gsub("%s+", "%%s+"))
end

-- Returns the text with the mistake made, and in how many places.
local function make_mistake(text, mutant)
    local matches = 0
    local definition = "\n%a[^\n;=]*pool__?" .. mutant.within .. "%b() {\n.-\n}\n"
    local mutated = text:gsub(definition, function(body)
        body, matches = body:gsub(pattern_for(mutant.from), function()
            return mutant.to or ""
        end)
        return body
    end, 1)
    return mutated, matches
end

-- From here on, the mutant's template is read with the mistake in it.
local function mutate(pool, name)
    local mutant = mutants[name] or rig.give_up(name .. " is not in tests/sim/mutants.lua")
    local read, matches = templates.read, 0
    templates.read = function(path)
        local text = read(path)
        if path == mutant.file then
            text, matches = make_mistake(text, mutant)
        end
        return text
    end
    render.pool(pool)
    if matches ~= 1 then
        local complaint = "mutant %s matches %d places in %s for its pool, not one: update it"
        rig.give_up(complaint:format(name, matches, mutant.file))
    end
end

local folder, pool_name, mutant_name = ...
if folder == "mutants" and not pool_name then
    local names = {}
    for name, mutant in pairs(mutants) do
        names[mutant.pool .. "." .. name] = true
    end
    return rig.print_names(names)
elseif not pool_name then
    return rig.print_names(catalogue.explorer)
end

-- The keep-alive is the scenarios' beat.
local beat = rig.settings("explorer", pool_name):find("keep_alive") and "" or 'keep_alive = "10ms"'
local pool = rig.pool("explorer", pool_name, "tests/sim/pool.lua", beat)
if mutant_name then
    mutate(pool, mutant_name)
end
rig.write(folder, pool)
