-- Generates the pool under test: a spec's settings with the suite's tasks and hooks.
--
--   prepare.lua FOLDER NAME        for a pool of the catalogue
--   prepare.lua FOLDER NAME SPEC   for a spec file
--   prepare.lua                    lists the suite's pools

package.path = "tests/support/?.lua;" .. package.path

local catalogue = require("catalogue")
local rig = require("rig")

local expectations = require("expectations")

local folder, name, path = ...
if not folder then
    return rig.print_names(catalogue.conformance)
end

local pool = path and rig.read(path) or rig.read(name .. ".lua", rig.settings("conformance", name))
for _, note in ipairs(expectations.scale_down(pool)) do
    print("note: " .. note)
end

-- Keeps the shape of the generated code: one kind of task or several, and the same hooks.
local suite = rig.read("tests/conformance/specs/tasks.lua")
local is_one_kind = #pool.tasks == 1 and not pool.tasks[1].range
local kinds = is_one_kind and 1 or pool.queue == "stealing" and 4 or 3
rig.adopt(pool, suite, table.move(rig.ordinary_tasks(suite), 1, kinds, 1, {}))
for hook in pairs(pool.hooks) do
    pool.hooks[hook] = "hook_" .. hook
end
rig.write(folder, pool)
