-- Generates a pool for the ledger or the JDK rig, with the tasks of tests/RIG/pool.lua.
--
--   prepare.lua RIG               lists its pools
--   prepare.lua RIG NAME          prints that pool's settings, as KEY=VALUE ...
--   prepare.lua RIG NAME FOLDER   writes pool.h, pool.c, spec.h and flags.h

package.path = "tests/support/?.lua;" .. package.path

local catalogue = require("catalogue")
local rig = require("rig")

local expectations = require("expectations")

local HOOK_FUNCTIONS =
    { on_thread_start = "take_seat", on_thread_stop = "leave_seat", on_terminated = "note_end" }

local rig_name, name, folder = ...
if not name then
    rig.print_names(catalogue[rig_name])
elseif not folder then
    print(
        (
            rig.settings(rig_name, name)
                :gsub(" = ", "=")
                :gsub('"', "")
                :gsub("%s+", " ")
                :gsub("^ ", "")
        )
    )
else
    local path = ("tests/%s/pool.lua"):format(rig_name)
    local pool = rig.pool(rig_name, name, path, 'stack_size = "256KiB"')
    for hook, callee in pairs(pool.hooks) do
        pool.hooks[hook] = HOOK_FUNCTIONS[hook] or callee
    end
    rig.write(folder, pool)
    rig.write_file(folder .. "/flags.h", expectations.flags(pool))
end
