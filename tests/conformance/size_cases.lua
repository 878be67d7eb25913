-- What the generator makes of a spec with other sizes, for comparison with what pool_create makes
-- of the same numbers as options.

local Report = require("spec.report")
local load = require("spec.load")
local validate = require("spec.validate")

local expectations = require("expectations")

-- 0 keeps the spec's value.
local CORE_SIZES = { 0, 1, 2, 3, 5, 9, 32767, 32768 }
local MAX_SIZES = { 0, 1, 2, 4, 5, 9, 32767, 32768 }

local function with_sizes(text, core, max)
    local overrides = {}
    for key, size in pairs({ core_size = core, max_size = max }) do
        overrides[#overrides + 1] = size > 0 and { key = key, value = tostring(size) } or nil
    end
    local report = Report.new("pool.lua")
    local spec = load.text("pool.lua", text, overrides, report)
    return spec and validate.spec(spec, {}, report)
end

-- Rows of {core option, max option, core size, max size} in C. A max size of 0 means a refusal.
return function(text)
    local rows = {}
    for _, core in ipairs(CORE_SIZES) do
        for _, max in ipairs(MAX_SIZES) do
            local pool = with_sizes(text, core, max)
            local sizes = pool and table.concat({ expectations.sizes(pool) }, ", ") or "0, 0"
            table.insert(rows, ("{%d, %d, %s}"):format(core, max, (sizes:gsub("cpus", "CPUS"))))
        end
    end
    return table.concat(rows, ", \\\n    ")
end
