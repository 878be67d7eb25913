-- Generates a pool for the explorer.
--
--   prepare.lua FOLDER POOL          writes pool.h, pool.c and spec.h
--   prepare.lua FOLDER POOL MUTANT   the same, from templates with that mistake in them
--   prepare.lua pools                lists the pools
--   prepare.lua mutants              lists the mutants, each as POOL.MUTANT

package.path = "gen/?.lua;tests/sim/?.lua;tests/conformance/?.lua;" .. package.path

local Report = require("spec.report")
local expectations = require("expectations")
local files = require("command.files")
local load = require("spec.load")
local mutants = require("mutants")
local pools = require("pools")
local render = require("emit.render")
local templates = require("emit.templates")
local validate = require("spec.validate")

local COMMON = [[
    task "int work(struct job *subject)" { drop = "forget", fails = "result < 0" }
    name = "pool"
]]

local function give_up(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end

local function list(entries)
    local names = {}
    for name, entry in pairs(entries) do
        table.insert(names, entries == mutants and entry.pool .. "." .. name or name)
    end
    table.sort(names)
    print(table.concat(names, " "))
end

local function read_pool(name)
    local text = pools[name] or give_up(name .. " is not in tests/sim/pools.lua")
    local keep_alive = text:find("keep_alive") and "" or ' keep_alive = "10ms"'
    local report = Report.new(name)
    local spec = load.text(name, COMMON .. text .. keep_alive, {}, report)
    return spec and validate.spec(spec, {}, report) or give_up(report:text())
end

-- Any run of white space matches any other, so that a template may be formatted anew.
local function pattern_for(text)
    return (text:gsub("%p", "%%%0"):gsub("%s+", "%%s+"))
end

local function render_mutant(pool, name)
    local mutant = mutants[name] or give_up(name .. " is not in tests/sim/mutants.lua")
    local read, matches = templates.read, 0
    templates.read = function(path)
        local text = read(path)
        if path == mutant.file then
            text, matches = text:gsub(pattern_for(mutant.from), function()
                return mutant.to or ""
            end)
        end
        return text
    end
    local header, source = render.pool(pool)
    if matches ~= 1 then
        local complaint = "mutant %s matches %d places in %s for its pool, not one: update it"
        give_up(complaint:format(name, matches, mutant.file))
    end
    return header, source
end

local folder, pool_name, mutant_name = ...
if not pool_name then
    return list(folder == "mutants" and mutants or pools)
end

local function write_if_changed(file, content)
    local target = folder .. "/" .. file
    local failure = files.read(target) ~= content and files.write(target, content)
    assert(not failure, failure)
end

local pool = read_pool(pool_name)
local header, source = (mutant_name and render_mutant or render.pool)(pool, mutant_name)
write_if_changed("pool.h", header)
write_if_changed("pool.c", source)
write_if_changed("spec.h", expectations.header(pool))
