-- Generates the pool under test: a spec's settings with the suite's tasks and hooks.
--
--   prepare.lua FOLDER NAME        for a pool of the catalogue
--   prepare.lua FOLDER NAME SPEC   for a spec file
--   prepare.lua                    lists the suite's pools

package.path = "tests/support/?.lua;" .. package.path

local catalogue = require("catalogue")
local rig = require("rig")

local expectations = require("expectations")
local files = require("command.files")
local left_out = require("left_out")
local size_cases = require("size_cases")
local task_list = require("spec.task_list")

local folder, name, path = ...
if not folder then
    return rig.print_names(catalogue.conformance)
end

local pool = path and rig.read(path) or rig.read(name .. ".lua", rig.settings("conformance", name))
if pool.configurable then
    pool.size_cases = size_cases(path and files.read(path) or rig.settings("conformance", name))
end
for _, note in ipairs(expectations.scale_down(pool)) do
    print("note: " .. note)
end
local added = left_out.add_needed(pool)
if path and added[1] then
    print("note: the pool is tested with these calls too: " .. table.concat(added, ", "))
end

-- Keeps the shape of the generated code: one kind of task or several, and the same hooks.
local suite = rig.read("tests/conformance/specs/tasks.lua")
pool.has_parcel = not path and pool.tasks[#pool.tasks].name == "carry"
local is_one_kind = #pool.tasks == 1 and not (pool.tasks[1].range or pool.has_parcel)
local kinds = is_one_kind and 1 or pool.queue == "stealing" and 4 or 3
local ordinary = rig.ordinary_tasks(suite)
local tasks = table.move(ordinary, 1, kinds, 1, {})
tasks[#tasks + 1] = task_list.some(pool.tasks, "blocking") and ordinary[#ordinary - 1] or nil
tasks[#tasks + 1] = pool.has_parcel and ordinary[#ordinary] or nil
rig.adopt(pool, suite, tasks)
for hook in pairs(pool.hooks) do
    pool.hooks[hook] = "hook_" .. hook
end
rig.write(folder, pool)
